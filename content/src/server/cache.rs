//! Downloads kept on disk, within a size limit.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use throng_core::{AssetError, AssetErrorKind, Limits};

use super::lock;
use crate::description::ContentHash;
use crate::files::read_file;

/// The format's version. Another format gets another folder, so releases can share a cache.
const VERSION: &str = "v1";
const CONTENTS: &str = "contents";
const RECORDS: &str = "records";
/// Files count in whole blocks, so that a multitude of tiny ones is bounded too.
const BLOCK_BYTES: u64 = 4096;

/// A server's JSON about a pointer, or `None` if it had none.
pub(super) type Record = Option<std::sync::Arc<str>>;

pub(super) struct Cache {
    folder: PathBuf,
    capacity: u64,
    limits: Limits,
    /// An estimate, which each eviction corrects: other processes write here too.
    used: Mutex<u64>,
}

impl Cache {
    pub(super) fn open(folder: &Path, capacity: u64, limits: &Limits) -> Result<Self, AssetError> {
        let cache = Self { folder: folder.join(VERSION), capacity, limits: limits.clone(), used: Mutex::new(0) };
        for part in [CONTENTS, RECORDS] {
            fs::create_dir_all(cache.folder.join(part)).map_err(|error| {
                let cause = format!("cannot keep a cache here: {error}");
                AssetError::new(folder.display().to_string(), AssetErrorKind::Unavailable, cause)
            })?;
        }
        *lock(&cache.used) = cache.evict_down_to(capacity);
        Ok(cache)
    }

    /// A file that was damaged on disk counts as absent.
    pub(super) fn content(&self, hash: &ContentHash) -> Option<Vec<u8>> {
        self.read(&self.folder.join(CONTENTS).join(hash.as_str())).filter(|bytes| hash.matches(bytes))
    }

    pub(super) fn keep_content(&self, hash: &ContentHash, bytes: &[u8]) {
        self.write(&self.folder.join(CONTENTS).join(hash.as_str()), bytes);
    }

    /// The record and its age. Its file is a line with a checksum, a line with the time in seconds, and the JSON.
    pub(super) fn record(&self, key: &str) -> Option<(Record, Duration)> {
        let text = String::from_utf8(self.read(&self.record_path(key))?).ok()?;
        let (_, checked) = text.split_once('\n').filter(|(checksum, rest)| *checksum == digest(rest))?;
        let (seconds, json) = checked.split_once('\n')?;
        let age = since_epoch().checked_sub(Duration::from_secs(seconds.parse().ok()?)).unwrap_or(Duration::MAX);
        Some(((!json.is_empty()).then(|| json.into()), age))
    }

    pub(super) fn keep_record(&self, key: &str, record: &Record) {
        let checked = format!("{}\n{}", since_epoch().as_secs(), record.as_deref().unwrap_or_default());
        self.write(&self.record_path(key), format!("{}\n{checked}", digest(&checked)).as_bytes());
    }

    fn record_path(&self, key: &str) -> PathBuf {
        self.folder.join(RECORDS).join(digest(key))
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let bytes = read_file(path, &self.limits).ok()?;
        // The time of modification is the time of last use. A read-only cache still serves.
        _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(bytes)
    }

    /// A full disk costs the next run a download, and this run nothing.
    fn write(&self, path: &Path, bytes: &[u8]) {
        let size = on_disk(bytes.len() as u64);
        let Some(room) = self.capacity.checked_sub(size) else { return };
        let mut used = lock(&self.used);
        if *used > room {
            // Making a tenth more room spares the next writes a scan of the folder.
            *used = self.evict_down_to(room.saturating_sub(self.capacity / 10));
        }
        match write_atomically(path, bytes) {
            Ok(()) => *used += size,
            Err(error) => tracing::warn!("{}: cannot write to the cache: {error}", path.display()),
        }
    }

    /// Deletes the files used longest ago, and returns the size of the rest.
    fn evict_down_to(&self, target: u64) -> u64 {
        let folders = [CONTENTS, RECORDS].into_iter().filter_map(|part| fs::read_dir(self.folder.join(part)).ok());
        let stat = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((metadata.modified().ok()?, on_disk(metadata.len()), entry.path()))
        };
        let mut files: Vec<_> = folders.flatten().flatten().filter_map(stat).collect();
        files.sort_unstable();
        let mut used = files.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in files {
            if used > target && fs::remove_file(path).is_ok() {
                used -= size;
            }
        }
        used
    }
}

/// There is no sync: every file is checked when it is read, so one that a power cut damages is fetched again.
fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

fn on_disk(bytes: u64) -> u64 {
    bytes.max(1).next_multiple_of(BLOCK_BYTES)
}

fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_string()
}

fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(folder: &Path, blocks: u64) -> Cache {
        Cache::open(folder, blocks * BLOCK_BYTES, &Limits::default()).unwrap()
    }

    #[test]
    fn what_was_used_longest_ago_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = open(folder.path(), 4);
        for (age, key) in [(40, "a"), (30, "b"), (20, "c"), (10, "d")] {
            cache.keep_record(key, &None);
            let file = File::options().write(true).open(cache.record_path(key)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        assert!(cache.record("a").is_some());
        cache.keep_record("e", &None);
        let kept = ["a", "b", "c", "d", "e"].map(|key| cache.record_path(key).exists());
        assert_eq!(kept, [true, false, false, true, true]);
        assert_eq!(*lock(&open(folder.path(), 1).used), BLOCK_BYTES);
    }

    #[test]
    fn a_cut_record_counts_as_absent() {
        let folder = tempfile::tempdir().unwrap();
        let cache = open(folder.path(), 4);
        cache.keep_record("a", &Some("{}".into()));
        assert_eq!(cache.record("a").unwrap().0.as_deref(), Some("{}"));
        let whole = fs::read(cache.record_path("a")).unwrap();
        for length in 0..whole.len() {
            fs::write(cache.record_path("a"), &whole[..length]).unwrap();
            assert_eq!(cache.record("a"), None, "{length}");
        }
    }
}
