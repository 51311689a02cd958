//! The systems, for a host that has its own world and dispatcher.
//!
//! Call [`setup`] once. Then [`register`] the systems, or add them one by one in this order, with the host's own
//! between them:
//!
//! 1. [`AvatarLoaderSystem`]
//! 2. [`MakeVertsOutBufferDefragmentationSystem`], then [`AvatarAnimationSystem`]
//! 3. [`AvatarInstantiatorSystem`]
//! 4. [`StartAvatarMatricesCalculationSystem`]
//! 5. [`FinishAvatarMatricesCalculationSystem`]
//! 6. [`AvatarShapeVisibilitySystem`]
//! 7. [`AvatarCleanUpSystem`]
//!
//! Before each frame, give the [`Stage`] resource the time step and the views. After it, hand [`Stage::frame`] to a
//! backend and call `World::maintain`. Remove components one by one: `Storage::clear` tells nobody.

mod animation;
mod changes;
mod clean_up;
mod defragmentation;
mod instantiator;
mod loader;
mod matrices;
mod visibility;

use std::sync::Arc;
use std::time::{Duration, Instant};

use specs::{DispatcherBuilder, World, WorldExt};

pub use animation::AvatarAnimationSystem;
pub use clean_up::AvatarCleanUpSystem;
pub use defragmentation::MakeVertsOutBufferDefragmentationSystem;
pub use instantiator::AvatarInstantiatorSystem;
pub use loader::AvatarLoaderSystem;
pub use matrices::{FinishAvatarMatricesCalculationSystem, StartAvatarMatricesCalculationSystem};
pub use visibility::AvatarShapeVisibilitySystem;

use crate::asset::AssetSource;
use crate::components::{DeleteIntention, EmoteIntent, Motion, Transform};
use crate::report::SystemTimes;
use crate::settings::Settings;
use crate::stage::{Changes, Stage};

/// The name under which [`register`] adds [`AvatarLoaderSystem`].
pub const LOADER: &str = "throng_loader";
/// The name of [`MakeVertsOutBufferDefragmentationSystem`].
pub const DEFRAGMENTATION: &str = "throng_defragmentation";
/// The name of [`AvatarAnimationSystem`].
pub const ANIMATION: &str = "throng_animation";
/// The name of [`AvatarInstantiatorSystem`].
pub const INSTANTIATOR: &str = "throng_instantiator";
/// The name of [`StartAvatarMatricesCalculationSystem`].
pub const START_MATRICES: &str = "throng_start_matrices";
/// The name of [`FinishAvatarMatricesCalculationSystem`].
pub const FINISH_MATRICES: &str = "throng_finish_matrices";
/// The name of [`AvatarShapeVisibilitySystem`].
pub const VISIBILITY: &str = "throng_visibility";
/// The name of [`AvatarCleanUpSystem`].
pub const CLEAN_UP: &str = "throng_clean_up";

/// Registers the components and inserts the [`Stage`]. Call it before any entity has a description.
pub fn setup(world: &mut World, source: Arc<dyn AssetSource>, settings: Settings) {
    world.register::<Transform>();
    world.register::<Motion>();
    world.register::<EmoteIntent>();
    world.register::<DeleteIntention>();
    let changes = Changes::track(world);
    world.insert(Stage::new(source, settings, changes));
}

/// Adds the systems up to the start of the bone job. The first runs after the host's systems named in `after`.
pub fn register_start(dispatcher: &mut DispatcherBuilder<'_, '_>, after: &[&str]) {
    dispatcher.add(AvatarLoaderSystem, LOADER, after);
    dispatcher.add(MakeVertsOutBufferDefragmentationSystem, DEFRAGMENTATION, &[LOADER]);
    dispatcher.add(AvatarAnimationSystem, ANIMATION, &[DEFRAGMENTATION]);
    dispatcher.add(AvatarInstantiatorSystem, INSTANTIATOR, &[ANIMATION]);
    dispatcher.add(StartAvatarMatricesCalculationSystem, START_MATRICES, &[INSTANTIATOR]);
}

/// Adds the rest. They run after [`START_MATRICES`], and after the host's systems named in `after`.
pub fn register_finish(dispatcher: &mut DispatcherBuilder<'_, '_>, after: &[&str]) {
    let others = after.iter().copied().filter(|&name| name != START_MATRICES);
    let after: Vec<_> = others.chain([START_MATRICES]).collect();
    dispatcher.add(FinishAvatarMatricesCalculationSystem, FINISH_MATRICES, &after);
    dispatcher.add(AvatarShapeVisibilitySystem, VISIBILITY, &[FINISH_MATRICES]);
    dispatcher.add(AvatarCleanUpSystem, CLEAN_UP, &[VISIBILITY]);
}

/// Adds all the systems, with none of the host's between them.
pub fn register(dispatcher: &mut DispatcherBuilder<'_, '_>) {
    register_start(dispatcher, &[]);
    register_finish(dispatcher, &[]);
}

/// Blocks until everything asked for has loaded or failed, and is worn or playing, whatever the frame's budgets.
///
/// No time passes, and the next frame carries the commands. Call it between frames, with the views set.
pub fn settle(world: &World) {
    let (mut stage, mut components) = (world.write_resource::<Stage>(), world.system_data::<changes::Components<'_>>());
    let (transforms, motions) = (world.read_storage::<Transform>(), world.read_storage::<Motion>());
    stage.abandon_job();
    stage.read_changes(&mut components, &transforms);
    for slot in stage.requests.active.keys().copied().collect::<Vec<_>>() {
        stage.read_transform(slot, &transforms);
    }
    // Nobody is dressed before everybody can be, so that the result does not depend on the order of arrival.
    while {
        stage.library.receive(true);
        stage.resolve_requests(usize::MAX);
        stage.library.is_loading()
    } {}
    stage.instantiate(usize::MAX, usize::MAX, &motions);
    while {
        stage.library.receive(true);
        stage.run_all_cues(&motions);
        stage.library.is_loading()
    } {}
}

/// Runs one system's work in a tracing span, and notes how long it took.
fn timed(
    stage: &mut Stage,
    span: tracing::Span,
    clock: fn(&mut SystemTimes) -> &mut Duration,
    work: impl FnOnce(&mut Stage),
) {
    let (_span, start) = (span.entered(), Instant::now());
    work(stage);
    *clock(&mut stage.tally.times) = start.elapsed();
}
