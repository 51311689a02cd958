//! One avatar's animation state: locomotion, with a playback, emotes and layers on top.

use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::baked::BakedClip;
use super::envelope::Envelope;
use super::gait::Gait;
use super::layers::{Blend, IndexedLayer, Layers, Stance};
use super::locomotion::Locomotion;
use super::mask::BoneMask;
use super::stride::{Movement, Stride};
use super::track::{ClipRole, Play, Track};
use super::travel::RootMotion;

const FADE_IN_SECONDS: f32 = 0.1;
const INTERRUPTION_SECONDS: f32 = 0.25;
const INTO_THE_AIR_SECONDS: f32 = 0.1;
/// A fade swings a limb by about a metre in a quarter of a second.
const FADING_SPEED: f32 = 4.0;

/// How an emote ended. Every emote that starts ends exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EmoteEnd {
    Finished,
    Interrupted,
}

/// How time goes on in a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    /// For gaits and fades. It is finite and not negative.
    pub(crate) dt: f32,
    /// For the places in clips: how far the clock has moved, which may be backwards.
    pub(crate) clock: f64,
}

impl Tick {
    pub(crate) const NONE: Self = Self { dt: 0.0, clock: 0.0 };
}

/// The clocks and weights of one avatar. Advancing them is cheap, and separate from computing a pose.
#[derive(Clone, Debug)]
pub(crate) struct Animator {
    /// In the order of their roles. A role has at most one that is leaving, and then one that is not.
    pub(super) tracks: SmallVec<[Track; 1]>,
    pub(super) stride: Stride,
    /// Multiplies the pace of all its clips.
    pub(crate) time_scale: f32,
    /// The radius and growth of any blend of its clips, which take long to work out. Zero if they are not known.
    pub(super) bounds: [f32; 2],
    pub(crate) root_motion: Option<RootMotion>,
    /// Whether time has passed since it was first dressed.
    pub(super) has_shown: bool,
    /// Whether one loop makes the whole pose, as for most of a crowd. It may be false although that is so.
    pub(super) is_steady: bool,
}

impl Animator {
    /// `phase`, from 0 to 1, keeps the avatars of a crowd from breathing and stepping in unison.
    pub(crate) fn new(phase: f32) -> Self {
        Self {
            tracks: SmallVec::new(),
            stride: Stride::new(phase),
            time_scale: 1.0,
            bounds: [0.0; 2],
            root_motion: None,
            has_shown: false,
            is_steady: false,
        }
    }

    pub(crate) fn set_phase(&mut self, phase: f32) {
        self.stride.set_phase(phase);
    }

    pub(crate) fn set_time_scale(&mut self, scale: f32) {
        if std::mem::replace(&mut self.time_scale, scale) != scale {
            self.tracks.iter_mut().for_each(|track| track.seek(track.time));
        }
    }

    /// Lets time pass before the avatar is dressed, so that its phases do not depend on how long that takes.
    pub(crate) fn wait(&mut self, dt: f32) {
        self.stride.wait(dt);
    }

    /// Moves on, and calls `ended` for each emote that ends.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        tick: Tick,
        movement: Movement,
        locomotion: &Locomotion,
        ended: impl FnMut(ClipRole, EmoteEnd),
    ) {
        self.stride.advance(tick.dt, self.time_scale, movement, locomotion);
        let tick = Tick { dt: (tick.dt * self.time_scale).min(1e9), ..tick };
        self.has_shown |= tick.dt > 0.0;
        match &mut self.tracks[..] {
            [] => {}
            [track] if (self.is_steady || self.bounds[0] > 0.0 && track.is_settled()) && self.stride.is_in_place() => {
                track.run(tick.clock, self.time_scale);
            }
            _ => self.advance_tracks(tick, movement, locomotion, ended),
        }
    }

    #[inline(never)]
    fn advance_tracks(
        &mut self,
        Tick { dt, clock }: Tick,
        movement: Movement,
        locomotion: &Locomotion,
        mut ended: impl FnMut(ClipRole, EmoteEnd),
    ) {
        if !self.stride.is_in_place() {
            let fade_seconds = if movement.grounded { INTERRUPTION_SECONDS } else { INTO_THE_AIR_SECONDS };
            self.stop(ClipRole::Emote, Some(fade_seconds)).into_iter().for_each(|end| ended(ClipRole::Emote, end));
        }
        let (count, mut over) = (self.tracks.len(), None);
        for track in self.tracks.iter_mut().rev() {
            track.run(clock, self.time_scale);
            track.is_fade_due &= dt == 0.0;
            let step = if track.fade_seconds > 0.0 { dt / track.fade_seconds } else { 1.0 };
            track.presence = match over.replace(track.role).filter(|&role| role == track.role) {
                _ if track.is_early() => 0.0,
                _ if !track.is_leaving => (track.presence + step).min(1.0),
                // Holding the old clip under the new one keeps what is below from showing through the cross-fade.
                Some(ClipRole::Playback | ClipRole::Emote | ClipRole::UpperBodyEmote) => track.presence,
                _ => track.presence - step,
            };
        }
        let mut index = 0;
        while let Some(track) = self.tracks.get(index) {
            let is_covered = self.tracks.get(index + 1).is_some_and(|it| it.role == track.role && it.presence >= 1.0);
            if track.is_leaving && (track.presence <= 0.0 || is_covered) {
                self.tracks.remove(index);
                continue;
            }
            if !track.is_leaving && ClipRole::EMOTES.contains(&track.role) && track.ending() >= 1.0 {
                // It stays for this frame, in which its last markers are told.
                ended(track.role, EmoteEnd::Finished);
                (self.tracks[index].is_leaving, self.tracks[index].presence) = (true, 0.0);
            }
            index += 1;
        }
        let is_whole = self.whole_track(locomotion).is_some();
        self.is_steady = is_whole && matches!(&self.tracks[..], [track] if track.is_settled());
        if self.tracks.len() != count || self.bounds[0] == 0.0 {
            self.bounds = if is_whole { [0.0; 2] } else { self.blended_bounds(locomotion) };
        }
    }

    /// Follows a jump of the clock. Returns whether it has any clip that does.
    pub(crate) fn jump(&mut self, seconds: f64) -> bool {
        self.tracks.iter_mut().for_each(|track| track.run(seconds, self.time_scale));
        self.is_steady = false;
        !self.tracks.is_empty()
    }

    /// Skips the fades that have not begun, which would never end while the clock stands. Returns whether there were any.
    pub(crate) fn skip_due_fades(&mut self) -> bool {
        let any = self.tracks.iter().any(|track| track.is_fade_due);
        if any {
            self.tracks.retain(|track| !(track.is_fade_due && track.is_leaving));
            for track in self.tracks.iter_mut().filter(|track| track.is_fade_due) {
                (track.presence, track.is_fade_due) = (1.0, false);
            }
        }
        any
    }

    /// Takes note of other gaits. The clips that were made for another rig are dropped.
    pub(crate) fn rebind(&mut self, locomotion: &Locomotion) {
        self.tracks.retain(|track| !track.is_leaving || track.clip.rig == locomotion.rig().id());
        self.stride.rebind();
        (self.bounds, self.is_steady) = ([0.0; 2], false);
    }

    /// A full-body emote waits until the avatar stands still, unless it takes over from another.
    pub(crate) fn can_start_emote(&self, role: ClipRole, movement: Movement) -> bool {
        role != ClipRole::Emote || !movement.is_moving() && (self.stride.is_standing() || self.track(role).is_some())
    }

    /// Whether this emote is already looping, in which case asking for it again should do nothing.
    pub(crate) fn is_looping_emote(&self, clip: &Arc<BakedClip>, role: ClipRole) -> bool {
        self.track(role).is_some_and(|emote| emote.looping && Arc::ptr_eq(&emote.clip, clip))
    }

    /// Fades an emote in, and tells how the one that it displaces ended.
    pub(crate) fn start_emote(&mut self, clip: Arc<BakedClip>, role: ClipRole, play: Play) -> Option<EmoteEnd> {
        let end = self.stop_emote(role);
        let mask = if role == ClipRole::Emote { BoneMask::ALL } else { BoneMask::UPPER_BODY };
        self.insert(Track::new(clip, role, Play { mask, fade_seconds: FADE_IN_SECONDS, ..play }));
        end
    }

    /// Fades an emote out, if there is one, and tells how it ended.
    pub(crate) fn stop_emote(&mut self, role: ClipRole) -> Option<EmoteEnd> {
        self.stop(role, Some(INTERRUPTION_SECONDS))
    }

    /// Fades to another clip or to none, for the playback or a layer. The clip that already plays only changes.
    pub(crate) fn set_clip(&mut self, role: ClipRole, clip: Option<(Arc<BakedClip>, Play)>) {
        let Some((clip, play)) = clip else {
            self.stop(role, None);
            return;
        };
        let mut track = Track::new(clip, role, play);
        let goes_on = |it: &Track| Arc::ptr_eq(&it.clip, &track.clip) || it.clip.rig != track.clip.rig;
        if let Some(index) = self.place_of(role).filter(|&index| goes_on(&self.tracks[index])) {
            let earlier = self.tracks.remove(index);
            (track.presence, track.is_fade_due) = (earlier.presence, earlier.is_fade_due);
        } else if !self.has_shown {
            self.tracks.retain(|it| it.role != role);
            (track.presence, track.is_fade_due) = (1.0, false);
        } else {
            self.stop(role, Some(play.fade_seconds));
        }
        self.insert(track);
    }

    /// Takes the weights that `weight_of` gives for its layers, and returns by how much they have changed in all.
    #[inline]
    pub(crate) fn set_weights(&mut self, weight_of: impl Fn(u8) -> Option<f32>) -> f32 {
        let mut change = 0.0;
        for track in self.tracks.iter_mut().filter(|track| !track.is_leaving) {
            let ClipRole::Layer(layer) = track.role else { continue };
            let weight = weight_of(layer).map_or(track.weight, |weight| weight.clamp(0.0, 1.0));
            change += (weight - std::mem::replace(&mut track.weight, weight)).abs();
        }
        self.is_steady &= change == 0.0;
        change
    }

    #[inline]
    pub(crate) fn has_layers(&self) -> bool {
        self.tracks.last().is_some_and(|track| matches!(track.role, ClipRole::Layer(_)))
    }

    pub(crate) fn seek(&mut self, role: ClipRole, time: f64) {
        if let Some(index) = self.place_of(role) {
            self.tracks[index].seek(time);
        }
    }

    fn insert(&mut self, track: Track) {
        self.tracks.insert(self.tracks.partition_point(|it| it.role <= track.role), track);
        (self.bounds, self.is_steady) = ([0.0; 2], false);
    }

    /// With no `fade_seconds` it leaves as it came.
    fn stop(&mut self, role: ClipRole, fade_seconds: Option<f32>) -> Option<EmoteEnd> {
        let index = self.place_of(role)?;
        self.is_steady = false;
        let earlier = index.checked_sub(1).filter(|&it| self.tracks[it].role == role);
        let under = earlier.map_or(0.0, |it| self.tracks[it].presence);
        let track = &mut self.tracks[index];
        let end = if track.ending() > 0.0 { EmoteEnd::Finished } else { EmoteEnd::Interrupted };
        (track.is_leaving, track.is_fade_due) = (true, true);
        track.fade_seconds = fade_seconds.unwrap_or(track.fade_seconds);
        // Only one clip of a role can fade out at a time. Keeping the more visible one makes the smaller jump.
        let showing_through = under * (1.0 - track.presence);
        if showing_through > track.presence {
            self.tracks.remove(index);
        } else {
            track.presence += showing_through;
            earlier.map(|it| self.tracks.remove(it));
        }
        Some(end)
    }

    fn place_of(&self, role: ClipRole) -> Option<usize> {
        self.tracks.iter().position(|track| track.role == role && !track.is_leaving)
    }

    pub(crate) fn track(&self, role: ClipRole) -> Option<&Track> {
        self.place_of(role).map(|index| &self.tracks[index])
    }

    /// The clips that have not been stopped, from the lowest. An emote is among them in the frame in which it finishes.
    pub(crate) fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| !track.is_leaving || track.ending() >= 1.0)
    }

    /// The gait that its movement asks for most, whether or not it has a clip.
    pub(crate) fn wanted_gait(&self) -> Gait {
        self.stride.wanted_gait()
    }

    /// The gait that shows most, with the seconds into its clip and that clip's length.
    pub(crate) fn gait(&self, locomotion: &Locomotion) -> Option<(Gait, f32, f32)> {
        self.stride.gait(locomotion)
    }

    /// The share that locomotion has of the legs.
    pub(crate) fn gait_weight(&self) -> f32 {
        self.tracks.iter().map(|track| track.blend().left_at_hips()).product()
    }

    /// The clip whose prop shows, if it has one: that of the upper body, or else of the whole.
    pub(crate) fn prop_track(&self) -> Option<&Track> {
        let upper = self.track(ClipRole::UpperBodyEmote).filter(|track| track.has_prop);
        upper.or_else(|| self.track(ClipRole::Emote)).or_else(|| self.track(ClipRole::Playback))
    }

    pub(crate) fn prop_time(&self) -> f32 {
        self.prop_track().map_or(0.0, Track::clip_time)
    }

    /// Whether a clip over the locomotion has keys for the face, or mirrors a joint.
    pub(crate) fn changes_parts(&self) -> bool {
        self.tracks.iter().any(|track| track.clip.mirrors || !track.clip.face.is_empty())
    }

    /// The most root motion that can be taken out of its playback, emotes and layers.
    #[inline]
    pub(crate) fn travel_reach(&self) -> f32 {
        self.tracks.iter().flat_map(|track| &track.clip.travel).map(|travel| travel.reach).sum()
    }

    /// The root motion that has been taken out of the pose in the last `seconds` of the clock, along X and Z.
    pub(crate) fn travelled_in(&self, seconds: f64) -> Vec2 {
        self.tracks.iter().fold(Vec2::ZERO, |under, track| {
            let stays = track.stays(self.root_motion);
            let own = if stays { track.travelled_in(seconds * f64::from(self.time_scale)) } else { Vec2::ZERO };
            track.blend().mix_at_hips(under, own)
        })
    }

    /// What to sample for the present pose.
    #[inline]
    pub(crate) fn layers<'a>(&'a self, locomotion: &'a Locomotion) -> Layers<'a> {
        let mut layers = Layers::default();
        if !self.tracks.first().is_some_and(|track| track.blend().is_opaque()) {
            self.stride.add_layers(locomotion, &mut layers);
        }
        for track in &self.tracks {
            let time = track.clip_time();
            layers.push(&track.clip, time, track.blend(), track.taken_out(time, self.root_motion));
        }
        layers
    }

    /// The same as plain data.
    #[inline]
    pub(crate) fn index_layers(&self, locomotion: &Locomotion, indexed: &mut Vec<IndexedLayer>) -> Stance {
        if let (true, [track]) = (self.is_steady, &self.tracks[..]) {
            let time = track.clip_time();
            indexed.push(IndexedLayer { clip: track.clip.index, time, blend: Blend::over_all(1.0) });
            return Stance { travelled: track.taken_out(time, self.root_motion), sidestep: 0.0 };
        }
        let layers = self.layers(locomotion);
        indexed.extend(layers.indexed());
        layers.stance
    }

    /// Bounds on the present pose.
    #[inline]
    pub(crate) fn envelope(&self, locomotion: &Locomotion) -> Envelope {
        let mut envelope = match &self.tracks[..] {
            [track] if self.is_steady => track.envelope(),
            [] => self.stride.envelope(locomotion),
            _ => self.blended_envelope(locomotion),
        };
        envelope.speed *= self.time_scale;
        envelope
    }

    /// The clip that makes the whole pose, if one does.
    #[inline]
    fn whole_track(&self, locomotion: &Locomotion) -> Option<&Track> {
        let is_whole = |it: &&Track| it.blend().is_opaque() && it.clip.rig == locomotion.rig().id();
        self.tracks.last().filter(is_whole)
    }

    #[inline(never)]
    fn blended_envelope(&self, locomotion: &Locomotion) -> Envelope {
        if let Some(track) = self.whole_track(locomotion) {
            return track.envelope();
        }
        let mut envelope = self.stride.envelope(locomotion);
        [envelope.radius, envelope.growth] =
            if self.bounds[0] > 0.0 { self.bounds } else { self.blended_bounds(locomotion) };
        for track in self.tracks.iter().filter(|track| !track.is_early()) {
            let (own, ending) = (track.envelope(), track.ending());
            let is_fading = track.is_leaving || track.presence < 1.0 || (0.0..1.0).contains(&ending);
            let speed = if ending < 1.0 { own.speed * track.weight } else { 0.0 };
            envelope.speed = if track.is_additive { envelope.speed + speed } else { envelope.speed.max(speed) };
            envelope.speed = envelope.speed.max(FADING_SPEED * f32::from(is_fading));
            envelope.fold_error = envelope.fold_error.max(own.fold_error);
        }
        envelope
    }

    fn blended_bounds(&self, locomotion: &Locomotion) -> [f32; 2] {
        let rig = locomotion.rig();
        let tracks = self.tracks.iter().filter(|track| track.clip.rig == rig.id());
        let extents: SmallVec<[_; 4]> = tracks.map(|track| (&track.clip.extents, track.is_additive)).collect();
        let Envelope { radius, growth, .. } = locomotion.extents.blended_envelope(&rig.slots, &extents);
        [(radius + locomotion.travel + self.travel_reach()).min(f32::MAX), growth.min(f32::MAX)]
    }
}

impl Default for Animator {
    fn default() -> Self {
        Self::new(0.0)
    }
}
