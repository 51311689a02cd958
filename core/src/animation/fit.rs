//! How the joints of a model's own skeleton are driven by a rig.

use glam::{DAffine3, DQuat, DVec3};

use super::binding::unit_ratio;
use super::body_colliders::body_colliders;
use super::collider::{ColliderKind, Shape};
use super::envelope::LARGEST_VALUE;
use super::names::Likeness;
use super::rig::{Rig, reaches_by_joint};
use super::skeleton::Skeleton;
use super::spring_settings::SpringSettings;
use super::transform::{largest_stretch, narrow, unscaled, widen};
use crate::base::{JointMatrix, JointTier, MAX_AVATAR_JOINTS};

/// Joints in a spring chain, its tip included. Any further ones are rigid.
const MAX_CHAIN: usize = 12;
/// A warning names this many joints of each kind.
const NAMES_IN_WARNING: usize = 3;

/// Binds a body, wearable or prop to a rig.
///
/// A joint whose name the rig has is driven by that slot. Any other is an extra joint and follows its parent, which
/// costs nothing: its offset goes into the inverse bind matrix. Only extra joints that swing need slots of their own.
#[derive(Debug)]
pub(crate) struct Fit {
    /// By the skeleton's numbers; only used joints have an entry.
    joints: Vec<Option<Box<Anchors>>>,
    pub(super) springs: Vec<SpringJoint>,
    /// Each in the space of a slot.
    pub(super) colliders: Vec<(usize, Shape)>,
    overhang: f32,
    fold_error: f32,
}

/// What a joint is fixed to, and where it is in that thing's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub(crate) index: usize,
    pub(crate) offset: DAffine3,
}

impl Anchor {
    /// `offset` is in metres, along the joint's axes after they are turned by `axes`.
    pub(crate) fn on_joint(rig: &Rig, slot: usize, axes: DQuat, offset: DAffine3) -> Self {
        let rest = rig.slots[slot].rest_model;
        Self { index: slot, offset: rest.inverse() * unscaled(rest * DAffine3::from_quat(axes)) * offset }
    }
}

#[derive(Clone, Copy, Debug)]
struct Anchors {
    /// A slot of the rig, for the full tier and for the reduced one.
    full: Anchor,
    reduced: Anchor,
    /// The nearest spring joint at or above it.
    spring: Option<Anchor>,
}

/// An extra joint that swings. Parents come first.
#[derive(Debug)]
pub(super) struct SpringJoint {
    pub(super) parent: SpringParent,
    /// In the parent's space.
    pub(super) rest: DAffine3,
    /// The point that it aims at, in its own space.
    pub(super) tail: DVec3,
    pub(super) settings: SpringSettings,
    /// The fit's colliders that it meets, each with how many metres its tail keeps from the axis or plane.
    pub(super) colliders: Vec<(usize, f64)>,
    /// The slot whose motion does not make it swing.
    pub(super) center: Option<usize>,
    /// Its number in the skeleton.
    joint: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum SpringParent {
    Slot(usize),
    Spring(usize),
}

/// A joint, while its skeleton is being fitted.
#[derive(Clone, Copy)]
struct Placed {
    full: Anchor,
    spring: Option<Anchor>,
    /// The settings that its children inherit, and the length of its chain so far.
    chain: Option<(SpringSettings, usize)>,
    /// The length of the bones between it and its slot, in the slot's units.
    extension: f64,
}

impl Fit {
    /// `used` is as for [`Rig::new`]. Names that need a fallback give one warning in all.
    ///
    /// With a `mount`, the whole skeleton hangs from there, whatever its names.
    pub(crate) fn new(
        rig: &Rig,
        mount: Option<Anchor>,
        skeleton: &Skeleton,
        used: &[(usize, f32)],
        springs: &[(usize, SpringSettings)],
        warnings: &mut Vec<String>,
    ) -> Self {
        let matches = if mount.is_some() { vec![None; skeleton.len()] } else { rig.match_joints(skeleton) };
        let reaches = reaches_by_joint(skeleton, used);
        let mut fit = Self {
            joints: vec![None; skeleton.len()],
            springs: Vec::new(),
            colliders: Vec::new(),
            overhang: 0.0,
            fold_error: 0.0,
        };
        if rig.slots.is_empty() {
            return fit;
        }
        let placed = fit.place_joints(rig, mount, skeleton, &matches, &reaches, springs);
        fit.add_colliders(rig, skeleton, &placed);
        let mut fallbacks = Fallbacks::default();
        for (joint, reach) in reaches.iter().enumerate().filter_map(|(joint, reach)| Some((joint, (*reach)?))) {
            fit.add_used(rig, joint, &placed[joint], reach);
            let (name, driver) = (skeleton.name(joint), rig.name(placed[joint].full.index));
            match matches[joint] {
                Some((_, Likeness::Exact)) => {}
                Some(_) => fallbacks.renamed.push(format!("{name:?} as {driver:?}")),
                None if mount.is_some() || placed[joint].chain.is_some() || skeleton.id() == rig.skeleton().id() => {}
                None => fallbacks.extra.push(format!("{name:?} to {driver:?}")),
            }
        }
        warnings.extend(fallbacks.warning());
        fit
    }

    fn place_joints(
        &mut self,
        rig: &Rig,
        mount: Option<Anchor>,
        skeleton: &Skeleton,
        matches: &[Option<(usize, Likeness)>],
        reaches: &[Option<f64>],
        springs: &[(usize, SpringSettings)],
    ) -> Vec<Placed> {
        let settings: foldhash::HashMap<usize, SpringSettings> = springs.iter().copied().collect();
        let tails = tails(skeleton, reaches);
        let on_slot =
            |index, offset| Placed { full: Anchor { index, offset }, spring: None, chain: None, extension: 0.0 };
        // With no ancestor in the rig, a joint stays where its file put it, and moves with the hips.
        let from_hips = rig.slots[rig.pivot].rest_model.inverse();
        let from_hips = if from_hips.is_finite() { from_hips } else { DAffine3::IDENTITY };
        let root = mount.map_or(on_slot(rig.pivot, from_hips), |it| on_slot(it.index, it.offset));
        let units =
            unit_ratio(rig, skeleton, matches.iter().enumerate().filter_map(|(joint, it)| Some(((*it)?.0, joint))));
        let mut placed: Vec<Placed> = Vec::with_capacity(skeleton.len());
        for joint in 0..skeleton.len() {
            if let Some((slot, _)) = matches[joint] {
                placed.push(on_slot(slot, DAffine3::from_scale(DVec3::splat(units))));
                continue;
            }
            let parent = skeleton.parent(joint).map_or(root, |parent| placed[parent]);
            let mut child = parent.child(skeleton.rest(joint).to_affine());
            let length = parent.chain.map_or(1, |(_, length)| length + 1);
            child.chain = settings.get(&joint).copied().or(parent.chain.map(|(it, _)| it)).map(|it| (it, length));
            let link = skeleton.secondary.springs.get(&joint).map(|link| (link.settings, link.tail.as_dvec3()));
            if let Some((settings, tail)) = link.or(child.chain.map(|(settings, _)| settings).zip(tails[joint]))
                && length < MAX_CHAIN
                && rig.slots.len() + self.springs.len() < MAX_AVATAR_JOINTS
            {
                let (parent, rest) = match child.spring {
                    Some(above) => (SpringParent::Spring(above.index), above.offset),
                    None => (SpringParent::Slot(child.full.index), child.full.offset),
                };
                child.spring = Some(Anchor { index: self.springs.len(), offset: DAffine3::IDENTITY });
                let (settings, colliders) = (settings.mended(), Vec::new());
                self.springs.push(SpringJoint { parent, rest, tail, settings, colliders, center: None, joint });
            }
            placed.push(child);
        }
        placed
    }

    /// A skeleton's own springs meet its own colliders. Any others meet the body.
    fn add_colliders(&mut self, rig: &Rig, skeleton: &Skeleton, placed: &[Placed]) {
        let own = &skeleton.secondary.colliders;
        self.colliders.extend(own.iter().map(|it| {
            let (anchor, ends) = (placed[it.joint].full, [it.start, it.end].map(|end| end.as_dvec3()));
            (anchor.index, Shape { ends, kind: it.kind }.moved(anchor.offset))
        }));
        let needs_body = self.springs.iter().any(|spring| !skeleton.secondary.springs.contains_key(&spring.joint));
        let body = if needs_body { body_colliders(rig) } else { Vec::new() };
        self.colliders
            .extend(body.iter().map(|&(slot, shape, _)| (slot, shape.moved(rig.slots[slot].rest_model.inverse()))));
        for spring in &mut self.springs {
            if let Some(link) = skeleton.secondary.springs.get(&spring.joint) {
                let clearance = |index: usize| match own[index].kind {
                    ColliderKind::Outside => own[index].radius + link.hit_radius,
                    ColliderKind::Inside => own[index].radius - link.hit_radius,
                    ColliderKind::Plane => link.hit_radius,
                };
                spring.colliders.extend(link.colliders.iter().map(|&index| (index, clearance(index).max(0.0).into())));
                spring.center = link.center.map(|joint| placed[joint].full.index);
            } else {
                // The body is only guessed at, so it never pushes a tail from where its author put it.
                let Anchor { index, offset } = placed[spring.joint].full;
                let tail = (rig.slots[index].rest_model * offset).transform_point3(spring.tail);
                let clearances =
                    body.iter().map(|(_, shape, radius)| radius.min(0.95 * shape.nearest(tail).distance(tail)));
                spring.colliders.extend((own.len()..).zip(clearances));
            }
        }
    }

    fn add_used(&mut self, rig: &Rig, joint: usize, placed: &Placed, reach: f64) {
        let Placed { full, spring, extension, .. } = *placed;
        let slot = &rig.slots[full.index];
        let reach = extension + reach * largest_stretch(full.offset.matrix3);
        // Such an offset would overflow. Without anchors, the joint's vertices collapse to a point.
        if !(reach * slot.unit < LARGEST_VALUE && narrow(full.offset).0.iter().all(|value| value.is_finite())) {
            return;
        }
        self.overhang = self.overhang.max(((reach - slot.reach) * slot.unit) as f32);
        self.fold_error = self.fold_error.max(rig.fold_error(full.index, reach * slot.unit) as f32);
        let (kept, folded) = rig.fold(full.index);
        let reduced = Anchor { index: kept, offset: folded * full.offset };
        self.joints[joint] = Some(Box::new(Anchors { full, reduced, spring }));
    }

    /// An estimate of the memory this holds.
    pub(crate) fn bytes(&self) -> usize {
        let anchors = self.joints.iter().flatten().count() * size_of::<Anchors>();
        size_of::<Self>() + size_of_val(&*self.joints) + anchors + size_of_val(&*self.springs)
    }

    /// How many slots its spring joints need, after the rig's.
    pub(crate) fn spring_slots(&self) -> usize {
        self.springs.len()
    }

    /// The slot that drives a used joint, and the inverse bind matrix that goes with that slot.
    ///
    /// Spring joints are rigid in the reduced tier, and if they were given no slots.
    pub(crate) fn bind(
        &self,
        joint: usize,
        inverse_bind: JointMatrix,
        tier: JointTier,
        first_spring_slot: Option<usize>,
    ) -> (usize, JointMatrix) {
        let Some(anchors) = &self.joints[joint] else { return (0, JointMatrix([0.0; 12])) };
        let Anchor { index, offset } = match (tier, anchors.spring, first_spring_slot) {
            (JointTier::Reduced, ..) => anchors.reduced,
            (JointTier::Full, Some(spring), Some(first)) => Anchor { index: first + spring.index, ..spring },
            (JointTier::Full, ..) => anchors.full,
        };
        (index, if offset == DAffine3::IDENTITY { inverse_bind } else { narrow(offset * widen(&inverse_bind)) })
    }

    /// How many metres farther from a joint its meshes can be than the rig's own.
    pub(crate) fn overhang(&self) -> f32 {
        self.overhang
    }

    /// The farthest that the reduced tier can move one of its vertices, in metres, however the folded joints turn.
    pub(crate) fn fold_error(&self) -> f32 {
        self.fold_error
    }

    /// Fills its spring slots as if nothing swung. The rig's slots must be posed, in the full tier.
    pub(crate) fn rest_springs(&self, palette: &mut [JointMatrix], first_spring_slot: usize) {
        for (index, spring) in self.springs.iter().enumerate() {
            palette[first_spring_slot + index] = palette[spring.parent.slot(first_spring_slot)] * narrow(spring.rest);
        }
    }
}

impl SpringParent {
    pub(super) fn slot(self, first_spring_slot: usize) -> usize {
        match self {
            Self::Slot(slot) => slot,
            Self::Spring(index) => first_spring_slot + index,
        }
    }
}

impl Placed {
    fn child(self, local: DAffine3) -> Self {
        let follow = |anchor: Anchor| Anchor { offset: anchor.offset * local, ..anchor };
        let full = follow(self.full);
        // Below a spring the bones can unfold, so their lengths add up.
        let extension = match self.spring {
            Some(_) => self.extension + full.offset.translation.distance(self.full.offset.translation),
            None => full.offset.translation.length(),
        };
        Self { full, spring: self.spring.map(follow), extension, ..self }
    }
}

/// For each joint that moves a mesh, where its first child is. A chain's last joint has none, and only marks the tip.
fn tails(skeleton: &Skeleton, reaches: &[Option<f64>]) -> Vec<Option<DVec3>> {
    let mut moves_a_mesh: Vec<bool> = reaches.iter().map(Option::is_some).collect();
    let mut tails = vec![None; skeleton.len()];
    for joint in (0..skeleton.len()).rev() {
        if !moves_a_mesh[joint] {
            tails[joint] = None;
        }
        if let Some(parent) = skeleton.parent(joint) {
            moves_a_mesh[parent] |= moves_a_mesh[joint];
            let offset = skeleton.rest(joint).translation.as_dvec3();
            tails[parent] = Some(offset).filter(|&offset| offset != DVec3::ZERO).or(tails[parent]);
        }
    }
    tails
}

#[derive(Default)]
struct Fallbacks {
    renamed: Vec<String>,
    extra: Vec<String>,
}

impl Fallbacks {
    fn warning(&self) -> Option<String> {
        let list = |what: &str, names: &[String]| match names.len() {
            0 => None,
            1..=NAMES_IN_WARNING => Some(format!("{what} {}", names.join(", "))),
            all => Some(format!("{what} {} and {} more", names[..NAMES_IN_WARNING].join(", "), all - NAMES_IN_WARNING)),
        };
        let lists: Vec<_> =
            [list("read", &self.renamed), list("attached", &self.extra)].into_iter().flatten().collect();
        (!lists.is_empty()).then(|| format!("some joint names are not the body's: {}", lists.join("; ")))
    }
}
