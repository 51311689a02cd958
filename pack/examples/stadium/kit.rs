//! What the game's artists would make: the arena, a jersey, a flag and the wave. It is baked with the built-in wardrobe.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use throng_content::{BuiltinSource, Importer};
use throng_core::glam::{Affine3A, Mat4, Quat, Vec3, vec3};
use throng_core::*;
use throng_pack::Baker;

use crate::arena;

/// The seconds in which the wave goes round.
pub(crate) const LAP_SECONDS: f32 = 24.0;

pub(crate) fn bake(path: &Path) -> Result<(), Box<dyn Error>> {
    let (wardrobe, own) = (BuiltinSource::new(&Importer::default()), MemorySource::new());
    let wearable = |name, category| Ok::<_, UrnError>(Item::wearable(Urn::new(name)?, Wearable::new(category)));
    own.insert(wearable("arena", Category::BodyShape)?, rigid(arena::meshes())?);
    own.insert(wearable("flag", Category::BodyShape)?, flag()?);
    own.insert(Item::emote(Urn::new("the_wave")?, true), Emote::new(wave()?.into(), true));
    for (name, shape) in [("male_jersey", BodyShape::Male), ("female_jersey", BodyShape::Female)] {
        let Asset::Model(shirt) = wardrobe.load(&Urn::new("urn:throng:wearable:heart_tee")?, shape)? else {
            return Err("the shirt is no model".into());
        };
        own.insert(
            wearable(name, Category::UpperBody)?.with_representations([Representation::new(shape)]),
            jersey(&shirt)?,
        );
    }
    let mut pack = Vec::new();
    Baker::new(&ChainSource::new().with(own).with(wardrobe)).write(&mut pack, |_, _| {})?;
    Ok(std::fs::write(path, pack)?)
}

/// One that a palette colours by its name.
fn painted(name: &str, [red, green, blue]: [f32; 3]) -> Arc<Material> {
    let mut material = Material::new(name);
    (material.base_color, material.double_sided) = ([red, green, blue, 1.0], true);
    material.paint = Some(Box::new(Paint::new(&[name], None)));
    Arc::new(material)
}

/// A shirt with its cloth in the team's colour.
fn jersey(shirt: &Model) -> Result<Model, AssetError> {
    let add = |model: ModelBuilder, part: &ModelPart| {
        let vertices = part.mesh.vertices();
        let joints = vertices.iter().flat_map(|vertex| vertex.joints.map(u16::from)).collect();
        let weights = vertices
            .iter()
            .flat_map(|it| it.weights.map(|weight| f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT)));
        let mesh = MeshBuilder::new("jersey", vertices.iter().map(|vertex| vertex.position).collect())
            .normals(vertices.iter().map(|vertex| vertex.unpacked_normal().normalize().to_array()).collect())
            .uvs(part.mesh.uvs().into())
            .influences(4, joints, weights.collect())
            .indices(part.mesh.triangles(0).concat());
        let material = if part.material.tint().is_some() { part.material.clone() } else { painted("team", [1.0; 3]) };
        model.part(
            &part.name,
            mesh,
            material,
            part.joints.iter().map(|&(joint, matrix)| (joint, Affine3A::from(matrix).into())).collect(),
        )
    };
    shirt.parts().iter().fold(ModelBuilder::new("jersey", shirt.skeleton().clone()), add).build(&Limits::default())
}

/// It goes on from the fingers, which are along Y in the axes of a hand's attach point.
fn flag() -> Result<Model, AssetError> {
    let sheet = |[left, right]: [f32; 2], [bottom, top]: [f32; 2], across: Vec3| {
        [[left, bottom], [right, bottom], [right, top], [left, top]].map(|[x, y]| across * x + Vec3::Y * y)
    };
    let stick = [Vec3::X, Vec3::Z].map(|across| sheet([-0.012, 0.012], [0.0, 0.8], across));
    let band = |name, heights: &[[f32; 2]]| {
        (name, [1.0; 3], arena::of_quads(heights.iter().map(|&it| sheet([0.012, 0.5], it, Vec3::X))))
    };
    rigid(vec![
        ("stick", [0.7, 0.55, 0.3], arena::of_quads(stick.into_iter())),
        band("team", &[[0.44, 0.56], [0.68, 0.8]]),
        band("trim", &[[0.56, 0.68]]),
    ])
}

fn rigid(meshes: Vec<(&str, [f32; 3], MeshBuilder)>) -> Result<Model, AssetError> {
    let mut skeleton = SkeletonBuilder::new("rigid");
    let root = skeleton.joint("root", None, JointTransform::IDENTITY);
    let model = ModelBuilder::new("rigid", Arc::new(skeleton.build(&Limits::default())?));
    let add = |model: ModelBuilder, (name, color, mesh)| {
        model.part(name, mesh, painted(name, color), vec![(root, Mat4::IDENTITY)])
    };
    meshes.into_iter().fold(model, add).build(&Limits::default())
}

/// A fan leaps up with both arms raised, and sits for the rest of the lap. The crowd retargets it from a stick figure.
fn wave() -> Result<Clip, AssetError> {
    let mut figure = SkeletonBuilder::new("stick figure");
    let mut add =
        |name: &str, parent, offset| Some(figure.joint(name, parent, JointTransform::from_translation(offset)));
    let hips = add("Hips", None, Vec3::Y * 0.95);
    let spine = add("Spine", hips, Vec3::Y * 0.1);
    add("Head", spine, Vec3::Y * 0.55);
    // Each joint's turn in degrees: sitting, and standing.
    let mut turns = vec![(spine, Vec3::X, [8.0, -6.0])];
    for (side, out) in [("Left", 1.0), ("Right", -1.0)] {
        let thigh = add(&format!("{side}UpLeg"), hips, vec3(0.09 * out, -0.05, 0.0));
        let knee = add(&format!("{side}Leg"), thigh, Vec3::Y * -0.42);
        add(&format!("{side}Foot"), knee, Vec3::Y * -0.41);
        let arm = add(&format!("{side}Arm"), spine, vec3(0.18 * out, 0.38, 0.0));
        let elbow = add(&format!("{side}ForeArm"), arm, Vec3::X * 0.27 * out);
        add(&format!("{side}Hand"), elbow, Vec3::X * 0.26 * out);
        turns.extend([(thigh, Vec3::X, [-86.0, 0.0]), (knee, Vec3::X, [86.0, 0.0])]);
        turns.extend([(arm, Vec3::Z * out, [-78.0, 72.0]), (elbow, Vec3::Y * out, [-135.0, -5.0])]);
    }

    let keys =
        (0..=24_u8).map(|key| (f32::from(key) / 10.0, (f32::from(key) / 24.0 * std::f32::consts::PI).sin().powi(2)));
    let (times, risen): (Vec<_>, Vec<_>) =
        keys.chain([(LAP_SECONDS, 0.0)]).map(|(time, it)| (time, (1.3 * it).min(1.0))).unzip();
    // The hips go round the knees.
    let way =
        risen.iter().map(|risen| vec3(0.0, 0.53, 0.42) + Quat::from_rotation_x((risen - 1.0) * 1.5) * Vec3::Y * 0.42);
    let clip = ClipBuilder::new("the wave", Arc::new(figure.build(&Limits::default())?));
    let clip = clip.translation(0, Interpolation::Linear, times.clone(), way.collect());
    let add_turn = |clip: ClipBuilder, (joint, axis, [sitting, standing]): (Option<usize>, Vec3, [f32; 2])| {
        let turn = |risen: &f32| Quat::from_axis_angle(axis, (sitting + (standing - sitting) * risen).to_radians());
        clip.rotation(joint.unwrap_or_default(), Interpolation::Linear, times.clone(), risen.iter().map(turn).collect())
    };
    turns.into_iter().fold(clip, add_turn).build(&Limits::default(), &mut Vec::new())
}
