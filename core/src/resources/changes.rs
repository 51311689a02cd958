//! What the host has changed, found at a cost that does not depend on what it has not.

use specs::prelude::*;

use crate::animation::{GaitClips, RootMotion};
use crate::asset::Palette;
use crate::backend::Highlight;
use crate::components::Seed;
use crate::components::{
    AnimationLayers, Attachments, Course, FacePose, HiddenParts, Playback, PoseModifier, TimeScale, Visibility,
};
use crate::components::{Cues, Ik};
use crate::description::{AvatarShape, PbAvatarShape, Profile};

macro_rules! tracked {
    ($($field:ident: $component:ty,)* ; $($polled:ident: $polled_component:ty,)*) => {
        pub(crate) struct Changes {
            $(pub(crate) $field: Reader,)*
            /// The indices of entities that have a description, and wait for their turn to become avatars.
            pub(crate) arrivals: BitSet,
            /// The indices of those that have become avatars in this frame.
            pub(crate) joined: Vec<u32>,
            /// The avatars whose descriptions are new or changed in this frame.
            pub(crate) described: Vec<Entity>,
        }

        /// A second place in every list, for the pass that wakes an avatar whatever has changed.
        pub(crate) struct AnyChange {
            $($field: Reader,)*
            $($polled: Reader,)*
        }

        #[derive(SystemData)]
        pub(crate) struct Changeable<'a> {
            $($field: ReadStorage<'a, $component>,)*
            $($polled: ReadStorage<'a, $polled_component>,)*
        }

        impl Changes {
            pub(crate) fn track(world: &mut World) -> Self {
                let (arrivals, joined, described) = Default::default();
                Self { $($field: Reader::new::<$component>(world),)* arrivals, joined, described }
            }
        }

        impl AnyChange {
            pub(crate) fn track(world: &mut World) -> Self {
                Self {
                    $($field: Reader::new::<$component>(world),)*
                    $($polled: Reader::new::<$polled_component>(world),)*
                }
            }

            /// The indices of the entities that any component has come to, gone from or changed on.
            pub(crate) fn read(&mut self, storages: &Changeable<'_>) -> Vec<u32> {
                [$(self.$field.read(&storages.$field, &[]),)* $(self.$polled.read(&storages.$polled, &[]),)*].concat()
            }
        }
    };
}

tracked! {
    profiles: Profile,
    characters: PbAvatarShape,
    shapes: AvatarShape,
    courses: Course,
    playbacks: Playback,
    layers: AnimationLayers,
    time_scales: TimeScale,
    seeds: Seed,
    root_motions: RootMotion,
    gaits: GaitClips,
    modifiers: PoseModifier,
    visibilities: Visibility,
    faces: FacePose,
    palettes: Palette,
    highlights: Highlight,
    attachments: Attachments,
    hidden_parts: HiddenParts,
    ;
    // Their own passes read these in every frame.
    iks: Ik,
    cues: Cues,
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
