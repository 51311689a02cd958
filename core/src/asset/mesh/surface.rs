//! Normals and tangents for meshes that come without them.

use glam::{DMat3, Vec3};

use super::points::point_numbers;

/// Area-weighted normals, shared by the vertices at one point. Flat ones would tear the outline at every edge.
pub(super) fn smooth_normals(positions: &[[f32; 3]], indices: &[u32]) -> Vec<Vec3> {
    let points = point_numbers(positions.iter().copied());
    let mut sums = vec![glam::DVec3::ZERO; positions.len()];
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(positions[triangle[corner] as usize]).as_dvec3());
        for &vertex in triangle {
            sums[points[vertex as usize] as usize] += (b - a).cross(c - a);
        }
    }
    points.iter().map(|&point| sums[point as usize].normalize_or(glam::DVec3::Y).as_vec3()).collect()
}

/// `None` for a triangle with no area.
pub(super) fn face_normal(corners: [Vec3; 3]) -> Option<Vec3> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    Some((b - a).cross(c - a).try_normalize()?.as_vec3())
}

/// Skinning takes a normal through `matrix` itself, which tilts it if the scale is uneven. A normal that has first
/// been through the result comes out upright. `None` if the scale is even, or flattens the surface.
pub(super) fn counter_tilt(matrix: DMat3) -> Option<DMat3> {
    /// Below this, the tilt is under a degree.
    const UNEVENNESS: f64 = 0.01;
    let square = matrix.transpose() * matrix;
    let square = square * (3.0 / (square.x_axis.x + square.y_axis.y + square.z_axis.z));
    (!square.abs_diff_eq(DMat3::IDENTITY, UNEVENNESS) && square.determinant() > 1e-18).then(|| square.inverse())
}

/// A MikkTSpace tangent and handedness for each entry of `indices`; zero where none can be had.
pub(super) fn corner_tangents(
    positions: &[[f32; 3]],
    normals: &[Vec3],
    uvs: &[[f32; 2]],
    indices: &[u32],
) -> Vec<[f32; 4]> {
    let mut geometry = Corners { positions, normals, uvs, indices, tangents: vec![[0.0; 4]; indices.len()] };
    // A failure leaves zeros, which the caller replaces.
    bevy_mikktspace::generate_tangents::<_, PortableOps>(&mut geometry).ok();
    geometry.tangents
}

struct PortableOps;

impl bevy_mikktspace::Ops for PortableOps {
    fn sqrt(value: f32) -> f32 {
        value.sqrt()
    }

    fn acos(value: f32) -> f32 {
        libm::acosf(value)
    }
}

struct Corners<'a> {
    positions: &'a [[f32; 3]],
    normals: &'a [Vec3],
    uvs: &'a [[f32; 2]],
    indices: &'a [u32],
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.indices[3 * face + corner] as usize
    }
}

impl bevy_mikktspace::Geometry<PortableOps> for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.normals[self.vertex(face, corner)].to_array()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // glTF's V runs down the image, and MikkTSpace's runs up.
        let [u, v] = self.uvs[self.vertex(face, corner)];
        [u, 1.0 - v]
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.tangents[3 * face + corner] = space.tangent_encoded();
        }
    }
}
