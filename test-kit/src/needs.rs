//! Things that a machine may lack.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// What a test needs. If that is missing, it says that the test is skipped and gives `None`; in CI it panics.
pub fn or_skip<T>(what: &str, found: Result<T, impl Display>) -> Option<T> {
    let skip = |cause| {
        assert!(std::env::var_os("CI").is_none(), "CI needs {what}: {cause}");
        eprintln!("skipped: this needs {what}: {cause}");
    };
    found.map_err(skip).ok()
}

/// The folder of real files, [`or_skip`].
pub fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("THRONG_CORPUS").unwrap_or_default();
    or_skip("the corpus in THRONG_CORPUS", Path::new(&folder).canonicalize())
}
