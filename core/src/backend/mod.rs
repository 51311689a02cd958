//! What passes between a crowd and a backend: plain-data [`Frame`]s, and the traits that take them.
//!
//! A backend keeps [`Tables`], which check every command, and mirrors what they hold on its device. Hosts that only
//! use a backend need nothing here but [`Backend`], [`Readback`] and [`Frame`].

mod command;
mod error;
mod frame;
mod output;
mod surface;
mod tables;

use std::ops::Range;

pub use crate::base::JointTier;
pub use command::{
    AvatarSlot, Binding, BindingHandle, BoundJoint, Colors, Command, MAX_AVATARS, MAX_HANDLES, MAX_PARTS,
    MaterialHandle, MeshHandle, Part, TextureHandle,
};
pub use error::BackendError;
pub use frame::{Frame, Instance, SkinJob, ViewDraw};
pub use output::{BackendInfo, Picture, SkinnedVertex};
pub use surface::{Shader, Surface, SurfaceMap};
pub use tables::{AvatarEntry, BindingEntry, Tables};

/// Executes a crowd's frames.
pub trait Backend {
    /// Applies the frame's commands, skins its jobs and draws its views. The work may still be running on return.
    ///
    /// After an error the backend takes only a frame that starts with [`Command::Reset`].
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError>;
}

/// A backend that owns its targets and can hand back what it made. Each read waits for the frames executed so far.
pub trait Readback: Backend {
    /// What the backend runs on.
    fn info(&self) -> BackendInfo;

    /// A range of the Global Vertex Buffer. Vertices that were never skinned hold anything.
    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError>;

    /// What the last frame drew for one of its colour views, on a transparent background.
    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError>;
}
