//! Changes to the GVB and the tables while earlier frames may still be running.
//!
//! Each frame skins into vertices of its own, so that one check after many frames sees the work of them all.

use throng_core::BackendError;
use throng_core::backend::{AvatarSlot, BindingHandle, Command};

use super::case::Cases;
use crate::failure::{Checked, require};
use crate::fixtures::matrices::rigid;
use crate::fixtures::meshes::Cloud;
use crate::script::Script;
use crate::trial::Trial;

/// More frames than any backend keeps in flight.
const FRAMES: u32 = 24;
const JOINTS: u16 = Cloud::USUAL.joints;

pub(super) fn add(cases: &mut Cases) {
    cases.exact("in-flight/compaction", compaction);
    cases.exact("in-flight/growth", growth);
    cases.exact("in-flight/shrinking", shrinking);
    cases.exact("in-flight/vacating", vacating);
    cases.exact("in-flight/handle-reuse", handle_reuse);
    cases.exact("in-flight/slot-reuse", slot_reuse);
    cases.exact("in-flight/growing-uploads", growing_uploads);
    cases.exact("in-flight/reset", reset);
}

fn bind_cloud(script: &mut Script, trial: &mut Trial<'_>, vertices: u32) -> Checked<BindingHandle> {
    let mesh = Cloud::of(vertices).build(&mut trial.dice)?;
    Ok(script.bind(&mut trial.dice, &mesh, rigid))
}

/// Puts an avatar in a region, skins it and draws it.
fn show(script: &mut Script, trial: &mut Trial<'_>, slot: u32, binding: BindingHandle, first: u32) -> Checked {
    script.place(slot, binding, first);
    script.pose(&mut trial.dice, slot, JOINTS, rigid);
    script.glance([slot])
}

/// A third of the tenants leave, and the rest slide down a few at a time, often onto their own old vertices.
fn compaction(trial: &mut Trial<'_>) -> Checked {
    const CAPACITY: u32 = 12_000;
    let mut script = Script::guarded(trial, CAPACITY)?;
    let kinds = [17, 64, 130, 301, 777].map(|count| Ok((bind_cloud(&mut script, trial, count)?, count)));
    let kinds: Vec<_> = kinds.into_iter().collect::<Checked<_>>()?;
    let (mut tenants, mut end, mut slots) = (Vec::new(), 0, 0..);
    for _ in 0..4 {
        while let Some((binding, count)) = Some(trial.dice.pick(&kinds)).filter(|kind| end + kind.1 <= CAPACITY) {
            let slot = slots.next().unwrap_or_default();
            script.place(slot, binding, end);
            script.pose(&mut trial.dice, slot, JOINTS, rigid);
            tenants.push((slot, binding, count));
            end += count;
        }
        script.send(trial)?;
        for (slot, ..) in tenants.extract_if(.., |_| trial.dice.percent(33)) {
            script.push(Command::RemoveAvatar(AvatarSlot(slot)));
        }
        end = 0;
        for moved in tenants.chunks(3) {
            for &(slot, binding, count) in moved {
                script.place(slot, binding, end);
                script.pose(&mut trial.dice, slot, JOINTS, rigid);
                end += count;
            }
            script.glance(tenants.iter().map(|tenant| tenant.0))?;
            script.send(trial)?;
        }
        trial.check_all()?;
    }
    Ok(())
}

/// Nobody is skinned twice, so each growth must carry over what the frames before it wrote.
fn growth(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::new(0);
    let (binding, mut capacity) = (bind_cloud(&mut script, trial, 301)?, 0);
    for slot in 0..FRAMES {
        for _ in 0..=slot % 2 {
            capacity += 301 + capacity / 8;
            script.push(Command::ResizeGvb(capacity));
        }
        show(&mut script, trial, slot, binding, capacity - 301)?;
        script.send(trial)?;
    }
    trial.check_all()
}

fn shrinking(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::guarded(trial, 1000 * FRAMES)?;
    let binding = bind_cloud(&mut script, trial, 301)?;
    for frame in 0..FRAMES {
        script.push(Command::ResizeGvb(1000 * FRAMES - 300 * frame));
        script.push(Command::ResizeGvb(1000 * FRAMES - 300 * frame + 77 * (frame % 2)));
        show(&mut script, trial, frame, binding, 600 * frame)?;
        script.send(trial)?;
    }
    trial.check_all()
}

/// In each frame the last tenant leaves or moves down, and the GVB then ends where the next one does. The others are
/// not skinned again, so each shrinking must carry their vertices over.
fn vacating(trial: &mut Trial<'_>) -> Checked {
    const VERTICES: u32 = 301;
    let mut script = Script::new(2 * FRAMES * VERTICES);
    let binding = bind_cloud(&mut script, trial, VERTICES)?;
    // A slot has the number of its first region. Of the lower half, every other region is free.
    let lower = (0..FRAMES).step_by(2);
    for slot in lower.clone().chain(FRAMES..2 * FRAMES) {
        script.place(slot, binding, slot * VERTICES);
        script.pose(&mut trial.dice, slot, JOINTS, rigid);
    }
    script.send(trial)?;
    for slot in (FRAMES..2 * FRAMES).rev() {
        if slot.is_multiple_of(2) {
            script.push(Command::RemoveAvatar(AvatarSlot(slot)));
        } else {
            show(&mut script, trial, slot, binding, (slot - FRAMES) * VERTICES)?;
        }
        script.push(Command::ResizeGvb(slot * VERTICES));
        script.glance(lower.clone())?;
        script.send(trial)?;
    }
    trial.check_all()?;
    let answer = trial.backend.read_vertices(0..FRAMES * VERTICES + 1).map(|vertices| vertices.len());
    require!(matches!(answer, Err(BackendError::Invalid(_))), "reading past the GVB's new end gave {answer:?}");
    Ok(())
}

/// Each frame destroys the last one's mesh and binding, and gives their handles to new ones, at times twice.
fn handle_reuse(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::guarded(trial, 1000 * FRAMES)?;
    for frame in 0..FRAMES {
        if frame % 3 == 0 {
            bind_cloud(&mut script, trial, 700)?;
            script.unstore();
        }
        // Memory is most likely to be reused for a mesh of the same size.
        let binding = bind_cloud(&mut script, trial, 700 + 100 * (frame / 8))?;
        show(&mut script, trial, 0, binding, 1000 * frame)?;
        script.send(trial)?;
        script.push(Command::RemoveAvatar(AvatarSlot(0)));
        script.unstore();
    }
    script.check(trial)
}

/// One slot changes several times a frame, and only the last change counts.
fn slot_reuse(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::guarded(trial, 1000 * FRAMES)?;
    let bindings = [bind_cloud(&mut script, trial, 200)?, bind_cloud(&mut script, trial, 333)?];
    for frame in 0..FRAMES {
        for _ in 0..trial.dice.below(3) {
            script.place(0, trial.dice.pick(&bindings), 1000 * frame + 500);
            if trial.dice.percent(50) {
                script.push(Command::RemoveAvatar(AvatarSlot(0)));
            }
        }
        let binding = trial.dice.pick(&bindings);
        show(&mut script, trial, 0, binding, 1000 * frame)?;
        script.send(trial)?;
    }
    trial.check_all()
}

/// Ever more meshes, avatars and joints outgrow whatever buffers the backend started with.
fn growing_uploads(trial: &mut Trial<'_>) -> Checked {
    const MESH_VERTICES: u32 = 30_000;
    const ROUNDS: u32 = 12;
    let mut script = Script::new(ROUNDS * MESH_VERTICES + (40 << ROUNDS));
    let (small, large) = (bind_cloud(&mut script, trial, 33)?, Cloud::of(MESH_VERTICES).build(&mut trial.dice)?);
    for round in 0..ROUNDS {
        let copies: Vec<_> = (0..=round).map(|_| script.bind(&mut trial.dice, &large, rigid)).collect();
        script.place(0, trial.dice.pick(&copies), round * MESH_VERTICES);
        script.pose(&mut trial.dice, 0, JOINTS, rigid);
        for slot in 1 << round..2 << round {
            script.place(slot, small, ROUNDS * MESH_VERTICES + 40 * slot);
            script.pose(&mut trial.dice, slot, JOINTS, rigid);
        }
        script.send(trial)?;
    }
    trial.check_all()
}

/// A reset frees everything that the frames before it use, and starts the same handles again.
fn reset(trial: &mut Trial<'_>) -> Checked {
    for round in 0..FRAMES / 2 {
        let mut script = Script::guarded(trial, 1000 + 100 * round)?;
        let binding = bind_cloud(&mut script, trial, 400)?;
        show(&mut script, trial, 0, binding, 50 * round)?;
        script.send(trial)?;
        if round % 4 == 3 {
            trial.check_all()?;
        }
    }
    Ok(())
}

/// Leaves frames running, which a backend that is closed must wait for before it frees what they use.
pub(super) fn leave_unfinished(trial: &mut Trial<'_>) -> Checked {
    let mut script = Script::guarded(trial, 1000)?;
    let binding = bind_cloud(&mut script, trial, 700)?;
    (0..4).try_for_each(|_| show(&mut script, trial, 0, binding, 0).and_then(|()| script.send(trial)))
}
