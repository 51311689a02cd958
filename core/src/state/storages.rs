//! How each component is stored, and adding and removing them all.

use specs::DefaultVecStorage;
use specs::prelude::*;

use super::arrival::Arrival;
use super::cues::CueState;
use super::detail::{Lod, PoseSchedule};
use super::emotes::FailedEmote;
use super::emotes::{ActiveEmotes, ActivePlaybacks, AttachedProp, EmoteRequests, LastTrigger};
use super::ik::IkState;
use super::outfit::{OutfitRequest, Ready, SpringState, WaitingForRoom, WornOutfit};
use super::placement::{BoundingSphere, Culling, WorldTransform};
use super::progress::Progress;
use super::rig_binding::RigBinding;
use super::saving::{SavedControls, Serial};
use crate::animation::Animator;
use crate::backend::AvatarSlot;
use crate::components::Seed;

macro_rules! storages {
    ($($storage:ident { $($field:ident: $component:ty,)* })*) => {
        $($(impl Component for $component {
            type Storage = $storage<Self>;
        })*)*

        /// Every component of an avatar's state.
        #[derive(SystemData)]
        pub(crate) struct AvatarStorages<'a> {
            $($(pub(crate) $field: WriteStorage<'a, $component>,)*)*
        }

        impl AvatarStorages<'_> {
            pub(crate) fn remove(&mut self, entity: Entity) {
                $($(self.$field.remove(entity);)*)*
            }
        }
    };
}

storages! {
    // Columns: every avatar has all of them, so passes stream through equally long slices. Where an entity is no
    // avatar they hold defaults, which describe one that is neither dressed nor seen.
    DefaultVecStorage {
        slots: AvatarSlot,
        serials: Serial,
        transforms: WorldTransform,
        progresses: Progress,
        spheres: BoundingSphere,
        cullings: Culling,
        lods: Lod,
        schedules: PoseSchedule,
        animators: Animator,
        bindings: RigBinding,
    }
    // Touched only by changes.
    DenseVecStorage {
        outfit_requests: OutfitRequest,
        outfits: WornOutfit,
        emote_requests: EmoteRequests,
        emotes: ActiveEmotes,
        playbacks: ActivePlaybacks,
        props: AttachedProp,
        triggers: LastTrigger,
        springs: SpringState,
        iks: IkState,
        cues: CueState,
        arrivals: Arrival,
        failed_emotes: FailedEmote,
        saved_controls: SavedControls,
    }
    NullStorage {
        ready: Ready,
        waiting: WaitingForRoom,
    }
}

impl AvatarStorages<'_> {
    /// Gives a living entity its columns.
    pub(crate) fn insert(
        &mut self,
        entity: Entity,
        (slot, serial, turn): (AvatarSlot, Serial, u32),
        transform: WorldTransform,
        seed: Seed,
    ) {
        _ = self.serials.insert(entity, serial);
        _ = self.slots.insert(entity, slot);
        _ = self.transforms.insert(entity, transform);
        _ = self.progresses.insert(entity, Progress::default());
        _ = self.spheres.insert(entity, BoundingSphere::default());
        _ = self.cullings.insert(entity, Culling::default());
        _ = self.lods.insert(entity, Lod::default());
        _ = self.schedules.insert(entity, PoseSchedule::new(turn));
        _ = self.animators.insert(entity, Animator::new(seed.phase()));
        _ = self.bindings.insert(entity, RigBinding::default());
    }
}
