//! The rasteriser, against values worked out from Vulkan's rules.

use std::sync::Arc;

use glam::camera::rh::proj::vulkan;
use glam::{DMat4, DVec3, Vec3};
use throng_core::{AlphaMode, Limits, Material, MeshBuilder, TextureBuilder, View};

use crate::stage::*;

const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

fn deep_view(side: u32) -> View {
    View::perspective(DVec3::ZERO, DVec3::NEG_Z, std::f32::consts::FRAC_PI_2, [side; 2]).unwrap()
}

fn textured(texel: impl Fn(u32, u32) -> [u8; 4]) -> Material {
    let rgba = (0..256 * 256).flat_map(|index| texel(index % 256, index / 256)).collect();
    let mut material = Material::default();
    material.base_map =
        Some(Arc::new(TextureBuilder::new("map", 256, 256, rgba).build(&Limits::default()).unwrap()).into());
    material
}

#[test]
fn samples_on_an_edge_belong_to_the_top_and_the_left() {
    let mut stage = Stage::new();
    // In pixels, from 1.375 to 6.375 on both axes: each edge passes through a sample.
    let (low, high) = (-2.625, 2.375);
    stage.add(quad([[low, -high, -1.0], [high, -high, -1.0], [high, -low, -1.0], [low, -low, -1.0]]), &paint(RED));
    let picture = stage.draw(flat_view(8));
    let expected = [0, 191, 255, 255, 255, 255, 64, 0];
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(|x| pixel(&picture, x, 3)[3]), expected);
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(|y| pixel(&picture, 3, y)[3]), expected);
    assert_eq!(pixel(&picture, 6, 3), [255, 0, 0, 64]);
}

#[test]
fn a_clipped_fan_covers_every_sample_once() {
    // It passes behind the eye and far beyond the guard band.
    let rim = |step: u32| {
        let (sine, cosine) = (step as f32 * std::f32::consts::TAU / 37.0).sin_cos();
        [9000.0 * cosine, 9000.0 * sine, -2.0 + 900.0 * sine]
    };
    let points = (0..37).flat_map(|step| [[0.1, 0.2, -2.0], rim(step), rim((step + 1) % 37)]).collect();
    let mut stage = Stage::new();
    stage.add(MeshBuilder::new("fan", points), &paint([1.0, 1.0, 1.0, 0.5]));
    assert!(stage.draw(deep_view(150)).pixels().iter().all(|pixel| pixel[3] == 128));
}

#[test]
fn the_nearer_front_face_shows_under_every_convention() {
    let mut stage = Stage::new();
    stage.add(square(9.0, -5.0), &paint(BLUE));
    stage.add(square(1.0, -4.0), &paint(RED));
    stage.add(square(9.0, -6.0), &paint(BLUE));
    stage.add(square(9.0, -3.0).indices(vec![2, 1, 0, 3, 2, 0]), &paint(BLUE));
    let forward = vulkan::perspective(1.5, 1.0, 0.1, 50.0);
    let mirror = DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0));
    let hosts = [DMat4::IDENTITY, mirror].map(|place| View::from_matrices(place, forward, [16; 2]).unwrap());
    for view in [deep_view(16), flat_view(16)].into_iter().chain(hosts) {
        let picture = stage.draw(view);
        assert_eq!([pixel(&picture, 8, 8), pixel(&picture, 1, 8)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    }
}

#[test]
fn textures_follow_perspective_and_average_as_light() {
    let mut stage = Stage::new();
    let floor = quad([[-9.0, -1.0, 5.0], [9.0, -1.0, 5.0], [9.0, -1.0, -9.0], [-9.0, -1.0, -9.0]]);
    stage.add(floor, &textured(|_, y| if y < 128 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }));
    let stripes = textured(|x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    stage.add(square(1.0, -8.0), &stripes).position.y = 4.0;
    let picture = stage.draw(deep_view(128));
    // The colours meet two metres away, which is row 96.
    assert_eq!([pixel(&picture, 64, 93), pixel(&picture, 64, 98)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(pixel(&picture, 64, 32), [188, 188, 188, 255]);
}

#[test]
fn blending_runs_from_the_back_and_cut_outs_write_no_depth() {
    let mut stage = Stage::new();
    stage.add(square(8.0, 0.0), &paint([1.0, 0.0, 0.0, 0.5])).position.z = -2.0;
    stage.add(square(8.0, 0.0), &paint([0.0, 0.0, 1.0, 0.5])).position.z = -3.0;
    let mut stencil = textured(|x, _| [0, 255, 0, if x < 128 { 255 } else { 100 }]);
    stencil.alpha = AlphaMode::Mask(0.5);
    stage.add(square(8.0, -1.0), &stencil);
    let picture = stage.draw(flat_view(16));
    // Two thirds red and one third blue.
    assert!(pixel(&picture, 12, 8).iter().zip([213, 0, 156, 191]).all(|(code, expected)| code.abs_diff(expected) <= 1));
    assert_eq!(pixel(&picture, 4, 8), [0, 255, 0, 255]);
}

#[test]
fn dithering_keeps_its_share_of_pixels() {
    let mut stage = Stage::new();
    stage.add(square(8.0, -1.0), &paint(RED)).opacity = 0.25;
    let picture = stage.draw(flat_view(4));
    let kept: Vec<_> = (0..16).filter(|&index| picture.pixels()[index][3] == 255).collect();
    assert_eq!(kept, [0, 2, 8, 10]);
}

#[test]
fn an_outline_is_back_faces_pushed_along_normals() {
    let mut stage = Stage::new();
    (stage.frame.style.outline_width, stage.frame.style.outline_brightness) = (5.0, 0.5);
    stage.add(square(4.0, -2.0).indices(vec![2, 1, 0, 3, 2, 0]).normals(vec![[1.0, 0.0, 0.0]; 4]), &paint(RED));
    // The style's limit of two pixels applies.
    let picture = stage.draw(flat_view(16));
    assert_eq!([5, 6, 13, 14].map(|x| pixel(&picture, x, 8)), [[0; 4], [188, 0, 0, 255], [188, 0, 0, 255], [0; 4]]);
}

#[test]
fn threads_draw_alike() {
    let mut stage = Stage::new();
    for index in 0..40_u8 {
        let turn = f32::from(index);
        let material = paint([turn / 40.0, 0.5, turn.sin().abs(), if index % 3 == 0 { 0.4 } else { 1.0 }]);
        let instance = stage.add(square(1.0, 0.0), &material);
        instance.position = Vec3::new(3.0 * turn.sin(), 3.0 * (1.7 * turn).cos(), -4.0);
        instance.rotation = glam::Quat::from_scaled_axis(Vec3::new(turn.cos(), turn.sin(), turn)).to_array();
    }
    let [one, three] = [1, 3].map(|threads| stage.draw_on(on_threads(threads), deep_view(300)));
    assert!(one == three && one.pixels().iter().filter(|pixel| pixel[3] > 0).count() > 20_000);
}
