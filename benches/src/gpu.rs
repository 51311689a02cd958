//! The backend that a scene is measured on.

use throng_core::backend::Tables;
use throng_core::{BackendError, Readback, View};
use throng_vulkan::VulkanStats as Stats;

use crate::memory;

pub(crate) trait Gpu: Readback {
    /// Waits for the frames executed so far.
    fn wait(&mut self) -> Result<(), BackendError>;

    /// Makes the pipelines that these views may come to need, as a loading screen would. Software drivers take too long.
    fn warm_up(&mut self, views: &[View]) -> Result<(), BackendError>;

    fn stats(&self) -> Stats;

    fn tables(&self) -> &Tables;

    /// What this process holds on the device, by the count of the driver or the allocator.
    fn device_bytes(&self) -> Option<u64>;
}

impl Gpu for throng_vulkan::Headless {
    fn wait(&mut self) -> Result<(), BackendError> {
        self.wait()
    }

    fn warm_up(&mut self, views: &[View]) -> Result<(), BackendError> {
        if self.is_software() { Ok(()) } else { self.warm_up(views).map(drop) }
    }

    fn stats(&self) -> Stats {
        self.stats()
    }

    fn tables(&self) -> &Tables {
        self.tables()
    }

    fn device_bytes(&self) -> Option<u64> {
        memory::device_bytes(self)
    }
}

impl Gpu for throng_wgpu::Headless {
    fn wait(&mut self) -> Result<(), BackendError> {
        self.wait()
    }

    fn warm_up(&mut self, views: &[View]) -> Result<(), BackendError> {
        if self.is_software() { Ok(()) } else { self.warm_up(views).map(drop) }
    }

    fn stats(&self) -> Stats {
        self.stats()
    }

    fn tables(&self) -> &Tables {
        self.tables()
    }

    fn device_bytes(&self) -> Option<u64> {
        self.device().0.generate_allocator_report().map(|report| report.total_reserved_bytes)
    }
}
