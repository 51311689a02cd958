//! What moves a skeleton's joints besides its clips.

use std::collections::BTreeMap;

use super::collider::{Collider, MAX_COLLIDERS};
use super::constraint::{Constraint, ConstraintKind, in_order};
use super::spring_settings::SpringLink;
use crate::base::{AssetError, IdHasher};

/// Each costs time in every pose.
const MAX_CONSTRAINTS: usize = 256;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SecondaryMotion {
    /// In the order in which they apply.
    pub(super) constraints: Vec<Constraint>,
    pub(super) colliders: Vec<Collider>,
    /// By joint.
    pub(super) springs: BTreeMap<usize, SpringLink>,
}

impl SecondaryMotion {
    /// Also puts the constraints in order.
    pub(super) fn check(&mut self, asset: &str, joint_count: usize) -> Result<(), AssetError> {
        AssetError::check_limit(asset, "constraints", self.constraints.len(), MAX_CONSTRAINTS)?;
        AssetError::check_limit(asset, "colliders", self.colliders.len(), MAX_COLLIDERS)?;
        let joints = (self.constraints.iter().flat_map(|it| [it.joint, it.source]))
            .chain(self.colliders.iter().map(|it| it.joint))
            .chain(self.springs.iter().flat_map(|(&joint, link)| [joint].into_iter().chain(link.center)));
        if joints.max().is_some_and(|joint| joint >= joint_count) {
            return Err(AssetError::invalid(
                asset,
                "a constraint, collider or spring names a joint that does not exist",
            ));
        }
        for link in self.springs.values_mut() {
            link.colliders.sort_unstable();
            link.colliders.dedup();
            if link.colliders.last().is_some_and(|&collider| collider >= self.colliders.len()) {
                return Err(AssetError::invalid(asset, "a spring names a collider that does not exist"));
            }
        }
        if !self.numbers().all(f32::is_finite) {
            return Err(AssetError::invalid(asset, "a constraint, collider or spring holds NaN or infinity"));
        }
        self.constraints.iter_mut().for_each(|constraint| constraint.weight = constraint.weight.clamp(0.0, 1.0));
        self.constraints = in_order(std::mem::take(&mut self.constraints))
            .ok_or_else(|| AssetError::invalid(asset, "its constraints follow each other in a circle"))?;
        Ok(())
    }

    pub(super) fn hash(&self, hasher: &mut IdHasher) {
        for it in &self.constraints {
            hasher.value(
                [it.joint, it.source, usize::from(matches!(it.kind, ConstraintKind::Aim(_)))].map(|it| it as u64),
            );
        }
        self.colliders.iter().for_each(|it| _ = hasher.value([it.joint as u64, it.kind as u64]));
        for (&joint, link) in &self.springs {
            let numbers = [joint, link.center.unwrap_or(joint)].into_iter().chain(link.colliders.iter().copied());
            hasher.slice(&numbers.map(|it| it as u64).collect::<Vec<_>>());
        }
        hasher.slice(&self.numbers().collect::<Vec<_>>());
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        let constraints = self.constraints.iter().map(|it| it.axis().extend(it.weight));
        let colliders = self.colliders.iter().flat_map(|it| [it.start.extend(it.radius), it.end.extend(0.0)]);
        let springs = self.springs.values().flat_map(|SpringLink { settings, tail, hit_radius, .. }| {
            let physics = glam::Vec4::new(settings.stiffness, settings.drag, 0.0, 0.0);
            [tail.extend(*hit_radius), settings.gravity_direction.extend(settings.gravity_power), physics]
        });
        constraints.chain(colliders).chain(springs).flat_map(|numbers| numbers.to_array())
    }
}
