//! Poses against glTF's formulas, and the same bits on every CPU.

use fearless_simd::Level;
use glam::{DAffine3, DQuat, DVec4};

use super::super::channel::{Channel, Property};
use glam::Vec2;

use super::*;
use crate::animation::layers::Blend;

/// The specification's appendix C, written out with no code in common with the runtime.
fn specified_value(channel: &Channel, is_rotation: bool, time: f32) -> DVec4 {
    let is_cubic = channel.interpolation == Interpolation::CubicSpline;
    let raw = |index: usize| channel.values[index].as_dvec4();
    let value = |key: usize| raw(if is_cubic { 3 * key + 1 } else { key });
    let Some(key) = channel.times.iter().rposition(|&key| key <= time) else { return value(0) };
    let Some(&next) = channel.times.get(key + 1) else { return value(key) };
    let span = f64::from(next - channel.times[key]);
    let t = f64::from(time - channel.times[key]) / span;
    match channel.interpolation {
        Interpolation::Step => value(key),
        Interpolation::Linear if is_rotation => {
            DQuat::from_vec4(value(key)).slerp(DQuat::from_vec4(value(key + 1)), t).into()
        }
        Interpolation::Linear => (1.0 - t) * value(key) + t * value(key + 1),
        Interpolation::CubicSpline => {
            let (t2, t3) = (t * t, t * t * t);
            (2.0 * t3 - 3.0 * t2 + 1.0) * value(key)
                + span * (t3 - 2.0 * t2 + t) * raw(3 * key + 2)
                + (-2.0 * t3 + 3.0 * t2) * value(key + 1)
                + span * (t3 - t2) * raw(3 * key + 3)
        }
    }
}

fn specified_local(clip: &Clip, joint: usize, time: f32) -> JointTransform {
    let mut local = clip.skeleton().rest(joint);
    for curve in clip.curves(joint) {
        let value = specified_value(curve.channel, curve.property == Property::Rotation, time);
        match curve.property {
            Property::Translation => local.translation = value.truncate().as_vec3(),
            Property::Rotation => local.rotation = DQuat::from_vec4(value).normalize().as_quat(),
            Property::Scale => local.scale = value.truncate().as_vec3(),
        }
    }
    local
}

#[test]
fn random_clips_follow_the_specification() {
    let rig = figure_rig();
    for mut random in (0..12).map(seeded) {
        let clip = finish(random_clip(&mut random));
        let baked = super::super::bake(&clip, &rig).unwrap();
        let key_times = clip.curves(joint("Hips")).flat_map(|curve| curve.channel.times.clone());
        for time in key_times.chain((0..40).map(|_| 1.0 + 1.2 * random_number(&mut random))) {
            let layers = Layers::single(&baked, time);
            let matrices = pose(&rig, &layers);
            let mut models: Vec<DAffine3> = Vec::new();
            for joint in 0..clip.skeleton().len() {
                let (name, expected) = (clip.skeleton().name(joint), specified_local(&clip, joint, time));
                let (rotation, wanted) = (local(&rig, &layers, name).rotation, expected.rotation);
                let angle = 2.0 * (rotation - wanted).length().min((rotation + wanted).length());
                assert!(angle < 1.3e-4, "{name} is {angle} rad off at {time} s");

                let parent = clip.skeleton().parent(joint).map_or(DAffine3::IDENTITY, |parent| models[parent]);
                models.push(parent * expected.to_affine());
                let point = Vec3::new(3.0, 5.0, -7.0);
                let expected = models[joint].transform_point3(point.as_dvec3()).as_vec3();
                assert_near(matrices[rig.find(name).unwrap()].transform_point(point), expected, 3e-4);
            }
        }
    }
}

/// The arm's X translation at some times, when it has these keys.
fn sampled<const N: usize>(kind: Interpolation, keys: &[(f32, f32)], times: [f32; N]) -> [f32; N] {
    let rig = figure_rig();
    let (key_times, values) = keys.iter().map(|&(time, x)| (time, Vec3::X * x)).unzip();
    let clip = bake(new_clip().translation(joint("Arm"), kind, key_times, values), &rig);
    times.map(|time| local(&rig, &Layers::single(&clip, time), "Arm").translation.x)
}

#[test]
fn odd_keys_and_times_give_the_right_values() {
    use Interpolation::{Linear, Step};
    assert_eq!(sampled(Linear, &[(0.0, 7.0)], [0.0, 5.0]), [7.0; 2]);
    assert_eq!(sampled(Linear, &[(2.0, 7.0)], [0.0, 2.0, 5.0]), [7.0; 3]);
    assert_eq!(sampled(Linear, &[(1.0, 2.0), (3.0, 4.0)], [0.0, 1.0, 2.0, 3.0, 99.0]), [2.0, 2.0, 3.0, 4.0, 4.0]);
    assert_eq!(sampled(Linear, &[(-1.0, 0.0), (1.0, 4.0)], [0.0, 0.5]), [2.0, 3.0]);
    assert_eq!(sampled(Linear, &[(0.0, 0.0), (1.0, 2.0), (1.0, 8.0), (2.0, 6.0)], [0.5, 1.0, 1.5]), [1.0, 8.0, 7.0]);
    assert_eq!(sampled(Linear, &[(0.0, 1.0), (1e-44, 2.0)], [0.0, 1.0]), [1.0, 2.0]);
    let odd_times = [f32::NAN, f32::NEG_INFINITY, f32::INFINITY];
    assert_eq!(sampled(Linear, &[(0.0, 1.0), (1.0, 2.0)], odd_times), [1.0, 1.0, 2.0]);
    let around_steps = [1.0_f32.next_down(), 1.0, 2.0_f32.next_down(), 2.0];
    assert_eq!(sampled(Step, &[(0.0, 1.0), (1.0, 2.0), (2.0, 3.0)], around_steps), [1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn keys_of_opposite_sign_turn_the_short_way() {
    let rig = figure_rig();
    let values = vec![Quat::from_rotation_y(0.2), -Quat::from_rotation_y(0.6)];
    let clip = bake(new_clip().rotation(joint("Arm"), Interpolation::Linear, vec![0.0, 1.0], values), &rig);
    let halfway = local(&rig, &Layers::single(&clip, 0.5), "Arm").rotation;
    assert_near(halfway * Vec3::X, Quat::from_rotation_y(0.4) * Vec3::X, 1e-5);
}

#[test]
fn blends_turn_the_short_way() {
    let rig = figure_rig();
    let held = |rotation| bake(new_clip().rotation(joint("Arm"), Interpolation::Step, vec![0.0], vec![rotation]), &rig);
    let (left, right) = (held(Quat::from_rotation_y(2.5)), held(Quat::from_rotation_y(-2.5)));
    let mut layers = Layers::single(&left, 0.0);
    layers.push(&right, 0.0, Blend::over_all(0.5), Vec2::ZERO);
    assert_near(local(&rig, &layers, "Arm").rotation * Vec3::X, Vec3::NEG_X, 1e-5);
}

#[test]
fn zero_scale_collapses_a_limb_to_its_root() {
    let rig = figure_rig();
    let clip = new_clip().scale(joint("Arm"), Interpolation::Linear, vec![0.0, 1.0], vec![Vec3::ONE, Vec3::ZERO]);
    let matrices = pose(&rig, &Layers::single(&bake(clip, &rig), 1.0));
    let [arm, finger] = ["Arm", "Finger3"].map(|name| matrices[rig.find(name).unwrap()]);
    assert_eq!(finger.transform_point(Vec3::ONE), arm.translation());
}

#[test]
fn a_clip_of_unrelated_key_times_bakes_within_its_budget() {
    const KEYS: usize = 1500;
    let rig = figure_rig();
    let mut clip = new_clip();
    for joint in 1..=BONES.len() {
        let times: Vec<f32> = (0..KEYS).map(|key| (key * BONES.len() + joint) as f32 / 1000.0).collect();
        let values: Vec<Vec3> = times.iter().map(|&time| Vec3::X * time).collect();
        clip = clip.translation(joint, Interpolation::Linear, times, values);
        clip = clip.scale(joint, Interpolation::Step, vec![0.0, 1.0], vec![Vec3::ONE, Vec3::splat(0.9)]);
    }
    let clip = finish(clip);
    let baked = super::super::bake(&clip, &rig).unwrap();
    let unbounded = KEYS * BONES.len() * baked.keys.frame_bytes();
    assert!(baked.bytes() < unbounded && baked.bytes() < (4 << 20) + 9 * clip.bytes(), "{} bytes", baked.bytes());
    assert_near(local(&rig, &Layers::single(&baked, 12.345), "Head").translation, Vec3::X * 12.345, 1e-4);
}

#[test]
fn the_reduced_tier_is_a_prefix_of_the_full_one() {
    let rig = figure_rig();
    let clip = bake(random_clip(&mut seeded(3)), &rig);
    let layers = Layers::single(&clip, 0.7);
    let mut reduced = vec![JointMatrix::IDENTITY; rig.len(JointTier::Reduced)];
    Scratch::new().pose(&rig, &layers, JointTier::Reduced, &mut reduced);
    assert_eq!(reduced, pose(&rig, &layers)[..reduced.len()]);
    let folded: Vec<_> = (reduced.len()..rig.len(JointTier::Full)).map(|slot| rig.name(slot)).collect();
    assert_eq!(folded, ["Toe", "Finger1", "Finger2", "Finger3"]);
}

fn digest_of_poses(level: Level) -> String {
    let rig = figure_rig();
    let clips = [1, 2, 3].map(|seed| bake(random_clip(&mut seeded(seed)), &rig));
    let (mut scratch, mut hasher) = (Scratch::for_level(level), blake3::Hasher::new());
    let mut matrices = vec![JointMatrix::IDENTITY; rig.len(JointTier::Full)];
    for step in 0..120_u8 {
        let time = f32::from(step) / 60.0;
        let mut layers = Layers::single(&clips[0], time);
        layers.push(&clips[1], time, Blend::over_all(f32::from(step % 3) * 0.3), Vec2::ZERO);
        let upper = Blend { mask: BoneMask::UPPER_BODY, weight: f32::from(step % 2) * 0.8, is_additive: step % 4 == 1 };
        layers.push(&clips[2], time, upper, Vec2::ZERO);
        scratch.pose(&rig, &layers, JointTier::Full, &mut matrices);
        hasher.update(bytemuck::cast_slice(&matrices));
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let detected = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), detected];
    #[cfg(target_arch = "x86_64")]
    levels.extend([detected.as_sse4_2().map(Level::Sse4_2), detected.as_avx2().map(Level::Avx2)].into_iter().flatten());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    for level in levels {
        assert_eq!(digest_of_poses(level), "05f39b74226c00bb", "{level:?}");
    }
}

#[test]
fn a_poser_gives_the_crowds_matrices() {
    let (rig, clip) = (figure_rig(), finish(random_clip(&mut seeded(5))));
    let expected = pose(&rig, &Layers::single(&super::super::bake(&clip, &rig).unwrap(), 0.9));
    let mut poser = Poser::new(figure(), 1..=BONES.len(), &clip).unwrap();
    for (name, ..) in BONES {
        let place = poser.find(name).unwrap();
        assert_eq!(poser.sample(0.9)[place], expected[rig.find(name).unwrap()]);
    }
    assert!(Poser::new(figure(), [99], &clip).is_err());
    assert!(Poser::new(figure(), [], &clip).unwrap().sample(0.0).is_empty());
}
