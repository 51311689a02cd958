//! The skeleton that an avatar is posed on.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::bones::{Bone, Bones};
use super::envelope::{Extents, larger};
use super::keyframes::Keyframes;
use super::lanes::{LANES, Row};
use super::names::{Likeness, NameIndex};
use super::skeleton::Skeleton;
use super::transform::{JointTransform, largest_stretch, widen};
use crate::base::{AssetError, AssetId, IdHasher, JointMatrix, JointTier, MAX_JOINTS};

/// The reduced tier leaves a joint at rest if all that it moves is within this many metres of it.
const FOLDED_REACH: f64 = 0.13;
/// Unused joints below used ones are kept, for wearables and queries, if that leaves this many slots free.
const SPARE_SLOTS: usize = 64;
/// A rest scale below this says nothing about a joint's units.
const SMALLEST_UNIT: f64 = 1e-6;

/// The joints of a skeleton that matter, each in a numbered slot.
///
/// The reduced tier's slots come first. Within a tier they are sorted by depth, so that neighbours seldom depend on
/// each other and the CPU can work on several at once.
#[derive(Debug)]
pub(crate) struct Rig {
    id: AssetId,
    /// Its place in the [`PoseAssets`](super::PoseAssets), once it is there.
    pub(super) index: u32,
    skeleton: Arc<Skeleton>,
    names: NameIndex,
    bones: Bones,
    reduced_len: usize,
    pub(super) slots: Vec<Slot>,
    /// The first slot that is not a mere ancestor: a humanoid's hips.
    pub(super) pivot: usize,
    /// For each slot, its parent's slot plus one, or zero.
    pub(super) parent_links: Vec<u8>,
    /// For each tier and slot, the metres to the farthest of the rig's own vertices that it moves, at rest.
    reaches: [Vec<f32>; 2],
    pub(super) rest_keys: Keyframes,
    /// For each group of slots, one where an upper-body emote applies and zero elsewhere.
    pub(super) upper_body: Vec<Row>,
}

/// One joint of a [`Rig`].
#[derive(Debug)]
pub(super) struct Slot {
    /// Its number in the skeleton.
    pub(super) joint: usize,
    pub(super) parent: Option<usize>,
    pub(super) rest: JointTransform,
    pub(super) rest_model: DAffine3,
    /// Metres in one of its own units, at rest.
    pub(super) unit: f64,
    /// How far the rig's own meshes reach from it, in its own units.
    pub(super) reach: f64,
    /// No mesh uses it or any joint above it, as with `Armature`.
    pub(super) is_mere_ancestor: bool,
}

impl Rig {
    /// `used` lists the joints that meshes use, each with the distance of its farthest vertex, in its own units.
    pub(crate) fn new(skeleton: Arc<Skeleton>, used: &[(usize, f32)]) -> Result<Self, AssetError> {
        let reaches = reaches_by_joint(&skeleton, used);
        let mut slots = kept_slots(&skeleton, &reaches);
        AssetError::check_limit(skeleton.asset_name(), "joints in use, with their ancestors", slots.len(), MAX_JOINTS)?;
        let reduced_len = sort_into_tiers(&mut slots);

        let mut hasher = IdHasher::new("rig");
        hasher.id(skeleton.id());
        for slot in &slots {
            hasher.value(slot.joint as u64).value(slot.reach).value(slot.is_mere_ancestor);
        }
        let rest: Vec<_> = slots.iter().map(|slot| slot.rest).collect();
        let slot_names = || slots.iter().map(|slot| skeleton.name(slot.joint));
        let names = NameIndex::new(slot_names());
        let bones = Bones::new(&names, slot_names());
        let mut rig = Self {
            id: hasher.finish(),
            index: u32::MAX,
            reduced_len,
            pivot: slots.iter().position(|slot| !slot.is_mere_ancestor).unwrap_or(0),
            parent_links: slots.iter().map(|slot| slot.parent.map_or(0, |parent| parent as u8 + 1)).collect(),
            reaches: Default::default(),
            rest_keys: Keyframes::still(&rest),
            upper_body: upper_body_mask(&skeleton, &slots, bones.upper_body()),
            names,
            bones,
            slots,
            skeleton,
        };
        rig.reaches = [JointTier::Full, JointTier::Reduced].map(|tier| rig.reaches_in(tier));
        if !Extents::at_rest(&rig).is_representable(&rig) {
            return Err(AssetError::invalid(rig.skeleton.asset_name(), "its joints are too far away or too large"));
        }
        Ok(rig)
    }

    pub(crate) fn id(&self) -> AssetId {
        self.id
    }

    pub(crate) fn index(&self) -> u32 {
        self.index
    }

    /// The slot of a humanoid's bone, if the rig has it.
    pub(crate) fn bone(&self, bone: Bone) -> Option<usize> {
        self.bones.get(bone)
    }

    /// How many slots a tier poses.
    pub(crate) fn len(&self, tier: JointTier) -> usize {
        match tier {
            JointTier::Full => self.slots.len(),
            JointTier::Reduced => self.reduced_len,
        }
    }

    /// The slot with this name, or with one that differs only in case or a duplicate suffix.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.names.find(name).map(|(slot, _)| slot)
    }

    /// No vertex of a pose is farther from the origin. `growth` is its envelope's, and `overhang` its wearables'.
    pub(crate) fn reach(&self, tier: JointTier, joints: &[JointMatrix], growth: f32, overhang: f32) -> f32 {
        let each = joints.iter().zip(&self.reaches[tier as usize]);
        let each = each.map(|(joint, reach)| joint.translation().length() + growth * (reach + overhang));
        each.fold(0.0, larger) * 1.001
    }

    /// The most that a pose enlarges any joint against its rest, or a little more. For poses that have no envelope.
    pub(crate) fn measure_growth(&self, tier: JointTier, joints: &[JointMatrix]) -> f32 {
        let each = joints.iter().zip(&self.slots[..self.len(tier)]);
        each.map(|(joint, slot)| largest_stretch(widen(joint).matrix3) / slot.unit).fold(1.0, larger) as f32
    }

    fn reaches_in(&self, tier: JointTier) -> Vec<f32> {
        let mut reaches = vec![0.0_f32; self.len(tier)];
        for (index, slot) in self.slots.iter().enumerate() {
            let (kept, offset) = if index < reaches.len() { (index, DAffine3::IDENTITY) } else { self.fold(index) };
            let reach = offset.translation.length() + largest_stretch(offset.matrix3) * slot.reach;
            reaches[kept] = reaches[kept].max((reach * self.slots[kept].unit) as f32);
        }
        reaches
    }

    /// An estimate of the memory this holds, without the shared skeleton.
    pub(crate) fn bytes(&self) -> usize {
        const NAME_BYTES: usize = 128;
        size_of::<Self>() + self.slots.len() * (size_of::<Slot>() + NAME_BYTES) + self.rest_keys.bytes()
    }

    pub(super) fn name(&self, slot: usize) -> &str {
        self.skeleton.name(self.slots[slot].joint)
    }

    /// Where the hips rest.
    pub(super) fn center(&self) -> DVec3 {
        self.slots.get(self.pivot).map_or(DVec3::ZERO, |slot| slot.rest_model.translation)
    }

    /// For each joint of another file's skeleton, the slot that its name stands for.
    pub(super) fn match_joints(&self, other: &Skeleton) -> Vec<Option<(usize, Likeness)>> {
        let mut matches: Vec<Option<(usize, Likeness)>> = Vec::with_capacity(other.len());
        for joint in 0..other.len() {
            // Blender names a bone extruded from `Head` `Head.001`. That is a new joint, not a copy.
            let is_above = |slot| other.ancestors(joint).any(|above| matches[above].is_some_and(|(it, _)| it == slot));
            let found = self.names.find(other.name(joint));
            matches.push(found.filter(|&(slot, likeness)| likeness == Likeness::Exact || !is_above(slot)));
        }
        matches
    }

    /// The nearest slot at or above `slot` that the reduced tier poses, and where `slot` rests in that one's space.
    pub(super) fn fold(&self, slot: usize) -> (usize, DAffine3) {
        match self.slots[slot].parent {
            Some(parent) if slot >= self.reduced_len => {
                let (kept, offset) = self.fold(parent);
                (kept, offset * self.slots[slot].rest.to_affine())
            }
            _ => (slot, DAffine3::IDENTITY),
        }
    }

    /// The farthest that turning folded joints can move a point `metres` away from `slot`.
    pub(super) fn fold_error(&self, slot: usize, metres: f64) -> f64 {
        match self.slots[slot].parent {
            Some(parent) if parent >= self.reduced_len => {
                self.fold_error(parent, metres + self.slots[slot].distance_to(&self.slots[parent]))
            }
            _ if slot >= self.reduced_len => 2.0 * metres,
            _ => 0.0,
        }
    }
}

impl Slot {
    fn distance_to(&self, other: &Self) -> f64 {
        self.rest_model.translation.distance(other.rest_model.translation)
    }
}

/// For each joint, the largest reach listed for it, if any is.
pub(super) fn reaches_by_joint(skeleton: &Skeleton, used: &[(usize, f32)]) -> Vec<Option<f64>> {
    let mut reaches = vec![None; skeleton.len()];
    for &(joint, reach) in used {
        reaches[joint] = Some(f64::from(reach).max(reaches[joint].unwrap_or(0.0)));
    }
    reaches
}

/// The joints worth posing, in the skeleton's order.
fn kept_slots(skeleton: &Skeleton, reaches: &[Option<f64>]) -> Vec<Slot> {
    let mut at_or_above: Vec<bool> = reaches.iter().map(Option::is_some).collect();
    let mut at_or_below = at_or_above.clone();
    let links = (0..skeleton.len()).filter_map(|joint| Some((joint, skeleton.parent(joint)?)));
    links.clone().for_each(|(joint, parent)| at_or_below[joint] |= at_or_below[parent]);
    links.rev().for_each(|(joint, parent)| at_or_above[parent] |= at_or_above[joint]);
    let related = at_or_above.iter().zip(&at_or_below).filter(|&(&above, &below)| above || below).count();
    let keeps_below = related + SPARE_SLOTS <= MAX_JOINTS;

    let mut slots: Vec<Slot> = Vec::new();
    let mut slot_of = vec![0; skeleton.len()];
    for joint in (0..skeleton.len()).filter(|&joint| at_or_above[joint] || keeps_below && at_or_below[joint]) {
        let parent = skeleton.parent(joint).map(|parent| slot_of[parent]);
        let rest = skeleton.rest(joint);
        let rest_model = parent.map_or(DAffine3::IDENTITY, |parent| slots[parent].rest_model) * rest.to_affine();
        let reach = reaches[joint].unwrap_or(0.0);
        let unit = Some(largest_stretch(rest_model.matrix3)).filter(|&unit| unit >= SMALLEST_UNIT).unwrap_or(1.0);
        slot_of[joint] = slots.len();
        slots.push(Slot { joint, parent, rest, rest_model, unit, reach, is_mere_ancestor: !at_or_below[joint] });
    }
    slots
}

/// Returns the length of the reduced tier.
fn sort_into_tiers(slots: &mut [Slot]) -> usize {
    let mut spans: Vec<f64> = slots.iter().map(|slot| slot.reach * slot.unit).collect();
    for (index, slot) in slots.iter().enumerate().rev() {
        if let Some(parent) = slot.parent {
            spans[parent] = spans[parent].max(spans[index] + slot.distance_to(&slots[parent]));
        }
    }
    // Each entry is (folded, depth, joint). The top joint of a mesh carries it, however small it is.
    let mut order: Vec<(bool, usize, usize)> = Vec::with_capacity(slots.len());
    for (slot, span) in slots.iter().zip(spans) {
        let can_fold = slot.parent.is_some_and(|parent| !slots[parent].is_mere_ancestor);
        let parent_folds = slot.parent.is_some_and(|parent| order[parent].0);
        let depth = slot.parent.map_or(0, |parent| order[parent].1 + 1);
        order.push((parent_folds || can_fold && span <= FOLDED_REACH, depth, slot.joint));
    }
    let mut sorted = order.clone();
    sorted.sort_unstable();
    let place = |old: usize| sorted.partition_point(|entry| *entry < order[old]);
    for slot in slots.iter_mut() {
        slot.parent = slot.parent.map(place);
    }
    slots.sort_by_cached_key(|slot| sorted.iter().position(|entry| entry.2 == slot.joint));
    sorted.partition_point(|entry| !entry.0)
}

/// The slot `root` and all below it; without one, every joint.
fn upper_body_mask(skeleton: &Skeleton, slots: &[Slot], root: Option<usize>) -> Vec<Row> {
    let spine = root.map(|root| slots[root].joint);
    let mut rows = vec![Row([0.0; LANES]); slots.len().div_ceil(LANES)];
    for (index, slot) in slots.iter().enumerate() {
        if spine.is_none_or(|spine| slot.joint == spine || skeleton.ancestors(slot.joint).any(|above| above == spine)) {
            rows[index / LANES].0[index % LANES] = 1.0;
        }
    }
    rows
}
