//! Saved state with real humanoids, whose feet, inverse kinematics and hair the small figure in core's tests lacks.

use std::sync::Arc;

use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

fn crowd(change: impl FnOnce(&mut Settings)) -> Crowd {
    let mut settings = Settings::default();
    change(&mut settings);
    let mut crowd = Crowd::new(Arc::new(WARDROBE.clone()), settings);
    crowd.set_views(&[View::perspective(DVec3::new(0.0, 1.0, 6.0), DVec3::Y, 1.0, [640, 640]).unwrap()]);
    crowd
}

#[test]
fn steps_goals_and_springs_replay_from_stored_state_in_a_new_crowd() {
    let step = |crowd: &mut Crowd, avatar, frame: u8| {
        let (sine, cosine) = (f32::from(frame) / 9.0).sin_cos();
        let goal = DVec3::new(sine.into(), 1.5, 2.0);
        let ik =
            Ik::new().looking_at(goal).with_left_hand(HandGoal::Point(goal)).with_ground([0.1, 0.0].map(Ground::at));
        crowd.set_motion(avatar, Motion::new(Vec3::new(sine, 0.0, cosine) * 2.0, frame % 50 < 44)).unwrap();
        crowd.set_ik(avatar, (frame % 70 < 45).then_some(ik)).unwrap();
        let joints = crowd.update(1.0 / 45.0).joints.clone();
        let steps = crowd.drain_events().into_iter().filter(|event| matches!(event, Event::FootLanded { .. }));
        (joints, steps.count())
    };
    let mut first = crowd(|_| {});
    let avatar = first
        .spawn(AvatarShape::default().with_wearable(urn("urn:throng:wearable:ponytail")), Transform::IDENTITY)
        .unwrap();
    first.set_cues(avatar, Some(Cues::new().with_footsteps())).unwrap();
    first.settle();
    for start in (0..200).step_by(25) {
        let state: CrowdState = rmp_serde::from_slice(&rmp_serde::to_vec(&first.save()).unwrap()).unwrap();
        let mut second = crowd(|_| {});
        let twin = second.restore(&state).unwrap()[0];
        for frame in start..start + 25 {
            assert!(step(&mut second, twin, frame) == step(&mut first, avatar, frame), "frame {frame}");
        }
        assert_eq!(second.stats().pools.springs, 1);
    }
}

#[test]
fn a_runner_has_the_same_bits_asleep_and_awake() {
    let [(far, asleep), (near, _)] = [0, usize::MAX].map(|far_crowd| {
        let mut crowd = crowd(|settings| settings.far_crowd = far_crowd);
        let avatar = crowd.spawn(AvatarShape::default(), Transform::IDENTITY).unwrap();
        let corners = [0.0, 30.0, -9.0].map(|x| DVec3::new(x, 0.0, x.abs() - 200.0));
        crowd.set_course(avatar, Some(Course::path(corners, 5.3).looping())).unwrap();
        crowd.settle();
        let mut frame = |number: u16| {
            crowd.update(0.01 + f32::from(number % 7) / 300.0);
            (crowd.skeleton(avatar).unwrap(), crowd.stats().asleep)
        };
        (0..900).map(&mut frame).collect::<(Vec<_>, Vec<_>)>()
    });
    assert!(far == near && asleep.iter().sum::<usize>() > 800);
}
