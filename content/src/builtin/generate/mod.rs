//! The built-in wardrobe as a content folder in memory.

/// A file that is made when it is read.
pub(crate) struct GeneratedFile {
    pub(crate) path: String,
    pub(crate) generate: Box<dyn Fn() -> Vec<u8> + Send + Sync>,
}

pub(crate) fn files() -> Vec<GeneratedFile> {
    Vec::new()
}
