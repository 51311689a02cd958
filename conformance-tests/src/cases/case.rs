//! What a case is, and the list that the groups add theirs to.

use crate::failure::Checked;
use crate::trial::Trial;

/// How the names of the cases on a user's files start.
pub(crate) const CONTENT_GROUP: &str = "content/";

type Body = dyn Fn(&mut Trial<'_>) -> Checked;

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) run: Box<Body>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Its frames are the same on every run, so its vertices count towards the digest.
    Exact,
    /// It runs again for each other way in which the backend draws.
    Picture,
    /// Its vertices are checked, but left out of the digest: its frames depend on how fast threads run.
    Undigested,
    /// It runs for each way of drawing, and the backend is closed after it.
    Closing,
}

#[derive(Default)]
pub(super) struct Cases(pub(super) Vec<Case>);

impl Cases {
    pub(super) fn add(
        &mut self,
        kind: Kind,
        name: impl Into<String>,
        run: impl Fn(&mut Trial<'_>) -> Checked + 'static,
    ) {
        self.0.push(Case { name: name.into(), kind, run: Box::new(run) });
    }

    pub(super) fn exact(&mut self, name: impl Into<String>, run: impl Fn(&mut Trial<'_>) -> Checked + 'static) {
        self.add(Kind::Exact, name, run);
    }
}
