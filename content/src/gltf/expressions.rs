//! A VRM's expressions and look-at, in the terms of VRM 1.0 for both versions.

use std::cell::Cell;

use glam::{Vec2, Vec3};
use throng_core::{
    AssetError, Color, Expression, ExpressionBind, ExpressionOverride, GazeRange, LookAt, MaterialColor, ModelBuilder,
};

use super::document::Document;
use super::expressions_schema::{self as schema, BlendShape, FaceExtensions, MaterialValue, OldVrm, Range, Vrm};
use super::schema::{Name, Primitive};
use super::skeleton::NodeSkeleton;

/// In all expressions of a file. One that names a mesh or a material counts once for each of its parts.
const MOST_BINDS: usize = 1 << 16;

/// VRM 0.x's presets, and what 1.0 calls them.
const PRESETS: [(&str, &str); 17] = [
    ("neutral", "neutral"),
    ("a", "aa"),
    ("i", "ih"),
    ("u", "ou"),
    ("e", "ee"),
    ("o", "oh"),
    ("blink", "blink"),
    ("blink_l", "blinkLeft"),
    ("blink_r", "blinkRight"),
    ("joy", "happy"),
    ("angry", "angry"),
    ("sorrow", "sad"),
    ("fun", "relaxed"),
    ("lookup", "lookUp"),
    ("lookdown", "lookDown"),
    ("lookleft", "lookLeft"),
    ("lookright", "lookRight"),
];

/// `parts` has the node and the primitive of each of the model's parts.
pub(super) fn add(
    document: &Document,
    extensions: &FaceExtensions,
    nodes: &NodeSkeleton,
    parts: &[(usize, &Primitive)],
    model: ModelBuilder,
) -> Result<ModelBuilder, AssetError> {
    let reader = Reader { document, parts, binds: Cell::new(0) };
    let (expressions, look_at): (Result<Vec<_>, _>, _) = match (&extensions.new, &extensions.old) {
        (Some(vrm), _) => {
            (vrm.expressions.iter().map(|(name, it)| reader.expression(&name, it)).collect(), look_at(vrm, nodes))
        }
        (None, Some(vrm)) => {
            let groups = vrm.blend_shape_master.blend_shape_groups.iter();
            (groups.map(|group| reader.blend_shape(group)).collect(), old_look_at(vrm, nodes))
        }
        (None, None) => return Ok(model),
    };
    let model = expressions?.into_iter().filter(|it| !it.name.is_empty()).fold(model, ModelBuilder::expression);
    Ok(look_at.into_iter().fold(model, ModelBuilder::look_at))
}

struct Reader<'a> {
    document: &'a Document<'a>,
    parts: &'a [(usize, &'a Primitive)],
    binds: Cell<usize>,
}

impl Reader<'_> {
    fn expression(&self, name: &Name, source: &schema::Expression) -> Result<Expression, AssetError> {
        let rule = |name: &Name| match name.as_str() {
            "block" => ExpressionOverride::Block,
            "blend" => ExpressionOverride::Blend,
            _ => ExpressionOverride::None,
        };
        let mut expression = Expression::new(name.as_str());
        expression.is_binary = source.is_binary;
        expression.override_mouth = rule(&source.override_mouth);
        expression.override_blink = rule(&source.override_blink);
        expression.override_look_at = rule(&source.override_look_at);
        for bind in &source.morph_target_binds {
            self.bind_morph(&mut expression, bind.index.get(), bind.weight, |node| Some(node) == bind.node.get())?;
        }
        for bind in &source.material_color_binds {
            let color = color_bind(bind.kind.as_str(), four(&bind.target_value));
            self.bind_material(&mut expression, color, |material| Some(material) == bind.material.get())?;
        }
        for bind in &source.texture_transform_binds {
            let uv = ExpressionBind::Uv { scale: bind.scale.map_or(Vec2::ONE, Vec2::from), offset: bind.offset.into() };
            self.bind_material(&mut expression, Some(uv), |material| Some(material) == bind.material.get())?;
        }
        Ok(expression)
    }

    fn blend_shape(&self, group: &BlendShape) -> Result<Expression, AssetError> {
        let preset = PRESETS.iter().find(|(old, _)| old.eq_ignore_ascii_case(group.preset_name.as_str()));
        let mut expression = Expression::new(preset.map_or(group.name.as_str(), |(_, new)| new));
        expression.is_binary = group.is_binary;
        let root = &self.document.root;
        for bind in &group.binds {
            let is_its = |node: usize| root.nodes[node].mesh == bind.mesh.get();
            self.bind_morph(&mut expression, bind.index.get(), bind.weight / 100.0, is_its)?;
        }
        for value in &group.material_values {
            let is_its = |material: usize| {
                root.materials.get(material).is_some_and(|it| it.name.as_str() == value.material_name.as_str())
            };
            self.bind_material(&mut expression, old_material_bind(value), is_its)?;
        }
        Ok(expression)
    }

    fn bind_morph(
        &self,
        expression: &mut Expression,
        target: Option<usize>,
        weight: f32,
        is_its_node: impl Fn(usize) -> bool,
    ) -> Result<(), AssetError> {
        let bind = target.map(|target| ExpressionBind::Morph { target, weight });
        self.bind(expression, bind, |node, primitive| is_its_node(node) && target < Some(primitive.targets.len()))
    }

    fn bind_material(
        &self,
        expression: &mut Expression,
        bind: Option<ExpressionBind>,
        is_its: impl Fn(usize) -> bool,
    ) -> Result<(), AssetError> {
        self.bind(expression, bind, |_, primitive| primitive.material.is_some_and(&is_its))
    }

    /// Editors leave binds behind when what they named is deleted, so one that fits no part is no error.
    fn bind(
        &self,
        expression: &mut Expression,
        bind: Option<ExpressionBind>,
        fits: impl Fn(usize, &Primitive) -> bool,
    ) -> Result<(), AssetError> {
        let parts = self.parts.iter().enumerate().filter(|(_, (node, primitive))| fits(*node, primitive));
        let before = expression.binds.len();
        expression.binds.extend(parts.filter_map(|(part, _)| Some((part, bind?))));
        let added = expression.binds.len() - before;
        if added == 0 {
            let name = &expression.name;
            self.document.warn(format!("the expression {name:?} binds something that is not drawn; that is ignored"));
        }
        self.binds.set(self.binds.get() + added.max(1));
        AssetError::check_limit(self.document.name, "binds in expressions", self.binds.get(), MOST_BINDS)
    }
}

fn four(values: &[f32]) -> [f32; 4] {
    std::array::from_fn(|index| values.get(index).copied().unwrap_or(1.0))
}

fn color_bind(kind: &str, color: [f32; 4]) -> Option<ExpressionBind> {
    let which = match kind {
        "color" => MaterialColor::Base,
        "emissionColor" => MaterialColor::Emission,
        "shadeColor" => MaterialColor::Shade,
        "matcapColor" => MaterialColor::Matcap,
        "rimColor" => MaterialColor::Rim,
        "outlineColor" => MaterialColor::Outline,
        _ => return None,
    };
    Some(ExpressionBind::Color(which, color))
}

/// VRM 0.x names the properties of Unity's shaders, whose colours are gamma-encoded and whose V runs up.
fn old_material_bind(value: &MaterialValue) -> Option<ExpressionBind> {
    let numbers @ [x, y, z, w] = four(&value.target_value);
    let uv = |scale: Vec2, u, v: f32| Some(ExpressionBind::Uv { scale, offset: Vec2::new(u, 1.0 - v - scale.y) });
    let kind = match value.property_name.as_str() {
        "_MainTex_ST" => return uv(Vec2::new(x, y), z, w),
        "_MainTex_ST_S" => return uv(Vec2::new(x, 1.0), z, 0.0),
        "_MainTex_ST_T" => return uv(Vec2::new(1.0, y), 0.0, w),
        "_EmissionColor" => return color_bind("emissionColor", numbers),
        "_Color" => "color",
        "_ShadeColor" => "shadeColor",
        "_RimColor" => "rimColor",
        "_OutlineColor" => "outlineColor",
        _ => return None,
    };
    let [r, g, b] = Color::new(x, y, z).to_linear();
    color_bind(kind, [r, g, b, w])
}

fn look_at(vrm: &Vrm, nodes: &NodeSkeleton) -> Option<LookAt> {
    let (source, bones) = (vrm.look_at.as_ref()?, &vrm.humanoid.human_bones);
    let joints = [&bones.head, &bones.left_eye, &bones.right_eye].map(|it| nodes.joint(it.as_ref()?.node.get()?));
    let ranges = [
        &source.range_map_horizontal_inner,
        &source.range_map_horizontal_outer,
        &source.range_map_vertical_up,
        &source.range_map_vertical_down,
    ];
    eyes(joints, source.kind.as_str() != "expression", source.offset_from_head_bone.into(), ranges)
}

fn old_look_at(vrm: &OldVrm, nodes: &NodeSkeleton) -> Option<LookAt> {
    let (source, bones) = (vrm.first_person.as_ref()?, &vrm.humanoid.human_bones);
    let joint = |name| nodes.joint(bones.iter().find(|bone| bone.bone.as_str() == name)?.node.get()?);
    let offset = source.first_person_bone_offset.as_ref().map_or(Vec3::Y * 0.06, |it| Vec3::new(it.x, it.y, -it.z));
    let ranges = [
        &source.look_at_horizontal_inner,
        &source.look_at_horizontal_outer,
        &source.look_at_vertical_up,
        &source.look_at_vertical_down,
    ];
    let turns_bones = source.look_at_type_name.as_str() != "BlendShape";
    let mut look_at = eyes(["head", "leftEye", "rightEye"].map(joint), turns_bones, offset, ranges)?;
    look_at.faces_back = true;
    Some(look_at)
}

/// `None` if there is no head, or no eye to turn.
fn eyes(
    [head, left, right]: [Option<usize>; 3],
    turns_bones: bool,
    offset: Vec3,
    ranges: [&Range; 4],
) -> Option<LookAt> {
    let mut look_at = LookAt::new(head.filter(|_| !turns_bones || left.or(right).is_some())?);
    (look_at.offset, look_at.eyes) = (offset, turns_bones.then_some([left, right]));
    [look_at.inner, look_at.outer, look_at.up, look_at.down] = ranges.map(|range| GazeRange {
        input: range.input_max_value.unwrap_or(90.0),
        output: range.output_scale.unwrap_or(if turns_bones { 10.0 } else { 1.0 }),
    });
    Some(look_at)
}
