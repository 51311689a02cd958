//! The traits that take frames.

use std::ops::Range;

use super::error::BackendError;
use super::frame::Frame;
use super::output::{BackendInfo, OutputPixel, Picture, SkinnedVertex};

/// Executes a crowd's frames.
pub trait Backend {
    /// Applies the frame's commands, skins its jobs and draws its views. The work may still be running on return.
    ///
    /// After an error the backend takes only a frame that starts with [`Command::Reset`](super::command::Command::Reset).
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError>;

    /// The most vertices that its Global Vertex Buffer can have, for [`Settings::within`](crate::Settings::within).
    fn max_gvb_vertices(&self) -> u32 {
        u32::MAX
    }
}

/// A backend that owns its targets and can hand back what it made. Each read waits for the frames executed so far.
pub trait Readback: Backend {
    /// What the backend runs on.
    fn info(&self) -> BackendInfo;

    /// A range of the Global Vertex Buffer. Vertices that were never skinned hold anything.
    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError>;

    /// What the last frame drew for one of its colour views, on a transparent background.
    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError>;

    /// The normals, colours, ids and motion of a view [with outputs](crate::View::with_outputs), top row first.
    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        Err(BackendError::Unsupported(format!("the outputs of view {view}")))
    }
}
