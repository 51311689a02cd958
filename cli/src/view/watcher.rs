//! Noticing when the user's own files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use throng_core::{Item, Urn};

/// A file is read again once it has stayed the same for this long, so that a half-written one rarely is.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// `None` while the file is absent, as it is for a moment when some editors save.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

struct Watched {
    path: PathBuf,
    item: Arc<Item>,
    loaded: Stamp,
    seen: Stamp,
}

/// Polls, as that works on every file system and there are only a few files.
pub(super) struct Watcher {
    files: Vec<Watched>,
    last_poll: Instant,
}

impl Watcher {
    pub(super) fn new() -> Self {
        Self { files: Vec::new(), last_poll: Instant::now() }
    }

    pub(super) fn watch(&mut self, path: &Path, item: Arc<Item>) {
        self.files.push(Watched { path: path.into(), item, loaded: stamp(path), seen: None });
    }

    pub(super) fn item_of(&self, path: &Path) -> Option<Arc<Item>> {
        let path = path.canonicalize().ok()?;
        let found = self.files.iter().find(|file| file.path.canonicalize().is_ok_and(|other| other == path));
        found.map(|file| file.item.clone())
    }

    /// The items whose files have changed, each change once.
    pub(super) fn changes(&mut self) -> Vec<Urn> {
        if self.last_poll.elapsed() < POLL_INTERVAL {
            return Vec::new();
        }
        self.last_poll = Instant::now();
        self.poll()
    }

    fn poll(&mut self) -> Vec<Urn> {
        let has_changed = |file: &mut Watched| {
            let before = std::mem::replace(&mut file.seen, stamp(&file.path));
            let has_settled = file.seen.is_some() && file.seen == before;
            (has_settled && std::mem::replace(&mut file.loaded, file.seen) != file.seen).then(|| file.item.urn.clone())
        };
        self.files.iter_mut().filter_map(has_changed).collect()
    }
}

#[test]
fn a_file_is_reported_once_after_it_has_stopped_changing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wave.glb");
    let mut watcher = Watcher::new();
    std::fs::write(&path, "1").unwrap();
    watcher.watch(&path, Arc::new(Item::emote(Urn::emote("wave").unwrap(), false)));
    let mut reports = |polls| (0..polls).map(|_| watcher.poll().len()).collect::<Vec<_>>();
    assert_eq!(reports(2), [0, 0]);
    std::fs::remove_file(&path).unwrap();
    assert_eq!(reports(2), [0, 0]);
    std::fs::write(&path, "22").unwrap();
    assert_eq!(reports(1), [0]);
    std::fs::write(&path, "333").unwrap();
    assert_eq!(reports(3), [0, 1, 0]);
}
