//! All that the viewer knows, apart from its window.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use throng_core::{AssetSource, Category, Crowd, Event, Fog, Item, Settings, Style, Urn, View};
use throng_vulkan::VulkanStats;

use super::arguments::Arguments;
use super::avatars::ViewerAvatars;
use super::camera::Camera;
use super::dropped;
use super::notices::Notices;
use super::overlays::Overlays;
use super::renderer::HAZE;
use super::timings::Timings;
use super::wardrobe::{self, Change, Wardrobe};
use super::watcher::Watcher;
use crate::options::Content;

const USUAL_COUNT: usize = 100;
/// It grows as needed. The usual size would leave its picture all but empty.
const FIRST_GVB_VERTICES: u32 = 500_000;
/// After a stall or a spell out of sight, the avatars go on from where they were.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub(super) struct Viewer {
    pub avatars: ViewerAvatars,
    pub camera: Camera,
    /// The camera's view in the last frame.
    pub view: Option<View>,
    pub is_paused: bool,
    pub timings: Timings,
    pub notices: Notices,
    pub overlays: Overlays,
    content: Content,
    style: Style,
    watcher: Watcher,
    /// `None` for a clip that does not load.
    durations: HashMap<Urn, Option<f32>>,
}

impl Viewer {
    pub(super) fn new(arguments: &Arguments) -> Result<Self> {
        let content = arguments.content.open()?;
        let is_fitting = arguments.avatars.is_fitting() || arguments.emote.is_some();
        let (listing, usual_count) = (content.source.catalog(), if is_fitting { 1 } else { USUAL_COUNT });
        let mut chosen = arguments.avatars.gather(&content, usual_count, || listing.clone())?;
        // Profiles can be shown without a listing, as from a cache.
        let mut notices = Notices::default();
        let catalog = listing.inspect_err(|error| notices.warn(error)).unwrap_or_default();
        chosen.outfits = arguments.avatars.outfits(&catalog);
        let emote = arguments.avatars.emote(&content, arguments.emote.as_ref(), arguments.clip.as_deref())?;
        let named: Vec<_> = chosen.named.iter().cloned().chain(emote).collect();

        let mut wardrobe = Wardrobe::default();
        wardrobe.add(catalog);
        // A server lists only some collections, but the pickers must know what the profiles wear.
        let worn = chosen.shapes.iter().flat_map(|shape| &shape.wearables).chain(named.iter().map(|(_, urn)| urn));
        let unlisted: BTreeSet<_> = worn.filter(|urn| wardrobe.get(urn).is_none()).cloned().collect();
        wardrobe.add(content.source.describe(&Vec::from_iter(unlisted)).into_iter().flatten());

        let mut settings = Settings::default();
        settings.gvb_vertices = FIRST_GVB_VERTICES;
        let crowd = Crowd::new(content.source.clone(), content.with_allowances(settings));
        let avatars = ViewerAvatars::new(crowd, wardrobe, chosen, arguments.avatars.seed);
        let mut viewer = Self {
            camera: Camera::new(avatars.radius()),
            avatars,
            view: None,
            is_paused: false,
            timings: Timings::default(),
            notices,
            overlays: Overlays::default(),
            style: arguments.style.style(),
            watcher: Watcher::new(),
            durations: HashMap::new(),
            content,
        };
        for (name, urn) in named {
            if let Some(item) = viewer.avatars.wardrobe.get(&urn).filter(|_| name.is_file()) {
                viewer.watcher.watch(&name, item.clone());
            }
            viewer.put_on(&urn);
        }
        Ok(viewer)
    }

    pub(super) fn title(&self) -> String {
        let (count, stats) = (self.avatars.len(), &self.timings.crowd);
        let is_loading = stats.loading > stats.waiting_for_room || stats.pools.loads_in_flight > 0;
        let states = [(is_loading, ", loading"), (self.is_paused, ", paused")];
        let states: String = states.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
        format!("Throng: {count} {}{states}", if count == 1 { "avatar" } else { "avatars" })
    }

    /// Puts a dropped file on the selected avatar or on everybody, and watches it.
    pub(super) fn try_on(&mut self, path: &Path) {
        match self.watcher.item_of(path).map_or_else(|| self.import(path), Ok) {
            Ok(item) => {
                let role = item.category().map_or("an emote", Category::name);
                self.notices.note(format_args!("trying {} as {role}", wardrobe::label(&item)));
                if item.category() == Some(Category::BodyShape) && self.content.has_own_rig(&item.urn) {
                    self.avatars.change(Change::Undress);
                }
                self.put_on(&item.urn);
            }
            Err(error) => self.notices.warn(format_args!("{error:#}")),
        }
    }

    /// The length of the clip that the pickers show, once it plays.
    pub(super) fn current_duration(&mut self) -> Option<f32> {
        self.avatars.current_time()?;
        let clip = self.avatars.current().clip();
        let load = || self.content.load_emote(clip).ok().map(|emote| emote.clip.duration());
        *self.durations.entry(clip.clone()).or_insert_with(load)
    }

    /// Makes the next frame, whose views are the sun's and then the camera's. It returns the second.
    pub(super) fn update(&mut self, elapsed: Duration, size: [u32; 2]) -> Result<View> {
        for urn in self.watcher.changes() {
            self.avatars.crowd.reload(&urn);
            self.durations.remove(&urn);
            let name = self.avatars.wardrobe.get(&urn).map_or(urn.name(), |item| wardrobe::label(item));
            self.notices.note(format_args!("reloading {name}"));
        }
        if let Some(size) = self.avatars.current_size() {
            self.camera.fit(size, self.avatars.radius());
        }
        self.camera.advance(elapsed.as_secs_f64());
        let view = *self.view.insert(self.camera.view(size)?);
        // The haze keeps its distance from the subject, however far the camera pulls back.
        let distance = self.camera.distance() as f32;
        self.style.fog = Fog::exponential(HAZE, 1.0 / (30.0 + 3.0 * distance));
        self.style.fog.start = 1.2 * distance;

        let crowd = &mut self.avatars.crowd;
        crowd.set_style(self.style);
        crowd.set_views(&[self.camera.sun(self.style.light_direction.as_dvec3())?, view]);
        crowd.update(if self.is_paused { 0.0 } else { elapsed.min(LONGEST_STEP).as_secs_f32() });
        Ok(view)
    }

    pub(super) fn finish_frame(&mut self, elapsed: Duration, backend: VulkanStats) {
        self.timings.add(elapsed, self.avatars.crowd.stats(), backend);
        self.content.source.take_masked_errors().into_iter().for_each(|error| self.notices.warn(error));
        for event in self.avatars.crowd.drain_events() {
            match event {
                Event::ItemFailed { item, error } if error.asset() == item.as_str() => self.notices.warn(error),
                Event::ItemFailed { item, error } => self.notices.warn(format_args!("{item}: {error}")),
                Event::ItemWarning { item, warning } => self.notices.warn(format_args!("{item}: {warning}")),
                _ => {}
            }
        }
    }

    fn import(&mut self, path: &Path) -> Result<Arc<Item>> {
        let item = dropped::import(&self.content, path)?;
        self.avatars.wardrobe.add([item.clone()]);
        self.watcher.watch(path, item.clone());
        Ok(item)
    }

    fn put_on(&mut self, urn: &Urn) {
        match self.avatars.wardrobe.get(urn).and_then(|item| item.category()) {
            None => self.avatars.play(Some(urn.clone())),
            Some(Category::BodyShape) => self.avatars.change(Change::Body(urn.clone())),
            Some(slot) => self.avatars.change(Change::Wear(slot, Some(urn.clone()))),
        }
    }
}
