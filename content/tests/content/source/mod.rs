//! Sources other than servers.

mod builtin;
mod chain;
mod corpus;
mod files;
mod folder;
#[cfg(unix)]
mod links;
