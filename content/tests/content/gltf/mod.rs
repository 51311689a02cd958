//! The importer: glTF files and images.

mod corpus;
mod fixture;
mod geometry;
mod hostile;
mod materials;
mod mutation;
mod rigs;
