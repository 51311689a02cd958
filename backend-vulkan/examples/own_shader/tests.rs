use throng_core::{Backend, Readback};
use throng_vulkan::Headless;

use crate::common::turn;

#[test]
fn the_holograms_stand_where_throng_draws_the_avatars_and_have_their_colours() {
    let Some(_turn) = turn() else { return };
    let folder = tempfile::tempdir().unwrap();
    crate::run(&folder.path().join("picture.png")).unwrap();
    let holograms = image::open(folder.path().join("picture.png")).unwrap().into_rgba8();

    let mut crowd = crate::chorus_line().unwrap();
    let mut style = throng_core::Style::default();
    style.outline_width = 0.0;
    crowd.set_style(style);
    let mut backend = Headless::new(&Default::default()).unwrap();
    backend.execute(crowd.update(0.0)).unwrap();
    let avatars = backend.read_picture(0).unwrap();

    let night = holograms[(0, 0)].0;
    let pairs = || holograms.pixels().map(|pixel| pixel.0).zip(avatars.pixels().iter().copied());
    assert!(pairs().filter(|&(hologram, avatar)| (hologram == night) != (avatar[3] == 0)).count() < 100);

    let is_red = |[red, green, blue, _]: [u8; 4]| red / 2 > green.max(blue);
    let on_red_shirt: Vec<_> = pairs().filter(|&(_, avatar)| is_red(avatar)).map(|(hologram, _)| hologram).collect();
    let count = |is_it: &dyn Fn([u8; 4]) -> bool| on_red_shirt.iter().filter(|&&pixel| is_it(pixel)).count();
    assert!(count(&|pixel| is_red(pixel) && pixel[0] > 200) > 1000, "bright lines");
    assert!(count(&|pixel| is_red(pixel) && pixel[0] < 130) > 1000, "dark lines");
    assert!(count(&|pixel| pixel[2] > pixel[0]) > 200, "a glowing edge");
}
