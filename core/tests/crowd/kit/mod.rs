//! What the tests share.

mod assets;
mod checker;
mod host;
mod shop;

use std::sync::Arc;

use throng_core::backend::Instance;
use throng_core::glam::DVec3;
use throng_core::*;

pub(crate) use assets::*;
pub(crate) use checker::Checker;
pub(crate) use host::Host;
pub(crate) use shop::Shop;

pub(crate) const DT: f32 = 1.0 / 60.0;

/// The defaults with a small GVB, and with loads that end in the frame in which they begin.
pub(crate) fn settings(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    (settings.gvb_vertices, settings.loader_threads) = (4_000, 0);
    change(&mut settings);
    settings
}

pub(crate) fn at(x: f64, z: f64) -> Transform {
    Transform::at(DVec3::new(x, 0.0, z))
}

/// Looks along -Z from a metre up.
pub(crate) fn view_from(x: f64, z: f64) -> View {
    let eye = DVec3::new(x, 1.0, z);
    View::perspective(eye, eye - DVec3::Z, 1.0, [1000, 1000]).unwrap()
}

#[track_caller]
pub(crate) fn assert_about(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Waits for other threads to bring something about.
pub(crate) fn patiently(mut is_done: impl FnMut() -> bool) {
    for _ in 0..30_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("it never came about");
}

/// A crowd whose every frame is checked.
pub(crate) struct Scene {
    pub(crate) crowd: Crowd,
    pub(crate) shop: Arc<Shop>,
    pub(crate) checker: Checker,
    pub(crate) frame: Frame,
}

impl Scene {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    /// The camera is four metres from the origin, and faces it.
    pub(crate) fn with(change: impl FnOnce(&mut Settings)) -> Self {
        Self::of(Shop::new(), change)
    }

    pub(crate) fn of(shop: Arc<Shop>, change: impl FnOnce(&mut Settings)) -> Self {
        let mut crowd = Crowd::new(shop.clone(), settings(change));
        crowd.set_views(&[view_from(0.0, 4.0)]);
        Self { crowd, shop, checker: Checker::default(), frame: Frame::default() }
    }

    /// An avatar that is in the last frame. The events so far are dropped.
    pub(crate) fn add(&mut self, description: impl Into<Description>, transform: Transform) -> Avatar {
        let avatar = self.crowd.spawn(description, transform).unwrap();
        self.settle();
        self.crowd.drain_events();
        avatar
    }

    pub(crate) fn settle(&mut self) {
        self.crowd.settle();
        self.step(0.0);
    }

    pub(crate) fn step(&mut self, dt: f32) -> &Frame {
        self.crowd.begin(dt);
        self.finish()
    }

    pub(crate) fn finish(&mut self) -> &Frame {
        self.frame = self.crowd.finish().clone();
        self.checker.execute(&self.frame);
        &self.frame
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as usize).for_each(|_| _ = self.step(DT));
    }

    /// Makes frames that take no time, until the loader threads have brought something about.
    pub(crate) fn wait_for(&mut self, is_done: impl Fn(&Self) -> bool) {
        patiently(|| {
            self.step(0.0);
            is_done(self)
        });
    }

    pub(crate) fn instance(&self, avatar: Avatar, view: usize) -> Option<Instance> {
        let slot = self.crowd.slot(avatar).ok()?;
        self.frame.views[view].instances.iter().find(|instance| instance.avatar == slot).copied()
    }

    pub(crate) fn is_drawn(&self, avatar: Avatar) -> bool {
        self.instance(avatar, 0).is_some()
    }

    pub(crate) fn part_names(&self, avatar: Avatar) -> Vec<String> {
        self.crowd.parts(avatar).unwrap().into_iter().map(|part| part.name).collect()
    }

    pub(crate) fn wears(&self, avatar: Avatar, item: &str) -> bool {
        self.crowd.parts(avatar).is_ok_and(|parts| parts.iter().any(|part| part.item.as_str() == item))
    }

    pub(crate) fn joint(&self, avatar: Avatar, name: &str) -> DVec3 {
        self.crowd.joint(avatar, &format!("Avatar_{name}")).unwrap().translation
    }

    /// How far through [`raise`] the arm is, from 0 to 1.
    pub(crate) fn arm(&self, avatar: Avatar) -> f64 {
        let arm = self.joint(avatar, "RightHand") - self.joint(avatar, "RightArm");
        arm.y.atan2(arm.with_y(0.0).length()) / std::f64::consts::FRAC_PI_2
    }

    /// What has become of emotes since the events were last taken.
    pub(crate) fn emote_changes(&mut self) -> Vec<EmoteChange> {
        let change = |event| if let Event::Emote { change, .. } = event { Some(change) } else { None };
        self.crowd.drain_events().into_iter().filter_map(change).collect()
    }

    pub(crate) fn assert_empty(&self) {
        assert_eq!(self.crowd.stats().pools, Pools::default());
        assert!(self.checker.tables.is_empty());
        let occupancy = self.crowd.gvb_occupancy();
        assert_eq!(occupancy.free, std::slice::from_ref(&(0..occupancy.capacity)));
    }
}
