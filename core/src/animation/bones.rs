//! The bones of a humanoid. This is the one place that knows their names.

use super::names::NameIndex;

macro_rules! bones {
    ($($name:ident),* $(,)?) => {
        /// A joint that has the same meaning on every humanoid.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Bone {
            $($name),*
        }

        /// What Decentraland's rig calls each. Other rigs may leave out the prefix.
        const NAMES: &[&str] = &[$(concat!("Avatar_", stringify!($name))),*];
    };
}

bones! {
    Hips, Spine, Spine1, Spine2, Neck, Head,
    LeftShoulder, LeftArm, LeftForeArm, LeftHand, LeftHandIndex1,
    RightShoulder, RightArm, RightForeArm, RightHand, RightHandIndex1,
    LeftUpLeg, LeftLeg, LeftFoot, LeftToeBase,
    RightUpLeg, RightLeg, RightFoot, RightToeBase,
}

impl Bone {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// Where one rig has each bone.
#[derive(Debug)]
pub(super) struct Bones {
    slots: Vec<Option<usize>>,
    upper_body: Option<usize>,
}

impl Bones {
    /// `slot_names` has parents before their children.
    pub(super) fn new<'a>(index: &NameIndex, mut slot_names: impl Iterator<Item = &'a str>) -> Self {
        let find = |name: &&str| index.find(name).or_else(|| index.find(name.trim_start_matches("Avatar_")));
        Self {
            slots: NAMES.iter().map(|name| Some(find(name)?.0)).collect(),
            upper_body: slot_names.position(|name| name.to_lowercase().contains("spine")),
        }
    }

    pub(super) fn get(&self, bone: Bone) -> Option<usize> {
        self.slots[bone as usize]
    }

    /// The slot from which an upper-body emote applies: the topmost with `spine` in its name.
    pub(super) fn upper_body(&self) -> Option<usize> {
        self.upper_body
    }
}
