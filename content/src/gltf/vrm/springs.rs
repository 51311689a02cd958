//! `VRMC_springBone`, with its extended colliders.

use glam::Vec3;
use serde::Deserialize;
use throng_core::{AssetError, Collider, ColliderKind, SpringLink, SpringSettings};

use super::super::document::Document;
use super::super::hierarchy::local_transform;

/// With nodes in place of joints.
#[derive(Default)]
pub(super) struct SpringNodes {
    pub(super) colliders: Vec<Collider>,
    pub(super) links: Vec<(usize, SpringLink)>,
}

impl SpringNodes {
    /// The colliders in some groups, each once.
    pub(super) fn colliders_in(&self, groups: impl Iterator<Item = impl IntoIterator<Item = usize>>) -> Vec<usize> {
        let mut is_met = vec![false; self.colliders.len()];
        groups.flatten().for_each(|collider| is_met.get_mut(collider).into_iter().for_each(|it| *it = true));
        (0..is_met.len()).filter(|&collider| is_met[collider]).collect()
    }
}

/// Checks a list before anything is done for each pair of its entries and another's.
pub(super) fn check_count(document: &Document, what: &str, count: usize) -> Result<(), AssetError> {
    AssetError::check_limit(document.name, what, count, throng_core::MAX_COLLIDERS)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Extension {
    colliders: Vec<GivenCollider>,
    collider_groups: Vec<Group>,
    springs: Vec<Spring>,
}

#[derive(Deserialize)]
struct GivenCollider {
    node: usize,
    #[serde(default)]
    shape: Shapes,
    #[serde(default)]
    extensions: ColliderExtensions,
}

#[derive(Default, Deserialize)]
struct ColliderExtensions {
    #[serde(rename = "VRMC_springBone_extended_collider")]
    extended: Option<Extended>,
}

#[derive(Deserialize)]
struct Extended {
    shape: Option<Shapes>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Shapes {
    sphere: Option<Shape>,
    capsule: Option<Shape>,
    plane: Option<Shape>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Shape {
    offset: [f32; 3],
    tail: [f32; 3],
    normal: Option<[f32; 3]>,
    radius: f32,
    inside: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Group {
    colliders: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spring {
    joints: Vec<Joint>,
    collider_groups: Vec<usize>,
    center: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Joint {
    node: usize,
    hit_radius: Option<f32>,
    stiffness: Option<f32>,
    gravity_power: Option<f32>,
    gravity_dir: Option<[f32; 3]>,
    drag_force: Option<f32>,
}

pub(super) fn springs(document: &Document) -> Result<Option<SpringNodes>, AssetError> {
    let Some(given) = document.extension::<Extension>("VRMC_springBone")? else { return Ok(None) };
    check_count(document, "colliders", given.colliders.len())?;
    given
        .collider_groups
        .iter()
        .try_for_each(|group| check_count(document, "colliders in a group", group.colliders.len()))?;
    let joints = given.springs.iter().map(|spring| spring.joints.len().max(1)).sum();
    AssetError::check_limit(document.name, "spring joints", joints, document.limits.nodes)?;

    let mut nodes = SpringNodes { colliders: given.colliders.iter().map(collider).collect(), links: Vec::new() };
    let parents = parents(document);
    for spring in &given.springs {
        check_count(document, "collider groups of a spring", spring.collider_groups.len())?;
        let groups = spring.collider_groups.iter().filter_map(|&group| given.collider_groups.get(group));
        let colliders = nodes.colliders_in(groups.map(|group| group.colliders.iter().copied()));
        for [joint, next] in spring.joints.array_windows() {
            let Some(tail) = place_below(document, &parents, next.node, joint.node) else {
                return Err(document
                    .invalid(format!("spring joint {} is not below the one before it, {}", next.node, joint.node)));
            };
            let gravity = joint.gravity_dir.map_or(Vec3::NEG_Y, Vec3::from);
            let (stiffness, drag) = (joint.stiffness.unwrap_or(1.0), joint.drag_force.unwrap_or(0.5));
            let mut link = SpringLink::new(
                SpringSettings::new(stiffness, drag, joint.gravity_power.unwrap_or(0.0), gravity),
                tail,
            );
            (link.hit_radius, link.colliders, link.center) =
                (joint.hit_radius.unwrap_or(0.0), colliders.clone(), spring.center);
            nodes.links.push((joint.node, link));
        }
    }
    Ok(Some(nodes))
}

fn collider(given: &GivenCollider) -> Collider {
    let shapes = given.extensions.extended.as_ref().and_then(|it| it.shape).unwrap_or(given.shape);
    let shape = shapes.plane.or(shapes.capsule).or(shapes.sphere).unwrap_or_default();
    let (start, side) =
        (Vec3::from(shape.offset), if shape.inside { ColliderKind::Inside } else { ColliderKind::Outside });
    let (end, kind) = match shapes {
        Shapes { plane: Some(_), .. } => (start + shape.normal.map_or(Vec3::Z, Vec3::from), ColliderKind::Plane),
        Shapes { capsule: Some(_), .. } => (shape.tail.into(), side),
        _ => (start, side),
    };
    Collider::new(given.node, [start, end], shape.radius, kind)
}

/// The parent of each node, in a file whose hierarchy has been checked.
pub(super) fn parents(document: &Document) -> Vec<Option<usize>> {
    let mut parents = vec![None; document.root.nodes.len()];
    for (parent, node) in document.root.nodes.iter().enumerate() {
        node.children.iter().for_each(|&child| parents[child as usize] = Some(parent));
    }
    parents
}

/// Where a node is in the space of one above it.
fn place_below(document: &Document, parents: &[Option<usize>], mut node: usize, above: usize) -> Option<Vec3> {
    let mut place = Vec3::ZERO;
    loop {
        place = local_transform(document.root.nodes.get(node)?)
            .to_mat4()
            .as_dmat4()
            .transform_point3(place.as_dvec3())
            .as_vec3();
        node = parents[node]?;
        if node == above {
            return Some(place);
        }
    }
}
