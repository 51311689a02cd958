//! What a GLB is for, as far as its JSON tells.

use throng_core::{AssetError, Limits};

use super::armatures::is_hips;
use super::container;
use super::emote::{starts_with, targets};
use super::schema::Node;

const JOINT_PREFIX: &str = "avatar_";

/// What a file that nothing describes can serve as.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Emote,
    Body,
}

/// `read_start` gives up to so many of the file's first bytes, and is asked for no more than the JSON.
pub(crate) fn purpose(
    name: &str,
    read_start: impl Fn(usize) -> Result<Vec<u8>, AssetError>,
    limits: &Limits,
) -> Result<Option<Purpose>, AssetError> {
    let root = container::parse_start(name, read_start, limits)?;
    let is_avatar_joint = |node: &Node| starts_with(&node.name, JOINT_PREFIX);
    let mut moved = root.animations.iter().flat_map(targets).filter_map(|node| root.nodes.get(node));
    if moved.any(|node| is_avatar_joint(node) || is_hips(node)) {
        return Ok(Some(Purpose::Emote));
    }
    let is_skinned = root.nodes.iter().any(|node| node.mesh.is_some() && node.skin.is_some());
    // On Decentraland's rig, it is a wearable that lacks its description.
    let is_body = is_skinned && root.nodes.iter().any(is_hips) && !root.nodes.iter().any(is_avatar_joint);
    Ok(is_body.then_some(Purpose::Body))
}
