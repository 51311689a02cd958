//! A wardrobe built in code, so that the examples need neither files nor `throng-content`.

use std::f32::consts::PI;
use std::sync::Arc;

use throng_core::glam::{Mat4, Quat, Vec3, vec3};
use throng_core::{
    AlphaMode, AvatarShape, BodyShape, Category, Clip, ClipBuilder, Color, Crowd, Emote, Gait, Interpolation, Item,
    JointTransform, Limits, Material, MemorySource, MeshBuilder, Model, ModelBuilder, Playback, Settings, Skeleton,
    SkeletonBuilder, Urn, Wearable,
};

use super::result::Result;

/// Each joint's name and place. All hang from the first.
const JOINTS: [(&str, Vec3); 4] = [
    ("root", Vec3::ZERO),
    ("neck", vec3(0.0, 1.35, 0.0)),
    ("left_arm", vec3(0.3, 1.25, 0.0)),
    ("right_arm", vec3(-0.3, 1.25, 0.0)),
];

/// In linear light.
const SHIRTS: [[f32; 3]; 5] =
    [[0.8, 0.03, 0.03], [0.05, 0.25, 0.8], [0.9, 0.55, 0.03], [0.05, 0.5, 0.2], [0.45, 0.1, 0.6]];
const SKINS: [Color; 3] = [Color::new(1.0, 0.84, 0.7), Color::new(0.8, 0.6, 0.46), Color::new(0.52, 0.35, 0.24)];

/// An ellipsoid that follows one joint: the joint, the centre and the radii.
type Blob = (usize, Vec3, Vec3);

/// An empty crowd whose source has a body, shirts, a see-through visor and a cheer.
pub(crate) fn crowd() -> Result<Crowd> {
    let mut skeleton = SkeletonBuilder::new("figure");
    for (index, (name, place)) in JOINTS.into_iter().enumerate() {
        skeleton.joint(name, (index > 0).then_some(0), JointTransform::from_translation(place));
    }
    let skeleton = Arc::new(skeleton.build(&Limits::default())?);

    let source = MemorySource::new();
    let wear = |urn, category, parts: &[(Material, &[Blob])]| -> Result {
        source.insert(Item::wearable(urn, Wearable::new(category)), model(&skeleton, parts)?);
        Ok(())
    };
    let head = (1, vec3(0.0, 1.56, 0.0), Vec3::splat(0.21));
    let arm = |joint: usize| (joint, JOINTS[joint].1 - 0.26 * Vec3::Y, vec3(0.07, 0.33, 0.07));
    let leg = |x| (0, vec3(x, 0.42, 0.0), vec3(0.11, 0.43, 0.11));
    // A material with "skin" in its name takes each avatar's skin colour.
    let (skin, trousers) = (Material::new("skin"), plain([0.06, 0.07, 0.14]));
    let body = [(skin, &[head, arm(2), arm(3)][..]), (trousers, &[leg(0.12), leg(-0.12)])];
    wear(BodyShape::Male.urn(), Category::BodyShape, &body)?;
    for (index, color) in SHIRTS.into_iter().enumerate() {
        let chest = (0, vec3(0.0, 1.02, 0.0), vec3(0.29, 0.39, 0.2));
        wear(urn(&format!("shirt{index}")), Category::UpperBody, &[(plain(color), &[chest])])?;
    }
    let mut glass = Material::new("glass");
    (glass.base_color, glass.alpha) = ([0.0, 0.1, 0.5, 0.8], AlphaMode::Blend);
    wear(urn("visor"), Category::Eyewear, &[(glass, &[(1, vec3(0.0, 1.59, 0.12), vec3(0.19, 0.08, 0.14))])])?;
    source.insert(Item::emote(urn("cheer"), true), Emote::new(Arc::new(cheer_clip(skeleton)?), true));

    let mut settings = Settings::default();
    settings.locomotion[Gait::Idle] = urn("cheer");
    settings.gvb_vertices = 1 << 16;
    Ok(Crowd::new(Arc::new(source), settings))
}

/// The first has a red shirt.
pub(crate) fn outfit(index: usize) -> AvatarShape {
    AvatarShape::new(BodyShape::Male)
        .with_skin_color(SKINS[index % SKINS.len()])
        .with_wearables([urn(&format!("shirt{}", index % SHIRTS.len())), urn("visor")])
}

/// The arms are down at its start, and up a second later.
pub(crate) fn cheer(start: f32) -> Option<Playback> {
    Some(Playback::emote(urn("cheer")).at(start))
}

fn urn(name: &str) -> Urn {
    Urn::new(&format!("urn:example:{name}")).expect("the name is a valid URN")
}

fn plain([red, green, blue]: [f32; 3]) -> Material {
    let mut material = Material::new("cloth");
    material.base_color = [red, green, blue, 1.0];
    material
}

fn model(skeleton: &Arc<Skeleton>, parts: &[(Material, &[Blob])]) -> Result<Model> {
    let mut model = ModelBuilder::new("figure", skeleton.clone());
    for (material, blobs) in parts {
        let inverse_binds = JOINTS.iter().map(|&(_, place)| Mat4::from_translation(-place)).enumerate().collect();
        model = model.part(&material.name, mesh(blobs), Arc::new(material.clone()), inverse_binds);
    }
    Ok(model.build(&Limits::default())?)
}

fn mesh(blobs: &[Blob]) -> MeshBuilder {
    const RINGS: u32 = 12;
    const SIDES: u32 = 20;
    let (mut positions, mut normals, mut joints, mut indices) = (vec![], vec![], vec![], vec![]);
    for &(joint, centre, radii) in blobs {
        let first = positions.len() as u32;
        for (ring, side) in (0..=RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
            let turn = Quat::from_rotation_y(2.0 * PI * side as f32 / SIDES as f32);
            let direction = turn * Quat::from_rotation_x(PI * ring as f32 / RINGS as f32) * Vec3::Y;
            positions.push((centre + radii * direction).to_array());
            normals.push((direction / radii).normalize().to_array());
            joints.push(joint as u16);
            if ring < RINGS {
                let [here, next] = [side, (side + 1) % SIDES].map(|side| first + ring * SIDES + side);
                indices.extend([here, here + SIDES, next, next, here + SIDES, next + SIDES]);
            }
        }
    }
    let weights = vec![1.0; joints.len()];
    MeshBuilder::new("blobs", positions).normals(normals).indices(indices).influences(1, joints, weights)
}

fn cheer_clip(skeleton: Arc<Skeleton>) -> Result<Clip> {
    let mut clip = ClipBuilder::new("cheer", skeleton);
    for (joint, angles) in [(1, [0.0, 0.2, 0.0]), (2, [0.2, 2.7, 0.2]), (3, [-0.2, -2.7, -0.2])] {
        let keys = angles.map(Quat::from_rotation_z).into();
        clip = clip.rotation(joint, Interpolation::Linear, vec![0.0, 1.0, 2.0], keys);
    }
    Ok(clip.build(&Limits::default(), &mut Vec::new())?)
}
