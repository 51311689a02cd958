//! Blocking requests, side by side.

use std::{panic, thread};

/// The results are in the order of the inputs.
pub(super) fn map_in_parallel<T: Sync, R: Send>(inputs: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (shares, work) = (inputs.chunks(inputs.len().div_ceil(threads).max(1)), &work);
    thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(move || Vec::from_iter(share.iter().map(work)))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap_or_else(|it| panic::resume_unwind(it))).collect()
    })
}
