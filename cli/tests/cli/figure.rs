//! A stick figure with Mixamo's names, as glTF, VRM and BVH.

use serde_json::{Value, json};

/// Each bone's name in Mixamo and in VRM, its parent and its offset, depth first.
const BONES: [(&str, &str, usize, [f32; 3]); 15] = [
    ("Hips", "hips", 0, [0.0, 1.0, 0.0]),
    ("Spine", "spine", 0, [0.0, 0.2, 0.0]),
    ("Head", "head", 1, [0.0, 0.4, 0.0]),
    ("LeftArm", "leftUpperArm", 1, [0.2, 0.3, 0.0]),
    ("LeftForeArm", "leftLowerArm", 3, [0.3, 0.0, 0.0]),
    ("LeftHand", "leftHand", 4, [0.3, 0.0, 0.0]),
    ("RightArm", "rightUpperArm", 1, [-0.2, 0.3, 0.0]),
    ("RightForeArm", "rightLowerArm", 6, [-0.3, 0.0, 0.0]),
    ("RightHand", "rightHand", 7, [-0.3, 0.0, 0.0]),
    ("LeftUpLeg", "leftUpperLeg", 0, [0.1, 0.0, 0.0]),
    ("LeftLeg", "leftLowerLeg", 9, [0.0, -0.5, 0.0]),
    ("LeftFoot", "leftFoot", 10, [0.0, -0.5, 0.0]),
    ("RightUpLeg", "rightUpperLeg", 0, [-0.1, 0.0, 0.0]),
    ("RightLeg", "rightLowerLeg", 12, [0.0, -0.5, 0.0]),
    ("RightFoot", "rightFoot", 13, [0.0, -0.5, 0.0]),
];

fn children(bone: usize) -> Vec<usize> {
    (1..BONES.len()).filter(|&child| BONES[child].2 == bone).collect()
}

/// 1.8 m × `scale` tall, with a triangle on each bone: red on the head, and else blue. It has two clips, which hold
/// the hips at rest (`Stand`) and at half their height (`Squat`).
pub(crate) fn gltf(scale: f32) -> Value {
    let corners = [-0.1, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.2, 0.05, 0.0, 1.0, 0.0, 0.0, 0.5, 0.0_f32];
    let numbers = corners.map(|number| number * scale);
    let data: String = bytemuck::bytes_of(&numbers).iter().map(|byte| format!("%{byte:02X}")).collect();
    let node = |index: usize| {
        let (name, bone, _, offset) = BONES[index];
        let (translation, mesh) = (offset.map(|along| along * scale), usize::from(bone == "head"));
        json!({"name": format!("mixamorig:{name}"), "translation": translation, "children": children(index), "mesh": mesh})
    };
    let mesh = |material: usize| json!({"primitives": [{"attributes": {"POSITION": 0}, "material": material}]});
    let material = |color: [u8; 4]| json!({"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": color}});
    let floats = |offset: usize, count: usize, shape: &str| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": shape});
    let clip = |name: &str, output: usize| {
        let channel = json!({"sampler": 0, "target": {"node": 0, "path": "translation"}});
        json!({"name": name, "samplers": [{"input": 1, "output": output}], "channels": [channel]})
    };
    json!({
        "asset": {"version": "2.0"},
        "nodes": (0..BONES.len()).map(node).collect::<Vec<_>>(),
        "meshes": [mesh(0), mesh(1)],
        "materials": [material([0, 0, 1, 1]), material([1, 0, 0, 1])],
        "animations": [clip("Stand", 2), clip("Squat", 3)],
        "accessors": [floats(0, 3, "VEC3"), floats(4, 1, "SCALAR"), floats(36, 1, "VEC3"), floats(48, 1, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"uri": format!("data:,{data}")}],
    })
}

/// VRM 0.x, whose left is -X. Only its map tells the bones.
pub(crate) fn vrm0() -> Value {
    let mut vrm = gltf(1.0);
    for (index, (.., [x, y, z])) in BONES.into_iter().enumerate() {
        vrm["nodes"][index]["name"] = json!(format!("j{index}"));
        vrm["nodes"][index]["translation"] = json!([-x, y, z]);
    }
    let bones: Vec<_> = BONES.iter().enumerate().map(|(node, bone)| json!({"bone": bone.1, "node": node})).collect();
    let meta = json!({"title": "Stick", "author": "Ann Author", "licenseName": "CC0"});
    (vrm["animations"], vrm["extensions"]) =
        (json!([]), json!({"VRM": {"meta": meta, "humanoid": {"humanBones": bones}}}));
    vrm
}

/// In centimetres. It starts in a T-pose, and has its left arm straight up after one second.
pub(crate) fn bvh() -> String {
    fn joint(bone: usize) -> String {
        let (name, start) = (BONES[bone].0, if bone == 0 { "ROOT" } else { "JOINT" });
        let [x, y, z] = BONES[bone].3.map(|along| along * 100.0);
        let inner: String = children(bone).into_iter().map(joint).collect();
        format!("{start} {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS 1 Zrotation\n{inner}}}\n")
    }
    let frame = |angle: &str| BONES.map(|bone| if bone.0 == "LeftArm" { angle } else { "0" }).join(" ");
    format!("HIERARCHY\n{}MOTION\nFrames: 2\nFrame Time: 1\n{}\n{}\n", joint(0), frame("0"), frame("90"))
}
