//! What choosing an avatar's detail depends on.

use specs::prelude::*;

use crate::resources::{Cameras, CurrentSettings, FarMode, GvbPressure, HidingAreas, LodSelector};

#[derive(SystemData)]
pub(super) struct Selection<'a> {
    pub(super) cameras: ReadExpect<'a, Cameras>,
    hiding_areas: ReadExpect<'a, HidingAreas>,
    pub(super) settings: ReadExpect<'a, CurrentSettings>,
    pub(super) far_mode: ReadExpect<'a, FarMode>,
    pub(super) pressure: WriteExpect<'a, GvbPressure>,
}

impl Selection<'_> {
    pub(super) fn selector(&self) -> LodSelector<'_> {
        let Self { cameras, hiding_areas, settings, far_mode, pressure } = self;
        LodSelector { cameras, hiding_areas, settings, bias: pressure.bias, far_limit: far_mode.limit }
    }
}
