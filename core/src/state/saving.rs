//! What is kept on an avatar for the sake of saving and restoring it.

use std::sync::Arc;

use crate::components::Controls;

/// Tells an avatar from all others that its crowd has had. One that is brought back has the number that it had.
#[derive(Clone, Copy, Default)]
pub(crate) struct Serial(pub(crate) u64);

/// An avatar's controls, from when it is saved or restored until they change. Its saved states share them.
pub(crate) struct SavedControls(pub(crate) Arc<Controls>);
