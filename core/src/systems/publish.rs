//! Returns what is no longer needed, and hands the frame and its events to the host.

use specs::prelude::*;

use crate::backend::Command;
use crate::components::DeleteIntention;
use crate::gvb::GvbAllocator;
use crate::loading::AssetServer;
use crate::resources::{
    CommandQueue, CurrentSettings, Events, FarLoops, FirstPersonBodies, FrameStats, GpuAssets, GpuAvatars, NextFrame,
    Sleepers, SlotMap, StagedParts, Time,
};
use crate::stage::Stage;
use crate::state::OutfitRequest;

/// A host that never drains its events loses the oldest past this many, plus a few for each avatar.
const KEPT_EVENTS: usize = 4096;
const KEPT_EVENTS_PER_AVATAR: usize = 8;
const KEPT_COMMANDS: usize = 1 << 15;

/// Empties the slots of those who have left, and deletes the entities that have a [`DeleteIntention`].
#[derive(SystemData)]
pub(super) struct Release<'a> {
    entities: Entities<'a>,
    deletions: ReadStorage<'a, DeleteIntention>,
    requests: ReadStorage<'a, OutfitRequest>,
    slots: WriteExpect<'a, SlotMap>,
    gvb: WriteExpect<'a, GvbAllocator>,
    avatars: WriteExpect<'a, GpuAvatars>,
    assets: WriteExpect<'a, GpuAssets>,
    staged: WriteExpect<'a, StagedParts>,
    queue: WriteExpect<'a, CommandQueue>,
}

impl Release<'_> {
    pub(super) fn run(mut self) {
        for slot in std::mem::take(&mut self.slots.leaving) {
            self.avatars.remove(slot, &mut self.gvb, &mut self.assets, &mut self.queue.commands);
            self.slots.free(slot);
        }
        let is_awaited = |entity| self.requests.get(entity).and_then(OutfitRequest::resolved).is_some();
        self.staged
            .0
            .extract_if(.., |(entity, _)| !is_awaited(*entity))
            .for_each(|(_, part)| self.assets.release(&part));
        for (entity, _) in (&self.entities, &self.deletions).join() {
            self.entities.delete(entity).expect("a join yields only living entities");
        }
    }
}

/// Cancels the loads that nobody waits for, and evicts unused assets.
#[derive(SystemData)]
pub(super) struct Evict<'a> {
    time: ReadExpect<'a, Time>,
    settings: ReadExpect<'a, CurrentSettings>,
    server: WriteExpect<'a, AssetServer>,
}

impl Evict<'_> {
    pub(super) fn run(mut self) {
        self.server.tidy(self.time.now, self.settings.cache_bytes);
    }
}

/// Completes the frame with everything that the backend has not been told.
#[derive(SystemData)]
pub(super) struct Publish<'a> {
    time: ReadExpect<'a, Time>,
    gvb: ReadExpect<'a, GvbAllocator>,
    avatars: WriteExpect<'a, GpuAvatars>,
    assets: WriteExpect<'a, GpuAssets>,
    queue: WriteExpect<'a, CommandQueue>,
    bodies: WriteExpect<'a, FirstPersonBodies>,
    loops: WriteExpect<'a, FarLoops>,
    sleepers: WriteExpect<'a, Sleepers>,
    slots: WriteExpect<'a, SlotMap>,
    next: WriteExpect<'a, NextFrame>,
    stats: WriteExpect<'a, FrameStats>,
    stage: WriteExpect<'a, Stage>,
}

impl Publish<'_> {
    pub(super) fn run(mut self) {
        let (CommandQueue { commands, gvb_capacity }, capacity) = (&mut *self.queue, self.gvb.capacity());
        let (next, old_capacity) = (&mut *self.next, std::mem::replace(gvb_capacity, capacity));
        // No region may lie outside the buffer at any point of the list.
        commands.extend((capacity > old_capacity).then_some(Command::ResizeGvb(capacity)));
        self.avatars.publish(commands);
        self.bodies.publish(&mut self.slots, commands);
        commands.extend((capacity < old_capacity).then_some(Command::ResizeGvb(capacity)));
        self.assets.sweep(commands);
        self.avatars.take_left_far().for_each(|slot| self.loops.release(slot));
        let mut unplayed = Vec::new();
        self.loops.sweep(&mut unplayed);
        if std::mem::take(&mut next.is_reset) {
            commands.clear();
            commands.extend([Command::Reset, Command::ResizeGvb(capacity)]);
            self.assets.recreate(commands);
            self.avatars.recreate(commands);
            self.bodies.recreate(commands);
            self.loops.recreate(commands);
            unplayed.clear();
        }
        let placed = self.sleepers.chunks.iter_mut().map(|chunk| std::mem::take(&mut chunk.placed));
        commands.extend(placed.filter(|placed| !placed.is_empty()).map(Command::PlaceFar).chain(unplayed));

        next.frame.commands.clear();
        std::mem::swap(&mut next.frame.commands, commands);
        // One frame that dresses a whole crowd must not hold its memory for good.
        commands.shrink_to(KEPT_COMMANDS);
        next.frame.sequence += 1;
        next.frame.style = self.stage.style;
        next.frame.lights.clone_from(&self.stage.lights);
        next.frame.time = self.time.clock.rem_euclid(3600.0) as f32;
        next.frame.ticks = self.time.ticks();
        next.frame.lifeline = Some(std::sync::Arc::downgrade(&next.lifeline));
        (self.stage.frame, next.is_open) = (std::mem::take(&mut next.frame), false);

        let stats = &mut *self.stats;
        stats.last = std::mem::take(&mut stats.current);
        stats.last.uploaded_bytes = std::mem::take(&mut self.assets.uploaded);
        stats.last.regions_moved = std::mem::take(&mut self.avatars.moved);
    }
}

#[derive(SystemData)]
pub(super) struct DeliverEvents<'a> {
    slots: ReadExpect<'a, SlotMap>,
    events: WriteExpect<'a, Events>,
    stage: WriteExpect<'a, Stage>,
}

impl DeliverEvents<'_> {
    pub(super) fn run(mut self) {
        let (events, kept) = (&mut self.stage.events, KEPT_EVENTS + KEPT_EVENTS_PER_AVATAR * self.slots.end() as usize);
        events.extend(self.events.drain());
        if events.len() > 2 * kept {
            events.drain(..events.len() - kept);
        }
    }
}
