//! What small avatars are spared, and the switches for it.

use throng_core::backend::JointTier;
use throng_core::*;

use crate::kit::*;

fn level(scene: &Scene, avatar: Avatar) -> u8 {
    scene.crowd.parts(avatar).unwrap()[0].level
}

fn distant_dancers(scene: &mut Scene, count: u32, distance: f64) -> Vec<Avatar> {
    let dancers: Vec<_> = (0..count).map(|_| scene.crowd.spawn(wearing(&[]), at(0.0, -distance)).unwrap()).collect();
    for &dancer in &dancers {
        scene.crowd.set_playback(dancer, Some(Playback::emote(urn("dance")))).unwrap();
    }
    scene.settle();
    dancers
}

#[test]
fn meshes_are_as_coarse_as_a_pixel_of_error_allows() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let full = scene.crowd.stats().pools.gvb_vertices;
    for distance in [10.0, 30.0, 100.0, 300.0, 20.0, 150.0, 5.0] {
        scene.crowd.set_transform(avatar, at(0.0, 4.0 - distance)).unwrap();
        let view = scene.step(DT).views[0].view;
        let pixels = level_error(level(&scene, avatar)) * view.pixels_per_unit() / distance as f32;
        assert!((0.25..=1.0).contains(&pixels), "{pixels} pixels at {distance} m");
        assert!(distance < 300.0 || scene.crowd.stats().pools.gvb_vertices < full / 2);
    }
}

#[test]
fn levels_do_not_flicker_at_a_boundary() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, -10.0));
    let mut changes = 0;
    for step in 0..400 {
        let distance = 10.0 + f64::from(step) * 0.1 + f64::from(step % 2);
        scene.crowd.set_transform(avatar, at(0.0, -distance)).unwrap();
        scene.step(DT);
        changes += scene.crowd.stats().level_changes;
    }
    assert_eq!(changes, 2);
}

#[test]
fn coarsening_keeps_to_its_budget() {
    let mut scene = Scene::with(|settings| settings.coarsenings_per_frame = 3);
    distant_dancers(&mut scene, 8, 0.0);
    let mut changes = |z| {
        scene.crowd.set_views(&[view_from(0.0, z)]);
        scene.step(DT);
        scene.crowd.stats().level_changes
    };
    assert_eq!([100.0, 100.0, 100.0, 100.0, 4.0].map(&mut changes), [3, 3, 2, 0, 8]);
}

#[test]
fn tiny_avatars_have_fewer_joints_and_take_turns_to_be_posed() {
    let mut scene = Scene::new();
    let dancers = distant_dancers(&mut scene, 80, 300.0);
    let mut poses = vec![0; dancers.len()];
    for _ in 0..32 {
        let jobs = &scene.step(DT).skin_jobs;
        assert!((8..=12).contains(&jobs.len()), "{} in one frame", jobs.len());
        assert!(jobs.iter().all(|job| (job.tier, job.joint_count) == (JointTier::Reduced, 7)));
        jobs.iter().for_each(|job| poses[job.avatar.0 as usize] += 1);
        assert_eq!(scene.crowd.stats().visible, 80);
    }
    assert!(poses.iter().all(|&count| count == 4));
}

#[test]
fn a_tiny_avatar_keeps_its_prop_with_fewer_joints() {
    let mut scene = Scene::with(|settings| settings.mesh_detail = false);
    let avatar = scene.add(wearing(&["ponytail"]), at(0.0, -300.0));
    scene.crowd.set_playback(avatar, Some(Playback::emote(urn("juggle")).at(0.5))).unwrap();
    scene.settle();
    assert_eq!((scene.frame.skin_jobs[0].tier, scene.frame.joints.len()), (JointTier::Reduced, 8));
    assert!((scene.checker.vertices(scene.frame.skin_jobs[0].avatar).last().unwrap().z - 2.5).abs() < 0.101);
}

#[test]
fn an_instances_radius_follows_the_pose_closely() {
    let mut scene = Scene::with(|settings| settings.mesh_detail = false);
    let avatar = scene.add(wearing(&["cap"]), at(0.0, -20.0).with_scale(2.0));
    for emote in EMOTES {
        scene.crowd.play_emote(avatar, EmoteIntent::new(urn(emote))).unwrap();
        for _ in 0..12 {
            let instance = scene.step(0.1).views[0].instances[0];
            assert!(instance.radius < 2.0 * (scene.checker.reach(instance.avatar) + 0.1), "{emote}");
        }
    }
}

#[test]
fn a_skipped_pose_is_at_most_a_pixel_out() {
    for distance in [5.0, 20.0, 50.0] {
        let mut scene = Scene::with(|settings| settings.joint_detail = false);
        let avatar = distant_dancers(&mut scene, 1, distance)[0];
        let mut poses = 0;
        for _ in 0..60 {
            poses += scene.step(DT).skin_jobs.len();
            let hand = (scene.joint(avatar, "RightHand") - at(0.0, -distance).position).as_vec3();
            let skinned = scene.checker.poses[&scene.crowd.slot(avatar).unwrap()].iter();
            let metres = skinned.map(|joint| joint.translation().distance(hand)).fold(f32::MAX, f32::min);
            assert!(metres * scene.frame.views[0].view.pixels_per_unit() / (distance as f32 + 4.0) <= 1.0);
        }
        assert_eq!(poses == 60, distance == 5.0);
    }
}

#[test]
fn each_saving_has_a_switch() {
    let savings = |change: fn(&mut Settings)| {
        let mut scene = Scene::with(change);
        let avatar = distant_dancers(&mut scene, 1, 300.0)[0];
        let is_reduced = scene.frame.skin_jobs[0].tier == JointTier::Reduced;
        [level(&scene, avatar) > 0, is_reduced, scene.step(DT).skin_jobs.is_empty()]
    };
    assert_eq!(savings(|_| {}), [true; 3]);
    assert_eq!(savings(|settings| settings.mesh_detail = false), [false, true, true]);
    assert_eq!(savings(|settings| settings.joint_detail = false), [true, false, true]);
    assert_eq!(savings(|settings| settings.pose_rate = false), [true, true, false]);
    assert_eq!(savings(|settings| settings.longest_pose_interval = 1), [true, true, false]);
    assert_eq!(savings(|settings| settings.max_error_pixels = 0.0), [false; 3]);
}

#[test]
fn exact_settings_skin_everybody_in_full_with_no_view() {
    let mut scene = Scene::with(|settings| *settings = Settings::exact());
    scene.crowd.set_views(&[]);
    let avatar = distant_dancers(&mut scene, 1, 300.0)[0];
    (0..3).for_each(|_| assert_eq!(scene.step(0.0).joints.len(), 8));
    assert_eq!(level(&scene, avatar), 0);
}
