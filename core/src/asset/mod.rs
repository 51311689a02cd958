//! Assets, the builders that validate and prepare them, and where they come from.

mod error;
mod id;
mod joint_matrix;
mod limits;

pub use error::{AssetError, AssetErrorKind};
pub use id::AssetId;
pub(crate) use id::IdHasher;
pub use joint_matrix::{JointMatrix, MAX_JOINTS};
pub use limits::Limits;
