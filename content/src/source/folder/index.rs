//! Which of the items in a folder answers to which name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use throng_core::{AssetError, AssetErrorKind, Item, Urn};

use super::entry::Entry;
use super::tree::Tree;
use crate::archive::is_zip;

/// An item, and what tells whose it is.
pub(super) struct Claimant {
    pub(super) entry: Entry,
    /// The file that describes it.
    pub(super) origin: PathBuf,
    /// Its own folder or its loose file, whose name it did not choose.
    pub(super) home: Option<PathBuf>,
    pub(super) main_files: Vec<Result<PathBuf, AssetError>>,
}

/// Only the strongest claims to a name count.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Strength {
    has_files: bool,
    is_own_name: bool,
}

#[derive(Default)]
pub(super) struct Claims(BTreeMap<Urn, (Strength, Vec<Arc<Claimant>>)>);

/// For each name, the item or why there is none.
pub(super) struct Index(BTreeMap<Urn, Result<Arc<Claimant>, AssetError>>);

impl Claims {
    pub(super) fn insert(&mut self, claimant: Claimant, aliases: Vec<Urn>) {
        let (claimant, named) = (Arc::new(claimant), |urn: &Urn| (urn.clone(), true));
        let manifest = &claimant.entry.manifest;
        let own_names = [&manifest.item.urn].into_iter().chain(&manifest.pointers).map(named);
        for (urn, is_own_name) in own_names.chain(aliases.into_iter().map(|urn| (urn, false))) {
            let strength = Strength { has_files: claimant.main_files.iter().any(Result::is_ok), is_own_name };
            let (strongest, rivals) = self.0.entry(urn).or_default();
            if strength > *strongest {
                (*strongest, *rivals) = (strength, Vec::new());
            }
            if strength == *strongest {
                rivals.push(claimant.clone());
            }
        }
    }

    pub(super) fn contains(&self, urn: &Urn) -> bool {
        self.0.contains_key(urn)
    }

    /// Names that several items call their own are added to `problems`.
    pub(super) fn settle(self, tree: &Tree, problems: &mut Vec<AssetError>) -> Index {
        let settle = |(urn, (strength, rivals)): (Urn, (Strength, Vec<Arc<Claimant>>))| {
            let depth = |claimant: &&Arc<Claimant>| claimant.domain(&urn).map_or(usize::MAX, |it| it.iter().count());
            let first = rivals.iter().min_by_key(depth)?;
            if let (false, Some(Err(file))) = (strength.has_files, first.main_files.first()) {
                let cause = format!("it is described, but {} is absent", file.asset());
                return Some((urn.clone(), Err(AssetError::new(&urn, AssetErrorKind::NotFound, cause))));
            }
            // `Wave_Male.glb` and `Wave_Female.glb` both serve for `wave`.
            let is_neighbour = |other: &Claimant| !strength.is_own_name && other.entry.folder == first.entry.folder;
            let others: Vec<_> = rivals.iter().filter(|other| !first.is_same(other) && !is_neighbour(other)).collect();
            let own = tree.label(&first.origin);
            let (outcome, found) = match others.iter().find(|other| !first.outranks(other, &urn)) {
                Some(other) => {
                    let cause =
                        format!("both {own} and {} claim this name, so neither has it", tree.label(&other.origin));
                    let error = AssetError::invalid(&urn, cause);
                    (Err(error.clone()), vec![error])
                }
                None => {
                    let cause = format!("it claims the name {urn}, which belongs to {own}");
                    (
                        Ok(first.clone()),
                        others.iter().map(|it| AssetError::invalid(tree.label(&it.origin), &cause)).collect(),
                    )
                }
            };
            problems.extend(found.into_iter().filter(|_| strength.is_own_name));
            Some((urn, outcome))
        };
        Index(self.0.into_iter().filter_map(settle).collect())
    }
}

impl Claimant {
    /// The folder in which its home bears the name. Whoever chose that name could write anywhere in that folder, so
    /// the claim holds against all others from there, and against none from elsewhere.
    fn domain(&self, urn: &Urn) -> Option<&Path> {
        let home = self.home.as_ref()?;
        let name = if *home == self.origin || is_zip(home) { home.file_stem() } else { home.file_name() };
        home.parent().filter(|_| name.is_some_and(|name| name.to_string_lossy().to_lowercase() == urn.name()))
    }

    fn outranks(&self, other: &Self, urn: &Urn) -> bool {
        self.domain(urn).is_some_and(|domain| other.origin.starts_with(domain) && other.domain(urn) != Some(domain))
    }

    /// One file may list an item twice, and a catalog may repeat what an item's own folder says.
    fn is_same(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.entry.manifest.item, &other.entry.manifest.item);
        self.origin == other.origin
            || self.main_files == other.main_files
                && (own.kind, &own.representations) == (theirs.kind, &theirs.representations)
    }
}

impl Index {
    /// A bare name also finds the base wearable or the base emote of that name.
    pub(super) fn get(&self, urn: &Urn) -> Option<Result<&Entry, AssetError>> {
        let names = urn.meanings();
        let claims = || names.iter().filter_map(|urn| self.0.get(urn));
        let claim = claims().find(|claim| claim.is_ok()).or_else(|| claims().next())?;
        Some(claim.as_ref().map(|claimant| &claimant.entry).map_err(Clone::clone))
    }

    /// Every name that has a claim, with its item if that holds.
    pub(super) fn names(&self) -> impl Iterator<Item = (&Urn, Option<&Entry>)> {
        self.0.iter().map(|(urn, claim)| (urn, claim.as_ref().ok().map(|claimant| &claimant.entry)))
    }

    /// The items whose files are there, each once, in the order of their URNs.
    pub(super) fn items(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.0.iter().filter_map(|(urn, claim)| {
            claim.as_ref().ok().map(|claimant| &claimant.entry.manifest.item).filter(|item| item.urn == *urn)
        })
    }
}
