//! A host's own code in an avatar's pose.

use std::fmt;
use std::sync::Arc;

use specs::{Component, DenseVecStorage, FlaggedStorage};

use crate::animation::Pose;

/// Changes an avatar's joints after its clips and [`Ik`](crate::Ik): a few of them, or a whole pose from another system.
///
/// It is called on any thread, whenever a pose is needed, queries included. While the avatar is seen it is posed
/// every frame, with all its joints.
#[derive(Clone)]
pub struct PoseModifier {
    pub(crate) modify: Arc<dyn Fn(&mut Pose<'_>) + Send + Sync>,
    /// `None` if it may put the avatar anywhere.
    pub(crate) margin: Option<f32>,
}

impl PoseModifier {
    /// A modifier that may do anything. Its avatar is posed even out of view, to find where it is.
    pub fn new(modify: impl Fn(&mut Pose<'_>) + Send + Sync + 'static) -> Self {
        Self { modify: Arc::new(modify), margin: None }
    }

    /// Promises that no vertex goes further than this from where turning joints could put it, which spares posing the
    /// avatar out of view. Zero suits a modifier that only turns joints.
    #[must_use]
    pub fn with_margin(self, metres: f32) -> Self {
        Self { margin: (!metres.is_nan()).then(|| metres.clamp(0.0, 1e9)), ..self }
    }
}

impl fmt::Debug for PoseModifier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PoseModifier").field("margin", &self.margin).finish_non_exhaustive()
    }
}

impl Component for PoseModifier {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
