//! The skeletons, clips, meshes and textures of one prepared asset: each once, and known by its number.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mesh::{Mesh, PreparedMesh};
use super::texture::Texture;
use crate::animation::{Clip, PreparedClip, PreparedSkeleton, Skeleton};
use crate::base::{AssetError, Limits};

pub(super) struct Shelf<T>(pub(super) Vec<Arc<T>>);

impl<T> Shelf<T> {
    fn put(&mut self, value: &Arc<T>, is_same: impl Fn(&T) -> bool) -> usize {
        self.0.iter().position(|known| is_same(known)).unwrap_or_else(|| {
            self.0.push(Arc::clone(value));
            self.0.len() - 1
        })
    }

    pub(super) fn get(&self, number: usize, asset: &str) -> Result<Arc<T>, AssetError> {
        self.0.get(number).cloned().ok_or_else(|| AssetError::invalid(asset, "it refers to a piece that it lacks"))
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Default)]
pub(super) struct Shelves {
    pub(super) skeletons: Shelf<Skeleton>,
    pub(super) clips: Shelf<Clip>,
    pub(super) meshes: Shelf<Mesh>,
    pub(super) textures: Shelf<Texture>,
}

/// Textures are kept apart, since assets share them.
#[derive(Serialize, Deserialize)]
pub(super) struct PreparedShelves {
    pub(super) skeletons: Vec<PreparedSkeleton>,
    /// Each with the number of its skeleton.
    clips: Vec<(usize, PreparedClip)>,
    meshes: Vec<PreparedMesh>,
}

impl Shelves {
    pub(super) fn skeleton(&mut self, skeleton: &Arc<Skeleton>) -> usize {
        self.skeletons.put(skeleton, |known| known.id() == skeleton.id())
    }

    pub(super) fn clip(&mut self, clip: &Arc<Clip>) -> usize {
        self.clips.put(clip, |known| (known.id(), known.name()) == (clip.id(), clip.name()))
    }

    pub(super) fn mesh(&mut self, mesh: &Arc<Mesh>) -> usize {
        self.meshes.put(mesh, |known| (known.id(), known.metres_per_unit()) == (mesh.id(), mesh.metres_per_unit()))
    }

    pub(super) fn texture(&mut self, texture: &Arc<Texture>) -> usize {
        self.textures.put(texture, |known| known.id() == texture.id())
    }

    pub(super) fn prepared(&mut self) -> PreparedShelves {
        let clips = self.clips.0.clone().into_iter().map(|it| (self.skeleton(it.skeleton()), PreparedClip::new(&it)));
        PreparedShelves {
            clips: clips.collect(),
            skeletons: self.skeletons.0.iter().map(|skeleton| PreparedSkeleton::new(skeleton)).collect(),
            meshes: self.meshes.0.iter().map(|mesh| PreparedMesh::new(mesh)).collect(),
        }
    }
}

impl PreparedShelves {
    pub(super) fn build(self, name: &str, textures: Vec<Arc<Texture>>, limits: &Limits) -> Result<Shelves, AssetError> {
        AssetError::check_limit(name, "meshes", self.meshes.len(), limits.parts)?;
        AssetError::check_limit(name, "skeletons", self.skeletons.len(), limits.parts)?;
        let skeletons = shelf(self.skeletons, |skeleton| skeleton.build(limits))?;
        let clips = shelf(self.clips, |(skeleton, clip)| clip.build(&skeletons.get(skeleton, name)?, limits))?;
        AssetError::check_limit(name, "animation keys", clips.0.iter().map(|it| it.key_count()).sum(), limits.keys)?;
        let meshes = shelf(self.meshes, |mesh| mesh.build(name, limits))?;
        Ok(Shelves { skeletons, clips, meshes, textures: Shelf(textures) })
    }
}

fn shelf<P, T>(prepared: Vec<P>, build: impl Fn(P) -> Result<T, AssetError>) -> Result<Shelf<T>, AssetError> {
    prepared.into_iter().map(|it| build(it).map(Arc::new)).collect::<Result<_, _>>().map(Shelf)
}
