//! What the render world tells the main one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};

use bevy::prelude::*;

#[derive(Resource, Clone, Default, Deref)]
pub(crate) struct Link(Arc<Requests>);

#[derive(Default)]
pub(crate) struct Requests {
    /// The backend is new, or has failed on a frame.
    pub(crate) wants_everything: AtomicBool,
    /// The most that its GVB can have, or zero if that is no news.
    pub(crate) max_gvb_vertices: AtomicU32,
}
