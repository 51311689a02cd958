//! `ServerSource` over real HTTP on loopback.

mod caching;
mod faults;
mod mock;
mod requests;
mod wardrobes;

use std::time::Duration;

use mock::Mock;
use throng_content::{Importer, ServerBuilder, ServerSource};

use crate::items::{model, wearable};

const HAT: &str = "urn:x:hat";
const ADDRESS: &str = "0x00000000000000000000000000000000000000aB";
const QUERIES: &str = "/content/entities/active";
const DOWNLOADS: &str = "/content/contents/";

fn publish_hat(mock: &Mock, urn: &str, part: &str) {
    mock.publish(urn, wearable(urn, "hat", "male/Hat.glb"), &[("male/hat.glb", model(part))]);
}

fn serving_a_hat() -> Mock {
    let mock = Mock::start();
    publish_hat(&mock, HAT, "hat");
    mock
}

fn publish_profile(mock: &Mock, name: &str) {
    let avatar = serde_json::json!({"userId": "someone else", "name": name, "avatar": {"wearables": [HAT]}});
    mock.publish(ADDRESS, serde_json::json!({"avatars": [avatar]}), &[]);
}

fn builder(url: &str) -> ServerBuilder {
    ServerSource::builder(url).retries(3, Duration::from_millis(1))
}

fn build(builder: ServerBuilder) -> ServerSource {
    builder.build(&Importer::default()).unwrap()
}
