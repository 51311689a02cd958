//! Two clips made in code, on a stick figure. The crowd retargets them to whoever plays them.

use std::sync::Arc;

use throng_core::glam::{Quat, Vec3, vec3};
use throng_core::{AssetError, Clip, ClipBuilder, Interpolation, JointTransform, Limits, Skeleton, SkeletonBuilder};

const HIPS: Vec3 = vec3(0.0, 0.95, 0.0);

/// In a T-pose, with Mixamo's names.
fn stick_figure() -> Result<Arc<Skeleton>, AssetError> {
    let mut figure = SkeletonBuilder::new("stick figure");
    let mut chain = |mut parent, side: &str, joints: &[(&str, Vec3)]| {
        for &(name, offset) in joints {
            let offset = if side == "Right" { offset.with_x(-offset.x) } else { offset };
            parent = Some(figure.joint(format!("{side}{name}"), parent, JointTransform::from_translation(offset)));
        }
        parent
    };
    let hips = chain(None, "", &[("Hips", HIPS)]);
    let spine = chain(hips, "", &[("Spine", Vec3::Y * 0.1)]);
    chain(spine, "", &[("Neck", Vec3::Y * 0.45), ("Head", Vec3::Y * 0.1)]);
    for side in ["Left", "Right"] {
        chain(hips, side, &[("UpLeg", vec3(0.09, -0.05, 0.0)), ("Leg", Vec3::Y * -0.42), ("Foot", Vec3::Y * -0.41)]);
        chain(spine, side, &[("Arm", vec3(0.18, 0.38, 0.0)), ("ForeArm", Vec3::X * 0.27), ("Hand", Vec3::X * 0.26)]);
    }
    figure.build(&Limits::default()).map(Arc::new)
}

/// A key: its time, where the hips are, and in degrees how far the thighs are raised, the knees bent and the arms
/// lowered.
type Key = (f32, Vec3, [f32; 3]);

fn clip(name: &str, keys: &[Key]) -> Result<Arc<Clip>, AssetError> {
    let (figure, times) = (stick_figure()?, || keys.iter().map(|key| key.0).collect());
    let hips = keys.iter().map(|key| key.1).collect();
    let mut clip = ClipBuilder::new(name, Arc::clone(&figure)).translation(0, Interpolation::Linear, times(), hips);
    for joint in 0..figure.len() {
        let outward = if figure.name(joint).starts_with("Left") { 1.0 } else { -1.0 };
        let turn = |&(_, _, angles): &Key| {
            let [thigh, knee, arm] = angles.map(f32::to_radians);
            match figure.name(joint).trim_start_matches("Left").trim_start_matches("Right") {
                "UpLeg" => Quat::from_rotation_x(-thigh),
                "Leg" => Quat::from_rotation_x(knee),
                "Foot" => Quat::from_rotation_x(thigh - knee),
                "Arm" => Quat::from_rotation_z(-outward * arm),
                "ForeArm" => Quat::from_rotation_y(-outward * 1.2),
                _ => Quat::IDENTITY,
            }
        };
        clip = clip.rotation(joint, Interpolation::Linear, times(), keys.iter().map(turn).collect());
    }
    clip.build(&Limits::default(), &mut Vec::new()).map(Arc::new)
}

pub(crate) fn sit() -> Result<Arc<Clip>, AssetError> {
    clip("sit", &[(0.0, vec3(0.0, 0.55, -0.35), [86.0, 86.0, 80.0])])
}

/// A hop of 40 cm to the left, which lands after 0.4 s.
pub(crate) fn hop() -> Result<Arc<Clip>, AssetError> {
    let at = |x, y| HIPS + vec3(x, y, 0.0);
    let (crouched, stretched, tucked) = ([30.0, 60.0, 75.0], [5.0, 10.0, 65.0], [20.0, 45.0, 50.0]);
    let air = [(0.1, at(0.0, 0.0), stretched), (0.25, at(0.2, 0.12), tucked), (0.4, at(0.4, 0.0), stretched)];
    clip("hop", &[&[(0.0, at(0.0, -0.11), crouched)][..], &air, &[(0.5, at(0.4, -0.11), crouched)]].concat())
}
