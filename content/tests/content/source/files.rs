use tempfile::tempdir;
use throng_content::{FileSource, Importer};
use throng_core::{Asset, AssetErrorKind, Category};

use crate::items::*;

#[test]
fn loose_files_become_items() {
    let root = tempdir().unwrap();
    let path = |name| root.path().join(name);
    write(root.path(), "my_hat.glb", model_using("felt.png"));
    write(root.path(), "Felt.png", png([7; 4]));
    write(root.path(), "dance.glb", emote());
    write(root.path(), "dance.ogg", "tune");

    let source = FileSource::new(&Importer::default());
    let hat = source.add_wearable(path("my_hat.glb"), None).unwrap();
    let mask = source.add_wearable(path("my_hat.glb"), Some(Category::Mask)).unwrap();
    let mouth = source.add_wearable(path("Felt.png"), Some(Category::Mouth)).unwrap();
    let body = source.add_body(path("my_hat.glb")).unwrap();
    let dance = source.add_emote(path("dance.glb"), true).unwrap();
    let categories = [&hat, &mask, &body].map(|item| describe(&source, item.urn.as_str()).unwrap().category());
    assert_eq!(categories, [Category::Hat, Category::Mask, Category::BodyShape].map(Some));
    assert!(matches!(load(&source, hat.urn.as_str()), Ok(Asset::Model(_))));
    assert!(matches!(load(&source, mouth.urn.as_str()), Ok(Asset::Face(_))));
    assert!(matches!(load(&source, dance.urn.as_str()), Ok(Asset::Emote(e)) if e.looping && e.sound.is_some()));
    assert_eq!(source.add_body(path("absent.glb")).unwrap_err().kind(), AssetErrorKind::NotFound);
}

#[test]
fn a_description_beside_the_file_gives_its_rules() {
    let root = tempdir().unwrap();
    let mut json = wearable("w", "helmet", "my_hat.glb");
    json["data"]["hides"] = ["hair"].into();
    write(root.path(), "wearable.json", json.to_string());
    write(root.path(), "my_hat.glb", model("hat"));
    let item = FileSource::new(&Importer::default()).add_wearable(root.path().join("my_hat.glb"), None).unwrap();
    assert_eq!(item.as_wearable().map(|w| (w.category, w.hides)), Some((Category::Helmet, [Category::Hair].into())));
}

#[test]
fn a_broken_description_beside_the_file_is_an_error() {
    let root = tempdir().unwrap();
    write(root.path(), "shirt.glb", model("shirt"));
    let mut misspelt = wearable("w", "upper_body", "shirt.glb");
    misspelt["data"]["hides"] = ["hairs"].into();
    for (json, cause) in [
        ("{,}".into(), "not valid JSON"),
        ("{}".into(), "representations"),
        (wearable("w", "shirt", "shirt.glb").to_string(), "not a category"),
        (misspelt.to_string(), "hairs"),
    ] {
        write(root.path(), "wearable.json", json);
        let error =
            FileSource::new(&Importer::default()).add_wearable(root.path().join("shirt.glb"), None).unwrap_err();
        assert!(error.asset().ends_with("wearable.json") && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_changed_description_and_a_new_texture_are_seen() {
    let root = tempdir().unwrap();
    write(root.path(), "a.glb", model("plain"));
    let source = FileSource::new(&Importer::default());
    let item = source.add_wearable(root.path().join("a.glb"), None).unwrap();
    assert_eq!(part(&source, item.urn.as_str()), "plain");
    write(root.path(), "a.glb", model_using("new.png"));
    write(root.path(), "new.png", png([7; 4]));
    write(root.path(), "wearable.json", wearable("w", "mask", "a.glb").to_string());
    assert_eq!(describe(&source, item.urn.as_str()).unwrap().category(), Some(Category::Mask));
    assert_eq!(part(&source, item.urn.as_str()), "Thing");
}

#[test]
fn the_importer_finds_a_models_files_in_any_case() {
    let root = tempdir().unwrap();
    write(root.path(), "a.glb", model_using("Maps/Cloth.PNG"));
    write(root.path(), "maps/cloth.png", png([7; 4]));
    let model = Importer::default().model_from_file(&root.path().join("a.glb")).unwrap();
    assert!(model.parts()[0].material.base_map.is_some() && model.warnings().is_empty());
}

#[test]
fn a_files_name_suggests_its_category() {
    let (root, source) = (tempdir().unwrap(), FileSource::new(&Importer::default()));
    for (name, category) in [
        ("my_hat.glb", Category::Hat),
        ("CowboyHat.glb", Category::Hat),
        ("NFTHat.glb", Category::Hat),
        ("RED_CAP.GLB", Category::Hat),
        ("GreenTshirt.glb", Category::UpperBody),
        ("dress_shoes.glb", Category::Feet),
        ("feet_dress.glb", Category::Feet),
        ("helmet_goggles.glb", Category::Helmet),
        ("F_uBody_HatPrint.glb", Category::UpperBody),
        ("BlackSkinTightDress.glb", Category::UpperBody),
        ("RobotSkin.glb", Category::Skin),
        ("jacket_dark_skin.glb", Category::UpperBody),
        ("M_Facial_Hair_02.glb", Category::FacialHair),
        ("red-boots.gltf", Category::Feet),
        ("Eyebrows_09.png", Category::Eyebrows),
        ("googly_eyes.glb", Category::TopHead),
        ("that_chair.glb", Category::TopHead),
    ] {
        write(root.path(), name, "");
        assert_eq!(source.add_wearable(root.path().join(name), None).unwrap().category(), Some(category), "{name}");
    }
}
