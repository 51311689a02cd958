//! What any Vulkan renderer has before it meets Throng, and some figures to draw.

#![allow(dead_code, reason = "no example uses all of it")]

pub(crate) mod device;
pub(crate) mod figures;
pub(crate) mod frames;
pub(crate) mod memory;
pub(crate) mod pass;
mod result;

use throng_core::Picture;

pub(crate) use self::result::Result;

pub(crate) fn save(picture: &Picture, path: &std::path::Path) -> Result {
    let [width, height] = picture.size();
    Ok(image::save_buffer(path, picture.pixels().as_flattened(), width, height, image::ColorType::Rgba8)?)
}

/// Leave to use the driver, or `None` if there is no driver with validation layers. In CI there must be.
///
/// Tests take turns, as loaders have had races between the creation and destruction of instances.
#[cfg(test)]
pub(crate) fn turn() -> Option<std::sync::MutexGuard<'static, ()>> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    // This device stays open, because a process can load NVIDIA's driver only some tens of times.
    static CAN_RUN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        device::Gpu::new().map(std::mem::ManuallyDrop::new).is_ok_and(|gpu| gpu.is_validated())
    });
    let found = CAN_RUN.then_some(turn).ok_or("no device opens under them");
    throng_test_kit::or_skip("a Vulkan driver and the validation layers", found)
}
