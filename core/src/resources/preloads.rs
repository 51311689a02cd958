//! The items that the host has asked for ahead of need.

use std::collections::{BTreeMap, BTreeSet};

use crate::description::Urn;
use crate::loading::AssetRefs;

#[derive(Default)]
pub(crate) struct Preloads {
    /// Those that are pinned, and those that have been preloaded since nothing was last under way.
    pub(crate) items: BTreeMap<Urn, Preloaded>,
    pub(crate) loading: BTreeSet<Urn>,
    /// Those that have turned out to be bodies, other than the two base ones.
    pub(crate) bodies: BTreeSet<Urn>,
}

#[derive(Default)]
pub(crate) struct Preloaded {
    /// Once it has loaded, only a pinned item holds anything but its failures.
    pub(crate) refs: AssetRefs,
    pub(crate) is_pinned: bool,
}

impl Preloads {
    pub(crate) fn pinned(&self) -> impl Iterator<Item = (&Urn, &AssetRefs)> {
        self.items.iter().filter(|(_, it)| it.is_pinned).map(|(item, it)| (item, &it.refs))
    }
}
