//! A catalyst's routes, and what its replies mean.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::{Value, json};
use throng_core::AssetErrorKind::{NotFound, Unavailable};
use throng_core::{AssetError, Limits, Urn};

use super::client::{Client, Failure, Outlook, Policy, Request};
use super::origin::Origin;
use crate::description::ContentHash;
use crate::json::{Document, Names, Raw, is_list};

/// The most entities that a catalyst puts on a page.
pub(super) const PAGE_SIZE: usize = 1000;

/// The JSON of entities, by their pointers.
pub(super) type ByPointer = HashMap<Urn, Arc<str>>;

pub(super) struct Catalyst {
    pub(super) origin: Origin,
    client: Client,
    limits: Limits,
    /// Whether nginx is in front, which puts the content server under `/content`. The first answer tells.
    has_prefix: OnceLock<bool>,
}

#[derive(Deserialize)]
struct Entity {
    pointers: Names,
}

#[derive(Deserialize)]
struct Page<'a> {
    total: usize,
    #[serde(borrow)]
    entities: Raw<'a>,
}

impl Catalyst {
    pub(super) fn new(origin: Origin, policy: Policy, mut limits: Limits) -> Self {
        // Each entity's depth is checked when it is read. Here, one deep entity would fail all that came with it.
        limits.json_depth = usize::MAX;
        Self { origin, client: Client::new(policy, limits.file_bytes), limits, has_prefix: OnceLock::new() }
    }

    pub(super) fn policy(&self) -> &Policy {
        &self.client.policy
    }

    pub(super) fn absent(&self, urn: &Urn) -> AssetError {
        AssetError::new(urn, NotFound, format!("it is not on {}", self.origin))
    }

    /// The entities at these pointers. Those that the server lacks are left out.
    pub(super) fn entities(&self, pointers: &[Urn]) -> Result<ByPointer, AssetError> {
        let body = json!({ "pointers": pointers.iter().map(Urn::as_str).collect::<Vec<_>>() }).to_string();
        let accept = |bytes: Vec<u8>| self.read_json(&bytes, |json| by_pointer(json, json.root()?));
        self.content(&["entities", "active"], None, Request::Post(&body), &accept).map_err(missing_route)
    }

    /// How many entities have a pointer that starts with `prefix`, and one page of them. Pages count from 1.
    pub(super) fn page(&self, prefix: &str, number: usize) -> Result<(usize, ByPointer), AssetError> {
        let read = |json: &Document| {
            let page: Page = json.read(json.root()?)?;
            Ok((page.total, by_pointer(json, page.entities)?))
        };
        let (path, query) =
            (["entities", "active", "collections", prefix], format!("pageNum={number}&pageSize={PAGE_SIZE}"));
        self.content(&path, Some(&query), Request::Query, &|bytes| self.read_json(&bytes, read)).map_err(missing_route)
    }

    pub(super) fn file(&self, hash: &ContentHash) -> Result<Vec<u8>, AssetError> {
        let accept = |bytes: Vec<u8>| {
            if hash.matches(&bytes) { Ok(bytes) } else { Err("the bytes received do not match the hash".into()) }
        };
        self.content(&["contents", hash.as_str()], None, Request::Download, &accept).or_else(
            |Failure { error, .. }| {
                if error.kind() == NotFound {
                    self.check_synced()?;
                }
                Err(error)
            },
        )
    }

    /// `None` if the server has no such profile, or no lambdas.
    pub(super) fn lambdas_profile(&self, address: &Urn) -> Result<Option<Arc<str>>, AssetError> {
        let url = self.origin.join(["lambdas", "profiles", address.as_str()]);
        let accept = |bytes: Vec<u8>| self.read_json(&bytes, |json| Ok(Arc::from(json.root()?.get())));
        match self.client.request(&url, Request::Query, &accept) {
            Err(failure) if failure.error.kind() == NotFound => Ok(None),
            reply => reply.map(Some).map_err(|failure| failure.error),
        }
    }

    /// Fails while the server is still fetching the world's content, as what it lacks then may well exist.
    pub(super) fn check_synced(&self) -> Result<(), AssetError> {
        // A catalyst that has caught up calls its state "Syncing".
        let is_behind = |bytes: Vec<u8>| {
            let status: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            Ok(status["synchronizationStatus"]["synchronizationState"] == "Bootstrapping")
        };
        match self.content(&["status"], None, Request::Download, &is_behind) {
            Ok(true) => Err(AssetError::new(self.origin.to_string(), Unavailable, "the server is still syncing")),
            Err(failure) if failure.outlook != Outlook::Final => Err(failure.error),
            _ => Ok(()),
        }
    }

    /// A request to the content server, wherever it is mounted.
    fn content<T>(
        &self,
        path: &[&str],
        query: Option<&str>,
        request: Request,
        accept: &impl Fn(Vec<u8>) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let send = |has_prefix: bool| {
            let mut url = self.origin.join(has_prefix.then_some(&"content").into_iter().chain(path));
            url.set_query(query);
            self.client.request(&url, request, accept).inspect(|_| _ = self.has_prefix.set(has_prefix))
        };
        if let Some(&has_prefix) = self.has_prefix.get() {
            return send(has_prefix);
        }
        match send(true) {
            Err(first) if first.error.kind() == NotFound => {
                send(false).map_err(|second| if second.error.kind() == NotFound { first } else { second })
            }
            result => result,
        }
    }

    fn read_json<T>(&self, bytes: &[u8], read: impl Fn(&Document) -> Result<T, AssetError>) -> Result<T, String> {
        Document::new("the reply", bytes, &self.limits).and_then(|json| read(&json)).map_err(|error| error.to_string())
    }
}

/// A failed request, as an error about the thing that needed it.
pub(super) fn renamed(asset: impl AsRef<str>, error: &AssetError) -> AssetError {
    AssetError::new(asset, error.kind(), error.to_string())
}

/// An unknown pointer is left out of a reply, so a 404 is about the server and not the items.
fn missing_route(Failure { error, .. }: Failure) -> AssetError {
    match error.kind() {
        NotFound => AssetError::new(error.asset(), Unavailable, format!("{}; is it a content server?", error.cause())),
        _ => error,
    }
}

/// An entity that is malformed is as good as absent, and spoils no other.
fn by_pointer(json: &Document, list: Raw) -> Result<ByPointer, AssetError> {
    if !is_list(list) {
        return Err(json.invalid(list, "expected a list of entities"));
    }
    let mut found = HashMap::new();
    for entity in json.entries(list)? {
        let text: Arc<str> = entity.get().into();
        for pointer in pointers_of(json, entity) {
            found.entry(pointer).or_insert_with(|| text.clone());
        }
    }
    Ok(found)
}

pub(super) fn pointers_of(json: &Document, entity: Raw) -> Vec<Urn> {
    let names = json.read::<Entity>(entity).map(|entity| entity.pointers.0).unwrap_or_default();
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
