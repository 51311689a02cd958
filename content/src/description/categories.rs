//! Lists of categories.

use serde::Deserialize;
use throng_core::{CategoryError, CategorySet};

use crate::json::Names;

/// The categories that a list names. An unknown name is a slip or a newer client's category, so the reader decides
/// what it costs.
#[derive(Default, Deserialize)]
#[serde(from = "Names")]
pub(super) struct Categories {
    pub(super) known: CategorySet,
    pub(super) first_unknown: Option<CategoryError>,
}

impl From<Names> for Categories {
    fn from(Names(names): Names) -> Self {
        let parsed = || names.iter().map(|name| name.parse());
        Self { known: parsed().flatten().collect(), first_unknown: parsed().find_map(Result::err) }
    }
}
