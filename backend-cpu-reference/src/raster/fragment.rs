//! What a triangle shows at one point.

use glam::{Affine3A, Mat2, Mat3A, Vec2, Vec3A, Vec4};
use throng_core::{AlphaMode, Material, OutputPixel};
use throng_gpu::Pass;

use super::part::Draw;
use super::shading::{Shading, unit_or_zero};
use super::texture::{Footprint, Spot};
use super::triangle::Interpolation;
use crate::gvb::Region;

/// A triangle that has won a sample. It is cheap to make, as most are hidden again.
pub(super) struct Visible<'a> {
    pub(super) draw: Draw<'a>,
    pub(super) vertices: &'a [u32; 3],
    pub(super) interpolation: Interpolation,
    pub(super) is_front: bool,
}

/// A triangle with its corners fetched and placed in the world, a column each.
#[derive(Clone)]
pub(super) struct Facet<'a> {
    draw: Draw<'a>,
    interpolation: Interpolation,
    is_front: bool,
    positions: Mat3A,
    normals: Mat3A,
    /// Zero unless the material has a normal map.
    tangents: Mat3A,
    handedness: Vec3A,
    uvs: [Vec2; 3],
    /// The texture area of a pixel where the shares sum to one.
    uv_area: f32,
    vertices: &'a [u32; 3],
}

impl Draw<'_> {
    /// Whether every sample that passes the depth test is simply taken.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.pass, Pass::Opaque | Pass::Outline)
            && self.part.look.surface.alpha == AlphaMode::Opaque
            && self.part.opacity.abs() >= 1.0
    }
}

impl<'a> Facet<'a> {
    pub(super) fn new(visible: &Visible<'a>) -> Self {
        let Visible { draw, vertices, interpolation, is_front } = *visible;
        let part = draw.part;
        let [a, b, c] = vertices.map(|vertex| part.vertices.vertex(vertex as usize));
        let uvs = vertices.map(|vertex| Vec2::from(part.uvs[vertex as usize]));
        let placed = |position: [f32; 3]| part.to_world.transform_point3a(position.into());
        let normals = [a.unpacked_normal(), b.unpacked_normal(), c.unpacked_normal()].map(Vec3A::from);
        let tangents = match part.look.surface.normal_map {
            Some(_) => [a.unpacked_tangent(), b.unpacked_tangent(), c.unpacked_tangent()],
            None => [Vec4::ZERO; 3],
        };
        let turned = |[a, b, c]: [Vec3A; 3]| part.rotation * Mat3A::from_cols(a, b, c);
        Self {
            draw,
            interpolation,
            is_front,
            positions: Mat3A::from_cols(placed(a.position), placed(b.position), placed(c.position)),
            normals: turned(normals),
            tangents: turned(tangents.map(Vec3A::from_vec4)),
            handedness: tangents.map(|tangent| tangent.w).into(),
            uvs,
            uv_area: uv_area(uvs, &interpolation),
            vertices,
        }
    }

    /// The samples that the material's alpha keeps, a bit each.
    pub(super) fn kept_samples(&self, point: Vec2, is_one: bool) -> u32 {
        let (look, (_, spot)) = (&self.draw.part.look, self.at(point));
        let count = match (self.draw.pass, look.surface.alpha) {
            (Pass::Face, _) if is_one => 4 * (look.face_coverage(&spot) + 0.5) as u32,
            (Pass::Face, _) => (look.face_coverage(&spot) * 4.0 + 0.5) as u32,
            (Pass::Outline, AlphaMode::Mask(_)) if look.color(&spot).w < 0.5 => 0,
            (Pass::Cutout, AlphaMode::Mask(cutoff)) if look.color(&spot).w < cutoff => 0,
            (Pass::Cutout, AlphaMode::Blend) if look.color(&spot).w < Material::SOLID_ALPHA => 0,
            _ => 4,
        };
        (1 << count) - 1
    }

    /// Light multiplied by alpha, within the range that an 8-bit target holds.
    pub(super) fn color(&self, shading: &Shading, point: Vec2) -> Vec4 {
        let (look, (shares, spot)) = (&self.draw.part.look, self.at(point));
        let (color, position) = (look.color(&spot), self.positions * shares);
        let albedo = Vec3A::from_vec4(color);
        let light = match self.draw.pass {
            Pass::Outline => shading.outline_light(look, shading.outline_color(look, albedo), position),
            _ => shading.surface(self.draw.part, &spot, albedo, self.normal(shares, &spot), position),
        };
        let alpha = if self.draw.pass == Pass::Blend { color.w } else { 1.0 };
        saturated(light.extend(1.0)) * saturated(Vec4::splat(alpha))
    }

    pub(super) fn outputs(&self, shading: &Shading, point: Vec2) -> OutputPixel {
        let (part, (shares, spot)) = (self.draw.part, self.at(point));
        let albedo = Vec3A::from_vec4(part.look.color(&spot));
        let (normal, albedo) = match self.draw.pass {
            Pass::Outline => (unit_or_zero(self.normals * shares), shading.outline_color(&part.look, albedo)),
            _ => (self.normal(shares, &spot), albedo),
        };
        let position = |(vertices, to_world): (Region<'_>, Affine3A)| {
            let [a, b, c] = self.vertices.map(|vertex| vertices.vertex(vertex as usize));
            let [a, b, c] =
                [a, b, c].map(|it| Vec3A::from(it.position) + Vec3A::from(it.unpacked_normal()) * part.swelling);
            to_world.transform_point3a(Mat3A::from_cols(a, b, c) * shares)
        };
        let motion = part.past.map(|past| shading.motion(position((part.vertices, part.to_world)), position(past)));
        let albedo = saturated(albedo.extend(1.0)).truncate();
        OutputPixel::new(part.instance.avatar, normal.into(), albedo, motion.unwrap_or_default())
    }

    /// The share of each corner at a point of the tile, and what the pixel covers of the mesh.
    fn at(&self, point: Vec2) -> (Vec3A, Spot) {
        let Interpolation { matrix, origin } = self.interpolation;
        let offset = point - origin;
        let shares = matrix.x_axis * offset.x + matrix.y_axis * offset.y + matrix.z_axis;
        let w = 1.0 / shares.element_sum();
        let (shares, part) = (shares * w, self.draw.part);
        let covered = |[a, b, c]: [Vec2; 3], area: f32| Footprint {
            uv: a + (b - a) * shares.y + (c - a) * shares.z,
            area: area * w * w * w,
        };
        let mut spot = Spot::plain(covered(self.uvs, self.uv_area));
        if !part.second_uvs.is_empty() {
            let uvs = self.vertices.map(|vertex| Vec2::from(part.second_uvs[vertex as usize]));
            spot.footprints[1] = covered(uvs, uv_area(uvs, &self.interpolation));
        }
        if !part.colors.is_empty() {
            let [a, b, c] = self.vertices.map(|vertex| Vec4::from(part.colors[vertex as usize].map(f32::from)));
            spot.color = (a * shares.x + b * shares.y + c * shares.z) / f32::from(u16::MAX);
        }
        (shares, part.look.animated(spot))
    }

    /// The unit normal after the normal map, turned towards the viewer on a back face.
    fn normal(&self, shares: Vec3A, spot: &Spot) -> Vec3A {
        let mut normal = unit_or_zero(self.normals * shares);
        if let Some(bump) = self.draw.part.look.bump(spot) {
            let along = unit_or_zero(self.tangents * shares);
            let across = normal.cross(along) * if self.handedness.dot(shares) < 0.0 { -1.0 } else { 1.0 };
            normal = unit_or_zero(bump.x * along + bump.y * across + bump.z * normal);
        }
        if self.is_front { normal } else { -normal }
    }
}

/// The texture area of a pixel where the shares sum to one.
fn uv_area([a, b, c]: [Vec2; 3], interpolation: &Interpolation) -> f32 {
    (Mat2::from_cols(b - a, c - a).determinant() * interpolation.matrix.determinant()).abs()
}

/// NaN becomes zero.
fn saturated(value: Vec4) -> Vec4 {
    Vec4::select(value.cmpgt(Vec4::ZERO), value.min(Vec4::ONE), Vec4::ZERO)
}
