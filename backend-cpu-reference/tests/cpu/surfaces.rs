//! What each input of a material does to the picture. Views are 16 pixels a side, and a metre is a pixel.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use throng_core::{AlphaMode, Limits, Material, MeshBuilder, TextureBuilder, TextureFilter, TextureMap, Toon, Wrap};

use crate::stage::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn image(width: u32, texels: &[[u8; 4]], filter: TextureFilter) -> TextureMap {
    let builder = TextureBuilder::new("map", width, texels.len() as u32 / width, texels.concat());
    Arc::new(builder.filter(filter).build(&Limits::default()).unwrap()).into()
}

fn stripes(texels: &[[u8; 4]]) -> TextureMap {
    image(texels.len() as u32, texels, TextureFilter::Nearest)
}

fn material(change: impl FnOnce(&mut Material)) -> Material {
    let mut material = Material::default();
    change(&mut material);
    material
}

fn toon(base_color: [f32; 4], change: impl FnOnce(&mut Toon<TextureMap>)) -> Material {
    let mut material = paint(base_color);
    change(material.toon.insert(Box::default()));
    material
}

/// The middle row, at these columns.
fn row<const N: usize>(stage: &mut Stage, columns: [u32; N]) -> [[u8; 4]; N] {
    let picture = stage.draw(flat_view(16));
    columns.map(|x| pixel(&picture, x, 8))
}

/// Lit from the eye.
fn showing(mesh: MeshBuilder, material: &Material) -> Stage {
    let mut stage = Stage::new();
    stage.frame.style.light_direction = Vec3::Z;
    stage.add(mesh, material);
    stage
}

fn board() -> MeshBuilder {
    square(8.0, -5.0)
}

#[test]
fn vertex_colours_multiply_the_colour_and_the_alpha() {
    let mesh = board().colors([0.0, 1.0, 1.0, 0.0].map(|alpha| [1.0, 1.0, 0.0, alpha]).into());
    let material = material(|it| (it.base_color, it.alpha) = ([0.0, 1.0, 1.0, 1.0], AlphaMode::Mask(0.5)));
    assert_eq!(row(&mut showing(mesh, &material), [7, 8]), [[0; 4], GREEN]);
}

#[test]
fn a_map_can_read_the_second_coordinates() {
    let mesh = board().second_uvs([1.0, 0.0, 0.0, 1.0].map(|u| [u, 0.5]).into());
    let mut glow = stripes(&[BLACK, BLUE]);
    glow.uses_second_uvs = true;
    let material = material(|it| {
        (it.base_map, it.emission, it.emission_map) = (Some(stripes(&[BLACK, RED])), [1.0; 3], Some(glow));
    });
    assert_eq!(row(&mut showing(mesh, &material), [4, 12]), [BLUE, RED]);
}

#[test]
fn the_wrap_decides_what_lies_past_the_edges() {
    for (wrap, expected) in [
        (Wrap::Repeat, [RED, BLUE, RED, BLUE, RED, BLUE]),
        (Wrap::Clamp, [RED, RED, RED, BLUE, BLUE, BLUE]),
        (Wrap::Mirror, [BLUE, RED, RED, BLUE, BLUE, RED]),
    ] {
        let mut map = image(8, &[[RED; 4], [BLUE; 4]].concat(), TextureFilter::Linear);
        (map.wrap[0], map.transform) = (wrap, Affine2::from_cols(Vec2::X * 3.0, Vec2::Y * 1e-3, Vec2::NEG_X));
        let material = material(|it| it.base_map = Some(map));
        assert_eq!(row(&mut showing(board(), &material), [1, 3, 6, 9, 12, 14]), expected, "{wrap:?}");
    }
}

#[test]
fn the_nearest_filter_keeps_every_pixel_pure() {
    let material = material(|it| it.base_map = Some(image(3, &[RED, GREEN, BLUE].repeat(3), TextureFilter::Nearest)));
    assert_eq!(row(&mut showing(board(), &material), [0, 4, 5, 10, 11, 15]), [RED, RED, GREEN, GREEN, BLUE, BLUE]);
}

#[test]
fn solid_areas_hide_what_is_drawn_after_them() {
    for (has_solid_areas, expected) in [(true, RED), (false, BLUE)] {
        let mut stage = Stage::new();
        for (color, z, blend_order) in [([1.0, 0.0, 0.0, 1.0], -4.0, 0), ([0.0, 0.0, 1.0, 1.0], -5.0, 1)] {
            let mut material = paint(color);
            (material.alpha, material.has_solid_areas, material.blend_order) =
                (AlphaMode::Blend, has_solid_areas, blend_order);
            // The nearer avatar is blended last, and holds the farther sheet.
            stage.add(square(8.0, z + 3.0 - f32::from(blend_order)), &material).position.z =
                f32::from(blend_order) - 3.0;
        }
        assert_eq!(row(&mut stage, [8]), [expected]);
    }
}

#[test]
fn transmission_takes_alpha_away_where_its_map_is_red() {
    let glass = material(|it| {
        (it.alpha, it.transmission, it.transmission_map) = (AlphaMode::Blend, 0.75, Some(stripes(&[BLUE, RED])));
    });
    assert_eq!(row(&mut showing(board(), &glass), [4, 12]).map(|pixel| pixel[3]), [255, 64]);
}

#[test]
fn an_unlit_material_ignores_the_light() {
    let mut stage = showing(board(), &material(|it| (it.base_color, it.unlit) = ([1.0, 0.0, 0.0, 1.0], true)));
    stage.frame.style.light_color = Vec3::ZERO;
    assert_eq!(row(&mut stage, [8]), [RED]);
}

#[test]
fn mtoon_ramps_from_its_shade_colour_to_its_base_colour() {
    // N·L is 1, and the ambient light is 0.15 of the base colour.
    for (shift, expected) in [(-0.5, RED), (-1.0, [200, 0, 174, 255]), (-1.5, [108, 0, 237, 255])] {
        let material =
            toon([1.0, 0.0, 0.0, 1.0], |it| (it.shade_color, it.shift, it.toony) = ([0.0, 0.0, 1.0], shift, 0.5));
        assert_eq!(row(&mut showing(board(), &material), [8]), [expected], "{shift}");
    }
}

#[test]
fn a_matcap_is_read_by_the_normal_and_a_rim_grows_towards_the_edge() {
    let matcap = image(2, &[BLACK, RED, GREEN, BLACK], TextureFilter::Nearest);
    let material = toon([0.0, 0.0, 0.0, 1.0], |it| {
        (it.matcap_map, it.rim_color, it.rim_power) = (Some(matcap), [0.0, 0.0, 1.0], 2.0);
    });
    for (lean, expected) in [(1.0, [255, 0, 118, 255]), (-1.0, [0, 255, 118, 255])] {
        let mut stage = showing(board().normals(vec![[lean, lean, 1.0]; 4]), &material);
        // Pixels of a centimetre, for which the matcap is sharp.
        let view = throng_core::View::orthographic(glam::DVec3::ZERO, glam::DVec3::NEG_Z, 0.16, 100.0, [16; 2]);
        let got = pixel(&stage.draw(view.unwrap()), 8, 8);
        assert!(got.iter().zip(expected).all(|(got, wanted)| got.abs_diff(wanted) <= 1), "{got:?}");
    }
}

#[test]
fn mtoon_has_its_own_outline() {
    let back = || square(2.0, -2.0).indices(vec![2, 1, 0, 3, 2, 0]).normals(vec![[1.0, 0.0, 0.0]; 4]);
    for (metres, screens, map, left) in [(4.0, 0.0, WHITE, 10), (4.0, 0.125, WHITE, 8), (4.0, 0.0, RED, 6)] {
        let material = toon([1.0; 4], |it| {
            (it.outline_width, it.outline_screen_width, it.outline_map) = (metres, screens, Some(stripes(&[map])));
            it.outline_color = [0.0, 1.0, 0.0];
        });
        let mut stage = showing(back(), &material);
        stage.frame.style.outline_width = 1.0;
        assert_eq!(row(&mut stage, [left - 1, left]), [[0; 4], GREEN]);
    }
}

#[test]
fn mtoon_scrolls_and_turns_with_the_frames_time() {
    let quarter = std::f32::consts::FRAC_PI_2;
    for (scroll, spin, expected) in [
        (Vec2::ZERO, 0.0, BLUE),
        (Vec2::X * 0.25, 0.0, WHITE),
        (Vec2::ZERO, quarter / 2.0, WHITE),
        (Vec2::ZERO, quarter, GREEN),
    ] {
        let mut material = toon([1.0; 4], |it| (it.scroll, it.spin) = (scroll, spin));
        material.base_map = Some(image(2, &[RED, GREEN, BLUE, WHITE], TextureFilter::Nearest));
        let mut stage = showing(board(), &material);
        stage.frame.time = 2.0;
        assert_eq!(pixel(&stage.draw(flat_view(16)), 4, 12), expected, "{scroll} {spin}");
    }
}
