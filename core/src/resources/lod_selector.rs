//! What the views make of an avatar before it is posed: whether they may see it, and how much detail they need.

use foldhash::HashMap;
use glam::{DVec3, Vec3};

use super::cameras::{Camera, Cameras, HidingAreas};
use crate::animation::{Animator, Envelope};
use crate::asset::{LEVEL_COUNT, level_error};
use crate::backend::{AvatarSlot, MAX_FAR_AVATARS};
use crate::base::JointTier;
use crate::components::{Avatar, Transform, Visibility};
use crate::settings::{CameraMargin, Settings};
use crate::state::{BoundingSphere, Culling, Lod, PoseSchedule, RigBinding};

/// A coarser level is taken only once its error is this many times under the limit, so that levels do not flicker.
const HYSTERESIS: f32 = 1.25;
/// Depth over distance at the edge of a wide view. Unseen avatars keep the detail that they would need there.
const EDGE_DEPTH: f32 = 0.7;
/// An avatar becomes far only below this share of the limit.
const FAR_HYSTERESIS: f32 = 0.87;
/// What a shadow's pixels count in deciding who is far, and those of a view that would have to turn first.
const LESSER_WEIGHT: f32 = 0.25;
/// A backend counts a far avatar's whole metres in 31 bits.
const FARTHEST_FAR: f64 = 1e9;
const COARSEST: u8 = LEVEL_COUNT - 1;

/// How short of room the GVB is.
#[derive(Default)]
pub(crate) struct GvbPressure {
    /// Everybody's meshes are this many levels coarser than the views ask for.
    pub(crate) bias: u8,
    /// The vertices that finer levels have lacked in this frame.
    pub(crate) for_detail: u64,
    /// Those that each avatar's new outfit or prop has.
    pub(crate) for_parts: HashMap<AvatarSlot, u64>,
    /// Some avatars are still to take the coarser level that they should have.
    pub(crate) is_coarsening: bool,
    /// An avatar in view has found no room in this frame.
    pub(crate) is_full: bool,
    /// The frames until the crowd's needs may be added up again.
    pub(crate) rest: u32,
}

/// What follows from the size of the crowd.
#[derive(Default)]
pub(crate) struct FarMode {
    /// The pixels a metre below which avatars are far. Zero while none may be.
    pub(crate) limit: f32,
    /// How many far avatars are dressed for one instantiation; at least one.
    pub(crate) per_instantiation: usize,
}

/// The most pixels that a metre of the world covers near an avatar.
pub(crate) struct Sight {
    /// In the views that may see it.
    seen: Option<f32>,
    /// In the others, if they turned to it.
    unseen: f32,
    /// In all, each by its weight.
    pub(crate) apparent: f32,
}

/// What decides whether an avatar can be far.
pub(crate) type FarCandidate<'a> =
    (AvatarSlot, &'a Transform, &'a BoundingSphere, &'a Culling, &'a RigBinding, &'a Animator);

/// The inputs that are the same for every avatar in a frame.
#[derive(Clone, Copy)]
pub(crate) struct LodSelector<'a> {
    pub(crate) cameras: &'a Cameras,
    pub(crate) hiding_areas: &'a HidingAreas,
    pub(crate) settings: &'a Settings,
    pub(crate) bias: u8,
    pub(crate) far_limit: f32,
}

impl LodSelector<'_> {
    /// Bounds an avatar and finds whether a view may see it. Returns the error allowed, in the avatar's own metres.
    #[inline]
    pub(crate) fn look_at(
        &self,
        avatar: impl Fn() -> Avatar,
        transform: &Transform,
        envelope: &Envelope,
        sphere: &mut BoundingSphere,
        culling: &mut Culling,
    ) -> f32 {
        sphere.center = transform.rotation * envelope.center * transform.scale;
        (sphere.radius, sphere.growth) = (envelope.radius * transform.scale, envelope.growth);
        if culling.is_unbounded {
            // The last pose is the best guess at the next.
            sphere.radius = sphere.radius.max((sphere.reach - envelope.center.length()) * transform.scale);
        }

        let Sight { seen, unseen, apparent } = self.sight(transform.position, sphere, culling.visibility);
        sphere.apparent = apparent * transform.scale;
        let is_admitted = || self.cameras.all.iter().any(|camera| camera.admits(culling.visibility));
        culling.may_be_seen = (seen.is_some() || culling.is_unbounded && is_admitted())
            && !self.hiding_areas.hide(avatar, transform.position);
        if self.settings.skin_unseen && !culling.may_be_seen {
            return 0.0;
        }
        (self.settings.max_error_pixels / (seen.unwrap_or(unseen) * transform.scale)).max(0.0)
    }

    #[inline]
    pub(crate) fn sight(&self, position: DVec3, sphere: &BoundingSphere, visibility: Visibility) -> Sight {
        let CameraMargin { metres, radians } = self.settings.camera_margin;
        let mut sight = Sight { seen: None, unseen: 0.0, apparent: 0.0 };
        for camera in &self.cameras.all {
            let center = camera.relative(position) + sphere.center;
            let (distance, weight) = (center.length(), if camera.view.is_depth_only() { LESSER_WEIGHT } else { 1.0 });
            if camera.admits(visibility) && camera.sees(center, sphere.radius + (metres + distance * radians).max(0.0))
            {
                let pixels = camera.pixels_per_metre(center, sphere.radius);
                sight.seen = Some(pixels.max(sight.seen.unwrap_or(0.0)));
                sight.apparent = sight.apparent.max(weight * pixels);
            } else if camera.depth_per_metre > 0.0 {
                let pixels = edge_pixels_per_metre(camera, distance, sphere.radius);
                sight.unseen = sight.unseen.max(pixels);
                sight.apparent = sight.apparent.max(weight * LESSER_WEIGHT * pixels);
            }
        }
        sight
    }

    /// Whether an avatar that has been [looked at](Self::look_at) should be far, given whether it is.
    #[inline]
    pub(crate) fn wants_far(&self, is_far: bool, avatar: FarCandidate<'_>) -> bool {
        let (slot, transform, sphere, culling, binding, animator) = avatar;
        sphere.apparent < self.far_limit * if is_far { 1.0 } else { FAR_HYSTERESIS }
            && slot.0 < MAX_FAR_AVATARS
            && transform.position.abs().max_element() < FARTHEST_FAR
            && !(culling.is_highlighted || binding.is_adjusted())
            && !(culling.visibility.first_person || culling.visibility.first_person_body)
            && animator.plays_whole_body()
    }

    /// Whether a colour view that turns to something within `radius` of a position may see it too large to be far.
    #[inline]
    pub(crate) fn may_grow_large(&self, position: DVec3, scale: f32, radius: f32) -> bool {
        self.cameras.all.iter().filter(|camera| !camera.view.is_depth_only()).any(|camera| {
            let pixels = match camera.depth_per_metre > 0.0 {
                true => edge_pixels_per_metre(camera, camera.relative(position).length(), radius),
                false => camera.pixels_per_metre(Vec3::ZERO, 0.0),
            };
            pixels * scale >= FAR_HYSTERESIS * self.far_limit
        })
    }

    /// Decides with which joints an avatar is posed, and whether that is due `dt` seconds on.
    #[inline]
    pub(crate) fn schedule(
        &self,
        envelope: &Envelope,
        is_seen: bool,
        dt: f32,
        lod: &mut Lod,
        schedule: &mut PoseSchedule,
    ) {
        let settings = self.settings;
        let may_reduce = settings.joint_detail && envelope.fold_error < lod.tolerance * settings.joint_error_factor;
        let tier = if may_reduce { JointTier::Reduced } else { JointTier::Full };
        schedule.is_stale |= !is_seen || (lod.tier, tier) == (JointTier::Reduced, JointTier::Full);
        lod.tier = tier;
        if dt > 0.0 {
            // The drift is NaN, and the pose due, when no speed meets no tolerance.
            let (drift, least) = (envelope.speed * dt / lod.tolerance, 1.001 / settings.longest_pose_interval as f32);
            schedule.drift += if drift < least { least } else { drift };
        }
        // A modifier, whose speed is infinite, may move an avatar while the clock stands.
        schedule.is_due =
            !settings.pose_rate || !(0.0..=1.0).contains(&schedule.drift) || envelope.speed == f32::INFINITY;
    }

    /// Whether an avatar is skinned, and so needs room in the GVB.
    #[inline]
    pub(crate) fn needs_room(&self, culling: &Culling) -> bool {
        culling.may_be_seen || self.settings.skin_unseen
    }

    /// The coarsest level within a tolerance, or a coarser one under pressure.
    pub(crate) fn level_for(&self, tolerance: f32) -> u8 {
        let level = (1..LEVEL_COUNT).take_while(|&level| level_error(level) <= tolerance).last().unwrap_or(0);
        (level + self.bias).min(self.coarsest())
    }

    /// The finest level that an avatar with this tolerance may stay at.
    pub(crate) fn finest_kept(&self, tolerance: f32) -> u8 {
        self.level_for(tolerance / HYSTERESIS)
    }

    /// The coarsest level that the settings allow.
    pub(crate) fn coarsest(&self) -> u8 {
        if self.settings.mesh_detail { COARSEST } else { 0 }
    }

    /// The level that an avatar should change to, if any.
    #[inline]
    pub(crate) fn level_change(&self, level: u8, tolerance: f32, needs_room: bool) -> Option<u8> {
        let is_wasteful = level < COARSEST && level_error(level + 1) <= tolerance / HYSTERESIS;
        if self.bias == 0 && self.settings.mesh_detail && level_error(level) <= tolerance && !is_wasteful {
            return None;
        }
        let (coarsest, finest) = (self.level_for(tolerance), self.finest_kept(tolerance));
        if level > coarsest { needs_room.then_some(coarsest) } else { (level < finest).then_some(finest) }
    }
}

/// What a perspective view would need of a sphere at its edge.
#[inline]
fn edge_pixels_per_metre(camera: &Camera, distance: f32, radius: f32) -> f32 {
    camera.view.pixels_per_unit() / ((EDGE_DEPTH * distance - radius).max(0.0) * camera.depth_per_metre)
}
