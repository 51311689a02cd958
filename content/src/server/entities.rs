//! Entities, fetched by pointer in batches.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use throng_core::{AssetError, AssetErrorKind, Limits, Urn};

use super::cache::{Cache, Record};
use super::client::Client;
use super::lock;
use crate::description::Document;

const POINTERS_PER_REQUEST: usize = 200;
/// How long a pointer waits for others to share its request.
const GATHERING: Duration = Duration::from_millis(10);

type Answer = Result<Record, AssetError>;

pub(super) struct Entities {
    client: Arc<Client>,
    cache: Option<Arc<Cache>>,
    limits: Limits,
    pending: Mutex<Pending>,
}

#[derive(Default)]
struct Pending {
    unsent: VecDeque<Urn>,
    /// For every pointer that is unsent or under way.
    answers: HashMap<Urn, Arc<OnceLock<Answer>>>,
}

impl Entities {
    pub(super) fn new(client: Arc<Client>, cache: Option<Arc<Cache>>, mut limits: Limits) -> Self {
        // Each entity's depth is checked when it is read. Here, one deep entity would fail all that came with it.
        limits.json_depth = usize::MAX;
        Self { client, cache, limits, pending: Mutex::default() }
    }

    /// An answer for each pointer. The cache gives those younger than `max_age`, and any when the server fails.
    pub(super) fn active<'a>(
        &self,
        pointers: impl IntoIterator<Item = &'a Urn>,
        max_age: Duration,
    ) -> HashMap<Urn, Answer> {
        let (mut answers, mut wanted) = (HashMap::new(), Vec::new());
        for pointer in pointers {
            match self.cached(pointer.as_str()).filter(|(_, age)| *age < max_age) {
                Some((record, _)) => _ = answers.insert(pointer.clone(), Ok(record)),
                None => wanted.push(pointer),
            }
        }
        if !wanted.is_empty() {
            let awaited = self.enqueue(&wanted);
            std::thread::sleep(GATHERING);
            while self.send_batch() {}
            answers.extend(wanted.into_iter().cloned().zip(awaited.iter().map(|answer| answer.wait().clone())));
        }
        answers
    }

    /// A profile from the lambdas service, which also has those that are not entities on this server.
    pub(super) fn lambdas_profile(&self, address: &Urn) -> Answer {
        let path = format!("/lambdas/profiles/{address}");
        let answer =
            self.client.request(&path, None, |bytes| self.read_reply(&bytes, |json| Ok(json.root().source().into())));
        let answer = match answer {
            Err(error) if error.kind() == AssetErrorKind::NotFound => Ok(None),
            answer => answer.map(Some),
        };
        self.reconcile(&path, answer)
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
        let reply = self.query(batch);
        if batch.len() > 1 && reply.as_ref().is_err_and(|error| error.kind() == AssetErrorKind::OverLimit) {
            return batch.chunks(batch.len().div_ceil(2)).for_each(|half| self.answer(half));
        }
        for pointer in batch {
            let answer = reply.as_ref().map(|found| found.get(pointer).cloned().flatten()).map_err(Clone::clone);
            let answer = self.reconcile(pointer.as_str(), answer);
            if let Some(awaited) = lock(&self.pending).answers.remove(pointer) {
                awaited.get_or_init(|| answer);
            }
        }
    }

    fn query(&self, pointers: &[Urn]) -> Result<HashMap<Urn, Record>, AssetError> {
        let body = serde_json::json!({ "pointers": pointers.iter().map(Urn::as_str).collect::<Vec<_>>() }).to_string();
        let accept = |bytes: Vec<u8>| self.read_reply(&bytes, |json| by_pointer(json, pointers));
        self.client.request("/content/entities/active", Some(&body), accept).map_err(|error| match error.kind() {
            // An unknown pointer is left out of the reply, so this is about the server and not the items.
            AssetErrorKind::NotFound => {
                let cause = format!("{}; is it a content server?", error.cause());
                AssetError::new(error.asset(), AssetErrorKind::Unavailable, cause)
            }
            _ => error,
        })
    }

    fn read_reply<T>(&self, bytes: &[u8], read: impl Fn(&Document) -> Result<T, AssetError>) -> Result<T, String> {
        Document::parse("the reply", bytes, &self.limits)
            .and_then(|json| read(&json))
            .map_err(|error| error.to_string())
    }

    /// Keeps a good answer, and replaces a failure with the last good one.
    fn reconcile(&self, key: &str, answer: Answer) -> Answer {
        if let (Some(cache), Ok(record)) = (&self.cache, &answer) {
            cache.keep_record(&self.cache_key(key), record);
        }
        answer.or_else(|error| self.cached(key).map(|(record, _)| record).ok_or(error))
    }

    fn cached(&self, key: &str) -> Option<(Record, Duration)> {
        self.cache.as_ref()?.record(&self.cache_key(key))
    }

    /// Nothing proves a record true, so one server's are never used for another.
    fn cache_key(&self, key: &str) -> String {
        format!("{} {key}", self.client.origin)
    }
}

/// Entities come in any order. One that is malformed is as good as absent, and spoils no other.
fn by_pointer(reply: &Document, pointers: &[Urn]) -> Result<HashMap<Urn, Record>, AssetError> {
    if !reply.root().is_list() {
        return Err(reply.root().expected("a list of entities"));
    }
    let mut found: HashMap<Urn, Record> = pointers.iter().map(|pointer| (pointer.clone(), None)).collect();
    for entity in reply.root().list()? {
        let mut json: Record = None;
        for pointer in entity.object().and_then(|entity| entity.list("pointers")).unwrap_or_default() {
            let pointer = pointer.string().ok().and_then(|text| Urn::new(&text).ok());
            if let Some(record @ None) = pointer.and_then(|pointer| found.get_mut(&pointer)) {
                *record = Some(json.get_or_insert_with(|| Arc::from(entity.source())).clone());
            }
        }
    }
    Ok(found)
}
