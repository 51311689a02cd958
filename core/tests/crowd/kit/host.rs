//! A host with a world and a dispatcher of its own.

use throng_core::specs::shred::FetchMut;
use throng_core::specs::{Dispatcher, DispatcherBuilder, World, WorldExt};
use throng_core::{Avatars, Settings, Stage, systems};

use super::{Checker, DT, Shop, settings, view_from};

pub(crate) struct Host {
    pub(crate) world: World,
    pub(crate) dispatcher: Dispatcher<'static, 'static>,
    pub(crate) checker: Checker,
}

impl Host {
    pub(crate) fn new(change: impl FnOnce(&mut Settings)) -> Self {
        let (mut world, mut builder) = (World::new(), DispatcherBuilder::new());
        systems::setup(&mut world, Shop::new(), settings(change));
        systems::register(&mut builder);
        let host = Self { world, dispatcher: builder.build(), checker: Checker::default() };
        host.stage().set_views(&[view_from(0.0, 4.0)]);
        host.stage().set_time_step(DT);
        host
    }

    pub(crate) fn stage(&self) -> FetchMut<'_, Stage> {
        self.world.fetch_mut()
    }

    pub(crate) fn avatars(&self) -> Avatars<'_> {
        self.world.system_data()
    }

    pub(crate) fn step(&mut self) {
        self.dispatcher.dispatch(&self.world);
        self.world.maintain();
        self.checker.execute(self.world.fetch::<Stage>().frame());
    }
}
