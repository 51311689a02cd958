//! Takes what the host has left on the [`Stage`].

use specs::prelude::*;

use crate::gvb::GvbAllocator;
use crate::loading::AssetServer;
use crate::resources::{Budgets, Cameras, CurrentSettings, HidingAreas, NextFrame, Threads};
use crate::stage::Stage;

/// Begins a frame, in the memory of the last. One that was begun and never finished goes out with this one.
#[derive(SystemData)]
pub(super) struct OpenFrame<'a> {
    stage: WriteExpect<'a, Stage>,
    next: WriteExpect<'a, NextFrame>,
}

impl OpenFrame<'_> {
    pub(super) fn run(mut self) {
        if !std::mem::replace(&mut self.next.is_open, true) {
            std::mem::swap(&mut self.next.frame, &mut self.stage.frame);
        }
        self.next.is_reset |= std::mem::take(&mut self.stage.wants_resend);
    }
}

/// Takes the settings, views, hiding areas and reloads.
#[derive(SystemData)]
pub(super) struct ReadStage<'a> {
    stage: WriteExpect<'a, Stage>,
    settings: WriteExpect<'a, CurrentSettings>,
    budgets: WriteExpect<'a, Budgets>,
    threads: WriteExpect<'a, Threads>,
    cameras: WriteExpect<'a, Cameras>,
    hiding_areas: WriteExpect<'a, HidingAreas>,
    server: WriteExpect<'a, AssetServer>,
    gvb: WriteExpect<'a, GvbAllocator>,
}

impl ReadStage<'_> {
    pub(super) fn run(mut self) {
        let stage = &mut *self.stage;
        if std::mem::take(&mut stage.has_new_settings) {
            self.settings.0.clone_from(&stage.settings);
            self.threads.0.clone_from(&stage.settings.thread_pool);
            self.server.configure(&stage.settings);
            self.gvb.set_budget(stage.settings.gvb_max_vertices);
        }
        *self.budgets = Budgets::of(&stage.settings);
        self.cameras.set(&stage.views);
        if std::mem::take(&mut stage.has_new_hiding_areas) {
            self.hiding_areas.0.clone_from(&stage.hiding_areas);
        }
        stage.reloads.drain(..).for_each(|item| self.server.reload(&item));
    }
}

/// Takes the views again, which the host may have moved while the bone job ran.
#[derive(SystemData)]
pub(super) struct ReadLateViews<'a> {
    stage: ReadExpect<'a, Stage>,
    settings: ReadExpect<'a, CurrentSettings>,
    cameras: WriteExpect<'a, Cameras>,
}

impl ReadLateViews<'_> {
    pub(super) fn run(mut self) {
        self.cameras.set_late(&self.stage.views, self.settings.camera_margin);
    }
}
