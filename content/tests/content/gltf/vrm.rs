//! VRM's bones, licence, springs and constraints.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use serde_json::{Value, json};
use throng_content::Importer;
use throng_core::*;

use super::fixture::{Fixture, NAME, import, no_files};

/// The triangle hangs from the tip of a half-metre rod, which sticks out along +X from a head a metre up.
fn rod(extensions: Value) -> Fixture {
    let mut fixture = Fixture::triangle();
    fixture.json["nodes"][0]["scale"] = json!([1e-4, 1e-4, 1e-4]);
    fixture.push("nodes", json!({"name": "a", "children": [2]}));
    fixture.push("nodes", json!({"name": "b", "translation": [0, 1, 0], "children": [3]}));
    fixture.push("nodes", json!({"name": "rod", "children": [4]}));
    fixture.push("nodes", json!({"name": "tip", "translation": [0.5, 0, 0], "children": [0]}));
    fixture.json["extensions"] = extensions;
    fixture
}

fn old(secondary: Value) -> Value {
    let bones = json!([{"bone": "hips", "node": 1}, {"bone": "head", "node": 2}, {"bone": "jaw", "node": -1}]);
    json!({"VRM": {"humanoid": {"humanBones": bones}, "secondaryAnimation": secondary}})
}

fn new(springs: Value) -> Value {
    json!({"VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 1}, "head": {"node": 2}}}}, "VRMC_springBone": springs})
}

/// Where the triangle is in a crowd after three seconds.
fn tip(fixture: &Fixture, modifier: Option<PoseModifier>) -> DVec3 {
    let source = MemorySource::new();
    source.insert(Item::wearable(BodyShape::Male.urn(), Wearable::new(Category::BodyShape)), fixture.import());
    let mut settings = Settings::exact();
    settings.spring_avatars = 1;
    let mut crowd = Crowd::new(Arc::new(source), settings);
    crowd.set_views(&[View::perspective(DVec3::Z * 5.0, DVec3::Y, 1.0, [64; 2]).unwrap()]);
    let avatar = crowd.spawn(AvatarShape::default(), Transform::IDENTITY).unwrap();
    crowd.set_pose_modifier(avatar, modifier).unwrap();
    crowd.settle();
    (0..180).for_each(|_| _ = crowd.update(1.0 / 60.0));
    crowd.bounds(avatar).unwrap().min
}

#[track_caller]
fn assert_near(actual: DVec3, expected: [f64; 3]) {
    assert!(actual.distance(expected.into()) < 0.02, "{actual} is not near {expected:?}");
}

#[test]
fn both_versions_face_ahead_in_a_crowd() {
    assert_near(tip(&rod(new(json!({}))), None), [0.5, 1.0, 0.0]);
    assert_near(tip(&rod(old(json!({}))), None), [-0.5, 1.0, 0.0]);
}

#[test]
fn the_files_map_is_used_and_old_thumbs_are_renamed() {
    let mut extensions = old(json!({}));
    extensions["VRM"]["humanoid"]["humanBones"][2] = json!({"bone": "leftThumbProximal", "node": 3});
    let model = rod(extensions).import();
    let name = |bone| model.skeleton().humanoid().joint(bone).map(|joint| model.skeleton().name(joint));
    assert_eq!(
        [Bone::Head, Bone::LeftThumbMetacarpal, Bone::LeftThumbProximal].map(name),
        [Some("b"), Some("rod"), None]
    );
}

#[test]
fn a_host_names_the_bones_of_a_plain_file() {
    let importer = Importer::default().with_bone_names([(Bone::Head, "tip"), (Bone::Hips, "another rig's")]);
    let model = importer.model(NAME, &rod(json!({})).glb(), &no_files).unwrap();
    assert_eq!(model.skeleton().humanoid().joint(Bone::Head), model.skeleton().find("tip"));
}

#[test]
fn springs_fall_onto_their_colliders_in_both_versions() {
    // The rod comes to rest 0.3 m from a point that is straight below its root.
    let resting = [0.286, 0.59, 0.0];
    let group = |colliders: Value| json!({"bones": [3], "center": -1, "stiffiness": 0, "gravityPower": 1, "gravityDir": {"y": -1}, "hitRadius": 0.05, "colliderGroups": colliders});
    let ball = json!([{"node": 1, "colliders": [{"offset": {"y": 0.5}, "radius": 0.25}]}]);
    assert_near(tip(&rod(old(json!({"boneGroups": [group(json!([]))]}))), None), [0.0, 0.5, 0.0]);
    let turned = tip(&rod(old(json!({"boneGroups": [group(json!([0]))], "colliderGroups": ball}))), None);
    assert_near(turned * DVec3::new(-1.0, 1.0, 1.0), resting);

    let capsule = json!({"capsule": {"offset": [0, 0.5, -1], "tail": [0, 0.5, 1], "radius": 0.25}});
    let plane = json!({"VRMC_springBone_extended_collider": {"shape": {"plane": {"offset": [0, 0.65, 0], "normal": [0, 1, 0]}}}});
    for (extensions, expected) in [(json!({}), resting), (plane, [0.4, 0.7, 0.0])] {
        let joints = json!([{"node": 3, "stiffness": 0, "gravityPower": 1, "hitRadius": 0.05}, {"node": 4}]);
        let springs = json!({
            "colliders": [{"node": 1, "shape": capsule, "extensions": extensions}],
            "colliderGroups": [{"colliders": [0]}],
            "springs": [{"joints": joints, "colliderGroups": [0]}],
        });
        assert_near(tip(&rod(new(springs)), None), expected);
    }
}

#[test]
fn a_constraint_follows_what_a_modifier_does() {
    let mut fixture = rod(new(json!({})));
    fixture.json["nodes"][3]["extensions"] =
        json!({"VRMC_node_constraint": {"constraint": {"roll": {"source": 2, "rollAxis": "Y"}}}});
    let look_left = PoseModifier::new(|pose| {
        pose.turn(pose.find("b").unwrap(), Quat::from_axis_angle(Vec3::Y, std::f32::consts::FRAC_PI_4))
    });
    assert_near(tip(&fixture, Some(look_left)), [0.0, 1.0, -0.5]);
}

#[test]
fn a_licence_allows_only_what_it_says() {
    let licence = |extensions| rod(extensions).import().licence().cloned();
    assert_eq!(licence(json!({})), None);
    let meta = json!({"name": "Ada\u{1b}", "authors": ["A", "B"], "licenseUrl": "u", "commercialUsage": "personalProfit", "allowRedistribution": false});
    let new = licence(json!({"VRMC_vrm": {"meta": meta}})).unwrap();
    assert!(new.name.starts_with("Ada") && !new.name.contains('\u{1b}'));
    assert_eq!(
        (new.authors, &*new.url, new.allowed),
        (vec!["A".into(), "B".into()], "u", vec![LicenceUse::PersonalProfit])
    );
    let meta = json!({"title": "Bo", "author": "C", "licenseName": "CC_BY_ND", "violentUssageName": "Allow", "sexualUssageName": "Disallow"});
    let old = licence(json!({"VRM": {"meta": meta}})).unwrap();
    assert_eq!(
        (&*old.name, old.notes, old.allowed),
        ("Bo", vec!["CC_BY_ND".into()], vec![LicenceUse::Violent, LicenceUse::Redistribution])
    );
}

#[test]
fn a_damaged_extension_is_refused_with_its_cause() {
    let many = json!({"colliders": vec![json!({"node": 1}); MAX_COLLIDERS + 1]});
    for (extensions, cause) in [
        (json!({"VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 99}}}}}), "node 99 does not exist"),
        (json!({"VRM": {"humanoid": {"humanBones": {}}}}), "bad VRM: humanoid.humanBones"),
        (new(json!({"springs": [{"joints": [{"node": 4}, {"node": 3}]}]})), "spring joint 3 is not below"),
        (new(many), "257 colliders"),
    ] {
        let error = import(&rod(extensions).glb(), Limits::default()).unwrap_err();
        assert!(error.asset() == NAME && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn first_person_names_a_mesh_or_a_node() {
    let (mut old, mut new) = (old(json!({})), new(json!({})));
    old["VRM"]["firstPerson"] = json!({"meshAnnotations": [{"mesh": 0, "firstPersonFlag": "ThirdPersonOnly"}]});
    new["VRMC_vrm"]["firstPerson"] = json!({"meshAnnotations": [{"node": 0, "type": "firstPersonOnly"}]});
    let seen = [old, new, json!({})].map(|extensions| {
        let part = rod(extensions).import().parts()[0].clone();
        (part.first_person, part.mesh.triangles(0).len())
    });
    assert_eq!(seen, [(FirstPerson::ThirdPersonOnly, 1), (FirstPerson::FirstPersonOnly, 0), (FirstPerson::Auto, 1)]);
}
