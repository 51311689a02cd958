//! Which of a VRM's meshes its wearer sees.

use std::collections::HashMap;

use serde::Deserialize;
use throng_core::{AssetError, FirstPerson};

use super::super::document::Document;
use super::super::expressions_schema::Index;
use super::super::schema::Name;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Extension {
    first_person: Option<Annotations>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Annotations {
    mesh_annotations: Vec<Annotation>,
}

/// 1.0 names a node, and 0.x a mesh.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotation {
    #[serde(alias = "mesh")]
    node: Index,
    #[serde(rename = "type", alias = "firstPersonFlag")]
    kind: Name,
}

/// The rule of each node that has one.
pub(in crate::gltf) fn first_person(document: &Document) -> Result<HashMap<usize, FirstPerson>, AssetError> {
    if let Some(extension) = document.extension("VRMC_vrm")? {
        return Ok(rules(extension));
    }
    let by_mesh = document.extension("VRM")?.map(rules).unwrap_or_default();
    let nodes = document.root.nodes.iter().enumerate();
    Ok(nodes.filter_map(|(index, node)| Some((index, *by_mesh.get(&node.mesh?)?))).collect())
}

fn rules(extension: Extension) -> HashMap<usize, FirstPerson> {
    let rule = |name: &Name| match name.as_str().to_ascii_lowercase().as_str() {
        "both" => FirstPerson::Both,
        "firstpersononly" => FirstPerson::FirstPersonOnly,
        "thirdpersononly" => FirstPerson::ThirdPersonOnly,
        _ => FirstPerson::Auto,
    };
    let annotations = extension.first_person.unwrap_or_default().mesh_annotations;
    annotations.iter().filter_map(|it| Some((it.node.get()?, rule(&it.kind)))).collect()
}
