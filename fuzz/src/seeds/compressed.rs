//! A small grid, compressed in each way that the importer reads.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, FaceIndex, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute,
    PointIndex,
};
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, IndexEncoding, VertexEncoding};
use serde_json::json;

use super::packing::{bytes_of, loose};

const SIDE: u32 = 4;
const VERTICES: usize = (SIDE * SIDE) as usize;

fn positions() -> Vec<[f32; 3]> {
    (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE, at % 3].map(|steps| steps as f32 / 8.0)).collect()
}

fn triangles() -> Vec<[u32; 3]> {
    let corners = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE != SIDE - 1);
    corners.flat_map(|at| [[at, at + 1, at + SIDE], [at + SIDE, at + 1, at + SIDE + 1]]).collect()
}

pub(super) fn meshopt() -> Vec<u8> {
    let indices = triangles().into_flattened();
    let space = &mut Workspace::default();
    let normals = codec::encode_filter_oct(VERTICES, 4, 8, &[0.0, 0.0, 1.0, 0.0].repeat(VERTICES), space).unwrap();
    let vertices = |bytes: &[u8], stride| {
        codec::encode_vertex_buffer(bytes, VERTICES, stride, VertexEncoding::DEFAULT, &mut Workspace::default())
    };
    let streams = [
        (vertices(bytemuck::cast_slice(&positions()), 12), "ATTRIBUTES", "NONE", 12, VERTICES),
        (vertices(&normals, 4), "ATTRIBUTES", "OCTAHEDRAL", 4, VERTICES),
        (codec::encode_index_buffer(&indices, IndexEncoding::DEFAULT, space), "TRIANGLES", "NONE", 2, indices.len()),
        (codec::encode_index_sequence(&indices, IndexEncoding::DEFAULT, space), "INDICES", "NONE", 4, indices.len()),
    ];
    let mut buffer = Vec::new();
    let views = streams.map(|(packed, mode, filter, stride, count)| {
        let (packed, offset) = (packed.unwrap(), buffer.len());
        buffer.extend(&packed);
        json!({"buffer": 0, "byteLength": count * stride, "byteStride": stride, "extensions": {"EXT_meshopt_compression": {
            "buffer": 0, "byteOffset": offset, "byteLength": packed.len(),
            "byteStride": stride, "count": count, "mode": mode, "filter": filter,
        }}})
    });
    let primitives = [2, 3].map(|indices| json!({"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": indices}));
    let json = json!({
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "bufferViews": views,
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": VERTICES},
            {"bufferView": 1, "componentType": 5120, "type": "VEC3", "count": VERTICES, "normalized": true},
            {"bufferView": 2, "componentType": 5123, "type": "SCALAR", "count": indices.len()},
            {"bufferView": 3, "componentType": 5125, "type": "SCALAR", "count": indices.len()},
        ],
    });
    loose(json, &buffer)
}

/// The levels differ in how they store connectivity and predict values.
pub(super) fn draco() -> [Vec<u8>; 3] {
    let positions = positions().into_flattened();
    let attributes = [
        (GeometryAttributeType::Position, 3, &positions[..]),
        (GeometryAttributeType::Normal, 3, &[[0.0, 0.6, 0.8]; VERTICES].concat()),
        (GeometryAttributeType::TexCoord, 2, &positions[..2 * VERTICES]),
    ];
    let mut mesh = Mesh::new();
    for (kind, components, values) in attributes {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, components, DataType::Float32, false, VERTICES);
        attribute.buffer_mut().write(0, &bytes_of(values));
        mesh.add_attribute(attribute);
    }
    mesh.set_num_faces(triangles().len());
    (0..).zip(triangles()).for_each(|(face, corners)| mesh.set_face(FaceIndex(face), corners.map(PointIndex)));

    [0, 7, 10].map(|level| {
        let (mut encoder, mut options, mut packed) = (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
        encoder.set_mesh(mesh.clone());
        options.set_compression_level(level);
        (0..3).for_each(|attribute| options.set_attribute_quantization(attribute, 10));
        encoder.encode(&options, &mut packed).unwrap();
        let attributes = json!({"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2});
        let extensions = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": attributes}});
        let accessors =
            ["VEC3", "VEC3", "VEC2"].map(|shape| json!({"componentType": 5126, "type": shape, "count": VERTICES}));
        let json = json!({
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": attributes, "extensions": extensions}]}],
            "bufferViews": [{"buffer": 0, "byteLength": packed.data().len()}],
            "accessors": accessors,
        });
        loose(json, packed.data())
    })
}
