//! Takes an imported model as far as a backend's tables.

use std::sync::Arc;

use throng_content::{BuiltinSource, ChainSource, Importer};
use throng_core::backend::Tables;
use throng_core::glam::DVec3;
use throng_core::{
    AvatarShape, BodyShape, Category, Crowd, Emote, Item, MemorySource, Model, Playback, Settings, Transform, Urn,
    View, Wearable,
};

/// A crowd that is kept between inputs, because loading a body takes far longer than trying a model on.
pub struct FittingRoom {
    items: Arc<MemorySource>,
    crowd: Crowd,
    tables: Tables,
}

impl Default for FittingRoom {
    fn default() -> Self {
        let items = Arc::new(MemorySource::new());
        let source =
            ChainSource::new().with_shared(items.clone()).with(BuiltinSource::essentials(&Importer::default()));
        let mut settings = Settings::default();
        settings.loader_threads = 0;
        let mut crowd = Crowd::new(Arc::new(source), settings);
        crowd.set_views(&[View::perspective(DVec3::new(0.0, 1.0, 4.0), DVec3::Y, 1.0, [500, 500]).unwrap()]);
        crowd.spawn(AvatarShape::new(BodyShape::Male), Transform::at(DVec3::X)).unwrap();
        crowd.settle();
        Self { items, crowd, tables: Tables::default() }
    }
}

impl FittingRoom {
    /// Wears the model, and plays it as an emote if it has a clip.
    pub fn try_on(&mut self, model: Model) {
        let [hat, dance] = ["hat", "dance"].map(|name| Urn::new(name).unwrap());
        let shape = AvatarShape::new(BodyShape::Male).with_wearable(hat.clone());
        let avatar = self.crowd.spawn(shape, Transform::at(DVec3::ZERO)).unwrap();
        if let Ok(emote) = Emote::from_model(&model, true) {
            self.items.insert(Item::emote(dance.clone(), true), emote);
            self.crowd.reload(&dance);
            self.crowd.set_playback(avatar, Some(Playback::emote(dance))).unwrap();
        }
        self.items.insert(Item::wearable(hat.clone(), Wearable::new(Category::Hat)), model);
        self.crowd.reload(&hat);
        self.crowd.settle();
        self.check_frame();
        self.check_frame();
        self.crowd.despawn(avatar).unwrap();
        self.check_frame();
    }

    fn check_frame(&mut self) {
        let frame = self.crowd.update(0.4);
        self.tables.apply(frame, |_, _| Ok(())).unwrap();
        assert!(frame.joints.iter().flat_map(|joint| joint.0).all(f32::is_finite), "a joint is not finite");
        self.crowd.drain_events();
    }
}
