//! Where a ray meets the triangles that a picture would show.

use glam::{Affine3A, DVec3, Vec2, Vec3, Vec3A};

use super::geometry::PosedParts;
use crate::asset::{AlphaMode, Area, Material, Mesh, MeshVertex, Outline};
use crate::base::JointTier;
use crate::loading::OutfitPart;

/// A blended surface with less alpha than this is looked through. The clearest glass has more.
const FAINTEST_ALPHA: f32 = 0.1;

/// How an avatar is drawn.
pub(super) struct Drawing<'a> {
    /// Its parts, in the order of the posed ones, each with the material that it has now.
    pub(super) looks: Vec<(&'a OutfitPart, &'a Material)>,
    pub(super) level: u8,
    /// The width of the style's outline, in the avatar's own metres; 0 if it has none.
    pub(super) outline: f32,
}

/// Where a ray meets a part.
pub(super) struct Contact<'a> {
    pub(super) distance: f64,
    pub(super) part: &'a OutfitPart,
    /// The joint of the part's mesh that moves that point most.
    pub(super) joint: usize,
}

/// In the avatar's space, from a point near it, so that single precision is enough.
#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3A,
    direction: Vec3A,
}

impl<'a> Drawing<'a> {
    /// `direction` has unit length.
    pub(super) fn first_contact(&self, posed: &PosedParts<'_>, origin: DVec3, direction: DVec3) -> Option<Contact<'a>> {
        let to_local = posed.to_world.matrix3.try_inverse()?;
        let start = (posed.to_world.translation - origin).dot(direction);
        let ray = Ray {
            origin: (to_local * (origin - posed.to_world.translation + direction * start)).as_vec3a(),
            direction: (to_local * direction).as_vec3a(),
        };
        let swelling = Area::swelling(self.level, posed.parts.iter().map(|part| part.mesh.areas(self.level)));
        let (mut first, mut weights) = (None::<Contact<'a>>, posed.morph_weights);
        for (placed, &(part, material)) in posed.parts.iter().zip(&self.looks) {
            let mesh = &*placed.mesh;
            let weights = weights.split_off(..mesh.morphs().target_count()).unwrap_or_default();
            let bound = posed.assets.binding(placed.part.binding).joints(JointTier::Full).iter();
            let palette: Vec<Affine3A> =
                bound.map(|it| (posed.joints[usize::from(it.slot)] * it.inverse_bind).into()).collect();
            let outline = self.outline_of(part, material);
            if !ray.meets(corners(mesh, &palette, weights), swelling + outline) {
                continue;
            }
            let vertices: Vec<_> =
                (0..mesh.vertex_count(self.level)).map(|it| skin(mesh, it, &palette, weights)).collect();
            let shells = [(swelling, true), (swelling + outline, false)];
            for (push, is_surface) in shells.into_iter().take(1 + usize::from(outline > 0.0)) {
                let points: Vec<_> = vertices.iter().map(|&[position, normal]| position + normal * push).collect();
                for triangle in mesh.triangles(self.level) {
                    let Some((along, shares, is_front)) = ray.cross(triangle.map(|it| points[it as usize])) else {
                        continue;
                    };
                    let distance = start + f64::from(along);
                    // An outline is back faces alone.
                    if (is_front == is_surface || is_surface && material.double_sided)
                        && (0.0..first.as_ref().map_or(f64::INFINITY, |it| it.distance)).contains(&distance)
                        && is_solid(part, material, mesh, triangle, shares)
                    {
                        let vertex = &mesh.vertices()[triangle[shares.max_position()] as usize];
                        let heaviest = (0..4).rev().max_by_key(|&it| vertex.weights[it]).unwrap_or(0);
                        first = Some(Contact { distance, part, joint: vertex.joints[heaviest].into() });
                    }
                }
            }
        }
        first
    }

    fn outline_of(&self, part: &OutfitPart, material: &Material) -> f32 {
        let may_have = part.outline && part.face.is_none() && material.outline != Outline::Never;
        if self.outline == 0.0 || !may_have || material.alpha == AlphaMode::Blend {
            return 0.0;
        }
        material.toon.as_ref().map_or(self.outline, |toon| toon.outline_width)
    }
}

impl Ray {
    /// Whether its line passes within `margin` of a box.
    fn meets(self, [low, high]: [Vec3A; 2], margin: f32) -> bool {
        let [a, b] = [low - margin, high + margin].map(|corner| (corner - self.origin) / self.direction);
        a.min(b).max_element() <= a.max(b).min_element()
    }

    /// How far along its line a triangle is, each corner's share of that point, and whether the front shows.
    fn cross(self, triangle: [Vec3A; 3]) -> Option<(f32, Vec3, bool)> {
        let [a, b, c] = triangle.map(|corner| corner - self.origin);
        // Neighbours give their shared edge the same value, so no ray slips between them.
        let areas = Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| self.direction.dot(from.cross(to))));
        let total = areas.element_sum();
        if total == 0.0 || areas.min_element() < 0.0 && areas.max_element() > 0.0 {
            return None;
        }
        let shares = areas / total;
        let point = a * shares.x + b * shares.y + c * shares.z;
        Some((point.dot(self.direction) / self.direction.length_squared(), shares, total < 0.0))
    }
}

/// A box that holds a posed mesh.
fn corners(mesh: &Mesh, palette: &[Affine3A], weights: &[f32]) -> [Vec3A; 2] {
    let offsets = mesh.morphs().offsets(weights);
    mesh.joint_boxes().iter().zip(palette).fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], |all, (own, matrix)| {
        let [low, high] = [0, 1].map(|end| Vec3A::from(own[end] + offsets[end]));
        let (center, half) = (matrix.transform_point3a(low.midpoint(high)), matrix.matrix3.abs() * (high - low) / 2.0);
        [all[0].min(center - half), all[1].max(center + half)]
    })
}

/// A vertex's position and normal, to within rounding.
fn skin(mesh: &Mesh, index: u32, palette: &[Affine3A], weights: &[f32]) -> [Vec3A; 2] {
    let vertex = &mesh.vertices()[index as usize];
    let deltas = if weights.is_empty() { &[] } else { mesh.morphs().of_vertex(index as usize) };
    let moves = deltas.iter().map(|delta| Vec3A::from(delta.position) * weights[delta.target as usize]);
    let (source, source_normal) =
        (Vec3A::from(vertex.position) + moves.sum::<Vec3A>(), vertex.unpacked_normal().into());
    let (mut position, mut normal) = (Vec3A::ZERO, Vec3A::ZERO);
    for (joint, weight) in vertex.joints.into_iter().zip(vertex.weights).take(vertex.influence_count()) {
        let (matrix, weight) = (&palette[usize::from(joint)], f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT));
        position += matrix.transform_point3a(source) * weight;
        normal += matrix.transform_vector3a(source_normal) * weight;
    }
    [position, normal.normalize_or_zero()]
}

/// Whether a point of a triangle has enough alpha to show.
fn is_solid(part: &OutfitPart, material: &Material, mesh: &Mesh, triangle: &[u32; 3], shares: Vec3) -> bool {
    let corners = || triangle.iter().map(|&corner| corner as usize).zip(shares.to_array());
    let uv: Vec2 = corners().map(|(corner, share)| Vec2::from(mesh.uvs()[corner]) * share).sum();
    let least = match (&part.face, material.alpha) {
        (Some((face, _)), _) => return face.texture.alpha_at(uv.fract_gl()) >= 0.5,
        (None, AlphaMode::Opaque) => return true,
        (None, AlphaMode::Mask(cutoff)) => cutoff,
        (None, AlphaMode::Blend) => FAINTEST_ALPHA,
    };
    let painted = |corner: usize| mesh.colors().get(corner).map_or(1.0, |it| f32::from(it[3]) / f32::from(u16::MAX));
    let painted: f32 = corners().map(|(corner, share)| painted(corner) * share).sum();
    material.base_color[3] * painted * material.base_map.as_ref().map_or(1.0, |map| map.alpha_at(uv)) >= least
}
