//! Avatar descriptions to dressed, animated crowds: the ECS, the assets and the frame commands of Throng.

mod animation;
pub use animation::*;

mod asset;
pub use asset::*;

pub use {glam, specs};

mod description;

pub use description::*;
