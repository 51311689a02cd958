//! Hats and helmets.

use glam::{DVec3, Vec3Swizzles, dvec2};

use super::hair::under_a_hat;
use super::head::{CENTRE, scalp};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Finish;
use crate::builtin::kit::math::{angle, cos, graph, mix, ramp, v};
use crate::builtin::kit::paint::Dye::*;
use crate::builtin::kit::paint::{Coat, disc, dots, heart, stripes};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{ball, cord, egg, hoop, lathe, star, surface, sweep, tube};

/// How far down a snug hat comes: higher on the forehead than on the nape.
fn brim_line(around: f64) -> f64 {
    82.0 - 16.0 * cos(around)
}

fn crown(lift: impl Fn(f64) -> f64) -> Piece {
    surface(6, 20, |t, around| scalp(around, t * brim_line(around), lift(t)))
}

fn with_hair(hat: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    under_a_hat().into_iter().chain(hat).collect()
}

/// Sets a hat that was spun about the origin on the head, tipped back.
fn donned(hat: Piece) -> Piece {
    hat.warped(|p| p * v(1.0, 1.0, 1.16)).placed(v(0.0, 181.0, 2.2), v(-13.0, 0.0, 0.0))
}

pub(super) fn beanie() -> Vec<Piece> {
    let path = |t: f64| scalp(360.0 * t, brim_line(360.0 * t) - 5.0, 2.6);
    let cuff = sweep(20, 6, path, |point| point - CENTRE, |_| dvec2(3.1, 1.6));
    let wool = [crown(|t| mix(5.0, 2.6, t)), cuff, ball(v(0.0, 198.6, 0.5), 4.2, 8)];
    with_hair(wool.map(|piece| piece.made_of(Finish::Knit(Rust))))
}

pub(super) fn baseball_cap() -> Vec<Piece> {
    let panels = |p: DVec3| {
        let front = angle(p.x, p.z - CENTRE.z) * 0.2 - 9.0;
        Coat::of(Denim).with(Cream, front).with(Coral, heart(p.xy(), 188.3, 2.6).max(8.0 - p.z))
    };
    let peak = egg(DVec3::ZERO, v(11.5, 0.9, 11.0), 12).warped(|p| p - DVec3::Y * 0.022 * p.x * p.x);
    let peak = peak.placed(v(0.0, 184.2, 16.5), v(-4.0, 0.0, 0.0)).dyed(Denim);
    let band = cord(20, 4, DVec3::Y, 1.0, |around| scalp(around, brim_line(around), 2.0)).dyed(Denim);
    with_hair([crown(|_| 2.8).painted(panels), band, peak, ball(v(0.0, 194.2, 2.8), 1.2, 6).dyed(Coral)])
}

pub(super) fn straw_hat() -> Vec<Piece> {
    let outline = [
        (0.0, 14.0),
        (7.0, 13.4),
        (11.8, 10.6),
        (13.6, 5.5),
        (14.4, 1.2),
        (19.0, 0.4),
        (24.0, -1.4),
        (23.6, -2.2),
        (13.0, 0.0),
        (0.0, 0.5),
    ];
    let straw = |p: DVec3| {
        let radius = p.xz().length();
        let weave = Coat::of(Butter).with(Sand, stripes(radius - p.y, 2.6, 0.6));
        weave.with(Coral, (p.y - 3.2).abs() - 2.0)
    };
    with_hair([donned(lathe(&outline, 20).painted(straw))])
}

pub(super) fn wizard_hat() -> Vec<Piece> {
    let outline = [
        (0.0, 36.0),
        (2.2, 31.0),
        (4.6, 25.0),
        (7.6, 18.0),
        (11.6, 10.0),
        (14.4, 1.2),
        (22.5, -0.4),
        (22.2, -1.4),
        (13.0, 0.0),
        (0.0, 0.5),
    ];
    let felt = |p: DVec3| {
        Coat::of(Plum)
            .with(Butter, dots(dvec2(angle(p.x, p.z) / 8.0, p.y), 9.0, 0.8).max((p.y - 15.7).abs() - 8.0))
            .with(Gold, (p.y - 3.4).abs() - 1.9)
    };
    let droop = |p: DVec3| p + v(11.0, -4.0, -2.0) * ramp(14.0, 44.0, p.y);
    let charm = star(3.2).dyed(Gold).placed(v(10.0, 31.0, -1.5), DVec3::ZERO);
    with_hair([lathe(&outline, 18).painted(felt).warped(droop), charm].map(donned))
}

pub(super) fn space_helmet() -> Vec<Piece> {
    let snood = surface(6, 20, |t, around| {
        scalp(around, t * graph(&[(30.0, 64.0), (75.0, 125.0), (180.0, 140.0)], around.min(360.0 - around)), 1.3)
    });
    let snood = snood.painted(|p| Coat::of(Cream).with(Rust, p.x - 3.0));
    let cups = egg(v(13.2, 170.5, 2.0), v(3.0, 5.0, 4.6), 8).dyed(Rust).mirrored();
    let seal = hoop(11.6, 2.3, 16, 6).dyed(Cream).placed(v(0.0, 154.6, 3.2), v(8.0, 0.0, 0.0));
    let aerial = tube(&[v(0.0, 194.0, 3.0), v(0.0, 201.0, 3.0)], &[1.0, 0.4], 6).dyed(Silver);
    let bubble = ball(v(0.0, 173.0, 3.4), 21.5, 20).cropped(|p| p.y > 153.0).dyed(Sky).made_of(Finish::Glass(0.08));
    vec![snood, cups, seal, aerial, ball(v(0.0, 202.0, 3.0), 1.7, 8).dyed(Cherry), bubble]
}

pub(super) fn frog_hood() -> Vec<Piece> {
    // Spun about the line of sight, from the back of the head to the rim round the face.
    let outline = [
        (0.0, -17.5),
        (7.0, -16.0),
        (12.6, -11.0),
        (15.8, -3.5),
        (16.2, 3.0),
        (15.0, 8.5),
        (13.0, 12.0),
        (11.4, 12.2),
        (10.0, 7.0),
    ];
    let hood = lathe(&outline, 20).painted(|p| Coat::of(Moss).with(Mint, 11.0 - p.y));
    let hood = hood.warped(|p| p * v(1.0, 1.0, 1.22)).placed(v(0.0, 173.6, 2.8), v(97.0, 0.0, 0.0));
    let eye = ball(DVec3::ZERO, 5.2, 12).painted(|p| {
        let front = |radius: f64| disc(p.xy(), 0.0, 0.4, radius).max(-p.z);
        Coat::of(Moss).with(Cream, front(3.7)).with(Ink, front(2.1))
    });
    let fringe = egg(v(0.0, 184.0, 12.5), v(9.0, 3.6, 5.0), 10).made_of(Finish::Hair);
    let scarf = hoop(8.2, 2.4, 12, 5).dyed(Moss).placed(v(0.0, 155.5, 1.0), v(10.0, 0.0, 0.0)).bound(Bind::Neck);
    vec![hood, eye.placed(v(8.2, 192.5, 8.0), v(0.0, 10.0, 0.0)).mirrored(), fringe, scarf]
}
