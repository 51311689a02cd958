//! The layout of meshes, bindings and avatars in the heap. `tables.glsl` and `skin_task.glsl` read them.

use bytemuck::cast_slice;
use throng_core::backend::{Appearance, AvatarEntry, Binding, JointTier, Part, Surface};
use throng_core::{Color, JointMatrix, Mesh, Tint, level_error};

use crate::marks::Marks;
use crate::order::{BUCKETS, Bucket, Sides};

/// Four words, which a shader reads at once.
pub type Quad = [u32; 4];

/// `TASK_VERTICES` of `skin_task.glsl`.
const TASK_VERTICES: u32 = 2048;

const PART_DOUBLE_SIDED: u32 = 8;
const PART_OUTLINE: u32 = 16;
const PART_TANGENTS: u32 = 32;
const PART_SECOND_UVS: u32 = 0x1000;
const PART_COLORS: u32 = 0x2000;
const PART_SOLID_AREAS: u32 = 0x4000;

/// The avatar's colours, in the order of its record.
pub(crate) const TINTS: [Tint; 3] = [Tint::Skin, Tint::Hair, Tint::Eyes];

/// A mesh is planes: positions with normals, weights, joints, tangents, texture coordinates, a second set and colours
/// if it has them, and then indices. A normal's top bit says that the mesh is hollow there.
#[derive(Clone, Copy)]
pub(crate) struct MeshLayout {
    /// The length of each plane, rounded up so that each starts at a quad.
    stride: usize,
    /// How many planes of pairs follow the tangents.
    pair_planes: usize,
    index_count: usize,
}

impl MeshLayout {
    pub(crate) fn of(mesh: &Mesh) -> Self {
        let pair_planes = 1 + usize::from(!mesh.second_uvs().is_empty()) + usize::from(!mesh.colors().is_empty());
        Self { stride: mesh.vertices().len().next_multiple_of(4), pair_planes, index_count: mesh.indices().len() }
    }

    pub(crate) fn quads(self) -> u64 {
        (self.indices_offset() + self.index_count.div_ceil(4)) as u64
    }

    pub(crate) fn write(self, mesh: &Mesh, quads: &mut [Quad]) {
        let (positions, rest) = quads.split_at_mut(self.stride);
        let (weights, rest) = rest.as_flattened_mut().split_at_mut(2 * self.stride);
        let (joints, rest) = rest.split_at_mut(self.stride);
        let (tangents, rest) = rest.split_at_mut(self.stride);
        let (pairs, indices) = rest.split_at_mut(2 * self.stride * self.pair_planes);
        for (index, vertex) in mesh.vertices().iter().enumerate() {
            let [x, y, z] = vertex.position.map(f32::to_bits);
            positions[index] = [x, y, z, vertex.normal | u32::from(mesh.hollows()[index]) << 31];
            weights[2 * index..][..2].copy_from_slice(&bytemuck::cast::<_, [u32; 2]>(vertex.weights));
            joints[index] = u32::from_le_bytes(vertex.joints);
            tangents[index] = vertex.tangent;
        }
        let planes: [&[u8]; 3] = [cast_slice(mesh.uvs()), cast_slice(mesh.second_uvs()), cast_slice(mesh.colors())];
        for (index, plane) in planes.into_iter().filter(|plane| !plane.is_empty()).enumerate() {
            bytemuck::cast_slice_mut(&mut pairs[2 * self.stride * index..])[..plane.len()].copy_from_slice(plane);
        }
        indices[..self.index_count].copy_from_slice(mesh.indices());
    }

    fn uvs_offset(self) -> usize {
        2 * self.stride
    }

    fn indices_offset(self) -> usize {
        self.uvs_offset() + self.stride / 2 * self.pair_planes
    }
}

pub(crate) fn rows(matrix: &JointMatrix) -> [Quad; 3] {
    [0, 1, 2].map(|row| [0, 3, 6, 9].map(|column| matrix.0[column + row].to_bits()))
}

pub(crate) fn colors(avatar: &AvatarEntry) -> [Quad; 3] {
    TINTS.map(|tint| avatar.colors.get(tint)).map(|[r, g, b]| bytemuck::cast([r, g, b, 1.0]))
}

/// For each tier: three rows of each inverse bind, then the slots.
pub(crate) fn write_binding(binding: &Binding, quads: &mut Vec<Quad>) {
    for joints in [JointTier::Full, JointTier::Reduced].map(|tier| binding.joints(tier)) {
        quads.extend(joints.iter().flat_map(|joint| rows(&joint.inverse_bind)));
        quads.extend(
            joints.chunks(4).map(|four| [0, 1, 2, 3].map(|index| four.get(index).map_or(0, |it| it.slot.into()))),
        );
    }
}

/// A colour with its fill; the outline's pixels, whether it is a hologram, and the palette's length; and then that.
pub(crate) fn write_appearance(appearance: &Appearance, quads: &mut Vec<Quad>) {
    let Appearance { palette, highlight, hologram, .. } = appearance;
    let [red, green, blue] = hologram.or(highlight.map(|it| it.color)).map_or([0.0; 3], Color::to_linear);
    quads.push(bytemuck::cast([red, green, blue, highlight.map_or(0.0, |it| it.fill)]));
    let pixels = appearance.outline_pixels().unwrap_or(0.0);
    quads.push([pixels.to_bits(), hologram.is_some().into(), palette.entries().len() as u32, 0]);
    quads.extend(palette.entries().iter().map(|&(key, [x, y, z])| [x.to_bits(), y.to_bits(), z.to_bits(), key]));
}

/// A part, with what its handles stand for and their places in the heap.
pub(crate) struct PlacedPart<'a> {
    pub(crate) part: &'a Part,
    pub(crate) mesh: &'a Mesh,
    pub(crate) surface: &'a Surface,
    pub(crate) mesh_place: u32,
    pub(crate) binding_place: u32,
    pub(crate) material_place: u32,
}

/// What a frame's CPU work needs to know of an avatar, so that it never visits the parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub(crate) place: u32,
    pub(crate) triangles: u32,
    pub(crate) vertices: u32,
    pub(crate) tasks: u32,
    /// The most joints of any of its meshes.
    pub(crate) joints: u16,
    /// Its parts in each [`Bucket`].
    pub(crate) parts: [u16; BUCKETS],
    /// The draws of its blended parts, when each side is drawn apart.
    pub(crate) blended_sides: u16,
    /// Its blended parts with solid areas: single-sided, and double-sided.
    pub(crate) solid_parts: [u16; 2],
    /// One more than the place of its appearance, or zero.
    pub(crate) appearance: u32,
    pub(crate) marks: Marks,
}

/// Leaves out the parts that have no vertices at the avatar's level. Totals saturate, and no buffer is then large enough.
pub(crate) fn write_avatar<'a>(
    avatar: &AvatarEntry,
    parts: impl Iterator<Item = PlacedPart<'a>>,
    quads: &mut Vec<Quad>,
) -> Summary {
    let header = quads.len();
    quads.push([0; 4]);
    quads.extend(colors(avatar));

    let (mut summary, mut part_count) = (Summary::default(), 0);
    for placed in parts.filter(|placed| placed.mesh.vertex_count(avatar.level) > 0) {
        let PlacedPart { part, mesh, surface, mesh_place, .. } = placed;
        let (layout, bucket) = (MeshLayout::of(mesh), Bucket::of(surface));
        let (indices, vertices) = (mesh.index_range(avatar.level), mesh.vertex_count(avatar.level));
        let (triangles, joints) = (indices.len() as u32 / 3, mesh.source_joints().len() as u16);
        let has_outline = bucket.outlines(part, surface, &avatar.appearance);
        let flags = bucket as u32
            | (u32::from(surface.double_sided) * PART_DOUBLE_SIDED)
            | (u32::from(has_outline) * PART_OUTLINE)
            | (u32::from(mesh.has_tangents()) * PART_TANGENTS)
            | (u32::from(!mesh.second_uvs().is_empty()) * PART_SECOND_UVS)
            | (u32::from(!mesh.colors().is_empty()) * PART_COLORS)
            | (u32::from(Bucket::of_solid_areas(surface).is_some()) * PART_SOLID_AREAS);
        quads.extend([
            [part.first_vertex, 4 * (mesh_place + layout.indices_offset() as u32) + indices.start, triangles, flags],
            [2 * (mesh_place + layout.uvs_offset() as u32), placed.material_place, vertices, joints.into()],
            [mesh_place, layout.stride as u32, placed.binding_place, summary.tasks],
        ]);

        part_count += 1;
        summary.triangles = summary.triangles.saturating_add(triangles);
        summary.vertices = summary.vertices.saturating_add(vertices);
        summary.tasks = summary.tasks.saturating_add(vertices.div_ceil(TASK_VERTICES));
        summary.joints = summary.joints.max(joints);
        summary.parts[bucket as usize] += 1;
        summary.parts[Bucket::Outline as usize] += u16::from(has_outline);
        if bucket == Bucket::Blend {
            summary.blended_sides += Sides::of_blended(surface).len() as u16;
            summary.solid_parts[usize::from(surface.double_sided)] += u16::from(surface.has_solid_areas);
        }
    }
    quads[header] = [part_count, summary.triangles, level_error(avatar.level).to_bits(), avatar.swelling.to_bits()];
    summary
}

/// A place in a table by handle, which grows to have it.
pub(crate) fn entry<T: Default>(table: &mut Vec<T>, index: u32) -> &mut T {
    let index = index as usize;
    if index >= table.len() {
        table.resize_with(index + 1, T::default);
    }
    &mut table[index]
}
