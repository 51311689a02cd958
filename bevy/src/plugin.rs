//! The plugin, and the order of its systems.

use std::sync::Arc;

use bevy::asset::{AssetEventSystems, AssetPath};
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::SimulationLightSystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
#[cfg(feature = "import")]
use throng_content::{BuiltinSource, Importer};
use throng_core::{AssetSource, ChainSource, Limits, Settings};

use crate::assets::{AvatarAsset, LoadedModels, follow_assets};
use crate::crowd::{CrowdStyle, ThrongCrowd, update_crowd};
use crate::layers::LayerBits;
use crate::link::Link;
use crate::packs::{AvatarPacks, OpenPacks, are_open, follow_packs};
use crate::views::{ViewNames, set_views};
use crate::{avatar, controls, events, pack_loader, picking, places, render, sockets};

/// Draws every entity that has an [`Avatar`](crate::Avatar). Add it after `DefaultPlugins`.
///
/// Without a renderer, avatars are still dressed and animated, and their events and sockets work.
#[derive(Default)]
#[must_use]
pub struct ThrongPlugin {
    settings: Settings,
    #[cfg(feature = "import")]
    importer: Importer,
    packs: Vec<AssetPath<'static>>,
    pack_limits: Option<Limits>,
    sources: Vec<Arc<dyn AssetSource>>,
}

/// The plugin's systems in `PostUpdate`. They follow the propagation of transforms and visibility.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThrongSystems;

impl ThrongPlugin {
    /// Sets the crowd's budgets and detail.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Sets what reads the asset server's files, and so their limits.
    #[cfg(feature = "import")]
    pub fn with_importer(self, importer: Importer) -> Self {
        Self { importer, ..self }
    }

    /// Has the asset server open a file that `throng bake` wrote, and adds it to the [`AvatarPacks`].
    /// With any, the built-in wardrobe supplies only the bodies, faces and clips that they lack.
    pub fn with_pack(mut self, path: impl Into<AssetPath<'static>>) -> Self {
        self.packs.push(path.into());
        self
    }

    /// Sets the limits on the items of packs. Without it, they are the strictest of the default and the other sources'.
    pub fn with_pack_limits(self, limits: Limits) -> Self {
        Self { pack_limits: Some(limits), ..self }
    }

    /// Adds a source of wearables and emotes, such as a folder or a content server, after those already there.
    /// With any, the built-in wardrobe supplies only the bodies, faces and clips that they lack.
    pub fn with_source(mut self, source: impl AssetSource + 'static) -> Self {
        self.sources.push(Arc::new(source));
        self
    }
}

impl Plugin for ThrongPlugin {
    fn build(&self, app: &mut App) {
        let (models, packs, link) = (LoadedModels::default(), OpenPacks::default(), Link::default());
        let [baked, fallbacks] = packs.shelves.clone();
        let source = ChainSource::new().with(models.clone()).with(baked);
        let source = self.sources.iter().cloned().fold(source, ChainSource::with_shared).with(fallbacks);
        app.init_asset::<AvatarAsset>();
        #[cfg(feature = "import")]
        let source = {
            app.register_asset_loader(crate::import::AvatarLoader(self.importer.clone()));
            let is_alone = self.sources.is_empty() && self.packs.is_empty();
            source.with(if is_alone { BuiltinSource::new } else { BuiltinSource::essentials }(&self.importer))
        };
        pack_loader::register(app, self.pack_limits.clone().unwrap_or_else(|| source.limits()));
        let server = app.world().resource::<AssetServer>();
        let wanted = AvatarPacks(self.packs.iter().map(|path| server.load(path)).collect());
        let dress = avatar::dress.run_if(are_open);
        let passing_on =
            (follow_assets, follow_packs, dress, places::place, avatar::show, controls::systems(), set_views);
        let after_bevy = ThrongSystems
            .after(AssetEventSystems)
            .after(TransformSystems::Propagate)
            .after(VisibilitySystems::VisibilityPropagate)
            .after(VisibilitySystems::UpdateFrusta)
            .after(SimulationLightSystems::UpdateDirectionalLightCascades);
        app.insert_resource(ThrongCrowd::new(Arc::new(source), self.settings.clone()))
            .insert_resource(packs)
            .insert_resource(wanted)
            .insert_resource(models)
            .insert_resource(link.clone())
            .init_resource::<CrowdStyle>()
            .init_resource::<LayerBits>()
            .init_resource::<ViewNames>()
            .add_observer(avatar::dismiss::<Remove, avatar::Avatar>)
            .add_observer(avatar::dismiss::<Add, Disabled>)
            .add_observer(avatar::readmit)
            .configure_sets(PostUpdate, after_bevy.before(VisibilitySystems::CheckVisibility))
            .add_systems(
                PostUpdate,
                (passing_on.chain(), update_crowd, sockets::follow_bones).chain().in_set(ThrongSystems),
            )
            // Observers may spawn things, which Bevy expects before it propagates transforms.
            .add_systems(PreUpdate, (events::deliver, picking::pick.in_set(PickingSystems::Backend)).chain());
        events::register(app);
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render::add(render_app.insert_resource(link));
        }
    }
}
