use std::time::Duration;

use serde_json::json;
use throng_content::Importer;
use throng_core::{AssetErrorKind, AssetSource, Limits};

use super::mock::{Fault, Mock};
use super::setup::*;
use crate::items::*;

fn status(code: u16) -> Fault {
    Fault::Status(code, "Server: mock".into())
}

fn pause(seconds: u64) -> Fault {
    Fault::Status(429, format!("Retry-After: {seconds}"))
}

fn passing_faults() -> [Fault; 7] {
    let (empty, wrong) = (Fault::Body(Vec::new()), Fault::Body(model("another file")));
    [status(429), status(500), Fault::HangUp, Fault::Cut, Fault::SilentCut, empty, wrong]
}

#[test]
fn passing_faults_are_retried() {
    for fault in passing_faults() {
        let mock = serving_a_hat();
        let source = build(builder(&mock.url));
        mock.fail([fault.clone(), fault.clone()]);
        describe(&source, HAT).unwrap();
        mock.fail([fault.clone(), fault.clone()]);
        assert_eq!((part(&source, HAT).as_str(), mock.count("/")), ("hat", 6), "{fault:?}");
    }
}

#[test]
fn lasting_faults_name_the_item_and_are_not_remembered() {
    for fault in passing_faults() {
        let (mock, cache) = (serving_a_hat(), tempfile::tempdir().unwrap());
        let source = build(builder(&mock.url).cache(cache.path()));
        for _query_then_download in 0..2 {
            mock.fail(vec![fault.clone(); 3]);
            let error = load(&source, HAT).unwrap_err();
            assert!(error.kind() == AssetErrorKind::Unavailable && error.asset().starts_with(HAT), "{error}");
            describe(&source, HAT).unwrap();
        }
        assert_eq!((part(&source, HAT).as_str(), mock.count("/")), ("hat", 8), "{fault:?}");
    }
}

#[test]
fn stalls_time_out() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url).timeout(Duration::from_millis(300)).retries(6, Duration::ZERO));
    mock.fail([Fault::Stall]);
    describe(&source, HAT).unwrap();
    mock.fail([Fault::Stall, Fault::StallInBody]);
    assert_eq!(part(&source, HAT), "hat");
    assert!(mock.queries() >= 2 && mock.count(DOWNLOADS) >= 3);
}

#[test]
fn a_slow_query_is_no_outage() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url).timeout(Duration::from_millis(800)).retries(1, Duration::ZERO));
    mock.fail([Fault::Slow(Duration::from_millis(1200))]);
    describe(&source, HAT).unwrap();
    mock.fail([Fault::Stall]);
    assert_eq!(describe(&source, "urn:x:other").unwrap_err().kind(), AssetErrorKind::Unavailable);
    assert_eq!(part(&source, HAT), "hat");
}

#[test]
fn refusals_are_final() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url));
    mock.fail([status(404), status(404)]);
    assert!(describe(&source, HAT).unwrap_err().cause().contains("is it a content server?"));
    describe(&source, HAT).unwrap();
    mock.fail([status(404)]);
    assert_eq!(load(&source, HAT).unwrap_err().kind(), AssetErrorKind::NotFound);
    mock.fail([status(403)]);
    assert_eq!(load(&source, HAT).unwrap_err().kind(), AssetErrorKind::Unavailable);
    assert_eq!((mock.queries(), mock.count(DOWNLOADS)), (3, 2));
}

#[test]
fn waits_double_and_respect_retry_after() {
    let mock = serving_a_hat();
    mock.fail([status(500), status(500), pause(1)]);
    describe(&build(builder(&mock.url).retries(4, Duration::from_millis(40))), HAT).unwrap();
    let arrivals: Vec<_> = mock.state().requests.iter().map(|request| request.arrived).collect();
    for (retry, least) in [(1, 40), (2, 80), (3, 1000)] {
        assert!(arrivals[retry] - arrivals[retry - 1] >= Duration::from_millis(least), "retry {retry}");
    }
}

#[test]
fn a_long_pause_is_reported_rather_than_waited_for() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url));
    mock.fail([pause(u64::MAX)]);
    for _ in 0..2 {
        assert!(describe(&source, HAT).unwrap_err().cause().contains("asks for a pause"));
    }
    assert_eq!(mock.count("/"), 1);
}

#[test]
fn replies_are_bounded() {
    let mock = serving_a_hat();
    let mut limits = Limits::default();
    limits.file_bytes = 1 << 16;
    let source = builder(&mock.url).build(&Importer::new(limits)).unwrap();
    for fault in [Fault::Endless, Fault::Body(vec![b' '; 1 << 17]), Fault::Gzipped(vec![b' '; 1 << 20])] {
        mock.fail([fault]);
        assert_eq!(describe(&source, HAT).unwrap_err().kind(), AssetErrorKind::OverLimit);
    }
}

#[test]
fn an_entity_past_a_limit_spoils_no_other_in_its_batch() {
    let mut limits = Limits::default();
    limits.file_bytes = 1 << 16;
    let deep = (0..100).fold(json!(0), |inner, _| json!([inner]));
    for excess in [deep, json!(" ".repeat(1 << 17))] {
        let (mock, mut metadata) = (Mock::start(), wearable("urn:x:2", "hat", "hat.glb"));
        let names = ["urn:x:0", "urn:x:1", "urn:x:2", "urn:x:3", "urn:x:4"];
        names.iter().for_each(|name| publish_hat(&mock, name, "hat"));
        metadata["excess"] = excess;
        mock.publish(names[2], metadata, &[]);
        let answers = builder(&mock.url).build(&Importer::new(limits.clone())).unwrap().describe(&names.map(urn));
        let kinds: Vec<_> = answers.iter().map(|answer| answer.as_ref().err().map(|error| error.kind())).collect();
        assert_eq!(kinds, [None, None, Some(AssetErrorKind::OverLimit), None, None]);
    }
}

#[test]
fn the_deepest_reply_overflows_no_stack() {
    let mock = serving_a_hat();
    let [open, close] = ["[", "]"].map(|bracket| bracket.repeat(1_000_000));
    mock.fail([Fault::Body(format!(r#"[{{"pointers": ["{HAT}"], "metadata": {open}{close}}}]"#).into())]);
    assert_eq!(describe(&build(builder(&mock.url)), HAT).unwrap_err().kind(), AssetErrorKind::OverLimit);
}

#[test]
fn a_closed_port_is_reported() {
    // The near end of a connection is a port that this test holds and nothing listens on.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let error = describe(&build(builder(&format!("http://{}", held.local_addr().unwrap()))), HAT).unwrap_err();
    assert!(error.kind() == AssetErrorKind::Unavailable && error.cause().contains("cannot be reached"), "{error}");
}
