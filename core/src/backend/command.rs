//! The commands that change what a backend holds.

use std::sync::Arc;

use super::appearance::Appearance;
use super::far::{FarInstance, PoseLoop};
use super::handle::{AvatarSlot, BindingHandle, LoopHandle, MaterialHandle, MeshHandle, TextureHandle};
use super::surface::Surface;
use crate::asset::{Mesh, Texture, Tint};
use crate::base::{JointMatrix, JointTier};

/// The most parts that one avatar can have.
pub const MAX_PARTS: usize = 1024;

/// One change to what a backend holds. Nothing may be created twice, or destroyed while something refers to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Forgets everything, and empties the Global Vertex Buffer (GVB).
    Reset,
    /// Sets how many vertices the GVB holds. Those that remain keep their values.
    ///
    /// It grows before the commands that use the new room, and shrinks after those that vacate its end: no avatar's
    /// region may reach past the new end. A backend gives back the memory that is no longer needed.
    ResizeGvb(u32),
    /// Stores a mesh.
    CreateMesh(MeshHandle, Arc<Mesh>),
    /// Frees a mesh.
    DestroyMesh(MeshHandle),
    /// Stores a texture.
    CreateTexture(TextureHandle, Arc<Texture>),
    /// Frees a texture.
    DestroyTexture(TextureHandle),
    /// Stores a material.
    CreateMaterial(MaterialHandle, Arc<Surface>),
    /// Frees a material.
    DestroyMaterial(MaterialHandle),
    /// Stores a binding.
    CreateBinding(BindingHandle, Arc<Binding>),
    /// Frees a binding.
    DestroyBinding(BindingHandle),
    /// Stores a loop of poses.
    CreateLoop(LoopHandle, Arc<PoseLoop>),
    /// Frees a loop.
    DestroyLoop(LoopHandle),
    /// Says what an avatar is made of, and creates the avatar if its slot is empty. No vertices move.
    SetParts {
        /// Whose parts they are.
        avatar: AvatarSlot,
        /// The level of detail at which all of them are skinned and drawn.
        level: u8,
        /// All of its parts.
        parts: Vec<Part>,
    },
    /// Sets the colours of an avatar that exists. They start white.
    SetColors(AvatarSlot, Colors),
    /// Sets the palette and the highlight of an avatar that exists. It starts with neither.
    SetAppearance(AvatarSlot, Appearance),
    /// Sets the weights with which later jobs morph an avatar that exists: one for each morph target of each of its
    /// parts, in order, or none to make all zero. [`SetParts`](Self::SetParts) makes them zero. No vertices move.
    SetMorphWeights(AvatarSlot, Arc<[f32]>),
    /// Places avatars whose level is [`FAR_LEVEL`](crate::FAR_LEVEL). From now on every view draws those that it sees,
    /// with no job or instance, until [`SetParts`](Self::SetParts) takes their places away.
    PlaceFar(Vec<FarInstance>),
    /// Empties an avatar's slot.
    RemoveAvatar(AvatarSlot),
}

/// One mesh of one avatar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The mesh, and how it follows the avatar's joints.
    pub binding: BindingHandle,
    /// Its look.
    pub material: MaterialHandle,
    /// Where its region of the GVB starts. The length is the mesh's vertex count at the avatar's level.
    pub first_vertex: u32,
    /// Whether it may have an outline. Faces and blended parts never do.
    pub outline: bool,
}

impl Part {
    /// A part that may have an outline.
    pub fn new(binding: BindingHandle, material: MaterialHandle, first_vertex: u32) -> Self {
        Self { binding, material, first_vertex, outline: true }
    }
}

/// What drives one joint of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundJoint {
    /// Which of the avatar's joint matrices it follows.
    pub slot: u16,
    /// From the mesh's space to that joint's.
    pub inverse_bind: JointMatrix,
}

/// A mesh fitted to a skeleton. All avatars that wear the mesh on that skeleton share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    mesh: MeshHandle,
    tiers: [Vec<BoundJoint>; 2],
}

impl Binding {
    /// Takes one entry for each of the mesh's joints, and uses them in both tiers.
    pub fn new(mesh: MeshHandle, joints: Vec<BoundJoint>) -> Self {
        Self { mesh, tiers: [joints.clone(), joints] }
    }

    /// Sets other entries for [`JointTier::Reduced`].
    #[must_use]
    pub fn with_reduced(mut self, joints: Vec<BoundJoint>) -> Self {
        self.tiers[JointTier::Reduced as usize] = joints;
        self
    }

    /// The mesh.
    pub fn mesh(&self) -> MeshHandle {
        self.mesh
    }

    /// One entry for each of the mesh's joints.
    pub fn joints(&self, tier: JointTier) -> &[BoundJoint] {
        &self.tiers[tier as usize]
    }
}

/// An avatar's colours, in linear light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colors([[f32; 3]; 3]);

impl Colors {
    /// The colours of a new avatar.
    pub const WHITE: Self = Self([[1.0; 3]; 3]);

    /// Takes all three colours.
    pub fn new(skin: [f32; 3], hair: [f32; 3], eyes: [f32; 3]) -> Self {
        Self([skin, hair, eyes])
    }

    /// The colour that a tint stands for.
    pub fn get(&self, tint: Tint) -> [f32; 3] {
        self.0[tint as usize]
    }
}
