//! Figures about a crowd.

use std::ops::Range;
use std::time::Duration;

/// The counts and times of the last frame, and the crowd's memory and pools now.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Avatars in the crowd.
    pub avatars: usize,
    /// Avatars that are not ready yet, but for those that have no body to load.
    pub loading: usize,
    /// Of those, the ones that wait for room in the GVB.
    pub waiting_for_room: usize,
    /// Avatars drawn in at least one view. One that is asleep is counted up to eight frames late.
    pub visible: usize,
    /// Far avatars that the backend carries on by itself.
    pub asleep: usize,
    /// Far avatars whose place and pose the backend was given.
    pub far_placed: usize,
    /// Avatars posed and skinned.
    pub skinned: usize,
    /// Joint matrices computed.
    pub joints: usize,
    /// Avatars that appeared or changed clothes.
    pub instantiated: usize,
    /// Avatars whose meshes changed their level of detail.
    pub level_changes: usize,
    /// GVB regions that compaction moved.
    pub regions_moved: usize,
    /// Bytes of new meshes and textures.
    pub uploaded_bytes: usize,
    /// The vertices that the GVB holds.
    pub gvb_capacity: u32,
    /// The free regions of the GVB.
    pub gvb_free_regions: usize,
    /// The entries in the cache, used or not.
    pub cached_assets: usize,
    /// The host memory that they take.
    pub cache_bytes: usize,
    /// What avatars hold.
    pub pools: Pools,
    /// Wall-clock time in each system.
    pub times: SystemTimes,
}

/// What avatars hold. With no avatars, and once cancelled loads have ended, it equals its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pools {
    /// Avatar slots, which index the backend's tables and the bone job's.
    pub slots: usize,
    /// Rented GVB regions.
    pub gvb_regions: usize,
    /// The vertices in them.
    pub gvb_vertices: u32,
    /// Meshes in the backend.
    pub meshes: usize,
    /// Textures in the backend.
    pub textures: usize,
    /// Materials in the backend.
    pub materials: usize,
    /// Bindings of a mesh to a rig in the backend.
    pub bindings: usize,
    /// Loops of poses that far avatars play in the backend.
    pub loops: usize,
    /// Bytes of meshes and textures in the backend.
    pub asset_bytes: usize,
    /// Emotes that play, and playbacks.
    pub emote_players: usize,
    /// Avatars whose spring bones are simulated.
    pub springs: usize,
    /// Cache entries in use.
    pub referenced_assets: usize,
    /// Tasks given to the loader threads and not yet answered.
    pub loads_in_flight: usize,
}

/// Wall-clock time in each system, in the order they run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemTimes {
    /// Reading descriptions and asking for their assets.
    pub loader: Duration,
    /// Compacting the GVB.
    pub defragmentation: Duration,
    /// Clocks, emotes, conservative culling and the choice of detail.
    pub animation: Duration,
    /// Dressing avatars and changing their level of detail.
    pub instantiator: Duration,
    /// Starting the bone job.
    pub start_matrices: Duration,
    /// Helping with what is left of the bone job.
    pub finish_matrices: Duration,
    /// Exact culling, dithering and hiding.
    pub visibility: Duration,
    /// Removing avatars and evicting assets.
    pub clean_up: Duration,
}

impl SystemTimes {
    /// Each time with its system's name.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        [
            ("loader", self.loader),
            ("defragmentation", self.defragmentation),
            ("animation", self.animation),
            ("instantiator", self.instantiator),
            ("start_matrices", self.start_matrices),
            ("finish_matrices", self.finish_matrices),
            ("visibility", self.visibility),
            ("clean_up", self.clean_up),
        ]
        .into_iter()
    }

    /// The time in all systems.
    pub fn total(&self) -> Duration {
        self.iter().map(|(_, time)| time).sum()
    }
}

/// Which parts of the Global Vertex Buffer are free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GvbOccupancy {
    /// The vertices that it holds.
    pub capacity: u32,
    /// The free regions, in rising order.
    pub free: Vec<Range<u32>>,
}
