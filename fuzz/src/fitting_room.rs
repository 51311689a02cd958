//! Takes an imported model as far as a picture.

use std::sync::Arc;

use throng_content::{BuiltinSource, Importer};
use throng_core::glam::DVec3;
use throng_core::*;
use throng_cpu::CpuBackend;

/// A crowd that is kept between inputs, because loading a body takes far longer than trying a model on.
pub struct FittingRoom {
    items: Arc<MemorySource>,
    crowd: Crowd,
    backend: CpuBackend,
}

impl Default for FittingRoom {
    fn default() -> Self {
        let items = Arc::new(MemorySource::new());
        let source =
            ChainSource::new().with_shared(items.clone()).with(BuiltinSource::essentials(&Importer::default()));
        let mut settings = Settings::default();
        (settings.loader_threads, settings.gvb_vertices, settings.max_error_pixels) = (0, 20_000, 0.05);
        let mut crowd = Crowd::new(Arc::new(source), settings);
        crowd.set_views(&[View::perspective(DVec3::new(0.0, 1.0, 4.0), DVec3::Y, 1.0, [24, 24]).unwrap()]);
        crowd.spawn(AvatarShape::default(), Transform::at(DVec3::X * 99.0)).unwrap();
        crowd.settle();
        Self { items, crowd, backend: CpuBackend::new() }
    }
}

impl FittingRoom {
    /// Wears the model, and plays it as an emote if it has a clip.
    pub fn try_on(&mut self, model: Model) {
        let emote = Emote::from_model(&model, true).ok().map(Asset::from);
        self.show(AvatarShape::default().with_wearable(urn("hat")), Some(model.into()), emote);
    }

    /// Plays an emote. A model is both the body and a hat.
    pub fn try_asset(&mut self, asset: Asset) {
        match asset {
            Asset::Emote(_) => self.show(AvatarShape::default(), None, Some(asset)),
            _ => self.show(AvatarShape::default().with_body(urn("hat")).with_wearable(urn("hat")), Some(asset), None),
        }
    }

    fn show(&mut self, shape: AvatarShape, hat: Option<Asset>, dance: Option<Asset>) {
        let avatar = self.crowd.spawn(shape, Transform::at(DVec3::ZERO)).unwrap();
        if let Some(emote) = dance {
            self.items.insert(Item::emote(urn("dance"), true), emote);
            self.crowd.set_playback(avatar, Some(Playback::emote(urn("dance")))).unwrap();
        }
        if let Some(model) = hat {
            self.items.insert(Item::wearable(urn("hat"), Wearable::new(Category::Hat)), model);
        }
        self.crowd.settle();
        self.check_frame();
        self.check_frame();
        self.crowd.despawn(avatar).unwrap();
        self.check_frame();
    }

    fn check_frame(&mut self) {
        let frame = self.crowd.update(0.4);
        assert!(frame.joints.iter().flat_map(|joint| joint.0).all(f32::is_finite), "a joint is not finite");
        self.backend.execute(frame).unwrap();
        self.crowd.drain_events();
    }
}

fn urn(name: &str) -> Urn {
    Urn::new(name).unwrap()
}
