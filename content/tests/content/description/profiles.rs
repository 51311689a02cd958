use serde_json::{Value, json};
use throng_content::{parse_profiles, read_profiles};
use throng_core::{AssetError, AssetErrorKind, AvatarShape, BodyShape, Category, Color, Limits, Profile, Urn};
use throng_test_kit::{corpus, peak_bytes};

use crate::items::urn;

pub(super) fn sample() -> Value {
    json!({"avatars": [{"userId": "0xa1", "name": "Zoë 🎈", "avatar": {
        "bodyShape": "dcl://base-avatars/BaseFemale",
        "skin": {"color": {"r": 1, "g": 0.6, "b": 0.2, "a": 0}},
        "wearables": ["urn:decentraland:matic:collections-v2:0xAB:3:99", "cape"],
        "forceRender": ["hair"],
        "emotes": [{"slot": 9, "urn": "Wave"}],
    }}]})
}

fn expected() -> Profile {
    let shape = AvatarShape::new(BodyShape::Female)
        .with_skin_color(Color::from_rgb8(255, 153, 51))
        .with_wearables([urn("urn:decentraland:matic:collections-v2:0xab:3"), urn("cape")])
        .with_force_render([Category::Hair]);
    let mut profile = Profile::new("0xa1", shape).with_name("Zoë 🎈");
    profile.emotes[9] = Urn::emote("wave").ok();
    profile
}

fn parse(bytes: impl AsRef<[u8]>) -> Vec<Result<Profile, AssetError>> {
    parse_profiles("people.json", bytes.as_ref(), &Limits::default())
}

fn message(bytes: impl AsRef<[u8]>) -> String {
    parse(bytes).remove(0).unwrap_err().to_string()
}

#[test]
fn every_wrapping_gives_the_same_profile() {
    let owner = &sample()["avatars"][0];
    for wrapped in [sample(), json!([sample()]), json!([{"metadata": sample()}]), owner.clone()] {
        assert_eq!(parse(wrapped.to_string()), [Ok(expected())], "{wrapped}");
    }
}

#[test]
fn every_encoding_gives_the_same_profile() {
    let text = format!("{:#}\n", sample()).replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in [text.into_bytes(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(parse(bytes), [Ok(expected())]);
    }
}

#[test]
fn every_spelling_of_a_field_gives_the_same_profile() {
    for (field, value) in [
        ("skin", json!("#FF9933")),
        ("skin", json!({"color": "f93"})),
        ("skin", json!([255, 153, 51])),
        ("skin", json!({"r": "1.004", "g": 0.6, "b": 2e-1})),
        ("bodyShape", json!("female")),
        ("hair", json!(null)),
        ("hair", json!({"color": null})),
        ("forceRender", json!([null, "HAIR"])),
        ("forceRender", json!("hair")),
        ("wearables", json!(["", null, "urn:decentraland:matic:collections-v2:0xab:3", " Cape "])),
        ("emotes", json!([{"slot": -1, "urn": "a"}, {"slot": 10, "urn": "b"}, {"slot": "9", "urn": "wave"}])),
        ("unknown", json!({"bodyShape": [1e300, {"avatar": 1}]})),
    ] {
        let mut profile = sample();
        profile["avatars"][0]["avatar"][field] = value.clone();
        assert_eq!(parse(profile.to_string()), [Ok(expected())], "{field}: {value}");
    }
}

#[test]
fn the_id_is_the_pointer_before_all_and_the_files_name_at_last() {
    let ids = |value: Value| parse(value.to_string()).into_iter().map(|p| p.unwrap().id).collect::<Vec<_>>();
    let bare = json!({"bodyShape": "male"});
    assert_eq!(ids(json!([bare, bare])), ["people-1", "people-2"]);
    assert_eq!(
        ids(json!({"pointers": ["0xb2"], "metadata": {"avatars": [{"userId": "0xa1", "avatar": bare}]}})),
        ["0xb2"]
    );
    assert_eq!(parse(bare.to_string()), [Ok(Profile::new("people", AvatarShape::new(BodyShape::Male)))]);
}

#[test]
fn bytes_may_have_fractions() {
    let profile = parse(json!({"wearables": [], "skin": [200.5, 100, 50]}).to_string()).remove(0).unwrap();
    assert_eq!(profile.shape.skin_color, Color::new(200.5 / 255.0, 100.0 / 255.0, 50.0 / 255.0));
}

#[test]
fn names_lose_their_control_characters() {
    let profile = parse(json!({"name": " a\u{1b}[2Jb\0", "wearables": []}).to_string()).remove(0).unwrap();
    assert_eq!(profile.name, "a [2Jb");
}

#[test]
fn a_bad_avatar_fails_alone() {
    let profiles = parse(format!("[\n{0},\n{{\"bodyShape\": \"\", \"skinColor\": \"pink\"}},\n{0}]", sample()));
    let error = AssetError::invalid("people.json", "line 3: skin: \"pink\" is not a colour such as \"#cc9b76\"");
    assert_eq!(profiles, [Ok(expected()), Err(error), Ok(expected())]);
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    for (bytes, parts) in [
        (&b"{\n\"wearables\": [\"a\",\n]}"[..], ["line 3", "remove the comma"]),
        (b"{\n\"wearables\": [],\n}", ["line 3", "remove the comma"]),
        (b"{\n// mine\n}", ["line 2", "no comments"]),
        (b"{\"r\": NaN}", ["line 1", "no NaN"]),
        (b"```json\n{}\n```", ["line 1", "Markdown"]),
        (b"{'a': 1}", ["line 1", "double quotes"]),
        (b"{\n\"name\": \"Zo\xeb\"}", ["line 2", "UTF-8"]),
        (b"{\r\n\r\n\"wearables\": [7]}", ["line 3", "wearables: expected a name, found 7"]),
        (b"{\"wearables\": [],\n\"eyes\": {\"color\": {\"r\": 1e99}}}", ["line 2", "eyes: expected a colour"]),
        (b"{\"bodyShape\": \"femal\"}", ["line 1", "\"femal\" is neither BaseMale nor BaseFemale"]),
        (b"{\"wearables\": [], \"forceRender\": [\"hairs\"]}", ["line 1", "\"hairs\" is not a category"]),
        (b"{\"wearables\": [], \"skin\": [300, 0, 0]}", ["skin", "from 0 to 255"]),
        (b"{\x00}\x00", ["line 1", "save the file as UTF-8"]),
        (b"\x89PNG\r\n", ["a binary file, not JSON"; 2]),
        (b"Kaydara FBX Binary  \0", ["a binary file, not JSON"; 2]),
        (b"\n{\"scripts\": {}}", ["line 2", "not a profile"]),
        (b"{\"avatars\": [], \"timestamp\": 0}", ["holds no avatar"; 2]),
        (b" \n", ["it is empty"; 2]),
    ] {
        let message = message(bytes);
        assert!(message.starts_with("people.json: ") && parts.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn limits_come_before_memory() {
    let mut limits = Limits::default();
    limits.file_bytes = 1 << 20;
    let crowded = json!({"wearables": vec!["a"; limits.outfit_items + 1]}).to_string();
    for text in ["[".repeat(500_000), " ".repeat(limits.file_bytes + 1), crowded] {
        let (mut results, peak) = peak_bytes(|| parse_profiles("a", text.as_bytes(), &limits));
        assert_eq!(results.remove(0).unwrap_err().kind(), AssetErrorKind::OverLimit);
        assert!(peak < 1 << 16, "{peak}");
    }
    let padded = format!("{{\"wearables\": [], \"unknown\": [{}0]}}", "0,".repeat(400_000));
    let (results, peak) = peak_bytes(|| parse_profiles("a", padded.as_bytes(), &limits));
    assert!(results[0].is_ok() && peak < 1 << 16, "{peak}");
}

#[test]
fn every_corpus_profile_is_read() {
    let Some(corpus) = corpus() else { return };
    let read = |name: &str| -> Vec<Profile> {
        let path = corpus.join(format!("decentraland/entities/profiles/{name}.json"));
        read_profiles(path, &Limits::default()).into_iter().collect::<Result<_, _>>().unwrap()
    };
    for (name, avatars, body, wearables) in [
        ("avatars_only", 4, BodyShape::Male, 9),
        ("lambdas_profile_old", 1, BodyShape::Male, 9),
        ("lambdas_profiles_2025", 19, BodyShape::Male, 11),
        ("profile_entity_2020", 1, BodyShape::Female, 7),
        ("renderer_avatar_1", 1, BodyShape::Female, 9),
        ("renderer_avatar_2", 1, BodyShape::Female, 6),
        ("renderer_avatar_3", 1, BodyShape::Female, 9),
    ] {
        let profiles = read(name);
        let shape = &profiles[0].shape;
        assert_eq!((profiles.len(), shape.body_shape, shape.wearables.len()), (avatars, body, wearables), "{name}");
        assert!(profiles.iter().all(|profile| profile.shape.skin_color != AvatarShape::default().skin_color));
    }
    assert_eq!(read("renderer_avatar_1")[0].shape.eye_color, Color::from_rgb8(0x3b, 0xa0, 0x50));
    assert_eq!(read("lambdas_profiles_2025")[0].emote(0), Urn::emote("handsair").ok().as_ref());
}
