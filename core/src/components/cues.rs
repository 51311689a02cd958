//! The moments in an avatar's animation that its host is told of.

use std::sync::Arc;

use specs::{Component, DenseVecStorage};

use crate::description::Urn;
use specs::FlaggedStorage;

/// Asks for events when an avatar's feet land and its clips pass markers, whether or not it is seen. Clones share
/// their markers.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cues {
    pub(crate) footsteps: bool,
    pub(crate) markers: Arc<Vec<Marker>>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Marker {
    pub(crate) clip: Urn,
    pub(crate) seconds: f32,
    pub(crate) name: Arc<str>,
}

impl Cues {
    /// Asks for nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also asks for [`Event::FootLanded`](crate::Event::FootLanded), which costs a pose in every frame.
    #[must_use]
    pub fn with_footsteps(self) -> Self {
        Self { footsteps: true, ..self }
    }

    /// Also asks for an [`Event::Marker`](crate::Event::Marker) each time that a clip passes so many seconds. The
    /// clip is named as in [`Playing::clip`](crate::Playing::clip).
    #[must_use]
    pub fn with_marker(mut self, clip: Urn, seconds: f32, name: &str) -> Self {
        Arc::make_mut(&mut self.markers).push(Marker { clip, seconds, name: name.into() });
        self
    }

    /// Whether it asks for footsteps.
    pub fn has_footsteps(&self) -> bool {
        self.footsteps
    }

    /// Each marker's clip, seconds and name.
    pub fn markers(&self) -> impl Iterator<Item = (&Urn, f32, &str)> {
        self.markers.iter().map(|marker| (&marker.clip, marker.seconds, &*marker.name))
    }
}

impl Component for Cues {
    type Storage = FlaggedStorage<Self, DenseVecStorage<Self>>;
}
