//! The map from bones to nodes.

use std::collections::BTreeMap;

use serde::Deserialize;
use throng_core::{AssetError, Bone};

use super::super::document::Document;
use super::super::schema::Name;

pub(super) struct HumanoidNodes {
    pub(super) bones: Vec<(Bone, usize)>,
    pub(super) faces_back: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extension<Bones: Default> {
    humanoid: Humanoid<Bones>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Humanoid<Bones: Default> {
    human_bones: Bones,
}

/// Exporters write -1 or nothing for a bone that the model lacks.
#[derive(Default, Deserialize)]
#[serde(default)]
struct HumanBone {
    bone: Name,
    node: Option<isize>,
}

pub(super) fn humanoid(document: &Document) -> Result<Option<HumanoidNodes>, AssetError> {
    type ByName = Extension<BTreeMap<String, Option<HumanBone>>>;
    let current = match document.extension::<ByName>("VRMC_vrm")? {
        None => document.extension::<ByName>("VRMC_vrm_animation")?,
        found => found,
    };
    let (named, faces_back): (Vec<_>, _) = match current {
        Some(it) => {
            (it.humanoid.human_bones.into_iter().filter_map(|(name, bone)| Some((name, bone?.node?))).collect(), false)
        }
        None => {
            let Some(old) = document.extension::<Extension<Vec<HumanBone>>>("VRM")? else { return Ok(None) };
            (
                old.humanoid
                    .human_bones
                    .into_iter()
                    .filter_map(|it| Some((it.bone.as_str().to_owned(), it.node?)))
                    .collect(),
                true,
            )
        }
    };
    // Version 0.x, and drafts of 1.0, name each link of the thumb for the next.
    let has_old_thumbs = faces_back || named.iter().any(|(name, _)| name.ends_with("ThumbIntermediate"));
    let bones = named.into_iter().filter_map(|(mut name, node)| {
        if has_old_thumbs {
            name = name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
        }
        Some((Bone::from_name(&name)?, usize::try_from(node).ok()?))
    });
    Ok(Some(HumanoidNodes { bones: bones.collect(), faces_back }))
}
