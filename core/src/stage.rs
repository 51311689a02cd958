//! The host's inputs and outputs.

use crate::backend::Frame;
use crate::base::is_valid_time;
use crate::components::HidingArea;
use crate::description::Urn;
use crate::light::Light;
use crate::report::{CrowdError, Event};
use crate::settings::Settings;
use crate::style::Style;
use crate::view::View;

/// The resource through which a host with its own world sets the time step and the views, and takes frames and
/// events. Questions about avatars go to [`Avatars`](crate::Avatars).
#[derive(Debug)]
pub struct Stage {
    pub(crate) settings: Settings,
    pub(crate) has_new_settings: bool,
    pub(crate) time_step: f32,
    pub(crate) time: f64,
    pub(crate) has_new_time: bool,
    pub(crate) views: Vec<View>,
    pub(crate) style: Style,
    pub(crate) lights: Vec<Light>,
    pub(crate) hiding_areas: Vec<HidingArea>,
    pub(crate) has_new_hiding_areas: bool,
    pub(crate) wants_resend: bool,
    pub(crate) reloads: Vec<Urn>,
    pub(crate) preloads: Vec<(Urn, Keeping)>,
    pub(crate) frame: Frame,
    pub(crate) events: Vec<Event>,
}

/// What the host wants done with an item that nobody needs yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keeping {
    Preload,
    Pin,
    Unpin,
}

impl Stage {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            has_new_settings: true,
            time_step: 0.0,
            time: 0.0,
            has_new_time: false,
            views: Vec::new(),
            style: Style::default(),
            lights: Vec::new(),
            hiding_areas: Vec::new(),
            has_new_hiding_areas: false,
            wants_resend: true,
            reloads: Vec::new(),
            preloads: Vec::new(),
            frame: Frame::default(),
            events: Vec::new(),
        }
    }

    /// The settings that were last set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, from the next frame to begin.
    pub fn set_settings(&mut self, settings: Settings) {
        (self.settings, self.has_new_settings) = (settings, true);
    }

    /// Sets the seconds that each frame from now on takes. Zero pauses. An invalid step is reported, and counts as zero.
    pub fn set_time_step(&mut self, dt: f32) {
        let is_valid = (0.0..f32::INFINITY).contains(&dt);
        self.time_step = if is_valid { dt } else { 0.0 };
        if !is_valid {
            self.events.push(Event::InvalidInput { avatar: None, error: CrowdError::InvalidTimeStep });
        }
    }

    /// The crowd's clock, in seconds: the time that was just set, or else that of the last frame. It begins at zero.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Says what the crowd's clock shows in the next frame. Every emote, playback and layer follows it, forwards or
    /// back. A networked host gives the server's time, as often as it likes. One past ±10¹² is reported, and not used.
    pub fn set_time(&mut self, seconds: f64) {
        if is_valid_time(seconds) {
            (self.time, self.has_new_time) = (seconds, true);
        } else {
            self.events.push(Event::InvalidInput { avatar: None, error: CrowdError::InvalidTime });
        }
    }

    /// The time that the host has set for the next frame, if any.
    pub(crate) fn asked_time(&self) -> Option<f64> {
        self.has_new_time.then_some(self.time)
    }

    /// Sets the views. Moving them past [`Settings::camera_margin`] once a frame has begun makes it pose twice.
    pub fn set_views(&mut self, views: &[View]) {
        views.clone_into(&mut self.views);
    }

    /// Sets the light, the fog and the cel parameters.
    pub fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    /// Replaces the point and spot lights. If any is [invalid](Light::is_valid), that is reported.
    pub fn set_lights(&mut self, lights: &[Light]) {
        lights.clone_into(&mut self.lights);
        if !lights.iter().all(Light::is_valid) {
            self.events.push(Event::InvalidInput { avatar: None, error: CrowdError::InvalidLight });
        }
    }

    /// Replaces the hiding areas.
    pub fn set_hiding_areas(&mut self, areas: Vec<HidingArea>) {
        (self.hiding_areas, self.has_new_hiding_areas) = (areas, true);
    }

    /// The views that were last set.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The style that was last set.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The lights that were last set.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// The hiding areas that were last set.
    pub fn hiding_areas(&self) -> &[HidingArea] {
        &self.hiding_areas
    }

    /// Loads wearables, bodies and emotes that nobody needs yet, from the next frame on. They stay for as long as
    /// [`Settings::cache_bytes`] allows.
    ///
    /// Emotes are made ready for the two base bodies, and for the bodies that are pinned or preloaded with them.
    pub fn preload(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.preloads.extend(items.into_iter().map(|item| (item, Keeping::Preload)));
    }

    /// Preloads items, and keeps them until they are unpinned. When memory is short they are served before any avatar.
    pub fn pin(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.preloads.extend(items.into_iter().map(|item| (item, Keeping::Pin)));
    }

    /// Lets items be evicted once nobody uses them, however often they were pinned.
    pub fn unpin(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.preloads.extend(items.into_iter().map(|item| (item, Keeping::Unpin)));
    }

    /// The frame for a backend. It is whole from the end of the clean-up system until the loader runs again.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes that frame, for a host that draws it later or on another thread. The next is made in the memory of
    /// `spent`, which is one that the host has finished with, or a default one.
    pub fn take_frame(&mut self, mut spent: Frame) -> Frame {
        spent.sequence = self.frame.sequence;
        std::mem::replace(&mut self.frame, spent)
    }

    /// Makes the next frame to begin hold everything, for a new backend or one that has missed a frame.
    pub fn resend(&mut self) {
        self.wants_resend = true;
    }

    /// Fetches an item from the source again, for all who wear it or play it back. They keep the old one meanwhile.
    pub fn reload(&mut self, item: &Urn) {
        self.reloads.push(item.clone());
    }

    /// Takes the events up to the end of the last frame. If that is never done, the oldest are dropped in time.
    pub fn drain_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
