//! The wgpu backend of Throng: skins a crowd into the Global Vertex Buffer (GVB) and draws it.
//!
//! A renderer embeds [`WgpuBackend`], which records into the host's encoders and passes. Tools and tests use
//! `Headless`, which owns a device and hands back vertices and pictures.

mod backend;
mod buffer;
mod draw;
mod gpu;
#[cfg(feature = "headless")]
mod headless;
mod kernel;
mod scene;
mod skin;
mod staging;
mod target;
mod textures;
mod timer;

pub use backend::{Options, WgpuBackend};
pub use draw::{DrawList, Recipe};
pub use gpu::OPTIONAL_FEATURES;
#[cfg(feature = "headless")]
pub use headless::{Headless, HeadlessOptions};
pub use target::{ShadowMap, ViewTarget};
pub use throng_gpu::{DrawKind, DrawPass, GpuStats as WgpuStats, GpuTimes, Output, TinyTriangles};
pub use throng_shaders::wgsl_include;
pub use wgpu;
