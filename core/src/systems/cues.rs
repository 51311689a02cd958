//! Tells hosts of the markers that clips have passed and the feet that have landed. Nobody else is visited.

use std::sync::Arc;

use specs::prelude::*;

use crate::animation::Animator;
use crate::base::{JointMatrix, JointTier};
use crate::components::{Cues, Motion};
use crate::description::Urn;
use crate::report::Event;
use crate::resources::{Events, Time};
use crate::state::{CueState, Players, PoseInput, RigBinding, WorldTransform};

#[derive(SystemData)]
pub(super) struct TellCues<'a> {
    entities: Entities<'a>,
    cues: ReadStorage<'a, Cues>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    transforms: ReadStorage<'a, WorldTransform>,
    motions: ReadStorage<'a, Motion>,
    players: Players<'a>,
    time: ReadExpect<'a, Time>,
    states: WriteStorage<'a, CueState>,
    events: WriteExpect<'a, Events>,
}

impl TellCues<'_> {
    pub(super) fn run(mut self) {
        let gone: Vec<_> =
            (&self.entities, self.states.mask(), !&self.cues).join().map(|(entity, ..)| entity).collect();
        gone.into_iter().for_each(|entity| _ = self.states.remove(entity));
        let mut joints = Vec::new();
        for (entity, cues, animator, binding) in (&self.entities, &self.cues, &self.animators, &self.bindings).join() {
            let (Some(locomotion), Ok(entry)) = (&binding.locomotion, self.states.entry(entity)) else { continue };
            let (state, avatar) = (entry.or_insert_with(CueState::default), entity.into());
            let mut tell = |clip: &Urn, passage: Passage| {
                for marker in cues.markers.iter().filter(|it| it.clip == *clip && passage.holds(it.seconds.into())) {
                    self.events.push(Event::Marker { avatar, clip: clip.clone(), name: Arc::clone(&marker.name) });
                }
            };
            for track in animator.tracks() {
                let Some(loaded) = self.players.loaded(entity, track.role) else { continue };
                let from = track.time - self.time.step * f64::from(animator.time_scale) * f64::from(track.speed);
                let period = track.looping.then(|| track.clip.duration().into());
                tell(&loaded.item, Passage { from, to: track.time, period });
            }

            let gait = animator.gait(locomotion).filter(|_| !cues.markers.is_empty() && animator.gait_weight() > 0.5);
            let before = std::mem::replace(&mut state.gait, gait.map(|(gait, time, _)| (gait, time)));
            if let Some(((gait, to, duration), (_, from))) = gait.zip(before).filter(|(now, before)| now.0 == before.0)
            {
                // The pace varies and may be backwards, so the gait is taken to have gone the shorter way round.
                let way = to - from;
                let laps = if way.abs() > duration / 2.0 { duration.copysign(way) } else { 0.0 };
                let period = Some(duration.into());
                tell(&gait.clip(), Passage { from: f64::from(from) + f64::from(laps), to: to.into(), period });
            }

            if cues.footsteps && self.time.dt > 0.0 {
                let (rig, tier) = (&**locomotion.rig(), JointTier::Full);
                joints.resize(rig.len(tier), JointMatrix::IDENTITY);
                PoseInput::with_scratch(|scratch| scratch.pose(rig, &animator.layers(locomotion), tier, &mut joints));
                let grounded = self.motions.get(entity).is_none_or(|motion| motion.grounded);
                let to_world = self.transforms.as_slice()[entity.id() as usize].0.to_affine();
                for (foot, place) in state.feet.watch(rig, &joints, self.time.dt, grounded).into_iter().flatten() {
                    self.events.push(Event::FootLanded {
                        avatar,
                        foot,
                        position: to_world.transform_point3(place.into()),
                    });
                }
            }
        }
    }
}

/// The part of a clip that one frame has played, with its start and without its end.
#[derive(Clone, Copy)]
struct Passage {
    from: f64,
    to: f64,
    /// The length of a clip that loops.
    period: Option<f64>,
}

impl Passage {
    fn holds(self, seconds: f64) -> bool {
        let ahead = if self.to >= self.from { seconds - self.from } else { self.from - seconds };
        let ahead = self.period.map_or(ahead, |period| ahead.rem_euclid(period));
        (0.0..(self.to - self.from).abs()).contains(&ahead)
    }
}
