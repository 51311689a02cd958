//! What a far avatar is drawn as: a few ellipsoids for each part, each following one joint.
//!
//! Points are spread over the part's surface, grouped by joint, and split until each group is small. A group's
//! ellipsoid has its spread and its mean colour.

mod ball;
mod samples;

use glam::{Mat3, Vec2, Vec3, Vec4};
use throng_core::JointMatrix;
use throng_core::backend::{Part, Shader, Tables};

pub use self::ball::{BALL_CORNERS, BALL_TRIANGLES};
use self::samples::Sample;

/// From this many pixels a metre on, a far avatar is drawn with its fine splats. As in `far.glsl`.
pub const FINE_PIXELS_PER_METRE: f32 = 3.0;
/// The most splats of an avatar that are drawn: those of its first parts.
pub const MOST_SPLATS: usize = 512;
const MOST_PER_PART: usize = 96;

/// A coarse and a fine group are split while their spread along any axis is over this many metres.
const LARGEST_SPREADS: [f32; 2] = [0.17, 0.06];
/// They are left out if they have less than this many square metres.
const SMALLEST_AREAS: [f32; 2] = [0.004, 0.001];
/// An ellipsoid's radii, in standard deviations. A sphere's surface has √3; a limb is fuller than an ellipsoid.
const RADIUS: f32 = 1.8;
/// It has at most this many times the surface of what it stands for, so that a hoop does not become a disc.
const MOST_SURFACE: f32 = 2.2;
/// Its thinnest radius is at least this share of its longest.
const THINNEST: f32 = 0.08;

/// An ellipsoid that follows a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Splat {
    /// The joint's slot, in the reduced tier.
    pub joint: u16,
    /// From a ball of radius one to the joint's space.
    pub shape: JointMatrix,
    /// Where it reads the material's maps, but for the base and normal maps.
    pub uv: Vec2,
    /// The square roots of its mean linear colour, which takes the base map's place, in 255ths.
    pub color: [u8; 3],
}

impl Splat {
    /// The coarse and the fine splats of a part whose handles `tables` have checked. A face has none.
    pub fn of_part(tables: &Tables, part: &Part) -> [Vec<Self>; 2] {
        let surface = tables.material(part.material).filter(|surface| surface.shader != Shader::Face);
        let Some((entry, surface)) = tables.binding(part.binding).zip(surface) else { return Default::default() };
        let mut samples = samples::spread(entry, surface, tables);
        samples.sort_by_key(|sample| sample.joint);
        [0, 1].map(|fineness| {
            let mut groups: Vec<_> = samples.chunk_by_mut(|a, b| a.joint == b.joint).map(Group::new).collect();
            while groups.len() < MOST_PER_PART
                && let Some(widest) = (0..groups.len()).max_by(|&a, &b| groups[a].width().total_cmp(&groups[b].width()))
                && groups[widest].width() > LARGEST_SPREADS[fineness]
            {
                let halves = groups.swap_remove(widest).split();
                groups.extend(halves);
            }
            groups.retain(|group| group.area >= SMALLEST_AREAS[fineness]);
            groups.sort_by(|a, b| b.area.total_cmp(&a.area));
            groups.iter().take(MOST_PER_PART).map(Group::splat).collect()
        })
    }

    /// In linear light.
    pub fn linear_color(&self) -> Vec3 {
        Vec3::from(self.color.map(|root| (f32::from(root) / 255.0).powi(2)))
    }
}

/// Samples of one joint, with the axes along which they spread.
struct Group<'a> {
    samples: &'a mut [Sample],
    area: f32,
    center: Vec3,
    /// Right-handed, from the widest.
    axes: Mat3,
    spreads: Vec3,
}

impl<'a> Group<'a> {
    fn new(samples: &'a mut [Sample]) -> Self {
        let area: f32 = samples.iter().map(|sample| sample.area).sum();
        let center = samples.iter().map(|sample| sample.position * sample.area).sum::<Vec3>() / area;
        let moment = |sample: &Sample| {
            let offset = sample.position - center;
            // Each stands for a patch, so one alone still has a size.
            let patch = Mat3::from_diagonal(Vec3::splat(sample.area / 24.0));
            (Mat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z) + patch) * (sample.area / area)
        };
        let (axes, variances) = principal_axes(samples.iter().map(moment).sum());
        Self { samples, area, center, axes, spreads: variances.max(Vec3::ZERO).map(f32::sqrt) }
    }

    fn width(&self) -> f32 {
        if self.samples.len() < 8 { 0.0 } else { self.spreads.x }
    }

    /// Across its widest axis.
    fn split(self) -> [Self; 2] {
        let along = |sample: &Sample| (sample.position - self.center).dot(self.axes.x_axis);
        self.samples.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let middle = self.samples.partition_point(|sample| along(sample) < 0.0).clamp(1, self.samples.len() - 1);
        <[_; 2]>::from(self.samples.split_at_mut(middle)).map(Self::new)
    }

    fn splat(&self) -> Splat {
        let radii = (RADIUS * self.spreads).max(Vec3::splat(RADIUS * THINNEST * self.spreads.x));
        // Knud Thomsen's formula, which is within about 1 %.
        let products = (radii * Vec3::new(radii.y, radii.z, radii.x)).powf(1.6);
        let surface = 4.0 * std::f32::consts::PI * (products.element_sum() / 3.0).powf(1.0 / 1.6);
        let radii = radii * (MOST_SURFACE * self.area / surface).sqrt().min(1.0);

        let mean = self.samples.iter().map(|sample| sample.color * sample.area).sum::<Vec3>() / self.area;
        let unlikeness = |it: &&Sample| it.color.distance_squared(mean) + it.position.distance_squared(self.center);
        let typical =
            self.samples.iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).unwrap_or(&self.samples[0]);
        let units = typical.metres_per_unit.recip();
        let [x, y, z] = [0, 1, 2].map(|axis| (self.axes.col(axis) * radii[axis] * units).to_array());
        Splat {
            joint: typical.joint,
            shape: JointMatrix(bytemuck::cast([x, y, z, (self.center * units).to_array()])),
            uv: typical.uv,
            color: mean.to_array().map(|light| (light.sqrt() * 255.0).round() as u8),
        }
    }
}

/// The eigenvectors and eigenvalues of a symmetric matrix, from the largest, by Jacobi's rotations.
fn principal_axes(mut moments: Mat3) -> (Mat3, Vec3) {
    let mut axes = Mat3::IDENTITY;
    for (first, second) in [(0, 1), (0, 2), (1, 2)].repeat(4) {
        let gap = moments.col(first)[first] - moments.col(second)[second];
        let (sine, cosine) = (0.5 * (2.0 * moments.col(first)[second]).atan2(gap)).sin_cos();
        let mut turn = Mat3::IDENTITY;
        *turn.col_mut(first) = Vec3::AXES[first] * cosine + Vec3::AXES[second] * sine;
        *turn.col_mut(second) = Vec3::AXES[second] * cosine - Vec3::AXES[first] * sine;
        (moments, axes) = (turn.transpose() * moments * turn, axes * turn);
    }
    let mut found: [Vec4; 3] = [0, 1, 2].map(|axis| axes.col(axis).extend(moments.col(axis)[axis]));
    found.sort_by(|a, b| b.w.total_cmp(&a.w));
    let [x, y, _] = found.map(Vec4::truncate);
    (Mat3::from_cols(x, y, x.cross(y)), Vec3::from(found.map(|axis| axis.w)))
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn principal_axes_are_found_however_they_lie() {
        for turn in 0..50_u8 {
            let angle = f32::from(turn);
            let rotation = Mat3::from_quat(Quat::from_euler(glam::EulerRot::XYZ, angle, 2.3 * angle, 0.7 * angle));
            let moments = rotation * Mat3::from_diagonal(Vec3::new(2.0, 9.0, 0.5)) * rotation.transpose();
            let (axes, values) = principal_axes(moments);
            assert!(values.abs_diff_eq(Vec3::new(9.0, 2.0, 0.5), 1e-3), "{values}");
            assert!(axes.x_axis.dot(rotation.y_axis).abs() > 0.9999 && axes.determinant() > 0.999);
        }
    }
}
