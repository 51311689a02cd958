//! Far avatars, which the backend moves, poses and draws from what it was told long before.

use glam::{DVec3, Vec3};
use throng_core::{Course, Light, Settings, Style, View, Visibility, shadow_cascades};

use crate::cases::case::{Cases, Kind};
use crate::cases::crowd::{Gathering, STEP};
use crate::failure::{Checked, require};
use crate::likeness::Difference;
use crate::trial::Trial;

const SIZE: [u32; 2] = [320, 200];

pub(super) fn add(cases: &mut Cases) {
    cases.add(Kind::Picture, "picture/splats/left-alone", left_alone);
    cases.add(Kind::Picture, "picture/splats/outputs", outputs);
    cases.add(Kind::Picture, "picture/splats/light", light);
    cases.add(Kind::Picture, "picture/splats/changes", changes);
}

/// Dancers, of whom every third also walks. They are far at up to twice the usual size, so that faults show.
fn festival(trial: &mut Trial<'_>, origin: DVec3, eye: DVec3) -> Checked<(Gathering, View)> {
    let mut settings = Settings::default();
    (settings.far_crowd, settings.far_pixels_per_metre) = (0, 36.0);
    let mut gathering = Gathering::new(trial.stock.wardrobe(), settings)?;
    gathering.origin = origin;
    gathering.add_random(trial, 42)?;
    gathering.dance(trial)?;
    for &avatar in gathering.avatars.iter().step_by(3) {
        gathering.crowd.set_playback(avatar, None)?;
        gathering.crowd.set_course(avatar, Some(Course::velocity(Vec3::new(trial.dice.signed(), 0.0, -0.5))))?;
    }
    let view = View::perspective(origin + eye, origin - DVec3::Z * 3.0, 0.8, SIZE)?.on_layers(1);
    gathering.crowd.set_views(&[view]);
    Ok((gathering, view))
}

fn check(trial: &mut Trial<'_>) -> Checked {
    require!(trial.tables().far_count() > 0, "no avatar is far");
    trial.check_picture(0, Difference::SPLATS).map(drop)
}

/// Far from the origin and late on the clock; with fine splats, and then with coarse ones.
fn left_alone(trial: &mut Trial<'_>) -> Checked {
    let (mut gathering, _) = festival(trial, DVec3::new(1e7, -300.0, -1e5), DVec3::new(0.0, 8.0, 11.0))?;
    gathering.crowd.set_time(1.8e9);
    gathering.run(trial, 5, 0.25)?;
    require!(gathering.crowd.stats().asleep == gathering.avatars.len(), "some avatars are still placed in each frame");
    gathering.run(trial, 2, 0.7)?;
    check(trial)?;
    gathering.look_from(DVec3::new(0.0, 70.0, 70.0), SIZE)?;
    gathering.run(trial, 1, STEP)?;
    check(trial)
}

fn outputs(trial: &mut Trial<'_>) -> Checked {
    let (mut gathering, _) = festival(trial, DVec3::ZERO, DVec3::new(0.0, 8.0, 11.0))?;
    for frame in 0..6 {
        let eye = DVec3::new(0.05 * f64::from(frame), 8.0, 11.0);
        gathering
            .crowd
            .set_views(&[View::perspective(eye, DVec3::NEG_Z * 3.0, 0.8, SIZE)?.with_outputs().with_motion(1)]);
        gathering.run(trial, 1, 0.05)?;
    }
    trial.check_outputs(0, Difference::SPLAT_OUTPUTS)
}

/// The nearest keep their meshes, and the two kinds shade each other.
fn light(trial: &mut Trial<'_>) -> Checked {
    let (mut gathering, view) = festival(trial, DVec3::ZERO, DVec3::new(0.0, 4.0, 7.5))?;
    let mut style = Style::default();
    // A low sun and dark shadows, so that a wrong caster shows on its neighbours.
    (style.light_direction, style.shadow_light) = (Vec3::new(1.0, 0.1, 0.8).normalize(), 0.15);
    let sun = shadow_cascades(&view, style.light_direction, 20.0, 1, 512)?;
    gathering.crowd.set_views(&[view.shadowed_by(1..2), sun[0]]);
    gathering.crowd.set_style(style);
    gathering.crowd.set_lights(&[Light::point(DVec3::new(-2.0, 3.0, -4.0), Vec3::new(4.0, 0.0, 0.0), 6.0)]);
    let mut shadowless = Visibility::SHOWN;
    shadowless.no_shadow = true;
    gathering.avatars.iter().step_by(2).try_for_each(|&avatar| gathering.crowd.set_visibility(avatar, shadowless))?;
    gathering.run(trial, 4, STEP)?;
    require!(gathering.crowd.stats().skinned > 0, "no avatar is near");
    check(trial)
}

/// Avatars leave, change clothes and go to another layer; then all come near, and go again.
fn changes(trial: &mut Trial<'_>) -> Checked {
    let (mut gathering, _) = festival(trial, DVec3::ZERO, DVec3::new(0.0, 8.0, 11.0))?;
    gathering.run(trial, 4, STEP)?;
    let mut elsewhere = Visibility::SHOWN;
    elsewhere.layers = 2;
    gathering.avatars.drain(..7).try_for_each(|avatar| gathering.crowd.despawn(avatar))?;
    gathering.avatars.drain(..7).try_for_each(|avatar| gathering.crowd.set_visibility(avatar, elsewhere))?;
    for &avatar in &gathering.avatars[..7] {
        gathering.crowd.dress(avatar, trial.stock.wardrobe().outfit(&mut trial.dice))?;
    }
    gathering.run(trial, 2, STEP)?;
    check(trial)?;

    let (settings, mut none_far) = (gathering.crowd.settings(), gathering.crowd.settings());
    none_far.far_crowd = usize::MAX;
    gathering.crowd.set_settings(none_far);
    gathering.run(trial, 2, STEP)?;
    require!(trial.tables().far_count() == 0, "some avatars are still far");
    trial.check_picture(0, Difference::COVERAGE)?;
    gathering.crowd.set_settings(settings);
    gathering.run(trial, 2, STEP)?;
    check(trial)
}
