//! What the host has changed, found at a cost that does not depend on what it has not.

use specs::storage::{ComponentEvent, Tracked};
use specs::{BitSet, Component, Entity, ReadStorage, ReaderId, World, WorldExt};

use crate::animation::{GaitClips, RootMotion};
use crate::asset::Palette;
use crate::backend::Highlight;
use crate::components::{
    AnimationLayers, Attachments, FacePose, HiddenParts, Playback, PoseModifier, TimeScale, Visibility,
};
use crate::description::{AvatarShape, PbAvatarShape, Profile};

pub(crate) struct Changes {
    pub(crate) profiles: Reader,
    pub(crate) characters: Reader,
    pub(crate) shapes: Reader,
    pub(crate) playbacks: Reader,
    pub(crate) layers: Reader,
    pub(crate) time_scales: Reader,
    pub(crate) root_motions: Reader,
    pub(crate) gaits: Reader,
    pub(crate) modifiers: Reader,
    pub(crate) visibilities: Reader,
    pub(crate) faces: Reader,
    pub(crate) palettes: Reader,
    pub(crate) highlights: Reader,
    pub(crate) attachments: Reader,
    pub(crate) hidden_parts: Reader,
    /// The indices of entities that have a description, and wait for their turn to become avatars.
    pub(crate) arrivals: BitSet,
    /// The indices of those that have become avatars in this frame.
    pub(crate) joined: Vec<u32>,
    /// The avatars whose descriptions are new or changed in this frame.
    pub(crate) described: Vec<Entity>,
}

impl Changes {
    pub(crate) fn track(world: &mut World) -> Self {
        Self {
            profiles: Reader::new::<Profile>(world),
            characters: Reader::new::<PbAvatarShape>(world),
            shapes: Reader::new::<AvatarShape>(world),
            playbacks: Reader::new::<Playback>(world),
            layers: Reader::new::<AnimationLayers>(world),
            time_scales: Reader::new::<TimeScale>(world),
            root_motions: Reader::new::<RootMotion>(world),
            gaits: Reader::new::<GaitClips>(world),
            modifiers: Reader::new::<PoseModifier>(world),
            visibilities: Reader::new::<Visibility>(world),
            palettes: Reader::new::<Palette>(world),
            highlights: Reader::new::<Highlight>(world),
            faces: Reader::new::<FacePose>(world),
            attachments: Reader::new::<Attachments>(world),
            hidden_parts: Reader::new::<HiddenParts>(world),
            arrivals: BitSet::new(),
            joined: Vec::new(),
            described: Vec::new(),
        }
    }
}

/// A place in one component's list of changes.
pub(crate) struct Reader(ReaderId<ComponentEvent>);

impl Reader {
    fn new<C: Component<Storage: Tracked + Default>>(world: &mut World) -> Self {
        world.register::<C>();
        Self(world.write_storage::<C>().register_reader())
    }

    /// The indices of the entities whose component has come, gone or changed, and those in `more`; each once.
    pub(crate) fn read<C: Component<Storage: Tracked>>(
        &mut self,
        storage: &ReadStorage<'_, C>,
        more: &[u32],
    ) -> Vec<u32> {
        use ComponentEvent::{Inserted, Modified, Removed};
        let events = storage.channel().read(&mut self.0).map(|(Inserted(id) | Modified(id) | Removed(id))| id);
        let mut indices: Vec<u32> = events.chain(more).copied().collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}
