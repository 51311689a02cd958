//! `throng list`.

use serde_json::json;

use crate::support::*;

#[test]
fn what_is_listed_can_be_worn_and_played_by_its_last_part() {
    let sandbox = Sandbox::new();
    let listing = sandbox.succeed("list --json", &[]).json();
    let hat = json!({"category": "hat", "urn": "urn:throng:wearable:straw_hat", "fits": ["male", "female"]});
    assert!(listing["items"].as_array().unwrap().contains(&hat), "{listing}");
    let text = sandbox.succeed("list", &[]).stdout;
    assert!(text.starts_with("body_shape\n") && text.contains("urn:throng:emote:juggle"), "{text}");
    for emote in ["Juggle", "walk"] {
        let run = sandbox.succeed(&format!("render --wear straw_hat --emote {emote} --size 32x32 --backend cpu"), &[]);
        assert!(!run.stderr.contains("warning"), "{run:?}");
    }
}

#[test]
fn content_that_gives_nothing_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("loose/hat.gltf", red_hat("Hat"));
    let stderr = sandbox.succeed("list --content loose", &[]).stderr;
    assert!(stderr.contains("hat.gltf: it is not among") && stderr.contains("loose: it has no wearable"), "{stderr}");
}
