//! Clips that travel.

use throng_core::glam::{DVec3, Quat};
use throng_core::*;

use crate::kit::*;

/// Where the hips are in each frame of five seconds' crawling along X at twice the size, and the sum of the root motion.
fn crawled(looping: bool, root_motion: Option<RootMotion>) -> (Vec<f64>, DVec3) {
    let mut scene = Scene::new();
    let turned = at(0.0, 0.0).with_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2)).with_scale(2.0);
    let avatar = scene.add(wearing(&[]), turned);
    scene.crowd.set_root_motion(avatar, root_motion).unwrap();
    scene.crowd.set_playback(avatar, Some(Playback::clip(crawl()).looping(looping))).unwrap();
    scene.settle();
    let mut given = DVec3::ZERO;
    let mut step = |_| {
        scene.step(DT);
        given += scene.crowd.root_motion(avatar).unwrap();
        let (hips, origin) = (scene.joint(avatar, "Hips").x, scene.crowd.transform(avatar).unwrap().position.x);
        assert_eq!(origin != 0.0, root_motion == Some(RootMotion::Applied));
        hips
    };
    ((0..300).map(&mut step).collect(), given)
}

fn longest_step(places: &[f64]) -> f64 {
    places.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max)
}

#[test]
fn a_loop_stays_on_the_spot_unless_its_travel_is_left_in_the_pose() {
    assert!(crawled(true, None).0.iter().all(|hips| hips.abs() < 1e-3));
    assert_about(longest_step(&crawled(true, Some(RootMotion::InPose)).0), 2.6, 0.05);
    assert_about(crawled(false, None).0[299], 2.6, 1e-3);
}

#[test]
fn root_motion_is_given_to_the_host_or_applied() {
    for (looping, metres) in [(true, 6.5), (false, 2.6)] {
        let (hips, given) = crawled(looping, Some(RootMotion::Given));
        assert!(hips.iter().all(|hips| hips.abs() < 1e-3) && given.distance(DVec3::X * metres) < 1e-3, "{given}");
        let (hips, _) = crawled(looping, Some(RootMotion::Applied));
        assert_about(hips[299], metres, 1e-3);
        assert_about(longest_step(&hips), 1.3 / 60.0, 1e-4);
    }
}
