//! The cases, by name.

mod arithmetic;
mod commands;
mod content;
mod crowd;
mod in_flight;
mod pictures;
mod sizes;
mod soak;

use crate::failure::Checked;
use crate::fixtures::Content;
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
    /// Its frames depend on how fast threads run.
    Racing,
    /// It runs for each way of drawing, and the backend is closed after it.
    Closing,
}

#[derive(Default)]
struct Cases(Vec<Case>);

impl Cases {
    fn add(&mut self, kind: Kind, name: impl Into<String>, run: impl Fn(&mut Trial<'_>) -> Checked + 'static) {
        self.0.push(Case { name: name.into(), kind, run: Box::new(run) });
    }

    fn exact(&mut self, name: impl Into<String>, run: impl Fn(&mut Trial<'_>) -> Checked + 'static) {
        self.add(Kind::Exact, name, run);
    }
}

/// From the simplest up, so that the first failure is the most telling.
pub(crate) fn all(content: Option<&Content>) -> Vec<Case> {
    let mut cases = Cases::default();
    for add in [arithmetic::add, sizes::add, in_flight::add, commands::add, crowd::add, pictures::add, soak::add] {
        add(&mut cases);
    }
    if let Some(content) = content {
        content::add(&mut cases, content);
    }
    cases.add(Kind::Closing, "lifetime/close", in_flight::leave_unfinished);
    cases.0
}
