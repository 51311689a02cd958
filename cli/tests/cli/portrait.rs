//! `throng portrait`.

use serde_json::json;
use throng_content::{FolderSource, Importer};
use throng_core::{AssetSource, BodyShape, Category, FaceFeature};

use crate::support::*;

#[test]
fn each_profile_gets_two_clean_pictures_inside_the_folder() {
    let sandbox = Sandbox::new();
    let bad = json!({"userId": "bad", "avatar": {"bodyShape": 7, "wearables": 7}});
    sandbox.write(
        "deep/all.json",
        json!({"avatars": [profile("0xAb", &[]), bad, profile("../../up", &[]), profile("0xAb", &[])]}),
    );
    let run = sandbox.fail("portrait deep/all.json absent.json --backend cpu -o deep/out", 1, "2 of 5 profiles failed");
    assert_eq!(run.stdout.lines().count(), 3);
    let folders = sandbox.list("deep/out");
    assert!(
        folders.len() == 3 && folders[..2] == ["0xAb", "0xAb.2"] && folders[2].starts_with("______up_"),
        "{folders:?}"
    );
    assert_eq!([sandbox.list(""), sandbox.list("deep/out/0xAb")], [&["deep"][..], &["body.png", "face.png"]]);

    let (body, face) = (sandbox.picture("deep/out/0xAb/body.png"), sandbox.picture("deep/out/0xAb/face.png"));
    assert_eq!((body.dimensions(), face.dimensions()), ((256, 512), (256, 256)));
    assert!(body == sandbox.picture("deep/out/0xAb.2/body.png"), "the place in the batch does not show");
    for picture in [body, face] {
        assert!(picture[(0, 0)][3] == 0 && pure_pixels(&picture, 1) > 8000);
        let edges: std::collections::HashSet<_> = picture.pixels().map(|pixel| pixel[3]).collect();
        assert!(edges.len() > 8, "edges are smooth");
    }
}

#[test]
fn different_ids_keep_their_own_folders_from_run_to_run() {
    let sandbox = Sandbox::new();
    let folder_of = |id: &str| {
        sandbox.write("me.json", profile(id, &[]));
        sandbox.succeed("portrait me.json --backend cpu -o out", &[]).stdout
    };
    let folders = ["李明", "王芳", "Bob", "bob"].map(folder_of);
    let distinct: std::collections::HashSet<_> = sandbox.list("out").iter().map(|name| name.to_lowercase()).collect();
    assert_eq!(distinct.len(), 4, "{folders:?}");
    assert_eq!(std::path::Path::new(folders[2].trim_end()), std::path::Path::new("out/Bob"));
    assert_eq!(["bob", "李明"].map(folder_of), [folders[3].as_str(), folders[0].as_str()]);
}

#[test]
fn a_portrait_has_the_same_bytes_alone_and_in_any_batch() {
    let sandbox = Sandbox::new();
    let mut hat = red_hat("Hat");
    // Ten kilometres wide, and in front of the face.
    (hat["nodes"][1]["scale"], hat["nodes"][1]["translation"]) = (json!([10_000, 10, 1]), json!([0, -500, 30]));
    sandbox.write_item("huge", "hat", hat);
    sandbox.write("me.json", profile("me", &[]));
    sandbox.write("giant.json", profile("giant", &["urn:test:huge"]));
    sandbox.succeed("portrait me.json --content items --backend cpu -o alone", &[]);
    sandbox.succeed("portrait me.json giant.json me.json me.json --content items --backend cpu -o batch", &[]);
    assert!(pure_pixels(&sandbox.picture("batch/giant/body.png"), 0) > 1000);
    for folder in ["me", "me.2", "me.3"] {
        for file in ["body.png", "face.png"] {
            let [alone, batch] = ["alone/me".to_owned(), format!("batch/{folder}")].map(|it| format!("{it}/{file}"));
            assert!(sandbox.read(&alone) == sandbox.read(&batch), "{batch}");
        }
    }
}

#[test]
fn every_corpus_item_shows_on_each_body_that_it_fits() {
    let Some(corpus) = corpus() else { return };
    let content = corpus.join("decentraland");
    let catalog = FolderSource::open(&content, &Importer::default()).unwrap().catalog().unwrap();
    let wearables = catalog.iter().filter(|item| item.category().is_some_and(Category::is_wearable));
    let outfits: Vec<_> =
        wearables.flat_map(|item| item.representations.iter().map(move |fit| (item, fit.body_shape))).collect();
    assert!(outfits.len() > 220, "{}", outfits.len());
    let wearing = |id: String, shape: BodyShape, wearables: &[&str]| {
        let mut profile = profile(&id, wearables);
        profile["avatar"]["bodyShape"] = json!(shape.urn().as_str());
        profile
    };
    let bare = BodyShape::ALL.map(|shape| wearing(format!("{shape:?}"), shape, &[]));
    let dressed = outfits
        .iter()
        .enumerate()
        .map(|(index, (item, shape))| wearing(index.to_string(), *shape, &[item.urn.as_str()]));

    let sandbox = Sandbox::new();
    sandbox.write("all.json", json!({"avatars": dressed.chain(bare).collect::<Vec<_>>()}));
    let run = sandbox.succeed("portrait all.json --content {} --backend cpu -o out", &[&content]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    for (index, (item, shape)) in outfits.iter().enumerate() {
        let differs = |file| {
            sandbox.read(&format!("out/{index}/{file}.png")) != sandbox.read(&format!("out/{shape:?}/{file}.png"))
        };
        let is_default = FaceFeature::ALL.iter().any(|&feature| shape.default_face(feature) == item.urn);
        assert!(is_default || differs("body") || differs("face"), "{} does not show on {shape:?}", item.urn);
    }
}

#[test]
fn a_portrait_on_wgpu_is_the_cpus() {
    if !crate::support::has_vulkan() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    let [wgpu, cpu] = ["wgpu", "cpu"].map(|backend| {
        sandbox.succeed(&format!("portrait me.json --backend {backend} -o {backend}"), &[]);
        sandbox.picture(&format!("{backend}/me/body.png"))
    });
    assert!(crate::support::difference(&wgpu, &cpu) < 0.005);
}
