//! The Vulkan backend of Throng.
