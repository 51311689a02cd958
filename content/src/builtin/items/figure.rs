//! The measurements of the two body shapes, and the parts cut from them.
//!
//! Neck, waist, wrists and ankles have the standard bodies' sizes, so that anyone's garments meet them.

use glam::DVec3;

use crate::builtin::kit::bind::Bind;
use crate::builtin::kit::finish::Finish;
use crate::builtin::kit::loft::{Axis, Loft, Section};
use crate::builtin::kit::math::{ramp, v};
use crate::builtin::kit::piece::Piece;
use crate::builtin::kit::skeleton::{Side, rest};

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Figure {
    Male,
    Female,
}

const MALE_TRUNK: [Section; 11] = [
    [91.0, 0.0, -0.5, 18.1, 13.2],
    [98.0, 0.0, 0.0, 17.5, 13.7],
    [106.0, 0.0, 0.7, 16.4, 12.9],
    [114.0, 0.0, 1.3, 15.9, 12.3],
    [123.0, 0.0, 2.0, 16.3, 12.3],
    [132.0, 0.0, 2.1, 17.1, 12.9],
    [140.0, 0.0, 1.4, 17.7, 12.5],
    [146.0, 0.0, 0.5, 17.4, 10.3],
    [150.6, 0.0, 0.2, 15.4, 7.7],
    [153.2, 0.0, 0.6, 8.4, 6.2],
    [154.0, 0.0, 1.0, 4.6, 4.6],
];
const FEMALE_TRUNK: [Section; 11] = [
    [91.0, 0.0, -0.9, 20.0, 12.9],
    [98.0, 0.0, -0.8, 19.3, 13.7],
    [104.0, 0.0, 0.0, 17.7, 13.4],
    [112.0, 0.0, 1.0, 15.1, 11.6],
    [121.0, 0.0, 1.9, 14.2, 10.7],
    [131.0, 0.0, 3.0, 15.4, 12.9],
    [138.0, 0.0, 2.9, 16.2, 12.9],
    [146.0, 0.0, 0.6, 16.4, 9.6],
    [150.3, 0.0, 0.2, 14.8, 7.2],
    [153.0, 0.0, 0.6, 8.0, 6.0],
    [154.0, 0.0, 1.0, 4.6, 4.6],
];
const CALF: [Section; 6] = [
    [9.0, 8.9, -1.2, 3.6, 4.2],
    [20.0, 8.9, -1.0, 4.1, 4.7],
    [34.0, 9.0, -0.6, 5.4, 6.6],
    [44.0, 9.0, 0.1, 5.6, 6.5],
    [49.0, 9.0, 0.8, 5.8, 6.6],
    [55.0, 9.1, 0.9, 6.4, 7.6],
];
const MALE_THIGH: [Section; 3] =
    [[68.0, 9.3, 1.0, 7.8, 9.4], [78.0, 9.4, 0.6, 8.7, 10.7], [84.0, 7.0, 0.0, 11.2, 11.7]];
const FEMALE_THIGH: [Section; 3] =
    [[68.0, 9.8, 1.0, 8.2, 9.6], [78.0, 10.1, 0.6, 9.4, 10.8], [84.0, 7.6, -0.2, 12.3, 11.7]];
const ARM: [Section; 9] = [
    [10.0, 146.4, 0.0, 4.6, 5.0],
    [15.0, 146.1, 0.0, 5.0, 5.4],
    [19.5, 146.0, 0.0, 5.3, 5.4],
    [25.0, 146.2, -0.2, 4.9, 5.0],
    [40.0, 146.4, -0.5, 4.1, 4.5],
    [45.0, 146.5, -0.7, 3.9, 4.4],
    [50.0, 146.5, -0.5, 3.8, 4.3],
    [67.0, 146.7, -0.1, 2.7, 3.3],
    [70.0, 146.7, 0.0, 2.5, 3.1],
];
const PALM: [Section; 5] = [
    [67.5, 146.7, -0.1, 2.6, 3.2],
    [72.0, 146.8, 0.2, 2.6, 3.5],
    [76.0, 146.6, 0.4, 2.7, 5.5],
    [81.0, 147.1, 0.0, 2.0, 5.7],
    [82.4, 147.1, 0.0, 0.0, 0.0],
];

/// Where sleeves end and hands begin.
pub(super) const WRIST: f64 = 68.5;
/// The top of the trunk, inside the neck.
pub(super) const NAPE: f64 = 154.0;
/// The bottom of the legs, inside the feet.
pub(super) const ANKLE: f64 = 9.0;

impl Figure {
    pub(crate) const BOTH: [Self; 2] = [Self::Male, Self::Female];

    /// The height at which upper and lower body meet.
    pub(super) fn waist(self) -> f64 {
        [98.0, 104.0][self as usize]
    }

    pub(super) fn trunk(self) -> Loft {
        Loft::new(Axis::Y, 0.9, self.trunk_sections())
    }

    fn trunk_sections(self) -> &'static [Section] {
        [&MALE_TRUNK, &FEMALE_TRUNK][self as usize]
    }

    /// The left leg, widening into the whole pelvis.
    pub(super) fn leg(self) -> Loft {
        let thigh = [MALE_THIGH, FEMALE_THIGH][self as usize];
        // The sections slide to the middle gradually, or the pelvis would be twisted.
        let slide = |&[y, _, z, width, depth]: &Section| {
            let x = 4.0 * ramp(104.0, 88.0, y);
            [y, x, z, width - x, depth]
        };
        let pelvis: Vec<_> = self.trunk_sections()[..3].iter().map(slide).collect();
        Loft::new(Axis::Y, 0.9, &[&CALF[..], &thigh, &pelvis].concat())
    }

    pub(super) fn arm(self) -> Loft {
        Loft::new(Axis::X, 1.0, &ARM).eased(|x| if self == Self::Female && x < 60.0 { -0.4 } else { 0.0 })
    }
}

pub(super) fn torso(trunk: &Loft) -> Piece {
    trunk.piece(16).bound(Bind::Body)
}

pub(super) fn arms(arm: &Loft) -> Piece {
    arm.piece(10).mirrored().bound(Bind::Arm)
}

/// Both legs, fused above the crotch and kept apart below it.
pub(super) fn legs(leg: &Loft, sides: usize) -> Piece {
    let halve = |p: DVec3| v(p.x.max(if p.y < 82.0 { 0.3 } else { 0.0 }), p.y, p.z);
    leg.piece(sides).warped(halve).mirrored().bound(Bind::Body)
}

/// Both hands, let out by `ease`.
pub(super) fn hands(ease: f64, sides: usize) -> impl Iterator<Item = Piece> {
    let palm = Loft::new(Axis::X, 0.85, &PALM).between(67.5, 82.4).eased(|x| if x < 82.0 { ease } else { 0.0 });
    let fingers = (0..5).map(move |finger| {
        let [knuckle, middle, last, tip] = Side::Left.finger(finger).map(rest);
        let radius = [1.65, 1.4, 1.45, 1.4, 1.3][finger] + ease;
        let root = if finger == 0 { v(72.5, 145.9, 2.0) } else { knuckle - DVec3::X * 1.5 };
        let middle = if finger == 0 { middle - DVec3::X } else { middle };
        let end = tip + DVec3::X * (0.9 + ease);
        let rings = [(root, 1.15), (middle, 1.05), (last.midpoint(tip) + DVec3::X * 0.9, 0.9), (end, 0.0)];
        let sections = rings.map(|(p, scale)| [p.x, p.y, p.z, radius * scale, radius * scale]);
        Loft::new(Axis::X, 1.0, &sections).piece(sides).bound(Bind::Finger(finger))
    });
    fingers.chain([palm.piece(8).bound(Bind::Arm)]).map(Piece::mirrored)
}

pub(super) fn bare(piece: Piece) -> Piece {
    piece.made_of(Finish::Skin)
}

pub(super) fn bare_hands() -> impl Iterator<Item = Piece> {
    hands(0.0, 5).map(bare)
}
