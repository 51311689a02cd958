//! The `PBAvatarShape` component as protobuf bytes.

use prost::Message;
use prost::encoding::{DecodeContext, decode_key, skip_field};
use throng_core::{AssetError, AvatarShape, BodyShape, Category, Color, Limits, PbAvatarShape, Urn};

use crate::json::label;

const NAME: &str = "PBAvatarShape";
const LISTS: [(u32, &str); 3] = [(10, "wearables"), (11, "emotes"), (13, "forced categories")];

#[derive(Message)]
struct Wire {
    #[prost(string, tag = "1")]
    id: String,
    #[prost(string, optional, tag = "2")]
    name: Option<String>,
    #[prost(string, optional, tag = "3")]
    body_shape: Option<String>,
    #[prost(message, optional, tag = "4")]
    skin_color: Option<Color3>,
    #[prost(message, optional, tag = "5")]
    hair_color: Option<Color3>,
    #[prost(message, optional, tag = "6")]
    eye_color: Option<Color3>,
    #[prost(string, tag = "7")]
    expression_trigger_id: String,
    #[prost(int64, tag = "8")]
    expression_trigger_timestamp: i64,
    #[prost(bool, tag = "9")]
    talking: bool,
    #[prost(string, repeated, tag = "10")]
    wearables: Vec<String>,
    #[prost(string, repeated, tag = "11")]
    emotes: Vec<String>,
    #[prost(bool, tag = "12")]
    show_only_wearables: bool,
    #[prost(string, repeated, tag = "13")]
    force_render: Vec<String>,
}

#[derive(Message)]
struct Color3 {
    #[prost(float, tag = "1")]
    r: f32,
    #[prost(float, tag = "2")]
    g: f32,
    #[prost(float, tag = "3")]
    b: f32,
}

/// Decodes Decentraland's `PBAvatarShape` component (number 1080) and fills in the protocol's defaults.
///
/// As in the official clients, an empty list of wearables gives a bare body. Unusable names in a list are skipped.
pub fn decode_avatar_shape(bytes: &[u8], limits: &Limits) -> Result<PbAvatarShape, AssetError> {
    AssetError::check_limit(NAME, "bytes", bytes.len(), limits.file_bytes)?;
    let invalid = |error: prost::DecodeError| AssetError::invalid(NAME, error.to_string());
    for (length, (_, what)) in list_lengths(bytes).map_err(invalid)?.into_iter().zip(LISTS) {
        AssetError::check_limit(NAME, what, length, limits.outfit_items)?;
    }
    let wire = Wire::decode(bytes).map_err(invalid)?;

    let mut decoded = PbAvatarShape::new(label(&wire.id), shape(&wire));
    decoded.name = wire.name.as_deref().map_or(decoded.name, label);
    decoded.emotes = wire.emotes.iter().filter_map(|emote| Urn::emote(emote).ok()).collect();
    decoded.expression_trigger = Urn::emote(&wire.expression_trigger_id).ok();
    decoded.expression_trigger_timestamp = wire.expression_trigger_timestamp;
    decoded.talking = wire.talking;
    Ok(decoded)
}

/// Counts the entries of each of [`LISTS`] without allocating them.
fn list_lengths(mut bytes: &[u8]) -> Result<[usize; LISTS.len()], prost::DecodeError> {
    let mut lengths = [0; LISTS.len()];
    while !bytes.is_empty() {
        let (tag, wire_type) = decode_key(&mut bytes)?;
        skip_field(wire_type, tag, &mut bytes, DecodeContext::default())?;
        if let Some(list) = LISTS.iter().position(|&(list, _)| list == tag) {
            lengths[list] += 1;
        }
    }
    Ok(lengths)
}

fn shape(wire: &Wire) -> AvatarShape {
    let body = wire.body_shape.as_deref().and_then(|text| Urn::new(text).ok());
    let body_shape = body.map_or(BodyShape::Female, |urn| BodyShape::from_urn(&urn).unwrap_or_default());
    let forced = wire.force_render.iter().filter_map(|name| name.parse::<Category>().ok());
    let mut shape = AvatarShape::new(body_shape)
        .with_wearables(wire.wearables.iter().filter_map(|wearable| Urn::new(wearable).ok()))
        .with_show_only_wearables(wire.show_only_wearables);
    shape.force_render = forced.collect();
    for (given, target) in [
        (&wire.skin_color, &mut shape.skin_color),
        (&wire.hair_color, &mut shape.hair_color),
        (&wire.eye_color, &mut shape.eye_color),
    ] {
        if let Some(Color3 { r, g, b }) = *given {
            // A NaN would make the shape unequal to itself, and so look changed in every frame.
            let [r, g, b] = [r, g, b].map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 });
            *target = Color::new(r, g, b);
        }
    }
    shape
}
