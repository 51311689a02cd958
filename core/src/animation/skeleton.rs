//! A file's hierarchy of named joints.

use foldhash::{HashMap, HashMapExt};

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
    joints: Vec<Joint>,
    by_name: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
struct Joint {
    name: String,
    parent: Option<usize>,
    rest: JointTransform,
}

impl Skeleton {
    /// A hash of the names, hierarchy and rest pose.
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
    joints: Vec<Joint>,
}

impl SkeletonBuilder {
    /// Starts an empty skeleton. Errors name it `asset_name`.
    pub fn new(asset_name: impl Into<String>) -> Self {
        Self { asset_name: asset_name.into(), joints: Vec::new() }
    }

    /// Adds a joint under an earlier one, or as a root, and returns its number.
    ///
    /// A name that an earlier joint has gets the suffix `_2`, `_3` and so on. The rotation is normalised.
    pub fn joint(&mut self, name: impl Into<String>, parent: Option<usize>, rest: JointTransform) -> usize {
        self.joints.push(Joint { name: name.into(), parent, rest });
        self.joints.len() - 1
    }

    /// Checks the joints and finishes the skeleton.
    ///
    /// # Errors
    /// A parent that does not precede its child, a transform that is not finite, or more nodes or depth than
    /// `limits` allows.
    pub fn build(mut self, limits: &Limits) -> Result<Skeleton, AssetError> {
        self.check(limits)?;
        let by_name = make_names_unique(&mut self.joints);
        let mut hasher = IdHasher::new("skeleton");
        for joint in &mut self.joints {
            joint.rest.rotation = unit_rotation(joint.rest.rotation);
            hasher.text(&joint.name);
            hasher.slice(&[joint.parent.map_or(u64::MAX, |parent| parent as u64)]);
            hasher.slice(&joint.rest.to_array());
        }
        Ok(Skeleton { id: hasher.finish(), asset_name: self.asset_name, joints: self.joints, by_name })
    }

    fn check(&self, limits: &Limits) -> Result<(), AssetError> {
        let refuse = |kind, cause: String| Err(AssetError::new(&self.asset_name, kind, cause));
        AssetError::check_limit(&self.asset_name, "nodes", self.joints.len(), limits.nodes)?;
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
