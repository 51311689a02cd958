//! Avatar descriptions to dressed, animated crowds: the ECS, the assets and the frame commands of Throng.

mod animation;
pub use animation::*;

mod asset;
pub use asset::*;

pub use {glam, specs};

mod description;

pub use description::*;

pub mod backend;
pub use backend::{Backend, BackendError, Frame, Picture, Readback};

mod style;
pub use style::{Fog, Shade, Style};

mod view;
pub use view::{View, ViewError};

mod components;
pub use components::*;

mod crowd;
pub use crowd::Crowd;

mod gvb;
mod loading;

mod stage;
pub use stage::*;

pub mod systems;
