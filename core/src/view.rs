//! Cameras.

use glam::{DMat3, DMat4, DVec3, Mat4, Vec3, Vec4};

/// The distance to the near plane of [`View::perspective`], in metres.
const NEAR: f32 = 0.05;

/// The longest side of a view, in pixels.
const LARGEST_SIDE: u32 = 16_384;

/// Why a camera cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// A side is zero or too long.
    #[error("a view must be from 1 to {LARGEST_SIDE} pixels a side")]
    Size,
    /// A matrix holds NaN or infinity, or cannot be inverted.
    #[error("a view needs a finite position, a direction and a projection that can be inverted")]
    Degenerate,
}

/// A camera, and the size of what it draws into.
///
/// Clip space is Vulkan's: X right, Y down, depth from 0 to 1, either way round. Drawing is relative to the eye, so
/// a view far from the origin is as precise as one at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    eye: DVec3,
    /// From eye-relative world space to clip space.
    to_clip: Mat4,
    size: [u32; 2],
    is_depth_only: bool,
    pixels_per_unit: f32,
}

impl View {
    /// Looks from `eye` at `target` with Y up and a vertical angle in radians. Depth is reversed: 1 at 5 cm, 0 at infinity.
    pub fn perspective(eye: DVec3, target: DVec3, vertical_angle: f32, size: [u32; 2]) -> Result<Self, ViewError> {
        let zoom = 1.0 / libm::tanf(vertical_angle / 2.0);
        let across = zoom * size[1] as f32 / size[0] as f32;
        let projection = Mat4::from_cols(Vec4::X * across, Vec4::NEG_Y * zoom, Vec4::NEG_W, Vec4::Z * NEAR);
        Self::looking(eye, target, projection, size)
    }

    /// Looks from `eye` at `target` with Y up, and shows `height` metres. Depth is reversed: 1 at the eye, 0 at `depth` metres.
    pub fn orthographic(eye: DVec3, target: DVec3, height: f32, depth: f32, size: [u32; 2]) -> Result<Self, ViewError> {
        let zoom = 2.0 / height;
        let across = zoom * size[1] as f32 / size[0] as f32;
        let projection = Mat4::from_cols(Vec4::X * across, Vec4::NEG_Y * zoom, Vec4::Z / depth, Vec4::Z + Vec4::W);
        Self::looking(eye, target, projection, size)
    }

    /// Takes a host's own matrices: from the world to view space, which may mirror, and from there to clip space.
    pub fn from_matrices(world_to_view: DMat4, projection: Mat4, size: [u32; 2]) -> Result<Self, ViewError> {
        let rotation = DMat3::from_mat4(world_to_view);
        Self::new(-(rotation.inverse() * world_to_view.w_axis.truncate()), rotation, projection, size)
    }

    fn looking(eye: DVec3, target: DVec3, projection: Mat4, size: [u32; 2]) -> Result<Self, ViewError> {
        let back = (eye - target).normalize_or_zero();
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        Self::new(eye, DMat3::from_cols(right, back.cross(right), back).transpose(), projection, size)
    }

    fn new(eye: DVec3, rotation: DMat3, projection: Mat4, size: [u32; 2]) -> Result<Self, ViewError> {
        if !size.iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(ViewError::Size);
        }
        let to_clip = (projection.as_dmat4() * DMat4::from_mat3(rotation)).as_mat4();
        if !(eye.is_finite() && to_clip.is_finite() && to_clip.as_dmat4().determinant() != 0.0) {
            return Err(ViewError::Degenerate);
        }
        // The part of a row along the line of sight only shifts the picture.
        let sight = to_clip.row(3).truncate().normalize_or_zero();
        let zoom =
            |axis: usize| to_clip.row(axis).truncate().reject_from_normalized(sight).length() * size[axis] as f32;
        Ok(Self { eye, to_clip, size, is_depth_only: false, pixels_per_unit: zoom(0).max(zoom(1)) / 2.0 })
    }

    /// The same camera for a shadow map: only depth is drawn, with no outlines, faces, blended parts or dithering.
    #[must_use]
    pub fn depth_only(self) -> Self {
        Self { is_depth_only: true, ..self }
    }

    /// Where the camera is in the world.
    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// From a world position less the [`eye`](Self::eye) to clip space.
    pub fn to_clip(&self) -> Mat4 {
        self.to_clip
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether only depth is drawn.
    pub fn is_depth_only(&self) -> bool {
        self.is_depth_only
    }

    /// Whether things shrink with distance.
    pub fn is_perspective(&self) -> bool {
        self.to_clip.row(3).truncate() != Vec3::ZERO
    }

    /// Whether nearer things have the larger depth.
    pub fn has_reversed_depth(&self) -> bool {
        if self.is_perspective() {
            // Depth is a constant plus this term over the distance.
            self.to_clip.w_axis.z > 0.0
        } else {
            // An orthographic view is taken not to mirror: without perspective, the two cannot be told apart.
            let [right, down, deeper] = [0, 1, 2].map(|row| self.to_clip.row(row).truncate());
            right.cross(down).dot(deeper) < 0.0
        }
    }

    /// The unit direction in which the camera looks.
    pub fn forward(&self) -> Vec3 {
        let [right, down, depth] = [0, 1, 3].map(|row| self.to_clip.row(row).truncate());
        if self.is_perspective() { depth.normalize() } else { right.cross(down).normalize() }
    }

    /// Whether it shows the world mirrored, which turns the winding of triangles round.
    pub fn is_mirrored(&self) -> bool {
        let [right, down] = [0, 1].map(|row| self.to_clip.row(row).truncate());
        right.cross(down).dot(self.forward()) < 0.0
    }

    /// How many pixels a metre covers at a position relative to the eye; infinity at or behind the eye.
    pub fn pixels_per_metre(&self, relative: Vec3) -> f32 {
        let row = self.to_clip.row(3);
        self.pixels_per_unit / (row.truncate().dot(relative) + row.w).max(0.0)
    }

    /// How many pixels a metre covers where clip space's W is 1.
    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::proj::vulkan;

    use super::*;

    const SIZE: [u32; 2] = [200, 100];

    fn pixel(view: &View, world: DVec3) -> Vec3 {
        let ndc = view.to_clip().project_point3((world - view.eye()).as_vec3());
        Vec3::new((ndc.x + 1.0) * 100.0, (ndc.y + 1.0) * 50.0, ndc.z)
    }

    #[test]
    fn both_cameras_show_the_world_upright_with_reversed_depth() {
        let (eye, target) = (DVec3::new(1e5, 0.0, 5.0), DVec3::new(1e5, 0.0, 0.0));
        let right_angle = std::f32::consts::FRAC_PI_2;
        for view in
            [View::perspective(eye, target, right_angle, SIZE), View::orthographic(eye, target, 10.0, 20.0, SIZE)]
        {
            let view = view.unwrap();
            assert!(
                pixel(&view, target + DVec3::new(1.0, 2.0, 0.0)).truncate().abs_diff_eq([110.0, 30.0].into(), 1e-3)
            );
            assert!(pixel(&view, target + DVec3::Z).z > pixel(&view, target).z);
            assert!(view.has_reversed_depth() && !view.is_mirrored());
            assert_eq!(view.forward(), Vec3::NEG_Z);
            assert!((view.pixels_per_metre(Vec3::new(3.0, 0.0, -5.0)) - 10.0).abs() < 1e-4);
        }
    }

    #[test]
    fn a_hosts_conventions_are_recognised() {
        let place = DMat4::from_translation(DVec3::new(-1.0, -2.0, -3.0));
        for projection in
            [vulkan::perspective(1.0, 2.0, 0.1, 50.0), vulkan::orthographic(-2.0, 2.0, -1.0, 1.0, 0.1, 50.0)]
        {
            let view = View::from_matrices(place, projection, SIZE).unwrap();
            assert_eq!(view.eye(), DVec3::new(1.0, 2.0, 3.0));
            assert!(!view.has_reversed_depth() && !view.is_mirrored());
        }
        let mirror = place * DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0));
        assert!(View::from_matrices(mirror, vulkan::perspective(1.0, 2.0, 0.1, 50.0), SIZE).unwrap().is_mirrored());
    }

    #[test]
    fn unusable_cameras_are_refused() {
        assert_eq!(View::perspective(DVec3::Z, DVec3::ZERO, 1.0, [0, 1]), Err(ViewError::Size));
        assert_eq!(View::perspective(DVec3::Z, DVec3::Z, 1.0, SIZE), Err(ViewError::Degenerate));
        assert_eq!(View::perspective(DVec3::NAN, DVec3::Z, 1.0, SIZE), Err(ViewError::Degenerate));
        assert_eq!(View::perspective(DVec3::Z, DVec3::ZERO, 0.0, SIZE), Err(ViewError::Degenerate));
    }
}
