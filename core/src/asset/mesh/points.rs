//! The distinct positions of a mesh, and how many triangles meet at each.

use foldhash::HashMap;

/// Triangles at the average corner's point, in a mesh that is not tangled. Most meshes have about six.
const MOST_TRIANGLES_ON_AVERAGE: u64 = 32;
/// Triangles that even the smallest mesh may have at one point, as at the tip of a cone.
const MOST_TRIANGLES_AT_A_TIP: u64 = 256;

/// Numbers the distinct positions, and gives each vertex its position's number.
pub(super) fn point_numbers(positions: impl Iterator<Item = [f32; 3]>) -> Vec<u32> {
    let mut numbers = HashMap::default();
    positions
        .map(|position| {
            let next = numbers.len() as u32;
            // Adding zero makes the two zeros one.
            *numbers.entry(position.map(|value| (value + 0.0).to_bits())).or_insert(next)
        })
        .collect()
}

/// Whether so many triangles share points that simplifying the mesh, or finding its tangents, would not take linear
/// time. Both compare every pair of triangles at a point.
pub(super) fn is_tangled(positions: &[[f32; 3]], indices: &[u32]) -> bool {
    let points = point_numbers(positions.iter().copied());
    let mut triangles_at = vec![0_u64; positions.len()];
    for &vertex in indices {
        triangles_at[points[vertex as usize] as usize] += 1;
    }
    let pairs: u64 = triangles_at.iter().map(|count| count * count).sum();
    pairs > MOST_TRIANGLES_ON_AVERAGE * indices.len() as u64 + MOST_TRIANGLES_AT_A_TIP.pow(2)
}
