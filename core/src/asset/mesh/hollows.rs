//! Where a mesh is hollow, as the lining of hair or of a sleeve is.

use glam::Vec3;

use super::points::point_numbers;
use super::vertex::MeshVertex;

/// Sines of the angles between a point's edges and its tangent plane: the least for their mean, and for any one.
const MEAN_RISE: f32 = 0.03;
const LEAST_RISE: f32 = -0.15;

#[derive(Clone, Copy, Default)]
struct Point {
    normal: Vec3,
    /// By how much its edges pass the mean, together.
    excess: f32,
    has_falling_edge: bool,
    /// Its curved neighbours, less the others.
    votes: i32,
}

impl Point {
    fn is_curved(self) -> bool {
        self.excess > 0.0 && !self.has_falling_edge
    }
}

/// For each vertex, whether the surface curves towards its normal all round it, or is flat amid such places.
pub(super) fn hollows(vertices: &[MeshVertex], triangles: &[[u32; 3]]) -> Vec<bool> {
    let numbers = point_numbers(vertices.iter().map(|vertex| vertex.position));
    let mut points = vec![Point::default(); vertices.len()];
    for (vertex, &number) in vertices.iter().zip(&numbers) {
        points[number as usize].normal += vertex.unpacked_normal();
    }
    points.iter_mut().for_each(|point| point.normal = point.normal.normalize_or_zero());
    let edges = || {
        triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a], [b, a], [c, b], [a, c]].map(|it| it.map(|at| at as usize)))
    };
    for [from, to] in edges() {
        let point = &mut points[numbers[from] as usize];
        let edge = Vec3::from(vertices[to].position) - Vec3::from(vertices[from].position);
        let rise = edge.normalize_or_zero().dot(point.normal);
        point.excess += rise - MEAN_RISE;
        point.has_falling_edge |= rise < LEAST_RISE;
    }
    for [from, to] in edges() {
        points[numbers[from] as usize].votes += if points[numbers[to] as usize].is_curved() { 1 } else { -1 };
    }
    let is_hollow = |point: Point| point.is_curved() || point.votes > 0 && !point.has_falling_edge;
    numbers.iter().map(|&number| is_hollow(points[number as usize])).collect()
}

#[cfg(test)]
mod tests {
    use crate::asset::MeshBuilder;
    use crate::base::Limits;

    #[test]
    fn a_bowl_is_hollow_and_a_dome_a_plain_and_a_saddle_are_not() {
        for ([x, z], is_hollow) in
            [([0.3, 0.3], true), ([0.3, 0.0], true), ([-0.3, -0.3], false), ([0.0, 0.0], false), ([0.6, -0.3], false)]
        {
            let points = vec![[0.0; 3], [1.0, x, 0.0], [0.0, z, -1.0], [-1.0, x, 0.0], [0.0, z, 1.0]];
            let fan = MeshBuilder::new("fan", points).indices(vec![0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]);
            for fan in [fan.clone(), fan.flat_normals()] {
                let mesh = fan.build(&Limits::default(), &mut Vec::new()).unwrap();
                let middle = mesh.vertices().iter().position(|vertex| vertex.position == [0.0; 3]).unwrap();
                assert_eq!(mesh.hollows()[middle], is_hollow, "{x} and {z}");
            }
        }
    }
}
