//! What the reports on models and on profiles have in common.

pub(super) trait Report: serde::Serialize {
    /// Lines for a person to read.
    fn lines(&self) -> Vec<String>;

    /// How many things `--strict` objects to.
    fn findings(&self) -> usize;
}
