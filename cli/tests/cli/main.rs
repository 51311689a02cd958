//! Tests that run the `throng` binary.

mod inspect;
mod portrait;
mod pose;
mod render;
mod server;
mod support;
mod usage;
