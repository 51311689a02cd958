//! Prepares a world for the systems.

use std::sync::Arc;

use specs::{SystemData, World, WorldExt};

use crate::asset::AssetSource;
use crate::components::{DeleteIntention, EmoteIntent, LayerWeights, Motion, Transform};
use crate::gvb::GvbAllocator;
use crate::loading::AssetServer;
use crate::resources::Preloads;
use crate::resources::*;
use crate::settings::Settings;
use crate::stage::Stage;
use crate::state::AvatarStorages;

/// Registers the components, and inserts the [`Stage`] and the other resources. Call it before any entity has a
/// description.
pub fn setup(world: &mut World, source: Arc<dyn AssetSource>, settings: Settings) {
    world.register::<Transform>();
    world.register::<Motion>();
    world.register::<LayerWeights>();
    world.register::<EmoteIntent>();
    world.register::<DeleteIntention>();
    AvatarStorages::setup(world);
    let changes = Changes::track(world);
    world.insert(changes);
    let any_change = AnyChange::track(world);
    world.insert(any_change);
    world.insert(AssetServer::new(source, &settings));
    world.insert(GvbAllocator::new(settings.gvb_vertices, settings.gvb_max_vertices));
    world.insert(CurrentSettings(settings.clone()));
    world.insert(Stage::new(settings));

    macro_rules! insert_defaults {
        ($($resource:ty),*) => { $(world.insert(<$resource>::default());)* };
    }
    insert_defaults!(Time, Budgets, Threads, Cameras, HidingAreas, NextFrame, CommandQueue, Events, FrameStats);
    insert_defaults!(SlotMap, GpuAssets, GpuAvatars, GvbPressure, PoseJob, EmoteLog, FaceQueue, FirstPersonBodies);
    insert_defaults!(
        FarMode,
        FarLoops,
        Sleepers,
        Holograms,
        Preloads,
        AssetReview,
        CulledChunks,
        EmoteQueue,
        JustDressed,
        Reassessments,
        StagedParts,
        Verdicts
    );
}
