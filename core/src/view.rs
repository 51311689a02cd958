//! Cameras.

use std::ops::Range;

use glam::{DMat3, DMat4, DVec3, Mat4, Vec2, Vec3, Vec4};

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
    has_reversed_depth: bool,
    pixels_per_unit: f32,
    /// The shift in clip space that `to_clip` includes.
    jitter: Vec2,
    motion: Option<u32>,
    has_outputs: bool,
    shadows: [usize; 2],
    layers: u32,
    is_flattened: bool,
}

impl View {
    /// The most shadow maps that one view receives.
    pub const MAX_CASCADES: usize = 4;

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
    ///
    /// View space may have either handedness, Y may be flipped or not, and depth may run either way. An orthographic
    /// camera looks towards its box; if it stands inside the box, it looks along −Z.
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
        let (has_reversed_depth, pixels_per_unit) = (reverses_depth(&projection), zoom(0).max(zoom(1)) / 2.0);
        let (is_depth_only, jitter, motion, has_outputs, shadows) = Default::default();
        Ok(Self {
            eye,
            to_clip,
            size,
            is_depth_only,
            has_reversed_depth,
            pixels_per_unit,
            jitter,
            motion,
            has_outputs,
            shadows,
            layers: u32::MAX,
            is_flattened: false,
        })
    }

    /// The same camera for a shadow map: only depth is drawn, with no outlines, faces, blended parts or dithering.
    #[must_use]
    pub fn depth_only(self) -> Self {
        Self { is_depth_only: true, ..self }
    }

    /// Has an orthographic shadow map keep what is nearer than its near plane, flattened onto that plane. A cascade
    /// then needs no more depth than its receivers take.
    #[must_use]
    pub fn flattened(self) -> Self {
        Self { is_flattened: !self.is_perspective(), ..self.depth_only() }
    }

    /// Draws only the avatars that have one of these bits in their [layers](crate::Visibility::layers).
    #[must_use]
    pub fn on_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Shifts the picture right and down by a fraction of a pixel, for TAA. Motion vectors leave the shift out.
    #[must_use]
    pub fn with_jitter(self, pixels: [f32; 2]) -> Self {
        let wanted = 2.0 * Vec2::from(pixels) / Vec2::from(self.size.map(|side| side as f32));
        let jitter = if wanted.is_finite() { wanted } else { Vec2::ZERO };
        Self { to_clip: Mat4::from_translation((jitter - self.jitter).extend(0.0)) * self.to_clip, jitter, ..self }
    }

    /// Asks for motion vectors. They lead from the last frame's view with the same `id`, so a cut takes a new one.
    #[must_use]
    pub fn with_motion(self, id: u32) -> Self {
        Self { motion: Some(id), ..self }
    }

    /// Has a [`Readback`](crate::Readback) backend draw it with one sample a pixel, and keep
    /// [its outputs](crate::Readback::read_outputs). A host with its own passes names its attachments instead.
    #[must_use]
    pub fn with_outputs(self) -> Self {
        Self { has_outputs: true, ..self }
    }

    /// Has a [`Readback`](crate::Readback) backend take these of the frame's views as its shadow cascades, the nearest
    /// first. They are depth-only. A host with its own passes gives its images instead.
    #[must_use]
    pub fn shadowed_by(self, views: Range<usize>) -> Self {
        Self { shadows: [views.start, views.end], ..self }
    }

    /// The same without its jitter.
    #[must_use]
    pub fn steady(self) -> Self {
        self.with_jitter([0.0; 2])
    }

    /// See [`flattened`](Self::flattened).
    pub fn is_flattened(&self) -> bool {
        self.is_flattened
    }

    /// See [`on_layers`](Self::on_layers). At first it has them all.
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`with_motion`](Self::with_motion).
    pub fn motion_id(&self) -> Option<u32> {
        self.motion.filter(|_| !self.is_depth_only)
    }

    /// See [`with_outputs`](Self::with_outputs).
    pub fn has_outputs(&self) -> bool {
        self.has_outputs && !self.is_depth_only
    }

    /// See [`shadowed_by`](Self::shadowed_by).
    pub fn shadow_views(&self) -> Range<usize> {
        if self.is_depth_only { 0..0 } else { self.shadows[0]..self.shadows[1] }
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
        self.has_reversed_depth
    }

    /// The unit direction in which the camera looks.
    pub fn forward(&self) -> Vec3 {
        let [right, down, depth, distance] = [0, 1, 2, 3].map(|row| self.to_clip.row(row).truncate());
        if self.is_perspective() {
            return distance.normalize();
        }
        let along = right.cross(down).normalize();
        if (along.dot(depth) < 0.0) == self.has_reversed_depth { along } else { -along }
    }

    /// Whether it shows the world mirrored, which turns the winding of triangles round.
    pub fn is_mirrored(&self) -> bool {
        let [right, down] = [0, 1].map(|row| self.to_clip.row(row).truncate());
        right.cross(down).dot(self.forward()) < 0.0
    }

    /// The origin and direction of the ray through a point of the picture, given in pixels from its top left corner.
    pub fn ray(&self, pixel: [f32; 2]) -> (DVec3, DVec3) {
        let [x, y] = [0, 1].map(|axis| 2.0 * f64::from(pixel[axis]) / f64::from(self.size[axis]) - 1.0);
        // The far plane may be at infinity.
        let (from_clip, near) = (self.to_clip.as_dmat4().inverse(), f64::from(self.has_reversed_depth));
        let [start, further] = [near, 0.5].map(|depth| from_clip.project_point3(DVec3::new(x, y, depth)));
        (self.eye + start, (further - start).normalize())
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

/// Whether nearer things get the larger depth.
fn reverses_depth(projection: &Mat4) -> bool {
    // A near plane at the eye puts it on the box, but for rounding.
    const SLACK: f32 = 1e-5;
    if projection.row(3).truncate() != Vec3::ZERO {
        // Depth is a constant plus this term over the distance.
        return projection.w_axis.z > 0.0;
    }
    // Without perspective, reversing depth is the same as looking the other way through a mirror. Only the eye's
    // place tells the two apart.
    let eye_depth = projection.w_axis.z / projection.w_axis.w;
    if (SLACK..1.0 - SLACK).contains(&eye_depth) { projection.z_axis.z > 0.0 } else { eye_depth > 0.5 }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::proj::vulkan;
    use glam::camera::{lh, rh};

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
    fn an_orthographic_view_is_read_as_the_perspective_one_of_its_convention() {
        type Perspective = fn(f32, f32, f32, f32) -> Mat4;
        type Orthographic = fn(f32, f32, f32, f32, f32, f32) -> Mat4;
        let conventions: [(Perspective, Orthographic); 4] = [
            (rh::proj::vulkan::perspective, rh::proj::vulkan::orthographic),
            (rh::proj::directx::perspective, rh::proj::directx::orthographic),
            (lh::proj::vulkan::perspective, lh::proj::vulkan::orthographic),
            (lh::proj::directx::perspective, lh::proj::directx::orthographic),
        ];
        let turned = DMat4::from_rotation_y(0.7);
        for (perspective, orthographic) in conventions {
            for place in [turned, DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0)) * turned] {
                let model = View::from_matrices(place, perspective(1.0, 2.0, 0.1, 50.0), SIZE).unwrap();
                for (near, far) in [(0.1, 50.0), (50.0, 0.1), (0.0, 49.0), (49.0, 0.0)] {
                    let view = View::from_matrices(place, orthographic(-2.0, 2.0, -1.0, 1.0, near, far), SIZE).unwrap();
                    assert_eq!((view.has_reversed_depth(), view.is_mirrored()), (near > far, model.is_mirrored()));
                    assert!(view.forward().abs_diff_eq(model.forward(), 1e-5), "{view:?}");
                }
            }
        }
    }

    #[test]
    fn an_orthographic_camera_inside_its_box_looks_along_negative_z() {
        for (near, far) in [(-9.0, 9.0), (9.0, -9.0), (-90.0, 9.0), (9.0, -90.0)] {
            for top in [1.0, -1.0] {
                let projection = vulkan::orthographic(-2.0, 2.0, -top, top, near, far);
                let view = View::from_matrices(DMat4::IDENTITY, projection, SIZE).unwrap();
                assert_eq!((view.has_reversed_depth(), view.is_mirrored()), (near > far, top < 0.0));
                assert!(view.forward().abs_diff_eq(Vec3::NEG_Z, 1e-6));
            }
        }
    }

    #[test]
    fn unusable_cameras_are_refused() {
        assert_eq!(View::perspective(DVec3::Z, DVec3::ZERO, 1.0, [0, 1]), Err(ViewError::Size));
        assert_eq!(View::perspective(DVec3::Z, DVec3::Z, 1.0, SIZE), Err(ViewError::Degenerate));
        assert_eq!(View::perspective(DVec3::NAN, DVec3::Z, 1.0, SIZE), Err(ViewError::Degenerate));
        assert_eq!(View::perspective(DVec3::Z, DVec3::ZERO, 0.0, SIZE), Err(ViewError::Degenerate));
    }
}
