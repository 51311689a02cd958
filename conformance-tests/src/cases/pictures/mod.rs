//! Pictures, against the CPU backend's.

mod cameras;
mod effects;
mod extras;
mod materials;
mod motion;
mod splats;
mod studio;

use glam::DVec3;
use throng_core::Settings;

use self::studio::{Shot, Studio};
use super::case::{Cases, Kind};
use super::crowd::Gathering;
use crate::likeness::Difference;

pub(super) fn add(cases: &mut Cases) {
    for (shot, group) in [(Shot::Near, "near"), (Shot::Far, "far")] {
        for (name, scene) in [materials::SCENES, extras::SCENES, cameras::SCENES, effects::SCENES].concat() {
            cases.add(Kind::Picture, format!("picture/{group}/{name}"), move |trial| {
                let mut studio = Studio::new(shot)?;
                scene(&mut studio)?;
                studio.shoot(trial)
            });
        }
        cases.add(Kind::Picture, format!("picture/{group}/motion"), move |trial| motion::film(trial, shot));
    }
    splats::add(cases);
    cases.add(Kind::Picture, "picture/blending-between-avatars", materials::blending_between_avatars);
    cases.add(Kind::Picture, "picture/texture-reuse", materials::texture_reuse);
    cases.add(Kind::Picture, "picture/several-views", cameras::several_views);
    cases.add(Kind::Picture, "picture/clipping", cameras::clipping);
    cases.add(Kind::Picture, "picture/70000-instances", cameras::many_instances);

    let mut add_crowd = |tolerance: Difference, name: &str, count: usize, origin: DVec3, eye: DVec3| {
        cases.add(Kind::Picture, format!("picture/{name}"), move |trial| {
            let mut gathering = Gathering::new(trial.stock.wardrobe(), Settings::default())?;
            gathering.origin = origin;
            gathering.picture(trial, count, eye, tolerance)
        });
    };
    let near = DVec3::new(0.3, 1.4, 2.6);
    add_crowd(Difference::NEAR, "crowd-near", 3, DVec3::ZERO, near);
    add_crowd(Difference::NEAR, "crowd-at-100-km", 3, DVec3::new(1e5, 300.0, -1e5), near);
    add_crowd(Difference::FAR, "crowd-far", 120, DVec3::ZERO, DVec3::new(0.0, 13.0, 17.0));
}
