//! What the tests of servers share.

use std::path::Path;
use std::time::Duration;

use throng_content::{Importer, ServerBuilder, ServerSource};

use super::mock::Mock;
use crate::items::{emote, emote_metadata, model, wearable, write};

pub(super) const HAT: &str = "urn:x:hat";
pub(super) const ADDRESS: &str = "0x00000000000000000000000000000000000000aB";
pub(super) const DOWNLOADS: &str = "/content/contents/";

pub(super) fn publish_hat(mock: &Mock, urn: &str, part: &str) {
    mock.publish(urn, wearable(urn, "hat", "male/Hat.glb"), &[("male/hat.glb", model(part))]);
}

pub(super) fn serving_a_hat() -> Mock {
    let mock = Mock::start();
    publish_hat(&mock, HAT, "hat");
    mock
}

pub(super) fn publish_profile(mock: &Mock, name: &str) {
    let avatar = serde_json::json!({"userId": "someone else", "name": name, "avatar": {"wearables": [HAT]}});
    mock.publish(ADDRESS, serde_json::json!({"avatars": [avatar]}), &[]);
}

pub(super) fn builder(url: &str) -> ServerBuilder {
    ServerSource::builder(url).retries(3, Duration::from_millis(1))
}

pub(super) fn build(builder: ServerBuilder) -> ServerSource {
    builder.build(&Importer::default()).unwrap()
}

pub(super) fn publish_emote(mock: &Mock, urn: &str) {
    mock.publish(urn, emote_metadata(urn, "a.glb"), &[("a.glb", emote())]);
}

/// Writes a record from 2023, in the format of the cache's first release.
pub(super) fn write_old_record(cache: &Path, key: &str, json: &str) {
    let checked = format!("1700000000\n{json}");
    let path = format!("v1/records/{}", blake3::hash(key.as_bytes()));
    write(cache, &path, format!("{}\n{checked}", blake3::hash(checked.as_bytes())));
}
