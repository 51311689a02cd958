//! Lower-body garments.

use glam::{DVec3, Vec3Swizzles};

use super::figure::{ANKLE, Figure, bare, legs};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::math::{angle, cos, graph, mix, ramp, sin, v};
use crate::builtin::kit::paint::Dye::{self, *};
use crate::builtin::kit::paint::{Coat, disc, panel, stripes};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{pillow, surface};

/// Trousers with the given room round the leg, by height from the hem up. They fit closely at the waist, under any top.
fn trousers(figure: Figure, ease: &[(f64, f64)], paint: impl Fn(DVec3) -> Coat + 'static) -> Vec<Piece> {
    let (hem, leg) = (ease[0].0, figure.leg());
    let room = |y: f64| mix(graph(ease, y), 0.1, ramp(76.0, 94.0, y));
    let cloth = leg.between(hem, figure.waist() + 1.0).eased(room).closed_start().closed_end();
    vec![legs(&cloth, 16).painted(paint), bare(legs(&leg.between(ANKLE, hem + 2.0), 10))]
}

/// The outline of a front pocket and a back pocket.
fn pockets(p: DVec3) -> f64 {
    let pocket = if p.z > 0.0 { disc(p.xy(), 18.0, 96.0, 8.5) } else { panel(p.xy(), 10.0, 86.0, 4.2, 4.5, 1.5) };
    pocket.abs() - 0.25
}

pub(super) fn jeans(figure: Figure) -> Vec<Piece> {
    trousers(figure, &[(14.0, 1.7), (34.0, 0.9), (70.0, 0.7)], |p| {
        Coat::of(Denim).with(Sand, pockets(p)).with(Sky, p.y - 19.0)
    })
}

pub(super) fn denim_shorts(figure: Figure) -> Vec<Piece> {
    trousers(figure, &[(62.0, 1.3), (74.0, 0.8)], |p| Coat::of(Denim).with(Sand, pockets(p)).with(Sky, p.y - 65.5))
}

pub(super) fn chinos(figure: Figure, dye: Dye) -> Vec<Piece> {
    trousers(figure, &[(16.0, 1.2), (70.0, 0.9)], move |p| {
        Coat::of(dye).with(dye.shaded(), pockets(p).min((p.y - 19.5).abs() - 0.3))
    })
}

pub(super) fn joggers(figure: Figure) -> Vec<Piece> {
    trousers(figure, &[(12.0, 0.5), (20.0, 1.8), (50.0, 1.7), (70.0, 1.2)], |p| {
        Coat::of(Slate)
            .with(Cream, (((p.z - 0.3).abs() - 1.2).abs() - 0.6).max(9.0 - p.x))
            .with(Slate.shaded(), p.y - 16.0)
    })
}

pub(super) fn checked_trousers(figure: Figure) -> Vec<Piece> {
    trousers(figure, &[(13.0, 1.7), (70.0, 1.1)], |p| {
        let (down, across) = (stripes(p.y, 9.0, 3.4), stripes(angle(p.x - 9.0, p.z), 60.0, 24.0) * 0.14);
        Coat::of(Tan).with(Tan.shaded(), down.min(across)).with(Cocoa, down.max(across))
    })
}

pub(super) fn cargo_shorts(figure: Figure) -> Vec<Piece> {
    let mut pieces = trousers(figure, &[(54.0, 2.0), (70.0, 1.4)], |p| {
        Coat::of(Moss).with(Moss.shaded(), pockets(p).min(p.y - 56.5))
    });
    let pouch =
        pillow(DVec3::ZERO, v(1.5, 5.0, 4.6), 0.45, 8).painted(|p| Coat::of(Moss).with(Moss.shaded(), 2.0 - p.y));
    let seat = figure.leg().point(68.0, 90.0) + DVec3::X * 1.3;
    pieces.push(pouch.placed(seat, v(0.0, 0.0, -4.0)).mirrored().bound(Bind::Body));
    pieces
}

pub(super) fn pleated_skirt(figure: Figure) -> Vec<Piece> {
    let (trunk, top) = (figure.trunk(), figure.waist() + 1.0);
    let skirt = surface(7, 32, |t, around| {
        let y = [top, top, 97.0, 91.0, 84.0, 74.0, 61.0, 72.0][(t * 7.0 + 0.5) as usize];
        let flare = ramp(95.0, 40.0, y) * (5.0 + 0.9 * cos(16.0 * around)) + 0.14 * (92.0 - y).max(0.0) + 0.2;
        let rim = trunk.point(y.max(91.0), around).with_y(y) + v(sin(around), 0.0, 1.15 * cos(around)) * flare;
        // The first ring and the last close the waist and the underside.
        if t == 0.0 || t == 1.0 { v(0.0, y, 0.0) } else { rim }
    });
    let skirt = skirt.painted(|p| {
        let pleats = stripes(angle(p.x, p.z) - 11.25, 22.5, 0.2 * (94.0 - p.y)) * 0.3;
        Coat::of(Navy).with(Navy.shaded(), pleats).with(Cream, ((p.y - 65.0).abs() - 0.9).max(17.0 - p.xz().length()))
    });
    let leg = figure.leg();
    let socks = legs(&leg.between(ANKLE, 41.0).eased(|_| 0.25), 10);
    vec![
        skirt.bound(Bind::Skirt),
        legs(&leg.between(67.0, 85.0), 10).dyed(Navy),
        bare(legs(&leg.between(40.0, 67.0), 10)),
        socks.painted(|p| Coat::of(Cream).with(Cherry, ((p.y - 36.5).abs() - 1.4).abs() - 0.6)),
    ]
}
