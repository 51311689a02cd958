//! A catalyst on loopback.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use crate::support::BASE;

type Reply = (u16, String);

#[derive(Default)]
pub(crate) struct MockServer {
    entities: Vec<Value>,
    files: HashMap<String, String>,
    /// Requests whose path starts with this get status 500.
    failing: Mutex<Option<&'static str>>,
    requests: AtomicUsize,
}

impl MockServer {
    pub(crate) fn with_profile(self, address: &str, profile: Value) -> Self {
        self.with_entity("profile", address, json!([]), json!({"avatars": [profile]}))
    }

    pub(crate) fn with_wearable(mut self, urn: &str, category: &str, model: impl ToString) -> Self {
        let model = model.to_string();
        let hash = content_hash(&model);
        let fit = json!({"bodyShapes": [format!("{BASE}BaseMale")], "mainFile": "a.gltf", "contents": ["a.gltf"]});
        let metadata = json!({"id": urn, "data": {"category": category, "representations": [fit]}});
        let content = json!([{"file": "a.gltf", "hash": hash}]);
        self.files.insert(hash, model);
        self.with_entity("wearable", urn, content, metadata)
    }

    fn with_entity(mut self, kind: &str, pointer: &str, content: Value, metadata: Value) -> Self {
        self.entities.push(json!({
            "version": "v3",
            "id": content_hash(pointer),
            "type": kind,
            "pointers": [pointer.to_lowercase()],
            "timestamp": 1,
            "content": content,
            "metadata": metadata,
        }));
        self
    }

    /// Gives its URL too.
    pub(crate) fn start(self) -> (Arc<Self>, String) {
        let (server, listener) = (Arc::new(self), TcpListener::bind("127.0.0.1:0").unwrap());
        let (serving, url) = (server.clone(), format!("http://{}", listener.local_addr().unwrap()));
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = serving.serve(stream)));
        (server, url)
    }

    pub(crate) fn fail_below(&self, path: &'static str) {
        *self.failing.lock().unwrap() = Some(path);
    }

    pub(crate) fn requests(&self) -> usize {
        self.requests.load(Relaxed)
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        self.requests.fetch_add(1, Relaxed);
        let mut reader = BufReader::new(&stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let body = io::read_to_string(reader.take(length.unwrap_or(0)))?;
        let mut words = head.iter().flat_map(|line| line.split(' '));
        let (Some(method), Some(target)) = (words.next(), words.next()) else { return Ok(()) };
        let url = Url::parse(&format!("http://localhost{target}")).unwrap();
        let (status, text) = self.reply(method, &url, &serde_json::from_str(&body).unwrap_or_default());
        write!(stream, "HTTP/1.1 {status} Reply\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{text}", text.len())
    }

    fn reply(&self, method: &str, url: &Url, body: &Value) -> Reply {
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        if self.failing.lock().unwrap().is_some_and(|failing| path.starts_with(failing)) {
            return error(500);
        }
        let found = |text: Option<String>| text.map_or_else(|| error(404), |text| (200, text));
        let lambda = |entity: &Value| json!({"avatars": entity["metadata"]["avatars"], "timestamp": 1});
        match (method, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            ("POST", ["content", "entities", "active"]) => match body["pointers"].as_array() {
                Some(pointers) if (1..=1000).contains(&pointers.len()) => (200, json!(self.at(pointers)).to_string()),
                _ => error(400),
            },
            ("GET", ["content", "entities", "active", "collections", prefix]) => self.page(prefix, url),
            ("GET", ["content", "contents", hash]) => found(self.files.get(*hash).cloned()),
            ("GET", ["content", "status"]) => {
                (200, json!({"synchronizationStatus": {"synchronizationState": "Syncing"}}).to_string())
            }
            ("GET", ["lambdas", "profiles", address]) => {
                found(self.at(&[json!(address)]).pop().map(|entity| lambda(entity).to_string()))
            }
            ("POST", ["lambdas", "profiles"]) => match body["ids"].as_array() {
                Some(ids) => (200, self.at(ids).into_iter().map(lambda).collect::<Value>().to_string()),
                None => error(400),
            },
            _ => error(404),
        }
    }

    fn at(&self, pointers: &[Value]) -> Vec<&Value> {
        let asked: Vec<_> = pointers.iter().filter_map(Value::as_str).map(str::to_lowercase).collect();
        self.entities.iter().filter(|entity| asked.iter().any(|asked| asked == pointer(entity))).collect()
    }

    fn page(&self, prefix: &str, url: &Url) -> Reply {
        // A catalyst cannot parse the name of a base collection alone.
        if prefix.contains(":off-chain:") && prefix.split(':').nth(4).is_none_or(str::is_empty) {
            return error(400);
        }
        let number = |name: &str| url.query_pairs().find(|(key, _)| key == name)?.1.parse::<usize>().ok();
        let (page, size) = (number("pageNum").unwrap_or(1), number("pageSize").unwrap_or(100).min(1000));
        let all: Vec<_> = self.entities.iter().filter(|entity| pointer(entity).starts_with(prefix)).collect();
        let entities: Vec<_> = all.iter().skip(page.saturating_sub(1) * size).take(size).collect();
        (200, json!({"total": all.len(), "entities": entities}).to_string())
    }
}

fn pointer(entity: &Value) -> &str {
    entity["pointers"][0].as_str().unwrap()
}

fn error(status: u16) -> Reply {
    (status, json!({"error": "no"}).to_string())
}

fn content_hash(text: &str) -> String {
    let id = [&[0x01, 0x55, 0x12, 0x20][..], &Sha256::digest(text)].concat();
    format!("b{}", data_encoding::BASE32_NOPAD.encode(&id).to_lowercase())
}
