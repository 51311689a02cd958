//! Counts what the crowd holds.

use specs::hibitset::BitSetLike;
use specs::prelude::*;

use crate::backend::AvatarSlot;
use crate::gvb::GvbAllocator;
use crate::loading::AssetServer;
use crate::report::{GvbOccupancy, Stats};
use crate::resources::{Changes, FarLoops, FrameStats, GpuAssets, SlotMap};
use crate::state::{ActiveEmotes, ActivePlaybacks, OutfitRequest, Ready, Resolution, SpringState, WaitingForRoom};

#[derive(SystemData)]
pub(super) struct Census<'a> {
    frames: ReadExpect<'a, FrameStats>,
    changes: ReadExpect<'a, Changes>,
    slots: ReadExpect<'a, SlotMap>,
    gvb: ReadExpect<'a, GvbAllocator>,
    server: ReadExpect<'a, AssetServer>,
    assets: ReadExpect<'a, GpuAssets>,
    loops: ReadExpect<'a, FarLoops>,
    members: ReadStorage<'a, AvatarSlot>,
    requests: ReadStorage<'a, OutfitRequest>,
    ready: ReadStorage<'a, Ready>,
    waiting: ReadStorage<'a, WaitingForRoom>,
    emotes: ReadStorage<'a, ActiveEmotes>,
    playbacks: ReadStorage<'a, ActivePlaybacks>,
    springs: ReadStorage<'a, SpringState>,
}

impl Census<'_> {
    pub(super) fn stats(&self) -> Stats {
        let mut stats = Stats { times: self.frames.times, ..self.frames.last.clone() };
        let arrivals = (&self.changes.arrivals).iter().count();
        let bodiless = self.requests.join().filter(|request| matches!(request.resolution, Resolution::NoBody)).count();
        stats.avatars = self.slots.len() + arrivals;
        stats.loading = (self.members.mask(), !self.ready.mask()).join().count() + arrivals - bodiless;
        stats.waiting_for_room = self.waiting.count();
        stats.gvb_capacity = self.gvb.capacity();
        stats.gvb_free_regions = self.gvb.free_region_count();
        stats.pools.slots = self.slots.len();
        stats.pools.gvb_regions = self.gvb.rented_regions();
        stats.pools.gvb_vertices = self.gvb.used();
        stats.pools.emote_players = self.emotes.as_slice().len() + self.playbacks.as_slice().len();
        stats.pools.springs = self.springs.as_slice().len();
        stats.pools.loops = self.loops.len();
        self.server.count(&mut stats);
        self.assets.count(&mut stats.pools);
        stats
    }

    pub(super) fn gvb_occupancy(&self) -> GvbOccupancy {
        GvbOccupancy { capacity: self.gvb.capacity(), free: self.gvb.free_regions().collect() }
    }
}
