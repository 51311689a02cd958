//! Counts and offsets around every limit that a backend might trip on.

use throng_core::LEVEL_COUNT;
use throng_core::backend::{MAX_PARTS, Part};

use super::arithmetic::skin_clouds;
use super::case::Cases;
use crate::failure::{Checked, require};
use crate::fixtures::matrices::rigid;
use crate::fixtures::meshes::{Cloud, ball};
use crate::script::{GUARD_TILE, PLAIN, Script};
use crate::trial::Trial;

/// More than the 65,535 workgroups that Vulkan guarantees along one axis.
const MANY: u32 = 70_000;

/// The cases that need a large GVB, each with a number of vertices that is enough.
pub(crate) const OFFSETS: [(&str, u32); 2] =
    [("offsets/past-128-mib", (1 << 23) + 16 * GUARD_TILE), ("offsets/past-24-bits", (1 << 24) + 16 * GUARD_TILE)];

pub(super) fn add(cases: &mut Cases) {
    let mut add_counts = |name: String, counts: Vec<u32>| {
        let kinds = |count| [Cloud::of(count), Cloud { joints: 1, has_tangents: false, ..Cloud::of(count) }];
        let clouds: Vec<_> = counts.into_iter().flat_map(kinds).collect();
        cases.exact(name, move |trial| skin_clouds(trial, &clouds, 2, rigid, rigid));
    };
    add_counts("vertices/0".into(), vec![0]);
    add_counts("vertices/1-to-49".into(), (1..=49).collect());
    for boundary in [64, 96, 128, 192, 256, 512, 1024, 2048, 4096] {
        add_counts(format!("vertices/around-{boundary}"), vec![boundary - 1, boundary, boundary + 1]);
    }
    cases.exact("vertices/past-65536", |trial| skin_clouds(trial, &[Cloud::of(65_537)], 1, rigid, rigid));
    cases.exact("vertices/levels-of-detail", levels_of_detail);

    cases.exact("regions/adjacent", adjacent_regions);
    cases.exact("regions/no-work", no_work);
    // Whether a vertex takes 20 bytes, or 16 and 4 in two planes.
    cases.exact(OFFSETS[0].0, |trial| across(trial, &[(128 << 20) / 20, (128 << 20) / 16]));
    cases.exact(OFFSETS[1].0, |trial| across(trial, &[1 << 24]));
    cases.exact("workgroups/70000-jobs", |trial| many_parts(trial, MANY, 1));
    cases.exact("workgroups/70000-parts", |trial| many_parts(trial, MANY.div_ceil(MAX_PARTS as u32), MAX_PARTS as u32));
}

/// A coarser level must write its prefix of the region, and nothing after it.
fn levels_of_detail(trial: &mut Trial<'_>) -> Checked {
    let mesh = ball(24, false)?;
    require!(mesh.vertex_count(LEVEL_COUNT - 1) < mesh.vertex_count(0) / 4, "the ball has no coarse levels");
    let mut script = Script::guarded(trial, mesh.vertex_count(0) + 100)?;
    let binding = script.bind(&mut trial.dice, &mesh, rigid);
    (0..LEVEL_COUNT).rev().chain(1..LEVEL_COUNT).try_for_each(|level| {
        script.dress(0, level, vec![Part::new(binding, PLAIN, 33)]);
        script.pose(&mut trial.dice, 0, 2, rigid);
        script.check(trial)
    })
}

/// Regions fill the GVB from its first vertex to its last, and each frame skins only some of them.
fn adjacent_regions(trial: &mut Trial<'_>) -> Checked {
    const AVATARS: usize = 12;
    let counts: Vec<u32> = (0..60).map(|_| 1 + trial.dice.below(200)).collect();
    let mut script = Script::new(counts.iter().sum());
    let (mut outfits, mut end) = (vec![Vec::new(); AVATARS], 0);
    for (index, count) in counts.into_iter().enumerate() {
        let mesh = Cloud::of(count).build(&mut trial.dice)?;
        outfits[index % AVATARS].push(Part::new(script.bind(&mut trial.dice, &mesh, rigid), PLAIN, end));
        end += count;
    }
    (0..).zip(outfits).for_each(|(slot, parts)| script.dress(slot, 0, parts));
    (0..10).try_for_each(|frame| {
        for slot in 0..AVATARS as u32 {
            if frame == 0 || trial.dice.percent(40) {
                script.pose(&mut trial.dice, slot, Cloud::USUAL.joints, rigid);
            }
        }
        script.check(trial)
    })
}

/// An empty GVB, an empty frame, an avatar with no parts and parts with no job change nothing.
fn no_work(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::new(0);
    script.dress(0, 0, Vec::new());
    script.pose(&mut trial.dice, 0, 0, rigid);
    script.glance([0])?;
    script.send(trial)?;
    require!(trial.backend.read_vertices(0..0)?.is_empty(), "an empty range holds vertices");

    let mut script = Script::guarded(trial, 1024)?;
    let mesh = Cloud::USUAL.build(&mut trial.dice)?;
    let binding = script.bind(&mut trial.dice, &mesh, rigid);
    script.place(1, binding, 5);
    script.dress(0, 0, Vec::new());
    script.pose(&mut trial.dice, 0, 3, rigid);
    script.check(trial)?;
    script.place(1, binding, 300);
    script.send(trial)?;
    script.check(trial)
}

/// Regions before, across and after each boundary. Guards lie around them, and where a wrapped offset would land.
fn across(trial: &mut Trial<'_>, boundaries: &[u32]) -> Checked {
    const REACH: u32 = 8 * GUARD_TILE;
    let last = boundaries.iter().fold(0, |last, &boundary| last.max(boundary));
    let mut script = Script::new((last + REACH).next_multiple_of(GUARD_TILE));
    script.guard(trial, 0..REACH)?;
    boundaries.iter().try_for_each(|boundary| script.guard(trial, boundary - REACH..boundary + REACH))?;
    let mesh = Cloud::USUAL.build(&mut trial.dice)?;
    let binding = script.bind(&mut trial.dice, &mesh, rigid);
    for (slot, first) in (0..).zip(boundaries.iter().flat_map(|&at| [at - 1301, at - 351, at + 601])) {
        script.place(slot, binding, first);
        script.pose(&mut trial.dice, slot, Cloud::USUAL.joints, rigid);
    }
    script.check(trial)
}

/// Parts of three vertices, with a guard vertex after each.
fn many_parts(trial: &mut Trial<'_>, avatars: u32, parts: u32) -> Checked {
    let mut script = Script::guarded(trial, 4 * avatars * parts)?;
    let mut bindings = Vec::new();
    for _ in 0..7 {
        let mesh = Cloud { joints: 2, ..Cloud::of(3) }.build(&mut trial.dice)?;
        bindings.push(script.bind(&mut trial.dice, &mesh, rigid));
    }
    for slot in 0..avatars {
        let part = |index| Part::new(trial.dice.pick(&bindings), PLAIN, 4 * (slot * parts + index));
        script.dress(slot, 0, (0..parts).map(part).collect());
        script.pose(&mut trial.dice, slot, 2, rigid);
    }
    script.check(trial)
}
