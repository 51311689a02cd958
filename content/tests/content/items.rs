//! Small items for the tests of sources.

use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use throng_content::{FolderSource, Importer};
use throng_core::{Asset, AssetError, AssetSource, BodyShape, Item, Urn};

use crate::gltf::fixture::Fixture;
pub(crate) use crate::gltf::fixture::png;

pub(crate) const SHAPES: [&str; 2] =
    ["urn:decentraland:off-chain:base-avatars:BaseMale", "urn:decentraland:off-chain:base-avatars:BaseFemale"];

pub(crate) const SCENE_EMOTE: &str = "urn:decentraland:off-chain:base-scene-emotes:sittingChair2";

/// A content hash of the `Qm…` kind.
pub(crate) fn old_hash(file: impl AsRef<[u8]>) -> String {
    bs58::encode([&[0x12, 0x20][..], &Sha256::digest(file)].concat()).into_string()
}

pub(crate) fn urn(text: &str) -> Urn {
    Urn::new(text).unwrap()
}

/// A model with the joints `Root` and `Tip`, whose one part is called `part`.
pub(crate) fn model(part: &str) -> Vec<u8> {
    let mut fixture = Fixture::skinned();
    fixture.json["nodes"][0]["name"] = part.into();
    fixture.glb()
}

/// A model whose texture is another file.
pub(crate) fn model_using(image: &str) -> Vec<u8> {
    let mut fixture = Fixture::textured(&png([0; 4]));
    fixture.json["images"][0] = json!({"uri": image});
    fixture.glb()
}

pub(crate) fn emote() -> Vec<u8> {
    let mut fixture = Fixture::skinned();
    fixture.json["nodes"][2]["name"] = "Avatar_Hips".into();
    fixture.glb()
}

/// The metadata of a wearable for both shapes.
pub(crate) fn wearable(id: &str, category: &str, main: &str) -> Value {
    let representation = json!({"bodyShapes": SHAPES, "mainFile": main, "contents": [main]});
    json!({"id": id, "data": {"category": category, "representations": [representation]}})
}

pub(crate) fn emote_metadata(id: &str, main: &str) -> Value {
    json!({"id": id, "emoteDataADR74": {"loop": false, "representations": [{"bodyShapes": SHAPES, "mainFile": main}]}})
}

pub(crate) fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    std::fs::write(root.join(path), bytes).unwrap();
}

/// Writes a hat called `id`, whose part is named after its folder.
pub(crate) fn write_hat(root: &Path, folder: &str, id: &str) {
    write(root, &format!("{folder}/wearable.json"), wearable(id, "hat", "hat.glb").to_string());
    write(root, &format!("{folder}/hat.glb"), model(folder));
}

pub(crate) fn open(root: &Path) -> FolderSource {
    FolderSource::open(root, &Importer::default()).unwrap()
}

pub(crate) fn describe(source: &dyn AssetSource, name: &str) -> Result<Item, AssetError> {
    source.describe(&[urn(name)]).remove(0).map(|item| Item::clone(&item))
}

pub(crate) fn load(source: &dyn AssetSource, name: &str) -> Result<Asset, AssetError> {
    source.load(&urn(name), BodyShape::Male)
}

/// The name of the first part, which tells the tests' models apart.
pub(crate) fn part(source: &dyn AssetSource, name: &str) -> String {
    let Asset::Model(model) = load(source, name).unwrap() else { panic!("{name} is not a model") };
    model.parts()[0].name.to_string()
}
