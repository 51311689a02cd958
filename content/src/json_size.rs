//! Measures JSON without parsing it, so that limits come before allocation.

/// How much there is in a JSON text. Malformed text gets some answer; the parser refuses it afterwards.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct JsonSize {
    /// The deepest nesting of objects and arrays.
    pub depth: usize,
    /// Objects and arrays.
    pub containers: usize,
    /// Strings, keys included.
    pub strings: usize,
    /// Commas between the entries of the outermost object or array.
    pub outer_commas: usize,
}

impl JsonSize {
    pub(crate) fn measure(json: &[u8]) -> Self {
        let mut size = Self::default();
        let mut depth = 0_usize;
        let mut bytes = json.iter();
        while let Some(byte) = bytes.next() {
            match byte {
                b'{' | b'[' => {
                    depth += 1;
                    size.containers += 1;
                    size.depth = size.depth.max(depth);
                }
                b'}' | b']' => depth = depth.saturating_sub(1),
                b',' if depth == 1 => size.outer_commas += 1,
                b'"' => {
                    size.strings += 1;
                    while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                        bytes.next();
                    }
                }
                _ => {}
            }
        }
        size
    }
}

#[test]
fn brackets_and_escaped_quotes_in_strings_do_not_count() {
    let size = JsonSize::measure(br#"{"a[[\"[": [[], {"b": "\\"}], "c": []}"#);
    assert_eq!(size, JsonSize { depth: 3, containers: 5, strings: 4, outer_commas: 1 });
}
