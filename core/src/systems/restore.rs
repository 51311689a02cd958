//! Takes avatars back to a saved state.

use std::sync::Arc;

use foldhash::HashMap;
use specs::prelude::*;

use super::adjustments::PlaceModifiers;
use super::assess::Reassess;
use super::emotes::ResumeAnimation;
use super::faces::PoseFaces;
use super::outfits::ReceiveAssets;
use super::props::ShowProps;
use super::publish::DeliverEvents;
use super::restore_motion::{RestoreDetail, RestoreMotion, Target};
use super::restore_plays::{FindOtherPlays, RestorePlays};
use super::settle::{settle, take_inputs};
use super::step::passes;
use crate::backend::MAX_AVATARS;
use crate::components::{Avatar, DeleteIntention, LayerWeights, Motion, Transform, WriteControls, change};
use crate::report::CrowdError;
use crate::resources::{Sleepers, SlotMap, Time};
use crate::saved::{AvatarState, CrowdState};
use crate::stage::Stage;
use crate::state::{LastTrigger, OutfitRequest, SavedControls, Serial, WornOutfit};

/// Takes the clock and every avatar back to a saved state. Call it between frames.
///
/// Those who have come since are removed, and those who have left come back with new handles. It returns the handles,
/// in the order of [`CrowdState::avatars`]. If an outfit or a clip is no longer at hand, it waits as [`settle`] does.
///
/// # Errors
/// State that serde has read, and that is damaged or lacks an asset of the host's. Nothing has changed then.
pub fn restore(world: &World, state: &CrowdState) -> Result<Vec<Avatar>, CrowdError> {
    state.check()?;
    if state.avatars.len() > MAX_AVATARS as usize {
        return Err(CrowdError::TooManyAvatars);
    }
    take_inputs(world);
    let entities = world.system_data::<Recall<'_>>().run(state);
    let mut targets: Vec<_> = entities.iter().copied().zip(&state.avatars).collect();
    targets.sort_unstable_by_key(|(entity, _)| entity.id());
    apply(world, &mut targets, state.clock.asked);
    world.system_data::<Recall<'_>>().number(&targets, state.turn);
    Ok(entities.into_iter().map(Avatar::from).collect())
}

/// Gives one avatar a state, which may be another's. It goes on from that moment, whatever the crowd's clock shows: the
/// times in the state move by the difference. It waits, and fails, as [`restore`] does.
pub fn restore_avatar(world: &World, avatar: Avatar, state: &AvatarState) -> Result<(), CrowdError> {
    state.check()?;
    take_inputs(world);
    world.fetch::<SlotMap>().slot(avatar.entity()).ok_or(CrowdError::StaleAvatar)?;
    world.fetch_mut::<Sleepers>().remove(avatar.entity().id() as usize);
    let (time, asked) = (world.fetch::<Time>().reached, world.fetch::<Stage>().asked_time());
    let moved = (time != state.time).then(|| state.at(time));
    apply(world, &mut vec![(avatar.entity(), moved.as_ref().unwrap_or(state))], asked);
    Ok(())
}

/// The targets are awake, and in the order of their indices. `asked` is the time for the next frame.
fn apply(world: &World, targets: &mut Vec<Target<'_>>, asked: Option<f64>) {
    /// An asset, and then its clip for the rig. The rest is for a source that never stops changing.
    const MOST_ROUNDS: usize = 8;

    // Settling would take the clock there.
    world.fetch_mut::<Stage>().has_new_time = false;
    let others = world.system_data::<FindOtherControls<'_>>().run(targets);
    if !others.is_empty() || !world.read_storage::<DeleteIntention>().is_empty() {
        world.system_data::<WriteInputs<'_>>().write_all(&others);
        take_inputs(world);
        // Slots for those who come back may have run out.
        targets.retain(|&(entity, _)| world.fetch::<SlotMap>().slot(entity).is_some());
    }
    if world.system_data::<FindOtherControls<'_>>().any_undressed(targets, &others) {
        settle(world);
    }
    world.system_data::<WriteInputs<'_>>().finish(targets, &others);

    let (mut waiting, mut loads) = (world.system_data::<FindOtherPlays<'_>>().run(targets), Vec::new());
    for rounds_left in (0..MOST_ROUNDS).rev() {
        let mut plays = world.system_data::<RestorePlays<'_>>();
        waiting.retain(|&target| plays.run(target, rounds_left == 0).map_err(|refs| loads.extend(refs)).is_err());
        drop(plays);
        if waiting.is_empty() {
            break;
        }
        world.system_data::<ReceiveAssets<'_>>().wait();
    }
    world.system_data::<RestoreMotion<'_>>().run(targets);
    passes!(world: ResumeAnimation, ShowProps, PlaceModifiers, PoseFaces, Reassess, DeliverEvents);
    world.system_data::<RestoreDetail<'_>>().run(targets);
    asked.into_iter().for_each(|asked| world.fetch_mut::<Stage>().set_time(asked));
}

/// Finds an entity for each avatar of a state, removes all others, and sets the clock.
#[derive(SystemData)]
struct Recall<'a> {
    entities: Entities<'a>,
    serials: WriteStorage<'a, Serial>,
    deletions: WriteStorage<'a, DeleteIntention>,
    slots: WriteExpect<'a, SlotMap>,
    sleepers: WriteExpect<'a, Sleepers>,
    time: WriteExpect<'a, Time>,
    stage: WriteExpect<'a, Stage>,
}

impl Recall<'_> {
    fn run(mut self, state: &CrowdState) -> Vec<Entity> {
        self.sleepers.chunks.iter_mut().for_each(|chunk| (chunk.asleep, chunk.close, chunk.seen) = Default::default());
        let clock = state.clock.reached();
        *self.time = Time { clock, reached: clock, reading: state.clock.reading, step: state.clock.step, ..*self.time };
        self.stage.time = clock;

        let present = || (&self.entities, &self.serials).join().map(|(entity, serial)| (serial.0, entity));
        if present().map(|(serial, _)| serial).eq(state.avatars.iter().map(|avatar| avatar.serial)) {
            return present().map(|(_, entity)| entity).collect();
        }
        let mut by_serial: HashMap<_, _> = present().collect();
        let found = |avatar: &AvatarState| by_serial.remove(&avatar.serial).unwrap_or_else(|| self.entities.create());
        let entities: Vec<_> = state.avatars.iter().map(found).collect();
        let kept: BitSet = entities.iter().map(|entity| entity.id()).collect();
        for (entity, ..) in (&self.entities, self.serials.mask(), !&kept).join() {
            _ = self.deletions.insert(entity, DeleteIntention);
        }
        entities
    }

    fn number(mut self, targets: &[Target<'_>], turn: u32) {
        self.slots.turn = turn;
        for (entity, state) in targets {
            self.serials.as_mut_slice()[entity.id() as usize] = Serial(state.serial);
            self.slots.joined = self.slots.joined.max(state.serial);
        }
    }
}

#[derive(SystemData)]
struct FindOtherControls<'a> {
    saved_controls: ReadStorage<'a, SavedControls>,
    outfits: ReadStorage<'a, WornOutfit>,
    requests: ReadStorage<'a, OutfitRequest>,
}

impl FindOtherControls<'_> {
    /// The targets whose controls are not known to be those of their states.
    fn run<'s>(self, targets: &[Target<'s>]) -> Vec<Target<'s>> {
        let is_known = |&(entity, state): &Target<'_>| {
            self.saved_controls.get(entity).is_some_and(|own| Arc::ptr_eq(&own.0, &state.controls))
        };
        targets.iter().copied().filter(|target| !is_known(target)).collect()
    }

    /// Whether any does not wear what it did. An outfit that was on its way then may be so again.
    fn any_undressed(self, targets: &[Target<'_>], changed: &[Target<'_>]) -> bool {
        targets.iter().any(|(entity, state)| state.is_dressed && !self.outfits.mask().contains(entity.id()))
            || changed.iter().any(|&(entity, state)| state.is_dressed && self.requests.contains(entity))
    }
}

/// Gives the host's components their saved values.
#[derive(SystemData)]
struct WriteInputs<'a> {
    controls: WriteControls<'a>,
    given: WriteStorage<'a, Transform>,
    motions: WriteStorage<'a, Motion>,
    weights: WriteStorage<'a, LayerWeights>,
    triggers: WriteStorage<'a, LastTrigger>,
    saved_controls: WriteStorage<'a, SavedControls>,
}

impl WriteInputs<'_> {
    fn write_all(mut self, targets: &[Target<'_>]) {
        for &(entity, state) in targets {
            self.controls.set(entity, &state.controls);
            self.write_plain(entity, state);
        }
    }

    /// Once the systems have taken in the changed controls, which may have moved their avatars.
    fn finish(mut self, targets: &[Target<'_>], changed: &[Target<'_>]) {
        targets.iter().for_each(|&(entity, state)| self.write_plain(entity, state));
        for &(entity, state) in changed {
            _ = self.saved_controls.insert(entity, SavedControls(Arc::clone(&state.controls)));
        }
    }

    fn write_plain(&mut self, entity: Entity, state: &AvatarState) {
        change(&mut self.given, entity, Some(&state.placement.given));
        self.given.unprotected_storage().set_touched(entity.id() as usize, state.placement.is_touched);
        change(&mut self.motions, entity, Some(&state.placement.motion).filter(|&&it| it != Motion::STILL));
        change(&mut self.weights, entity, state.weights.as_ref());
        // Or its description would ask for that emote again.
        change(&mut self.triggers, entity, state.extras.as_ref().and_then(|extras| extras.trigger.as_ref()));
    }
}
