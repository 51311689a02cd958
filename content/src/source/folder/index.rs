//! Which of the items in a folder answers to which name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use throng_core::{AssetError, Item, Urn};

use super::entry::Entry;
use crate::source::not_found;

/// Of two items with a claim to a name, the greater wins; of equals, the one found first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Strength {
    has_files: bool,
    is_own_name: bool,
    has_all_files: bool,
}

struct Claim {
    strength: Strength,
    /// The item, or why it is of no use.
    entry: Result<Arc<Entry>, AssetError>,
}

#[derive(Default)]
pub(super) struct Index(BTreeMap<Urn, Claim>);

impl Index {
    pub(super) fn insert(&mut self, entry: Entry, aliases: Vec<Urn>, main_files: &[Result<PathBuf, AssetError>]) {
        let has_files = main_files.iter().any(Result::is_ok);
        let absent = main_files.iter().find_map(|file| file.as_ref().err());
        let own_names = [entry.manifest.item.urn.clone()].into_iter().chain(entry.manifest.pointers.clone());
        let entry = Arc::new(entry);
        for (urn, is_own_name) in own_names.map(|urn| (urn, true)).chain(aliases.into_iter().map(|urn| (urn, false))) {
            let strength = Strength { has_files, is_own_name, has_all_files: absent.is_none() };
            if self.0.get(&urn).is_some_and(|claim| claim.strength >= strength) {
                continue;
            }
            let entry = match absent.filter(|_| !has_files) {
                Some(file) => Err(not_found(&urn, format!("it is described, but {} is absent", file.asset()))),
                None => Ok(entry.clone()),
            };
            self.0.insert(urn, Claim { strength, entry });
        }
    }

    /// A bare name also finds the base wearable or the base emote of that name.
    pub(super) fn get(&self, urn: &Urn) -> Option<Result<&Entry, AssetError>> {
        let base = [Urn::wearable, Urn::emote].into_iter().filter_map(|expand| expand(urn.as_str()).ok());
        let claims = || [urn.clone()].into_iter().chain(base.clone()).filter_map(|urn| self.0.get(&urn));
        let claim = claims().find(|claim| claim.entry.is_ok()).or_else(|| claims().next())?;
        Some(claim.entry.as_deref().map_err(Clone::clone))
    }

    /// The items whose files are there, each once, in the order of their URNs.
    pub(super) fn items(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.0.iter().filter_map(|(urn, claim)| {
            claim.entry.as_ref().ok().map(|entry| &entry.manifest.item).filter(|item| item.urn == *urn)
        })
    }
}
