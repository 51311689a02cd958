//! Host memory, counted by thread so that tests do not disturb each other.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

/// Make it a test binary's `#[global_allocator]`. Without it, the functions that read its counts panic.
#[derive(Debug)]
pub struct CountingAllocator;

// SAFETY: Every call goes on to the system's allocator unchanged, and the counters allocate nothing.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE.set(LIVE.get().saturating_add(layout.size().cast_signed()));
        PEAK.set(PEAK.get().max(LIVE.get()));
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size().cast_signed());
        // SAFETY: The pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How often this thread has allocated.
pub fn allocations() -> usize {
    // Starting a thread allocates on it.
    assert!(ALLOCATIONS.get() > 0, "CountingAllocator is not the global allocator");
    ALLOCATIONS.get()
}

/// The bytes that this thread has allocated, less those that it has freed.
pub fn live_bytes() -> isize {
    allocations();
    LIVE.get()
}

/// Runs `work`, and gives the most bytes that it held at once on this thread.
pub fn peak_bytes<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = live_bytes();
    PEAK.set(before);
    let result = work();
    (result, (PEAK.get() - before).cast_unsigned())
}
