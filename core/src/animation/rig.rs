//! The skeleton that an avatar is posed on.

use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DQuat};

use super::bone::{Bone, Side};
use super::constraint::Constraint;
use super::envelope::Extents;
use super::humanoid::Convention;
use super::keyframes::Keyframes;
use super::lanes::LANES;
use super::names::{Likeness, NameIndex};
use super::skeleton::Skeleton;
use super::slot::{Slot, pivot};
use super::t_pose::{TPose, decentraland_axes, place};
use super::transform::{larger, largest_stretch, widen};
use crate::base::{AssetError, AssetId, IdHasher, JointMatrix, JointTier, MAX_AVATAR_JOINTS};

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
    /// For each of the skeleton's joints, its slot.
    slot_of: Vec<Option<usize>>,
    /// With slots in place of joints.
    pub(super) constraints: Vec<Constraint>,
    reduced_len: usize,
    pub(super) is_humanoid: bool,
    /// By bone. Few rigs are ever asked.
    standard_axes: OnceLock<Box<[DQuat]>>,
    pub(super) slots: Vec<Slot>,
    /// The first slot that is not a mere ancestor: a humanoid's hips.
    pub(super) pivot: usize,
    /// For each slot, its parent's slot plus one, or zero.
    pub(super) parent_links: Vec<u16>,
    /// For each tier and slot, the metres to the farthest of the rig's own vertices that it moves, at rest.
    reaches: [Vec<f32>; 2],
    pub(super) rest_keys: Keyframes,
    /// For each group of slots, the bones by which a [`BoneMask`](super::BoneMask) picks them.
    pub(super) mask_bones: Vec<[Bone; LANES]>,
}

impl Rig {
    /// `used` lists the joints that meshes use, each with the distance of its farthest vertex, in its own units.
    pub(crate) fn new(skeleton: Arc<Skeleton>, used: &[(usize, f32)]) -> Result<Self, AssetError> {
        Self::keeping(needed_joints(&skeleton).collect(), skeleton, used)
    }

    /// The same for a prop, whose file also holds the avatar's bones.
    pub(crate) fn of_prop(skeleton: Arc<Skeleton>, used: &[(usize, f32)]) -> Result<Self, AssetError> {
        Self::keeping(Vec::new(), skeleton, used)
    }

    fn keeping(needed: Vec<usize>, skeleton: Arc<Skeleton>, used: &[(usize, f32)]) -> Result<Self, AssetError> {
        let reaches = without_springs(&skeleton, reaches_by_joint(&skeleton, used));
        let mut slots = kept_slots(&skeleton, &reaches, &needed);
        AssetError::check_limit(
            skeleton.asset_name(),
            "joints in use, with their ancestors",
            slots.len(),
            MAX_AVATAR_JOINTS,
        )?;
        let reduced_len = sort_into_tiers(&mut slots);

        let mut hasher = IdHasher::new("rig");
        hasher.id(skeleton.id());
        for slot in &slots {
            hasher.value(slot.joint as u64).value(slot.reach).value(slot.is_mere_ancestor);
        }
        let rest: Vec<_> = slots.iter().map(|slot| slot.rest).collect();
        let mut slot_of = vec![None; skeleton.len()];
        slots.iter().enumerate().for_each(|(index, slot)| slot_of[slot.joint] = Some(index));
        let in_slots =
            |it: &Constraint| Some(Constraint { joint: slot_of[it.joint]?, source: slot_of[it.source]?, ..*it });
        let mut rig = Self {
            id: hasher.finish(),
            index: u32::MAX,
            reduced_len,
            is_humanoid: !needed.is_empty() && skeleton.humanoid().missing().is_empty(),
            standard_axes: OnceLock::new(),
            pivot: pivot(&slots),
            parent_links: slots.iter().map(|slot| slot.parent.map_or(0, |parent| parent as u16 + 1)).collect(),
            reaches: Default::default(),
            rest_keys: Keyframes::still(&rest),
            mask_bones: mask_bones(&skeleton, &slots),
            names: NameIndex::new(slots.iter().map(|slot| skeleton.name(slot.joint))),
            constraints: skeleton.secondary.constraints.iter().filter_map(in_slots).collect(),
            slot_of,
            slots,
            skeleton,
        };
        rig.reaches = [JointTier::Full, JointTier::Reduced].map(|tier| rig.reaches_in(tier));
        if !Extents::at_rest(&rig.slots).is_representable(&rig.slots) {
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
        self.slot_of[self.skeleton.humanoid().joint(bone)?]
    }

    /// The joint on which a foot stands: its toes, or its ankle where that is on the sole.
    pub(super) fn sole(&self, side: Side) -> Option<usize> {
        let height = |slot: usize| self.slots[slot].rest_model.translation.y;
        let (ankle, hips) = (self.bone(side.of(Bone::LeftFoot))?, self.bone(Bone::Hips)?);
        let is_lower = |&toes: &usize| height(ankle) - height(toes) > 0.02 * height(hips);
        Some(self.bone(side.of(Bone::LeftToes)).filter(is_lower).unwrap_or(ankle))
    }

    /// The same bone, or on a humanoid that lacks it the nearest above it.
    pub(crate) fn bone_or_stand_in(&self, bone: Bone) -> Bone {
        let stand_ins = bone.ancestors().filter(|_| self.is_humanoid);
        [bone].into_iter().chain(stand_ins).find(|&it| self.bone(it).is_some()).unwrap_or(bone)
    }

    /// The nearest bone at or above a slot.
    pub(crate) fn bone_at(&self, slot: usize) -> Option<Bone> {
        let mut chain = std::iter::successors(Some(slot), |&it| self.slots.get(it)?.parent);
        chain.find_map(|slot| Bone::ALL.into_iter().find(|&bone| self.bone(bone) == Some(slot)))
    }

    /// Whether a slot is this bone, or hangs from it.
    pub(crate) fn is_at_or_below(&self, slot: usize, bone: Bone) -> bool {
        std::iter::successors(Some(slot), |&it| self.slots.get(it)?.parent).any(|it| Some(it) == self.bone(bone))
    }

    /// The rotation from a bone's own axes to those that it has on Decentraland's rig.
    pub(crate) fn standard_axes(&self, bone: Bone) -> DQuat {
        let humanoid = self.skeleton.humanoid();
        if humanoid.convention == Convention::Decentraland || !self.is_humanoid {
            return DQuat::IDENTITY;
        }
        let all = self.standard_axes.get_or_init(|| {
            let mut placed = Vec::new();
            place(&self.skeleton, humanoid.turn, &self.skeleton.rest_pose(), &mut placed);
            let t_pose = TPose::new(&self.skeleton, &placed, false);
            Bone::ALL.map(|bone| t_pose.rotation(bone).conjugate() * decentraland_axes(bone)).into()
        });
        all[bone as usize]
    }

    /// The name and the parent of each slot.
    pub(crate) fn hierarchy(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.slots.iter().map(|slot| (self.skeleton().name(slot.joint), slot.parent))
    }

    pub(crate) fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    pub(crate) fn has_constraints(&self) -> bool {
        !self.constraints.is_empty()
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

    /// For each joint of another file's skeleton, the slot that its name stands for.
    pub(super) fn match_joints(&self, other: &Skeleton) -> Vec<Option<(usize, Likeness)>> {
        if other.id() == self.skeleton.id() {
            return self.slot_of.iter().map(|slot| Some(((*slot)?, Likeness::Exact))).collect();
        }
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

/// For each joint, the largest reach listed for it, if any is.
pub(super) fn reaches_by_joint(skeleton: &Skeleton, used: &[(usize, f32)]) -> Vec<Option<f64>> {
    let mut reaches = vec![None; skeleton.len()];
    for &(joint, reach) in used {
        reaches[joint] = Some(f64::from(reach).max(reaches[joint].unwrap_or(0.0)));
    }
    reaches
}

/// Whether each joint is left to the springs: it is at or below one that swings and carries nothing that must be posed.
fn swinging_joints(skeleton: &Skeleton) -> Vec<bool> {
    let mut is_needed = vec![false; skeleton.len()];
    needed_joints(skeleton)
        .flat_map(|joint| [joint].into_iter().chain(skeleton.ancestors(joint)))
        .for_each(|it| is_needed[it] = true);
    let mut swings = Vec::with_capacity(skeleton.len());
    for (joint, is_needed) in is_needed.into_iter().enumerate() {
        let is_spring = |_| !is_needed && skeleton.secondary.springs.contains_key(&joint);
        swings.push(skeleton.parent(joint).is_some_and(|parent| swings[parent] || is_spring(parent)));
    }
    swings
}

/// The joints that are posed even if they move no mesh.
fn needed_joints(skeleton: &Skeleton) -> impl Iterator<Item = usize> {
    let constrained = skeleton.secondary.constraints.iter().flat_map(|it| [it.joint, it.source]);
    let humanoid = skeleton.humanoid();
    let is_humanoid = humanoid.convention == Convention::TPose || humanoid.missing().is_empty();
    humanoid.map.into_iter().flatten().filter(move |_| is_humanoid).chain(constrained)
}

/// Moves the use of swinging joints to what they hang from. A [`Fit`](super::Fit) gives them slots of their own.
fn without_springs(skeleton: &Skeleton, mut reaches: Vec<Option<f64>>) -> Vec<Option<f64>> {
    for (joint, _) in swinging_joints(skeleton).into_iter().enumerate().rev().filter(|&(_, swings)| swings) {
        if let (Some(_), Some(parent)) = (reaches[joint].take(), skeleton.parent(joint)) {
            reaches[parent].get_or_insert(0.0);
        }
    }
    reaches
}

/// The joints worth posing, in the skeleton's order.
fn kept_slots(skeleton: &Skeleton, reaches: &[Option<f64>], needed: &[usize]) -> Vec<Slot> {
    let mut at_or_above: Vec<bool> = reaches.iter().map(Option::is_some).collect();
    let mut at_or_below = at_or_above.clone();
    needed.iter().for_each(|&joint| at_or_above[joint] = true);
    let links = (0..skeleton.len()).filter_map(|joint| Some((joint, skeleton.parent(joint)?)));
    links.clone().for_each(|(joint, parent)| at_or_below[joint] |= at_or_below[parent]);
    links.rev().for_each(|(joint, parent)| at_or_above[parent] |= at_or_above[joint]);
    let related = at_or_above.iter().zip(&at_or_below).filter(|&(&above, &below)| above || below).count();
    let keeps_below = related + SPARE_SLOTS <= MAX_AVATAR_JOINTS;

    let mut slots: Vec<Slot> = Vec::new();
    let (mut slot_of, swings) = (vec![0; skeleton.len()], swinging_joints(skeleton));
    for joint in
        (0..skeleton.len()).filter(|&joint| at_or_above[joint] || keeps_below && at_or_below[joint] && !swings[joint])
    {
        let parent = skeleton.parent(joint).map(|parent| slot_of[parent]);
        let rest =
            skeleton.rest(joint).turned(if parent.is_none() { skeleton.humanoid().turn } else { DQuat::IDENTITY });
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

/// On a rig without a spine, all joints count as one, so that an upper-body emote still plays.
fn mask_bones(skeleton: &Skeleton, slots: &[Slot]) -> Vec<[Bone; LANES]> {
    let humanoid = skeleton.humanoid();
    let mut groups = vec![[Bone::Spine; LANES]; slots.len().div_ceil(LANES)];
    for (index, slot) in slots.iter().enumerate().filter(|_| humanoid.joint(Bone::Spine).is_some()) {
        let own = Bone::ALL.into_iter().find(|&bone| humanoid.joint(bone) == Some(slot.joint));
        let above = slot.parent.map_or(Bone::Hips, |parent| groups[parent / LANES][parent % LANES]);
        groups[index / LANES][index % LANES] = own.unwrap_or(above);
    }
    groups
}
