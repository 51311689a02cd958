//! What the tests share.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use throng_content::{BuiltinSource, Importer};
use throng_core::glam::DVec3;
use throng_core::*;
use throng_cpu::CpuBackend;
use throng_pack::{Baker, PackSource};

pub(crate) static WARDROBE: LazyLock<PackSource> =
    LazyLock::new(|| open(bake(&BuiltinSource::new(&Importer::default()))).unwrap());

pub(crate) fn urn(name: &str) -> Urn {
    Urn::new(name).unwrap()
}

pub(crate) fn written(baker: Baker<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert_eq!(baker.write(&mut bytes, |_, _| {}).unwrap().bytes, bytes.len() as u64);
    bytes
}

pub(crate) fn bake(source: &dyn AssetSource) -> Vec<u8> {
    written(Baker::new(source))
}

pub(crate) fn open(bytes: Vec<u8>) -> Result<PackSource, AssetError> {
    PackSource::new("test.throng", Cursor::new(bytes), Limits::default())
}

/// The skinned vertices of some avatars in rows, their picture, and the warnings about their items.
pub(crate) fn shown(
    source: impl AssetSource + 'static,
    settings: Settings,
    cast: &[(AvatarShape, Urn)],
) -> (Vec<backend::SkinnedVertex>, Vec<[u8; 4]>, usize) {
    let (mut crowd, mut backend) = (Crowd::new(Arc::new(source), settings), CpuBackend::new());
    crowd.set_views(&[
        View::perspective(DVec3::new(2.0, 2.0, 4.0), DVec3::new(2.0, 1.0, -1.0), 0.9, [320, 200]).unwrap()
    ]);
    for (place, (shape, emote)) in (0..).zip(cast) {
        let at = DVec3::new(f64::from(place % 5), 0.0, -f64::from(place / 5) * 3.0);
        let avatar = crowd.spawn(shape.clone(), Transform::at(at)).unwrap();
        crowd.set_playback(avatar, Some(Playback::emote(emote.clone()).at(0.4))).unwrap();
    }
    crowd.settle();
    (0..3).for_each(|_| backend.execute(crowd.update(0.02)).unwrap());
    let parts = crowd
        .avatars()
        .into_iter()
        .filter(|&it| crowd.explain(it).unwrap().is_drawn)
        .flat_map(|it| crowd.parts(it).unwrap());
    let vertices = parts.flat_map(|part| backend.read_vertices(part.vertices).unwrap()).collect();
    let told =
        crowd.drain_events().into_iter().filter(|it| matches!(it, Event::ItemWarning { .. } | Event::LeftOut { .. }));
    (vertices, backend.read_picture(0).unwrap().pixels().into(), told.count())
}
