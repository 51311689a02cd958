//! The way in for models and images.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use throng_core::{AssetError, Bone, Limits, Model, Texture, TextureRole};

use crate::bvh;
use crate::files::{read_file, read_within};
use crate::gltf::{self, EmoteClips, Resolver};
use crate::image::{EncodedImage, TextureCache};

/// Reads glTF, GLB and VRM models, VRMA and BVH clips, and PNG, JPEG, WebP and KTX2 images, within [`Limits`].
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
    bone_names: Arc<[(Bone, String)]>,
}

impl Importer {
    /// An importer that refuses whatever is past `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Says what bones are called, for a rig whose names do not reveal them. In a file that has a node of such a name,
    /// it wins over any other. Several rigs' names may be given together.
    #[must_use]
    pub fn with_bone_names(self, names: impl IntoIterator<Item = (Bone, impl Into<String>)>) -> Self {
        Self { bone_names: names.into_iter().map(|(bone, name)| (bone, name.into())).collect(), ..self }
    }

    /// The limits that it was made with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Reads a glTF, GLB, VRM, VRMA or BVH file. It may refer to files in its own folder and below, in any case.
    ///
    /// # Errors
    /// A file that is absent, unreadable, invalid or past a limit, or that requires an unsupported extension.
    pub fn model_from_file(&self, path: &Path) -> Result<Model, AssetError> {
        let folder = path.parent().unwrap_or(path);
        let bytes = read_file(path, &self.limits)?;
        self.model(&path.display().to_string(), &bytes, &|relative| read_within(folder, relative, &self.limits))
    }

    /// Reads a file for [`Emote::from_model`](throng_core::Emote::from_model) or, with a `clip`, for
    /// [`Emote::from_clip`](throng_core::Emote::from_clip). Spare copies of the armature, and the partner in a social
    /// emote, are left out.
    ///
    /// # Errors
    /// As for [`model_from_file`](Self::model_from_file).
    pub fn emote_model_from_file(&self, path: &Path, clip: Option<&str>) -> Result<Model, AssetError> {
        let (folder, chosen) = (path.parent().unwrap_or(path), clip.map(|clip| EmoteClips::Chosen(clip.into())));
        let bytes = read_file(path, &self.limits)?;
        let resolve = |relative: &str| read_within(folder, relative, &self.limits);
        self.emote_model(&path.display().to_string(), &bytes, &resolve, chosen.as_ref())
    }

    /// Reads the bytes of any of those files. Errors call them `name`.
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
        if bvh::is_bvh(name, bytes) {
            return bvh::import(name, bytes, &self.limits, &self.bone_names);
        }
        gltf::import(name, bytes, resolve, &self.limits, &self.textures, &self.bone_names)
    }

    /// Reads the part of an emote's file that belongs to the avatar that plays it.
    pub(crate) fn emote_model(
        &self,
        name: &str,
        bytes: &[u8],
        resolve: &Resolver,
        clips: Option<&EmoteClips>,
    ) -> Result<Model, AssetError> {
        if bvh::is_bvh(name, bytes) {
            return bvh::import(name, bytes, &self.limits, &self.bone_names);
        }
        gltf::import_emote(name, bytes, resolve, &self.limits, &self.textures, &self.bone_names, clips)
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
