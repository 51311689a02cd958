//! A material whose images have not been read yet.

use std::collections::BTreeMap;

use glam::Affine2;
use throng_core::{AlphaMode, Material, TextureMap, TextureRole};

use super::schema::TextureUse;

/// Which of a material's maps. The first that a material has decides its first set of texture coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Base,
    Normal,
    Emission,
    Transmission,
    Shade,
    Shift,
    Rim,
    Outline,
    Motion,
    Matcap,
}

/// One of the file's textures, and where it lies on the mesh.
#[derive(Clone, Copy)]
pub(super) struct MapUse {
    pub texture: usize,
    pub uv_set: u32,
    pub transform: Affine2,
}

pub(super) struct Draft {
    pub material: Material,
    pub maps: BTreeMap<Slot, MapUse>,
}

impl From<&TextureUse> for MapUse {
    fn from(usage: &TextureUse) -> Self {
        Self { texture: usage.index, uv_set: usage.uv_set(), transform: usage.transform() }
    }
}

impl Draft {
    /// With no use, the slot keeps what it has.
    pub(super) fn set(&mut self, slot: Slot, usage: Option<impl Into<MapUse>>) {
        self.maps.extend(usage.map(|usage| (slot, usage.into())));
    }

    /// `is_base_image` says whether the slot shows the same image as the base map.
    pub(super) fn role(&self, slot: Slot, is_base_image: bool) -> TextureRole {
        match slot {
            Slot::Normal | Slot::Transmission | Slot::Shift | Slot::Outline | Slot::Motion => TextureRole::Data,
            _ if is_base_image && self.material.alpha != AlphaMode::Opaque => TextureRole::CutOut,
            _ => TextureRole::Color,
        }
    }
}

impl Slot {
    pub(super) fn of(self, material: &mut Material) -> Option<&mut Option<TextureMap>> {
        let toon = material.toon.as_deref_mut();
        Some(match self {
            Self::Base => &mut material.base_map,
            Self::Normal => &mut material.normal_map,
            Self::Emission => &mut material.emission_map,
            Self::Transmission => &mut material.transmission_map,
            Self::Shade => &mut toon?.shade_map,
            Self::Shift => &mut toon?.shift_map,
            Self::Rim => &mut toon?.rim_map,
            Self::Outline => &mut toon?.outline_map,
            Self::Motion => &mut toon?.motion_map,
            Self::Matcap => &mut toon?.matcap_map,
        })
    }
}
