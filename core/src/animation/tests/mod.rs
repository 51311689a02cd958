//! Tests of the animation runtime, and the figure that they share.

mod binding;
mod builders;
mod emotes;
mod envelopes;
mod hooks;
mod humanoids;
mod locomotion;
mod people;
mod retargeting;
mod sampling;
mod secondary;
mod springs;

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::{Quat, Vec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::transform::unit_rotation;
use super::*;
use crate::base::{JointMatrix, JointTier, Limits};

/// Name, parent, translation in centimetres, and how far the skin reaches.
const BONES: [(&str, &str, [f32; 3], f32); 14] = [
    ("Hips", "Armature", [0.0, 0.0, -100.0], 20.0),
    ("Leg", "Hips", [10.0, -5.0, 0.0], 45.0),
    ("Foot", "Leg", [0.0, -85.0, 0.0], 16.0),
    ("Toe", "Foot", [0.0, -8.0, 12.0], 6.0),
    ("Spine", "Hips", [0.0, 10.0, 0.0], 20.0),
    ("Spine1", "Spine", [0.0, 25.0, 0.0], 25.0),
    ("Arm", "Spine1", [20.0, 15.0, 0.0], 30.0),
    ("ForeArm", "Arm", [28.0, 0.0, 0.0], 28.0),
    ("Hand", "ForeArm", [26.0, 0.0, 0.0], 10.0),
    ("Finger1", "Hand", [9.0, 0.0, 0.0], 4.0),
    ("Finger2", "Finger1", [4.0, 0.0, 0.0], 3.0),
    ("Finger3", "Finger2", [3.0, 0.0, 0.0], 2.0),
    ("Neck", "Spine1", [0.0, 20.0, 0.0], 8.0),
    ("Head", "Neck", [0.0, 8.0, 0.0], 25.0),
];

fn at(x: f32, y: f32, z: f32) -> JointTransform {
    JointTransform::from_translation(Vec3::new(x, y, z))
}

/// One side of a figure that is rigged as Decentraland's are, in centimetres under a turned `Armature`.
fn figure_builder(rename: impl Fn(&str) -> String) -> SkeletonBuilder {
    let quarter_turn = Quat::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);
    let mut builder = SkeletonBuilder::new("figure.glb");
    let armature = JointTransform { rotation: quarter_turn, scale: Vec3::splat(0.01), ..JointTransform::IDENTITY };
    builder.joint(rename("Armature"), None, armature);
    for (name, parent, [x, y, z], _) in BONES {
        let rotation = if name == "Hips" { quarter_turn.conjugate() } else { Quat::IDENTITY };
        builder.joint(rename(name), Some(joint(parent)), JointTransform { rotation, ..at(x, y, z) });
    }
    builder
}

/// A joint's number in the figure's skeleton.
fn joint(name: &str) -> usize {
    BONES.iter().position(|bone| bone.0 == name).map_or(0, |bone| bone + 1)
}

fn built(builder: SkeletonBuilder) -> Arc<Skeleton> {
    Arc::new(builder.build(&Limits::default()).unwrap())
}

fn figure() -> Arc<Skeleton> {
    built(figure_builder(str::to_owned))
}

fn figure_rig() -> Arc<Rig> {
    let used = BONES.map(|(name, _, _, reach)| (joint(name), reach));
    Arc::new(Rig::new(figure(), &used).unwrap())
}

fn new_clip() -> ClipBuilder {
    ClipBuilder::new("clip", figure())
}

fn finish(builder: ClipBuilder) -> Clip {
    builder.build(&Limits::default(), &mut Vec::new()).unwrap()
}

fn bake(builder: ClipBuilder, rig: &Rig) -> Arc<BakedClip> {
    Arc::new(super::bake(&finish(builder), rig).unwrap())
}

fn pose(rig: &Rig, layers: &Layers<'_>) -> Vec<JointMatrix> {
    let mut matrices = vec![JointMatrix::IDENTITY; rig.len(JointTier::Full)];
    Scratch::new().pose(rig, layers, JointTier::Full, &mut matrices);
    matrices
}

fn position(rig: &Rig, layers: &Layers<'_>, name: &str) -> Vec3 {
    pose(rig, layers)[rig.find(name).unwrap()].translation()
}

fn local(rig: &Rig, layers: &Layers<'_>, name: &str) -> JointTransform {
    let mut found = JointTransform::IDENTITY;
    let mut read = |pose: &mut Pose<'_>| found = pose.local(pose.find(name).unwrap());
    Scratch::new().pose_adjusted(rig, layers, JointTier::Full, &mut read, &mut pose(rig, layers));
    found
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// From -1 to 1.
fn random_number(random: &mut ChaCha8Rng) -> f32 {
    f32::from(random.random::<i16>()) / 32768.0
}

fn random_vector(random: &mut ChaCha8Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random_number(random)))
}

fn random_rotation(random: &mut ChaCha8Rng) -> Quat {
    unit_rotation(Quat::from_array([(); 4].map(|()| random_number(random))))
}

/// About two seconds of wild motion, with every kind of interpolation and unrelated key times.
fn random_clip(random: &mut ChaCha8Rng) -> ClipBuilder {
    let skeleton = figure();
    let mut clip = new_clip();
    for channel in 0..3 * skeleton.len() {
        let (joint, rest) = (channel / 3, skeleton.rest(channel / 3));
        let kinds = [Interpolation::Step, Interpolation::Linear, Interpolation::Linear, Interpolation::CubicSpline];
        let Some(&kind) = kinds.get(usize::from(random.random::<u8>() % 8)) else { continue };
        let keys = 1 + random.random::<u8>() % 4;
        let times: Vec<f32> = (0..keys).map(|key| 0.2 + 0.5 * f32::from(key) + 0.15 * random_number(random)).collect();
        let values = 0..times.len() * if kind == Interpolation::CubicSpline { 3 } else { 1 };
        let step = if joint == 0 { 0.2 } else { 10.0 };
        clip = match channel % 3 {
            0 => clip.translation(
                joint,
                kind,
                times,
                values.map(|_| rest.translation + step * random_vector(random)).collect(),
            ),
            1 => clip.rotation(joint, kind, times, values.map(|_| random_rotation(random)).collect()),
            _ => clip.scale(
                joint,
                kind,
                times,
                values.map(|_| rest.scale * (1.0 + 0.1 * random_vector(random))).collect(),
            ),
        };
    }
    clip
}

/// A clip whose poses tell which clip they are from and when: leg and hand are at `(mark, share of the length, 0)`.
fn marked(rig: &Rig, mark: f32, seconds: f32) -> Arc<BakedClip> {
    let key = |clip: ClipBuilder, name| {
        let values = vec![Vec3::new(mark, 0.0, 0.0), Vec3::new(mark, 1.0, 0.0)];
        clip.translation(joint(name), Interpolation::Linear, vec![0.0, seconds], values)
    };
    bake(["Leg", "Hand"].into_iter().fold(new_clip(), key), rig)
}

/// An animator whose gaits are [`marked`] 0 to 5.
struct Actor {
    rig: Arc<Rig>,
    locomotion: Locomotion,
    animator: Animator,
}

impl Actor {
    fn new() -> Self {
        Self::without(&[])
    }

    fn without(missing: &[Gait]) -> Self {
        let rig = figure_rig();
        let seconds = [4.0, 1.0, 0.8, 0.5, 1.0, 2.0];
        let clip =
            |gait| (!missing.contains(&gait)).then(|| marked(&rig, f32::from(gait as u8), seconds[gait as usize]));
        let locomotion = Locomotion::new(rig.clone(), Gait::ALL.map(clip), GAIT_SPEEDS);
        let mut actor = Self { rig, locomotion, animator: Animator::new(0.0) };
        actor.advance(0.0, Movement::STILL);
        actor
    }

    fn advance(&mut self, dt: f32, movement: Movement) -> Option<EmoteEnd> {
        let (tick, mut ended) = (Tick { dt, clock: dt.into() }, None);
        self.animator.advance(tick, movement, &self.locomotion, |_, end| assert_eq!(ended.replace(end), None));
        ended
    }

    /// Advances in steps of 10 ms.
    fn run(&mut self, seconds: f32, movement: Movement) -> Vec<EmoteEnd> {
        (0..(seconds * 100.0).round() as u32).filter_map(|_| self.advance(0.01, movement)).collect()
    }

    fn pose(&self) -> Vec<JointMatrix> {
        pose(&self.rig, &self.animator.layers(&self.locomotion))
    }

    fn read(&self, name: &str) -> Vec3 {
        local(&self.rig, &self.animator.layers(&self.locomotion), name).translation
    }

    #[track_caller]
    fn assert_shows(&self, name: &str, mark: f32) {
        let shown = self.read(name).x;
        assert!((shown - mark).abs() < 1e-2, "{name} shows {shown}, not {mark}");
    }
}

fn moving(speed: f32) -> Movement {
    Movement { velocity: glam::Vec2::Y * speed, speed, ..Movement::STILL }
}

fn airborne(vertical_speed: f32) -> Movement {
    Movement { vertical_speed, grounded: false, ..Movement::STILL }
}
