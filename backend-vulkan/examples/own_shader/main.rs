//! A renderer that takes only skinning from Throng, and draws with its own shaders. Writes `own_shader.png`.
//!
//! The shaders are `shaders-glsl/glsl/hosts/hologram.vert` and `hologram.frag`. They include `throng.glsl`, which
//! your build gets from [`throng_vulkan::glsl_include`].

#[path = "../common/mod.rs"]
mod common;
#[cfg(test)]
mod tests;

use std::path::Path;

use ash::vk;
use throng_core::glam::{DVec3, Vec3, dvec3, vec3};
use throng_core::{Crowd, Picture, Transform, View};
use throng_shaders::spirv;
use throng_vulkan::{DrawKind, DrawList, ViewTarget, VulkanBackend};

use self::common::device::Gpu;
use self::common::frames::Frames;
use self::common::pass::{Pass, PassFormat};
use self::common::{Result, figures};

const SIZE: [u32; 2] = [960, 400];
const NIGHT: Vec3 = vec3(0.0, 0.004, 0.015);
/// The shaders' `THRONG_SET`. Those before it are the host's.
const THRONG_SET: u32 = 1;

fn main() -> Result {
    run(Path::new("own_shader.png"))
}

fn run(output: &Path) -> Result {
    let gpu = Gpu::new()?;
    common::save(&draw(&gpu, &mut chorus_line()?)?, output)?;
    println!("{}", output.display());
    gpu.close()
}

fn chorus_line() -> Result<Crowd> {
    let mut crowd = figures::crowd()?;
    for index in 0..5 {
        let avatar = crowd.spawn(figures::outfit(index), Transform::at(DVec3::X * 1.2 * (index as f64 - 2.0)))?;
        crowd.set_playback(avatar, figures::cheer(index as f32 / 4.0))?;
    }
    crowd.set_views(&[View::perspective(dvec3(0.0, 1.5, 7.0), DVec3::Y, 0.42, SIZE)?]);
    crowd.settle();
    Ok(crowd)
}

fn draw(gpu: &Gpu, crowd: &mut Crowd) -> Result<Picture> {
    // SAFETY: the device outlives the backend, and `frames` waits for it before the backend is dropped.
    let mut backend = unsafe { VulkanBackend::new(&gpu.host().frames_in_flight(1))? };
    let mut frames = Frames::new(gpu, 1)?;
    let pass = Pass::new(gpu, PassFormat::new(SIZE))?;
    let layout = pipeline_layout(gpu, backend.descriptor_set_layout())?;
    let pipeline = pass.pipeline(layout, &[spirv::hologram_vertex(), spirv::hologram()])?;

    // SAFETY: the one frame is prepared outside the pass, and drawn inside it with a pipeline made for it.
    unsafe {
        frames.submit(|commands| {
            backend.prepare(commands, crowd.update(0.0), &[ViewTarget::draw_list()])?;
            pass.record(commands, NIGHT, || {
                gpu.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
                draw_all(&gpu.device, commands, layout, &backend.draw_list(0)?);
                Ok(())
            })
        })?;
        pass.picture()
    }
}

/// A hologram treats all kinds alike. A fuller renderer would bind a pipeline for each.
///
/// # Safety
/// `commands` is recording in a pass after the list's preparation, and has a pipeline with this layout bound.
unsafe fn draw_all(device: &ash::Device, commands: vk::CommandBuffer, layout: vk::PipelineLayout, list: &DrawList) {
    let (point, (indices, offset, index_type)) = (vk::PipelineBindPoint::GRAPHICS, list.index_buffer());
    // SAFETY: the caller vouches for the pass, and the backend for its buffers.
    unsafe {
        device.cmd_bind_descriptor_sets(commands, point, layout, THRONG_SET, &[list.descriptor_set()], &[]);
        device.cmd_bind_index_buffer(commands, indices, offset, index_type);
        for &kind in DrawKind::ALL {
            for range in list.ranges(kind) {
                device.cmd_draw_indexed_indirect(commands, range.buffer, range.offset, range.count, range.stride);
            }
        }
    }
}

fn pipeline_layout(gpu: &Gpu, throng_set: vk::DescriptorSetLayout) -> Result<vk::PipelineLayout> {
    // SAFETY: both descriptions are complete.
    unsafe {
        let own_set = gpu.device.create_descriptor_set_layout(&Default::default(), None);
        let sets = [gpu.own(own_set, ash::Device::destroy_descriptor_set_layout)?, throng_set];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        gpu.own(gpu.device.create_pipeline_layout(&info, None), ash::Device::destroy_pipeline_layout)
    }
}
