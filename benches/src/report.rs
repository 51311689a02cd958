//! Figures as JSON or as text.

use std::io::{self, Write};

use serde_json::Value;
use throng_core::printable;

/// A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn print(figures: &Value, as_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let written = if as_json { writeln!(out, "{figures}") } else { write_text(&mut out, "", figures) };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

fn write_text(out: &mut impl Write, name: &str, value: &Value) -> io::Result<()> {
    match value {
        Value::Object(members) => members
            .iter()
            .try_for_each(|(key, value)| write_text(out, format!("{name}.{key}").trim_start_matches('.'), value)),
        Value::Number(number) if number.is_f64() => {
            writeln!(out, "{name:<36} {:.4}", number.as_f64().unwrap_or_default())
        }
        Value::String(text) => writeln!(out, "{name:<36} {}", printable(text)),
        _ => writeln!(out, "{name:<36} {value}"),
    }
}
