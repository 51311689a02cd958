//! Materials and images.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec2;
use image::ImageFormat;
use serde_json::json;
use throng_content::Importer;
use throng_core::{AlphaMode, Material, Model, Texture, TextureRole, Tint};

use super::fixture::*;

pub(super) fn material(model: &Model) -> &Material {
    &model.parts()[0].material
}

pub(super) fn base_texture(model: &Model) -> &Arc<Texture> {
    &material(model).base_map.as_ref().unwrap().texture
}

pub(super) fn first_texel(texture: &Texture) -> [u8; 4] {
    *texture.mips().next().unwrap().first_chunk().unwrap()
}

#[test]
fn the_default_material_is_white_and_opaque() {
    let model = Fixture::triangle().import();
    let material = material(&model);
    assert_eq!((material.base_color, material.alpha, material.double_sided), ([1.0; 4], AlphaMode::Opaque, false));
    assert_eq!((material.emission, material.textures().count()), ([0.0; 3], 0));
}

#[test]
fn every_input_arrives() {
    let mut fixture = Fixture::textured(&png([255, 0, 0, 255]));
    let (glow, bumps) = (fixture.texture(&png([0, 255, 0, 255])), fixture.texture(&png([128, 128, 255, 255])));
    fixture.json["materials"][0] = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.125], "baseColorTexture": {"index": 0}},
        "alphaMode": "MASK",
        "doubleSided": true,
        "emissiveFactor": [1, 0.5, 0],
        "emissiveTexture": {"index": glow},
        "normalTexture": {"index": bumps, "scale": 2},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    });
    let model = fixture.import();
    let read = material(&model);
    assert_eq!((read.tint(), read.base_color), (None, [0.5, 0.25, 1.0, 0.125]));
    assert_eq!((read.alpha, read.double_sided), (AlphaMode::Mask(0.5), true));
    assert_eq!((read.emission, read.normal_scale), ([4.0, 2.0, 0.0], 2.0));
    let texels: Vec<_> = read.textures().map(|texture| first_texel(texture)).collect();
    assert_eq!(texels, [[255, 0, 0, 255], [0, 255, 0, 255], [128, 128, 255, 255]]);
    assert!(model.parts()[0].mesh.has_tangents());

    fixture.json["materials"][0]["alphaCutoff"] = json!(0.75);
    assert_eq!(material(&fixture.import()).alpha, AlphaMode::Mask(0.75));
    fixture.json["materials"][0]["alphaMode"] = json!("BLEND");
    assert_eq!(material(&fixture.import()).alpha, AlphaMode::Blend);

    // A tint replaces the factor's alpha too, which leaves nothing here to blend.
    fixture.json["materials"][0]["name"] = json!("AvatarSkin_MAT.003");
    fixture.push("nodes", json!({"name": "Avatar_Hips"}));
    let model = fixture.import();
    let read = material(&model);
    assert_eq!((read.tint(), read.base_color[3], read.alpha), (Some(Tint::Skin), 1.0, AlphaMode::Opaque));

    fixture.json["materials"][0]["extensions"] =
        json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1]}});
    assert_eq!(material(&fixture.import()).base_color, [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn a_texture_transform_scales_turns_moves_and_picks_the_uv_set() {
    let mut fixture = Fixture::textured(&png([255; 4]));
    fixture.attribute("TEXCOORD_1", U8, &[[255_u8, 0]; 3])["normalized"] = json!(true);
    let transform = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 2], "texCoord": 1});
    fixture.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": transform});
    let model = fixture.import();
    assert_eq!(model.parts()[0].mesh.uvs(), [[1.0, 0.0]; 3]);
    let transform = material(&model).base_map.as_ref().unwrap().transform;
    assert!(transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(0.0, 0.5), 1e-6));
    assert!(transform.transform_point2(Vec2::Y).abs_diff_eq(Vec2::new(2.0, 1.0), 1e-6));
}

#[test]
fn each_format_gives_its_colour_and_original_size() {
    let color = [200, 100, 50, 255];
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let mut fixture = Fixture::textured(&image(30, 20, color, format));
        if format == ImageFormat::WebP {
            fixture.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
        }
        let model = fixture.import();
        let texel = first_texel(base_texture(&model));
        assert!(texel.iter().zip(color).all(|(got, wanted)| got.abs_diff(wanted) <= 2), "{format:?}: {texel:?}");
        assert_eq!(base_texture(&model).source_size(), [30, 20]);
    }
}

#[test]
fn an_image_is_shared_between_files_and_freed_with_the_last() {
    let (importer, image) = (Importer::default(), png([1, 2, 3, 255]));
    let model = importer.clone().model(NAME, &Fixture::textured(&image).glb(), &no_files).unwrap();
    let loose = importer.texture("loose.png", &image, TextureRole::Color).unwrap();
    assert!(Arc::ptr_eq(base_texture(&model), &loose));
    assert!(!Arc::ptr_eq(&importer.texture("loose.png", &image, TextureRole::Data).unwrap(), &loose));
    let watcher = Arc::downgrade(&loose);
    drop((model, loose));
    assert_eq!(watcher.strong_count(), 0);
}
