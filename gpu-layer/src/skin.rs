//! A frame's skin jobs, as `expand_skin.comp` reads them.

use rayon::prelude::*;
use throng_core::MAX_JOINTS;
use throng_core::backend::SkinJob;

use crate::records::Quad;
use crate::scene::Scene;

/// The bytes of a vertex in each plane of the GVB: a position with its normal, and a tangent. Apart, the first is one
/// aligned access, and most draws skip the second.
pub const GVB_PLANE_BYTES: [u64; 2] = [16, 4];

/// The joints that each variant of `skin.comp` has room for. The first is enough for the standard skeleton, and lets
/// more workgroups run at once.
pub const PALETTES: [u32; 2] = [64, MAX_JOINTS as u32];

const JOBS_PER_THREAD: usize = 4096;

/// Packs skin jobs. It keeps its memory from frame to frame.
#[derive(Default)]
pub struct SkinJobs {
    /// The totals before each thread's share of the jobs.
    shares: Vec<SkinTotals>,
    is_earlier: bool,
}

/// What some skin jobs add up to.
#[derive(Clone, Copy, Debug, Default)]
pub struct SkinTotals {
    /// The workgroups of `skin.comp`.
    pub tasks: u64,
    /// The vertices that they write.
    pub vertices: u64,
    most_joints: u16,
    /// Whether they need the variant of `skin.comp` that morphs.
    pub has_morphs: bool,
}

impl SkinTotals {
    /// The bytes that the jobs expand to. If a buffer can hold them, the tasks' numbers fit 32 bits.
    pub fn task_bytes(&self) -> u64 {
        self.tasks.saturating_mul(2 * size_of::<Quad>() as u64)
    }

    /// How many workgroups of `expand_skin.comp` write the tasks of so many jobs.
    pub fn expand_groups(jobs: u32) -> u32 {
        // It gives 16 of a group's 128 threads to each.
        jobs.div_ceil(8)
    }

    /// Which of the [`PALETTES`] the jobs need.
    pub fn palette(&self) -> usize {
        usize::from(u32::from(self.most_joints) > PALETTES[0])
    }

    fn and(self, other: Self) -> Self {
        Self {
            tasks: self.tasks + other.tasks,
            vertices: self.vertices + other.vertices,
            most_joints: self.most_joints.max(other.most_joints),
            has_morphs: self.has_morphs | other.has_morphs,
        }
    }
}

impl SkinJobs {
    /// One for the [jobs of the frame before](crate::History::jobs), which morph by that frame's weights.
    pub fn of_history() -> Self {
        Self { is_earlier: true, ..Self::default() }
    }

    /// Adds up jobs that the tables have checked.
    pub fn count(&mut self, scene: &Scene, jobs: &[SkinJob]) -> SkinTotals {
        let is_earlier = self.is_earlier;
        let totals_of = |job: &SkinJob| {
            let summary = scene.summary(job.avatar);
            SkinTotals {
                tasks: summary.tasks.into(),
                vertices: summary.vertices.into(),
                most_joints: summary.joints,
                has_morphs: morph_table(scene, job, is_earlier).is_some(),
            }
        };
        jobs.par_chunks(JOBS_PER_THREAD)
            .map(|jobs| jobs.iter().map(totals_of).fold(SkinTotals::default(), SkinTotals::and))
            .collect_into_vec(&mut self.shares);
        self.shares.iter_mut().fold(SkinTotals::default(), |before, share| before.and(std::mem::replace(share, before)))
    }

    /// Writes a record for each of the jobs last counted. Their tasks fit in a buffer.
    pub fn write(&self, scene: &Scene, jobs: &[SkinJob], records: &mut [Quad]) {
        let shares = records.par_chunks_mut(JOBS_PER_THREAD).zip(jobs.par_chunks(JOBS_PER_THREAD));
        shares.zip(&self.shares).for_each(|((records, jobs), before)| {
            let mut first_task = before.tasks as u32;
            for (record, job) in records.iter_mut().zip(jobs) {
                let summary = scene.summary(job.avatar);
                let morphs = morph_table(scene, job, self.is_earlier).map_or(0, |place| (place + 1) << 1);
                *record = [summary.place, job.first_joint, first_task, morphs | job.tier as u32];
                first_task += summary.tasks;
            }
        });
    }
}

#[inline]
fn morph_table(scene: &Scene, job: &SkinJob, is_earlier: bool) -> Option<u32> {
    if is_earlier { scene.morphs.earlier_table(job.avatar) } else { scene.morphs.table(job.avatar) }
}
