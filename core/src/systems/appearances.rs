//! Hands palettes and highlights to the backend. They touch no geometry.

use specs::prelude::*;

use crate::asset::Palette;
use crate::backend::{Appearance, Highlight};
use crate::report::CrowdError;
use crate::resources::{Changes, Events, GpuAvatars, SlotMap};
use crate::state::Culling;

#[derive(SystemData)]
pub(super) struct ReadAppearances<'a> {
    slots: ReadExpect<'a, SlotMap>,
    palettes: ReadStorage<'a, Palette>,
    highlights: ReadStorage<'a, Highlight>,
    changes: WriteExpect<'a, Changes>,
    cullings: WriteStorage<'a, Culling>,
    avatars: WriteExpect<'a, GpuAvatars>,
    events: WriteExpect<'a, Events>,
}

impl ReadAppearances<'_> {
    pub(super) fn run(mut self) {
        let Changes { palettes, highlights, joined, .. } = &mut *self.changes;
        let changed = highlights.read(&self.highlights, &palettes.read(&self.palettes, joined));
        for (slot, entity) in changed.into_iter().filter_map(|index| self.slots.at(index)) {
            let (palette, mut highlight) = (self.palettes.get(entity), self.highlights.get(entity).copied());
            if highlight.take_if(|highlight| !highlight.is_valid()).is_some() {
                self.events.refuse(entity, CrowdError::InvalidHighlight);
            }
            self.cullings.as_mut_slice()[entity.id() as usize].is_highlighted = highlight.is_some();
            let palette = palette.cloned().unwrap_or_default();
            self.avatars.set_appearance(slot, Appearance { palette, highlight, hologram: None });
        }
    }
}
