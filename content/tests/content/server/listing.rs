use tempfile::tempdir;
use throng_core::{AssetErrorKind, AssetSource};

use super::mock::Mock;
use super::setup::*;
use crate::items::*;

const V1: &str = "urn:decentraland:ethereum:collections-v1";
const THIRD_PARTY: &str = "urn:decentraland:matic:collections-thirdparty:maker";

fn names(source: &dyn AssetSource) -> Vec<String> {
    source.catalog().unwrap().iter().map(|item| item.urn.name().into()).collect()
}

#[test]
fn the_base_collections_and_those_named_are_listed() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    for name in ["fez", "80s_cap"] {
        publish_hat(&mock, &format!("urn:decentraland:off-chain:base-avatars:{name}"), "hat");
    }
    for name in [
        format!("{V1}:xmas:hood"),
        format!("{V1}:xmas_2:a"),
        format!("{THIRD_PARTY}:own:7"),
        format!("{THIRD_PARTY}:b:c"),
    ] {
        publish_hat(&mock, &name, "hat");
    }
    publish_emote(&mock, "urn:decentraland:off-chain:base-emotes:wave");
    mock.publish(&format!("{V1}:xmas:broken"), wearable("broken", "wings", "a.glb"), &[]);

    assert_eq!(names(&build(builder(&mock.url))), ["80s_cap", "fez", "wave"]);
    let named =
        builder(&mock.url).cache(cache.path()).collections([format!("{V1}:XMAS"), format!("{THIRD_PARTY}:own")]);
    let source = build(named.clone());
    assert_eq!(names(&source), ["hood", "7", "80s_cap", "fez", "wave"]);
    assert_eq!((part(&source, "fez").as_str(), mock.queries()), ("hat", 0));
    assert_eq!(names(&build(named.offline(true))), names(&source));
}

#[test]
fn every_page_is_read_though_one_is_short() {
    let mock = Mock::start();
    for number in 0..1002 {
        let metadata = wearable("id", "hat", "a.glb");
        let entity = serde_json::json!({"pointers": [format!("{V1}:big:{number}")], "metadata": metadata});
        mock.state().catalyst.entities.push(entity);
    }
    mock.state().catalyst.denylist.push(format!("{V1}:big:5"));
    assert_eq!(names(&build(builder(&mock.url).collections([format!("{V1}:big")]))).len(), 1001);
}

#[test]
fn a_listing_that_fails_gives_the_cause() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let cause = |builder| {
        let error = build(builder).catalog().unwrap_err();
        assert_eq!(error.kind(), AssetErrorKind::Unavailable);
        error.to_string()
    };
    assert!(cause(builder(&mock.url).collections(["urn:x:hats"])).contains("400"));
    assert!(cause(builder(&mock.url).cache(cache.path()).offline(true)).contains("offline"));
    mock.state().failing = Some("/content/entities/active/collections/urn:decentraland:off-chain:base-emotes:w");
    assert!(cause(builder(&mock.url)).contains("500"));
    mock.state().catalyst.is_bootstrapping = true;
    assert!(cause(builder(&mock.url)).contains("still syncing"));
}
