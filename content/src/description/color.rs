//! A profile's colours, in the forms that clients and people write.

use serde::Deserialize;
use throng_core::Color;

use crate::json::{Fields, Number};

/// Colour pickers miss the ends of the range by up to this much.
const OVERSHOOT: f32 = 0.1;

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a colour such as \"#cc9b76\", or the numbers r, g and b")]
pub(super) enum Tint {
    Text(String),
    List(Vec<Number>),
    /// `{}` or `{ "color": null }`.
    Blank {
        #[serde(rename = "color")]
        _color: Option<()>,
    },
    Object(Fields<Channels>),
}

/// Either `color` around another form, or the channels. Protobuf's JSON leaves zero channels out.
#[derive(Deserialize)]
pub(super) struct Channels {
    color: Option<Box<Tint>>,
    r: Option<Number>,
    g: Option<Number>,
    b: Option<Number>,
}

impl Tint {
    /// `None` if it is blank. `doubt` is told of numbers that fit neither range; they are clamped.
    pub(super) fn color(&self, doubt: &mut dyn FnMut(String)) -> Result<Option<Color>, String> {
        let channels = match self {
            Self::Blank { .. } => return Ok(None),
            Self::Text(text) if text.trim().is_empty() => return Ok(None),
            Self::Text(text) => return text.parse::<Color>().map(Some).map_err(|error| error.to_string()),
            Self::List(list) => list.first_chunk().ok_or("a colour needs three numbers")?.map(|Number(value)| value),
            Self::Object(Fields(Channels { color: Some(inner), .. })) => return inner.color(doubt),
            Self::Object(Fields(Channels { r: None, g: None, b: None, .. })) => {
                return Err("a colour needs r, g and b".into());
            }
            Self::Object(Fields(Channels { r, g, b, .. })) => [r, g, b].map(|value| value.map_or(0.0, |value| value.0)),
        };
        let are_bytes = channels.iter().any(|&value| value >= 2.0);
        let full = if are_bytes { 255.0 } else { 1.0 };
        // Beside a byte, 0.5 may as well be half of full.
        let fits =
            |value: f32| (-OVERSHOOT..=full + OVERSHOOT).contains(&value) && !(are_bytes && 0.0 < value && value < 1.0);
        if !channels.into_iter().all(fits) {
            doubt(format!("the channels {channels:?} are neither all from 0 to 1 nor all from 0 to 255"));
        }
        let [r, g, b] = channels.map(|value| (value / full).clamp(0.0, 1.0));
        Ok(Some(Color::new(r, g, b)))
    }
}
