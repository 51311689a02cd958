//! Settles what a material leaves to its mesh, and makes it as cheap as its look allows.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use glam::DVec3;

use crate::asset::material::{AlphaMode, Material, Outline};
use crate::asset::mesh::{Mesh, unpack_direction};

/// The material as it is drawn on this mesh.
pub(super) fn finished(mut material: Arc<Material>, mesh: &Mesh) -> Arc<Material> {
    if material.tint().is_some() && material.base_color[3] != 1.0 {
        // A tint replaces the whole base colour, and there are garments whose skin has an alpha of zero.
        Arc::make_mut(&mut material).base_color[3] = 1.0;
    }
    if hides_nothing(&material, mesh) {
        Arc::make_mut(&mut material).alpha = AlphaMode::Opaque;
    }
    if material.outline == Outline::UnlessBackShows {
        let is_safe = material.double_sided || is_closed_and_outward(mesh);
        Arc::make_mut(&mut material).outline = if is_safe { Outline::Always } else { Outline::Never };
    }
    material
}

/// Exporters often ask for blending or masking where nothing is transparent. Opaque is faster, and sorts itself.
fn hides_nothing(material: &Material, mesh: &Mesh) -> bool {
    let least_alpha = match material.alpha {
        AlphaMode::Mask(cutoff) => cutoff,
        AlphaMode::Blend if material.transmission == 0.0 => 1.0,
        AlphaMode::Blend | AlphaMode::Opaque => return false,
    };
    material.base_color[3] >= least_alpha
        && material.base_map.as_ref().is_none_or(|map| map.texture.is_opaque())
        && mesh.colors().iter().all(|color| color[3] == u16::MAX)
}

/// Whether every edge has a twin that runs the other way, and the normals point away from what is enclosed.
fn is_closed_and_outward(mesh: &Mesh) -> bool {
    let (mut edge_balance, mut volume) = (0_u64, 0.0);
    for triangle in mesh.triangles(0) {
        let corners = triangle.map(|index| mesh.vertices()[index as usize]);
        // Adding zero makes the two zeros one.
        let points = corners.map(|corner| corner.position.map(|coordinate| (coordinate + 0.0).to_bits()));
        let hash = |from: usize, to: usize| FixedState::default().hash_one((points[from], points[to]));
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            edge_balance = edge_balance.wrapping_add(hash(from, to)).wrapping_sub(hash(to, from));
        }
        let [a, b, c] = corners.map(|corner| DVec3::from(corner.position.map(f64::from)));
        let area = (b - a).cross(c - a);
        // A mirroring bind has turned the winding round, but not the normals.
        let normal: DVec3 = corners.iter().map(|corner| unpack_direction(corner.normal).as_dvec3()).sum();
        volume += area.dot(a) * area.dot(normal).signum();
    }
    edge_balance == 0 && volume > 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asset::mesh::MeshBuilder;
    use crate::base::Limits;

    const OUTWARD: [u32; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

    fn tetrahedron(indices: &[u32]) -> MeshBuilder {
        let corners = vec![[5.0, 0.0, 0.0], [6.0, 0.0, 0.0], [5.0, 1.0, 0.0], [5.0, 0.0, 1.0]];
        MeshBuilder::new("tetrahedron", corners).indices(indices.to_vec())
    }

    fn on(mesh: MeshBuilder, material: Material) -> Arc<Material> {
        finished(Arc::new(material), &mesh.build(&Limits::default(), &mut Vec::new()).unwrap())
    }

    #[test]
    fn an_outline_never_fills_back_faces_that_would_not_be_drawn() {
        let inward: Vec<_> = OUTWARD.into_iter().rev().collect();
        for (indices, double_sided, expected) in [
            (&OUTWARD[..], false, Outline::Always),
            (&OUTWARD[3..], false, Outline::Never),
            (&inward, false, Outline::Never),
            (&OUTWARD[3..], true, Outline::Always),
        ] {
            let material = Material { outline: Outline::UnlessBackShows, double_sided, ..Material::default() };
            assert_eq!(on(tetrahedron(indices), material).outline, expected, "{indices:?}");
        }
    }

    #[test]
    fn glass_and_the_alpha_of_vertices_keep_a_material_blended() {
        for (vertex_alpha, transmission, expected) in
            [(1.0, 0.0, AlphaMode::Opaque), (0.5, 0.0, AlphaMode::Blend), (1.0, 0.5, AlphaMode::Blend)]
        {
            let mesh = tetrahedron(&OUTWARD).colors(vec![[1.0, 0.0, 0.0, vertex_alpha]; 4]);
            assert_eq!(
                on(mesh, Material { alpha: AlphaMode::Blend, transmission, ..Material::default() }).alpha,
                expected
            );
        }
    }
}
