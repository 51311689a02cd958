//! The Vulkan backend of Throng: skins a crowd into the Global Vertex Buffer (GVB) and draws it.
//!
//! A renderer embeds [`VulkanBackend`], which records into the host's command buffers. Tools and tests use
//! [`Headless`], which owns a device and hands back vertices and pictures.

mod backend;
mod draw;
mod error;
mod features;
mod gpu;
mod headless;
mod host;
mod loader;
mod scene;
mod skin;
mod target;

pub use backend::VulkanBackend;
pub use draw::{DrawList, DrawRange};
pub use features::Features;
pub use headless::{Headless, HeadlessOptions};
pub use host::Host;
pub use loader::Loader;
pub use target::{ShadowMap, ViewTarget};
pub use throng_gpu::{DrawKind, GpuStats as VulkanStats, GpuTimes, Output, TinyTriangles};
pub use throng_shaders::glsl_include;
pub use {ash, gpu_allocator};
