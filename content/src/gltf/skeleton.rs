//! Which nodes become the model's skeleton.

use std::sync::Arc;

use glam::Mat4;
use throng_core::{AssetError, Bone, Skeleton, SkeletonBuilder};

use super::accessor::floats;
use super::document::Document;
use super::hierarchy::{Hierarchy, local_transform};
use super::schema::Path;
use super::vrm::rigging;

/// The skeleton, and where each node went.
pub(super) struct NodeSkeleton {
    pub skeleton: Arc<Skeleton>,
    joint_of_node: Vec<Option<usize>>,
}

impl NodeSkeleton {
    /// `rigid_nodes` hold meshes that have no skin.
    pub(super) fn new(
        document: &Document,
        hierarchy: &Hierarchy,
        rigid_nodes: impl Iterator<Item = usize>,
        bone_names: &[(Bone, String)],
    ) -> Result<Self, AssetError> {
        let rigging = rigging(document)?;
        let is_kept = kept_nodes(document, hierarchy, rigid_nodes.chain(rigging.nodes()))?;
        let mut builder = SkeletonBuilder::new(document.name);
        let mut joint_of_node = vec![None; is_kept.len()];
        for &index in hierarchy.order.iter().filter(|&&index| is_kept[index]) {
            let node = &document.root.nodes[index];
            let parent = hierarchy.places[index].parent.and_then(|parent| joint_of_node[parent]);
            joint_of_node[index] =
                Some(builder.joint(node.name.or_numbered("node", index), parent, local_transform(node)));
        }
        rigging.apply(&mut builder, |node| joint_of_node[node].expect("the node was kept"));
        builder.bones_by_name(bone_names);
        Ok(Self { skeleton: Arc::new(builder.build(document.limits)?), joint_of_node })
    }

    /// `None` for a node that does not exist or that nothing depends on.
    pub(super) fn joint(&self, node: usize) -> Option<usize> {
        self.joint_of_node.get(node).copied().flatten()
    }

    /// A skin's joints and their inverse bind matrices.
    pub(super) fn skin(&self, document: &Document, index: usize) -> Result<Vec<(usize, Mat4)>, AssetError> {
        let skin = document.item(&document.root.skins, "skin", index)?;
        let within_limit = |what, count| AssetError::check_limit(document.name, what, count, document.limits.nodes);
        within_limit("joints in a skin", skin.joints.len())?;
        let inverse_binds = match skin.inverse_bind_matrices {
            Some(accessor) => {
                within_limit("inverse bind matrices", document.accessor(accessor)?.count)?;
                floats(document, accessor)?.iter().map(Mat4::from_cols_array).collect()
            }
            None => vec![Mat4::IDENTITY; skin.joints.len()],
        };
        if inverse_binds.len() < skin.joints.len() {
            return Err(document.invalid(format!("skin {index} has fewer inverse bind matrices than joints")));
        }
        Ok(skin.joints.iter().filter_map(|&node| self.joint(node as usize)).zip(inverse_binds).collect())
    }
}

/// Joints, rigid nodes and their ancestors; and any armature that clips move although no skin lists it.
fn kept_nodes(
    document: &Document,
    hierarchy: &Hierarchy,
    rigid_nodes: impl Iterator<Item = usize>,
) -> Result<Vec<bool>, AssetError> {
    let root = &document.root;
    let mut is_kept = vec![root.skins.is_empty() && !root.animations.is_empty(); root.nodes.len()];
    for node in root.skins.iter().flat_map(|skin| &skin.joints).map(|&node| node as usize).chain(rigid_nodes) {
        document.item(&root.nodes, "node", node)?;
        is_kept[node] = true;
    }
    keep_ancestors(hierarchy, &mut is_kept);

    // A skinned mesh does not move with its node, so such a node is no part of an armature.
    let could_be_joint = |node: usize| root.nodes[node].skin.is_none();
    let mut is_unlisted_armature = vec![false; root.nodes.len()];
    let targets = root.animations.iter().flat_map(|animation| &animation.channels).map(|channel| &channel.target);
    for node in
        targets.filter(|target| !matches!(target.path, Path::Weights | Path::Other)).filter_map(|target| target.node)
    {
        let place = document.item(&hierarchy.places, "node", node)?;
        is_unlisted_armature[place.root] |= !is_kept[node] && could_be_joint(node);
    }
    for (node, place) in hierarchy.places.iter().enumerate() {
        is_kept[node] |= is_unlisted_armature[place.root] && could_be_joint(node);
    }
    keep_ancestors(hierarchy, &mut is_kept);
    Ok(is_kept)
}

fn keep_ancestors(hierarchy: &Hierarchy, is_kept: &mut [bool]) {
    for &node in hierarchy.order.iter().rev() {
        if let Some(parent) = hierarchy.places[node].parent {
            is_kept[parent] |= is_kept[node];
        }
    }
}
