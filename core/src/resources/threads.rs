//! Parallel passes over the crowd.
//!
//! Each chunk of entities writes to lists of its own, which are then read in order. A pass therefore gives the same
//! result on any number of threads, and allocates nothing once the lists have grown.

use std::sync::Arc;

use rayon::ThreadPool;

/// The entities in a chunk.
pub(crate) const CHUNK: usize = 512;

/// The host's pool, or rayon's global one.
#[derive(Default)]
pub(crate) struct Threads(pub(crate) Option<Arc<ThreadPool>>);

impl Threads {
    /// Runs `work` where its parallel iterators use the pool.
    pub(crate) fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    pub(super) fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(pool) => pool.spawn(work),
            None => rayon::spawn(work),
        }
    }

    /// The pool's threads, but for the caller's. Tasks left for that one would pile up if it is never idle.
    pub(super) fn others(&self) -> usize {
        let (threads, own) = match &self.0 {
            Some(pool) => (pool.current_num_threads(), pool.current_thread_index()),
            None => (rayon::current_num_threads(), rayon::current_thread_index()),
        };
        threads - usize::from(own.is_some())
    }
}

/// Fills `out` with one list of each chunk, end to end. `convert` turns each element into an output.
pub(crate) fn gather<C: Sync, S, T: Copy + Send>(
    chunks: &[C],
    out: &mut Vec<T>,
    filler: T,
    list: impl Fn(&C) -> &[S] + Sync,
    convert: impl Fn(&C, &S) -> T + Sync,
) {
    // Only the growth since the last frame is filled.
    out.resize(chunks.iter().map(|chunk| list(chunk).len()).sum(), filler);
    copy(chunks, out, &list, &convert);
}

fn copy<C: Sync, S, T: Send>(
    chunks: &[C],
    out: &mut [T],
    list: &(impl Fn(&C) -> &[S] + Sync),
    convert: &(impl Fn(&C, &S) -> T + Sync),
) {
    if let [chunk] = chunks {
        out.iter_mut().zip(list(chunk)).for_each(|(out, element)| *out = convert(chunk, element));
    } else if !out.is_empty() {
        let is_worth_sharing = out.len() > 8 * CHUNK;
        let (early, late) = chunks.split_at(chunks.len() / 2);
        let (front, back) = out.split_at_mut(early.iter().map(|chunk| list(chunk).len()).sum());
        if is_worth_sharing {
            rayon::join(|| copy(early, front, list, convert), || copy(late, back, list, convert));
        } else {
            copy(early, front, list, convert);
            copy(late, back, list, convert);
        }
    }
}

/// Keeps the `count` least elements, in no particular order.
pub(crate) fn keep_least<T: Ord>(elements: &mut Vec<T>, count: usize) {
    if elements.len() > count {
        elements.select_nth_unstable(count);
        elements.truncate(count);
    }
}
