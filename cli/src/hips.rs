//! Where a clip takes the avatar.

use throng_core::glam::Vec3;
use throng_core::{Emote, Poser};

/// The root of the standard skeleton.
pub(crate) const JOINT: &str = "Avatar_Hips";

/// The hips' positions in metres, at even steps from start to end. Empty if the emote has no standard hips.
pub(crate) fn path(emote: &Emote) -> Vec<Vec3> {
    const STEPS: u16 = 300;
    let clip = &emote.clip;
    let sample = || {
        let mut poser = Poser::new(clip.skeleton().clone(), [clip.skeleton().find(JOINT)?], clip).ok()?;
        let hips = poser.find(JOINT)?;
        let at = |step| poser.sample(clip.duration() * f32::from(step) / f32::from(STEPS))[hips].translation();
        Some((0..=STEPS).map(at).collect())
    };
    sample().unwrap_or_default()
}
