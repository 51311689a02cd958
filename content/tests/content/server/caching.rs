use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use tempfile::tempdir;
use throng_content::ServerBuilder;
use throng_core::{AssetErrorKind, AssetSource};

use super::mock::{Fault, Mock};
use super::setup::*;
use crate::items::*;

fn files_in(cache: &Path, part: &str) -> Vec<PathBuf> {
    cache.join("v1").join(part).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_second_run_needs_no_server() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    publish_profile(&mock, "Cached");
    let cached = builder(&mock.url).cache(cache.path()).item_max_age(Duration::ZERO);
    let run = |builder: ServerBuilder| {
        let source = build(builder);
        let absent = describe(&source, "urn:x:absent").unwrap_err().kind();
        assert_eq!((part(&source, HAT).as_str(), absent), ("hat", AssetErrorKind::NotFound));
        assert_eq!(source.profile(ADDRESS).unwrap().name, "Cached");
        source
    };
    run(cached.clone());
    let requests = mock.count("/");
    let offline = run(cached.clone().offline(true));
    assert_eq!(describe(&offline, "urn:x:new").unwrap_err().kind(), AssetErrorKind::Unavailable);
    assert_eq!(mock.count("/"), requests);
    mock.fail(vec![Fault::HangUp; 99]);
    run(cached);
}

#[test]
fn a_silent_server_is_waited_for_once() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let cached = builder(&mock.url).cache(cache.path()).item_max_age(Duration::ZERO);
    part(&build(cached.clone()), HAT);
    mock.fail(vec![Fault::Stall; 99]);
    let source = build(cached.timeout(Duration::from_millis(100)).retries(1, Duration::ZERO));
    for _ in 0..5 {
        assert_eq!(part(&source, HAT), "hat");
    }
    assert!(mock.queries() <= 2);
}

#[test]
fn profiles_are_always_fresh_and_items_within_their_age() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let cached = builder(&mock.url).cache(cache.path());
    let look = |builder| {
        let source = build(builder);
        [source.profile(ADDRESS).unwrap().name, part(&source, HAT)]
    };
    publish_profile(&mock, "Old");
    assert_eq!(look(cached.clone()), ["Old", "hat"]);
    publish_profile(&mock, "New");
    publish_hat(&mock, HAT, "new hat");
    assert_eq!(look(cached.clone()), ["New", "hat"]);
    assert_eq!(look(cached.item_max_age(Duration::ZERO)), ["New", "new hat"]);
    assert_eq!(mock.count(DOWNLOADS), 2);
}

#[test]
fn one_servers_records_are_not_used_for_another() {
    let (first, second, cache) = (serving_a_hat(), Mock::start(), tempdir().unwrap());
    part(&build(builder(&first.url).cache(cache.path())), HAT);
    assert!(describe(&build(builder(&second.url).cache(cache.path())), HAT).is_err());
}

#[test]
fn damaged_files_are_fetched_again() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let run = || assert_eq!(part(&build(builder(&mock.url).cache(cache.path())), HAT), "hat");
    run();
    for path in ["contents", "records"].iter().flat_map(|part| files_in(cache.path(), part)) {
        std::fs::write(path, model("damaged")).unwrap();
    }
    run();
    run();
    assert_eq!((mock.queries(), mock.count(DOWNLOADS)), (2, 2));
}

#[test]
fn the_cache_keeps_to_its_own_size() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    let cached = builder(&mock.url).cache(cache.path());
    let (sized, unsized_later) = (build(cached.clone().cache_bytes(5 * 4096)), build(cached));
    for number in 0..10 {
        let name = format!("urn:x:{number}");
        publish_hat(&mock, &name, &name);
        assert_eq!(part(if number < 5 { &sized } else { &unsized_later }, &name), name);
        let files = files_in(cache.path(), "contents").len() + files_in(cache.path(), "records").len();
        assert!((2..=5).contains(&files), "{files}");
    }
}

#[cfg(unix)]
#[test]
fn a_large_cache_is_not_cut() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    write(cache.path(), "v1/contents/large", "");
    let large = cache.path().join("v1/contents/large");
    // It is all one hole, and takes no room.
    std::fs::File::create(&large).unwrap().set_len(5 << 30).unwrap();
    let cached = builder(&mock.url).cache(cache.path());
    part(&build(cached.clone()), HAT);
    let small = cached.cache_bytes(1 << 20);
    part(&build(small.clone().offline(true)), HAT);
    part(&build(small.clone()), HAT);
    assert!(large.exists());
    describe(&build(small), "urn:x:absent").unwrap_err();
    assert!(!large.exists(), "the host asked for a smaller cache, and wrote to it");
}

#[cfg(unix)]
#[test]
fn files_follow_the_umask_and_no_link() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    write(cache.path(), "v1/contents/other", "other");
    let (other, hash) = (cache.path().join("v1/contents/other"), mock.state().catalyst.files.keys().next().cloned());
    std::os::unix::fs::symlink(&other, other.with_file_name(hash.unwrap())).unwrap();
    part(&build(builder(&mock.url).cache(cache.path())), HAT);
    let files = [files_in(cache.path(), "contents"), files_in(cache.path(), "records")].concat();
    let mode = |path: &PathBuf| path.symlink_metadata().unwrap().permissions();
    assert_eq!(Vec::from_iter(files.iter().map(mode)), vec![mode(&other); 3]);
    assert_eq!(std::fs::read(other).unwrap(), b"other");
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let (mock, folder) = (serving_a_hat(), tempdir().unwrap());
    // A file in the way stops even a user whom no permission does.
    write(folder.path(), "file", "");
    assert_eq!(part(&build(builder(&mock.url).cache(folder.path().join("file"))), HAT), "hat");
}

#[test]
fn a_v1_cache_opens_offline() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    let (fez, hash) = ("urn:decentraland:off-chain:base-avatars:fez", old_hash(model("fez")));
    let (first, second) = (ADDRESS.to_lowercase(), ADDRESS.replace("aB", "01"));
    let profile = |name| json!({"avatars": [{"name": name, "avatar": {"wearables": [fez]}}]});
    let content = json!([{"file": "a.glb", "hash": hash}]);
    write(cache.path(), &format!("v1/contents/{hash}"), model("fez"));
    for (key, json) in [
        (fez, json!({"pointers": [fez], "content": content, "metadata": wearable(fez, "hat", "a.glb")}).to_string()),
        ("urn:decentraland:off-chain:base-emotes:wave", String::new()),
        (&first, json!({"pointers": [first], "metadata": profile("Entity")}).to_string()),
        (&second, String::new()),
        (&format!("/lambdas/profiles/{second}"), profile("Lambdas").to_string()),
    ] {
        write_old_record(cache.path(), &format!("{} {key}", mock.url), &json);
    }
    let stored = || Vec::from_iter(["contents", "records"].map(|part| files_in(cache.path(), part).len()));

    let source = build(builder(&format!("{}/content/", mock.url)).cache(cache.path()).cache_bytes(1).offline(true));
    assert_eq!((part(&source, "fez").as_str(), source.catalog().unwrap().len()), ("fez", 1));
    assert_eq!([first, second].map(|address| source.profile(&address).unwrap().name), ["Entity", "Lambdas"]);
    assert_eq!(describe(&source, "dcl://base-emotes/wave").unwrap_err().kind(), AssetErrorKind::NotFound);
    assert_eq!((stored(), mock.count("/")), (vec![1, 5], 0));
}
