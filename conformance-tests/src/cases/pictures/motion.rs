//! Motion vectors, over frames in which everything that can move does.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Quat, Vec3};
use throng_core::backend::{AvatarSlot, Command, JointTier, ViewDraw};
use throng_core::{JointMatrix, Limits, MeshBuilder, View};

use super::materials::paint;
use super::studio::{ANGLE, Shot, Studio};
use crate::failure::Checked;
use crate::fixtures::matrices::narrowed;
use crate::script::PLAIN;
use crate::trial::Trial;

/// In each frame some figures keep their pose, some get another, and some change their level and regions as well.
pub(super) fn film(trial: &mut Trial<'_>, shot: Shot) -> Checked {
    let mut studio = Studio::new(shot)?;
    // About three pixels.
    let step = 3.0 * shot.height() / shot.size()[1] as f32;
    let sail = MeshBuilder::new("sail", vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]]);
    let sail = sail.morph_target(&[[0.0, 2.0 * step, 0.0]; 3], &[], &[]).build(&Limits::default(), &mut Vec::new())?;
    studio.add(&Arc::new(sail), PLAIN, 0.7, [-0.45, 0.0, 0.6]);
    studio.add_ball(&paint([0.2, 0.5, 0.9, 1.0]), 0.7, [0.4, 0.0, 0.0]);
    let mut instances = studio.cast(trial);
    let (script, mut eye) = (&mut studio.script, studio.view.eye());

    for frame in 0..5_u32 {
        let moved = DVec3::new(0.4, -0.3, 1.0) * f64::from(step * trial.dice.signed());
        eye += moved;
        let view = View::perspective(eye, DVec3::X * f64::from(0.3 * step * frame as f32), ANGLE, shot.size())?;
        let view = view.with_jitter([(); 2].map(|()| trial.dice.signed() / 2.0)).with_motion(7).with_outputs();
        if frame == 2 {
            script.push(Command::ResizeGvb(2 * trial.tables().gvb_vertices()));
        }
        for (slot, instance) in (0..).zip(&mut instances) {
            instance.position += Vec3::Y * 0.5 * step * trial.dice.signed() - moved.as_vec3();
            instance.rotation = (Quat::from_rotation_z(0.3 * step) * Quat::from_array(instance.rotation)).to_array();
            let (avatar, turn) = (AvatarSlot(slot), (slot + frame) % 3);
            let Some(entry) = trial.tables().avatar(avatar).filter(|_| turn > 0) else { continue };
            if frame == 2 && turn == 1 {
                let mut parts = entry.parts.clone();
                parts.iter_mut().for_each(|part| part.first_vertex += trial.tables().gvb_vertices());
                script.dress(slot, 1, parts);
            }
            script.push(Command::SetMorphWeights(avatar, [trial.dice.between(0.0, 1.0)].into()));
            let lean = narrowed(DAffine3::from_translation(DVec3::X * f64::from(step * trial.dice.signed())));
            script.frame.skin(avatar, JointTier::Full, &[JointMatrix::IDENTITY, lean]);
        }
        script.frame.views.push(ViewDraw::new(view, instances.clone()));
        script.send(trial)?;
        // The frames between stay in flight.
        if frame % 2 == 0 {
            trial.check_outputs(0, studio.tolerance)?;
        }
    }
    trial.check_all()
}
