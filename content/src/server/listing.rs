//! The items of whole collections.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use throng_core::{AssetError, AssetErrorKind, Item, Limits, Urn};

use super::catalyst::{PAGE_SIZE, pointers_of};
use super::items::{Described, Items};
use super::parallel::map_in_parallel;
use crate::json::{Document, MAX_ENTRIES};

const BASE_COLLECTIONS: [&str; 2] =
    ["urn:decentraland:off-chain:base-avatars", "urn:decentraland:off-chain:base-emotes"];

pub(super) struct Collections(BTreeSet<String>);

impl Collections {
    /// The base collections, and these.
    pub(super) fn new(named: &[String]) -> Result<Self, AssetError> {
        let mut all = BTreeSet::from(BASE_COLLECTIONS.map(String::from));
        for name in named {
            let urn = Urn::new(name).map_err(|error| AssetError::invalid(format!("{name:?}"), error.to_string()))?;
            all.insert(urn.as_str().trim_end_matches(':').into());
        }
        Ok(Self(all))
    }

    /// The items in the order of their URNs. One that cannot be read is logged and left out.
    pub(super) fn list(&self, items: &Items, limits: &Limits) -> Result<Vec<Arc<Item>>, AssetError> {
        let is_offline = items.entities.catalyst.policy().offline;
        let found = if is_offline { self.in_cache(items, limits)? } else { self.on_server(items)? };
        let readable = found.into_iter().filter_map(|it| it.inspect_err(|error| tracing::warn!("{error}")).ok());
        let by_urn: BTreeMap<_, _> = readable.map(|it| (it.item.urn.clone(), it.item.clone())).collect();
        Ok(by_urn.into_values().collect())
    }

    fn on_server(&self, items: &Items) -> Result<Vec<Described>, AssetError> {
        let (catalyst, failure) = (&items.entities.catalyst, OnceLock::new());
        catalyst.check_synced()?;
        let prefixes = Vec::from_iter(self.0.iter().flat_map(|name| prefixes(name)).collect::<BTreeSet<_>>());
        let found = map_in_parallel(&prefixes, catalyst.policy().connections, |prefix| {
            let found = if failure.get().is_none() { self.starting_with(prefix, items) } else { Ok(Vec::new()) };
            found.map_err(|error| _ = failure.set(error)).unwrap_or_default()
        });
        failure.into_inner().map_or_else(|| Ok(found.into_iter().flatten().collect()), Err)
    }

    fn starting_with(&self, prefix: &str, items: &Items) -> Result<Vec<Described>, AssetError> {
        let mut found = Vec::new();
        for number in 1.. {
            let (total, page) = items.entities.catalyst.page(prefix, number)?;
            AssetError::check_limit(prefix, "items", total, MAX_ENTRIES)?;
            let wanted = page.into_iter().filter(|(pointer, _)| self.holds(pointer));
            found.extend(wanted.map(|(pointer, json)| items.adopt(&pointer, json)));
            // Denylisted entities leave a page, so a short one need not be the last.
            if number * PAGE_SIZE >= total {
                break;
            }
        }
        Ok(found)
    }

    fn in_cache(&self, items: &Items, limits: &Limits) -> Result<Vec<Described>, AssetError> {
        let records = &items.entities.records;
        let pointers = records.of_all_servers().filter_map(|json| {
            let json = Document::new("a record", json.as_bytes(), limits).ok()?;
            Some(pointers_of(&json, json.root().ok()?))
        });
        let pointers: BTreeSet<_> = pointers.flatten().filter(|pointer| self.holds(pointer)).collect();
        let own = pointers.iter().filter_map(|pointer| Some((pointer, records.get(pointer.as_str())?.0?)));
        let found: Vec<_> = own.map(|(pointer, json)| items.parse(pointer, Some(json))).collect();
        if found.is_empty() {
            let cause = "working offline, and the cache has no items to list";
            return Err(AssetError::new(
                items.entities.catalyst.origin.to_string(),
                AssetErrorKind::Unavailable,
                cause,
            ));
        }
        Ok(found)
    }

    /// A catalyst compares plain text, so it sends `hats_2` along with `hats`.
    fn holds(&self, pointer: &Urn) -> bool {
        let pointer = pointer.as_str();
        pointer.match_indices(':').any(|(end, _)| self.0.contains(&pointer[..end]))
    }
}

/// What to ask for. A catalyst takes neither a base collection's own name nor more of a third party's than its provider.
fn prefixes(collection: &str) -> Vec<String> {
    match collection.split(':').collect::<Vec<_>>().as_slice() {
        _ if BASE_COLLECTIONS.contains(&collection) => {
            ('a'..='z').chain('0'..='9').map(|first| format!("{collection}:{first}")).collect()
        }
        segments @ [_, _, _, "collections-thirdparty", _, ..] => vec![segments[..5].join(":")],
        _ => vec![collection.into()],
    }
}
