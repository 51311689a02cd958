//! Numbers for clips and rigs, so that work for other threads is plain data and counts no references.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::baked::BakedClip;
use super::choice::ClipChoice;
use super::layers::{IndexedLayer, Layer, Layers, Stance};
use super::rig::Rig;

/// The clips and rigs that a crowd has. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct PoseAssets(Arc<Mutex<Arc<PoseTables>>>);

/// The clips and rigs of one moment, by index.
#[derive(Clone, Default)]
pub(crate) struct PoseTables {
    clips: Table<BakedClip>,
    rigs: Table<Rig>,
}

impl PoseAssets {
    pub(crate) fn add_clip(&self, clip: BakedClip, origin: ClipChoice) -> Arc<BakedClip> {
        Arc::make_mut(&mut self.lock()).clips.add(|index| BakedClip { index, origin: Some(origin), ..clip })
    }

    pub(crate) fn add_rig(&self, mut rig: Rig) -> Arc<Rig> {
        Arc::make_mut(&mut self.lock()).rigs.add(|index| {
            rig.index = index;
            rig
        })
    }

    /// Holds everything that there is now. The tables are copied only if they change while it is held.
    pub(crate) fn snapshot(&self) -> Arc<PoseTables> {
        Arc::clone(&self.lock())
    }

    /// Frees what nobody else holds.
    pub(crate) fn sweep(&self) {
        if let Some(tables) = Arc::get_mut(&mut self.lock()) {
            tables.clips.sweep();
            tables.rigs.sweep();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Arc<PoseTables>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PoseTables {
    #[inline]
    pub(crate) fn rig(&self, index: u32) -> &Rig {
        self.rigs.get(index)
    }

    #[inline]
    pub(crate) fn layers(&self, indexed: &[IndexedLayer], stance: Stance) -> Layers<'_> {
        let layer = |&IndexedLayer { clip, time, blend }| Layer { clip: self.clips.get(clip), time, blend };
        Layers::restored(indexed.iter().map(layer), stance)
    }
}

struct Table<T> {
    entries: Vec<Option<Arc<T>>>,
    free: Vec<u32>,
}

impl<T> Table<T> {
    fn add(&mut self, make: impl FnOnce(u32) -> T) -> Arc<T> {
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        Arc::clone(self.entries[index as usize].insert(Arc::new(make(index))))
    }

    #[inline]
    fn get(&self, index: u32) -> &T {
        self.entries[index as usize].as_deref().expect("what an avatar holds is never swept")
    }

    fn sweep(&mut self) {
        for (index, entry) in (0..).zip(&mut self.entries) {
            self.free.extend(entry.take_if(|it| Arc::strong_count(it) == 1).map(|_| index));
        }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new() }
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), free: self.free.clone() }
    }
}
