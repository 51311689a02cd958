//! The CPU backend through its public interface, with frames built by hand and with crowds of real bodies.

mod bodies;
mod commands;
mod distance;
mod feet;
mod holograms;
mod ik;
mod motion;
mod outlines;
mod picking;
mod pictures;
mod stage;
mod surfaces;
