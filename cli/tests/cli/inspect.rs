//! `throng inspect`.

use serde_json::{Value, json};

use crate::support::*;

type Change<'a> = &'a dyn Fn(&mut Value);

fn limit<'a>(report: &'a Value, subject: &str) -> &'a Value {
    report["limits"].as_array().unwrap().iter().find(|check| check["subject"] == subject).unwrap()
}

#[test]
fn a_profile_lists_what_is_visible_hidden_and_missing() {
    let sandbox = Sandbox::new();
    for (name, category, hides) in [("cap", "hat", "hair"), ("bob", "hair", "tiara"), ("torn", "helmet", "hat")] {
        let shapes =
            json!([{"bodyShapes": [format!("{BASE}BaseMale")], "mainFile": "item.gltf", "contents": ["item.gltf"]}]);
        let data = json!({"category": category, "hides": [hides], "representations": shapes});
        sandbox.write(&format!("items/{name}/wearable.json"), json!({"id": format!("urn:test:{name}"), "data": data}));
        sandbox.write(&format!("items/{name}/item.gltf"), if name == "torn" { json!("torn") } else { red_hat(name) });
    }
    sandbox.write("me.json", profile("me", &["urn:test:bob", "urn:test:cap", "urn:test:torn", "urn:test:absent"]));
    let avatar = &sandbox.succeed("inspect me.json --content items --json", &[]).json()["avatars"][0];
    assert_eq!(avatar["visible"], json!(["urn:test:cap"]), "a broken helmet hides nothing");
    assert_eq!([&avatar["hidden"][0]["urn"], &avatar["hidden"][0]["by"]], ["urn:test:bob", "urn:test:cap"]);
    assert_eq!([&avatar["missing"][0]["urn"], &avatar["missing"][1]["urn"]], ["urn:test:torn", "urn:test:absent"]);

    let text = sandbox.fail("inspect me.json --content items --strict", 1, "found 2").stdout;
    assert!(text.contains("hidden by urn:test:cap") && text.contains("not a glTF"), "{text}");
}

#[test]
fn rigging_mistakes_are_told_in_plain_words() {
    let sandbox = Sandbox::new();
    let problems = |change: Change| {
        let mut hat = red_hat("Brim");
        change(&mut hat);
        sandbox.write("my_hat.gltf", hat);
        sandbox.succeed("inspect my_hat.gltf --json", &[]).json()["problems"].to_string()
    };
    let skinned = |hat: &mut Value| {
        let zeros = json!({"componentType": 5121, "count": 3, "type": "VEC4"});
        hat["accessors"].as_array_mut().unwrap().push(zeros);
        hat["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1});
        (hat["nodes"][1]["skin"], hat["skins"]) = (json!(0), json!([{"joints": [0]}]));
    };
    let usual = problems(&|_| {});
    assert!(usual.contains("no skin (Brim)") && usual.contains("standard joints are missing"), "{usual}");
    let cases: [(&str, Change); 6] = [
        ("avatar_head.001 for Avatar_Head", &|hat| hat["nodes"][0]["name"] = json!("avatar_head.001")),
        ("none of its joints has a standard name", &|hat| hat["nodes"][0]["name"] = json!("Bone")),
        ("100.00 times the standard scale", &|hat| hat["nodes"][0]["scale"] = json!([1, 1, 1])),
        ("tinted like skin or hair", &|hat| hat["materials"][0]["name"] = json!("Armchair")),
        ("out of the standard order", &skinned),
        ("weight", &|hat| skinned(hat)),
    ];
    for (words, change) in cases {
        let found = problems(change);
        assert!(found.contains(words) && found != usual, "{words}: {found}");
    }
}

#[test]
fn corpus_models_are_measured_against_the_creator_limits() {
    let Some(corpus) = corpus() else { return };
    let sandbox = Sandbox::new();
    let inspect = |file: &str, options: &str| {
        sandbox.succeed(&format!("inspect {{}} --json {options}"), &[&corpus.join("decentraland").join(file)]).json()
    };
    let hoodie = inspect("wardrobe/upper_body/M_uBody_Hoodie_01/M_uBody_Hoodie_01.glb", "");
    assert_eq!([&hoodie["kind"], &hoodie["category"]], ["wearable", "upper_body"]);
    assert_eq!((&hoodie["standard_joints"], &hoodie["problems"]), (&json!(62), &json!([])));
    assert_eq!([&limit(&hoodie, "triangles")["limit"], &limit(&hoodie, "materials")["value"]], [1500.0, 1.0]);
    let as_mask = inspect("wardrobe/upper_body/M_uBody_Hoodie_01/M_uBody_Hoodie_01.glb", "--category mask");
    assert_eq!(limit(&as_mask, "triangles")["within"], false);

    let body = inspect("wardrobe/body_shape/BaseMale/BaseMale.glb", "--strict");
    assert!(body["kind"] == "body" && (body["size"][1].as_f64().unwrap() - 1.91).abs() < 0.01, "{body}");
    let emote = inspect("emotes/props/Confetti_Popper.glb", "");
    assert!(emote["kind"] == "emote" && limit(&emote, "length, s")["value"] == 4.33, "{emote}");
    assert!(inspect("emotes/actions/Swing_OneHand.glb", "")["problems"].to_string().contains("_Avatar"));
}

#[test]
fn a_flood_of_bad_profiles_gives_a_few_errors_and_a_count() {
    let sandbox = Sandbox::new();
    let bad = vec![r#"{"wearables":7}"#; 20_000].join(",");
    sandbox.write("bad.json", format!("[{bad}]"));
    sandbox.write("mixed.json", format!("[{bad},{}]", profile("me", &[])));
    for (words, status) in [
        ("inspect bad.json", 1),
        ("inspect mixed.json", 1),
        ("portrait bad.json -o out", 1),
        ("render mixed.json --size 32x32 --backend cpu", 0),
    ] {
        let errors = sandbox.fail(words, status, "; 20000 errors in all").stderr;
        assert_eq!(errors.matches(".json").count(), 5, "{words}: {errors:.2000}");
    }
}
