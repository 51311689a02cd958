//! The numbers: influences, joints, scales, and values at the edges of the format.

use throng_core::backend::{AvatarSlot, Binding, BoundJoint, JointTier, SkinJob};
use throng_core::{JointMatrix, MAX_JOINTS};

use super::case::Cases;
use crate::dice::Dice;
use crate::failure::Checked;
use crate::fixtures::matrices::{
    MakeMatrix, cancelling, extreme, identity, not_finite, of_entries, rigid, scaled, zero_or_one,
};
use crate::fixtures::meshes::Cloud;
use crate::script::Script;
use crate::trial::Trial;

/// How many poses each case tries.
const POSES: usize = 12;
/// At least this many guard vertices lie before and after each region.
const MARGIN: u32 = 130;

pub(super) fn add(cases: &mut Cases) {
    let usual = Cloud::USUAL;
    let mut add = |name: &str, cloud: Cloud, joint: MakeMatrix, inverse_bind: MakeMatrix| {
        // Backends may take other paths for meshes with no tangents, or with one joint.
        let clouds = [cloud, Cloud { has_tangents: false, ..cloud }, Cloud { joints: 1, ..cloud }];
        cases.exact(name, move |trial| skin_clouds(trial, &clouds, POSES, joint, inverse_bind));
    };
    for count in 1..=4 {
        add(&format!("influences/{count}"), Cloud { influences: [count; 2], ..usual }, rigid, rigid);
    }
    add("influences/mixed", usual, rigid, rigid);
    add("influences/faint", Cloud { weight: |dice| dice.pick(&[1.0, 3.1e-5, 6.2e-5]), ..usual }, rigid, rigid);

    add("scale/zero", usual, |dice| scaled(dice, |dice| [dice.pick(&[0.0, 0.0, 1.0]); 3]), rigid);
    add("scale/flat", usual, |dice| scaled(dice, |dice| [(); 3].map(|()| dice.pick(&[0.0, 1.0]))), identity);
    add("scale/tiny", usual, |dice| scaled(dice, |dice| [dice.of_size(-34, -8).abs(); 3]), rigid);
    let vast = Cloud { coordinate: |dice| dice.of_size(8, 20), ..usual };
    let huge: MakeMatrix = |dice| scaled(dice, |dice| [dice.of_size(8, 21).abs(); 3]);
    add("scale/huge", vast, huge, huge);
    add("scale/mirrored", usual, |dice| scaled(dice, |dice| [(); 3].map(|()| dice.sign())), rigid);
    add("scale/uneven", usual, |dice| scaled(dice, |dice| [(); 3].map(|()| dice.of_size(-10, 10).abs())), rigid);
    add("scale/centimetres", usual, |dice| scaled(dice, |_| [0.01; 3]), |dice| scaled(dice, |_| [100.0; 3]));

    let of = |number: fn(&mut Dice) -> f32| Cloud { coordinate: number, component: number, ..usual };
    let zeros: MakeMatrix = |dice| of_entries(dice, zero_or_one);
    add("numbers/signed-zeros", of(zero_or_one), zeros, zeros);
    let specks = Cloud { coordinate: |dice| dice.of_size(-32, -26), ..usual };
    let denormal: MakeMatrix =
        |dice| of_entries(dice, |dice| if dice.percent(50) { dice.of_size(-149, -120) } else { dice.of_size(-32, 1) });
    add("numbers/denormal-inputs", specks, denormal, denormal);
    let faint = Cloud { weight: |dice| dice.pick(&[1.0, 3.1e-5]), ..specks };
    add("numbers/near-denormal-results", faint, |dice| of_entries(dice, |dice| dice.of_size(-31, -28)), identity);
    let cancels: MakeMatrix = |dice| of_entries(dice, cancelling);
    add("numbers/cancelling", Cloud { weight: |_| 1.0, ..of(cancelling) }, cancels, cancels);
    let extremes: MakeMatrix = |dice| of_entries(dice, extreme);
    add("numbers/range-ends", of(extreme), extremes, extremes);
    let untamed: MakeMatrix = |dice| of_entries(dice, not_finite);
    add("numbers/not-finite", usual, untamed, untamed);
    // Equal weights on opposite matrices leave directions of no length, or of rounding errors alone.
    let opposed = Cloud { influences: [2; 2], weight: |_| 1.0, ..of(zero_or_one) };
    add("numbers/degenerate-normals", opposed, opposite_or_nearly, identity);

    for joints in [1, 2, 3, 16, 17, 32, 33, 42, 43, 62, 64, 65, 85, 86, 128, 129, 255, 256] {
        let cloud = Cloud { joints, ..usual };
        cases.exact(format!("joints/{joints}"), move |trial| skin_clouds(trial, &[cloud], POSES, rigid, rigid));
    }
    let every_count: Vec<_> =
        (1..=MAX_JOINTS as u16).map(|joints| Cloud { joints, ..Cloud::of(joints.into()) }).collect();
    cases.exact("joints/every-count", move |trial| skin_clouds(trial, &every_count, 1, rigid, rigid));
    cases.exact("joints/slots-and-tiers", slots_and_tiers);
}

fn opposite_or_nearly(dice: &mut Dice) -> JointMatrix {
    let size = dice.sign() * dice.pick(&[1.0, 1.0, 1.0_f32.next_up()]);
    JointMatrix(JointMatrix::IDENTITY.0.map(|entry| entry * size))
}

/// Gives each cloud an avatar and a guarded region at an odd offset, and checks several poses.
pub(super) fn skin_clouds(
    trial: &mut Trial<'_>,
    clouds: &[Cloud],
    poses: usize,
    joint: MakeMatrix,
    inverse_bind: MakeMatrix,
) -> Checked {
    let room: u32 = clouds.iter().map(|cloud| cloud.vertices + MARGIN + 16).sum();
    let mut script = Script::guarded(trial, room + MARGIN)?;
    let mut end = 0;
    for (slot, cloud) in (0..).zip(clouds) {
        let (first, mesh) = (end + MARGIN + trial.dice.below(16), cloud.build(&mut trial.dice)?);
        let binding = script.bind(&mut trial.dice, &mesh, inverse_bind);
        script.place(slot, binding, first);
        end = first + cloud.vertices;
    }
    (0..poses).try_for_each(|_| {
        (0..).zip(clouds).for_each(|(slot, cloud)| script.pose(&mut trial.dice, slot, cloud.joints, joint));
        script.check(trial)
    })
}

/// Bindings that scatter and repeat slots, differently in each tier; and jobs whose joints overlap, out of order.
fn slots_and_tiers(trial: &mut Trial<'_>) -> Checked {
    const AVATARS: u32 = 6;
    const REDUCED_SLOTS: u16 = 9;
    let mut script = Script::guarded(trial, AVATARS * 1000)?;
    for slot in 0..AVATARS {
        let dice = &mut trial.dice;
        let mesh = Cloud { joints: 21 + slot as u16, ..Cloud::USUAL }.build(dice)?;
        let [full, reduced] = [MAX_JOINTS as u32, REDUCED_SLOTS.into()].map(|slots| {
            let joint = |_| BoundJoint { slot: dice.below(slots) as u16, inverse_bind: rigid(dice) };
            mesh.source_joints().iter().map(joint).collect()
        });
        let binding = script.store(&mesh, |handle| Binding::new(handle, full).with_reduced(reduced));
        script.place(slot, binding, 1000 * slot + 7);
    }
    (0..POSES).try_for_each(|_| {
        let dice = &mut trial.dice;
        script.frame.joints.extend((0..300).map(|_| rigid(dice)));
        for slot in 0..AVATARS {
            let (tier, count) = dice.pick(&[(JointTier::Full, MAX_JOINTS as u16), (JointTier::Reduced, REDUCED_SLOTS)]);
            let first = dice.below(301 - u32::from(count));
            script.frame.skin_jobs.push(SkinJob::new(AvatarSlot(slot), tier, first, count));
        }
        dice.shuffle(&mut script.frame.skin_jobs);
        script.check(trial)
    })
}
