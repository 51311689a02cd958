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
    assert_eq!(sandbox.list("deep/out"), ["0xAb", "0xAb.2", "______up"]);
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
