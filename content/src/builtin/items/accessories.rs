//! Masks, glasses, jewellery, things worn on top of the head, and gloves.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::figure::hands;
use super::head::{scalp, skull};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Finish;
use crate::builtin::kit::math::{angle, cos, mix, power, ramp, sin, steps, v};
use crate::builtin::kit::paint::Dye::{self, *};
use crate::builtin::kit::paint::{Coat, disc, oval, repeat, stroke};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{badge, ball, cord, egg, hoop, lathe, star, surface, tube};

/// Stands a thing that was made about the Y axis up to face forwards.
const FACING: DVec3 = v(90.0, 0.0, 0.0);

pub(super) fn hero_mask() -> Vec<Piece> {
    let band =
        skull().at([165.5, 170.5, 174.5, 178.4]).eased(|y| 1.0 + 0.7 * ramp(168.0, 175.0, y)).piece(20).painted(|p| {
            let wings = oval(p.xy(), 5.8, 171.8, 6.4, 5.0).max(4.0 - p.z);
            let shape = wings.min((p.y - 173.0).abs() - 1.3);
            Coat::of(Cherry).without(-shape).without(oval(p.xy(), 5.8, 171.4, 3.2, 3.0).max(4.0 - p.z))
        });
    vec![band.made_of(Finish::Cutout)]
}

pub(super) fn cat_mask() -> Vec<Piece> {
    let skull = skull();
    let cloth = surface(5, 20, |t, around| {
        let front = ramp(110.0, 10.0, around.min(360.0 - around));
        let y = mix(mix(165.5, 156.3, power(front, 0.5)), mix(167.0, 168.2, front), t);
        let lift = 0.7 + ramp(50.0, 0.0, around.min(360.0 - around)) * nose_room(y);
        skull.point(y, around) + v(sin(around), 0.0, cos(around)) * lift
    });
    let muzzle = |p: DVec3| {
        let q = p.xy();
        let mouth = stroke(q, &[[0.0, 165.0, 0.2], [0.0, 163.4, 0.2], [1.2, 162.4, 0.2], [2.6, 163.2, 0.2]]);
        let whiskers = stroke(q, &[[8.6, 165.0, 0.15], [4.6, 164.0, 0.15]])
            .min(stroke(q, &[[4.6, 162.8, 0.15], [7.8, 162.0, 0.15]]));
        Coat::of(Cream)
            .with(Ink, mouth.min(whiskers).max(6.0 - p.z))
            .with(Coral, oval(q, 0.0, 165.4, 1.4, 0.9).max(6.0 - p.z))
    };
    vec![cloth.painted(muzzle)]
}

/// The room a mask leaves for the longest nose.
fn nose_room(y: f64) -> f64 {
    2.8 * ramp(151.0, 167.0, y)
}

/// Glasses whose left rim follows `outline`, a point for each angle.
fn glasses(outline: fn(f64) -> DVec2, rim: f64, frame: Dye, lens: Dye, opacity: f64) -> Vec<Piece> {
    let set = |piece: Piece| piece.placed(v(5.8, 171.5, 17.8), v(0.0, 10.0, 0.0)).mirrored();
    let temple = [v(10.0, 172.6, 17.0), v(12.2, 173.2, 11.0), v(12.6, 173.4, 3.0), v(12.2, 171.0, -1.0)];
    let bridge = [v(-1.7, 172.2, 18.5), v(0.0, 172.9, 18.8), v(1.7, 172.2, 18.5)];
    let glass = surface(1, 16, |t, a| (outline(a) * t).extend(0.3 - 0.3 * t));
    vec![
        set(cord(16, 4, DVec3::Z, rim, |a| outline(a).extend(0.0))).dyed(frame),
        tube(&temple, &[rim; 5], 4).mirrored().dyed(frame),
        tube(&bridge, &[rim; 4], 4).dyed(frame),
        set(glass).dyed(lens).made_of(Finish::Glass(opacity)),
    ]
}

pub(super) fn round_glasses() -> Vec<Piece> {
    glasses(|a| dvec2(sin(a), cos(a)) * 4.2, 0.42, Cocoa, Sky, 0.06)
}

pub(super) fn sunglasses() -> Vec<Piece> {
    glasses(|a| dvec2(power(sin(a), 0.7) * (4.2 + 0.4 * cos(a)), power(cos(a), 0.7) * 3.4), 0.62, Coral, Ink, 0.8)
}

pub(super) fn gold_hoops() -> Vec<Piece> {
    vec![hoop(2.5, 0.42, 14, 5).dyed(Gold).placed(v(12.7, 164.6, 2.4), FACING + v(0.0, -35.0, 0.0)).mirrored()]
}

pub(super) fn star_earrings() -> Vec<Piece> {
    let charm = star(2.3).dyed(Butter).placed(v(12.7, 163.6, 2.6), v(0.0, 30.0, 0.0));
    [ball(v(12.6, 166.6, 2.7), 0.8, 6).dyed(Teal), charm].map(Piece::mirrored).into()
}

pub(super) fn daisy_chain() -> Vec<Piece> {
    let path = |around: f64| scalp(around, 62.0 - 10.0 * cos(around), 3.0);
    let daisy = |(i, t): (usize, f64)| {
        let around = mix(-84.0, 84.0, t);
        let petals = badge(15, 0.7, |a| 2.7 - 0.9 * cos(5.0 * a)).dyed([Cream, Rose][i % 2]);
        let heart = badge(6, 1.3, |_| 1.6).dyed(Gold);
        [petals, heart]
            .map(|piece| piece.placed(path(around) + v(sin(around), 0.5, cos(around)), v(-28.0, around, 0.0)))
    };
    steps(6).enumerate().flat_map(daisy).chain([cord(18, 4, DVec3::Y, 0.7, path).dyed(Moss)]).collect()
}

pub(super) fn paper_crown() -> Vec<Piece> {
    let band = lathe(&[(8.0, 0.0), (8.6, 5.5), (10.0, 11.0)], 24).painted(|p| {
        let across = repeat(angle(p.x, p.z), 60.0) * 0.16;
        let jewel = disc(dvec2(across, p.y), 0.0, 5.0, 1.1);
        Coat::of(Gold).with(Cherry, jewel).without((10.8 - 1.05 * across.abs() - p.y) * 0.7)
    });
    vec![band.made_of(Finish::Cutout).placed(v(0.6, 190.0, 3.0), v(-4.0, 0.0, -7.0))]
}

pub(super) fn halo() -> Vec<Piece> {
    vec![hoop(9.5, 1.1, 24, 6).dyed(Butter).made_of(Finish::Glow).placed(v(0.0, 201.0, 1.0), v(-14.0, 0.0, 0.0))]
}

pub(super) fn cat_ears() -> Vec<Piece> {
    let ear = || lathe(&[(0.0, 10.5), (1.5, 9.2), (3.8, 5.0), (5.0, 0.0), (4.4, -4.0)], 8);
    let outer = ear().warped(|p| p * v(1.0, 1.0, 0.5)).made_of(Finish::Hair);
    let inner = ear().warped(|p| p * v(0.6, 0.72, 0.3) + v(0.0, 0.6, 1.3)).dyed(Rose);
    [outer, inner].map(|piece| piece.placed(v(8.4, 190.0, 5.0), v(0.0, 10.0, -26.0)).mirrored()).into()
}

pub(super) fn sprout() -> Vec<Piece> {
    let top = v(0.0, 200.5, 3.5);
    let stem = tube(&[v(0.0, 190.0, 3.0), v(0.6, 196.0, 3.0), top], &[0.8, 0.7, 0.6, 0.6], 6);
    let leaf = egg(v(0.0, 4.0, 0.0), v(2.4, 4.4, 0.8), 8).placed(top, v(-15.0, 0.0, -62.0)).mirrored();
    vec![stem.dyed(Moss), leaf.dyed(Moss)]
}

/// Gloves are roomy enough to cover the hands that many tops bring with them.
fn gloves(dye: Dye, cuff: Dye) -> Vec<Piece> {
    let cuff = hoop(4.4, 1.6, 10, 5).dyed(cuff).placed(v(69.0, 146.7, 0.0), v(0.0, 0.0, 90.0));
    hands(0.6, 6).map(|piece| piece.dyed(dye)).chain([cuff.mirrored().bound(Bind::Arm)]).collect()
}

pub(super) fn cartoon_gloves() -> Vec<Piece> {
    gloves(White, White)
}

pub(super) fn wool_gloves() -> Vec<Piece> {
    gloves(Lilac, Cream)
}
