//! The libraries' warnings, shown as the command's own.

use std::io::{self, Write};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::terminal;

pub(crate) fn show_warnings() {
    let plain = fmt::layer().without_time().with_level(false).with_target(false).with_writer(|| Warnings);
    // Other crates' logs, such as the window system's, are nothing that a user can act on.
    tracing_subscriber::registry().with(plain).with(Targets::new().with_target("throng", Level::WARN)).init();
}

/// Each write is one whole event.
struct Warnings;

impl Write for Warnings {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        terminal::warn(String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
