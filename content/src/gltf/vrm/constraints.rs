//! `VRMC_node_constraint`.

use glam::Vec3;
use throng_core::{Constraint, ConstraintKind};

use super::super::document::Document;
use super::super::schema::{Axis, ConstraintTerms};

/// With nodes in place of joints.
pub(super) fn constraints(document: &Document) -> Vec<Constraint> {
    let given = document
        .root
        .nodes
        .iter()
        .enumerate()
        .filter_map(|(node, it)| Some((node, &it.extensions.constraint.as_ref()?.constraint)));
    let constraints = given.filter_map(|(node, given)| {
        let with_axis = |terms: &Option<ConstraintTerms>, kind: fn(Vec3) -> ConstraintKind| {
            terms.and_then(|terms| Some((terms, kind(direction(terms.axis?)))))
        };
        let (terms, kind) = (given.rotation.map(|terms| (terms, ConstraintKind::Rotation)))
            .or_else(|| with_axis(&given.roll, ConstraintKind::Roll))
            .or_else(|| with_axis(&given.aim, ConstraintKind::Aim))?;
        Some(Constraint::new(node, terms.source, kind, terms.weight.unwrap_or(1.0)))
    });
    constraints.collect()
}

fn direction(axis: Axis) -> Vec3 {
    [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z][axis as usize]
}
