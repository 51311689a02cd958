//! Morph targets: their numbers, and whose weights apply when.

use std::sync::Arc;

use throng_core::Mesh;
use throng_core::backend::{AvatarSlot, Colors, Command, Part};

use super::case::Cases;
use crate::dice::Dice;
use crate::failure::Checked;
use crate::fixtures::matrices::{cancelling, extreme, not_finite, rigid, zero_or_one};
use crate::fixtures::meshes::Cloud;
use crate::script::{PLAIN, Script};
use crate::trial::Trial;

type Number = fn(&mut Dice) -> f32;

const MORPHED: Cloud = Cloud { morph_targets: 5, ..Cloud::USUAL };
/// Guard vertices between regions.
const MARGIN: u32 = 131;

pub(super) fn add(cases: &mut Cases) {
    let mut add = |name: &str, cloud: Cloud, weight: Number| {
        let clouds = [cloud, Cloud { has_tangents: false, ..cloud }, Cloud { joints: 1, ..cloud }];
        cases.exact(format!("morphs/{name}"), move |trial| morph_clouds(trial, &clouds, weight));
    };
    let of = |number: Number| Cloud { coordinate: number, component: number, ..MORPHED };
    add("weights", MORPHED, everyday);
    add("many-targets", Cloud { morph_targets: 300, vertices: 150, joints: 70, ..MORPHED }, everyday);
    add("many-vertices", Cloud { vertices: 4500, ..MORPHED }, everyday);
    add("signed-zeros", of(zero_or_one), zero_or_one);
    add("cancelling", of(cancelling), cancelling);
    add("range-ends", of(extreme), extreme);
    add("near-denormal", of(|dice| dice.of_size(-32, -26)), |dice| dice.of_size(-32, -26));
    add("not-finite", MORPHED, not_finite);
    cases.exact("morphs/lifetime", lifetime);
}

fn everyday(dice: &mut Dice) -> f32 {
    if dice.percent(40) { 0.0 } else { dice.between(-0.5, 1.5) }
}

fn weigh(script: &mut Script, dice: &mut Dice, slot: u32, targets: usize, weight: Number) {
    script.push(Command::SetMorphWeights(AvatarSlot(slot), (0..targets).map(|_| weight(dice)).collect()));
}

/// Two avatars wear each cloud, with weights of their own.
fn morph_clouds(trial: &mut Trial<'_>, clouds: &[Cloud], weight: Number) -> Checked {
    let room = clouds[0].vertices + MARGIN;
    let mut script = Script::guarded(trial, 2 * clouds.len() as u32 * room + MARGIN)?;
    for (pair, cloud) in (0..).zip(clouds) {
        let mesh = cloud.build(&mut trial.dice)?;
        let binding = script.bind(&mut trial.dice, &mesh, rigid);
        (2 * pair..2 * pair + 2).for_each(|slot| script.place(slot, binding, MARGIN + slot * room));
    }
    (0..6).try_for_each(|_| {
        for (slot, cloud) in (0..).zip(clouds.iter().flat_map(|cloud| [cloud; 2])) {
            weigh(&mut script, &mut trial.dice, slot, cloud.morph_targets, weight);
            script.pose(&mut trial.dice, slot, cloud.joints, rigid);
        }
        script.check(trial)
    })
}

/// Weights last until they, the parts or the avatar are replaced, and each part takes its own share of them.
fn lifetime(trial: &mut Trial<'_>) -> Checked {
    const ROOM: u32 = 1000;
    let mut script = Script::guarded(trial, 4 * ROOM)?;
    for level in [0, 9, 0] {
        // A part with no vertices has weights, but no work.
        let clouds = [(3, 700), (0, 300), (2, 0), (7, 500)].map(|(morph_targets, vertices)| Cloud {
            morph_targets,
            vertices,
            ..MORPHED
        });
        let meshes: Vec<Arc<Mesh>> = clouds.iter().map(|cloud| cloud.build(&mut trial.dice)).collect::<Checked<_>>()?;
        let targets = meshes.iter().map(|mesh| mesh.morphs().target_count()).sum();
        let part = |(index, mesh)| Part::new(script.bind(&mut trial.dice, mesh, rigid), PLAIN, index * ROOM + 3);
        let parts: Vec<_> = (0..).zip(&meshes).map(part).collect();
        script.dress(0, level, parts.clone());
        for step in 0..8 {
            match step {
                1 | 4 | 6 => weigh(&mut script, &mut trial.dice, 0, targets, Dice::signed),
                2 => script.push(Command::SetColors(AvatarSlot(0), Colors::WHITE)),
                5 => script.dress(0, level, parts.iter().rev().copied().collect()),
                7 => weigh(&mut script, &mut trial.dice, 0, 0, Dice::signed),
                _ => {}
            }
            script.pose(&mut trial.dice, 0, MORPHED.joints, rigid);
            script.check(trial)?;
        }
        weigh(&mut script, &mut trial.dice, 0, targets, Dice::signed);
        script.send(trial)?;
        script.push(Command::RemoveAvatar(AvatarSlot(0)));
        meshes.iter().for_each(|_| script.unstore());
    }
    Ok(())
}
