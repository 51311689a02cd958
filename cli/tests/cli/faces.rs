//! `--morph` and `--expression`, and clips that morph or mirror.

use serde_json::{Value, json};

use crate::pose::{bounds, corners};
use crate::support::*;

fn push(file: &mut Value, list: &str, item: Value) -> usize {
    let list = file[list].as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

fn accessor(file: &mut Value, shape: &str, values: &[f32]) -> usize {
    let data: String = bytemuck::cast_slice::<_, u8>(values).iter().map(|byte| format!("%{byte:02X}")).collect();
    let buffer = push(file, "buffers", json!({"uri": format!("data:,{data}")}));
    let view = push(file, "bufferViews", json!({"buffer": buffer, "byteLength": 4 * values.len()}));
    let count = values.len() / if shape == "VEC3" { 3 } else { 1 };
    push(file, "accessors", json!({"bufferView": view, "componentType": 5126, "count": count, "type": shape}))
}

/// Keys a node at zero and one second.
fn animated(mut file: Value, node: usize, path: &str, values: &[f32]) -> Value {
    let input = accessor(&mut file, "SCALAR", &[0.0, 1.0]);
    let output = accessor(&mut file, if path == "weights" { "SCALAR" } else { "VEC3" }, values);
    let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
    file["animations"] = json!([{"channels": [channel], "samplers": [{"input": input, "output": output}]}]);
    file
}

/// The target `tall` raises the hat's tip by a metre. The expression `happy` is half of that, and turns it green.
fn tall_hat() -> Value {
    let mut hat = red_hat("Hat");
    let target = accessor(&mut hat, "VEC3", &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 100.0, 0.0]);
    hat["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": target}]);
    hat["meshes"][0]["extras"] = json!({"targetNames": ["tall"]});
    hat["meshes"][0]["weights"] = json!([0.1]);
    let happy = json!({
        "morphTargetBinds": [{"node": 1, "index": 0, "weight": 0.5}],
        "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [0, 1, 0, 1]}],
    });
    hat["extensions"] = json!({"VRMC_vrm": {"expressions": {"preset": {"happy": happy}}}});
    hat
}

#[test]
fn weights_come_from_the_file_then_clips_then_options() {
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", tall_hat());
    sandbox.write("grows.gltf", animated(tall_hat(), 1, "weights", &[0.0, 0.8]));
    let mut smile = red_hat("Hat");
    let node = push(&mut smile, "nodes", json!({"name": "smile"}));
    smile["extensions"] = json!({"VRMC_vrm_animation": {"expressions": {"preset": {"happy": {"node": node}}}}});
    sandbox.write("smile.gltf", animated(smile, node, "translation", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0]));
    for (words, weight) in [
        ("hat.gltf", 0.1),
        ("hat.gltf --morph tall=1.5", 1.5),
        ("hat.gltf --expression happy=1", 0.6),
        ("grows.gltf --time 0.5", 0.4),
        ("grows.gltf --time 0.5 --morph tall=-0.2", -0.2),
        ("hat.gltf --emote smile.gltf --time 0.4", 0.3),
        ("hat.gltf --emote smile.gltf --time 0.4 --expression happy=0", 0.1),
    ] {
        sandbox.succeed(&format!("pose {words} --backend cpu -o hat.obj"), &[]);
        let top = bounds(&corners(&sandbox.read("hat.obj")))[1].y;
        assert!((top - 2.3 - weight).abs() < 1e-4, "{words}: {top}");
    }
    sandbox.fail("pose hat.gltf --morph wide=1 --backend cpu -o x.obj", 1, "named wide; there are tall");
    sandbox.fail("pose hat.gltf --expression happy -o x.obj", 2, "a name and a number");
    let report = sandbox.succeed("inspect hat.gltf --json", &[]).json();
    assert_eq!((&report["morphs"], &report["expressions"]), (&json!(["tall"]), &json!(["happy"])));
}

#[test]
fn an_expression_recolours_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", tall_hat());
    for backend in ["cpu"].into_iter().chain(has_vulkan().then_some("vulkan")) {
        let words = "render --body hat.gltf --expression happy=1 --size 90x120 --transparent -o hat.png";
        sandbox.succeed(&format!("{words} --backend {backend}"), &[]);
        let picture = sandbox.picture("hat.png");
        assert!(pure_pixels(&picture, 1) > 50 && pure_pixels(&picture, 0) == 0, "{backend}");
    }
}

#[test]
fn a_mesh_faces_outwards_while_a_clip_mirrors_it() {
    let sandbox = Sandbox::new();
    for rest in [1.0, -1.0] {
        let mut hat = animated(red_hat("Hat"), 1, "scale", &[1.0, 1.0, 1.0, -1.0, 1.0, 1.0]);
        hat["nodes"][1]["scale"] = json!([rest, 1, 1]);
        sandbox.write("hat.gltf", hat);
        for time in [0.0, 0.4, 0.6, 1.0] {
            sandbox.succeed(&format!("pose hat.gltf --time {time} --backend cpu -o hat.obj"), &[]);
            let [a, b, c] = corners(&sandbox.read("hat.obj"))[..] else { panic!("the hat is one triangle") };
            assert!((b - a).cross(c - a).z > 0.0, "at {time} s, from a scale of {rest}");
        }
    }
}
