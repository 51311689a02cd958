//! The way in for models and images.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use throng_core::{AssetError, Limits, Model, Texture, TextureRole};

use crate::files::{read_file, read_within};
use crate::gltf::{self, EmoteClips, Resolver};
use crate::image::{EncodedImage, TextureCache};

/// Reads glTF and GLB models, and PNG, JPEG, WebP and KTX2 images, within [`Limits`].
///
/// An image that many files embed is decoded once and shared for as long as anything uses it. Clones of an importer
/// share those images, and may work on several threads at once.
///
/// ```no_run
/// # fn main() -> Result<(), throng_core::AssetError> {
/// let model = throng_content::Importer::default().model_from_file("hat.glb".as_ref())?;
/// for warning in model.warnings() {
///     eprintln!("{warning}");
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Default)]
pub struct Importer {
    limits: Limits,
    textures: Arc<TextureCache>,
}

impl Importer {
    /// An importer that refuses whatever is past `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, textures: Arc::default() }
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Reads a glTF or GLB file. It may refer to files in its own folder and below.
    ///
    /// # Errors
    /// A file that is absent, unreadable, invalid or past a limit, or that requires an unsupported extension.
    pub fn model_from_file(&self, path: &Path) -> Result<Model, AssetError> {
        let folder = path.parent().unwrap_or(path);
        let bytes = read_file(path, &self.limits)?;
        self.model(&path.display().to_string(), &bytes, &|relative| read_within(folder, relative, &self.limits))
    }

    /// Reads glTF or GLB bytes. Errors call them `name`.
    ///
    /// `resolve` supplies the files that the model refers to. It is given a decoded path relative to the model, with
    /// `/` between its segments; never an absolute path, a URL or a path with `..`.
    ///
    /// # Errors
    /// As for [`model_from_file`](Self::model_from_file), and whatever `resolve` gives.
    pub fn model(
        &self,
        name: &str,
        bytes: &[u8],
        resolve: &dyn Fn(&str) -> Result<Vec<u8>, AssetError>,
    ) -> Result<Model, AssetError> {
        gltf::import(name, bytes, resolve, &self.limits, &self.textures)
    }

    /// Reads the part of an emote's file that belongs to the avatar that plays it.
    pub(crate) fn emote_model(
        &self,
        name: &str,
        bytes: &[u8],
        resolve: &Resolver,
        clips: Option<&EmoteClips>,
    ) -> Result<Model, AssetError> {
        gltf::import_emote(name, bytes, resolve, &self.limits, &self.textures, clips)
    }

    /// Reads a PNG, JPEG, WebP or KTX2 image. Errors call it `name`.
    ///
    /// # Errors
    /// An image that is broken, in another format or past a limit.
    pub fn texture(&self, name: &str, bytes: &[u8], role: TextureRole) -> Result<Arc<Texture>, AssetError> {
        self.textures.texture(EncodedImage::open(name, bytes, &self.limits)?, role.into(), &self.limits)
    }
}

impl fmt::Debug for Importer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Importer").field("limits", &self.limits).finish_non_exhaustive()
    }
}
