//! Turns a saved text file into a string, whatever an editor did to it.

use std::borrow::Cow;

/// Bytes that are not text, and the line on which they stop being so.
pub(super) struct NotText {
    pub(super) line: usize,
    pub(super) encoding: &'static str,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    // JSON starts with an ASCII character, so a zero byte in the first two reveals UTF-16 that has no mark.
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => return utf8(bytes).map(|text| trim(text).into()),
    };
    Ok(trim(&text).to_owned().into())
}

/// An id or a name, made safe to print.
pub(super) fn label(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

/// Drops byte-order marks, and the end-of-file characters that some Windows tools append.
fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}'])
}

fn utf8(bytes: &[u8]) -> Result<&str, NotText> {
    str::from_utf8(bytes).map_err(|error| NotText { line: last_line(&bytes[..error.valid_up_to()]), encoding: "UTF-8" })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let mut text = String::with_capacity(bytes.len() / 2);
    for decoded in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| NotText { line: last_line(text.as_bytes()), encoding: "UTF-16" })?);
    }
    Ok(text)
}

fn last_line(text: &[u8]) -> usize {
    1 + text.iter().filter(|&&byte| byte == b'\n').count()
}
