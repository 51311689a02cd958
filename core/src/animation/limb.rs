//! Bends an arm or a leg so that its end reaches a point.

use glam::{DQuat, DVec3};

use super::bone::Bone;
use super::pose::Pose;
use super::transform::arc;

/// A limb that is bent by less than about this share of its length takes its hinge from the T-pose.
const NEARLY_STRAIGHT: f64 = 0.02;

/// A limb of a pose, as it is before it is bent.
pub(super) struct Limb {
    upper: usize,
    lower: usize,
    pub(super) end: usize,
    /// Where the three are.
    pub(super) points: [DVec3; 3],
    /// The way that its middle goes when it bends.
    bend: DVec3,
}

impl Limb {
    /// `bend` is the way that the middle goes in a T-pose.
    pub(super) fn new(pose: &Pose<'_>, bones: [Bone; 3], bend: DVec3) -> Option<Self> {
        let [upper, lower, end] = bones.map(|bone| pose.bone(bone));
        let (upper, lower, end) = (upper?, lower?, end?);
        let points @ [root, middle, tip] = [upper, lower, end].map(|joint| pose.position(joint));
        let along = (tip - root).try_normalize()?;
        let usual = pose.turn_from_t_pose(bones[0])? * bend * NEARLY_STRAIGHT * root.distance(middle);
        let bend = (middle - root + usual).reject_from_normalized(along).try_normalize()?;
        Some(Self { upper, lower, end, points, bend })
    }

    pub(super) fn length(&self) -> f64 {
        self.points[0].distance(self.points[1]) + self.points[1].distance(self.points[2])
    }

    /// Follows a shift of the hips.
    pub(super) fn shifted(self, shift: DVec3) -> Self {
        Self { points: self.points.map(|point| point + shift), ..self }
    }

    /// Brings the end as near to `target` as it goes, and rolls the middle towards `pole` by that vector's length,
    /// which is at most one. Returns how the end has turned.
    pub(super) fn reach(&self, pose: &mut Pose<'_>, target: DVec3, pole: DVec3) -> DQuat {
        let [root, middle, tip] = self.points;
        let (upper, lower, along) = (root.distance(middle), middle.distance(tip), (tip - root).normalize());
        let span = root.distance(target).min(upper + lower).max((upper - lower).abs()).max(1e-9);
        let ahead = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let new_middle = along * ahead + self.bend * (upper * upper - ahead * ahead).max(0.0).sqrt();
        let opening = arc(middle - root, new_middle);
        let hinge = arc(opening * (tip - middle), along * span - new_middle);

        let aim = (target - root).normalize_or(along);
        let swing = arc(along, aim);
        let (bend, wanted) = (swing * self.bend, pole.reject_from_normalized(aim));
        let angle = libm::atan2(bend.cross(wanted).dot(aim), bend.dot(wanted));
        let whole = about(aim, angle * wanted.length()) * swing;
        pose.turn(self.lower, (opening.conjugate() * hinge * opening).as_quat());
        pose.turn(self.upper, (whole * opening).as_quat());
        if std::iter::successors(Some(self.end), |&joint| pose.parent(joint)).any(|joint| joint == self.lower) {
            return whole * hinge * opening;
        }
        // Some rigs hang their feet from the root.
        pose.shift(self.end, root + aim * span - pose.position(self.end));
        DQuat::IDENTITY
    }
}

/// libm gives the same bits everywhere, which the platform's trigonometry does not.
pub(crate) fn about(axis: DVec3, radians: f64) -> DQuat {
    let (sin, cos) = libm::sincos(radians / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}
