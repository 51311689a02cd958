//! Nodes, skins and clips.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};
use serde_json::json;
use throng_core::{ClipBuilder, Interpolation, JointMatrix, Limits, MeshVertex, Model};

use super::fixture::*;

fn joint_names(model: &Model) -> Vec<&str> {
    (0..model.skeleton().len()).map(|joint| model.skeleton().name(joint)).collect()
}

fn vertex_at(model: &Model, position: [f32; 3]) -> MeshVertex {
    *model.parts()[0].mesh.vertices().iter().find(|vertex| vertex.position == position).unwrap()
}

#[test]
fn a_skin_gives_joints_inverse_binds_and_weights() {
    let mut fixture = Fixture::skinned();
    let model = fixture.import();
    assert_eq!(joint_names(&model), ["Root", "Tip"]);
    let lowered = JointMatrix::from(Mat4::from_translation(-Vec3::Y));
    assert_eq!(model.parts()[0].joints, [(0, JointMatrix::IDENTITY), (1, lowered)]);
    assert_eq!(vertex_at(&model, TRIANGLE[1]).weights, [3 << 13, 1 << 13, 0, 0]);
    assert!(model.warnings().is_empty());

    fixture.json["nodes"][0]["translation"] = json!([5, 5, 5]);
    assert_eq!(fixture.import().id(), model.id(), "a skinned node's transform is ignored");
    fixture.json["skins"][0]["inverseBindMatrices"] = json!(null);
    assert_eq!(fixture.import().parts()[0].joints, [(0, JointMatrix::IDENTITY), (1, JointMatrix::IDENTITY)]);
}

#[test]
fn the_strongest_four_of_two_sets_are_kept() {
    let mut fixture = Fixture::skinned();
    let joints: Vec<_> = (0..8).map(|_| fixture.push("nodes", json!({}))).collect();
    fixture.json["skins"][0] = json!({"joints": joints});
    fixture.attribute("JOINTS_0", U8, &[[0_u8, 1, 2, 3]; 3]);
    fixture.attribute("JOINTS_1", U16, &[[4_u16, 5, 6, 7]; 3]);
    fixture.attribute("WEIGHTS_0", U8, &[[51_u8, 0, 25, 51]; 3])["normalized"] = json!(true);
    fixture.attribute("WEIGHTS_1", F32, &[[0.1_f32, 0.2, 0.0, 0.2]; 3]);
    let model = fixture.import();
    assert_eq!(model.parts()[0].mesh.source_joints(), [0, 3, 5, 7]);
    assert_eq!(vertex_at(&model, TRIANGLE[0]).weights, [1 << 13; 4]);
    assert!(model.warnings()[0].contains("four"), "{:?}", model.warnings());
}

#[test]
fn an_unskinned_mesh_follows_each_node_that_shows_it() {
    let mut fixture = Fixture::triangle();
    let matrix = Mat4::from_scale_rotation_translation(Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_y(1.0), Vec3::X);
    fixture.json["nodes"] = json!([
        {"name": "Twin", "mesh": 0},
        {"name": "Camera"},
        {"children": [0, 1, 3], "matrix": matrix.to_cols_array()},
        {"name": "Twin", "mesh": 0},
    ]);
    let model = fixture.import();
    assert_eq!(joint_names(&model), ["node_2", "Twin", "Twin_2"]);
    assert!(model.skeleton().rest(0).to_mat4().abs_diff_eq(matrix, 1e-6));
    let [first, second] = model.parts() else { panic!("two parts") };
    assert_eq!([&first.joints[..], &second.joints[..]], [[(1, JointMatrix::IDENTITY)], [(2, JointMatrix::IDENTITY)]]);
    assert!(Arc::ptr_eq(&first.mesh, &second.mesh));
}

#[test]
fn only_the_default_scene_is_shown() {
    let mut fixture = Fixture::triangle();
    fixture.push("nodes", json!({"name": "Other", "mesh": 0}));
    let shown = |fixture: &Fixture| fixture.import().parts().iter().map(|part| part.name.clone()).collect::<Vec<_>>();
    assert_eq!(shown(&fixture), ["Thing", "Other"]);
    fixture.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    assert_eq!(shown(&fixture), ["Thing"]);
    fixture.json["scene"] = json!(1);
    assert_eq!(shown(&fixture), ["Other"]);
}

#[test]
fn an_armature_needs_neither_a_mesh_nor_a_skin() {
    let mut fixture = Fixture::skinned();
    fixture.json["nodes"][0] = json!({"name": "Loose"});
    fixture.json["nodes"][1]["children"] = json!([2, fixture.push("nodes", json!({"name": "Unkeyed"}))]);
    fixture.json["skins"] = json!([]);
    let model = fixture.import();
    assert_eq!(joint_names(&model), ["Loose", "Root", "Tip", "Unkeyed"]);
    assert!(model.parts().is_empty() && model.clips()[0].animates(2));

    // As in an emote whose only skin is its prop's.
    fixture.json["skins"] = json!([{"joints": [0]}]);
    assert_eq!(fixture.import().skeleton().id(), model.skeleton().id());
}

#[test]
fn channels_of_every_kind() {
    let mut fixture = Fixture::skinned();
    let turns = fixture.accessor(I16, &[[0_i16, 0, 0, 32767], [0, -32767, 0, 0]]);
    fixture.json["accessors"][turns]["normalized"] = json!(true);
    let spline = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(Vec3::splat);
    let sizes = fixture.accessor(F32, &spline.map(|value| value.to_array()));
    fixture.json["animations"][0] = json!({
        "samplers": [
            {"input": 4, "output": 5},
            {"input": 4, "output": turns, "interpolation": "STEP"},
            {"input": 4, "output": sizes, "interpolation": "CUBICSPLINE"},
        ],
        "channels": [
            {"sampler": 0, "target": {"node": 2, "path": "translation"}},
            {"sampler": 1, "target": {"node": 1, "path": "rotation"}},
            {"sampler": 2, "target": {"node": 1, "path": "scale"}},
            {"sampler": 0, "target": {"path": "translation"}},
            {"sampler": 0, "target": {"node": 1, "path": "weights"}},
        ],
    });
    let model = fixture.import();
    let times = || vec![0.0, 2.0];
    let expected = ClipBuilder::new("", model.skeleton().clone())
        .translation(1, Interpolation::Linear, times(), vec![Vec3::Y, Vec3::new(4.0, 1.0, 0.0)])
        .rotation(0, Interpolation::Step, times(), vec![Quat::IDENTITY, Quat::from_xyzw(0.0, -1.0, 0.0, 0.0)])
        .scale(0, Interpolation::CubicSpline, times(), spline.to_vec());
    assert_eq!(model.clips()[0].id(), expected.build(&Limits::default(), &mut Vec::new()).unwrap().id());
    assert_eq!(model.clips()[0].name(), "animation_0");
}
