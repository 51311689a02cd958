//! Turns any list of joint weights into at most four that sum to one exactly.

use smallvec::SmallVec;

use super::vertex::MeshVertex;

/// Weights this close to a sum of one are what exporters write when they round; they earn no warning.
const SUM_TOLERANCE: f64 = 0.02;

/// One vertex's joints, rising, and their weights. Zero weights come last.
#[derive(Clone, Copy)]
pub(super) struct Influences {
    pub(super) joints: [u16; 4],
    pub(super) weights: [u16; 4],
}

/// How many vertices needed each kind of repair.
#[derive(Default)]
pub(super) struct Repairs {
    unweighted: usize,
    unnormalised: usize,
    crowded: usize,
}

impl Influences {
    pub(super) fn rigid(joint: u16) -> Self {
        Self { joints: [joint, 0, 0, 0], weights: [MeshVertex::FULL_WEIGHT, 0, 0, 0] }
    }

    /// Takes finite weights, at least one. A vertex with no weight at all follows the first joint it lists.
    pub(super) fn mend(joints: &[u16], weights: &[f32], repairs: &mut Repairs) -> Self {
        let mut pairs = merge_repeated_joints(joints, weights);
        if pairs.is_empty() {
            repairs.unweighted += 1;
            return Self::rigid(joints[0]);
        }
        let sum = |pairs: &[(u16, f64)]| pairs.iter().map(|pair| pair.1).sum::<f64>();
        repairs.unnormalised += usize::from((sum(&pairs) - 1.0).abs() > SUM_TOLERANCE);
        repairs.crowded += usize::from(pairs.len() > 4);
        pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
        pairs.truncate(4);

        let scale = f64::from(MeshVertex::FULL_WEIGHT) / sum(&pairs);
        let mut kept: SmallVec<[(u16, u16); 4]> =
            pairs.iter().map(|&(joint, weight)| (joint, (weight * scale).round_ties_even() as u16)).collect();
        // The strongest weight absorbs the rounding.
        kept[0].1 = MeshVertex::FULL_WEIGHT - kept[1..].iter().map(|pair| pair.1).sum::<u16>();
        kept.retain(|pair| pair.1 != 0);
        kept.sort_unstable();

        let mut influences = Self { joints: [0; 4], weights: [0; 4] };
        for (slot, (joint, weight)) in kept.into_iter().enumerate() {
            (influences.joints[slot], influences.weights[slot]) = (joint, weight);
        }
        influences
    }

    /// The joints that have weight.
    pub(super) fn used_joints(&self) -> impl Iterator<Item = u16> {
        self.joints.into_iter().zip(self.weights).filter(|pair| pair.1 != 0).map(|pair| pair.0)
    }
}

fn merge_repeated_joints(joints: &[u16], weights: &[f32]) -> SmallVec<[(u16, f64); 8]> {
    let mut pairs: SmallVec<[(u16, f64); 8]> = joints
        .iter()
        .zip(weights)
        .filter(|pair| *pair.1 > 0.0)
        .map(|(&joint, &weight)| (joint, weight.into()))
        .collect();
    pairs.sort_by_key(|pair| pair.0);
    pairs.dedup_by(|later, earlier| {
        let same = later.0 == earlier.0;
        if same {
            earlier.1 += later.1;
        }
        same
    });
    pairs
}

impl Repairs {
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        [
            (self.unweighted, "have no weight; each follows its first joint"),
            (self.unnormalised, "have weights that do not sum to one; they were rescaled"),
            (self.crowded, "have more than four influences; the strongest four were kept"),
        ]
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} vertices {what}"))
    }
}
