//! A piece: one smooth surface with one material, stretched over rings of points.

use std::collections::HashMap;

use glam::{DVec2, DVec3, dvec2};

use super::bind::Bind;
use super::finish::Finish;
use super::math::{mix, turn};
use super::paint::{Coat, Dye};
use super::skeleton::{HEAD, Side};

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) position: DVec3,
    /// Across: from a ring's first point to its opposite, by either way round, so that there is no seam.
    /// Down: from the first ring to the last.
    pub(crate) uv: DVec2,
}

pub(crate) enum Paint {
    Solid(Dye),
    /// A colour for each point of the piece, where it was before any move.
    Pattern(Box<dyn Fn(DVec3) -> Coat>),
}

pub(crate) struct Piece {
    rings: Vec<Vec<DVec3>>,
    /// Each ring's texture coordinate, by distance along the surface.
    levels: Vec<f64>,
    triangles: Vec<[Corner; 3]>,
    pub(crate) paint: Paint,
    pub(crate) finish: Finish,
    pub(crate) bind: Bind,
}

/// A piece with its shared corners merged.
pub(crate) struct Welded {
    pub(crate) corners: Vec<Corner>,
    pub(crate) normals: Vec<DVec3>,
    pub(crate) indices: Vec<usize>,
}

impl Piece {
    /// Joins rings of equal length, facing outwards. It starts as white cloth that moves with the head.
    pub(crate) fn over(rings: Vec<Vec<DVec3>>) -> Self {
        let (sides, levels) = (rings[0].len(), levels(&rings));
        let corner = |ring: usize, side: usize| Corner {
            position: rings[ring][side % sides],
            uv: dvec2(2.0 * side.min(sides - side) as f64 / sides as f64, levels[ring]),
        };
        let mut triangles = Vec::new();
        for (ring, side) in (1..rings.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let [a, b] = [side, side + 1].map(|side| corner(ring - 1, side));
            let [d, c] = [side, side + 1].map(|side| corner(ring, side));
            // Mirrored diagonals keep a symmetric shape symmetric.
            triangles.extend(if 2 * side < sides { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
        }
        let middle = rings.iter().flatten().sum::<DVec3>() / (rings.len() * sides) as f64;
        if triangles.iter().map(|t| area_vector(t).dot(t[0].position - middle)).sum::<f64>() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        Self {
            rings,
            levels,
            triangles,
            paint: Paint::Solid(Dye::White),
            finish: Finish::Cloth,
            bind: Bind::Joint(HEAD),
        }
    }

    pub(crate) fn dyed(self, dye: Dye) -> Self {
        Self { paint: Paint::Solid(dye), ..self }
    }

    pub(crate) fn painted(self, pattern: impl Fn(DVec3) -> Coat + 'static) -> Self {
        Self { paint: Paint::Pattern(Box::new(pattern)), ..self }
    }

    pub(crate) fn made_of(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub(crate) fn bound(self, bind: Bind) -> Self {
        Self { bind, ..self }
    }

    pub(crate) fn warped(mut self, warp: impl Fn(DVec3) -> DVec3) -> Self {
        self.triangles.iter_mut().flatten().for_each(|corner| corner.position = warp(corner.position));
        self
    }

    /// Turns the piece about the origin, then moves it.
    pub(crate) fn placed(self, position: DVec3, angles: DVec3) -> Self {
        let rotation = turn(angles);
        self.warped(|point| position + rotation * point)
    }

    /// Keeps the triangles whose corners all pass.
    pub(crate) fn cropped(mut self, keep: impl Fn(DVec3) -> bool) -> Self {
        self.triangles.retain(|triangle| triangle.iter().all(|corner| keep(corner.position)));
        self
    }

    /// Adds the right-hand twin. Where the two lie flat against the middle plane they fuse, as trouser legs do.
    pub(crate) fn mirrored(mut self) -> Self {
        self.triangles.retain(|triangle| triangle.iter().any(|corner| corner.position.x.abs() > 1e-6));
        let reflect = |corner: Corner| Corner { position: Side::Right.point(corner.position), ..corner };
        let twins: Vec<_> = self.triangles.iter().map(|&[a, b, c]| [c, b, a].map(reflect)).collect();
        self.triangles.extend(twins);
        self
    }

    /// The point that a texture coordinate lands on.
    pub(crate) fn point_at(&self, uv: DVec2) -> DVec3 {
        let ring = self.levels.partition_point(|&level| level < uv.y).clamp(1, self.rings.len() - 1);
        let down = (uv.y - self.levels[ring - 1]) / (self.levels[ring] - self.levels[ring - 1]);
        let across = uv.x * self.rings[0].len() as f64 / 2.0;
        let on =
            |ring: &[DVec3]| mix(ring[across as usize], ring[across as usize + 1], across - (across as usize) as f64);
        mix(on(&self.rings[ring - 1]), on(&self.rings[ring]), down)
    }

    pub(crate) fn weld(&self) -> Welded {
        let mut mesh = Welded { corners: Vec::new(), normals: Vec::new(), indices: Vec::new() };
        let mut known = HashMap::new();
        for triangle in &self.triangles {
            let keys = triangle.map(|corner| corner.position.to_array().map(|x| libm::round(x * 997.0) as i32));
            let area = area_vector(triangle);
            if area.length() < 1e-4 || keys[0] == keys[1] || keys[1] == keys[2] || keys[2] == keys[0] {
                continue;
            }
            for (i, key) in keys.into_iter().enumerate() {
                let index = *known.entry(key).or_insert(mesh.corners.len());
                if index == mesh.corners.len() {
                    mesh.corners.push(triangle[i]);
                    mesh.normals.push(DVec3::ZERO);
                }
                // The weight grows with the corner's angle, so the way a quad is split hardly shows.
                let [a, b] = [1, 2].map(|k| (triangle[(i + k) % 3].position - triangle[i].position).normalize());
                mesh.normals[index] += area.normalize() * a.distance(b);
                mesh.indices.push(index);
            }
        }
        mesh.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(DVec3::Y));
        mesh
    }
}

fn area_vector([a, b, c]: &[Corner; 3]) -> DVec3 {
    (b.position - a.position).cross(c.position - a.position)
}

fn levels(rings: &[Vec<DVec3>]) -> Vec<f64> {
    let mut levels = vec![0.0];
    for (i, pair) in rings.windows(2).enumerate() {
        levels.push(levels[i] + pair[0].iter().zip(&pair[1]).map(|(a, b)| a.distance(*b)).sum::<f64>());
    }
    levels.iter().map(|level| level / levels[rings.len() - 1]).collect()
}
