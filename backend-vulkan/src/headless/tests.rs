//! What the backend holds on the device, and gives back.

use throng_core::backend::{
    AvatarSlot, Binding, BindingHandle, BoundJoint, Command, Instance, JointTier, MaterialHandle, MeshHandle, Part,
    Surface, TextureHandle, ViewDraw,
};
use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::{JointMatrix, Light, Limits, Material, MeshBuilder, TextureBuilder, View};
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

/// Fills the view with a triangle that shows a texture's own colours, with its left half on the left.
fn show_stripes(frame: &mut Frame, handle: TextureHandle) {
    // Each half has lines one texel high, which only the largest mipmap shows.
    let texel = |index: u32| {
        let line = if (index / 256).is_multiple_of(2) { 255 } else { 0 };
        if index % 256 < 128 { [255, line, 0, 255] } else { [0, line, 255, 255] }
    };
    let texture = TextureBuilder::new("stripes", 256, 256, (0..256 * 256).flat_map(texel).collect());
    let texture = Arc::new(texture.build(&Limits::default()).unwrap());
    let mut material = Material::new("glow");
    (material.base_color, material.emission) = ([0.0, 0.0, 0.0, 1.0], [1.0; 3]);
    material.emission_map = Some(Arc::clone(&texture).into());
    let mesh = MeshBuilder::new("triangle", vec![[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]]);
    // All of it reads the first line.
    let mesh = mesh.uvs([0.0, 2.0, 0.0].map(|u| [u, 0.5 / 256.0]).into());
    let joints = vec![BoundJoint { slot: 0, inverse_bind: JointMatrix::IDENTITY }];
    let (avatar, part) = (AvatarSlot(0), Part::new(BindingHandle(0), MaterialHandle(0), 0));
    frame.commands.extend([
        Command::ResizeGvb(3),
        Command::CreateMesh(MeshHandle(0), Arc::new(mesh.build(&Limits::default(), &mut Vec::new()).unwrap())),
        Command::CreateBinding(part.binding, Arc::new(Binding::new(MeshHandle(0), joints))),
        Command::CreateTexture(handle, texture),
        Command::CreateMaterial(part.material, Arc::new(Surface::cel(&material, |_| handle))),
        Command::SetParts { avatar, level: 0, parts: vec![part] },
    ]);
    frame.skin(avatar, JointTier::Full, &[JointMatrix::IDENTITY]);
    (frame.style.emission_scale, frame.style.rim_color) = (1.0, Vec3::ZERO);
}

#[test]
fn a_texture_that_finds_the_arrays_full_is_drawn_with_less_detail_until_others_leave() {
    const OTHERS: u32 = 4 * throng_gpu::ARRAYS as u32;
    let Some(mut headless) = open(true, |device| device.features.limits.max_image_array_layers = 4) else { return };
    let mut frame = first_frame();
    let other = Arc::new(TextureBuilder::new("other", 1, 1, vec![0; 4]).build(&Limits::default()).unwrap());
    frame.commands.extend((0..OTHERS).map(|handle| Command::CreateTexture(TextureHandle(handle), Arc::clone(&other))));
    show_stripes(&mut frame, TextureHandle(OTHERS));

    // The mean colour; the two halves without their lines; the whole texture.
    let stages = [
        (0..0, 5, [[188, 188, 188], [188, 188, 188]]),
        (OTHERS - 4..OTHERS, 1, [[255, 188, 0], [0, 188, 255]]),
        (0..1, 0, [[255, 255, 0], [0, 255, 255]]),
    ];
    for (leaving, reduced, expected) in stages {
        frame.commands.extend(leaving.map(|handle| Command::DestroyTexture(TextureHandle(handle))));
        // A layer is free from the frame after its texture has left.
        for _ in 0..2 {
            let instance = Instance::new(AvatarSlot(0), Vec3::NEG_Z, Quat::IDENTITY, 1.0, 5.0);
            frame.views.push(ViewDraw::new(view(), vec![instance]));
            headless.execute(&frame).unwrap();
            frame.advance();
        }
        assert_eq!(headless.stats().reduced_textures, reduced);
        let picture = headless.read_picture(0).unwrap();
        let halves = [4, 12].map(|x| picture.pixels()[8 * 16 + x]);
        let is_near =
            |(pixel, expected): (&[u8; 4], [u8; 3])| pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 8);
        assert!(halves.iter().zip(expected).all(is_near), "{halves:?}, and not {expected:?}");
    }
    assert_eq!(headless.close(), Vec::<String>::new());
}

#[test]
fn after_a_warm_up_no_frame_makes_a_pipeline() {
    let Some(mut headless) = open(true, |_| {}) else { return };
    let views = [view().shadowed_by(2..3), view().with_outputs().with_motion(0), view().depth_only()];
    assert!(headless.warm_up(&views).unwrap() > 0);
    assert_eq!(headless.warm_up(&views), Ok(0));
    let mut frame = first_frame();
    show_stripes(&mut frame, TextureHandle(0));
    let mut unlit = Material::default();
    unlit.unlit = true;
    let extras = Command::CreateMaterial(MaterialHandle(1), Arc::new(Surface::cel(&unlit, |_| TextureHandle(0))));
    let lamp = Light::point(DVec3::ZERO, Vec3::ONE, 5.0);
    for (commands, lights) in [(vec![], vec![]), (vec![], vec![lamp]), (vec![extras], vec![])] {
        let instance = Instance::new(AvatarSlot(0), Vec3::NEG_Z, Quat::IDENTITY, 1.0, 5.0);
        (frame.views, frame.lights) = (views.map(|view| ViewDraw::new(view, vec![instance])).into(), lights);
        frame.commands.extend(commands);
        headless.execute(&frame).unwrap();
        assert_eq!(headless.stats().new_pipelines, 0);
        frame.advance();
    }
    assert_eq!(headless.close(), Vec::<String>::new());
}

#[test]
fn a_stored_pipeline_cache_opens_and_a_damaged_one_is_ignored() {
    let Some(mut headless) = open(true, |_| {}) else { return };
    headless.warm_up(&[view().depth_only()]).unwrap();
    let stored = headless.pipeline_cache_data().unwrap();
    let (mut flipped, cut) = (stored.clone(), stored[..stored.len() / 2].to_vec());
    *flipped.last_mut().unwrap() ^= 1;
    for (pipeline_cache, is_whole) in [(stored.clone(), true), (flipped, false), (cut, false), (vec![7], false)] {
        let options = HeadlessOptions { validation: true, pipeline_cache, ..Default::default() };
        let mut headless = Headless::new(&options).unwrap();
        assert!(!is_whole || headless.pipeline_cache_data().unwrap().len() == stored.len());
        assert!(headless.warm_up(&[view().depth_only()]).unwrap() > 0);
        assert_eq!(headless.close(), Vec::<String>::new());
    }
}
