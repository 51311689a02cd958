//! A model as one input.

use serde_json::{Value, json};

/// The form that lets the JSON change its length: JSON, a zero byte, and the buffer that it refers to.
pub(super) fn loose(mut json: Value, buffer: &[u8]) -> Vec<u8> {
    json["asset"] = json!({"version": "2.0"});
    json["buffers"] = json!([{"uri": "a.bin"}]);
    [json.to_string().as_bytes(), &[0], buffer].concat()
}

/// The main file of such an input or of a GLB, and its neighbour.
pub fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    let zero = bytes.iter().position(|&byte| byte == 0).filter(|_| !bytes.starts_with(b"glTF"));
    zero.map_or((bytes, &[]), |zero| (&bytes[..zero], &bytes[zero + 1..]))
}

pub(super) fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
