//! Materials, and what they need of their meshes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::de::IgnoredAny;
use throng_core::{AlphaMode, AssetError, Material, Outline, Texture, TextureFilter, TextureMap, Wrap};

use super::document::Document;
use super::material_draft::{Draft, Slot};
use super::mtoon;
use super::mtoon_schema::{LegacyMaterial, LegacyMaterials};
use super::paint;
use super::schema::{self, Root, TextureSampler};
use super::textures::{self, Request};
use crate::image::TextureCache;

const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

/// Clear glass keeps this much alpha, in place of the reflections by which it would be seen.
const GLASS_ALPHA: f32 = 0.15;

/// A material, and which of a mesh's attributes it reads.
#[derive(Clone)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub uv_set: u32,
    pub second_uv_set: Option<u32>,
    pub uses_colors: bool,
}

/// The materials of a file's parts.
pub(super) struct Materials {
    surfaces: HashMap<Option<usize>, Surface>,
}

/// A map whose image is still to be read.
struct Pending {
    slot: Slot,
    request: Request,
    wrap: [Wrap; 2],
}

struct Reader<'a> {
    document: &'a Document<'a>,
    /// Such a file looks as it does in Decentraland's client, which ignores much of glTF and tints by name.
    is_decentralands: bool,
    legacy: Vec<LegacyMaterial>,
}

impl Materials {
    /// `used` lists the materials of the file's parts. No others are read, nor are their images.
    pub(super) fn new(
        document: &Document,
        cache: &TextureCache,
        used: impl Iterator<Item = usize>,
    ) -> Result<Self, AssetError> {
        let vrm0: Option<LegacyMaterials> = document.extension("VRM")?;
        let vrm1: Option<IgnoredAny> = document.extension("VRMC_vrm")?;
        // A VRM that was exported from Decentraland has its colours painted in.
        let is_decentralands = vrm0.is_none() && vrm1.is_none() && has_decentralands_rig(&document.root);
        let reader = Reader { document, is_decentralands, legacy: vrm0.unwrap_or_default().material_properties };
        let mut drafts = BTreeMap::new();
        for index in used.map(Some).chain([None]) {
            let draft = reader.draft(index)?;
            drafts.insert(index, (reader.pending_maps(&draft)?, draft));
        }
        let requests = drafts.values().flat_map(|(maps, _)| maps).map(|map| map.request);
        let textures = textures::read(document, cache, requests)?;
        let surfaces = drafts.into_iter().map(|(index, (maps, draft))| (index, reader.surface(draft, maps, &textures)));
        Ok(Self { surfaces: surfaces.collect() })
    }

    /// `index` is one of those that were used, or `None` for the default material.
    pub(super) fn surface(&self, index: Option<usize>) -> Surface {
        self.surfaces[&index].clone()
    }
}

impl Reader<'_> {
    fn draft(&self, index: Option<usize>) -> Result<Draft, AssetError> {
        let (root, default) = (&self.document.root, schema::Material::default());
        let source = index.map_or(Ok(&default), |index| self.document.item(&root.materials, "material", index))?;
        let mut draft = basic_draft(source);
        draft.material.is_tinted_by_name = self.is_decentralands && !self.document.is_emote;
        if !self.is_decentralands {
            add_extensions(&mut draft, source);
        }
        match (&source.extensions.mtoon, index.and_then(|index| self.legacy.get(index))) {
            (Some(toon), _) => mtoon::apply(&mut draft, toon),
            (None, Some(legacy)) => mtoon::apply_legacy(&mut draft, legacy),
            (None, None) => {}
        }
        if let Err(error) = paint::apply(&mut draft, source.extras.as_deref()) {
            self.document.warn(format!("the paint of material {:?} is ignored: {error}", draft.material.name));
        }
        let material = &mut draft.material;
        let is_all_glass =
            material.transmission > 1.0 - Material::SOLID_ALPHA && !draft.maps.contains_key(&Slot::Transmission);
        material.has_solid_areas = !self.is_decentralands
            && material.alpha == AlphaMode::Blend
            && material.base_color[3] >= Material::SOLID_ALPHA
            && !is_all_glass;
        Ok(draft)
    }

    fn pending_maps(&self, draft: &Draft) -> Result<Vec<Pending>, AssetError> {
        let (document, root) = (self.document, &self.document.root);
        let (mut maps, mut base_image) = (Vec::new(), None);
        for (&slot, usage) in &draft.maps {
            let texture = document.item(&root.textures, "texture", usage.texture)?;
            let Some(image) = texture.image() else {
                document.warn(format!("texture {} has no image in a supported format, and is ignored", usage.texture));
                continue;
            };
            let sampler = texture.sampler.filter(|_| !self.is_decentralands);
            let sampler = sampler.map(|index| document.item(&root.samplers, "sampler", index)).transpose()?;
            let (filter, wrap) = sampler.map(sampling).unwrap_or_default();
            base_image = base_image.or((slot == Slot::Base).then_some(image));
            maps.push(Pending { slot, request: (image, draft.role(slot, base_image == Some(image)), filter), wrap });
        }
        Ok(maps)
    }

    fn surface(&self, mut draft: Draft, maps: Vec<Pending>, textures: &HashMap<Request, Arc<Texture>>) -> Surface {
        let mut uv_sets = Vec::new();
        for Pending { slot, request, wrap } in maps {
            let (Some(texture), usage) = (textures.get(&request), draft.maps[&slot]) else { continue };
            if slot != Slot::Matcap && !uv_sets.contains(&usage.uv_set) {
                uv_sets.push(usage.uv_set);
            }
            let mut map = TextureMap::from(Arc::clone(texture));
            (map.transform, map.wrap) = (usage.transform, wrap);
            map.uses_second_uvs = slot != Slot::Matcap && uv_sets.get(1) == Some(&usage.uv_set);
            draft.fill(slot, map);
        }
        let mut material = draft.material;
        if let [first, _, _, ..] = uv_sets[..] {
            let name = &material.name;
            self.document.warn(format!("material {name:?} uses more than two UV sets; further maps get set {first}"));
        }
        // Its factor is usually white, and would make the whole surface glow.
        if draft.maps.contains_key(&Slot::Emission) && material.emission_map.is_none() {
            material.emission = [0.0; 3];
        }
        Surface {
            uv_set: uv_sets.first().copied().unwrap_or(0),
            second_uv_set: uv_sets.get(1).copied(),
            uses_colors: !self.is_decentralands && material.toon.is_none(),
            material: Arc::new(material),
        }
    }
}

fn has_decentralands_rig(root: &Root) -> bool {
    const JOINTS: [&str; 6] = ["hips", "spine", "neck", "head", "left", "right"];
    let is_joint = |name: &str| {
        let name = name.to_ascii_lowercase();
        name.strip_prefix("avatar_").is_some_and(|rest| JOINTS.iter().any(|joint| rest.starts_with(joint)))
    };
    root.nodes.iter().any(|node| node.mesh.is_none() && is_joint(node.name.as_str()))
}

/// What every file's material has.
fn basic_draft(source: &schema::Material) -> Draft {
    let strength = source.extensions.emissive_strength.as_ref().or(source.extensions.emissive_multiplier.as_ref());
    let strength = strength.and_then(|extension| extension.emissive_strength).unwrap_or(1.0);
    let mut material = Material::new(source.name.as_str());
    material.base_color = source.base().factor.unwrap_or([1.0; 4]);
    material.alpha = match source.alpha_mode {
        Some(schema::AlphaMode::Opaque) | None => AlphaMode::Opaque,
        Some(schema::AlphaMode::Mask) => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
        Some(schema::AlphaMode::Blend) => AlphaMode::Blend,
    };
    material.double_sided = source.double_sided;
    material.emission = source.emissive_factor.map(|factor| factor * strength);
    material.normal_scale = source.normal_texture.as_ref().and_then(|map| map.scale).unwrap_or(1.0);
    let mut draft = Draft { material, maps: BTreeMap::new(), print: None };
    draft.set(Slot::Base, source.base().texture.as_deref());
    draft.set(Slot::Emission, source.emissive_texture.as_deref());
    draft.set(Slot::Normal, source.normal_texture.as_deref());
    draft
}

/// What Decentraland's client ignores.
fn add_extensions(draft: &mut Draft, source: &schema::Material) {
    let material = &mut draft.material;
    material.unlit = source.extensions.unlit.is_some();
    material.outline = if material.unlit { Outline::Never } else { Outline::UnlessBackShows };
    if let Some(glass) = source.extensions.transmission.as_ref().filter(|glass| glass.transmission_factor > 0.0) {
        if material.alpha == AlphaMode::Opaque {
            material.base_color[3] = 1.0;
        }
        // Blending cannot colour what is behind, so glass that is dark or strongly coloured covers more of it.
        let [red, green, blue, _] = material.base_color;
        let clearness = (red.max(green).max(blue) + (red + green + blue) / 3.0) / 2.0;
        material.transmission =
            (1.0 - GLASS_ALPHA) * glass.transmission_factor.min(1.0) * clearness.clamp(0.0, 1.0).sqrt();
        material.alpha = AlphaMode::Blend;
        draft.set(Slot::Transmission, glass.transmission_texture.as_deref());
    }
}

fn sampling(sampler: &TextureSampler) -> (TextureFilter, [Wrap; 2]) {
    let wrap = |mode| match mode {
        Some(CLAMP_TO_EDGE) => Wrap::Clamp,
        Some(MIRRORED_REPEAT) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let filter = if sampler.mag_filter == Some(NEAREST) { TextureFilter::Nearest } else { TextureFilter::Linear };
    (filter, [sampler.wrap_s, sampler.wrap_t].map(wrap))
}
