//! Identity by content.

use std::fmt;

use bytemuck::NoUninit;

/// A hash of an asset's content. Equal assets have equal ids, and are stored once.
///
/// Ids are meant for one run of a program: they may change between releases.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AssetId([u8; 16]);

impl fmt::Debug for AssetId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// Builds an [`AssetId`]. The hash is cryptographic, so that one creator's file cannot pose as another's.
pub(crate) struct IdHasher(blake3::Hasher);

impl IdHasher {
    /// `kind` keeps the ids of different kinds of asset apart.
    pub(crate) fn new(kind: &str) -> Self {
        let mut hasher = Self(blake3::Hasher::new());
        hasher.text(kind);
        hasher
    }

    pub(crate) fn value<T: NoUninit>(&mut self, value: T) -> &mut Self {
        self.0.update(bytemuck::bytes_of(&value));
        self
    }

    pub(crate) fn slice<T: NoUninit>(&mut self, values: &[T]) -> &mut Self {
        self.value(values.len() as u64).0.update(bytemuck::cast_slice(values));
        self
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.slice(text.as_bytes())
    }

    pub(crate) fn id(&mut self, id: AssetId) -> &mut Self {
        self.value(id.0)
    }

    pub(crate) fn finish(&self) -> AssetId {
        let mut bytes = [0; 16];
        self.0.finalize_xof().fill(&mut bytes);
        AssetId(bytes)
    }
}
