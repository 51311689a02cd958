//! Where a clip takes the avatar.

use throng_core::glam::Vec3;
use throng_core::{Bone, Clip, Emote, Poser};

use crate::rig::STANDARD_HIPS;

/// The hips' positions at even steps from start to end, in metres on a body of the standard size. Empty if the emote
/// has no hips, or is for another rig and has no legs to measure.
pub(crate) fn path(emote: &Emote) -> Vec<Vec3> {
    const STEPS: u16 = 300;
    let clip = &emote.clip;
    let sample = || {
        let skeleton = clip.skeleton();
        let (joint, scale) = match skeleton.find(STANDARD_HIPS) {
            Some(joint) => (joint, 1.0),
            None => (skeleton.humanoid().joint(Bone::Hips)?, metres_per_unit(clip)?),
        };
        let mut poser = Poser::new(skeleton.clone(), [joint], clip).ok()?;
        let hips = poser.find(skeleton.name(joint))?;
        let at = |step| poser.sample(clip.duration() * f32::from(step) / f32::from(STEPS))[hips].translation() * scale;
        Some((0..=STEPS).map(at).collect())
    };
    sample().unwrap_or_default()
}

/// Clips come in any unit, so the leg is the measure.
fn metres_per_unit(clip: &Clip) -> Option<f32> {
    const STANDARD_LEG_METRES: f32 = 0.85;
    let skeleton = clip.skeleton();
    let joint = |bone| skeleton.humanoid().joint(bone);
    let leg = [joint(Bone::LeftUpperLeg)?, joint(Bone::LeftLowerLeg)?, joint(Bone::LeftFoot)?];
    let mut poser = Poser::new(skeleton.clone(), leg, clip).ok()?;
    let mut place = |joint: usize| {
        let slot = poser.find(skeleton.name(joint))?;
        Some(poser.sample(0.0)[slot].translation())
    };
    let (hip, knee, ankle) = (place(leg[0])?, place(leg[1])?, place(leg[2])?);
    Some(STANDARD_LEG_METRES / (hip.distance(knee) + knee.distance(ankle))).filter(|scale| scale.is_finite())
}
