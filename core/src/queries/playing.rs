//! What an avatar plays, and where it is in that.

use specs::Entity;

use crate::animation::{Animator, ClipRole, Gait, Locomotion};
use crate::description::Urn;
use crate::state::Players;

/// One of the clips that an avatar plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playing {
    /// What it plays as.
    pub role: ClipRole,
    /// The emote, the [name](crate::Clip::name) of a clip that the host holds, or the [gait's own name](Gait::clip)
    /// whichever clip shows it.
    pub clip: Urn,
    /// Seconds into the clip.
    pub time: f32,
    /// The clip's length in seconds.
    pub duration: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// From 0 to 1: its weight as it fades, or for locomotion the share of the legs that the others leave it.
    pub weight: f32,
}

pub(super) fn playing(players: &Players<'_>, entity: Entity, animator: &Animator, gaits: &Locomotion) -> Vec<Playing> {
    let gait = animator.gait(gaits).map(|(gait, time, duration)| Playing {
        role: ClipRole::Locomotion,
        clip: gait.clip(),
        time,
        duration,
        looping: gait != Gait::Jump,
        weight: animator.gait_weight(),
    });
    let tracks = animator.tracks().filter_map(|track| {
        Some(Playing {
            role: track.role,
            clip: players.loaded(entity, track.role)?.item.clone(),
            time: track.clip_time(),
            duration: track.clip.duration(),
            looping: track.looping,
            weight: track.shown_weight(),
        })
    });
    gait.into_iter().chain(tracks).collect()
}
