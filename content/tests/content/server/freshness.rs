//! Servers that lag, fail or change.

use std::time::Duration;

use tempfile::tempdir;
use throng_content::ChainSource;
use throng_core::{Asset, AssetErrorKind, AssetSource};

use super::mock::Mock;
use super::setup::*;
use crate::items::*;

#[test]
fn an_empty_reply_never_replaces_a_good_record() {
    for is_bootstrapping in [true, false] {
        let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
        publish_profile(&mock, "Ada");
        let cached = builder(&mock.url).cache(cache.path()).item_max_age(Duration::ZERO);
        let look = |builder| {
            let source = build(builder);
            [source.profile(ADDRESS).unwrap().name, part(&source, HAT)]
        };
        look(cached.clone());
        mock.state().catalyst.entities.clear();
        mock.state().catalyst.is_bootstrapping = is_bootstrapping;
        assert_eq!([look(cached.clone()), look(cached.offline(true))], [["Ada", "hat"]; 2]);
    }
}

#[test]
fn what_a_syncing_server_lacks_is_an_outage() {
    let mock = serving_a_hat();
    let source = build(builder(&mock.url).item_max_age(Duration::ZERO));
    describe(&source, HAT).unwrap();
    mock.state().catalyst = Default::default();
    mock.state().catalyst.is_bootstrapping = true;
    assert!(describe(&source, HAT).is_ok(), "it is remembered, with no cache");
    let errors = [describe(&source, "urn:x:new").err(), load(&source, HAT).err(), source.profile(ADDRESS).err()];
    for error in errors.map(Option::unwrap) {
        assert!(error.kind() == AssetErrorKind::Unavailable && error.cause().contains("still syncing"), "{error}");
    }
    mock.state().catalyst.is_bootstrapping = false;
    assert_eq!(describe(&source, "urn:x:new").unwrap_err().kind(), AssetErrorKind::NotFound);
}

#[test]
fn a_denylisted_item_goes_after_a_day() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let entity = mock.state().catalyst.entities[0].to_string();
    write_old_record(cache.path(), &format!("{} {HAT}", mock.url), &entity);
    mock.state().catalyst.denylist.push(HAT.into());
    let look = || describe(&build(builder(&mock.url).cache(cache.path())), HAT);
    assert_eq!(look().unwrap_err().kind(), AssetErrorKind::NotFound);
    mock.state().catalyst.is_bootstrapping = true;
    assert!(look().is_ok());
}

#[test]
fn a_forgotten_item_is_fetched_again() {
    let (mock, cache) = (serving_a_hat(), tempdir().unwrap());
    let source = ChainSource::new().with(build(builder(&mock.url).cache(cache.path())));
    assert!(describe(&source, "urn:x:late").is_err() && part(&source, HAT) == "hat");
    [HAT, "urn:x:late"].into_iter().for_each(|name| publish_hat(&mock, name, "new"));
    assert_eq!(part(&source, HAT), "hat");

    mock.state().failing = Some("/");
    [HAT, "urn:x:late"].into_iter().for_each(|name| source.forget(&urn(name)));
    assert!(matches!(load(&source, HAT), Ok(Asset::StandIn(..))));
    mock.state().failing = None;
    assert_eq!([part(&source, HAT), part(&source, "urn:x:late")], ["new"; 2]);
}

#[test]
fn a_later_source_stands_in_until_the_server_is_back() {
    let (mock, folder) = (serving_a_hat(), tempdir().unwrap());
    write_hat(folder.path(), "spare", HAT);
    let chain = ChainSource::new().with(build(builder(&mock.url))).with(open(folder.path()));
    mock.state().failing = Some("/");
    let outages = [describe(&chain, HAT).unwrap().outage, load(&chain, HAT).unwrap().into_parts().1];
    assert!(outages.iter().all(|outage| outage.as_ref().is_some_and(|it| it.cause().contains("500"))), "{outages:?}");
    assert_eq!(describe(&chain, "urn:x:other").unwrap_err().kind(), AssetErrorKind::Unavailable);
    mock.state().failing = None;
    assert_eq!((describe(&chain, HAT).unwrap().outage, part(&chain, HAT).as_str()), (None, "hat"));
}

#[test]
fn an_emote_without_its_sound_only_stands_in() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    let mut metadata = emote_metadata("dance", "a.glb");
    mock.publish("urn:x:silent", metadata.clone(), &[("a.glb", emote())]);
    metadata["name"] = "Loud".into();
    mock.publish("urn:x:loud", metadata, &[("a.glb", emote()), ("a.mp3", b"tune".into())]);
    let source = build(builder(&mock.url).cache(cache.path()));
    load(&source, "urn:x:silent").unwrap();

    mock.state().failing = Some(DOWNLOADS);
    let (asset, outage) = load(&source, "urn:x:loud").unwrap().into_parts();
    assert!(
        matches!(asset, Asset::Emote(emote) if emote.sound.is_none()) && outage.unwrap().asset().ends_with("a.mp3")
    );
    mock.state().failing = None;
    assert!(matches!(load(&source, "urn:x:loud"), Ok(Asset::Emote(emote)) if emote.sound.is_some()));
}
