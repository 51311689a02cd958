//! What a run and its cases found.

use std::time::Duration;

use throng_core::backend::BackendInfo;

use crate::failure::Mismatch;

/// What a run found. It displays as the device, the totals and the digest, after the cases that did not pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the backend ran on, or `None` if it was never opened.
    pub backend: Option<BackendInfo>,
    /// Whether the backend promised the reference's bits, and was held to them. If not, no case has a digest.
    pub is_exact: bool,
    /// The seed of the cases.
    pub seed: u64,
    /// The subject's remarks.
    pub notes: Vec<String>,
    /// The cases, in the order they ran.
    pub cases: Vec<CaseReport>,
}

/// What one case found. It displays as one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseReport {
    /// Its group, a slash, and the rest.
    pub name: String,
    /// How it ended.
    pub status: Status,
    /// Why it did not pass; or, if it did, how close its pictures were.
    pub message: String,
    /// The vertex that failed it, if one did.
    pub mismatch: Option<Mismatch>,
    /// The command that runs it alone.
    pub reproduce: String,
    /// The BLAKE3 hash of the vertices that it read, in hexadecimal. `None` for the cases that the report's digest
    /// leaves out, such as pictures.
    pub digest: Option<String>,
    /// How many vertices it compared.
    pub vertices: u64,
    /// How many pictures it compared.
    pub pictures: u64,
    /// How long it took.
    pub duration: Duration,
}

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The backend agrees with the reference.
    Passed,
    /// It does not, or it gave an error or a message, or panicked.
    Failed,
    /// There is no device, or it lacks something. This is not a pass.
    Unsupported,
}

impl Report {
    pub(crate) fn new(seed: u64, notes: &[String]) -> Self {
        Self { backend: None, is_exact: true, seed, notes: notes.to_vec(), cases: Vec::new() }
    }

    /// Whether some cases ran and all of them passed.
    pub fn passed(&self) -> bool {
        !self.cases.is_empty() && self.count(Status::Passed) == self.cases.len()
    }

    /// The hash of the cases' digests, in hexadecimal. For one release, seed, filter and content, it is the same on
    /// every conforming backend and with any number of threads.
    pub fn digest(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for digest in self.cases.iter().filter_map(|case| case.digest.as_ref()) {
            hasher.update(digest.as_bytes());
        }
        hasher.finalize().to_string()
    }

    pub(super) fn count(&self, status: Status) -> usize {
        self.cases.iter().filter(|case| case.status == status).count()
    }

    pub(super) fn seconds(&self) -> f64 {
        self.cases.iter().map(|case| case.duration.as_secs_f64()).sum()
    }

    /// What identifies the run, by name.
    pub(super) fn properties(&self) -> Vec<(&'static str, String)> {
        let BackendInfo { backend, device, driver, .. } =
            self.backend.clone().unwrap_or_else(|| BackendInfo::new("none", "none", "none"));
        let version = env!("CARGO_PKG_VERSION").into();
        let mut all = vec![("version", version), ("backend", backend), ("device", device), ("driver", driver)];
        all.extend(self.notes.iter().map(|note| ("note", note.clone())));
        let digest = if self.is_exact { self.digest() } else { "none: skinning is not exact here".into() };
        all.extend([("seed", self.seed.to_string()), ("digest", digest)]);
        all.into_iter().map(|(name, value)| (name, throng_core::printable(&value))).collect()
    }
}

impl Status {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unsupported => "unsupported",
        }
    }
}
