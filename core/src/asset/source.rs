//! Where a crowd gets its items.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::Asset;
use crate::base::{AssetError, Limits};
use crate::description::{BodyShape, Item, Urn};

/// Supplies items by URN. A crowd asks for them on its loader threads, so those calls may block.
///
/// Bodies are items of the category `body_shape`. Locomotion clips are emotes. After an error of the kind
/// [`Unavailable`](crate::AssetErrorKind::Unavailable), a crowd asks again for as long as it needs the item.
pub trait AssetSource: Send + Sync {
    /// One answer for each URN, in order. An item that the source lacks is an error of the kind
    /// [`NotFound`](crate::AssetErrorKind::NotFound).
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>>;

    /// An item's asset for one body shape.
    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError>;

    /// Every item that the source can list.
    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        Ok(Vec::new())
    }

    /// Every name that a pack baked from the source must answer to: those of the catalog, and any others, such as aliases.
    fn names(&self) -> Result<Vec<Urn>, AssetError> {
        Ok(self.catalog()?.iter().map(|item| item.urn.clone()).collect())
    }

    /// The limits that the source keeps to. A crowd leaves out the items of an outfit past
    /// [`Limits::outfit_items`].
    fn limits(&self) -> Limits {
        Limits::default()
    }

    /// Drops whatever the source remembers of an item, so that the next answers are fresh. A crowd calls it before
    /// it reloads the item.
    fn forget(&self, _urn: &Urn) {}

    /// Called once by each crowd that uses the source. A source whose items change by themselves keeps the watcher,
    /// and tells it.
    fn watch(&self, _watcher: ItemWatcher) {}
}

/// How a source tells a crowd that an item has appeared or changed.
#[derive(Clone, Debug)]
pub struct ItemWatcher(Sender<Urn>);

impl ItemWatcher {
    pub(crate) fn new() -> (Self, Receiver<Urn>) {
        let (sender, changes) = unbounded();
        (Self(sender), changes)
    }

    /// Has the crowd reload the item. Returns false once the crowd is gone.
    pub fn notify(&self, urn: &Urn) -> bool {
        self.0.send(urn.clone()).is_ok()
    }
}
