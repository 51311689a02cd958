//! Eyes, eyebrows and mouths. Each is painted about its own centre, with +X towards the nearer ear.

use glam::{DVec2, dvec2};

use crate::builtin::kit::finish::Feature::{self, Eyebrows, Eyes, Mouth};
use crate::builtin::kit::math::{mix, ramp, v};
use crate::builtin::kit::paint::Dye::{Cherry, Coral, Ink, White};
use crate::builtin::kit::paint::{Coat, disc, oval, png, stroke};

pub(crate) struct Face {
    pub(crate) name: &'static str,
    pub(crate) feature: Feature,
    /// Whether this is one of Decentraland's default faces, and so takes its URN.
    pub(crate) default: bool,
    /// Takes the point, and 1 on the avatar's left or -1 on its right.
    paint: fn(DVec2, f64) -> Coat,
}

const fn extra(feature: Feature, name: &'static str, paint: fn(DVec2, f64) -> Coat) -> Face {
    Face { name, feature, default: false, paint }
}

const fn default(feature: Feature, name: &'static str, paint: fn(DVec2, f64) -> Coat) -> Face {
    Face { default: true, ..extra(feature, name, paint) }
}

pub(crate) const FACES: &[Face] = &[
    default(Eyes, "eyes_00", |p, side| open_eye(p, side, 2.55, 2.25)),
    default(Eyes, "f_eyes_00", |p, side| lashes(open_eye(p, side, 2.8, 2.6), p)),
    extra(Eyes, "calm_eyes", |p, side| open_eye(p, side, 2.7, 1.4)),
    extra(Eyes, "button_eyes", button_eye),
    extra(Eyes, "smiling_eyes", |p, _| closed_eye(p)),
    extra(Eyes, "winking_eyes", |p, side| if side > 0.0 { closed_eye(p) } else { button_eye(p, side) }),
    default(Eyebrows, "eyebrows_00", |p, _| brow(p, &[[-2.1, -0.1, 0.48], [0.2, 0.35, 0.52], [2.3, -0.15, 0.3]])),
    default(Eyebrows, "f_eyebrows_00", |p, _| {
        brow(p, &[[-1.9, 0.15, 0.27], [-0.5, 0.55, 0.32], [1.0, 0.5, 0.28], [2.4, -0.1, 0.14]])
    }),
    extra(Eyebrows, "bold_eyebrows", |p, _| brow(p, &[[-2.0, -0.1, 0.68], [1.0, 0.35, 0.7], [2.4, 0.0, 0.45]])),
    extra(Eyebrows, "hopeful_eyebrows", |p, _| brow(p, &[[-1.7, 0.8, 0.42], [0.2, 0.5, 0.42], [2.0, -0.3, 0.22]])),
    default(Mouth, "mouth_00", |p, _| line(p, &SMILE)),
    default(Mouth, "f_mouth_00", |p, _| open_mouth(p, 2.2, 1.9, false)),
    extra(Mouth, "grin", |p, _| open_mouth(p, 3.1, 2.4, true)),
    extra(Mouth, "cat_smile", |p, _| line(p, &[[0.0, 0.5, 0.2], [0.6, -0.1, 0.2], [1.4, -0.2, 0.2], [2.2, 0.5, 0.18]])),
    extra(Mouth, "smirk", |p, side| line(dvec2(p.x * 1.15, p.y - 0.16 * p.x * side), &SMILE)),
];

const SMILE: [[f64; 3]; 4] = [[0.0, -0.35, 0.24], [1.0, -0.23, 0.24], [2.0, 0.15, 0.21], [2.8, 0.75, 0.17]];
/// Features lie in the top of their textures.
const PAINTED_ROWS: usize = 104;

impl Face {
    pub(crate) fn image(&self) -> Vec<u8> {
        png(PAINTED_ROWS, |uv| self.texel(uv))
    }

    /// Eyebrows need no mask: they take the hair colour all over.
    pub(crate) fn has_mask(&self) -> bool {
        self.feature != Eyebrows
    }

    pub(crate) fn mask(&self) -> Vec<u8> {
        png(PAINTED_ROWS, |uv| self.texel(uv).mask())
    }

    fn texel(&self, uv: DVec2) -> Coat {
        let centre = match self.feature {
            Eyes => dvec2(5.7, 171.3),
            Eyebrows => dvec2(5.8, 176.2),
            Mouth => dvec2(0.0, 162.3),
        };
        let point = self.feature.point(uv);
        (self.paint)(dvec2(point.x.abs(), point.y) - centre, point.x.signum())
    }
}

/// An eye `height` tall above its centre, with its upper lid no higher than `lid`.
fn open_eye(p: DVec2, side: f64, height: f64, lid: f64) -> Coat {
    let opening = oval(p, 0.0, 0.0, 2.5, height).max(p.y - lid + 0.04 * p.x * p.x);
    let iris = oval(p, -0.25, 0.1, 2.05, height);
    let eye = Coat::clear(Ink)
        .with(Ink, opening - mix(-0.1, 0.58, ramp(-1.6, 1.4, p.y)))
        .with(White, opening)
        .with_tinted(0.35, iris.max(opening))
        .with_tinted(mix(1.0, 0.5, ramp(-1.6, 1.2, p.y)), (iris + 0.25).max(opening))
        .with(Ink, oval(p, -0.25, 0.25, 1.2, 1.5).max(opening));
    glints(eye, dvec2((p.x + 0.25) * side, p.y), lid.min(2.0) - 1.0)
}

fn button_eye(p: DVec2, side: f64) -> Coat {
    let eye = oval(p, 0.0, 0.0, 1.75, 2.4);
    let coat = Coat::clear(Ink).with(Ink, eye).with_tinted(0.85, (eye + 0.3).max(-disc(p, 0.0, 0.9, 1.9)));
    glints(coat, dvec2(p.x * side, p.y), 1.0)
}

/// Highlights, which fall on the same side of both eyes.
fn glints(eye: Coat, p: DVec2, height: f64) -> Coat {
    eye.with(White, disc(p, 0.6, height, 0.62)).with(White, disc(p, -0.7, -1.0, 0.28))
}

fn lashes(eye: Coat, p: DVec2) -> Coat {
    eye.with(Ink, stroke(p, &[[2.6, 1.1, 0.36], [3.7, 1.7, 0.1]]).min(stroke(p, &[[2.0, 2.2, 0.32], [3.0, 3.0, 0.1]])))
}

fn closed_eye(p: DVec2) -> Coat {
    let arch = [[0.0, 0.95, 0.42], [0.9, 0.75, 0.42], [1.7, 0.2, 0.38], [2.2, -0.6, 0.3]];
    Coat::clear(Ink).with(Ink, stroke(dvec2(p.x.abs(), p.y), &arch))
}

fn brow(p: DVec2, points: &[[f64; 3]]) -> Coat {
    let grey = v(0.68, 0.68, 0.68);
    Coat::clear(grey).with(grey, stroke(p, points))
}

fn line(p: DVec2, points: &[[f64; 3]]) -> Coat {
    let color = v(0.27, 0.1, 0.12);
    Coat::clear(color).with(color, stroke(p, points))
}

fn open_mouth(p: DVec2, half_width: f64, depth: f64, teeth: bool) -> Coat {
    let below_lip = p.y - 0.55 - 0.045 * p.x * p.x;
    let opening = oval(p, 0.0, 0.8, half_width, depth).max(below_lip);
    let dark = Cherry.shaded() * 0.55;
    let mouth =
        Coat::clear(dark).with(dark, opening - 0.16).with(Coral, oval(p, 0.0, 0.6 - depth, 1.6, 1.1).max(opening));
    if teeth { mouth.with(White, opening.max(-below_lip - 0.7)) } else { mouth }
}
