//! The bodies that wearers see from inside.
//!
//! Each is a second avatar to the backend. Its parts lie in the first one's regions, so it is never skinned.

use std::collections::{BTreeMap, BTreeSet};

use super::slot_map::SlotMap;
use crate::backend::{Appearance, AvatarSlot, Colors, Command, Part};

#[derive(Clone, PartialEq)]
pub(crate) struct FirstPersonBody {
    pub(crate) slot: AvatarSlot,
    pub(crate) level: u8,
    pub(crate) parts: Vec<Part>,
    pub(crate) colors: Colors,
    pub(crate) appearance: Appearance,
}

#[derive(Default)]
pub(crate) struct FirstPersonBodies {
    /// The indices of the entities that have asked for one.
    pub(crate) wanted: BTreeSet<u32>,
    /// By entity index.
    pub(crate) shown: BTreeMap<u32, FirstPersonBody>,
    /// The slots that are to be emptied.
    pub(crate) leaving: Vec<AvatarSlot>,
    /// What the backend has.
    published: BTreeMap<AvatarSlot, FirstPersonBody>,
}

impl FirstPersonBodies {
    /// Adds the commands that tell the backend what has changed.
    pub(crate) fn publish(&mut self, slots: &mut SlotMap, commands: &mut Vec<Command>) {
        for slot in self.leaving.drain(..) {
            commands.extend(self.published.remove(&slot).map(|_| Command::RemoveAvatar(slot)));
            slots.free_spare(slot);
        }
        for body in self.shown.values() {
            if self.published.get(&body.slot) != Some(body) {
                commands.extend(body.commands());
                self.published.insert(body.slot, body.clone());
            }
        }
    }

    /// Adds those that give an empty backend every body.
    pub(crate) fn recreate(&self, commands: &mut Vec<Command>) {
        commands.extend(self.published.values().flat_map(FirstPersonBody::commands));
    }
}

impl FirstPersonBody {
    fn commands(&self) -> [Command; 3] {
        let parts = Command::SetParts { avatar: self.slot, level: self.level, parts: self.parts.clone() };
        [parts, Command::SetColors(self.slot, self.colors), Command::SetAppearance(self.slot, self.appearance.clone())]
    }
}
