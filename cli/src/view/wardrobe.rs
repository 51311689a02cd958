//! What the pickers offer, and the changes that they make to an avatar.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use throng_core::{AvatarShape, BodyShape, Category, Color, Item, Tint, Urn};

#[derive(Default)]
pub(super) struct Wardrobe {
    items: HashMap<Urn, Arc<Item>>,
    /// Each in the order of its labels. Emotes have no category.
    shelves: BTreeMap<Option<Category>, Vec<Arc<Item>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// Fills a slot, or empties it.
    Wear(Category, Option<Urn>),
    /// Empties every slot.
    Undress,
    Shape(BodyShape),
    Body(Urn),
    Color(Tint, Color),
}

impl Change {
    /// Whether nothing of the earlier change is left after this one.
    pub(super) fn undoes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Wear(slot, _), Self::Wear(other, _)) => slot == other,
            (Self::Undress, Self::Undress | Self::Wear(..)) => true,
            (Self::Color(tint, _), Self::Color(other, _)) => tint == other,
            (Self::Shape(_), Self::Shape(_) | Self::Body(_)) | (Self::Body(_), Self::Body(_)) => true,
            _ => false,
        }
    }
}

impl Wardrobe {
    pub(super) fn add(&mut self, items: impl IntoIterator<Item = Arc<Item>>) {
        for item in items {
            if self.items.insert(item.urn.clone(), item.clone()).is_none() {
                self.shelves.entry(item.category()).or_default().push(item);
            }
        }
        for shelf in self.shelves.values_mut() {
            shelf.sort_by_cached_key(|item| (label(item).to_lowercase(), item.urn.clone()));
        }
    }

    pub(super) fn get(&self, urn: &Urn) -> Option<&Arc<Item>> {
        self.items.get(urn)
    }

    pub(super) fn emotes(&self) -> &[Arc<Item>] {
        self.shelves.get(&None).map_or(&[], Vec::as_slice)
    }

    pub(super) fn wearables(&self) -> impl Iterator<Item = (Category, &[Arc<Item>])> {
        self.shelves.iter().filter_map(|(slot, items)| Some((slot.filter(|slot| slot.is_wearable())?, &items[..])))
    }

    pub(super) fn worn(&self, shape: &AvatarShape, slot: Category) -> Option<&Arc<Item>> {
        shape.wearables.iter().filter_map(|urn| self.get(urn)).find(|item| item.category() == Some(slot))
    }

    /// An item that does not fit the body leaves the slot as it was.
    pub(super) fn apply(&self, change: &Change, shape: &mut AvatarShape) {
        match change {
            Change::Wear(_, Some(urn)) if self.get(urn).is_some_and(|item| !item.fits(shape.body_shape)) => {}
            Change::Wear(slot, urn) => {
                shape.wearables.retain(|worn| self.get(worn).is_none_or(|item| item.category() != Some(*slot)));
                shape.wearables.splice(..0, urn.clone());
                // Nothing may hide the newest choice, not even an earlier one.
                let Some(item) = urn.as_ref().and_then(|urn| self.get(urn)?.as_wearable()) else { return };
                let hidden = if *slot == Category::Skin { shape.force_render } else { item.hides | item.replaces };
                shape.force_render = shape.force_render - hidden;
                shape.force_render.insert(*slot);
            }
            Change::Undress => shape.wearables.clear(),
            Change::Shape(body_shape) => {
                (shape.body_shape, shape.body) = (*body_shape, None);
                shape.wearables = shape.wearables.iter().filter_map(|urn| self.fitting(urn, *body_shape)).collect();
            }
            Change::Body(urn) => shape.body = Some(urn.clone()),
            Change::Color(Tint::Skin, color) => shape.skin_color = *color,
            Change::Color(Tint::Hair, color) => shape.hair_color = *color,
            Change::Color(_, color) => shape.eye_color = *color,
        }
    }

    /// The item itself, or the next on its shelf that fits, so that a change of body undresses nobody.
    fn fitting(&self, urn: &Urn, shape: BodyShape) -> Option<Urn> {
        let Some(item) = self.get(urn).filter(|item| !item.fits(shape)) else { return Some(urn.clone()) };
        let shelf = &self.shelves[&item.category()];
        let mut from_here = shelf.iter().skip_while(|other| other.urn != *urn).chain(shelf);
        from_here.find(|other| other.fits(shape)).map(|other| other.urn.clone())
    }
}

pub(super) fn label(item: &Item) -> &str {
    if item.name.is_empty() { item.urn.name() } else { &item.name }
}

#[test]
fn changes_leave_everybody_dressed() {
    use throng_core::{Representation, Wearable};
    let urn = |name| Urn::new(&format!("urn:test:{name}")).unwrap();
    let top = |name, shape| {
        let item = Item::wearable(urn(name), Wearable::new(Category::UpperBody));
        Arc::new(item.with_representations([Representation::new(shape)]))
    };
    let mut wardrobe = Wardrobe::default();
    wardrobe.add([top("vest", BodyShape::Male), top("blouse", BodyShape::Female), top("shirt", BodyShape::Male)]);
    let mut shape = AvatarShape::new(BodyShape::Male).with_wearables([urn("unknown"), urn("shirt")]);
    for (change, worn) in [
        (Change::Wear(Category::UpperBody, Some(urn("blouse"))), vec!["unknown", "shirt"]),
        (Change::Wear(Category::UpperBody, Some(urn("vest"))), vec!["vest", "unknown"]),
        (Change::Shape(BodyShape::Female), vec!["blouse", "unknown"]),
        (Change::Wear(Category::UpperBody, None), vec!["unknown"]),
    ] {
        wardrobe.apply(&change, &mut shape);
        assert_eq!(shape.wearables.iter().map(Urn::name).collect::<Vec<_>>(), worn, "{change:?}");
    }
}
