use std::path::{Path, PathBuf};

use tempfile::tempdir;
use throng_core::AssetErrorKind;

use super::mock::Fault;
use super::*;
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
    assert!(mock.count(QUERIES) <= 2);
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
    assert_eq!((mock.count(QUERIES), mock.count(DOWNLOADS)), (2, 2));
}

#[test]
fn the_cache_keeps_to_its_size() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    write(cache.path(), "notes.txt", "not the cache's");
    let source = build(builder(&mock.url).cache(cache.path()).cache_bytes(5 * 4096));
    for name in (0..10).map(|number| format!("urn:x:{number}")) {
        publish_hat(&mock, &name, &name);
        assert_eq!(part(&source, &name), name);
        assert!(
            (2..=5).contains(&(files_in(cache.path(), "contents").len() + files_in(cache.path(), "records").len()))
        );
    }
    let blocked = builder(&mock.url).cache(cache.path().join("notes.txt")).build(&Importer::default());
    assert!(blocked.unwrap_err().cause().contains("cannot keep a cache here"));
}
