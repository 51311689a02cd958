//! The state that the systems share, and what a host can ask of it.

mod attach_point;
mod bone_job;
mod changes;
mod chunks;
mod dressing;
mod id_pool;
mod outbox;
mod posing;
mod queries;
mod requests;
mod residents;
mod roster;
mod show;
mod swing;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use attach_point::AttachPoint;
pub(crate) use bone_job::{BoneJob, Reaches};
pub(crate) use changes::Changes;
pub(crate) use chunks::{CHUNK, Findings, gather};
pub(crate) use dressing::{colors_of, vertices_of};
pub(crate) use posing::{Actor, spread, with_scratch};
pub(crate) use queries::head_of;
pub use queries::{Bounds, Hit, WornPart};
pub(crate) use requests::{RETRIES_PER_FRAME, Request};
pub(crate) use roster::Sight;
pub(crate) use watch::{Camera, Watch};

use crate::asset::AssetSource;
use crate::backend::Frame;
use crate::components::HidingArea;
use crate::description::{AvatarShape, FaceFeature, Urn};
use crate::gvb::Allocator;
use crate::loading::Library;
use crate::report::{CrowdError, Event, GvbOccupancy, Stats};
use crate::settings::Settings;
use crate::style::Style;
use crate::view::View;
use id_pool::IdPool;

/// The resource that the [systems](crate::systems) share. A host with its own world sets views and reads frames,
/// events and poses here; a [`Crowd`](crate::Crowd) does that for its owner.
///
/// An entity is known here from the first frame after it got a description.
pub struct Stage {
    pub(crate) settings: Settings,
    pub(crate) changes: Changes,
    pub(crate) library: Library,
    pub(crate) roster: roster::Roster,
    pub(crate) gvb: Allocator,
    pub(crate) residents: residents::Residents,
    pub(crate) requests: requests::Requests,
    /// The slots with an emote or a playback to start or stop.
    pub(crate) cued: BTreeSet<u32>,
    pub(crate) swings: swing::Swings,
    pub(crate) findings: Vec<Findings>,
    pub(crate) job: Option<BoneJob>,
    pub(crate) reaches: Reaches,
    pub(crate) cameras: Vec<Camera>,
    pub(crate) hiding_areas: Vec<HidingArea>,
    pub(crate) dt: f32,
    /// The sum of all time steps.
    pub(crate) now: f64,
    pub(crate) outbox: outbox::Outbox,
    pub(crate) frame: Frame,
    /// The counts and times of the frame being made, and of the last one.
    pub(crate) tally: Stats,
    pub(crate) last_tally: Stats,
}

impl Stage {
    pub(crate) fn new(source: Arc<dyn AssetSource>, settings: Settings, changes: Changes) -> Self {
        let mut stage = Self {
            changes,
            library: Library::new(source, &settings),
            roster: Default::default(),
            gvb: Allocator::new(settings.gvb_vertices, settings.gvb_max_vertices),
            residents: Default::default(),
            requests: Default::default(),
            cued: BTreeSet::new(),
            swings: BTreeMap::new(),
            findings: Vec::new(),
            job: None,
            reaches: Reaches::default(),
            cameras: Vec::new(),
            hiding_areas: Vec::new(),
            dt: 0.0,
            now: 0.0,
            outbox: Default::default(),
            frame: Frame::default(),
            tally: Stats::default(),
            last_tally: Stats::default(),
            settings,
        };
        stage.resend();
        stage
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings.
    pub fn set_settings(&mut self, settings: Settings) {
        if self.library.configure(&settings) {
            self.request_again(|_| true);
        }
        self.gvb.set_budget(settings.gvb_max_vertices);
        self.settings = settings;
    }

    /// Sets the seconds that each frame from now on takes. An invalid step is reported, and counts as zero.
    pub fn set_time_step(&mut self, dt: f32) {
        let is_valid = (0.0..f32::INFINITY).contains(&dt);
        self.dt = if is_valid { dt } else { 0.0 };
        if !is_valid {
            self.emit(Event::InvalidInput { avatar: None, error: CrowdError::InvalidTimeStep });
        }
    }

    /// Sets the views. Once a frame has begun they should move by no more than [`Settings::camera_margin`].
    pub fn set_views(&mut self, views: &[View]) {
        self.cameras.clear();
        let main = views.iter().position(|view| !view.is_depth_only());
        self.cameras.extend(views.iter().enumerate().map(|(index, &view)| Camera::new(view, main == Some(index))));
    }

    /// Sets the light, the fog and the cel parameters.
    pub fn set_style(&mut self, style: Style) {
        self.frame.style = style;
    }

    /// Replaces the hiding areas.
    pub fn set_hiding_areas(&mut self, areas: Vec<HidingArea>) {
        self.hiding_areas = areas;
    }

    /// The frame for a backend. It is whole from the end of the clean-up system until the loader runs again.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Makes the next frame to begin hold everything, for a new backend or one that has missed a frame.
    pub fn resend(&mut self) {
        self.outbox.wants_reset = true;
    }

    /// Fetches an item from the source again, for all who wear it or play it back. They keep the old one meanwhile.
    pub fn reload(&mut self, item: &Urn) {
        self.library.forget(item);
        let is_gait = self.settings.locomotion.0.contains(item);
        let uses = |shape: &AvatarShape| {
            let is_face = FaceFeature::ALL.into_iter().any(|feature| shape.body_shape.default_face(feature) == *item);
            is_gait || is_face || shape.body_urn() == *item || shape.wearables.contains(item)
        };
        self.request_again(uses);
        for slot in self.roster.staying() {
            if self.roster.record(slot).show.plays_back(item) {
                self.renew_playback(slot);
            }
        }
    }

    /// Takes the events so far. If that is never done, the oldest are dropped in time.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.collect_reports();
        std::mem::take(&mut self.outbox.events)
    }

    /// The counts and times of the last frame, and the crowd's memory and pools now.
    pub fn stats(&self) -> Stats {
        let mut stats = self.last_tally.clone();
        stats.avatars = self.roster.len();
        stats.loading = self.requests.len();
        stats.waiting_for_room = self.requests.parked_len();
        stats.gvb_capacity = self.gvb.capacity();
        stats.gvb_free_regions = self.gvb.free_region_count();
        stats.pools.slots = self.roster.len();
        stats.pools.gvb_regions = self.gvb.rented_regions();
        stats.pools.gvb_vertices = self.gvb.used();
        stats.pools.emote_players = self.roster.players;
        stats.pools.springs = self.swings.len();
        self.library.count(&mut stats);
        self.residents.count(&mut stats.pools);
        stats
    }

    /// Which parts of the Global Vertex Buffer are free.
    pub fn gvb_occupancy(&self) -> GvbOccupancy {
        GvbOccupancy { capacity: self.gvb.capacity(), free: self.gvb.free_regions().collect() }
    }

    /// Asks for an outfit, in place of any that is still to come.
    pub(crate) fn request(&mut self, slot: u32, shape: AvatarShape) {
        let hold = self.requests.remove(slot).map(|request| request.hold.superseded()).unwrap_or_default();
        self.requests.active.insert(slot, Request { shape, hold, attire: None });
    }

    /// Asks once more for the latest outfit of each avatar that is affected.
    fn request_again(&mut self, is_affected: impl Fn(&AvatarShape) -> bool) {
        for slot in self.roster.staying() {
            let requested = self.requests.get(slot).map(|request| &request.shape);
            let shape = requested.or(self.roster.record(slot).look.as_ref().map(|look| &look.shape));
            if let Some(shape) = shape.filter(|shape| is_affected(shape)).cloned() {
                self.request(slot, shape);
            }
        }
    }

    /// A key that sorts slots by their distance from the nearest colour view, and then by number.
    pub(crate) fn nearness(&self, slot: u32) -> (u32, u32) {
        let position = self.roster.sights[slot as usize].transform.position;
        let eyes = self.cameras.iter().filter(|camera| !camera.view.is_depth_only());
        // The bits of a float that is not negative sort as it does.
        (eyes.map(|camera| camera.relative(position).length_squared().to_bits()).min().unwrap_or(0), slot)
    }

    /// Keeps the `count` nearest slots, in no particular order.
    pub(crate) fn keep_nearest(&self, slots: &mut Vec<u32>, count: usize) {
        if slots.len() > count {
            let mut keys: Vec<_> = slots.drain(..).map(|slot| self.nearness(slot)).collect();
            slots.extend(keys.select_nth_unstable(count).0.iter().map(|&(_, slot)| slot));
        }
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Stage").field("avatars", &self.roster.len()).finish_non_exhaustive()
    }
}
