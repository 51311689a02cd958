//! Files that break the rules, or ask for more than they hold.

use image::ImageFormat;
use serde_json::{Value, json};
use throng_core::AssetErrorKind::{self, Invalid, NotFound, OverLimit, Unsupported};
use throng_core::{LEVEL_COUNT, Limits, MeshVertex};
use throng_test_kit::peak_bytes;

use super::fixture::*;

const MEMORY_CAP: usize = 2 << 20;
const HUGE: u64 = 4_000_000_000;

#[track_caller]
fn assert_refused_within(bytes: &[u8], limits: Limits, kind: AssetErrorKind, cause: &str) {
    let (result, peak) = peak_bytes(|| import(bytes, limits));
    let error = result.err().unwrap_or_else(|| panic!("not refused: {cause}"));
    assert_eq!((error.asset(), error.kind()), (NAME, kind), "{error}");
    assert!(error.cause().contains(cause), "{error} lacks {cause:?}");
    assert!(peak < MEMORY_CAP, "{error} took {peak} bytes");
}

#[track_caller]
fn assert_refused(fixture: &Fixture, kind: AssetErrorKind, cause: &str) {
    assert_refused_within(&fixture.glb(), Limits::default(), kind, cause);
}

fn changed(mut fixture: Fixture, pointer: &str, value: Value) -> Fixture {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    fixture.json.pointer_mut(parent).unwrap()[key] = value;
    fixture
}

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

#[test]
fn broken_rules_are_named() {
    let cases = [
        ("/asset/version", json!("1.0"), Unsupported, "version 1.0"),
        ("/extensionsRequired", json!(["EXT_texture_avif"]), Unsupported, "EXT_texture_avif"),
        ("/nodes/0/mesh", json!(9), Invalid, "mesh 9 does not exist"),
        ("/nodes/0/mesh", json!(-1), Invalid, "line 1"),
        ("/nodes/0/skin", json!(9), Invalid, "skin 9 does not exist"),
        ("/nodes/2/children", json!([1]), Invalid, "cycle"),
        ("/nodes/0/children", json!([0]), Invalid, "cycle"),
        ("/nodes/0/children", json!([2]), Invalid, "more than one parent"),
        ("/nodes/0/children", json!([9]), Invalid, "node 9 does not exist"),
        ("/nodes/1/scale", json!([1e39, 1, 1]), Invalid, ""),
        ("/scenes", json!([{"nodes": [9]}]), Invalid, "node 9 does not exist"),
        ("/skins/0/joints", json!([1, 9]), Invalid, "node 9 does not exist"),
        ("/skins/0/joints", json!([1]), Invalid, "joint"),
        ("/skins/0/joints", json!([1, 2, 0]), Invalid, "fewer inverse bind matrices"),
        ("/accessors/0/byteOffset", json!(4), Invalid, "past its buffer view"),
        ("/accessors/0/byteOffset", json!(u64::MAX), Invalid, "past its buffer view"),
        ("/accessors/0/componentType", json!(7), Invalid, "component type 7"),
        ("/accessors/0/type", json!("VEC2"), Invalid, "Vec2 where Vec3"),
        ("/accessors/2/count", json!(HUGE), Invalid, "JOINTS_0 has 4000000000 values"),
        ("/accessors/5/count", json!(HUGE), Invalid, "4000000000 values for 2 key times"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), Invalid, "past the end of buffer 0"),
        ("/bufferViews/0/byteStride", json!(4), Invalid, "larger than its stride"),
        ("/bufferViews/0/byteStride", json!(u64::MAX), Invalid, "past its buffer view"),
        ("/buffers/0/uri", json!("../secret.bin"), Invalid, "outside the model's folder"),
        ("/buffers/0/uri", json!("gone.bin"), NotFound, "gone.bin"),
        ("/buffers/0/uri", json!("data:;base64,!"), Invalid, "base64"),
        ("/meshes/0/primitives/0/material", json!(9), Invalid, "material 9 does not exist"),
        ("/meshes/0/primitives/0/mode", json!(9), Invalid, "mode 9"),
        ("/meshes/0/primitives/0/indices", json!(4), Invalid, "unsigned integers"),
        ("/animations/0/channels/0/sampler", json!(9), Invalid, "sampler 9 does not exist"),
        ("/animations/0/channels/0/target/node", json!(9), Invalid, "node 9 does not exist"),
    ];
    for (pointer, value, kind, cause) in cases {
        assert_refused(&changed(Fixture::skinned(), pointer, value), kind, cause);
    }
}

#[test]
fn other_files_are_refused() {
    let whole = Fixture::triangle().glb();
    let files: [(&[u8], &str); 5] = [
        (b"", "not a glTF"),
        (&png([0; 4]), "not a glTF"),
        (b"{}", "asset.version"),
        (b"version https://git-lfs", "Git LFS pointer"),
        (&whole[..whole.len() - 1], "cut short"),
    ];
    for (bytes, cause) in files {
        assert_refused_within(bytes, Limits::default(), Invalid, cause);
    }
}

#[test]
fn numbers_that_are_not_finite_are_refused_wherever_they_are() {
    let fixture = Fixture::skinned();
    // Positions, inverse binds, weights, key times and key values.
    for view in [0, 1, 3, 4, 5] {
        for number in [f32::NAN, f32::INFINITY] {
            let mut fixture = fixture.clone();
            let offset = fixture.json["bufferViews"][view]["byteOffset"].as_u64().unwrap() as usize;
            fixture.binary[offset..offset + 4].copy_from_slice(&number.to_le_bytes());
            assert_refused(&fixture, Invalid, "");
        }
    }
}

#[test]
fn an_index_past_the_vertices_is_refused() {
    let mut fixture = Fixture::triangle();
    fixture.primitive()["indices"] = json!(fixture.accessor(U32, &[[0_u32], [1], [3]]));
    assert_refused(&fixture, Invalid, "3");
}

#[test]
fn accessors_without_data_cannot_ask_for_memory() {
    let empty = |component, shape| json!({"componentType": component, "type": shape, "count": HUGE});
    for (accessor, shape, cause) in [(0, "VEC3", "vertices"), (1, "MAT4", "inverse bind"), (4, "SCALAR", "keys")] {
        let mut fixture = Fixture::skinned();
        fixture.json["accessors"][accessor] = empty(F32, shape);
        assert_refused(&fixture, OverLimit, cause);
    }
    let mut fixture = Fixture::triangle();
    fixture.primitive()["indices"] = json!(fixture.push("accessors", empty(U32, "SCALAR")));
    assert_refused(&fixture, OverLimit, "triangles");
}

#[test]
fn a_zero_stride_does_not_repeat_an_element() {
    let fixture = changed(Fixture::triangle(), "/bufferViews/0/byteStride", json!(0));
    assert_eq!(fixture.import().parts().len(), 1);
    assert_refused(&changed(fixture, "/accessors/0/count", json!(30_000)), Invalid, "past its buffer view");
}

#[test]
fn sparse_data_stays_inside_its_accessor() {
    let mut fixture = Fixture::triangle();
    let indices = json!({"bufferView": fixture.view(&[3]), "componentType": U8});
    let sparse = |count: u64| json!({"count": count, "indices": indices, "values": {"bufferView": 0}});
    assert_refused(&changed(fixture.clone(), "/accessors/0/sparse", sparse(1)), Invalid, "past its end");
    assert_refused(&changed(fixture, "/accessors/0/sparse", sparse(HUGE)), Invalid, "sparse count");
}

#[test]
fn every_use_of_shared_data_counts() {
    let instanced = changed(Fixture::triangle(), "/nodes", json!(vec![json!({"mesh": 0}); 200]));
    assert_refused(&instanced, OverLimit, "parts");
    let few = changed(Fixture::triangle(), "/nodes", json!(vec![json!({"mesh": 0}); 4])).glb();
    assert_refused_within(&few, limits(|limits| limits.vertices = 11), OverLimit, "12 vertices");
    assert_refused_within(&few, limits(|limits| limits.triangles = 3), OverLimit, "4 triangles");

    let mut replayed = Fixture::skinned();
    replayed.json["animations"] = json!(vec![replayed.json["animations"][0].clone(); 6]);
    assert_refused_within(&replayed.glb(), limits(|limits| limits.keys = 10), OverLimit, "12 keys");

    let mut tiled = Fixture::textured(&png([0; 4]));
    for material in 1..20 {
        let source = tiled.push("images", tiled.json["images"][0].clone());
        let index = tiled.push("textures", json!({"source": source}));
        tiled.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}}));
        let primitive = json!({"attributes": tiled.primitive()["attributes"], "material": material});
        tiled.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
    }
    // The first image has a header and no pixels, so decoding it would give another error.
    let whole = png([0; 4]);
    tiled.json["images"][0]["bufferView"] = json!(tiled.view(&whole[..whole.len() - 20]));
    assert_refused_within(&tiled.glb(), limits(|limits| limits.image_side = 4), OverLimit, "pixels in all images");
}

#[test]
fn meshopt_sizes_are_checked_before_the_decoder_sees_them() {
    let cases = [
        ("ATTRIBUTES", "NONE", 12, HUGE, OverLimit, "bytes to unpack"),
        ("ATTRIBUTES", "NONE", 0, 3, Invalid, "stride"),
        ("ATTRIBUTES", "NONE", 6, 3, Invalid, "stride"),
        ("ATTRIBUTES", "NONE", 260, 3, Invalid, "stride"),
        ("ATTRIBUTES", "NONE", 12, 3, Invalid, "corrupt"),
        ("TRIANGLES", "NONE", 2, 4, Invalid, "count"),
        ("INDICES", "NONE", 3, 3, Invalid, "stride"),
    ];
    for (mode, filter, stride, count, kind, cause) in cases {
        let packing = json!({"buffer": 0, "byteLength": 36, "byteStride": stride, "count": count, "mode": mode, "filter": filter});
        let extensions = json!({"EXT_meshopt_compression": packing});
        assert_refused(&changed(Fixture::triangle(), "/bufferViews/0/extensions", extensions), kind, cause);
    }
}

#[test]
fn the_shape_of_the_file_is_limited() {
    let glb = Fixture::skinned().glb();
    assert_refused_within(&glb, limits(|limits| limits.file_bytes = 100), OverLimit, "bytes");
    assert_refused_within(&glb, limits(|limits| limits.nodes = 2), OverLimit, "3 nodes");
    assert_refused_within(&glb, limits(|limits| limits.node_depth = 1), OverLimit, "levels of nodes");
    assert_refused_within(&glb, limits(|limits| limits.joints = 1), OverLimit, "joints");
    assert_refused_within(&glb, limits(|limits| limits.clip_seconds = 1.0), OverLimit, "lasts 2 s");
    let nested = format!(r#"{{"extras":{}"#, "[".repeat(100_000));
    assert_refused_within(nested.as_bytes(), Limits::default(), OverLimit, "nesting");
    for filler in ["{},", "[],"] {
        let crowded = format!(r#"{{"materials":[{}{{}}]}}"#, filler.repeat(600_000));
        assert_refused_within(crowded.as_bytes(), Limits::default(), OverLimit, "JSON objects");
    }
}

#[test]
fn the_default_limits_keep_a_model_under_384_mib() {
    let limits = Limits::default();
    let model = Fixture::textured(&image(512, 1, [0; 4], ImageFormat::Png)).import();
    let texture = model.parts()[0].material.textures().next().unwrap().bytes();
    // Tangents may give each corner a vertex of its own, and each level may have its own list.
    let vertex = size_of::<MeshVertex>() + size_of::<[f32; 2]>();
    let triangle = 3 * (vertex + usize::from(LEVEL_COUNT) * size_of::<u32>());
    let cubic_key = size_of::<f32>() + 3 * size_of::<[f32; 4]>();
    let most =
        limits.texture_bytes.max(limits.textures * texture) + limits.triangles * triangle + limits.keys * cubic_key;
    assert!(most < 384 << 20, "{most}");
}

#[test]
fn a_huge_name_is_not_copied_into_every_part() {
    let mut fixture = changed(Fixture::triangle(), "/nodes", json!(vec![json!({"mesh": 0}); 100]));
    fixture.push("materials", json!({"name": "é".repeat(100_000)}));
    fixture.primitive()["material"] = json!(0);
    let glb = fixture.glb();
    let (model, peak) = peak_bytes(|| import(&glb, Limits::default()));
    assert!(model.is_ok() && peak < MEMORY_CAP, "{peak}");
}

#[test]
fn images_are_measured_before_they_are_decoded() {
    let mut jpeg = image(8, 8, [0; 4], ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x3F, 0xFF, 0x3F, 0xFF]);
    // A canvas of one pixel around a lossy frame of 16383 × 16383.
    let webp = b"RIFF\x30\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0\0\0\0\0\0\0VP8 \x12\0\0\0\x10\x01\0\x9D\x01\x2A\xFF\x3F\xFF\x3F\0\0\0\0\0\0\0\0";
    for image in
        [image(5000, 1, [0; 4], ImageFormat::Png), image(1, 5000, [0; 4], ImageFormat::WebP), jpeg, webp.to_vec()]
    {
        assert_refused(&Fixture::textured(&image), OverLimit, "the limit is 4096");
    }
}

#[test]
fn a_broken_texture_is_an_error() {
    let whole = png([1, 2, 3, 4]);
    assert_refused(&Fixture::textured(&whole[..whole.len() - 20]), Invalid, "image_0: cannot decode");
    assert_refused(&Fixture::textured(b"not an image"), Invalid, "not a PNG, JPEG or WebP");
    assert_refused(&Fixture::textured(b"GIF89a"), Unsupported, "Gif");
}

#[test]
fn names_cannot_put_control_characters_into_messages() {
    let mut fixture = changed(Fixture::triangle(), "/nodes/0/name", json!("a\u{1b}[2J\nb"));
    fixture.attribute("NORMAL", F32, &[[0.0_f32; 3]; 3]);
    assert!(fixture.import().warnings()[0].starts_with(r"a\u{1b}[2J\nb: "));
    fixture.attribute("TEXCOORD_0", F32, &[[f32::NAN; 2]; 3]);
    assert_refused(&fixture, Invalid, r"a\u{1b}[2J\nb: ");
}
