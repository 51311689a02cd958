use throng_core::{Backend, Bone, ClipRole};
use throng_cpu::CpuBackend;

use crate::show::Show;

#[test]
fn the_show_goes_as_it_says() {
    let (mut show, mut backend) = (Show::new(crate::camera().unwrap()).unwrap(), CpuBackend::new());
    for _ in 0..110 {
        show.step(0.05).unwrap();
        show.crowd.settle();
    }
    let crowd = &show.crowd;
    let roles = |avatar| crowd.playing(avatar).unwrap().iter().map(|it| it.role).collect::<Vec<_>>();
    assert_eq!(roles(show.chosen.unwrap())[1..], [ClipRole::Emote, ClipRole::UpperBodyEmote]);
    assert!(show.seated.iter().all(|&(fan, _)| roles(fan)[1..] == [ClipRole::Emote, ClipRole::Layer(0)]));
    let places: Vec<_> = show.dancers.iter().map(|&dancer| crowd.playing(dancer).unwrap()[1].time).collect();
    assert!(places.len() == 4 && places.iter().all(|time| (time - 1.5).abs() < 1e-3), "{places:?}");
    assert!((1.2..2.2).contains(&crowd.transform(show.performer).unwrap().position.x));
    assert!(crowd.bone(show.usher, Bone::LeftFoot).unwrap().translation.y > 0.9);
    assert!(show.beats == 8 && (5..=9).contains(&show.footsteps), "{} and {}", show.beats, show.footsteps);

    show.crowd.resend();
    show.step(0.05).unwrap();
    backend.execute(&show.crowd.frame()).unwrap();
    show.step(0.05).unwrap();
    let pixels = crate::draw(&show, &mut backend).unwrap();
    assert!(pixels.iter().filter(|&&pixel| pixel != crate::NIGHT).count() > pixels.len() / 2);
    assert!(pixels.contains(&[255, 220, 60]));
    assert!(pixels.iter().filter(|&&pixel| pixel == crate::show::HOVER.to_rgb8()).count() > 300, "the highlight");
}
