//! Every kind of material.

use std::sync::Arc;

use glam::{Affine2, DVec3, Mat2, Quat, Vec2, Vec3};
use throng_core::backend::{AvatarSlot, Command, Instance, MaterialHandle, Part, Surface, TextureHandle, ViewDraw};
use throng_core::{AlphaMode, Face, FaceFeature, Material, Texture, TextureMap, View};

use super::studio::{Scene, Shot, Studio};
use crate::failure::Checked;
use crate::fixtures::matrices::identity;
use crate::fixtures::{meshes, textures};
use crate::likeness::Difference;
use crate::script::{PLAIN, Script};
use crate::trial::Trial;

const CENTRE: [f64; 3] = [0.0; 3];
const RED: [u8; 3] = [220, 40, 30];
const GREEN: [u8; 3] = [30, 200, 80];

pub(super) const SCENES: &[(&str, Scene)] = &[
    ("default-material", default_material),
    ("tints", tints),
    ("base-maps", base_maps),
    ("texture-transform", texture_transform),
    ("compressed-textures", compressed_textures),
    ("masked", masked),
    ("blended", blended),
    ("double-sided", double_sided),
    ("emission", emission),
    ("normal-map", normal_map),
    ("faces", faces),
];

pub(super) fn paint(base_color: [f32; 4]) -> Material {
    let mut material = Material::default();
    material.base_color = base_color;
    material
}

pub(super) fn textured(texture: Arc<Texture>) -> Material {
    let mut material = Material::default();
    material.base_map = Some(texture.into());
    material
}

pub(super) fn with_alpha(mut material: Material, alpha: AlphaMode) -> Material {
    material.alpha = alpha;
    material
}

/// Balls that cut into one another, each with a material.
pub(super) fn cluster(studio: &mut Studio, materials: &[Material]) -> Checked {
    let places = [[-0.5, -0.35, 0.0], [0.5, -0.35, 0.1], [0.0, 0.5, -0.1]];
    materials.iter().zip(places).for_each(|(material, place)| _ = studio.add_ball(material, 0.65, place));
    Ok(())
}

/// The second ball declines an outline, and the third is the small part that must not go missing.
fn default_material(studio: &mut Studio) -> Checked {
    studio.add(&Arc::clone(&studio.ball), PLAIN, 0.8, [-0.3, 0.0, 0.0]);
    studio.add_ball(&paint([0.1, 0.4, 0.9, 1.0]), 0.5, [0.6, -0.4, 0.3]).outline = false;
    studio.add_ball(&paint([0.8, 0.1, 0.1, 0.2]), 0.2, [0.0, 0.2, 0.8]);
    Ok(())
}

/// A tint takes the place of the base colour, and multiplies the map.
pub(super) fn tints(studio: &mut Studio) -> Checked {
    let (mut skin, mut hair) = (paint([0.1, 0.1, 0.1, 1.0]), textured(textures::chequers(256, [255; 3])?));
    (skin.name, hair.name) = ("AvatarSkin_MAT".into(), "Hair_MAT".into());
    cluster(studio, &[skin, hair, paint([0.9, 0.6, 0.1, 1.0])])
}

/// Both sizes of texture, and one that needs its mipmaps.
fn base_maps(studio: &mut Studio) -> Checked {
    cluster(
        studio,
        &[textures::chequers(256, RED)?, textures::chequers(512, GREEN)?, textures::pinstripes()?].map(textured),
    )
}

fn texture_transform(studio: &mut Studio) -> Checked {
    let texture = textures::chequers(256, RED)?;
    let transforms = [
        Affine2::from_translation(Vec2::new(0.25, -3.5)),
        Affine2::from_mat2_translation(Mat2::from_cols_array(&[0.4, 0.3, -0.3, 0.4]), Vec2::new(0.3, 0.0)),
        Affine2::from_scale(Vec2::new(-2.0, 0.5)),
    ];
    let materials = transforms.map(|transform| {
        let mut material = textured(Arc::clone(&texture));
        material.base_map.iter_mut().for_each(|map| map.transform = transform);
        material
    });
    cluster(studio, &materials)
}

fn compressed_textures(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    let plain = [textures::chequers(256, RED)?, textures::chequers(512, GREEN)?, textures::spot()?];
    let [small, large, with_holes] = plain.map(|texture| textured(Arc::new(texture.compressed())));
    cluster(studio, &[small, large, with_alpha(with_holes, AlphaMode::Mask(0.5))])
}

/// The holes show what is inside and behind.
fn masked(studio: &mut Studio) -> Checked {
    studio.tolerance = Difference::CUT_OUT;
    studio.add_ball(&with_alpha(textured(textures::spot()?), AlphaMode::Mask(0.7)), 1.1, CENTRE);
    studio.add_ball(&paint([0.1, 0.2, 0.8, 1.0]), 0.7, CENTRE);
    studio.add_ball(&with_alpha(paint([1.0, 0.0, 0.0, 0.3]), AlphaMode::Mask(0.4)), 1.2, CENTRE);
    Ok(())
}

/// Panes that are listed front first, before and behind a ball.
fn blended(studio: &mut Studio) -> Checked {
    if studio.shot == Shot::Far {
        studio.tolerance = Difference::COVERAGE;
    }
    let square = meshes::square()?;
    let mut add_pane = |material: Material, size: f64, at: [f64; 3]| {
        let material = studio.script.material(&with_alpha(material, AlphaMode::Blend));
        studio.add(&square, material, size, at);
    };
    add_pane(paint([0.9, 0.05, 0.05, 0.5]), 0.5, [-0.3, 0.2, 0.9]);
    add_pane(paint([0.05, 0.1, 0.9, 0.75]), 0.6, [0.2, -0.2, 0.0]);
    studio.add_ball(&paint([0.2, 0.8, 0.2, 1.0]), 0.4, [0.3, 0.5, 0.2]);
    Ok(())
}

/// Bowls, of which only the first shows its inside.
fn double_sided(studio: &mut Studio) -> Checked {
    let bowl = meshes::ball(Studio::STEPS, true)?;
    for (double_sided, x) in [(true, -0.6), (false, 0.6)] {
        let mut material = paint([0.9, 0.5, 0.2, 1.0]);
        material.double_sided = double_sided;
        let material = studio.script.material(&material);
        studio.add(&bowl, material, 0.65, [x, 0.0, 0.0]).outline = false;
    }
    Ok(())
}

fn emission(studio: &mut Studio) -> Checked {
    let [mut plain, mut mapped, mut blinding] = [(); 3].map(|()| paint([0.05, 0.05, 0.1, 1.0]));
    (plain.emission, mapped.emission, blinding.emission) = ([0.3, 0.1, 0.0], [0.4; 3], [0.0, 2.0, 0.1]);
    mapped.emission_map = Some(textures::chequers(256, GREEN)?.into());
    studio.script.frame.style.emission_scale = 2.0;
    cluster(studio, &[plain, mapped, blinding])
}

fn normal_map(studio: &mut Studio) -> Checked {
    let map = TextureMap::from(textures::facets()?);
    let materials = [1.0, 0.3, -1.0].map(|scale| {
        let mut material = paint([0.9, 0.8, 0.7, 1.0]);
        (material.normal_map, material.normal_scale) = (Some(map.clone()), scale);
        material
    });
    studio.script.frame.style.first_shade.color = Vec3::splat(0.25);
    studio.script.frame.style.second_shade.color = Vec3::splat(0.08);
    cluster(studio, &materials)
}

/// Each feature lies exactly on a head of its own.
fn faces(studio: &mut Studio) -> Checked {
    let (cap, picture, mask) = (meshes::cap(Studio::STEPS)?, textures::spot()?, textures::half_mask()?);
    let features = [
        (FaceFeature::Eyes, Some(&mask), [-0.6, 0.6, 0.0]),
        (FaceFeature::Eyes, None, [0.6, 0.6, 0.0]),
        (FaceFeature::Eyebrows, None, [-0.6, -0.6, 0.0]),
        (FaceFeature::Mouth, Some(&mask), [0.6, -0.6, 0.0]),
    ];
    for (feature, mask, place) in features {
        let face = Face::new(Arc::clone(&picture), mask.cloned());
        let surface = Surface::face(&face, feature, |texture| studio.script.texture(texture));
        let material = studio.script.surface(surface);
        studio.add(&cap, material, 0.6, place);
        studio.add_ball(&paint([0.05, 0.05, 0.08, 1.0]), 0.6, place);
    }
    Ok(())
}

/// Textures arrive a few a frame, in both sizes, until arrays have had to grow; then most give way to new ones.
pub(super) fn texture_reuse(trial: &mut Trial<'_>) -> Checked {
    const TILES: u32 = 48;
    let mut script = Script::new(4 * TILES);
    let binding = script.bind(&mut trial.dice, &meshes::square()?, identity);
    let view = View::orthographic(DVec3::ZERO, DVec3::NEG_Z, 15.0, 10.0, [320, 240])?;
    let mut palette = Vec::new();
    for side in [256, 256, 256, 256, 256, 512, 512] {
        palette.push(textures::chequers(side, [(); 3].map(|()| trial.dice.below(256) as u8))?);
    }
    let mut instances = Vec::new();
    for step in 0..2 * TILES {
        // Every fourth tile keeps its first texture throughout.
        let tile = step % TILES;
        let (texture, material, avatar) = (TextureHandle(tile), MaterialHandle(tile + 1), AvatarSlot(tile));
        if step < TILES {
            let place = Vec3::new((tile % 8) as f32 - 3.5, (tile / 8) as f32 - 2.5, -1.0) * 2.5;
            instances.push(Instance::new(avatar, place, Quat::IDENTITY, 1.0, 2.0));
        } else if tile.is_multiple_of(4) {
            continue;
        } else {
            let gone =
                [Command::RemoveAvatar(avatar), Command::DestroyMaterial(material), Command::DestroyTexture(texture)];
            script.frame.commands.extend(gone);
        }
        let image = trial.dice.pick(&palette);
        script.push(Command::CreateTexture(texture, Arc::clone(&image)));
        script.push(Command::CreateMaterial(material, Arc::new(Surface::cel(&textured(image), |_| texture))));
        script.dress(tile, 0, vec![Part::new(binding, material, 4 * tile)]);
        script.pose(&mut trial.dice, tile, 1, identity);
        if tile % 4 == 3 {
            script.frame.views.push(ViewDraw::new(view, instances.clone()));
            script.send(trial)?;
        }
        if tile == TILES - 1 {
            trial.check_picture(0, Difference::NEAR)?;
        }
    }
    Ok(())
}

/// Three panes on three avatars, listed in every order.
pub(super) fn blending_between_avatars(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::new(12);
    let binding = script.bind(&mut trial.dice, &meshes::square()?, identity);
    for (slot, color) in (0..).zip([[0.9, 0.0, 0.0, 0.6], [0.0, 0.9, 0.0, 0.4], [0.0, 0.0, 0.9, 0.7]]) {
        let mut material = with_alpha(textured(textures::spot()?), AlphaMode::Blend);
        (material.base_color, material.double_sided) = (color, slot == 1);
        let part = Part::new(binding, script.material(&material), 4 * slot);
        script.dress(slot, 0, vec![part]);
        script.pose(&mut trial.dice, slot, 1, identity);
    }
    let view = View::perspective(DVec3::ZERO, DVec3::NEG_Z, 0.6, [160; 2])?;
    for depths in [[4, 5, 6], [4, 6, 5], [5, 4, 6], [5, 6, 4], [6, 4, 5], [6, 5, 4_u8]] {
        let pane = |(slot, depth): (u32, u8)| {
            let place = Vec3::new(0.3 * slot as f32 - 0.3, 0.0, -f32::from(depth));
            Instance::new(AvatarSlot(slot), place, Quat::IDENTITY, 1.0, 2.0)
        };
        script.frame.views.push(ViewDraw::new(view, (0..).zip(depths).map(pane).collect()));
        script.send(trial)?;
        trial.check_picture(0, Difference::NEAR)?;
    }
    Ok(())
}
