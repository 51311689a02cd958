//! A world and its systems, for hosts that have no ECS of their own.

mod controls;
mod frames;
mod queries;
mod staging;

pub use frames::Crowd;
