//! A BVH file as words, with errors that name their line.

use std::fmt::Display;

use throng_core::AssetError;

/// Names are copied into warnings and errors, so a huge one would multiply.
const LONGEST_NAME_BYTES: usize = 256;
/// Words of their own, with or without spaces around them.
const MARKS: [char; 3] = ['{', '}', ':'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) struct Words<'a> {
    pub(super) file: &'a str,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub(super) fn new(file: &'a str, text: &'a str) -> Self {
        Self { file, text, rest: text }
    }

    /// Skips space and comments.
    pub(super) fn is_at_end(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            if !self.rest.starts_with('#') && !self.rest.starts_with("//") {
                return self.rest.is_empty();
            }
            self.rest = self.rest.trim_start_matches(|letter: char| !LINE_ENDS.contains(&letter));
        }
    }

    pub(super) fn word(&mut self) -> Result<&'a str, AssetError> {
        if self.is_at_end() {
            return Err(AssetError::invalid(self.file, "the file is cut short"));
        }
        let end = self.rest.find(|letter: char| is_space(letter) || MARKS.contains(&letter));
        Ok(self.take(end.map_or(self.rest.len(), |end| end.max(1))))
    }

    /// Takes the next word if it is this one, in any case.
    pub(super) fn accept(&mut self, keyword: &str) -> bool {
        let before = self.rest;
        let is_there = self.word().is_ok_and(|word| word.eq_ignore_ascii_case(keyword));
        if !is_there {
            self.rest = before;
        }
        is_there
    }

    pub(super) fn expect(&mut self, keyword: &str) -> Result<(), AssetError> {
        let word = self.word()?;
        if word.eq_ignore_ascii_case(keyword) { Ok(()) } else { Err(self.unexpected(word, keyword)) }
    }

    /// The rest of the line, or what comes before a brace. Names such as `Bip01 L Hand` have spaces.
    pub(super) fn name(&mut self) -> &'a str {
        let end = self.rest.find(['\n', '\r', '{']).unwrap_or(self.rest.len());
        let name = self.take(end).trim_matches(|letter: char| is_space(letter) || letter == '"');
        &name[..name.floor_char_boundary(LONGEST_NAME_BYTES)]
    }

    /// A finite number. Exporters that follow the locale write a comma for the point.
    pub(super) fn number(&mut self) -> Result<f32, AssetError> {
        let word = self.word()?;
        let number = word.parse::<f32>().or_else(|_| word.replace(',', ".").parse());
        number.ok().filter(|number| number.is_finite()).ok_or_else(|| self.unexpected(word, "a number"))
    }

    pub(super) fn count(&mut self) -> Result<usize, AssetError> {
        let word = self.word()?;
        word.parse().map_err(|_| self.unexpected(word, "a count"))
    }

    pub(super) fn unexpected(&self, word: &str, wanted: &str) -> AssetError {
        self.invalid(format!("expected {wanted}, found \"{word:.40}\""))
    }

    /// An error at the word that was read last.
    pub(super) fn invalid(&self, cause: impl Display) -> AssetError {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let line = 1 + read.matches('\n').count().max(read.matches('\r').count());
        AssetError::invalid(self.file, format!("line {line}: {cause}"))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

/// Old tools end a file with zeros or Ctrl+Z.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}
