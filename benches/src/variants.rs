//! A source that gives each avatar wearables of its own: other meshes, and ten textures of 512².

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rand::Rng;
use throng_core::glam::{Affine3A, Mat4, Vec3};
use throng_core::{
    Asset, AssetError, AssetSource, AvatarShape, BodyShape, Category, Item, Limits, Material, Mesh, MeshBuilder,
    MeshVertex, Model, ModelBuilder, Texture, TextureBuilder, TextureMap, TextureRole, Urn, Wearable,
};

use crate::error::Fallible;
use crate::wardrobe::random;

const SIDE: u32 = 512;

/// How many new maps each garment gets: a base map, then a normal map, then an emission map.
const MAPS: [(Category, usize); 4] =
    [(Category::UpperBody, 3), (Category::LowerBody, 3), (Category::Feet, 2), (Category::Hair, 2)];

pub(crate) struct Variants {
    originals: Arc<dyn AssetSource>,
    categories: HashMap<Urn, Category>,
    variants: Mutex<HashMap<Urn, Variant>>,
    /// Kept, so that each file is read once: the scene measures streaming, not parsing.
    models: Mutex<HashMap<(Urn, BodyShape), Arc<Model>>>,
}

#[derive(Clone)]
struct Variant {
    original: Urn,
    category: Category,
    owner: usize,
}

impl Variants {
    pub(crate) fn new(originals: Arc<dyn AssetSource>) -> Fallible<Self> {
        let categories =
            originals.catalog()?.iter().filter_map(|item| Some((item.urn.clone(), item.category()?))).collect();
        Ok(Self { originals, categories, variants: Mutex::default(), models: Mutex::default() })
    }

    /// The same outfit, with each wearable that has a mesh replaced by a variant of the owner's.
    pub(crate) fn own_outfit(&self, mut outfit: AvatarShape, owner: usize) -> Fallible<AvatarShape> {
        // These would hide the garments that carry the textures.
        outfit.wearables.retain(|urn| !matches!(self.categories[urn], Category::Skin | Category::Helmet));
        for urn in &mut outfit.wearables {
            let category = self.categories[urn];
            if !matches!(category, Category::Eyes | Category::Eyebrows | Category::Mouth) {
                let own = Urn::new(&format!("urn:throng:variant:{owner}:{}", urn.name()))?;
                let variant = Variant { original: std::mem::replace(urn, own.clone()), category, owner };
                lock(&self.variants).insert(own, variant);
            }
        }
        Ok(outfit)
    }

    fn variant(&self, urn: &Urn) -> Option<Variant> {
        lock(&self.variants).get(urn).cloned()
    }
}

impl AssetSource for Variants {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        let describe = |urn: &Urn| match self.variant(urn) {
            Some(variant) => vec![Ok(Arc::new(Item::wearable(urn.clone(), Wearable::new(variant.category))))],
            None => self.originals.describe(std::slice::from_ref(urn)),
        };
        urns.iter().flat_map(describe).collect()
    }

    fn load(&self, urn: &Urn, shape: BodyShape) -> Result<Asset, AssetError> {
        let Some(variant) = self.variant(urn) else { return self.originals.load(urn, shape) };
        let key = (variant.original.clone(), shape);
        let known = lock(&self.models).get(&key).cloned();
        match known.map_or_else(|| self.originals.load(&variant.original, shape), |model| Ok(Asset::Model(model)))? {
            Asset::Model(model) => {
                lock(&self.models).insert(key, Arc::clone(&model));
                Ok(variant.of(&model)?.into())
            }
            other => Ok(other),
        }
    }
}

impl Variant {
    fn of(&self, model: &Model) -> Result<Model, AssetError> {
        let mut random = random(self.owner, 16 + self.category as u64);
        let map_count = MAPS.iter().find(|(category, _)| *category == self.category).map_or(0, |&(_, count)| count);
        let pattern = model.parts().iter().find_map(|part| part.material.base_map.as_ref());
        let pattern = pattern.map(|map| map.texture.decompressed());
        let tint = Vec3::from_array(random.random()) * 0.5 + 0.5;
        let mut maps = Vec::new();
        for map in 0..map_count {
            let texture = match map {
                0 => noisy(&mut random, TextureRole::Color, |x, y| texel(pattern.as_ref(), x, y, tint)),
                1 => noisy(&mut random, TextureRole::Data, |_, _| [124, 124, 248, 255]),
                _ => noisy(&mut random, TextureRole::Color, |_, _| [0, 0, 0, 255]),
            };
            maps.push(TextureMap::from(Arc::new(texture?)));
        }

        let growth = 1.0 + random.random_range(0.0..1e-3);
        let mut builder = ModelBuilder::new(model.name(), Arc::clone(model.skeleton()));
        for part in model.parts() {
            let mut material = Material::clone(&part.material);
            for (slot, map) in
                [&mut material.base_map, &mut material.normal_map, &mut material.emission_map].into_iter().zip(&maps)
            {
                *slot = Some(map.clone());
            }
            if map_count > 2 {
                material.emission = [1.0; 3];
            }
            let joints = part.joints.iter().map(|&(joint, bind)| (joint, Mat4::from(Affine3A::from(bind)))).collect();
            builder = builder.part(&part.name, grown(&part.name, &part.mesh, growth), Arc::new(material), joints);
        }
        builder.build(&Limits::default())
    }
}

fn texel(pattern: Option<&Texture>, x: u32, y: u32, tint: Vec3) -> [u8; 4] {
    let original = pattern.and_then(|texture| {
        let [x, y] = [x, y].map(|at| at * texture.side() / SIDE);
        texture.mips().next()?.as_chunks().0.get((y * texture.side() + x) as usize).copied()
    });
    let [red, green, blue, alpha] = original.unwrap_or([u8::MAX; 4]);
    let [red, green, blue] = (Vec3::from([red, green, blue].map(f32::from)) * tint).to_array().map(|value| value as u8);
    [red, green, blue, alpha]
}

/// Noise makes the texture unlike any other, and leaves no block flat for the compressor.
fn noisy(random: &mut impl Rng, role: TextureRole, texel: impl Fn(u32, u32) -> [u8; 4]) -> Result<Texture, AssetError> {
    let mut rgba = vec![0; (4 * SIDE * SIDE) as usize];
    random.fill_bytes(&mut rgba);
    for (index, noise) in (0..).zip(rgba.as_chunks_mut::<4>().0) {
        let clean = texel(index % SIDE, index / SIDE);
        *noise = [0, 1, 2, 3].map(|at| if at < 3 { clean[at].saturating_add(noise[at] & 7) } else { clean[at] });
    }
    TextureBuilder::new("variant", SIDE, SIDE, rgba).role(role).build(&Limits::default())
}

fn grown(name: &str, mesh: &Mesh, growth: f32) -> MeshBuilder {
    let vertices = mesh.vertices();
    let weights = vertices
        .iter()
        .flat_map(|vertex| vertex.weights)
        .map(|weight| f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT));
    MeshBuilder::new(name, vertices.iter().map(|vertex| vertex.position.map(|value| value * growth)).collect())
        .normals(vertices.iter().map(|vertex| vertex.unpacked_normal().to_array()).collect())
        .uvs(mesh.uvs().to_vec())
        .indices(mesh.triangles(0).as_flattened().to_vec())
        .influences(4, vertices.iter().flat_map(|vertex| vertex.joints).map(u16::from).collect(), weights.collect())
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
