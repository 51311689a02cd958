//! MToon, from VRM 1.0 and 0.x.

use glam::Vec2;
use serde_json::{Value, json};
use throng_core::{AlphaMode, AssetErrorKind, Limits, Outline};

use super::fixture::*;
use super::materials::{first_texel, material};

/// Texture `n` is all of the shade `n`.
fn with_textures() -> Fixture {
    let mut fixture = Fixture::textured(&png([0; 4]));
    (1..=6).for_each(|shade| _ = fixture.texture(&png([shade; 4])));
    fixture.attribute("COLOR_0", F32, &[[1.0_f32, 0.0, 0.0]; 3]);
    fixture
}

fn legacy(properties: Value) -> Fixture {
    let mut fixture = with_textures();
    fixture.json["extensions"] = json!({"VRM": {"materialProperties": [properties]}});
    fixture
}

#[track_caller]
fn assert_near(got: &[f32], expected: &[f32]) {
    assert!(got.len() == expected.len() && got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{got:?}");
}

#[test]
fn every_input_of_version_one_arrives() {
    let mut fixture = with_textures();
    fixture.json["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}, "VRMC_materials_mtoon": {
        "transparentWithZWrite": true, "renderQueueOffsetNumber": 3,
        "shadeColorFactor": [1, 2, 3], "shadingShiftFactor": 4, "shadeMultiplyTexture": {"index": 1},
        "matcapFactor": [5, 6, 7], "shadingShiftTexture": {"index": 2, "scale": 8}, "matcapTexture": {"index": 3},
        "parametricRimColorFactor": [9, 10, 11], "parametricRimFresnelPowerFactor": 12,
        "outlineColorFactor": [13, 14, 15], "outlineLightingMixFactor": 16, "shadingToonyFactor": 17,
        "parametricRimLiftFactor": 18, "rimLightingMixFactor": 19, "rimMultiplyTexture": {"index": 4},
        "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.02, "outlineWidthMultiplyTexture": {"index": 5},
        "uvAnimationScrollXSpeedFactor": 21, "uvAnimationScrollYSpeedFactor": 22,
        "uvAnimationRotationSpeedFactor": 23, "uvAnimationMaskTexture": {"index": 6},
    }});
    let model = fixture.import();
    let (read, toon) = (material(&model), material(&model).toon.as_ref().unwrap());
    let expected: Vec<_> = (1..=19_u8).map(f32::from).chain([0.02, 21.0, 22.0, 23.0, 0.0]).collect();
    assert_near(toon.factors().as_flattened(), &expected);
    assert_eq!(toon.maps().map(|map| first_texel(&map.unwrap().texture)[0]), [1, 2, 3, 4, 5, 6]);
    assert_eq!((read.unlit, read.outline, read.blend_order), (false, Outline::Always, -496));
    assert!(model.parts()[0].mesh.colors().is_empty());
}

#[test]
fn version_zero_is_converted() {
    let model = legacy(json!({
        "shader": "VRM/MToon",
        "renderQueue": 3002,
        "floatProperties": {
            "_BlendMode": 2, "_CullMode": 0, "_ShadeShift": -0.5, "_ShadeToony": 0.6, "_RimLift": null,
            "_OutlineWidthMode": 1, "_OutlineWidth": 0.5, "_UvAnimScrollY": 2, "_UvAnimRotation": 0.5,
        },
        "vectorProperties": {"_Color": [0.5, 1, 0, 0.5], "_ShadeColor": [1, 0.5, 0, 1], "_MainTex": [0.1, 0.2, 2, 0.5]},
        "textureProperties": {"_MainTex": 1, "_SphereAdd": 2, "_RimTexture": -1},
    }))
    .import();
    let (read, toon) = (material(&model), material(&model).toon.as_ref().unwrap());
    assert_eq!((read.alpha, read.double_sided, read.blend_order), (AlphaMode::Blend, true, 2));
    assert_near(&[&read.base_color[..], &toon.shade_color].concat(), &[0.214, 1.0, 0.0, 0.5, 1.0, 0.214, 0.0]);
    let numbers = [toon.toony, toon.shift, toon.outline_width, toon.outline_lighting, toon.scroll.y, toon.spin];
    assert_near(&numbers, &[0.7, 0.2, 0.005, 0.0, -2.0, std::f32::consts::PI]);
    let shades = toon.maps().map(|map| map.map(|map| first_texel(&map.texture)[0]));
    assert_eq!(shades, [Some(1), None, Some(2), None, None, None]);
    let corners =
        [&read.base_map, &toon.matcap_map].map(|map| map.as_ref().unwrap().transform.transform_point2(Vec2::ONE));
    assert_near(corners.map(|corner| corner.to_array()).as_flattened(), &[2.1, 0.8, 1.0, 1.0]);
}

#[test]
fn the_other_shaders_of_version_zero_are_unlit_or_gltfs_own() {
    for (shader, unlit, alpha) in
        [("VRM/UnlitCutout", true, AlphaMode::Mask(0.5)), ("VRM_USE_GLTFSHADER", false, AlphaMode::Opaque)]
    {
        let model = legacy(json!({"shader": shader})).import();
        assert_eq!(
            (material(&model).unlit, material(&model).alpha, material(&model).toon.is_none()),
            (unlit, alpha, true)
        );
    }
}

#[test]
fn a_bad_material_is_refused() {
    for (properties, cause) in [
        (json!({"shader": "VRM/MToon", "textureProperties": {"_ShadeTexture": 99}}), "texture 99"),
        (json!({"shader": "VRM/MToon", "floatProperties": {"_RimLift": 1e300}}), "NaN or infinity"),
    ] {
        let error = import(&legacy(properties).glb(), Limits::default()).unwrap_err();
        assert!(error.kind() == AssetErrorKind::Invalid && error.cause().contains(cause), "{error}");
    }
}
