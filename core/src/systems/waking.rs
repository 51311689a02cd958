//! Wakes the far avatars that the backend can no longer carry on by itself.

use rayon::prelude::*;
use specs::hibitset::BitSetLike;
use specs::prelude::*;

use super::selection::Selection;
use crate::animation::{Animator, RootMotion};
use crate::components::{Cues, EmoteIntent, Ik, Motion, Transform, component};
use crate::resources::{
    AnyChange, CHUNK, Changeable, ChunkMask, EmoteQueue, FaceQueue, LodSelector, Nap, NextFrame, SleepChunk, Sleepers,
    SlotMap, Threads, Time,
};
use crate::state::SavedControls;
use crate::state::{EmoteRequests, OutfitRequest, Progress, RigBinding, WorldTransform};
use crate::view::View;

/// Sleepers that are not close to waking are looked at once in so many frames.
const WATCH_INTERVAL: usize = 8;
/// In one frame, a view may move by so many metres, turn by so many radians and zoom by this factor before all are.
const GENTLE_STEP: f64 = 1.0;
const GENTLE_TURN: f32 = 0.1;
const GENTLE_ZOOM: f32 = 1.01;

/// Whether a sleeper is close enough to waking to be looked at in every frame.
pub(super) fn is_close(selector: &LodSelector<'_>, nap: &Nap, position: glam::DVec3) -> bool {
    // The avatar may move for a second.
    let travel = nap.velocity.length();
    selector.may_grow_large(
        position,
        nap.scale,
        nap.sphere.radius + travel + GENTLE_STEP as f32 * WATCH_INTERVAL as f32,
    ) || travel > 0.0 && selector.hiding_areas.are_near(position, travel)
}

/// The columns that stand still in a sleeper.
#[derive(SystemData)]
struct Dormant<'a> {
    bindings: ReadStorage<'a, RigBinding>,
    time: ReadExpect<'a, Time>,
    animators: WriteStorage<'a, Animator>,
    transforms: WriteStorage<'a, WorldTransform>,
    progresses: WriteStorage<'a, Progress>,
    sleepers: WriteExpect<'a, Sleepers>,
}

fn wake(nap: &Nap, binding: &RigBinding, time: &Time, columns: (&mut Animator, &mut WorldTransform, &mut Progress)) {
    let (animator, transform, progress) = columns;
    nap.catch_up(animator, binding, time);
    transform.follow(Some(&progress.leg(&transform.0, time.reached).transform));
}

/// Wakes those that the host has changed and drops their saved controls. Keeps awake those that have work in every frame.
#[derive(SystemData)]
pub(super) struct WakeChanged<'a> {
    slots: ReadExpect<'a, SlotMap>,
    changeable: Changeable<'a>,
    outfit_requests: ReadStorage<'a, OutfitRequest>,
    emote_requests: ReadStorage<'a, EmoteRequests>,
    intents: ReadStorage<'a, EmoteIntent>,
    iks: ReadStorage<'a, Ik>,
    cues: ReadStorage<'a, Cues>,
    root_motions: ReadStorage<'a, RootMotion>,
    emotes: ReadExpect<'a, EmoteQueue>,
    faces: ReadExpect<'a, FaceQueue>,
    changes: WriteExpect<'a, AnyChange>,
    saved_controls: WriteStorage<'a, SavedControls>,
    dormant: Dormant<'a>,
}

impl WakeChanged<'_> {
    pub(super) fn run(mut self) {
        let changed = self.changes.read(&self.changeable);
        if !self.saved_controls.is_empty() {
            changed
                .iter()
                .filter_map(|&index| self.slots.at(index))
                .for_each(|(_, it)| _ = self.saved_controls.remove(it));
        }
        let Dormant { bindings, time, animators, transforms, progresses, sleepers } = &mut self.dormant;
        if sleepers.chunks.is_empty() {
            return;
        }
        let masks = [
            self.outfit_requests.mask(),
            self.emote_requests.mask(),
            self.intents.mask(),
            self.iks.mask(),
            self.cues.mask(),
        ];
        let queued = self.emotes.starting.iter().chain(&self.emotes.props);
        let travelling = (self.root_motions.mask(), &self.root_motions).join();
        let due = (changed.into_iter().chain(masks.into_iter().flat_map(|mask| mask.iter())))
            .chain(queued.filter_map(|&slot| Some(self.slots.entity(slot)?.id())))
            .chain(travelling.filter(|(_, kind)| **kind == RootMotion::Applied).map(|(index, _)| index))
            .chain(self.faces.due.iter().copied());
        for index in due.map(|index| index as usize) {
            let Some(progress) = progresses.as_mut_slice().get_mut(index) else { continue };
            progress.calm = 0;
            if let Some(nap) = sleepers.remove(index) {
                let columns = (&mut animators.as_mut_slice()[index], &mut transforms.as_mut_slice()[index], progress);
                wake(nap, &bindings.as_slice()[index], time, columns);
            }
        }
    }
}

/// Wakes those that have been moved, that have come to a corner or the end of a clip, or that a view now sees large.
#[derive(SystemData)]
pub(super) struct WatchSleepers<'a> {
    entities: Entities<'a>,
    given: ReadStorage<'a, Transform>,
    motions: ReadStorage<'a, Motion>,
    threads: ReadExpect<'a, Threads>,
    next: ReadExpect<'a, NextFrame>,
    selection: Selection<'a>,
    dormant: Dormant<'a>,
}

impl WatchSleepers<'_> {
    pub(super) fn run(mut self) {
        let Dormant { bindings, time, animators, transforms, progresses, sleepers } = &mut self.dormant;
        if sleepers.chunks.is_empty() {
            return self.given.unprotected_storage().forget_touches();
        }
        let selector = self.selection.selector();
        let is_all_due = take_changes(sleepers, &selector);
        let (round, time, is_reset) = (sleepers.rounds, &**time, self.next.is_reset);
        let (given, motions, entities) = (&self.given, &self.motions, &self.entities);
        let chunks = (
            &mut sleepers.chunks,
            bindings.as_slice().par_chunks(CHUNK),
            animators.as_mut_slice().par_chunks_mut(CHUNK),
            transforms.as_mut_slice().par_chunks_mut(CHUNK),
            progresses.as_mut_slice().par_chunks_mut(CHUNK),
        );
        self.threads.install(|| {
            chunks.into_par_iter().enumerate().for_each(
                |(number, (chunk, bindings, animators, transforms, progresses))| {
                    let index = |at: usize| (number * CHUNK + at) as u32;
                    let touched = ChunkMask(std::array::from_fn(|own| {
                        let word = number * CHUNK / 64 + own;
                        let bits = given.unprotected_storage().take_touched(word)
                            | motions.unprotected_storage().take_touched(word);
                        // After a cut this is the frame's second round, and one who has been moved since the first must not sleep.
                        if selector.cameras.have_cut { bits } else { bits & chunk.asleep.0[own] }
                    }));
                    let mut woken = if is_reset { chunk.asleep } else { run_out(chunk, time.clock) };
                    for at in touched.iter().take_while(|&at| at < progresses.len()) {
                        let known = progresses[at].journey.as_ref().map_or(transforms[at], |journey| journey.given);
                        if component(given, index(at)).copied().unwrap_or_default() != known.0
                            || component(motions, index(at)).copied().unwrap_or_default() != progresses[at].motion
                        {
                            woken.set(at, true);
                        }
                    }
                    let is_its_turn = is_all_due || (number + round).is_multiple_of(WATCH_INTERVAL);
                    for at in if is_its_turn { chunk.asleep } else { chunk.close }.iter() {
                        let (nap, position) = (&chunk.naps[at], chunk.naps[at].position_at(time.clock));
                        let is_hidden = selector.hiding_areas.hide(|| entities.entity(index(at)).into(), position);
                        let sight = selector.sight(position, &nap.sphere, nap.visibility);
                        if sight.apparent * nap.scale >= selector.far_limit || is_hidden != nap.is_in_hiding_area {
                            woken.set(at, true);
                        } else if is_its_turn {
                            chunk
                                .seen
                                .set(at, !is_hidden && selector.cameras.see(position, &nap.sphere, nap.visibility));
                            chunk.close.set(at, is_close(&selector, nap, position));
                        }
                    }
                    for at in woken.iter() {
                        progresses[at].calm = 0;
                        let Some(nap) = chunk.remove(at) else { continue };
                        wake(nap, &bindings[at], time, (&mut animators[at], &mut transforms[at], &mut progresses[at]));
                    }
                },
            );
        });
    }
}

/// The sleepers whose spans do not hold the clock's time.
fn run_out(chunk: &mut SleepChunk, clock: f64) -> ChunkMask {
    let (holds, mut over) = (|[from, until]: [f64; 2]| from <= clock && clock <= until, ChunkMask::default());
    if !holds(chunk.span) {
        chunk.span = [f64::NEG_INFINITY, f64::INFINITY];
        for (at, span) in chunk.asleep.iter().map(|at| (at, chunk.spans[at])) {
            if holds(span) {
                chunk.span = [chunk.span[0].max(span[0]), chunk.span[1].min(span[1])];
            } else {
                over.set(at, true);
            }
        }
    }
    over
}

/// Returns whether so much has changed since the last round that every sleeper must be looked at.
fn take_changes(sleepers: &mut Sleepers, selector: &LodSelector<'_>) -> bool {
    let views = || selector.cameras.all.iter().map(|camera| camera.view);
    let is_gentle = |(now, before): (View, &View)| {
        (now.is_depth_only(), now.layers()) == (before.is_depth_only(), before.layers())
            && (now.is_depth_only()
                || now.eye().distance(before.eye()) <= GENTLE_STEP
                    && now.forward().distance(before.forward()) <= GENTLE_TURN
                    && now.pixels_per_unit() <= GENTLE_ZOOM * before.pixels_per_unit())
    };
    let has_new_areas = sleepers.hiding_areas != selector.hiding_areas.0;
    let is_all_due = has_new_areas
        || sleepers.far_limit != selector.far_limit
        || sleepers.views.len() != views().count()
        || !views().zip(&sleepers.views).all(is_gentle);
    if has_new_areas {
        sleepers.hiding_areas.clone_from(&selector.hiding_areas.0);
    }
    sleepers.views.clear();
    sleepers.views.extend(views());
    (sleepers.far_limit, sleepers.rounds) = (selector.far_limit, sleepers.rounds + 1);
    is_all_due
}
