//! Markers. Footsteps are tested on real legs, with the CPU backend.

use throng_core::glam::Vec3;
use throng_core::*;

use crate::kit::*;

/// The markers that are passed in so many seconds, by the first letters of their names.
fn passed(scene: &mut Scene, seconds: f32) -> String {
    scene.run(seconds);
    let name = |event| if let Event::Marker { name, .. } = event { name.chars().next() } else { None };
    scene.crowd.drain_events().into_iter().filter_map(name).collect()
}

/// It is out of view.
fn marked(clip: Urn) -> (Scene, Avatar) {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(500.0, 0.0));
    let cues = Cues::new().with_marker(clip.clone(), 0.0, "start").with_marker(clip, 0.7, "clap");
    scene.crowd.set_cues(avatar, Some(cues.with_marker(urn("other"), 0.1, "never"))).unwrap();
    (scene, avatar)
}

#[test]
fn a_marker_is_told_once_in_each_lap_and_not_by_seeking() {
    let (mut scene, avatar) = marked(urn("dance"));
    scene.crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))).unwrap();
    scene.settle();
    assert_eq!([0.68, 0.04, 3.5].map(|seconds| passed(&mut scene, seconds)), ["s", "c", "scs"]);
    scene.crowd.play_emote(avatar, EmoteIntent::seek(1.0)).unwrap();
    assert_eq!(passed(&mut scene, 0.5), "");
    scene.crowd.set_time(scene.crowd.time() + 2.0);
    assert_eq!(passed(&mut scene, 0.1), "");
    scene.crowd.set_cues(avatar, None).unwrap();
    assert_eq!(passed(&mut scene, 2.0), "");
}

#[test]
fn playbacks_and_layers_pass_markers_in_either_direction() {
    let (mut scene, avatar) = marked(urn("raise"));
    scene.crowd.set_playback(avatar, Some(Playback::clip(raise(1.0)).at(1.0).with_speed(-1.0))).unwrap();
    assert_eq!(passed(&mut scene, 3.0), "cs");
    scene.crowd.set_layers(avatar, [AnimationLayer::new(Playback::clip(raise(1.0)))]).unwrap();
    assert_eq!(passed(&mut scene, 3.0), "sc");
}

#[test]
fn a_gait_passes_markers_while_it_shows() {
    let (mut scene, avatar) = marked(Gait::Walk.clip());
    assert_eq!(passed(&mut scene, 1.0), "");
    scene.crowd.set_motion(avatar, Motion::new(Vec3::Z * 1.5, true)).unwrap();
    passed(&mut scene, 1.0);
    let laps = passed(&mut scene, 3.0);
    assert!(laps == "scscsc" || laps == "cscscs", "{laps}");
    scene.crowd.set_playback(avatar, Some(Playback::clip(raise(1.0)).with_fade(0.0))).unwrap();
    scene.settle();
    assert_eq!(passed(&mut scene, 3.0), "");
}
