//! The meshes, textures, materials and bindings in the backend: each made once, and counted by its users.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::IdPool;
use crate::asset::{Mesh, Texture};
use crate::backend::{
    Binding, BindingHandle, BoundJoint, Command, MaterialHandle, MeshHandle, Part, Surface, TextureHandle,
};
use crate::base::{AssetId, JointTier};
use crate::description::FaceFeature;
use crate::loading::{Piece, Placing};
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
    rig: AssetId,
    placing: Placing,
}

struct Resident<K, V> {
    key: K,
    value: Arc<V>,
    users: u32,
}

struct Pool<K, V> {
    handles: HashMap<K, u32>,
    residents: Vec<Option<Resident<K, V>>>,
    ids: IdPool,
    /// Handles that lost their last user in this frame. They may find another before it ends.
    unused: Vec<u32>,
}

impl<K, V> Default for Pool<K, V> {
    fn default() -> Self {
        Self { handles: HashMap::default(), residents: Vec::new(), ids: IdPool::default(), unused: Vec::new() }
    }
}

impl<K: Clone + Eq + Hash, V> Pool<K, V> {
    /// Adds a user. If there is nothing under the key, `make` is called with the new handle.
    fn acquire(&mut self, key: K, make: impl FnOnce(u32) -> Arc<V>) -> u32 {
        let handle = *self.handles.entry(key).or_insert_with_key(|key| {
            let handle = self.ids.take();
            if handle as usize == self.residents.len() {
                self.residents.push(None);
            }
            self.residents[handle as usize] = Some(Resident { key: key.clone(), value: make(handle), users: 0 });
            handle
        });
        self.resident(handle).users += 1;
        handle
    }

    fn release(&mut self, handle: u32) {
        let resident = self.resident(handle);
        resident.users -= 1;
        if resident.users == 0 {
            self.unused.push(handle);
        }
    }

    /// Removes what has no users.
    fn sweep(&mut self, mut removed: impl FnMut(u32, &V)) {
        for handle in self.unused.drain(..) {
            if let Some(resident) = self.residents[handle as usize].take_if(|resident| resident.users == 0) {
                self.handles.remove(&resident.key);
                self.ids.give(handle);
                removed(handle, &resident.value);
            }
        }
    }

    fn resident(&mut self, handle: u32) -> &mut Resident<K, V> {
        self.residents[handle as usize].as_mut().expect("the handle is in use")
    }

    fn iter(&self) -> impl Iterator<Item = (u32, Arc<V>)> {
        (0..).zip(&self.residents).filter_map(|(handle, it)| Some((handle, Arc::clone(&it.as_ref()?.value))))
    }
}

#[derive(Default)]
pub(crate) struct Residents {
    meshes: Pool<AssetId, Mesh>,
    textures: Pool<AssetId, Texture>,
    materials: Pool<MaterialKey, Surface>,
    bindings: Pool<BindingKey, Binding>,
    bytes: usize,
    /// Bytes of meshes and textures created in this frame.
    pub(crate) uploaded: usize,
}

impl Residents {
    /// Whether wearing a piece would upload nothing.
    pub(crate) fn has(&self, piece: &Piece) -> bool {
        self.meshes.handles.contains_key(&piece.part().mesh.id())
            && self.materials.handles.contains_key(&material_key(piece))
    }

    /// The piece as a part with no region yet. What the backend lacks is added to `commands`.
    pub(crate) fn acquire(&mut self, piece: &Piece, commands: &mut Vec<Command>) -> Part {
        let mut uploaded = 0;
        let binding = self.bindings.acquire(binding_key(piece), |handle| {
            let mesh = &piece.part().mesh;
            let mesh = self.meshes.acquire(mesh.id(), |handle| {
                uploaded += mesh.bytes();
                commands.push(Command::CreateMesh(MeshHandle(handle), Arc::clone(mesh)));
                Arc::clone(mesh)
            });
            let binding = Arc::new(bind(piece, MeshHandle(mesh)));
            commands.push(Command::CreateBinding(BindingHandle(handle), Arc::clone(&binding)));
            binding
        });
        let material = self.materials.acquire(material_key(piece), |handle| {
            let store = |texture: &Arc<Texture>| {
                TextureHandle(self.textures.acquire(texture.id(), |handle| {
                    uploaded += texture.bytes();
                    commands.push(Command::CreateTexture(TextureHandle(handle), Arc::clone(texture)));
                    Arc::clone(texture)
                }))
            };
            let surface = Arc::new(match &piece.face {
                Some((face, feature)) => Surface::face(face, *feature, store),
                None => Surface::cel(&piece.part().material, store),
            });
            commands.push(Command::CreateMaterial(MaterialHandle(handle), Arc::clone(&surface)));
            surface
        });
        self.bytes += uploaded;
        self.uploaded += uploaded;
        Part { outline: piece.outline, ..Part::new(BindingHandle(binding), MaterialHandle(material), 0) }
    }

    pub(crate) fn release(&mut self, part: &Part) {
        self.bindings.release(part.binding.0);
        self.materials.release(part.material.0);
    }

    pub(crate) fn binding(&self, handle: BindingHandle) -> &Binding {
        &self.bindings.residents[handle.0 as usize].as_ref().expect("the handle is in use").value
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
        pools.meshes = self.meshes.ids.in_use();
        pools.textures = self.textures.ids.in_use();
        pools.materials = self.materials.ids.in_use();
        pools.bindings = self.bindings.ids.in_use();
        pools.asset_bytes = self.bytes;
    }
}

fn material_key(piece: &Piece) -> MaterialKey {
    match &piece.face {
        Some((face, feature)) => MaterialKey::Face {
            texture: face.texture.id(),
            mask: face.mask.as_ref().map(|mask| mask.id()),
            feature: *feature,
        },
        None => MaterialKey::Cel(piece.fitted.materials[usize::from(piece.index)]),
    }
}

fn binding_key(piece: &Piece) -> BindingKey {
    BindingKey { model: piece.fitted.model.id(), part: piece.index, rig: piece.fitted.rig, placing: piece.placing }
}

fn bind(piece: &Piece, mesh: MeshHandle) -> Binding {
    let (offsets, springs) = match piece.placing {
        Placing::Rigid => ([0; 2], None),
        Placing::Springs(first) => ([0; 2], Some(usize::from(first))),
        Placing::Prop(first) => (first, None),
    };
    let joints = |tier| {
        let bound =
            piece.part().joints.iter().map(|&(joint, matrix)| piece.fitted.fit.bind(joint, matrix, tier, springs));
        bound
            .map(|(slot, inverse_bind)| BoundJoint { slot: slot as u16 + offsets[tier as usize], inverse_bind })
            .collect()
    };
    Binding::new(mesh, joints(JointTier::Full)).with_reduced(joints(JointTier::Reduced))
}
