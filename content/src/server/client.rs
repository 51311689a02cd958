//! HTTP requests with timeouts, retries and bounded replies.

use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use throng_core::{AssetError, AssetErrorKind};
use ureq::http::{Response, header};
use ureq::tls::{TlsConfig, TlsProvider};
use ureq::{Agent, Body, Timeout};

use super::origin::Origin;
use super::throttle::{LONGEST_WAIT, Throttle};

const MAX_REDIRECTS: usize = 3;
/// A server that trickles bytes is never silent, so a whole attempt is bounded too.
const TIMEOUTS_PER_ATTEMPT: u32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Policy {
    pub(super) connections: usize,
    pub(super) attempts: u32,
    pub(super) backoff: Duration,
    pub(super) timeout: Duration,
    pub(super) offline: bool,
}

pub(super) struct Client {
    pub(super) origin: Origin,
    agent: Agent,
    policy: Policy,
    reply_bytes: usize,
    throttle: Throttle,
}

/// Why one attempt failed.
enum Failure {
    /// Another attempt would end the same way.
    Final(AssetErrorKind, String),
    Passing(AssetErrorKind, String),
    /// The server as a whole does not answer.
    Unreachable(String),
}

impl Client {
    pub(super) fn new(origin: Origin, policy: Policy, reply_bytes: usize) -> Self {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster than the default")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().provider(TlsProvider::Rustls).unversioned_rustls_crypto_provider(ring);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| !origin.is_loopback))
            .user_agent(concat!("throng/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(policy.connections)
            .max_idle_connections_per_host(policy.connections)
            .timeout_resolve(Some(policy.timeout))
            .timeout_connect(Some(policy.timeout))
            .timeout_per_read(Some(policy.timeout))
            .timeout_per_write(Some(policy.timeout))
            .timeout_global(Some(policy.timeout * TIMEOUTS_PER_ATTEMPT));
        Self { origin, agent: config.build().into(), throttle: Throttle::new(policy.connections), policy, reply_bytes }
    }

    /// Gets `path`, or posts `json` to it. A reply that `accept` refuses may be damaged, so it is fetched again.
    pub(super) fn request<T>(
        &self,
        path: &str,
        json: Option<&str>,
        accept: impl Fn(Vec<u8>) -> Result<T, String>,
    ) -> Result<T, AssetError> {
        let url = format!("{}{path}", self.origin);
        let unavailable = |cause: &str| AssetError::new(&url, AssetErrorKind::Unavailable, cause);
        if self.policy.offline {
            return Err(unavailable("working offline, and the cache does not have it"));
        }
        let (mut attempt, mut backoff) = (1, self.policy.backoff.min(LONGEST_WAIT));
        loop {
            let permit = self.throttle.acquire().map_err(|cause| unavailable(&cause))?;
            let reply = self.attempt(&url, json);
            drop(permit);
            let refused = |cause| Failure::Passing(AssetErrorKind::Invalid, cause);
            let is_last = attempt >= self.policy.attempts;
            match reply.and_then(|bytes| accept(bytes).map_err(refused)) {
                Ok(value) => return Ok(value),
                Err(Failure::Final(kind, cause)) => return Err(AssetError::new(&url, kind, cause)),
                Err(Failure::Passing(kind, cause)) if is_last => return Err(AssetError::new(&url, kind, cause)),
                Err(Failure::Unreachable(cause)) if is_last => {
                    self.throttle.report_outage(&cause);
                    return Err(unavailable(&cause));
                }
                Err(Failure::Passing(_, cause) | Failure::Unreachable(cause)) => tracing::debug!(url, attempt, cause),
            }
            std::thread::sleep(backoff.mul_f32(jitter()));
            (attempt, backoff) = (attempt + 1, (backoff * 2).min(LONGEST_WAIT));
        }
    }

    fn attempt(&self, url: &str, json: Option<&str>) -> Result<Vec<u8>, Failure> {
        let refuse = |cause: &str| Failure::Final(AssetErrorKind::Unavailable, cause.into());
        let mut url = url.to_owned();
        for _ in 0..=MAX_REDIRECTS {
            let response = match json {
                Some(json) => self.agent.post(&url).content_type("application/json").send(json),
                None => self.agent.get(&url).call(),
            };
            let response = response.map_err(|error| transport_failure(&error, json.is_some()))?;
            let answer = format!("the server answered {}", response.status());
            match response.status().as_u16() {
                200 => return self.read(response.into_body()),
                301 | 302 | 303 | 307 | 308 => {
                    let target = text_of(&response, header::LOCATION).and_then(|to| self.origin.redirect(to));
                    url = target.ok_or_else(|| refuse("it redirects away from this server, which is not followed"))?;
                }
                404 | 410 => return Err(Failure::Final(AssetErrorKind::NotFound, answer)),
                408 | 425 | 429 | 500.. => {
                    let pause = text_of(&response, header::RETRY_AFTER).and_then(|v| retry_after(v, SystemTime::now()));
                    self.throttle.pause(pause.unwrap_or_default());
                    return Err(Failure::Passing(AssetErrorKind::Unavailable, answer));
                }
                _ => return Err(refuse(&answer)),
            }
        }
        Err(refuse("it redirects too many times"))
    }

    /// The limit is on the bytes after decompression.
    fn read(&self, body: Body) -> Result<Vec<u8>, Failure> {
        let limit = self.reply_bytes as u64;
        let too_large = || Failure::Final(AssetErrorKind::OverLimit, format!("the reply has more than {limit} bytes"));
        if body.content_length().is_some_and(|length| length > limit) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        let read = body.into_reader().take(limit.saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(|error| Failure::Passing(AssetErrorKind::Unavailable, format!("the reply broke off: {error}")))?;
        if bytes.len() > self.reply_bytes { Err(too_large()) } else { Ok(bytes) }
    }
}

/// One slow file says nothing about the server; silence after a query for pointers does.
fn transport_failure(error: &ureq::Error, is_query: bool) -> Failure {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let is_unreachable = match error {
        ureq::Error::Timeout(stage) => is_query || matches!(stage, Timeout::Resolve | Timeout::Connect),
        ureq::Error::Io(io) => !matches!(io.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof),
        _ => matches!(error, ureq::Error::HostNotFound | ureq::Error::ConnectionFailed),
    };
    if is_unreachable {
        Failure::Unreachable(format!("the server cannot be reached ({error})"))
    } else {
        Failure::Passing(AssetErrorKind::Unavailable, format!("the request failed ({error})"))
    }
}

fn text_of(response: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// The header holds either seconds or a date.
fn retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(value).ok()?.duration_since(now).ok();
    value.trim().parse().ok().map(Duration::from_secs).or_else(until_date)
}

/// From 1 to 1.5, so that requests that failed together do not return together.
fn jitter() -> f32 {
    use std::hash::{BuildHasher, RandomState};
    1.0 + f32::from(RandomState::new().hash_one(()) as u8) / 512.0
}

#[test]
fn retry_after_is_seconds_or_a_date() {
    let now = httpdate::parse_http_date("Wed, 21 Oct 2015 07:28:00 GMT").unwrap();
    assert_eq!(retry_after(" 7", now), Some(Duration::from_secs(7)));
    assert_eq!(retry_after("Wed, 21 Oct 2015 07:28:09 GMT", now), Some(Duration::from_secs(9)));
    assert_eq!(retry_after("Wed, 21 Oct 2015 07:27:00 GMT", now), None);
    assert_eq!(retry_after("soon", now), None);
}
