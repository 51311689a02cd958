//! What materials and meshes can have beyond Decentraland's.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use throng_core::{AlphaMode, Limits, Material, Mesh, MeshBuilder, TextureMap, Toon, Wrap};

use super::materials::{cluster, paint, textured, with_alpha};
use super::studio::{Scene, Shot, Studio};
use crate::failure::Checked;
use crate::fixtures::{meshes, textures};
use crate::likeness::Difference;

const RED: [u8; 3] = [220, 40, 30];
const BLUE: [u8; 3] = [30, 60, 230];

pub(super) const SCENES: &[(&str, Scene)] = &[
    ("vertex-colours-and-second-uvs", vertex_streams),
    ("samplers", samplers),
    ("large-textures", large_textures),
    ("unlit", unlit),
    ("solid-areas", solid_areas),
    ("glass-and-blend-order", glass_and_blend_order),
    ("toon-shade", toon_shade),
    ("toon-rim-and-outline", toon_rim_and_outline),
    ("toon-motion", toon_motion),
];

fn add(studio: &mut Studio, mesh: &Arc<Mesh>, material: &Material, size: f64, at: [f64; 3]) {
    let material = studio.script.material(material);
    studio.add(mesh, material, size, at);
}

/// A square from −1 to 1 that faces +Z, once at each of these depths.
fn sheets(depths: &[f32]) -> MeshBuilder {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let points = depths.iter().flat_map(|&z| corners.map(|[x, y]| [x, y, z])).collect();
    let indices = (0..depths.len() as u32).flat_map(|sheet| [0, 1, 2, 0, 2, 3].map(|corner| 4 * sheet + corner));
    let uvs = corners.map(|[x, y]| [0.5 + 0.5 * x, 0.5 - 0.5 * y]).repeat(depths.len());
    MeshBuilder::new("sheets", points).uvs(uvs).indices(indices.collect())
}

fn built(mesh: MeshBuilder) -> Checked<Arc<Mesh>> {
    Ok(Arc::new(mesh.build(&Limits::default(), &mut Vec::new())?))
}

fn toon(mut material: Material, change: impl FnOnce(&mut Toon<TextureMap>)) -> Material {
    change(material.toon.insert(Box::default()));
    material
}

/// Colours alone, where their alpha cuts a corner off; second coordinates alone; and both.
fn vertex_streams(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    let colors = vec![[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0], [1.0, 1.0, 0.0, 0.0]];
    let turned = vec![[0.0, 0.0], [0.0, 0.5], [0.5, 0.5], [0.5, 0.0]];
    let (mut glowing, mut glow) = (paint([0.3, 0.3, 0.3, 1.0]), TextureMap::from(textures::chequers(256, BLUE)?));
    glow.uses_second_uvs = true;
    (glowing.emission, glowing.emission_map) = ([0.7; 3], Some(glow));
    let cut_out = with_alpha(Material::default(), AlphaMode::Mask(0.5));
    add(studio, &built(sheets(&[0.0]).colors(colors.clone()))?, &cut_out, 0.55, [-0.6, -0.6, 0.0]);
    add(studio, &built(sheets(&[0.0]).second_uvs(turned.clone()))?, &glowing, 0.55, [0.6, -0.6, 0.0]);
    add(studio, &built(sheets(&[0.0]).second_uvs(turned).colors(colors))?, &glowing, 0.55, [0.0, 0.6, 0.0]);
    Ok(())
}

fn samplers(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    let (square, chequers, sprite) = (meshes::square()?, textures::chequers(256, RED)?, textures::pixel_art()?);
    for (texture, wrap, at) in [
        (&chequers, [Wrap::Clamp, Wrap::Mirror], [-0.6, -0.6, 0.0]),
        (&chequers, [Wrap::Mirror, Wrap::Repeat], [0.6, -0.6, 0.0]),
        (&sprite, [Wrap::Repeat, Wrap::Clamp], [0.0, 0.6, 0.0]),
    ] {
        let (mut material, mut map) = (Material::default(), TextureMap::from(Arc::clone(texture)));
        (map.wrap, map.transform) =
            (wrap, Affine2::from_scale_angle_translation(Vec2::splat(1.6), 0.0, Vec2::splat(-0.5)));
        material.base_map = Some(map);
        add(studio, &square, &material, 0.55, at);
    }
    Ok(())
}

/// Four texels fill each square, so a backend that keeps only 512 a side shows no bars.
fn large_textures(studio: &mut Studio) -> Checked {
    let (square, bars) = (meshes::square()?, textures::fine_bars()?);
    for (texture, x) in [(Arc::new(bars.compressed()), 0.6), (bars, -0.6)] {
        let mut material = textured(texture);
        material.base_map.iter_mut().for_each(|map| map.transform = Affine2::from_scale(Vec2::splat(4.0 / 1024.0)));
        add(studio, &square, &material, 0.55, [x, 0.0, 0.0]);
    }
    Ok(())
}

fn unlit(studio: &mut Studio) -> Checked {
    let mut materials = [paint([0.9, 0.6, 0.1, 1.0]), textured(textures::chequers(256, RED)?), paint([0.9; 4])];
    for material in &mut materials[..2] {
        (material.unlit, material.emission) = (true, [0.0, 0.0, 1.0]);
    }
    cluster(studio, &materials)
}

/// One mesh whose red sheet is listed before the blue one behind it.
fn solid_areas(studio: &mut Studio) -> Checked {
    studio.tolerance = if studio.shot == Shot::Far { Difference::COVERAGE } else { Difference::CUT_OUT };
    let colors = [[[1.0, 0.0, 0.0, 1.0]; 4], [[0.0, 0.0, 1.0, 1.0]; 4]].concat();
    // A compute rasteriser may draw tiny sheets as shares of samples, which hide each other where blending would mix.
    let count = if studio.shot == Shot::Far { 1 } else { 2 };
    let mesh = built(sheets(&[0.3, -0.3][..count]).colors(colors[..4 * count].to_vec()))?;
    for (double_sided, x) in [(false, -0.6), (true, 0.6)] {
        let mut material = with_alpha(textured(textures::spot()?), AlphaMode::Blend);
        (material.has_solid_areas, material.double_sided) = (true, double_sided);
        add(studio, &mesh, &material, 0.6, [x, 0.0, 0.0]);
    }
    Ok(())
}

/// The far pane's order puts it over the near one, unless blending has become coverage.
fn glass_and_blend_order(studio: &mut Studio) -> Checked {
    let [mut near, mut far] =
        [[0.9, 0.05, 0.05, 1.0], [0.05, 0.1, 0.9, 1.0]].map(|it| with_alpha(paint(it), AlphaMode::Blend));
    (near.transmission, far.transmission) = (0.25, 0.75);
    far.transmission_map = Some(textures::half_mask()?.into());
    // A compute rasteriser may draw tiny panes as shares of samples, which depth alone sorts.
    let near_x = if studio.shot == Shot::Far { -0.7 } else { -0.2 };
    near.blend_order = -1;
    if studio.shot == Shot::Far {
        studio.tolerance = Difference::COVERAGE;
    }
    let square = meshes::square()?;
    add(studio, &square, &far, 0.5, [0.5, 0.0, 0.0]);
    add(studio, &square, &near, 0.5, [near_x, 0.0, 0.4]);
    Ok(())
}

fn toon_shade(studio: &mut Studio) -> Checked {
    let (shade_map, shift_map) = (textures::chequers(256, BLUE)?, textures::half_mask()?);
    studio.script.frame.style.light_direction = Vec3::new(1.0, 0.3, 0.2);
    let white = Material::default;
    let materials = [
        toon(white(), |it| (it.shade_color, it.shift) = ([0.8, 0.2, 0.3], -0.3)),
        toon(white(), |it| (it.shade_color, it.shade_map, it.toony) = ([1.0; 3], Some(shade_map.into()), 0.2)),
        toon(white(), |it| (it.shade_color, it.shift_map, it.shift_scale) = ([0.3; 3], Some(shift_map.into()), -0.6)),
    ];
    cluster(studio, &materials)
}

fn toon_rim_and_outline(studio: &mut Studio) -> Checked {
    let (matcap, mask) = (textures::chequers(256, RED)?, textures::half_mask()?);
    let dark = || paint([0.1, 0.1, 0.2, 1.0]);
    let materials = [
        toon(dark(), |it| {
            (it.rim_color, it.rim_power, it.rim_lift) = ([0.1, 0.9, 0.3], 2.0, 0.2);
            it.rim_map = Some(Arc::clone(&mask).into());
            (it.outline_width, it.outline_color, it.outline_lighting) = (0.1, [1.0, 0.5, 0.0], 0.0);
        }),
        toon(dark(), |it| {
            (it.matcap_map, it.matcap_color, it.rim_lighting) = (Some(matcap.into()), [0.6; 3], 0.0);
            (it.outline_width, it.outline_screen_width, it.outline_color) = (0.2, 0.01, [1.0; 3]);
        }),
        toon(dark(), |it| {
            (it.outline_width, it.outline_color, it.outline_lighting) = (0.15, [0.0, 1.0, 1.0], 0.5);
            it.outline_map = Some(Arc::clone(&mask).into());
        }),
    ];
    cluster(studio, &materials)
}

fn toon_motion(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    studio.script.frame.time = 100.3;
    let (square, chequers, spot) = (meshes::square()?, textures::chequers(256, RED)?, textures::spot()?);
    let motion_map = textures::half_mask()?;
    let scrolling = toon(with_alpha(textured(spot), AlphaMode::Mask(0.5)), |it| it.scroll = Vec2::new(1.0, -2.0));
    let turning = toon(textured(Arc::clone(&chequers)), |it| it.spin = 0.7);
    let halted = toon(textured(chequers), |it| (it.scroll, it.motion_map) = (Vec2::Y * 0.003, Some(motion_map.into())));
    for (material, at) in [(scrolling, [-0.6, -0.6, 0.0]), (turning, [0.6, -0.6, 0.0]), (halted, [0.0, 0.6, 0.0])] {
        add(studio, &square, &material, 0.55, at);
    }
    Ok(())
}
