//! Feet and footwear.

use glam::{DVec3, Vec3Swizzles};

use super::figure::{Figure, bare};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::loft::{Axis, Loft, Section};
use crate::builtin::kit::math::v;
use crate::builtin::kit::paint::Dye::{self, *};
use crate::builtin::kit::paint::{Coat, disc, stripes};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{ball, egg};

const FOOT: [Section; 8] = [
    [-7.0, 8.9, 3.0, 0.0, 0.0],
    [-6.0, 8.9, 3.2, 2.8, 3.6],
    [-2.0, 8.9, 4.2, 3.9, 5.2],
    [4.0, 9.0, 3.5, 4.2, 4.6],
    [10.0, 9.2, 2.2, 4.7, 3.1],
    [14.5, 9.2, 1.8, 4.7, 2.4],
    [17.4, 9.0, 1.6, 3.3, 1.8],
    [18.4, 8.8, 1.5, 0.0, 0.0],
];

/// The left foot, let out by `ease`, with a flat sole.
pub(super) fn foot(ease: f64) -> Piece {
    let sections = FOOT.map(|[z, x, y, width, height]| {
        let grow = if width > 0.0 { ease } else { 0.0 };
        [z + ease * (z - 3.0) / 11.0, x, y + 0.5 * ease, width + grow, height + grow]
    });
    Loft::new(Axis::Z, 0.75, &sections).piece(12).warped(|p| p.with_y(p.y.max(0.0)))
}

/// Both legs from inside the foot up to `top`.
pub(super) fn ankles(top: f64, ease: f64) -> Piece {
    Figure::Male.leg().between(5.0, top).eased(|_| ease).closed_end().piece(12).mirrored()
}

fn laces(p: DVec3) -> f64 {
    stripes(p.z, 2.4, 1.0).max((p.x - 9.0).abs() - 2.2).max((p.z - 7.2).abs() - 3.4).max(3.0 - p.y)
}

fn worn(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    pieces.into_iter().map(|piece| piece.bound(Bind::Foot)).collect()
}

pub(super) fn sneakers(dye: Dye) -> Vec<Piece> {
    let canvas = move |p: DVec3| Coat::of(dye).with(Cream, (p.y - 2.4).min(15.0 - p.z).min(laces(p)));
    let cuff = ankles(11.0, 1.0).dyed(dye);
    worn([foot(1.2).painted(canvas).mirrored(), cuff, ankles(15.0, 0.2).dyed(Cream)])
}

pub(super) fn hiking_boots() -> Vec<Piece> {
    let leather = |p: DVec3| Coat::of(Tan).with(Butter, laces(p)).with(Cocoa, p.y - 2.2);
    let shaft = ankles(18.0, 2.0).painted(|p| Coat::of(Tan).with(Cocoa, 15.0 - p.y));
    worn([foot(1.7).painted(leather).mirrored(), shaft])
}

pub(super) fn wellies() -> Vec<Piece> {
    let shaft = ankles(28.0, 2.3).painted(|p| Coat::of(Gold).with(Cream, 26.0 - p.y));
    worn([foot(1.8).painted(|p| Coat::of(Gold).with(Navy, p.y - 1.8)).mirrored(), shaft])
}

pub(super) fn bunny_slippers() -> Vec<Piece> {
    let face = |p: DVec3| {
        let eyes = disc(p.xz(), 11.6, 17.0, 0.8).max(4.0 - p.y);
        Coat::of(Cream).with(Rose, p.y - 1.2).with(Ink, eyes).with(Coral, p.distance(v(8.9, 4.0, 21.6)) - 1.4)
    };
    let ear = |x: f64| {
        egg(v(0.0, 4.0, 0.0), v(1.6, 4.6, 0.9), 6).dyed(Rose).placed(v(9.1 + x, 7.5, 12.0), v(-12.0, 0.0, -7.0 * x))
    };
    let tail = ball(v(8.9, 5.5, -9.2), 2.0, 6).dyed(Cream);
    worn(
        [foot(2.2).painted(face), ear(2.2), ear(-2.2), tail]
            .map(Piece::mirrored)
            .into_iter()
            .chain([bare(ankles(13.0, -0.05))]),
    )
}
