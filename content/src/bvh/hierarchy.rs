//! The `HIERARCHY` section: joints, and what each number of a frame means.

use glam::Vec3;
use throng_core::{AssetError, Limits};

use super::words::Words;

/// Three each of position, rotation and scale.
const MOST_CHANNELS: usize = 9;

pub(super) struct Joint {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) offset: Vec3,
    pub(super) channels: Vec<Channel>,
}

#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub(super) property: Property,
    pub(super) axis: usize,
    /// Its place in a frame.
    pub(super) column: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    Position,
    Rotation,
    Scale,
}

/// Reads up to and including the word `MOTION`. Parents come before their children.
pub(super) fn read(words: &mut Words, limits: &Limits) -> Result<Vec<Joint>, AssetError> {
    if !words.accept("HIERARCHY") {
        return Err(AssetError::invalid(words.file, "not a BVH file: it does not start with HIERARCHY"));
    }
    let mut joints: Vec<Joint> = Vec::new();
    // The joint whose braces are open.
    let mut open: Option<usize> = None;
    let mut columns = 0;
    loop {
        let word = words.word()?;
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        match open {
            _ if is("ROOT") || is("JOINT") || is("End") || is("EndSite") => {
                AssetError::check_limit(words.file, "nodes", joints.len() + 1, limits.nodes)?;
                let name = match (words.name(), open) {
                    (_, Some(parent)) if is("End") || is("EndSite") => format!("{:.256}_end", joints[parent].name),
                    ("", _) => format!("joint_{}", joints.len()),
                    (name, _) => name.to_owned(),
                };
                words.expect("{")?;
                joints.push(Joint { name, parent: open, offset: Vec3::ZERO, channels: Vec::new() });
                open = Some(joints.len() - 1);
            }
            Some(joint) if is("OFFSET") => {
                joints[joint].offset = Vec3::new(words.number()?, words.number()?, words.number()?);
            }
            Some(joint) if is("CHANNELS") && joints[joint].channels.is_empty() => {
                joints[joint].channels = channels(words, columns)?;
                columns += joints[joint].channels.len();
            }
            Some(joint) if is("}") => open = joints[joint].parent,
            Some(_) => return Err(words.unexpected(word, "OFFSET, CHANNELS, JOINT, End Site or }")),
            None if joints.is_empty() => return Err(words.unexpected(word, "ROOT")),
            None if is("MOTION") => return Ok(joints),
            None => return Err(words.unexpected(word, "MOTION")),
        }
    }
}

fn channels(words: &mut Words, first_column: usize) -> Result<Vec<Channel>, AssetError> {
    let count = words.count()?;
    if count > MOST_CHANNELS {
        return Err(words.invalid(format!("a joint has {count} channels, and can have {MOST_CHANNELS}")));
    }
    let read = |column| {
        let word = words.word()?;
        channel(word, column).ok_or_else(|| words.unexpected(word, "a channel such as Xrotation"))
    };
    (first_column..first_column + count).map(read).collect()
}

fn channel(word: &str, column: usize) -> Option<Channel> {
    let lower = word.to_ascii_lowercase();
    let (axis, property) = lower.split_at_checked(1)?;
    let property = match property {
        "position" => Property::Position,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        _ => return None,
    };
    Some(Channel { property, axis: "xyz".find(axis)?, column })
}
