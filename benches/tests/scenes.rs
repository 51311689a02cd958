//! Each scene runs, on a few avatars, and prints the keys that scripts rely on; bad input is refused. Nothing here
//! asserts a speed.

use std::process::{Command, Stdio};

use serde_json::Value;
use throng_test_kit::or_skip;
use throng_vulkan::{Headless, HeadlessOptions};

fn figures(arguments: &[&str]) -> Option<Value> {
    or_skip("a Vulkan driver", Headless::new(&HeadlessOptions::default()))?;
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
fn the_wgpu_backend_is_timed_in_the_same_scenes() {
    let Some(figures) = figures(&["crowd", "--avatars", "4", "--backend", "wgpu"]) else { return };
    assert_positive(&figures, &["frame_ms_median", "gpu_bytes", "visible"]);
    assert_eq!(figures["backend"], "wgpu");
}

#[test]
fn everybody_in_view_at_the_festival_is_shown() {
    for options in [&["--camera", "air"][..], &["--host-moves"]] {
        let Some(figures) = figures(&[&["festival", "--avatars", "9"], options].concat()) else { return };
        assert_positive(&figures, &["frame_ms_median", "frame_ms_p99", "gpu_bytes", "visible"]);
        assert_eq!(figures["threads"], 4);
        assert_eq!(figures["shown_share"], 1.0);
    }
}

#[test]
fn motion_vectors_skin_everybody_twice() {
    let skinned = |options: &[&str]| {
        figures(&[&["crowd", "--avatars", "2"], options].concat())?["per_frame"]["skinned_vertices"].as_u64()
    };
    let Some(once) = skinned(&["--outputs", "--lights", "256"]) else { return };
    assert_eq!(skinned(&["--motion"]), Some(2 * once));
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

#[test]
fn the_stadium_needs_no_gpu_and_its_picks_hit() {
    let output = bench("stadium --avatars 100 --frames 1 --json").output().unwrap();
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap();
    for key in ["varying_over_plain", "with_attachments_ms", "pick_ms", "picks_that_hit"] {
        assert!(figures[key].as_f64() > Some(0.0), "{key} in {figures}");
    }
}

fn bench(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_throng-bench"));
    command.args(words.split(' '));
    command
}

#[test]
fn a_number_out_of_range_is_status_2() {
    let errors = ["NaN", "inf", "-1"].map(|value| ("--max-error", value));
    for (option, value) in
        errors.into_iter().chain([("--frames", "4294967295"), ("--threads", "0"), ("--avatars", "0")])
    {
        let output = bench(&format!("cpu {option}={value}")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{option} {value}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(option), "{option} {value}");
    }
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    for (words, status) in [("cpu", 0), ("cpu --content absent", 1)] {
        assert_eq!(bench(words).stdout(closed()).stderr(closed()).status().unwrap().code(), Some(status), "{words}");
    }
}

#[test]
fn a_picture_never_replaces_a_file_of_the_content() {
    let folder = tempfile::tempdir().unwrap();
    let texture = folder.path().join("crowd.png");
    std::fs::write(&texture, "a texture").unwrap();
    let words = "crowd --avatars 1 --frames 1 --content . --pictures .";
    let output = bench(words).current_dir(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("it would replace the input"));
    assert_eq!(std::fs::read(texture).unwrap(), b"a texture");
}

#[test]
fn the_start_is_timed_from_files_and_from_packs_of_them() {
    let empty = tempfile::tempdir().unwrap();
    let Some(figures) = figures(&["start", "--avatars", "3", "--content", empty.path().to_str().unwrap()]) else {
        return;
    };
    for pack in [&figures["pack"], &figures["pack_of_blocks"]] {
        assert!(
            [&figures["files_ms"], &pack["settle_ms"], &pack["bytes"]].iter().all(|it| it.as_f64() > Some(0.0)),
            "{figures}"
        );
    }
    assert_eq!([&figures["pack"]["has_same_picture"], &figures["pack_of_blocks"]["has_same_picture"]], [true, false]);
}
