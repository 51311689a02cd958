//! Finds a humanoid's bones in a skeleton that does not say which they are.
//!
//! Names alone mislead: Mixamo's `Leg` is a shin, and a joint called `Hips` may carry no legs. So names only propose,
//! and the hierarchy decides.

use glam::DVec3;

use super::bone::{Bone, Side};
use super::joint_name::JointName;

const FINGERS: [&[&str]; 5] = [&["thumb"], &["index"], &["middle", "mid"], &["ring"], &["pinky", "little"]];
const SPINE: [&str; 9] = ["spine", "chest", "upperchest", "waist", "abdomen", "torso", "lowerback", "back", "belly"];

/// For each [`Bone`], its joint.
pub(super) type BoneMap = [Option<usize>; Bone::ALL.len()];

/// A joint, as the search sees it.
pub(super) struct Candidate {
    pub(super) name: JointName,
    pub(super) parent: Option<usize>,
    /// At rest.
    pub(super) position: DVec3,
}

/// Parents come before their children in `joints`.
pub(super) fn find_bones(joints: &[Candidate]) -> BoneMap {
    let mut search = Search { joints, map: [None; Bone::ALL.len()] };
    for side in Side::BOTH {
        search.find_leg(side);
        search.find_arm(side);
    }
    search.find_trunk();
    search.map
}

struct Search<'a> {
    joints: &'a [Candidate],
    map: BoneMap,
}

impl Search<'_> {
    fn find_leg(&mut self, side: Side) {
        let named = |stems: &[&str], above| self.best(stems, Some(side), |joint| self.is_below(joint, above));
        let upper = named(&["upleg", "upperleg", "thigh", "legupper"], None).or_else(|| named(&["leg", "hip"], None));
        let lower = upper.and_then(|_| named(&["lowerleg", "calf", "shin", "knee", "leg", "leglower"], upper));
        // An animator's rig may keep the feet apart from the legs.
        let foot = named(&["ankle", "foot"], lower).or_else(|| named(&["foot"], None));
        let toes = foot.and_then(|_| named(&["toebase", "toes", "toe", "ball", "foot"], foot));
        let found =
            [(Bone::LeftUpperLeg, upper), (Bone::LeftLowerLeg, lower), (Bone::LeftFoot, foot), (Bone::LeftToes, toes)];
        found.into_iter().for_each(|(bone, joint)| self.map[side.of(bone) as usize] = joint);
    }

    fn find_arm(&mut self, side: Side) {
        let named = |stems: &[&str], above| self.best(stems, Some(side), |joint| self.is_below(joint, above));
        let lower = named(&["forearm", "lowerarm", "elbow", "lowarm", "armlower"], None);
        let stems = ["upperarm", "uparm", "armupper", "arm", "shldr", "shoulder"];
        let upper = self.best(&stems, Some(side), |joint| {
            Some(joint) != lower && lower.is_none_or(|it| self.is_below(it, Some(joint)))
        });
        let upper = upper.or_else(|| lower.and(named(&stems[..3], None)));
        let lower = lower.or_else(|| upper.and(named(&["arm"], upper)));
        let hand = named(&["hand", "wrist"], lower).or_else(|| named(&["hand"], None));
        let shoulder = upper.and_then(|upper| {
            self.best(&["clavicle", "shoulder", "collar"], Some(side), |joint| self.is_below(upper, Some(joint)))
        });
        let found = [
            (Bone::LeftShoulder, shoulder),
            (Bone::LeftUpperArm, upper),
            (Bone::LeftLowerArm, lower),
            (Bone::LeftHand, hand),
        ];
        found.into_iter().for_each(|(bone, joint)| self.map[side.of(bone) as usize] = joint);
        if let Some(palm) = hand.or(lower) {
            (0..FINGERS.len()).for_each(|finger| self.find_finger(side, finger, palm));
        }
    }

    fn find_finger(&mut self, side: Side, finger: usize, mut above: usize) {
        let with_suffix: Vec<_> = FINGERS[finger].iter().map(|stem| format!("{stem}finger")).collect();
        let stems: Vec<_> = FINGERS[finger].iter().copied().chain(with_suffix.iter().map(String::as_str)).collect();
        // Biped numbers its fingers from the thumb's `Finger0`, and then their links: `Finger01`, `Finger02`.
        let is_numbered =
            |name: &JointName| name.rank(&["finger"]).is_some() && name.number.starts_with(&finger.to_string());
        for bone in side.finger(finger) {
            let is_link = |&joint: &usize| {
                let name = &self.joints[joint].name;
                (name.rank(&stems).is_some() || is_numbered(name)) && self.is_below(joint, Some(above))
            };
            let Some(joint) = (above..self.joints.len()).find(is_link) else { return };
            (self.map[bone as usize], above) = (Some(joint), joint);
        }
    }

    fn find_trunk(&mut self) {
        let top = self.common_ancestor([Bone::LeftUpperArm, Bone::RightUpperArm].map(|bone| self.map[bone as usize]));
        let above_arms = |stems: &[&str]| self.best(stems, None, |joint| self.is_below(joint, top));
        // Rigify's neck and head are its last links of spine.
        let last_links = self.links(&["spine"]).filter(|&joint| top.is_some() && self.is_below(joint, top));
        let head = above_arms(&["head"]).or_else(|| self.best(&["head"], None, |_| true)).or(last_links.last());
        let hips = self.find_hips(head);
        (self.map[Bone::Head as usize], self.map[Bone::Hips as usize]) = (head, hips);
        let (Some(head), Some(hips)) = (head, hips) else { return };
        for (bone, stem, side) in [
            (Bone::Jaw, "jaw", None),
            (Bone::LeftEye, "eye", Some(Side::Left)),
            (Bone::RightEye, "eye", Some(Side::Right)),
        ] {
            self.map[bone as usize] = self.best(&[stem], side, |joint| self.is_below(joint, Some(head)));
        }

        let mut path: Vec<_> =
            self.ancestors(head).take_while(|&joint| joint != hips && self.is_below(joint, Some(hips))).collect();
        path.reverse();
        let is_neck = |&joint: &usize| self.joints[joint].name.rank(&["neck", "necktwist"]).is_some();
        let neck =
            path.iter().position(is_neck).or_else(|| Some(path.iter().position(|&joint| Some(joint) == top)? + 1));
        self.map[Bone::Neck as usize] = neck.and_then(|neck| path.get(neck).copied());
        path.truncate(neck.unwrap_or(path.len()));
        if path.iter().any(|&joint| self.joints[joint].name.rank(&SPINE).is_some()) {
            path.retain(|&joint| self.joints[joint].name.rank(&SPINE).is_some());
        }
        let spine = match path[..] {
            [first, .., last] if path.len() > 2 => vec![first, path[path.len() / 2], last],
            _ => path,
        };
        for (bone, joint) in [Bone::Spine, Bone::Chest, Bone::UpperChest].into_iter().zip(spine) {
            self.map[bone as usize] = Some(joint);
        }
    }

    /// The joint that carries both legs and the head, or one above it that is named for the hips.
    fn find_hips(&self, head: Option<usize>) -> Option<usize> {
        const STEMS: [&str; 3] = ["hips", "pelvis", "hip"];
        let [left, right] = [Bone::LeftUpperLeg, Bone::RightUpperLeg].map(|bone| self.map[bone as usize]);
        let named = || self.best(&STEMS, None, |_| true);
        let Some(fork) = self.common_ancestor([left, right, head]) else { return named() };
        let is_hips = |&joint: &usize| self.joints[joint].name.rank(&STEMS).is_some();
        let distance = |from: usize, to: Option<usize>| {
            self.joints[from].position.distance(self.joints[to.unwrap_or(from)].position)
        };
        // Where deforming bones hang side by side from a root on the ground, that root is not the hips.
        let is_near_legs = distance(fork, left) <= 0.6 * head.map_or(0.0, |head| distance(head, left));
        let above = [fork].into_iter().chain(self.ancestors(fork)).find(is_hips);
        above.or(is_near_legs.then_some(fork)).or_else(named).or_else(|| self.links(&["spine"]).next())
    }

    /// The joint on a side whose name fits best; of equals, the first.
    fn best(&self, stems: &[&str], side: Option<Side>, is_possible: impl Fn(usize) -> bool) -> Option<usize> {
        let on_side = self.joints.iter().enumerate().filter(|(_, joint)| joint.name.side == side);
        let ranked = on_side.filter_map(|(index, joint)| Some((joint.name.rank(stems)?, index)));
        ranked.filter(|&(_, index)| is_possible(index)).min().map(|(_, index)| index)
    }

    fn links(&self, stems: &[&str]) -> impl Iterator<Item = usize> {
        (0..self.joints.len()).filter(|&joint| self.joints[joint].name.rank(stems).is_some())
    }

    fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.joints[joint].parent, |&above| self.joints[above].parent)
    }

    /// Everything is below nothing.
    fn is_below(&self, joint: usize, above: Option<usize>) -> bool {
        above.is_none_or(|above| self.ancestors(joint).any(|it| it == above))
    }

    fn common_ancestor<const N: usize>(&self, joints: [Option<usize>; N]) -> Option<usize> {
        let carries_all =
            |&above: &usize| joints.iter().all(|joint| joint.is_some_and(|joint| self.is_below(joint, Some(above))));
        self.ancestors(joints[0]?).find(carries_all)
    }
}
