//! What the commands so far have built, and the checks that keep bad ones from a device.

mod far;
mod store;

use std::sync::{Arc, Weak};

use rayon::prelude::*;

use self::far::FarTable;
use self::store::Store;
use super::appearance::Appearance;
use super::command::{Binding, Colors, Command, MAX_PARTS, Part};
use super::error::BackendError;
use super::far::PoseLoop;
use super::frame::{Frame, SkinJob};
use super::handle::{AvatarSlot, BindingHandle, LoopHandle, MAX_AVATARS, MaterialHandle, MeshHandle, TextureHandle};
use super::surface::Surface;
use crate::asset::{Area, FAR_LEVEL, Mesh, Texture};
use crate::base::{JointTier, MAX_AVATAR_JOINTS};
use crate::view::View;

const TIERS: [JointTier; 2] = [JointTier::Full, JointTier::Reduced];

/// Lists shorter than this are checked on one thread.
const CHECKS_PER_TASK: usize = 4096;

/// What the commands so far have built. A frame that passes [`apply`](Self::apply) names nothing out of range.
pub struct Tables {
    last_sequence: Option<u64>,
    lifeline: Option<Weak<()>>,
    gvb_vertices: u32,
    meshes: Store<Arc<Mesh>>,
    textures: Store<Arc<Texture>>,
    materials: Store<Arc<Surface>>,
    bindings: Store<BindingEntry>,
    avatars: Vec<Option<AvatarEntry>>,
    /// For each slot and tier, the joints that a job must bring; apart from `avatars` so that checks stay in cache.
    joints_needed: Vec<Option<[u16; 2]>>,
    avatar_count: usize,
    far: FarTable,
}

/// A stored binding, with its mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BindingEntry {
    /// The binding.
    pub binding: Arc<Binding>,
    /// The mesh that it names.
    pub mesh: Arc<Mesh>,
    joints_needed: [u16; 2],
}

/// A stored avatar.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AvatarEntry {
    /// Its level of detail.
    pub level: u8,
    /// The metres by which every vertex is pushed out along its normal as it is drawn, so that a coarse level covers
    /// as much of the picture as the full meshes would.
    pub swelling: f32,
    /// Its parts.
    pub parts: Vec<Part>,
    /// Its colours.
    pub colors: Colors,
    /// Its palette and its highlight.
    pub appearance: Appearance,
    /// The weights of its parts' morph targets, end to end. `None` if all are zero.
    pub morph_weights: Option<Arc<[f32]>>,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            last_sequence: None,
            lifeline: None,
            gvb_vertices: 0,
            meshes: Store::new("mesh"),
            textures: Store::new("texture"),
            materials: Store::new("material"),
            bindings: Store::new("binding"),
            avatars: Vec::new(),
            joints_needed: Vec::new(),
            avatar_count: 0,
            far: FarTable::new(),
        }
    }
}

impl Tables {
    /// Checks and applies each command, and calls `mirror` with it; then checks the jobs and instances.
    ///
    /// After an error, from a check or from `mirror`, only a frame that starts with [`Command::Reset`] is accepted.
    pub fn apply(
        &mut self,
        frame: &Frame,
        mut mirror: impl FnMut(&Self, &Command) -> Result<(), BackendError>,
    ) -> Result<(), BackendError> {
        let same_sender = self.lifeline.as_ref().map(Weak::as_ptr) == frame.lifeline.as_ref().map(Weak::as_ptr);
        let follows = self.last_sequence.take().map(|last| last.wrapping_add(1)) == Some(frame.sequence);
        if !(follows && same_sender || matches!(frame.commands.first(), Some(Command::Reset))) {
            return Err(BackendError::OutOfStep(frame.sequence));
        }
        for command in &frame.commands {
            self.apply_command(command)?;
            mirror(self, command)?;
        }
        self.lifeline.clone_from(&frame.lifeline);
        self.check_work(frame)?;
        self.last_sequence = Some(frame.sequence);
        Ok(())
    }

    /// Accepts no more frames until one starts with [`Command::Reset`]. A backend calls it when its own work fails.
    pub fn mark_out_of_step(&mut self) {
        self.last_sequence = None;
    }

    /// Whether the world that sent the frames has been dropped, so that the backend may free everything.
    pub fn is_abandoned(&self) -> bool {
        self.lifeline.as_ref().is_some_and(|lifeline| lifeline.strong_count() == 0)
    }

    /// Whether no mesh, texture, material, binding, loop or avatar is stored.
    pub fn is_empty(&self) -> bool {
        let assets = self.meshes.len() + self.textures.len() + self.materials.len() + self.bindings.len();
        assets + self.far.loops.len() + self.avatar_count == 0
    }

    /// How many vertices the Global Vertex Buffer holds.
    pub fn gvb_vertices(&self) -> u32 {
        self.gvb_vertices
    }

    /// How many avatars are stored.
    pub fn avatar_count(&self) -> usize {
        self.avatar_count
    }

    /// Every stored avatar's slot is below this, which never falls before a reset.
    pub fn slot_count(&self) -> usize {
        self.avatars.len()
    }

    /// A stored mesh.
    pub fn mesh(&self, handle: MeshHandle) -> Option<&Arc<Mesh>> {
        self.meshes.get(handle.0)
    }

    /// A stored texture.
    pub fn texture(&self, handle: TextureHandle) -> Option<&Arc<Texture>> {
        self.textures.get(handle.0)
    }

    /// A stored material.
    pub fn material(&self, handle: MaterialHandle) -> Option<&Arc<Surface>> {
        self.materials.get(handle.0)
    }

    /// A stored binding.
    pub fn binding(&self, handle: BindingHandle) -> Option<&BindingEntry> {
        self.bindings.get(handle.0)
    }

    /// A stored loop.
    pub fn pose_loop(&self, handle: LoopHandle) -> Option<&Arc<PoseLoop>> {
        self.far.loops.get(handle.0)
    }

    /// What a far avatar plays; `None` unless it has been placed, and so is drawn.
    pub fn far_loop(&self, slot: AvatarSlot) -> Option<LoopHandle> {
        self.far.poses(slot)
    }

    /// How many far avatars are placed.
    pub fn far_count(&self) -> usize {
        self.far.placed
    }

    /// A stored avatar.
    pub fn avatar(&self, slot: AvatarSlot) -> Option<&AvatarEntry> {
        self.avatars.get(slot.0 as usize)?.as_ref()
    }

    /// For each part of an avatar, the weights of its morph targets. They are empty where nothing is to be morphed.
    pub fn morph_weights<'a>(&'a self, avatar: &'a AvatarEntry) -> impl Iterator<Item = &'a [f32]> {
        let mut rest = avatar.morph_weights.as_deref().unwrap_or_default();
        avatar.parts.iter().map(move |part| {
            let count = if rest.is_empty() { 0 } else { self.morph_count(part) };
            rest.split_off(..count).filter(|own| own.iter().any(|&weight| weight != 0.0)).unwrap_or_default()
        })
    }

    /// The joints that a job for an avatar must bring.
    pub fn joints_needed(&self, slot: AvatarSlot, tier: JointTier) -> Option<u16> {
        Some((*self.joints_needed.get(slot.0 as usize)?)?[tier as usize])
    }

    /// How many weights an avatar's morph targets take.
    pub fn morph_targets(&self, avatar: &AvatarEntry) -> usize {
        avatar.parts.iter().map(|part| self.morph_count(part)).sum()
    }

    fn avatar_mut(&mut self, slot: AvatarSlot) -> Result<&mut AvatarEntry, BackendError> {
        self.avatars.get_mut(slot.0 as usize).and_then(Option::as_mut).ok_or_else(|| no_avatar(slot))
    }

    fn morph_count(&self, part: &Part) -> usize {
        self.binding(part.binding).map_or(0, |entry| entry.mesh.morphs().target_count())
    }

    fn set_morph_weights(&mut self, avatar: AvatarSlot, weights: &Arc<[f32]>) -> Result<(), BackendError> {
        let targets = self.morph_targets(self.avatar(avatar).ok_or_else(|| no_avatar(avatar))?);
        if !weights.is_empty() && weights.len() != targets {
            let cause = format!("avatar {} has {targets} morph targets, not {}", avatar.0, weights.len());
            return Err(BackendError::Invalid(cause));
        }
        self.avatar_mut(avatar)?.morph_weights = (!weights.is_empty()).then(|| Arc::clone(weights));
        Ok(())
    }

    fn apply_command(&mut self, command: &Command) -> Result<(), BackendError> {
        match command {
            Command::Reset => *self = Self::default(),
            Command::ResizeGvb(vertices) => self.resize_gvb(*vertices)?,
            Command::CreateMesh(handle, mesh) => self.meshes.create(handle.0, Arc::clone(mesh))?,
            Command::DestroyMesh(handle) => drop(self.meshes.destroy(handle.0)?),
            Command::CreateTexture(handle, texture) => self.textures.create(handle.0, Arc::clone(texture))?,
            Command::DestroyTexture(handle) => drop(self.textures.destroy(handle.0)?),
            Command::CreateMaterial(handle, surface) => {
                surface.textures().try_for_each(|texture| self.textures.require(texture.0).map(drop))?;
                self.materials.create(handle.0, Arc::clone(surface))?;
                surface.textures().for_each(|texture| self.textures.count_users(texture.0, 1));
            }
            Command::DestroyMaterial(handle) => {
                self.materials
                    .destroy(handle.0)?
                    .textures()
                    .for_each(|texture| self.textures.count_users(texture.0, -1));
            }
            Command::CreateBinding(handle, binding) => self.create_binding(*handle, binding)?,
            Command::DestroyBinding(handle) => {
                self.meshes.count_users(self.bindings.destroy(handle.0)?.binding.mesh().0, -1);
            }
            Command::CreateLoop(handle, poses) => self.far.loops.create(handle.0, Arc::clone(poses))?,
            Command::DestroyLoop(handle) => drop(self.far.loops.destroy(handle.0)?),
            Command::PlaceFar(instances) => instances.iter().try_for_each(|instance| self.far.place(instance))?,
            Command::SetParts { avatar, level, parts } => self.set_parts(*avatar, *level, parts)?,
            Command::SetColors(avatar, colors) => self.avatar_mut(*avatar)?.colors = *colors,
            Command::SetAppearance(avatar, appearance) => {
                if appearance.highlight.is_some_and(|highlight| !highlight.is_valid()) {
                    return Err(BackendError::Invalid(format!("the highlight of avatar {} is out of range", avatar.0)));
                }
                self.avatar_mut(*avatar)?.appearance.clone_from(appearance);
            }
            Command::SetMorphWeights(avatar, weights) => self.set_morph_weights(*avatar, weights)?,
            Command::RemoveAvatar(avatar) => drop(self.take_avatar(*avatar).ok_or_else(|| no_avatar(*avatar))?),
        }
        Ok(())
    }

    fn resize_gvb(&mut self, vertices: u32) -> Result<(), BackendError> {
        if vertices < self.gvb_vertices {
            for avatar in self.avatars.iter().flatten() {
                avatar.parts.iter().try_for_each(|part| self.check_region(part, avatar.level, vertices).map(drop))?;
            }
        }
        self.gvb_vertices = vertices;
        Ok(())
    }

    fn check_region(&self, part: &Part, level: u8, gvb_vertices: u32) -> Result<&BindingEntry, BackendError> {
        let entry = self.bindings.require(part.binding.0)?;
        let end = u64::from(part.first_vertex) + u64::from(entry.mesh.vertex_count(level));
        if end > u64::from(gvb_vertices) {
            return Err(BackendError::Invalid(format!("a region ends at vertex {end}, past the GVB's {gvb_vertices}")));
        }
        Ok(entry)
    }

    fn create_binding(&mut self, handle: BindingHandle, binding: &Arc<Binding>) -> Result<(), BackendError> {
        let mesh = Arc::clone(self.meshes.require(binding.mesh().0)?);
        let count = mesh.source_joints().len();
        for joints in TIERS.map(|tier| binding.joints(tier)) {
            if joints.len() != count || joints.iter().any(|joint| usize::from(joint.slot) >= MAX_AVATAR_JOINTS) {
                let cause = format!("binding {} needs {count} joints, in slots below {MAX_AVATAR_JOINTS}", handle.0);
                return Err(BackendError::Invalid(cause));
            }
        }
        let joints_needed =
            TIERS.map(|tier| binding.joints(tier).iter().map(|joint| joint.slot + 1).max().unwrap_or(0));
        self.bindings.create(handle.0, BindingEntry { binding: Arc::clone(binding), mesh, joints_needed })?;
        self.meshes.count_users(binding.mesh().0, 1);
        Ok(())
    }

    fn set_parts(&mut self, avatar: AvatarSlot, level: u8, parts: &[Part]) -> Result<(), BackendError> {
        if avatar.0 >= MAX_AVATARS || level > FAR_LEVEL || parts.len() > MAX_PARTS {
            let cause = format!("slot {}, level {level} or {} parts is out of range", avatar.0, parts.len());
            return Err(BackendError::Invalid(cause));
        }
        let mut needed = [0; 2];
        for part in parts {
            self.materials.require(part.material.0)?;
            let entry = self.check_region(part, level, self.gvb_vertices)?;
            needed = [0, 1].map(|tier| entry.joints_needed[tier].max(needed[tier]));
        }
        let mut entry = self.take_avatar(avatar).unwrap_or(AvatarEntry {
            level,
            swelling: 0.0,
            parts: vec![],
            colors: Colors::WHITE,
            appearance: Appearance::default(),
            morph_weights: None,
        });
        let areas = parts.iter().filter_map(|part| Some(self.bindings.get(part.binding.0)?.mesh.areas(level)));
        (entry.level, entry.swelling) = (level, if level == FAR_LEVEL { 0.0 } else { Area::swelling(level, areas) });
        entry.morph_weights = None;
        entry.parts = parts.to_vec();
        self.count_users_of(parts, 1);

        let slot = avatar.0 as usize;
        if slot >= self.avatars.len() {
            self.avatars.resize_with(slot + 1, || None);
            self.joints_needed.resize(slot + 1, None);
        }
        (self.avatars[slot], self.joints_needed[slot]) = (Some(entry), Some(needed));
        self.avatar_count += 1;
        if level == FAR_LEVEL { self.far.add(avatar, needed[JointTier::Reduced as usize]) } else { Ok(()) }
    }

    fn take_avatar(&mut self, avatar: AvatarSlot) -> Option<AvatarEntry> {
        let entry = self.avatars.get_mut(avatar.0 as usize)?.take()?;
        self.joints_needed[avatar.0 as usize] = None;
        self.avatar_count -= 1;
        self.far.remove(avatar);
        self.count_users_of(&entry.parts, -1);
        Some(entry)
    }

    fn count_users_of(&mut self, parts: &[Part], change: i32) {
        for part in parts {
            self.bindings.count_users(part.binding.0, change);
            self.materials.count_users(part.material.0, change);
        }
    }

    fn check_work(&self, frame: &Frame) -> Result<(), BackendError> {
        let needed = |avatar: AvatarSlot| self.joints_needed.get(avatar.0 as usize).copied().flatten();
        let is_sound = |job: &SkinJob| {
            needed(job.avatar).is_some_and(|needed| needed[job.tier as usize] <= job.joint_count)
                && job.joint_range().end <= frame.joints.len()
        };
        if let Some(job) = frame.skin_jobs.par_iter().with_min_len(CHECKS_PER_TASK).find_any(|job| !is_sound(job)) {
            needed(job.avatar).ok_or_else(|| no_avatar(job.avatar))?;
            return Err(BackendError::Invalid(format!("the job for avatar {} lacks joints", job.avatar.0)));
        }
        for draw in &frame.views {
            let cascades = frame.views.get(draw.view.shadow_views()).filter(|it| it.len() <= View::MAX_CASCADES);
            if !cascades.is_some_and(|cascades| cascades.iter().all(|it| it.view.is_depth_only())) {
                return Err(BackendError::Invalid("a view's shadows come from up to four depth-only views".into()));
            }
            let instances = draw.instances.par_iter().with_min_len(CHECKS_PER_TASK);
            if let Some(instance) = instances.find_any(|instance| needed(instance.avatar).is_none()) {
                return Err(no_avatar(instance.avatar));
            }
        }
        Ok(())
    }
}

fn no_avatar(avatar: AvatarSlot) -> BackendError {
    BackendError::Invalid(format!("avatar {} does not exist", avatar.0))
}

#[cfg(test)]
mod tests;
