//! Files that the user drops on the window.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use throng_core::{AssetSource, Item, Urn};

use crate::extension::has_extension;
use crate::inspect::Kind;
use crate::options::Content;

/// Makes a wearable, a body or an emote of a file, whichever it looks like.
pub(super) fn import(content: &Content, path: &Path) -> Result<Arc<Item>> {
    ensure!(path.is_file(), "{}: not a file; drop a model, a clip, a zip or a face image", path.display());
    if has_extension(path, &["zip"]) {
        return match content.emote(path).ok().filter(|urn| content.load_emote(urn).is_ok()) {
            Some(urn) => describe(content, urn),
            None => content.wearable(path, || None),
        };
    }
    let guess = || Kind::guess(&content.importer.model_from_file(path)?, &content.importer);
    let kind = if has_extension(path, &["png"]) { Kind::Wearable } else { guess()? };
    let urn = match kind {
        Kind::Wearable => return content.wearable(path, || None),
        Kind::Body => content.body(path)?,
        Kind::Emote => content.emote(path)?,
    };
    describe(content, urn)
}

fn describe(content: &Content, urn: Urn) -> Result<Arc<Item>> {
    Ok(content.source.describe(&[urn]).pop().context("the source gave no answer")??)
}
