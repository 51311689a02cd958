//! Gathers a frame's commands, and the host's events.

use std::sync::Arc;

use super::Stage;
use super::roster::Unsent;
use crate::backend::{AvatarSlot, Command};
use crate::report::{CrowdError, Event};

/// A host that never drains its events loses the oldest past this many, plus a few for each avatar.
const KEPT_EVENTS: usize = 4096;
const KEPT_EVENTS_PER_AVATAR: usize = 8;

#[derive(Default)]
pub(crate) struct Outbox {
    /// Commands that create things. Those about avatars follow at the frame's end, one of a kind for each.
    pub(crate) commands: Vec<Command>,
    pub(crate) events: Vec<Event>,
    /// The next frame to begin is to start from nothing.
    pub(crate) wants_reset: bool,
    /// This frame is.
    pub(crate) is_resetting: bool,
    /// Frames point to it, so that a backend can tell when the world is gone.
    lifeline: Arc<()>,
}

impl Stage {
    pub(crate) fn emit(&mut self, event: Event) {
        self.collect_reports();
        self.outbox.events.push(event);
    }

    pub(crate) fn refuse(&mut self, slot: u32, error: CrowdError) {
        self.emit(Event::InvalidInput { avatar: Some(self.roster.record(slot).avatar), error });
    }

    pub(crate) fn collect_reports(&mut self) {
        self.outbox.events.extend(self.library.drain_reports());
    }

    /// Completes the frame with everything that the backend has not been told.
    pub(crate) fn post_frame(&mut self) {
        let mut changed = std::mem::take(&mut self.roster.changed);
        changed.drain(..).for_each(|slot| self.publish(slot));
        self.roster.changed = changed;
        self.residents.sweep(&mut self.outbox.commands);
        if std::mem::take(&mut self.outbox.is_resetting) {
            self.start_from_nothing();
        }
        self.frame.commands.clear();
        std::mem::swap(&mut self.frame.commands, &mut self.outbox.commands);
        self.frame.sequence += 1;
        self.frame.lifeline = Some(Arc::downgrade(&self.outbox.lifeline));

        self.collect_reports();
        let (events, kept) = (&mut self.outbox.events, KEPT_EVENTS + KEPT_EVENTS_PER_AVATAR * self.roster.sights.len());
        if events.len() > 2 * kept {
            events.drain(..events.len() - kept);
        }
    }

    fn start_from_nothing(&mut self) {
        self.outbox.commands.clear();
        self.outbox.commands.extend([Command::Reset, Command::ResizeGvb(self.gvb.capacity())]);
        self.residents.recreate(&mut self.outbox.commands);
        for slot in 0..self.roster.records.len() {
            if let Some(record) = &mut self.roster.records[slot] {
                record.unsent = Unsent { parts: true, colors: true };
                self.publish(slot as u32);
            }
        }
    }

    fn publish(&mut self, slot: u32) {
        let Some(record) = &mut self.roster.records[slot as usize] else { return };
        let unsent = std::mem::take(&mut record.unsent);
        let (Some(look), avatar) = (&record.look, AvatarSlot(slot)) else { return };
        if unsent.parts {
            let (level, parts) = (self.roster.sights[slot as usize].level, look.worn.iter().map(|worn| worn.part));
            self.outbox.commands.push(Command::SetParts { avatar, level, parts: parts.collect() });
            record.is_published = true;
        }
        if unsent.colors {
            self.outbox.commands.push(Command::SetColors(avatar, record.colors));
        }
    }
}
