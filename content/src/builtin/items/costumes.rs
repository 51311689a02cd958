//! Skins: whole-body costumes.

use glam::{DVec3, Vec3Swizzles, dvec2};

use super::figure::{ANKLE, Figure, NAPE, arms, hands, legs, torso};
use super::shoes::foot;
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Finish;
use crate::builtin::kit::math::{graph, v};
use crate::builtin::kit::paint::Dye::*;
use crate::builtin::kit::paint::{Coat, disc, oval, panel, stripes, stroke};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::{ball, egg, hoop, pillow, star, tube};

pub(super) fn robot() -> Vec<Piece> {
    let figure = Figure::Male;
    let hose = |along: f64| Coat::of(Silver).with(Slate, stripes(along, 4.5, 0.9));
    let head = pillow(v(0.0, 173.0, 3.0), v(16.5, 14.0, 14.0), 0.45, 20)
        .painted(|p| Coat::of(Sky).with(Ink, panel(p.xy(), 0.0, 172.5, 12.5, 8.8, 4.0).max(6.0 - p.z)));
    let chest = pillow(v(0.0, 129.0, 1.0), v(18.0, 24.0, 14.5), 0.5, 16).dyed(Sky);
    let plate = pillow(v(0.0, 131.0, 14.0), v(10.0, 10.0, 2.4), 0.4, 12).dyed(Ink);
    let lights = [
        star(6.5).dyed(Butter).placed(v(0.0, 130.6, 16.4), DVec3::ZERO).bound(Bind::Body),
        egg(v(5.8, 174.5, 16.7), v(2.1, 3.1, 0.9), 10).mirrored().dyed(Mint),
        tube(&[v(-3.2, 168.6, 17.0), v(0.0, 167.2, 17.0), v(3.2, 168.6, 17.0)], &[0.55; 6], 4).dyed(Mint),
        ball(v(0.0, 197.0, 3.0), 2.4, 8).dyed(Coral),
    ];
    let mut pieces = vec![
        head,
        tube(&[v(0.0, 186.0, 3.0), v(0.0, 196.0, 3.0)], &[1.0, 0.5], 6).dyed(Slate),
        egg(v(16.5, 173.0, 3.0), v(2.6, 5.0, 5.0), 10).mirrored().dyed(Coral),
        tube(&[v(0.0, 148.0, 1.0), v(0.0, 164.0, 2.0)], &[5.0; 4], 10).dyed(Slate).bound(Bind::Neck),
        chest.bound(Bind::Body),
        plate.bound(Bind::Body),
        torso(&figure.trunk().between(96.0, 114.0).eased(|_| -3.0)).dyed(Slate),
        legs(&figure.leg().between(76.0, 100.0).closed_start().closed_end(), 16).dyed(Sky),
        legs(&figure.leg().between(ANKLE, 79.0).eased(|y| graph(&[(ANKLE, 1.2), (79.0, -3.0)], y)), 10)
            .painted(move |p| hose(p.y)),
        arms(&figure.arm()).painted(move |p| hose(p.x)),
        ball(v(20.0, 146.5, 0.0), 7.4, 10).mirrored().dyed(Coral).bound(Bind::Arm),
        foot(2.4).mirrored().dyed(Coral).bound(Bind::Foot),
    ];
    pieces.extend(hands(0.5, 6).map(|piece| piece.dyed(Slate)).chain(lights.map(|piece| piece.made_of(Finish::Glow))));
    pieces
}

pub(super) fn panda() -> Vec<Piece> {
    let figure = Figure::Male;
    let head = egg(v(0.0, 172.5, 3.0), v(19.5, 17.5, 17.5), 20).painted(|p| {
        let q = if p.z > 6.0 { p.xy() } else { dvec2(99.0, 0.0) };
        let patch = stroke(q, &[[6.8, 174.0, 3.6], [8.6, 171.0, 3.9]]);
        let mouth = stroke(q, &[[0.0, 167.0, 0.3], [0.0, 165.0, 0.3], [1.6, 163.9, 0.3], [3.4, 164.9, 0.3]]);
        let fur = Coat::of(Cream).with(Rose, oval(q, 12.5, 165.0, 2.6, 1.6)).with(Slate, patch).with(Ink, mouth);
        fur.with(White, disc(q, 6.9, 173.4, 1.9)).with(Ink, disc(q, 6.6, 173.4, 1.25))
    });
    let belly = [(84.0, -1.0), (91.0, 2.6), (106.0, 7.0), (116.0, 7.5), (132.0, 3.5), (NAPE, 1.0)];
    let trunk = figure.trunk().between(84.0, NAPE).eased(|y| graph(&belly, y)).closed_start();
    let mut pieces = vec![
        head,
        egg(v(0.0, 168.0, 20.0), v(2.5, 1.6, 1.5), 8).dyed(Ink),
        egg(v(13.5, 188.0, 2.0), v(5.8, 5.8, 3.0), 10).mirrored().dyed(Slate),
        hoop(8.5, 3.0, 12, 6).placed(v(0.0, 154.5, 1.5), DVec3::X * 8.0).dyed(Cherry).bound(Bind::Neck),
        torso(&trunk).painted(|p| Coat::of(Slate).with(Cream, oval(p.xy(), 0.0, 114.0, 18.0, 24.0))),
        ball(v(0.0, 97.0, -19.5), 5.0, 8).dyed(Cream).bound(Bind::Body),
        legs(&figure.leg().between(6.0, 92.0).eased(|y| graph(&[(6.0, 3.0), (92.0, 0.8)], y)), 16).dyed(Slate),
        arms(&figure.arm().eased(|_| 2.0).closed_end()).dyed(Slate),
        foot(2.6).mirrored().dyed(Slate).bound(Bind::Foot),
    ];
    pieces.extend(hands(0.8, 6).map(|piece| piece.dyed(Slate)));
    pieces
}
