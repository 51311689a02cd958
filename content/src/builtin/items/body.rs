//! The two base bodies, in their underwear.

use super::figure::{ANKLE, Figure, NAPE, WRIST, arms, bare, bare_hands, legs, torso};
use super::head::{face, head};
use super::shoes::{ankles, foot};
use super::tops::collar;
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Feature;
use crate::builtin::kit::math::ramp;
use crate::builtin::kit::model::Node;
use crate::builtin::kit::paint::{Coat, Dye};

pub(crate) fn body(figure: Figure) -> Vec<Node> {
    let (waist, trunk, leg) = (figure.waist(), figure.trunk(), figure.leg());
    let (prefix, dye) = [("M", Dye::Denim), ("F", Dye::Coral)][figure as usize];
    let vest = trunk.between(waist - 2.0, NAPE).eased(|y| 0.3 + 0.7 * ramp(115.0, waist, y)).closed_start();
    let upper = vec![
        torso(&vest).dyed(Dye::Cream),
        collar(0.9, dye),
        arms(&figure.arm().between(10.0, 28.0).eased(|_| 0.4).closed_end()).dyed(Dye::Cream),
        bare(arms(&figure.arm().between(25.0, WRIST))),
    ];
    let shorts = leg.between(72.0, waist + 1.0).eased(|y| if y < 80.0 { 0.4 } else { 0.0 }).closed_start().closed_end();
    let lower = vec![
        bare(legs(&leg.between(ANKLE, 74.0), 12)),
        legs(&shorts, 16).painted(move |p| Coat::of(dye).with(Dye::Cream, p.y - 73.5)),
    ];
    let feet = [foot(0.0).mirrored(), ankles(13.0, -0.05)].map(|piece| bare(piece).bound(Bind::Foot));
    let parts = [
        ("Head_BaseMesh", head()),
        ("uBody_BaseMesh", upper),
        ("lBody_BaseMesh", lower),
        ("Hands_BaseMesh", bare_hands().collect()),
        ("Feet_BaseMesh", feet.into()),
        ("Mask_Eyes", vec![face(Feature::Eyes)]),
        ("Mask_Eyebrows", vec![face(Feature::Eyebrows)]),
        ("Mask_Mouth", vec![face(Feature::Mouth)]),
    ];
    parts.map(|(part, pieces)| (format!("{prefix}_{part}"), pieces)).into()
}
