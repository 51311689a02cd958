//! What kind of rig a model has, and how large an avatar is.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use throng_core::{Avatar, BodyPart, Bone, Crowd, Model};

/// The root of Decentraland's skeleton.
pub(crate) const STANDARD_HIPS: &str = "Avatar_Hips";
/// How the names of its joints start, in lower case.
pub(crate) const STANDARD_PREFIX: &str = "avatar_";

/// Whether Decentraland's wearables are made for it. A VRM is dressed already, whatever its joints are called.
pub(crate) fn is_standard(model: &Model) -> bool {
    model.skeleton().find(STANDARD_HIPS).is_some() && model.licence().is_none()
}

/// Whether it has the meshes of one of Decentraland's bodies.
pub(crate) fn has_body_parts(model: &Model) -> bool {
    let has = |part| model.parts().iter().any(|other| BodyPart::from_node_name(&other.name) == Some(part));
    [BodyPart::Head, BodyPart::UpperBody, BodyPart::LowerBody].into_iter().all(has)
}

/// Says why a model is not a whole avatar. Decentraland's wearables and emotes have every bone too.
pub(crate) fn check_is_avatar(model: &Model) -> Result<()> {
    ensure!(!model.parts().is_empty(), "it has no meshes");
    ensure!(!is_standard(model) || has_body_parts(model), "it looks like a wearable or an emote");
    let missing: Vec<_> = model.skeleton().humanoid().missing().into_iter().map(Bone::name).collect();
    ensure!(missing.is_empty() || model.licence().is_some(), "it lacks the bones {}", missing.join(", "));
    Ok(())
}

/// Whether a body has any of a wearable's bones. One with no rig fits all: it stays in place, and moves with the hips.
pub(crate) fn fits(wearable: &Model, body: &Model) -> bool {
    // At least as lenient as a crowd, which overlooks case and suffixes such as `.001`.
    let stem = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit() || "._".contains(it)).to_lowercase();
    let (own, theirs) = (wearable.skeleton(), body.skeleton());
    let theirs: HashSet<_> = (0..theirs.len()).map(|joint| stem(theirs.name(joint))).collect();
    // Other nodes, such as `Armature`, have the same names in rigs that share nothing.
    let standard = (0..own.len()).filter(|&joint| stem(own.name(joint)).starts_with(STANDARD_PREFIX));
    let humanoid = Bone::ALL.into_iter().filter_map(|bone| own.humanoid().joint(bone));
    let skins = wearable.parts().iter().map(|part| &part.joints).filter(|joints| joints.len() > 1);
    let bones: Vec<_> = standard.chain(humanoid).chain(skins.flatten().map(|&(joint, _)| joint)).collect();
    bones.is_empty() || bones.iter().any(|&joint| theirs.contains(&stem(own.name(joint))))
}

/// Roughly how many times as large as one of Decentraland's an avatar is. `None` until it has appeared.
pub(crate) fn relative_size(crowd: &Crowd, avatar: Avatar) -> Option<f64> {
    const HEIGHT: f64 = 2.0;
    const ANKLE_TO_HEAD: f64 = 1.6;
    let bounds = crowd.bounds(avatar).ok()?;
    // Bones keep their length when the avatar sits, but do not tell how large its head is.
    let bones = [Bone::LeftFoot, Bone::LeftLowerLeg, Bone::LeftUpperLeg, Bone::Head];
    let places: Vec<_> = bones.into_iter().filter_map(|bone| crowd.bone(avatar, bone).ok()).collect();
    let length: f64 = places.windows(2).map(|pair| pair[0].translation.distance(pair[1].translation)).sum();
    Some(((bounds.max.y - bounds.min.y) / HEIGHT).max(length / ANKLE_TO_HEAD).clamp(0.01, 100.0))
}
