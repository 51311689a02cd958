//! Styles, and the conventions of hosts' cameras.

use glam::camera::rh::proj::vulkan;
use glam::{DMat4, DVec3, Quat, Vec3};
use throng_core::backend::{AvatarSlot, Instance, Part, ViewDraw};
use throng_core::{Fog, Style, View};

use super::materials::{paint, tints};
use super::studio::{ANGLE, Scene, Shot, Studio};
use crate::failure::Checked;
use crate::fixtures::matrices::identity;
use crate::fixtures::meshes;
use crate::likeness::Difference;
use crate::script::Script;
use crate::trial::Trial;

pub(super) const SCENES: &[(&str, Scene)] = &[
    ("decentraland-style", decentraland_style),
    ("light-and-rim", light_and_rim),
    ("fog", fog),
    ("dithering", dithering),
    ("orthographic", orthographic),
    ("forward-depth", |studio| hosts_camera(studio, DVec3::ONE)),
    ("mirror", |studio| hosts_camera(studio, DVec3::new(-1.0, 1.0, 1.0))),
];

fn decentraland_style(studio: &mut Studio) -> Checked {
    studio.script.frame.style = Style::decentraland(Vec3::new(0.9, 0.7, 0.5), Vec3::splat(0.1));
    tints(studio)
}

fn light_and_rim(studio: &mut Studio) -> Checked {
    let style = &mut studio.script.frame.style;
    (style.light_direction, style.light_color) = (Vec3::new(-4.0, -1.0, 1.0), Vec3::new(0.6, 0.8, 1.0));
    (style.first_shade.feather, style.second_shade.color) = (0.2, Vec3::new(0.3, 0.0, 0.1));
    (style.rim_color, style.rim_power, style.outline_brightness) = (Vec3::new(0.8, 0.5, 0.0), 1.5, 0.9);
    tints(studio)
}

fn fog(studio: &mut Studio) -> Checked {
    let distance = studio.shot.distance() as f32;
    let mut fog = Fog::linear(Vec3::new(0.3, 0.6, 0.9), 0.9 * distance, 1.4 * distance);
    fog.density = 3.0 / distance;
    studio.script.frame.style.fog = fog;
    tints(studio)
}

fn dithering(studio: &mut Studio) -> Checked {
    studio.opacity = 0.45;
    tints(studio)
}

fn orthographic(studio: &mut Studio) -> Checked {
    studio.view =
        View::orthographic(DVec3::new(1.0, 2.0, 20.0), DVec3::ZERO, studio.shot.height(), 40.0, studio.shot.size())?;
    tints(studio)
}

/// Depth runs from 0 at the near plane to 1 at the far one.
fn hosts_camera(studio: &mut Studio, scale: DVec3) -> Checked {
    let place = DMat4::from_scale(scale) * DMat4::from_translation(-studio.view.eye());
    let [width, height] = studio.shot.size();
    let projection = vulkan::perspective(ANGLE, width as f32 / height as f32, 1.0, 100.0);
    studio.view = View::from_matrices(place, projection, studio.shot.size())?;
    tints(studio)
}

/// A shadow map between two colour views of other sizes, each with its own instances, and one with none.
pub(super) fn several_views(trial: &mut Trial<'_>) -> Checked {
    let mut studio = Studio::new(Shot::Near)?;
    tints(&mut studio)?;
    let instances = studio.cast(trial);
    let sized = |size| View::perspective(studio.view.eye(), DVec3::ZERO, ANGLE, size);
    studio.script.frame.views = vec![
        ViewDraw::new(sized([301, 197])?, instances[..4].to_vec()),
        ViewDraw::new(sized([64, 64])?.depth_only(), instances.clone()),
        ViewDraw::new(sized([199, 257])?, instances[3..].to_vec()),
        ViewDraw::new(sized([1, 1])?, Vec::new()),
    ];
    studio.script.send(trial)?;
    [2, 0, 3].into_iter().try_for_each(|view| trial.check_picture(view, Difference::NEAR).map(drop))
}

/// The camera stands among the figures, so triangles cross the near plane and every edge of the picture.
pub(super) fn clipping(trial: &mut Trial<'_>) -> Checked {
    let mut studio = Studio::new(Shot::Near)?;
    let place = DMat4::from_translation(DVec3::new(-0.2, -1.0, -1.6));
    studio.view = View::from_matrices(place, vulkan::perspective(2.2, 1.5, 1.0, 2.2), studio.shot.size())?;
    tints(&mut studio)?;
    studio.shoot(trial)
}

/// More instances than Vulkan guarantees workgroups along an axis, each of one pixel.
pub(super) fn many_instances(trial: &mut Trial<'_>) -> Checked {
    const GRID: [u32; 2] = [280, 250];
    let mut script = Script::new(12);
    script.frame.style.outline_width = 0.0;
    let binding = script.bind(&mut trial.dice, &meshes::square()?, identity);
    for (slot, color) in (0..).zip([[1.0, 0.1, 0.1, 1.0], [0.1, 1.0, 0.1, 1.0], [0.1, 0.1, 1.0, 1.0]]) {
        let part = Part::new(binding, script.material(&paint(color)), 4 * slot);
        script.dress(slot, 0, vec![part]);
        script.pose(&mut trial.dice, slot, 1, identity);
    }
    let instance = |index: u32| {
        let [x, y] = [index % GRID[0], index / GRID[0]].map(|cell| 2.0 * cell as f32 + 1.0);
        let place = Vec3::new(x - GRID[0] as f32, y - GRID[1] as f32, -5.0);
        Instance::new(AvatarSlot(trial.dice.below(3)), place, Quat::IDENTITY, 1.0, 1.5)
    };
    let view = View::orthographic(DVec3::ZERO, DVec3::NEG_Z, 2.0 * GRID[1] as f32, 10.0, GRID)?;
    script.frame.views.push(ViewDraw::new(view, (0..GRID[0] * GRID[1]).map(instance).collect()));
    script.send(trial)?;
    trial.check_picture(0, Difference::NEAR).map(drop)
}
