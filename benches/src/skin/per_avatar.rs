//! Decentraland's design at its best: a dispatch for each avatar over its own copy of the inputs, with no barriers or
//! uploads between them.

use throng_core::backend::{SkinJob, Tables};
use throng_core::glam::{Affine3A, Mat4, Vec3};
use throng_core::{Frame, JointMatrix, MeshVertex, Readback};
use throng_shaders::spirv;
use throng_vulkan::Headless;
use throng_vulkan::ash::vk;

use super::rig::{Buffer, Rig};
use crate::error::Fallible;

const GROUP_SIZE: u32 = 64;
const OUTPUT_FLOATS: usize = 10;
const AVATARS_PER_BUFFER: usize = 256;

/// Each plane of `per_avatar.comp` has room for a multiple of this many vertices.
const PLANE_VERTICES: usize = 32;

pub(super) struct PerAvatar {
    kernel: vk::Pipeline,
    /// The input's address, the output's and the vertex count; and the groups.
    dispatches: Vec<([u64; 3], u32)>,
    /// It starts with the first avatar's vertices.
    first_output: Buffer,
}

impl PerAvatar {
    pub(super) fn new(rig: &mut Rig, tables: &Tables, frame: &Frame) -> Fallible<Self> {
        let (mut dispatches, mut first_output) = (Vec::new(), None);
        for jobs in frame.skin_jobs.chunks(AVATARS_PER_BUFFER) {
            let (mut words, mut output_bytes, first) = (Vec::<u32>::new(), 0, dispatches.len());
            for job in jobs {
                let offset = 4 * words.len() as u64;
                let vertices =
                    add_inputs(&mut words, tables, frame, job).ok_or("the tables lack an avatar of the frame")?;
                let arguments = [offset, output_bytes, vertices];
                output_bytes += (4 * OUTPUT_FLOATS as u64 * vertices).next_multiple_of(256);
                dispatches.push((arguments, (vertices as u32).div_ceil(GROUP_SIZE)));
            }
            let (input, output) = (rig.upload(bytemuck::cast_slice(&words))?, rig.buffer(output_bytes)?);
            for (arguments, _) in &mut dispatches[first..] {
                arguments[0] += input.address;
                arguments[1] += output.address;
            }
            first_output.get_or_insert(output);
        }
        Ok(Self {
            kernel: rig.kernel(&spirv::per_avatar())?,
            dispatches,
            first_output: first_output.ok_or("nobody was skinned")?,
        })
    }

    pub(super) fn time(&self, rig: &Rig, runs: usize) -> Fallible<f64> {
        // SAFETY: each dispatch has inputs and room for its vertex count, and the tables checked every joint number.
        unsafe { rig.time(self.kernel, &self.dispatches, runs) }
    }

    /// Fails unless the baseline did the same work: its first avatar must stand as the backend's does.
    pub(super) fn check(&self, rig: &mut Rig, backend: &mut Headless, frame: &Frame) -> Fallible<()> {
        let avatar =
            backend.tables().avatar(frame.skin_jobs[0].avatar).ok_or("the tables lack the first avatar")?.clone();
        let mut ours = Vec::new();
        for part in avatar.parts {
            let count = backend.tables().binding(part.binding).map_or(0, |entry| entry.mesh.vertex_count(avatar.level));
            ours.extend(backend.read_vertices(part.first_vertex..part.first_vertex + count)?);
        }
        let theirs: Vec<[f32; OUTPUT_FLOATS]> =
            bytemuck::pod_collect_to_vec(&rig.download(self.first_output, 4 * OUTPUT_FLOATS * ours.len())?);
        let pairs = ours.iter().zip(theirs);
        let near =
            pairs.filter(|(ours, theirs)| Vec3::from(ours.position).distance(Vec3::from_slice(theirs)) < 1e-3).count();
        // Upstream has one inverse bind for each bone, so a wearable's extra joints may differ.
        if 10 * near < 9 * ours.len() {
            return Err(
                format!("the baseline skinned only {near} of {} vertices to the right place", ours.len()).into()
            );
        }
        Ok(())
    }
}

/// Appends an avatar's inputs, and returns its vertex count.
fn add_inputs(all: &mut Vec<u32>, tables: &Tables, frame: &Frame, job: &SkinJob) -> Option<u64> {
    let [mut positions, mut normals, mut tangents, mut weights, mut joints, mut bind_offsets, mut binds] =
        <[Vec<u32>; 7]>::default();
    let words = |matrix: JointMatrix| Mat4::from(Affine3A::from(matrix)).to_cols_array().map(f32::to_bits);
    let (avatar, bones) = (tables.avatar(job.avatar)?, &frame.joints[job.joint_range()]);
    for part in &avatar.parts {
        let entry = tables.binding(part.binding)?;
        let (bound, bind_offset) = (entry.binding.joints(job.tier), (bones.len() + binds.len() / 16) as u32);
        let mut by_bone = vec![JointMatrix::IDENTITY; bones.len()];
        bound.iter().for_each(|joint| by_bone[usize::from(joint.slot)] = joint.inverse_bind);
        binds.extend(by_bone.into_iter().flat_map(words));
        for vertex in &entry.mesh.vertices()[..entry.mesh.vertex_count(avatar.level) as usize] {
            positions.extend(vertex.position.map(f32::to_bits));
            normals.extend(vertex.unpacked_normal().to_array().map(f32::to_bits));
            tangents.extend(vertex.unpacked_tangent().with_w(1.0).to_array().map(f32::to_bits));
            weights.extend(
                vertex.weights.map(|weight| (f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT)).to_bits()),
            );
            joints.extend(vertex.joints.map(|joint| u32::from(bound[usize::from(joint)].slot)));
            bind_offsets.push(bind_offset);
        }
    }
    let vertices = bind_offsets.len();
    for (mut plane, width) in
        [(tangents, 4), (weights, 4), (joints, 4), (positions, 3), (normals, 3), (bind_offsets, 1)]
    {
        plane.resize(width * vertices.next_multiple_of(PLANE_VERTICES), 0);
        all.extend(plane);
    }
    all.extend(bones.iter().copied().flat_map(words).chain(binds));
    all.resize(all.len().next_multiple_of(64), 0);
    Some(vertices as u64)
}
