//! What is known of a wearable or emote before its files are loaded.

use super::body::BodyShape;
use super::category::{Category, CategorySet};
use super::urn::Urn;
use crate::base::AssetError;

/// A wearable, body or emote, as its metadata describes it.
///
/// ```
/// use throng_core::{BodyShape, Category, Item, Urn, Wearable};
///
/// let hat = Item::wearable(Urn::new("top_hat")?, Wearable::new(Category::Hat).with_hides([Category::Hair]));
/// assert!(hat.fits(BodyShape::Female));
/// # Ok::<(), throng_core::UrnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Item {
    /// The name by which avatars ask for it.
    pub urn: Urn,
    /// The name to show to people.
    pub name: String,
    /// What it is.
    pub kind: ItemKind,
    /// The bodies it was made for. The first entry for a shape counts.
    pub representations: Vec<Representation>,
    /// Why the real description could not be had, if this one [stands in](Self::standing_in) for it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub outage: Option<AssetError>,
}

/// Whether an item is worn or played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ItemKind {
    /// A garment, accessory, face feature or body.
    Wearable(Wearable),
    /// An animation.
    Emote {
        /// Whether it repeats until it is stopped.
        looping: bool,
    },
}

/// A wearable's slot and its effect on the other slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wearable {
    /// The slot it fills.
    pub category: Category,
    /// What it hides. Hiding the upper body hides the hands too.
    pub hides: CategorySet,
    /// What else it hides, with no effect on the hands.
    pub replaces: CategorySet,
    /// With [`Category::Hands`], the hands stay although the upper body is covered.
    pub removes_default_hiding: CategorySet,
    /// Whether it may be drawn with an outline.
    pub outline_compatible: bool,
}

/// The version of an item for one body shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Representation {
    /// The body it fits.
    pub body_shape: BodyShape,
    /// Used instead of [`Wearable::hides`], unless empty.
    pub override_hides: CategorySet,
    /// Used instead of [`Wearable::replaces`], unless empty.
    pub override_replaces: CategorySet,
}

impl Item {
    /// A wearable or body that fits both shapes.
    pub fn wearable(urn: Urn, wearable: Wearable) -> Self {
        Self::new(urn, ItemKind::Wearable(wearable))
    }

    /// An emote that fits both shapes.
    pub fn emote(urn: Urn, looping: bool) -> Self {
        Self::new(urn, ItemKind::Emote { looping })
    }

    fn new(urn: Urn, kind: ItemKind) -> Self {
        let representations = BodyShape::ALL.map(Representation::new).into();
        Self { name: urn.name().into(), urn, kind, representations, outage: None }
    }

    /// Marks it as the best to be had during an outage. A crowd uses it, reports the cause and asks again later.
    #[must_use]
    pub fn standing_in(self, outage: AssetError) -> Self {
        Self { outage: Some(outage), ..self }
    }

    /// Sets the name shown to people.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Replaces the representations.
    #[must_use]
    pub fn with_representations(self, representations: impl IntoIterator<Item = Representation>) -> Self {
        Self { representations: representations.into_iter().collect(), ..self }
    }

    /// Its rules, unless it is an emote.
    pub fn as_wearable(&self) -> Option<&Wearable> {
        match &self.kind {
            ItemKind::Wearable(wearable) => Some(wearable),
            ItemKind::Emote { .. } => None,
        }
    }

    /// Its slot, unless it is an emote.
    pub fn category(&self) -> Option<Category> {
        self.as_wearable().map(|wearable| wearable.category)
    }

    /// The representation used on a body shape.
    pub fn representation(&self, shape: BodyShape) -> Option<&Representation> {
        self.representations.iter().find(|representation| representation.body_shape == shape)
    }

    /// Whether it has a representation for a body shape.
    pub fn fits(&self, shape: BodyShape) -> bool {
        self.representation(shape).is_some()
    }
}

impl Wearable {
    /// A wearable that hides only what its category implies.
    pub const fn new(category: Category) -> Self {
        let none = CategorySet::EMPTY;
        Self { category, hides: none, replaces: none, removes_default_hiding: none, outline_compatible: true }
    }

    /// Sets [`Wearable::hides`].
    #[must_use]
    pub fn with_hides(self, hides: impl Into<CategorySet>) -> Self {
        Self { hides: hides.into(), ..self }
    }

    /// Sets [`Wearable::replaces`].
    #[must_use]
    pub fn with_replaces(self, replaces: impl Into<CategorySet>) -> Self {
        Self { replaces: replaces.into(), ..self }
    }

    /// Sets [`Wearable::removes_default_hiding`].
    #[must_use]
    pub fn with_removes_default_hiding(self, categories: impl Into<CategorySet>) -> Self {
        Self { removes_default_hiding: categories.into(), ..self }
    }

    /// Sets [`Wearable::outline_compatible`].
    #[must_use]
    pub fn with_outline_compatible(self, outline_compatible: bool) -> Self {
        Self { outline_compatible, ..self }
    }
}

impl Representation {
    /// A representation with no overrides.
    pub const fn new(body_shape: BodyShape) -> Self {
        Self { body_shape, override_hides: CategorySet::EMPTY, override_replaces: CategorySet::EMPTY }
    }

    /// Sets [`Representation::override_hides`].
    #[must_use]
    pub fn with_override_hides(self, hides: impl Into<CategorySet>) -> Self {
        Self { override_hides: hides.into(), ..self }
    }

    /// Sets [`Representation::override_replaces`].
    #[must_use]
    pub fn with_override_replaces(self, replaces: impl Into<CategorySet>) -> Self {
        Self { override_replaces: replaces.into(), ..self }
    }
}
