//! The parts of VRM's extensions that describe a face.

use std::collections::BTreeMap;

use serde::Deserialize;
use throng_core::AssetError;

use super::document::Document;
use super::schema::Name;

pub(super) struct FaceExtensions {
    pub old: Option<OldVrm>,
    pub new: Option<Vrm>,
    pub animation: Option<VrmAnimation>,
}

impl FaceExtensions {
    pub(super) fn parse(document: &Document) -> Result<Self, AssetError> {
        Ok(Self {
            old: document.extension("VRM")?,
            new: document.extension("VRMC_vrm")?,
            animation: document.extension("VRMC_vrm_animation")?,
        })
    }
}

/// An index into one of the file's lists. Exporters write −1 for none.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Index(Option<i64>);

impl Index {
    pub(super) fn get(self) -> Option<usize> {
        self.0?.try_into().ok()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodeUse {
    pub node: Index,
}

/// Presets, and the author's own.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Named<T: Default> {
    preset: BTreeMap<String, T>,
    custom: BTreeMap<String, T>,
}

impl<T: Default> Named<T> {
    pub(super) fn iter(&self) -> impl Iterator<Item = (Name, &T)> {
        self.preset.iter().chain(&self.custom).map(|(name, value)| (Name::new(name), value))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct VrmAnimation {
    pub expressions: Named<NodeUse>,
    pub look_at: NodeUse,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Vrm {
    pub expressions: Named<Expression>,
    pub look_at: Option<LookAt>,
    pub humanoid: Humanoid<HeadBones>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Humanoid<T: Default> {
    pub human_bones: T,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct HeadBones {
    pub head: Option<NodeUse>,
    pub left_eye: Option<NodeUse>,
    pub right_eye: Option<NodeUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Expression {
    pub morph_target_binds: Vec<MorphBind>,
    pub material_color_binds: Vec<ColorBind>,
    pub texture_transform_binds: Vec<UvBind>,
    pub is_binary: bool,
    pub override_mouth: Name,
    pub override_blink: Name,
    pub override_look_at: Name,
}

/// It names a node in VRM 1.0, and a mesh in 0.x.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct MorphBind {
    pub node: Index,
    pub mesh: Index,
    pub index: Index,
    pub weight: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ColorBind {
    pub material: Index,
    #[serde(rename = "type")]
    pub kind: Name,
    pub target_value: Vec<f32>,
}

#[derive(Deserialize)]
pub(super) struct UvBind {
    pub material: Index,
    pub scale: Option<[f32; 2]>,
    #[serde(default)]
    pub offset: [f32; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LookAt {
    pub offset_from_head_bone: [f32; 3],
    #[serde(rename = "type")]
    pub kind: Name,
    pub range_map_horizontal_inner: Range,
    pub range_map_horizontal_outer: Range,
    pub range_map_vertical_up: Range,
    pub range_map_vertical_down: Range,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Range {
    #[serde(alias = "xRange")]
    pub input_max_value: Option<f32>,
    #[serde(alias = "yRange")]
    pub output_scale: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct OldVrm {
    pub blend_shape_master: BlendShapes,
    pub first_person: Option<OldLookAt>,
    pub humanoid: Humanoid<Vec<OldBone>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldBone {
    pub bone: Name,
    pub node: Index,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BlendShapes {
    pub blend_shape_groups: Vec<BlendShape>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct BlendShape {
    pub name: Name,
    pub preset_name: Name,
    pub binds: Vec<MorphBind>,
    pub material_values: Vec<MaterialValue>,
    pub is_binary: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct MaterialValue {
    pub material_name: Name,
    pub property_name: Name,
    pub target_value: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct OldLookAt {
    pub first_person_bone_offset: Option<OldVector>,
    pub look_at_type_name: Name,
    pub look_at_horizontal_inner: Range,
    pub look_at_horizontal_outer: Range,
    pub look_at_vertical_up: Range,
    pub look_at_vertical_down: Range,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldVector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
