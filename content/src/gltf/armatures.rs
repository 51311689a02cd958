//! Files with several copies of one armature, of which a clip moves only one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use throng_core::AssetError;

use super::accessor::floats;
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::schema::{Animation, Channel, Name, Node, Path};

/// Whether a node is named like the root of a humanoid, in any of the usual families.
pub(super) fn is_hips(node: &Node) -> bool {
    let (name, lower) = (node.name.as_str(), stem(&node.name));
    // `mixamorigHips` ends in the word, and `Ship` does not.
    let ends_in = |word: &str| {
        lower.strip_suffix(word).is_some_and(|start| {
            !start.ends_with(char::is_alphabetic) || name[start.len()..].starts_with(char::is_uppercase)
        })
    };
    node.mesh.is_none() && (lower == "def-spine" || ["hips", "hip", "pelvis"].into_iter().any(ends_in))
}

/// In lower case, and without a duplicate's suffix such as `.001` or `_2`.
fn stem(name: &Name) -> String {
    let lower = name.as_str().to_ascii_lowercase();
    let stem = lower.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix(['.', '_']);
    stem.unwrap_or(&lower).to_owned()
}

/// Takes the names from every copy but the one that the avatar's clip moves most. Joints bind by name, so the first
/// copy would otherwise win.
pub(super) fn drop_spares(document: &mut Document, chosen: Option<&str>) -> Result<(), AssetError> {
    let hierarchy = Hierarchy::new(document)?;
    // For each node, the highest hips at or above it.
    let mut hips_of: Vec<Option<usize>> = vec![None; document.root.nodes.len()];
    let mut copies: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &index in &hierarchy.order {
        let node = &document.root.nodes[index];
        hips_of[index] = hierarchy.places[index].parent.and_then(|parent| hips_of[parent]);
        if hips_of[index].is_none() && is_hips(node) {
            hips_of[index] = Some(index);
            // Mixamo numbers the prefix of a second copy.
            let name = stem(&node.name).rsplit(':').next().unwrap_or_default().to_owned();
            copies.entry(name).or_default().push(index);
        }
    }
    copies.retain(|_, copies| copies.len() > 1);
    if copies.is_empty() {
        return Ok(());
    }

    let activity = activity(document, &avatar_clips(document, chosen), &hips_of)?;
    let mut is_spare = vec![false; hips_of.len()];
    for copies in copies.values() {
        let live = copies.iter().min_by_key(|&&hips| Reverse(activity.get(&hips)));
        copies.iter().filter(|&hips| Some(hips) != live).for_each(|&hips| is_spare[hips] = true);
    }
    let is_in_spare = |node: usize| hips_of.get(node).copied().flatten().is_some_and(|hips| is_spare[hips]);

    // What lies above only a spare, such as an `Armature` that was moved aside, must not bind either.
    let (mut holds_spare, mut holds_live) = (vec![false; hips_of.len()], vec![false; hips_of.len()]);
    for &index in hierarchy.order.iter().rev() {
        holds_spare[index] |= is_in_spare(index);
        holds_live[index] |= hips_of[index].is_some() && !is_in_spare(index);
        if let Some(parent) = hierarchy.places[index].parent {
            holds_spare[parent] |= holds_spare[index];
            holds_live[parent] |= holds_live[index];
        }
    }

    // A copy that the prop's clip moves is the prop. The meshes on any other are reference bodies.
    let root = &mut document.root;
    let mut is_prop = vec![false; hips_of.len()];
    for channel in root.animations.iter().filter(|clip| is_named(clip, "_prop")).flat_map(|clip| &clip.channels) {
        if let Some(hips) = hips_moved_by(channel, &hips_of) {
            is_prop[hips] = true;
        }
    }
    let is_unused = |node: usize| is_in_spare(node) && hips_of[node].is_some_and(|hips| !is_prop[hips]);
    let is_unused_skin: Vec<bool> =
        root.skins.iter().map(|skin| skin.joints.iter().any(|&joint| is_unused(joint as usize))).collect();
    for (index, node) in root.nodes.iter_mut().enumerate() {
        if is_unused(index) || node.skin.is_some_and(|skin| is_unused_skin.get(skin) == Some(&true)) {
            node.mesh = None;
        }
        if holds_spare[index] && !holds_live[index] && node.mesh.is_none() {
            node.name = Name::default();
        }
    }
    Ok(())
}

fn is_named(clip: &Animation, role: &str) -> bool {
    stem(&clip.name).ends_with(role)
}

fn hips_moved_by(channel: &Channel, hips_of: &[Option<usize>]) -> Option<usize> {
    *hips_of.get(channel.target.node?)?
}

/// The clips that may turn out to be the avatar's.
fn avatar_clips<'a>(document: &'a Document, chosen: Option<&str>) -> Vec<&'a Animation> {
    let clips = &document.root.animations;
    let named = match chosen.map(str::to_lowercase) {
        Some(name) => clips.iter().find(|clip| clip.name.as_str().to_lowercase() == name),
        None => clips.iter().rfind(|clip| is_named(clip, "_avatar")),
    };
    named.map_or_else(|| clips.iter().filter(|clip| !is_named(clip, "_prop")).collect(), |clip| vec![clip])
}

/// For each copy, its moving channels and all its channels. Exporters may key every armature in every clip.
fn activity(
    document: &Document,
    clips: &[&Animation],
    hips_of: &[Option<usize>],
) -> Result<BTreeMap<usize, (usize, usize)>, AssetError> {
    let mut activity: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    let mut values = 0_usize;
    for clip in clips {
        for channel in &clip.channels {
            let Some(hips) = hips_moved_by(channel, hips_of) else { continue };
            let output = document.item(&clip.samplers, "sampler", channel.sampler)?.output;
            // A key of a spline has three values.
            values = values.saturating_add(document.accessor(output)?.count);
            AssetError::check_limit(document.name, "keys", values / 3, document.limits.keys)?;
            let moves = match channel.target.path {
                Path::Rotation => differ(&floats::<4>(document, output)?),
                Path::Translation | Path::Scale => differ(&floats::<3>(document, output)?),
                _ => false,
            };
            let (moving, keyed) = activity.entry(hips).or_default();
            *moving += usize::from(moves);
            *keyed += 1;
        }
    }
    Ok(activity)
}

/// By more than an exporter's rounding.
fn differ<const N: usize>(values: &[[f32; N]]) -> bool {
    values.iter().any(|value| value.iter().zip(values[0]).any(|(value, first)| (value - first).abs() > 1e-3))
}
