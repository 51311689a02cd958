//! What ordinary files have and Decentraland's client ignores; missing images; and the size of textures.

use image::ImageFormat;
use serde_json::json;
use throng_content::Importer;
use throng_core::{AlphaMode, AssetError, AssetErrorKind, Limits, Outline, TextureFilter, Tint, Wrap};

use super::fixture::*;
use super::materials::{base_texture, material};

fn on_decentralands_rig(mut fixture: Fixture) -> Fixture {
    fixture.push("nodes", json!({"name": "Avatar_Hips"}));
    fixture
}

#[test]
fn only_files_on_decentralands_rig_are_tinted_by_name_and_lose_their_vertex_colours() {
    let mut ordinary = Fixture::textured(&png([255; 4]));
    ordinary.json["materials"][0]["name"] = json!("Skinny_Fit_Kit");
    ordinary.json["nodes"][0]["name"] = json!("Avatar_Head");
    ordinary.attribute("COLOR_0", F32, &[[1.0_f32, 0.0, 0.0]; 3]);
    let wearable = on_decentralands_rig(ordinary.clone());
    let mut exported = wearable.clone();
    exported.json["extensions"] = json!({"VRM": {}});
    let red = &[[u16::MAX, 0, 0, u16::MAX]; 3][..];
    for (fixture, tint, colors) in [(ordinary, None, red), (wearable, Some(Tint::Skin), &[]), (exported, None, red)] {
        let model = fixture.import();
        assert_eq!((material(&model).tint(), model.parts()[0].mesh.colors()), (tint, colors));
    }
}

#[test]
fn each_map_reads_its_own_set_of_coordinates() {
    let mut fixture = Fixture::textured(&png([255; 4]));
    fixture.attribute("TEXCOORD_1", F32, &[[0.25_f32, 0.5]; 3]);
    fixture.attribute("TEXCOORD_2", F32, &[[0.75_f32, 0.5]; 3]);
    fixture.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = json!(2);
    fixture.json["materials"][0]["emissiveTexture"] = json!({"index": 0, "texCoord": 1});
    let model = fixture.import();
    let mesh = &model.parts()[0].mesh;
    assert_eq!((mesh.uvs()[0], mesh.second_uvs()[0], model.warnings()), ([0.75, 0.5], [0.25, 0.5], &[][..]));
    let maps = [&material(&model).base_map, &material(&model).emission_map];
    assert_eq!(maps.map(|map| map.as_ref().unwrap().uses_second_uvs), [false, true]);

    fixture.json["materials"][0]["normalTexture"] = json!({"index": 0});
    assert!(fixture.import().warnings().iter().any(|warning| warning.contains("more than two UV sets")));
}

#[test]
fn samplers_and_extensions_apply_except_on_decentralands_rig() {
    let mut fixture = Fixture::textured(&png([255, 0, 0, 100]));
    fixture.json["samplers"] = json!([{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}]);
    fixture.json["textures"][0]["sampler"] = json!(0);
    fixture.json["materials"][0]["alphaMode"] = json!("BLEND");
    fixture.json["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
    let read = |fixture: Fixture| {
        let model = fixture.import();
        let (read, map) = (material(&model), material(&model).base_map.as_ref().unwrap());
        (map.wrap, map.texture.filter(), read.unlit, read.has_solid_areas, read.outline)
    };
    assert_eq!(
        read(fixture.clone()),
        ([Wrap::Clamp, Wrap::Mirror], TextureFilter::Nearest, true, true, Outline::Never)
    );
    let as_in_the_client = ([Wrap::Repeat; 2], TextureFilter::Linear, false, false, Outline::Always);
    assert_eq!(read(on_decentralands_rig(fixture)), as_in_the_client);
}

#[test]
fn a_single_sided_sheet_has_no_outline_to_fill_its_back() {
    assert_eq!(material(&Fixture::triangle().import()).outline, Outline::Never);
}

#[test]
fn glass_is_blended_and_the_darker_it_is_the_more_it_hides() {
    let transmission = |shade: f32| {
        let mut fixture = Fixture::textured(&png([255; 4]));
        fixture.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([shade, shade, shade, 1]);
        fixture.json["materials"][0]["extensions"] = json!({"KHR_materials_transmission": {"transmissionFactor": 1}});
        let model = fixture.import();
        assert_eq!((material(&model).alpha, material(&model).has_solid_areas), (AlphaMode::Blend, false));
        material(&model).transmission
    };
    assert_eq!([1.0, 0.25].map(transmission), [0.85, 0.425]);
}

#[test]
fn only_a_cut_out_loses_the_colour_under_alpha_zero() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let strands =
        image::RgbaImage::from_fn(256, 256, |x, _| if x % 2 == 0 { [9, 0, 0, 255] } else { [0, 9, 0, 0] }.into());
    strands.write_to(&mut bytes, ImageFormat::Png).unwrap();
    for (mode, hidden) in [("OPAQUE", [0, 9, 0, 0]), ("MASK", [9, 0, 0, 0]), ("BLEND", [9, 0, 0, 0])] {
        let mut fixture = Fixture::textured(bytes.get_ref());
        fixture.json["materials"][0]["alphaMode"] = json!(mode);
        assert_eq!(base_texture(&fixture.import()).mips().next().unwrap()[4..8], hidden, "{mode}");
    }
}

#[test]
fn a_missing_image_is_left_out_but_an_outage_is_an_error() {
    let mut fixture = Fixture::textured(&png([255; 4]));
    let image = fixture.push("images", json!({"uri": "glow.png"}));
    let index = fixture.push("textures", json!({"source": image}));
    fixture.json["materials"][0]["emissiveTexture"] = json!({"index": index});
    fixture.json["materials"][0]["emissiveFactor"] = json!([1, 1, 1]);
    let model = fixture.import();
    assert_eq!((material(&model).textures().count(), material(&model).emission), (1, [0.0; 3]));
    assert!(model.warnings()[0].contains("glow.png"), "{:?}", model.warnings());

    let outage = |path: &str| Err(AssetError::new(path, AssetErrorKind::Unavailable, "no answer"));
    let error = Importer::default().model(NAME, &fixture.glb(), &outage).unwrap_err();
    assert_eq!(error.kind(), AssetErrorKind::Unavailable);
}

#[test]
fn textures_keep_their_size_until_a_models_limit_and_then_the_largest_lose_some() {
    let mut fixture = Fixture::textured(&image(1024, 256, [255; 4], ImageFormat::Png));
    fixture.json["materials"][0]["normalTexture"] = json!({"index": 0});
    for (mebibytes, sides) in [(11, [1024, 1024]), (7, [1024, 512]), (0, [512, 512])] {
        let mut limits = Limits::default();
        limits.texture_bytes = mebibytes << 20;
        let model = import(&fixture.glb(), limits).unwrap();
        assert_eq!(material(&model).textures().map(|texture| texture.side()).collect::<Vec<_>>(), sides);
    }
}

#[test]
fn a_materials_extras_name_its_colour_slots_and_its_print() {
    let mut fixture = Fixture::textured(&png([255; 4]));
    let (mask, digits) = (fixture.texture(&png([255, 0, 0, 255])), fixture.texture(&png([0, 0, 255, 255])));
    let atlas = json!({"index": digits, "extensions": {"KHR_texture_transform": {"scale": [4, 4]}}});
    let print = json!({"name": "number", "atlas": atlas, "grid": [10, 5]});
    let with_extras = |extras| {
        let mut fixture = fixture.clone();
        fixture.json["materials"][0]["extras"] = extras;
        fixture.import()
    };
    let model = with_extras(json!({"throng": {"slots": ["shirt", "trim"], "mask": {"index": mask}, "print": print}}));
    let paint = material(&model).paint.as_ref().unwrap();
    let print = paint.print.as_ref().unwrap();
    assert_eq!(paint.slots, ["shirt", "trim", ""]);
    assert_eq!((print.name.as_str(), print.grid, print.atlas.transform.matrix2.x_axis.x), ("number", [10, 5], 4.0));
    assert_ne!(paint.mask.as_ref().unwrap().texture.id(), print.atlas.texture.id());

    for (extras, warnings) in [(json!("a note"), 0), (json!({"tool": 1}), 0), (json!({"throng": {"slots": 1}}), 1)] {
        let model = with_extras(extras);
        assert_eq!((material(&model).paint.is_some(), model.warnings().len()), (false, warnings));
    }
}
