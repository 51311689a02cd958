//! What hosts do to poses after the clips: inverse kinematics, and modifiers. Nobody else is visited.

use specs::prelude::*;

use crate::backend::AvatarSlot;
use crate::components::{Ik, Motion, PoseModifier};
use crate::report::CrowdError;
use crate::resources::{Cameras, Changes, CurrentSettings, Events, Reassessments, SlotMap, Time};
use crate::state::{Culling, IkState, PoseSchedule, RigBinding, WorldTransform};

#[derive(SystemData)]
pub(super) struct ReadModifiers<'a> {
    slots: ReadExpect<'a, SlotMap>,
    modifiers: ReadStorage<'a, PoseModifier>,
    changes: WriteExpect<'a, Changes>,
    bindings: WriteStorage<'a, RigBinding>,
    cullings: WriteStorage<'a, Culling>,
    schedules: WriteStorage<'a, PoseSchedule>,
}

impl ReadModifiers<'_> {
    pub(super) fn run(mut self) {
        let Changes { modifiers, joined, .. } = &mut *self.changes;
        for (_, entity) in modifiers.read(&self.modifiers, joined).into_iter().filter_map(|it| self.slots.at(it)) {
            let (index, modifier) = (entity.id() as usize, self.modifiers.get(entity));
            self.cullings.as_mut_slice()[index].is_unbounded = modifier.is_some_and(|it| it.margin.is_none());
            self.bindings.as_mut_slice()[index].set_modifier(modifier.cloned());
            self.schedules.as_mut_slice()[index].is_stale = true;
        }
    }
}

/// Tells modifiers where their avatars are, and the time.
#[derive(SystemData)]
pub(super) struct PlaceModifiers<'a> {
    modifiers: ReadStorage<'a, PoseModifier>,
    transforms: ReadStorage<'a, WorldTransform>,
    time: ReadExpect<'a, Time>,
    bindings: WriteStorage<'a, RigBinding>,
}

impl PlaceModifiers<'_> {
    pub(super) fn run(mut self) {
        for (_, transform, binding) in (&self.modifiers, &self.transforms, &mut self.bindings).join() {
            binding.set_moment(transform.0.to_affine(), self.time.clock);
        }
    }
}

/// Eases each avatar's goals towards its [`Ik`], and hands them to its pose.
#[derive(SystemData)]
pub(super) struct AdvanceIk<'a> {
    entities: Entities<'a>,
    slots: ReadStorage<'a, AvatarSlot>,
    asked: ReadStorage<'a, Ik>,
    motions: ReadStorage<'a, Motion>,
    transforms: ReadStorage<'a, WorldTransform>,
    time: ReadExpect<'a, Time>,
    cameras: ReadExpect<'a, Cameras>,
    settings: ReadExpect<'a, CurrentSettings>,
    states: WriteStorage<'a, IkState>,
    bindings: WriteStorage<'a, RigBinding>,
    schedules: WriteStorage<'a, PoseSchedule>,
    reassessments: WriteExpect<'a, Reassessments>,
    events: WriteExpect<'a, Events>,
}

impl AdvanceIk<'_> {
    pub(super) fn run(mut self) {
        let due = (&self.entities, self.slots.mask(), self.asked.mask() | self.states.mask()).join();
        for entity in due.map(|(entity, ..)| entity).collect::<Vec<_>>() {
            self.advance(entity);
        }
    }

    fn advance(&mut self, entity: Entity) {
        let index = entity.id() as usize;
        let (asked, transform) = (self.asked.get(entity).copied(), &self.transforms.as_slice()[index].0);
        let share = self.cameras.ik_share(transform, self.settings.ik_distance);
        let mut goals = None;
        if share > 0.0
            && let Ok(entry) = self.states.entry(entity)
        {
            let (state, asked) = (entry.or_insert_with(IkState::default), asked.unwrap_or_default());
            if !std::mem::replace(&mut state.was_invalid, !asked.is_valid()) && state.was_invalid {
                self.events.refuse(entity, CrowdError::InvalidIk);
            }
            let is_new = !state.was_invalid && std::mem::replace(&mut state.asked, asked) != asked;
            // In a pause a change shows at once, as an emote's does.
            let dt = if is_new && self.time.dt == 0.0 { f64::INFINITY } else { self.time.dt.into() };
            if dt > 0.0 {
                state.advance(transform, self.motions.get(entity).is_none_or(|it| it.grounded), dt);
            }
            goals = state.goals(share.into());
        }
        if goals.is_none() && (asked.is_none() || share <= 0.0) {
            self.states.remove(entity);
        }
        let binding = &mut self.bindings.as_mut_slice()[index];
        if binding.ik() != goals.as_ref() {
            self.reassessments.0.extend((binding.ik().is_some() != goals.is_some()).then_some(entity));
            binding.set_ik(goals);
            self.schedules.as_mut_slice()[index].is_stale = true;
        }
    }
}
