//! Tells the backend where the far avatars are and what they play, and lets those sleep that will only go on so.

use rayon::prelude::*;
use specs::prelude::*;

use super::selection::Selection;
use super::waking::is_close;
use crate::animation::{Animator, Showing};
use crate::backend::{AvatarSlot, FarInstance, Ticks};
use crate::resources::{
    CHUNK, CommandQueue, CurrentSettings, FarLoops, FarMode, FrameStats, LodSelector, Nap, SleepChunk, Sleepers,
    SlotMap, Threads, Time,
};
use crate::state::{BoundingSphere, Culling, Lod, Progress, RigBinding, WorldTransform, spread};

/// An avatar sleeps once the host has left it alone for so many frames. By then its velocity is its course's, or zero.
const CALM_FRAMES: u8 = 2;
/// A sleeper wakes after one to two times as many seconds, before the backend's position and phase lose precision.
const LONGEST_NAP: f64 = 600.0;
/// For each so many avatars, an instantiation dresses one more far one. A huge crowd would otherwise never catch up.
const AVATARS_PER_SHARE: usize = 6000;
const MOST_SHARES: usize = 16;

/// Decides whether the crowd is large enough to have far avatars.
#[derive(SystemData)]
pub(super) struct SetFarMode<'a> {
    slots: ReadExpect<'a, SlotMap>,
    settings: ReadExpect<'a, CurrentSettings>,
    mode: WriteExpect<'a, FarMode>,
}

impl SetFarMode<'_> {
    pub(super) fn run(mut self) {
        let settings = &self.settings;
        // A crowd that hovers about the number must not change over in every frame.
        let least = if self.mode.limit > 0.0 { settings.far_crowd / 2 } else { settings.far_crowd };
        let is_on = self.slots.len() >= least && settings.mesh_detail && !settings.skin_unseen;
        self.mode.limit =
            if is_on { (settings.far_pixels_per_metre * settings.max_error_pixels).max(0.0) } else { 0.0 };
        self.mode.per_instantiation =
            if is_on { (self.slots.len() / AVATARS_PER_SHARE).clamp(1, MOST_SHARES) } else { 1 };
    }
}

#[derive(SystemData)]
pub(super) struct PlaceFar<'a> {
    entities: Entities<'a>,
    slots: ReadStorage<'a, AvatarSlot>,
    transforms: ReadStorage<'a, WorldTransform>,
    spheres: ReadStorage<'a, BoundingSphere>,
    lods: ReadStorage<'a, Lod>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    time: ReadExpect<'a, Time>,
    threads: ReadExpect<'a, Threads>,
    selection: Selection<'a>,
    cullings: WriteStorage<'a, Culling>,
    progresses: WriteStorage<'a, Progress>,
    sleepers: WriteExpect<'a, Sleepers>,
    loops: WriteExpect<'a, FarLoops>,
    queue: WriteExpect<'a, CommandQueue>,
    stats: WriteExpect<'a, FrameStats>,
}

impl PlaceFar<'_> {
    pub(super) fn run(mut self) {
        let (selector, chunks, lods) = (self.selection.selector(), &mut self.sleepers.chunks, self.lods.as_slice());
        if chunks.is_empty() && !lods.iter().any(Lod::is_far) {
            return;
        }
        chunks.resize_with(lods.len().div_ceil(CHUNK), SleepChunk::default);
        let crowd = Columns {
            entities: &self.entities,
            slots: self.slots.as_slice(),
            transforms: self.transforms.as_slice(),
            spheres: self.spheres.as_slice(),
            animators: self.animators.as_slice(),
            bindings: self.bindings.as_slice(),
            time: &self.time,
            ticks: self.time.ticks(),
            selector,
        };
        let (cullings, progresses, loops) =
            (self.cullings.as_mut_slice(), self.progresses.as_mut_slice(), &mut *self.loops);
        let work = (&mut *chunks, cullings.par_chunks_mut(CHUNK), progresses.par_chunks_mut(CHUNK));
        self.threads.install(|| {
            work.into_par_iter().enumerate().for_each(|(number, (chunk, cullings, progresses))| {
                let is_far = |at: &usize| lods[number * CHUNK + at].is_far();
                chunk.placed.clear();
                chunk.placed.reserve_exact(chunk.asleep.others(cullings.len()).filter(is_far).count());
                chunk.awake_and_seen = 0;
                for at in chunk.asleep.others(cullings.len()).filter(is_far) {
                    if crowd.place(number * CHUNK + at, loops, chunk, &mut cullings[at], &mut progresses[at]).is_none()
                    {
                        chunk.loopless.push(number * CHUNK + at);
                    }
                }
            });
        });
        let stats = &mut self.stats.current;
        for chunk in chunks {
            for index in std::mem::take(&mut chunk.loopless) {
                let Some(showing) = crowd.showing(index) else { continue };
                loops.acquire(crowd.slots[index], &crowd.bindings[index], showing.cycle, &mut self.queue.commands);
                crowd.place(index, loops, chunk, &mut cullings[index], &mut progresses[index]);
            }
            stats.visible += chunk.awake_and_seen + chunk.seen.count();
            stats.asleep += chunk.asleep.count();
            stats.far_placed += chunk.placed.len();
        }
    }
}

/// What every thread reads.
struct Columns<'a> {
    entities: &'a Entities<'a>,
    slots: &'a [AvatarSlot],
    transforms: &'a [WorldTransform],
    spheres: &'a [BoundingSphere],
    animators: &'a [Animator],
    bindings: &'a [RigBinding],
    time: &'a Time,
    ticks: Ticks,
    selector: LodSelector<'a>,
}

impl Columns<'_> {
    fn showing(&self, index: usize) -> Option<Showing<'_>> {
        Some(self.animators[index].showing(self.bindings[index].locomotion.as_ref()?))
    }

    /// `None` if it does not have the loop that it needs.
    fn place(
        &self,
        index: usize,
        loops: &FarLoops,
        chunk: &mut SleepChunk,
        culling: &mut Culling,
        progress: &mut Progress,
    ) -> Option<()> {
        let Self { time, selector, .. } = self;
        let (slot, binding, sphere, visibility) =
            (self.slots[index], &self.bindings[index], self.spheres[index], culling.visibility);
        let (showing, transform) = (self.showing(index)?, &self.transforms[index].0);
        let poses = loops.held(slot, binding.loop_key(showing.cycle))?;
        let (leg, position, scale) = (progress.leg(transform, time.reached), transform.position, transform.scale);
        let is_in_hiding_area = selector.hiding_areas.hide(|| self.entities.entity(index as u32).into(), position);
        let is_hidden = is_in_hiding_area || visibility.is_hidden();
        let is_seen = !is_hidden && selector.cameras.see(position, &sphere, visibility);

        let is_calm = progress.calm >= CALM_FRAMES
            && selector.wants_far(true, (slot, transform, &sphere, culling, binding, &self.animators[index]));
        let span = showing.span.filter(|_| is_calm);
        progress.calm = progress.calm.saturating_add(1);
        let rotation = if span.is_some() { leg.heading } else { transform.rotation };
        let mut instance =
            FarInstance::new(slot, poses, position, rotation, scale, sphere.center.length() + sphere.radius);
        instance.layers = if is_hidden { 0 } else { visibility.layers };
        instance.flags = (u32::from(visibility.no_shadow) * FarInstance::NO_SHADOW)
            | (u32::from(showing.cycle.clip().is_none()) * FarInstance::FOLLOWS_STEPS);
        chunk.placed.push(instance.moving(leg.velocity, self.ticks).playing(showing.share, showing.rate, self.ticks));

        let Some([before, after]) = span else {
            chunk.awake_and_seen += usize::from(is_seen);
            return Some(());
        };
        let (velocity, since) = (leg.velocity, [time.now, time.reached]);
        let nap = Nap { position, velocity, scale, sphere, visibility, is_in_hiding_area, since };
        let longest = LONGEST_NAP * f64::from(1.0 + spread(slot.0));
        let span =
            [leg.span[0].max(time.reached + before.max(-longest)), leg.span[1].min(time.reached + after.min(longest))];
        chunk.add(index % CHUNK, nap, span);
        chunk.seen.set(index % CHUNK, is_seen);
        chunk.close.set(index % CHUNK, is_close(selector, &nap, position));
        // From now on only the backend culls it.
        culling.may_be_seen = !is_hidden;
        Some(())
    }
}
