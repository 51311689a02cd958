//! One small humanoid, as BVH, VRM and VRMA.

use serde_json::{Value, json};

use super::packing::{bytes_of, loose};

/// Each bone's name, parent and offset, depth first.
const BONES: [(&str, usize, [f32; 3]); 15] = [
    ("hips", 0, [0.0, 1.0, 0.0]),
    ("spine", 0, [0.0, 0.2, 0.0]),
    ("head", 1, [0.0, 0.4, 0.0]),
    ("leftUpperArm", 1, [0.2, 0.3, 0.0]),
    ("leftLowerArm", 3, [0.3, 0.0, 0.0]),
    ("leftHand", 4, [0.3, 0.0, 0.0]),
    ("rightUpperArm", 1, [-0.2, 0.3, 0.0]),
    ("rightLowerArm", 6, [-0.3, 0.0, 0.0]),
    ("rightHand", 7, [-0.3, 0.0, 0.0]),
    ("leftUpperLeg", 0, [0.1, 0.0, 0.0]),
    ("leftLowerLeg", 9, [0.0, -0.5, 0.0]),
    ("leftFoot", 10, [0.0, -0.4, 0.0]),
    ("rightUpperLeg", 0, [-0.1, 0.0, 0.0]),
    ("rightLowerLeg", 12, [0.0, -0.5, 0.0]),
    ("rightFoot", 13, [0.0, -0.4, 0.0]),
];

fn children(bone: usize) -> Vec<usize> {
    (1..BONES.len()).filter(|&child| BONES[child].1 == bone).collect()
}

fn joint(bone: usize) -> String {
    let (name, _, [x, y, z]) = BONES[bone];
    let start = if bone == 0 { "ROOT" } else { "JOINT" };
    let channels = if bone == 0 { "6 Xposition Yposition Zposition" } else { "3" };
    let inner: String = children(bone).into_iter().map(joint).collect();
    let inner = if inner.is_empty() { "End Site\n{\nOFFSET 0 0 0.1\n}\n" } else { inner.as_str() };
    format!("{start} {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS {channels} Zrotation Xrotation Yrotation\n{inner}}}\n")
}

pub(super) fn bvh() -> Vec<u8> {
    let [first, second] = ["0 ", "20 "].map(|angle| angle.repeat(3 * BONES.len()));
    format!("HIERARCHY\n{}MOTION\nFrames: 2\nFrame Time: 0.5\n0 1 0 {first}\n0 1 1 {second}\n", joint(0)).into_bytes()
}

/// VRM 0.x, VRM 1.0 and VRMA.
pub(super) fn vrm() -> [Vec<u8>; 3] {
    let bones = || BONES.iter().enumerate();
    let nodes: Value =
        bones().map(|(at, bone)| json!({"translation": bone.2, "children": children(at), "mesh": 0})).collect();
    let listed: Value = bones().map(|(node, bone)| json!({"bone": bone.0, "node": node})).collect();
    let mapped: Value = bones().map(|(node, bone)| (bone.0, json!({"node": node}))).collect();
    let floats =
        |shape: &str, count: usize| json!({"bufferView": 0, "componentType": 5126, "type": shape, "count": count});
    let model = json!({
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
        "animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 3, "path": "rotation"}}]}],
        "accessors": [floats("VEC3", 3), floats("SCALAR", 2), floats("VEC4", 2)],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
    });
    let old = json!({"VRM": {
        "meta": {"title": "Old", "licenseName": "CC0"},
        "humanoid": {"humanBones": listed},
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 100}]}]},
        "secondaryAnimation": {"boneGroups": [{"bones": [4], "stiffiness": 1, "dragForce": 0.5}]},
    }});
    let new = json!({
        "VRMC_vrm": {
            "specVersion": "1.0",
            "meta": {"name": "New", "authors": ["A"], "licenseUrl": "u"},
            "humanoid": {"humanBones": mapped},
            "expressions": {"preset": {"happy": {"morphTargetBinds": [{"node": 2, "index": 0, "weight": 1}]}}},
        },
        "VRMC_springBone": {"springs": [{"joints": [{"node": 4, "stiffness": 1}, {"node": 5}]}]},
    });
    let clip = json!({"VRMC_vrm_animation": {"specVersion": "1.0", "humanoid": {"humanBones": mapped}}});
    [old, new, clip].map(|extensions| {
        let mut json = model.clone();
        json["extensions"] = extensions;
        loose(json, &bytes_of(&[0., 1., 0., 0., 0., 0., 1., 0., 0.]))
    })
}
