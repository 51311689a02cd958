//! Between steps 2 and 3.

use std::sync::Arc;

use rayon::prelude::*;
use specs::storage::UnprotectedStorage;
use specs::{Component, Entity, ReadStorage, System, WriteExpect};

use super::timed;
use crate::animation::Movement;
use crate::components::{Motion, Transform};
use crate::report::CrowdError;
use crate::stage::{Actor, CHUNK, Findings, Sight, Stage, Watch};

/// Before step 3: reads transforms, runs clocks and emotes, and finds from conservative bounds which avatars a view
/// may see and in how much detail.
#[derive(Clone, Copy, Debug, Default)]
pub struct AvatarAnimationSystem;

impl<'a> System<'a> for AvatarAnimationSystem {
    type SystemData = (WriteExpect<'a, Stage>, ReadStorage<'a, Transform>, ReadStorage<'a, Motion>);

    fn run(&mut self, (mut stage, transforms, motions): Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("animation"),
            |times| &mut times.animation,
            |stage| {
                stage.outbox.is_resetting |= std::mem::take(&mut stage.outbox.wants_reset);
                stage.run_all_cues(&motions);
                stage.now += f64::from(stage.dt);
                stage.advance(&transforms, &motions);
                stage.act_on_findings();
            },
        );
    }
}

impl Stage {
    pub(super) fn run_all_cues(&mut self, motions: &ReadStorage<'_, Motion>) {
        let mut cued = std::mem::take(&mut self.cued);
        cued.retain(|&slot| self.run_cues(slot, self.movement(slot, motions)));
        self.cued = cued;
    }

    pub(super) fn movement(&self, slot: u32, motions: &ReadStorage<'_, Motion>) -> Movement {
        movement(motions.get(self.roster.record(slot).avatar.entity())).unwrap_or(Movement::STILL)
    }

    /// Takes an avatar's transform ahead of the pass that takes everybody's, and reports invalid ones.
    pub(super) fn read_transform(&mut self, slot: u32, transforms: &ReadStorage<'_, Transform>) {
        let transform = transforms.get(self.roster.record(slot).avatar.entity());
        take_transform(&mut self.roster.sights[slot as usize], transform);
    }

    fn advance(&mut self, transforms: &ReadStorage<'_, Transform>, motions: &ReadStorage<'_, Motion>) {
        let Self { roster, findings, settings, cameras, hiding_areas, .. } = self;
        findings.resize_with(roster.sights.len().div_ceil(CHUNK), Findings::default);
        let pass = Pass {
            watch: Watch { cameras, hiding_areas, settings },
            transforms,
            motions,
            dt: self.dt,
            is_resetting: self.outbox.is_resetting,
        };
        let actors = Arc::make_mut(&mut roster.actors).par_chunks_mut(CHUNK);
        let runs = (roster.sights.par_chunks_mut(CHUNK), actors, findings).into_par_iter().enumerate();
        settings.in_pool(|| {
            runs.for_each(|(run, (sights, actors, found))| {
                [&mut found.finer, &mut found.coarser].into_iter().for_each(Vec::clear);
                found.springy.clear();
                for ((slot, sight), actor) in ((run * CHUNK) as u32..).zip(sights).zip(actors) {
                    if let Some(actor) = actor.as_mut().filter(|_| !sight.is_leaving) {
                        pass.advance(slot, sight, actor, found);
                    }
                }
            });
        });
    }

    fn act_on_findings(&mut self) {
        for run in 0..self.findings.len() {
            for (slot, error) in std::mem::take(&mut self.findings[run].refusals) {
                self.refuse(slot, error);
            }
            for (slot, end) in std::mem::take(&mut self.findings[run].emote_ends) {
                self.end_emote(slot, end);
                self.show_prop(slot);
                // A playback's prop may have come back, which the pass did not allow for.
                self.reassess(slot);
            }
        }
    }

    /// Repeats the pass's decisions for an avatar that has changed since.
    pub(super) fn reassess(&mut self, slot: u32) {
        let Self { roster, settings, cameras, hiding_areas, .. } = self;
        let watch = Watch { cameras, hiding_areas, settings };
        if let Some(actor @ Actor { locomotion: Some(locomotion), .. }) = &roster.actors[slot as usize] {
            watch.assess(&mut roster.sights[slot as usize], actor, locomotion, 0.0);
        }
    }
}

struct Pass<'a, 'b> {
    watch: Watch<'a>,
    transforms: &'a ReadStorage<'b, Transform>,
    motions: &'a ReadStorage<'b, Motion>,
    dt: f32,
    is_resetting: bool,
}

impl Pass<'_, '_> {
    #[inline]
    fn advance(&self, slot: u32, sight: &mut Sight, actor: &mut Actor, found: &mut Findings) {
        let entity = actor.avatar.entity();
        let movement = movement(component(self.motions, entity));
        let is_invalid = [!take_transform(sight, component(self.transforms, entity)), movement.is_none()];
        if is_invalid != sight.was_invalid {
            let errors = [CrowdError::InvalidTransform, CrowdError::InvalidMotion].into_iter().enumerate();
            let new = errors.filter(|&(index, _)| is_invalid[index] && !sight.was_invalid[index]);
            found.refusals.extend(new.map(|(_, error)| (slot, error)));
            sight.was_invalid = is_invalid;
        }
        let Some(locomotion) = &actor.locomotion else { return };
        if let Some(end) = actor.animator.advance(self.dt, movement.unwrap_or(Movement::STILL), locomotion) {
            found.emote_ends.push((slot, end));
        }
        sight.is_stale |= self.is_resetting;
        let tolerance = self.watch.assess(sight, actor, locomotion, self.dt);
        match self.watch.level_change(sight, tolerance) {
            Some(level) if level < sight.level => found.finer.push((slot, level)),
            Some(level) => found.coarser.push((slot, level)),
            None => {}
        }
        if sight.may_swing() && actor.has_springs() {
            found.springy.push(slot);
        }
    }
}

/// A living entity's component. `Storage::get` would check its generation, at the cost of a call and a cache miss.
#[inline]
fn component<'a, C: Component>(storage: &'a ReadStorage<'_, C>, entity: Entity) -> Option<&'a C> {
    // SAFETY: The mask holds exactly the indices that have been inserted and not removed since.
    storage.mask().contains(entity.id()).then(|| unsafe { storage.unprotected_storage().get(entity.id()) })
}

/// Returns whether the transform was valid. An avatar that has none is at the origin.
#[inline]
fn take_transform(sight: &mut Sight, transform: Option<&Transform>) -> bool {
    let transform = transform.unwrap_or(&Transform::IDENTITY);
    *transform == sight.transform || transform.checked().map(|checked| sight.transform = checked).is_some()
}

/// `None` if the motion is invalid.
#[inline]
fn movement(motion: Option<&Motion>) -> Option<Movement> {
    let Some(motion) = motion else { return Some(Movement::STILL) };
    let Motion { velocity, grounded } = motion.checked()?;
    let speed = (velocity.x * velocity.x + velocity.z * velocity.z).sqrt();
    Some(Movement { speed, vertical_speed: velocity.y, grounded })
}
