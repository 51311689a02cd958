//! The one rule by which clips, wearables and hosts find joints by name.

use foldhash::{HashMap, HashMapExt};

/// How well two names agree, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Exact,
    OtherCase,
    DuplicateSuffix,
}

/// Finds a name exactly, else ignoring case, else also ignoring a duplicate suffix on one of the two names.
#[derive(Debug)]
pub(super) struct NameIndex {
    exact: HashMap<String, usize>,
    lower_case: HashMap<String, usize>,
    stems: HashMap<String, usize>,
}

impl NameIndex {
    /// Among equally good matches, the earlier name wins.
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self { exact: HashMap::new(), lower_case: HashMap::new(), stems: HashMap::new() };
        for (position, name) in names.enumerate() {
            let lower = name.to_lowercase();
            if let Some(stem) = without_duplicate_suffix(&lower) {
                index.stems.entry(stem.to_owned()).or_insert(position);
            }
            index.lower_case.entry(lower).or_insert(position);
            index.exact.entry(name.to_owned()).or_insert(position);
        }
        index
    }

    pub(super) fn find(&self, name: &str) -> Option<(usize, Likeness)> {
        if let Some(&position) = self.exact.get(name) {
            return Some((position, Likeness::Exact));
        }
        let lower = name.to_lowercase();
        if let Some(&position) = self.lower_case.get(&lower) {
            return Some((position, Likeness::OtherCase));
        }
        let by_stem = without_duplicate_suffix(&lower).and_then(|stem| self.lower_case.get(stem));
        by_stem.or_else(|| self.stems.get(&lower)).map(|&position| (position, Likeness::DuplicateSuffix))
    }
}

/// Strips Blender's `.001` or an importer's `_2`. Nothing marks duplicates with `_01`, which numbers spines.
fn without_duplicate_suffix(name: &str) -> Option<&str> {
    let (stem, digits) = name.split_at(name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    if digits.is_empty() {
        return None;
    }
    stem.strip_suffix('.').or_else(|| stem.strip_suffix('_').filter(|_| !digits.starts_with('0')))
}
