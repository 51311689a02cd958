//! Primitives compressed with `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, MeshDecoder};
use throng_core::{AssetError, AssetErrorKind};

use super::document::Document;
use super::schema::Draco;

pub(super) struct DracoMesh<'a> {
    packing: &'a Draco,
    mesh: draco_core::Mesh,
}

impl<'a> DracoMesh<'a> {
    pub(super) fn decode(document: &Document, packing: &'a Draco) -> Result<Self, AssetError> {
        let budget = &document.budget;
        let packed = document.view(packing.buffer_view)?;
        budget.unpacked_bytes.spend(packed.len())?;
        let limits = DecodeLimits::default()
            .with_max_points(budget.vertices.left() as u64)
            .with_max_faces(budget.triangles.left() as u64)
            .with_max_decoded_bytes(budget.unpacked_bytes.left() as u64);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new().decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh).map_err(|error| {
            let is_large = error.kind() == ErrorKind::LimitExceeded;
            let kind = if is_large { AssetErrorKind::OverLimit } else { AssetErrorKind::Invalid };
            AssetError::new(document.name, kind, format!("Draco data: {error}"))
        })?;
        for attribute in 0..mesh.num_attributes() {
            budget.unpacked_bytes.spend(mesh.attribute(attribute).buffer().data().len())?;
        }
        Ok(Self { packing, mesh })
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.mesh.num_faces()
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// The values of an attribute, not yet normalised. `None` if it is stored outside the Draco data.
    pub(super) fn attribute<const N: usize>(
        &self,
        document: &Document,
        semantic: &str,
    ) -> Result<Option<Vec<[f32; N]>>, AssetError> {
        let Some(&id) = self.packing.attributes.get(semantic) else { return Ok(None) };
        match self.mesh.attribute_by_unique_id(id) {
            Some(attribute) if usize::from(attribute.num_components()) == N => {
                Ok(Some(attribute.read_f32s(self.vertex_count(), N).as_chunks().0.to_vec()))
            }
            _ => Err(document.invalid(format!("the Draco data has no fitting {semantic} attribute"))),
        }
    }
}
