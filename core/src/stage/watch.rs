//! What the views make of an avatar before it is posed: whether they may see it, and how much detail they need.

use glam::{DVec3, Mat4, Vec3, Vec4};

use super::posing::Actor;
use super::roster::Sight;
use crate::animation::{Envelope, Locomotion};
use crate::asset::{LEVEL_COUNT, level_error};
use crate::base::JointTier;
use crate::components::{HidingArea, Visibility};
use crate::settings::{CameraMargin, Settings};
use crate::view::View;

/// A coarser level is taken only once its error is this many times under the limit, so that levels do not flicker.
const HYSTERESIS: f32 = 1.25;
/// Depth over distance at the edge of a wide view. Unseen avatars keep the detail that they would need there.
const EDGE_DEPTH: f32 = 0.7;

/// A view's frustum, relative to its eye.
pub(crate) struct Camera {
    pub(crate) view: View,
    /// Unit normals that point inwards, and distances: four planes to a matrix, one in each row.
    planes: [Mat4; 2],
    /// The row of the projection that gives clip space's W.
    depth: Vec4,
    depth_per_metre: f32,
    /// Whether first-person avatars look through it.
    is_main: bool,
}

impl Camera {
    pub(crate) fn new(view: View, is_main: bool) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.to_clip().row(row));
        let planes = [w + x, w - x, w + y, w - y, z, w - z].map(|plane| {
            // A plane at infinity has no normal, and cuts nothing.
            Some(plane / plane.truncate().length()).filter(|plane| plane.is_finite()).unwrap_or(Vec4::W)
        });
        let [left, right, top, bottom, near, far] = planes;
        let planes = [[left, right, top, bottom], [near, far, near, far]];
        let planes = planes.map(|[a, b, c, d]| Mat4::from_cols(a, b, c, d).transpose());
        Self { view, planes, depth: w, depth_per_metre: w.truncate().length(), is_main }
    }

    pub(crate) fn relative(&self, position: DVec3) -> Vec3 {
        (position - self.view.eye()).as_vec3()
    }

    /// Whether it may draw an avatar, wherever that is.
    #[inline]
    pub(crate) fn admits(&self, visibility: Visibility) -> bool {
        !(visibility.is_hidden() || visibility.first_person && self.is_main)
    }

    /// Whether a sphere, relative to the eye, is on the inner side of every plane.
    #[inline]
    pub(crate) fn sees(&self, center: Vec3, radius: f32) -> bool {
        let [sides, ends] = self.planes.map(|planes| planes * center.extend(1.0));
        sides.min(ends).cmpge(Vec4::splat(-radius)).all()
    }

    /// The most pixels that a metre covers anywhere in a sphere.
    #[inline]
    fn pixels_per_metre(&self, center: Vec3, radius: f32) -> f32 {
        self.view.pixels_per_unit() / (self.depth.dot(center.extend(1.0)) - radius * self.depth_per_metre).max(0.0)
    }
}

/// The inputs that are the same for every avatar in a frame.
pub(crate) struct Watch<'a> {
    pub(crate) cameras: &'a [Camera],
    pub(crate) hiding_areas: &'a [HidingArea],
    pub(crate) settings: &'a Settings,
}

impl Watch<'_> {
    /// Decides whether and how an avatar is posed. Returns the metres of error that its meshes may have.
    #[inline]
    pub(crate) fn assess(&self, sight: &mut Sight, actor: &Actor, locomotion: &Locomotion, dt: f32) -> f32 {
        let (settings, envelope) = (self.settings, actor.envelope(locomotion));
        let tolerance = self.look_at(sight, actor, &envelope);
        let may_reduce = settings.joint_detail && envelope.fold_error < tolerance * settings.joint_error_factor;
        let tier = if may_reduce { JointTier::Reduced } else { JointTier::Full };
        sight.is_stale |= !sight.may_be_seen || (sight.tier, tier) == (JointTier::Reduced, JointTier::Full);
        sight.tier = tier;
        // The drift is NaN, and the pose due, when a standing clock meets an infinite speed or no tolerance.
        let (drift, least) = (envelope.speed * dt / tolerance, 1.001 / settings.longest_pose_interval as f32);
        sight.drift += if drift < least { least } else { drift };
        sight.is_due = !settings.pose_rate || !(0.0..=1.0).contains(&sight.drift);
        tolerance
    }

    /// Bounds an avatar and finds whether a view may see it. Returns the error allowed, in the avatar's own metres.
    #[inline]
    pub(crate) fn look_at(&self, sight: &mut Sight, actor: &Actor, envelope: &Envelope) -> f32 {
        let CameraMargin { metres, radians } = self.settings.camera_margin;
        let transform = sight.transform;
        sight.center = transform.rotation * envelope.center * transform.scale;
        sight.radius = envelope.radius * transform.scale;

        let (mut seen, mut unseen) = (None::<f32>, 0.0_f32);
        for camera in self.cameras {
            let center = camera.relative(transform.position) + sight.center;
            let distance = center.length();
            if camera.admits(sight.visibility)
                && camera.sees(center, sight.radius + (metres + distance * radians).max(0.0))
            {
                seen = Some(camera.pixels_per_metre(center, sight.radius).max(seen.unwrap_or(0.0)));
            } else if camera.depth_per_metre > 0.0 {
                let depth = (EDGE_DEPTH * distance - sight.radius).max(0.0) * camera.depth_per_metre;
                unseen = unseen.max(camera.view.pixels_per_unit() / depth);
            }
        }
        sight.may_be_seen =
            seen.is_some() && !self.hiding_areas.iter().any(|area| area.hides(actor.avatar, transform.position));
        if self.settings.skin_unseen && !sight.may_be_seen {
            return 0.0;
        }
        (self.settings.max_error_pixels / (seen.unwrap_or(unseen) * transform.scale)).max(0.0)
    }

    /// The coarsest level within a tolerance.
    pub(crate) fn level_for(&self, tolerance: f32) -> u8 {
        let is_within = |level: &u8| self.settings.mesh_detail && level_error(*level) <= tolerance;
        (1..LEVEL_COUNT).take_while(is_within).last().unwrap_or(0)
    }

    /// The level that an avatar should change to, if any.
    #[inline]
    pub(crate) fn level_change(&self, sight: &Sight, tolerance: f32) -> Option<u8> {
        let (level, tolerance) = (sight.level, if self.settings.mesh_detail { tolerance } else { 0.0 });
        if level_error(level) > tolerance {
            (sight.may_be_seen || self.settings.skin_unseen).then(|| self.level_for(tolerance))
        } else {
            let is_wasteful = level + 1 < LEVEL_COUNT && level_error(level + 1) <= tolerance / HYSTERESIS;
            is_wasteful.then(|| self.level_for(tolerance / HYSTERESIS))
        }
    }
}
