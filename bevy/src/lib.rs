//! Dressed, animated, cel-shaded crowds for Bevy.
//!
//! Add [`ThrongPlugin`], and spawn entities with an [`Avatar`].

mod assets;
mod avatar;
mod controls;
mod crowd;
mod events;
#[cfg(feature = "import")]
mod import;
mod layers;
mod link;
mod math;
mod pack_loader;
mod packs;
mod picking;
mod places;
mod plugin;
mod render;
mod sockets;
mod views;

pub use assets::{AvatarAsset, AvatarAssetError};
pub use avatar::Avatar;
pub use controls::{
    AvatarAnimation, AvatarAttachments, AvatarCourse, AvatarCues, AvatarEmote, AvatarFace, AvatarHiddenParts,
    AvatarHighlight, AvatarIk, AvatarLayers, AvatarLocomotion, AvatarMotion, AvatarPalette, AvatarSeed,
    AvatarTimeScale,
};
pub use crowd::{CrowdStyle, ThrongCrowd};
pub use events::{
    AvatarReady, EmoteChanged, FootLanded, ItemFailed, ItemLeftOut, MarkerPassed, SoundStarted, SoundStopped,
};
pub use packs::{AvatarPack, AvatarPacks};
pub use plugin::{ThrongPlugin, ThrongSystems};
pub use sockets::AvatarSocket;
#[cfg(feature = "import")]
pub use throng_content;
pub use {throng_core, throng_pack};

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}

/// What most games need.
pub mod prelude {
    pub use throng_core::Bone;

    pub use crate::{
        Avatar, AvatarAnimation, AvatarAsset, AvatarEmote, AvatarMotion, AvatarPacks, AvatarReady, AvatarSocket,
        CrowdStyle, ThrongCrowd, ThrongPlugin,
    };
}
