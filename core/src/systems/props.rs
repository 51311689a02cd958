//! The props of emotes.

use std::sync::Arc;

use specs::prelude::*;

use super::parts::Parts;
use crate::animation::Animator;
use crate::backend::{AvatarSlot, MAX_PARTS};
use crate::base::{JointTier, MAX_AVATAR_JOINTS};
use crate::loading::{OutfitPart, Placing, VertexCounts};
use crate::resources::{EmoteQueue, Events, GvbPressure, Reassessments, SlotMap};
use crate::state::{AttachedProp, Players, WornOutfit};

/// Shows the prop of an avatar's emote, or with no emote that of its playback.
#[derive(SystemData)]
pub(super) struct ShowProps<'a> {
    slots: ReadExpect<'a, SlotMap>,
    outfits: ReadStorage<'a, WornOutfit>,
    animators: ReadStorage<'a, Animator>,
    players: Players<'a>,
    parts: Parts<'a>,
    queue: WriteExpect<'a, EmoteQueue>,
    pressure: WriteExpect<'a, GvbPressure>,
    reassessments: WriteExpect<'a, Reassessments>,
    events: WriteExpect<'a, Events>,
}

impl ShowProps<'_> {
    pub(super) fn run(mut self) {
        let mut due = std::mem::take(&mut self.queue.props);
        due.retain(|&slot| self.slots.entity(slot).is_some_and(|entity| self.show(slot, entity)));
        self.queue.props = due;
    }

    /// Returns whether the prop waits for room in the GVB.
    fn show(&mut self, slot: AvatarSlot, entity: Entity) -> bool {
        let Some(WornOutfit { outfit, .. }) = self.outfits.get(entity) else { return false };
        self.reassessments.0.push(entity);
        let animator = &self.animators.as_slice()[entity.id() as usize];
        let playing = animator.prop_track().and_then(|track| self.players.loaded(entity, track.role));
        let wanted = playing.and_then(|emote| Some((&emote.item, emote.prop.as_ref()?)));
        if animator.changes_parts() || wanted.is_some_and(|(_, prop)| prop.clip.mirrors || !prop.clip.face.is_empty()) {
            self.parts.faces.due.push(entity.id());
        }
        let shown = self.parts.props.get(entity).map(|shown| Arc::as_ptr(&shown.prop));
        if shown == wanted.map(|(_, prop)| Arc::as_ptr(prop)) {
            return false;
        }
        let (level, full) = (self.parts.regions.lod(entity).level, JointTier::Full as usize);
        let (mut attached, mut waits) = (None, false);
        if let Some((item, prop)) = wanted {
            let parts: Box<[_]> =
                OutfitPart::all(item, &prop.fitted, Placing::Prop(outfit.joint_counts)).map(Arc::new).collect();
            let counts = [outfit.vertices, VertexCounts::of(parts.iter().map(|part| &part.model_part().mesh))];
            let [own, added] = counts.map(|counts| level.map_or(0, |level| counts.at(level)));
            let is_possible = usize::from(outfit.joint_counts[full] + prop.joint_counts()[full]) <= MAX_AVATAR_JOINTS
                && outfit.parts.len() + parts.len() <= MAX_PARTS
                && added <= self.parts.regions.gvb.rentable().into();
            waits = is_possible && own + added > self.parts.regions.room_for(slot);
            if is_possible && !waits {
                attached = Some(AttachedProp {
                    prop: Arc::clone(prop),
                    parts,
                    scale: playing.map_or(1.0, |it| it.clip.scale),
                });
            } else {
                self.events.items.warn(item, "its prop is left out where an avatar has no room for it");
            }
            if waits {
                self.pressure.for_parts.insert(slot, added);
            }
        }
        if attached.is_some() || shown.is_some() {
            self.parts.set((slot, entity), outfit, attached, level);
        }
        waits
    }
}
