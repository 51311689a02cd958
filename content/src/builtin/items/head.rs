//! The head, and the surface that hair and hats are laid on.

use glam::{DVec3, Vec3Swizzles};

use super::figure::bare;
use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::{Feature, Finish};
use crate::builtin::kit::loft::{Axis, Loft, Section};
use crate::builtin::kit::math::{cos, mix, power, ramp, sin, v};
use crate::builtin::kit::paint::{Coat, Dye, oval};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::shapes::egg;

const SKULL: [Section; 14] = [
    [156.2, 0.0, 9.0, 0.0, 0.0],
    [156.9, 0.0, 8.6, 3.7, 4.6],
    [158.5, 0.0, 7.4, 5.8, 7.1],
    [161.0, 0.0, 5.8, 7.9, 9.4],
    [164.0, 0.0, 4.3, 9.6, 11.5],
    [167.0, 0.0, 3.3, 10.7, 12.8],
    [170.5, 0.0, 2.7, 11.3, 13.5],
    [174.5, 0.0, 2.6, 11.6, 13.8],
    [178.4, 0.0, 2.8, 11.4, 13.7],
    [182.0, 0.0, 3.1, 10.7, 12.9],
    [185.2, 0.0, 3.4, 9.2, 11.1],
    [187.8, 0.0, 3.6, 7.0, 8.6],
    [189.7, 0.0, 3.7, 3.9, 4.9],
    [190.5, 0.0, 3.7, 0.0, 0.0],
];
const NECK: [Section; 4] = [
    [147.0, 0.0, 1.2, 6.6, 6.4],
    [152.0, 0.0, 1.1, 6.1, 6.3],
    [157.0, 0.0, 1.6, 5.4, 5.7],
    [165.0, 0.0, 2.0, 5.8, 6.4],
];
const SIDES: usize = 20;

/// The middle of the cranium.
pub(super) const CENTRE: DVec3 = v(0.0, 176.0, 2.8);

pub(super) fn skull() -> Loft {
    Loft::new(Axis::Y, 0.9, &SKULL)
}

pub(super) fn head() -> Vec<Piece> {
    let blush = |p: DVec3| {
        let cheek = ramp(0.6, -1.2, oval(p.xy(), 7.0, 166.3, 2.6, 1.8)) * ramp(5.0, 8.0, p.z);
        Coat::of(mix(Dye::White.into(), v(1.0, 0.85, 0.86), cheek))
    };
    let hollow = |p: DVec3| Coat::of(Dye::White).with(v(0.93, 0.8, 0.78), oval(p.xy(), 0.3, 0.0, 1.3, 2.1).max(-p.z));
    let ear = egg(DVec3::ZERO, v(2.7, 3.7, 1.3), 8).painted(hollow).placed(v(12.1, 169.8, 2.0), v(0.0, 35.0, -12.0));
    let nose = egg(v(0.0, 166.6, 16.2), v(1.55, 1.35, 1.7), 8).painted(|_| Coat::of(v(1.0, 0.89, 0.87)));
    let neck = Loft::new(Axis::Y, 1.0, &NECK).piece(12).bound(Bind::Neck);
    [skull().piece(SIDES).painted(blush), ear.mirrored(), nose, neck].map(bare).into()
}

/// The patch of the face that a feature is drawn on, just clear of the skin and of the features under it.
pub(super) fn face(feature: Feature) -> Piece {
    let (low, high, lift) = match feature {
        Feature::Mouth => (156.9, 167.0, 0.08),
        Feature::Eyes => (164.0, 178.4, 0.12),
        Feature::Eyebrows => (167.0, 178.4, 0.18),
    };
    let patch = skull().between(low, high).eased(|_| lift).piece(SIDES);
    patch.cropped(|p| p.z > 6.5).made_of(Finish::Face(feature))
}

/// A point `lift` above a scalp that encloses both this head and the standard one.
///
/// `around` starts at the forehead. `down` is 0 at the crown and 90 above the ears; past that it goes on
/// downwards at about 4 to the centimetre, in towards the nape and then straight.
pub(super) fn scalp(around: f64, down: f64, lift: f64) -> DVec3 {
    let below = (down - 90.0).max(0.0);
    let girth = power(sin(down.min(90.0)), 0.87) * (1.0 - 0.26 * ramp(8.0, 70.0, below));
    let height = power(cos(down.min(90.0)), 0.87) * (15.3 + lift) - 0.27 * below;
    let roundness = mix(0.9, 0.76, ramp(0.3, -0.3, cos(around)));
    let [x, z] = [sin(around), cos(around)].map(|x| power(x, roundness) * girth);
    CENTRE + v(x * (11.9 + lift), height, z * (14.6 + lift))
}
