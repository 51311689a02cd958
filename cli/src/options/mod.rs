//! The options that several commands share, and what they open.

mod backend;
mod cast;
mod content;
mod style;

use std::fmt;

pub(crate) use backend::BackendOptions;
pub(crate) use cast::{Cast, CastOptions};
pub(crate) use content::{Content, ContentOptions, Subject};
pub(crate) use style::StyleOption;

/// Options that are each valid but make no sense together. The exit status is 2, as for what clap refuses.
#[derive(Debug)]
pub(crate) struct BadUsage(pub &'static str);

impl fmt::Display for BadUsage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for BadUsage {}

pub(crate) fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds)).ok_or("expected seconds, from 0 to a million")
}
