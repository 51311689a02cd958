//! The suite passes what conforms, and catches what does not.

mod backends;
mod faults;
mod pictures;
mod runner;
mod support;
