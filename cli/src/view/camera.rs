//! The orbit camera, and the sun's view of what it looks at.

use std::f64::consts::FRAC_PI_2;

use throng_core::glam::{DQuat, DVec2, DVec3, EulerRot};
use throng_core::{View, ViewError};

use super::renderer::SHADOW_SIDE;

const VERTICAL_ANGLE: f64 = 0.62;
const RADIANS_PER_POINT: f64 = 0.006;
const DISTANCES: [f64; 2] = [0.5, 1500.0];
const LOWEST_EYE: f64 = 0.15;
/// The camera covers all but 1/e of the way to its goal in this time.
const LAG_SECONDS: f64 = 0.09;

#[derive(Clone, Copy)]
struct Orbit {
    target: DVec3,
    distance: f64,
    turn: f64,
    /// Downwards.
    pitch: f64,
}

impl Orbit {
    /// Takes in a crowd of this radius around the origin, whose avatars have this relative size.
    fn around(radius: f64, size: f64) -> Self {
        let pitch = 0.1 + 0.2 * radius / (radius + 2.0);
        Self { target: DVec3::Y * size, distance: 4.6 * size + 1.9 * radius, turn: 0.0, pitch }
    }

    fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.turn, -self.pitch, 0.0)
    }
}

pub(super) struct Camera {
    now: Orbit,
    goal: Orbit,
    /// Until the user zooms or pans, it keeps the whole crowd in view.
    follows_crowd: bool,
    /// How many times as large as Decentraland's avatars its subject is.
    size: f64,
}

impl Camera {
    pub(super) fn new(crowd_radius: f64) -> Self {
        let orbit = Orbit::around(crowd_radius, 1.0);
        Self { now: orbit, goal: orbit, follows_crowd: true, size: 1.0 }
    }

    /// Follows the subject's size, but not the small changes that its poses make.
    pub(super) fn fit(&mut self, size: f64, crowd_radius: f64) {
        if !(0.7..1.4).contains(&(size / self.size)) {
            self.size = size;
            self.follow_crowd(crowd_radius);
        }
    }

    pub(super) fn frame_crowd(&mut self, radius: f64) {
        (self.goal, self.follows_crowd) = (Orbit { turn: self.goal.turn, ..Orbit::around(radius, self.size) }, true);
    }

    pub(super) fn follow_crowd(&mut self, radius: f64) {
        if self.follows_crowd {
            self.frame_crowd(radius);
        }
    }

    pub(super) fn frame_avatar(&mut self, feet: DVec3) {
        let alone = Orbit::around(0.0, self.size);
        self.goal = Orbit { target: feet + alone.target, turn: self.goal.turn, pitch: 0.3, ..alone };
        self.follows_crowd = false;
    }

    pub(super) fn orbit(&mut self, points: DVec2) {
        self.goal.turn -= points.x * RADIANS_PER_POINT;
        self.goal.pitch = (self.goal.pitch + points.y * RADIANS_PER_POINT).clamp(-0.6, FRAC_PI_2 - 0.02);
    }

    /// Drags the scene by a share of the view's height.
    pub(super) fn pan(&mut self, share: DVec2) {
        let metres = share * 2.0 * (VERTICAL_ANGLE / 2.0).tan() * self.goal.distance;
        let target = self.goal.target + self.goal.rotation() * DVec3::new(-metres.x, metres.y, 0.0);
        self.goal.target = target.with_y(target.y.clamp(0.0, 3.0 * self.size));
        self.follows_crowd = false;
    }

    pub(super) fn zoom(&mut self, factor: f64) {
        self.goal.distance = (self.goal.distance / factor).clamp(DISTANCES[0], DISTANCES[1]);
        self.follows_crowd = false;
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        let Self { now, goal, .. } = self;
        let left = Some((-seconds / LAG_SECONDS).exp()).filter(|&left| left > 0.05).unwrap_or(0.0);
        // It must arrive, or edges would crawl in a paused scene.
        let ease = |now: f64, goal: f64| if (now - goal).abs() < 1e-4 { goal } else { goal + (now - goal) * left };
        now.target = [0, 1, 2].map(|axis| ease(now.target[axis], goal.target[axis])).into();
        now.distance = ease(now.distance, goal.distance);
        (now.turn, now.pitch) = (ease(now.turn, goal.turn), ease(now.pitch, goal.pitch));
    }

    pub(super) fn distance(&self) -> f64 {
        self.now.distance
    }

    pub(super) fn view(&self, size: [u32; 2]) -> Result<View, ViewError> {
        let eye = self.now.target + self.now.rotation() * DVec3::Z * self.now.distance;
        View::perspective(eye.with_y(eye.y.max(LOWEST_EYE)), self.now.target, VERTICAL_ANGLE as f32, size)
    }

    /// The view for the shadow map. It grows in steps and moves by whole texels, so that shadows do not shimmer.
    pub(super) fn sun(&self, to_sun: DVec3) -> Result<View, ViewError> {
        let metres = ((8.0 + 1.3 * self.now.distance).log2() * 2.0).ceil().exp2().sqrt();
        let texel = metres / f64::from(SHADOW_SIDE);
        let back = to_sun.normalize();
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        let snap = |axis: DVec3| axis * (self.now.target.dot(axis) / texel).round() * texel;
        let middle = snap(right) + snap(back.cross(right)) + snap(back);
        let view =
            View::orthographic(middle + back * metres, middle, metres as f32, 2.0 * metres as f32, [SHADOW_SIDE; 2]);
        view.map(View::depth_only)
    }
}

#[test]
fn no_input_takes_the_camera_under_the_ground_or_makes_it_degenerate() {
    let mut camera = Camera::new(5.0);
    for amount in [1e6, -1e6, 3.0] {
        camera.orbit(DVec2::splat(amount));
        camera.pan(DVec2::splat(amount.signum()));
        camera.zoom(amount.exp2());
        camera.advance(1.0);
        let view = camera.view([1, 1]).unwrap();
        assert!(view.eye().y >= LOWEST_EYE && camera.sun(DVec3::Y).is_ok());
        assert!(view.ray(view.size().map(|side| side as f32 / 2.0)).1.abs_diff_eq(view.forward().as_dvec3(), 1e-5));
    }
}

#[test]
fn the_camera_backs_off_for_a_giant_and_ignores_a_raised_arm() {
    let mut camera = Camera::new(0.0);
    let distances = [1.2, 2.0, 2.3, 0.25].map(|size| {
        camera.fit(size, 0.0);
        camera.advance(1.0);
        camera.distance()
    });
    assert_eq!(distances, [4.6, 9.2, 9.2, 1.15]);
}
