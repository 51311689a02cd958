//! What passes between a crowd and a backend: plain-data [`Frame`]s, and the traits that take them.
//!
//! A backend keeps [`Tables`], which check every command, and mirrors what they hold on its device. Hosts that only
//! use a backend need nothing here but [`Backend`], [`Readback`] and [`Frame`].

mod appearance;
mod command;
mod error;
mod far;
mod frame;
mod handle;
mod output;
mod surface;
mod tables;
mod traits;

pub use crate::base::JointTier;
pub use appearance::{Appearance, Highlight};
pub use command::{Binding, BoundJoint, Colors, Command, MAX_PARTS, Part};
pub use error::BackendError;
pub use far::{FarInstance, MAX_FAR_AVATARS, PoseLoop, Ticks};
pub use frame::{Frame, Instance, SkinJob, ViewDraw};
pub use handle::{
    AvatarSlot, BindingHandle, LoopHandle, MAX_AVATARS, MAX_HANDLES, MaterialHandle, MeshHandle, TextureHandle,
};
pub use output::{BackendInfo, OutputPixel, Picture, SkinnedVertex};
pub use surface::{Shader, Surface, SurfaceMap};
pub use tables::{AvatarEntry, BindingEntry, Tables};
pub use traits::{Backend, Readback};
