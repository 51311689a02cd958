//! The error that gives status 2.

use std::fmt;

/// Options that are each valid but make no sense together. The exit status is 2, as for what clap refuses.
#[derive(Debug)]
pub(crate) struct BadUsage(pub &'static str);

impl fmt::Display for BadUsage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for BadUsage {}
