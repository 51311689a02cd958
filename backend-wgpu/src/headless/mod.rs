//! A small host of its own: a device and targets around [`WgpuBackend`].

mod canvas;
mod device;

use std::collections::VecDeque;
use std::ops::Range;

use bytemuck::Pod;
use throng_core::backend::{BackendInfo, SkinnedVertex, Tables};
use throng_core::{Backend, BackendError, Frame, OutputPixel, Picture, Readback, View};
use throng_gpu::{GVB_PLANE_BYTES, GpuStats, Output, output_pixels, skinned_vertices};
use wgpu::BufferUsages as Usage;

use self::canvas::Canvases;
use self::device::Device;
pub use self::device::HeadlessOptions;
use crate::backend::{Options, WgpuBackend};
use crate::buffer;

/// The wgpu backend on a device of its own, with no window. Pictures have four samples a pixel, or one
/// [with outputs](View::with_outputs). Whatever wgpu's validation refuses is an error.
pub struct Headless {
    device: Device,
    backend: WgpuBackend,
    canvases: Option<Canvases>,
    submitted: VecDeque<wgpu::SubmissionIndex>,
    frames_in_flight: usize,
}

impl Headless {
    /// Opens a device. With no fit adapter, the error is [`BackendError::Unsupported`].
    pub fn new(options: &HeadlessOptions) -> Result<Self, BackendError> {
        let device = Device::new(options)?;
        let backend = WgpuBackend::new(
            &device.handle,
            &device.queue,
            Options { tiny_triangles: options.tiny_triangles, timing: true },
        )?;
        device.check()?;
        Ok(Self {
            device,
            backend,
            canvases: None,
            submitted: VecDeque::new(),
            frames_in_flight: options.frames_in_flight,
        })
    }

    /// The backend within.
    pub fn backend(&self) -> &WgpuBackend {
        &self.backend
    }

    /// The device and its queue, for work of the caller's own.
    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device.handle, &self.device.queue)
    }

    /// See [`WgpuBackend::warm_up`].
    pub fn warm_up(&mut self, views: &[View]) -> Result<u32, BackendError> {
        let made = self.backend.warm_up(views, &views.iter().map(canvas::target).collect::<Vec<_>>())?;
        self.device.check().map(|()| made)
    }

    /// Waits for the frames executed so far, and then frees what [`WgpuBackend::reclaim`] does.
    pub fn wait(&mut self) -> Result<(), BackendError> {
        self.canvases.take_if(|_| self.backend.tables().is_abandoned());
        self.backend.reclaim();
        self.device.wait(None)
    }

    /// What the last frame cost, and the memory held, that of the targets included.
    pub fn stats(&self) -> GpuStats {
        let mut stats = self.backend.stats();
        stats.device_bytes += self.canvases.as_ref().map_or(0, Canvases::bytes);
        stats
    }

    /// What the frames so far have built.
    pub fn tables(&self) -> &Tables {
        self.backend.tables()
    }

    /// Whether the device is a driver that runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.backend.gpu.is_software
    }

    fn submit(&mut self, frame: &Frame) -> Result<(), BackendError> {
        if self.submitted.len() >= self.frames_in_flight {
            self.device.wait(self.submitted.pop_front())?;
        }
        let views: Vec<_> = frame.views.iter().map(|draw| draw.view).collect();
        let kept = self.canvases.take().filter(|canvases| canvases.suit(&views));
        let canvases = self.canvases.insert(kept.map_or_else(|| Canvases::new(self.backend.parts().0, &views), Ok)?);
        let targets: Vec<_> = views.iter().map(|view| canvases.target(view, &views)).collect();
        let mut encoder = self.device.handle.create_command_encoder(&Default::default());
        self.backend.prepare(&mut encoder, frame, &targets)?;
        let mut order: Vec<_> = views.iter().enumerate().collect();
        order.sort_by_key(|(_, view)| !view.is_depth_only());
        for (number, view) in order {
            let pass = &mut canvases.begin(&mut encoder, number, view);
            if view.is_depth_only() {
                self.backend.draw_depth(pass, number)?;
            } else {
                self.backend.draw_opaque(pass, number).and_then(|()| self.backend.draw_transparent(pass, number))?;
            }
        }
        self.backend.read_times(&mut encoder);
        self.submitted.push_back(self.device.queue.submit([encoder.finish()]));
        self.device.check()
    }

    /// Runs `copy` after all frames, and gives `read` what it wrote.
    fn download<T>(
        &self,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, BackendError> {
        let gpu = self.backend.parts().0;
        if bytes > gpu.limits.max_buffer_size {
            return Err(BackendError::Unsupported(format!("reading {bytes} bytes at once")));
        }
        let target = gpu.allocate("a readback", |device| {
            buffer::create(device, "a readback", bytes, Usage::MAP_READ | Usage::COPY_DST)
        })?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &target);
        encoder.map_buffer_on_submit(&target, wgpu::MapMode::Read, .., drop);
        self.device.queue.submit([encoder.finish()]);
        self.device.wait(None).map(|()| read(&target.get_mapped_range(..)))
    }

    /// The size and the pixels of one output of a view of the last frame.
    fn read_texture<T: Pod>(&self, view: usize, output: Output) -> Result<([u32; 2], Vec<T>), BackendError> {
        let lacking = || BackendError::Invalid(format!("the last frame has no view {view} with the output {output:?}"));
        let texture = self.canvases.as_ref().and_then(|it| it.texture(view, output)).ok_or_else(lacking)?;
        let row = texture.width() * size_of::<T>() as u32;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let pixels = self.download(
            u64::from(stride) * u64::from(texture.height()),
            |encoder, buffer| {
                encoder.copy_texture_to_buffer(
                    texture.as_image_copy(),
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    texture.size(),
                )
            },
            |bytes| {
                bytes
                    .chunks(stride as usize)
                    .map(|padded| bytemuck::cast_slice(&padded[..row as usize]))
                    .collect::<Vec<_>>()
                    .concat()
            },
        );
        Ok(([texture.width(), texture.height()], pixels?))
    }
}

impl Backend for Headless {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.submit(frame).inspect_err(|_| {
            self.backend.forget();
            self.canvases = None;
        })
    }

    fn max_gvb_vertices(&self) -> u32 {
        self.backend.max_gvb_vertices()
    }
}

impl Readback for Headless {
    fn info(&self) -> BackendInfo {
        let info = self.device.handle.adapter_info();
        BackendInfo::new("wgpu", info.name, format!("{}, {} {}", info.backend, info.driver, info.driver_info))
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        let length = self.tables().gvb_vertices();
        if range.start > range.end || range.end > length {
            return Err(BackendError::Invalid(format!("vertices {range:?} are not within the GVB's {length}")));
        }
        let Some(scene) = self.backend.parts().1.filter(|_| !range.is_empty()) else { return Ok(Vec::new()) };
        let [positions, tangents] =
            GVB_PLANE_BYTES.map(|bytes| [range.start.into(), range.len() as u64].map(|count| count * bytes));
        let copy = |encoder: &mut wgpu::CommandEncoder, target: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(&scene.gvb[0].handle, positions[0], target, 0, positions[1]);
            encoder.copy_buffer_to_buffer(&scene.gvb[1].handle, tangents[0], target, positions[1], tangents[1]);
        };
        self.download(positions[1] + tangents[1], copy, |bytes| {
            let (quads, words) = bytes.split_at(positions[1] as usize);
            skinned_vertices(bytemuck::cast_slice(quads), bytemuck::cast_slice(words))
        })
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        self.read_texture(view, Output::Color).and_then(|(size, pixels)| Picture::from_premultiplied(size, pixels))
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        let has_motion = self.canvases.as_ref().is_some_and(|it| it.texture(view, Output::Motion).is_some());
        let halves = if has_motion { self.read_texture::<[u16; 2]>(view, Output::Motion)?.1 } else { Vec::new() };
        let motions: Vec<_> = halves.iter().map(|pair| pair.map(|bits| half::f16::from_bits(bits).to_f32())).collect();
        let (normals, albedos) =
            (self.read_texture(view, Output::Normal)?.1, self.read_texture(view, Output::Albedo)?.1);
        Ok(output_pixels(&normals, &albedos, &self.read_texture(view, Output::AvatarId)?.1, &motions))
    }
}

impl std::fmt::Debug for Headless {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Headless").field(&self.info()).finish()
    }
}
