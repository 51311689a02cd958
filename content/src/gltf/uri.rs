//! What a URI in a glTF file may point at: its own bytes, or a file in the model's folder or below.

use data_url::{DataUrl, DataUrlError};
use percent_encoding::percent_decode_str;

const LONGEST_PATH_BYTES: usize = 1024;

#[derive(Debug, PartialEq)]
pub(super) enum Uri {
    Data(Vec<u8>),
    /// Decoded, with `/` between its segments, none of which is empty, `.` or `..`.
    Relative(String),
}

impl Uri {
    /// The error is the end of a sentence that starts with the URI.
    pub(super) fn parse(uri: &str) -> Result<Self, &'static str> {
        match DataUrl::process(uri) {
            Ok(url) => url.decode_to_vec().map(|(bytes, _)| Self::Data(bytes)).map_err(|_| "is not valid base64"),
            Err(DataUrlError::NoComma) => Err("has no data"),
            Err(DataUrlError::NotADataUrl) => relative_path(uri).map(Self::Relative),
        }
    }
}

fn relative_path(uri: &str) -> Result<String, &'static str> {
    const OUTSIDE: &str = "points outside the model's folder";
    if uri.len() > LONGEST_PATH_BYTES {
        return Err("is too long");
    }
    let path = percent_decode_str(uri).decode_utf8().map_err(|_| "is not UTF-8")?;
    // A colon starts a scheme, a Windows drive or an alternate stream.
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(OUTSIDE);
    }
    if path.contains(char::is_control) {
        return Err("has control characters");
    }
    let mut segments = Vec::new();
    for segment in path.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop().ok_or(OUTSIDE)?,
            // Windows drops trailing dots and spaces, which would turn this into one of the above.
            _ if segment.trim_matches(['.', ' ']).is_empty() => return Err(OUTSIDE),
            _ => segments.push(segment),
        }
    }
    if segments.is_empty() {
        return Err("names no file");
    }
    Ok(segments.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_paths_are_decoded_and_normalised() {
        for (uri, path) in [("a%20b.bin", "a b.bin"), ("./t//x.png", "t/x.png"), ("t\\..\\caf%C3%A9", "café")] {
            assert_eq!(Uri::parse(uri), Ok(Uri::Relative(path.into())));
        }
    }

    #[test]
    fn nothing_leaves_the_folder() {
        let uris =
            ["../x", "a/../../x", "%2e%2e%2fx", "..%5Cx", "/x", "\\\\host\\x", "C:x", "file:///x", ".. /x", "a%00", ""];
        for uri in uris {
            assert!(Uri::parse(uri).is_err(), "{uri}");
        }
    }

    #[test]
    fn data_is_read_with_or_without_base64() {
        for uri in ["data:application/octet-stream;base64,AQI=", "DATA:;base64,AQI", "data:,%01%02"] {
            assert_eq!(Uri::parse(uri), Ok(Uri::Data(vec![1, 2])));
        }
    }
}
