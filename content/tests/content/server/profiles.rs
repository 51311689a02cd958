use tempfile::tempdir;
use throng_core::{AssetErrorKind, BodyShape};

use super::mock::{Fault, Mock};
use super::setup::*;
use crate::items::*;

#[test]
fn profiles_are_found_by_address_with_or_without_lambdas() {
    for is_bare in [false, true] {
        let mock = Mock::start();
        publish_profile(&mock, "Ada");
        mock.state().catalyst.is_bare = is_bare;
        let profiles =
            build(builder(&mock.url)).profiles(&[ADDRESS, &ADDRESS.replace("aB", "02"), "../secret", ADDRESS]);
        let first = profiles[0].as_ref().unwrap();
        assert_eq!((&first.id, &first.shape.wearables[..]), (&ADDRESS.to_lowercase(), &[urn(HAT)][..]));
        let names: Vec<_> =
            profiles.iter().map(|p| p.as_ref().map(|p| p.name.as_str()).map_err(|e| e.kind())).collect();
        assert_eq!(names, [Ok("Ada"), Err(AssetErrorKind::NotFound), Err(AssetErrorKind::Invalid), Ok("Ada")]);
    }
}

#[test]
fn a_profile_does_not_wear_what_its_wallet_has_sold() {
    let (mock, cache) = (Mock::start(), tempdir().unwrap());
    publish_profile(&mock, "Ada");
    mock.state().catalyst.sold.push(HAT.into());
    let worn = |builder| build(builder).profile(ADDRESS).unwrap().shape.wearables.len();
    let cached = builder(&mock.url).cache(cache.path());
    assert_eq!((worn(cached.clone()), worn(cached.clone().offline(true))), (0, 0));
    mock.state().failing = Some("/lambdas/");
    assert_eq!((worn(cached), worn(builder(&mock.url))), (0, 1));
}

#[test]
fn a_strangers_slip_does_not_cost_the_avatar() {
    let mock = Mock::start();
    let avatar = serde_json::json!({"bodyShape": "robot", "forceRender": ["wings"], "wearables": [HAT]});
    mock.publish(ADDRESS, serde_json::json!({"avatars": [{"avatar": avatar}]}), &[]);
    let shape = build(builder(&mock.url)).profile(ADDRESS).unwrap().shape;
    assert_eq!((shape.body_shape, shape.wearables.len()), (BodyShape::Male, 1));
}

#[test]
fn an_empty_reply_of_the_lambdas_is_not_a_profile() {
    let mock = Mock::start();
    publish_profile(&mock, "Ada");
    for empty in ["[]", r#"{"avatars": [], "timestamp": 0}"#] {
        mock.fail([Fault::Body(empty.into())]);
        assert_eq!(build(builder(&mock.url)).profile(ADDRESS).unwrap().name, "Ada");
    }
}
