use std::sync::Barrier;
use std::time::Duration;

use serde_json::json;
use throng_core::{AssetErrorKind, AssetSource, Urn};

use super::mock::{Fault, Mock};
use super::setup::*;
use crate::items::*;

fn at_once(threads: usize, work: impl Fn(usize) + Sync) {
    let (barrier, work) = (&Barrier::new(threads), &work);
    std::thread::scope(|scope| {
        for index in 0..threads {
            scope.spawn(move || {
                barrier.wait();
                work(index);
            });
        }
    });
}

#[test]
fn pointers_go_in_batches_and_are_matched_by_name() {
    let mock = Mock::start();
    let urns: Vec<_> = (0..450).map(|number| urn(&format!("urn:x:{number}"))).collect();
    for urn in urns.iter().step_by(3) {
        publish_hat(&mock, urn.as_str(), "hat");
    }
    let source = build(builder(&format!("{}/content/", mock.url)));
    for _ in 0..2 {
        let asked: Vec<_> = urns.iter().chain(&urns).cloned().chain([urn("urn:throng:clip:idle")]).collect();
        for (index, (answer, urn)) in source.describe(&asked).into_iter().zip(&asked).enumerate() {
            let expected = if index % 3 == 0 && index < 900 { Ok(urn.clone()) } else { Err(AssetErrorKind::NotFound) };
            assert_eq!(answer.map(|item| item.urn.clone()).map_err(|error| error.kind()), expected);
        }
    }
    let batches: Vec<_> = mock.state().requests.iter().map(|request| request.pointers).filter(|&it| it > 0).collect();
    assert_eq!(batches, [200, 200, 50]);
}

#[test]
fn identical_requests_are_merged() {
    let mock = serving_a_hat();
    mock.state().delay = Duration::from_millis(700);
    let source = build(builder(&mock.url));
    at_once(8, |_| assert_eq!(part(&source, HAT), "hat"));
    assert_eq!((mock.queries(), mock.count(DOWNLOADS)), (1, 1));
}

#[test]
fn downloads_run_in_parallel_up_to_the_bound() {
    let mock = Mock::start();
    let names: Vec<_> = (0..9).map(|number| format!("urn:x:{number}")).collect();
    names.iter().for_each(|name| publish_hat(&mock, name, name));
    mock.state().delay = Duration::from_millis(300);
    let source = build(builder(&mock.url).connections(3));
    at_once(9, |index| assert_eq!(part(&source, &names[index]), names[index]));
    assert_eq!(mock.state().most_at_once, 3);
}

#[test]
fn nothing_in_the_data_leads_to_another_server() {
    let (mock, other) = (serving_a_hat(), serving_a_hat());
    let path = format!("{DOWNLOADS}{}", other.state().catalyst.files.keys().next().unwrap());
    let elsewhere = format!("{}{path}", other.url);
    let mut by_url = wearable("urn:x:url", "hat", "a.glb");
    by_url["baseUrl"] = other.url.clone().into();
    by_url["data"]["representations"][0]["contents"] = json!([{"key": "a.glb", "url": elsewhere}]);
    mock.publish("urn:x:url", by_url, &[]);
    mock.publish("urn:x:image", wearable("urn:x:image", "hat", "a.glb"), &[("a.glb", model_using(&elsewhere))]);

    let source = build(builder(&mock.url));
    assert_eq!(part(&source, "urn:x:url"), "hat");
    _ = load(&source, "urn:x:image");
    describe(&source, HAT).unwrap();
    mock.fail([Fault::Status(302, format!("Location: {elsewhere}"))]);
    assert!(load(&source, HAT).unwrap_err().to_string().contains("redirects away"));
    mock.fail([Fault::Status(302, format!("Location: {path}"))]);
    assert_eq!(part(&source, HAT), "hat");
    assert_eq!(other.count("/"), 0);
}

#[test]
fn a_bad_entity_spoils_no_other() {
    let mock = serving_a_hat();
    mock.publish("urn:x:wings", wearable("urn:x:wings", "wings", "a.glb"), &[]);
    mock.publish("urn:x:liar", wearable(HAT, "mask", "a.glb"), &[("a.glb", Vec::new())]);
    mock.state().catalyst.entities[2]["content"][0]["hash"] = format!("Qm/../../{}", "a".repeat(37)).into();

    let source = build(builder(&mock.url));
    let answers = source.describe(&["urn:x:wings", "urn:x:liar", HAT].map(urn));
    assert_eq!(answers[0].as_ref().unwrap_err().kind(), AssetErrorKind::Invalid);
    assert_eq!(answers[1].as_ref().unwrap().urn, urn("urn:x:liar"));
    assert_eq!(load(&source, "urn:x:liar").unwrap_err().kind(), AssetErrorKind::Invalid);
    assert_eq!((mock.count(DOWNLOADS), part(&source, HAT).as_str()), (0, "hat"));
}

#[test]
fn a_compressed_file_is_hashed_as_it_was_deployed() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url));
    describe(&source, HAT).unwrap();
    mock.fail([Fault::Gzipped(model("hat"))]);
    assert_eq!((part(&source, HAT).as_str(), mock.count(DOWNLOADS)), ("hat", 1));
}

#[test]
fn https_never_falls_back_to_plain_http() {
    let mock = serving_a_hat();
    let secure = builder(&mock.url.replace("http:", "https:")).timeout(Duration::from_millis(200));
    let error = describe(&build(secure.retries(1, Duration::ZERO)), HAT).unwrap_err();
    assert_eq!((error.kind(), mock.queries()), (AssetErrorKind::Unavailable, 0), "{error}");
}

#[test]
fn a_catalyst_without_nginx_is_found_by_a_query_or_a_download() {
    let (mock, cache) = (serving_a_hat(), tempfile::tempdir().unwrap());
    mock.state().catalyst.is_bare = true;
    let cached = builder(&mock.url).cache(cache.path());
    describe(&build(cached.clone()), HAT).unwrap();
    let source = build(cached);
    assert_eq!(part(&source, HAT), "hat");
    assert_eq!(describe(&source, "urn:x:absent").unwrap_err().kind(), AssetErrorKind::NotFound);
    assert_eq!(mock.count("/content/"), 2, "each source tries the prefix once");
}

#[test]
fn a_scene_emote_answers_to_its_short_name() {
    let mock = Mock::start();
    publish_emote(&mock, SCENE_EMOTE);
    let source = build(builder(&mock.url));
    for name in [Urn::emote("sittingChair2").unwrap().as_str(), SCENE_EMOTE] {
        assert!(describe(&source, name).unwrap().urn == urn(SCENE_EMOTE) && load(&source, name).is_ok());
    }
    assert_eq!(describe(&source, "dcl://base-emotes/none").unwrap_err().kind(), AssetErrorKind::NotFound);
}
