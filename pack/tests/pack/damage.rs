//! Damaged and hostile packs.

use std::io::Cursor;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use throng_core::*;
use throng_pack::PackSource;

use crate::kit::*;
use crate::sample::{self, V1};

fn load_all(pack: &PackSource) -> Result<(), AssetError> {
    pack.catalog()?.iter().try_for_each(|item| pack.load(&item.urn, BodyShape::Male).map(drop))
}

#[test]
fn every_changed_byte_and_every_cut_is_an_error_that_names_the_pack() {
    open(V1.into()).unwrap().verify().unwrap();
    for at in (0..V1.len()).step_by(7) {
        let mut flipped = V1.to_vec();
        flipped[at] ^= 1 << (at % 8);
        for bytes in [flipped, V1[..at].into()] {
            assert!(open(bytes.clone()).and_then(|pack| pack.verify()).is_err(), "{at}");
            let error = open(bytes).and_then(|pack| load_all(&pack)).unwrap_err();
            assert!(
                error.asset().ends_with("test.throng") && error.kind() != AssetErrorKind::Unavailable,
                "{at}: {error}"
            );
        }
    }
}

#[test]
fn other_files_and_later_versions_are_told_apart() {
    let cause = |bytes: &[u8]| {
        open(bytes.into()).map(drop).map_err(|error| (error.kind(), error.cause().to_owned())).unwrap_err()
    };
    let later = cause(&[&V1[..8], &[2], &V1[9..]].concat());
    assert!(later.0 == AssetErrorKind::Unsupported && later.1.contains("version 2"), "{later:?}");
    assert!(cause(b"glTF").1.contains("not a pack") && cause(b"").1.contains("not a pack"));
    assert!(cause(b"version https://git-lfs.github.com/spec/v1").1.contains("Git LFS"));
    assert_eq!(PackSource::open("absent.throng").unwrap_err().kind(), AssetErrorKind::NotFound);
}

#[test]
fn items_past_the_limits_are_refused() {
    let lowered: [fn(&mut Limits); 6] = [
        |limits| limits.triangles = 1,
        |limits| limits.textures = 0,
        |limits| limits.image_side = 0,
        |limits| limits.nodes = 3,
        |limits| limits.keys = 2,
        |limits| limits.joints = 2,
    ];
    let refused = lowered.map(|lower| {
        let mut limits = Limits::default();
        lower(&mut limits);
        load_all(&PackSource::new("test", Cursor::new(V1), limits).unwrap())
            .is_err_and(|it| it.kind() == AssetErrorKind::OverLimit)
    });
    assert_eq!(refused, [true; 6]);
}

fn mutate(bytes: &mut [u8], random: &mut ChaCha8Rng) {
    for _ in 0..random.random_range(1..3) {
        let byte = bytes.choose_mut(random).unwrap();
        *byte =
            *[*byte ^ 1, *byte ^ 0x80, byte.wrapping_add(1), 0, 0x7f, 0xff, random.random()].choose(random).unwrap();
    }
}

/// Whoever changes an index can give it its hash.
#[test]
fn a_hostile_index_takes_little_memory_and_never_panics() {
    let (mut random, end) = (ChaCha8Rng::seed_from_u64(19), V1.len() - 40);
    let start = u64::from_le_bytes(V1[end..][..8].try_into().unwrap()) as usize;
    let opened = (0..1500).filter(|_| {
        let mut bytes = V1.to_vec();
        mutate(&mut bytes[start..end], &mut random);
        let hash = blake3::hash(&bytes[start..end]);
        bytes[end + 8..].copy_from_slice(hash.as_bytes());
        let (outcome, peak) = throng_test_kit::peak_bytes(|| open(bytes).map(|pack| _ = load_all(&pack)));
        assert!(peak < 16 << 20, "{peak}");
        outcome.is_ok()
    });
    assert!(opened.count() > 100);
}

#[test]
fn a_hostile_asset_is_refused_or_can_be_drawn() {
    let (mut random, source, mut drawn) = (ChaCha8Rng::seed_from_u64(19), sample::source(), 0);
    for item in source.catalog().unwrap() {
        let (prepared, textures) =
            PreparedAsset::new(&source.load(&item.urn, BodyShape::Male).unwrap(), &str::to_owned);
        // With no names in it, nearly every change is one of a value.
        let sound = rmp_serde::to_vec(&prepared).unwrap();
        for _ in 0..sound.len().min(400) {
            let mut bytes = sound.clone();
            mutate(&mut bytes, &mut random);
            let Ok(prepared) = rmp_serde::from_slice::<PreparedAsset>(&bytes) else { continue };
            let Ok(asset) = prepared.build("hostile", textures.clone(), &Limits::default()) else { continue };
            let hostile = MemorySource::new();
            hostile.insert(Item::clone(&item), asset);
            let mut settings = Settings::default();
            (settings.loader_threads, settings.gvb_vertices) = (0, 100);
            shown(ChainSource::new().with(hostile).with(open(V1.into()).unwrap()), settings, &sample::cast());
            drawn += 1;
        }
    }
    assert!(drawn > 200, "{drawn}");
}
