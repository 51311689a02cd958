//! A material as plain data, with its textures by number.

use glam::Affine2;
use serde::{Deserialize, Serialize};

use super::material::{AlphaMode, Material, Outline, TextureMap, Wrap};
use super::paint::Paint;
use super::shelves::Shelves;
use super::toon::Toon;
use crate::base::AssetError;

#[derive(Serialize, Deserialize)]
struct PreparedMap {
    texture: usize,
    transform: Affine2,
    wrap: [Wrap; 2],
    uses_second_uvs: bool,
}

macro_rules! material {
    (plain { $($field:ident: $type:ty,)* } maps { $($map:ident,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct PreparedMaterial {
            $($field: $type,)*
            $($map: Option<PreparedMap>,)*
            toon: Option<Toon<PreparedMap>>,
            paint: Option<Paint<PreparedMap>>,
        }

        impl PreparedMaterial {
            pub(super) fn new(material: &Material, shelves: &mut Shelves) -> Self {
                let mut prepared = |&TextureMap { ref texture, transform, wrap, uses_second_uvs }: &TextureMap| {
                    PreparedMap { texture: shelves.texture(texture), transform, wrap, uses_second_uvs }
                };
                Self {
                    $($field: material.$field.to_owned(),)*
                    $($map: material.$map.as_ref().map(&mut prepared),)*
                    toon: material.toon.as_ref().map(|toon| toon.with_maps(&mut prepared)),
                    paint: material.paint.as_ref().map(|paint| paint.with_maps(&mut prepared)),
                }
            }

            pub(super) fn build(self, asset: &str, shelves: &Shelves) -> Result<Material, AssetError> {
                let toon = self.toon.iter().flat_map(Toon::maps);
                let maps = [$(self.$map.as_ref()),*].into_iter().chain(toon).chain(self.paint.iter().flat_map(Paint::maps));
                maps.flatten().try_for_each(|map| shelves.textures.get(map.texture, asset).map(drop))?;
                let built = |&PreparedMap { texture, transform, wrap, uses_second_uvs }: &PreparedMap| {
                    TextureMap { texture: shelves.textures.0[texture].clone(), transform, wrap, uses_second_uvs }
                };
                let material = Material {
                    $($field: self.$field,)*
                    $($map: self.$map.as_ref().map(built),)*
                    toon: self.toon.map(|toon| toon.with_maps(built).into()),
                    paint: self.paint.map(|paint| paint.with_maps(built).into()),
                };
                let is_sound = material.numbers().all(f32::is_finite) && material.outline != Outline::UnlessBackShows;
                is_sound.then_some(material).ok_or_else(|| AssetError::invalid(asset, "it has an unsound material"))
            }
        }
    };
}

material! {
    plain {
        name: String,
        is_tinted_by_name: bool,
        base_color: [f32; 4],
        alpha: AlphaMode,
        double_sided: bool,
        emission: [f32; 3],
        normal_scale: f32,
        transmission: f32,
        has_solid_areas: bool,
        blend_order: i16,
        outline: Outline,
        unlit: bool,
    }
    maps { base_map, emission_map, normal_map, transmission_map, }
}
