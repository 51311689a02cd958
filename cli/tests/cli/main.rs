//! Tests that run the `throng` binary.

mod bake;
mod faces;
mod figure;
mod humanoids;
mod inspect;
mod list;
mod mock_server;
mod outputs;
mod portrait;
mod pose;
mod render;
mod server;
mod support;
mod usage;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod view;
