//! A PNG, JPEG, WebP or KTX2 image.

#![no_main]

use throng_content::Importer;
use throng_core::TextureRole;
use throng_fuzz::{limits, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::sow("image", seeds::image), |bytes: &[u8]| {
    if let Err(error) = Importer::new(limits()).texture("input", bytes, TextureRole::Color) {
        assert_eq!(error.asset(), "input");
    }
});
