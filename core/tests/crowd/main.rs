//! The crowd through its public interface, on assets built in code.

mod appearances;
mod attachments;
mod budgets;
mod clean_up;
mod clocks;
mod courses;
mod cues;
mod detail;
mod dressing;
mod embedding;
mod emotes;
mod faces;
mod fairness;
mod far;
mod input;
mod kit;
mod layers;
mod memory;
mod motion;
mod pause;
mod queries;
mod random_life;
mod recovery;
mod root_motion;
mod transitions;
mod visibility;
