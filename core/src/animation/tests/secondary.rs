//! Constraints, and springs that a skeleton describes in full.

use glam::DVec3;

use super::people::{Person, UNREAL, rig_of};
use super::*;

const HEAVY: SpringSettings = SpringSettings::new(0.0, 0.4, 2.0, Vec3::NEG_Y);

/// The direction of a follower's axis, when its source has been turned and stands at (0, 0, 1) from it.
fn followed(kind: ConstraintKind, weight: f32, turn: Quat, axis: Vec3) -> Vec3 {
    let mut builder = SkeletonBuilder::new("pair");
    let root = builder.joint("root", None, JointTransform::IDENTITY);
    let [follower, second, source] = [("follower", 0.0), ("second", 0.0), ("source", 1.0)]
        .map(|(name, z)| builder.joint(name, Some(root), at(0.0, 0.0, z)));
    // It follows through another, which is listed after it.
    builder.constraint(Constraint::new(follower, second, ConstraintKind::Rotation, 1.0));
    builder.constraint(Constraint::new(second, source, kind, weight));
    let rig = rig_of(built(builder));
    let mut adjust = |pose: &mut Pose<'_>| {
        pose.turn(pose.find("source").unwrap(), turn);
        constrain(&rig, pose);
    };
    let mut joints = pose(&rig, &Layers::default());
    Scratch::new().pose_adjusted(&rig, &Layers::default(), JointTier::Full, &mut adjust, &mut joints);
    joints[rig.find("follower").unwrap()].transform_vector(axis)
}

#[test]
fn constraints_copy_roll_and_aim() {
    let (roll, swing) = (Quat::from_rotation_y(1.0), Quat::from_rotation_x(0.5));
    assert_near(followed(ConstraintKind::Rotation, 0.5, roll, Vec3::X), Quat::from_rotation_y(0.5) * Vec3::X, 1e-5);
    assert_near(followed(ConstraintKind::Roll(Vec3::Y), 1.0, swing * roll, Vec3::Z), roll * Vec3::Z, 1e-5);
    assert_near(followed(ConstraintKind::Aim(Vec3::NEG_X), 1.0, swing, Vec3::NEG_X), Vec3::Z, 1e-5);
}

#[test]
fn constraints_in_a_circle_and_joints_that_do_not_exist_are_refused() {
    let spoilers: [fn(&mut SkeletonBuilder); 4] = [
        |it| {
            [(1, 2), (2, 1)]
                .into_iter()
                .for_each(|(a, b)| it.constraint(Constraint::new(a, b, ConstraintKind::Rotation, 1.0)))
        },
        |it| _ = it.collider(Collider::new(99, [Vec3::ZERO; 2], 1.0, ColliderKind::Outside)),
        |it| it.spring(1, SpringLink { colliders: vec![0], ..SpringLink::new(HEAVY, Vec3::Y) }),
        |it| it.bone(Bone::Head, 99),
    ];
    for spoil in spoilers {
        let mut builder = figure_builder(str::to_owned);
        spoil(&mut builder);
        assert_eq!(builder.build(&Limits::default()).unwrap_err().asset(), "figure.glb");
    }
}

/// Where the tip of a half-metre rod ends that sticks out behind a person's head, after three seconds at `speed`.
fn rod_tip(describe: impl FnOnce(&mut SkeletonBuilder, usize), inherited: Option<SpringSettings>, speed: f64) -> Vec3 {
    let person = Person::new(UNREAL);
    let (mut builder, bones) = person.builder();
    let rod = builder.joint("rod", Some(bones[5].1), at(0.0, 0.0, -0.05));
    let tip = builder.joint("tip", Some(rod), at(0.0, 0.0, -0.5));
    describe(&mut builder, rod);
    let skeleton = built(builder);
    let rig = if inherited.is_some() { person.rig() } else { rig_of(skeleton.clone()) };
    let fit = Fit::new(
        &rig,
        None,
        &skeleton,
        &[(tip, 0.01)],
        &Vec::from_iter(inherited.map(|it| (rod, it))),
        &mut Vec::new(),
    );
    let (mut palette, mut springs) = (pose(&rig, &Layers::default()), Springs::default());
    let first = palette.len();
    palette.resize(first + fit.spring_slots(), JointMatrix::IDENTITY);
    for frame in 0..180 {
        springs.step(
            &fit,
            1.0 / 60.0,
            (DVec3::X * speed * f64::from(frame) / 60.0, Quat::IDENTITY, 1.0),
            &mut palette,
            first,
        );
    }
    let (slot, inverse_bind) = fit.bind(tip, JointMatrix::IDENTITY, JointTier::Full, Some(first));
    (palette[slot] * inverse_bind).translation()
}

#[test]
fn a_bodys_own_spring_falls_until_a_collider_stops_it() {
    let link = |colliders| SpringLink { colliders, hit_radius: 0.05, ..SpringLink::new(HEAVY, Vec3::NEG_Z * 0.5) };
    assert_near(rod_tip(|it, rod| it.spring(rod, link(vec![])), None, 0.0), Vec3::new(0.0, 1.15, -0.05), 1e-3);
    let against = |ends: [Vec3; 2], radius, kind| {
        let describe = |it: &mut SkeletonBuilder, rod| {
            let collider = it.collider(Collider::new(0, ends, radius, kind));
            it.spring(rod, link(vec![collider]));
        };
        rod_tip(describe, None, 0.0)
    };
    let (low, high) = (Vec3::new(0.0, 1.0, -0.05), Vec3::new(0.0, 1.65, -0.55));
    assert!((against([Vec3::Y * 1.4, Vec3::Y * 2.0], 0.0, ColliderKind::Plane).y - 1.45).abs() < 0.02);
    assert!((against([low - Vec3::X, low + Vec3::X], 0.3, ColliderKind::Outside).distance(low) - 0.35).abs() < 0.02);
    assert!((against([high; 2], 0.25, ColliderKind::Inside).distance(high) - 0.2).abs() < 0.02);
}

#[test]
fn a_spring_does_not_feel_the_motion_of_its_centre() {
    let sway = |center| {
        rod_tip(|it, rod| it.spring(rod, SpringLink { center, ..SpringLink::new(HEAVY, Vec3::NEG_Z * 0.5) }), None, 3.0)
            .x
    };
    assert!(sway(None) < -0.1 && sway(Some(0)).abs() < 1e-4);
}

#[test]
fn a_wearables_spring_stays_out_of_the_body() {
    let tip = rod_tip(|_, _| {}, Some(HEAVY), 0.0);
    assert!(tip.y < 1.2 && tip.z < -0.11, "{tip}");
}
