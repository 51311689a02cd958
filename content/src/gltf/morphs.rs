//! Morph targets: their deltas, names and saved weights.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use throng_core::{AssetError, MeshBuilder, MorphNames};

use super::accessor::floats;
use super::document::Document;
use super::schema::{Mesh, Name, Primitive};

/// The names of the morph targets of each node that has parts with some.
pub(super) type NodeMorphs = BTreeMap<usize, Arc<MorphNames>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extras {
    target_names: Vec<Name>,
}

/// Takes the node of each part.
pub(super) fn names(document: &Document, nodes: impl Iterator<Item = usize>) -> Result<NodeMorphs, AssetError> {
    let (mut all, mut owners) = (NodeMorphs::new(), HashSet::new());
    for index in nodes {
        let node = &document.root.nodes[index];
        let Some(mesh) = node.mesh.and_then(|mesh| document.root.meshes.get(mesh)) else { continue };
        let count = target_count(mesh);
        if count == 0 || all.contains_key(&index) {
            continue;
        }
        AssetError::check_limit(document.name, "morph targets", count, document.limits.morph_targets)?;
        let (given, mut taken) = (given_names(document, mesh)?, HashSet::new());
        let weights = node.weights.as_ref().or(mesh.weights.as_ref());
        let targets = (0..count).map(|target| {
            let name = given.get(target).map(Name::as_str).filter(|name| !name.is_empty());
            let name = unique(name.map_or_else(|| target.to_string(), str::to_owned), target, &mut taken);
            (name, weights.and_then(|weights| weights.get(target)).copied().unwrap_or(0.0))
        });
        let owner = unique(node.name.or_numbered("node", index), index, &mut owners);
        all.insert(index, Arc::new(MorphNames::new(owner, targets)));
    }
    Ok(all)
}

/// All primitives of a mesh should have as many, but some exporters give none to those that do not move.
fn target_count(mesh: &Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0)
}

/// Extras may hold anything, so what is not a list of names is no error.
fn given_names(document: &Document, mesh: &Mesh) -> Result<Vec<Name>, AssetError> {
    let primitives = mesh.primitives.iter().map(|primitive| &primitive.extras);
    for extras in [&mesh.extras].into_iter().chain(primitives).flatten().map(|it| RawValue::get(it)) {
        // Many nodes may share the mesh.
        document.budget.unpacked_bytes.spend(extras.len())?;
        if let Ok(Extras { target_names }) = serde_json::from_str(extras) {
            return Ok(target_names);
        }
    }
    Ok(Vec::new())
}

/// A name that is taken gets its number added.
fn unique(mut name: String, number: usize, taken: &mut HashSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name = format!("{name}_{number}");
    }
    name
}

/// The names of as many targets as one primitive has.
pub(super) fn of_primitive(names: &Arc<MorphNames>, primitive: &Primitive) -> Arc<MorphNames> {
    if names.names().len() == primitive.targets.len() {
        return Arc::clone(names);
    }
    let targets = names.names().iter().cloned().zip(names.weights().iter().copied());
    Arc::new(MorphNames::new(names.owner(), targets.take(primitive.targets.len())))
}

pub(super) fn add_targets(
    document: &Document,
    primitive: &Primitive,
    mut mesh: MeshBuilder,
    vertex_count: usize,
    indices: &[u32],
) -> Result<MeshBuilder, AssetError> {
    if primitive.targets.is_empty() {
        return Ok(mesh);
    }
    // The primitives of a VRM share their vertices, and each must not pay for the deltas of all.
    let mut is_used = vec![false; vertex_count];
    for &vertex in indices.iter().filter(|&&vertex| (vertex as usize) < vertex_count) {
        is_used[vertex as usize] = true;
    }
    let read = |accessor: Option<usize>, semantic: &str| {
        let Some(accessor) = accessor.filter(|_| primitive.attributes.contains_key(semantic)) else {
            return Ok(Vec::new());
        };
        let count = document.accessor(accessor)?.count;
        if count != vertex_count {
            let cause = format!("a morph target's {semantic} has {count} values for {vertex_count} vertices");
            return Err(document.invalid(cause));
        }
        let mut deltas = floats::<3>(document, accessor)?;
        deltas.iter_mut().zip(&is_used).filter(|(_, is_used)| !**is_used).for_each(|(delta, _)| *delta = [0.0; 3]);
        Ok(deltas)
    };
    document.budget.listed_deltas.spend(vertex_count.saturating_mul(primitive.targets.len()))?;
    for target in &primitive.targets {
        let lists =
            [read(target.position, "POSITION")?, read(target.normal, "NORMAL")?, read(target.tangent, "TANGENT")?];
        // Exporters leave noise in normals, which the builder rounds away.
        let exceeds = |list: &[[f32; 3]], vertex: usize, least: f32| {
            list.get(vertex).is_some_and(|delta| delta.iter().any(|value| value.abs() > least))
        };
        let moves =
            |&vertex: &usize| lists.iter().zip([0.0, 9e-4, 9e-4]).any(|(list, least)| exceeds(list, vertex, least));
        document.budget.morph_deltas.spend((0..vertex_count).filter(moves).count())?;
        mesh = mesh.morph_target(&lists[0], &lists[1], &lists[2]);
    }
    Ok(mesh)
}
