//! The ways in which glTF stores vertices and triangles.

use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, IndexEncoding, VertexEncoding};
use serde_json::json;
use throng_content::Importer;
use throng_core::{Limits, Model};

use super::fixture::*;

type Triangle = [[f32; 3]; 3];

const QUAD: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

/// The same for any order of the triangles and any first corner, but not for another winding.
fn canonical(mut triangles: Vec<Triangle>) -> Vec<Triangle> {
    for triangle in &mut triangles {
        let first = (0..3).min_by(|&a, &b| triangle[a].partial_cmp(&triangle[b]).unwrap()).unwrap();
        triangle.rotate_left(first);
    }
    triangles.sort_by(|a, b| a.partial_cmp(b).unwrap());
    triangles
}

#[track_caller]
fn assert_triangles(model: &Model, expected: &[Triangle]) {
    let mesh = &model.parts()[0].mesh;
    let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.vertices()[index as usize].position);
    assert_eq!(canonical(mesh.triangles(0).iter().map(corners).collect()), canonical(expected.to_vec()));
}

fn of_quad(triangles: [[usize; 3]; 2]) -> [Triangle; 2] {
    triangles.map(|triangle| triangle.map(|corner| QUAD[corner]))
}

#[test]
fn indices_of_every_width() {
    let mut fixture = Fixture::triangle();
    let accessors = [
        fixture.accessor(U8, &[[0_u8], [2], [1]]),
        fixture.accessor(U16, &[[0_u16], [2], [1]]),
        fixture.accessor(U32, &[[0_u32], [2], [1]]),
    ];
    for accessor in accessors {
        fixture.primitive()["indices"] = json!(accessor);
        assert_triangles(&fixture.import(), &[[TRIANGLE[0], TRIANGLE[2], TRIANGLE[1]]]);
    }
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let mut fixture = Fixture::triangle();
    fixture.attribute("POSITION", F32, &QUAD);
    fixture.primitive()["mode"] = json!(5);
    assert_triangles(&fixture.import(), &of_quad([[0, 1, 2], [1, 3, 2]]));
    fixture.primitive()["mode"] = json!(6);
    fixture.primitive()["indices"] = json!(fixture.accessor(U8, &[[0_u8], [1], [3], [2]]));
    assert_triangles(&fixture.import(), &of_quad([[0, 1, 3], [0, 3, 2]]));
}

#[test]
fn quantised_positions() {
    let signed = [[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, -1.0]]];
    let mut fixture = Fixture::triangle();
    fixture.attribute("POSITION", I8, &[[0_i8, 0, 0], [127, 0, 0], [0, -127, -128]])["normalized"] = json!(true);
    assert_triangles(&fixture.import(), &signed);
    fixture.attribute("POSITION", I16, &[[0_i16, 0, 0], [32767, 0, 0], [0, -32767, -32768]])["normalized"] =
        json!(true);
    assert_triangles(&fixture.import(), &signed);
    fixture.attribute("POSITION", I16, &[[0_i16, 0, 0], [1, 0, 0], [0, -1, -1]]);
    assert_triangles(&fixture.import(), &signed);
    fixture.attribute("POSITION", U8, &[[0_u8, 0, 0], [255, 0, 0], [0, 255, 0]])["normalized"] = json!(true);
    assert_triangles(&fixture.import(), &[TRIANGLE]);
    fixture.attribute("POSITION", U16, &[[0_u16, 0, 0], [65535, 0, 0], [0, 65535, 0]])["normalized"] = json!(true);
    assert_triangles(&fixture.import(), &[TRIANGLE]);
}

#[test]
fn interleaved_data_may_end_without_padding() {
    let mut fixture = Fixture::triangle();
    let view = fixture.view(bytemuck::cast_slice(&TRIANGLE.map(|[x, y, z]| [9.0, x, y, z])));
    fixture.json["bufferViews"][view]["byteStride"] = json!(16);
    fixture.json["accessors"][0]["bufferView"] = json!(view);
    fixture.json["accessors"][0]["byteOffset"] = json!(4);
    assert_triangles(&fixture.import(), &[TRIANGLE]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut fixture = Fixture::triangle();
    let values = [[2.0_f32, 0.0, 0.0], [0.0, 3.0, 0.0]];
    let indices = json!({"bufferView": fixture.view(&[1, 0, 2, 0]), "componentType": U16});
    let view = fixture.view(bytemuck::cast_slice(&values));
    fixture.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": indices, "values": {"bufferView": view}});
    assert_triangles(&fixture.import(), &[[TRIANGLE[0], values[0], TRIANGLE[2]]]);
    fixture.json["accessors"][0]["sparse"]["count"] = json!(2);
    fixture.json["accessors"][0]["bufferView"] = json!(null);
    assert_triangles(&fixture.import(), &[[[0.0; 3], values[0], values[1]]]);
}

/// Replaces the data of the last accessor by compressed bytes, over a fallback buffer that has none.
fn compress_last(fixture: &mut Fixture, packed: &[u8], mode: &str, filter: &str, stride: usize) {
    let view = fixture.view(packed);
    let accessor = fixture.json["accessors"].as_array_mut().unwrap().last_mut().unwrap();
    accessor["bufferView"] = json!(view);
    let count = accessor["count"].as_u64().unwrap() as usize;
    let mut packing = json!({"count": count, "byteStride": stride, "mode": mode, "filter": filter});
    packing.as_object_mut().unwrap().append(fixture.json["bufferViews"][view].as_object_mut().unwrap());
    let extensions = json!({"KHR_meshopt_compression": packing});
    fixture.json["bufferViews"][view] =
        json!({"buffer": 1, "byteLength": count * stride, "byteStride": stride, "extensions": extensions});
    fixture.json["buffers"] = json!([{}, {"extensions": {"KHR_meshopt_compression": {"fallback": true}}}]);
}

fn packed_corners(bytes: &[u8]) -> Vec<u8> {
    codec::encode_vertex_buffer(bytes, 4, bytes.len() / 4, VertexEncoding::DEFAULT, &mut Workspace::default()).unwrap()
}

pub(super) fn meshopt_quad() -> Fixture {
    let mut fixture = Fixture::triangle();
    fixture.attribute("POSITION", F32, &[[0.0_f32; 3]; 4]);
    // A mantissa of 2 and an exponent of -1 make one.
    let positions = QUAD.map(|corner| corner.map(|value| 0xFF00_0000 | (2 * value as u32)));
    compress_last(&mut fixture, &packed_corners(bytemuck::cast_slice(&positions)), "ATTRIBUTES", "EXPONENTIAL", 12);

    fixture.attribute("NORMAL", I8, &[[0_i8; 3]; 4])["normalized"] = json!(true);
    let normals = codec::encode_filter_oct(4, 4, 8, &[0.0, 0.0, -1.0, 0.0].repeat(4), &mut Workspace::default());
    compress_last(&mut fixture, &packed_corners(&normals.unwrap()), "ATTRIBUTES", "OCTAHEDRAL", 4);

    fixture.primitive()["indices"] = json!(fixture.accessor(U16, &[[0_u16]; 6]));
    let packed = codec::encode_index_buffer(&[0, 1, 2, 2, 1, 3], IndexEncoding::DEFAULT, &mut Workspace::default());
    compress_last(&mut fixture, &packed.unwrap(), "TRIANGLES", "NONE", 2);
    fixture.json["extensionsRequired"] = json!(["KHR_meshopt_compression", "KHR_mesh_quantization"]);
    fixture
}

#[test]
fn meshopt_modes_and_filters() {
    let mut plain = Fixture::triangle();
    plain.attribute("POSITION", F32, &QUAD);
    plain.attribute("NORMAL", F32, &[[0.0_f32, 0.0, -1.0]; 4]);
    plain.primitive()["indices"] = json!(plain.accessor(U8, &[[0_u8], [1], [2], [2], [1], [3]]));
    let mut fixture = meshopt_quad();
    assert_triangles(&fixture.import(), &of_quad([[0, 1, 2], [2, 1, 3]]));

    fixture.primitive()["indices"] = json!(fixture.accessor(U32, &[[0_u32]; 6]));
    let packed = codec::encode_index_sequence(&[0, 1, 2, 2, 1, 3], IndexEncoding::DEFAULT, &mut Workspace::default());
    compress_last(&mut fixture, &packed.unwrap(), "INDICES", "NONE", 4);
    assert_eq!(fixture.import().id(), plain.import().id());
}

#[test]
fn what_is_ignored_warns_once() {
    let mut fixture = Fixture::triangle();
    let plain = fixture.import();
    fixture.attribute("COLOR_1", F32, &[[0.0_f32; 3]; 3]);
    let (colored, lines) = (fixture.primitive().clone(), json!({"attributes": {"POSITION": 0}, "mode": 1}));
    fixture.json["meshes"][0]["primitives"] = json!([colored, lines, colored, lines]);
    let model = fixture.import();
    assert_eq!(model.parts().iter().map(|part| part.mesh.id()).collect::<Vec<_>>(), [plain.parts()[0].mesh.id(); 2]);
    assert!(matches!(model.warnings(), [only] if only.contains("lines")), "{:?}", model.warnings());
}

#[test]
fn buffers_come_from_the_folder_and_no_further() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("item");
    std::fs::create_dir_all(folder.join("the data")).unwrap();
    let mut fixture = Fixture::triangle();
    std::fs::write(folder.join("the data/é.bin"), &fixture.binary).unwrap();
    std::fs::write(parent.path().join("outside.bin"), &fixture.binary).unwrap();
    let mut import = |uri: &str| {
        fixture.json["buffers"][0]["uri"] = json!(uri);
        std::fs::write(folder.join("model.gltf"), format!("\u{FEFF}{:#}", fixture.json)).unwrap();
        Importer::new(Limits::default()).model_from_file(&folder.join("model.gltf"))
    };
    assert_triangles(&import("the%20data/%C3%A9.bin").unwrap(), &[TRIANGLE]);
    assert!(import("../outside.bin").unwrap_err().cause().contains("outside the"));
    assert!(import("the data").unwrap_err().cause().contains("a folder"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.bin", folder.join("link.bin")).unwrap();
        assert!(import("link.bin").unwrap_err().cause().contains("leads outside"));
    }
}
