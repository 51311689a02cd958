//! Memory over a long churn.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use throng_core::Backend;
use throng_cpu::CpuBackend;

use super::churn::Churn;
use crate::dice::Dice;
use crate::fixtures::Stock;

#[test]
fn memory_stays_flat_for_100_000_frames() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_COUNTED.set(true)).build().unwrap();
    let peaks = pool.install(|| {
        let (mut churn, mut dice) = (Churn::new(Stock::default().wardrobe(), 8, 0), Dice::new(0, "memory"));
        let mut backend = CpuBackend::new();
        [(); 10].map(|()| {
            let held = (0..10_000).map(|_| {
                backend.execute(churn.step(&mut dice).unwrap()).unwrap();
                HELD.load(Relaxed)
            });
            held.max().unwrap()
        })
    });
    // The caches fill in the first 10,000 frames. A leak of eight bytes a frame would fail this.
    let (early, late) = (peaks[1..4].iter().max().unwrap(), peaks[7..].iter().min().unwrap());
    assert!(late - early < 100_000, "the most bytes held in each 10,000 frames: {peaks:?}");
}

static HELD: AtomicIsize = AtomicIsize::new(0);

thread_local!(static IS_COUNTED: Cell<bool> = const { Cell::new(false) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(bytes: isize) {
    if IS_COUNTED.get() {
        HELD.fetch_add(bytes, Relaxed);
    }
}

// SAFETY: Every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size().cast_signed());
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        // SAFETY: The caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}
