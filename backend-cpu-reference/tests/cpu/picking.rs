//! A ray finds the avatar whose pixels are under it.

use std::sync::Arc;

use throng_content::{BuiltinSource, FolderSource, Importer, RandomOutfits};
use throng_core::glam::{DVec3, Mat4, Quat};
use throng_core::*;
use throng_cpu::CpuBackend;

use crate::bodies::bodies;

const SIZE: [u32; 2] = [480, 360];

fn picture(crowd: &mut Crowd) -> Vec<[u8; 4]> {
    let mut backend = CpuBackend::new();
    crowd.resend();
    backend.execute(crowd.update(0.0)).unwrap();
    backend.read_picture(0).unwrap().pixels().to_vec()
}

/// Rays go through the middles of some pixels. One that is half covered may be hit or not.
fn check(name: &str, crowd: &mut Crowd, avatars: &[Avatar], view: View) {
    crowd.set_views(&[view]);
    crowd.settle();
    let show = |crowd: &mut Crowd, only: Option<Avatar>| {
        for &avatar in avatars {
            let is_shown = only.is_none_or(|only| only == avatar);
            crowd.set_visibility(avatar, if is_shown { Visibility::SHOWN } else { Visibility::HIDDEN }).unwrap();
        }
        picture(crowd)
    };
    let alone: Vec<_> = avatars.iter().map(|&avatar| show(crowd, Some(avatar))).collect();
    let all = show(crowd, None);
    let [mut hits, mut on_empty, mut wrong, mut filled, mut missed] = [0; 5];
    for index in (0..all.len()).step_by(37).filter(|&index| !(120..136).contains(&all[index][3])) {
        let (origin, direction) = view.ray([index as u32 % SIZE[0], index as u32 / SIZE[0]].map(|it| it as f32 + 0.5));
        let (hit, is_filled) = (crowd.pick(origin, direction), all[index][3] > 127);
        let shows = |number: usize| alone[number][index] == all[index] && all[index][3] == 255;
        let number = hit.and_then(|hit| avatars.iter().position(|&it| it == hit.avatar));
        wrong += u32::from(number.is_some_and(|number| !shows(number) && (0..avatars.len()).any(shows)));
        (hits, on_empty) = (hits + u32::from(hit.is_some()), on_empty + u32::from(hit.is_some() && !is_filled));
        (filled, missed) = (filled + u32::from(is_filled), missed + u32::from(is_filled && hit.is_none()));
    }
    let report = format!("{name}: of {hits} hits, {on_empty} on empty pixels and {wrong} wrong; {missed} missed");
    assert!(filled > 150 && 50 * (on_empty + wrong) <= hits && 50 * missed <= filled, "{report}");
}

fn check_wardrobe(name: &str, source: Arc<dyn AssetSource>) {
    let outfits = RandomOutfits::new(&source.catalog().unwrap());
    let mut crowd = Crowd::new(source, Settings::default());
    let avatars = [0, 1, 2, 3, 4, 5].map(|index| {
        let place = Transform::at(DVec3::new(index as f64 * 0.6 - 1.5, 0.0, (index % 3) as f64 * -0.8));
        let avatar = crowd.spawn(outfits.avatar(5, index), place.with_rotation(Quat::from_rotation_y(index as f32)));
        let playback = outfits.emote(5, index).map(|emote| Playback::emote(emote).at(1.0));
        avatar.inspect(|&avatar| crowd.set_playback(avatar, playback).unwrap()).unwrap()
    });
    for distance in [3.0, 8.0] {
        let view = View::perspective(DVec3::new(0.0, 1.6, distance), DVec3::Y, 0.8, SIZE).unwrap();
        check(&format!("{name} from {distance} m"), &mut crowd, &avatars, view);
    }
}

#[test]
fn picks_match_the_pictures_of_both_wardrobes() {
    check_wardrobe("built-in", Arc::new(BuiltinSource::new(&Importer::default())));
    let Some(corpus) = throng_test_kit::corpus() else { return };
    check_wardrobe("corpus", Arc::new(FolderSource::open(corpus.join("decentraland"), &Importer::default()).unwrap()));
}

#[test]
fn picks_match_the_picture_of_every_rig_and_name_the_bone() {
    for mut body in bodies() {
        let (ahead, size) = (body.towards([0.0, 0.0, 1.0]), body.size);
        let middle = body.transform.position + DVec3::Y * 0.6 * size;
        let view = View::orthographic(middle + ahead * 9.0, middle, 1.5 * size as f32, 20.0, SIZE).unwrap();
        check(body.name, &mut body.crowd, &[body.avatar], view);

        let shin = body.at(Bone::LeftLowerLeg).lerp(body.at(Bone::LeftFoot), 0.55);
        let hit = body.crowd.pick(shin + ahead * 5.0, -ahead).unwrap();
        assert!(
            hit.bone == Some(Bone::LeftLowerLeg) && hit.point.distance(shin) < 0.15 * size,
            "{}: {hit:?}",
            body.name
        );
    }
}

#[test]
fn an_attachment_sits_alike_on_every_rig_and_is_picked_where_its_alpha_shows() {
    let limits = Limits::default();
    let mut skeleton = SkeletonBuilder::new("flag");
    // The name of a body's joint means nothing to an attachment.
    let root = skeleton.joint("Avatar_Hips", None, JointTransform::IDENTITY);
    let texels = (0..64).flat_map(|index| [255, 0, 0, if index % 8 < 4 { 255 } else { 0 }]).collect();
    let mut material = Material::new("cloth");
    (material.alpha, material.double_sided) = (AlphaMode::Mask(0.5), true);
    material.base_map =
        Some(Arc::new(TextureBuilder::new("half", 8, 8, texels).build(&limits).unwrap().compressed()).into());
    let corners = vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let mesh = MeshBuilder::new("flag", corners.iter().map(|&[x, y]| [x, y, 0.0]).collect());
    let flag = ModelBuilder::new("flag", Arc::new(skeleton.build(&limits).unwrap())).part(
        "cloth",
        mesh.uvs(corners).indices(vec![0, 1, 2, 0, 2, 3]),
        material.into(),
        vec![(root, Mat4::IDENTITY)],
    );
    let flag = Attachment::model(Arc::new(flag.build(&limits).unwrap()), Bone::Head);
    let offset = Transform::at(DVec3::Y * 4.0).with_rotation(Quat::from_rotation_y(0.5)).with_scale(2.0);
    for mut body in bodies() {
        body.crowd.set_attachments(body.avatar, [flag.clone().with_offset(offset)]).unwrap();
        body.crowd.settle();
        let to_world = body.crowd.attach_point(body.avatar, AttachPoint::Head).unwrap() * offset.to_affine();
        let [solid, clear] = [0.25, 0.75].map(|x| to_world.transform_point3(DVec3::new(x, 0.5, 0.0)));
        let pick = |point: DVec3| body.crowd.pick(point + to_world.matrix3.z_axis, -to_world.matrix3.z_axis);
        let hit = pick(solid).unwrap();
        assert!(hit.point.distance(solid) < 0.002 && hit.bone == Some(Bone::Head), "{}: {hit:?}", body.name);
        assert_eq!(pick(clear), None, "{}", body.name);
    }
}
