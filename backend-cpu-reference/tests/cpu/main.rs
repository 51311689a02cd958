//! The CPU backend through its public interface, with frames built by hand.

mod commands;
mod distance;
mod pictures;
mod stage;
mod surfaces;
