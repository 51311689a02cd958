//! The outfits that are not on yet.

use std::collections::BTreeMap;

use crate::description::AvatarShape;
use crate::loading::{Attire, Hold};

/// This many that wait for room are tried in each frame even if none has come free: they may need less detail by now.
pub(crate) const RETRIES_PER_FRAME: usize = 32;

/// The promise of an outfit.
pub(crate) struct Request {
    pub(crate) shape: AvatarShape,
    pub(crate) hold: Hold,
    /// Set once everything has arrived.
    pub(crate) attire: Option<Attire>,
}

/// By slot. Those that wait for room are kept apart, so that they cost nothing while there is none.
#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) active: BTreeMap<u32, Request>,
    /// Each with the free vertices that it needed when it was last tried.
    parked: BTreeMap<u32, (Request, u64)>,
    /// No parked request needs less.
    least_need: u64,
    next_retry: u32,
}

impl Requests {
    pub(crate) fn len(&self) -> usize {
        self.active.len() + self.parked.len()
    }

    pub(crate) fn parked_len(&self) -> usize {
        self.parked.len()
    }

    pub(crate) fn get(&self, slot: u32) -> Option<&Request> {
        self.active.get(&slot).or_else(|| Some(&self.parked.get(&slot)?.0))
    }

    pub(crate) fn get_mut(&mut self, slot: u32) -> Option<&mut Request> {
        self.active.get_mut(&slot).or_else(|| Some(&mut self.parked.get_mut(&slot)?.0))
    }

    pub(crate) fn remove(&mut self, slot: u32) -> Option<Request> {
        self.active.remove(&slot).or_else(|| Some(self.parked.remove(&slot)?.0))
    }

    /// Sets a request aside until `need` vertices are free. Returns whether it was active until now.
    pub(crate) fn park(&mut self, slot: u32, need: u64) -> bool {
        let was_active = self.active.contains_key(&slot);
        if let Some(request) = self.remove(slot) {
            self.parked.insert(slot, (request, need));
            self.least_need = self.least_need.min(need);
        }
        was_active
    }

    /// The slots whose outfits have arrived and may fit in `room` free vertices, each once.
    pub(crate) fn worth_trying(&mut self, room: u64) -> Vec<u32> {
        let ready = self.active.iter().filter(|(_, request)| request.attire.is_some());
        let mut slots: Vec<u32> = ready.map(|(&slot, _)| slot).collect();
        let needs = || self.parked.iter().map(|(&slot, &(_, need))| (slot, need));
        if room >= self.least_need {
            slots.extend(needs().filter(|&(_, need)| need <= room).map(|(slot, _)| slot));
            self.least_need = needs().map(|(_, need)| need).min().unwrap_or(u64::MAX);
        }
        let turns = self.parked.range(self.next_retry..).chain(self.parked.range(..self.next_retry));
        for (&slot, &(_, need)) in turns.take(RETRIES_PER_FRAME) {
            slots.extend((need > room).then_some(slot));
            self.next_retry = slot + 1;
        }
        slots
    }
}
