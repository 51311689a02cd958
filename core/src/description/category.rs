//! The slots of an outfit.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Sub};
use std::str::FromStr;

macro_rules! categories {
    ($($variant:ident $name:literal,)*) => {
        /// A slot of an outfit, or a body part that items can hide. Ordered by hiding priority, highest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Category {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Category {
            /// Every category, highest priority first.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            /// Its name in Decentraland's formats, such as `upper_body`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

categories! {
    Skin "skin",
    UpperBody "upper_body",
    HandsWear "hands_wear",
    LowerBody "lower_body",
    Feet "feet",
    Helmet "helmet",
    Hat "hat",
    TopHead "top_head",
    Mask "mask",
    Eyewear "eyewear",
    Earring "earring",
    Tiara "tiara",
    Hair "hair",
    Eyebrows "eyebrows",
    Eyes "eyes",
    Mouth "mouth",
    FacialHair "facial_hair",
    BodyShape "body_shape",
    Head "head",
    Hands "hands",
}

impl Category {
    /// Whether an item of this category can be worn on a body. Bodies, `head` and `hands` cannot.
    pub const fn is_wearable(self) -> bool {
        !matches!(self, Self::BodyShape | Self::Head | Self::Hands)
    }

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// Text that names no [`Category`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a category; the categories are {names}", names = category_names())]
pub struct CategoryError(String);

fn category_names() -> String {
    Category::ALL.iter().map(|category| category.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Category {
    type Err = CategoryError;

    /// Ignores case and separators, so `eye_wear` and `Upper Body` are understood.
    fn from_str(text: &str) -> Result<Self, CategoryError> {
        fn letters(text: &str) -> impl Iterator<Item = u8> {
            text.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let found = Self::ALL.iter().find(|category| letters(category.name()).eq(letters(text)));
        found.copied().ok_or_else(|| CategoryError(text.chars().take(64).collect()))
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of categories.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Vec<Category>", into = "Vec<Category>")
)]
pub struct CategorySet(u32);

impl CategorySet {
    /// The set with nothing in it.
    pub const EMPTY: Self = Self(0);

    /// The set of the given categories.
    pub const fn of(mut categories: &[Category]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = categories {
            bits |= first.bit();
            categories = rest;
        }
        Self(bits)
    }

    /// Whether `category` is in the set.
    pub const fn contains(self, category: Category) -> bool {
        self.0 & category.bit() != 0
    }

    /// Whether the set has nothing in it.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds a category.
    pub const fn insert(&mut self, category: Category) {
        self.0 |= category.bit();
    }

    /// Takes a category out.
    pub const fn remove(&mut self, category: Category) {
        self.0 &= !category.bit();
    }

    /// The members, highest priority first.
    pub fn iter(self) -> impl Iterator<Item = Category> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let category = Category::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*category)
        })
    }
}

impl FromIterator<Category> for CategorySet {
    fn from_iter<I: IntoIterator<Item = Category>>(categories: I) -> Self {
        Self(categories.into_iter().fold(0, |bits, category| bits | category.bit()))
    }
}

impl<const N: usize> From<[Category; N]> for CategorySet {
    fn from(categories: [Category; N]) -> Self {
        Self::of(&categories)
    }
}

impl From<Vec<Category>> for CategorySet {
    fn from(categories: Vec<Category>) -> Self {
        Self::of(&categories)
    }
}

impl From<CategorySet> for Vec<Category> {
    fn from(set: CategorySet) -> Self {
        set.iter().collect()
    }
}

impl BitOr for CategorySet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CategorySet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for CategorySet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for CategorySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_in_any_spelling() {
        for &category in Category::ALL {
            assert_eq!(category.name().to_uppercase().parse(), Ok(category));
        }
        assert_eq!("eye_wear".parse(), Ok(Category::Eyewear));
        assert!("cape".parse::<Category>().unwrap_err().to_string().contains("upper_body"));
    }

    #[test]
    fn sets_iterate_by_priority() {
        let set = CategorySet::from([Category::Hands, Category::Hair, Category::Skin]) - [Category::Hair].into();
        assert_eq!(set.iter().collect::<Vec<_>>(), [Category::Skin, Category::Hands]);
    }
}
