use std::io::{Cursor, Write};

use serde_json::json;
use tempfile::tempdir;
use throng_content::{FileSource, FolderSource, Importer};
use throng_core::{Asset, AssetErrorKind, AssetSource, BodyShape, Category, Limits};
use throng_test_kit::peak_bytes;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::gltf::mutation::{assert_both_outcomes, damaged, rounds};
use crate::items::*;

fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A folder that was zipped on a Mac.
fn helmet() -> Vec<u8> {
    let mut description = wearable("", "helmet", "model.glb");
    description["data"]["hides"] = json!(["hair"]);
    zipped(&[
        ("Export/wearable.json", description.to_string().into_bytes()),
        ("Export/Model.glb", model_using("maps/felt.png")),
        ("Export/Maps/felt.png", png([7; 4])),
        ("__MACOSX/Export/._wearable.json", vec![0; 9]),
    ])
}

fn dance() -> Vec<u8> {
    let options = json!({"name": "My dance", "category": "dance", "play_mode": "loop"}).to_string().into_bytes();
    zipped(&[("emote.json", options), ("male/a.glb", emote()), ("female/a.glb", emote()), ("beat.mp3", b"tune".into())])
}

#[test]
fn a_zip_is_worn_or_played() {
    let root = tempdir().unwrap();
    let (source, path) = (FileSource::new(&Importer::default()), |name: &str| root.path().join(name));
    write(root.path(), "a.zip", helmet());
    write(root.path(), "b.ZIP", dance());
    write(root.path(), "red_boots.zip", zipped(&[("male/m.glb", model("his")), ("thumbnail.png", png([1; 4]))]));

    let helmet = source.add_wearable(path("a.zip"), None).unwrap();
    assert_eq!(
        helmet.as_wearable().map(|it| (it.category, it.hides)),
        Some((Category::Helmet, [Category::Hair].into()))
    );
    assert!(
        matches!(load(&source, helmet.urn.as_str()), Ok(Asset::Model(it)) if it.parts()[0].material.base_map.is_some())
    );
    assert_eq!(source.add_wearable(path("a.zip"), Some(Category::Hat)).unwrap().category(), Some(Category::Hat));

    let boots = source.add_wearable(path("red_boots.zip"), None).unwrap();
    assert_eq!((boots.category(), boots.fits(BodyShape::Female)), (Some(Category::Feet), false));
    assert_eq!(part(&source, boots.urn.as_str()), "his");

    let dance = source.add_emote(path("b.ZIP"), false).unwrap();
    assert!(matches!(load(&source, dance.urn.as_str()), Ok(Asset::Emote(it)) if it.looping && it.sound.is_some()));
    assert!(source.add_wearable(path("b.ZIP"), None).unwrap_err().cause().contains("holds an emote"));
    assert!(source.add_emote(path("a.zip"), false).unwrap_err().cause().contains("holds a wearable"));
}

#[test]
fn zips_in_a_folder_answer_to_their_names() {
    let root = tempdir().unwrap();
    write(root.path(), "hats/Dome.zip", helmet());
    write(root.path(), "jig.zip", dance());
    write(root.path(), "reel.zip", dance());
    write(root.path(), "torn.zip", "PK");
    write(root.path(), "unpacked.zip", helmet());
    write_hat(root.path(), "unpacked", "unpacked");

    let source = open(root.path());
    assert!(matches!(source.problems(), [it] if it.asset().ends_with("torn.zip")), "{:?}", source.problems());
    assert_eq!([part(&source, "dome"), part(&source, "unpacked")], ["Thing", "unpacked"]);
    for name in ["jig", "reel"] {
        assert_eq!(describe(&source, name).unwrap().name, "My dance");
        assert!(matches!(load(&source, name), Ok(Asset::Emote(it)) if it.looping && it.sound.is_some()));
    }
    assert_eq!(part(&open(&root.path().join("hats/Dome.zip")), "dome"), "Thing");
}

#[test]
fn a_bad_zip_is_refused_by_name_and_in_little_memory() {
    use AssetErrorKind::{Invalid, OverLimit};
    let root = tempdir().unwrap();
    let mut limits = Limits::default();
    limits.file_bytes = 200_000;
    let source = FileSource::new(&Importer::new(limits));
    let names: Vec<_> = (0..1025).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), Vec::new())).collect();
    for (bytes, kind, cause) in [
        (helmet()[..200].to_vec(), Invalid, "damaged"),
        (zipped(&[("../a.glb", model("a"))]), Invalid, "outside"),
        (zipped(&[("a.txt", vec![])]), Invalid, "no model"),
        (zipped(&[("a.glb", vec![]), ("b.glb", vec![])]), Invalid, "several"),
        (zipped(&[("a.glb", vec![0; 4_000_000])]), OverLimit, "bytes to unpack"),
        (zipped(&[("a.glb", vec![0; 200_001])]), OverLimit, "200001 bytes"),
        (zipped(&many), OverLimit, "1025 entries"),
    ] {
        write(root.path(), "bad.zip", bytes);
        let wear = || source.load(&source.add_wearable(root.path().join("bad.zip"), None)?.urn, BodyShape::Male);
        let (result, peak) = peak_bytes(wear);
        let error = result.unwrap_err();
        assert!(error.asset().contains("bad.zip") && error.kind() == kind && error.cause().contains(cause), "{error}");
        assert!(peak < 1 << 20, "{error}: {peak}");
    }
}

#[test]
fn damage_gives_an_item_or_an_error() {
    let (root, importer, whole) = (tempdir().unwrap(), Importer::default(), helmet());
    assert_both_outcomes((0..rounds(400)).map(|seed| {
        write(root.path(), "dome.zip", damaged(&whole, seed));
        let (result, peak) = peak_bytes(|| load(&FolderSource::open(root.path(), &importer)?, "dome"));
        assert!(peak < 8 << 20, "seed {seed} took {peak} bytes");
        result.is_ok()
    }));
}
