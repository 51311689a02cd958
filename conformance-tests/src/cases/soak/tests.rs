//! Memory over a long churn.

use throng_core::Backend;
use throng_cpu::CpuBackend;
use throng_test_kit::{CountingAllocator, live_bytes};

use super::churn::Churn;
use crate::dice::Dice;
use crate::fixtures::Stock;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn memory_stays_flat_for_100_000_frames() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let peaks = pool.install(|| {
        let (mut churn, mut dice) = (Churn::new(Stock::default().wardrobe(), 8, 0), Dice::new(0, "memory"));
        let mut backend = CpuBackend::new();
        [(); 10].map(|()| {
            let held = (0..10_000).map(|_| {
                backend.execute(churn.step(&mut dice).unwrap()).unwrap();
                live_bytes()
            });
            held.max().unwrap()
        })
    });
    // The caches fill in the first 10,000 frames. A leak of eight bytes a frame would fail this.
    let (early, late) = (peaks[1..4].iter().max().unwrap(), peaks[7..].iter().min().unwrap());
    assert!(late - early < 100_000, "the most bytes held in each 10,000 frames: {peaks:?}");
}
