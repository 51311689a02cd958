//! A folder or zip that holds one item and does not name its files, as the Builder exports and takes them.

use std::path::{Path, PathBuf};

use throng_core::{BodyShape, Item, Representation};

use super::tree::{Kind, Tree};
use crate::archive::SHAPE_FOLDERS;
use crate::description::{Files, Manifest};

const SHAPES: [BodyShape; 2] = [BodyShape::Male, BodyShape::Female];

/// The body shape that a file is for, if it lies in `male/` or `female/`.
fn shape_of(file: &Path) -> Option<BodyShape> {
    let folder = file.parent()?.file_name()?;
    Some(SHAPES[SHAPE_FOLDERS.iter().position(|name| folder.eq_ignore_ascii_case(name))?])
}

/// The folder whose item a file would belong to.
pub(super) fn home_of(file: &Path) -> &Path {
    file.ancestors().nth(if shape_of(file).is_some() { 2 } else { 1 }).unwrap_or(file)
}

/// The files in `home`, and in its folders for the body shapes.
pub(super) fn files_in(tree: &Tree, home: &Path) -> Vec<PathBuf> {
    let Ok(listing) = tree.list(home) else { return Vec::new() };
    let mut files = Vec::new();
    for (name, kind) in &listing.entries {
        let path = home.join(name);
        if *kind == Kind::File {
            files.push(path);
        } else if SHAPE_FOLDERS.iter().any(|shape| name.eq_ignore_ascii_case(shape))
            && let Ok(inner) = tree.list(&path)
        {
            files
                .extend(inner.entries.iter().filter(|(_, kind)| **kind == Kind::File).map(|(name, _)| path.join(name)));
        }
    }
    files
}

/// Gives each body shape the main file in its own folder, or else the one in `home`. `None` unless each folder has at
/// most one, and some folder has.
pub(super) fn manifest(tree: &Tree, home: &Path, mains: &[PathBuf], item: Item) -> Option<Manifest> {
    let made_for = |shape: Option<BodyShape>| mains.iter().filter(move |main| shape_of(main) == shape);
    if mains.is_empty() || SHAPES.map(Some).into_iter().chain([None]).any(|shape| made_for(shape).count() > 1) {
        return None;
    }
    let name = |file: &PathBuf| file.strip_prefix(home).unwrap_or(file).to_string_lossy().replace('\\', "/");
    let (all, mut files) = (files_in(tree, home), Vec::new());
    for shape in SHAPES {
        let Some(main) = made_for(Some(shape)).chain(made_for(None)).next() else { continue };
        let listed = |owner: Option<BodyShape>| all.iter().filter(move |file| shape_of(file) == owner);
        let mut own = Files::single(&name(main));
        own.listed = listed(Some(shape)).chain(listed(None)).map(name).collect();
        files.push((shape, own));
    }
    let item = item.with_representations(files.iter().map(|(shape, _)| Representation::new(*shape)));
    Some(Manifest { files, ..Manifest::of_file(item, Files::default()) })
}
