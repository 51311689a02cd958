//! Entities, fetched by pointer in batches.

use std::cell::LazyCell;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use throng_core::{AssetErrorKind, Urn};

use super::catalyst::Catalyst;
use super::records::{Answer, Records};
use crate::lock::lock;

const POINTERS_PER_REQUEST: usize = 200;
/// How long a pointer waits for others to share its request.
const GATHERING: Duration = Duration::from_millis(10);

pub(super) struct Entities {
    pub(super) catalyst: Arc<Catalyst>,
    pub(super) records: Records,
    pending: Mutex<Pending>,
}

#[derive(Default)]
struct Pending {
    unsent: VecDeque<Urn>,
    /// For every pointer that is unsent or under way.
    answers: HashMap<Urn, Arc<OnceLock<Answer>>>,
}

impl Entities {
    pub(super) fn new(catalyst: Arc<Catalyst>, records: Records) -> Self {
        Self { catalyst, records, pending: Mutex::default() }
    }

    /// The server's answer for each pointer. It is recorded in the cache.
    pub(super) fn ask(&self, pointers: &[&Urn]) -> Vec<Answer> {
        let awaited = self.enqueue(pointers);
        if !awaited.is_empty() {
            std::thread::sleep(GATHERING);
            while self.send_batch() {}
        }
        awaited.iter().map(|answer| answer.wait().clone()).collect()
    }

    fn enqueue(&self, pointers: &[&Urn]) -> Vec<Arc<OnceLock<Answer>>> {
        let Pending { unsent, answers } = &mut *lock(&self.pending);
        let answer_for = |&pointer: &&Urn| {
            let first_to_ask = || {
                unsent.push_back(pointer.clone());
                Arc::default()
            };
            answers.entry(pointer.clone()).or_insert_with(first_to_ask).clone()
        };
        pointers.iter().map(answer_for).collect()
    }

    /// Sends pointers, whoever asked for them. Returns whether there were any.
    fn send_batch(&self) -> bool {
        let batch: Vec<Urn> = {
            let unsent = &mut lock(&self.pending).unsent;
            unsent.drain(..unsent.len().min(POINTERS_PER_REQUEST)).collect()
        };
        if batch.is_empty() {
            return false;
        }
        self.answer(&batch);
        true
    }

    /// A reply that is too large is asked for in halves, so that only the entity at fault fails.
    fn answer(&self, batch: &[Urn]) {
        let reply = self.catalyst.entities(batch);
        if batch.len() > 1 && reply.as_ref().is_err_and(|error| error.kind() == AssetErrorKind::OverLimit) {
            return batch.chunks(batch.len().div_ceil(2)).for_each(|half| self.answer(half));
        }
        let absence = LazyCell::new(|| self.catalyst.check_synced().map(|()| None));
        for pointer in batch {
            let answer = match &reply {
                Ok(found) => found.get(pointer).map_or_else(|| Answer::clone(&absence), |json| Ok(Some(json.clone()))),
                Err(error) => Err(error.clone()),
            };
            if let Ok(record) = &answer {
                self.records.keep(pointer.as_str(), record);
            }
            if let Some(awaited) = lock(&self.pending).answers.remove(pointer) {
                awaited.get_or_init(|| answer);
            }
        }
    }
}
