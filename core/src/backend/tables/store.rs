//! A table of things named by handle, with counts of what refers to each.

use crate::backend::error::BackendError;
use crate::backend::handle::MAX_HANDLES;

pub(super) struct Store<T> {
    kind: &'static str,
    entries: Vec<Option<(T, u32)>>,
    len: usize,
}

impl<T> Store<T> {
    pub(super) fn new(kind: &'static str) -> Self {
        Self { kind, entries: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn get(&self, handle: u32) -> Option<&T> {
        self.entries.get(handle as usize)?.as_ref().map(|entry| &entry.0)
    }

    pub(super) fn require(&self, handle: u32) -> Result<&T, BackendError> {
        self.get(handle).ok_or_else(|| self.invalid(handle, "does not exist"))
    }

    pub(super) fn create(&mut self, handle: u32, value: T) -> Result<(), BackendError> {
        if handle >= MAX_HANDLES {
            return Err(self.invalid(handle, "is past the last handle"));
        }
        if self.get(handle).is_some() {
            return Err(self.invalid(handle, "exists already"));
        }
        if handle as usize >= self.entries.len() {
            self.entries.resize_with(handle as usize + 1, || None);
        }
        self.entries[handle as usize] = Some((value, 0));
        self.len += 1;
        Ok(())
    }

    pub(super) fn destroy(&mut self, handle: u32) -> Result<T, BackendError> {
        self.require(handle)?;
        let unused = self.entries[handle as usize].take_if(|entry| entry.1 == 0);
        let (value, _) = unused.ok_or_else(|| self.invalid(handle, "is still in use"))?;
        self.len -= 1;
        Ok(value)
    }

    /// Counts a new reference to an entry that exists (`1`), or the end of one (`-1`).
    pub(super) fn count_users(&mut self, handle: u32, change: i32) {
        if let Some(Some((_, users))) = self.entries.get_mut(handle as usize) {
            *users = users.wrapping_add_signed(change);
        }
    }

    fn invalid(&self, handle: u32, cause: &str) -> BackendError {
        BackendError::Invalid(format!("{} {handle} {cause}", self.kind))
    }
}
