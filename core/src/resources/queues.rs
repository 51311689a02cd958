//! Work that one pass leaves for another.

use std::collections::BTreeSet;

use specs::Entity;

use crate::animation::{ClipRole, EmoteEnd};
use crate::backend::{AvatarSlot, Instance, Part};
use crate::report::CrowdError;

/// Avatars whose emotes, playbacks or props need looking at.
#[derive(Default)]
pub(crate) struct EmoteQueue {
    /// With a request or a playback that has not started.
    pub(crate) starting: BTreeSet<AvatarSlot>,
    /// Whose animators have ended an emote.
    pub(crate) ended: Vec<(Entity, ClipRole, EmoteEnd)>,
    /// That may need another prop than they have.
    pub(crate) props: BTreeSet<AvatarSlot>,
    /// How many emotes have been asked for.
    pub(crate) requests: u64,
}

/// The avatars that have just put an outfit on, each with whether its body has changed.
#[derive(Default)]
pub(crate) struct JustDressed(pub(crate) Vec<(Entity, bool)>);

/// Avatars whose bounds have changed since everybody's were assessed.
#[derive(Default)]
pub(crate) struct Reassessments(pub(crate) Vec<Entity>);

/// Parts that were uploaded ahead of an outfit that is too heavy for one frame.
#[derive(Default)]
pub(crate) struct StagedParts(pub(crate) Vec<(Entity, Part)>);

/// How far the round of checking everybody's assets for news has got.
#[derive(Default)]
pub(crate) struct AssetReview {
    /// The next slot, while a round is under way.
    pub(crate) next: Option<u32>,
    /// The asset server's revision when the last round began.
    pub(crate) revision: u64,
    /// Whether this round is to end in rationing memory.
    pub(crate) is_rationing: bool,
    /// The frames until the next such round may begin.
    pub(crate) rest: u32,
}

/// What assessing the crowd has found, for each chunk.
#[derive(Default)]
pub(crate) struct Verdicts(pub(crate) Vec<Verdict>);

/// Aligned so that threads do not share cache lines.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Verdict {
    /// Slots with the level that they should change to.
    pub(crate) finer: Vec<(AvatarSlot, u8)>,
    pub(crate) coarser: Vec<(AvatarSlot, u8)>,
    /// Slots that should become far.
    pub(crate) farther: Vec<AvatarSlot>,
    /// The entity indices of avatars in view that have no room in the GVB.
    pub(crate) roomless: Vec<u32>,
    /// Of avatars in view that have spring bones, and all their joints.
    pub(crate) springy: Vec<u32>,
    /// Whether any avatar has room that it does not need.
    pub(crate) has_unseen: bool,
    /// Entity indices, with the component that has become invalid.
    pub(crate) refusals: Vec<(u32, CrowdError)>,
    pub(crate) emote_ends: Vec<(u32, ClipRole, EmoteEnd)>,
}

impl Verdict {
    pub(crate) fn clear(&mut self) {
        [&mut self.finer, &mut self.coarser].into_iter().for_each(Vec::clear);
        [&mut self.roomless, &mut self.springy].into_iter().for_each(Vec::clear);
        self.farther.clear();
        self.has_unseen = false;
    }
}

/// What culling has found, for each chunk.
#[derive(Default)]
pub(crate) struct CulledChunks(pub(crate) Vec<CulledChunk>);

#[derive(Default)]
#[repr(align(128))]
pub(crate) struct CulledChunk {
    /// One list for each view.
    pub(crate) instances: Vec<Vec<Instance>>,
    pub(crate) visible: usize,
    /// The places in the frame of jobs whose avatars are not drawn, in order.
    pub(crate) dropped: Vec<usize>,
}

/// The indices of the entities whose faces are worked out in this frame. Those that nothing changes are not here.
#[derive(Default)]
pub(crate) struct FaceQueue {
    pub(crate) due: Vec<u32>,
    /// Those whose [`FacePose`](crate::FacePose) has been refused, and has not been valid since.
    pub(crate) refused: specs::BitSet,
}
