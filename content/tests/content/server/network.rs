//! Certificates and proxies. They come from the environment, so the client runs in a process of its own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use rustls::ServerConfig;
use rustls::pki_types::PrivateKeyDer;
use tempfile::NamedTempFile;

use super::mock::Mock;
use super::setup::*;
use crate::items::part;

const SERVER: &str = "THRONG_TEST_SERVER";

#[test]
fn certificates_and_proxies_come_from_the_environment() {
    if let Ok(url) = std::env::var(SERVER) {
        return assert_eq!(part(&build(builder(&url)), HAT), "hat");
    }
    let (secure, certificate) = secure_server();
    let trusted = ("SSL_CERT_FILE", certificate.path().to_str().unwrap());
    assert!(fetch(&secure.url, &[]).unwrap_err().contains("certificate"));

    let plain = Mock::start();
    plain.state().moved_to = Some(secure.url.clone());
    assert_eq!(fetch(&plain.url, &[trusted]), Ok(()));

    let (first, second) = (Tunnel::start(), Tunnel::start());
    let [http, socks] =
        [("http", &first), ("socks5", &second)].map(|(kind, it)| format!("{kind}://127.0.0.1:{}", it.port));
    for (variables, expected) in [
        (&[("ALL_PROXY", &*socks), ("HTTPS_PROXY", &http)][..], [true, false]),
        (&[("ALL_PROXY", &socks), ("https_proxy", "")], [false, true]),
        (&[("HTTPS_PROXY", &socks), ("https_proxy", http.trim_start_matches("http://"))], [true, false]),
        (&[("HTTPS_PROXY", &http), ("NO_PROXY", "localhost, 127.0.0.1")], [false, false]),
        (&[("http_proxy", &http)], [false, false]),
    ] {
        assert_eq!(fetch(&secure.url, &[variables, &[trusted]].concat()), Ok(()));
        assert_eq!([first.was_used(), second.was_used()], expected, "{variables:?}");
    }
    assert!(fetch(&secure.url, &[("https_proxy", "http://[")]).unwrap_err().contains("https_proxy is not"));

    // A mock answers for any server that a request names, so it is a plain proxy too.
    let (empty, proxy) = (Mock::start(), serving_a_hat());
    assert_eq!(fetch(&empty.url, &[("http_proxy", &proxy.url)]), Ok(()));
    assert!(fetch(&empty.url, &[("HTTP_PROXY", &proxy.url)]).unwrap_err().contains("NotFound"));
}

/// Loads the hat with only these variables set. The error is the process's output.
fn fetch(url: &str, variables: &[(&str, &str)]) -> Result<(), String> {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "server::network::certificates_and_proxies_come_from_the_environment"])
        .env_clear()
        .env(SERVER, url)
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout).into_owned();
    if report.contains("1 passed") { Ok(()) } else { Err(report) }
}

fn secure_server() -> (Mock, NamedTempFile) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "it is the provider that the library is built with")]
    let builder = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let mock = Mock::start_with(Some(builder.with_single_cert(vec![made.cert.der().clone()], key).unwrap().into()));
    publish_hat(&mock, HAT, "hat");
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(made.cert.pem().as_bytes()).unwrap();
    (mock, file)
}

/// A proxy to other ports on loopback, by SOCKS 5 or HTTP's `CONNECT`.
struct Tunnel {
    port: u16,
    connections: Arc<AtomicUsize>,
}

impl Tunnel {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tunnel = Self { port: listener.local_addr().unwrap().port(), connections: Arc::default() };
        let connections = tunnel.connections.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                connections.fetch_add(1, Relaxed);
                thread::spawn(move || relay(&client));
            }
        });
        tunnel
    }

    /// Since the last call.
    fn was_used(&self) -> bool {
        self.connections.swap(0, Relaxed) > 0
    }
}

fn relay(mut client: &TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(client);
    let port = if reader.fill_buf()?.first() == Some(&5) {
        let (mut greeting, mut request) = ([0; 3], [0; 10]);
        reader.read_exact(&mut greeting)?;
        client.write_all(&[5, 0])?;
        reader.read_exact(&mut request)?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        u16::from_be_bytes([request[8], request[9]])
    } else {
        let head: Vec<_> = reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        head[0].split([' ', ':']).nth(2).unwrap().parse().unwrap()
    };
    let server = &TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    thread::scope(|scope| {
        scope.spawn(move || io::copy(&mut { client }, &mut { server }));
        io::copy(&mut { server }, &mut { client }).map(drop)
    })
}
