//! Each scene runs, on a few avatars, and prints the keys that scripts rely on. Nothing here asserts a speed.

use std::process::Command;

use serde_json::Value;
use throng_vulkan::{Headless, HeadlessOptions};

fn figures(arguments: &[&str]) -> Option<Value> {
    if let Err(error) = Headless::new(&HeadlessOptions::default()) {
        assert!(std::env::var_os("CI").is_none(), "CI needs a Vulkan driver: {error}");
        eprintln!("skipped: {error}");
        return None;
    }
    let output = Command::new(env!("CARGO_BIN_EXE_throng-bench"))
        .args(arguments)
        .args(["--frames", "1", "--json"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::from_slice(&output.stdout).unwrap())
}

fn assert_positive(figures: &Value, keys: &[&str]) {
    assert!(figures["device"].is_string());
    for key in keys {
        assert!(figures[key].as_f64().is_some_and(|value| value > 0.0), "{key} in {figures}");
    }
}

#[test]
fn skinning_is_timed_beside_a_baseline_that_does_the_same_work() {
    if let Some(figures) = figures(&["skin", "--avatars", "3"]) {
        assert_positive(&figures, &["vertices", "skin_ms", "upload_ms", "per_avatar_ms", "write_ceiling_ms"]);
    }
}

#[test]
fn frames_are_timed_with_everybody_in_view() {
    for (scene, avatars, key) in [("crowd", 4, "visible"), ("churn", 4, "avatars"), ("strangers", 1, "visible_at_end")]
    {
        let Some(figures) = figures(&[scene, "--avatars", &avatars.to_string()]) else { return };
        assert_positive(&figures, &["frame_ms_median", "frame_ms_p99", "gpu_bytes"]);
        assert_eq!(figures[key], avatars, "{scene}");
        assert!(figures["visible"].is_u64());
        assert!(scene != "strangers" || figures["textures"].as_u64() >= Some(10));
    }
}
