//! Results on standard output; progress, warnings and errors on standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Context;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use throng_core::printable;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes a result. A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    BARS.suspend(|| {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to standard output"),
        }
    })
}

pub(crate) fn print_line(text: impl Display) -> anyhow::Result<()> {
    print(&format!("{}\n", printable(&text.to_string())))
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    let mut text = String::new();
    for character in serde_json::to_string_pretty(value)?.chars().chain(['\n']) {
        // JSON's own escapes cover only the first 32 of the characters that are unsafe to print.
        if character > '~' && !printable(&character.to_string()).starts_with(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    print(&text)
}

pub(crate) fn note(text: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    BARS.suspend(|| _ = writeln!(io::stderr(), "{}", printable(&text.to_string())));
}

/// Says each thing once, as a log and a crowd's event may tell of the same fault.
pub(crate) fn warn(text: impl Display) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_new = SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(text.to_string());
    if is_new {
        warn_again(text);
    }
}

pub(crate) fn warn_again(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub(crate) fn error(text: impl Display) {
    note(format_args!("error: {text}"));
}

/// A bar that shows only on a terminal, and clears itself.
pub(crate) fn progress(what: &'static str, steps: usize) -> ProgressBar {
    let template = if steps > 1 { "{msg} [{bar:40}] {pos}/{len}, {eta} left" } else { "{msg} {spinner}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(steps as u64).with_style(style).with_message(what).with_finish(ProgressFinish::AndClear);
    let bar = BARS.add(bar);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    bar
}
