//! Whole wardrobes come over HTTP exactly as they come from a folder.

use std::path::Path;

use serde_json::{Value, json};
use throng_content::{BuiltinSource, FolderSource, Importer};
use throng_core::{Asset, AssetSource, BodyShape, Urn};
use throng_test_kit::corpus;

use super::mock::Mock;
use super::setup::*;
use crate::items::*;
use crate::support::files_under;

/// What deploying an `asset.json` makes of it.
fn deployed(asset: &Value, files: &[&str]) -> Value {
    let representation =
        |main: &Value| json!({"bodyShapes": [main["type"]], "mainFile": main["model"], "contents": files});
    let representations: Vec<_> = asset["main"].as_array().unwrap().iter().map(representation).collect();
    let data = json!({"category": asset["category"], "hides": asset["hides"], "replaces": asset["replaces"],
        "representations": representations});
    json!({"id": Urn::wearable(asset["name"].as_str().unwrap()).unwrap().as_str(), "data": data})
}

fn publish_folder(mock: &Mock, root: &Path) {
    for manifest in files_under(root, &["json"]) {
        let paths = files_under(manifest.parent().unwrap(), &["glb", "png", "mp3", "ogg"]);
        let names: Vec<_> = paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect();
        let json: Value = serde_json::from_slice(&std::fs::read(&manifest).unwrap()).unwrap();
        let metadata = if manifest.ends_with("asset.json") { deployed(&json, &names) } else { json };
        let files: Vec<_> =
            names.iter().zip(&paths).map(|(&name, path)| (name, std::fs::read(path).unwrap())).collect();
        mock.publish(metadata["id"].as_str().unwrap(), metadata.clone(), &files);
    }
}

/// Everything that decides how an asset looks or moves.
fn fingerprint(asset: &Asset) -> String {
    match asset {
        Asset::Model(model) => format!("{:?}", model.id()),
        Asset::Face(face) => format!("{:?}", face.textures().map(|texture| texture.id()).collect::<Vec<_>>()),
        Asset::Emote(emote) => format!("{:?}", (emote.clip.id(), emote.looping, emote.prop.is_some(), &emote.sound)),
        _ => unreachable!(),
    }
}

fn assert_served_like_the_folder(root: &Path) {
    let (mock, importer) = (Mock::start(), Importer::default());
    publish_folder(&mock, root);
    let (folder, server) = (FolderSource::open(root, &importer).unwrap(), builder(&mock.url).build(&importer).unwrap());
    let items: Vec<_> = folder
        .catalog()
        .unwrap()
        .into_iter()
        .filter(|item| !item.urn.as_str().starts_with("urn:throng:clip:"))
        .collect();
    assert!(items.len() > 30 && !server.catalog().unwrap().is_empty());
    let urns: Vec<_> = items.iter().map(|item| item.urn.clone()).collect();
    // Textures are decoded once for as long as something holds them.
    let mut held = Vec::new();
    for (item, served) in items.iter().zip(server.describe(&urns)) {
        let served = served.unwrap();
        assert_eq!((served.kind, &served.representations), (item.kind, &item.representations), "{}", item.urn);
        let shape = BodyShape::ALL.into_iter().rfind(|&shape| item.fits(shape)).unwrap();
        let assets = [folder.load(&item.urn, shape).unwrap(), server.load(&item.urn, shape).unwrap()];
        assert_eq!(fingerprint(&assets[0]), fingerprint(&assets[1]), "{}", item.urn);
        held.push(assets);
    }
}

#[test]
fn the_builtin_wardrobe() {
    let root = tempfile::tempdir().unwrap();
    BuiltinSource::files().for_each(|(path, bytes)| write(root.path(), &path, bytes));
    assert_served_like_the_folder(root.path());
}

#[test]
fn the_corpus() {
    if let Some(corpus) = corpus() {
        assert_served_like_the_folder(&corpus.join("decentraland/wardrobe"));
    }
}
