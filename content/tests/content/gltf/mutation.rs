//! Damaged files give a model or an error: never a panic, and never much memory.

use image::ImageFormat;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use throng_content::Importer;
use throng_core::Limits;
use throng_test_kit::{corpus, peak_bytes};

use super::fixture::*;
use super::geometry::meshopt_quad;

const MEMORY_CAP: usize = 24 << 20;

/// `THRONG_MUTATIONS` multiplies the number of rounds, for a longer hunt.
pub(super) fn rounds(usual: u64) -> u64 {
    usual * std::env::var("THRONG_MUTATIONS").map_or(1, |factor| factor.parse().unwrap())
}

/// Whether the file was accepted.
fn survives(bytes: &[u8], neighbour: &[u8], seed: u64) -> bool {
    let mut limits = Limits::default();
    (limits.file_bytes, limits.image_side) = (1 << 20, 256);
    (limits.vertices, limits.triangles, limits.keys) = (10_000, 20_000, 20_000);
    let importer = Importer::new(limits);
    let import = || peak_bytes(|| importer.model(NAME, bytes, &|_| Ok(neighbour.to_vec())));
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(import));
    let (result, peak) = outcome.unwrap_or_else(|_| panic!("seed {seed} panicked"));
    assert!(peak < MEMORY_CAP, "seed {seed} took {peak} bytes");
    result.inspect_err(|error| assert_eq!(error.asset(), NAME, "seed {seed}: {error}")).is_ok()
}

pub(super) fn damaged(bytes: &[u8], seed: u64) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        // Headers hold the counts and sizes, so half of the damage goes to the start.
        let reach = if random.random() { bytes.len() } else { bytes.len().min(64) };
        let byte = &mut bytes[random.random_range(0..reach)];
        *byte = [0, 0x7F, 0xFF, random.random(), *byte ^ (1 << random.random_range(0..8))][random.random_range(0..5)];
    }
    bytes
}

fn samples() -> Vec<Fixture> {
    let images =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|format| image(9, 7, [200, 100, 50, 128], format));
    [Fixture::skinned(), meshopt_quad()]
        .into_iter()
        .chain(images.iter().map(|image| Fixture::textured(image)))
        .collect()
}

#[test]
fn every_truncation_is_refused() {
    for sample in samples() {
        let glb = sample.glb();
        assert!(survives(&glb, &[], 0));
        assert!((0..glb.len()).all(|length| !survives(&glb[..length], &[], length as u64)));
    }
}

#[test]
fn damaged_bytes() {
    for sample in samples() {
        let glb = sample.glb();
        let outcomes = (0..rounds(150)).flat_map(|seed| {
            let in_the_data = Fixture { binary: damaged(&sample.binary, seed), ..sample.clone() };
            [survives(&damaged(&glb, seed), &[], seed), survives(&in_the_data.glb(), &[], seed)]
        });
        assert_both_outcomes(outcomes);
    }
}

#[test]
fn extreme_numbers_in_the_json() {
    fn numbers(value: &mut Value) -> Vec<&mut Value> {
        match value {
            Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
            Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
            Value::Number(_) => vec![value],
            _ => Vec::new(),
        }
    }
    let extremes = json!([0, 1, 2, 3, 5, 255, 5120, 5123, 65_536, u32::MAX, u64::MAX, -1, 0.5, 3e38, 1e-44, null]);
    for mut sample in samples().into_iter().take(3) {
        let count = numbers(&mut sample.json).len();
        let cases = (0..count).flat_map(|at| extremes.as_array().unwrap().iter().map(move |extreme| (at, extreme)));
        assert_both_outcomes(cases.zip(0..).map(|((at, extreme), seed)| {
            let mut fixture = sample.clone();
            *numbers(&mut fixture.json)[at] = extreme.clone();
            survives(&fixture.glb(), &[], seed)
        }));
    }
}

#[test]
fn damaged_draco_data() {
    let Some(corpus) = corpus() else { return };
    let read = |file: &str| std::fs::read(corpus.join("gltf/RiggedSimple/glTF-Draco").join(file)).unwrap();
    let (gltf, buffer) = (read("RiggedSimple.gltf"), read("RiggedSimple0.bin"));
    let (plain, draco) = buffer.split_at(buffer.windows(5).position(|magic| magic == b"DRACO").unwrap());
    assert_both_outcomes((0..rounds(1500)).map(|seed| survives(&gltf, &[plain, &damaged(draco, seed)].concat(), seed)));
}

/// Damage that is always refused, or never, would not be reaching the parser's depths.
fn assert_both_outcomes(outcomes: impl Iterator<Item = bool>) {
    let outcomes: Vec<bool> = outcomes.collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
