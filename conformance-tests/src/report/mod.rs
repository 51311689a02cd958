//! What a run found, and the forms that it is written in.

mod json;
mod junit;
mod outcome;
mod text;

use std::io;
use std::path::Path;

pub use self::outcome::{CaseReport, Report, Status};
use crate::output::write_atomically;

impl Report {
    /// Writes the report as JSON. The file appears whole or not at all.
    pub fn write_json(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), format!("{:#}\n", json::render(self)).as_bytes())
    }

    /// Writes the report as JUnit XML. The file appears whole or not at all.
    pub fn write_junit(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), &junit::render(self)?)
    }
}
