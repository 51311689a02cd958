//! The cases, by name.

mod arithmetic;
mod case;
mod commands;
mod content;
mod crowd;
mod in_flight;
mod morphs;
mod pictures;
mod sizes;
mod soak;

use self::case::Cases;
pub(crate) use self::case::{CONTENT_GROUP, Case, Kind};
pub(crate) use self::sizes::OFFSETS;
use crate::fixtures::Content;

/// From the simplest up, so that the first failure is the most telling.
pub(crate) fn all(content: Option<&Content>) -> Vec<Case> {
    let mut cases = Cases::default();
    for add in
        [arithmetic::add, sizes::add, morphs::add, in_flight::add, commands::add, crowd::add, pictures::add, soak::add]
    {
        add(&mut cases);
    }
    if let Some(content) = content {
        content::add(&mut cases, content);
    }
    cases.add(Kind::Closing, "lifetime/close", in_flight::leave_unfinished);
    cases.0
}
