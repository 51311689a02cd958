//! A BVH file. What imports is played.

#![no_main]

use std::cell::RefCell;

use throng_content::Importer;
use throng_fuzz::fitting_room::FittingRoom;
use throng_fuzz::{assert_printable, limits, seeds};

thread_local!(static ROOM: RefCell<FittingRoom> = RefCell::default());

libfuzzer_sys::fuzz_target!(init: seeds::sow("bvh", seeds::bvh), |bytes: &[u8]| {
    match Importer::new(limits()).model("input.bvh", bytes, &|_| panic!("a BVH refers to no file")) {
        Ok(model) => {
            model.warnings().iter().for_each(assert_printable);
            ROOM.with_borrow_mut(|room| room.try_on(model));
        }
        Err(error) => {
            assert_eq!(error.asset(), "input.bvh");
            assert_printable(error);
        }
    }
});
