//! A mesh laid out for the kernel: blocks of as many vertices as there are SIMD lanes.
//!
//! Each block lists the joints that any of its vertices follows, with a weight for every lane, zero where unused.
//! A vertex's joints rise and so do a block's, so the sums keep the reference's order with no gathers. Meshes are
//! sorted by joints, which keeps the lists short.

use bytemuck::{Pod, Zeroable};
use throng_core::{BackendError, MeshVertex};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u32; 16]);

#[derive(Default)]
pub(super) struct Blocks {
    /// For each block, rows of one word a lane: X, Y, Z, the normal, the tangent if the mesh has them, and then the
    /// weights of each joint unless there is only one.
    rows: Vec<CacheLine>,
    /// For each block, the number of its joints and then the joints.
    pub(super) joints: Vec<u8>,
    pub(super) has_tangents: bool,
}

impl Blocks {
    pub(super) fn new(vertices: &[MeshVertex], has_tangents: bool, lanes: usize) -> Result<Self, BackendError> {
        let attributes = 4 + usize::from(has_tangents);
        let (mut joints, mut row_count) = (Vec::new(), 0);
        for block in vertices.chunks(lanes) {
            let used = used_joints(block);
            row_count += attributes + if used.len() > 1 { used.len() } else { 0 };
            joints.push(used.len() as u8);
            joints.extend(used);
        }
        let mut lines = bytemuck::try_zeroed_vec((4 * row_count * lanes).div_ceil(size_of::<CacheLine>()))
            .map_err(|()| BackendError::OutOfMemory(format!("a mesh of {} vertices", vertices.len())))?;

        let mut rows = bytemuck::cast_slice_mut::<CacheLine, u32>(&mut lines).chunks_exact_mut(lanes);
        let mut lists = joints.as_slice();
        for block in vertices.chunks(lanes) {
            let mut add_row = |word: &dyn Fn(&MeshVertex) -> u32| {
                rows.next().into_iter().flatten().zip(block).for_each(|(lane, vertex)| *lane = word(vertex));
            };
            for index in 0..attributes {
                add_row(&|vertex| attribute_words(vertex)[index]);
            }
            let used = take_joints(&mut lists);
            for &joint in used.iter().filter(|_| used.len() > 1) {
                add_row(&|vertex| weight_of(vertex, joint).to_bits());
            }
        }
        Ok(Self { rows: lines, joints, has_tangents })
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.rows)
    }
}

/// Takes the next block's joints from the front of [`Blocks::joints`].
#[inline(always)]
pub(super) fn take_joints<'a>(lists: &mut &'a [u8]) -> &'a [u8] {
    let joints;
    (joints, *lists) = lists[1..].split_at(usize::from(lists[0]));
    joints
}

fn used_joints(block: &[MeshVertex]) -> Vec<u8> {
    let mut joints: Vec<u8> =
        block.iter().flat_map(|vertex| &vertex.joints[..vertex.influence_count()]).copied().collect();
    joints.sort_unstable();
    joints.dedup();
    joints
}

fn attribute_words(vertex: &MeshVertex) -> [u32; 5] {
    let [x, y, z] = vertex.position.map(f32::to_bits);
    [x, y, z, with_z_on_top(vertex.normal), with_z_on_top(vertex.tangent)]
}

/// Z and the handedness change places, so that one shift extracts Z with its sign.
fn with_z_on_top(direction: u32) -> u32 {
    direction & 0xf_ffff | direction >> 30 << 20 | direction >> 20 << 22
}

fn weight_of(vertex: &MeshVertex, joint: u8) -> f32 {
    let weight = vertex.joints.iter().position(|&own| own == joint).map_or(0, |slot| vertex.weights[slot]);
    f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT)
}
