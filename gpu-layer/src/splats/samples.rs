//! Points spread evenly over what shows of a part, in the spaces of its joints.

use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use throng_core::backend::{BindingEntry, JointTier, Surface, SurfaceMap, Tables};
use throng_core::{AlphaMode, Color, Wrap};

use crate::miniature;

/// For each square metre, within these bounds for a part.
const DENSITY: f32 = 1500.0;
const COUNTS: [f32; 2] = [64.0, 3000.0];
/// Fine enough for a splat, and far quicker to walk than the full mesh.
const LEVEL: u8 = 3;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| Color::from_rgb8(code as u8, 0, 0).to_linear()[0]));

pub(super) struct Sample {
    pub(super) joint: u16,
    /// In the joint's space, but in metres.
    pub(super) position: Vec3,
    pub(super) metres_per_unit: f32,
    /// The square metres that it stands for, less what alpha takes away.
    pub(super) area: f32,
    pub(super) uv: Vec2,
    /// Of the base map and the vertices.
    pub(super) color: Vec3,
}

pub(super) fn spread(entry: &BindingEntry, surface: &Surface, tables: &Tables) -> Vec<Sample> {
    let (mesh, joints) = (&entry.mesh, entry.binding.joints(JointTier::Reduced));
    let corners = |triangle: &[u32; 3]| triangle.map(|corner| Vec3::from(mesh.vertices()[corner as usize].position));
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length() * mesh.metres_per_unit().powi(2) / 2.0;
    let total: f32 = mesh.triangles(LEVEL).iter().map(|triangle| area(corners(triangle))).sum();
    if !total.is_normal() {
        return Vec::new();
    }
    let count = (total * DENSITY).clamp(COUNTS[0], COUNTS[1]) as u32;
    let map = surface.base_map.and_then(|map| Some((map, miniature::largest_mip(tables.texture(map.texture)?)?)));
    let (step, mut covered, mut number, mut samples) = (total / count as f32, 0.0, 0, Vec::new());
    for triangle in mesh.triangles(LEVEL) {
        covered += area(corners(triangle));
        while number < count && (number as f32 + 0.5) * step < covered {
            number += 1;
            let (shares, vertices) = (shares(number), triangle.map(|corner| corner as usize));
            let mixed = |value: &dyn Fn(usize) -> Vec4| (0..3).map(|it| value(vertices[it]) * shares[it]).sum::<Vec4>();
            let uv = mixed(&|it| Vec2::from(mesh.uvs()[it]).extend(0.0).extend(0.0)).truncate().truncate();
            let own =
                |it: usize| mesh.colors().get(it).map_or(Vec4::ONE, |color| Vec4::from(color.map(f32::from)) / 65535.0);
            let color = mixed(&own) * map.as_ref().map_or(Vec4::ONE, |(map, texels)| texel(map, texels, uv));
            let alpha = color.w * surface.base_color[3];
            let shown = match surface.alpha {
                AlphaMode::Mask(cutoff) => f32::from(alpha >= cutoff),
                AlphaMode::Blend => (alpha * (1.0 - surface.transmission)).min(1.0),
                _ => 1.0,
            };
            let weights = (0..3).flat_map(|it| {
                let vertex = &mesh.vertices()[vertices[it]];
                vertex.joints.into_iter().zip(vertex.weights.map(|weight| f32::from(weight) * shares[it]))
            });
            let strongest = weights.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(joint, _)| joint);
            let joint = joints[usize::from(strongest)];
            let point = mixed(&|it| Vec3::from(mesh.vertices()[it].position).extend(1.0)).truncate();
            let metres_per_unit =
                mesh.metres_per_unit() / Affine3A::from(joint.inverse_bind).matrix3.determinant().abs().cbrt();
            let position = joint.inverse_bind.transform_point(point) * metres_per_unit;
            if shown > 0.01 && position.length_squared().is_finite() && metres_per_unit.is_normal() {
                let (area, color) = (step * shown, color.truncate());
                samples.push(Sample { joint: joint.slot, position, metres_per_unit, area, uv, color });
            }
        }
    }
    samples
}

/// The weights of a triangle's corners at the point of a number. Those of any run of numbers lie evenly.
fn shares(number: u32) -> [f32; 3] {
    let [u, v] = [0xc13f_a9a9_u32, 0x91e1_0da5].map(|step| (number.wrapping_mul(step) >> 8) as f32 / (1 << 24) as f32);
    if u + v > 1.0 { [u + v - 1.0, 1.0 - u, 1.0 - v] } else { [1.0 - u - v, u, v] }
}

/// The nearest, in linear light.
fn texel(map: &SurfaceMap, texels: &[u8], uv: Vec2) -> Vec4 {
    let (side, uv) = ((texels.len() / 4).isqrt(), map.transform.transform_point2(uv));
    let [x, y] = [0, 1].map(|axis| {
        let share = match map.wrap[axis] {
            Wrap::Clamp => uv[axis],
            Wrap::Mirror => 1.0 - (1.0 - uv[axis].rem_euclid(2.0)).abs(),
            _ => uv[axis].rem_euclid(1.0),
        };
        ((share * side as f32) as usize).min(side - 1)
    });
    let [red, green, blue, alpha] = texels.as_chunks::<4>().0[y * side + x];
    Vec3::from([red, green, blue].map(|code| LINEAR[usize::from(code)])).extend(f32::from(alpha) / 255.0)
}
