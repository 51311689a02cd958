//! The numbers by which commands name things.

use bytemuck::{Pod, Zeroable};

/// Avatar slots are below this number.
pub const MAX_AVATARS: u32 = 1 << 22;
/// Handles of each other kind are below this number.
pub const MAX_HANDLES: u32 = 1 << 20;

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// The sender of the commands picks the number. Backends index tables with it, so small numbers are best.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub u32);
    };
}

handle!(
    /// Names a mesh in a backend.
    MeshHandle
);
handle!(
    /// Names a texture in a backend.
    TextureHandle
);
handle!(
    /// Names a pooled material in a backend.
    MaterialHandle
);
handle!(
    /// Names a [`Binding`](super::Binding) in a backend.
    BindingHandle
);
handle!(
    /// Names a [`PoseLoop`](super::PoseLoop) in a backend.
    LoopHandle
);
handle!(
    /// Names an avatar in a backend.
    AvatarSlot
);
