//! Who is drawn, and who is spared the work.

use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::*;

use crate::kit::*;

fn sun() -> View {
    View::orthographic(DVec3::new(0.0, 50.0, 0.1), DVec3::ZERO, 60.0, 100.0, [2048; 2]).unwrap().depth_only()
}

#[test]
fn an_avatar_is_posed_only_while_some_view_sees_it() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 20.0));
    assert!(scene.step(DT).joints.is_empty() && !scene.is_drawn(avatar));
    scene.crowd.set_views(&[view_from(0.0, 4.0), sun()]);
    assert_eq!(scene.step(DT).skin_jobs.len(), 1);
    assert!(!scene.is_drawn(avatar) && scene.instance(avatar, 1).is_some());
    scene.crowd.set_views(&[]);
    assert!(scene.step(DT).joints.is_empty() && scene.frame.views.is_empty());
}

#[test]
fn an_avatar_that_comes_into_view_has_a_fresh_pose() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, -200.0));
    for _ in 0..10 {
        scene.crowd.set_views(&[view_from(1e3, 4.0)]);
        scene.step(DT);
        scene.crowd.set_views(&[view_from(0.0, 4.0)]);
        assert!(scene.step(DT).skin_jobs.len() == 1 && scene.is_drawn(avatar));
    }
}

#[test]
fn nothing_in_the_frustum_is_culled() {
    let mut scene = Scene::with(|settings| settings.mesh_detail = false);
    let mut unseen = 0;
    for emote in EMOTES {
        let avatar = scene.add(wearing(&["top_hat"]), at(0.0, 0.0));
        let mut settings = scene.crowd.settings();
        settings.skin_unseen = true;
        scene.crowd.set_settings(settings);
        scene.crowd.play_emote(avatar, EmoteIntent::new(urn(emote))).unwrap();
        scene.settle();
        for frame in 0..400 {
            let transform = at(f64::from(frame % 20) - 10.0, 0.0).with_rotation(Quat::from_rotation_y(frame as f32));
            scene.crowd.set_transform(avatar, transform).unwrap();
            let view = scene.step(0.003).views[0].view;
            let is_on_screen = |vertex: Vec3| {
                let world = transform.to_affine().transform_point3(vertex.as_dvec3());
                let clip = view.to_clip() * (world - view.eye()).as_vec3().extend(1.0);
                clip.truncate().abs().max_element() <= clip.w
            };
            let shows = scene.checker.vertices(scene.crowd.slot(avatar).unwrap()).into_iter().any(is_on_screen);
            assert!(scene.is_drawn(avatar) || !shows, "{emote}, frame {frame}");
            unseen += usize::from(!scene.is_drawn(avatar));
        }
        scene.crowd.despawn(avatar).unwrap();
    }
    assert!(unseen > 400);
}

#[test]
fn the_camera_may_move_within_its_margin_after_the_frame_has_begun() {
    let mut scene = Scene::with(|settings| settings.camera_margin.metres = 4.0);
    let [left, right] = [-4.5, 4.5].map(|x| scene.add(wearing(&[]), at(x, 0.0)));
    scene.crowd.begin(DT);
    scene.crowd.set_views(&[view_from(3.0, 4.0)]);
    let skinned: Vec<_> = scene.finish().skin_jobs.iter().map(|job| job.avatar).collect();
    assert!(scene.is_drawn(right) && !scene.is_drawn(left));
    assert_eq!(skinned, [scene.crowd.slot(right).unwrap()], "what is dropped is not skinned");
}

#[test]
fn hidden_blocked_and_banned_avatars_are_in_no_view() {
    let mut scene = Scene::new();
    scene.crowd.set_views(&[sun(), view_from(0.0, 4.0)]);
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    for visibility in [Visibility::HIDDEN, Visibility::BLOCKED, Visibility::BANNED] {
        scene.crowd.begin(DT);
        scene.crowd.set_visibility(avatar, visibility).unwrap();
        assert!(scene.finish().skin_jobs.is_empty() && scene.crowd.stats().visible == 0);
        assert!(scene.step(DT).joints.is_empty());
        scene.crowd.set_visibility(avatar, Visibility::SHOWN).unwrap();
        assert!(scene.step(DT).views.iter().all(|draw| draw.instances.len() == 1));
    }
}

#[test]
fn a_first_person_avatar_is_in_shadows_and_mirrors_only() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    scene.crowd.set_visibility(avatar, Visibility::FIRST_PERSON).unwrap();
    assert!(scene.step(DT).joints.is_empty());
    scene.crowd.set_views(&[sun(), view_from(0.0, 4.0), view_from(0.0, 5.0)]);
    scene.step(DT);
    assert_eq!([0, 1, 2].map(|view| scene.instance(avatar, view).is_some()), [true, false, true]);
}

/// The radius in centimetres of each ball that a view draws of its one avatar.
fn drawn_balls(scene: &Scene, view: usize) -> Vec<u32> {
    let tables = &scene.checker.tables;
    let [instance] = scene.frame.views[view].instances[..] else { panic!("one avatar is drawn") };
    let meshes =
        tables.avatar(instance.avatar).unwrap().parts.iter().map(|it| &tables.binding(it.binding).unwrap().mesh);
    let drawn = meshes.filter(|mesh| !mesh.triangles(0).is_empty());
    drawn.map(|mesh| (Vec3::from(mesh.vertices()[0].position).length() * 100.0).round() as u32).collect()
}

#[test]
fn a_wearer_sees_their_body_without_its_head_and_as_its_author_chose() {
    let mut scene = Scene::new();
    scene.shop.stock.insert(wearable("visor", Category::Eyewear), visor());
    let eye = DVec3::Y * 1.6;
    scene.crowd.set_views(&[View::perspective(eye, DVec3::Z * 0.1, 1.0, [100; 2]).unwrap(), view_from(0.0, 5.0)]);
    let avatar = scene.add(wearing(&["visor"]), at(0.0, 0.0));
    scene.crowd.set_visibility(avatar, Visibility::FIRST_PERSON_BODY).unwrap();
    assert_eq!(scene.step(DT).skin_jobs.len(), 1);
    assert_eq!(drawn_balls(&scene, 0), [22, 20, 14, 2, 16, 30, 40]);
    assert_eq!(drawn_balls(&scene, 1), [15, 22, 20, 14, 2, 16, 15, 20, 30, 50]);
    assert_eq!((scene.frame.views[0].instances[0].opacity, scene.crowd.stats().avatars), (1.0, 1));

    scene.crowd.dress(avatar, wearing(&["cap", "boots"])).unwrap();
    scene.crowd.resend();
    scene.settle();
    assert_eq!(drawn_balls(&scene, 0), [22, 20, 14, 2, 18]);
    assert!(scene.step(DT).commands.is_empty());
    scene.crowd.despawn(avatar).unwrap();
    scene.step(DT);
    scene.assert_empty();
}

#[test]
fn a_hiding_area_hides_all_in_its_turned_box_but_the_excluded() {
    let mut scene = Scene::new();
    let [inside, excluded, outside] =
        [(0.0, -3.0), (0.0, -1.0), (2.0, 0.0)].map(|(x, z)| scene.add(wearing(&[]), at(x, z)));
    let area = HidingArea::new(DVec3::ZERO, Vec3::new(8.0, 1.0, 1.0)).with_rotation(Quat::from_rotation_y(1.57));
    scene.crowd.set_hiding_areas(vec![area.excluding([excluded])]);
    scene.step(DT);
    assert_eq!([inside, excluded, outside].map(|avatar| scene.is_drawn(avatar)), [false, true, true]);
}

#[test]
fn an_avatar_fades_as_the_camera_nears_its_head() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    for (distance, expected) in [(0.5, Some(1.0)), (0.335, Some(0.5)), (0.2, None)] {
        let head = DVec3::Y * 1.6;
        scene.crowd.set_views(&[View::perspective(head + DVec3::Z * distance, head, 1.0, [100; 2]).unwrap(), sun()]);
        scene.step(DT);
        assert_eq!(scene.instance(avatar, 0).map(|instance| (instance.opacity * 1e3).round() / 1e3), expected);
        assert_eq!(scene.instance(avatar, 1).unwrap().opacity, 1.0, "its shadow stays");
    }
}

#[test]
fn an_avatar_far_from_the_origin_gives_the_same_frames() {
    let frames = [0.0, 1e5].map(|x| {
        let mut scene = Scene::new();
        scene.crowd.set_views(&[view_from(x, 4.0)]);
        let avatar = scene.crowd.spawn(wearing(&["ponytail"]), at(x, 0.0)).unwrap();
        scene.crowd.set_seed(avatar, 1).unwrap();
        scene.settle();
        for frame in 0..10 {
            scene.crowd.set_transform(avatar, at(x + f64::from(frame) / 256.0, 0.0)).unwrap();
            scene.step(DT);
        }
        (scene.instance(avatar, 0).unwrap(), scene.frame.joints, scene.frame.views[0].view.to_clip())
    });
    assert_eq!(frames[0], frames[1]);
}

#[test]
fn a_cut_after_the_frame_has_begun_shows_everybody_in_the_detail_that_it_needs() {
    let mut scene = Scene::new();
    let [here, there] = [0.0, 500.0].map(|x| scene.add(wearing(&["ponytail"]), at(x, 0.0)));
    let fine = scene.crowd.parts(here).unwrap()[0].level;
    assert!(scene.crowd.parts(there).unwrap()[0].level > fine);
    scene.crowd.begin(DT);
    scene.crowd.set_views(&[view_from(500.0, 4.0)]);
    assert_eq!(scene.finish().skin_jobs.len(), 1);
    assert!(scene.is_drawn(there) && !scene.is_drawn(here));
    assert_eq!(scene.crowd.parts(there).unwrap()[0].level, fine);
}

#[test]
fn an_avatar_that_a_modifier_carries_into_view_is_drawn() {
    let mut scene = Scene::new();
    let avatar = scene.add(wearing(&["cap"]), at(30.0, 0.0));
    let carry = |x: f32| {
        PoseModifier::new(move |pose| {
            let mut root = pose.local(0);
            (root.translation.x, root.scale) = (x, Vec3::splat(2.0));
            pose.set_local(0, root);
        })
    };
    scene.crowd.set_pose_modifier(avatar, Some(carry(-30.0))).unwrap();
    scene.step(DT);
    assert!(scene.is_drawn(avatar));
    assert_eq!(scene.crowd.pick(DVec3::new(0.0, 2.0, 4.0), DVec3::NEG_Z).map(|hit| hit.avatar), Some(avatar));
    scene.crowd.set_pose_modifier(avatar, Some(carry(0.0))).unwrap();
    assert!(scene.step(DT).skin_jobs.is_empty() && !scene.is_drawn(avatar));
    scene.crowd.set_pose_modifier(avatar, Some(PoseModifier::new(|_| {}).with_margin(0.0))).unwrap();
    assert!(scene.step(DT).joints.is_empty(), "a margin spares the pose");
}
