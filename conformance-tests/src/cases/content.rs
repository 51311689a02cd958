//! The user's own files.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use throng_core::backend::{AvatarSlot, Binding, BoundJoint, JointTier, Part};
use throng_core::{AvatarShape, JointMatrix, LEVEL_COUNT, Model, ModelPart, Playback, Poser, Settings, Skeleton};

use super::case::{CONTENT_GROUP, Cases, Kind};
use super::crowd::Gathering;
use crate::failure::{Checked, require};
use crate::fixtures::Content;
use crate::fixtures::matrices::{narrowed, rigid};
use crate::likeness::Difference;
use crate::script::{PLAIN, Script};
use crate::trial::Trial;

/// The guard vertices between regions.
const GAP: u32 = 37;

pub(super) fn add(cases: &mut Cases, content: &Content) {
    for (name, path) in content.models.clone() {
        cases.exact(format!("{CONTENT_GROUP}{name}"), move |trial| {
            let model = trial.stock.model(&path)?;
            if model.parts().is_empty() { play_clips(trial, &model) } else { skin_parts(trial, &model) }
        });
    }
    let folder = content.folder.clone();
    cases.add(Kind::Picture, format!("{CONTENT_GROUP}crowd"), move |trial| {
        let wardrobe = trial.stock.folder_wardrobe(&folder)?;
        Gathering::new(wardrobe, Settings::default())?.picture(trial, 16, DVec3::new(0.0, 3.5, 5.5), Difference::FAR)
    });
}

/// Every mesh in its saved pose and in each clip; then at every level of detail in random poses.
fn skin_parts(trial: &mut Trial<'_>, model: &Model) -> Checked {
    let room = |part: &ModelPart| part.mesh.vertex_count(0) + GAP;
    let mut script = Script::guarded(trial, GAP + model.parts().iter().map(room).sum::<u32>())?;
    // Each part is an avatar, because a model may have more joints than one avatar can.
    let (mut parts, mut first) = (Vec::new(), GAP);
    for (slot, part) in (0..).zip(model.parts()) {
        let joints = (0..).zip(&part.joints).map(|(slot, &(_, inverse_bind))| BoundJoint { slot, inverse_bind });
        let binding = script.store(&part.mesh, |mesh| Binding::new(mesh, joints.collect()));
        parts.push(Part::new(binding, PLAIN, first));
        script.place(slot, binding, first);
        first += room(part);
    }
    for pose in poses(trial, model) {
        for (slot, part) in (0..).zip(model.parts()) {
            let joints: Vec<_> = part.joints.iter().map(|&(joint, _)| pose[joint]).collect();
            script.frame.skin(AvatarSlot(slot), JointTier::Full, &joints);
        }
        script.check(trial)?;
    }
    for level in (0..LEVEL_COUNT).step_by(3) {
        for ((slot, part), &placed) in (0..).zip(model.parts()).zip(&parts) {
            script.dress(slot, level, vec![placed]);
            script.pose(&mut trial.dice, slot, part.joints.len() as u16, rigid);
        }
        script.check(trial)?;
    }
    Ok(())
}

/// A matrix for each of the skeleton's joints: as saved, then at a random time in each clip that can drive them all.
fn poses(trial: &mut Trial<'_>, model: &Model) -> Vec<Vec<JointMatrix>> {
    let (skeleton, saved) = (model.skeleton(), saved_pose(model.skeleton()));
    let used = || model.parts().iter().flat_map(|part| &part.joints).map(|&(joint, _)| joint);
    let mut poses = vec![saved.clone()];
    for clip in model.clips() {
        let Ok(mut poser) = Poser::new(Arc::clone(skeleton), used(), clip) else { continue };
        let matrices = poser.sample(trial.dice.between(0.0, clip.duration())).to_vec();
        let posed = |joint| poser.find(skeleton.name(joint)).map_or(saved[joint], |place| matrices[place]);
        poses.push((0..skeleton.len()).map(posed).collect());
    }
    poses
}

fn saved_pose(skeleton: &Skeleton) -> Vec<JointMatrix> {
    let mut placed: Vec<DAffine3> = Vec::new();
    for joint in 0..skeleton.len() {
        let rest = skeleton.rest(joint);
        let (scale, rotation) = (rest.scale.as_dvec3(), rest.rotation.as_dquat());
        let local = DAffine3::from_scale_rotation_translation(scale, rotation, rest.translation.as_dvec3());
        placed.push(skeleton.parent(joint).map_or(local, |parent| placed[parent] * local));
    }
    placed.into_iter().map(narrowed).collect()
}

/// A file with no meshes is an emote: a built-in body plays it.
fn play_clips(trial: &mut Trial<'_>, model: &Model) -> Checked {
    require!(!model.clips().is_empty(), "{} has neither meshes nor clips", model.name());
    let mut gathering = Gathering::new(trial.stock.wardrobe(), Settings::exact())?;
    gathering.add(vec![AvatarShape::default()])?;
    model.clips().iter().try_for_each(|clip| {
        gathering.crowd.set_playback(gathering.avatars[0], Some(Playback::clip(Arc::clone(clip))))?;
        gathering.run(trial, 3, clip.duration() / 3.0)
    })
}
