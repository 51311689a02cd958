//! Names and colours. A normalised name stays as it is.

#![no_main]

use throng_core::{BodyShape, Category, Color, Urn};
use throng_fuzz::{assert_printable, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::sow("urn", seeds::urn), |bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = (text.parse::<Category>(), text.parse::<Color>());
    for urn in [Urn::new, Urn::emote, Urn::wearable].into_iter().filter_map(|parse| parse(&text).ok()) {
        assert_printable(&urn);
        _ = BodyShape::from_urn(&urn);
        assert_eq!(Urn::new(urn.as_str()), Ok(urn));
    }
});
