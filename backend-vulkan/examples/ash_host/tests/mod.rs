//! The backend inside this host, under each convention that a host may have.

mod stage;

use ash::vk::{self, Format};
use throng_core::{BackendError, Picture};
use throng_vulkan::TinyTriangles;

use self::stage::{Stage, assert_alike, options};
use crate::common::device::Gpu;
use crate::common::frames::Frames;
use crate::common::{figures, turn};
use crate::renderer::{Options, Renderer};

/// Checks the picture on both tiny-triangle paths, and that they agree.
fn check(change: impl FnOnce(&mut Options)) {
    let Some(_turn) = turn() else { return };
    let mut options = options();
    change(&mut options);
    let has_compute = Gpu::new().unwrap().features.has_compute_raster();
    let [hardware, compute] = [TinyTriangles::Hardware, TinyTriangles::Compute].map(|tiny_triangles| {
        let mut stage = Stage::new(Options { tiny_triangles, ..options });
        let (mut pictures, stats) = stage.shoot(Stage::draw);
        assert_eq!(stats.compute_triangles > 0, has_compute && tiny_triangles == TinyTriangles::Compute);
        pictures.iter().zip([stage.camera, stage.mirror]).for_each(|(picture, view)| stage.check(picture, &view));
        if let [picture, mirrored] = &pictures[..] {
            let flipped = mirrored.pixels().chunks(mirrored.size()[0] as usize).flat_map(|row| row.iter().rev());
            assert_alike(flipped, picture);
        }
        pictures.remove(0)
    });
    assert_alike(hardware.pixels(), &compute);
}

/// Checks the avatars alone, on both tiny-triangle paths.
fn check_avatars(options: Options, prepare: impl Fn(&mut Stage)) {
    let Some(_turn) = turn() else { return };
    for tiny_triangles in [TinyTriangles::Hardware, TinyTriangles::Compute] {
        let mut stage = Stage::new(Options { tiny_triangles, ..options });
        prepare(&mut stage);
        let (pictures, _) = stage.shoot(Stage::draw);
        stage.check_avatars(&pictures[0], &stage.camera);
    }
}

#[test]
fn a_unorm_target_is_as_bright_as_an_srgb_one() {
    let mut options = options();
    options.camera.color = Some(Format::R8G8B8A8_UNORM);
    check_avatars(options, |_| {});
}

#[test]
fn the_light_comes_from_where_the_shadow_map_is_drawn() {
    check_avatars(options(), |stage| {
        stage.style.light_direction = -stage.style.light_direction;
        stage.crowd.set_style(stage.style);
    });
}

#[test]
fn the_example_draws_a_crowd_among_its_scenery() {
    let Some(_turn) = turn() else { return };
    let folder = tempfile::tempdir().unwrap();
    crate::run(&folder.path().join("picture.png")).unwrap();
    let picture = image::open(folder.path().join("picture.png")).unwrap().into_rgb8();
    let count = |is_it: fn([u8; 3]) -> bool| picture.pixels().filter(|pixel| is_it(pixel.0)).count();
    assert!(count(|[red, green, blue]| red > 180 && green < 70 && blue < 70) > 2000, "red shirts");
    assert!(count(|[red, green, blue]| red < 80 && green < 150 && blue > 180) > 2000, "blue shirts");
    assert!(count(|[red, green, blue]| green > 190 && green > red && red > blue) > 50_000, "sunlit ground");
    assert!(count(|[red, green, blue]| (130..175).contains(&green) && green > red.max(blue)) > 10_000, "shadows");
}

#[test]
fn reversed_depth_with_four_samples() {
    check(|_| {});
}

#[test]
fn forward_depth_with_one_sample() {
    check(|options| {
        (options.camera.has_reversed_depth, options.camera.samples) = (false, vk::SampleCountFlags::TYPE_1)
    });
}

#[test]
fn float_colour_and_sixteen_bit_depth() {
    check(|options| {
        (options.camera.color, options.camera.depth) = (Some(Format::R16G16B16A16_SFLOAT), Format::D16_UNORM);
        options.camera.has_reversed_depth = false;
    });
}

#[test]
fn bgra_colour_and_a_stencil() {
    check(|options| {
        (options.camera.color, options.camera.depth) = (Some(Format::B8G8R8A8_SRGB), Format::D32_SFLOAT_S8_UINT);
    });
}

#[test]
fn render_pass_objects() {
    check(|options| (options.camera.has_object, options.camera.depth) = (true, Format::D32_SFLOAT_S8_UINT));
}

#[test]
fn a_mirror_beside_the_camera() {
    // The standard places of four samples are not symmetric.
    check(|options| (options.cameras, options.camera.samples) = (2, vk::SampleCountFlags::TYPE_1));
}

#[test]
fn frames_in_flight_do_not_change_the_picture() {
    let Some(_turn) = turn() else { return };
    let [one, three] = [1, 3].map(|frames_in_flight| {
        let mut options = Options { frames_in_flight, ..options() };
        // Older validation layers look for hazards only in render pass objects.
        options.camera.has_object = true;
        let mut stage = Stage::new(options);
        let (mut pictures, _) = stage.shoot(|stage, renderer| {
            // Each frame uploads a shirt and frees another, while earlier frames still draw theirs.
            for outfit in [1, 2, 3, 4, 1, 2, 0] {
                stage.avatars.iter().for_each(|&avatar| stage.crowd.dress(avatar, figures::outfit(outfit)).unwrap());
                stage.crowd.settle();
                stage.draw(renderer);
            }
        });
        stage.check(&pictures[0], &stage.camera);
        pictures.remove(0)
    });
    assert_eq!(one, three);
}

fn refusal(stage: &mut Stage, renderer: &mut Renderer<'_>) -> BackendError {
    *renderer.draw(stage.crowd.update(0.0)).unwrap_err().downcast().unwrap()
}

fn undisturbed() -> Vec<Picture> {
    Stage::new(options()).shoot(Stage::draw).0
}

#[test]
fn the_crowd_comes_back_after_a_failed_frame() {
    let Some(_turn) = turn() else { return };
    let (pictures, _) = Stage::new(options()).shoot(|stage, renderer| {
        stage.draw(renderer);
        // A depth-only view with a colour target fails late, after uploads have been recorded.
        stage.crowd.set_views(&[stage.sun, stage.camera.depth_only()]);
        assert!(matches!(refusal(stage, renderer), BackendError::Invalid(_)));
        stage.crowd.set_views(&[stage.sun, stage.camera]);
        assert!(matches!(refusal(stage, renderer), BackendError::OutOfStep(_)));
        stage.crowd.resend();
        (0..4).for_each(|_| stage.draw(renderer));
    });
    assert_eq!(pictures, undisturbed());
}

#[test]
fn the_crowd_comes_back_on_a_new_device() {
    let Some(_turn) = turn() else { return };
    let mut stage = Stage::new(options());
    let (before, _) = stage.shoot(Stage::draw);
    let (after, _) = stage.shoot(|stage, renderer| {
        assert!(matches!(refusal(stage, renderer), BackendError::OutOfStep(_)));
        stage.crowd.resend();
        stage.draw(renderer);
    });
    stage.check(&after[0], &stage.camera);
    assert_eq!(before, after);
}

#[test]
fn a_missing_barrier_would_be_heard() {
    let Some(_turn) = turn() else { return };
    let gpu = Gpu::new().unwrap();
    let (buffer, memory) = gpu.buffer(16, vk::BufferUsageFlags::empty()).unwrap();
    gpu.free_later(memory);
    let fill_twice = |commands| {
        // SAFETY: the command buffer is recording, and is never submitted.
        (0..2).for_each(|value| unsafe { gpu.device.cmd_fill_buffer(commands, buffer, 0, 16, value) });
        Err("thrown away".into())
    };
    Frames::new(&gpu, 1).unwrap().submit(fill_twice).unwrap_err();
    assert!(gpu.close().unwrap_err().to_string().contains("WRITE-AFTER-WRITE"));
}
