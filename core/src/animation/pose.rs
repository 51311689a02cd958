//! A host's view of a pose in the making.

use glam::{DAffine3, DQuat, DVec3, Quat};

use super::bone::Bone;
use super::lanes::{Group, LANES};
use super::rig::Rig;
use super::t_pose::decentraland_axes;
use super::transform::{JointTransform, narrow, unit_rotation, unscaled};
use crate::base::{JointMatrix, JointTier};

/// An avatar's local joint transforms, after its clips are sampled and before they become matrices.
///
/// Adjust a few, or overwrite all of them from another animation system. Joints are
/// numbered from 0, parents first. The numbers are the same for every avatar with the same body, but are not those of
/// its [`Skeleton`](crate::Skeleton): get them from [`find`](Self::find). Methods that take one panic if it is not below
/// [`joint_count`](Self::joint_count).
#[derive(Debug)]
pub struct Pose<'a> {
    pub(super) rig: &'a Rig,
    locals: &'a mut [Group],
    to_world: DAffine3,
    time: f64,
}

impl<'a> Pose<'a> {
    pub(super) fn new(rig: &'a Rig, locals: &'a mut [Group]) -> Self {
        Self { rig, locals, to_world: DAffine3::IDENTITY, time: 0.0 }
    }

    pub(crate) fn set_moment(&mut self, (to_world, time): (DAffine3, f64)) {
        (self.to_world, self.time) = (to_world, time);
    }

    /// The avatar's transform in this frame: from its own space to the world's. The identity outside a crowd.
    pub fn to_world(&self) -> DAffine3 {
        self.to_world
    }

    /// The crowd's time in this frame, in seconds. Zero outside a crowd.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The joint that is a humanoid's bone, whatever its rig calls it.
    pub fn bone(&self, bone: Bone) -> Option<usize> {
        self.rig.bone(bone)
    }

    /// The number of joints.
    pub fn joint_count(&self) -> usize {
        self.rig.len(JointTier::Full)
    }

    /// The joint with this name, or with one that differs only in case or a duplicate suffix.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.rig.find(name)
    }

    /// A joint's name.
    pub fn name(&self, joint: usize) -> &str {
        self.rig.name(joint)
    }

    /// A joint's parent.
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.rig.slots[joint].parent
    }

    /// A joint's transform in its parent's space and units, which for Decentraland's bodies are centimetres.
    pub fn local(&self, joint: usize) -> JointTransform {
        assert!(joint < self.joint_count(), "there is no joint {joint}");
        let local = self.locals[joint / LANES].get(joint % LANES);
        JointTransform { rotation: unit_rotation(local.rotation), ..local }
    }

    /// Replaces a joint's transform. The rotation is normalised; a transform that is not finite is ignored.
    pub fn set_local(&mut self, joint: usize, local: JointTransform) {
        assert!(joint < self.joint_count(), "there is no joint {joint}");
        if local.is_finite() {
            let local = JointTransform { rotation: unit_rotation(local.rotation), ..local };
            self.locals[joint / LANES].set(joint % LANES, local);
        }
    }

    /// A joint's transform in the avatar's space, with every change made so far. It costs a product per ancestor.
    pub fn model(&self, joint: usize) -> JointMatrix {
        narrow(self.wide_model(Some(joint)))
    }

    /// Turns a joint about its own origin by a rotation given in the avatar's space, where +Y is up and +Z ahead.
    pub fn turn(&mut self, joint: usize, rotation: Quat) {
        let parent = self.wide_model(self.parent(joint)).matrix3;
        let rotation = unit_rotation(rotation).as_dquat();
        // A mirrored parent reverses the sense of the turn.
        let axis = (parent.inverse() * rotation.xyz()).normalize_or_zero() * parent.determinant().signum();
        let turn = DQuat::from_vec4((axis * rotation.xyz().length()).extend(rotation.w));
        let local = self.local(joint);
        self.set_local(joint, JointTransform { rotation: (turn * local.rotation.as_dquat()).as_quat(), ..local });
    }

    /// Moves a joint by an offset in the avatar's space.
    pub(super) fn shift(&mut self, joint: usize, offset: DVec3) {
        let (local, offset) = (self.local(joint), self.wide_model(self.parent(joint)).matrix3.inverse() * offset);
        self.set_local(joint, JointTransform { translation: local.translation + offset.as_vec3(), ..local });
    }

    pub(super) fn position(&self, joint: usize) -> DVec3 {
        self.wide_model(Some(joint)).translation
    }

    /// A bone's rotation in the avatar's space, with the axes that it has on Decentraland's rig.
    pub(super) fn standard_rotation(&self, bone: Bone) -> Option<DQuat> {
        let model = self.wide_model(Some(self.bone(bone)?)) * DAffine3::from_quat(self.rig.standard_axes(bone));
        Some(DQuat::from_mat3(&unscaled(model).matrix3))
    }

    /// How a bone has turned from a T-pose, in the avatar's space.
    pub(super) fn turn_from_t_pose(&self, bone: Bone) -> Option<DQuat> {
        Some(self.standard_rotation(bone)? * decentraland_axes(bone).conjugate())
    }

    fn wide_model(&self, joint: Option<usize>) -> DAffine3 {
        let chain = std::iter::successors(joint, |&joint| self.parent(joint));
        chain.fold(DAffine3::IDENTITY, |below, joint| self.local(joint).to_affine() * below)
    }
}
