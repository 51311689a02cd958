//! Morph weights, expressions and gazes; and the winding of parts that a clip mirrors.

use std::cell::LazyCell;
use std::sync::Arc;

use specs::prelude::*;

use super::face_mix::FaceMix;
use crate::animation::{Animator, Layers, widen};
use crate::asset::LookAt;
use crate::backend::{AvatarSlot, BoundJoint};
use crate::base::{JointMatrix, JointTier};
use crate::components::{FacePose, Gaze};
use crate::report::CrowdError;
use crate::resources::{
    Changes, CommandQueue, Events, FaceQueue, GpuAssets, GpuAvatars, PartVariant, Reassessments, SlotMap,
};
use crate::state::{AttachedProp, FaceExtras, PoseSchedule, RigBinding, WorldTransform, WornOutfit};

/// Bounds grow in steps of this many metres, so that speech does not change them in every frame.
const REACH_STEP: f32 = 1.0 / 32.0;

/// Works out the faces that a host, a clip or new parts have changed. Nobody else is visited.
#[derive(SystemData)]
pub(super) struct PoseFaces<'a> {
    slots: ReadExpect<'a, SlotMap>,
    poses: ReadStorage<'a, FacePose>,
    outfits: ReadStorage<'a, WornOutfit>,
    props: ReadStorage<'a, AttachedProp>,
    animators: ReadStorage<'a, Animator>,
    transforms: ReadStorage<'a, WorldTransform>,
    bindings: WriteStorage<'a, RigBinding>,
    schedules: WriteStorage<'a, PoseSchedule>,
    changes: WriteExpect<'a, Changes>,
    queue: WriteExpect<'a, FaceQueue>,
    avatars: WriteExpect<'a, GpuAvatars>,
    assets: WriteExpect<'a, GpuAssets>,
    commands: WriteExpect<'a, CommandQueue>,
    reassessments: WriteExpect<'a, Reassessments>,
    events: WriteExpect<'a, Events>,
}

impl PoseFaces<'_> {
    pub(super) fn run(mut self) {
        let mut due = self.changes.faces.read(&self.poses, &self.queue.due);
        due.retain(|&index| {
            let is_valid = self.slots.at(index).is_none_or(|(_, it)| self.poses.get(it).is_none_or(FacePose::is_valid));
            if is_valid {
                self.queue.refused.remove(index);
            }
            let Some((slot, entity)) = self.slots.at(index) else { return false };
            if !is_valid && !self.queue.refused.add(index) {
                self.events.refuse(entity, CrowdError::InvalidFace);
            }
            self.pose(slot, entity, is_valid)
        });
        self.queue.due = due;
    }

    /// Returns whether the face may change by itself, and so is due again in the next frame.
    fn pose(&mut self, slot: AvatarSlot, entity: Entity, is_valid: bool) -> bool {
        let Some(WornOutfit { outfit, .. }) = self.outfits.get(entity) else { return false };
        let (index, prop, neutral) = (entity.id() as usize, self.props.get(entity), FacePose::new());
        let host = self.poses.get(entity).filter(|_| is_valid).unwrap_or(&neutral);
        let (animator, binding) = (&self.animators.as_slice()[index], &self.bindings.as_slice()[index]);
        let (rig, joints) = (outfit.locomotion.rig(), LazyCell::new(|| binding.joints(animator)));
        let own = (&outfit.parts, animator.layers(&outfit.locomotion));
        let held = prop.map(|it| (&it.parts, Layers::single(&it.prop.clip, animator.prop_time())));
        let mut is_live = animator.changes_parts();
        is_live |= prop.is_some_and(|it| it.prop.clip.mirrors || !it.prop.clip.face.is_empty());

        let (mut weights, mut extras, mut number, mut is_stale) = (Vec::new(), FaceExtras::default(), 0, false);
        for (parts, layers) in [Some(own), held].iter().flatten() {
            let may_mirror = layers.clips().any(|(clip, ..)| clip.mirrors);
            for parts in parts.chunk_by(|a, b| Arc::ptr_eq(&a.fitted, &b.fitted)) {
                let model = &parts[0].fitted.model;
                let slot_of = |joint| rig.find(model.skeleton().name(joint)).filter(|_| !parts[0].fitted.is_attached);
                let mix = FaceMix::new(model, layers, host, |look_at: &LookAt, point| {
                    let head = self.transforms.as_slice()[index].0.to_affine() * widen(&joints[slot_of(look_at.head)?]);
                    let point = head.inverse().transform_point3(point);
                    point.is_finite().then(|| look_at.angles_to(model.skeleton(), point))
                });
                is_live |= model.look_at().is_some() && matches!(host.gaze, Gaze::At(_));
                extras.eyes.extend(mix.eyes().filter_map(|(joint, rotation)| Some((slot_of(joint)?, rotation))));
                for part in parts {
                    let (first, model_part) = (weights.len(), part.model_part());
                    mix.add_weights(part, &mut weights);
                    let [low, high] = model_part.mesh.morphs().offsets(&weights[first..]);
                    extras.morph_reach =
                        extras.morph_reach.max(high.max(-low).length() * model_part.mesh.metres_per_unit());

                    let bound = self.assets.binding(self.avatars.parts(slot)[number].part.binding);
                    let is_inside_out = may_mirror
                        && is_mirrored(&joints, bound.joints(JointTier::Full)) != model_part.mesh.is_wound_for_mirror();
                    let mesh = is_inside_out.then(|| Arc::clone(model_part.mesh.inside_out()));
                    let (variant, commands) =
                        (PartVariant { material: mix.material(part), mesh }, &mut self.commands.commands);
                    is_stale |= self.avatars.vary_part((slot, number), part, variant, &mut self.assets, commands);
                    number += 1;
                }
            }
        }
        drop(joints);
        extras.morph_reach = ((extras.morph_reach / REACH_STEP).ceil() * REACH_STEP).min(1e9);
        is_stale |= self.avatars.set_morph_weights(slot, &weights);
        if self.bindings.as_mut_slice()[index].set_face(extras) {
            self.reassessments.0.push(entity);
            is_stale = true;
        }
        self.schedules.as_mut_slice()[index].is_stale |= is_stale;
        is_live
    }
}

/// Whether all the joints of a mesh mirror it.
fn is_mirrored(joints: &[JointMatrix], bound: &[BoundJoint]) -> bool {
    let sign = |matrix: &JointMatrix| widen(matrix).matrix3.determinant();
    bound.iter().all(|it| sign(&joints[usize::from(it.slot)]) * sign(&it.inverse_bind) < 0.0)
}
