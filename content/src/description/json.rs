//! A forgiving view of a JSON file in which every value knows its line.
//!
//! Values stay slices of the text until they are asked for. Unknown fields therefore cost no memory, and a fault in
//! one entry of a list does not spoil the others.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::value::RawValue;
use throng_core::{AssetError, AssetErrorKind, Category, CategorySet, Limits};

use super::{MAX_ENTRIES, text};
use crate::json_size::JsonSize;

/// Well-formed JSON within the limits.
pub(crate) struct Document<'a> {
    name: &'a str,
    text: Cow<'a, str>,
    line_ends: OnceCell<Vec<usize>>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(name: &'a str, bytes: &'a [u8], limits: &Limits) -> Result<Self, AssetError> {
        AssetError::check_limit(name, "bytes", bytes.len(), limits.file_bytes)?;
        let text = text::decode(bytes).map_err(|text::NotText { line, encoding }| {
            AssetError::invalid(name, format!("line {line}: this is not {encoding} text; save the file as UTF-8"))
        })?;
        let depth = JsonSize::measure(text.as_bytes()).depth;
        AssetError::check_limit(name, "levels of JSON nesting", depth, limits.json_depth)?;
        let document = Self { name, text, line_ends: OnceCell::new() };
        document.check_syntax()?;
        Ok(document)
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { document: self, text: self.text.trim() }
    }

    fn check_syntax(&self) -> Result<(), AssetError> {
        if self.text.trim().is_empty() {
            return Err(AssetError::invalid(self.name, "it is empty"));
        }
        serde_json::from_str::<&RawValue>(&self.text).map(drop).map_err(|error| {
            let (line, column, message) = (error.line(), error.column(), error.to_string());
            let cause = message.split(" at line ").next().unwrap_or_default();
            let hint = self.hint(line, column);
            AssetError::invalid(self.name, format!("line {line}, column {column}: not valid JSON: {cause}{hint}"))
        })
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
            _ => "",
        }
    }

    fn error_at(&self, offset: usize, kind: AssetErrorKind, cause: impl Display) -> AssetError {
        let line_ends = self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(end, _)| end).collect());
        let line = 1 + line_ends.partition_point(|&end| end < offset);
        AssetError::new(self.name, kind, format!("line {line}: {cause}"))
    }
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    text: &'a str,
}

impl<'a> Node<'a> {
    /// The value as it was written.
    #[cfg(feature = "server")]
    pub(crate) fn source(self) -> &'a str {
        self.text
    }

    pub(crate) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(crate) fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub(crate) fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub(crate) fn invalid(self, cause: impl Display) -> AssetError {
        self.error(AssetErrorKind::Invalid, cause)
    }

    pub(crate) fn error(self, kind: AssetErrorKind, cause: impl Display) -> AssetError {
        self.document.error_at(self.text.as_ptr().addr() - self.document.text.as_ptr().addr(), kind, cause)
    }

    pub(crate) fn expected(self, what: &str) -> AssetError {
        let found = match self.text {
            _ if self.is_object() => "an object".into(),
            _ if self.is_list() => "a list".into(),
            text => text.chars().filter(|c| !c.is_control()).take(40).collect::<String>(),
        };
        self.invalid(format!("expected {what}, found {found}"))
    }

    /// The node of a value inside this one, unless it is `null`.
    fn child(self, raw: &'a RawValue) -> Option<Self> {
        (raw.get() != "null").then_some(Self { text: raw.get(), ..self })
    }

    pub(crate) fn object(self) -> Result<Object<'a>, AssetError> {
        self.check_length("fields", MAX_ENTRIES)?;
        let fields: BTreeMap<String, &RawValue> = self.parse("an object")?;
        let fields = fields.into_iter().filter_map(|(key, raw)| Some((key, self.child(raw)?))).collect();
        Ok(Object { node: self, fields })
    }

    /// The entries of a list, without its nulls. A lone value counts as a list of one.
    pub(crate) fn list(self) -> Result<Vec<Self>, AssetError> {
        self.list_of("entries", MAX_ENTRIES)
    }

    /// The same, for a list that may have `limit` entries. Messages call them `what`.
    pub(crate) fn list_of(self, what: &str, limit: usize) -> Result<Vec<Self>, AssetError> {
        if !self.is_list() {
            return Ok(vec![self]);
        }
        self.check_length(what, limit)?;
        Ok(self.parse::<Vec<&RawValue>>("a list")?.into_iter().filter_map(|raw| self.child(raw)).collect())
    }

    /// An entry in memory is twenty times the shortest one in JSON, so they are counted first.
    fn check_length(self, what: &str, limit: usize) -> Result<(), AssetError> {
        if self.text.len() / 2 <= limit {
            return Ok(());
        }
        match JsonSize::measure(self.text.as_bytes()).outer_commas + 1 {
            length if length > limit.max(1) => {
                Err(self.error(AssetErrorKind::OverLimit, format!("{length} {what}; the limit is {limit}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn string(self) -> Result<String, AssetError> {
        self.parse("text")
    }

    /// A finite number, which may be in quotes.
    pub(crate) fn number(self) -> Result<f32, AssetError> {
        self.unquoted().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    /// A boolean, which may be in quotes or written as 0 or 1.
    pub(crate) fn boolean(self) -> Result<bool, AssetError> {
        match self.unquoted() {
            "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    fn unquoted(self) -> &'a str {
        self.text.trim_matches('"').trim()
    }

    fn parse<T: serde::Deserialize<'a>>(self, what: &str) -> Result<T, AssetError> {
        serde_json::from_str(self.text).map_err(|_| self.expected(what))
    }
}

/// An object's fields, without the null ones. Lookups ignore case and underscores, so `body_shape` is `bodyShape`.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) fields: Vec<(String, Node<'a>)>,
}

impl<'a> Object<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        fn letters(key: &str) -> impl Iterator<Item = u8> {
            key.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
        }
        let exact = self.fields.iter().find(|(name, _)| name == key);
        exact.or_else(|| self.fields.iter().find(|(name, _)| letters(name).eq(letters(key)))).map(|&(_, node)| node)
    }

    /// The first of several alternative fields that is there.
    pub(crate) fn any(&self, keys: &[&str]) -> Option<Node<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    pub(crate) fn require(&self, key: &str) -> Result<Node<'a>, AssetError> {
        self.get(key).ok_or_else(|| self.node.invalid(format!("\"{key}\" is missing")))
    }

    /// A list that may be left out.
    pub(crate) fn list(&self, key: &str) -> Result<Vec<Node<'a>>, AssetError> {
        self.get(key).map_or(Ok(Vec::new()), Node::list)
    }

    /// The first of several alternative fields that holds some text. For labels, which may reach a terminal.
    pub(crate) fn label(&self, keys: &[&str]) -> Option<String> {
        keys.iter()
            .filter_map(|key| self.get(key)?.string().ok())
            .map(|text| text::label(&text))
            .find(|text| !text.is_empty())
    }

    pub(crate) fn boolean(&self, key: &str, default: bool) -> Result<bool, AssetError> {
        self.get(key).map_or(Ok(default), Node::boolean)
    }

    /// A list of categories. Unknown ones are skipped: no item can be in them, so hiding them changes nothing.
    pub(crate) fn categories(&self, key: &str) -> Result<CategorySet, AssetError> {
        self.list(key)?
            .into_iter()
            .filter_map(|node| node.string().map(|name| name.parse::<Category>().ok()).transpose())
            .collect()
    }
}
