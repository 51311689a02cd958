//! A crowd's calls that go to its [`Stage`].

use super::frames::Crowd;
use crate::components::HidingArea;
use crate::description::Urn;
use crate::light::Light;
use crate::report::Event;
use crate::settings::Settings;
#[cfg(doc)]
use crate::stage::Stage;
use crate::style::Style;
use crate::view::View;

impl Crowd {
    /// See [`Stage::time`].
    pub fn time(&self) -> f64 {
        self.stage().time()
    }

    /// See [`Stage::set_time`].
    pub fn set_time(&mut self, seconds: f64) {
        self.stage_mut().set_time(seconds);
    }

    /// See [`Stage::set_views`].
    pub fn set_views(&mut self, views: &[View]) {
        self.stage_mut().set_views(views);
    }

    /// See [`Stage::set_style`].
    pub fn set_style(&mut self, style: Style) {
        self.stage_mut().set_style(style);
    }

    /// See [`Stage::set_lights`].
    pub fn set_lights(&mut self, lights: &[Light]) {
        self.stage_mut().set_lights(lights);
    }

    /// See [`Stage::set_hiding_areas`].
    pub fn set_hiding_areas(&mut self, areas: Vec<HidingArea>) {
        self.stage_mut().set_hiding_areas(areas);
    }

    /// A copy of the settings in force.
    pub fn settings(&self) -> Settings {
        self.stage().settings().clone()
    }

    /// See [`Stage::set_settings`].
    pub fn set_settings(&mut self, settings: Settings) {
        self.stage_mut().set_settings(settings);
    }

    /// See [`Stage::resend`].
    pub fn resend(&mut self) {
        self.stage_mut().resend();
    }

    /// See [`Stage::reload`].
    pub fn reload(&mut self, item: &Urn) {
        self.stage_mut().reload(item);
    }

    /// See [`Stage::drain_events`].
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.stage_mut().drain_events()
    }

    /// See [`Stage::views`].
    pub fn views(&self) -> Vec<View> {
        self.stage().views().into()
    }

    /// See [`Stage::style`].
    pub fn style(&self) -> Style {
        self.stage().style()
    }

    /// See [`Stage::lights`].
    pub fn lights(&self) -> Vec<Light> {
        self.stage().lights().into()
    }

    /// See [`Stage::hiding_areas`].
    pub fn hiding_areas(&self) -> Vec<HidingArea> {
        self.stage().hiding_areas().into()
    }

    /// See [`Stage::preload`].
    pub fn preload(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.stage_mut().preload(items);
    }

    /// See [`Stage::pin`].
    pub fn pin(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.stage_mut().pin(items);
    }

    /// See [`Stage::unpin`].
    pub fn unpin(&mut self, items: impl IntoIterator<Item = Urn>) {
        self.stage_mut().unpin(items);
    }
}
