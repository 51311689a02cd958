//! Inverse kinematics on real rigs.

use throng_core::glam::{DMat3, DQuat, DVec3, Quat, Vec3};
use throng_core::*;

use crate::bodies::{Body, bodies};

const FEET: [Bone; 2] = [Bone::LeftFoot, Bone::RightFoot];

fn apply(body: &mut Body, ik: Ik) {
    body.crowd.set_ik(body.avatar, Some(ik)).unwrap();
    body.crowd.update(0.0);
}

fn axes(body: &Body, point: AttachPoint) -> DMat3 {
    body.crowd.attach_point(body.avatar, point).unwrap().matrix3
}

fn degrees(from: DMat3, to: DMat3) -> f64 {
    DQuat::from_mat3(&from).angle_between(DQuat::from_mat3(&to)).to_degrees()
}

#[test]
fn feet_stand_on_stairs_and_tilt_with_slopes() {
    for mut body in bodies() {
        let (level, sole, floor) = (FEET.map(|it| body.at(it)), axes(&body, AttachPoint::LeftFoot), 7.0);
        let steps = [0.08, -0.1].map(|share| (share * body.size).clamp(-0.3, 0.3));
        apply(&mut body, Ik::new().with_ground(steps.map(|step| Ground::at(floor + step))));
        for ((foot, level), step) in FEET.into_iter().zip(level).zip(steps) {
            let error = body.at(foot).distance(level + DVec3::Y * step);
            assert!(error < 0.002, "{}: {foot} is {error} m off", body.name);
        }
        assert!(degrees(sole, axes(&body, AttachPoint::LeftFoot)) < 0.5, "{}", body.name);
        let knee = body.at(Bone::LeftLowerLeg) - body.at(Bone::LeftUpperLeg).midpoint(body.at(Bone::LeftFoot));
        assert!(knee.normalize().dot(body.towards([0.0, 0.0, 1.0])) > 0.5, "{}: its knee bends to {knee}", body.name);

        for (slope, tilt) in [(20_f32, 20_f64), (60.0, 30.0)] {
            let normal = Quat::from_rotation_x(slope.to_radians()) * Vec3::Y;
            apply(&mut body, Ik::new().with_ground([Ground::at(floor).with_normal(normal); 2]));
            let error = degrees(DMat3::from_rotation_x(tilt.to_radians()) * sole, axes(&body, AttachPoint::LeftFoot));
            assert!(error < 0.5, "{}: {error}° off on a slope of {slope}°", body.name);
        }
    }
}

#[test]
fn the_head_looks_with_the_spine_as_far_as_a_neck_turns() {
    for mut body in bodies() {
        let (ahead, shoulder) = (axes(&body, AttachPoint::Head).z_axis, body.at(Bone::LeftUpperArm));
        let mut look = |direction| {
            let target = body.at(Bone::Head) + body.towards(direction) * 10.0;
            apply(&mut body, Ik::new().looking_at(target));
            let facing = axes(&body, AttachPoint::Head).z_axis;
            let error = facing.angle_between(target - body.at(Bone::Head)).to_degrees();
            (error, facing.angle_between(ahead).to_degrees(), body.at(Bone::LeftUpperArm).distance(shoulder))
        };
        let [near, far, behind] = [[1.0, 0.5, 1.0], [-1.0, 0.0, 0.0], [0.1, 0.0, -1.0]].map(&mut look);
        assert!(near.0 < 1.0 && near.2 > 0.005 * body.size, "{}: {near:?}", body.name);
        assert!((12.0..28.0).contains(&far.0) && behind.1 < 0.1, "{}: {far:?}, {behind:?}", body.name);
    }
}

#[test]
fn a_hand_points_or_holds_with_its_elbow_down() {
    for mut body in bodies() {
        let (shoulder, elbow) = (body.at(Bone::RightUpperArm), body.at(Bone::RightLowerArm));
        let Ok(hand) = body.crowd.bone(body.avatar, Bone::RightHand) else { continue };
        let length = shoulder.distance(elbow) + elbow.distance(hand.translation);
        let aim = body.towards([-0.5, 0.6, 1.0]);
        apply(&mut body, Ik::new().with_right_hand(HandGoal::Point(shoulder + aim * 20.0)));
        let errors = [body.at(Bone::RightHand) - shoulder, axes(&body, AttachPoint::RightHand).y_axis];
        assert!(errors.iter().all(|it| it.angle_between(aim).to_degrees() < 1.0), "{}: {errors:?}", body.name);

        let (place, turn) = (shoulder + body.towards([0.2, -0.1, 1.0]) * 0.7 * length, Quat::from_rotation_z(1.0));
        apply(&mut body, Ik::new().with_right_hand(HandGoal::Hold(place, Some(turn))));
        assert!(body.at(Bone::RightHand).distance(place) < 0.001, "{}", body.name);
        assert!(degrees(DMat3::from_quat(turn.as_dquat()), axes(&body, AttachPoint::RightHand)) < 0.5, "{}", body.name);
        assert!(body.at(Bone::RightLowerArm).y < place.y.min(shoulder.y), "{}", body.name);
    }
}

#[test]
fn goals_ease_in_and_out_and_fade_with_distance() {
    let [mut body, mut plain] = [(); 2].map(|()| bodies().next().unwrap());
    let target = body.at(Bone::RightUpperArm) + body.towards([0.0, 1.0, 1.0]) * 5.0;
    let ik = Ik::new().with_right_hand(HandGoal::Point(target)).with_ground([Ground::at(6.8); 2]).looking_at(target);
    let mut run = |body: &mut Body, ik| {
        body.crowd.set_ik(body.avatar, ik).unwrap();
        for _ in 0..40 {
            let before = body.at(Bone::RightHand);
            [&mut *body, &mut plain].into_iter().for_each(|it| _ = it.crowd.update(1.0 / 60.0));
            assert!(body.at(Bone::RightHand).distance(before) < 0.15, "the hand jumps");
        }
        body.at(Bone::RightHand).distance(plain.at(Bone::RightHand))
    };
    assert!(run(&mut body, Some(ik)) > 0.5);
    assert_eq!(run(&mut body, None), 0.0);

    body.crowd.set_settings(Settings::default());
    run(&mut body, Some(ik));
    let moved = [29.0, 35.0, 41.0].map(|metres| {
        let feet = body.transform.position;
        body.crowd.set_views(&[View::perspective(feet + DVec3::Z * metres, feet, 1.0, [64; 2]).unwrap()]);
        body.crowd.update(0.0);
        plain.at(Bone::Hips).y - body.at(Bone::Hips).y
    });
    assert!(DVec3::from(moved).abs_diff_eq(DVec3::new(0.2, 0.1, 0.0), 1e-3), "{moved:?}");
    assert_eq!(body.crowd.set_ik(body.avatar, Some(ik.looking_at(DVec3::NAN))), Err(CrowdError::InvalidIk));
}

#[test]
fn a_foot_follows_a_lift_with_no_lag_and_keeps_its_stair_when_the_avatar_steps_up() {
    let mut body = bodies().next().unwrap();
    apply(&mut body, Ik::new().with_ground([Ground::at(7.0); 2]));
    let ankle = body.at(Bone::LeftFoot).y - 7.0;
    for (height, ground) in [(7.17, 7.0), (7.67, 7.5), (6.67, 6.5)] {
        let position = body.transform.position.with_y(height);
        body.crowd.set_transform(body.avatar, Transform::at(position)).unwrap();
        body.crowd.set_ik(body.avatar, Some(Ik::new().with_ground([ground, height].map(Ground::at)))).unwrap();
        body.crowd.update(1.0 / 60.0);
        assert!((body.at(Bone::LeftFoot).y - ground - ankle).abs() < 0.003, "at {height}");
    }
}
