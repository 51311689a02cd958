//! Parallel passes over the roster.
//!
//! Each run of slots writes to lists of its own, which are then read in order. A pass therefore gives the same
//! result on any number of threads, and allocates nothing once the lists have grown.

use crate::animation::EmoteEnd;
use crate::backend::{Instance, SkinJob};
use crate::report::CrowdError;

/// The slots in a run.
pub(crate) const CHUNK: usize = 512;

/// What the passes found in one run of slots. Aligned so that threads do not share cache lines.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Findings {
    pub(crate) refusals: Vec<(u32, CrowdError)>,
    pub(crate) emote_ends: Vec<(u32, EmoteEnd)>,
    /// Slots with the level that they should change to.
    pub(crate) finer: Vec<(u32, u8)>,
    pub(crate) coarser: Vec<(u32, u8)>,
    /// Slots in view that have spring bones, and all their joints.
    pub(crate) springy: Vec<u32>,
    /// Their joints are counted from the run's first.
    pub(crate) jobs: Vec<SkinJob>,
    pub(crate) joints: u32,
    /// The jobs and joints of all earlier runs.
    pub(crate) first_job: usize,
    pub(crate) first_joint: u32,
    /// One list for each view.
    pub(crate) instances: Vec<Vec<Instance>>,
    pub(crate) visible: usize,
    /// Slots that were posed but are not drawn.
    pub(crate) dropped: Vec<u32>,
}

/// Fills `out` with one list of each run, end to end. `adjust` may change each element on its way.
pub(crate) fn gather<T: Copy + Send>(
    runs: &[Findings],
    out: &mut Vec<T>,
    filler: T,
    list: impl Fn(&Findings) -> &[T] + Sync,
    adjust: impl Fn(&Findings, T) -> T + Sync,
) {
    // Only the growth since the last frame is filled.
    out.resize(runs.iter().map(|run| list(run).len()).sum(), filler);
    copy(runs, out, &list, &adjust);
}

fn copy<T: Copy + Send>(
    runs: &[Findings],
    out: &mut [T],
    list: &(impl Fn(&Findings) -> &[T] + Sync),
    adjust: &(impl Fn(&Findings, T) -> T + Sync),
) {
    if let [run] = runs {
        out.iter_mut().zip(list(run)).for_each(|(out, &element)| *out = adjust(run, element));
    } else if !out.is_empty() {
        let is_worth_sharing = out.len() > 8 * CHUNK;
        let (early, late) = runs.split_at(runs.len() / 2);
        let (front, back) = out.split_at_mut(early.iter().map(|run| list(run).len()).sum());
        if is_worth_sharing {
            rayon::join(|| copy(early, front, list, adjust), || copy(late, back, list, adjust));
        } else {
            copy(early, front, list, adjust);
            copy(late, back, list, adjust);
        }
    }
}
