//! Host memory, as a counting allocator sees it.

use std::sync::Arc;

use throng_core::glam::Vec3;
use throng_core::*;
use throng_test_kit::{CountingAllocator, allocations, live_bytes};

use crate::kit::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Runs `work` on a thread that does all of its crowd's work.
fn on_one_thread<R: Send>(work: impl FnOnce(Crowd) -> R + Send) -> R {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    pool.install(|| {
        let mut crowd = Crowd::new(Shop::new(), settings(|settings| settings.thread_pool = Some(pool.clone())));
        crowd.set_views(&[view_from(0.0, 4.0)]);
        work(crowd)
    })
}

fn step(crowd: &mut Crowd) {
    crowd.update(DT);
    crowd.drain_events();
}

fn populate(crowd: &mut Crowd, count: usize) {
    for index in 0..count {
        let place = at((index % 20) as f64 - 10.0, (index / 20) as f64 / -4.0 - 20.0);
        let avatar = crowd.spawn(Profile::new("0x1", wearing(&WEARABLES[2..])), place).unwrap();
        match index % 3 {
            0 => crowd.set_playback(avatar, Some(Playback::emote(urn("dance")))),
            1 => crowd.play_emote(avatar, EmoteIntent::new(urn("dance"))),
            _ => crowd.set_motion(avatar, Motion::new(Vec3::X, true)),
        }
        .unwrap();
    }
    crowd.settle();
    // Levels of detail settle, and compaction closes the holes that they leave.
    (0..60).for_each(|_| step(crowd));
    while crowd.stats().level_changes + crowd.stats().regions_moved > 0 {
        step(crowd);
    }
    assert_eq!(crowd.stats().visible, count);
}

#[test]
fn a_steady_frame_allocates_no_more_for_a_larger_crowd() {
    let [small, large] = [500, 10_000].map(|count| {
        on_one_thread(|mut crowd| {
            populate(&mut crowd, count);
            let before = allocations();
            (0..20).for_each(|_| step(&mut crowd));
            allocations() - before
        })
    });
    assert!(large <= small && small < 20 * 20, "{small} and {large} allocations in 20 frames");
}

#[test]
fn an_avatar_takes_a_few_kilobytes() {
    let bytes = on_one_thread(|mut crowd| {
        let before = live_bytes();
        populate(&mut crowd, 5_000);
        (live_bytes() - before) / 5_000
    });
    assert!((500..6_000).contains(&bytes), "{bytes} bytes an avatar");
}

#[test]
fn memory_stays_flat_through_a_long_churn() {
    let [early, late] = on_one_thread(|mut crowd| {
        let outfit = |frame: usize| wearing(&[WEARABLES[frame % WEARABLES.len()]]);
        let mut avatars = [0, 1, 2, 3].map(|index| crowd.spawn(outfit(index), at(0.0, 0.0)).unwrap());
        [0..10_000, 10_000..100_000].map(|frames| {
            for frame in frames {
                let avatar = &mut avatars[frame / 3 % 4];
                match frame % 3 {
                    0 => {
                        crowd.despawn(*avatar).unwrap();
                        *avatar = crowd.spawn(outfit(frame), at(0.0, -((frame % 50) as f64))).unwrap();
                    }
                    1 => crowd.dress(*avatar, outfit(frame)).unwrap(),
                    _ => crowd.play_emote(*avatar, EmoteIntent::new(urn(EMOTES[frame % EMOTES.len()]))).unwrap(),
                }
                step(&mut crowd);
            }
            live_bytes()
        })
    });
    assert!(late - early < 32 << 10, "it grew by {} bytes", late - early);
}
