//! The inputs that fuzzing starts from.

mod compressed;
mod humanoid;
mod packing;

use std::io::{Cursor, Write};
use std::path::Path;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use throng_content::{BuiltinSource, Importer};
use throng_core::{Asset, Emote, Item, MemorySource, PreparedAsset, Urn};
use throng_pack::Baker;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub use packing::split;
use packing::{bytes_of, loose};

/// Larger seeds make every run slow, and reach nothing new.
const LARGEST_SEED_BYTES: usize = 40_000;

/// Fills `corpus/<target>`, unless an earlier run has.
pub fn sow(target: &str, seeds: fn() -> Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    if !folder.join("seed-0").exists() {
        std::fs::create_dir_all(&folder).unwrap();
        let seeds = seeds();
        assert!(!seeds.is_empty(), "random bytes alone never get past a header");
        for (number, seed) in seeds.into_iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

fn builtin(ending: &str) -> impl Iterator<Item = Vec<u8>> {
    let wanted = move |(path, bytes): &(String, Vec<u8>)| path.ends_with(ending) && bytes.len() <= LARGEST_SEED_BYTES;
    BuiltinSource::files().filter(wanted).map(|(_, bytes)| bytes)
}

/// The smallest built-in models, and small ones for the features that those do not use.
pub fn gltf() -> Vec<Vec<u8>> {
    let mut models: Vec<_> = builtin(".glb").collect();
    models.sort_by_key(Vec::len);
    models.truncate(4);
    models
        .into_iter()
        .chain([rigged(), compressed::meshopt()])
        .chain(compressed::draco())
        .chain(humanoid::vrm())
        .collect()
}

/// Each of those models and their emotes, as a pack and as a bare asset.
pub fn pack() -> Vec<Vec<u8>> {
    let import = |bytes: Vec<u8>| {
        let (main, neighbour) = split(&bytes);
        Importer::new(crate::limits()).model("seed", main, &|_| Ok(neighbour.to_vec())).unwrap()
    };
    let assets = gltf()
        .into_iter()
        .map(import)
        .flat_map(|model| Emote::from_model(&model, true).ok().map(Asset::from).into_iter().chain([model.into()]));
    let forms = |asset: Asset| {
        let (bare, source) =
            (rmp_serde::to_vec(&PreparedAsset::new(&asset, &str::to_owned).0).unwrap(), MemorySource::new());
        source.insert(Item::emote(Urn::new("seed").unwrap(), true), asset);
        let mut pack = Vec::new();
        Baker::new(&source).write(&mut pack, |_, _| {}).unwrap();
        [bare, pack]
    };
    assets.flat_map(forms).filter(|seed| seed.len() <= LARGEST_SEED_BYTES).collect()
}

/// A humanoid that can be retargeted.
pub fn bvh() -> Vec<Vec<u8>> {
    vec![humanoid::bvh()]
}

/// A wearable and an emote, each with and without compression.
pub fn zipped() -> Vec<Vec<u8>> {
    let wearable =
        json!({"data": {"category": "hat", "representations": [{"bodyShapes": ["BaseMale"], "mainFile": "a.glb"}]}});
    let model = builtin(".glb").min_by_key(Vec::len).unwrap();
    let items = [
        [("hat/wearable.json", wearable.to_string().into_bytes()), ("hat/a.glb", model)],
        [("emote.json", br#"{"play_mode": "loop"}"#.to_vec()), ("female/a.bvh", humanoid::bvh())],
    ];
    let mut seeds = Vec::new();
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        for files in &items {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in files {
                zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
                zip.write_all(bytes).unwrap();
            }
            seeds.push(zip.finish().unwrap().into_inner());
        }
    }
    seeds
}

/// A skinned, textured quad with a clip. Most accessors read the same numbers, to keep it short.
fn rigged() -> Vec<u8> {
    let numbers = bytes_of(&[0., 1., 2., 1., 0., 0., 0., 1., 0., 1., 1., 0., 1., 0., 0., 1.]);
    let binds = bytes_of(&[throng_core::glam::Mat4::IDENTITY.to_cols_array(); 2].concat());
    let whole_numbers = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 2, 3];
    let png = picture(4, ImageFormat::Png);
    let floats = |shape, count| json!({"bufferView": 0, "componentType": 5126, "type": shape, "count": count});
    let mut sparse = floats("VEC3", 4);
    sparse["sparse"] =
        json!({"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 1}});
    let transform = json!({"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 1.5, "scale": [2, 2]}});
    let json = json!({
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [
            {"mesh": 0, "skin": 0},
            {"name": "Avatar_Hips", "children": [2], "rotation": [0, 0, 0, 1], "scale": [1.0, 1.0, 1.0]},
            {"name": "Avatar_Spine", "children": [3], "translation": [0, 1.5, 0]},
            {"name": "ball", "mesh": 0, "matrix": throng_core::glam::Mat4::IDENTITY.to_cols_array()},
        ],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
        "meshes": [{"primitives": [{"mode": 5, "indices": 5, "material": 0, "attributes":
            {"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 2, "JOINTS_0": 3}}]}],
        "materials": [{
            "alphaMode": "MASK", "alphaCutoff": 0.5, "emissiveFactor": [1, 0, 0], "normalTexture": {"index": 0, "scale": 1},
            "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture": {"index": 0, "extensions": transform}},
        }],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3}],
        "animations": [
            {"name": "A_Avatar", "samplers": [{"input": 6, "output": 7}, {"input": 6, "output": 8, "interpolation": "STEP"}],
             "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}, {"sampler": 1, "target": {"node": 2, "path": "scale"}}]},
            {"name": "A_Prop", "samplers": [{"input": 6, "output": 9, "interpolation": "CUBICSPLINE"}],
             "channels": [{"sampler": 0, "target": {"node": 3, "path": "translation"}}]},
        ],
        "accessors": [
            sparse, floats("VEC2", 4), floats("VEC4", 4),
            {"bufferView": 2, "componentType": 5121, "type": "VEC4", "count": 4},
            {"bufferView": 1, "componentType": 5126, "type": "MAT4", "count": 2},
            {"bufferView": 2, "byteOffset": 16, "componentType": 5121, "type": "SCALAR", "count": 4},
            floats("SCALAR", 2), floats("VEC4", 2), floats("VEC3", 2), floats("VEC3", 6),
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 72},
            {"buffer": 0, "byteOffset": 64, "byteLength": 128},
            {"buffer": 0, "byteOffset": 192, "byteLength": 20},
            {"buffer": 0, "byteOffset": 212, "byteLength": png.len()},
        ],
    });
    loose(json, &[&numbers[..], &binds, &whole_numbers, &png].concat())
}

fn picture(side: u32, format: ImageFormat) -> Vec<u8> {
    let pixel = |x: u32, y: u32| Rgba([x * 29, y * 31, x * y, 255 - x].map(|channel| channel as u8));
    let image = DynamicImage::from(RgbaImage::from_fn(side, side, pixel));
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Each format in two sizes, and both kinds of KTX2.
pub fn image() -> Vec<Vec<u8>> {
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
    let ktx2: [&[u8]; 2] = [
        include_bytes!("../../../content/tests/content/gltf/images/etc1s.ktx2"),
        include_bytes!("../../../content/tests/content/gltf/images/uastc-zstd.ktx2"),
    ];
    formats
        .into_iter()
        .flat_map(|format| [3, 17].map(|side| picture(side, format)))
        .chain(ktx2.map(Vec::from))
        .collect()
}

/// The built-in descriptions, an entity and profiles.
pub fn json() -> Vec<Vec<u8>> {
    let mut seeds: Vec<_> = builtin(".json").collect();
    let item: Value = serde_json::from_slice(&seeds[0]).unwrap();
    let avatar = json!({
        "bodyShape": "BaseFemale", "skin": {"color": {"r": 1, "g": 0.6, "b": 0.2}}, "hairColor": "#5b310f", "eyes": [1, 2, 3],
        "wearables": ["dcl://base-avatars/beard"], "forceRender": ["hair"], "emotes": [{"slot": 9, "urn": "Wave"}, "dab"],
    });
    let others = [
        json!([{"pointers": ["p"], "content": [{"file": "a.glb", "hash": "h"}], "metadata": item}]),
        json!({"name": "cap", "category": "hat", "i18n": {"en": "Cap"}, "main": [{"type": "BaseMale", "model": "a.glb"}]}),
        json!({"avatars": [{"userId": "0xa1", "name": "Zoë", "avatar": avatar}]}),
    ];
    seeds.extend(others.map(|json| json.to_string().into_bytes()));
    seeds.push(format!("\u{feff}{avatar}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    seeds
}

/// A message with every field.
pub fn protobuf() -> Vec<Vec<u8>> {
    let message = b"\x0a\x02n1\x12\x03Bot\x1a\x08BaseMale\x22\x05\x0d\x00\x00\x80\x3f\x2a\x05\x15\x00\x00\x00\x3f\
        \x32\x05\x1d\x00\x00\x80\x3e\x3a\x04Wave\x40\xac\x02\x48\x01\x52\x03Hat\x5a\x03dab\x60\x01\x6a\x04hair";
    vec![message.to_vec()]
}

/// Each form of name.
pub fn urn() -> Vec<Vec<u8>> {
    let names = [
        "Wave",
        "dcl://base-avatars/BaseMale",
        "dcl://Halloween_2019/hat:1",
        "urn:decentraland:matic:collections-v2:0xAB:3:99",
        "urn:decentraland:matic:collections-thirdparty:p:c:7:mainnet:0x1:9",
    ];
    names.map(Vec::from).into()
}
