//! JSON: where each humanoid bone is.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use throng_core::glam::Quat;
use throng_core::{Avatar, Bone, Crowd, CrowdError};

/// The bones by VRM 1.0's names. `turn` takes them to the space of the output.
pub(super) fn to_json(crowd: &Crowd, avatar: Avatar, turn: Quat) -> Result<Vec<u8>> {
    let mut bones = BTreeMap::new();
    for bone in Bone::ALL {
        match crowd.bone(avatar, bone) {
            Ok(place) => _ = bones.insert(bone.name(), (turn * place.translation.as_vec3()).to_array()),
            Err(CrowdError::UnknownJoint(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    ensure!(!bones.is_empty(), "it has no humanoid bones to write");
    let mut json = serde_json::to_vec_pretty(&BTreeMap::from([("bones", bones)]))?;
    json.push(b'\n');
    Ok(json)
}
