//! The names of cache entries.

use crate::base::AssetId;
use crate::description::{BodyShape, Urn};

/// Names an entry, and so decides the type of its value. Derived kinds come first, which evicts them before what
/// they were derived from and still point to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Key {
    Prop {
        model: AssetId,
        clip: AssetId,
    },
    Fitted {
        model: AssetId,
        bearer: AssetId,
    },
    /// By the indices of its baked clips, which it keeps alive.
    Locomotion {
        rig: AssetId,
        clips: [u32; 6],
    },
    Clip {
        clip: AssetId,
        rig: AssetId,
    },
    Rig {
        model: AssetId,
    },
    Asset(Urn, BodyShape),
    Item(Urn),
}

impl Key {
    /// The entries that come straight from the source's answers about an item.
    pub(super) fn of_item(urn: &Urn) -> impl Iterator<Item = Self> {
        BodyShape::ALL.map(|shape| Self::Asset(urn.clone(), shape)).into_iter().chain([Self::Item(urn.clone())])
    }
}
