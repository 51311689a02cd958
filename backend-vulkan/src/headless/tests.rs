//! What the backend holds on the device, and gives back.

use throng_core::View;
use throng_core::backend::{Command, ViewDraw};
use throng_core::glam::DVec3;
use throng_gpu::TinyTriangles;
use throng_test_kit::or_skip;

use super::*;
use crate::target::ViewTarget;

fn open(validation: bool, change: impl FnOnce(&mut Device)) -> Option<Headless> {
    let options = HeadlessOptions { validation, tiny_triangles: TinyTriangles::Hardware, ..Default::default() };
    let mut device = or_skip("a Vulkan driver and the validation layers", Device::new(&options))?;
    change(&mut device);
    Some(Headless::on(device, &options).unwrap())
}

fn first_frame() -> Frame {
    let mut frame = Frame::default();
    frame.commands.push(Command::Reset);
    frame
}

/// It shows from −1 to 1 in X and Y.
fn view() -> View {
    View::orthographic(DVec3::ZERO, DVec3::NEG_Z, 2.0, 10.0, [16; 2]).unwrap()
}

fn depth_pass(device: &ash::Device, format: vk::Format, subpasses: usize) -> vk::RenderPass {
    let layout = vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    let attachment = vk::AttachmentDescription::default().format(format).samples(vk::SampleCountFlags::TYPE_1);
    let attachments = [attachment.initial_layout(layout).final_layout(layout)];
    let depth = vk::AttachmentReference { attachment: 0, layout };
    let mut all = vec![vk::SubpassDescription::default(); subpasses];
    all[0] = all[0].depth_stencil_attachment(&depth);
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&all);
    // SAFETY: the description is complete.
    unsafe { device.create_render_pass(&info, None) }.unwrap()
}

#[test]
fn a_render_pass_that_is_made_again_and_again_gets_new_pipelines_and_leaks_none() {
    const FORMAT: vk::Format = vk::Format::D32_SFLOAT;
    // Drivers reuse handles, which the validation layers hide; only the layers see what is never destroyed.
    for validation in [false, true] {
        let Some(mut headless) = open(validation, |_| {}) else { return };
        let Headless { queue, backend, device, .. } = &mut headless;
        let (mut frame, mut kept) = (first_frame(), Vec::new());
        for round in 0..14 {
            // Each is incompatible with the one before, though their targets read the same.
            let pass = depth_pass(&device.handle, FORMAT, 1 + round % 2);
            let targets = [ViewTarget::depth_only(FORMAT).render_pass(pass, 0)];
            let made = [(); 2].map(|()| {
                frame.views.push(ViewDraw::new(view().depth_only(), Vec::new()));
                // SAFETY: every earlier frame has finished, and the pass outlives this one.
                queue.submit(|recorder| unsafe { backend.prepare(recorder.commands, &frame, &targets) }).unwrap();
                queue.wait().unwrap();
                frame.advance();
                backend.stats().new_pipelines
            });
            assert_eq!(made, [2, 0], "round {round}");
            kept.push(backend.stats().pipelines);
            // SAFETY: its frames have finished.
            unsafe { device.handle.destroy_render_pass(pass, None) };
        }
        assert_eq!(kept[9], kept[13], "{kept:?}");
        assert_eq!(headless.close(), Vec::<String>::new());
    }
}

/// The bytes that the driver has handed out, whether or not anything lies in them.
fn reserved_bytes(headless: &Headless) -> u64 {
    lock(&headless.backend.gpu().allocator).generate_report().total_capacity_bytes
}

#[test]
fn a_gvb_that_shrinks_gives_its_memory_back_to_the_driver() {
    let Some(mut headless) = open(true, |_| {}) else { return };
    let mut frame = first_frame();
    let [large, small] = [1_000_000, 1000].map(|vertices| {
        frame.commands.push(Command::ResizeGvb(vertices));
        headless.execute(&frame).and_then(|()| headless.wait()).unwrap();
        frame.advance();
        reserved_bytes(&headless)
    });
    assert!(large - small > 19_000_000, "from {large} to {small} bytes");
    assert_eq!(headless.close(), Vec::<String>::new());
}

#[test]
fn a_frame_that_runs_out_of_memory_frees_what_the_next_one_needs() {
    let Some(mut headless) = open(true, |_| {}) else { return };
    let mut frame = first_frame();
    frame.commands.extend([1_000_000, u32::MAX].map(Command::ResizeGvb));
    assert!(matches!(headless.execute(&frame), Err(BackendError::OutOfMemory(_))));
    assert_eq!(headless.stats().device_bytes, 0);
    assert_eq!(headless.execute(&first_frame()), Ok(()));
    assert_eq!(headless.close(), Vec::<String>::new());
}
