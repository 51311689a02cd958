//! Hosts can list avatars, and read back whatever they set.

use throng_core::glam::{DVec3, Vec3};
use throng_core::*;

use crate::kit::*;

#[test]
fn avatars_are_listed_from_their_spawning_to_their_despawning() {
    let mut scene = Scene::new();
    let first = scene.add(wearing(&[]), at(0.0, 0.0));
    let second = scene.crowd.spawn(Profile::new("her", wearing(&[])), at(1.0, 0.0)).unwrap();
    assert_eq!(scene.crowd.avatars(), [first, second]);
    scene.crowd.despawn(first).unwrap();
    assert_eq!(scene.crowd.avatars(), [second]);
    assert_eq!(scene.crowd.inputs(first).err(), Some(CrowdError::StaleAvatar));
}

#[test]
fn every_input_reads_back_before_any_frame_and_from_saved_state() {
    let (mut scene, red) = (Scene::new(), Color::new(1.0, 0.0, 0.0));
    let (crowd, profile) = (&mut scene.crowd, Profile::new("her", wearing(&["cap"])));
    let avatar = crowd.spawn(profile.clone(), at(1.0, 2.0)).unwrap();
    let wave = Playback::emote(urn("wave")).at(0.2).with_speed(2.0).with_fade(0.1).looping(true).starting_at(3.0);
    let (motion, ik, highlight) =
        (Motion::new(Vec3::X, false), Ik::new().looking_at(DVec3::Y), Highlight::fill(red, 0.5));
    let outcomes = [
        crowd.set_motion(avatar, motion),
        crowd.set_seed(avatar, 7),
        crowd.set_course(avatar, Some(Course::path([DVec3::ZERO, DVec3::X], 1.5).looping().starting_at(1.0))),
        crowd.set_playback(avatar, Some(wave.clone())),
        crowd.set_layers(avatar, [AnimationLayer::new(wave)]),
        crowd.set_layer_weights(0, [(avatar, 0.25)]),
        crowd.set_time_scale(avatar, 0.5),
        crowd.set_root_motion(avatar, Some(RootMotion::Given)),
        crowd.set_locomotion(avatar, Some(GaitClips::default())),
        crowd.set_cues(avatar, Some(Cues::new().with_footsteps().with_marker(urn("wave"), 0.5, "top"))),
        crowd.set_ik(avatar, Some(ik)),
        crowd.set_face(avatar, Some(FacePose::new().with_morph("grin", 0.3).with_gaze(Gaze::Off))),
        crowd.set_attachments(avatar, [Attachment::item(urn("cap"), Bone::Head).with_offset(at(0.1, 0.0))]),
        crowd.set_hidden_parts(avatar, HiddenParts::new().named("hat")),
        crowd.set_palette(avatar, Palette::new().with_color("shirt", red).with_print("number", 9)),
        crowd.set_highlight(avatar, Some(highlight)),
        crowd.set_visibility(avatar, Visibility::BANNED),
        crowd.set_pose_modifier(avatar, Some(PoseModifier::new(|_| {}))),
    ];
    outcomes.into_iter().for_each(Result::unwrap);
    assert!(crowd.inputs(avatar).unwrap().modifier.is_some());
    for read in [crowd.inputs(avatar).unwrap(), crowd.save_avatar(avatar).unwrap().inputs()] {
        assert_eq!((read.description, read.transform, read.motion), (profile.clone().into(), at(1.0, 2.0), motion));
        assert_eq!(
            (read.seed, read.time_scale, read.root_motion),
            (Some(Seed(7)), Some(TimeScale(0.5)), Some(RootMotion::Given))
        );
        assert_eq!((read.ik, read.highlight, read.visibility), (Some(ik), Some(highlight), Some(Visibility::BANNED)));
        assert_eq!((read.layers.unwrap().0[0].weight, read.locomotion), (0.25, Some(GaitClips::default())));
        let (course, clip) = (read.course.unwrap(), read.playback.unwrap());
        assert_eq!(
            (course.points().len(), course.speed(), course.loops(), course.starts_at()),
            (3, 1.5, true, Some(1.0))
        );
        assert_eq!((clip.name(), clip.start(), clip.speed(), clip.fade()), (urn("wave"), 0.2, 2.0, 0.1));
        assert_eq!((clip.loops(), clip.starts_at()), (Some(true), Some(3.0)));
        let (cues, face, palette) = (read.cues.unwrap(), read.face.unwrap(), read.palette.unwrap());
        assert!(cues.has_footsteps() && cues.markers().eq([(&urn("wave"), 0.5, "top")]));
        assert_eq!((face.morphs(), face.gaze()), (&[("grin".into(), 0.3)][..], Gaze::Off));
        assert_eq!(
            (palette.color("shirt"), palette.print("number"), palette.color("trim")),
            (Some(red), Some(9), None)
        );
        let held = &read.attachments.unwrap().0[0];
        assert_eq!((held.name(), held.mount(), held.offset()), (urn("cap"), &Bone::Head.into(), at(0.1, 0.0)));
        assert_eq!(read.hidden_parts.unwrap().names(), [(None, "hat".into())]);
    }
}

#[test]
fn what_is_set_for_everybody_reads_back() {
    let (mut scene, areas) = (Scene::new(), vec![HidingArea::new(DVec3::X, Vec3::ONE)]);
    let (lights, mut style) = ([Light::point(DVec3::Y, Vec3::ONE, 3.0)], Style::default());
    style.outline_width = 0.5;
    scene.crowd.set_hiding_areas(areas.clone());
    scene.crowd.set_lights(&lights);
    scene.crowd.set_style(style);
    scene.step(DT);
    let crowd = &scene.crowd;
    assert_eq!((crowd.hiding_areas(), crowd.lights(), crowd.style()), (areas, lights.into(), style));
    assert_eq!(crowd.views(), [view_from(0.0, 4.0)]);
}
