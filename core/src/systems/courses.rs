//! Sets avatars on their courses, and takes them off.

use specs::prelude::*;

use crate::components::{Course, Transform};
use crate::report::CrowdError;
use crate::resources::{Changes, Events, SlotMap, Time};
use crate::state::{Journey, Progress, WorldTransform};

#[derive(SystemData)]
pub(super) struct ReadCourses<'a> {
    slots: ReadExpect<'a, SlotMap>,
    courses: ReadStorage<'a, Course>,
    transforms: ReadStorage<'a, WorldTransform>,
    time: ReadExpect<'a, Time>,
    given: WriteStorage<'a, Transform>,
    progresses: WriteStorage<'a, Progress>,
    changes: WriteExpect<'a, Changes>,
    events: WriteExpect<'a, Events>,
}

impl ReadCourses<'_> {
    pub(super) fn run(mut self) {
        let Changes { courses, joined, .. } = &mut *self.changes;
        for (_, entity) in courses.read(&self.courses, joined).into_iter().filter_map(|index| self.slots.at(index)) {
            let (course, index) = (self.courses.get(entity), entity.id() as usize);
            if course.is_some_and(|course| !course.is_valid()) {
                self.events.refuse(entity, CrowdError::InvalidCourse);
                continue;
            }
            let (journey, reached) =
                (&mut self.progresses.as_mut_slice()[index].journey, self.transforms.as_slice()[index]);
            let mut start = journey.as_ref().map_or(reached, |journey| journey.given);
            start.follow(self.given.get(entity));
            // Unless the host has moved it too, it goes on from where the last course has brought it.
            if let Some(journey) = journey.as_ref().filter(|_| !self.given.unprotected_storage().is_touched(index)) {
                start.follow(Some(&journey.at(self.time.reached).transform));
                _ = self.given.insert(entity, start.0);
            }
            *journey = course.map(|course| Box::new(Journey::new(course.clone(), start, self.time.reached)));
        }
    }
}
