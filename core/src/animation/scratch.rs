//! From layers to matrices.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{DVec3, Vec2};

use super::kernel::{Columns, Locals, MatrixRows, concatenate};
use super::keyframes::Cursor;
use super::lanes::{Group, LANES, MAX_GROUPS};
use super::layers::{Layer, Layers, Stance};
use super::mask::BoneMask;
use super::pose::Pose;
use super::rig::Rig;
use super::sidestep::sidestep;
use crate::base::{JointMatrix, JointTier, MAX_AVATAR_JOINTS};

/// The working memory of posing, so that a pose allocates nothing. Each thread needs one.
#[derive(Debug)]
pub(crate) struct Scratch {
    level: Level,
    buffers: Box<Buffers>,
}

#[derive(Debug)]
struct Buffers {
    locals: [Group; MAX_GROUPS],
    local_matrices: [MatrixRows; MAX_GROUPS],
    models: [Columns; MAX_AVATAR_JOINTS + 1],
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self::for_level(Level::new())
    }

    pub(super) fn for_level(level: Level) -> Self {
        let buffers = Buffers {
            locals: Zeroable::zeroed(),
            local_matrices: Zeroable::zeroed(),
            models: [Columns::IDENTITY; MAX_AVATAR_JOINTS + 1],
        };
        Self { level, buffers: Box::new(buffers) }
    }

    /// Writes the avatar-space matrices of a tier's slots to the start of `out`. Clips of other rigs are ignored.
    pub(crate) fn pose(&mut self, rig: &Rig, layers: &Layers<'_>, tier: JointTier, out: &mut [JointMatrix]) {
        if layers.stance.sidestep != 0.0 {
            return self.pose_adjusted(rig, layers, tier, &mut |_| {}, out);
        }
        let out = &mut out[..rig.len(tier)];
        let groups = out.len().div_ceil(LANES);
        // Most poses are one clip, which can go from keys to matrices without leaving the registers.
        if let Some(layer) = layers.only().filter(|layer| layer.clip.rig == rig.id()) {
            let cursor = layer.clip.keys.cursor(layer.time);
            dispatch!(self.level, simd => sample_matrices(simd, &cursor, &mut self.buffers.local_matrices[..groups]));
        } else {
            self.blend(rig, layers, groups);
            self.convert(groups);
        }
        self.concatenate(rig, out);
        layers.stance.take_travel_from(out);
    }

    /// Like [`pose`](Self::pose), but lets a host change the local transforms first. It sees every slot, in any tier.
    pub(crate) fn pose_adjusted(
        &mut self,
        rig: &Rig,
        layers: &Layers<'_>,
        tier: JointTier,
        adjust: &mut dyn FnMut(&mut Pose<'_>),
        out: &mut [JointMatrix],
    ) {
        let out = &mut out[..rig.len(tier)];
        let groups = rig.len(JointTier::Full).div_ceil(LANES);
        self.blend(rig, layers, groups);
        let (pose, Stance { travelled, sidestep: radians }) =
            (&mut Pose::new(rig, &mut self.buffers.locals[..groups]), layers.stance);
        if travelled != Vec2::ZERO {
            let roots = (0..rig.slots.len()).filter(|&slot| rig.slots[slot].parent.is_none());
            roots.for_each(|root| pose.shift(root, -DVec3::new(travelled.x.into(), 0.0, travelled.y.into())));
        }
        if radians != 0.0 {
            sidestep(pose, radians.into());
        }
        adjust(pose);
        self.convert(groups);
        self.concatenate(rig, out);
        for matrix in out.iter_mut().filter(|matrix| !matrix.0.iter().all(|value| value.is_finite())) {
            *matrix = JointMatrix::zeroed();
        }
    }

    // Each stage is dispatched alone, so that its loop has all the registers.

    fn blend(&mut self, rig: &Rig, layers: &Layers<'_>, groups: usize) {
        dispatch!(self.level, simd => blend_layers(simd, rig, layers, &mut self.buffers.locals[..groups]));
    }

    fn convert(&mut self, groups: usize) {
        let Buffers { locals, local_matrices, .. } = &mut *self.buffers;
        dispatch!(self.level, simd => convert_to_matrices(simd, &locals[..groups], local_matrices));
    }

    fn concatenate(&mut self, rig: &Rig, out: &mut [JointMatrix]) {
        let Buffers { local_matrices, models, .. } = &mut *self.buffers;
        dispatch!(self.level, simd => concatenate(simd, local_matrices, &rig.parent_links, models, out));
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn sample_matrices<S: Simd>(simd: S, cursor: &Cursor<'_>, matrices: &mut [MatrixRows]) {
    for (group, rows) in matrices.iter_mut().enumerate() {
        Locals::sample(simd, cursor, group).store_matrices(rows);
    }
}

#[inline(always)]
fn convert_to_matrices<S: Simd>(simd: S, locals: &[Group], matrices: &mut [MatrixRows]) {
    for (locals, rows) in locals.iter().zip(matrices) {
        Locals::load(simd, locals).store_matrices(rows);
    }
}

#[inline(always)]
fn blend_layers<S: Simd>(simd: S, rig: &Rig, layers: &Layers<'_>, locals: &mut [Group]) {
    let mut layers = layers.iter().filter(|layer| layer.clip.rig == rig.id()).peekable();
    let base = match layers.next_if(|layer| layer.blend.is_opaque()) {
        Some(layer) => layer.clip.keys.cursor(layer.time),
        None => rig.rest_keys.cursor(0.0),
    };
    for (group, locals) in locals.iter_mut().enumerate() {
        Locals::sample(simd, &base, group).store(locals);
    }
    for (earlier_blends, &Layer { clip, time, blend }) in layers.enumerate() {
        let cursor = clip.keys.cursor(time);
        // A clip of one pose has no first pose to differ from.
        let reference = if clip.duration() > 0.0 { &clip.keys } else { &rig.rest_keys };
        let reference = blend.is_additive.then(|| reference.cursor(0.0));
        for (group, locals) in locals.iter_mut().enumerate() {
            let mut weights = [blend.weight; LANES];
            if blend.mask != BoneMask::ALL {
                for (weight, &bone) in weights.iter_mut().zip(&rig.mask_bones[group]) {
                    *weight *= f32::from(blend.mask.contains(bone));
                }
            }
            let (under, weights) = (Locals::load(simd, locals), f32x8::load_array_ref(simd, &weights));
            let under = if earlier_blends > 0 { under.normalised() } else { under };
            let over = Locals::sample(simd, &cursor, group);
            match &reference {
                Some(reference) => under.add(Locals::sample(simd, reference, group), over.normalised(), weights),
                None => under.blend(over, weights),
            }
            .store(locals);
        }
    }
}
