//! Downloads kept on disk, within a size limit.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use throng_core::Limits;

use crate::description::ContentHash;
use crate::files::read_file;
use crate::lock::lock;

/// The format's version. Another format gets another folder, so releases can share a cache.
const VERSION: &str = "v1";
const CONTENTS: &str = "contents";
const RECORDS: &str = "records";
const CAPACITY: &str = "capacity";
const DEFAULT_CAPACITY: u64 = 2 << 30;
/// Files count in whole blocks, so that a multitude of tiny ones is bounded too.
const BLOCK_BYTES: u64 = 4096;

/// A server's JSON about a pointer, or `None` if it had none.
pub(super) type Record = Option<Arc<str>>;

pub(super) struct Cache {
    folder: PathBuf,
    /// The capacity that the host asks for.
    wanted: Option<u64>,
    limits: Limits,
    /// Measured by the first write, so that a cache that is only read stays as it is.
    space: Mutex<Option<Space>>,
    has_warned: AtomicBool,
}

struct Space {
    capacity: u64,
    /// An estimate, which each eviction corrects: other processes write here too.
    used: u64,
}

impl Cache {
    pub(super) fn new(folder: &Path, wanted: Option<u64>, limits: &Limits) -> Self {
        let (space, has_warned) = Default::default();
        Self { folder: folder.join(VERSION), wanted, limits: limits.clone(), space, has_warned }
    }

    /// A file that was damaged on disk counts as absent.
    pub(super) fn content(&self, hash: &ContentHash) -> Option<Vec<u8>> {
        self.read(&self.folder.join(CONTENTS).join(hash.as_str())).filter(|bytes| hash.matches(bytes))
    }

    pub(super) fn keep_content(&self, hash: &ContentHash, bytes: &[u8]) {
        self.write(&self.folder.join(CONTENTS).join(hash.as_str()), bytes);
    }

    /// The record and its age.
    pub(super) fn record(&self, key: &str) -> Option<(Record, Duration)> {
        parse_record(&self.read(&self.record_path(key))?)
    }

    /// The JSON of every record. This does not count as a use.
    pub(super) fn records(&self) -> impl Iterator<Item = Arc<str>> {
        self.entries(RECORDS).filter_map(|entry| parse_record(&read_file(&entry.path(), &self.limits).ok()?)?.0)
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

    /// A full or read-only disk costs the next run a download, and this run nothing.
    fn write(&self, path: &Path, bytes: &[u8]) {
        let write = || if self.make_room(on_disk(bytes.len() as u64))? { replace(path, bytes) } else { Ok(()) };
        if let Err(error) = write()
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            tracing::warn!("{error}; going on without adding to the cache");
        }
    }

    /// Returns whether there is room.
    fn make_room(&self, size: u64) -> io::Result<bool> {
        let space = &mut *lock(&self.space);
        let Space { capacity, used } = match space {
            Some(space) => space,
            None => space.insert(self.measure()?),
        };
        let Some(room) = capacity.checked_sub(size) else { return Ok(false) };
        if *used > room {
            // Making a tenth more room spares the next writes a scan of the folder.
            *used = self.evict_down_to(room.saturating_sub(*capacity / 10));
        }
        *used += size;
        Ok(true)
    }

    /// Settles the capacity and notes it for other programs. It fails, before any scan, if the cache is read-only.
    fn measure(&self) -> io::Result<Space> {
        let path = self.folder.join(CAPACITY);
        throng_files::check(&self.record_path(CAPACITY))?;
        let used = self.evict_down_to(u64::MAX);
        let noted = read_file(&path, &self.limits).ok().and_then(|it| str::from_utf8(&it).ok()?.trim().parse().ok());
        // A cache with no note may have been given more than the default, and must not lose it.
        let capacity = self.wanted.or(noted).unwrap_or(DEFAULT_CAPACITY.max(used.next_power_of_two()));
        if noted != Some(capacity) {
            replace(&path, format!("{capacity}\n").as_bytes())?;
        }
        Ok(Space { capacity, used })
    }

    /// Deletes the files used longest ago, and returns the size of the rest.
    fn evict_down_to(&self, target: u64) -> u64 {
        let stat = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((metadata.modified().ok()?, on_disk(metadata.len()), entry.path()))
        };
        let mut files: Vec<_> = self.entries(CONTENTS).chain(self.entries(RECORDS)).filter_map(stat).collect();
        files.sort_unstable();
        let mut used = files.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in files {
            if used > target && fs::remove_file(path).is_ok() {
                used -= size;
            }
        }
        used
    }

    fn entries(&self, part: &str) -> impl Iterator<Item = fs::DirEntry> {
        fs::read_dir(self.folder.join(part)).into_iter().flatten().flatten()
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Others may share the cache, and a link or a pipe of theirs must not be written through.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        fs::remove_file(path)?;
    }
    let write = || throng_files::write(path, |file| file.write_all(bytes));
    match write() {
        // Nor must a file of theirs stay stale because only they may write it.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied && path.is_file() => {
            fs::remove_file(path)?;
            write()
        }
        written => written,
    }
}

/// The file is a line with a checksum, a line with the time in seconds, and the JSON.
fn parse_record(file: &[u8]) -> Option<(Record, Duration)> {
    let (_, checked) = str::from_utf8(file).ok()?.split_once('\n').filter(|(sum, rest)| *sum == digest(rest))?;
    let (seconds, json) = checked.split_once('\n')?;
    let age = since_epoch().checked_sub(Duration::from_secs(seconds.parse().ok()?)).unwrap_or(Duration::MAX);
    Some(((!json.is_empty()).then(|| json.into()), age))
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
        Cache::new(folder, Some(blocks * BLOCK_BYTES), &Limits::default())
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
