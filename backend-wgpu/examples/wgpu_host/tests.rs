//! What only a host with its own passes reaches.

use image::RgbaImage;
use throng_core::{Backend, BackendError, Readback};
use throng_test_kit::or_skip;
use throng_wgpu::{DrawKind, DrawList, Options, Output, TinyTriangles};

use super::*;

const NOTHING: wgpu::Color = wgpu::Color::TRANSPARENT;

/// A device with all that the adapter has, and one with WebGPU's defaults.
fn hosts() -> impl Iterator<Item = Host> {
    [OPTIONAL_FEATURES, wgpu::Features::empty()].into_iter().filter_map(|it| or_skip("a wgpu adapter", Host::new(it)))
}

/// The back rows are small enough for the compute rasteriser.
fn camera() -> View {
    View::perspective(DVec3::new(0.0, 1.6, 4.2), DVec3::Y, 0.8, SIZE).unwrap()
}

fn backend(host: &Host) -> WgpuBackend {
    let mut options = Options::default();
    options.tiny_triangles = TinyTriangles::Compute;
    WgpuBackend::new(&host.device, &host.queue, options).unwrap()
}

fn share(picture: &RgbaImage, is_counted: impl Fn(u32, u32, [u8; 4]) -> bool) -> f64 {
    picture.enumerate_pixels().filter(|(x, y, pixel)| is_counted(*x, *y, pixel.0)).count() as f64
        / picture.pixels().len() as f64
}

fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    share(a, |x, y, pixel| pixel.iter().zip(b[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 24))
}

/// The colour view, after whatever `first` records.
fn shoot(
    host: &Host,
    (target, settings): (ViewTarget, Settings),
    first: impl FnOnce(&WgpuBackend, &mut wgpu::CommandEncoder, &wgpu::TextureView) -> LoadOp<f32>,
    draw: impl FnOnce(&WgpuBackend, &mut wgpu::RenderPass<'_>),
) -> RgbaImage {
    let (mut backend, mut crowd) = (backend(host), dancers(settings, &[camera().with_motion(0)]).unwrap());
    let (depth, picture) = (host.attachment(DEPTH, SIZE, 1), host.attachment(COLOR, SIZE, 1));
    let mut encoder = host.device.create_command_encoder(&Default::default());
    backend.prepare(&mut encoder, crowd.update(0.0), &[target]).unwrap();
    let load = first(&backend, &mut encoder, &depth);
    draw(&backend, &mut host::begin(&mut encoder, &[(&picture, None)], NOTHING, (&depth, load)));
    host.read(encoder, &picture).unwrap()
}

fn plain(host: &Host) -> RgbaImage {
    shoot(
        host,
        (ViewTarget::new(COLOR, DEPTH), Settings::default()),
        |_, _, _| LoadOp::Clear(0.0),
        |backend, pass| backend.draw_opaque(pass, 0).unwrap(),
    )
}

#[test]
fn the_example_shows_a_crowd_and_its_shadows_on_any_device() {
    let pictures: Vec<_> = hosts().map(|host| draw(&host).unwrap()).collect();
    let [best, least] = &pictures[..] else { return };
    let shadows = share(best, |_, _, [red, green, blue, _]| {
        (120..133).contains(&red) && (127..136).contains(&green) && (134..144).contains(&blue)
    });
    assert!(shadows > 0.03, "{shadows}");
    assert!(difference(best, least) < 0.005, "{}", difference(best, least));
}

#[test]
fn a_prepass_leaves_the_picture_as_it_was_and_has_the_cpus_normals() {
    let (mut cpu, mut crowd) =
        (throng_cpu::CpuBackend::new(), dancers(Settings::default(), &[camera().with_outputs()]).unwrap());
    cpu.execute(crowd.update(0.0)).unwrap();
    let outputs = cpu.read_outputs(0).unwrap();
    let expected = RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        let pixel = outputs[(y * SIZE[0] + x) as usize];
        pixel.avatar.map_or([0; 4], |_| (127.5 + 127.5 * pixel.normal.extend(1.0)).to_array().map(|it| it as u8)).into()
    });
    for host in hosts() {
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let normals = host.attachment(format, SIZE, 1);
        for colors in [&[(&normals, None)][..], &[]] {
            let prepass = colors.iter().fold(ViewTarget::depth_only(DEPTH), |it, _| it.output(Output::Normal, format));
            let first = |backend: &WgpuBackend, encoder: &mut _, depth: &_| {
                backend
                    .draw_prepass(&mut host::begin(encoder, colors, NOTHING, (depth, LoadOp::Clear(0.0))), 0)
                    .unwrap();
                LoadOp::Load
            };
            let target = ViewTarget::new(COLOR, DEPTH).after_prepass(prepass);
            let picture = shoot(&host, (target, Settings::default()), first, |backend, pass| {
                backend.draw_opaque(pass, 0).unwrap()
            });
            assert!(difference(&picture, &plain(&host)) < 0.0005);
        }
        let normals = host.read(host.device.create_command_encoder(&Default::default()), &normals).unwrap();
        assert!(difference(&normals, &expected) < 0.005, "{}", difference(&normals, &expected));
    }
}

#[test]
fn a_hosts_own_shader_draws_the_list() {
    const SHADER: &str = "
        struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) @interpolate(flat) draw: vec3u }
        @vertex fn vertex(@location(0) draw: vec3u, @builtin(vertex_index) index: u32) -> Corner {
            let vertex = throng_draw_vertex(draw, index);
            return Corner(throng_to_clip(vertex.position), vertex.uv, draw);
        }
        @fragment fn fragment(corner: Corner) -> @location(0) vec4f {
            let color = throng_draw_color(corner.draw, corner.uv, 0.0);
            if color.a < throng_draw_cutoff(corner.draw) { discard; }
            return vec4f(color.rgb, 1.0);
        }";
    let mut all_far = Settings::default();
    (all_far.far_crowd, all_far.far_pixels_per_metre) = (0, 1e4);
    for (host, settings) in hosts().flat_map(|host| [Settings::default(), all_far.clone()].map(|it| (host.clone(), it)))
    {
        let draw = |backend: &WgpuBackend, pass: &mut wgpu::RenderPass<'_>| {
            let bind_group_layouts = &[None, Some(backend.bind_group_layout())];
            let layout = host
                .device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
            let (wgsl, list) = (throng_wgpu::wgsl_include(1) + SHADER, backend.draw_list(0).unwrap());
            pass.set_pipeline(&host::pipeline(&host.device, &wgsl, Some(&layout), &[DrawList::VERTEX_BUFFER], 1));
            pass.set_bind_group(1, list.bind_group(), &[]);
            DrawKind::ALL.iter().for_each(|&kind| list.draw(pass, kind));
            assert!(backend.draw_opaque(pass, 0).is_err());
        };
        let (own, usual) =
            (shoot(&host, (ViewTarget::draw_list(), settings), |_, _, _| LoadOp::Clear(0.0), draw), plain(&host));
        let (covered, elsewhere) =
            (share(&own, |_, _, it| it[3] > 0), share(&own, |x, y, it| it[3] != usual[(x, y)][3]));
        assert!(covered > 0.1 && elsewhere < 0.25 * covered, "{covered} {elsewhere}");
        assert!(share(&own, |_, _, [red, _, blue, _]| red.abs_diff(blue) > 30) > 0.3 * covered);
    }
}

#[test]
fn a_view_is_drawn_at_its_origin_and_nowhere_else() {
    let Some(host) = hosts().next() else { return };
    let view = View::perspective(DVec3::new(0.0, 1.6, 4.2), DVec3::Y, 0.8, [200, 120]).unwrap();
    let [corner, moved] = [[0, 0], [333, 111]].map(|origin| {
        let (mut backend, mut crowd) = (backend(&host), dancers(Settings::default(), &[view]).unwrap());
        let (depth, picture) = (host.attachment(DEPTH, SIZE, 1), host.attachment(COLOR, SIZE, 1));
        let mut encoder = host.device.create_command_encoder(&Default::default());
        backend.prepare(&mut encoder, crowd.update(0.0), &[ViewTarget::new(COLOR, DEPTH).at(origin)]).unwrap();
        backend
            .draw_opaque(&mut host::begin(&mut encoder, &[(&picture, None)], NOTHING, (&depth, LoadOp::Clear(0.0))), 0)
            .unwrap();
        host.read(encoder, &picture).unwrap()
    });
    let mut expected = RgbaImage::new(SIZE[0], SIZE[1]);
    image::imageops::replace(&mut expected, &corner, 333, 111);
    assert!(share(&moved, |_, _, it| it[3] > 0) > 0.01 && difference(&moved, &expected) < 0.0002);
}

#[test]
fn after_a_warm_up_no_frame_makes_a_pipeline_and_an_error_is_mended_by_resending() {
    let Some(host) = hosts().last() else { return };
    let (mut backend, mut crowd) = (backend(&host), dancers(Settings::default(), &[camera()]).unwrap());
    let targets = [ViewTarget::new(COLOR, DEPTH)];
    assert!(backend.warm_up(&[camera()], &targets).unwrap() > 0);
    let mut prepare = |crowd: &mut Crowd, targets: &[ViewTarget]| {
        let mut encoder = host.device.create_command_encoder(&Default::default());
        let prepared = backend.prepare(&mut encoder, crowd.update(0.0), targets);
        host.queue.submit([encoder.finish()]);
        prepared.map(|()| backend.stats().new_pipelines)
    };
    assert_eq!(prepare(&mut crowd, &targets), Ok(0));
    assert!(matches!(prepare(&mut crowd, &[ViewTarget::depth_only(DEPTH)]), Err(BackendError::Invalid(_))));
    assert!(matches!(prepare(&mut crowd, &targets), Err(BackendError::OutOfStep(_))));
    crowd.resend();
    assert_eq!(prepare(&mut crowd, &targets), Ok(0));

    let mut settings = Settings::default();
    settings.gvb_vertices = backend.max_gvb_vertices() + 1;
    crowd = dancers(settings, &[camera()]).unwrap();
    let mut encoder = host.device.create_command_encoder(&Default::default());
    assert!(matches!(backend.prepare(&mut encoder, crowd.update(0.0), &targets), Err(BackendError::OutOfMemory(_))));
}
