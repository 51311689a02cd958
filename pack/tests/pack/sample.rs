//! A few tiny items that use every part of the format. `v1.throng` is their pack, and must never be written again.

use std::sync::Arc;

use throng_core::glam::{Mat4, Quat, Vec2, Vec3};
use throng_core::*;

use crate::kit::urn;

pub(crate) const V1: &[u8] = include_bytes!("v1.throng");

fn texture(shade: u8) -> Arc<Texture> {
    Arc::new(TextureBuilder::new("plain", 1, 1, vec![shade, 90, 0, 200]).build(&Limits::default()).unwrap())
}

fn skeleton() -> Arc<Skeleton> {
    let (mut skeleton, up) = (SkeletonBuilder::new("figure"), JointTransform::from_translation(Vec3::Y * 0.5));
    let hips = skeleton.joint("Hips", None, up);
    let [head, twist] = ["Head", "Twist"].map(|name| skeleton.joint(name, Some(hips), up));
    let tail = skeleton.joint("Tail", Some(head), up);
    skeleton.bone(Bone::Hips, hips);
    skeleton.constraint(Constraint::new(twist, head, ConstraintKind::Roll(Vec3::Y), 0.5));
    let mut link = SpringLink::new(SpringSettings::default(), Vec3::Y);
    link.colliders.push(skeleton.collider(Collider::new(head, [Vec3::ZERO; 2], 0.1, ColliderKind::Outside)));
    skeleton.spring(tail, link);
    Arc::new(skeleton.build(&Limits::default()).unwrap())
}

fn clip() -> Arc<Clip> {
    let (times, turns) = (vec![0.0, 1.0], [Quat::IDENTITY, Quat::from_xyzw(0.6, 0.0, 0.0, 0.8)]);
    let clip = ClipBuilder::new("nod", skeleton())
        .rotation(1, Interpolation::Linear, times.clone(), turns.into())
        .translation(0, Interpolation::CubicSpline, vec![0.5], vec![Vec3::Y; 3])
        .morph("face", "grin", Interpolation::Step, times.clone(), &[0.0, 1.0])
        .gaze(Interpolation::Linear, times, &turns);
    Arc::new(clip.build(&Limits::default(), &mut Vec::new()).unwrap())
}

fn model() -> Model {
    let corners = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    let uvs: Vec<_> = corners.iter().map(|&[x, y, _]| [x, y]).collect();
    let mesh = MeshBuilder::new("quad", corners)
        .indices(vec![0, 1, 2, 0, 2, 3])
        .uvs(uvs.clone())
        .second_uvs(uvs)
        .colors(vec![[1.0, 0.5, 1.0, 1.0]; 4])
        .influences(2, vec![0, 1, 0, 1, 1, 2, 2, 0], vec![0.5; 8])
        .morph_target(&[[0.0, 0.0, 0.25]; 4], &[], &[]);
    let (mut material, mut toon) = (Material::new("cloth"), Toon::default());
    toon.shade_map = Some(texture(2).into());
    (material.base_map, material.normal_map) = (Some(texture(1).into()), Some(texture(2).into()));
    (material.alpha, material.toon) = (AlphaMode::Mask(0.5), Some(toon.into()));
    material.paint =
        Some(Paint::new(&["team"], None).with_print(Print::new("number", texture(1).into(), [2, 2])).into());
    let mut happy = Expression::new("happy");
    happy.binds = vec![
        (0, ExpressionBind::Morph { target: 0, weight: 1.0 }),
        (0, ExpressionBind::Color(MaterialColor::Shade, [0.5; 4])),
        (0, ExpressionBind::Uv { scale: Vec2::ONE, offset: Vec2::X }),
    ];
    let mut licence = Licence::new("figure");
    licence.allowed.push(LicenceUse::Modification);
    let model = ModelBuilder::new("figure", skeleton())
        .part("face", mesh, material.into(), [0, 1, 3].map(|joint| (joint, Mat4::IDENTITY)).into())
        .morph_names(MorphNames::new("face", [("grin".into(), 0.25)]))
        .first_person(FirstPerson::Both)
        .expression(happy)
        .look_at(LookAt::new(1))
        .clip(clip())
        .spring("Tail", SpringSettings::default())
        .warning("it is flat");
    model.build(&Limits::default()).unwrap().with_licence(Some(licence))
}

pub(crate) fn source() -> MemorySource {
    let (source, hat) = (MemorySource::new(), Wearable::new(Category::Hat).with_hides([Category::Hair]));
    source.insert(Item::wearable(BodyShape::Male.urn(), Wearable::new(Category::BodyShape)), model());
    source
        .insert(Item::wearable(urn("hat"), hat).with_representations([Representation::new(BodyShape::Male)]), model());
    source.insert(Item::wearable(urn("eyes"), Wearable::new(Category::Eyes)), Face::new(texture(3), Some(texture(1))));
    source.insert(
        Item::emote(urn("nod"), true),
        Emote::new(clip(), true).with_prop(model().into(), clip()).with_sound(*b"OggS"),
    );
    source
}

pub(crate) fn cast() -> [(AvatarShape, Urn); 1] {
    [(AvatarShape::default().with_wearables(["hat", "eyes"].map(urn)), urn("nod"))]
}
