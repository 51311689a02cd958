//! The node tree: checked for cycles and depth, and put in order.

use glam::{Mat4, Quat, Vec3};
use throng_core::{AssetError, JointTransform};

use super::document::Document;
use super::schema::Node;

pub(super) struct Hierarchy {
    /// Every node, depth first, so parents come before their children.
    pub order: Vec<usize>,
    /// By node.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub parent: Option<usize>,
    /// The top of the node's tree.
    pub root: usize,
    pub is_in_scene: bool,
    depth: usize,
}

impl Hierarchy {
    pub(super) fn new(document: &Document) -> Result<Self, AssetError> {
        let nodes = &document.root.nodes;
        AssetError::check_limit(document.name, "nodes", nodes.len(), document.limits.nodes)?;
        let mut places = link(document)?;
        let mut order = Vec::with_capacity(nodes.len());
        let mut pending: Vec<usize> = (0..nodes.len()).rev().filter(|&node| places[node].parent.is_none()).collect();
        while let Some(node) = pending.pop() {
            let above = places[node].parent.map_or(Place { root: node, ..Place::default() }, |parent| places[parent]);
            let place = &mut places[node];
            place.root = above.root;
            place.depth = above.depth + 1;
            place.is_in_scene |= above.is_in_scene;
            AssetError::check_limit(document.name, "levels of nodes", place.depth, document.limits.node_depth)?;
            order.push(node);
            pending.extend(nodes[node].children.iter().rev().map(|&child| child as usize));
        }
        // With one parent each, only the nodes in or below a cycle are out of reach of a root.
        match places.iter().position(|place| place.depth == 0) {
            Some(node) => Err(document.invalid(format!("node {node} is in or below a cycle of nodes"))),
            None => Ok(Self { order, places }),
        }
    }
}

/// Finds each node's parent, and marks the nodes that the default scene lists.
fn link(document: &Document) -> Result<Vec<Place>, AssetError> {
    let root = &document.root;
    let mut places = vec![Place { is_in_scene: root.scenes.is_empty(), ..Place::default() }; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in &node.children {
            if document.item(&places, "node", child as usize)?.parent.is_some() {
                return Err(document.invalid(format!("node {child} has more than one parent")));
            }
            places[child as usize].parent = Some(parent);
        }
    }
    if !root.scenes.is_empty() {
        for &node in &document.item(&root.scenes, "scene", root.scene.unwrap_or(0))?.nodes {
            document.item(&places, "node", node as usize)?;
            places[node as usize].is_in_scene = true;
        }
    }
    Ok(places)
}

/// The transform relative to the parent.
pub(super) fn local_transform(node: &Node) -> JointTransform {
    if let Some(matrix) = &node.matrix {
        return decompose(Mat4::from_cols_array(matrix));
    }
    JointTransform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, Quat::from_array),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    }
}

/// glam's own decomposition divides by the scale, and artists hide things by scaling them to zero.
fn decompose(matrix: Mat4) -> JointTransform {
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.truncate());
    let mut scale = Vec3::from(columns.map(Vec3::length));
    let mut axes = columns.map(Vec3::normalize_or_zero);
    if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
        (scale.x, axes[0]) = (-scale.x, -axes[0]);
    }
    let first = axes.iter().position(|&axis| axis != Vec3::ZERO).unwrap_or(0);
    let [a, b, c] = [first, (first + 1) % 3, (first + 2) % 3];
    axes[a] = axes[a].normalize_or(Vec3::X);
    axes[b] = axes[b].normalize_or(axes[c].cross(axes[a]).normalize_or(axes[a].any_orthonormal_pair().0));
    axes[c] = axes[a].cross(axes[b]);
    let rotation = glam::Vec4::from(Quat::from_rotation_axes(axes[0], axes[1], axes[2])).normalize_or(glam::Vec4::W);
    JointTransform { translation: matrix.w_axis.truncate(), rotation: Quat::from_vec4(rotation), scale }
}

#[test]
fn matrices_come_apart_even_when_mirrored_or_flattened() {
    let rotation = Quat::from_xyzw(0.2, -0.4, 0.4, 0.8);
    for scale in [[1.0, 2.0, 3.0], [1.0, -2.0, 3.0], [0.0, 2.0, 3.0], [1.0, 0.0, 3.0], [0.0, 0.0, 3.0], [0.0; 3]] {
        let matrix = Mat4::from_scale_rotation_translation(scale.into(), rotation, Vec3::new(4.0, 5.0, 6.0));
        let parts = decompose(matrix);
        let rebuilt = Mat4::from_scale_rotation_translation(parts.scale, parts.rotation, parts.translation);
        assert!(rebuilt.abs_diff_eq(matrix, 1e-5), "{scale:?}");
    }
}
