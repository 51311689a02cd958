//! What of a file is an avatar's own emote.

use throng_core::AssetError;

use super::armatures::drop_spares;
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::schema::{Animation, Name};

/// The root of the second avatar in a social emote.
const PARTNER: &str = "armature_other";
const PARTNER_CLIP: &str = "avatarother";

/// The clips of a file that are asked for.
#[derive(Clone, PartialEq)]
pub(crate) enum EmoteClips {
    /// Those that a social emote's metadata names. No others are read.
    Social { avatar: String, prop: Option<String> },
    /// One that the user names. The others stay, for its prop and for the list in an error.
    Chosen(String),
}

/// Drops the partner and its clips, the clips that a social emote does not start with, and spare armatures.
pub(super) fn keep_own_part(document: &mut Document, named: Option<&EmoteClips>) -> Result<(), AssetError> {
    drop_partner(document)?;
    let chosen = match named {
        Some(EmoteClips::Social { avatar, prop }) => {
            keep_only(document, avatar, prop.as_deref())?;
            None
        }
        Some(EmoteClips::Chosen(name)) => Some(name.as_str()),
        None => None,
    };
    drop_spares(document, chosen)
}

fn keep_only(document: &mut Document, avatar: &str, prop: Option<&str>) -> Result<(), AssetError> {
    let mut clips = std::mem::take(&mut document.root.animations);
    for (name, role) in [(Some(avatar), "_avatar"), (prop, "_prop")] {
        let Some(name) = name else { continue };
        let absent = || document.invalid(format!("it has no clip called \"{name:.80}\", which its metadata names"));
        let mut clip = clips.remove(clips.iter().position(|clip| clip.name.as_str() == name).ok_or_else(absent)?);
        // `Emote::from_model` tells the roles by the clips' names.
        let lower = name.to_ascii_lowercase();
        if ["_avatar", "_prop"].iter().any(|word| lower.contains(word) != (*word == role)) {
            clip.name = Name::new(&format!("{}{role}", lower.replace('_', "-")));
        }
        document.root.animations.push(clip);
    }
    Ok(())
}

/// The partner's joints have the avatar's names, so they would be bound in place of the avatar's own.
fn drop_partner(document: &mut Document) -> Result<(), AssetError> {
    let (hierarchy, root) = (Hierarchy::new(document)?, &mut document.root);
    let mut is_partner = vec![false; root.nodes.len()];
    for &index in &hierarchy.order {
        let (node, parent) = (&mut root.nodes[index], hierarchy.places[index].parent);
        is_partner[index] = starts_with(&node.name, PARTNER) || parent.is_some_and(|parent| is_partner[parent]);
        if is_partner[index] {
            (node.name, node.mesh) = (Name::default(), None);
        }
    }
    let is_partner = |node: usize| is_partner.get(node) == Some(&true);
    let moves_only_partner = |clip: &Animation| targets(clip).next().is_some() && targets(clip).all(is_partner);
    // Exporters may bake every armature into every clip, and then only the name tells.
    let is_named_so =
        |clip: &Animation| clip.name.as_str().to_ascii_lowercase().replace('_', "").ends_with(PARTNER_CLIP);
    root.animations.retain(|clip| !moves_only_partner(clip) && !is_named_so(clip));
    Ok(())
}

pub(super) fn targets(clip: &Animation) -> impl Iterator<Item = usize> {
    clip.channels.iter().filter_map(|channel| channel.target.node)
}

pub(super) fn starts_with(name: &Name, prefix: &str) -> bool {
    name.as_str().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
