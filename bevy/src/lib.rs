//! Dressed, animated, cel-shaded crowds for Bevy.
//!
//! Add [`ThrongPlugin`], and spawn entities with an [`Avatar`].

mod assets;
mod avatar;
mod controls;
mod crowd;
mod events;
mod layers;
mod link;
mod math;
mod picking;
mod plugin;
mod render;
mod sockets;
mod views;

pub use assets::{AvatarAsset, AvatarAssetError};
pub use avatar::Avatar;
pub use controls::{
    AvatarAnimation, AvatarAttachments, AvatarCourse, AvatarCues, AvatarEmote, AvatarFace, AvatarHiddenParts,
    AvatarHighlight, AvatarIk, AvatarLayers, AvatarLocomotion, AvatarMotion, AvatarPalette, AvatarTimeScale,
};
pub use crowd::{CrowdStyle, ThrongCrowd};
pub use events::{AvatarReady, EmoteChanged, FootLanded, ItemFailed, MarkerPassed, SoundStarted, SoundStopped};
pub use plugin::{ThrongPlugin, ThrongSystems};
pub use sockets::AvatarSocket;
pub use {throng_content, throng_core};

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}

/// What most games need.
pub mod prelude {
    pub use throng_core::Bone;

    pub use crate::{
        Avatar, AvatarAnimation, AvatarAsset, AvatarEmote, AvatarMotion, AvatarReady, AvatarSocket, CrowdStyle,
        ThrongCrowd, ThrongPlugin,
    };
}
