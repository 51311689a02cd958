//! What a run found, and the forms that it is written in.

mod json;
mod junit;
mod outcome;
mod text;

use std::io;
use std::path::Path;

pub use self::outcome::{CaseReport, Report, Status};

impl Report {
    /// Writes the report as JSON. A file appears whole or not at all; a pipe or a device is written through.
    pub fn write_json(&self, path: impl AsRef<Path>) -> io::Result<()> {
        throng_files::write(path.as_ref(), |file| writeln!(file, "{:#}", json::render(self)))
    }

    /// Writes the report as JUnit XML. A file appears whole or not at all; a pipe or a device is written through.
    pub fn write_junit(&self, path: impl AsRef<Path>) -> io::Result<()> {
        throng_files::write(path.as_ref(), |file| file.write_all(&junit::render(self)?))
    }
}
