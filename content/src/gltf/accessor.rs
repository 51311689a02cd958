//! Typed arrays out of accessors: any component type, strided, normalised or sparse.
//!
//! Reading allocates `count` elements, even where the file stores none, so callers check the count first.

use throng_core::AssetError;

use super::document::Document;
use super::schema::{Accessor, Shape, Sparse};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    fn float(self, bytes: &[u8]) -> f32 {
        match self {
            Self::I8 => f32::from(bytes[0].cast_signed()),
            Self::I16 => f32::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U8 | Self::U16 | Self::U32 => unsigned(bytes) as f32,
            Self::F32 => f32::from_bits(unsigned(bytes)),
        }
    }
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// Maps the integers of a normalised accessor to 0..1 or -1..1.
pub(super) fn normalise(accessor: &Accessor, values: &mut [f32]) {
    let largest = match Component::from_code(accessor.component_type) {
        _ if !accessor.normalized => return,
        Some(Component::I8) => 127.0,
        Some(Component::U8) => 255.0,
        Some(Component::I16) => 32767.0,
        Some(Component::U16) => 65535.0,
        _ => return,
    };
    for value in values {
        *value = (*value / largest).max(-1.0);
    }
}

pub(super) fn floats<const N: usize>(document: &Document, index: usize) -> Result<Vec<[f32; N]>, AssetError> {
    let component = component_of(document, index)?;
    let mut values = elements(document, index, component, |bytes| component.float(bytes))?;
    normalise(document.accessor(index)?, values.as_flattened_mut());
    Ok(values)
}

pub(super) fn integers(document: &Document, index: usize) -> Result<Vec<u32>, AssetError> {
    match component_of(document, index)? {
        component if component.is_unsigned() => {
            Ok(elements::<_, 1>(document, index, component, unsigned)?.into_flattened())
        }
        _ => Err(document.invalid(format!("accessor {index} holds indices, but not as unsigned integers"))),
    }
}

fn component_of(document: &Document, index: usize) -> Result<Component, AssetError> {
    let code = document.accessor(index)?.component_type;
    Component::from_code(code)
        .ok_or_else(|| document.invalid(format!("accessor {index} has the component type {code}")))
}

fn elements<T: Copy + Default, const N: usize>(
    document: &Document,
    index: usize,
    component: Component,
    convert: impl Fn(&[u8]) -> T,
) -> Result<Vec<[T; N]>, AssetError> {
    let accessor = document.accessor(index)?;
    let shape = const { shape_of(N) };
    if accessor.shape != shape {
        return Err(document.invalid(format!("accessor {index} is {:?} where {shape:?} is needed", accessor.shape)));
    }
    let width = component.bytes();
    let element = |bytes: &[u8]| std::array::from_fn(|lane| convert(&bytes[lane * width..][..width]));
    let mut values: Vec<_> = match accessor.buffer_view {
        Some(view) => {
            rows(document, index, view, accessor.byte_offset, N * width, accessor.count)?.map(element).collect()
        }
        None => vec![[T::default(); N]; accessor.count],
    };
    if let Some(sparse) = &accessor.sparse {
        let positions = sparse_positions(document, index, sparse, values.len())?;
        let data = &sparse.values;
        let rows = rows(document, index, data.buffer_view, data.byte_offset, N * width, sparse.count)?;
        for (position, row) in positions.zip(rows) {
            let outside = || document.invalid(format!("accessor {index} has a sparse index past its end"));
            *values.get_mut(position as usize).ok_or_else(outside)? = element(row);
        }
    }
    Ok(values)
}

fn sparse_positions(
    document: &Document,
    index: usize,
    sparse: &Sparse,
    count: usize,
) -> Result<impl Iterator<Item = u32>, AssetError> {
    let data = &sparse.indices;
    match Component::from_code(data.component_type) {
        Some(component) if component.is_unsigned() && sparse.count <= count => {
            Ok(rows(document, index, data.buffer_view, data.byte_offset, component.bytes(), sparse.count)?
                .map(unsigned))
        }
        _ => Err(document.invalid(format!("accessor {index} has a bad sparse count or index type"))),
    }
}

/// `count` slices of `size` bytes each.
fn rows<'a>(
    document: &'a Document,
    accessor: usize,
    view: usize,
    offset: usize,
    size: usize,
    count: usize,
) -> Result<impl Iterator<Item = &'a [u8]>, AssetError> {
    let bytes = document.view(view)?;
    // Early exporters wrote a stride of zero for tightly packed data.
    let stride = document.root.buffer_views[view].byte_stride.filter(|&stride| stride != 0).unwrap_or(size);
    if stride < size {
        return Err(document.invalid(format!("accessor {accessor} has elements larger than its stride")));
    }
    let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let bytes = bytes.get(offset..).and_then(|rest| rest.get(..length));
    let bytes = bytes.ok_or_else(|| document.invalid(format!("accessor {accessor} reaches past its buffer view")))?;
    Ok(bytes.chunks(stride).map(move |row| &row[..size]))
}

const fn shape_of(components: usize) -> Shape {
    match components {
        1 => Shape::Scalar,
        2 => Shape::Vec2,
        3 => Shape::Vec3,
        4 => Shape::Vec4,
        16 => Shape::Mat4,
        _ => panic!("nothing that Throng reads has this many components"),
    }
}
