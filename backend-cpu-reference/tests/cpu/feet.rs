//! Planted feet stay still, and hosts hear them land.

use throng_core::glam::DVec3;
use throng_core::*;

use crate::bodies::{Body, bodies, with_decentraland_gaits};

const DT: f32 = 1.0 / 120.0;
/// Velocities in the avatar's space.
const WAYS: [[f64; 2]; 8] =
    [[0.0, 0.7], [0.0, 1.5], [0.0, 3.0], [0.0, 5.0], [0.0, 10.0], [0.0, -1.2], [1.2, 0.0], [-1.2, 0.0]];

/// Walks for a second, and then gives both toes in each frame of three more, with the events of that frame.
fn walk(body: &mut Body, [x, z]: [f64; 2]) -> Vec<([DVec3; 2], Vec<Event>)> {
    let velocity = body.transform.rotation.as_dquat() * DVec3::new(x, 0.0, z);
    body.crowd.set_motion(body.avatar, Motion::new(velocity.as_vec3(), true)).unwrap();
    let step = |_| {
        body.transform.position += velocity * f64::from(DT);
        body.crowd.set_transform(body.avatar, body.transform).unwrap();
        body.crowd.update(DT);
        // The robot's ankles are on its soles, and its feet are rigid.
        let has_toes = !body.name.contains("robot") && body.crowd.bone(body.avatar, Bone::LeftToes).is_ok();
        let toes = if has_toes { [Bone::LeftToes, Bone::RightToes] } else { [Bone::LeftFoot, Bone::RightFoot] };
        (toes.map(|toe| body.at(toe)), body.crowd.drain_events())
    };
    (0..480).map(step).collect::<Vec<_>>().split_off(120)
}

/// The mean speed of the toes while they are within a hundredth of the body's size of their lowest.
fn slide(frames: &[([DVec3; 2], Vec<Event>)], size: f64) -> f64 {
    let mut speeds = Vec::new();
    for side in 0..2 {
        let path: Vec<_> = frames.iter().map(|(toes, _)| toes[side]).collect();
        let floor = path.iter().map(|toe| toe.y).fold(f64::INFINITY, f64::min) + 0.01 * size;
        let planted = path.windows(2).filter(|pair| pair[0].y.max(pair[1].y) < floor);
        speeds.extend(planted.map(|pair| (pair[1] - pair[0]).with_y(0.0).length() / f64::from(DT)));
    }
    speeds.iter().sum::<f64>() / speeds.len() as f64
}

#[test]
fn a_planted_toe_barely_slides_at_any_speed_in_any_direction() {
    let mut faults = Vec::new();
    for mut body in bodies().chain(with_decentraland_gaits()) {
        for way in WAYS {
            let (speed, slide) = (way[0].hypot(way[1]), slide(&walk(&mut body, way), body.size));
            // A foot that cannot roll over its toes rocks on its heel in a slow walk.
            let share = if body.name.contains("robot") && speed < 2.0 { 0.5 } else { 0.15 };
            if slide.is_nan() || slide > (share * speed).max(0.15) {
                faults.push(format!("{} at {way:?} slides at {slide:.2} m/s", body.name));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn each_foot_is_heard_once_in_a_stride_where_it_lands_and_not_while_standing() {
    for mut body in bodies().chain(with_decentraland_gaits()) {
        body.crowd.set_cues(body.avatar, Some(Cues::new().with_footsteps())).unwrap();
        for way in WAYS {
            let (frames, mut feet) = (walk(&mut body, way), Vec::new());
            let ahead = body.towards([way[0], 0.0, way[1]]);
            let lead = |frame: &([DVec3; 2], _)| (frame.0[0] - frame.0[1]).dot(ahead);
            let middle = frames.iter().map(lead).sum::<f64>() / frames.len() as f64;
            let steps = frames.windows(2).filter(|it| (lead(&it[0]) < middle) != (lead(&it[1]) < middle)).count();
            for (toes, events) in &frames {
                for event in events {
                    let Event::FootLanded { foot, position, .. } = *event else { panic!("{event:?}") };
                    let apart = position.distance(toes[usize::from(foot == Bone::RightFoot)]);
                    assert!(apart < 0.2 * body.size, "{} at {way:?}: its toe is {apart} m away", body.name);
                    feet.push(foot);
                }
            }
            let take_turns = feet.windows(2).all(|pair| pair[0] != pair[1]);
            assert!(take_turns && feet.len().abs_diff(steps) <= 1, "{} at {way:?}: {steps} steps, {feet:?}", body.name);
        }
        assert!(walk(&mut body, [0.0; 2]).iter().all(|(_, events)| events.is_empty()), "{}", body.name);
    }
}
