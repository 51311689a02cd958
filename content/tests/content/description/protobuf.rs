use throng_content::decode_avatar_shape;
use throng_core::{AssetErrorKind, AvatarShape, BodyShape, Category, Color, Limits, PbAvatarShape, Urn};
use throng_test_kit::peak_bytes;

use crate::items::urn;

/// Written by hand, so that a wrong field number cannot cancel out.
pub(super) const SAMPLE: &[u8] = b"\x0a\x02n1\x12\x03Bot\x1a\x08BaseMale\
    \x22\x05\x0d\x00\x00\x80\x3f\x2a\x05\x15\x00\x00\x00\x3f\x32\x0a\x0d\x00\x00\xc0\x7f\x1d\x00\x00\x80\x3e\
    \x3a\x04Wave\x40\xac\x02\x48\x01\x52\x03Hat\x52\x00\x5a\x03dab\x60\x01\x6a\x04hair\xf8\x01\x07";

#[test]
fn every_field_is_read() {
    let shape = AvatarShape::new(BodyShape::Male)
        .with_skin_color(Color::new(1.0, 0.0, 0.0))
        .with_hair_color(Color::new(0.0, 0.5, 0.0))
        .with_eye_color(Color::new(0.0, 0.0, 0.25))
        .with_wearable(urn("hat"))
        .with_force_render([Category::Hair])
        .with_show_only_wearables(true);
    let mut expected = PbAvatarShape::new("n1", shape).with_expression(Urn::emote("wave").unwrap(), 300);
    (expected.name, expected.talking, expected.emotes) = ("Bot".into(), true, vec![Urn::emote("dab").unwrap()]);
    assert_eq!(decode_avatar_shape(SAMPLE, &Limits::default()), Ok(expected));
}

#[test]
fn absent_fields_take_the_protocols_defaults() {
    let decoded = decode_avatar_shape(&[], &Limits::default()).unwrap();
    assert_eq!((decoded.name.as_str(), decoded.shape.body_shape), ("NPC", BodyShape::Female));
    assert_eq!((decoded.shape.hair_color, decoded.expression_trigger), (Color::new(0.283, 0.142, 0.0), None));
}

#[test]
fn long_lists_are_refused_before_they_are_built() {
    let bytes = b"\x52\x00".repeat(100_000);
    let (result, peak) = peak_bytes(|| decode_avatar_shape(&bytes, &Limits::default()));
    assert_eq!(result.unwrap_err().kind(), AssetErrorKind::OverLimit);
    assert!(peak < 4096, "{peak}");
}

#[test]
fn ids_and_names_cannot_act_on_a_terminal() {
    let decoded = decode_avatar_shape(b"\x0a\x03a\nb\x12\x05\x1b[2Jc", &Limits::default()).unwrap();
    assert_eq!((decoded.id.as_str(), decoded.name.as_str()), ("a b", "[2Jc"));
}
