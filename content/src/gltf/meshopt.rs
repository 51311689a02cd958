//! Buffer views compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer_rs::{Error, Workspace, codec};

use super::schema::{Meshopt, MeshoptFilter, MeshoptMode};

/// The caller has checked `count × byte_stride` against its budget.
pub(super) fn unpack(packing: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    decode(packing, packed).map_err(|error| match error {
        Error::InvalidLayout | Error::InvalidParameter | Error::InvalidTopology => {
            "the meshopt stride or count does not suit its mode or filter"
        }
        _ => "the meshopt data is corrupt",
    })
}

fn decode(packing: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride, workspace) = (packing.count, packing.byte_stride, &mut Workspace::default());
    let mut bytes = match packing.mode {
        MeshoptMode::Attributes => codec::decode_vertex_buffer(count, stride, packed, workspace)?,
        MeshoptMode::Triangles => return codec::decode_index_buffer(count, stride, packed, workspace),
        MeshoptMode::Indices => return codec::decode_index_sequence(count, stride, packed, workspace),
    };
    match packing.filter {
        MeshoptFilter::None => {}
        MeshoptFilter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, workspace)?,
        MeshoptFilter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
        MeshoptFilter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
        MeshoptFilter::Color => codec::decode_filter_color(&mut bytes, count, stride, workspace)?,
    }
    Ok(bytes)
}
