//! Where the systems have got to in each component's list of changes.

use specs::storage::{ComponentEvent, Tracked};
use specs::{Component, ReadStorage, ReaderId, World, WorldExt};

use crate::components::{Playback, PoseModifier, Visibility};
use crate::description::{AvatarShape, PbAvatarShape, Profile};

pub(crate) struct Changes {
    pub(crate) profiles: Reader,
    pub(crate) characters: Reader,
    pub(crate) shapes: Reader,
    pub(crate) playbacks: Reader,
    pub(crate) modifiers: Reader,
    pub(crate) visibilities: Reader,
}

impl Changes {
    pub(crate) fn track(world: &mut World) -> Self {
        Self {
            profiles: Reader::new::<Profile>(world),
            characters: Reader::new::<PbAvatarShape>(world),
            shapes: Reader::new::<AvatarShape>(world),
            playbacks: Reader::new::<Playback>(world),
            modifiers: Reader::new::<PoseModifier>(world),
            visibilities: Reader::new::<Visibility>(world),
        }
    }
}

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
