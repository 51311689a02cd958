//! A parsed file, and the bytes behind its buffers, which are fetched and unpacked when first needed.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use throng_core::{AssetError, Limits};

use super::budget::Budget;
use super::schema::{Accessor, Root};
use super::uri::Uri;
use super::{container, meshopt};

/// Gives the bytes of a file that a model refers to.
pub(crate) type Resolver<'a> = dyn Fn(&str) -> Result<Vec<u8>, AssetError> + 'a;

pub(super) struct Document<'a> {
    pub name: &'a str,
    pub root: Root,
    pub limits: &'a Limits,
    pub budget: Budget<'a>,
    /// Whether it is read as an emote, whose meshes are props.
    pub is_emote: bool,
    binary_chunk: Option<&'a [u8]>,
    resolve: &'a Resolver<'a>,
    buffers: Vec<OnceCell<Vec<u8>>>,
    unpacked_views: Vec<OnceCell<Vec<u8>>>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(
        name: &'a str,
        bytes: &'a [u8],
        resolve: &'a Resolver<'a>,
        limits: &'a Limits,
    ) -> Result<Self, AssetError> {
        let budget = Budget::new(name, limits);
        budget.file_bytes.spend(bytes.len())?;
        let (root, binary_chunk) = container::parse(name, bytes, limits)?;
        let buffers = vec![OnceCell::new(); root.buffers.len()];
        let unpacked_views = vec![OnceCell::new(); root.buffer_views.len()];
        let warnings = RefCell::default();
        Ok(Self {
            name,
            root,
            limits,
            budget,
            is_emote: false,
            binary_chunk,
            resolve,
            buffers,
            unpacked_views,
            warnings,
        })
    }

    pub(super) fn invalid(&self, cause: impl AsRef<str>) -> AssetError {
        AssetError::invalid(self.name, cause)
    }

    /// Turns an error about something inside the file into one about the file.
    pub(super) fn blame(&self, what: &str, error: &AssetError) -> AssetError {
        AssetError::new(self.name, error.kind(), format!("{what}: {}", error.cause()))
    }

    /// Notes something mended or ignored, once however often it happens.
    pub(super) fn warn(&self, warning: impl Into<String>) {
        const MOST_WARNINGS: usize = 64;
        let (warning, mut warnings) = (warning.into(), self.warnings.borrow_mut());
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// Follows an index that the file gives.
    pub(super) fn item<'l, T>(&self, list: &'l [T], kind: &str, index: usize) -> Result<&'l T, AssetError> {
        list.get(index).ok_or_else(|| self.invalid(format!("{kind} {index} does not exist")))
    }

    /// As much of an extension of the whole file as `T` describes.
    pub(super) fn extension<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, AssetError> {
        let Some(all) = self.root.extensions.as_ref().filter(|all| all.get().starts_with('{')) else { return Ok(None) };
        let bad = |error: &dyn std::fmt::Display| self.invalid(format!("bad {name}: {:.300}", error.to_string()));
        let all: BTreeMap<String, &RawValue> = serde_json::from_str(all.get()).map_err(|error| bad(&error))?;
        let parse =
            |json: &&RawValue| serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json.get()));
        all.get(name).map(parse).transpose().map_err(|error| bad(&error))
    }

    pub(super) fn accessor(&self, index: usize) -> Result<&Accessor, AssetError> {
        self.item(&self.root.accessors, "accessor", index)
    }

    pub(super) fn fetch(&self, uri: &str) -> Result<Vec<u8>, AssetError> {
        match Uri::parse(uri).map_err(|fault| self.invalid(format!("the URI \"{uri:.80}\" {fault}")))? {
            Uri::Data(bytes) => Ok(bytes),
            Uri::Relative(path) => {
                let bytes = (self.resolve)(&path).map_err(|error| self.blame(&path, &error))?;
                self.budget.file_bytes.spend(bytes.len())?;
                Ok(bytes)
            }
        }
    }

    /// The bytes of a buffer view.
    pub(super) fn view(&self, index: usize) -> Result<&[u8], AssetError> {
        let view = self.item(&self.root.buffer_views, "buffer view", index)?;
        let Some(packing) = &view.extensions.meshopt else {
            return self.range(view.buffer, view.byte_offset, view.byte_length);
        };
        get_or_load(&self.unpacked_views[index], || {
            let packed = self.range(packing.buffer, packing.byte_offset, packing.byte_length)?;
            self.budget.unpacked_bytes.spend(packing.count.saturating_mul(packing.byte_stride))?;
            meshopt::unpack(packing, packed).map_err(|fault| self.invalid(format!("buffer view {index}: {fault}")))
        })
    }

    fn range(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8], AssetError> {
        let range = self.buffer(buffer)?.get(offset..).and_then(|rest| rest.get(..length));
        range.ok_or_else(|| self.invalid(format!("a buffer view reaches past the end of buffer {buffer}")))
    }

    fn buffer(&self, index: usize) -> Result<&[u8], AssetError> {
        match (&self.item(&self.root.buffers, "buffer", index)?.uri, self.binary_chunk) {
            (Some(uri), _) => get_or_load(&self.buffers[index], || self.fetch(uri)),
            (None, Some(chunk)) if index == 0 => Ok(chunk),
            (None, _) => Err(self.invalid(format!("buffer {index} has no data"))),
        }
    }
}

fn get_or_load(
    cell: &OnceCell<Vec<u8>>,
    load: impl FnOnce() -> Result<Vec<u8>, AssetError>,
) -> Result<&[u8], AssetError> {
    if let Some(bytes) = cell.get() {
        return Ok(bytes);
    }
    let bytes = load()?;
    Ok(cell.get_or_init(|| bytes))
}
