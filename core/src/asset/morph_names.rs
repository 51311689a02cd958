//! What a part's morph targets are called, and the weights that they were saved with.

use foldhash::HashMap;

/// The names and saved weights of a part's morph targets, in the order of its mesh's.
#[derive(Clone, Debug, Default)]
pub struct MorphNames {
    owner: String,
    names: Vec<String>,
    weights: Vec<f32>,
    numbers: HashMap<String, usize>,
}

impl MorphNames {
    /// Takes each target's name and weight. Clips name the `owner`, which parts that morph together share.
    pub fn new(owner: impl Into<String>, targets: impl IntoIterator<Item = (String, f32)>) -> Self {
        let (names, weights): (Vec<_>, _) = targets.into_iter().unzip();
        let numbers = names.iter().cloned().enumerate().rev().map(|(number, name)| (name, number)).collect();
        Self { owner: owner.into(), names, weights, numbers }
    }

    /// What clips call the part: in a glTF file, its node.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// Each target's name.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Each target's weight while nothing drives it.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The first target with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub(super) fn bytes(&self) -> usize {
        self.names.iter().map(|name| 2 * (name.len() + size_of::<(String, usize)>())).sum()
    }
}
