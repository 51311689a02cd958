//! Upper-body garments. Each brings its own hands, because older bodies keep theirs in the torso mesh.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::figure::{Figure, NAPE, WRIST, arms, bare, bare_hands, torso};
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::math::{angle, cos, graph, sin, v};
use crate::builtin::kit::paint::Dye::{self, *};
use crate::builtin::kit::paint::{Coat, disc, dots, heart, panel, repeat, stripes, stroke};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{cord, egg, tube};

/// The cut of a top.
struct Top {
    /// How far the hem falls below the waist.
    drop: f64,
    /// The room round the chest.
    ease: f64,
    /// The room round the arm, by distance from the middle. The last entry is the cuff.
    sleeve: &'static [(f64, f64)],
}

const TEE: Top = Top { drop: 4.0, ease: 0.7, sleeve: &[(10.0, 0.5), (34.0, 1.3)] };
const PUFFED: Top = Top { drop: 3.0, ease: 0.5, sleeve: &[(10.0, 0.4), (25.0, 2.4), (33.0, 0.7)] };
const SLIM: Top = Top { drop: 4.0, ease: 0.7, sleeve: &[(10.0, 0.5), (56.0, 0.9)] };
const COSY: Top = Top { drop: 5.0, ease: 1.5, sleeve: &[(10.0, 0.9), (50.0, 1.9), (69.0, 1.5)] };
const COAT: Top = Top { drop: 7.0, ease: 1.6, sleeve: &[(10.0, 0.9), (69.0, 2.0)] };

impl Top {
    /// The painters take a point and its distance from the hem or the cuff.
    fn sew(
        &self,
        figure: Figure,
        body: impl Fn(DVec3, f64) -> Coat + 'static,
        sleeve: impl Fn(DVec3, f64) -> Coat + 'static,
    ) -> Vec<Piece> {
        let (hem, cuff) = (figure.waist() - self.drop, self.sleeve[self.sleeve.len() - 1].0);
        let ease = [
            (figure.waist(), self.ease.max(1.8)),
            (120.0, self.ease + 0.3),
            (140.0, self.ease),
            (150.0, 0.6),
            (NAPE, 0.0),
        ];
        let trunk = figure.trunk().between(hem, NAPE).eased(|y| graph(&ease, y)).closed_start();
        let arm = figure.arm().between(10.0, cuff).eased(|x| graph(self.sleeve, x)).closed_end();
        let mut pieces = vec![
            torso(&trunk).painted(move |p| body(p, p.y - hem)),
            arms(&arm).painted(move |p| sleeve(p, cuff - p.x)),
        ];
        if cuff < WRIST {
            pieces.push(bare(arms(&figure.arm().between(cuff - 2.0, WRIST))));
        }
        pieces.extend(bare_hands());
        pieces
    }
}

/// The place on the chest, or far from any print when the point is on the back.
fn chest(p: DVec3) -> DVec2 {
    if p.z > 2.0 { p.xy() } else { DVec2::splat(1e3) }
}

/// The place on the trunk, were it unrolled flat.
fn unrolled(p: DVec3) -> DVec2 {
    dvec2(0.25 * angle(0.85 * p.x, p.z - 1.5), p.y)
}

/// A band round the neck that dips at the front.
pub(super) fn collar(thickness: f64, dye: Dye) -> Piece {
    let path =
        |a: f64| v((6.7 + thickness * 0.6) * sin(a), 153.5 - 0.9 * cos(a), 0.9 + (6.6 + thickness * 0.6) * cos(a));
    cord(14, 5, DVec3::Y, thickness, path).dyed(dye).bound(Bind::Body)
}

fn hood(dye: Dye) -> Piece {
    egg(DVec3::ZERO, v(11.5, 7.5, 4.8), 10).placed(v(0.0, 149.0, -9.6), v(28.0, 0.0, 0.0)).dyed(dye).bound(Bind::Body)
}

fn buttons(p: DVec2, spacing: f64, radius: f64) -> f64 {
    disc(dvec2(p.x, repeat(p.y, spacing)), 0.0, 0.0, radius)
}

fn with(mut pieces: Vec<Piece>, extras: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    pieces.extend(extras);
    pieces
}

pub(super) fn heart_tee(figure: Figure) -> Vec<Piece> {
    let body = |p, _| Coat::of(Cream).with(Cherry, heart(chest(p), 132.0, 7.0));
    with(TEE.sew(figure, body, |_, cuff| Coat::of(Cream).with(Cherry, cuff - 1.8)), [collar(1.1, Cherry)])
}

pub(super) fn sailor_shirt(figure: Figure) -> Vec<Piece> {
    let body = |p: DVec3, _| Coat::of(Cream).with(Navy, stripes(p.y, 6.0, 2.6).max(p.y - 142.0));
    let sleeve = |p: DVec3, cuff| Coat::of(Cream).with(Navy, stripes(cuff, 6.0, 2.6).max(23.0 - p.x));
    let knot = egg(DVec3::ZERO, v(2.0, 4.2, 1.1), 6).placed(v(2.0, 146.6, 11.4), v(-32.0, 0.0, 28.0));
    with(SLIM.sew(figure, body, sleeve), [collar(1.5, Cherry), knot.mirrored().dyed(Cherry).bound(Bind::Body)])
}

pub(super) fn sunrise_tee(figure: Figure) -> Vec<Piece> {
    let body = |p: DVec3, _| {
        let sun = disc(chest(p), 0.0, 129.0, 8.0).max(127.5 - p.y);
        let ripples = stripes(p.y - 125.4, 2.8, 1.2).max(p.y - 127.0).max(chest(p).x - 1.1 * (p.y - 117.0));
        Coat::of(Navy).with(Gold, sun).with(Coral, ripples)
    };
    with(TEE.sew(figure, body, |_, cuff| Coat::of(Sky).with(Navy, cuff - 1.8)), [collar(1.1, Sky)])
}

pub(super) fn star_tee(figure: Figure) -> Vec<Piece> {
    let body = |p, _| {
        let front = chest(p) - dvec2(0.0, 131.0);
        // Folded into one tenth, a five-pointed star has a single straight edge.
        let turn = repeat(angle(front.x, front.y), 72.0).abs();
        let star = front.length() * (0.92 * sin(turn) + 0.4 * cos(turn)) - 3.5;
        Coat::of(Rust).with(Butter, star)
    };
    with(TEE.sew(figure, body, |_, cuff| Coat::of(Rust).with(Butter, cuff - 1.8)), [collar(1.1, Butter)])
}

pub(super) fn rugby_shirt(figure: Figure) -> Vec<Piece> {
    let body = |p: DVec3, _| {
        let placket = panel(chest(p), 0.0, 147.0, 1.5, 7.0, 0.6);
        Coat::of(Sky).with(Plum, stripes(p.y - 2.0, 16.0, 7.0).max(p.y - 140.0)).with(Cream, placket)
    };
    let sleeve = |p: DVec3, cuff| Coat::of(Sky).with(Plum, stripes(cuff - 2.0, 16.0, 7.0).max(24.0 - p.x));
    with(SLIM.sew(figure, body, sleeve), [collar(1.7, Cream)])
}

pub(super) fn hoodie(figure: Figure, dye: Dye) -> Vec<Piece> {
    let body = move |p, hem: f64| {
        let pocket = panel(dvec2(chest(p).x + 0.3 * hem, hem), 0.0, 13.5, 13.5, 6.0, 2.0);
        let string = stroke(chest(p), &[[3.2, 150.0, 0.45], [3.6, 137.0, 0.45], [3.6, 135.5, 0.8]]);
        Coat::of(dye).with(dye.shaded(), (hem - 4.0).min(pocket.abs() - 0.35)).with(Cream, string)
    };
    let sleeve = move |_, cuff| Coat::of(dye).with(dye.shaded(), cuff - 4.0);
    with(COSY.sew(figure, body, sleeve), [collar(2.3, dye), hood(dye)])
}

pub(super) fn nordic_sweater(figure: Figure, dye: Dye) -> Vec<Piece> {
    /// A cream band with a zigzag in it, and dots either side.
    fn yoke(dye: Dye, along: f64, across: f64) -> Coat {
        let zigzag = (across - 1.1 * repeat(along, 6.0).abs() + 1.65).abs() - 0.9;
        let specks = disc(dvec2(repeat(along, 3.0), across.abs()), 0.0, 6.6, 0.75);
        Coat::of(dye).with(Cream, (across.abs() - 4.4).min(specks)).with(Navy, zigzag)
    }
    let body = move |p: DVec3, hem| yoke(dye, unrolled(p).x, p.y - 133.0).with(Cream, hem - 3.5);
    let sleeve = move |p: DVec3, cuff| yoke(dye, p.z * 1.5, p.x - 32.0).with(Cream, cuff - 3.5);
    with(COSY.sew(figure, body, sleeve), [collar(2.1, Cream)])
}

pub(super) fn varsity_jacket(figure: Figure) -> Vec<Piece> {
    fn ribbing(coat: Coat, edge: f64) -> Coat {
        coat.with(Plum, edge - 5.0).with(Gold, (edge - 2.6).abs() - 0.7)
    }
    let body = |p: DVec3, hem| {
        let front = chest(p);
        let pocket = stroke(dvec2(front.x, hem), &[[9.5, 19.0, 0.7], [12.0, 11.0, 0.7]]);
        let back = heart(p.xy(), 128.0, 8.0).max(p.z);
        let jacket = ribbing(Coat::of(Plum).with(Cream, pocket).with(Gold, back), hem);
        jacket.with(Plum.shaded(), front.x - 5.0).with(Butter, front.x - 4.2)
    };
    with(COSY.sew(figure, body, |_, cuff| ribbing(Coat::of(Cream), cuff)), [collar(1.6, Plum)])
}

pub(super) fn raincoat(figure: Figure) -> Vec<Piece> {
    let body = |p, hem: f64| {
        let front = chest(p);
        let pocket = panel(dvec2(front.x, hem), 11.0, 11.0, 4.0, 4.2, 1.4);
        let seams = (pocket.abs() - 0.3).min(pocket.max(13.0 - hem)).min((front.x - 2.4).abs() - 0.25);
        Coat::of(Gold).with(Gold.shaded(), seams).with(Navy, buttons(front, 10.0, 1.2).max(p.y - 146.0))
    };
    let sleeve = |_, cuff| Coat::of(Gold).with(Navy, cuff - 2.6);
    with(COAT.sew(figure, body, sleeve), [collar(2.0, Gold), hood(Gold)])
}

pub(super) fn dotted_blouse(figure: Figure) -> Vec<Piece> {
    let body = |p: DVec3, _| {
        let spots = dots(unrolled(p), 9.0, 1.2);
        Coat::of(Coral).with(Cream, spots.min(disc(chest(p), 4.2, 148.0, 4.6)))
    };
    let sleeve = |p: DVec3, cuff| Coat::of(Coral).with(Cream, dots(p.xz(), 8.0, 1.1).min(cuff - 1.6));
    with(PUFFED.sew(figure, body, sleeve), [collar(1.1, Cream)])
}

pub(super) fn waistcoat(figure: Figure) -> Vec<Piece> {
    let body = |p: DVec3, hem: f64| {
        let front = chest(p);
        let shirt = (front.x - 0.42 * (p.y - 128.0)).min(disc(p.xy(), 22.0, 146.0, 9.0));
        let welt = panel(dvec2(front.x, hem), 10.0, 13.0, 3.2, 0.5, 0.3);
        let cloth = Coat::of(Moss).with(Moss.shaded(), welt.min(front.x - 0.25).min(shirt - 0.8));
        cloth.with(Gold, buttons(front, 7.0, 1.0).max(p.y - 124.0)).with(Cream, shirt)
    };
    let bow = tube(&[v(0.0, 149.6, 10.0), v(5.2, 149.8, 9.6)], &[0.9, 1.5, 2.3, 0.0], 6).mirrored();
    let sleeve = |_, cuff| Coat::of(Cream).with(Sand, cuff - 3.5);
    with(SLIM.sew(figure, body, sleeve), [collar(1.3, Cream), bow.dyed(Rust).bound(Bind::Body)])
}
