use serde_json::json;
use tempfile::tempdir;
use throng_content::{FolderSource, Importer};
use throng_core::glam::Vec3;
use throng_core::{Asset, AssetErrorKind, AssetSource, BodyShape, Category, ItemKind, Representation, SpringSettings};
use throng_core::{Urn, Wearable};

use crate::gltf::fixture::Fixture;
use crate::items::*;

const HASH: &str = "QmYktkLr5rnn9zPPARkavhVowvTNTih8uWq8BVscTGxtZD";

#[test]
fn every_rule_of_a_wearable_is_read() {
    let root = tempdir().unwrap();
    let female = json!({"bodyShapes": [SHAPES[1]], "mainFile": "F\\é.glb", "overrideHides": ["mask"],
        "overrideReplaces": ["tiara"]});
    let data = json!({"category": "upper_body", "hides": ["hair", "wings"], "replaces": ["feet"], "tags": null,
        "removesDefaultHiding": ["hands"], "outlineCompatible": false, "representations": [female]});
    let json =
        json!({"name": "n", "i18n": [{"code": "es", "text": "Capa"}, {"code": "en", "text": "Cape"}], "data": data});
    write(root.path(), "deep/er/My_Cape/Wearable.JSON", format!("\u{feff}{json}"));
    write(root.path(), "deep/er/My_Cape/f/E\u{301}.GLB", model("cape"));

    let source = open(root.path());
    assert!(matches!(source.problems(), [typo] if typo.cause().contains("hides: \"wings\" is not a category")));
    let item = describe(&source, "my_cape").unwrap();
    assert_eq!((&item.urn, item.name.as_str()), (&Urn::wearable("my_cape").unwrap(), "Cape"));
    let rules = Wearable::new(Category::UpperBody).with_hides([Category::Hair]).with_replaces([Category::Feet]);
    let rules = rules.with_removes_default_hiding([Category::Hands]).with_outline_compatible(false);
    assert_eq!(item.kind, ItemKind::Wearable(rules));
    let fit = Representation::new(BodyShape::Female).with_override_hides([Category::Mask]);
    assert_eq!(item.representations, [fit.with_override_replaces([Category::Tiara])]);
    assert!(source.load(&item.urn, BodyShape::Female).is_ok());
    assert_eq!(source.load(&item.urn, BodyShape::Male).unwrap_err().kind(), AssetErrorKind::Unfit);
}

#[test]
fn asset_json_is_read_with_its_quirks() {
    let root = tempdir().unwrap();
    let main = |model| json!([{"type": "urn:beland:off-chain:base-avatars:BaseMale", "model": model}]);
    write(
        root.path(),
        "a/asset.json",
        json!({"name": "Specs", "category": "eye_wear", "main": main("S.glb")}).to_string(),
    );
    write(root.path(), "a/s.glb", model("specs"));
    write(root.path(), "b/asset.json", json!({"name": "eyes_9", "category": "eyes", "main": main("E_9")}).to_string());
    write(root.path(), "b/E_9.png", png([1, 2, 3, 255]));
    write(root.path(), "b/E_9_Mask.png", png([255; 4]));

    let source = open(root.path());
    assert_eq!(describe(&source, "dcl://base-avatars/specs").unwrap().category(), Some(Category::Eyewear));
    assert_eq!(part(&source, "specs"), "specs");
    assert!(matches!(load(&source, "eyes_9"), Ok(Asset::Face(face)) if face.mask.is_some()));
}

#[test]
fn bad_items_are_reported_and_spoil_nothing() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "good", "good");
    write(root.path(), "a/wearable.json", "{\n\"data\": oops}");
    write(root.path(), "b/wearable.json", wearable("b", "hat", "gone.glb").to_string());
    write(root.path(), "c/asset.json", "{}");
    write(
        root.path(),
        "list.json",
        format!("[{},\n{}]", wearable("x", "wings", "x"), wearable("y", "hat", "good/hat.glb")),
    );
    write(root.path(), "package.json", r#"{"main": "index.js", "wearables": ["a"]}"#);
    write(root.path(), "torn.glb", "glTF");
    write_hat(root.path(), "rotten", "rotten");
    write(root.path(), "rotten/hat.glb", "opening must not look in here");

    let source = open(root.path());
    let problems: Vec<_> = source.problems().iter().map(|error| error.to_string().replace('\\', "/")).collect();
    let expected = [
        "a/wearable.json: line 2",
        "b/gone.glb: no such",
        "c/asset.json",
        "list.json: line 1: category: \"wings\"",
        "torn.glb",
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    assert!(problems.iter().zip(expected).all(|(problem, part)| problem.contains(part)), "{problems:#?}");
    assert_eq!(
        source.catalog().unwrap().iter().map(|item| item.urn.name()).collect::<Vec<_>>(),
        ["good", "rotten", "y"]
    );
    assert!(load(&source, "rotten").unwrap_err().asset().ends_with("hat.glb"));
    assert_eq!(describe(&source, "b").unwrap_err().kind(), AssetErrorKind::NotFound);
    assert!(FolderSource::open(root.path().join("nowhere"), &Importer::default()).is_err());
}

#[test]
fn an_item_without_files_never_shadows_one_with_them() {
    let root = tempdir().unwrap();
    for catalog in ["a.json", "z.json"] {
        write(root.path(), catalog, json!([wearable("hat", "mask", "absent.glb")]).to_string());
    }
    write_hat(root.path(), "m", "hat");
    let source = open(root.path());
    assert_eq!((part(&source, "hat").as_str(), source.problems(), source.catalog().unwrap().len()), ("m", &[][..], 1));
}

#[test]
fn an_entitys_files_are_found_by_hash_or_by_name() {
    let root = tempdir().unwrap();
    let hash = old_hash(model_using("T.png"));
    let content = json!([{"file": "male/hat.glb", "hash": hash}, {"file": "male/t.png", "hash": "absent"}]);
    let entity = json!({"pointers": ["urn:x:hat", "urn:x:old"], "content": content, "metadata": wearable("urn:x:hat", "hat", "male/hat.glb")});
    write(root.path(), &format!("entities/{HASH}"), entity.to_string());
    write(root.path(), &format!("contents/{hash}"), model_using("T.png"));
    write(root.path(), "entities/male/t.png", png([9; 4]));
    let source = open(root.path());
    for name in ["urn:x:hat", "urn:x:old"] {
        assert!(matches!(load(&source, name), Ok(Asset::Model(model)) if model.parts()[0].material.base_map.is_some()));
    }
}

#[test]
fn a_file_named_with_anothers_hash_does_not_take_its_place() {
    let hash = old_hash(model("real"));
    let with_real_file = |place: Option<&str>| {
        let root = tempdir().unwrap();
        let content = json!([{"file": "hat.glb", "hash": hash}]);
        let entity = json!({"content": content, "metadata": wearable("hat", "hat", "hat.glb")});
        write(root.path(), "victim/entity.json", entity.to_string());
        write(root.path(), &format!("a_stranger/{hash}"), model("forged"));
        place.inspect(|place| write(root.path(), place, model("real")));
        (open(root.path()), root)
    };
    for place in ["victim/hat.glb", &format!("contents/{hash}")] {
        assert_eq!(part(&with_real_file(Some(place)).0, "hat"), "real", "{place}");
    }
    let error = load(&with_real_file(None).0, "hat").unwrap_err();
    assert!(error.asset().contains("a_stranger") && error.cause().contains("hash"), "{error}");
}

#[test]
fn names_cannot_leave_the_items_folder() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "other", "other");
    let absolute = root.path().join("other/hat.glb").display().to_string();
    for main in ["../other/hat.glb", "..\\other\\hat.glb", &absolute] {
        write(root.path(), "thief/wearable.json", wearable("thief", "hat", main).to_string());
        assert_eq!(load(&open(root.path()), "thief").unwrap_err().kind(), AssetErrorKind::NotFound, "{main}");
    }
}

#[test]
fn loose_clips_are_emotes_with_their_sounds() {
    let root = tempdir().unwrap();
    for name in ["Fist-Pump.GLB", "walk.glb", "spin/turn.glb"] {
        write(root.path(), name, emote());
    }
    write(root.path(), "fist-pump.mp3", "tune");
    write(root.path(), "spin/emote.json", r#"{"name": "Turn", "play_mode": "loop"}"#);
    write(root.path(), "windmill.glb", model("no avatar clip"));

    let source = open(root.path());
    let emote = |name| match load(&source, name) {
        Ok(Asset::Emote(emote)) => (emote.looping, emote.sound.as_deref().map(<[u8]>::to_vec)),
        other => panic!("{name}: {other:?}"),
    };
    for name in ["FIST-pump", "fistpump", "urn:decentraland:off-chain:base-emotes:FistPump"] {
        assert_eq!(emote(name), (false, Some(b"tune".to_vec())));
    }
    assert_eq!([emote("urn:throng:clip:walk"), emote("turn")], [(true, None), (true, None)]);
    assert_eq!(source.catalog().unwrap().len(), 3);
    assert!(matches!(source.problems(), [unused] if unused.asset().ends_with("windmill.glb")));
}

#[test]
fn a_loose_humanoid_with_no_clip_is_a_body() {
    let root = tempdir().unwrap();
    for (file, joint) in [("Pedestrian.glb", "mixamorig:Hips"), ("jacket.glb", "Avatar_Hips"), ("crane.glb", "Boom")] {
        let mut fixture = Fixture::skinned();
        fixture.json["nodes"][2]["name"] = joint.into();
        fixture.json["animations"] = json!([]);
        write(root.path(), file, fixture.glb());
    }
    let source = open(root.path());
    let items: Vec<_> = source.catalog().unwrap().iter().map(|item| (item.name.clone(), item.category())).collect();
    assert_eq!(items, [("Pedestrian".into(), Some(Category::BodyShape))]);
    assert!(matches!(load(&source, "pedestrian"), Ok(Asset::Model(_))));
}

#[test]
fn spring_settings_are_found_by_hash_or_by_file_name() {
    let bytes = model("tail");
    let computed = old_hash(&bytes);
    let springs = |version, key: &str| {
        let root = tempdir().unwrap();
        let mut metadata = wearable("tail", "hat", "m/Tail.glb");
        let bone = json!({"stiffness": 1, "gravityPower": 0.25, "gravityDir": [1, 0, 0], "isRoot": true});
        metadata["data"]["springBones"] = json!({"version": version, "models": {key: {"Tip": bone}}});
        let entity = json!({"content": [{"file": "m/Tail.glb", "hash": HASH}], "metadata": metadata});
        write(root.path(), "entity.json", entity.to_string());
        write(root.path(), "m/Tail.glb", &bytes);
        let source = open(root.path());
        assert_eq!(source.problems().len(), usize::from(version != 1));
        let Ok(Asset::Model(model)) = load(&source, "tail") else { panic!("{key}") };
        model.springs().to_vec()
    };
    for key in [HASH, &computed, "m/tail.glb", "Tail.glb"] {
        assert_eq!(springs(1, key), [("Tip".into(), SpringSettings::new(1.0, 0.5, 0.25, Vec3::X))], "{key}");
    }
    assert!(springs(2, HASH).is_empty() && springs(1, "other.glb").is_empty());
}

#[test]
fn forgetting_shows_new_and_changed_items() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "old", "old");
    let source = open(root.path());
    write(root.path(), "old/wearable.json", wearable("old", "mask", "mask.glb").to_string());
    write(root.path(), "old/mask.glb", model("changed"));
    write_hat(root.path(), "new", "new");
    source.forget(&urn("old"));
    assert_eq!(describe(&source, "old").unwrap().category(), Some(Category::Mask));
    assert_eq!([part(&source, "old"), part(&source, "new")], ["changed", "new"]);
}

#[test]
fn the_search_stops_at_a_stated_depth() {
    let root = tempdir().unwrap();
    write_hat(root.path(), &["d"; 64].join("/"), "deep");
    write_hat(root.path(), &["d"; 70].join("/"), "deeper");
    let source = open(root.path());
    assert!(describe(&source, "deep").is_ok() && describe(&source, "deeper").is_err());
    assert!(matches!(source.problems(), [it] if it.kind() == AssetErrorKind::OverLimit && it.cause().contains("64")));
}

#[test]
fn models_that_give_no_item_are_one_problem() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "smart", "smart");
    for name in ["glasses.glb", "rigs/moves.gltf", "smart/scene/door.glb", "old/Smart.glb", "game.throng", "notes.txt"]
    {
        write(root.path(), name, model("part"));
    }
    let source = open(root.path());
    let [models] = source.problems() else { panic!("{:?}", source.problems()) };
    assert!(models.asset().ends_with("glasses.glb") && models.cause().ends_with("moves.gltf"), "{models}");
}
