//! A pack as a source.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use throng_core::{Asset, AssetError, AssetErrorKind, AssetSource, BodyShape, Item, Limits, Urn};

use crate::index::{Entry, Fault, MAGIC, Table};
use crate::reader::{Reader, unreadable};

/// The items of a baked pack. Opening it reads only its index. Clones share the open file.
///
/// ```no_run
/// use throng_core::{Crowd, Settings};
/// use throng_pack::PackSource;
///
/// let crowd = Crowd::new(std::sync::Arc::new(PackSource::open("wardrobe.throng")?), Settings::default());
/// # Ok::<(), throng_core::AssetError>(())
/// ```
#[derive(Clone)]
pub struct PackSource {
    reader: Arc<Reader>,
    tables: Range<usize>,
}

impl PackSource {
    /// Opens a file, with the default limits.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, AssetError> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Self::new(name, file, Limits::default())
    }

    /// Reads a pack from anywhere, such as a `Cursor` over its bytes. Errors call it `name`, and an item past `limits` is
    /// refused.
    pub fn new(
        name: impl Into<String>,
        input: impl Read + Seek + Send + 'static,
        limits: Limits,
    ) -> Result<Self, AssetError> {
        let reader = Reader::open(name.into(), Box::new(input), limits)?;
        Ok(Self { tables: 0..reader.index.tables.len(), reader: Arc::new(reader) })
    }

    /// Whether a file starts as a pack does, be it damaged or of any version.
    pub fn is_pack(path: impl AsRef<Path>) -> bool {
        let (path, mut start) = (path.as_ref(), [0; MAGIC.len()]);
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MAGIC
    }

    /// Reads the whole pack, and fails if any of it is damaged. Without this, damage shows when its item is loaded.
    pub fn verify(&self) -> Result<(), AssetError> {
        self.reader.index.blobs().try_for_each(|blob| self.reader.checked(&self.reader.name, blob).map(drop))
    }

    /// Its own items, and [those that only fill its gaps](crate::Baker::with_fallback). In a chain of several sources,
    /// put the second after all the others, or a built-in body may hide another source's real one.
    pub fn split(self) -> [Self; 2] {
        [0..1, 1..2].map(|tables| Self { tables, reader: Arc::clone(&self.reader) })
    }

    fn tables(&self) -> &[Table] {
        &self.reader.index.tables[self.tables.clone()]
    }

    /// What the first table gives that can, or else the first fault.
    fn find<'a, T>(&'a self, urn: &Urn, of: impl Fn(&'a Entry) -> Result<T, &'a Fault>) -> Result<T, AssetError> {
        let answers = self.tables().iter().filter_map(|table| Some(table.find(urn)?.and_then(&of)));
        match answers.reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first }) {
            Some(answer) => answer.map_err(Fault::error),
            None => Err(AssetError::new(urn, AssetErrorKind::NotFound, format!("it is not in {}", self.reader.name))),
        }
    }
}

impl AssetSource for PackSource {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        urns.iter().map(|urn| self.find(urn, |entry| Ok(Arc::clone(&entry.item)))).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let number = self.find(urn, |entry| entry.assets[shape as usize].as_ref())?;
        self.reader.asset(&format!("{urn} in {}", self.reader.name), *number)
    }

    fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
        let last_to_first = self.tables().iter().rev().flat_map(Table::catalog);
        let by_urn: BTreeMap<_, _> = last_to_first.map(|item| (&item.urn, item)).collect();
        Ok(by_urn.into_values().cloned().collect())
    }

    fn names(&self) -> Result<Vec<Urn>, AssetError> {
        Ok(self.tables().iter().flat_map(|table| table.names.keys()).cloned().collect())
    }

    fn limits(&self) -> Limits {
        self.reader.limits.clone()
    }
}

impl fmt::Debug for PackSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("PackSource").field(&self.reader.name).finish()
    }
}
