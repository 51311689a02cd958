//! Everything that one frame asks of a backend.

use std::sync::Weak;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use super::command::Command;
use super::far::Ticks;
use super::handle::AvatarSlot;
use crate::base::{JointMatrix, JointTier};
use crate::light::Light;
use crate::style::Style;
use crate::view::View;

/// Everything that one frame asks of a backend, in the order it is done: commands, skinning, drawing.
///
/// A backend must see every frame of a crowd, in order, from one whose first command is [`Command::Reset`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// One more than that of the frame before.
    pub sequence: u64,
    /// Changes to what the backend holds.
    pub commands: Vec<Command>,
    /// The avatars to skin. All others keep the vertices they have.
    pub skin_jobs: Vec<SkinJob>,
    /// The frame's one upload: the joints of all jobs, each in its avatar's space.
    pub joints: Vec<JointMatrix>,
    /// What to draw.
    pub views: Vec<ViewDraw>,
    /// How to shade it.
    pub style: Style,
    /// The point and spot lights.
    pub lights: Vec<Light>,
    /// The seconds by which materials scroll and turn: the crowd's clock, less whole hours so that it stays exact.
    pub time: f32,
    /// The times by which far avatars move and play.
    pub ticks: Ticks,
    /// Dies with the world that made the frame, which can then send no commands to free what it held.
    pub(crate) lifeline: Option<Weak<()>>,
}

impl Frame {
    /// Makes this the next frame, with no work in it. For frames that are built by hand.
    pub fn advance(&mut self) {
        self.sequence = self.sequence.wrapping_add(1);
        self.commands.clear();
        self.skin_jobs.clear();
        self.joints.clear();
        self.views.clear();
    }

    /// Adds a job and its joints. For frames that are built by hand.
    pub fn skin(&mut self, avatar: AvatarSlot, tier: JointTier, joints: &[JointMatrix]) {
        let joint_count = u16::try_from(joints.len()).unwrap_or(u16::MAX);
        self.skin_jobs.push(SkinJob::new(avatar, tier, self.joints.len() as u32, joint_count));
        self.joints.extend_from_slice(joints);
    }
}

/// Skins all parts of one avatar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[non_exhaustive]
pub struct SkinJob {
    /// Whose parts.
    pub avatar: AvatarSlot,
    /// Where its joints start in [`Frame::joints`].
    pub first_joint: u32,
    /// How many joints it has there.
    pub joint_count: u16,
    /// Which entries of its bindings to use.
    pub tier: JointTier,
}

impl SkinJob {
    /// Takes every field.
    pub fn new(avatar: AvatarSlot, tier: JointTier, first_joint: u32, joint_count: u16) -> Self {
        Self { avatar, first_joint, joint_count, tier }
    }

    /// Where its joints are in [`Frame::joints`].
    pub fn joint_range(&self) -> std::ops::Range<usize> {
        self.first_joint as usize..self.first_joint as usize + usize::from(self.joint_count)
    }
}

/// One view, and the avatars that it sees.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ViewDraw {
    /// The camera.
    pub view: View,
    /// The avatars that are not far, in any order.
    pub instances: Vec<Instance>,
}

impl ViewDraw {
    /// Takes every field.
    pub fn new(view: View, instances: Vec<Instance>) -> Self {
        Self { view, instances }
    }
}

/// Where one avatar stands in one view.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Instance {
    /// Its origin less the view's eye, along the world's axes.
    pub position: Vec3,
    /// Its size, the same along every axis.
    pub scale: f32,
    /// Its rotation, as a unit quaternion: X, Y, Z, W.
    pub rotation: [f32; 4],
    /// Who it is.
    pub avatar: AvatarSlot,
    /// Below 1, that share of its pixels is drawn, in a Bayer pattern.
    pub opacity: f32,
    /// No vertex is further than this from `position`, in the world's metres.
    pub radius: f32,
    /// One more than the slot whose vertices it shares, or zero.
    lender: u32,
}

impl Instance {
    /// A fully opaque instance.
    pub fn new(avatar: AvatarSlot, position: Vec3, rotation: Quat, scale: f32, radius: f32) -> Self {
        Self { position, scale, rotation: rotation.to_array(), avatar, opacity: 1.0, radius, lender: 0 }
    }

    /// Shows another avatar in its place, which is never skinned because its parts lie in this one's regions.
    #[must_use]
    pub fn shown_as(self, avatar: AvatarSlot) -> Self {
        Self { avatar, lender: self.skinned_as().0.wrapping_add(1), ..self }
    }

    /// The avatar whose jobs write its vertices.
    pub fn skinned_as(&self) -> AvatarSlot {
        self.lender.checked_sub(1).map_or(self.avatar, AvatarSlot)
    }

    /// Whether it is near enough to have an outline.
    pub fn has_outline(&self, view: &View, style: &Style) -> bool {
        const THINNEST_PIXELS: f32 = 0.25;
        let pixels_per_metre = view.pixels_per_metre(self.position) * self.scale;
        !view.is_depth_only()
            && style.outline_width * pixels_per_metre >= THINNEST_PIXELS
            && self.position.length() <= style.outline_distance
    }
}
