//! Finds the items in a tree without importing any.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use throng_core::{AssetError, AssetErrorKind, Item, ItemKind, Urn};

use super::entry::{Entry, Shelf};
use super::index::{Claimant, Claims, Index};
use super::tree::{Kind, home_name};
use super::{bundle, loose};
use crate::archive::is_zip;
use crate::description::{ContentHash, EmoteOptions, Manifest, NO_ITEM, parse_emote_options, parse_items};
use crate::gltf::Purpose;
use crate::json::Document;
use crate::source::load::{ends_with, is_sound};

/// Files that make their folder the home of one item.
const OWN_MANIFESTS: [&str; 3] = ["wearable.json", "emote.json", "asset.json"];
/// The tooling of smart wearables, whose JSON may have comments.
const SKIPPED: [&str; 3] = ["node_modules", "tsconfig.json", "__MACOSX"];
/// The system walks the whole path for each folder, so the cost of a tree grows with the cube of its depth.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
struct Scan {
    claims: Claims,
    problems: Vec<AssetError>,
    /// The main files of the items found so far.
    claimed: HashSet<PathBuf>,
    /// Folders whose `emote.json` names no files, and what it says.
    emote_homes: HashMap<PathBuf, EmoteOptions>,
}

/// Gives the items, and what is wrong in the tree.
pub(super) fn scan(shelf: &mut Shelf) -> Result<(Index, Vec<AssetError>), AssetError> {
    shelf.tree.list(Path::new(""))?;
    let mut scan = Scan::default();
    let files = scan.walk(shelf);
    for path in &files {
        if let Some(hash) = ContentHash::parse(&name(path)) {
            shelf.by_hash.entry(hash).or_default().push(path.clone());
        }
    }
    for path in files.iter().filter(|path| is_json(shelf, path)) {
        let added = scan.add_described(shelf, path);
        scan.problems.extend(added.err());
    }
    scan.add_unclaimed(shelf, &files);
    Ok((scan.claims.settle(&shelf.tree, &mut scan.problems), scan.problems))
}

impl Scan {
    /// Every file, in a fixed order. Each real folder is entered once, and under its own name where it has one.
    fn walk(&mut self, shelf: &Shelf) -> Vec<PathBuf> {
        let (mut files, mut entered) = (Vec::new(), HashSet::new());
        let root = shelf.tree.real(Path::new("")).unwrap_or_default();
        let mut queue = VecDeque::from([(PathBuf::new(), false)]);
        while let Some((folder, in_item)) = queue.pop_front() {
            if folder.iter().count() > MAX_DEPTH {
                let cause = format!("it is more than {MAX_DEPTH} folders deep, and is not searched");
                self.problems.push(AssetError::new(shelf.tree.label(&folder), AssetErrorKind::OverLimit, cause));
                continue;
            }
            let Ok(real) = shelf.tree.real(&folder) else { continue };
            let is_above_root = real != root && root.starts_with(&real);
            if is_above_root || !entered.insert(real) {
                continue;
            }
            let Ok(listing) = shelf.tree.list(&folder).map_err(|error| self.problems.push(error)) else { continue };
            let in_item = in_item || listing.entries.keys().any(|entry| is_own_manifest(Path::new(entry)));
            for (entry, kind) in &listing.entries {
                let path = folder.join(entry);
                match kind {
                    _ if name(&path).starts_with('.') || SKIPPED.contains(&name(&path).as_str()) => {}
                    Kind::File => files.push(path),
                    Kind::Folder => queue.push_front((path, in_item)),
                    // A link in an item is its creator's, not the user's, so it does not widen the search.
                    Kind::LinkedFolder if in_item => {}
                    // A zip beside its unpacked files would claim their names a second time.
                    Kind::Zip if in_item || path.file_stem().is_some_and(|stem| listing.entries.contains_key(stem)) => {
                    }
                    Kind::Zip => queue.push_back((path, false)),
                    Kind::LinkedFolder => queue.push_back((path, false)),
                }
            }
        }
        files.sort();
        files
    }

    fn add_described(&mut self, shelf: &Shelf, path: &Path) -> Result<(), AssetError> {
        let (label, folder) = (shelf.tree.label(path), path.parent().unwrap_or(path));
        let bytes = shelf.tree.read(path, folder, shelf.limits())?;
        let document = Document::new(&label, &bytes, shelf.limits())?;
        let is_own = is_own_manifest(path);
        let own_name = if is_own { home_name(&shelf.tree.real(folder)?) } else { name(&path.with_extension("")) };
        let items = parse_items(&document, &own_name)?;
        if items.is_empty() && is_own {
            if !name(path).eq_ignore_ascii_case("emote.json") {
                return Err(AssetError::invalid(&label, NO_ITEM));
            }
            self.emote_homes.insert(folder.into(), parse_emote_options(&document)?);
        }
        for item in items {
            match item {
                Ok(manifest) if is_own => {
                    self.add_own(shelf, path, Entry { manifest, folder: folder.into() }, &own_name)
                }
                Ok(manifest) => _ = self.add(shelf, path, None, Entry { manifest, folder: folder.into() }, Vec::new()),
                Err(error) => self.problems.push(error),
            }
        }
        Ok(())
    }

    /// An item with a folder to itself. It answers to the folder's name, and its files are expected to be there.
    fn add_own(&mut self, shelf: &Shelf, origin: &Path, mut entry: Entry, folder_name: &str) {
        let is_emote = matches!(entry.manifest.item.kind, ItemKind::Emote { .. });
        if let (true, Ok(listing)) = (is_emote, shelf.tree.list(&entry.folder)) {
            let sound = listing.entries.keys().map(|entry| name(Path::new(entry))).find(|name| is_sound(name));
            entry.manifest.files.iter_mut().for_each(|(_, files)| files.listed.extend(sound.clone()));
        }
        let alias = if is_emote { Urn::emote(folder_name) } else { Urn::wearable(folder_name) };
        let absent = self.add(shelf, origin, origin.parent(), entry, alias.into_iter().collect());
        self.problems.extend(absent);
    }

    /// Returns the first of the item's main files that is absent.
    fn add(
        &mut self,
        shelf: &Shelf,
        origin: &Path,
        home: Option<&Path>,
        entry: Entry,
        aliases: Vec<Urn>,
    ) -> Option<AssetError> {
        let main_files = shelf.main_files(&entry);
        let absent = main_files.iter().find_map(|file| file.as_ref().err()).cloned();
        self.problems.extend(entry.manifest.faults().cloned());
        self.claimed.extend(main_files.iter().flatten().cloned());
        self.claims
            .insert(Claimant { entry, origin: origin.into(), home: home.map(Path::to_owned), main_files }, aliases);
        absent
    }

    /// The bodies and emotes among the files that no description names.
    fn add_unclaimed(&mut self, shelf: &Shelf, files: &[PathBuf]) {
        let mut emotes: BTreeMap<&Path, Vec<PathBuf>> = BTreeMap::new();
        let mut unused = Vec::new();
        for path in files {
            if self.claimed.contains(path) {
                continue;
            }
            let found = loose::purpose(shelf, path).and_then(|purpose| {
                match purpose {
                    Some(Purpose::Body) => self.add_loose(shelf, path, loose::body(shelf, path)?, Vec::new()),
                    Some(Purpose::Emote) => emotes.entry(bundle::home_of(path)).or_default().push(path.clone()),
                    None => unused.push(path.as_path()),
                }
                Ok(())
            });
            self.problems.extend(found.err());
        }
        // An item's own folder may hold more than it wears, such as a smart wearable's scene.
        let manifests = files.iter().filter(|path| is_own_manifest(path));
        let homes: HashSet<_> =
            manifests.filter_map(|path| path.parent()).filter(|home| !self.emote_homes.contains_key(*home)).collect();
        // A file that is named after a wearable which is there is taken for another version of it.
        let is_spare =
            |path: &Path| Urn::wearable(&name(&path.with_extension(""))).is_ok_and(|urn| self.claims.contains(&urn));
        unused.retain(|path| !path.ancestors().any(|folder| homes.contains(folder)) && !is_spare(path));
        self.problems.extend(loose::unused(shelf, &unused));
        for (home, paths) in emotes {
            let options = self.emote_homes.remove(home);
            let is_home = options.is_some() || is_zip(home) || (home == Path::new("") && is_zip(shelf.tree.root()));
            let options = options.unwrap_or_default();
            if is_home && self.add_bundle(shelf, home, &paths, &options).is_some() {
                continue;
            }
            for path in &paths {
                match loose::emote(shelf, path, options.looping) {
                    Ok((manifest, aliases)) => self.add_loose(shelf, path, manifest, aliases),
                    Err(error) => self.problems.push(error),
                }
            }
        }
    }

    /// The one emote of a folder or zip takes that one's name, as the files of many are all called alike. `None` if
    /// there are several.
    fn add_bundle(&mut self, shelf: &Shelf, home: &Path, mains: &[PathBuf], options: &EmoteOptions) -> Option<()> {
        let own_name = home_name(&shelf.tree.real(home).ok()?);
        let item = Item::emote(Urn::emote(&own_name).ok()?, options.looping);
        let manifest =
            bundle::manifest(&shelf.tree, home, mains, item.with_name(options.name.clone().unwrap_or(own_name)))?;
        let (by_file, mut aliases) = loose::emote(shelf, mains.first()?, false).ok()?;
        aliases.push(by_file.item.urn.clone());
        aliases.extend(by_file.pointers);
        let manifest = Manifest { clip: options.clip.clone(), ..manifest };
        self.add(shelf, mains.first()?, Some(home), Entry { manifest, folder: home.into() }, aliases);
        Some(())
    }

    fn add_loose(&mut self, shelf: &Shelf, path: &Path, manifest: Manifest, aliases: Vec<Urn>) {
        self.add(shelf, path, Some(path), Entry { manifest, folder: path.parent().unwrap_or(path).into() }, aliases);
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_own_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| OWN_MANIFESTS.iter().any(|own| name.eq_ignore_ascii_case(own)))
}

/// A copy of a server's storage keeps entities under their hashes, like everything else.
fn is_json(shelf: &Shelf, path: &Path) -> bool {
    let name = name(path);
    let starts_as_object = || shelf.tree.read_start(path, path.parent().unwrap_or(path), 1).is_ok_and(|s| s == b"{");
    ends_with(&name, ".json") || ContentHash::parse(&name).is_some() && starts_as_object()
}
