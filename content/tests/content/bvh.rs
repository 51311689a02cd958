//! BVH files.

use throng_content::Importer;
use throng_core::glam::{Quat, Vec3};
use throng_core::{AssetError, AssetErrorKind, Limits, Model, Poser};
use throng_test_kit::corpus;

use crate::gltf::mutation::{assert_both_outcomes, damaged, rounds, survives};

pub(crate) const NOD: &str = "\
HIERARCHY
ROOT Hips
{
  OFFSET 0 90 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Bip01 Neck
  {
    OFFSET 0 50 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 20 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0 90 0 0 0 0 0 0 0
5 80 0 0 0 0 0 90 0
10 80 0 0 0 0 0 90 0
";

fn import(bytes: impl AsRef<[u8]>, limits: Limits) -> Result<Model, AssetError> {
    Importer::new(limits).model("nod.bvh", bytes.as_ref(), &|name| Err(AssetError::not_found(name)))
}

/// Where the last joint is.
fn tip(model: &Model, seconds: f32) -> Vec3 {
    let (skeleton, last) = (model.skeleton(), model.skeleton().len() - 1);
    let mut poser = Poser::new(skeleton.clone(), [last], &model.clips()[0]).unwrap();
    let slot = poser.find(skeleton.name(last)).unwrap();
    poser.sample(seconds)[slot].translation()
}

#[test]
fn names_and_units_stay_the_files_own() {
    let model = import(NOD, Limits::default()).unwrap();
    let (skeleton, clip) = (model.skeleton(), &model.clips()[0]);
    assert!((0..skeleton.len()).map(|joint| skeleton.name(joint)).eq(["Hips", "Bip01 Neck", "Bip01 Neck_end"]));
    assert_eq!((clip.name(), clip.duration(), model.parts().len()), ("nod", 1.0, 0));
    assert!(tip(&model, 0.0).abs_diff_eq(Vec3::new(0.0, 160.0, 0.0), 0.05));
    assert!(tip(&model, 0.5).abs_diff_eq(Vec3::new(5.0, 130.0, 20.0), 0.05));
}

#[test]
fn rotations_apply_in_the_order_of_their_channels() {
    for order in ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ"] {
        let channels: Vec<_> = order.chars().map(|axis| format!("{axis}rotation")).collect();
        let text = format!(
            "HIERARCHY ROOT a {{ OFFSET 0 0 0 CHANNELS 3 {} End Site {{ OFFSET 1 2 3 }} }} \
             MOTION Frames: 1 Frame Time: 0 30 -50 70",
            channels.join(" ")
        );
        let turns = order.bytes().zip([30_f32, -50.0, 70.0]);
        let turns =
            turns.map(|(axis, angle)| Quat::from_axis_angle(Vec3::AXES[usize::from(axis - b'X')], angle.to_radians()));
        let expected = turns.fold(Quat::IDENTITY, |outer, inner| outer * inner) * Vec3::new(1.0, 2.0, 3.0);
        assert!(tip(&import(text, Limits::default()).unwrap(), 0.0).abs_diff_eq(expected, 1e-3), "{order}");
    }
}

#[test]
fn the_habits_of_exporters_change_nothing() {
    let id = |bytes: &[u8]| import(bytes, Limits::default()).unwrap().clips()[0].id();
    let spellings = [
        NOD.replace('\n', "\r\n"),
        NOD.replace('\n', "\r"),
        format!("\u{feff}# made by a tool\n{NOD}\0\u{1a}"),
        NOD.replace("Hips\n{", "Hips{").replace("End Site", "end site").replace("CHANNELS", "Channels"),
        NOD.replace("Frames: 3", "Frames :3").replace("Time: 0.5", "Time:\t5.0e-1"),
        NOD.replace("0.5", "0,5").replace("5 80 0 ", "+5. 80 0\n"),
        NOD.replace("Frames: 3", "Frames: 4"),
        NOD.replace("Frames: 3", "Frames: 2"),
        // Zeros for the position of a joint that only turns.
        NOD.replace("CHANNELS 3", "CHANNELS 6 Xposition Yposition Zposition")
            .replace(" 90 0 0 0 0 ", " 90 0 0 0 0 0 0 0 ")
            .replace(" 80 0 ", " 80 0 0 0 0 "),
    ];
    for text in spellings {
        assert_eq!(id(text.as_bytes()), id(NOD.as_bytes()), "{text:?}");
    }
    let wide: Vec<u8> = format!("\u{feff}{NOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(id(&wide), id(NOD.as_bytes()));
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    for (from, to, cause) in [
        ("HIERARCHY", "version 1", "not a BVH file"),
        ("OFFSET 0 50 0", "OFFSET 0 nan 0", "line 8: expected a number, found \"nan\""),
        ("Yposition", "Wposition", "line 5: expected a channel"),
        ("CHANNELS 3", "CHANNELS 4000000000", "channels"),
        ("}\nMOTION", "MOTION", "found \"MOTION\""),
        ("Frames: 3", "Frames: 30", "3 of its 30 frames"),
        ("Time: 0.5", "Time: 0", "Frame Time"),
        ("10 80 0 ", "10 ", "the last frame has 7 numbers"),
    ] {
        let error = import(NOD.replace(from, to), Limits::default()).unwrap_err();
        assert_eq!((error.asset(), error.kind()), ("nod.bvh", AssetErrorKind::Invalid), "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn every_limit_holds() {
    let changes: [fn(&mut Limits); 5] = [
        |limits| limits.file_bytes = 100,
        |limits| limits.nodes = 2,
        |limits| limits.node_depth = 2,
        |limits| limits.keys = 5,
        |limits| limits.clip_seconds = 0.9,
    ];
    for change in changes {
        let mut limits = Limits::default();
        change(&mut limits);
        assert_eq!(import(NOD, limits).unwrap_err().kind(), AssetErrorKind::OverLimit);
    }
    let boastful = NOD.replace("Frames: 3", "Frames: 4000000000");
    assert_eq!(import(boastful, Limits::default()).unwrap_err().kind(), AssetErrorKind::OverLimit);
}

#[test]
fn damage_gives_a_model_or_an_error() {
    let bytes = NOD.as_bytes();
    assert_both_outcomes((0..=bytes.len()).map(|length| survives(&bytes[..length], &[], length as u64)));
    assert_both_outcomes((0..rounds(2000)).map(|seed| survives(&damaged(bytes, seed), &[], seed)));
}

#[test]
fn a_real_capture_loads() {
    let Some(corpus) = corpus() else { return };
    let model = Importer::default().model_from_file(&corpus.join("../humanoids/bvh/cmu_02_01.bvh")).unwrap();
    assert!((model.clips()[0].duration() - 342.0 / 120.0).abs() < 0.01 && model.warnings().is_empty());
    assert!(model.skeleton().humanoid().missing().is_empty());
}
