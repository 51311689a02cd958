//! Sources other than servers.

mod builtin;
mod chain;
mod corpus;
mod emotes;
mod files;
mod folder;
#[cfg(unix)]
mod links;
mod names;
