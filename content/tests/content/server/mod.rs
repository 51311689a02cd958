//! `ServerSource` over real HTTP on loopback.

mod caching;
mod catalyst;
mod faults;
mod freshness;
mod listing;
mod mock;
#[cfg(target_os = "linux")]
mod network;
mod profiles;
mod requests;
mod setup;
mod wardrobes;
