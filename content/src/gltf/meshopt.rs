//! Buffer views compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::schema::{Meshopt, MeshoptFilter, MeshoptMode};

const CORRUPT: &str = "the meshopt data is corrupt";
const BAD_LAYOUT: &str = "the meshopt stride or count does not suit its mode or filter";

/// The caller has checked `count × byte_stride` against its budget. The C library asserts on strides and counts
/// that make no sense, so none of those reaches it.
pub(super) fn unpack(packing: &Meshopt, packed: &[u8]) -> Result<Vec<u8>, &'static str> {
    let (count, stride) = (packing.count, packing.byte_stride);
    match (packing.mode, stride) {
        (MeshoptMode::Attributes, 4..=256) if stride.is_multiple_of(4) => {
            let mut words = attributes(packed, count, stride)?;
            apply_filter(packing.filter, stride, &mut words)?;
            Ok(cast_slice(&words).to_vec())
        }
        (MeshoptMode::Triangles, _) if !count.is_multiple_of(3) => Err(BAD_LAYOUT),
        (MeshoptMode::Triangles, 2) => bytes_of(meshopt::decode_index_buffer::<u16>(packed, count)),
        (MeshoptMode::Triangles, 4) => bytes_of(meshopt::decode_index_buffer::<u32>(packed, count)),
        (MeshoptMode::Indices, 2) => bytes_of(meshopt::decode_index_sequence::<u16>(packed, count)),
        (MeshoptMode::Indices, 4) => bytes_of(meshopt::decode_index_sequence::<u32>(packed, count)),
        _ => Err(BAD_LAYOUT),
    }
}

fn bytes_of<T: Pod>(indices: meshopt::Result<Vec<T>>) -> Result<Vec<u8>, &'static str> {
    indices.map(|indices| cast_slice(&indices).to_vec()).map_err(|_| CORRUPT)
}

/// The crate's safe wrapper needs the stride at compile time.
fn attributes(packed: &[u8], count: usize, stride: usize) -> Result<Vec<u32>, &'static str> {
    let mut words = vec![0_u32; count.checked_mul(stride / 4).ok_or(BAD_LAYOUT)?];
    // SAFETY: the destination has `count × stride` bytes, the stride is a multiple of 4 from 4 to 256 as the decoder
    // requires, and the decoder is documented as safe on untrusted input of the given length.
    let status = unsafe {
        meshopt::ffi::meshopt_decodeVertexBuffer(
            words.as_mut_ptr().cast(),
            count,
            stride,
            packed.as_ptr(),
            packed.len(),
        )
    };
    if status == 0 { Ok(words) } else { Err(CORRUPT) }
}

fn apply_filter(filter: MeshoptFilter, stride: usize, words: &mut [u32]) -> Result<(), &'static str> {
    match (filter, stride) {
        (MeshoptFilter::None, _) => {}
        (MeshoptFilter::Octahedral, 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
        (MeshoptFilter::Octahedral, 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
        (MeshoptFilter::Quaternion, 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
        (MeshoptFilter::Exponential, _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
        (MeshoptFilter::Color, 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
        (MeshoptFilter::Color, 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
        _ => return Err(BAD_LAYOUT),
    }
    Ok(())
}
