//! Envelopes hold every pose.

use super::*;

/// How far the skin that [`BONES`] describes gets from the centre, tried in random directions.
fn farthest_skin(rig: &Rig, matrices: &[JointMatrix], center: Vec3, random: &mut ChaCha8Rng) -> f32 {
    let distances = BONES.map(|(name, _, _, reach)| {
        let point = random_vector(random).normalize() * reach;
        matrices[rig.find(name).unwrap()].transform_point(point).distance(center)
    });
    distances.into_iter().fold(0.0, f32::max)
}

#[test]
fn the_envelope_holds_through_random_lives() {
    let rig = figure_rig();
    for mut random in (0..6).map(seeded) {
        // Each clip stretches another bone, so a blend can reach farther than any one clip.
        let stretch = |name| new_clip().translation(joint(name), Interpolation::Step, vec![1.0], vec![Vec3::X * 300.0]);
        let mut clips = ["Leg", "Spine", "Hips", "Hand"].map(|name| bake(stretch(name), &rig)).to_vec();
        clips.extend((0..2).map(|_| bake(random_clip(&mut random), &rig)));
        let pick = |random: &mut ChaCha8Rng| clips[random.random_range(0..clips.len())].clone();
        let gaits = Gait::ALL.map(|gait| (gait == Gait::Walk).then(|| pick(&mut random)));
        let locomotion = Locomotion::new(rig.clone(), gaits, GAIT_SPEEDS);
        let mut actor = Actor { rig: rig.clone(), locomotion, animator: Animator::new(0.3) };
        let mut movement = Movement::STILL;
        for _ in 0..1000 {
            match random.random_range(0..40) {
                0 | 1 => _ = actor.animator.start_emote(pick(&mut random), ClipRole::Emote, Play::ONCE),
                2 | 3 => _ = actor.animator.start_emote(pick(&mut random), ClipRole::UpperBodyEmote, Play::ONCE),
                4 => actor
                    .animator
                    .set_clip(ClipRole::Playback, Some((pick(&mut random), Play { looping: true, ..Play::ONCE }))),
                5 => actor.animator.set_clip(ClipRole::Playback, None),
                6 => movement = moving(random.random_range(0.0..12.0)),
                7 => movement = airborne(random.random_range(-9.0..5.0)),
                8..12 => movement = Movement::STILL,
                12 | 13 => {
                    let (weight, is_additive, looping) = (random.random(), random.random(), random.random());
                    let play = Play { weight, is_additive, looping, fade_seconds: 0.2, ..Play::ONCE };
                    let role = ClipRole::Layer(random.random_range(0..2));
                    actor.animator.set_clip(role, Some((pick(&mut random), play)).filter(|_| random.random()));
                }
                _ => {}
            }
            actor.advance(random.random_range(0.0..0.06), movement);
            let envelope = actor.animator.envelope(&actor.locomotion);
            let farthest = farthest_skin(&rig, &actor.pose(), envelope.center, &mut random);
            assert!(farthest <= envelope.radius, "{farthest} is outside {envelope:?}");
        }
    }
}

#[test]
fn the_envelope_follows_an_animated_root() {
    let rig = figure_rig();
    let turns = vec![figure().rest(0).rotation, Quat::from_rotation_x(-1.5)];
    let clip = bake(new_clip().rotation(0, Interpolation::Linear, vec![0.0, 1.0], turns), &rig);
    let Envelope { center, radius, .. } = clip.envelope();
    let farthest = farthest_skin(&rig, &pose(&rig, &Layers::single(&clip, 1.0)), center, &mut seeded(0));
    assert!(2.5 < farthest && farthest <= radius, "{farthest} against {radius}");
}

#[test]
fn a_still_figure_has_a_snug_envelope_round_its_hips() {
    let envelope = bake(new_clip(), &figure_rig()).envelope();
    assert_near(envelope.center, Vec3::Y, 1e-6);
    assert!((1.32..1.33).contains(&envelope.radius), "{envelope:?}");
    assert!(envelope.speed == 0.0 && envelope.fold_error < 1e-6 && envelope.growth < 1.01, "{envelope:?}");
}

#[test]
fn speed_and_growth_are_measured() {
    let mut actor = Actor::new();
    let glide = new_clip().translation(0, Interpolation::Linear, vec![0.0, 2.0], vec![Vec3::ZERO, Vec3::X * 6.0]);
    let clip = bake(glide.scale(joint("Head"), Interpolation::Step, vec![0.0], vec![Vec3::splat(3.0)]), &actor.rig);
    actor.animator.set_clip(ClipRole::Playback, Some((clip, Play { speed: -0.5, ..Play::ONCE })));
    let envelope = actor.animator.envelope(&actor.locomotion);
    assert!((envelope.speed - 1.5).abs() < 1e-3 && (envelope.growth - 3.0).abs() < 1e-2, "{envelope:?}");
}
