use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;
use throng_core::{Asset, AssetSource, BodyShape, Category, FaceFeature, ItemKind};
use throng_test_kit::corpus;

use crate::items::*;

#[test]
fn every_item_loads_on_each_body_it_fits() {
    let Some(corpus) = corpus() else { return };
    let source = open(&corpus.join("decentraland"));
    assert_eq!(source.problems(), []);
    let catalog = source.catalog().unwrap();
    let (mut masked, mut emotes, mut sounds) = (0, 0, 0);
    // Textures are decoded once for as long as something holds them.
    let mut held = Vec::new();
    for item in &catalog {
        let is_face = item.category().and_then(FaceFeature::from_category).is_some();
        for shape in BodyShape::ALL.into_iter().filter(|&shape| item.fits(shape)) {
            held.push(source.load(&item.urn, shape).unwrap());
        }
        match held.last().unwrap() {
            Asset::Model(model) => assert!(!is_face && !model.parts().is_empty(), "{}", item.urn),
            Asset::Face(face) => masked += usize::from(face.mask.is_some()),
            Asset::Emote(emote) => (emotes, sounds) = (emotes + 1, sounds + usize::from(emote.sound.is_some())),
            _ => unreachable!(),
        }
    }
    assert_eq!((catalog.len() - emotes, masked, emotes, sounds), (138, 15, 18, 1));
    for name in ["tik", "wave", "kiss", "hohoho", "confettipopper", "fistpump", "urn:throng:clip:run"] {
        assert!(describe(&source, name).is_ok(), "{name}");
    }
}

/// Creates an empty file for each `mainFile`, since the corpus has these items' descriptions only.
fn create_main_files(value: &Value, root: &Path) {
    match value {
        Value::Array(entries) => entries.iter().for_each(|entry| create_main_files(entry, root)),
        Value::Object(fields) => match fields.get("mainFile") {
            Some(name) => write(root, name.as_str().unwrap(), ""),
            None => fields.values().for_each(|field| create_main_files(field, root)),
        },
        _ => {}
    }
}

#[test]
fn every_shape_of_item_json_is_read() {
    let Some(corpus) = corpus() else { return };
    for (name, count, sample, category) in [
        ("base_catalog_2021", 106, "baggy_pullover", Some(Category::UpperBody)),
        ("halloween_2019_legacy", 70, "dcl://halloween_2019/bride_of_frankie_earring", Some(Category::Earring)),
        (
            "lambdas_emotes",
            1,
            "urn:decentraland:mumbai:collections-v2:0xfa4e000000000000000000000000000000000003:0:5",
            None,
        ),
        ("lambdas_wearables", 2, "dcl://binance_us_collection/binance_us_hat", Some(Category::Hat)),
        ("renderer_catalog", 36, "BaseFemale", Some(Category::BodyShape)),
        ("wearable_entities_v3", 15, "aviatorstyle", Some(Category::Eyewear)),
    ] {
        let bytes = std::fs::read(corpus.join(format!("decentraland/entities/items/{name}.json"))).unwrap();
        let root = tempdir().unwrap();
        create_main_files(&serde_json::from_slice(&bytes).unwrap(), root.path());
        write(root.path(), "items.json", bytes);
        let source = open(root.path());
        assert!(source.problems().iter().all(|problem| !problem.asset().ends_with(".json")), "{:?}", source.problems());
        let item = describe(&source, sample).unwrap();
        assert_eq!((source.catalog().unwrap().len(), item.category()), (count, category), "{name}");
        assert!(category.is_some() || item.kind == ItemKind::Emote { looping: false });
    }
}
