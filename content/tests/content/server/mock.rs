//! A catalyst on loopback, which misbehaves on request.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use super::catalyst::Catalyst;
use crate::items::old_hash;

/// What to do instead of answering properly.
#[derive(Clone, Debug)]
pub(super) enum Fault {
    /// A status and one header line.
    Status(u16, String),
    Body(Vec<u8>),
    /// Sends this body with `Content-Encoding: gzip`.
    Gzipped(Vec<u8>),
    /// Says nothing until the client gives up.
    Stall,
    /// Answers properly, after this long.
    Slow(Duration),
    StallInBody,
    Cut,
    /// Cuts a body whose length was not announced.
    SilentCut,
    HangUp,
    Endless,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) catalyst: Catalyst,
    /// Paths that start with this get status 500.
    pub(super) failing: Option<&'static str>,
    /// Every request is redirected to this server, as nginx does for HTTPS.
    pub(super) moved_to: Option<String>,
    /// One for each of the next requests.
    pub(super) faults: VecDeque<Fault>,
    pub(super) delay: Duration,
    pub(super) requests: Vec<Request>,
    pub(super) most_at_once: usize,
    under_way: usize,
    stopping: bool,
}

pub(super) struct Request {
    pub(super) path: String,
    pub(super) pointers: usize,
    pub(super) arrived: Instant,
}

pub(super) struct Mock {
    pub(super) url: String,
    state: Arc<Mutex<State>>,
    listening: Option<JoinHandle<()>>,
}

impl Mock {
    pub(super) fn start() -> Self {
        Self::start_with(None)
    }

    pub(super) fn start_with(tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        let listening = thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !shared.lock().unwrap().stopping) {
                let (state, tls) = (shared.clone(), tls.clone());
                thread::spawn(move || match tls {
                    Some(tls) => serve(StreamOwned::new(ServerConnection::new(tls).unwrap(), stream), &state),
                    None => serve(stream, &state),
                });
            }
        });
        Self { url, state, listening: Some(listening) }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub(super) fn fail(&self, faults: impl IntoIterator<Item = Fault>) {
        self.state().faults = faults.into_iter().collect();
    }

    pub(super) fn count(&self, path: &str) -> usize {
        self.state().requests.iter().filter(|request| request.path.starts_with(path)).count()
    }

    /// How many requests asked for pointers.
    pub(super) fn queries(&self) -> usize {
        self.state().requests.iter().filter(|request| request.pointers > 0).count()
    }

    /// Deploys an entity. Its files get hashes of both kinds.
    pub(super) fn publish(&self, pointer: &str, metadata: Value, files: &[(&str, Vec<u8>)]) {
        let mut state = self.state();
        let mut content = Vec::new();
        for (name, bytes) in files {
            let digest = Sha256::digest(bytes);
            let hash = if bytes.len() > 262_144 || digest[0] & 1 == 0 {
                old_hash(bytes)
            } else {
                let id = [&[0x01, 0x55, 0x12, 0x20][..], &digest].concat();
                format!("b{}", data_encoding::BASE32_NOPAD.encode(&id).to_lowercase())
            };
            state.catalyst.files.insert(hash.clone(), bytes.clone());
            content.push(json!({"file": name, "hash": hash}));
        }
        let pointers = [pointer.to_lowercase()];
        state.catalyst.entities.retain(|entity| entity["pointers"] != json!(pointers));
        state
            .catalyst
            .entities
            .push(json!({"version": "v3", "pointers": pointers, "content": content, "metadata": metadata}));
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).stopping = true;
        _ = TcpStream::connect(self.url.rsplit('/').next().unwrap());
        _ = self.listening.take().map(JoinHandle::join);
    }
}

/// Gives the URL, and the body of a POST.
fn read_request(stream: impl Read) -> io::Result<(Url, Option<Value>)> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let target = head.first().and_then(|line| line.split(' ').nth(1)).ok_or(io::ErrorKind::UnexpectedEof)?;
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let url = Url::parse("http://localhost").and_then(|base| base.join(target)).map_err(io::Error::other)?;
    Ok((url, head[0].starts_with("POST ").then(|| serde_json::from_slice(&body).unwrap_or_default())))
}

fn serve(mut stream: impl Read + Write, state: &Mutex<State>) -> io::Result<()> {
    let (url, posted) = read_request(&mut stream)?;
    let ((status, body), fault, delay) = {
        let (mut state, path) = (state.lock().unwrap(), url.path());
        let pointers = posted.as_ref().and_then(|body| body["pointers"].as_array()).map_or(0, Vec::len);
        state.requests.push(Request { path: path.into(), pointers, arrived: Instant::now() });
        state.under_way += 1;
        state.most_at_once = state.most_at_once.max(state.under_way);
        let fault = match (&state.moved_to, state.failing) {
            (Some(server), _) => Some(Fault::Status(301, format!("Location: {server}{path}"))),
            (_, Some(failing)) if path.starts_with(failing) => Some(Fault::Status(500, "Server: mock".into())),
            _ => state.faults.pop_front(),
        };
        let delay = if let Some(Fault::Slow(delay)) = fault { delay } else { state.delay };
        (state.catalyst.answer(&url, posted.as_ref()), fault, delay)
    };
    thread::sleep(delay);
    state.lock().unwrap().under_way -= 1;

    let mut send = |status: u16, header: &str, body: &[u8]| {
        stream.write_all(
            &[format!("HTTP/1.1 {status} X\r\nConnection: close\r\n{header}\r\n\r\n").as_bytes(), body].concat(),
        )
    };
    let length = |body: &[u8]| format!("Content-Length: {}", body.len());
    match &fault {
        None | Some(Fault::Slow(_)) => send(status, &length(&body), &body)?,
        Some(Fault::Status(status, header)) => send(*status, &format!("Content-Length: 0\r\n{header}"), &[])?,
        Some(Fault::Body(body)) => send(200, &length(body), body)?,
        Some(Fault::Gzipped(body)) => {
            let mut packed = Vec::new();
            flate2::read::GzEncoder::new(&body[..], flate2::Compression::fast()).read_to_end(&mut packed)?;
            send(200, &format!("Content-Encoding: gzip\r\n{}", length(&packed)), &packed)?;
        }
        Some(Fault::Cut | Fault::StallInBody) => send(200, &length(&body), &body[..body.len() / 2])?,
        Some(Fault::SilentCut | Fault::Endless) => send(200, "Server: mock", &body[..body.len() / 2])?,
        Some(Fault::Stall | Fault::HangUp) => {}
    }
    match fault {
        Some(Fault::Stall | Fault::StallInBody) => stream.read(&mut [0]).map(drop),
        Some(Fault::Endless) => io::copy(&mut io::repeat(b' '), &mut stream).map(drop),
        _ => Ok(()),
    }
}
