//! Motion vectors lead from each pixel to where the same point was in the frame before.

use std::sync::Arc;

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::backend::{AvatarSlot, Command, JointTier, ViewDraw};
use throng_core::glam::{DVec3, Quat, Vec2, Vec3};
use throng_core::*;
use throng_cpu::CpuBackend;

use crate::stage::{Stage, flat_view, paint, square};

const SIZE: [u32; 2] = [480, 270];
const STEP: f32 = 1.0 / 30.0;

struct Film {
    crowd: Crowd,
    avatars: Vec<Avatar>,
    backend: CpuBackend,
    /// The last frame's pixels and jitter.
    before: (Vec<OutputPixel>, Vec2),
    /// The pixels seen, and those that are unlike the last frame's: where motion leads, and on the spot.
    counts: [usize; 3],
}

impl Film {
    fn new(change: impl FnOnce(&mut Settings)) -> Self {
        let (source, mut settings) = (BuiltinSource::new(&Importer::default()), Settings::default());
        change(&mut settings);
        let outfits = RandomOutfits::new(&source.catalog());
        let mut crowd = Crowd::new(Arc::new(source), settings);
        let mut style = Style::default();
        style.outline_width = 0.0;
        crowd.set_style(style);
        let dancer = |index: u32| {
            let place = DVec3::new(f64::from(index % 12) * 1.3 - 7.0, f64::from(index / 12) * 2.1, 0.0);
            let avatar = crowd.spawn(outfits.avatar(3, index.into()), Transform::at(place)).unwrap();
            let dance = Playback::emote(Urn::emote("dance").unwrap()).at(index as f32 * 0.37).with_fade(0.0);
            crowd.set_playback(avatar, Some(dance.looping(true))).map(|()| avatar).unwrap()
        };
        let avatars = (0..48).map(dancer).collect();
        let mut film = Self { crowd, avatars, backend: CpuBackend::new(), before: Default::default(), counts: [0; 3] };
        film.crowd.set_views(&[camera(DVec3::ZERO)]);
        film.crowd.settle();
        film.shoot(DVec3::ZERO, STEP);
        film
    }

    fn shoot(&mut self, offset: DVec3, dt: f32) -> Stats {
        let jitter = if self.before.1.x > 0.0 { Vec2::new(-0.45, 0.4) } else { Vec2::new(0.45, -0.4) };
        self.crowd.set_views(&[camera(offset).with_jitter(jitter.into())]);
        self.backend.execute(self.crowd.update(dt)).unwrap();
        let (pixels, size) = (self.backend.read_outputs(0).unwrap(), Vec2::from(SIZE.map(|side| side as f32)));
        let (before, old_jitter) = &self.before;
        for (index, pixel) in (0..).zip(&pixels).filter(|(_, pixel)| pixel.avatar.is_some() && !before.is_empty()) {
            let place = Vec2::new((index % SIZE[0]) as f32, (index / SIZE[0]) as f32) - jitter + *old_jitter;
            // The point lay between four pixels' middles.
            let is_lost = |place: Vec2| {
                let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| place + corner);
                let around = around.iter().filter_map(|at| before.get((at.y.floor() * size.x + at.x.floor()) as usize));
                let albedos = around.filter(|old| old.avatar == pixel.avatar).map(|old| old.albedo);
                let low = albedos.clone().fold(Vec3::INFINITY, Vec3::min);
                let high = albedos.fold(Vec3::NEG_INFINITY, Vec3::max);
                (low - pixel.albedo).max(pixel.albedo - high).max_element() > 0.03
            };
            let lost = [true, is_lost(place - pixel.motion * size), is_lost(place)];
            self.counts.iter_mut().zip(lost).for_each(|(count, is_lost)| *count += usize::from(is_lost));
        }
        self.before = (pixels, jitter);
        self.crowd.stats()
    }

    /// What remains lost has come into sight, or is finer than a pixel.
    #[track_caller]
    fn assert_reprojects(&mut self) {
        let [seen, lost, lost_on_the_spot] = std::mem::take(&mut self.counts);
        assert!(lost * 7 < seen && lost * 5 < lost_on_the_spot, "{lost} and {lost_on_the_spot} of {seen}");
    }
}

fn camera(offset: DVec3) -> View {
    let middle = DVec3::new(0.0, 4.0, 0.0);
    View::perspective(middle + DVec3::Z * 6.0 + offset, middle, 0.8, SIZE).unwrap().with_motion(0).with_outputs()
}

#[test]
fn dancers_and_walkers_reproject() {
    let mut film = Film::new(|_| {});
    (0..4).for_each(|_| _ = film.shoot(DVec3::ZERO, 3.0 * STEP));
    film.assert_reprojects();
    for &avatar in &film.avatars {
        let place = film.crowd.transform(avatar).unwrap().position + DVec3::X * 0.1;
        film.crowd.set_transform(avatar, Transform::at(place).with_rotation(Quat::from_rotation_y(0.1))).unwrap();
    }
    film.shoot(DVec3::ZERO, STEP);
    film.assert_reprojects();
}

#[test]
fn a_moving_camera_reprojects_across_level_changes_and_skipped_poses() {
    let (mut film, mut changes, mut skipped) = (Film::new(|_| {}), 0, 0);
    for frame in 1..30 {
        let stats = film.shoot(DVec3::new(0.2, 0.0, 0.6) * f64::from(frame), STEP / 2.0);
        (changes, skipped) = (changes + stats.level_changes, skipped + stats.visible.saturating_sub(stats.skinned));
    }
    assert!(changes > 48 && skipped > 48, "{changes} changes, and {skipped} skipped poses");
    film.assert_reprojects();
}

#[test]
fn regions_that_move_and_levels_that_change_make_no_motion() {
    let mut film = Film::new(|it| (it.defragment_threshold, it.spring_avatars, it.joint_detail) = (1, 0, false));
    film.avatars.iter().for_each(|&avatar| film.crowd.set_time_scale(avatar, 0.0).unwrap());
    (0..10).for_each(|_| _ = film.shoot(DVec3::ZERO, STEP));
    film.avatars.iter().step_by(2).for_each(|&avatar| film.crowd.despawn(avatar).unwrap());
    let close_up = View::perspective(DVec3::new(0.0, 3.0, 2.0), DVec3::Y * 3.0, 1.0, SIZE).unwrap();
    film.crowd.set_views(&[camera(DVec3::ZERO), close_up]);
    let (mut moved, mut changed) = (0, 0);
    for _ in 0..4 {
        film.backend.execute(film.crowd.update(STEP)).unwrap();
        (moved, changed) = (moved + film.crowd.stats().regions_moved, changed + film.crowd.stats().level_changes);
        let pixels = film.backend.read_outputs(0).unwrap();
        let most = pixels.iter().map(|pixel| pixel.motion.length()).fold(0.0, f32::max);
        assert!(most < 1e-5 && pixels.iter().any(|pixel| pixel.avatar.is_some()), "{most}");
    }
    assert!(moved > 20 && changed > 0, "{moved} regions, and {changed} levels");
}

#[test]
fn a_joint_a_morph_an_instance_and_the_camera_add_up_and_jitter_does_not() {
    let (mut stage, mut backend) = (Stage::new(), CpuBackend::new());
    stage.add(square(20.0, -5.0).morph_target(&[[0.0, 4.0, 0.0]; 4], &[], &[]), &paint([1.0; 4]));
    let mut motion = |stage: &mut Stage, view: View| {
        stage.frame.views = vec![ViewDraw::new(view.with_outputs(), stage.instances.clone())];
        backend.execute(&stage.frame).unwrap();
        stage.frame.advance();
        backend.read_outputs(0).unwrap()[32 * 64 + 32].motion * 64.0
    };
    assert_eq!(motion(&mut stage, flat_view(64).with_motion(1)), Vec2::ZERO);

    let mut joint = JointMatrix::IDENTITY;
    joint.0[9] = 2.0;
    stage.frame.commands.push(Command::SetMorphWeights(AvatarSlot(0), [0.75].into()));
    stage.frame.skin(AvatarSlot(0), JointTier::Full, &[joint]);
    // The instance goes 5 m to the right, and the eye 1 m.
    stage.instances[0].position = Vec3::X * 4.0;
    let view = View::orthographic(DVec3::X, DVec3::X - DVec3::Z, 64.0, 100.0, [64; 2]).unwrap();
    let moved = motion(&mut stage, view.with_motion(1).with_jitter([0.3, -0.2]));
    assert!(moved.abs_diff_eq(Vec2::new(6.0, -3.0), 1e-3), "{moved}");
    assert!(motion(&mut stage, view.with_motion(1)).length() < 1e-3, "a skipped pose is at rest");
}
