//! A figure of balls on a small skeleton, with clothes and clips.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::{Arc, LazyLock};

use throng_core::glam::{Mat4, Quat, Vec3};
use throng_core::*;

/// Each joint's name, parent and offset in metres. The finger is small enough for the reduced tier to leave out.
const JOINTS: [(&str, Option<usize>, [f32; 3]); 8] = [
    ("Armature", None, [0.0; 3]),
    ("Avatar_Hips", Some(0), [0.0, 1.0, 0.0]),
    ("Avatar_Spine", Some(HIPS), [0.0, 0.2, 0.0]),
    ("Avatar_Head", Some(SPINE), [0.0, 0.4, 0.0]),
    ("Avatar_RightArm", Some(SPINE), [-0.2, 0.2, 0.0]),
    ("Avatar_RightHand", Some(ARM), [-0.5, 0.0, 0.0]),
    ("Avatar_RightHandIndex1", Some(HAND), [-0.15, 0.0, 0.0]),
    ("Avatar_LeftFoot", Some(HIPS), [0.1, -0.8, 0.0]),
];
const HIPS: usize = 1;
const SPINE: usize = 2;
const HEAD: usize = 3;
const ARM: usize = 4;
const HAND: usize = 5;
const FINGER: usize = 6;
const FOOT: usize = 7;

pub(crate) const SOUND: &[u8] = b"OggS";
pub(crate) const WEARABLES: [&str; 7] = ["cap", "top_hat", "shirt", "coat", "boots", "ponytail", "blue_eyes"];
pub(crate) const EMOTES: [&str; 5] = ["wave", "dance", "juggle", "leap", "statue"];

pub(crate) fn urn(name: &str) -> Urn {
    Urn::new(name).unwrap()
}

pub(crate) fn wearing(items: &[&str]) -> AvatarShape {
    AvatarShape::new(BodyShape::Male).with_wearables(items.iter().copied().map(urn))
}

fn joints(size: f32) -> SkeletonBuilder {
    let mut builder = SkeletonBuilder::new("figure");
    for (name, parent, offset) in JOINTS {
        builder.joint(name, parent, JointTransform::from_translation(Vec3::from(offset) * size));
    }
    builder
}

fn built(joints: SkeletonBuilder) -> Arc<Skeleton> {
    Arc::new(joints.build(&Limits::default()).unwrap())
}

fn ball(radius: f32) -> MeshBuilder {
    const RINGS: u32 = 8;
    let point = |index: u32| {
        let (down, round) = (PI * (index / RINGS) as f32 / RINGS as f32, TAU * (index % RINGS) as f32 / RINGS as f32);
        (Vec3::new(down.sin() * round.cos(), down.cos(), down.sin() * round.sin()) * radius).to_array()
    };
    let quad = |corner: u32| {
        let next = corner - corner % RINGS + (corner + 1) % RINGS;
        [corner, next, corner + RINGS, next, next + RINGS, corner + RINGS]
    };
    MeshBuilder::new("ball", (0..RINGS * (RINGS + 1)).map(point).collect())
        .indices((0..RINGS * RINGS).flat_map(quad).collect())
}

pub(crate) fn texture(shade: u8) -> Arc<Texture> {
    Arc::new(TextureBuilder::new("plain", 1, 1, vec![shade, 0, 0, 255]).build(&Limits::default()).unwrap())
}

fn painted(shade: u8) -> Material {
    let mut material = Material::new("cloth");
    material.base_map = Some(texture(shade).into());
    material
}

/// A ball around each of these joints.
fn balls(skeleton: Arc<Skeleton>, parts: &[(&str, usize, f32)], material: Material) -> ModelBuilder {
    let material = Arc::new(material);
    parts.iter().fold(ModelBuilder::new("balls", skeleton), |model, &(name, joint, radius)| {
        model.part(name, ball(radius), material.clone(), vec![(joint, Mat4::IDENTITY)])
    })
}

fn finished(model: ModelBuilder) -> Model {
    model.build(&Limits::default()).unwrap()
}

fn body(size: f32) -> Model {
    let parts = [
        ("Head", HEAD, 0.15),
        ("uBody", SPINE, 0.22),
        ("lBody", HIPS, 0.2),
        ("Hands", HAND, 0.14),
        ("Finger", FINGER, 0.02),
        ("Feet", FOOT, 0.16),
        ("Mask_Eyes", HEAD, 0.151),
    ];
    finished(balls(built(joints(size)), &parts, Material::new("skin")))
}

pub(crate) fn hat(radius: f32, shade: u8) -> Model {
    finished(balls(built(joints(1.0)), &[("hat", HEAD, radius)], painted(shade)))
}

/// A ball for each rule of first person: on the head, or with `FirstPersonOnly` on the hand.
pub(crate) fn visor() -> Model {
    use FirstPerson::*;
    let parts = [(Auto, HEAD, 0.2), (Both, HEAD, 0.3), (FirstPersonOnly, HAND, 0.4), (ThirdPersonOnly, HAND, 0.5)];
    finished(parts.into_iter().fold(ModelBuilder::new("visor", built(joints(1.0))), |model, (rule, joint, radius)| {
        model.part(format!("{rule:?}"), ball(radius), Arc::default(), vec![(joint, Mat4::IDENTITY)]).first_person(rule)
    }))
}

/// A hat whose texture is 1,024 texels a side.
pub(crate) fn fine_hat() -> Model {
    let texture = TextureBuilder::new("fine", 1024, 1024, vec![255; 4 << 20]).build(&Limits::default());
    let mut material = Material::new("felt");
    material.base_map = Some(Arc::new(texture.unwrap()).into());
    finished(balls(built(joints(1.0)), &[("hat", HEAD, 0.2)], material))
}

fn ponytail() -> Model {
    let mut skeleton = joints(1.0);
    let back = JointTransform::from_translation(Vec3::NEG_Z * 0.2);
    let root = skeleton.joint("Tail", Some(HEAD), back);
    let tip = skeleton.joint("Tail_Tip", Some(root), back);
    let model = balls(built(skeleton), &[("tail", tip, 0.05)], Material::new("hair"));
    finished(model.spring("Tail", SpringSettings::default()))
}

fn clip(name: &str, keys: impl FnOnce(ClipBuilder) -> ClipBuilder) -> Arc<Clip> {
    Arc::new(keys(ClipBuilder::new(name, built(joints(1.0)))).build(&Limits::default(), &mut Vec::new()).unwrap())
}

/// Holds the foot `reach` metres ahead, so that a test can read which clip plays, and sways the hips for a second.
fn gait(reach: f32) -> Emote {
    let sway = [0.0, 0.05, 0.0].map(Quat::from_rotation_y);
    let clip = clip("gait", |clip| {
        let clip = clip.translation(FOOT, Interpolation::Linear, vec![0.0], vec![Vec3::new(0.1, -0.8, reach)]);
        clip.rotation(SPINE, Interpolation::Linear, vec![0.0, 0.5, 1.0], sway.into())
    });
    Emote::new(clip, true)
}

/// Raises the arm from level to upright, and holds the foot half a metre behind.
pub(crate) fn raise(seconds: f32) -> Arc<Clip> {
    let turns = vec![Quat::IDENTITY, Quat::from_rotation_z(-FRAC_PI_2)];
    clip("raise", |clip| {
        let clip = clip.translation(FOOT, Interpolation::Linear, vec![0.0], vec![Vec3::new(0.1, -0.8, -0.5)]);
        clip.rotation(ARM, Interpolation::Linear, vec![0.0, seconds], turns)
    })
}

/// Takes the hips 1.3 m ahead in two seconds.
pub(crate) fn crawl() -> Arc<Clip> {
    let way = vec![Vec3::Y, Vec3::new(0.0, 1.0, 1.3)];
    clip("crawl", |clip| clip.translation(HIPS, Interpolation::Linear, vec![0.0, 2.0], way))
}

/// Its ball flies five metres ahead in a second.
fn juggle() -> Emote {
    let mut skeleton = SkeletonBuilder::new("prop");
    let joint = skeleton.joint("Ball", None, JointTransform::IDENTITY);
    let skeleton = built(skeleton);
    let flight = ClipBuilder::new("flight", skeleton.clone())
        .translation(joint, Interpolation::Linear, vec![0.0, 1.0], vec![Vec3::Y, Vec3::new(0.0, 1.0, 5.0)])
        .build(&Limits::default(), &mut Vec::new());
    let model = finished(balls(skeleton, &[("prop", joint, 0.1)], painted(9)));
    Emote::new(raise(1.0), false).with_prop(model.into(), flight.unwrap().into()).with_sound(SOUND)
}

/// Moves and turns the root, from a late first key.
fn leap() -> Emote {
    let clip = clip("leap", |clip| {
        let clip = clip.translation(0, Interpolation::Linear, vec![0.5, 1.0], vec![Vec3::X, Vec3::X * 4.0]);
        clip.rotation(0, Interpolation::Linear, vec![0.5], vec![Quat::from_rotation_y(1.0)])
    });
    Emote::new(clip, false)
}

fn statue() -> Emote {
    let upright = vec![Quat::from_rotation_z(-FRAC_PI_2)];
    Emote::new(clip("statue", |clip| clip.rotation(ARM, Interpolation::Linear, vec![0.0], upright)), false)
}

pub(crate) fn wearable(name: &str, category: Category) -> Item {
    Item::wearable(urn(name), Wearable::new(category))
}

pub(crate) static CATALOG: LazyLock<Vec<(Item, Asset)>> = LazyLock::new(|| {
    let garment = |parts, shade| finished(balls(built(joints(1.0)), parts, painted(shade))).into();
    let eyes = |shade| Face::new(texture(shade), None).into();
    let worn = |urn, category, asset| (Item::wearable(urn, Wearable::new(category)), asset);
    let played = |urn, emote: Emote| (Item::emote(urn, emote.looping), emote.into());
    let top_hat = Item::wearable(urn("top_hat"), Wearable::new(Category::Hat).with_hides([Category::Hair]));
    let mut catalog = vec![
        worn(BodyShape::Male.urn(), Category::BodyShape, body(1.0).into()),
        worn(BodyShape::Female.urn(), Category::BodyShape, body(0.9).into()),
        worn(BodyShape::Male.default_face(FaceFeature::Eyes), Category::Eyes, eyes(1)),
        worn(urn("blue_eyes"), Category::Eyes, eyes(2)),
        worn(urn("cap"), Category::Hat, hat(0.17, 3).into()),
        (top_hat, hat(0.6, 4).into()),
        worn(urn("shirt"), Category::UpperBody, garment(&[("shirt", SPINE, 0.24)], 5)),
        worn(urn("coat"), Category::UpperBody, garment(&[("coat", SPINE, 0.3), ("sleeve", ARM, 0.1)], 6)),
        worn(urn("boots"), Category::Feet, garment(&[("boot", FOOT, 0.18)], 5)),
        worn(urn("ponytail"), Category::Hair, ponytail().into()),
        played(urn("wave"), Emote::new(raise(1.0), false)),
        played(urn("dance"), Emote::new(raise(2.0), true).with_sound(SOUND)),
        played(urn("juggle"), juggle()),
        played(urn("leap"), leap()),
        played(urn("statue"), statue()),
    ];
    let gaits = [Gait::Idle, Gait::Walk, Gait::Jog, Gait::Run, Gait::Jump, Gait::Fall]
        .map(Gait::clip)
        .into_iter()
        .zip([0.0, 0.1, 0.2, 0.3, 0.4, 0.5]);
    catalog.extend(gaits.map(|(urn, reach)| played(urn, gait(reach))));
    catalog
});
