//! Materials, and the textures and texture coordinates that go with them.

use std::sync::LazyLock;

use glam::{DVec2, DVec3, dvec2};
use serde_json::{Value, json};

use super::finish::Finish;
use super::glb::Glb;
use super::math::{angle, cos, mix, power, ramp, sin, v};
use super::paint::{Coat, Dye, PALETTE, SIDE, png, srgb};
use super::piece::{Corner, Paint, Piece};

/// Writes the material. `atlas` refers to the model's own texture.
pub(crate) fn write_material(finish: Finish, glb: &mut Glb, atlas: impl FnOnce(&mut Glb) -> Value) -> usize {
    let mut material = match finish {
        Finish::Cloth => json!({"name": "AvatarWearable_MAT"}),
        Finish::Skin => json!({"name": "AvatarSkin_MAT"}),
        Finish::Hair => json!({"name": "Hair_MAT"}),
        Finish::Knit(_) => json!({"name": "Knit_MAT", "normalTexture": glb.texture(&KNIT)}),
        Finish::Glow => json!({"name": "Glow_MAT", "emissiveFactor": [0.6, 0.6, 0.6]}),
        Finish::Glass(_) => json!({"name": "Glass_MAT", "alphaMode": "BLEND"}),
        Finish::Cutout => json!({"name": "Cutout_MAT", "alphaMode": "MASK", "doubleSided": true}),
        Finish::Face(feature) => json!({"name": format!("Avatar{feature:?}_MAT"), "alphaMode": "MASK"}),
    };
    let mut surface = match finish {
        Finish::Hair => json!({"baseColorTexture": glb.texture(&SHEEN)}),
        Finish::Knit(dye) => {
            json!({"baseColorFactor": DVec3::from(dye).map(|x| power(x, 2.2)).extend(1.0).to_array()})
        }
        // The renderer supplies the feature's texture; a plain viewer should show nothing.
        Finish::Face(_) => json!({"baseColorTexture": glb.texture(&BLANK)}),
        Finish::Glass(opacity) => json!({"baseColorTexture": atlas(glb), "baseColorFactor": [1, 1, 1, opacity]}),
        _ => json!({"baseColorTexture": atlas(glb)}),
    };
    if finish == Finish::Glow {
        material["emissiveTexture"] = surface["baseColorTexture"].clone();
    }
    surface["metallicFactor"] = json!(0);
    material["pbrMetallicRoughness"] = surface;
    glb.push("materials", material)
}

/// Unwraps the head from above: the crown is the middle of the texture, and the chin its rim.
fn crown_uv(point: DVec3) -> DVec2 {
    let offset = point - v(0.0, 176.0, 2.8);
    let level = dvec2(offset.x, offset.z);
    level.normalize_or_zero() * angle(level.length(), offset.y) / 360.0 + 0.5
}

/// The inverse of `crown_uv`: the angles around the head and down from the crown.
fn crown_angles(uv: DVec2) -> (f64, f64) {
    (angle(uv.x - 0.5, uv.y - 0.5), (uv - 0.5).length() * 360.0)
}

/// Hair darkens towards its ends, and has a wavy band of light.
static SHEEN: LazyLock<Vec<u8>> = LazyLock::new(|| {
    png(SIDE, |uv| {
        let (around, down) = crown_angles(uv);
        let band = (down - 50.0 - 2.5 * sin(11.0 * around)).abs() - 4.5;
        Coat::of(DVec3::splat(mix(0.88, 0.76, ramp(60.0, 140.0, down)))).with(Dye::White, band * 0.2)
    })
});

static KNIT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    png(SIDE, |uv| {
        let (around, down) = crown_angles(uv);
        let slope = 0.8 * sin(22.0 * around) * ramp(5.0, 30.0, down);
        Coat::of(v(slope * cos(around), slope * sin(around), 1.0).normalize() * 0.5 + 0.5)
    })
});

static BLANK: LazyLock<Vec<u8>> = LazyLock::new(|| png(1, |_| Coat::clear(Dye::White)));

/// The height of the row of swatches, and each swatch's width, as a share of the texture.
const SWATCH: f64 = 8.0 / SIDE as f64;
/// The border round a pattern, which keeps its neighbours from bleeding in.
const MARGIN: f64 = 6.0 / SIDE as f64;

/// A model's texture: the palette along the top, and below it a column for each patterned piece.
/// Models without patterns therefore all share one image.
pub(crate) struct Atlas<'a> {
    patterned: Vec<&'a Piece>,
}

impl<'a> Atlas<'a> {
    pub(crate) fn new(pieces: impl Iterator<Item = &'a Piece>) -> Self {
        Self { patterned: pieces.filter(|piece| matches!(piece.paint, Paint::Pattern(_))).collect() }
    }

    pub(crate) fn uv(&self, piece: &Piece, corner: Corner) -> DVec2 {
        match (piece.finish, &piece.paint) {
            (Finish::Face(feature), _) => feature.uv(corner.position),
            (Finish::Hair | Finish::Knit(_), _) => crown_uv(corner.position),
            (_, Paint::Solid(dye)) => dvec2(*dye as usize as f64 + 0.5, 0.5) * SWATCH,
            (_, Paint::Pattern(_)) => {
                let (origin, size) = self.tile(self.patterned.iter().take_while(|p| !std::ptr::eq(**p, piece)).count());
                origin + corner.uv * size
            }
        }
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        let rows = if self.patterned.is_empty() { (SWATCH * SIDE as f64) as usize } else { SIDE };
        png(rows, |uv| {
            let column = (uv.x * self.patterned.len() as f64) as usize;
            match self.patterned.get(column) {
                Some(piece @ Piece { paint: Paint::Pattern(pattern), .. }) if uv.y > SWATCH => {
                    let (origin, size) = self.tile(column);
                    pattern(piece.point_at(((uv - origin) / size).clamp(DVec2::ZERO, DVec2::ONE)))
                }
                _ => Coat::of(srgb(PALETTE[((uv.x / SWATCH) as usize).min(PALETTE.len() - 1)])),
            }
        })
    }

    /// The corner and size of a column, inside its margin.
    fn tile(&self, column: usize) -> (DVec2, DVec2) {
        let width = 1.0 / self.patterned.len() as f64;
        (dvec2(column as f64 * width, SWATCH) + MARGIN, dvec2(width, 1.0 - SWATCH) - 2.0 * MARGIN)
    }
}
