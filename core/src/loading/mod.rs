//! Gets assets from a source without blocking the frame, and keeps them while they are used.
//!
//! The [`AssetServer`] answers for single assets, and a [`Resolver`] puts outfits and emotes together from its answers.
//! Asking never waits. An answer may be [`Pending`]; the asker keeps its [`AssetRefs`] and asks again once they have
//! resolved. When an answer changes later, as after an outage or a reload, the refs say that they are outdated.

mod attachments;
mod cache;
mod emote;
mod fitted;
mod key;
mod loader;
mod locomotion;
mod memory;
mod outfit;
mod outfit_resolver;
mod preload;
mod promise;
mod rationing;
mod reports;
mod resolver;
mod server;
mod shared_parts;
mod textures;
mod workers;

pub(crate) use emote::{LoadedEmote, RiggedProp, resolve_clip, resolve_emote};
pub(crate) use fitted::Fitted;
pub(crate) use outfit::{OutfitPart, Placing, ResolvedOutfit, VertexCounts};
pub(crate) use outfit_resolver::resolve_outfit;
pub(crate) use preload::preload;
pub(crate) use promise::{AssetRefs, Pending, Priority};
pub(crate) use rationing::{Claim, plan};
pub(crate) use reports::ItemReports;
pub(crate) use resolver::Resolver;
pub(crate) use server::AssetServer;
