//! What a catalyst and its lambdas answer, after their source.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

type Reply = (u16, Vec<u8>);

#[derive(Default)]
pub(super) struct Catalyst {
    pub(super) entities: Vec<Value>,
    /// By hash.
    pub(super) files: HashMap<String, Vec<u8>>,
    /// With no nginx in front, there is no `/content` prefix and there are no lambdas.
    pub(super) is_bare: bool,
    pub(super) is_bootstrapping: bool,
    /// Pointers that are left out of every reply, but not out of a listing's total.
    pub(super) denylist: Vec<String>,
    /// Items that the lambdas take off every profile.
    pub(super) sold: Vec<String>,
}

impl Catalyst {
    /// `body` is that of a POST.
    pub(super) fn answer(&self, url: &Url, body: Option<&Value>) -> Reply {
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let segments: Vec<_> = path.split('/').skip(1).collect();
        let route = match (self.is_bare, &segments[..]) {
            (true, route) | (false, ["content", route @ ..]) => route,
            (false, ["lambdas", "profiles", address]) => return self.lambdas_profile(address),
            _ => return error(404),
        };
        match (route, body) {
            (["entities", "active"], Some(body)) => self.active(body),
            (["entities", "active", "collections", prefix], None) => self.page(prefix, url),
            (["contents", hash], None) => self.files.get(*hash).map_or(error(404), |file| (200, file.clone())),
            (["status"], None) => {
                let state = if self.is_bootstrapping { "Bootstrapping" } else { "Syncing" };
                ok(json!({"synchronizationStatus": {"synchronizationState": state}}))
            }
            _ => error(404),
        }
    }

    fn served<'a>(&self, entities: impl Iterator<Item = &'a Value>) -> Vec<&'a Value> {
        entities.filter(|entity| !self.denylist.iter().any(|denied| denied == pointer(entity))).collect()
    }

    fn active(&self, body: &Value) -> Reply {
        let asked = body["pointers"].as_array().filter(|_| body.as_object().is_some_and(|fields| fields.len() == 1));
        let Some(asked) = asked.filter(|asked| (1..=1000).contains(&asked.len())) else { return error(400) };
        let asked: Vec<_> = asked.iter().filter_map(Value::as_str).map(str::to_lowercase).collect();
        let is_asked_for = |entity: &&Value| asked.iter().any(|asked| asked == pointer(entity));
        ok(json!(self.served(self.entities.iter().rev().filter(is_asked_for))))
    }

    fn page(&self, prefix: &str, url: &Url) -> Reply {
        let is_collection = match prefix.split(':').collect::<Vec<_>>()[..] {
            ["urn", "decentraland", "off-chain", "base-avatars" | "base-emotes", name] => !name.is_empty(),
            ["urn", "decentraland", _, "collections-v1" | "collections-v2" | "collections-thirdparty", _] => true,
            _ => false,
        };
        let number = |name: &str| url.query_pairs().find(|(key, _)| key == name)?.1.parse::<usize>().ok();
        let (page, size) = (number("pageNum").unwrap_or(1), number("pageSize").unwrap_or(100));
        if !is_collection || page == 0 || !(1..=1000).contains(&size) {
            return error(400);
        }
        let all = || self.entities.iter().filter(|entity| pointer(entity).starts_with(&prefix.to_lowercase()));
        ok(json!({"total": all().count(), "entities": self.served(all().skip((page - 1) * size).take(size))}))
    }

    fn lambdas_profile(&self, address: &str) -> Reply {
        let found = self.served(self.entities.iter().filter(|entity| pointer(entity) == address));
        let Some(mut profile) = found.first().map(|entity| entity["metadata"].clone()) else { return error(404) };
        let wearables = profile["avatars"][0]["avatar"]["wearables"].as_array_mut().unwrap();
        wearables.retain(|worn| !self.sold.iter().any(|sold| worn == sold));
        profile["timestamp"] = 1.into();
        ok(profile)
    }
}

fn pointer(entity: &Value) -> &str {
    entity["pointers"][0].as_str().unwrap()
}

fn ok(json: Value) -> Reply {
    (200, json.to_string().into())
}

fn error(status: u16) -> Reply {
    (status, br#"{"error": "no"}"#.into())
}
