//! Which categories an item hides, and how competing items settle it.

use crate::description::Category::{self, *};
use crate::description::{CategorySet, Representation, Wearable};

const HIDDEN_BY_A_SKIN: CategorySet =
    CategorySet::of(&[Head, Hands, UpperBody, LowerBody, Feet, HandsWear, Hair, FacialHair, Eyes, Eyebrows, Mouth]);

/// For each category, what the item worn there hides.
#[derive(Clone, Copy, Default)]
pub(super) struct HideLists([CategorySet; Category::ALL.len()]);

impl HideLists {
    pub(super) fn wear(&mut self, wearable: &Wearable, representation: &Representation) {
        let overridden = |own: CategorySet, with: CategorySet| if with.is_empty() { own } else { with };
        let mut list = overridden(wearable.hides, representation.override_hides);
        if wearable.category == Skin {
            list |= HIDDEN_BY_A_SKIN;
        }
        // Older tops have hands modelled in.
        let covers_torso = wearable.category == UpperBody || list.contains(UpperBody);
        if covers_torso && !wearable.removes_default_hiding.contains(Hands) {
            list.insert(Hands);
        }
        list |= overridden(wearable.replaces, representation.override_replaces);
        list.remove(wearable.category);
        self.0[wearable.category as usize] = list;
    }

    pub(super) fn take_off(&mut self, category: Category) {
        self.0[category as usize] = CategorySet::EMPTY;
    }

    /// One round of hiding: a hidden item hides nothing, and a mutual hide goes to the higher priority.
    pub(super) fn settled(mut self, forced: CategorySet) -> Self {
        for &hider in Category::ALL {
            for target in self.0[hider as usize].iter() {
                if forced.contains(target) {
                    self.0[target as usize].remove(hider);
                } else {
                    self.take_off(target);
                }
            }
        }
        Self(self.0.map(|list| list - forced))
    }

    pub(super) fn hidden(&self) -> CategorySet {
        self.0.iter().fold(CategorySet::EMPTY, |all, &list| all | list)
    }

    /// The category of highest priority that hides `target`.
    pub(super) fn hider(&self, target: Category) -> Option<Category> {
        Category::ALL.iter().copied().find(|&hider| self.0[hider as usize].contains(target))
    }
}
