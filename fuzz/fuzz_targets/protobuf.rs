//! The bytes of a `PBAvatarShape`.

#![no_main]

use throng_content::decode_avatar_shape;
use throng_fuzz::{assert_printable, limits, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::sow("protobuf", seeds::protobuf), |bytes: &[u8]| {
    match decode_avatar_shape(bytes, &limits()) {
        Ok(decoded) => {
            assert_eq!(decoded, decoded.clone(), "a NaN got through");
            assert!(decoded.shape.wearables.len() <= limits().outfit_items);
            [decoded.id, decoded.name].iter().for_each(assert_printable);
        }
        Err(error) => assert_printable(error),
    }
});
