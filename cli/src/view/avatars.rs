//! The avatars on show: where they stand, what they wear and what they play.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use throng_core::glam::{DQuat, DVec3, Quat};
use throng_core::{Avatar, AvatarShape, Crowd, Gait, Playback, Transform, Urn};

use super::wardrobe::{Change, Wardrobe};
use crate::options::ChosenAvatars;
use crate::rig;

/// Places follow a sunflower's seeds, so that nobody moves when the crowd grows.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
const SPACING_METRES: f64 = 0.82;
/// The handle is good for as long as its member exists, and places and times are finite.
const VALID: &str = "the crowd takes a member's own values";

pub(super) struct ViewerAvatar {
    avatar: Avatar,
    pub shape: AvatarShape,
    /// `None` while it plays a clip of its own choice.
    pub emote: Option<Urn>,
    own_clip: Urn,
    own_phase: f32,
}

impl ViewerAvatar {
    pub(super) fn clip(&self) -> &Urn {
        self.emote.as_ref().unwrap_or(&self.own_clip)
    }

    fn play(&self, crowd: &mut Crowd, seconds: Option<f32>) {
        let seconds = seconds.unwrap_or(if self.emote.is_some() { 0.0 } else { self.own_phase });
        let playback = Playback::emote(self.clip().clone()).at(seconds).looping(true);
        crowd.set_playback(self.avatar, Some(playback)).expect(VALID);
    }
}

/// Changes go to the selected member, or to everybody, which includes those who join later.
pub(super) struct ViewerAvatars {
    pub crowd: Crowd,
    pub wardrobe: Wardrobe,
    /// Never empty.
    members: Vec<ViewerAvatar>,
    selected: Option<usize>,
    /// The first members, and where the rest come from.
    chosen: ChosenAvatars,
    seed: u64,
    shared_changes: Vec<Change>,
    shared_emote: Option<Urn>,
}

impl ViewerAvatars {
    pub(super) fn new(crowd: Crowd, wardrobe: Wardrobe, chosen: ChosenAvatars, seed: u64) -> Self {
        let count = chosen.shapes.len();
        let mut avatars = Self {
            crowd,
            wardrobe,
            members: Vec::new(),
            selected: None,
            chosen,
            seed,
            shared_changes: Vec::new(),
            shared_emote: None,
        };
        avatars.resize(count);
        avatars
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn radius(&self) -> f64 {
        position(self.len() - 1).length()
    }

    pub(super) fn resize(&mut self, count: usize) {
        for member in self.members.drain(count.max(1).min(self.len())..) {
            self.crowd.despawn(member.avatar).expect(VALID);
        }
        for index in self.len()..count.max(1) {
            self.add(index);
        }
        self.selected = self.selected.filter(|&index| index < self.len());
    }

    /// Each member, with the place of its feet.
    pub(super) fn places(&self) -> impl Iterator<Item = (Avatar, DVec3)> {
        self.members.iter().enumerate().map(|(index, member)| (member.avatar, position(index)))
    }

    pub(super) fn selected(&self) -> Option<usize> {
        self.selected
    }

    pub(super) fn selected_position(&self) -> Option<DVec3> {
        self.selected.map(position)
    }

    pub(super) fn select(&mut self, avatar: Option<Avatar>) {
        self.selected = self.members.iter().position(|member| Some(member.avatar) == avatar);
    }

    /// The avatar that the pickers show.
    pub(super) fn current(&self) -> &ViewerAvatar {
        &self.members[self.selected.unwrap_or(0)]
    }

    /// How many times as large as Decentraland's avatars that one is, once it has appeared.
    pub(super) fn current_size(&self) -> Option<f64> {
        let current = self.current();
        if current.shape.body.is_some() { rig::relative_size(&self.crowd, current.avatar) } else { Some(1.0) }
    }

    /// Seconds into that avatar's clip, once it has loaded.
    pub(super) fn current_time(&self) -> Option<f32> {
        self.crowd.playback_time(self.current().avatar).ok().flatten()
    }

    pub(super) fn change(&mut self, change: Change) {
        let targets = self.targets();
        for member in &mut self.members[targets] {
            self.wardrobe.apply(&change, &mut member.shape);
            self.crowd.dress(member.avatar, member.shape.clone()).expect(VALID);
        }
        if self.selected.is_none() {
            self.shared_changes.retain(|earlier| !change.undoes(earlier));
            self.shared_changes.push(change);
        }
    }

    /// Plays an emote from its start, or with `None` lets each play their own.
    pub(super) fn play(&mut self, emote: Option<Urn>) {
        let targets = self.targets();
        for member in &mut self.members[targets] {
            member.emote.clone_from(&emote);
            member.play(&mut self.crowd, None);
        }
        if self.selected.is_none() {
            self.shared_emote = emote;
        }
    }

    pub(super) fn seek(&mut self, seconds: f32) {
        self.members[self.targets()].iter().for_each(|member| member.play(&mut self.crowd, Some(seconds)));
    }

    fn targets(&self) -> std::ops::Range<usize> {
        self.selected.map_or(0..self.len(), |index| index..index + 1)
    }

    fn add(&mut self, index: usize) {
        let ChosenAvatars { shapes, from_profiles, outfits, allowed, .. } = &self.chosen;
        let strangers = (1..).map(|attempt: u64| outfits.avatar(self.seed, attempt << 32 | index as u64));
        let allowed = strangers.filter(|shape| allowed.contains(&shape.body_shape));
        let mut shape =
            shapes.get(index).cloned().into_iter().chain(allowed).next().expect("some body shape is allowed");
        self.shared_changes.iter().for_each(|change| self.wardrobe.apply(change, &mut shape));

        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(index as u64);
        let turn = if index == 0 { 0.0 } else { random.random_range(-0.6..0.6) };
        let place = Transform::at(position(index)).with_rotation(Quat::from_rotation_y(turn));
        // Profiles, and somebody who came alone, are there to be looked at.
        let idles = index < *from_profiles || (index == 0 && shapes.len() == 1);
        let own_clip = outfits.emote(self.seed, index as u64).filter(|_| !idles);
        let member = ViewerAvatar {
            avatar: self.crowd.spawn(shape.clone(), place).expect(VALID),
            shape,
            emote: self.shared_emote.clone(),
            own_clip: own_clip.unwrap_or_else(|| Gait::Idle.clip()),
            own_phase: random.random_range(0.0..60.0),
        };
        // A newcomer falls in with those who share its emote.
        let first = self.members.first().filter(|first| first.emote.is_some() && first.emote == member.emote);
        let seconds = first.and_then(|first| self.crowd.playback_time(first.avatar).ok().flatten());
        member.play(&mut self.crowd, seconds);
        self.members.push(member);
    }
}

fn position(index: usize) -> DVec3 {
    let radius = if index == 0 { 0.0 } else { SPACING_METRES * (index as f64 + 1.2).sqrt() };
    DQuat::from_rotation_y(GOLDEN_ANGLE * index as f64 - 0.7) * DVec3::Z * radius
}

#[test]
fn everybody_has_room() {
    let places: Vec<_> = (0..500).map(position).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(*place) > 1.1), "{index}");
    }
}
