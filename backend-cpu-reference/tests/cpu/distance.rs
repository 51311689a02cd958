//! A crowd that is far away covers as much of the picture as it would in full detail.

use std::sync::Arc;

use throng_content::{BuiltinSource, FolderSource, Importer, RandomOutfits};
use throng_core::glam::{DVec3, Quat};
use throng_core::*;
use throng_cpu::CpuBackend;

/// The pixels that a stand of 15 rows covers. A metre is as large as at 1080p with an angle of 60°.
fn coverage(source: &Arc<dyn AssetSource>, settings: Settings, distance: f64) -> f64 {
    let outfits = RandomOutfits::new(&source.catalog().unwrap());
    let mut crowd = Crowd::new(Arc::clone(source), settings);
    for seat in 0..300_u32 {
        let (row, across) = (f64::from(seat / 20), f64::from(seat % 20) - 9.5 + f64::from(seat * 7 % 10) * 0.03);
        let transform = Transform::at(DVec3::new(across * 1.2, row * 1.1, -row));
        let turned = transform.with_rotation(Quat::from_rotation_y((seat % 7) as f32 * 0.3 - 0.9));
        crowd.spawn(outfits.avatar(1, seat.into()), turned).unwrap();
    }
    let side = (30.0 * 935.0 / distance) as u32;
    let (target, angle) = (DVec3::Y * 8.0, 2.0 * (side as f32 / 2.0 / 935.0).atan());
    crowd.set_views(&[View::perspective(target + DVec3::Z * distance, target, angle, [side; 2]).unwrap()]);
    crowd.settle();
    let mut backend = CpuBackend::new();
    backend.execute(crowd.update(0.0)).unwrap();
    backend.read_picture(0).unwrap().pixels().iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
}

fn check(source: Arc<dyn AssetSource>) {
    let mut with_splats = Settings::default();
    with_splats.far_crowd = 0;
    let ratios = [60.0, 120.0, 250.0, 600.0].map(|distance| {
        let full = coverage(&source, Settings::exact(), distance);
        [Settings::default(), with_splats.clone()].map(|settings| coverage(&source, settings, distance) / full)
    });
    assert!(ratios.as_flattened().iter().all(|ratio| (0.97..=1.03).contains(ratio)), "{ratios:?}");
}

#[test]
fn in_the_built_in_wardrobe() {
    check(Arc::new(BuiltinSource::new(&Importer::default())));
}

#[test]
fn in_decentralands() {
    let Some(corpus) = throng_test_kit::corpus() else { return };
    check(Arc::new(FolderSource::open(corpus.join("decentraland"), &Importer::default()).unwrap()));
}
