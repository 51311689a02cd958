//! Turns pieces into skinned glTF meshes.

use glam::DVec3;
use serde_json::{Value, json};

use super::finish::Finish;
use super::glb::{Glb, Skin};
use super::material::{Atlas, write_material};
use super::piece::Piece;
use super::skeleton::{ARMATURE_SCALE, HEAD, STANDARD};

/// A named mesh node.
pub(crate) type Node = (String, Vec<Piece>);

pub(crate) fn spring_name(index: usize) -> String {
    format!("Tail_springbone_{index}")
}

/// A GLB of meshes on the standard skeleton, with a chain of extra joints at `springs` hanging from the head.
pub(crate) fn model(nodes: &[Node], springs: &[DVec3]) -> Vec<u8> {
    let mut rig = STANDARD.clone();
    let mut parent = HEAD;
    for (i, &position) in springs.iter().enumerate() {
        parent = rig.attach(spring_name(i), Some(parent), position);
    }
    let mut glb = Glb::new();
    let skin = glb.rig(&rig);
    write_meshes(&mut glb, skin, nodes, springs);
    glb.finish()
}

/// Writes each node with one primitive for each finish.
pub(crate) fn write_meshes(glb: &mut Glb, skin: Skin, nodes: &[Node], springs: &[DVec3]) {
    let pieces = || nodes.iter().flat_map(|(_, pieces)| pieces);
    let atlas = Atlas::new(pieces());
    let mut texture = None;
    let mut materials: Vec<(Finish, usize)> = Vec::new();
    for piece in pieces() {
        if materials.iter().all(|&(finish, _)| finish != piece.finish) {
            let shared = |glb: &mut Glb| texture.get_or_insert_with(|| glb.texture(&atlas.png())).clone();
            materials.push((piece.finish, write_material(piece.finish, glb, shared)));
        }
    }
    for (name, pieces) in nodes {
        let mut primitives = Vec::new();
        for &(finish, material) in &materials {
            let group: Vec<_> = pieces.iter().filter(|piece| piece.finish == finish).collect();
            if !group.is_empty() {
                primitives.push(primitive(glb, &group, material, &atlas, springs));
            }
        }
        let mesh = glb.push("meshes", json!({"name": name, "primitives": primitives}));
        glb.root(json!({"name": name, "mesh": mesh, "skin": skin.index}));
    }
}

fn primitive(glb: &mut Glb, pieces: &[&Piece], material: usize, atlas: &Atlas, springs: &[DVec3]) -> Value {
    let (mut vertices, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for &piece in pieces {
        let mesh = piece.weld();
        indices.extend(mesh.indices.iter().map(|index| index + vertices.len()));
        vertices.extend(mesh.corners.into_iter().map(|corner| (piece, corner)));
        normals.extend(mesh.normals);
    }
    let influences: Vec<_> = vertices.iter().flat_map(|(piece, c)| piece.bind.weights(c.position, springs)).collect();
    let attributes = json!({
        "POSITION": glb.floats(3, vertices.iter().flat_map(|(_, c)| (c.position * ARMATURE_SCALE).to_array())),
        "NORMAL": glb.floats(3, normals.iter().flat_map(DVec3::to_array)),
        "TEXCOORD_0": glb.floats(2, vertices.iter().flat_map(|&(piece, corner)| atlas.uv(piece, corner).to_array())),
        "JOINTS_0": glb.shorts(4, influences.iter().map(|&(joint, _)| joint)),
        "WEIGHTS_0": glb.floats(4, influences.iter().map(|&(_, weight)| weight)),
    });
    json!({"attributes": attributes, "indices": glb.shorts(1, indices), "material": material})
}
