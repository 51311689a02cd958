//! Takes a joint's name apart, in whichever style its rig's maker writes.

use super::bone::Side;

/// Words that say which tool made a rig, and nothing about the joint.
const NOISE: [&str; 14] =
    ["avatar", "mixamorig", "def", "cc", "bip", "j", "c", "b", "jnt", "bn", "bone", "armature", "rig", "f"];
/// Words that mark a joint which only helps an animator, or ends a chain.
const HELPERS: [&str; 18] = [
    "ik",
    "fk",
    "control",
    "ctrl",
    "pole",
    "target",
    "orient",
    "roll",
    "end",
    "leaf",
    "nub",
    "tip",
    "mch",
    "org",
    "vis",
    "tweak",
    "share",
    "metacarpal",
];

/// What a name says.
#[derive(Debug, Default, PartialEq)]
pub(super) struct JointName {
    /// In lower case, without its side and numbers.
    words: Vec<String>,
    pub(super) side: Option<Side>,
    /// The digits after the last word, as they are written.
    pub(super) number: String,
}

impl JointName {
    /// A helper's name says nothing.
    pub(super) fn parse(name: &str) -> Self {
        let mut parsed = Self::default();
        let words = words(name.rsplit([':', '|']).next().unwrap_or(name));
        let is_thumb = words.iter().any(|word| word == "thumb");
        for word in words {
            match word.as_str() {
                "l" | "left" => parsed.side = Some(Side::Left),
                "r" | "right" => parsed.side = Some(Side::Right),
                "metacarpal" if is_thumb => {}
                "proximal" | "intermediate" | "distal" => {}
                // Character Creator's `CC_Base_`, but not Mixamo's `ToeBase`.
                "base" if parsed.words.is_empty() => {}
                helper if HELPERS.contains(&helper) => return Self::default(),
                noise if NOISE.contains(&noise) => {}
                digits if digits.starts_with(|it: char| it.is_ascii_digit()) => {
                    parsed.number.extend(parsed.number.is_empty().then_some(digits));
                }
                _ => {
                    parsed.words.push(word);
                    parsed.number.clear();
                }
            }
        }
        parsed
    }

    /// How well it fits one of `stems`, best first: by the words before the stem, which may be a character's name,
    /// and then by the stem's place in the list.
    pub(super) fn rank(&self, stems: &[&str]) -> Option<(usize, usize)> {
        (0..self.words.len()).find_map(|skipped| {
            let letters = || self.words[skipped..].iter().flat_map(|word| word.bytes());
            Some((skipped, stems.iter().position(|stem| letters().eq(stem.bytes()))?))
        })
    }
}

/// Splits at punctuation, between letters and digits, and where a capital begins a word.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[index.saturating_sub(1)], letters.get(index + 1).copied().unwrap_or(' '));
        let begins_word = letter.is_uppercase() && (before.is_lowercase() || after.is_lowercase());
        if !letter.is_alphanumeric() || begins_word || letter.is_ascii_digit() != before.is_ascii_digit() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
