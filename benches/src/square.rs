//! Where everybody stands, and the camera that sees them.

use std::collections::HashSet;

use rand::Rng;
use throng_core::backend::{Tables, ViewDraw};
use throng_core::glam::{DVec3, Vec3};
use throng_core::{Avatar, Crowd, Light, Transform, View};

use crate::error::Fallible;
use crate::wardrobe::{Wardrobe, random};

pub(crate) const SIZE: [u32; 2] = [1920, 1080];
pub(crate) const TIME_STEP: f32 = 1.0 / 60.0;
pub(crate) const VERTICAL_ANGLE: f32 = std::f32::consts::FRAC_PI_3;

/// The camera looks this far down for each metre ahead. Any steeper, and the far corners leave the picture.
const PITCH: f64 = 0.2;

/// A square of avatars a metre apart, from the origin along X and Z.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub(crate) count: usize,
    pub(crate) side: usize,
}

impl Square {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, side: (count as f64).sqrt().ceil() as usize }
    }

    pub(crate) fn position(self, place: usize) -> DVec3 {
        let mut random = random(place, 1);
        let [x, z] =
            [place % self.side, place / self.side].map(|metres| metres as f64 + random.random_range(-0.2..0.2));
        DVec3::new(x, 0.0, z)
    }

    /// Fills every place, and waits until everybody is dressed.
    pub(crate) fn fill(self, crowd: &mut Crowd, wardrobe: &Wardrobe) -> Fallible<Vec<Avatar>> {
        let avatars = (0..self.count).map(|place| wardrobe.spawn(crowd, place, self.position(place), 0.0)).collect();
        crowd.settle();
        avatars
    }
}

/// The eye and its target at a frame. It drifts just outside the corner at the origin.
pub(crate) fn camera(frame: u32) -> (DVec3, DVec3) {
    let seconds = f64::from(frame) * f64::from(TIME_STEP);
    let (ahead, across) = (DVec3::new(1.0, 0.0, 1.0).normalize(), DVec3::new(1.0, 0.0, -1.0).normalize());
    let eye = ahead * ((0.5 * seconds).sin() - 4.0)
        + across * (0.7 * seconds).sin()
        + DVec3::Y * (4.0 + 0.5 * (0.3 * seconds).sin());
    (eye, eye + ahead - DVec3::Y * PITCH)
}

pub(crate) fn view(frame: u32, looks_away: bool) -> Fallible<View> {
    let (eye, target) = camera(frame);
    let target = if looks_away { 2.0 * eye - target } else { target };
    Ok(View::perspective(eye, target, VERTICAL_ANGLE, SIZE)?)
}

/// Lights that hang 4 m apart over the corner by the camera, where they cover the most pixels. Each reaches 8 m, and
/// every second one is a spot light that sweeps round.
pub(crate) fn lights(frame: u32, count: u16) -> Vec<Light> {
    let (side, seconds) = (count.isqrt(), frame as f32 * TIME_STEP);
    let light = |index: u16| {
        let [x, z] = [index % side, index / side].map(|cell| 4.0 * f64::from(cell));
        let (sine, cosine) = (seconds + f32::from(index)).sin_cos();
        let color = (Vec3::AXES[usize::from(index % 3)] + 0.1) * 2.0;
        let light = Light::point(DVec3::new(x + f64::from(sine), 4.0, z), color, 8.0);
        if index.is_multiple_of(2) { light } else { light.towards(Vec3::new(sine, -2.0, cosine), 0.4, 0.6) }
    };
    (0..count).map(light).collect()
}

/// How many avatars are wholly within the view's height, and over 100 pixels tall.
pub(crate) fn over_100_pixels(crowd: &Crowd, avatars: &[Avatar], view: &View) -> usize {
    let is_tall = |avatar: &&Avatar| {
        let is_near = |at: Transform| view.pixels_per_metre((at.position - view.eye()).as_vec3()) > 20.0;
        crowd.transform(**avatar).is_ok_and(is_near)
            && crowd.bounds(**avatar).is_ok_and(|bounds| {
                let middle = bounds.min.midpoint(bounds.max);
                let [feet, head] = [bounds.min.y, bounds.max.y]
                    .map(|y| view.to_clip().project_point3((middle.with_y(y) - view.eye()).as_vec3()));
                [feet, head].iter().all(|end| end.truncate().abs().max_element() <= 1.0)
                    && (feet.y - head.y) * SIZE[1] as f32 / 2.0 > 100.0
            })
    };
    avatars.iter().filter(is_tall).count()
}

/// Of the avatars whose chests are in the first view, the share that the last frame drew there.
pub(crate) fn shown_share(crowd: &Crowd, avatars: &[Avatar], tables: &Tables) -> f64 {
    let frame = crowd.frame();
    let ViewDraw { view, instances, .. } = &frame.views[0];
    let listed: HashSet<_> = instances.iter().map(|instance| instance.avatar).collect();
    let is_in_view = |avatar: &&Avatar| {
        // One that is not dressed has no place yet, and counts against the share.
        crowd.transform(**avatar).ok().is_none_or(|transform| {
            let clip = view.to_clip() * (transform.position + DVec3::Y - view.eye()).as_vec3().extend(1.0);
            clip.x.abs().max(clip.y.abs()) < clip.w
        })
    };
    let is_shown =
        |avatar: &Avatar| crowd.slot(*avatar).is_ok_and(|it| listed.contains(&it) || tables.far_loop(it).is_some());
    let shown: Vec<bool> = avatars.iter().filter(is_in_view).map(is_shown).collect();
    1.0 - shown.iter().filter(|&&is_shown| !is_shown).count() as f64 / shown.len().max(1) as f64
}
