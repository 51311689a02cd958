//! A material whose images have not been read yet.

use std::collections::BTreeMap;

use glam::Affine2;
use throng_core::{AlphaMode, Material, Print, TextureMap, TextureRole};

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
    PaintMask,
    Print,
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
    /// The name and the grid of its print.
    pub print: Option<(String, [u16; 2])>,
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
            Slot::Normal | Slot::Transmission | Slot::Shift | Slot::Outline | Slot::Motion | Slot::PaintMask => {
                TextureRole::Data
            }
            Slot::Print => TextureRole::CutOut,
            _ if is_base_image && self.material.alpha != AlphaMode::Opaque => TextureRole::CutOut,
            _ => TextureRole::Color,
        }
    }

    /// Gives a slot its map, if the material has a place for it.
    pub(super) fn fill(&mut self, slot: Slot, map: TextureMap) -> Option<()> {
        let material = &mut self.material;
        let (toon, paint) = (material.toon.as_deref_mut(), material.paint.as_deref_mut());
        let place = match slot {
            Slot::PaintMask => &mut paint?.mask,
            Slot::Print => {
                let (name, grid) = self.print.take()?;
                paint?.print = Some(Print::new(name, map, grid));
                return Some(());
            }
            Slot::Base => &mut material.base_map,
            Slot::Normal => &mut material.normal_map,
            Slot::Emission => &mut material.emission_map,
            Slot::Transmission => &mut material.transmission_map,
            Slot::Shade => &mut toon?.shade_map,
            Slot::Shift => &mut toon?.shift_map,
            Slot::Rim => &mut toon?.rim_map,
            Slot::Outline => &mut toon?.outline_map,
            Slot::Motion => &mut toon?.motion_map,
            Slot::Matcap => &mut toon?.matcap_map,
        };
        *place = Some(map);
        Some(())
    }
}
