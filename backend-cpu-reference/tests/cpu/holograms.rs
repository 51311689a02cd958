//! A hologram stands in for an avatar that loads, and gives way to it.

use std::sync::{Arc, RwLock};

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::glam::DVec3;
use throng_core::*;
use throng_cpu::CpuBackend;

/// One item waits at the gate.
struct Slow {
    source: BuiltinSource,
    gate: RwLock<()>,
    held: Urn,
}

impl AssetSource for Slow {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        self.source.describe(urns)
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let _passed = (*urn == self.held).then(|| self.gate.read());
        self.source.load(urn, shape)
    }
}

#[test]
fn it_fades_in_and_gives_way_with_no_gap_and_no_jump() {
    let source = BuiltinSource::new(&Importer::default());
    let shape = RandomOutfits::new(&source.catalog()).avatar(1, 0);
    let slow = Arc::new(Slow { source, gate: RwLock::new(()), held: shape.wearables[0].clone() });
    let (closed, mut settings) = (slow.gate.write().unwrap(), Settings::default());
    settings.load_timeout = 1e6;
    let (mut crowd, mut backend) = (Crowd::new(slow.clone(), settings), CpuBackend::new());
    crowd.set_views(&[View::perspective(DVec3::new(0.0, 1.0, 3.0), DVec3::Y, 0.7, [120, 200]).unwrap()]);
    let avatar = crowd.spawn(shape, Transform::IDENTITY).unwrap();
    // The pixels that are covered, and those that are as blue as the hologram.
    let mut shoot = |crowd: &mut Crowd| {
        backend.execute(crowd.update(1.0 / 60.0)).unwrap();
        let picture = backend.read_picture(0).unwrap();
        let covered = || picture.pixels().iter().filter(|pixel| pixel[3] > 127);
        let is_blue = |&&[red, green, blue, _]: &&[u8; 4]| {
            (f32::from(green) / f32::from(blue) - 0.74).abs() < 0.06
                && (f32::from(red) / f32::from(blue) - 0.32).abs() < 0.08
        };
        [covered().count() as i32, covered().filter(is_blue).count() as i32]
    };

    let mut film = vec![shoot(&mut crowd)];
    while film.iter().filter(|[covered, _]| *covered > 0).count() < 20 {
        assert!(film.len() < 30_000, "no hologram came");
        std::thread::sleep(std::time::Duration::from_millis(1));
        film.push(shoot(&mut crowd));
    }
    let (waiting, [whole, blue]) = (film.len(), film[film.len() - 1]);
    assert!(film[..9].iter().all(|&frame| frame == [0; 2]), "a quick load needs none");
    assert!(whole > 2000 && blue * 10 > whole * 9 && crowd.slot(avatar).is_err(), "{blue} of {whole}");

    drop(closed);
    while crowd.slot(avatar).is_err() {
        assert!(film.len() < 60_000, "no avatar came");
        std::thread::sleep(std::time::Duration::from_millis(1));
        film.push(shoot(&mut crowd));
    }
    film.extend((0..30).map(|_| shoot(&mut crowd)));
    assert!(film[waiting..].iter().all(|[covered, _]| covered * 10 > whole * 9), "{film:?}");
    assert!(film.windows(2).all(|pair| (pair[0][1] - pair[1][1]).abs() * 6 < whole), "{film:?}");
    assert!(film[film.len() - 1][1] * 10 < whole && backend.tables().avatar_count() == 1, "{film:?}");
}
