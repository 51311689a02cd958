//! A host adjusts or replaces a pose.

use super::*;

fn adjusted(rig: &Rig, layers: &Layers<'_>, mut adjust: impl FnMut(&mut Pose<'_>)) -> Vec<JointMatrix> {
    let mut matrices = vec![JointMatrix::IDENTITY; rig.len(JointTier::Full)];
    Scratch::new().pose_adjusted(rig, layers, JointTier::Full, &mut adjust, &mut matrices);
    matrices
}

#[test]
fn looking_at_a_pose_changes_no_bit() {
    let rig = figure_rig();
    let clip = bake(random_clip(&mut seeded(1)), &rig);
    let layers = Layers::single(&clip, 0.8);
    let expected = pose(&rig, &layers);
    let look = |pose: &mut Pose<'_>| {
        for (joint, matrix) in expected.iter().enumerate() {
            assert_near(pose.model(joint).transform_point(Vec3::ONE), matrix.transform_point(Vec3::ONE), 1e-5);
        }
    };
    assert_eq!(adjusted(&rig, &layers, look), expected);
}

#[test]
fn a_turn_is_in_avatar_space_even_under_a_mirror() {
    let (rig, turn) = (figure_rig(), Quat::from_rotation_y(0.7));
    let [arm, hand] = ["Arm", "Hand"].map(|name| rig.find(name).unwrap());
    for scale in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)] {
        let bend = |pose: &mut Pose<'_>| {
            let rotation = Quat::from_rotation_x(0.5);
            pose.set_local(pose.find("Spine").unwrap(), JointTransform { rotation, scale, ..at(0.0, 9.0, 0.0) });
        };
        let before = adjusted(&rig, &Layers::default(), bend);
        let after = adjusted(&rig, &Layers::default(), |pose| {
            bend(pose);
            pose.turn(arm, turn);
        });
        let limb = |matrices: &[JointMatrix]| matrices[hand].translation() - matrices[arm].translation();
        assert_near(limb(&after), turn * limb(&before), 1e-5);
    }
}

#[test]
fn a_host_can_supply_the_whole_pose() {
    let (rig, skeleton) = (figure_rig(), figure());
    let clip = bake(random_clip(&mut seeded(2)), &rig);
    let supplied = adjusted(&rig, &Layers::single(&clip, 0.8), |pose| {
        for joint in 0..pose.joint_count() {
            pose.set_local(joint, skeleton.rest(skeleton.find(pose.name(joint)).unwrap()));
        }
    });
    assert_eq!(supplied, pose(&rig, &Layers::default()));
}

#[test]
fn nothing_a_host_writes_makes_a_matrix_infinite() {
    let rig = figure_rig();
    let ignored = adjusted(&rig, &Layers::default(), |pose| {
        pose.set_local(1, at(f32::NAN, 0.0, 0.0));
        pose.turn(2, Quat::NAN);
    });
    assert_eq!(ignored, pose(&rig, &Layers::default()));
    let huge = JointTransform { scale: Vec3::MAX, ..JointTransform::IDENTITY };
    let overflowed = adjusted(&rig, &Layers::default(), |pose| (0..4).for_each(|joint| pose.set_local(joint, huge)));
    assert!(overflowed.iter().flat_map(|matrix| matrix.0).all(f32::is_finite));
}
