//! HTTP requests with timeouts, retries and bounded replies.

use std::error::Error;
use std::io::Read;
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

use backon::{BlockingRetryable, ExponentialBuilder};
use reqwest::blocking::Response;
use reqwest::header::{self, HeaderName};
use throng_core::AssetError;
use throng_core::AssetErrorKind::{self, NotFound, OverLimit, Unavailable};
use url::Url;

use super::origin::redirect;
use super::throttle::{LONGEST_WAIT, Throttle};
use super::transport::http_client;

const MAX_REDIRECTS: usize = 3;
/// A catalyst gives its database a minute for a query, and is silent meanwhile.
const TIMEOUTS_PER_QUERY: u32 = 7;
/// A server that trickles bytes is never silent, so a whole download is bounded too.
const TIMEOUTS_PER_DOWNLOAD: u32 = 12;

#[derive(Clone, Debug)]
pub(super) struct Policy {
    pub(super) connections: usize,
    pub(super) attempts: u32,
    pub(super) backoff: Duration,
    pub(super) timeout: Duration,
    pub(super) offline: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Request<'a> {
    /// A GET that the server answers at once.
    Download,
    /// A GET that the server may work on for long.
    Query,
    /// A query that posts this JSON.
    Post(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    /// The server has given its answer.
    Final,
    Passing,
    /// The server as a whole does not answer.
    Unreachable,
    /// It may pass, but not within the retries.
    Later,
}

pub(super) struct Failure {
    pub(super) error: AssetError,
    pub(super) outlook: Outlook,
}

impl Failure {
    fn new(url: &Url, outlook: Outlook, kind: AssetErrorKind, cause: impl AsRef<str>) -> Self {
        Self { error: AssetError::new(url, kind, cause), outlook }
    }
}

pub(super) struct Client {
    pub(super) policy: Policy,
    /// Made by the first request, as it starts a thread and reads the system's certificates.
    http: OnceLock<Result<reqwest::blocking::Client, String>>,
    reply_bytes: usize,
    throttle: Throttle,
}

impl Client {
    pub(super) fn new(policy: Policy, reply_bytes: usize) -> Self {
        Self { http: OnceLock::new(), throttle: Throttle::new(policy.connections), policy, reply_bytes }
    }

    /// A reply that `accept` refuses may be damaged, or a proxy's own page, so it is fetched again.
    pub(super) fn request<T>(
        &self,
        url: &Url,
        request: Request,
        accept: &impl Fn(Vec<u8>) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let attempt = || {
            let bytes = self.attempt(url, request)?;
            accept(bytes).map_err(|cause| Failure::new(url, Outlook::Passing, Unavailable, cause))
        };
        let waits = ExponentialBuilder::new()
            .with_min_delay(self.policy.backoff)
            .with_max_delay(LONGEST_WAIT / 2)
            .with_max_times(self.policy.attempts as usize - 1)
            .with_jitter();
        let result = attempt
            .retry(waits)
            .when(|failure: &Failure| matches!(failure.outlook, Outlook::Passing | Outlook::Unreachable))
            .notify(|failure, wait| tracing::debug!("{}; trying again in {wait:?}", failure.error))
            .call();
        if let Err(Failure { error, outlook: Outlook::Unreachable }) = &result {
            self.throttle.report_outage(error.cause());
        }
        result
    }

    fn attempt(&self, first: &Url, request: Request) -> Result<Vec<u8>, Failure> {
        let unavailable = |outlook, cause: &str| Failure::new(first, outlook, Unavailable, cause);
        let http = self.http().map_err(|cause| unavailable(Outlook::Later, cause))?;
        let _permit = self.throttle.acquire().map_err(|cause| unavailable(Outlook::Later, &cause))?;
        let (mut url, patience) = (first.clone(), self.policy.timeout * TIMEOUTS_PER_QUERY);
        for _ in 0..=MAX_REDIRECTS {
            let prepared = match request {
                Request::Download => http.get(url.clone()),
                Request::Query => http.get(url.clone()).timeout(patience),
                Request::Post(json) => (http.post(url.clone()).timeout(patience))
                    .header(header::CONTENT_TYPE, "application/json")
                    .body(json.to_owned()),
            };
            let response = prepared.send().map_err(|error| self.unanswered(http, &url, request, &error))?;
            let answer = format!("the server answered {}", response.status());
            match response.status().as_u16() {
                200 => return self.read(first, response),
                301 | 302 | 303 | 307 | 308 => {
                    let away =
                        || unavailable(Outlook::Final, "it redirects away from this server, which is not followed");
                    url = text_of(&response, header::LOCATION).and_then(|to| redirect(&url, to)).ok_or_else(away)?;
                }
                404 | 410 => return Err(Failure::new(first, Outlook::Final, NotFound, answer)),
                408 | 425 | 429 | 500.. => {
                    let pause = text_of(&response, header::RETRY_AFTER).and_then(|v| retry_after(v, SystemTime::now()));
                    self.throttle.pause(pause.unwrap_or_default());
                    return Err(unavailable(Outlook::Passing, &answer));
                }
                _ => return Err(unavailable(Outlook::Final, &answer)),
            }
        }
        Err(unavailable(Outlook::Final, "it redirects too many times"))
    }

    fn http(&self) -> Result<&reqwest::blocking::Client, &str> {
        if self.policy.offline {
            return Err("working offline, and the cache does not have it");
        }
        let make = || http_client(self.policy.connections, self.policy.timeout).map_err(|error| root_cause(&*error));
        self.http.get_or_init(make).as_ref().map_err(String::as_str)
    }

    /// A slow query says nothing about the server, unless the cheapest request gets no answer either.
    fn unanswered(
        &self,
        http: &reqwest::blocking::Client,
        url: &Url,
        request: Request,
        error: &reqwest::Error,
    ) -> Failure {
        let failure =
            |outlook, what| Failure::new(url, outlook, Unavailable, format!("{what} ({})", root_cause(error)));
        let is_silent = || url.join("/").is_ok_and(|root| http.head(root).send().is_err());
        if error.is_connect() {
            failure(Outlook::Unreachable, "the server cannot be reached")
        } else if error.is_timeout() && !matches!(request, Request::Download) && is_silent() {
            let failure = failure(Outlook::Later, "the server does not answer");
            self.throttle.report_outage(failure.error.cause());
            failure
        } else {
            failure(Outlook::Passing, "the request failed")
        }
    }

    /// The limit is on the bytes after decompression.
    fn read(&self, url: &Url, mut response: Response) -> Result<Vec<u8>, Failure> {
        let limit = self.reply_bytes;
        let too_large =
            || Failure::new(url, Outlook::Final, OverLimit, format!("the reply has more than {limit} bytes"));
        let broken = |why| Failure::new(url, Outlook::Passing, Unavailable, format!("the reply broke off: {why}"));
        if response.content_length().is_some_and(|length| length > limit as u64) {
            return Err(too_large());
        }
        let (start, mut bytes, mut piece) = (Instant::now(), Vec::new(), vec![0; 1 << 16]);
        while start.elapsed() < self.policy.timeout * TIMEOUTS_PER_DOWNLOAD {
            match response.read(&mut piece).map_err(|error| broken(root_cause(&error)))? {
                0 => return Ok(bytes),
                length if length > limit - bytes.len() => return Err(too_large()),
                length => bytes.extend(&piece[..length]),
            }
        }
        Err(broken("it took too long".into()))
    }
}

/// The outer errors only repeat the URL.
fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

fn text_of(response: &Response, name: HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// The header holds either seconds or a date.
fn retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(value).ok()?.duration_since(now).ok();
    value.trim().parse().ok().map(Duration::from_secs).or_else(until_date)
}

#[test]
fn retry_after_is_seconds_or_a_date() {
    let now = httpdate::parse_http_date("Wed, 21 Oct 2015 07:28:00 GMT").unwrap();
    assert_eq!(retry_after(" 7", now), Some(Duration::from_secs(7)));
    assert_eq!(retry_after("Wed, 21 Oct 2015 07:28:09 GMT", now), Some(Duration::from_secs(9)));
    assert_eq!(retry_after("Wed, 21 Oct 2015 07:27:00 GMT", now), None);
    assert_eq!(retry_after("soon", now), None);
}
