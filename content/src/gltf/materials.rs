//! Materials and their textures.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use throng_core::{AlphaMode, AssetError, Material, Texture, TextureMap, TextureRole};

use super::document::Document;
use super::schema::{self, Map, TextureUse};
use crate::image::{EncodedImage, TextureCache};

/// A material, and the set of texture coordinates that its maps use.
#[derive(Clone)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub uv_set: u32,
}

/// Reads each of a file's materials and images once, and only if a part uses it.
pub(super) struct Materials<'a> {
    document: &'a Document<'a>,
    surfaces: HashMap<Option<usize>, Surface>,
    textures: HashMap<(usize, TextureRole), Arc<Texture>>,
}

impl<'a> Materials<'a> {
    /// `used` lists the materials of the file's parts. All their images are measured before any is decoded.
    pub(super) fn new(
        document: &'a Document<'a>,
        cache: &TextureCache,
        used: impl Iterator<Item = usize>,
    ) -> Result<Self, AssetError> {
        let root = &document.root;
        let maps = used.filter_map(|material| root.materials.get(material)).flat_map(schema::Material::maps);
        let images = maps.filter_map(|(usage, role)| Some((root.textures.get(usage?.index)?.image()?, role)));
        let mut seen = HashSet::new();
        let images: Vec<_> = images.filter(|&image| seen.insert(image)).collect();
        AssetError::check_limit(document.name, "textures", images.len(), document.limits.textures)?;

        let measured = images.iter().map(|&(index, _)| measure(document, index)).collect::<Result<Vec<_>, _>>()?;
        let mut textures = HashMap::new();
        for ((index, role), (name, bytes)) in images.into_iter().zip(measured) {
            let texture = EncodedImage::open(&name, &bytes, document.limits)
                .and_then(|image| cache.texture(image, role, document.limits));
            textures.insert((index, role), texture.map_err(|error| document.blame(&name, &error))?);
        }
        let default = Surface { material: Arc::default(), uv_set: 0 };
        Ok(Self { document, surfaces: HashMap::from([(None, default)]), textures })
    }

    /// `index` is one of those that were used, or `None` for the default material.
    pub(super) fn surface(&mut self, index: Option<usize>) -> Result<Surface, AssetError> {
        if let Some(number) = index.filter(|_| !self.surfaces.contains_key(&index)) {
            let surface = self.read(self.document.item(&self.document.root.materials, "material", number)?)?;
            self.surfaces.insert(index, surface);
        }
        Ok(self.surfaces[&index].clone())
    }

    fn read(&self, source: &schema::Material) -> Result<Surface, AssetError> {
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

    fn map(&self, (usage, role): Map) -> Result<Option<TextureMap>, AssetError> {
        let Some(usage) = usage else { return Ok(None) };
        let texture = self.document.item(&self.document.root.textures, "texture", usage.index)?;
        let Some(image) = texture.image() else {
            self.document.warn(format!("texture {} has no PNG, JPEG or WebP image, and is ignored", usage.index));
            return Ok(None);
        };
        let mut map = TextureMap::from(self.textures[&(image, role)].clone());
        map.transform = usage.transform();
        Ok(Some(map))
    }
}

/// Gives an image's name and bytes, once its header is within the limits.
fn measure<'a>(document: &'a Document, index: usize) -> Result<(String, Cow<'a, [u8]>), AssetError> {
    let image = document.item(&document.root.images, "image", index)?;
    let name = image.name.or_numbered("image", index);
    let bytes = match (image.buffer_view, &image.uri) {
        (Some(view), _) => Cow::from(document.view(view)?),
        (None, Some(uri)) => document.fetch(uri)?.into(),
        (None, None) => return Err(document.invalid(format!("{name} has no data"))),
    };
    document.budget.unpacked_bytes.spend(bytes.len())?;
    let pixels = EncodedImage::open(&name, &bytes, document.limits).map(|image| image.pixel_count());
    // Paid even when the cache has the image, so that whether a file loads never depends on what came before.
    document.budget.pixels.spend(pixels.map_err(|error| document.blame(&name, &error))?)?;
    Ok((name, bytes))
}
