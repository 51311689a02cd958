//! The meshes, textures, materials and bindings in the backend: each made once, and counted by its users.

use std::sync::Arc;

use super::pool::Pool;
use crate::asset::{Material, Mesh, Texture};
use crate::backend::{
    Binding, BindingHandle, BoundJoint, Command, MaterialHandle, MeshHandle, Part, Surface, TextureHandle,
};
use crate::base::{AssetId, JointTier};
use crate::description::FaceFeature;
use crate::loading::{OutfitPart, Placing};
use crate::report::Pools;

#[derive(Clone, PartialEq, Eq, Hash)]
enum MaterialKey {
    Cel(AssetId),
    Face { texture: AssetId, mask: Option<AssetId>, feature: FaceFeature },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct BindingKey {
    model: AssetId,
    part: u16,
    bearer: AssetId,
    placing: Placing,
    mesh: AssetId,
}

/// How one avatar's part differs from its model's.
#[derive(Clone, Default)]
pub(crate) struct PartVariant {
    /// What expressions have made of its material.
    pub(crate) material: Option<Arc<Material>>,
    /// The same vertices with other triangles.
    pub(crate) mesh: Option<Arc<Mesh>>,
}

impl PartVariant {
    pub(crate) fn mesh<'a>(&'a self, part: &'a OutfitPart) -> &'a Arc<Mesh> {
        self.mesh.as_ref().unwrap_or(&part.model_part().mesh)
    }
}

#[derive(Default)]
pub(crate) struct GpuAssets {
    meshes: Pool<AssetId, Mesh>,
    textures: Pool<AssetId, Texture>,
    materials: Pool<MaterialKey, Surface>,
    bindings: Pool<BindingKey, Binding>,
    bytes: usize,
    /// Bytes of meshes and textures created in this frame.
    pub(crate) uploaded: usize,
}

impl GpuAssets {
    /// Whether wearing a part would upload nothing.
    pub(crate) fn has(&self, part: &OutfitPart) -> bool {
        self.meshes.has(&part.model_part().mesh.id()) && self.materials.has(&material_key(part))
    }

    /// The part as a part with no region yet. What the backend lacks is added to `commands`.
    pub(crate) fn acquire(&mut self, part: &OutfitPart, commands: &mut Vec<Command>) -> Part {
        self.acquire_variant(part, &PartVariant::default(), commands)
    }

    /// Like [`acquire`](Self::acquire). Avatars with equal variants share them.
    pub(crate) fn acquire_variant(
        &mut self,
        part: &OutfitPart,
        variant: &PartVariant,
        commands: &mut Vec<Command>,
    ) -> Part {
        let mut uploaded = 0;
        let binding = self.bindings.acquire(binding_key(part, variant.mesh(part).id()), |handle| {
            let mesh = variant.mesh(part);
            let mesh = self.meshes.acquire(mesh.id(), |handle| {
                uploaded += mesh.bytes();
                commands.push(Command::CreateMesh(MeshHandle(handle), Arc::clone(mesh)));
                Arc::clone(mesh)
            });
            let binding = Arc::new(bind(part, MeshHandle(mesh)));
            commands.push(Command::CreateBinding(BindingHandle(handle), Arc::clone(&binding)));
            binding
        });
        let varied = variant.material.as_ref().filter(|_| part.face.is_none());
        let key = varied.map_or_else(|| material_key(part), |material| MaterialKey::Cel(material.id()));
        let material = self.materials.acquire(key, |handle| {
            let store = |texture: &Arc<Texture>| {
                TextureHandle(self.textures.acquire(texture.id(), |handle| {
                    uploaded += texture.bytes();
                    commands.push(Command::CreateTexture(TextureHandle(handle), Arc::clone(texture)));
                    Arc::clone(texture)
                }))
            };
            let surface = Arc::new(match &part.face {
                Some((face, feature)) => Surface::face(face, *feature, store),
                None => Surface::cel(varied.unwrap_or(&part.model_part().material), store),
            });
            commands.push(Command::CreateMaterial(MaterialHandle(handle), Arc::clone(&surface)));
            surface
        });
        self.bytes += uploaded;
        self.uploaded += uploaded;
        Part { outline: part.outline, ..Part::new(BindingHandle(binding), MaterialHandle(material), 0) }
    }

    pub(crate) fn release(&mut self, part: &Part) {
        self.bindings.release(part.binding.0);
        self.materials.release(part.material.0);
    }

    pub(crate) fn binding(&self, handle: BindingHandle) -> &Binding {
        self.bindings.value(handle.0)
    }

    /// Destroys what nobody uses, users before what they use.
    pub(crate) fn sweep(&mut self, commands: &mut Vec<Command>) {
        self.bindings.sweep(|handle, binding| {
            commands.push(Command::DestroyBinding(BindingHandle(handle)));
            self.meshes.release(binding.mesh().0);
        });
        self.materials.sweep(|handle, surface| {
            commands.push(Command::DestroyMaterial(MaterialHandle(handle)));
            surface.textures().for_each(|texture| self.textures.release(texture.0));
        });
        self.meshes.sweep(|handle, mesh| {
            commands.push(Command::DestroyMesh(MeshHandle(handle)));
            self.bytes -= mesh.bytes();
        });
        self.textures.sweep(|handle, texture| {
            commands.push(Command::DestroyTexture(TextureHandle(handle)));
            self.bytes -= texture.bytes();
        });
    }

    /// The commands that give an empty backend all of them.
    pub(crate) fn recreate(&self, commands: &mut Vec<Command>) {
        commands.extend(self.meshes.iter().map(|(handle, it)| Command::CreateMesh(MeshHandle(handle), it)));
        commands.extend(self.textures.iter().map(|(handle, it)| Command::CreateTexture(TextureHandle(handle), it)));
        commands.extend(self.materials.iter().map(|(handle, it)| Command::CreateMaterial(MaterialHandle(handle), it)));
        commands.extend(self.bindings.iter().map(|(handle, it)| Command::CreateBinding(BindingHandle(handle), it)));
    }

    pub(crate) fn count(&self, pools: &mut Pools) {
        pools.meshes = self.meshes.len();
        pools.textures = self.textures.len();
        pools.materials = self.materials.len();
        pools.bindings = self.bindings.len();
        pools.asset_bytes = self.bytes;
    }
}

fn material_key(part: &OutfitPart) -> MaterialKey {
    match &part.face {
        Some((face, feature)) => MaterialKey::Face {
            texture: face.texture.id(),
            mask: face.mask.as_ref().map(|mask| mask.id()),
            feature: *feature,
        },
        None => MaterialKey::Cel(part.fitted.materials[usize::from(part.index)]),
    }
}

fn binding_key(part: &OutfitPart, mesh: AssetId) -> BindingKey {
    BindingKey {
        model: part.fitted.model.id(),
        part: part.index,
        bearer: part.fitted.bearer,
        placing: part.placing,
        mesh,
    }
}

fn bind(part: &OutfitPart, mesh: MeshHandle) -> Binding {
    let (offsets, springs) = match part.placing {
        Placing::Rigid => ([0; 2], None),
        Placing::Springs(first) => ([0; 2], Some(usize::from(first))),
        Placing::Prop(first) => (first, None),
    };
    let joints = |tier| {
        let bound =
            part.model_part().joints.iter().map(|&(joint, matrix)| part.fitted.fit.bind(joint, matrix, tier, springs));
        bound
            .map(|(slot, inverse_bind)| BoundJoint { slot: slot as u16 + offsets[tier as usize], inverse_bind })
            .collect()
    };
    Binding::new(mesh, joints(JointTier::Full)).with_reduced(joints(JointTier::Reduced))
}
