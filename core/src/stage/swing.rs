//! Spring bones for the nearest avatars.

use std::collections::BTreeMap;

use super::Stage;
use crate::animation::Springs;
use crate::base::{AssetId, JointMatrix};
use crate::components::Transform;

/// The simulations that run, by slot.
pub(crate) type Swings = BTreeMap<u32, Swing>;

#[derive(Default)]
pub(crate) struct Swing {
    /// One for each springy model that the avatar wears, so that changing another garment does not disturb it.
    springs: Vec<(AssetId, Springs)>,
    /// The avatar's joints after the last step.
    pub(crate) joints: Vec<JointMatrix>,
}

impl Stage {
    /// Picks the avatars whose springs run in this frame, and has them posed.
    pub(crate) fn choose_swings(&mut self) {
        let mut chosen = Vec::with_capacity(self.findings.iter().map(|run| run.springy.len()).sum());
        self.findings.iter_mut().for_each(|run| chosen.append(&mut run.springy));
        self.keep_nearest(&mut chosen, self.settings.spring_avatars);
        // An emote's end or a change of clothes may have changed the pass's verdict.
        chosen.retain(|&slot| self.roster.sights[slot as usize].may_swing());
        chosen.sort_unstable();
        let sights = &mut self.roster.sights;
        self.swings.retain(|&slot, _| {
            sights[slot as usize].is_due = true;
            chosen.binary_search(&slot).is_ok()
        });
        for slot in chosen {
            sights[slot as usize].is_due = true;
            self.swings.entry(slot).or_default();
        }
    }

    /// Steps the springs, in the joints that the bone job has made.
    pub(crate) fn step_swings(&mut self) {
        let jobs = &self.frame.skin_jobs;
        for (&slot, swing) in &mut self.swings {
            let job = jobs.binary_search_by_key(&slot, |job| job.avatar.0).map(|index| jobs[index]);
            let (Ok(job), Some(extras)) = (job, &self.roster.actor(slot).extras) else { continue };
            let joints = &mut self.frame.joints[job.joint_range()];
            let Transform { position, rotation, scale } = self.roster.sights[slot as usize].transform;
            let mut before = std::mem::take(&mut swing.springs);
            for (fitted, first) in &extras.springs {
                let model = fitted.model.id();
                let known = before.iter().position(|(id, _)| *id == model);
                let mut springs = known.map(|index| before.swap_remove(index).1).unwrap_or_default();
                springs.step(&fitted.fit, self.dt, (position, rotation, scale), joints, usize::from(*first));
                swing.springs.push((model, springs));
            }
            joints.clone_into(&mut swing.joints);
        }
    }
}
