//! A file's hierarchy of named joints.

use foldhash::{HashMap, HashMapExt};
use glam::{DAffine3, DQuat};

use super::bone::Bone;
use super::bone_search::{Candidate, find_bones};
use super::collider::Collider;
use super::constraint::Constraint;
use super::humanoid::{Convention, Humanoid, body_axes, quarter_turns, with_true_sides};
use super::joint_name::JointName;
use super::secondary::SecondaryMotion;
use super::spring_settings::SpringLink;
use super::transform::{JointTransform, unit_rotation};
use crate::base::{AssetError, AssetErrorKind, AssetId, IdHasher, Limits};

/// A hierarchy of named joints and their rest pose. Parents come before their children.
///
/// It holds every node of a file that matters to a pose, ancestors such as `Armature` included.
/// Joints are numbered from 0; methods that take a number panic if it is not below [`len`](Self::len).
#[derive(Debug)]
pub struct Skeleton {
    id: AssetId,
    asset_name: String,
    pub(super) joints: Vec<Joint>,
    by_name: HashMap<String, usize>,
    humanoid: Humanoid,
    pub(super) secondary: SecondaryMotion,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Joint {
    name: String,
    parent: Option<usize>,
    pub(super) rest: JointTransform,
}

impl Skeleton {
    /// A hash of the names, hierarchy, rest pose, bones and secondary motion.
    pub fn id(&self) -> AssetId {
        self.id
    }

    /// The number of joints.
    pub fn len(&self) -> usize {
        self.joints.len()
    }

    /// Whether there are no joints.
    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// A joint's name, which no other joint has.
    pub fn name(&self, joint: usize) -> &str {
        &self.joints[joint].name
    }

    /// A joint's parent, which has a lower number.
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.joints[joint].parent
    }

    /// A joint's transform, in its parent's space, when nothing animates it.
    pub fn rest(&self, joint: usize) -> JointTransform {
        self.joints[joint].rest
    }

    /// The joint with exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Which of its joints are a humanoid's bones: those that it was given, or else those that its names reveal.
    pub fn humanoid(&self) -> &Humanoid {
        &self.humanoid
    }

    pub(super) fn rest_pose(&self) -> Vec<JointTransform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// An estimate of the memory this holds.
    pub fn bytes(&self) -> usize {
        let per_joint = size_of::<Joint>() + size_of::<(String, usize)>();
        size_of::<Self>() + self.joints.iter().map(|joint| per_joint + 2 * joint.name.len()).sum::<usize>()
    }

    /// The joints above one, nearest first.
    pub(crate) fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(joint), |&above| self.parent(above))
    }

    /// The file or other asset that this came from, for messages.
    pub(crate) fn asset_name(&self) -> &str {
        &self.asset_name
    }
}

/// Builds a [`Skeleton`], parents first.
#[derive(Clone, Debug)]
pub struct SkeletonBuilder {
    asset_name: String,
    pub(super) joints: Vec<Joint>,
    pub(super) bones: Vec<(Bone, usize)>,
    /// Known only if the rest pose is known to be a T-pose.
    faces_back: Option<bool>,
    pub(super) secondary: SecondaryMotion,
}

impl SkeletonBuilder {
    /// Starts an empty skeleton. Errors name it `asset_name`.
    pub fn new(asset_name: impl Into<String>) -> Self {
        let (joints, bones, secondary) = Default::default();
        Self { asset_name: asset_name.into(), joints, bones, faces_back: None, secondary }
    }

    /// Adds a joint under an earlier one, or as a root, and returns its number.
    ///
    /// A name that an earlier joint has gets the suffix `_2`, `_3` and so on. The rotation is normalised.
    pub fn joint(&mut self, name: impl Into<String>, parent: Option<usize>, rest: JointTransform) -> usize {
        self.joints.push(Joint { name: name.into(), parent, rest });
        self.joints.len() - 1
    }

    /// Says which joint is a bone. The bones that are not given are looked for by name.
    pub fn bone(&mut self, bone: Bone, joint: usize) {
        self.bones.push((bone, joint));
    }

    /// The same for each of these names that a joint so far has.
    pub fn bones_by_name(&mut self, names: &[(Bone, String)]) {
        let find =
            |(bone, name): &(Bone, String)| Some((*bone, self.joints.iter().position(|joint| joint.name == *name)?));
        self.bones.extend(names.iter().filter_map(find));
    }

    /// Says what VRM guarantees: the rest pose is a T-pose that faces +Z, or with `faces_back` -Z, and every bone is
    /// [given](Self::bone). Between two such skeletons, clips are retargeted exactly as VRM specifies.
    pub fn declare_t_pose(&mut self, faces_back: bool) {
        self.faces_back = Some(faces_back);
    }

    /// Makes a joint follow another.
    pub fn constraint(&mut self, constraint: Constraint) {
        self.secondary.constraints.push(constraint);
    }

    /// Adds a shape for [springs](Self::spring) to meet, and returns its number.
    pub fn collider(&mut self, collider: Collider) -> usize {
        self.secondary.colliders.push(collider);
        self.secondary.colliders.len() - 1
    }

    /// Makes a joint swing, unless a bone or a constraint is at or below it. Clips no longer move it.
    pub fn spring(&mut self, joint: usize, link: SpringLink) {
        self.secondary.springs.insert(joint, link);
    }

    /// Checks the joints and finishes the skeleton.
    ///
    /// # Errors
    /// A parent that does not precede its child, a number that is not finite, a joint or collider that does not exist,
    /// constraints that follow each other in a circle, or more nodes or depth than `limits` allows.
    pub fn build(self, limits: &Limits) -> Result<Skeleton, AssetError> {
        self.finish(limits, |builder| {
            builder.joints.iter_mut().for_each(|joint| joint.rest.rotation = unit_rotation(joint.rest.rotation));
            builder.humanoid()
        })
    }

    /// `prepare` is called once the joints are known to be sound.
    pub(super) fn finish(
        mut self,
        limits: &Limits,
        prepare: impl FnOnce(&mut Self) -> Humanoid,
    ) -> Result<Skeleton, AssetError> {
        self.check(limits)?;
        self.secondary.check(&self.asset_name, self.joints.len())?;
        let by_name = make_names_unique(&mut self.joints);
        let (humanoid, mut hasher) = (prepare(&mut self), IdHasher::new("skeleton"));
        for joint in &self.joints {
            hasher.text(&joint.name);
            hasher.slice(&[joint.parent.map_or(u64::MAX, |parent| parent as u64)]);
            hasher.slice(&joint.rest.to_array());
        }
        hasher.slice(&humanoid.map.map(|joint| joint.map_or(u64::MAX, |joint| joint as u64)));
        hasher.value(humanoid.convention as u8).value(humanoid.turn.to_array());
        self.secondary.hash(&mut hasher);
        let Self { asset_name, joints, secondary, .. } = self;
        Ok(Skeleton { id: hasher.finish(), asset_name, joints, by_name, humanoid, secondary })
    }

    fn humanoid(&self) -> Humanoid {
        let mut matrices: Vec<DAffine3> = Vec::with_capacity(self.joints.len());
        for Joint { parent, rest, .. } in &self.joints {
            matrices.push(parent.map_or(DAffine3::IDENTITY, |parent| matrices[parent]) * rest.to_affine());
        }
        let candidate = |(joint, matrix): (&Joint, &DAffine3)| Candidate {
            name: JointName::parse(&joint.name),
            parent: joint.parent,
            position: matrix.translation,
        };
        let search = || {
            let named = find_bones(&self.joints.iter().zip(&matrices).map(candidate).collect::<Vec<_>>());
            with_true_sides(named, |joint| matrices[joint].translation)
        };
        let mut map = if self.faces_back.is_some() { [None; Bone::ALL.len()] } else { search() };
        for &(bone, joint) in &self.bones {
            map.iter_mut().for_each(|other| _ = other.take_if(|other| *other == joint));
            map[bone as usize] = Some(joint);
        }
        let hips = map[Bone::Hips as usize].map(|hips| self.joints[hips].name.to_ascii_lowercase());
        let (convention, turn) = match self.faces_back {
            Some(true) => (Convention::TPose, DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0)),
            Some(false) => (Convention::TPose, DQuat::IDENTITY),
            None if hips.is_some_and(|name| name.starts_with("avatar_hips")) => {
                (Convention::Decentraland, DQuat::IDENTITY)
            }
            None => {
                let axes = body_axes(|bone| Some(matrices[map[bone as usize]?].translation));
                (Convention::Unknown, axes.map_or(DQuat::IDENTITY, quarter_turns))
            }
        };
        Humanoid { map, convention, turn }
    }

    fn check(&self, limits: &Limits) -> Result<(), AssetError> {
        let refuse = |kind, cause: String| Err(AssetError::new(&self.asset_name, kind, cause));
        AssetError::check_limit(&self.asset_name, "nodes", self.joints.len(), limits.nodes)?;
        if let Some((bone, joint)) = self.bones.iter().find(|&&(_, joint)| joint >= self.joints.len()) {
            return refuse(AssetErrorKind::Invalid, format!("its {bone} is joint {joint}, which does not exist"));
        }
        let mut depths = Vec::with_capacity(self.joints.len());
        for Joint { name, parent, rest } in &self.joints {
            let Some(parent_depth) = parent.map_or(Some(0), |parent| depths.get(parent).copied()) else {
                return refuse(
                    AssetErrorKind::Invalid,
                    format!("the parent of joint {name:?} does not come before it"),
                );
            };
            if parent_depth >= limits.node_depth {
                let cause = format!("node {name:?} is nested deeper than the limit of {}", limits.node_depth);
                return refuse(AssetErrorKind::OverLimit, cause);
            }
            if !rest.is_finite() {
                return refuse(AssetErrorKind::Invalid, format!("the transform of node {name:?} is NaN or infinite"));
            }
            depths.push(parent_depth + 1);
        }
        Ok(())
    }
}

/// Renames later holders of a name, never to a name that the file already uses, and returns the index by name.
fn make_names_unique(joints: &mut [Joint]) -> HashMap<String, usize> {
    let mut by_name = HashMap::with_capacity(joints.len());
    for (index, joint) in joints.iter().enumerate() {
        by_name.entry(joint.name.clone()).or_insert(index);
    }
    let mut last_suffix = vec![1_usize; joints.len()];
    for (index, joint) in joints.iter_mut().enumerate() {
        let first = by_name[&joint.name];
        if first == index {
            continue;
        }
        joint.name = loop {
            last_suffix[first] += 1;
            let renamed = format!("{}_{}", joint.name, last_suffix[first]);
            if !by_name.contains_key(&renamed) {
                break renamed;
            }
        };
        by_name.insert(joint.name.clone(), index);
    }
    by_name
}
