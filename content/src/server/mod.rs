//! Items and profiles from a Decentraland content server.

mod cache;
mod catalyst;
mod client;
mod contents;
mod entities;
mod items;
mod listing;
mod origin;
mod parallel;
mod profiles;
mod records;
mod source;
mod throttle;
mod transport;

pub use profiles::is_wallet_address;
pub use source::{ServerBuilder, ServerSource};
