//! The model-labelled cases that lie beside the corpus, in `reference/outfit-cases.json`.

use serde_json::{Value, json};

use super::*;
use crate::description::{BodyShape, Representation, Urn, Wearable};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn urn(value: &Value) -> Urn {
    Urn::new(value.as_str().unwrap()).unwrap()
}

fn category(value: &Value) -> Category {
    value.as_str().unwrap().parse().unwrap()
}

fn categories(value: &Value) -> CategorySet {
    list(value).iter().map(category).collect()
}

fn item(value: &Value) -> Item {
    let wearable = Wearable::new(category(&value["category"]))
        .with_hides(categories(&value["hides"]))
        .with_replaces(categories(&value["replaces"]))
        .with_removes_default_hiding(categories(&value["removesDefaultHiding"]));
    let representations = list(&value["representations"]).iter().flat_map(|representation| {
        list(&representation["bodyShapes"]).iter().map(|shape| {
            Representation::new(BodyShape::from_urn(&urn(shape)).unwrap())
                .with_override_hides(categories(&representation["overrideHides"]))
                .with_override_replaces(categories(&representation["overrideReplaces"]))
        })
    });
    Item::wearable(urn(&value["id"]), wearable).with_representations(representations)
}

fn outcome(input: &Value) -> Value {
    let shape = AvatarShape::new(BodyShape::from_urn(&urn(&input["bodyShape"])).unwrap())
        .with_force_render(categories(&input["forceRender"]));
    let given = list(&input["items"]);
    let items: Vec<_> = given.iter().map(|value| (value["load"] == "ok").then(|| item(value))).collect();
    let outfit = Outfit::resolve(&shape, items.iter().map(Option::as_ref));
    let face = |feature| match outfit.face(feature) {
        FaceChoice::Item(index) => given[index]["id"].clone(),
        FaceChoice::Default => "default".into(),
        FaceChoice::Hidden => Value::Null,
    };
    let parts = [BodyPart::Head, BodyPart::UpperBody, BodyPart::LowerBody, BodyPart::Feet, BodyPart::Hands];
    let parts: Vec<_> = parts.iter().filter(|&&part| outfit.draws(part)).map(|part| part.category().name()).collect();
    json!({
        "visibleItems": outfit.visible().map(|index| &given[index]["id"]).collect::<Vec<_>>(),
        "visibleBodyParts": parts,
        "face": {
            "eyes": face(FaceFeature::Eyes),
            "eyebrows": face(FaceFeature::Eyebrows),
            "mouth": face(FaceFeature::Mouth),
        },
    })
}

#[test]
fn all_reference_cases_pass() {
    let Some(corpus) = throng_test_kit::corpus() else { return };
    let cases = std::fs::read(corpus.join("../reference/outfit-cases.json"));
    let Some(text) = throng_test_kit::or_skip("$THRONG_CORPUS/../reference/outfit-cases.json", cases) else { return };
    let file: Value = serde_json::from_slice(&text).unwrap();
    assert!(list(&file["cases"]).len() >= 50);
    for case in list(&file["cases"]) {
        assert_eq!(outcome(&case["input"]), case["expected"], "{}", case["name"]);
    }
}
