//! The steps from a file to a model.

use glam::Mat4;
use throng_core::{AssetError, Bone, Limits, Model, ModelBuilder};

use super::document::{Document, Resolver};
use super::emote::{EmoteClips, keep_own_part};
use super::expressions_schema::FaceExtensions;
use super::face_clips::FaceNodes;
use super::geometry::{self, Topology, Wanted};
use super::hierarchy::Hierarchy;
use super::materials::Materials;
use super::schema::Primitive;
use super::skeleton::NodeSkeleton;
use super::vrm::{first_person, licence};
use super::{clips, expressions, morphs};
use crate::image::TextureCache;

/// One primitive under one node: it becomes a part.
struct Placement<'a> {
    node: usize,
    primitive: &'a Primitive,
    topology: Topology,
    skin: Option<usize>,
}

pub(crate) fn import(
    name: &str,
    bytes: &[u8],
    resolve: &Resolver,
    limits: &Limits,
    textures: &TextureCache,
    bone_names: &[(Bone, String)],
) -> Result<Model, AssetError> {
    model(Document::parse(name, bytes, resolve, limits)?, textures, bone_names)
}

/// Like [`import`], but without the partner of a social emote, and with only the clips in `clips` if it is given.
pub(crate) fn import_emote(
    name: &str,
    bytes: &[u8],
    resolve: &Resolver,
    limits: &Limits,
    textures: &TextureCache,
    bone_names: &[(Bone, String)],
    clips: Option<&EmoteClips>,
) -> Result<Model, AssetError> {
    let mut document = Document::parse(name, bytes, resolve, limits)?;
    document.is_emote = true;
    keep_own_part(&mut document, clips)?;
    model(document, textures, bone_names)
}

fn model(document: Document, textures: &TextureCache, bone_names: &[(Bone, String)]) -> Result<Model, AssetError> {
    let hierarchy = Hierarchy::new(&document)?;
    let placements = placements(&document, &hierarchy)?;
    let rigid_nodes = placements.iter().filter(|placement| placement.skin.is_none()).map(|placement| placement.node);
    let nodes = NodeSkeleton::new(&document, &hierarchy, rigid_nodes, bone_names)?;

    let mut model = ModelBuilder::new(document.name, nodes.skeleton.clone());
    let used = placements.iter().filter_map(|placement| placement.primitive.material);
    let materials = Materials::new(&document, textures, used)?;
    let morph_names = morphs::names(&document, placements.iter().map(|placement| placement.node))?;
    let face = FaceExtensions::parse(&document)?;
    let parts: Vec<_> = placements.iter().map(|placement| (placement.node, placement.primitive)).collect();
    model = expressions::add(&document, &face, &nodes, &parts, model)?;
    let first_person = first_person(&document)?;
    for Placement { node, primitive, topology, skin } in placements {
        let node_name = document.root.nodes[node].name.or_numbered("node", node);
        let joints = match skin {
            Some(skin) => nodes.skin(&document, skin)?,
            None => nodes.joint(node).map(|joint| (joint, Mat4::IDENTITY)).into_iter().collect(),
        };
        let surface = materials.surface(primitive.material);
        let (colors, second_uv_set) = (surface.uses_colors, surface.second_uv_set.map(|set| set as usize));
        let wanted = Wanted { uv_set: surface.uv_set, influences: skin.is_some(), colors, second_uv_set };
        let mesh = geometry::read(&document, &node_name, primitive, topology, &wanted)?;
        model = model.part(node_name, mesh, surface.material, joints);
        model = model.first_person(first_person.get(&node).copied().unwrap_or_default());
        if let Some(names) = morph_names.get(&node).filter(|_| !primitive.targets.is_empty()) {
            model = model.morph_names(morphs::of_primitive(names, primitive));
        }
    }
    for clip in clips::read(&document, &nodes, &FaceNodes::new(&morph_names, &face))? {
        model = model.clip(clip);
    }
    let model = document.take_warnings().into_iter().fold(model, ModelBuilder::warning).build(document.limits)?;
    Ok(model.with_licence(licence(&document)?))
}

/// The triangle primitives of the default scene.
fn placements<'a>(document: &'a Document, hierarchy: &Hierarchy) -> Result<Vec<Placement<'a>>, AssetError> {
    let mut placements = Vec::new();
    for &node in hierarchy.order.iter().filter(|&&node| hierarchy.places[node].is_in_scene) {
        let source = &document.root.nodes[node];
        let Some(mesh) = source.mesh else { continue };
        let primitives = &document.item(&document.root.meshes, "mesh", mesh)?.primitives;
        document.budget.parts.spend(primitives.len())?;
        for primitive in primitives {
            let has = |attribute| primitive.attributes.contains_key(attribute);
            let Some(topology) = Topology::of(document, primitive)?.filter(|_| has("POSITION")) else {
                document.warn("points, lines and primitives without positions are ignored");
                continue;
            };
            if source.skin.is_some() && !has("JOINTS_0") {
                document.warn(format!(
                    "{}: has a skin but no weights; it follows its node",
                    source.name.or_numbered("node", node)
                ));
            }
            placements.push(Placement { node, primitive, topology, skin: source.skin.filter(|_| has("JOINTS_0")) });
        }
    }
    Ok(placements)
}
