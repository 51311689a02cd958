//! Hair: a cap that hugs the scalp, with thick locks laid over it.

use glam::{DVec3, dvec2};

use super::head::{CENTRE, scalp, skull};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Finish;
use crate::builtin::kit::math::{cos, graph, mix, power, ramp, sin, steps, v};
use crate::builtin::kit::paint::Dye;
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{ball, hoop, lathe, ring, surface, sweep, tube};

/// How far down the hair reaches, by angle from the forehead.
type Hairline = &'static [(f64, f64)];
/// A lock's root and tip on the scalp (around, down), its half-width, and how far its tip stands off.
type Lock = [f64; 6];

const SHORT: Hairline =
    &[(0.0, 60.0), (45.0, 68.0), (60.0, 84.0), (75.0, 108.0), (90.0, 96.0), (120.0, 124.0), (180.0, 140.0)];

const SWEPT_FRINGE: [Lock; 5] = [
    [-30.0, 22.0, 52.0, 86.0, 4.4, 0.6],
    [-32.0, 26.0, 24.0, 80.0, 4.2, 0.8],
    [-34.0, 30.0, -4.0, 78.0, 3.8, 0.8],
    [-38.0, 28.0, -36.0, 78.0, 3.4, 0.8],
    [-45.0, 24.0, -62.0, 92.0, 3.8, 0.4],
];
const PARTED_FRINGE: [Lock; 2] = [[2.0, 36.0, 44.0, 84.0, 4.2, 0.4], [8.0, 22.0, 66.0, 104.0, 4.2, 0.2]];
const BLUNT_FRINGE: [Lock; 2] = [[10.0, 18.0, 13.0, 82.0, 4.2, 0.0], [35.0, 18.0, 41.0, 85.0, 4.2, 0.0]];

/// The joints of the ponytail, from its band to its tip.
pub(super) const PONYTAIL: [DVec3; 4] =
    [v(0.0, 185.0, -16.0), v(0.0, 175.0, -21.0), v(0.0, 164.0, -20.0), v(0.0, 151.0, -22.0)];

fn hair(piece: Piece) -> Piece {
    piece.made_of(Finish::Hair)
}

/// A shell from `top` down to the hairline, where it tucks into the head. `lift` takes the angles around and down.
fn shell(top: f64, bands: usize, sides: usize, hairline: Hairline, lift: impl Fn(f64, f64) -> f64) -> Piece {
    let edge = |around: f64| graph(hairline, around.min(360.0 - around));
    let band = |t: f64| {
        ring(sides, |around| {
            let down = mix(top, edge(around), t);
            scalp(around, down, lift(around, down))
        })
    };
    let tuck = ring(sides, |around| scalp(around, edge(around) + 2.0, -2.2));
    hair(Piece::over(steps(bands).map(band).chain([tuck]).collect()))
}

fn cap(lift: f64) -> Piece {
    shell(0.0, 7, 24, SHORT, |_, down| mix(lift, 0.9, ramp(55.0, 115.0, down)))
}

fn lock(&[from_around, from_down, to_around, to_down, width, flick]: &Lock) -> Piece {
    let path = |t: f64| {
        let lift = 0.7 + 0.9 * sin(180.0 * t) + flick * t * t;
        scalp(mix(from_around, to_around, t), mix(from_down, to_down, t), lift)
    };
    let leaf = |t: f64| dvec2(width, 0.42 * width) * power(sin(180.0 * t), 0.65);
    hair(sweep(6, 6, path, |point| point - CENTRE, leaf))
}

fn locks(locks: &[Lock]) -> impl Iterator<Item = Piece> {
    locks.iter().map(lock)
}

fn paired(left: &[Lock]) -> impl Iterator<Item = Piece> {
    locks(left).map(Piece::mirrored)
}

/// What shows below a hat.
pub(super) fn under_a_hat() -> Vec<Piece> {
    const TUFTS: [Lock; 4] = [
        [4.0, 52.0, 15.0, 82.0, 3.0, -0.2],
        [28.0, 52.0, 46.0, 88.0, 3.0, -0.2],
        [112.0, 72.0, 120.0, 136.0, 3.6, 2.2],
        [155.0, 76.0, 158.0, 146.0, 4.0, 2.2],
    ];
    paired(&TUFTS).chain([shell(56.0, 3, 24, SHORT, |_, _| 0.9)]).collect()
}

pub(super) fn tousled() -> Vec<Piece> {
    const BACK: [Lock; 5] = [
        [80.0, 8.0, 78.0, 92.0, 4.6, 1.6],
        [115.0, 8.0, 112.0, 100.0, 4.8, 2.2],
        [160.0, 6.0, 156.0, 96.0, 5.0, 2.6],
        [125.0, 70.0, 128.0, 134.0, 4.0, 1.8],
        [165.0, 70.0, 164.0, 142.0, 4.2, 1.8],
    ];
    let cowlick = [v(0.0, 190.0, 0.0), v(0.6, 194.5, -0.5), v(3.0, 197.0, 1.5), v(6.5, 196.4, 3.5)];
    let cowlick = hair(tube(&cowlick, &[1.6, 1.5, 1.3, 1.0, 0.6, 0.0], 5));
    locks(&SWEPT_FRINGE).chain(paired(&BACK)).chain([cap(1.3), cowlick]).collect()
}

pub(super) fn quiff() -> Vec<Piece> {
    const SIDES: [Lock; 2] = [[48.0, 72.0, 140.0, 72.0, 3.4, 0.6], [34.0, 60.0, 150.0, 44.0, 3.8, 0.8]];
    let wave = |(x, height): (f64, f64)| {
        let path = [v(x * 0.6, 188.0, -5.0), v(x * 0.9, 190.5, 5.0), v(x, 189.5, 14.0), v(x * 1.1 + 2.0, height, 21.0)];
        hair(tube(&path.map(|p| p - DVec3::Y * 0.07 * x * x), &[0.0, 2.6, 3.3, 3.7, 4.0, 3.6, 2.3, 0.0], 8))
    };
    [(-6.0, 193.0), (-2.0, 195.0), (2.2, 195.5), (6.0, 194.0)]
        .map(wave)
        .into_iter()
        .chain(paired(&SIDES))
        .chain([cap(1.1)])
        .collect()
}

pub(super) fn bob() -> Vec<Piece> {
    const HAIRLINE: Hairline = &[(0.0, 62.0), (45.0, 70.0), (56.0, 146.0), (90.0, 152.0), (180.0, 150.0)];
    const FRAME: [Lock; 1] = [[58.0, 30.0, 53.0, 154.0, 3.4, 2.6]];
    let volume = |around: f64, down: f64| {
        graph(&[(50.0, 1.5), (100.0, 3.2), (135.0, 5.6), (152.0, 4.6)], down)
            + 0.35 * cos(16.0 * around) * ramp(40.0, 120.0, down)
    };
    paired(&BLUNT_FRINGE).chain(paired(&FRAME)).chain([shell(0.0, 10, 32, HAIRLINE, volume)]).collect()
}

pub(super) fn long() -> Vec<Piece> {
    const HAIRLINE: Hairline =
        &[(0.0, 58.0), (45.0, 70.0), (67.0, 100.0), (79.0, 160.0), (112.0, 176.0), (135.0, 214.0), (180.0, 226.0)];
    const FRAME: [Lock; 1] = [[72.0, 50.0, 56.0, 196.0, 3.6, 6.0]];
    let volume = |around: f64, down: f64| {
        let waves = 0.5 * cos(16.0 * around) * ramp(40.0, 140.0, down);
        graph(&[(50.0, 1.5), (100.0, 3.2), (150.0, 6.0), (200.0, 7.6), (226.0, 7.0)], down) + waves
    };
    let pieces = paired(&PARTED_FRINGE).chain(paired(&FRAME)).chain([shell(0.0, 12, 32, HAIRLINE, volume)]);
    pieces.map(|piece| piece.bound(Bind::Neck)).collect()
}

pub(super) fn curls() -> Vec<Piece> {
    // Each row: how far down, the first and last angle around the left side, and how many steps between them.
    const ROWS: [(f64, f64, f64, usize); 4] =
        [(17.0, 45.0, 135.0, 1), (52.0, 19.0, 161.0, 4), (82.0, 68.0, 162.0, 3), (118.0, 124.0, 162.0, 1)];
    let curl = |around: f64, down: f64| {
        let dome = lathe(&[(0.0, 5.4), (3.3, 4.3), (5.3, 1.2), (4.2, -3.0)], 9);
        hair(dome.placed(scalp(around, down, 1.2), v(down, around, 0.0)).mirrored())
    };
    let row = |(down, first, last, count)| steps(count).map(move |t| curl(mix(first, last, t), down));
    ROWS.into_iter()
        .flat_map(row)
        .chain([shell(0.0, 5, 24, SHORT, |_, down| mix(2.6, 0.9, ramp(55.0, 115.0, down)))])
        .collect()
}

pub(super) fn twin_buns() -> Vec<Piece> {
    let (seat, angles) = (scalp(105.0, 44.0, 1.6), v(-12.0, 0.0, -40.0));
    let bun = hair(ball(v(0.0, 4.6, 0.0), 5.8, 12)).placed(seat, angles).mirrored();
    let band = hoop(4.0, 1.1, 10, 5).dyed(Dye::Rose).placed(seat, angles).mirrored();
    paired(&BLUNT_FRINGE).chain(paired(&[[60.0, 50.0, 64.0, 136.0, 2.2, 1.6]])).chain([cap(1.4), bun, band]).collect()
}

pub(super) fn ponytail() -> Vec<Piece> {
    let path = [&[v(0.0, 183.0, -8.0)], &PONYTAIL[..]].concat();
    let tail = tube(&path, &[2.4, 2.4, 2.7, 4.0, 5.0, 5.5, 5.5, 5.1, 4.4, 3.6, 2.7, 1.6, 0.0], 10);
    let tail = hair(tail).bound(Bind::Spring);
    let band = hoop(3.0, 1.2, 10, 5).dyed(Dye::Gold).placed(v(0.0, 184.6, -11.8), v(-65.0, 0.0, 0.0));
    locks(&SWEPT_FRINGE).chain(paired(&[[62.0, 56.0, 66.0, 132.0, 2.0, 1.4]])).chain([cap(1.4), tail, band]).collect()
}

pub(super) fn moustache() -> Vec<Piece> {
    let path = [v(0.0, 164.7, 17.0), v(2.4, 164.2, 16.7), v(4.6, 164.0, 15.8), v(6.2, 165.4, 15.0)];
    vec![hair(tube(&path, &[0.5, 1.1, 1.25, 1.05, 0.75, 0.45, 0.0], 6).mirrored())]
}

pub(super) fn beard() -> Vec<Piece> {
    let skull = skull();
    // A roll along the jaw from ear to ear, deepest at the chin and clear of the mouth.
    let jaw = surface(12, 8, |t, angle| {
        let around = mix(-86.0, 86.0, t);
        let top = graph(&[(0.0, 160.0), (28.0, 160.6), (44.0, 164.4), (70.0, 166.5), (86.0, 172.0)], around.abs());
        let (upper, lower) =
            (skull.point(top, around), skull.point(mix(157.0, 163.0, ramp(40.0, 90.0, around.abs())), around));
        let lower = lower - DVec3::Y * 4.2 * ramp(95.0, 0.0, around.abs());
        let outwards = v(sin(around), -0.35, cos(around)) * 2.4 * power(sin(180.0 * t), 0.4);
        mix(upper, lower, 0.5 - 0.5 * cos(angle)) + outwards * (0.2 + sin(angle))
    });
    moustache().into_iter().chain([hair(jaw)]).collect()
}
