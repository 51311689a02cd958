//! A GLB; or JSON, a zero byte and the file that the JSON refers to. What imports is worn and played.

#![no_main]

use std::cell::RefCell;

use throng_content::Importer;
use throng_fuzz::fitting_room::FittingRoom;
use throng_fuzz::{assert_printable, limits, seeds};

thread_local!(static ROOM: RefCell<FittingRoom> = RefCell::default());

libfuzzer_sys::fuzz_target!(init: seeds::sow("gltf", seeds::gltf), |bytes: &[u8]| {
    let (main, neighbour) = seeds::split(bytes);
    let resolve = |path: &str| {
        assert!(!path.contains([':', '\\']) && path.split('/').all(|part| !["", ".."].contains(&part)), "{path:?}");
        Ok(neighbour.to_vec())
    };
    match Importer::new(limits()).model("input", main, &resolve) {
        Ok(model) => {
            model.warnings().iter().for_each(assert_printable);
            ROOM.with_borrow_mut(|room| room.try_on(model));
        }
        Err(error) => {
            assert_eq!(error.asset(), "input");
            assert_printable(error);
        }
    }
});
