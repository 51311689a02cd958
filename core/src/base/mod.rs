//! What all other modules share: errors, limits, ids and joint matrices.

mod error;
mod id;
mod id_pool;
mod joint_matrix;
mod joint_tier;
mod limits;
mod mention;
mod printable;
#[cfg(feature = "serde")]
pub(crate) mod raw;
mod time;

pub use error::{AssetError, AssetErrorKind};
pub use id::AssetId;
pub(crate) use id::IdHasher;
pub(crate) use id_pool::IdPool;
pub use joint_matrix::{JointMatrix, MAX_AVATAR_JOINTS, MAX_JOINTS};
pub use joint_tier::JointTier;
pub use limits::Limits;
pub(crate) use mention::Mention;
pub use printable::printable;
pub(crate) use time::{TICKS_A_SECOND, is_valid_time, time_between};
