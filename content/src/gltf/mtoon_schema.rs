//! The JSON of MToon, in VRM 1.0 and 0.x.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// `VRMC_materials_mtoon`. `Use` is glTF's reference to a texture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Mtoon<Use> {
    pub transparent_with_z_write: Option<bool>,
    pub render_queue_offset_number: Option<f32>,
    pub shade_color_factor: Option<[f32; 3]>,
    pub shade_multiply_texture: Option<Use>,
    pub shading_shift_factor: Option<f32>,
    pub shading_shift_texture: Option<Use>,
    pub shading_toony_factor: Option<f32>,
    pub matcap_factor: Option<[f32; 3]>,
    pub matcap_texture: Option<Use>,
    pub parametric_rim_color_factor: Option<[f32; 3]>,
    pub parametric_rim_fresnel_power_factor: Option<f32>,
    pub parametric_rim_lift_factor: Option<f32>,
    pub rim_multiply_texture: Option<Use>,
    pub rim_lighting_mix_factor: Option<f32>,
    pub outline_width_mode: Option<OutlineMode>,
    pub outline_width_factor: Option<f32>,
    pub outline_width_multiply_texture: Option<Use>,
    pub outline_color_factor: Option<[f32; 3]>,
    pub outline_lighting_mix_factor: Option<f32>,
    pub uv_animation_mask_texture: Option<Use>,
    pub uv_animation_scroll_x_speed_factor: Option<f32>,
    pub uv_animation_scroll_y_speed_factor: Option<f32>,
    pub uv_animation_rotation_speed_factor: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum OutlineMode {
    WorldCoordinates,
    ScreenCoordinates,
    #[serde(other)]
    None,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LegacyMaterials {
    /// One for each of the file's materials.
    pub material_properties: Vec<LegacyMaterial>,
}

/// A Unity material, from VRM 0.x. Exporters put values of any type in its tables, so those of another are ignored.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LegacyMaterial {
    pub shader: Option<String>,
    pub render_queue: Option<f32>,
    float_properties: BTreeMap<String, Value>,
    vector_properties: BTreeMap<String, Value>,
    texture_properties: BTreeMap<String, Value>,
    keyword_map: BTreeMap<String, Value>,
}

impl LegacyMaterial {
    pub(super) fn float(&self, name: &str) -> Option<f32> {
        f32::deserialize(self.float_properties.get(name)?).ok()
    }

    pub(super) fn vector(&self, name: &str) -> Option<[f32; 4]> {
        Deserialize::deserialize(self.vector_properties.get(name)?).ok()
    }

    pub(super) fn texture(&self, name: &str) -> Option<usize> {
        usize::deserialize(self.texture_properties.get(name)?).ok()
    }

    pub(super) fn has_keyword(&self, name: &str) -> bool {
        self.keyword_map.get(name).is_some_and(|value| value == true)
    }
}
