//! Targets that only a host with its own passes has: origins, atlases and a G-buffer.

use throng_core::backend::{
    AvatarSlot, Binding, BindingHandle, BoundJoint, Command, Instance, JointTier, MaterialHandle, MeshHandle, Part,
    Surface, ViewDraw,
};
use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::{AlphaMode, JointMatrix, Light, Limits, Material, MeshBuilder};
use throng_gpu::TinyTriangles;
use throng_test_kit::or_skip;

use super::*;
use crate::target::ViewTarget;

const SIDE: u32 = 128;

fn on_both_rasterisers(check: impl Fn(&mut Headless)) {
    for tiny_triangles in [TinyTriangles::Hardware, TinyTriangles::Compute] {
        let options = HeadlessOptions { validation: true, tiny_triangles, ..Default::default() };
        let Some(mut headless) = or_skip("a Vulkan driver and the validation layers", Headless::new(&options)) else {
            return;
        };
        check(&mut headless);
        let is_computed = tiny_triangles == TinyTriangles::Compute && headless.has_compute_raster();
        assert_eq!(headless.stats().compute_triangles > 0, is_computed);
        assert_eq!(headless.close(), Vec::<String>::new());
    }
}

fn looking_from(eye: DVec3, side: u32) -> View {
    View::orthographic(eye, DVec3::ZERO, 2.0, 10.0, [side; 2]).unwrap()
}

/// A wall under a lamp, a dithered triangle before it, and a pane of glass to its right.
fn scene(views: &[View]) -> Frame {
    let mut frame = Frame::default();
    let mesh = MeshBuilder::new("triangle", vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0]]);
    let joints = vec![BoundJoint { slot: 0, inverse_bind: JointMatrix::IDENTITY }];
    frame.commands.extend([
        Command::Reset,
        Command::ResizeGvb(9),
        Command::CreateMesh(MeshHandle(0), Arc::new(mesh.build(&Limits::default(), &mut Vec::new()).unwrap())),
        Command::CreateBinding(BindingHandle(0), Arc::new(Binding::new(MeshHandle(0), joints))),
    ]);
    frame.views = views.iter().map(|&view| ViewDraw::new(view, Vec::new())).collect();
    frame.lights.push(Light::point(DVec3::new(-0.7, 0.2, 0.3), Vec3::X, 0.6));
    let places = [(Vec3::ZERO, 0.9, 1.0), (Vec3::new(-0.2, -0.3, 0.5), 0.3, 0.5), (Vec3::splat(0.6), 0.7, 1.0)];
    for (slot, (place, scale, opacity)) in (0..).zip(places) {
        let (avatar, mut material) = (AvatarSlot(slot), Material::default());
        material.base_color = [0.5, 0.4 * slot as f32, 0.5, 0.5];
        material.alpha = if slot == 2 { AlphaMode::Blend } else { AlphaMode::Opaque };
        let surface = Surface::cel(&material, |_| unreachable!());
        let parts = vec![Part::new(BindingHandle(0), MaterialHandle(slot), 3 * slot)];
        frame.commands.push(Command::CreateMaterial(MaterialHandle(slot), Arc::new(surface)));
        frame.commands.push(Command::SetParts { avatar, level: 0, parts });
        frame.skin(avatar, JointTier::Full, &[JointMatrix::IDENTITY]);
        for draw in &mut frame.views {
            let relative = place - draw.view.eye().as_vec3();
            draw.instances.push_mut(Instance::new(avatar, relative, Quat::IDENTITY, scale, 1.5 * scale)).opacity =
                opacity;
        }
    }
    frame
}

type Draw = unsafe fn(&VulkanBackend, vk::CommandBuffer, usize) -> Result<(), BackendError>;

/// Each pass is the view that its canvas suits, the frame's view that it draws, and how.
fn draw(
    headless: &mut Headless,
    frame: &Frame,
    passes: &[(View, usize, Draw)],
    targets: impl Fn(&[Canvas]) -> Vec<ViewTarget>,
) {
    let Headless { canvases, queue, backend, .. } = headless;
    *canvases = passes.iter().map(|(view, ..)| Canvas::new(backend.gpu(), view).unwrap()).collect();
    queue.wait().unwrap();
    // SAFETY: every earlier frame has finished, and each pass has the attachments that its target says.
    let record = |recorder: &Recorder<'_>| unsafe {
        backend.prepare(recorder.commands, frame, &targets(canvases))?;
        canvases.iter().zip(passes).try_for_each(|(canvas, (view, index, draw))| {
            canvas.record(recorder, view, || draw(backend, recorder.commands, *index))
        })
    };
    queue.submit(record).unwrap();
}

#[test]
fn a_view_and_its_shadow_map_look_the_same_anywhere_in_an_atlas() {
    let sun = |side| looking_from(DVec3::new(1.0, 1.0, 3.0), side).depth_only();
    let camera = |side| looking_from(DVec3::Z * 3.0, side);
    on_both_rasterisers(|headless| {
        let mut shoot = |side: u32, [left, top]: [u32; 2], shadow_origin: Option<[u32; 2]>| {
            let passes: [(_, _, Draw); 2] =
                [(sun(side), 0, VulkanBackend::draw_depth), (camera(side), 1, VulkanBackend::draw_opaque)];
            draw(headless, &scene(&[sun(SIDE), camera(SIDE)]), &passes, |canvases| {
                let map = Vec::from_iter(shadow_origin.map(|origin| canvases[0].shadow_map(sun(SIDE)).at(origin)));
                let shadows = canvas::target(&sun(SIDE)).at(shadow_origin.unwrap_or_default());
                vec![shadows, canvas::target(&camera(SIDE)).at([left, top]).shadow_cascades(&map)]
            });
            let picture = headless.read_picture(1).unwrap();
            let rows = picture.pixels().chunks(side as usize).skip(top as usize).take(SIDE as usize);
            let own: Vec<_> = rows.flat_map(|row| &row[left as usize..][..SIDE as usize]).copied().collect();
            let drawn = |pixels: &[[u8; 4]]| pixels.iter().filter(|pixel| pixel[3] > 0).count();
            assert_eq!(drawn(&own), drawn(picture.pixels()), "nothing is drawn outside the view");
            own
        };
        let differing = |a: &[[u8; 4]], b: &[[u8; 4]]| a.iter().zip(b).filter(|(a, b)| a[2].abs_diff(b[2]) > 8).count();
        let alone = shoot(SIDE, [0; 2], Some([0; 2]));
        assert!(differing(&alone, &shoot(SIDE, [0; 2], None)) > 200, "there is a shadow");
        assert!(differing(&alone, &shoot(2 * SIDE, [101, 38], Some([17, 120]))) < 5);
    });
}

#[test]
fn a_g_buffer_gets_the_opaque_parts_and_a_forward_pass_the_blended_ones() {
    use Output::{Albedo, AvatarId, Color, Normal, Untouched};
    let view = looking_from(DVec3::Z * 3.0, SIDE).with_outputs();
    let target = |outputs: [Output; 4]| {
        let formats = canvas::target(&view).attachments.unwrap().colors().map(|(_, format)| format);
        outputs
            .into_iter()
            .zip(formats)
            .fold(ViewTarget::depth_only(vk::Format::D32_SFLOAT), |target, (output, format)| {
                target.output(output, format)
            })
    };
    on_both_rasterisers(|headless| {
        let passes: [(_, _, Draw); 2] =
            [(view, 0, VulkanBackend::draw_opaque), (view, 0, VulkanBackend::draw_transparent)];
        let forward = target([Color, Untouched, Untouched, Untouched]);
        let deferred = target([Untouched, Normal, Albedo, AvatarId]).transparent_into(forward);
        draw(headless, &scene(&[view]), &passes, |_| vec![deferred]);
        let [wall, glass] = [[16, 64], [90, 36]].map(|[x, y]| (y * SIDE + x) as usize);

        let g_buffer = headless.read_outputs(0).unwrap();
        assert_eq!([g_buffer[wall].avatar, g_buffer[glass].avatar], [Some(AvatarSlot(0)), None]);
        assert!(g_buffer[wall].normal.abs_diff_eq(Vec3::Z, 0.01), "{:?}", g_buffer[wall]);
        assert!(g_buffer[wall].albedo.abs_diff_eq(Vec3::new(0.5, 0.0, 0.5), 0.01), "{:?}", g_buffer[wall]);
        assert!(headless.read_picture(0).unwrap().pixels().iter().all(|&pixel| pixel == [0; 4]));

        let blended = headless.read_picture(1).unwrap();
        assert!(blended.pixels()[wall][3] == 0 && blended.pixels()[glass][3].abs_diff(128) < 2);
        assert!(headless.read_outputs(1).unwrap().iter().all(|pixel| pixel.avatar.is_none()));
    });
}
