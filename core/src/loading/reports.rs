//! Tells the host what is wrong with an item, once however many avatars ask for it.

use foldhash::{HashMap, HashSet};

use crate::base::{AssetError, printable};
use crate::description::Urn;
use crate::report::Event;

/// Past this many, the memory of what was reported starts afresh, so that strangers cannot fill it.
const REMEMBERED: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct ItemReports {
    /// For each item, the warnings given, and with `None` its failure.
    reported: HashMap<Urn, HashSet<Option<String>>>,
    count: usize,
    /// Not yet passed on.
    pub(crate) events: Vec<Event>,
}

impl ItemReports {
    pub(crate) fn fail(&mut self, item: &Urn, error: &AssetError) {
        if self.is_news(item, None) {
            self.events.push(Event::ItemFailed { item: item.clone(), error: error.clone() });
        }
    }

    pub(crate) fn warn(&mut self, item: &Urn, warning: &str) {
        if self.is_news(item, Some(warning.to_owned())) {
            self.events.push(Event::ItemWarning { item: item.clone(), warning: printable(warning) });
        }
    }

    /// Whatever is wrong with the item from now on is news.
    pub(super) fn forget(&mut self, item: &Urn) {
        self.count -= self.reported.remove(item).map_or(0, |reports| reports.len());
    }

    fn is_news(&mut self, item: &Urn, warning: Option<String>) -> bool {
        if self.count >= REMEMBERED {
            (self.reported, self.count) = Default::default();
        }
        let is_news = self.reported.entry(item.clone()).or_default().insert(warning);
        self.count += usize::from(is_news);
        is_news
    }
}
