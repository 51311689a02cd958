//! Spring bones for the nearest avatars.

use specs::prelude::*;

use crate::base::JointTier;
use crate::components::Transform;
use crate::resources::{Cameras, CurrentSettings, NextFrame, PoseJob, Time, Verdicts, keep_least};
use crate::state::{Culling, Lod, PoseSchedule, RigBinding, Serial, SpringState, WorldTransform};

/// Picks the avatars whose springs run in this frame, and has them posed.
#[derive(SystemData)]
pub(super) struct ChooseSprings<'a> {
    entities: Entities<'a>,
    serials: ReadStorage<'a, Serial>,
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    cameras: ReadExpect<'a, Cameras>,
    settings: ReadExpect<'a, CurrentSettings>,
    time: ReadExpect<'a, Time>,
    verdicts: WriteExpect<'a, Verdicts>,
    schedules: WriteStorage<'a, PoseSchedule>,
    springs: WriteStorage<'a, SpringState>,
}

impl ChooseSprings<'_> {
    pub(super) fn run(mut self) {
        let chosen = self.nearest();
        let simulated = (&self.entities, self.springs.mask()).join().map(|(entity, _)| entity);
        for entity in simulated.filter(|entity| chosen.binary_search(&entity.id()).is_err()).collect::<Vec<_>>() {
            self.springs.remove(entity);
            self.schedules.as_mut_slice()[entity.id() as usize].is_due = true;
        }
        for entity in chosen.into_iter().map(|index| self.entities.entity(index)) {
            let Ok(state) = self.springs.entry(entity).map(|entry| entry.or_insert_with(SpringState::default)) else {
                continue;
            };
            if self.time.dt > 0.0 {
                state.joints.clear();
                self.schedules.as_mut_slice()[entity.id() as usize].is_due = true;
            }
        }
    }

    /// Entity indices, in order.
    fn nearest(&mut self) -> Vec<u32> {
        let mut ranked = Vec::with_capacity(self.verdicts.0.iter().map(|verdict| verdict.springy.len()).sum());
        for springy in self.verdicts.0.iter_mut().map(|verdict| &mut verdict.springy) {
            // One that was assessed twice is listed twice, and perhaps wrongly.
            springy.sort_unstable();
            springy.dedup();
            for index in springy.drain(..).map(|index| index as usize) {
                let lod @ Lod { tier, .. } = self.lods.as_slice()[index];
                if self.cullings.as_slice()[index].may_be_seen && lod.mesh_level().is_some() && tier == JointTier::Full
                {
                    let distance = self.cameras.distance_key(self.transforms.as_slice()[index].0.position);
                    ranked.push((distance, self.serials.as_slice()[index].0, index as u32));
                }
            }
        }
        keep_least(&mut ranked, self.settings.spring_avatars);
        ranked.sort_unstable_by_key(|&(.., index)| index);
        ranked.into_iter().map(|(.., index)| index).collect()
    }
}

/// Steps the springs, in the joints that the bone job has made.
#[derive(SystemData)]
pub(super) struct StepSprings<'a> {
    entities: Entities<'a>,
    transforms: ReadStorage<'a, WorldTransform>,
    bindings: ReadStorage<'a, RigBinding>,
    time: ReadExpect<'a, Time>,
    job: ReadExpect<'a, PoseJob>,
    springs: WriteStorage<'a, SpringState>,
    next: WriteExpect<'a, NextFrame>,
}

impl StepSprings<'_> {
    pub(super) fn run(mut self) {
        for (entity, state, transform, binding) in
            (&self.entities, &mut self.springs, &self.transforms, &self.bindings).join()
        {
            let (Some(job), Some(extras)) = (self.job.job_of(entity.id()), &binding.extras) else { continue };
            let joints = &mut self.next.frame.joints[job.joint_range()];
            let Transform { position, rotation, scale } = transform.0;
            // After a camera cut this is the frame's second step.
            let dt = if std::mem::replace(&mut state.stepped_at, self.time.now) == self.time.now {
                0.0
            } else {
                self.time.dt
            };
            let mut before = std::mem::take(&mut state.springs);
            for ((fitted, first), model) in extras.springs.iter().zip(binding.springy_models()) {
                let known = before.iter().position(|(id, _)| *id == model);
                let mut springs = known.map(|index| before.swap_remove(index).1).unwrap_or_default();
                springs.step(&fitted.fit, dt, (position, rotation, scale), joints, usize::from(*first));
                state.springs.push((model, springs));
            }
            joints.clone_into(&mut state.joints);
        }
    }
}
