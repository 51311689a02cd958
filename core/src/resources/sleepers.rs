//! Far avatars that the backend carries on by itself. The passes over the crowd skip them, so their columns stand still.

use std::borrow::Cow;

use glam::{DVec3, Vec3};

use super::threads::CHUNK;
use super::time::Time;
use crate::animation::Animator;
use crate::backend::FarInstance;
use crate::base::time_between;
use crate::components::{HidingArea, Transform, Visibility};
use crate::state::{BoundingSphere, Progress, RigBinding};
use crate::view::View;

/// A bit for each entity of a chunk.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ChunkMask(pub(crate) [u64; CHUNK / 64]);

impl ChunkMask {
    #[inline]
    pub(crate) fn contains(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, is_in: bool) {
        self.0[at / 64] = self.0[at / 64] & !(1 << (at % 64)) | u64::from(is_in) << (at % 64);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// From the lowest.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let at = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(at)
        })
    }

    /// The places below `len` that it lacks.
    #[inline]
    pub(crate) fn others(self, len: usize) -> impl Iterator<Item = usize> {
        Self(self.0.map(|word| !word)).iter().take_while(move |&at| at < len)
    }
}

/// All that is needed to tell when a sleeper must wake, and to bring it up to date then.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nap {
    /// Where it was when it fell asleep.
    pub(crate) position: DVec3,
    pub(crate) velocity: Vec3,
    pub(crate) scale: f32,
    pub(crate) sphere: BoundingSphere,
    pub(crate) visibility: Visibility,
    pub(crate) is_in_hiding_area: bool,
    /// [`Time::now`] and [`Time::reached`] then.
    pub(crate) since: [f64; 2],
}

impl Nap {
    #[inline]
    pub(crate) fn position_at(&self, clock: f64) -> DVec3 {
        self.position + self.velocity.as_dvec3() * (clock - self.since[1])
    }

    pub(crate) fn catch_up(&self, animator: &mut Animator, binding: &RigBinding, time: &Time) {
        if let Some(locomotion) = &binding.locomotion {
            animator.catch_up(time.now - self.since[0], time_between(self.since[1], time.reached), locomotion);
        }
    }
}

/// Aligned so that threads do not share cache lines.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct SleepChunk {
    pub(crate) asleep: ChunkMask,
    /// Of those, the ones that may have to wake soon, and the ones that a view saw when they were last looked at.
    pub(crate) close: ChunkMask,
    pub(crate) seen: ChunkMask,
    /// Both are empty until somebody sleeps here. A span is the clock's times between which a nap holds.
    pub(crate) naps: Vec<Nap>,
    pub(crate) spans: Vec<[f64; 2]>,
    /// All the sleepers' spans hold this one.
    pub(crate) span: [f64; 2],
    /// For this frame: the far avatars that are awake, how many of them are seen, and those that need another loop.
    pub(crate) placed: Vec<FarInstance>,
    pub(crate) awake_and_seen: usize,
    pub(crate) loopless: Vec<usize>,
}

impl SleepChunk {
    pub(crate) fn add(&mut self, at: usize, nap: Nap, span: [f64; 2]) {
        self.naps.resize(CHUNK, nap);
        self.spans.resize(CHUNK, span);
        let shared = if self.asleep == ChunkMask::default() { span } else { self.span };
        (self.naps[at], self.spans[at], self.span) = (nap, span, [shared[0].max(span[0]), shared[1].min(span[1])]);
        self.asleep.set(at, true);
    }

    /// Returns its nap, if it was asleep.
    pub(crate) fn remove(&mut self, at: usize) -> Option<&Nap> {
        let was_asleep = self.asleep.contains(at);
        [&mut self.asleep, &mut self.close, &mut self.seen].into_iter().for_each(|mask| mask.set(at, false));
        self.naps.get(at).filter(|_| was_asleep)
    }
}

#[derive(Default)]
pub(crate) struct Sleepers {
    /// Empty until the crowd is first large enough to have far avatars.
    pub(crate) chunks: Vec<SleepChunk>,
    /// What the sleepers were last watched with, and how many times they have been.
    pub(crate) views: Vec<View>,
    pub(crate) hiding_areas: Vec<HidingArea>,
    pub(crate) far_limit: f32,
    pub(crate) rounds: usize,
}

impl Sleepers {
    #[inline]
    pub(crate) fn asleep(&self, chunk: usize) -> ChunkMask {
        self.chunks.get(chunk).map_or_else(ChunkMask::default, |chunk| chunk.asleep)
    }

    #[inline]
    pub(crate) fn nap(&self, index: usize) -> Option<&Nap> {
        let chunk = self.chunks.get(index / CHUNK).filter(|chunk| chunk.asleep.contains(index % CHUNK))?;
        Some(&chunk.naps[index % CHUNK])
    }

    pub(crate) fn remove(&mut self, index: usize) -> Option<&Nap> {
        self.chunks.get_mut(index / CHUNK)?.remove(index % CHUNK)
    }

    /// An avatar's animator as it would be if it were awake.
    pub(crate) fn animator<'a>(
        &self,
        index: usize,
        own: &'a Animator,
        binding: &RigBinding,
        time: &Time,
    ) -> Cow<'a, Animator> {
        let mut animator = Cow::Borrowed(own);
        self.nap(index).into_iter().for_each(|nap| nap.catch_up(animator.to_mut(), binding, time));
        animator
    }

    /// The same for its transform.
    pub(crate) fn transform(&self, index: usize, own: &Transform, progress: &Progress, time: &Time) -> Transform {
        self.nap(index).map_or(*own, |_| progress.leg(own, time.reached).transform)
    }
}
