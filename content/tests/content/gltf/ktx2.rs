//! KTX2 images. Those in `images/` are 18×12 with mipmaps: eight columns of red, then half-transparent blue.

use serde_json::json;
use throng_content::Importer;
use throng_core::AssetErrorKind::{Invalid, OverLimit, Unsupported};
use throng_core::{Limits, TextureRole};
use throng_test_kit::peak_bytes;

use super::fixture::*;
use super::materials::base_texture;
use super::mutation::{damaged, rounds};

const IMAGES: [&[u8]; 3] = [
    include_bytes!("images/etc1s.ktx2"),
    include_bytes!("images/uastc.ktx2"),
    include_bytes!("images/uastc-zstd.ktx2"),
];

fn with_basis(image: &[u8]) -> Fixture {
    let mut fixture = Fixture::textured(image);
    fixture.json["textures"][0] = json!({"extensions": {"KHR_texture_basisu": {"source": 0}}});
    fixture.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    fixture
}

fn with_word(image: &[u8], at: usize, word: u32) -> Vec<u8> {
    [&image[..at], &word.to_le_bytes(), &image[at + 4..]].concat()
}

#[test]
fn each_codec_gives_its_colours_and_alpha() {
    for image in IMAGES {
        let model = with_basis(image).import();
        let texture = base_texture(&model);
        assert_eq!(texture.source_size(), [18, 12]);
        let texels = texture.mips().next().unwrap().as_chunks::<4>().0;
        for (texel, expected) in [(texels[0], [220, 30, 30, 255]), (texels[texels.len() - 1], [30, 30, 220, 128])] {
            assert!(texel.iter().zip(expected).all(|(got, wanted)| got.abs_diff(wanted) <= 8), "{texel:?}");
        }
    }
}

#[test]
fn what_is_wrong_with_an_image_is_named() {
    let [etc1s, uastc, zstd] = IMAGES;
    for (image, kind, cause) in [
        (etc1s[..60].to_vec(), Invalid, "cut short"),
        (uastc[..uastc.len() - 1].to_vec(), Invalid, "cut short"),
        (with_word(etc1s, 68, u32::MAX), Invalid, "cut short"),
        (with_word(etc1s, 20, 1 << 30), OverLimit, "the limit is 4096"),
        (with_word(etc1s, 20, 0), Invalid, "header"),
        (with_word(uastc, 20, 4096), Invalid, "blocks"),
        (with_word(zstd, 20, 4), Invalid, "Zstandard"),
        (with_word(zstd, 20, 4096), Invalid, "Zstandard"),
        (with_word(uastc, 12, 37), Unsupported, "another format"),
        (with_word(uastc, 36, 6), Unsupported, "cube map"),
    ] {
        let error = import(&with_basis(&image).glb(), Limits::default()).unwrap_err();
        assert_eq!((error.asset(), error.kind()), (NAME, kind), "{error}");
        assert!(error.cause().starts_with("image_0") && error.cause().contains(cause), "{error} lacks {cause:?}");
    }
}

#[test]
fn damaged_images_give_a_texture_or_an_error_in_little_memory() {
    let mut limits = Limits::default();
    limits.image_side = 256;
    let importer = Importer::new(limits);
    for (seed, image) in (0..rounds(600)).zip(IMAGES.iter().cycle()) {
        let (result, peak) = peak_bytes(|| importer.texture("skin.ktx2", &damaged(image, seed), TextureRole::Color));
        assert!(peak < 24 << 20, "seed {seed} took {peak} bytes");
        assert!(result.err().is_none_or(|error| error.asset() == "skin.ktx2"), "seed {seed}");
    }
}
