//! A part in its place, and one draw of it.

use std::ops::Range;

use glam::{Affine3A, Mat3A, Quat, Vec3A, Vec4};
use throng_core::backend::Instance;
use throng_gpu::{Bucket, Pass, Sides, ViewLight};

use super::look::Look;
use super::texture::{Footprint, Spot};
use crate::gvb::Region;

/// One part of one instance.
pub(super) struct PlacedPart<'a> {
    pub(super) vertices: Region<'a>,
    pub(super) uvs: &'a [[f32; 2]],
    pub(super) hollows: &'a [bool],
    /// Both are empty if the mesh has none.
    pub(super) second_uvs: &'a [[f32; 2]],
    pub(super) colors: &'a [[u16; 4]],
    pub(super) triangles: &'a [[u32; 3]],
    pub(super) look: Look<'a>,
    pub(super) instance: &'a Instance,
    pub(super) rotation: Mat3A,
    /// From the avatar's space to the world's, less the eye.
    pub(super) to_world: Affine3A,
    /// How far every vertex is pushed along its normal, in the avatar's own metres.
    pub(super) swelling: f32,
    /// How far a face is moved towards the eye, in metres.
    pub(super) lift: f32,
    /// The columns and rows of tiles that it may touch.
    pub(super) tiles: [Range<usize>; 2],
    pub(super) bucket: Bucket,
    pub(super) has_outline: bool,
    /// Negative if it dithers in the opposite order.
    pub(super) opacity: f32,
    /// Those that may reach it.
    pub(super) lights: Vec<&'a ViewLight>,
    /// If the view has motion: its vertices of the frame before, and what placed them less that frame's eye.
    pub(super) past: Option<(Region<'a>, Affine3A)>,
}

impl PlacedPart<'_> {
    /// How much of MToon's outline width a vertex takes. One past the end takes it all.
    pub(super) fn outline_share(&self, vertex: usize) -> f32 {
        let (Some(toon), Some(&uv)) = (&self.look.surface.toon, self.uvs.get(vertex)) else { return 1.0 };
        let footprints =
            [uv, *self.second_uvs.get(vertex).unwrap_or(&uv)].map(|uv| Footprint { uv: uv.into(), area: 0.0 });
        let spot = Spot { footprints, color: Vec4::ONE };
        self.look.textures.sample_data(&toon.outline_map, &spot).map_or(1.0, |texel| texel.y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Draw<'a> {
    pub(super) part: &'a PlacedPart<'a>,
    pub(super) pass: Pass,
    pub(super) sides: Sides,
}

pub(super) fn rotation_matrix(rotation: Quat) -> Mat3A {
    let (axis, w) = (Vec3A::from(rotation.xyz()), rotation.w);
    let turned = |vector: Vec3A| vector + 2.0 * axis.cross(axis.cross(vector) + w * vector);
    Mat3A::from_cols(turned(Vec3A::X), turned(Vec3A::Y), turned(Vec3A::Z))
}

/// The least and greatest of a plane's coordinates.
pub(super) fn extent(plane: &[u32]) -> [f32; 2] {
    // Integers that sort as the floats do, because the compiler vectorises only their minimum and maximum.
    let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let keys = plane.iter().map(|&bits| ordered(bits as i32));
    let ends = keys.fold([i32::MAX, i32::MIN], |[low, high], key| [low.min(key), high.max(key)]);
    ends.map(|key| f32::from_bits(ordered(key) as u32))
}
