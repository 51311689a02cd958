//! Decides which items, body parts and face features of an avatar are drawn.

mod hiding;
#[cfg(test)]
mod reference_cases;
#[cfg(test)]
mod tests;

use smallvec::SmallVec;

use super::{AvatarShape, BodyPart, Category, CategorySet, FaceFeature, Item};
use hiding::HideLists;

/// The categories that are the person rather than their clothes.
const PERSONAL: CategorySet =
    CategorySet::of(&[Category::Hair, Category::FacialHair, Category::Eyes, Category::Eyebrows, Category::Mouth]);

/// What became of one entry of [`AvatarShape::wearables`]. Indices refer to that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemStatus {
    /// It is worn. A face item shows only while the head does.
    Visible,
    /// Another item hides its category.
    Hidden {
        /// The item that hides it.
        by: usize,
    },
    /// An earlier item has the same category.
    Displaced {
        /// The earlier item.
        by: usize,
    },
    /// It is hair or a face feature, and the avatar shows only wearables.
    OnlyWearablesShown,
    /// Its description or its files could not be loaded.
    Unavailable,
    /// It has no representation for the avatar's body shape.
    Unfit,
    /// It is an emote or a body.
    NotWearable,
}

/// What is drawn on one of the body's face meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaceChoice {
    /// The entry of [`AvatarShape::wearables`] at this index.
    Item(usize),
    /// The body shape's [default](super::BodyShape::default_face).
    Default,
    /// The mesh is not drawn.
    Hidden,
}

/// The result of Decentraland's outfit rules for one avatar.
///
/// To load an avatar, resolve its outfit and load the [visible](Outfit::visible) items. If one fails, resolve again
/// with `None` in its place: what it hid comes back.
///
/// ```
/// use throng_core::{AvatarShape, Category, Item, ItemStatus, Outfit, Urn, Wearable};
///
/// let hair = Item::wearable(Urn::new("bob")?, Wearable::new(Category::Hair));
/// let hat = Item::wearable(Urn::new("cap")?, Wearable::new(Category::Hat).with_hides([Category::Hair]));
/// let shape = AvatarShape::default().with_wearables([hair.urn.clone(), hat.urn.clone()]);
///
/// let outfit = Outfit::resolve(&shape, [Some(&hair), Some(&hat)]);
/// assert_eq!(outfit.statuses(), [ItemStatus::Hidden { by: 1 }, ItemStatus::Visible]);
/// # Ok::<(), throng_core::UrnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outfit {
    statuses: SmallVec<[ItemStatus; 16]>,
    /// For each category, the index of the visible item.
    worn: [Option<usize>; Category::ALL.len()],
    hidden: CategorySet,
}

impl Outfit {
    /// Applies the rules. `items` has an entry for each of `shape.wearables`, in order: `None` where the item's
    /// description or files failed to load. Outfits of up to 16 items allocate nothing.
    pub fn resolve<'a>(shape: &AvatarShape, items: impl IntoIterator<Item = Option<&'a Item>>) -> Self {
        let mut outfit = Self { statuses: SmallVec::new(), worn: Default::default(), hidden: CategorySet::EMPTY };
        let mut lists = HideLists::default();
        for item in items {
            let status = item.map_or(ItemStatus::Unavailable, |item| outfit.put_on(item, shape, &mut lists));
            outfit.statuses.push(status);
        }
        // The second round restores the list of a survivor whose hider did not survive the first.
        outfit.hide(&mut lists, shape.force_render);
        outfit.hide(&mut lists, shape.force_render);
        if shape.show_only_wearables {
            outfit.hidden.insert(Category::BodyShape);
            for category in (PERSONAL - shape.force_render).iter() {
                outfit.take_off(category, ItemStatus::OnlyWearablesShown);
            }
        }
        outfit
    }

    fn put_on(&mut self, item: &Item, shape: &AvatarShape, lists: &mut HideLists) -> ItemStatus {
        let Some(wearable) = item.as_wearable().filter(|wearable| wearable.category.is_wearable()) else {
            return ItemStatus::NotWearable;
        };
        let Some(representation) = item.representation(shape.body_shape) else { return ItemStatus::Unfit };
        if let Some(by) = self.item_in(wearable.category) {
            return ItemStatus::Displaced { by };
        }
        self.worn[wearable.category as usize] = Some(self.statuses.len());
        lists.wear(wearable, representation);
        ItemStatus::Visible
    }

    fn hide(&mut self, lists: &mut HideLists, forced: CategorySet) {
        let settled = lists.settled(forced);
        self.hidden = settled.hidden();
        let worn = self.worn;
        for category in self.hidden.iter().filter(|&category| worn[category as usize].is_some()) {
            if let Some(by) = settled.hider(category).and_then(|hider| worn[hider as usize]) {
                self.take_off(category, ItemStatus::Hidden { by });
                lists.take_off(category);
            }
        }
    }

    fn take_off(&mut self, category: Category, status: ItemStatus) {
        if let Some(index) = self.worn[category as usize].take() {
            self.statuses[index] = status;
        }
    }

    /// What became of each item, in the order given.
    pub fn statuses(&self) -> &[ItemStatus] {
        &self.statuses
    }

    /// The indices of the items that are worn, in rising order.
    pub fn visible(&self) -> impl Iterator<Item = usize> {
        self.statuses.iter().enumerate().filter_map(|(index, status)| (*status == ItemStatus::Visible).then_some(index))
    }

    /// The index of the visible item of a category.
    pub(crate) fn item_in(&self, category: Category) -> Option<usize> {
        self.worn[category as usize]
    }

    /// Whether the body is drawn at all. This alone decides for meshes of a body that are no [`BodyPart`].
    pub(crate) fn draws_body(&self) -> bool {
        !self.hidden.contains(Category::BodyShape)
    }

    /// Whether a mesh of the body is drawn.
    pub(crate) fn draws(&self, part: BodyPart) -> bool {
        !self.hidden.contains(part.category())
            && match part {
                BodyPart::Face(_) => self.draws(BodyPart::Head),
                _ => self.draws_body() && self.item_in(part.category()).is_none(),
            }
    }

    /// What is drawn for a face feature.
    pub(crate) fn face(&self, feature: FaceFeature) -> FaceChoice {
        if !self.draws(BodyPart::Face(feature)) {
            return FaceChoice::Hidden;
        }
        self.item_in(feature.category()).map_or(FaceChoice::Default, FaceChoice::Item)
    }
}
