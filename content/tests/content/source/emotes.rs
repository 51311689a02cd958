use serde_json::json;
use tempfile::tempdir;
use throng_content::{FileSource, Importer};
use throng_core::{Asset, AssetErrorKind, AssetSource, Category, Urn};

use crate::bvh::NOD;
use crate::gltf::fixture::{F32, Fixture};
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

/// Two copies of an armature. Each clip keys both, and moves one.
fn two_armatures() -> Vec<u8> {
    let mut fixture = Fixture::skinned();
    fixture.json["nodes"][1]["name"] = "Armature".into();
    fixture.json["nodes"][2]["name"] = "Avatar_Hips".into();
    fixture.push("nodes", json!({"name": "Armature.001", "children": [4]}));
    fixture.push("nodes", json!({"name": "Avatar_Hips"}));
    let moving = fixture.json["animations"][0]["samplers"][0].clone();
    let output = fixture.accessor(F32, &[[0.0_f32; 3]; 2]);
    let samplers = json!([moving, {"input": moving["input"], "output": output}]);
    let clip = |name: &str, [moved, still]: [usize; 2]| {
        let channel =
            |sampler: usize, node: usize| json!({"sampler": sampler, "target": {"node": node, "path": "translation"}});
        json!({"name": name, "samplers": samplers, "channels": [channel(1, still), channel(0, moved)]})
    };
    fixture.json["animations"] = json!([clip("Draft", [2, 4]), clip("Bow_Avatar", [4, 2])]);
    fixture.glb()
}

#[test]
fn the_armature_that_a_clip_moves_keeps_its_names() {
    let root = tempdir().unwrap();
    write(root.path(), "bow.glb", two_armatures());
    let source = open(root.path());
    for (name, own, spare) in [("bow", "Armature.001", "Armature"), ("bow#draft", "Armature", "Armature.001")] {
        let Ok(Asset::Emote(emote)) = load(&source, name) else { panic!("{name}") };
        let skeleton = emote.clip.skeleton();
        let above = skeleton.parent(skeleton.find("Avatar_Hips").unwrap()).unwrap();
        assert_eq!((skeleton.name(above), skeleton.find(spare)), (own, None));
    }
}

#[test]
fn one_of_a_files_clips_is_chosen_by_name() {
    let root = tempdir().unwrap();
    write(root.path(), "moves.glb", two_armatures());
    write(root.path(), "sketch/anim.glb", two_armatures());
    write(root.path(), "sketch/emote.json", r#"{"clip": "Draft"}"#);
    let (folder, files) = (open(root.path()), FileSource::new(&Importer::default()));
    let added = files.add_emote_clip(root.path().join("moves.glb"), "DRAFT", false).unwrap();
    for asset in [load(&folder, "moves#Draft"), load(&folder, "sketch"), load(&files, added.urn.as_str())] {
        assert!(matches!(&asset, Ok(Asset::Emote(emote)) if emote.clip.name() == "Draft"), "{asset:?}");
    }
    assert_eq!(load(&folder, "moves#run").unwrap_err().cause(), "no clip is named run; it has Draft, Bow_Avatar");
}

#[test]
fn the_builders_emotes_answer_to_their_folders_names() {
    let root = tempdir().unwrap();
    for (folder, mode) in [("toss", "loop"), ("catch", "simple")] {
        write(root.path(), &format!("{folder}/emote.json"), json!({"name": "N", "play_mode": mode}).to_string());
        write(root.path(), &format!("{folder}/anim.glb"), emote());
    }
    let source = open(root.path());
    for (name, looping) in [("toss", true), ("catch", false)] {
        assert!(matches!(load(&source, name), Ok(Asset::Emote(emote)) if emote.looping == looping), "{name}");
    }
    assert_eq!((source.catalog().unwrap().len(), source.problems()), (2, &[][..]));
}

#[test]
fn loose_files_of_other_rigs_are_emotes_and_bodies() {
    let root = tempdir().unwrap();
    let moving = |joint: &str| {
        let mut fixture = Fixture::skinned();
        fixture.json["nodes"][2]["name"] = joint.into();
        fixture.glb()
    };
    write(root.path(), "nod.BVH", NOD);
    write(root.path(), "greet.vrma", moving("Tip"));
    write(root.path(), "samba.glb", moving("mixamorigHips"));
    write(root.path(), "boat.glb", moving("Ship"));
    write(root.path(), "her.vrm", model("dress"));
    let source = open(root.path());
    for name in ["nod", "greet", "samba"] {
        assert!(matches!(load(&source, name), Ok(Asset::Emote(_))), "{name}");
    }
    assert_eq!(describe(&source, "her").unwrap().category(), Some(Category::BodyShape));
    assert_eq!((part(&source, "her").as_str(), source.catalog().unwrap().len()), ("dress", 4));
}
