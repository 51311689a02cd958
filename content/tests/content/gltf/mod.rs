//! The importer: glTF files and images.

mod corpus;
mod faces;
pub(crate) mod fixture;
mod geometry;
mod hostile;
mod materials;
mod mutation;
mod rigs;
