//! The importer: glTF files and images.

mod corpus;
mod faces;
pub(crate) mod fixture;
mod geometry;
mod hostile;
mod ktx2;
mod materials;
mod mtoon;
pub(crate) mod mutation;
mod rigs;
mod surfaces;
mod vrm;
