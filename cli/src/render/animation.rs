//! What everybody plays.

use std::collections::HashMap;

use anyhow::Result;
use rand::Rng;
use throng_content::RandomOutfits;
use throng_core::glam::Vec3;
use throng_core::{Emote, Gait, Playback, Urn};

use super::layout::Place;
use super::looping::looping_speed;
use crate::options::Content;
use crate::{hips, terminal};

/// A clip, and how it runs from the first frame on.
#[derive(Clone)]
pub(super) struct Animation {
    emote: Urn,
    start: f32,
    speed: f32,
    looping: bool,
}

impl Animation {
    pub(super) fn at(&self, seconds: f32) -> Playback {
        let time = self.start + seconds * self.speed;
        Playback::emote(self.emote.clone()).at(time).with_speed(self.speed).looping(self.looping)
    }

    pub(super) fn at_own_speed(self) -> Self {
        Self { speed: 1.0, ..self }
    }
}

/// Chooses what each avatar plays.
pub(super) struct AnimationPicker<'a> {
    content: &'a Content,
    start: f32,
    loop_seconds: Option<f32>,
    /// `None` for an emote that does not load, or does not suit a crowd.
    durations: HashMap<Urn, Option<f32>>,
}

impl<'a> AnimationPicker<'a> {
    pub(super) fn new(content: &'a Content, start: f32, loop_seconds: Option<f32>) -> Self {
        Self { content, start, loop_seconds, durations: HashMap::new() }
    }

    /// An emote that was asked for, at exactly the time that was asked for.
    pub(super) fn exactly(&self, urn: Urn) -> Result<Animation> {
        let emote = self.content.load_emote(&urn)?;
        let speed = self.speed(emote.clip.duration()).unwrap_or(1.0);
        Ok(Animation { emote: urn, start: self.start, speed, looping: emote.looping || self.loop_seconds.is_some() })
    }

    /// A clip that suits the place, at a phase of its own. Emotes too long for the loop are passed over.
    pub(super) fn random_for(&mut self, place: Place, outfits: &RandomOutfits, random: &mut impl Rng) -> Animation {
        const TRIES: usize = 12;
        let (emote, speed) = match place {
            Place::Walk { .. } => self.locomotion(Gait::Walk),
            Place::Stand { .. } => {
                let seed = random.random();
                let mut emotes = (0..).take(TRIES).filter_map(|index| outfits.emote(seed, index));
                let fitting = emotes.find_map(|emote| Some((self.fitted_speed(&emote)?, emote)));
                fitting.map_or_else(|| self.locomotion(Gait::Idle), |(speed, emote)| (emote, speed))
            }
        };
        let phase = random.random::<f32>() * self.duration(&emote).unwrap_or(0.0);
        Animation { emote, start: self.start + phase, speed, looping: true }
    }

    fn locomotion(&mut self, gait: Gait) -> (Urn, f32) {
        let clip = gait.clip();
        let speed = self.fitted_speed(&clip).unwrap_or(1.0);
        (clip, speed)
    }

    fn fitted_speed(&mut self, emote: &Urn) -> Option<f32> {
        let duration = self.duration(emote)?;
        self.speed(duration)
    }

    fn speed(&self, duration: f32) -> Option<f32> {
        self.loop_seconds.map_or(Some(1.0), |loop_seconds| looping_speed(duration, loop_seconds))
    }

    fn duration(&mut self, urn: &Urn) -> Option<f32> {
        *self.durations.entry(urn.clone()).or_insert_with(|| {
            let emote = self.content.load_emote(urn).inspect_err(|error| terminal::warn(format_args!("{error:#}")));
            emote.ok().filter(|emote| stays_on_its_feet(emote)).map(|emote| emote.clip.duration())
        })
    }
}

/// Sitting, falling and leaping need furniture or room that a crowd does not have.
fn stays_on_its_feet(emote: &Emote) -> bool {
    let is_standing = |hips: Vec3| (0.7..1.25).contains(&hips.y) && hips.with_y(0.0).length() < 0.6;
    hips::path(emote).into_iter().all(is_standing)
}
