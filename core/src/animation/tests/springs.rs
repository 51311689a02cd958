//! Spring bones swing, settle and survive.

use glam::DVec3;

use super::*;

const LOOSE: SpringSettings = SpringSettings::new(0.5, 0.4, 0.0, Vec3::NEG_Y);
const FRAME: f32 = 1.0 / 60.0;

/// A chain of 10 cm bones that points back from the head.
struct Ponytail {
    fit: Fit,
    springs: Springs,
    tip: usize,
    first_slot: usize,
    palette: Vec<JointMatrix>,
}

impl Ponytail {
    fn new(joints: usize, settings: SpringSettings) -> Self {
        let mut builder = figure_builder(str::to_owned);
        let (mut tip, mut used) = (joint("Head"), Vec::new());
        for link in 0..joints {
            tip = builder.joint(format!("springbone{link}"), Some(tip), at(0.0, 0.0, -10.0));
            used.push((tip, 3.0));
        }
        let (rig, mut warnings) = (figure_rig(), Vec::new());
        let fit = Fit::new(&rig, None, &built(builder), &used, &[(used[0].0, settings)], &mut warnings);
        assert!(warnings.is_empty(), "{warnings:?}");
        let mut palette = pose(&rig, &Layers::default());
        let first_slot = palette.len();
        palette.resize(first_slot + fit.spring_slots(), JointMatrix::IDENTITY);
        fit.rest_springs(&mut palette, first_slot);
        Self { fit, springs: Springs::default(), tip, first_slot, palette }
    }

    fn tip_with(&self, first_slot: Option<usize>) -> Vec3 {
        let (slot, inverse_bind) = self.fit.bind(self.tip, JointMatrix::IDENTITY, JointTier::Full, first_slot);
        (self.palette[slot] * inverse_bind).translation()
    }

    /// How far the tip is from where it would be on a rigid chain, in avatar space.
    fn swing(&self) -> Vec3 {
        self.tip_with(Some(self.first_slot)) - self.tip_with(None)
    }

    fn step(&mut self, dt: f32, position: DVec3) -> Vec3 {
        self.springs.step(&self.fit, dt, (position, Quat::IDENTITY, 1.0), &mut self.palette, self.first_slot);
        self.swing()
    }

    /// The swing in each frame of three seconds of walking towards +X.
    fn walk(&mut self, from: DVec3, dt: f32) -> Vec<Vec3> {
        let frames = 0..(3.0 / dt) as u32;
        frames.map(|frame| self.step(dt, from + DVec3::X * 1.5 * f64::from(frame) * f64::from(dt))).collect()
    }
}

#[test]
fn a_chain_takes_a_slot_for_each_joint_but_its_tip_up_to_twelve() {
    assert_eq!([1, 4, 12, 20].map(|joints| Ponytail::new(joints, LOOSE).fit.spring_slots()), [0, 3, 11, 11]);
    assert_near(Ponytail::new(20, LOOSE).swing(), Vec3::ZERO, 1e-6);
}

#[test]
fn a_chain_trails_behind_a_walk_and_settles_after_it() {
    let mut ponytail = Ponytail::new(4, LOOSE);
    let swing = *ponytail.walk(DVec3::ZERO, FRAME).last().unwrap();
    assert!(swing.x < -0.1, "{swing}");
    let joints: Vec<_> = ponytail.palette[ponytail.first_slot..].iter().map(JointMatrix::translation).collect();
    assert!(joints.windows(2).all(|bone| (bone[0].distance(bone[1]) - 0.1).abs() < 1e-5));
    let settled = (0..300).map(|_| ponytail.step(FRAME, DVec3::X * 4.5)).last().unwrap();
    assert_near(settled, Vec3::ZERO, 1e-4);
}

#[test]
fn gravity_acts_in_world_space() {
    let mut ponytail = Ponytail::new(2, SpringSettings::new(0.0, 0.5, 1.0, Vec3::NEG_Y * 9.0));
    let on_its_side = (DVec3::ZERO, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2), 2.0);
    for _ in 0..300 {
        ponytail.springs.step(&ponytail.fit, FRAME, on_its_side, &mut ponytail.palette, ponytail.first_slot);
    }
    assert_near(ponytail.swing(), Vec3::new(-0.1, 0.0, 0.1), 1e-4);
}

#[test]
fn the_swing_is_steady_and_the_same_at_any_frame_rate_and_place() {
    let expected = *Ponytail::new(4, LOOSE).walk(DVec3::ZERO, FRAME).last().unwrap();
    for (from, rate) in [(DVec3::ZERO, 144.0), (DVec3::ZERO, 23.0), (DVec3::splat(1e8), 60.0)] {
        for &swing in Ponytail::new(4, LOOSE).walk(from, 1.0 / rate).iter().rev().take(10) {
            assert_near(swing, expected, 1e-3);
        }
    }
}

#[test]
fn teleports_and_long_frames_put_a_chain_at_rest() {
    for (dt, to) in [(FRAME, 500.0), (0.5, 4.5), (f32::NAN, 4.5), (-1.0, 4.5)] {
        let mut ponytail = Ponytail::new(4, LOOSE);
        ponytail.walk(DVec3::ZERO, FRAME);
        assert_near(ponytail.step(dt, DVec3::X * to), Vec3::ZERO, 1e-6);
        assert_near(ponytail.step(FRAME, DVec3::X * to), Vec3::ZERO, 1e-6);
    }
}

#[test]
fn wild_settings_and_motion_stay_within_the_overhang() {
    let mut random = seeded(1);
    for settings in
        [SpringSettings::new(f32::NAN, -5.0, 1e30, Vec3::NAN), SpringSettings::new(0.0, 0.0, 2.0, Vec3::ZERO)]
    {
        let mut ponytail = Ponytail::new(12, settings);
        let head = ponytail.palette[figure_rig().find("Head").unwrap()].translation();
        for frame in 0..500 {
            let place = (random_vector(&mut random).as_dvec3(), random_rotation(&mut random), (frame % 3) as f32);
            let dt = random.random_range(0.0..0.06);
            ponytail.springs.step(&ponytail.fit, dt, place, &mut ponytail.palette, ponytail.first_slot);
            let distance = ponytail.tip_with(Some(ponytail.first_slot)).distance(head);
            assert!(distance <= 0.25 + ponytail.fit.overhang(), "{distance} m in frame {frame}");
        }
    }
}
