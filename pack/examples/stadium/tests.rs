use throng_cpu::CpuBackend;

use crate::fans::{Fans, heads};
use crate::{SEATS, STEP, arena, camera, draw, kit};

#[test]
fn the_stands_fill_from_a_pack_and_the_wave_is_rewound() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("stadium.throng");
    kit::bake(&pack).unwrap();
    let Fans { mut crowd, avatars } = Fans::arrive(&pack, SEATS, camera().unwrap(), |_| {}).unwrap();
    assert_eq!(avatars.len(), 40_000);

    let before = crowd.save();
    (0..12).for_each(|_| _ = crowd.update(STEP));
    let poses = heads(&crowd, &avatars).unwrap();
    let standing =
        poses.iter().zip(arena::seats()).filter(|(head, seat)| head.translation.y - f64::from(seat.feet.y) > 1.45);
    let standing = standing.count();
    assert!((1000..4000).contains(&standing), "{standing}");
    assert!(crowd.stats().asleep > 10_000);

    crowd.restore(&before).unwrap();
    assert!(heads(&crowd, &avatars).unwrap() != poses);
    (0..12).for_each(|_| _ = crowd.update(STEP));
    assert!(heads(&crowd, &avatars).unwrap() == poses);

    crowd.resend();
    let pixels = draw(&mut crowd, 0.0, &mut CpuBackend::new()).unwrap();
    let share = |is_it: fn([u16; 3]) -> bool| {
        pixels.iter().filter(|it| is_it(it.map(u16::from))).count() as f32 / pixels.len() as f32
    };
    assert!(share(|[red, green, blue]| red > 3 * green && red > 3 * blue) > 0.02);
    assert!(share(|[red, green, blue]| blue > 3 * red && blue > 2 * green) > 0.02);
}
