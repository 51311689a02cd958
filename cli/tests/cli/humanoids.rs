//! Avatars and clips on other rigs than Decentraland's.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use serde_json::json;
use throng_content::Importer;
use throng_core::glam::Vec3;
use walkdir::WalkDir;

use crate::figure;
use crate::pose::{bounds, corners};
use crate::render::extent;
use crate::support::*;

const SMALL: &str = "--size 256x192 --transparent --backend cpu";

fn bones(sandbox: &Sandbox, words: &str, paths: &[&Path]) -> BTreeMap<String, Vec3> {
    sandbox.succeed(&format!("pose {words} --backend cpu -o bones.json"), paths);
    let mut file: BTreeMap<String, BTreeMap<String, [f32; 3]>> =
        serde_json::from_slice(&sandbox.read("bones.json")).unwrap();
    file.remove("bones").unwrap().into_iter().map(|(name, place)| (name, place.into())).collect()
}

fn figures() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("stick.gltf", figure::gltf(1.0));
    sandbox.write("doll.gltf", figure::gltf(0.25));
    sandbox.write("giant.gltf", figure::gltf(2.5));
    sandbox.write("old.vrm", figure::vrm0());
    sandbox.write("reach.bvh", figure::bvh());
    sandbox.write("me.json", profile("me", &[]));
    sandbox
}

#[test]
fn a_bvh_raises_the_arm_of_every_rig() {
    let sandbox = figures();
    for subject in ["stick.gltf", "doll.gltf", "old.vrm", "me.json"] {
        let bones = bones(&sandbox, &format!("{subject} --emote reach.bvh --time 1"), &[]);
        let arm = (bones["leftHand"] - bones["leftUpperArm"]).normalize();
        assert!(arm.y > 0.97, "{subject}: {arm}");
    }
}

#[test]
fn a_model_is_posed_in_its_own_space() {
    let sandbox = figures();
    let bones = bones(&sandbox, "old.vrm", &[]);
    assert!(bones.len() == 15 && bones["leftHand"].abs_diff_eq(Vec3::new(-0.8, 1.5, 0.0), 1e-4), "{bones:?}");
    sandbox.succeed("pose old.vrm --backend cpu -o old.obj", &[]);
    let [low, high] = bounds(&corners(&sandbox.read("old.obj")));
    assert!(low.z.abs() < 1e-4 && (high.z - 0.05).abs() < 1e-4, "{low} {high}");
    let text = String::from_utf8(sandbox.read("old.obj")).unwrap();
    assert!(text.lines().filter(|line| line.starts_with("vn ")).all(|line| line.contains(" 0.9")), "{text}");
}

#[test]
fn a_clip_is_chosen_by_name() {
    let sandbox = figures();
    for (words, height) in [("", 1.0), ("--clip squat", 0.5), ("--emote stick.gltf --clip Squat", 0.5)] {
        assert!((bones(&sandbox, &format!("stick.gltf {words}"), &[])["hips"].y - height).abs() < 1e-3, "{words}");
    }
    let [standing, squatting] = ["Stand", "Squat"].map(|clip| {
        sandbox.succeed(&format!("render stick.gltf --clip {clip} {SMALL}"), &[]);
        sandbox.picture("crowd.png")
    });
    assert!(standing != squatting);
    for words in ["render stick.gltf", "render me.json --emote stick.gltf", "pose stick.gltf -o x.obj"] {
        sandbox.fail(&format!("{words} --clip Run --backend cpu"), 1, "no clip is named Run; it has Stand, Squat");
    }
    sandbox.fail("pose me.json --clip wave -o x.obj", 2, "--clip needs --emote");
}

#[test]
fn a_misspelt_clip_of_a_pack_lists_the_names() {
    let sandbox = Sandbox::new();
    sandbox.write("clips/reach.bvh", figure::bvh());
    sandbox.succeed("bake --content clips -o a.throng", &[]);
    let render = format!("render --content a.throng --emote reach {SMALL} --clip");
    sandbox.succeed(&format!("{render} Reach"), &[]);
    sandbox.fail(&format!("{render} Rech"), 1, "no clip is named Rech; it has reach");
}

#[test]
fn bodies_of_any_size_are_framed() {
    let sandbox = figures();
    for words in ["doll.gltf", "giant.gltf", "old.vrm", "me.json old.vrm giant.gltf", "--body giant.gltf --avatars 40"]
    {
        sandbox.succeed(&format!("render {words} --emote reach.bvh --time 1 {SMALL}"), &[]);
        let picture = sandbox.picture("crowd.png");
        let [[left, right], [top, bottom]] = extent(&picture);
        assert!(left > 0 && top > 0 && right < 255 && bottom < 191, "{words} is cropped");
        assert!(right - left > 180 || bottom - top > 130, "{words} is small");
    }
    sandbox.succeed("portrait doll.gltf giant.gltf old.vrm --backend cpu -o out", &[]);
    for name in ["doll", "giant", "old"] {
        let [[left, right], [top, bottom]] = extent(&sandbox.picture(&format!("out/{name}/body.png")));
        assert!(left > 0 && right < 255 && top > 0 && bottom < 511 && bottom - top > 200, "{name}");
        let face = sandbox.picture(&format!("out/{name}/face.png"));
        let head = face.pixels().filter(|pixel| pixel[3] == 255 && pixel[0] > pixel[2]).count();
        assert!(head > 3000 && extent(&face)[1][0] > 0, "{name}: {head}");
    }
}

#[test]
fn a_random_crowd_has_the_bodies_of_its_content() {
    let sandbox = Sandbox::new();
    sandbox.write("bodies/old.vrm", figure::vrm0());
    sandbox.write("hat.gltf", red_hat("Hat"));
    let [any, shaped, hatted] = ["", "--shape male", "--wear hat.gltf"].map(|words| {
        sandbox.succeed(&format!("render --content bodies --avatars 2 {words} {SMALL}"), &[]);
        pure_pixels(&sandbox.picture("crowd.png"), 2)
    });
    assert!(any > 100 && shaped == 0 && hatted == 0, "{any} {shaped} {hatted}");
}

#[test]
fn a_rig_that_cannot_be_mapped_is_an_error_that_names_the_bones() {
    let sandbox = figures();
    let mut legless = figure::gltf(1.0);
    legless["nodes"][0]["children"] = json!([1]);
    legless["nodes"].as_array_mut().unwrap().truncate(9);
    sandbox.write("legless.gltf", legless);
    for words in
        ["render legless.gltf", "render --body legless.gltf --emote wave", "pose legless.gltf --emote wave -o x.obj"]
    {
        sandbox.fail(&format!("{words} --backend cpu"), 1, "leftUpperLeg");
    }
    let report = sandbox.succeed("inspect legless.gltf --json", &[]).json();
    let legs = json!(["leftUpperLeg", "leftLowerLeg", "rightUpperLeg", "rightLowerLeg"]);
    assert_eq!(report["humanoid"]["missing"], legs);
}

#[test]
fn a_wearable_for_another_rig_is_an_error() {
    let sandbox = figures();
    for (file, joint) in [("hat.gltf", "Avatar_Head"), ("copy.gltf", "avatar_head.001"), ("unrigged.gltf", "Empty")] {
        let mut hat = red_hat("Hat");
        hat["nodes"][0]["name"] = joint.into();
        sandbox.write(file, hat);
    }
    for words in ["me.json old.vrm --wear straw_hat", "--body stick.gltf --wear hat.gltf", "me.json --wear stick.gltf"]
    {
        sandbox.fail(&format!("render {words} {SMALL}"), 1, "is made for another rig");
    }
    for words in ["me.json --wear copy.gltf", "old.vrm --wear unrigged.gltf", "giant.gltf --wear stick.gltf"] {
        sandbox.succeed(&format!("render {words} {SMALL}"), &[]);
    }
}

#[test]
fn inspect_shows_the_map_and_the_licence() {
    let sandbox = figures();
    let report = sandbox.succeed("inspect old.vrm --json", &[]).json();
    assert_eq!([&report["kind"], &report["humanoid"]["bones"]["leftHand"]], ["body", "j5"]);
    assert_eq!((&report["licence"]["authors"], &report["limits"]), (&json!(["Ann Author"]), &json!([])));
    let text = sandbox.succeed("inspect old.vrm", &[]).stdout;
    assert!(text.contains("leftHand") && text.contains("Ann Author"), "{text}");
    assert_eq!(sandbox.succeed("inspect reach.bvh --json --strict", &[]).json()["kind"], "emote");
}

/// The directions of the upper and lower limbs, as if the model faced +Z.
fn limbs(model: &Path, emote: &Path, time: f32) -> Vec<(String, Vec3)> {
    let bones = bones(&Sandbox::new(), &format!("{{}} --emote {{}} --time {time}"), &[model, emote]);
    let is_vrm0 = model.parent().is_some_and(|folder| folder.ends_with("vrm0"));
    let turn = if is_vrm0 { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
    let mut limbs = Vec::new();
    for side in ["left", "right"] {
        for (from, to) in
            [("UpperArm", "LowerArm"), ("LowerArm", "Hand"), ("UpperLeg", "LowerLeg"), ("LowerLeg", "Foot")]
        {
            let (from, to) = (format!("{side}{from}"), format!("{side}{to}"));
            // Some rigs end at the forearm.
            if let Some(end) = bones.get(&to) {
                let direction = (*end - bones[&from]) * turn;
                limbs.push((from, direction));
            }
        }
    }
    limbs
}

#[test]
fn the_limbs_of_every_corpus_model_point_as_base_males_do() {
    let Some(corpus) = corpus() else { return };
    let files = WalkDir::new(corpus.join("../humanoids")).into_iter().map(|entry| entry.unwrap().into_path());
    let is_mappable = |path: &Path| {
        path.extension().is_some_and(|extension| ["vrm", "glb", "gltf"].iter().any(|model| extension == *model))
            && Importer::default().model_from_file(path).unwrap().skeleton().humanoid().missing().is_empty()
    };
    let models: Vec<_> = files.filter(|path| is_mappable(path)).collect();
    assert!(models.len() >= 17, "only these can be mapped: {models:#?}");

    let base_male = corpus.join("decentraland/wardrobe/body_shape/BaseMale/BaseMale.glb");
    let mut faults = Vec::new();
    for (emote, time) in [("social/Tik.glb", 3.1), ("actions/SittingChair_v02.glb", 0.5)] {
        let path = corpus.join("decentraland/emotes").join(emote);
        let wanted = BTreeMap::from_iter(limbs(&base_male, &path, time));
        let posed: Vec<_> = models.par_iter().map(|model| limbs(model, &path, time)).collect();
        for (model, limbs) in models.iter().zip(posed) {
            assert!(limbs.len() >= 6, "{model:?} has only {limbs:?}");
            for (limb, direction) in limbs {
                let degrees = direction.angle_between(wanted[&limb]).to_degrees();
                if degrees.is_nan() || degrees > 15.0 {
                    faults.push(format!("{} on {emote}: {limb} is {degrees:.0}° off", model.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
