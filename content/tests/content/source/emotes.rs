use serde_json::json;
use tempfile::tempdir;
use throng_content::{FileSource, Importer};
use throng_core::{Asset, AssetErrorKind, Urn};

use crate::gltf::fixture::Fixture;
use crate::items::*;

/// Two avatars whose joints have the same names. The partner comes first, and its clips last.
fn social_emote() -> Vec<u8> {
    let mut fixture = Fixture::skinned();
    fixture.json["nodes"][1]["name"] = "Armature_Other".into();
    fixture.json["nodes"][2]["name"] = "Avatar_Hips".into();
    fixture.push("nodes", json!({"name": "Armature", "children": [4]}));
    fixture.push("nodes", json!({"name": "Avatar_Hips"}));
    let samplers = fixture.json["animations"][0]["samplers"].clone();
    let clip = |name: &str, nodes: &[usize]| {
        let channel = |node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
        json!({"name": name, "samplers": samplers, "channels": Vec::from_iter(nodes.iter().map(channel))})
    };
    fixture.json["animations"] = json!([
        clip("Hug_Start_Avatar", &[4]),
        clip("Hug_Avatar", &[4]),
        clip("Hug_AvatarOther", &[2, 4]),
        clip("Shrug_Avatar", &[2]),
    ]);
    fixture.glb()
}

#[test]
fn a_social_emote_plays_the_avatars_own_clip() {
    let root = tempdir().unwrap();
    for (folder, clip) in [("hug", "Hug_Start_Avatar"), ("wrong", "Nothing")] {
        let mut metadata = emote_metadata(folder, "hug.glb");
        let data = &mut metadata["emoteDataADR74"];
        data["startAnimation"] = json!({"loop": true, "Armature": {"animation": clip}, "audio": "start.mp3"});
        data["outcomes"] = json!([{"title": "Hug", "loop": false, "audio": "hug.mp3",
            "clips": {"Armature": {"animation": "Hug_Avatar"}, "Armature_Other": {"animation": "Hug_AvatarOther"}}}]);
        write(root.path(), &format!("{folder}/emote.json"), metadata.to_string());
        write(root.path(), &format!("{folder}/hug.glb"), social_emote());
    }
    ["start", "hug"].into_iter().for_each(|name| write(root.path(), &format!("hug/{name}.mp3"), name));

    let (folder, files) = (open(root.path()), FileSource::new(&Importer::default()));
    let loose = files.add_emote(root.path().join("hug/hug.glb"), false).unwrap();
    let expected = [("Hug_Start_Avatar", true, "start"), ("Hug_Avatar", false, "hug")];
    for (asset, (clip, looping, sound)) in [load(&folder, "hug"), load(&files, loose.urn.as_str())].iter().zip(expected)
    {
        let Ok(Asset::Emote(emote)) = asset else { panic!("{asset:?}") };
        assert_eq!((emote.clip.name(), emote.looping, emote.sound.as_deref()), (clip, looping, Some(sound.as_bytes())));
        let skeleton = emote.clip.skeleton();
        assert_eq!(skeleton.parent(skeleton.find("Avatar_Hips").unwrap()), skeleton.find("Armature"));
    }
    let error = load(&folder, "wrong").unwrap_err();
    assert!(error.kind() == AssetErrorKind::Invalid && error.cause().contains("Nothing"), "{error}");
}

#[test]
fn a_scene_emote_answers_to_its_short_name() {
    let root = tempdir().unwrap();
    write(root.path(), "a/emote.json", emote_metadata(SCENE_EMOTE, "a.glb").to_string());
    write(root.path(), "a/a.glb", emote());
    write(root.path(), "punch.glb", emote());
    let source = open(root.path());
    for name in ["sittingChair2", Urn::emote("sittingChair2").unwrap().as_str()] {
        assert_eq!(describe(&source, name).unwrap().urn, urn(SCENE_EMOTE));
    }
    assert_eq!(describe(&source, &SCENE_EMOTE.replace("sittingChair2", "punch")).unwrap().name, "punch");
}
