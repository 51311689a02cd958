//! Where a clip takes the avatar.

use throng_core::glam::Vec3;
use throng_core::{Emote, Poser};

/// The hips' positions in metres, at even steps from start to end. Empty if the emote has no standard hips.
pub(crate) fn path(emote: &Emote) -> Vec<Vec3> {
    const STEPS: u16 = 300;
    const HIPS: &str = "Avatar_Hips";
    let clip = &emote.clip;
    let sample = || {
        let mut poser = Poser::new(clip.skeleton().clone(), [clip.skeleton().find(HIPS)?], clip).ok()?;
        let hips = poser.find(HIPS)?;
        let at = |step| poser.sample(clip.duration() * f32::from(step) / f32::from(STEPS))[hips].translation();
        Some((0..=STEPS).map(at).collect())
    };
    sample().unwrap_or_default()
}
