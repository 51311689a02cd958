//! The CPU backend of Throng, which defines the right answer.
//!
//! [`reference`](mod@reference) specifies skinning in a few scalar functions. [`CpuBackend`] gives the same bits with
//! SIMD and threads, and draws the same pictures as the Vulkan backend.

mod backend;
mod gvb;
mod motion;
mod raster;
pub mod reference;
mod skin;

pub use backend::CpuBackend;
