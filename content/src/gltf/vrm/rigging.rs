//! Gathers all that a file says about its nodes, and hands it to a skeleton.

use throng_core::{AssetError, Constraint, SkeletonBuilder};

use super::super::document::Document;
use super::constraints::constraints;
use super::humanoid::{HumanoidNodes, humanoid};
use super::springs::{SpringNodes, springs};
use super::springs_v0::springs_v0;

/// Everything in it names nodes, not joints.
pub(in crate::gltf) struct Rigging {
    humanoid: Option<HumanoidNodes>,
    constraints: Vec<Constraint>,
    springs: SpringNodes,
}

pub(in crate::gltf) fn rigging(document: &Document) -> Result<Rigging, AssetError> {
    let springs = match springs(document)? {
        Some(springs) => springs,
        None => springs_v0(document)?,
    };
    Ok(Rigging { humanoid: humanoid(document)?, constraints: constraints(document), springs })
}

impl Rigging {
    /// The nodes that must become joints.
    pub(in crate::gltf) fn nodes(&self) -> impl Iterator<Item = usize> {
        (self.humanoid.iter().flat_map(|humanoid| &humanoid.bones).map(|&(_, node)| node))
            .chain(self.constraints.iter().flat_map(|it| [it.joint, it.source]))
            .chain(self.springs.colliders.iter().map(|it| it.joint))
            .chain(self.springs.links.iter().flat_map(|(node, link)| [*node].into_iter().chain(link.center)))
    }

    /// `joint` gives the joint of each of [`Self::nodes`].
    pub(in crate::gltf) fn apply(self, builder: &mut SkeletonBuilder, joint: impl Fn(usize) -> usize) {
        if let Some(HumanoidNodes { bones, faces_back }) = self.humanoid {
            builder.declare_t_pose(faces_back);
            bones.into_iter().for_each(|(bone, node)| builder.bone(bone, joint(node)));
        }
        for Constraint { joint: node, source, kind, weight, .. } in self.constraints {
            builder.constraint(Constraint::new(joint(node), joint(source), kind, weight));
        }
        for mut collider in self.springs.colliders {
            collider.joint = joint(collider.joint);
            builder.collider(collider);
        }
        for (node, mut link) in self.springs.links {
            link.center = link.center.map(&joint);
            builder.spring(joint(node), link);
        }
    }
}
