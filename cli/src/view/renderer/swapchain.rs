//! The window's images, and all else that has its size.

use std::rc::Rc;

use anyhow::{Context, Result};
use ash::vk::{self, ImageUsageFlags as Usage};

use super::device::{Gpu, Owned, semaphore};
use super::image::{DEPTH_FORMAT, Image, SAMPLES};

/// Shaders write linear light.
const FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB];

const CANNOT_PRESENT: &str = "the Vulkan driver cannot present to this display";

pub(super) struct Swapchain {
    /// Each with the semaphore that its presentation waits for.
    pub images: Vec<(Image, Owned<vk::Semaphore>)>,
    pub color: Image,
    pub depth: Image,
    pub size: [u32; 2],
    /// The window's size when it was made, which may lag behind the surface's.
    pub window_size: [u32; 2],
    pub chain: Chain,
}

pub(super) struct Chain(pub vk::SwapchainKHR, Rc<Gpu>);

impl Drop for Chain {
    fn drop(&mut self) {
        // SAFETY: whoever made the swapchain vouched that the device has finished with it.
        unsafe { self.1.swapchains.destroy_swapchain(self.0, None) };
    }
}

pub(super) fn choose_format(gpu: &Gpu) -> Result<vk::Format> {
    let instance = &gpu.instance;
    // SAFETY: the device can present to the surface.
    let offered =
        unsafe { instance.surfaces.get_physical_device_surface_formats(gpu.physical_device, instance.surface) }
            .context(CANNOT_PRESENT)?;
    let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
    let is_offered = |&format: &vk::Format| offered.contains(&vk::SurfaceFormatKHR { format, color_space });
    FORMATS.into_iter().find(is_offered).context("the display has no 8-bit sRGB format")
}

impl Swapchain {
    /// `None` while the surface has no area.
    ///
    /// # Safety
    /// The surface has no other swapchain. The device has finished with this one by the time it is dropped.
    pub(super) unsafe fn new(gpu: &Rc<Gpu>, format: vk::Format, window_size: [u32; 2]) -> Result<Option<Self>> {
        let (surfaces, surface) = (&gpu.instance.surfaces, gpu.instance.surface);
        // SAFETY: the device can present to the surface.
        let limits = unsafe { surfaces.get_physical_device_surface_capabilities(gpu.physical_device, surface) }
            .context(CANNOT_PRESENT)?;
        let [least, most] = [limits.min_image_extent, limits.max_image_extent].map(|it| [it.width, it.height]);
        let size = [0, 1].map(|axis| window_size[axis].max(least[axis]).min(most[axis]));
        if size.contains(&0) {
            return Ok(None);
        }
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // Opaque, where it is offered, is the lowest bit.
        let alpha = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(format)
            .image_extent(vk::Extent2D { width: size[0], height: size[1] })
            .image_array_layers(1)
            .image_usage(Usage::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true);
        // SAFETY: the description is within the surface's limits, and the caller vouches for the rest.
        unsafe {
            let chain = match gpu.swapchains.create_swapchain(&info, None) {
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(None),
                created => Chain(created.context(CANNOT_PRESENT)?, Rc::clone(gpu)),
            };
            let wrap = |image| Ok((Image::borrowed(gpu, image, format)?, semaphore(gpu)?));
            let images = gpu.swapchains.get_swapchain_images(chain.0)?.into_iter().map(wrap).collect::<Result<_>>()?;
            let color = Image::new(gpu, size, format, SAMPLES, Usage::COLOR_ATTACHMENT)?;
            let depth = Image::new(gpu, size, DEPTH_FORMAT, SAMPLES, Usage::DEPTH_STENCIL_ATTACHMENT)?;
            Ok(Some(Self { images, color, depth, size, window_size, chain }))
        }
    }
}
