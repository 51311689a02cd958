//! VRM 0.x's `secondaryAnimation`, whose springs are whole subtrees.

use std::collections::BTreeMap;

use glam::{DMat4, Vec3};
use serde::Deserialize;
use throng_core::{AssetError, Collider, ColliderKind, SpringLink, SpringSettings};

use super::super::document::Document;
use super::super::hierarchy::local_transform;
use super::springs::{SpringNodes, check_count, parents};

/// A chain's last node swings a tip of this many metres, straight on from its parent.
const TIP_METRES: f64 = 0.07;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Extension {
    secondary_animation: SecondaryAnimation,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SecondaryAnimation {
    bone_groups: Vec<BoneGroup>,
    collider_groups: Vec<ColliderGroup>,
}

/// Exporters write -1 for no node.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BoneGroup {
    bones: Vec<isize>,
    center: Option<isize>,
    collider_groups: Vec<isize>,
    #[serde(rename = "stiffiness")]
    stiffness: Option<f32>,
    drag_force: Option<f32>,
    gravity_power: f32,
    gravity_dir: Vector,
    hit_radius: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ColliderGroup {
    node: Option<isize>,
    colliders: Vec<Sphere>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sphere {
    offset: Vector,
    radius: f32,
}

/// In Unity's space, whose Z runs the other way.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Vector {
    x: f32,
    y: f32,
    z: f32,
}

pub(super) fn springs_v0(document: &Document) -> Result<SpringNodes, AssetError> {
    let given = document.extension::<Extension>("VRM")?.unwrap_or_default().secondary_animation;
    let (mut springs, mut groups) = (SpringNodes::default(), Vec::new());
    let node = |index: isize| usize::try_from(index).ok().filter(|&node| node < document.root.nodes.len());
    for ColliderGroup { node: holder, colliders } in &given.collider_groups {
        let first = springs.colliders.len();
        springs.colliders.extend(colliders.iter().filter_map(|Sphere { offset, radius }| {
            let center = Vec3::new(offset.x, offset.y, -offset.z);
            Some(Collider::new(node((*holder)?)?, [center; 2], *radius, ColliderKind::Outside))
        }));
        groups.push(first..springs.colliders.len());
    }
    check_count(document, "colliders", springs.colliders.len())?;
    AssetError::check_limit(document.name, "groups of springs", given.bone_groups.len(), document.limits.nodes)?;

    let (parents, mut links) = (parents(document), BTreeMap::new());
    for group in &given.bone_groups {
        check_count(document, "collider groups of a spring", group.collider_groups.len())?;
        let met = group.collider_groups.iter().filter_map(|&it| groups.get(usize::try_from(it).ok()?).cloned());
        // Gravity is in the world, where the model has been turned to face +Z.
        let gravity = Vec3::new(-group.gravity_dir.x, group.gravity_dir.y, group.gravity_dir.z);
        let settings = SpringSettings::new(
            group.stiffness.unwrap_or(1.0),
            group.drag_force.unwrap_or(0.4),
            group.gravity_power,
            gravity,
        );
        let mut link = SpringLink::new(settings, Vec3::ZERO);
        (link.hit_radius, link.colliders, link.center) =
            (group.hit_radius, springs.colliders_in(met), group.center.and_then(node));
        let mut pending: Vec<_> = group.bones.iter().copied().filter_map(node).collect();
        while let Some(node) = pending.pop() {
            links.entry(node).or_insert_with(|| {
                pending.extend(document.root.nodes[node].children.iter().map(|&child| child as usize));
                let mut link = link.clone();
                link.tail = tail(document, &parents, node);
                link
            });
        }
    }
    Ok(SpringNodes { links: links.into_iter().filter(|(_, link)| link.tail != Vec3::ZERO).collect(), ..springs })
}

fn tail(document: &Document, parents: &[Option<usize>], node: usize) -> Vec3 {
    let local = |node: usize| local_transform(&document.root.nodes[node]);
    if let Some(&child) = document.root.nodes[node].children.first() {
        return local(child as usize).translation;
    }
    let matrix = |node: usize| local(node).to_mat4().as_dmat4();
    let parent =
        std::iter::successors(parents[node], |&it| parents[it]).fold(DMat4::IDENTITY, |below, it| matrix(it) * below);
    let onwards = parent.transform_vector3(local(node).translation.as_dvec3()).normalize_or_zero() * TIP_METRES;
    Some((parent * matrix(node)).inverse().transform_vector3(onwards).as_vec3())
        .filter(|tail| tail.is_finite())
        .unwrap_or_default()
}
