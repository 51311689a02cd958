//! The host's frame, with the avatars in it.

use ash::vk;
use throng_core::{Frame, Picture};
use throng_vulkan::{ShadowMap, TinyTriangles, VulkanBackend};

use crate::common::Result;
use crate::common::device::Gpu;
use crate::common::frames::Frames;
use crate::common::memory::Use;
use crate::common::pass::{Pass, PassFormat};
use crate::scenery::{Block, Scenery};

/// The crowd's first view is the sun's, and the rest are cameras.
const SUN: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub camera: PassFormat,
    pub cameras: usize,
    pub shadow_size: [u32; 2],
    pub frames_in_flight: usize,
    pub tiny_triangles: TinyTriangles,
}

impl Options {
    pub(crate) fn new(camera: PassFormat, shadow_size: [u32; 2]) -> Self {
        Self { camera, cameras: 1, shadow_size, frames_in_flight: 2, tiny_triangles: TinyTriangles::Auto }
    }
}

pub(crate) struct Renderer<'a> {
    gpu: &'a Gpu,
    frames: Frames<'a>,
    pub backend: VulkanBackend,
    shadows: Pass<'a>,
    cameras: Vec<Pass<'a>>,
    scenery: Scenery<'a>,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(gpu: &'a Gpu, options: &Options, blocks: Vec<Block>) -> Result<Self> {
        let host = gpu.host().frames_in_flight(options.frames_in_flight).tiny_triangles(options.tiny_triangles);
        // SAFETY: the device outlives the renderer, whose frames wait for it before the backend is dropped.
        let backend = unsafe { VulkanBackend::new(&host)? };

        let (size, depth, samples) = (options.shadow_size, vk::Format::D32_SFLOAT, vk::SampleCountFlags::TYPE_1);
        let shadows = Pass::new(gpu, PassFormat { size, color: None, depth, samples, ..options.camera })?;
        let cameras = (0..options.cameras).map(|_| Pass::new(gpu, options.camera)).collect::<Result<Vec<_>>>()?;
        let scenery = Scenery::new(gpu, &shadows, &cameras[0], blocks)?;
        Ok(Self { gpu, frames: Frames::new(gpu, options.frames_in_flight)?, backend, shadows, cameras, scenery })
    }

    /// Submits one frame. After an error, ask the crowd to resend.
    pub(crate) fn draw(&mut self, frame: &Frame) -> Result {
        let Self { gpu, frames, backend, shadows, cameras, scenery } = self;
        let (sun, sky) = (frame.views[SUN].view, frame.style.fog.color);
        let shadow_map = ShadowMap::new(shadows.depth.view, Use::SAMPLED.2, sun);
        let mut targets = vec![shadows.target()];
        targets.extend(cameras.iter().map(|camera| camera.target().shadow_map(shadow_map)));

        // SAFETY: `frames` has waited for the oldest frame, and submits each in order to the one queue. Each draw is
        // in the pass that its target describes, and the shadow map is made ready between its pass and the cameras'.
        frames.submit(|commands| unsafe {
            backend.prepare(commands, frame, &targets)?;
            scenery.set_weather(commands, &sun, &frame.style);

            shadows.record(commands, sky, || {
                scenery.draw(commands, &sun);
                Ok(backend.draw_depth(commands, SUN)?)
            })?;
            gpu.image_barrier(commands, shadows.depth, Use::DEPTH, Use::SAMPLED);

            for (view, camera) in (SUN + 1..).zip(cameras) {
                camera.record(commands, sky, || {
                    scenery.draw(commands, &frame.views[view].view);
                    backend.draw_opaque(commands, view)?;
                    Ok(backend.draw_transparent(commands, view)?)
                })?;
            }
            Ok(())
        })
    }

    /// What each camera saw in the last frame drawn.
    pub(crate) fn into_pictures(self) -> Result<Vec<Picture>> {
        assert!(self.frames.submitted() > 0, "nothing has been drawn");
        // SAFETY: a frame has been submitted, and each pass is read once.
        self.cameras.iter().map(|camera| unsafe { camera.picture() }).collect()
    }
}
