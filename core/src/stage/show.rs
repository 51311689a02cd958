//! The life of emotes and direct playback: waiting for assets, starting, and ending.

use std::sync::Arc;

use super::Stage;
use crate::animation::{EmoteEnd, EmoteMask, Movement, Play};
use crate::components::{ClipChoice, Playback};
use crate::description::Urn;
use crate::loading::{Hold, Pending, Performance};
use crate::report::{EmoteChange, Event};

/// What an avatar plays or is about to.
#[derive(Default)]
pub(crate) struct Show {
    intent: Option<Box<Intent>>,
    emote: Option<Box<(Performance, Hold)>>,
    playback: Option<Box<Direct>>,
    /// The emote is to end before any intent is looked at.
    wants_stop: bool,
    /// The animator has not heard of the latest playback, or of its removal.
    has_new_playback: bool,
}

struct Intent {
    emote: Urn,
    mask: EmoteMask,
    deadline: f64,
    hold: Hold,
}

struct Direct {
    request: Playback,
    hold: Hold,
    performance: Option<Performance>,
}

impl Show {
    pub(crate) fn players(&self) -> usize {
        usize::from(self.emote.is_some()) + usize::from(self.playback.is_some())
    }

    pub(crate) fn plays_back(&self, emote: &Urn) -> bool {
        matches!(self.playback.as_ref().map(|direct| &direct.request.clip), Some(ClipChoice::Emote(urn)) if urn == emote)
    }
}

impl Stage {
    pub(crate) fn cue_emote(&mut self, slot: u32, emote: Urn, mask: EmoteMask) {
        let deadline = self.now + f64::from(self.settings.emote_timeout);
        let show = self.cued_show(slot);
        // Asking again must not cancel the load.
        let hold = show.intent.take().map(|intent| intent.hold).unwrap_or_default();
        show.intent = Some(Box::new(Intent { emote, mask, deadline, hold: hold.superseded() }));
    }

    pub(crate) fn cue_stop(&mut self, slot: u32) {
        let show = self.cued_show(slot);
        (show.intent, show.wants_stop) = (None, true);
    }

    pub(crate) fn cue_playback(&mut self, slot: u32, playback: Option<Playback>) {
        let show = self.cued_show(slot);
        let (had, has) = (show.playback.is_some(), playback.is_some());
        let (hold, performance) = show.playback.take().map(|old| (old.hold, old.performance)).unwrap_or_default();
        show.playback = playback.map(|request| Box::new(Direct { request, hold: hold.superseded(), performance }));
        show.has_new_playback = true;
        self.roster.players = self.roster.players + usize::from(has) - usize::from(had);
    }

    /// Loads the playback again, for a new rig or a new file, and goes on from where it is.
    pub(crate) fn renew_playback(&mut self, slot: u32) {
        let show = &self.roster.record(slot).show;
        let Some(request) = show.playback.as_ref().map(|direct| direct.request.clone()) else { return };
        let time = self.roster.actor(slot).animator.playback_time().filter(|_| !show.has_new_playback);
        self.cue_playback(slot, Some(Playback { start: time.unwrap_or(request.start), ..request }));
    }

    fn cued_show(&mut self, slot: u32) -> &mut Show {
        self.cued.insert(slot);
        &mut self.roster.record_mut(slot).show
    }

    /// Starts and stops what can be for one avatar. Returns whether it must be looked at again in the next frame.
    pub(crate) fn run_cues(&mut self, slot: u32, movement: Movement) -> bool {
        if std::mem::take(&mut self.roster.record_mut(slot).show.wants_stop) {
            self.stop_emote(slot);
        }
        // An avatar that is not dressed is cued again when it is.
        let playback_waits = self.roster.record(slot).look.is_some() && self.run_playback(slot).is_err();
        let intent_waits = self.run_intent(slot, movement).is_err();
        self.show_prop(slot);
        playback_waits || intent_waits
    }

    fn run_playback(&mut self, slot: u32) -> Result<(), Pending> {
        let record = self.roster.record_mut(slot);
        let (Some(look), true) = (&record.look, record.show.has_new_playback) else { return Ok(()) };
        let mut track = None;
        if let Some(Direct { request, hold, performance }) = record.show.playback.as_deref_mut() {
            let rig = look.attire.locomotion.rig();
            *performance = hold.retry(|hold| match &request.clip {
                ClipChoice::Clip(clip) => self.library.clip(clip, rig, hold),
                ClipChoice::Emote(urn) => self.library.emote(urn, look.shape.body_shape, rig, hold),
            })?;
            track = performance.as_ref().map(|performance| {
                let looping = request.looping.unwrap_or(performance.looping);
                (Arc::clone(&performance.clip), Play { looping, start: request.start.into(), speed: request.speed })
            });
        }
        record.show.has_new_playback = false;
        self.roster.actor_mut(slot).animator.set_playback(track);
        self.roster.sights[slot as usize].is_stale = true;
        Ok(())
    }

    fn run_intent(&mut self, slot: u32, movement: Movement) -> Result<(), Pending> {
        let Some(mut intent) = self.roster.record_mut(slot).show.intent.take() else { return Ok(()) };
        if self.roster.sights[slot as usize].visibility.is_silenced() {
            return Ok(());
        }
        let loaded = self.roster.record(slot).look.as_ref().ok_or(Pending).and_then(|look| {
            let (shape, rig) = (look.shape.body_shape, look.attire.locomotion.rig());
            intent.hold.retry(|hold| self.library.emote(&intent.emote, shape, rig, hold))
        });
        let animator = &self.roster.actor(slot).animator;
        match loaded {
            Ok(None) => self.announce(slot, intent.emote, EmoteChange::Failed),
            Ok(Some(performance)) if animator.is_looping_emote(&performance.clip, intent.mask) => {}
            Ok(Some(performance)) if animator.can_start_emote(intent.mask, movement) => {
                self.start_emote(slot, performance, *intent);
            }
            _ if self.now >= intent.deadline => self.announce(slot, intent.emote, EmoteChange::TimedOut),
            _ => {
                self.roster.record_mut(slot).show.intent = Some(intent);
                return Err(Pending);
            }
        }
        Ok(())
    }

    fn start_emote(&mut self, slot: u32, performance: Performance, intent: Intent) {
        self.stop_emote(slot);
        let (actor, looping) = (self.roster.actor_mut(slot), performance.looping);
        actor.animator.start_emote(Arc::clone(&performance.clip), intent.mask, Play { looping, ..Play::default() });
        let avatar = actor.avatar;
        self.announce(slot, intent.emote, EmoteChange::Started);
        if let Some(sound) = performance.sound.clone() {
            self.emit(Event::SoundStarted { avatar, sound, looping });
        }
        self.roster.record_mut(slot).show.emote = Some(Box::new((performance, intent.hold)));
        self.roster.players += 1;
        self.roster.sights[slot as usize].is_stale = true;
    }

    pub(crate) fn stop_emote(&mut self, slot: u32) {
        if let Some(end) = self.roster.actor_mut(slot).animator.stop_emote() {
            self.end_emote(slot, end);
        }
    }

    /// Does what follows from the animator ending an emote. The prop stays until [`Self::show_prop`].
    pub(crate) fn end_emote(&mut self, slot: u32, end: EmoteEnd) {
        let record = self.roster.record_mut(slot);
        let (avatar, Some(playing)) = (record.avatar, record.show.emote.take()) else { return };
        let (performance, _hold) = *playing;
        self.roster.players -= 1;
        if performance.sound.is_some() {
            self.emit(Event::SoundStopped(avatar));
        }
        let change = if end == EmoteEnd::Finished { EmoteChange::Finished } else { EmoteChange::Interrupted };
        self.announce(slot, performance.item, change);
        self.roster.sights[slot as usize].is_stale = true;
    }

    /// Shows the prop of the emote, or with no emote that of the playback.
    pub(crate) fn show_prop(&mut self, slot: u32) {
        let show = &self.roster.record(slot).show;
        let playback = show.playback.as_ref().and_then(|direct| direct.performance.as_ref());
        let performance = show.emote.as_ref().map(|playing| &playing.0).or(playback);
        self.set_prop(slot, performance.and_then(|it| Some((it.item.clone(), it.prop.clone()?))));
    }

    fn announce(&mut self, slot: u32, emote: Urn, change: EmoteChange) {
        self.emit(Event::Emote { avatar: self.roster.record(slot).avatar, emote, change });
    }
}
