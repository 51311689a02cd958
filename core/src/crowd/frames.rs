//! A crowd's world, and the running of its systems.

use std::ops::Deref;
use std::sync::Arc;

use specs::shred::Fetch;
use specs::{RunNow, World, WorldExt};

use crate::asset::AssetSource;
use crate::backend::Frame;
use crate::components::{Avatar, DeleteIntention};
use crate::report::CrowdError;
use crate::resources::SlotMap;
use crate::saved::{AvatarState, CrowdState};
use crate::settings::Settings;
use crate::stage::Stage;
use crate::systems::{
    self, AvatarAnimationSystem, AvatarCleanUpSystem, AvatarInstantiatorSystem, AvatarLoaderSystem,
    AvatarShapeVisibilitySystem, FinishAvatarMatricesCalculationSystem, MakeVertsOutBufferDefragmentationSystem,
    StartAvatarMatricesCalculationSystem,
};

/// Avatars, and the systems that turn them into frames for a backend.
///
/// Changes take effect in the next frame, and queries answer as of the last. Dropping the crowd returns all that it
/// holds and cancels its loads.
pub struct Crowd {
    pub(super) world: World,
    has_begun: bool,
}

impl Crowd {
    /// An empty crowd that takes its assets from `source`.
    pub fn new(source: Arc<dyn AssetSource>, settings: Settings) -> Self {
        let mut world = World::new();
        systems::setup(&mut world, source, settings);
        Self { world, has_begun: false }
    }

    /// Makes the frame that is `dt` seconds after the last.
    pub fn update(&mut self, dt: f32) -> &Frame {
        self.begin(dt);
        self.finish()
    }

    /// The first half of [`update`](Self::update). It returns while the bone job runs, so that the host can work,
    /// make queries and adjust its views.
    pub fn begin(&mut self, dt: f32) {
        self.stage_mut().set_time_step(dt);
        AvatarLoaderSystem.run_now(&self.world);
        MakeVertsOutBufferDefragmentationSystem.run_now(&self.world);
        AvatarAnimationSystem.run_now(&self.world);
        AvatarInstantiatorSystem.run_now(&self.world);
        StartAvatarMatricesCalculationSystem.run_now(&self.world);
        self.has_begun = true;
    }

    /// The second half of [`update`](Self::update). If no frame has begun, it makes one that takes no time.
    pub fn finish(&mut self) -> &Frame {
        if !self.has_begun {
            self.begin(0.0);
        }
        self.has_begun = false;
        FinishAvatarMatricesCalculationSystem.run_now(&self.world);
        AvatarShapeVisibilitySystem.run_now(&self.world);
        AvatarCleanUpSystem.run_now(&self.world);
        self.world.maintain();
        self.stage_mut().frame()
    }

    /// The frame that was last finished, lent in a way that allows queries: a host can draw it and place its own props
    /// in one go. Between `begin` and `finish` it is not whole.
    pub fn frame(&self) -> impl Deref<Target = Frame> {
        struct Lent<'a>(Fetch<'a, Stage>);
        impl Deref for Lent<'_> {
            type Target = Frame;

            fn deref(&self) -> &Frame {
                self.0.frame()
            }
        }
        Lent(self.stage())
    }

    /// See [`Stage::take_frame`].
    pub fn take_frame(&mut self, spent: Frame) -> Frame {
        self.stage_mut().take_frame(spent)
    }

    /// Blocks until everything asked for has loaded or failed, and is worn or playing. No time passes.
    ///
    /// The frames that follow do not depend on how fast things loaded. Set the views first, as they decide detail.
    pub fn settle(&mut self) {
        systems::settle(self.between_frames());
    }

    /// See [`systems::save`].
    pub fn save(&mut self) -> CrowdState {
        systems::save(self.between_frames())
    }

    /// See [`systems::restore`].
    pub fn restore(&mut self, state: &CrowdState) -> Result<Vec<Avatar>, CrowdError> {
        systems::restore(self.between_frames(), state)
    }

    /// See [`systems::save_avatar`].
    pub fn save_avatar(&mut self, avatar: Avatar) -> Result<AvatarState, CrowdError> {
        systems::save_avatar(self.between_frames(), avatar)
    }

    /// See [`systems::restore_avatar`].
    pub fn restore_avatar(&mut self, avatar: Avatar, state: &AvatarState) -> Result<(), CrowdError> {
        systems::restore_avatar(self.between_frames(), avatar, state)
    }

    /// Whether a handle is still good.
    pub fn contains(&self, avatar: Avatar) -> bool {
        self.world.entities().is_alive(avatar.entity())
            && !self.world.read_storage::<DeleteIntention>().contains(avatar.entity())
    }

    /// A frame that has begun is given up.
    fn between_frames(&mut self) -> &World {
        self.has_begun = false;
        &self.world
    }

    pub(super) fn stage(&self) -> Fetch<'_, Stage> {
        self.world.fetch()
    }

    pub(super) fn stage_mut(&mut self) -> &mut Stage {
        self.world.get_mut().expect("setup inserts the stage")
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Crowd").field("avatars", &self.world.fetch::<SlotMap>().len()).finish_non_exhaustive()
    }
}
