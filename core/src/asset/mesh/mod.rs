//! Meshes in the form that backends skin and draw.

mod area;
mod builder;
mod hollows;
mod influences;
mod levels;
mod morphs;
mod points;
mod prepared;
#[cfg(feature = "serde")]
mod stored;
#[cfg(test)]
mod stream_tests;
mod streams;
mod surface;
#[cfg(test)]
mod tests;
mod vertex;

pub(crate) use area::Area;
pub use builder::MeshBuilder;
pub(crate) use levels::RestPose;
pub use levels::{FAR_LEVEL, LEVEL_COUNT, level_error};
pub use morphs::{MorphDelta, Morphs};
pub use prepared::Mesh;
#[cfg(feature = "serde")]
pub(crate) use stored::PreparedMesh;
pub use vertex::MeshVertex;
pub(crate) use vertex::{unpack_direction, unpack_tangent};
