//! What a host adds to its avatars: lights, shadows, palettes, highlights, holograms and further outputs.

use glam::{Affine2, DVec3, Vec2, Vec3};
use throng_core::{AlphaMode, Color, Highlight, Light, Material, Paint, Palette, Print, TextureMap, View};

use super::materials::{cluster, paint, textured, tints, with_alpha};
use super::studio::{Scene, Shot, Studio};
use crate::failure::Checked;
use crate::fixtures::{meshes, textures};
use crate::likeness::Difference;

const COLORS: [Color; 3] = [Color::new(1.0, 0.1, 0.1), Color::new(0.1, 0.9, 0.2), Color::new(0.2, 0.3, 1.0)];

pub(super) const SCENES: &[(&str, Scene)] = &[
    ("lights", lights),
    ("cascades", cascades),
    ("flattened-shadows", flattened_shadows),
    ("palettes", palettes),
    ("highlights", highlights),
    ("holograms", holograms),
    ("outputs", outputs),
];

/// Seventy lights at night, on the cel model, MToon and an unlit surface.
fn lights(studio: &mut Studio) -> Checked {
    let (height, frame) = (f64::from(studio.shot.height()), &mut studio.script.frame);
    frame.style.light_color = Vec3::splat(0.02);
    (frame.style.sky_light, frame.style.ground_light) = (Vec3::new(0.0, 0.02, 0.1), Vec3::new(0.06, 0.02, 0.0));
    let light = |index: u32| {
        let cell = DVec3::new(f64::from(index % 10) - 4.5, f64::from(index / 10) - 3.0, 0.0);
        let color = Vec3::from(COLORS[index as usize % 3].to_linear()) * 0.04 * height as f32;
        let light = Light::point(cell * height / 6.5 + DVec3::Z * 1.7, color, 2.2);
        if index.is_multiple_of(4) {
            Light::point(light.position, 6.0 * color, 4.0).towards(Vec3::new(0.3, -0.5, -1.0), 0.3, 0.5)
        } else {
            light
        }
    };
    frame.lights = (0..70).map(light).collect();
    let [plain, mut toon, mut unlit] = [0.9, 0.8, 0.3].map(|grey| paint([grey, grey, grey, 1.0]));
    (toon.toon, unlit.unlit) = (Some(Box::default()), true);
    cluster(studio, &[plain, toon, unlit])
}

/// Each cascade holds a part of the picture, and overlaps the next.
fn cascades(studio: &mut Studio) -> Checked {
    let (height, to_light) = (studio.shot.height(), DVec3::new(0.5, 0.4, 1.0).normalize());
    for (across, share) in [(-0.5, 0.5), (-0.3, 0.9), (0.0, 1.0), (0.0, 2.0)] {
        let middle = DVec3::X * f64::from(across * height);
        let view = View::orthographic(middle + 20.0 * to_light, middle, share * height, 40.0, [256; 2])?;
        studio.cascades.push(view.depth_only());
    }
    studio.script.frame.style.first_shade.color = Vec3::new(0.1, 0.1, 0.3);
    let wall = studio.script.material(&paint([0.9, 0.9, 0.8, 1.0]));
    studio.add(&meshes::square()?, wall, 1.0, [0.0, 0.0, -0.3]);
    studio.add_ball(&paint([0.9, 0.4, 0.1, 1.0]), 0.45, [0.4, 0.3, 0.8]);
    Ok(())
}

/// The balls are nearer the light than its near plane, and their shadows keep a third of the light.
fn flattened_shadows(studio: &mut Studio) -> Checked {
    let light = View::orthographic(DVec3::Z * 0.2, DVec3::ZERO, 2.0 * studio.shot.height(), 2.0, [512; 2])?;
    studio.cascades.push(light.flattened());
    studio.script.frame.style.shadow_light = 0.3;
    let wall = studio.script.material(&paint([0.9, 0.9, 0.8, 1.0]));
    studio.add(&meshes::square()?, wall, 1.0, [0.0, 0.0, -0.9]);
    studio.add_ball(&paint([0.9, 0.4, 0.1, 1.0]), 0.25, [0.0, 0.0, 0.95]);
    Ok(())
}

/// One slot with no mask, three under a mask, and a print. Every fourth figure has no palette.
fn palettes(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    let [mut whole, mut masked, mut printed] = [(); 3].map(|()| paint([0.5, 0.5, 0.5, 1.0]));
    whole.paint = Some(Box::new(Paint::new(&["shirt"], None)));
    masked.paint = Some(Box::new(Paint::new(&["trim", "shirt", "unset"], Some(textures::primaries()?.into()))));
    let mut atlas = TextureMap::from(textures::primaries()?);
    atlas.transform = Affine2::from_scale_angle_translation(Vec2::splat(1.25), 0.0, Vec2::splat(-0.2));
    printed.paint = Some(Box::new(Paint::new(&[], None).with_print(Print::new("crest", atlas, [2, 2]))));
    for (material, at) in [(whole, [-0.6, -0.6, 0.0]), (masked, [0.6, -0.6, 0.0]), (printed, [0.0, 0.6, 0.0])] {
        let material = studio.script.material(&material);
        studio.add(&meshes::square()?, material, 0.55, at);
    }
    studio.appearance = |slot, appearance| {
        let [shirt, trim] = [slot, slot + 1].map(|index| COLORS[index as usize % 3]);
        let palette = Palette::new().with_color("trim", trim).with_color("shirt", shirt);
        let palette = palette.with_print("crest", slot as u16 % 5).with_color("crest", Color::new(1.0, 0.8, 0.9));
        appearance.palette = if slot % 4 == 3 { Palette::new() } else { palette };
    };
    Ok(())
}

/// A line, a fill and both. The line goes round a ball that declines an outline.
fn highlights(studio: &mut Studio) -> Checked {
    studio.add_ball(&paint([0.3, 0.3, 0.3, 1.0]), 0.6, [-0.3, -0.2, 0.0]);
    studio.add_ball(&paint([0.8, 0.7, 0.5, 1.0]), 0.5, [0.4, 0.3, 0.1]).outline = false;
    studio.appearance = |slot, appearance| {
        let color = COLORS[slot as usize % 3];
        let line = Highlight::outline(color, 3.0);
        appearance.highlight = [line, Highlight::fill(color, 0.5), line.with_fill(0.2)].get(slot as usize % 4).copied();
    };
    Ok(())
}

fn holograms(studio: &mut Studio) -> Checked {
    (studio.opacity, studio.script.frame.time) = (if studio.shot == Shot::Near { 1.0 } else { 0.7 }, 0.3);
    studio.appearance = |slot, appearance| appearance.hologram = COLORS.get(slot as usize % 4).copied();
    tints(studio)
}

/// With a normal map and a cut-out.
fn outputs(studio: &mut Studio) -> Checked {
    (studio.view, studio.tolerance) = (studio.view.with_outputs(), Difference::CUT_OUT);
    let mut bumpy = Material::default();
    bumpy.normal_map = Some(textures::facets()?.into());
    let holed = with_alpha(textured(textures::spot()?), AlphaMode::Mask(0.5));
    cluster(studio, &[bumpy, holed, textured(textures::chequers(256, [220, 40, 30])?)])
}
