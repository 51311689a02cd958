//! How saved state refers to an asset that the host holds.

use std::sync::Arc;

use super::id::AssetId;

/// All that is stored of a clip or a model that no source has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mention {
    pub(crate) name: String,
    id: AssetId,
}

impl Mention {
    #[cfg(feature = "serde")]
    pub(crate) fn new(name: &str, id: AssetId) -> Self {
        Self { name: name.into(), id }
    }

    /// The asset with its id. Ids change between releases, so the only one with its name will do too.
    pub(crate) fn find<T>(&self, assets: &[Arc<T>], identity: impl Fn(&T) -> (&str, AssetId)) -> Option<Arc<T>> {
        let mut namesakes = assets.iter().filter(|asset| identity(asset).0 == self.name);
        let same = namesakes.clone().find(|asset| identity(asset).1 == self.id);
        same.or(namesakes.next().filter(|_| namesakes.next().is_none())).cloned()
    }
}
