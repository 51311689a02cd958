//! Morph targets, and VRM's expressions and look-at.

use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use throng_core::{AssetErrorKind, ExpressionBind, ExpressionOverride, Limits, MaterialColor};

use super::fixture::*;

/// The skinned triangle with a material. A quantised target and a sparse one each move its last corner.
fn morphed() -> Fixture {
    let mut fixture = Fixture::skinned();
    let quantised = fixture.accessor(I16, &[[0_i16; 3], [0; 3], [0, 32767, 0]]);
    fixture.json["accessors"][quantised]["normalized"] = json!(true);
    let (indices, values) = (fixture.view(&[2]), fixture.view(bytemuck::bytes_of(&[3.0_f32, 0.0, 0.0])));
    let sparse =
        json!({"count": 1, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": values}});
    let sparse = fixture.push("accessors", json!({"componentType": F32, "count": 3, "type": "VEC3", "sparse": sparse}));
    fixture.primitive()["targets"] = json!([{"POSITION": quantised}, {"POSITION": sparse}]);
    fixture.primitive()["material"] = json!(fixture.push("materials", json!({"name": "Cheeks"})));
    fixture
}

fn vrm(extensions: Value) -> Fixture {
    let mut fixture = morphed();
    fixture.json["extensions"] = extensions;
    fixture
}

#[test]
fn targets_have_their_deltas_names_and_weights() {
    let mut fixture = morphed();
    let part = fixture.import().parts()[0].clone();
    let corner = part.mesh.vertices().iter().position(|vertex| vertex.position == TRIANGLE[2]).unwrap();
    let moves: Vec<_> = part.mesh.morphs().of_vertex(corner).iter().map(|delta| delta.position).collect();
    assert_eq!(moves, [[0.0, 1.0, 0.0], [3.0, 0.0, 0.0]]);

    let check = |fixture: &Fixture, names: [&str; 2], weights: [f32; 2]| {
        let morphs = fixture.import().parts()[0].morphs.clone().unwrap();
        assert_eq!((morphs.names(), morphs.weights()), (&names.map(String::from)[..], &weights[..]));
    };
    check(&fixture, ["0", "1"], [0.0; 2]);
    fixture.json["meshes"][0]["extras"] = json!("anything");
    fixture.primitive()["extras"] = json!({"targetNames": ["up", "up"]});
    fixture.json["meshes"][0]["weights"] = json!([0.5, 0.25]);
    check(&fixture, ["up", "up_1"], [0.5, 0.25]);
    fixture.json["meshes"][0]["extras"] = json!({"targetNames": ["tall"]});
    fixture.json["nodes"][0]["weights"] = json!([0, 1]);
    check(&fixture, ["tall", "1"], [0.0, 1.0]);
}

#[test]
fn both_versions_of_vrm_give_the_same_expression() {
    let old = json!({
        "name": "Joy", "presetName": "joy", "isBinary": true,
        "binds": [{"mesh": 0, "index": 1, "weight": 50}, {"mesh": -1, "index": 0, "weight": 100}],
        "materialValues": [
            {"materialName": "Cheeks", "propertyName": "_Color", "targetValue": [1, 0, 0, 0.5]},
            {"materialName": "Cheeks", "propertyName": "_MainTex_ST", "targetValue": [1, 0.5, 0.25, 0.125]},
        ],
    });
    let bones = json!([{"bone": "head", "node": 1}, {"bone": "leftEye", "node": 2}]);
    let eyes = json!({"firstPersonBoneOffset": {"z": 2}, "lookAtVerticalUp": {"xRange": 45, "yRange": 5}});
    let old = json!({"blendShapeMaster": {"blendShapeGroups": [old]}, "firstPerson": eyes, "humanoid": {"humanBones": bones}});
    let new = json!({
        "isBinary": true, "overrideBlink": "block",
        "morphTargetBinds": [{"node": 0, "index": 1, "weight": 0.5}, {"node": 0, "index": 2, "weight": 1}],
        "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [1, 0, 0, 0.5]}],
        "textureTransformBinds": [{"material": 0, "scale": [1, 0.5], "offset": [0.25, 0.375]}],
    });
    let bones = json!({"head": {"node": 1}, "leftEye": {"node": 2}});
    let eyes = json!({"offsetFromHeadBone": [0, 0, -2], "rangeMapVerticalUp": {"inputMaxValue": 45, "outputScale": 5}});
    let new = json!({"expressions": {"preset": {"happy": new}}, "lookAt": eyes, "humanoid": {"humanBones": bones}});
    for (extensions, is_old) in [(json!({"VRM": old}), true), (json!({"VRMC_vrm": new}), false)] {
        let model = vrm(extensions).import();
        let ([happy], look_at) = (model.expressions(), model.look_at().unwrap()) else { panic!("{model:?}") };
        let binds = [
            ExpressionBind::Morph { target: 1, weight: 0.5 },
            ExpressionBind::Color(MaterialColor::Base, [1.0, 0.0, 0.0, 0.5]),
            ExpressionBind::Uv { scale: Vec2::new(1.0, 0.5), offset: Vec2::new(0.25, 0.375) },
        ];
        assert_eq!((&*happy.name, happy.is_binary, &happy.binds[..]), ("happy", true, &binds.map(|it| (0, it))[..]));
        assert_eq!((happy.override_blink == ExpressionOverride::None, model.warnings().len()), (is_old, 1));
        assert_eq!((look_at.faces_back, look_at.offset, look_at.up.output), (is_old, Vec3::Z * -2.0, 5.0));
        assert_eq!(look_at.eyes, Some([model.skeleton().find("Tip"), None]));
    }
}

#[test]
fn damaged_and_excessive_faces_are_refused_by_name() {
    use AssetErrorKind::{Invalid, OverLimit};
    let expression = |it: Value| vrm(json!({"VRMC_vrm": {"expressions": {"custom": {"odd": it}}}}));
    let (mut short, mut weights) = (morphed(), morphed());
    short.primitive()["targets"][0]["POSITION"] = json!(short.accessor(F32, &[[0.0_f32; 3]]));
    weights.json["animations"][0]["channels"][0]["target"] = json!({"node": 0, "path": "weights"});
    let with = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        limits
    };
    for (fixture, limits, kind) in [
        (short, Limits::default(), Invalid),
        (weights, Limits::default(), Invalid),
        (expression(json!({"morphTargetBinds": 3})), Limits::default(), Invalid),
        (
            expression(json!({"textureTransformBinds": [{"material": 0, "offset": [1e30, 0]}]})),
            Limits::default(),
            Invalid,
        ),
        (morphed(), with(|limits| limits.morph_targets = 1), OverLimit),
        (morphed(), with(|limits| limits.morph_deltas = 1), OverLimit),
    ] {
        let error = import(&fixture.glb(), limits).unwrap_err();
        assert_eq!((error.asset(), error.kind()), (NAME, kind), "{error}");
    }
}
