//! A baked pack, or one asset of it before LZ4. What loads is worn, played and skinned.

#![no_main]

use std::cell::RefCell;
use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use throng_core::{AssetSource, BodyShape, PreparedAsset, Texture, TextureBuilder};
use throng_fuzz::fitting_room::FittingRoom;
use throng_fuzz::{assert_printable, limits, seeds};
use throng_pack::PackSource;

thread_local!(static ROOM: RefCell<FittingRoom> = RefCell::default());
static TEXTURE: LazyLock<Arc<Texture>> =
    LazyLock::new(|| TextureBuilder::new("plain", 1, 1, vec![255; 4]).build(&limits()).unwrap().into());

libfuzzer_sys::fuzz_target!(init: seeds::sow("pack", seeds::pack), |bytes: &[u8]| {
    let assets = match (PackSource::new("input", Cursor::new(bytes.to_vec()), limits()), rmp_serde::from_slice::<PreparedAsset>(bytes)) {
        (Ok(pack), _) => pack.names().unwrap().iter().take(4).map(|name| pack.load(name, BodyShape::Male)).collect(),
        (_, Ok(prepared)) => vec![prepared.build("input", vec![TEXTURE.clone(); 8], &limits())],
        (Err(error), _) => vec![Err(error)],
    };
    for asset in assets {
        match asset {
            Ok(asset) => ROOM.with_borrow_mut(|room| room.try_asset(asset)),
            Err(error) => assert_printable(error),
        }
    }
});
