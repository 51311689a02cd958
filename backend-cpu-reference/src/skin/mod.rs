//! Skins a frame's jobs with SIMD and threads, to the bits of the [`reference`](crate::reference).

#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;
mod instructions;
mod kernel;
mod lanes;
mod morph;
mod palette;
mod task;

use std::collections::BTreeMap;

use throng_core::backend::{AvatarEntry, AvatarSlot, MeshHandle, SkinJob, Tables};
use throng_core::{BackendError, Frame, JointMatrix, Mesh};

use self::blocks::Blocks;
pub(crate) use self::instructions::Instructions;
use self::palette::Palette;
use self::task::Task;
use crate::gvb::{Gvb, RegionMut};

/// Fewer vertices than this are not worth handing to another thread.
const VERTICES_PER_THREAD: usize = 32_768;

#[derive(Clone, Copy)]
pub(crate) struct Work<'a> {
    pub(crate) jobs: &'a [SkinJob],
    pub(crate) joints: &'a [JointMatrix],
    /// The avatars that are to morph by other weights than the tables have.
    pub(crate) other_weights: Option<&'a BTreeMap<AvatarSlot, AvatarEntry>>,
}

impl<'a> From<&'a Frame> for Work<'a> {
    fn from(frame: &'a Frame) -> Self {
        Self { jobs: &frame.skin_jobs, joints: &frame.joints, other_weights: None }
    }
}

pub(crate) struct Skinner {
    instructions: Instructions,
    meshes: Vec<Blocks>,
}

impl Skinner {
    pub(crate) fn new(instructions: Instructions) -> Self {
        Self { instructions, meshes: Vec::new() }
    }

    pub(crate) fn add_mesh(&mut self, handle: MeshHandle, mesh: &Mesh) -> Result<(), BackendError> {
        let blocks = Blocks::new(mesh.vertices(), mesh.has_tangents(), self.instructions.lanes())?;
        let index = handle.0 as usize;
        self.meshes.resize_with(self.meshes.len().max(index + 1), Blocks::default);
        self.meshes[index] = blocks;
        Ok(())
    }

    pub(crate) fn remove_mesh(&mut self, handle: MeshHandle) {
        self.meshes[handle.0 as usize] = Blocks::default();
    }

    /// Takes jobs that `tables` has accepted. Where regions overlap, the last job and part win.
    pub(crate) fn skin(&self, tables: &Tables, work: Work<'_>, gvb: &mut Gvb) {
        if rayon::current_num_threads() > 1 {
            let mut tasks: Vec<_> = self.tasks(tables, work).collect();
            tasks.sort_unstable_by_key(|task| task.vertices.start);
            if tasks.is_sorted_by(|earlier, later| earlier.vertices.end <= later.vertices.start) {
                return self.run_apart(&tasks, 0, gvb.all_mut());
            }
        }
        self.run(&mut self.tasks(tables, work), 0, gvb.all_mut());
    }

    fn tasks<'a>(&'a self, tables: &'a Tables, work: Work<'a>) -> impl Iterator<Item = Task<'a>> {
        let avatar = move |slot| work.other_weights.and_then(|it| it.get(&slot)).or_else(|| tables.avatar(slot));
        let jobs = work.jobs.iter().filter_map(move |job| Some((job, avatar(job.avatar)?)));
        jobs.flat_map(move |(job, avatar)| {
            avatar.parts.iter().zip(tables.morph_weights(avatar)).filter_map(move |(part, weights)| {
                let entry = tables.binding(part.binding)?;
                let (first, count) = (part.first_vertex as usize, entry.mesh.vertex_count(avatar.level) as usize);
                (count > 0).then(|| Task {
                    vertices: first..first + count,
                    blocks: &self.meshes[entry.binding.mesh().0 as usize],
                    bound: entry.binding.joints(job.tier),
                    joints: &work.joints[job.joint_range()],
                    morphs: (!weights.is_empty()).then(|| (&*entry.mesh, weights)),
                })
            })
        })
    }

    /// Takes rising tasks that do not overlap, and the GVB from vertex `offset` on.
    fn run_apart(&self, tasks: &[Task<'_>], offset: usize, region: RegionMut<'_>) {
        let mut totals = tasks.iter().scan(0, |total, task| {
            *total += task.vertices.len();
            Some(*total)
        });
        if tasks.len() < 2 || !totals.any(|total| total > VERTICES_PER_THREAD) {
            return self.run(&mut tasks.iter().cloned(), offset, region);
        }
        let (first, second) = tasks.split_at(tasks.len() / 2);
        let middle = second[0].vertices.start;
        let (before, after) = region.split_at(middle - offset);
        rayon::join(|| self.run_apart(first, offset, before), || self.run_apart(second, middle, after));
    }

    fn run(&self, tasks: &mut dyn Iterator<Item = Task<'_>>, offset: usize, mut region: RegionMut<'_>) {
        let mut palette = Palette::new();
        for task in tasks {
            let range = task.vertices.start - offset..task.vertices.end - offset;
            self.instructions.skin(&task, &mut palette, region.slice(range.clone()));
            if let Some((mesh, weights)) = task.morphs {
                morph::redo_moved(&task, mesh, weights, region.slice(range));
            }
        }
    }
}

#[cfg(test)]
mod tests;
