//! The stage, the stands and what people hold, all made of boxes.

use std::sync::Arc;

use throng_core::glam::{DVec3, Mat4, Vec3, vec3};
use throng_core::{
    AssetError, JointTransform, Limits, Material, MeshBuilder, Model, ModelBuilder, Paint, SkeletonBuilder,
};

pub(crate) const ROWS: u8 = 4;
pub(crate) const STAGE_HEIGHT: f32 = 0.3;
/// The stairs and the stands begin here, and rise towards -Z.
const FIRST_STEP: f32 = -1.0;
const TREAD: f32 = 0.35;
const RISER: f32 = 0.15;
const STEPS_IN_A_ROW: u8 = 3;

/// The height of the stairs, or of the floor before them.
pub(crate) fn ground(place: DVec3) -> f64 {
    let steps = ((FIRST_STEP - place.z as f32) / TREAD).ceil().clamp(0.0, (ROWS * STEPS_IN_A_ROW).into());
    (steps * RISER).into()
}

/// Where the feet of somebody in a seat are.
pub(crate) fn seat(row: u8, x: f64) -> DVec3 {
    let steps = f32::from(row * STEPS_IN_A_ROW);
    DVec3::new(x, (steps * RISER).into(), (FIRST_STEP - steps * TREAD + 0.2).into())
}

/// A part's name, its colour in linear light, and two opposite corners.
type Block = (&'static str, [f32; 3], Vec3, Vec3);

pub(crate) fn hall() -> Result<Model, AssetError> {
    let mut blocks = vec![
        ("floor", [0.07, 0.06, 0.14], vec3(-12.0, -0.1, -6.0), vec3(12.0, 0.0, 6.0)),
        ("stage", [0.55, 0.08, 0.2], vec3(-2.2, 0.0, 1.6), vec3(2.2, STAGE_HEIGHT, 3.2)),
        ("apron", [0.16, 0.02, 0.07], vec3(-2.25, 0.0, 1.55), vec3(2.25, STAGE_HEIGHT - 0.03, 3.25)),
    ];
    for step in 0..ROWS * STEPS_IN_A_ROW {
        let (front, top) = (FIRST_STEP - f32::from(step) * TREAD, f32::from(step + 1) * RISER);
        let shade = if step % 2 == 0 { [0.42, 0.36, 0.55] } else { [0.3, 0.25, 0.42] };
        blocks.push(("stair", shade, vec3(-0.8, 0.0, front - TREAD), vec3(0.8, top, front)));
        for side in [-1.0, 1.0].into_iter().filter(|_| step % STEPS_IN_A_ROW == 0) {
            let far = vec3(9.0 * side, top + 2.0 * RISER, front - 3.0 * TREAD);
            blocks.push(("stand", shade.map(|it| it * 0.45), vec3(0.8 * side, 0.0, front), far));
        }
    }
    model(&blocks)
}

/// A stick across the palm, which is along Z in the axes of a hand's attach point.
pub(crate) fn flag() -> Result<Model, AssetError> {
    let stick = ("stick", [0.9, 0.9, 0.7], vec3(-0.012, -0.012, -0.65), vec3(0.012, 0.012, 0.08));
    model(&[stick, ("cloth", [1.0; 3], vec3(-0.005, 0.012, -0.65), vec3(0.005, 0.36, -0.4))])
}

fn model(blocks: &[Block]) -> Result<Model, AssetError> {
    let mut skeleton = SkeletonBuilder::new("boxes");
    let root = skeleton.joint("root", None, JointTransform::IDENTITY);
    let mut model = ModelBuilder::new("boxes", Arc::new(skeleton.build(&Limits::default())?));
    for &(name, [red, green, blue], from, to) in blocks {
        let mut material = Material::new(name);
        material.base_color = [red, green, blue, 1.0];
        // A palette may colour it by its name.
        material.paint = Some(Box::new(Paint::new(&[name], None)));
        model = model.part(name, cuboid(from.min(to), from.max(to)), Arc::new(material), vec![(root, Mat4::IDENTITY)]);
    }
    model.build(&Limits::default())
}

fn cuboid(least: Vec3, most: Vec3) -> MeshBuilder {
    let (mut positions, mut normals) = (Vec::new(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let [normal, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            let corner = sign * (normal + x * across) + y * up;
            positions.push((least.midpoint(most) + corner * (most - least) / 2.0).to_array());
            normals.push((sign * normal).to_array());
        }
    }
    MeshBuilder::new("box", positions).normals(normals).indices((0..36).collect())
}
