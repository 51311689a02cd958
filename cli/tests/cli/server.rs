//! Content from a server on loopback, and from its cache.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

const ADDRESS: &str = "0x0123456789abcdef0123456789abcdef01234567";
const HAT: &str = "urn:decentraland:matic:collections-v2:0xabc:0";

/// Has one profile, the hat that it wears, and a broken body.
#[derive(Default)]
struct Server {
    entities: Vec<Value>,
    files: HashMap<String, String>,
    requests: AtomicUsize,
}

impl Server {
    fn start() -> (Arc<Self>, String) {
        let mut server = Self::default();
        let worn = format!("{HAT}:12345");
        server.entities.push(json!({"pointers": [ADDRESS], "metadata": {"avatars": [profile(ADDRESS, &[&worn])]}}));
        server.publish(HAT, "hat", red_hat("Hat").to_string());
        server.publish(&format!("{BASE}basemale"), "body_shape", "torn".into());
        let (server, listener) = (Arc::new(server), TcpListener::bind("127.0.0.1:0").unwrap());
        let (serving, url) = (server.clone(), format!("http://{}", listener.local_addr().unwrap()));
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = serving.answer(stream)));
        (server, url)
    }

    fn publish(&mut self, urn: &str, category: &str, model: String) {
        let id = [&[0x01, 0x55, 0x12, 0x20][..], &Sha256::digest(&model)].concat();
        let hash = format!("b{}", data_encoding::BASE32_NOPAD.encode(&id).to_lowercase());
        let fit = json!({"bodyShapes": [format!("{BASE}BaseMale")], "mainFile": "a.gltf", "contents": ["a.gltf"]});
        let metadata = json!({"id": urn, "data": {"category": category, "representations": [fit]}});
        self.entities
            .push(json!({"pointers": [urn], "content": [{"file": "a.gltf", "hash": hash}], "metadata": metadata}));
        self.files.insert(format!("/content/contents/{hash}"), model);
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        self.requests.fetch_add(1, Relaxed);
        let mut reader = BufReader::new(&stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let asked = io::read_to_string(reader.take(length.unwrap_or(0)))?;
        let is_asked_for = |entity: &&Value| asked.contains(&entity["pointers"][0].to_string());
        let entities = json!(self.entities.iter().filter(is_asked_for).collect::<Vec<_>>()).to_string();
        let file = head.first().and_then(|line| self.files.get(line.split(' ').nth(1)?));
        let body = file.unwrap_or(&entities);
        write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    }
}

#[test]
fn a_wallet_address_renders_from_a_server_and_then_from_the_cache() {
    let (server, url) = Server::start();
    let sandbox = Sandbox::new();
    let render = format!("render {ADDRESS} --content {url} --size 128x128 --backend cpu");
    sandbox.fail(&format!("{render} --offline"), 1, ADDRESS);
    assert_eq!(server.requests.load(Relaxed), 0);

    let warnings = sandbox.succeed(&render, &[]).stderr;
    assert_eq!(
        warnings.matches("basemale/a.gltf: not a glTF").count(),
        1,
        "the built-in body stands in, and that is told: {warnings}"
    );
    let (online, requests) = (sandbox.picture("crowd.png"), server.requests.load(Relaxed));
    assert!(pure_pixels(&online, 0) > 100 && pure_pixels(&online, 1) > 100);

    sandbox.succeed(&format!("{render} --offline -o again.png"), &[]);
    assert!(sandbox.picture("again.png") == online);
    assert_eq!(server.requests.load(Relaxed), requests);
    sandbox.fail(&format!("{render} --offline --cache elsewhere"), 1, ADDRESS);
}
