//! Turns ids, which strangers choose, into folder names that are safe and distinct on every file system.

use std::collections::{HashMap, HashSet};

/// File systems take 255 bytes.
const LONGEST_PLAIN: usize = 200;
const LONGEST_BEFORE_HASH: usize = 64;
/// 128 bits, so that nobody can choose an id that lands in another's folder.
const HASH_DIGITS: usize = 32;

pub(super) struct FolderNames {
    /// How often each name was given out. Those from earlier runs start at zero.
    uses: HashMap<String, usize>,
    lower_case: HashSet<String>,
}

impl FolderNames {
    /// Takes the names that the output folder has already.
    pub(super) fn new(existing: impl IntoIterator<Item = String>) -> Self {
        let uses: HashMap<_, _> = existing.into_iter().map(|name| (name, 0)).collect();
        Self { lower_case: uses.keys().map(|name| name.to_ascii_lowercase()).collect(), uses }
    }

    pub(super) fn assign(&mut self, id: &str) -> String {
        // Many file systems ignore case, so of two ids that differ in nothing else, only the first keeps its name.
        let is_free =
            |name: &String| self.uses.contains_key(name) || !self.lower_case.contains(&name.to_ascii_lowercase());
        let name = plain(id).filter(is_free).unwrap_or_else(|| hashed(id));
        self.lower_case.insert(name.to_ascii_lowercase());
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;
        // No first use has a dot in its name, so this cannot collide.
        if *uses > 1 { format!("{name}.{uses}") } else { name }
    }
}

fn is_safe(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-'
}

/// It has no `_` past its first character, so it is never a hashed name.
fn plain(id: &str) -> Option<String> {
    ((1..=LONGEST_PLAIN).contains(&id.len()) && id.chars().all(is_safe)).then(|| defused(id.to_owned()))
}

fn hashed(id: &str) -> String {
    let characters = id.chars().take(LONGEST_BEFORE_HASH);
    let readable: String = characters.map(|character| if is_safe(character) { character } else { '_' }).collect();
    let hash = blake3::hash(id.as_bytes()).to_hex();
    format!("{}_{}", defused(readable), &hash.as_str()[..HASH_DIGITS])
}

/// Keeps a name from being empty, or read as an option or as a Windows device.
fn defused(name: String) -> String {
    let lower = name.to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul"].contains(&lower.as_str())
        || (lower.len() == 4 && ["com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric)));
    if name.is_empty() || name.starts_with('-') || is_device { format!("_{name}") } else { name }
}

#[test]
fn plain_ids_keep_their_names() {
    let mut names = FolderNames::new(["0xAb".to_owned()]);
    let ids = ["0xAb", "Bob-1", "0xAb", "NUL", "com1", "-rf"];
    assert_eq!(ids.map(|id| names.assign(id)), ["0xAb", "Bob-1", "0xAb.2", "_NUL", "_com1", "_-rf"]);
}

#[test]
fn other_ids_get_safe_names_of_their_own() {
    let (long, longer, forged) = ("a".repeat(300), "a".repeat(301), hashed("a.eth"));
    let ids =
        ["李明", "王芳", "a.eth", "a_eth", "A.eth", "..", "/a", "C:\\a", "", "_NUL", "-r f", &long, &longer, &forged];
    let alone = ids.map(|id| FolderNames::new([]).assign(id));
    assert_eq!(alone.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), ids.len());
    for name in &alone {
        let is_portable = name.chars().all(|character| is_safe(character) || character == '_');
        assert!(is_portable && name.len() < 100 && !name.starts_with('-'), "{name}");
    }
    let mut names = FolderNames::new(alone.clone());
    assert_eq!(ids.map(|id| names.assign(id)), alone);
}

#[test]
fn ids_that_differ_in_case_alone_get_different_folders() {
    let mut names = FolderNames::new([]);
    let first_run = ["Bob", "bob"].map(|id| names.assign(id));
    assert_eq!(first_run, ["Bob".to_owned(), hashed("bob")]);
    let mut names = FolderNames::new(first_run);
    assert_eq!(["bob", "BOB", "Bob"].map(|id| names.assign(id)), [hashed("bob"), hashed("BOB"), "Bob".to_owned()]);
}
