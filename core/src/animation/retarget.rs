//! Plays one humanoid's clip on another. It happens while baking, so a frame pays nothing.
//!
//! Each bone of the body turns, in the model's space, as far from its T-pose as the clip's bone does from its own.
//! That holds whatever the two rigs' axes are, and whatever joints one has between bones or in place of them.

use glam::{DMat3, DQuat, DVec3, DVec4, Quat};

use super::bone::Bone;
use super::channel::Property;
use super::clip::Clip;
use super::curve::{Curve, Side, nearer_sign};
use super::humanoid::{Convention, NEARLY_ALONG, body_axes};
use super::rig::Rig;
use super::t_pose::{Placed, TPose, place};
use super::transform::JointTransform;

pub(super) struct Retarget<'a> {
    clip: &'a Clip,
    rig: &'a Rig,
    /// The clip's curves that move its bones, each with its joint.
    pub(super) curves: Vec<(usize, Curve<'a>)>,
    locals: Vec<JointTransform>,
    placed: Vec<Placed>,
    /// From the clip's space to one that is upright and faces +Z.
    turn: DQuat,
    from: TPose,
    to: TPose,
    /// For each of the rig's slots, its bone, and whether that must be placed as well as turned.
    slots: Vec<Option<(Bone, bool)>>,
    /// Whether the clip says where the hips are.
    places_hips: bool,
}

impl<'a> Retarget<'a> {
    /// Neither skeleton may lack a required bone.
    pub(super) fn new(clip: &'a Clip, rig: &'a Rig) -> Self {
        let (source, target) = (clip.skeleton(), rig.skeleton());
        let [is_source_exact, is_target_exact] =
            [source, target].map(|it| it.humanoid().convention == Convention::TPose);
        let is_exact = is_source_exact && is_target_exact;
        let (mut placed, mut turn) = (Vec::new(), source.humanoid().turn);
        place(target, target.humanoid().turn, &target.rest_pose(), &mut placed);
        let to = TPose::new(target, &placed, is_exact);

        let (curves, mut locals) = (bone_curves(clip, is_source_exact), source.rest_pose());
        place(source, turn, &locals, &mut placed);
        let axes =
            |placed: &[Placed]| body_axes(|bone| Some(placed[source.humanoid().joint(bone)?].matrix.translation));
        let is_upright = |axes: &DMat3| axes.y_axis.y > NEARLY_ALONG;
        if let Some(at_rest) =
            axes(&placed).filter(|it| source.humanoid().convention == Convention::Unknown && !is_upright(it))
        {
            // Either the rest pose is no pose at all, as in some motion captures, or the whole file has another up.
            curves.iter().for_each(|(joint, curve)| curve.assign(&mut locals[*joint], 0.0, Side::After));
            place(source, turn, &locals, &mut placed);
            if axes(&placed).is_some_and(|first| first.y_axis.dot(at_rest.y_axis) > first.y_axis.y.max(0.5)) {
                turn = nearest_axes(at_rest).conjugate();
                place(source, turn, &source.rest_pose(), &mut placed);
            }
        }
        let from = TPose::new(source, &placed, is_exact);

        let is_keyed = curves.iter().any(|(joint, curve)| {
            curve.property == Property::Translation
                && source
                    .humanoid()
                    .joint(Bone::Hips)
                    .is_some_and(|hips| hips == *joint || source.ancestors(hips).any(|it| it == *joint))
        });
        let rests_in_place = !is_source_exact && from.position(Bone::Hips).y > 0.0;
        let places_hips = (is_keyed || rests_in_place) && from.height > 0.0 && to.height > 0.0;
        Self { clip, rig, curves, locals, placed, turn, from, to, slots: driven_slots(rig), places_hips }
    }

    /// How many times the size of the clip's own figure the body is, if the clip tells.
    pub(super) fn scale(&self) -> f64 {
        if self.places_hips { self.to.height / self.from.height } else { 1.0 }
    }

    /// For each slot, whether its translation, rotation and scale may change.
    pub(super) fn moves(&self) -> Vec<[bool; 3]> {
        self.slots.iter().map(|slot| [slot.is_some_and(|(_, is_placed)| is_placed), slot.is_some(), false]).collect()
    }

    /// Turns `pose`, which has the rig's slots, into that of a time.
    pub(super) fn pose(&mut self, time: f32, side: Side, pose: &mut [JointTransform]) {
        let bones = self.bones(time, side);
        self.placed.clear();
        for ((slot, local), driven) in self.rig.slots.iter().zip(pose).zip(&self.slots) {
            let parent = slot.parent.map_or(Placed::turned(DQuat::IDENTITY), |parent| self.placed[parent]);
            if let Some((bone, is_placed)) = *driven {
                let (position, turn) = bones[bone as usize];
                let rotation = (parent.rotation.conjugate() * turn * self.to.rotation(bone)).normalize();
                local.rotation =
                    Quat::from_vec4(nearer_sign(rotation.into(), DVec4::from(local.rotation.as_dquat())).as_vec4());
                let translation = parent.matrix.inverse().transform_point3(position).as_vec3();
                if is_placed && translation.is_finite() {
                    local.translation = translation;
                }
            }
            self.placed.push(parent.child(local));
        }
    }

    /// Where each of the body's bones is, and how far it has turned from its T-pose.
    fn bones(&mut self, time: f32, side: Side) -> [(DVec3, DQuat); Bone::ALL.len()] {
        let source = self.clip.skeleton();
        self.curves.iter().for_each(|(joint, curve)| curve.assign(&mut self.locals[*joint], time, side));
        place(source, self.turn, &self.locals, &mut self.placed);
        let mut bones = [(self.to.position(Bone::Hips), DQuat::IDENTITY); Bone::ALL.len()];
        for bone in Bone::ALL {
            let own = source.humanoid().joint(bone).map(|joint| self.placed[joint]);
            let inherited = bone.parent().map_or(DQuat::IDENTITY, |parent| bones[parent as usize].1);
            bones[bone as usize].1 = own.map_or(inherited, |own| own.rotation * self.from.rotation(bone).conjugate());
            if let Some(parent) = self.rig.skeleton().humanoid().parent(bone) {
                let (position, turn) = bones[parent as usize];
                bones[bone as usize].0 = position + turn * (self.to.position(bone) - self.to.position(parent));
            } else if let Some(hips) = own.filter(|_| self.places_hips) {
                bones[bone as usize].0 = self.to.origin + hips.matrix.translation * self.scale();
            }
        }
        bones
    }
}

/// The curves of the bones and, unless `only_bones`, of the joints above them.
fn bone_curves(clip: &Clip, only_bones: bool) -> Vec<(usize, Curve<'_>)> {
    let (skeleton, mut matters) = (clip.skeleton(), vec![false; clip.skeleton().len()]);
    for &joint in skeleton.humanoid().map.iter().flatten() {
        [joint].into_iter().chain(skeleton.ancestors(joint).filter(|_| !only_bones)).for_each(|it| matters[it] = true);
    }
    (0..matters.len())
        .filter(|&joint| matters[joint])
        .flat_map(|joint| clip.curves(joint).map(move |it| (joint, it)))
        .collect()
}

/// The hips are placed, and so is a bone that does not hang from the one that should carry it.
fn driven_slots(rig: &Rig) -> Vec<Option<(Bone, bool)>> {
    let (skeleton, mut slots) = (rig.skeleton(), vec![None; rig.slots.len()]);
    for (bone, slot) in Bone::ALL.into_iter().filter_map(|bone| Some((bone, rig.bone(bone)?))) {
        let carrier = skeleton.humanoid().parent(bone).and_then(|parent| skeleton.humanoid().joint(parent));
        let is_bone = |joint: &usize| skeleton.humanoid().map.contains(&Some(*joint));
        slots[slot] =
            Some((bone, carrier.is_none() || skeleton.ancestors(rig.slots[slot].joint).find(is_bone) != carrier));
    }
    slots
}

/// The rotation whose axes are the world's that are nearest to these.
fn nearest_axes(axes: DMat3) -> DQuat {
    let snapped = |axis: DVec3| DVec3::AXES[axis.abs().max_position()] * axis[axis.abs().max_position()].signum();
    let up = snapped(axes.y_axis);
    let ahead = snapped(axes.z_axis.reject_from_normalized(up));
    DQuat::from_mat3(&DMat3::from_cols(up.cross(ahead), up, ahead)).normalize()
}
