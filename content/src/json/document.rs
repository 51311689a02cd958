//! A JSON file that is read piece by piece, so that a bad entry spoils no other and every error has its line.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use throng_core::{AssetError, AssetErrorKind, Limits};

use super::bounds::Bounds;
use super::fields::Fields;

/// The most avatars or items in one file, and entries in one list.
pub(crate) const MAX_ENTRIES: usize = 250_000;
/// The most JSON for one avatar or item. In memory, a value may take twenty times the room of its text.
const MAX_ENTRY_BYTES: usize = 1 << 20;

/// A value of a [`Document`] that is still text.
pub(crate) type Raw<'a> = &'a RawValue;

pub(crate) fn is_object(value: Raw) -> bool {
    value.get().starts_with('{')
}

pub(crate) fn is_list(value: Raw) -> bool {
    value.get().starts_with('[')
}

pub(crate) struct Document<'a> {
    name: &'a str,
    text: Cow<'a, str>,
    line_ends: OnceCell<Vec<usize>>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(name: &'a str, bytes: &'a [u8], limits: &Limits) -> Result<Self, AssetError> {
        AssetError::check_limit(name, "bytes", bytes.len(), limits.file_bytes)?;
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        let document = Self { name, text, line_ends: OnceCell::new() };
        // Zeros surround the letters of UTF-16 that has no byte-order mark.
        let starts_as_json = document.text.trim_start_matches(['\0', ' ', '\t', '\r', '\n']).starts_with(['{', '[']);
        if !starts_as_json && (is_damaged || document.text.contains('\0')) {
            return Err(AssetError::invalid(name, "it is a binary file, not JSON"));
        }
        if is_damaged {
            let line = document.line_at(document.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            let cause = format!("line {line}: this is not {} text; save the file as UTF-8", encoding.name());
            return Err(AssetError::invalid(name, cause));
        }
        match Bounds::depth(limits.json_depth).check(name, &document.text) {
            // Other faults are told by what reads the value, and do no harm in one that nothing reads.
            Err(error) if error.kind() == AssetErrorKind::OverLimit => Err(error),
            _ => Ok(document),
        }
    }

    /// The outermost value, if the whole file is well formed.
    pub(crate) fn root(&self) -> Result<Raw<'_>, AssetError> {
        if self.text.trim().is_empty() {
            return Err(AssetError::invalid(self.name, "it is empty"));
        }
        serde_json::from_str(&self.text).map_err(|error| {
            let (line, column, cause) = (error.line(), error.column(), cause(&error));
            let hint = self.hint(line, column);
            AssetError::invalid(self.name, format!("line {line}, column {column}: not valid JSON: {cause}{hint}"))
        })
    }

    /// Reads an object into a struct.
    pub(crate) fn read<'v, T: Deserialize<'v>>(&self, object: Raw<'v>) -> Result<T, AssetError> {
        let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(object.get()));
        read.map(|Fields(value)| value).map_err(|error| {
            let line = self.line_of(object) + error.inner().line().saturating_sub(1);
            let path = if error.path().iter().len() == 0 { String::new() } else { format!("{}: ", error.path()) };
            AssetError::invalid(self.name, format!("line {line}: {path:.200}{:.400}", cause(error.inner())))
        })
    }

    /// The entries of a list that may be left out, without its nulls. A lone value counts as a list of one.
    pub(crate) fn entries<'v>(&self, list: impl Into<Option<Raw<'v>>>) -> Result<Vec<Raw<'v>>, AssetError> {
        let list = match list.into() {
            Some(list) if is_list(list) => list,
            lone => return Ok(Vec::from_iter(lone)),
        };
        let invalid = |error| self.invalid(list, cause(&error));
        // These take no memory, so counting comes before allocation.
        let count = serde_json::from_str::<Vec<IgnoredAny>>(list.get()).map_err(invalid)?.len();
        self.check_limit(list, "entries", count, MAX_ENTRIES)?;
        Ok(serde_json::from_str::<Vec<Option<Raw>>>(list.get()).map_err(invalid)?.into_iter().flatten().collect())
    }

    /// Call this on an avatar or an item before reading its fields into memory.
    pub(crate) fn check_entry(&self, entry: Raw) -> Result<(), AssetError> {
        self.check_limit(entry, "bytes of JSON in one entry", entry.get().len(), MAX_ENTRY_BYTES)
    }

    pub(crate) fn check_limit(&self, at: Raw, what: &str, count: usize, limit: usize) -> Result<(), AssetError> {
        AssetError::check_limit(self.name, what, count, limit)
            .map_err(|error| self.error(at, error.kind(), error.cause()))
    }

    pub(crate) fn invalid(&self, at: Raw, cause: impl Display) -> AssetError {
        self.error(at, AssetErrorKind::Invalid, cause)
    }

    fn error(&self, at: Raw, kind: AssetErrorKind, cause: impl Display) -> AssetError {
        AssetError::new(self.name, kind, format!("line {}: {cause}", self.line_of(at)))
    }

    /// Names the habits from other languages that most often break hand-written JSON.
    fn hint(&self, line: usize, column: usize) -> &'static str {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let Some((before, after)) = self.text.split_at_checked((start + column).saturating_sub(1)) else { return "" };
        match after.chars().next() {
            Some(']' | '}') if before.trim_end().ends_with(',') => " (remove the comma after the last entry)",
            Some('N' | 'I') => " (JSON has no NaN or Infinity)",
            Some('`') => " (remove the Markdown fence around it)",
            Some('/' | '#') => " (JSON has no comments)",
            Some('\'' | '“' | '”' | '‘' | '’') => " (use straight double quotes)",
            _ if self.text.contains('\0') => " (save the file as UTF-8)",
            _ => "",
        }
    }

    fn line_of(&self, value: Raw) -> usize {
        self.line_at(value.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn line_at(&self, offset: usize) -> usize {
        let line_ends = self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(end, _)| end).collect());
        1 + line_ends.partition_point(|&end| end < offset)
    }
}

/// The message without its position, which counts from the start of the piece and not of the file.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().trim_end_matches(&format!(" at line {} column {}", error.line(), error.column())).into()
}
