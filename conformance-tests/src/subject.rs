//! The backend under test, and how to open it.

use std::fmt;

use throng_core::{BackendError, Readback};
use throng_cpu::CpuBackend;

/// A backend that the suite can check. An empty `impl` is enough.
pub trait Candidate: Readback {
    /// Whether it promises the reference's bits. If not, its vertices need only be near, and the reports say how near.
    fn is_exact(&self) -> bool {
        true
    }

    /// What validation layers or the like have reported since the last call. Any message fails the case.
    fn take_messages(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Named counts of what it holds for meshes, textures, materials, bindings and avatars. Once a soak has destroyed
    /// all of those, the counts must be what they were before it.
    fn holdings(&mut self) -> Result<Vec<(&'static str, u64)>, BackendError> {
        Ok(Vec::new())
    }

    /// Destroys it, and returns the messages not yet taken, such as those about leaks. Any fails `lifetime/close`.
    fn close(mut self: Box<Self>) -> Vec<String> {
        self.take_messages()
    }
}

impl Candidate for CpuBackend {
    fn holdings(&mut self) -> Result<Vec<(&'static str, u64)>, BackendError> {
        Ok(vec![("tables in use", u64::from(!self.tables().is_empty()))])
    }
}

/// Opens the backend under test.
///
/// One backend serves case after case, each starting with a reset. After a failure, a new one is opened.
#[derive(Debug)]
pub struct Subject<'a> {
    /// The first has no name and runs every case.
    pub(crate) variants: Vec<Variant<'a>>,
    pub(crate) notes: Vec<String>,
    /// The cases that lie past a limit of the device. A note names each.
    pub(crate) left_out: Vec<&'static str>,
}

type Opened = Result<Box<dyn Candidate>, BackendError>;

pub(crate) struct Variant<'a> {
    pub(crate) name: Option<String>,
    pub(crate) open: Box<dyn FnMut() -> Opened + 'a>,
}

impl<'a> Subject<'a> {
    /// Takes the function that opens the backend.
    pub fn new<B: Candidate + 'static>(open: impl FnMut() -> Result<B, BackendError> + 'a) -> Self {
        Self { variants: vec![Variant::new(None, open)], notes: Vec::new(), left_out: Vec::new() }
    }

    /// Adds another way in which the backend draws. The picture cases run again on it, with `@name` after their names.
    #[must_use]
    pub fn with_variant<B: Candidate + 'static>(
        mut self,
        name: impl Into<String>,
        open: impl FnMut() -> Result<B, BackendError> + 'a,
    ) -> Self {
        self.variants.push(Variant::new(Some(name.into()), open));
        self
    }

    /// Adds a remark to the reports, such as whether validation is on.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl<'a> Variant<'a> {
    fn new<B: Candidate + 'static>(
        name: Option<String>,
        mut open: impl FnMut() -> Result<B, BackendError> + 'a,
    ) -> Self {
        Self { name, open: Box::new(move || Ok(Box::new(open()?))) }
    }
}

impl fmt::Debug for Variant<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Variant").field("name", &self.name).finish_non_exhaustive()
    }
}
