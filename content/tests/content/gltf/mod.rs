//! The importer: glTF files and images.

mod corpus;
pub(crate) mod fixture;
mod geometry;
mod hostile;
mod materials;
pub(crate) mod mutation;
mod rigs;
mod vrm;
