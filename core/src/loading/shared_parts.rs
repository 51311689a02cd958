//! Lets all who wear a part in the same way share one description of it.

use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::outfit::{OutfitPart, Placing};
use crate::description::Urn;

/// The item, the addresses of the model and the face, and the rest of the part. While that lives, so do they.
type Key = (Urn, [usize; 2], u16, Placing, bool);

#[derive(Default)]
pub(super) struct SharedParts {
    /// An outfit is put together here, so that it takes one allocation of the right size.
    pub(super) draft: Vec<OutfitPart>,
    known: HashMap<Key, Weak<OutfitPart>>,
    /// How many were worn when the others were last forgotten.
    worn: usize,
}

impl SharedParts {
    /// Empties the draft.
    pub(super) fn finish(&mut self) -> Box<[Arc<OutfitPart>]> {
        if self.known.len() > 2 * self.worn + 256 {
            self.known.retain(|_, part| part.strong_count() > 0);
            self.worn = self.known.len();
        }
        let share = |part: OutfitPart| {
            let face = part.face.as_ref().map_or(0, |(face, _)| Arc::as_ptr(face).addr());
            let key =
                (part.item.clone(), [Arc::as_ptr(&part.fitted).addr(), face], part.index, part.placing, part.outline);
            let known = self.known.entry(key).or_default();
            known.upgrade().unwrap_or_else(|| {
                let shared = Arc::new(part);
                *known = Arc::downgrade(&shared);
                shared
            })
        };
        self.draft.drain(..).map(share).collect()
    }
}
