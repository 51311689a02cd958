//! Materials and their textures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Affine2, Vec2};
use throng_core::{AlphaMode, AssetError, Material, Texture, TextureMap, TextureRole};

use super::document::Document;
use super::schema::{self, TextureUse};
use crate::image::{EncodedImage, TextureCache};

/// A material, and the set of texture coordinates that its maps use.
#[derive(Clone)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub uv_set: u32,
}

/// One of a material's maps, if it has it, and what its numbers mean.
type Map<'a> = (Option<&'a TextureUse>, TextureRole);

/// Reads each of a file's materials and images once, and only if a part uses it.
pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    cache: &'a TextureCache,
    surfaces: HashMap<Option<usize>, Surface>,
    textures: HashMap<(usize, TextureRole), Arc<Texture>>,
}

impl<'a> Materials<'a> {
    /// `used` lists the materials of the file's parts. Their images are counted before any is decoded.
    pub(super) fn new(
        document: &'a Document<'a>,
        cache: &'a TextureCache,
        used: impl Iterator<Item = usize>,
    ) -> Result<Self, AssetError> {
        let root = &document.root;
        let maps = used.filter_map(|material| root.materials.get(material)).flat_map(schema::Material::maps);
        let images = maps.filter_map(|(usage, role)| Some((root.textures.get(usage?.index)?.image()?, role)));
        let count = images.collect::<HashSet<_>>().len();
        AssetError::check_limit(document.name, "textures", count, document.limits.textures)?;

        let default = Surface { material: Arc::default(), uv_set: 0 };
        Ok(Self { document, cache, surfaces: HashMap::from([(None, default)]), textures: HashMap::new() })
    }

    /// `None` is the default material.
    pub(super) fn surface(&mut self, index: Option<usize>) -> Result<Surface, AssetError> {
        if let Some(number) = index.filter(|_| !self.surfaces.contains_key(&index)) {
            let surface = self.read(self.document.item(&self.document.root.materials, "material", number)?)?;
            self.surfaces.insert(index, surface);
        }
        Ok(self.surfaces[&index].clone())
    }

    fn read(&mut self, source: &schema::Material) -> Result<Surface, AssetError> {
        let maps @ [base, emission, normal] = source.maps();
        let strength = source.extensions.emissive_strength.as_ref().and_then(|extension| extension.emissive_strength);
        let mut material = Material::new(source.name.as_str());
        material.base_color = source.base().factor.unwrap_or([1.0; 4]);
        material.base_map = self.map(base)?;
        material.alpha = match source.alpha_mode {
            Some(schema::AlphaMode::Opaque) | None => AlphaMode::Opaque,
            Some(schema::AlphaMode::Mask) => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
            Some(schema::AlphaMode::Blend) => AlphaMode::Blend,
        };
        material.double_sided = source.double_sided;
        material.emission = source.emissive_factor.map(|factor| factor * strength.unwrap_or(1.0));
        material.emission_map = self.map(emission)?;
        material.normal_map = self.map(normal)?;
        material.normal_scale = source.normal_texture.as_ref().and_then(|map| map.scale).unwrap_or(1.0);

        let mut uv_sets = maps.into_iter().filter_map(|(usage, _)| usage.map(TextureUse::uv_set));
        let uv_set = uv_sets.next().unwrap_or(0);
        if uv_sets.any(|other| other != uv_set) {
            let name = &material.name;
            self.document.warn(format!("material {name:?} uses several UV sets; all its maps get set {uv_set}"));
        }
        Ok(Surface { material: Arc::new(material), uv_set })
    }

    fn map(&mut self, (usage, role): Map) -> Result<Option<TextureMap>, AssetError> {
        let Some(usage) = usage else { return Ok(None) };
        let texture = self.document.item(&self.document.root.textures, "texture", usage.index)?;
        let Some(image) = texture.image() else {
            self.document.warn(format!("texture {} has no PNG, JPEG or WebP image, and is ignored", usage.index));
            return Ok(None);
        };
        if !self.textures.contains_key(&(image, role)) {
            self.textures.insert((image, role), self.texture(image, role)?);
        }
        let mut map = TextureMap::from(self.textures[&(image, role)].clone());
        map.transform = usage.transform();
        Ok(Some(map))
    }

    fn texture(&self, index: usize, role: TextureRole) -> Result<Arc<Texture>, AssetError> {
        let document = self.document;
        let image = document.item(&document.root.images, "image", index)?;
        let name = image.name.or_numbered("image", index);
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => document.view(view)?,
            (None, Some(uri)) => &document.fetch(uri)?,
            (None, None) => return Err(document.invalid(format!("{name} has no data"))),
        };
        document.budget.unpacked_bytes.spend(bytes.len())?;
        let blame = |error| document.blame(&name, &error);
        let encoded = EncodedImage::open(&name, bytes, document.limits).map_err(blame)?;
        // Paid even when the cache has the image, so that whether a file loads never depends on what came before.
        document.budget.pixels.spend(encoded.pixel_count())?;
        self.cache.texture(encoded, role, document.limits).map_err(blame)
    }
}

impl schema::Material {
    fn base(&self) -> &schema::BaseColor {
        self.extensions.specular_glossiness.as_ref().unwrap_or(&self.pbr_metallic_roughness)
    }

    /// The base, emission and normal maps.
    fn maps(&self) -> [Map<'_>; 3] {
        [
            (self.base().texture.as_deref(), TextureRole::Color),
            (self.emissive_texture.as_deref(), TextureRole::Color),
            (self.normal_texture.as_deref(), TextureRole::Data),
        ]
    }
}

impl schema::Texture {
    fn image(&self) -> Option<usize> {
        self.extensions.webp.as_ref().and_then(|webp| webp.source).or(self.source)
    }
}

impl TextureUse {
    fn uv_set(&self) -> u32 {
        self.extensions.transform.as_ref().and_then(|transform| transform.tex_coord).unwrap_or(self.tex_coord)
    }

    fn transform(&self) -> Affine2 {
        let Some(transform) = &self.extensions.transform else { return Affine2::IDENTITY };
        let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
        // The angle is counter-clockwise on the image, whose V runs down.
        Affine2::from_scale_angle_translation(scale, -transform.rotation, transform.offset.into())
    }
}
