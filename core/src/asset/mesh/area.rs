//! How much surface each level of detail has lost, and how far to push its vertices out to get that back.
//!
//! Simplifying only removes vertices, so limbs grow thinner and small parts vanish. No one avatar shows that at a pixel
//! of error, but a whole stand of them does.

use glam::DVec3;

use super::levels::level_error;
use super::vertex::{MeshVertex, unpack_direction};

/// Finer levels lose too little to matter.
const FIRST_SWOLLEN_LEVEL: u8 = 6;
/// The most that vertices are pushed out: a share of the level's error, and metres.
const MOST_SWELLING: [f32; 2] = [0.25, 0.075];

/// The area in square metres of some triangles whose corners are pushed `d` metres along their normals:
/// `self.0[0] + self.0[1] * d + self.0[2] * d * d`.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Area(pub(super) [f32; 3]);

impl Area {
    pub(super) fn of(vertices: &[MeshVertex], triangles: &[[u32; 3]], metres_per_unit: f32) -> Self {
        let terms = triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|corner| {
                let MeshVertex { position, normal, .. } = vertices[corner as usize];
                let position = DVec3::from(position.map(f64::from)) * f64::from(metres_per_unit);
                (position, unpack_direction(normal).as_dvec3().normalize_or_zero())
            });
            let (edges, spreads) = ([b.0 - a.0, c.0 - a.0], [b.1 - a.1, c.1 - a.1]);
            let doubled = edges[0].cross(edges[1]);
            let growth =
                [doubled, edges[0].cross(spreads[1]) + spreads[0].cross(edges[1]), spreads[0].cross(spreads[1])];
            DVec3::from(growth.map(|term| term.dot(doubled.normalize_or_zero()) / 2.0))
        });
        Self(terms.sum::<DVec3>().as_vec3().to_array())
    }

    /// The metres by which to push out the vertices of meshes at a level, given each one's area there and in full.
    pub(crate) fn swelling(level: u8, areas: impl Iterator<Item = [Self; 2]>) -> f32 {
        if level < FIRST_SWOLLEN_LEVEL {
            return 0.0;
        }
        let add = |[lost, linear, square]: [f32; 3], [Self(coarse), Self(full)]: [Self; 2]| {
            [lost + full[0] - coarse[0], linear + coarse[1], square + coarse[2]]
        };
        let [lost, linear, square] = areas.fold([0.0; 3], add);
        let swelling = 2.0 * lost / (linear + (linear * linear + 4.0 * square.max(0.0) * lost).sqrt());
        let most = (MOST_SWELLING[0] * level_error(level)).min(MOST_SWELLING[1]);
        if lost > 0.0 && swelling > 0.0 { swelling.min(most) } else { 0.0 }
    }
}
