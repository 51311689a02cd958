//! Questions about one avatar. Poses are made when they are asked for, so answers hold for unseen avatars too.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use rayon::prelude::*;

use super::dressing::{Look, Worn};
use super::posing::with_scratch;
use super::roster::Sight;
use super::{AttachPoint, CHUNK, Stage};
use crate::animation::{Rig, widen};
use crate::asset::{Face, Material, Mesh};
use crate::backend::AvatarSlot;
use crate::base::{JointMatrix, JointTier};
use crate::components::Avatar;
use crate::description::{ItemStatus, Urn};
use crate::report::CrowdError;

/// One mesh that an avatar wears.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WornPart {
    /// The body, wearable or emote that it belongs to.
    pub item: Urn,
    /// The name of its node.
    pub name: String,
    /// The geometry.
    pub mesh: Arc<Mesh>,
    /// Its model's material for it.
    pub material: Arc<Material>,
    /// The picture drawn in place of that material.
    pub face: Option<Arc<Face>>,
    /// The level of detail at which it is skinned.
    pub level: u8,
    /// Its region of the Global Vertex Buffer, which holds the first vertices of the mesh, in order.
    pub vertices: Range<u32>,
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

/// Where a ray meets an avatar.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whom it meets.
    pub avatar: Avatar,
    /// How far along the ray, in metres.
    pub distance: f64,
}

impl Stage {
    /// Whether an avatar has appeared, and wears the items of its description as of the last frame.
    pub fn is_ready(&self, avatar: Avatar) -> bool {
        self.dressed(avatar).is_ok_and(|(slot, _)| self.requests.get(slot).is_none())
    }

    /// The number by which frames and backends know an avatar.
    pub fn slot(&self, avatar: Avatar) -> Result<AvatarSlot, CrowdError> {
        Ok(AvatarSlot(self.dressed(avatar)?.0))
    }

    /// The wearables of the look that an avatar has now, each with what became of it. A status's indices count
    /// into this list.
    pub fn outfit(&self, avatar: Avatar) -> Result<Vec<(Urn, ItemStatus)>, CrowdError> {
        let (_, look) = self.dressed(avatar)?;
        Ok(look.shape.wearables.iter().cloned().zip(look.attire.statuses.iter().copied()).collect())
    }

    /// The meshes that an avatar wears now: the body's, the wearables', then the prop's.
    pub fn parts(&self, avatar: Avatar) -> Result<Vec<WornPart>, CrowdError> {
        let (slot, look) = self.dressed(avatar)?;
        let parts = look.pieces().zip(&look.worn).map(|(piece, worn)| WornPart {
            item: piece.item.clone(),
            name: piece.part().name.clone(),
            mesh: Arc::clone(&worn.mesh),
            material: Arc::clone(&piece.part().material),
            face: piece.face.as_ref().map(|(face, _)| Arc::clone(face)),
            level: self.roster.sights[slot as usize].level,
            vertices: worn.part.first_vertex..worn.part.first_vertex + worn.vertices,
        });
        Ok(parts.collect())
    }

    /// Seconds into the clip of an avatar's [`Playback`](crate::Playback), if one plays.
    pub fn playback_time(&self, avatar: Avatar) -> Result<Option<f32>, CrowdError> {
        Ok(self.roster.actor(self.dressed(avatar)?.0).animator.playback_time())
    }

    /// The matrix from a joint of the body to the world. It has the joint's scale, which is 0.01 in
    /// Decentraland's rig.
    pub fn joint(&self, avatar: Avatar, name: &str) -> Result<DAffine3, CrowdError> {
        let (slot, look) = self.dressed(avatar)?;
        let joint = look.attire.locomotion.rig().find(name).ok_or_else(|| CrowdError::UnknownJoint(name.into()))?;
        Ok(self.to_world(slot) * widen(&self.joints(slot)[joint]))
    }

    /// The position and rotation of an attach point in the world, with no scale.
    pub fn attach_point(&self, avatar: Avatar, point: AttachPoint) -> Result<DAffine3, CrowdError> {
        let (slot, look) = self.dressed(avatar)?;
        let transform = self.roster.sights[slot as usize].transform;
        let upright = |position| DAffine3::from_rotation_translation(transform.rotation.as_dquat(), position);
        if point == AttachPoint::NameTag {
            let joints = self.joints(slot);
            let bounds = self.bounds_of(&look.worn[..look.attire.pieces.len()], &joints, DAffine3::IDENTITY);
            let head = head_of(look.attire.locomotion.rig()).map(|head| joints[head].translation().as_dvec3());
            let tag = head.unwrap_or(bounds.min.midpoint(bounds.max)).with_y(bounds.max.y);
            return Ok(upright(transform.to_affine().transform_point3(tag)));
        }
        let Some(name) = point.joint() else { return Ok(upright(transform.position)) };
        let joint = self.joint(avatar, name)?;
        let y = joint.matrix3.y_axis.normalize_or(DVec3::Y);
        let z = joint.matrix3.x_axis.cross(y).normalize_or(y.any_orthonormal_vector());
        Ok(DAffine3::from_mat3_translation(DMat3::from_cols(y.cross(z), y, z), joint.translation))
    }

    /// A box that holds the avatar and its prop as they are posed. It is made from a box around each joint's vertices.
    pub fn bounds(&self, avatar: Avatar) -> Result<Bounds, CrowdError> {
        let (slot, look) = self.dressed(avatar)?;
        Ok(self.bounds_of(&look.worn, &self.joints(slot), self.to_world(slot)))
    }

    /// The first avatar that a ray meets, to the precision of a box around each joint's vertices. Hidden and
    /// first-person avatars are passed through.
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
        let sights = self.roster.sights.par_iter().enumerate().with_min_len(CHUNK);
        let near = sights.filter_map(|(slot, sight)| Some((sphere_entry(sight, origin, direction)?, slot as u32)));
        let mut near: Vec<_> = self.settings.in_pool(|| near.collect());
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = None::<Hit>;
        for (entry, slot) in near {
            if best.is_some_and(|best| best.distance < entry) {
                break;
            }
            let hit = self.hit(slot, origin, direction);
            best = best.into_iter().chain(hit).min_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        best
    }

    fn hit(&self, slot: u32, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let (record, sight) = (self.roster.record(slot), &self.roster.sights[slot as usize]);
        let is_in_hiding = self.hiding_areas.iter().any(|area| area.hides(record.avatar, sight.transform.position));
        if sight.visibility.is_hidden() || sight.visibility.first_person || is_in_hiding {
            return None;
        }
        let joints = self.joints(slot);
        let boxes = self.boxes(&record.look.as_ref()?.worn, &joints, self.to_world(slot));
        let distance = boxes.filter_map(|(to_world, corners)| box_entry(to_world, corners, origin, direction));
        Some(Hit { avatar: record.avatar, distance: distance.min_by(f64::total_cmp)? })
    }

    fn dressed(&self, avatar: Avatar) -> Result<(u32, &Look), CrowdError> {
        let slot = self.roster.slot_of(avatar).ok_or(CrowdError::StaleAvatar)?;
        Ok((slot, self.roster.record(slot).look.as_ref().ok_or(CrowdError::NotReady)?))
    }

    fn to_world(&self, slot: u32) -> DAffine3 {
        self.roster.sights[slot as usize].transform.to_affine()
    }

    /// All of an avatar's joints, in its own space.
    fn joints(&self, slot: u32) -> Vec<JointMatrix> {
        let count = usize::from(self.roster.sights[slot as usize].joint_counts[JointTier::Full as usize]);
        if let Some(swing) = self.swings.get(&slot).filter(|swing| swing.joints.len() == count && self.job.is_none()) {
            return swing.joints.clone();
        }
        let mut joints = vec![JointMatrix::IDENTITY; count];
        with_scratch(|scratch| self.roster.actor(slot).pose(scratch, JointTier::Full, &mut joints));
        joints
    }

    /// For each joint of each part, the corners of a box and the matrix that poses it.
    fn boxes(
        &self,
        worn: &[Worn],
        joints: &[JointMatrix],
        to_world: DAffine3,
    ) -> impl Iterator<Item = (DAffine3, [DVec3; 2])> {
        worn.iter().flat_map(move |worn| {
            let bound = self.residents.binding(worn.part.binding).joints(JointTier::Full);
            bound.iter().zip(worn.mesh.joint_boxes()).map(move |(joint, corners)| {
                let posed = widen(&joints[usize::from(joint.slot)]) * widen(&joint.inverse_bind);
                (to_world * posed, corners.map(|corner| corner.as_dvec3()))
            })
        })
    }

    fn bounds_of(&self, worn: &[Worn], joints: &[JointMatrix], to_world: DAffine3) -> Bounds {
        let boxes = self.boxes(worn, joints, to_world).map(|(matrix, [low, high])| {
            let (center, half) =
                (matrix.transform_point3(low.midpoint(high)), matrix.matrix3.abs() * (high - low) / 2.0);
            Bounds { min: center - half, max: center + half }
        });
        let all = boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) });
        all.unwrap_or(Bounds { min: to_world.translation, max: to_world.translation })
    }
}

pub(crate) fn head_of(rig: &Rig) -> Option<usize> {
    ["Avatar_Head", "Head"].into_iter().find_map(|name| rig.find(name))
}

/// No more than the distance at which a ray enters an avatar's sphere, if it does.
fn sphere_entry(sight: &Sight, origin: DVec3, direction: DVec3) -> Option<f64> {
    let (center, radius) = (sight.transform.position - origin + sight.center.as_dvec3(), f64::from(sight.radius));
    let along = center.dot(direction);
    let is_met = sight.is_dressed && center.distance_squared(direction * along.max(0.0)) <= radius * radius;
    is_met.then_some(along - radius)
}

fn box_entry(to_world: DAffine3, [low, high]: [DVec3; 2], origin: DVec3, direction: DVec3) -> Option<f64> {
    // A joint that is scaled to nothing has no inverse, and nothing to hit.
    let inverse = to_world.matrix3.try_inverse()?;
    let (origin, direction) = (inverse * (origin - to_world.translation), inverse * direction);
    let (a, b) = ((low - origin) / direction, (high - origin) / direction);
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
    (enter <= leave && enter.is_finite()).then_some(enter)
}
