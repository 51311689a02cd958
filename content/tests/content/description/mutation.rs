//! Damaged descriptions give a value or an error, never a panic.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use throng_content::{decode_avatar_shape, parse_profiles};
use throng_core::{AssetSource, Limits, Urn};

use crate::items::{open, wearable, write};

const PIECES: [&str; 14] =
    ["null", "[", "]", "{}", "\"", "\\", ":", ",", "\\ud800", "1e999", "-0", "İ", "dcl://", "\n"];

/// Every truncation of `sample`, then seeded changes to it.
fn damaged(sample: &[u8], changes: u64) -> impl Iterator<Item = Vec<u8>> {
    let changed = (0..changes).map(|seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut bytes = sample.to_vec();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..4));
            let byte = [random.random::<u8>()];
            let piece = [&[][..], &byte, PIECES.choose(&mut random).unwrap().as_bytes()][random.random_range(0..3)];
            bytes.splice(start..end, piece.iter().copied());
        }
        bytes
    });
    (0..sample.len()).map(|length| sample[..length].to_vec()).chain(changed)
}

/// Damage that is always refused, or never, would not be reaching the parser's depths.
fn assert_both_outcomes(outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<bool> = outcomes.collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn profiles() {
    let text = format!("{:#}", super::profiles::sample());
    for sample in [format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        assert_both_outcomes(damaged(&sample, 4000).map(|bytes| {
            let results = parse_profiles("p.json", &bytes, &Limits::default());
            assert!(results.iter().filter_map(|result| result.as_ref().err()).all(|error| error.asset() == "p.json"));
            results[0].is_ok()
        }));
    }
}

#[test]
fn items() {
    let mut metadata = wearable("hat", "hat", "a");
    metadata["data"]["springBones"] = json!({"version": 1, "models": {"a": {"b": {"gravityDir": [0, 1, 0]}}}});
    let entity = json!({"pointers": ["p"], "content": [{"file": "a", "hash": "h"}], "metadata": metadata});
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a", "");
    for (number, bytes) in damaged(entity.to_string().as_bytes(), 2000).enumerate() {
        write(folder.path(), &format!("{number}.json"), bytes);
    }
    let source = open(folder.path());
    assert!(source.problems().len() > 1000 && source.catalog().unwrap().len() > 1);
}

#[test]
fn protobuf() {
    assert_both_outcomes(damaged(super::protobuf::SAMPLE, 20_000).map(|bytes| {
        let decoded = decode_avatar_shape(&bytes, &Limits::default());
        assert_eq!(decoded, decoded.clone(), "a NaN got through");
        decoded.is_ok()
    }));
}

#[test]
fn a_normalised_urn_stays_as_it_is() {
    for sample in [
        "dcl://Halloween_2019/hat:1",
        "urn:decentraland:matic:collections-v2:0xAB:3:99",
        "urn:decentraland:matic:collections-thirdparty:p:c:7:mainnet:0x1:9",
    ] {
        assert_both_outcomes(damaged(sample.as_bytes(), 20_000).map(|bytes| {
            let Ok(urn) = Urn::new(&String::from_utf8_lossy(&bytes)) else { return false };
            assert_eq!(Urn::new(urn.as_str()), Ok(urn));
            true
        }));
    }
}
