//! Every avatar's state, in arrays indexed by its slot.
//!
//! The state is split by who reads it: each frame's passes stream through `sights` and `actors`, and only a change
//! touches `records`.

use std::sync::Arc;

use glam::Vec3;

use super::IdPool;
use super::dressing::Look;
use super::posing::Actor;
use super::show::Show;
use crate::backend::{Colors, MAX_AVATARS};
use crate::base::JointTier;
use crate::components::{Avatar, Transform, Visibility};
use crate::description::Urn;

const NO_SLOT: u32 = u32::MAX;

/// Where an avatar is, and what the views make of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sight {
    /// The last valid one.
    pub(crate) transform: Transform,
    /// The middle of a sphere that holds the posed avatar: from its position, along the world's axes.
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    /// The distance from its origin to its farthest vertex in the GVB, before it is scaled.
    pub(crate) reach: f32,
    /// How far it has moved on screen since it was last posed, as a share of the error allowed.
    pub(crate) drift: f32,
    /// The joints that it has in each tier.
    pub(crate) joint_counts: [u16; 2],
    pub(crate) tier: JointTier,
    pub(crate) level: u8,
    pub(crate) visibility: Visibility,
    /// A view may see it in this frame.
    pub(crate) may_be_seen: bool,
    /// It is to be posed in this frame, even if it is not stale.
    pub(crate) is_due: bool,
    /// Its vertices in the GVB must not be drawn before it is skinned again.
    pub(crate) is_stale: bool,
    /// It has parts, and is not being removed.
    pub(crate) is_dressed: bool,
    pub(crate) is_leaving: bool,
    /// Which of its components were invalid in the last frame: transform, motion.
    pub(crate) was_invalid: [bool; 2],
}

impl Sight {
    /// Spring bones have slots in the full tier only.
    pub(crate) fn may_swing(&self) -> bool {
        self.may_be_seen && self.tier == JointTier::Full
    }
}

/// What is known of an avatar but not needed every frame.
pub(crate) struct Record {
    pub(crate) avatar: Avatar,
    pub(crate) look: Option<Look>,
    pub(crate) colors: Colors,
    pub(crate) show: Show,
    /// The emote and timestamp that its `PbAvatarShape` last asked for.
    pub(crate) trigger: Option<(Urn, i64)>,
    pub(crate) unsent: Unsent,
    /// Whether the backend knows of it.
    pub(crate) is_published: bool,
}

/// What the backend has not been told.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Unsent {
    pub(crate) parts: bool,
    pub(crate) colors: bool,
}

#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) sights: Vec<Sight>,
    /// The bone job shares these while it runs.
    pub(crate) actors: Arc<Vec<Option<Actor>>>,
    pub(crate) records: Vec<Option<Record>>,
    /// The slots that the clean-up system is to empty.
    pub(crate) leaving: Vec<u32>,
    /// The slots that have something [`Unsent`].
    pub(crate) changed: Vec<u32>,
    /// The sum of every record's [`Show::players`].
    pub(crate) players: usize,
    slot_by_entity: Vec<u32>,
    slots: IdPool,
}

impl Roster {
    pub(crate) fn len(&self) -> usize {
        self.slots.in_use()
    }

    /// The slots of the avatars that are not being removed.
    pub(crate) fn staying(&self) -> Vec<u32> {
        self.slot_by_entity.iter().copied().filter(|&slot| slot != NO_SLOT).collect()
    }

    /// Gives an avatar a slot, if any is left.
    pub(crate) fn join(&mut self, avatar: Avatar) -> Option<u32> {
        if self.len() >= MAX_AVATARS as usize {
            return None;
        }
        let slot = self.slots.take();
        let (index, entity) = (slot as usize, avatar.entity().id() as usize);
        let actors = Arc::make_mut(&mut self.actors);
        if index == self.records.len() {
            self.sights.push(Sight::default());
            self.records.push(None);
            actors.push(None);
        }
        actors[index] = Some(Actor::new(avatar));
        self.records[index] = Some(Record {
            avatar,
            look: None,
            colors: Colors::WHITE,
            show: Show::default(),
            trigger: None,
            unsent: Unsent::default(),
            is_published: false,
        });
        if entity >= self.slot_by_entity.len() {
            self.slot_by_entity.resize(entity + 1, NO_SLOT);
        }
        self.slot_by_entity[entity] = slot;
        Some(slot)
    }

    /// Cuts a slot from its entity. It is neither seen nor posed from now on.
    pub(crate) fn dismiss(&mut self, slot: u32) {
        let entity = self.record(slot).avatar.entity().id();
        self.slot_by_entity[entity as usize] = NO_SLOT;
        self.sights[slot as usize] = Sight { is_leaving: true, ..Sight::default() };
        self.leaving.push(slot);
    }

    pub(crate) fn vacate(&mut self, slot: u32) {
        self.sights[slot as usize] = Sight::default();
        self.players -= self.records[slot as usize].take().map_or(0, |record| record.show.players());
        Arc::make_mut(&mut self.actors)[slot as usize] = None;
        self.slots.give(slot);
    }

    /// The slot of whichever entity last had this index.
    pub(crate) fn slot_at(&self, entity_index: u32) -> Option<u32> {
        self.slot_by_entity.get(entity_index as usize).copied().filter(|&slot| slot != NO_SLOT)
    }

    pub(crate) fn slot_of(&self, avatar: Avatar) -> Option<u32> {
        self.slot_at(avatar.entity().id()).filter(|&slot| self.record(slot).avatar == avatar)
    }

    pub(crate) fn record(&self, slot: u32) -> &Record {
        self.records[slot as usize].as_ref().expect("the slot is taken")
    }

    pub(crate) fn record_mut(&mut self, slot: u32) -> &mut Record {
        self.records[slot as usize].as_mut().expect("the slot is taken")
    }

    pub(crate) fn actor(&self, slot: u32) -> &Actor {
        self.actors[slot as usize].as_ref().expect("the slot is taken")
    }

    pub(crate) fn actor_mut(&mut self, slot: u32) -> &mut Actor {
        Arc::make_mut(&mut self.actors)[slot as usize].as_mut().expect("the slot is taken")
    }

    /// Notes that an avatar's parts or their regions have changed.
    pub(crate) fn touch_parts(&mut self, slot: u32) {
        self.sights[slot as usize].is_stale = true;
        self.unsent(slot).parts = true;
    }

    pub(crate) fn set_colors(&mut self, slot: u32, colors: Colors) {
        if std::mem::replace(&mut self.record_mut(slot).colors, colors) != colors {
            self.unsent(slot).colors = true;
        }
    }

    fn unsent(&mut self, slot: u32) -> &mut Unsent {
        if self.record(slot).unsent == Unsent::default() {
            self.changed.push(slot);
        }
        &mut self.record_mut(slot).unsent
    }
}
