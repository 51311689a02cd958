//! Values as people and spreadsheets write them.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// A finite number, which may be in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Number(pub(crate) f32);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = unquoted(&value).parse().ok().filter(|number: &f32| number.is_finite());
        number.map(Self).ok_or_else(|| format!("expected a number, found {:.40}", value.to_string()))
    }
}

/// A boolean, which may be in quotes or written as 0 or 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Flag(pub(crate) bool);

impl TryFrom<Value> for Flag {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match unquoted(&value).to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(Self(true)),
            "false" | "0" => Ok(Self(false)),
            _ => Err(format!("expected true or false, found {:.40}", value.to_string())),
        }
    }
}

fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}

/// Text that names a `T`.
pub(crate) struct Parsed<T>(pub(crate) T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(Error::custom)
    }
}

/// A list of names without its nulls and blanks. A lone name counts as a list of one.
#[derive(Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Names(pub(crate) Vec<String>);

impl TryFrom<Value> for Names {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let entries = if let Value::Array(entries) = value { entries } else { vec![value] };
        let name = |entry| match entry {
            Value::Null => None,
            Value::String(name) => (!name.trim().is_empty()).then(|| Ok(name.trim().into())),
            other => Some(Err(format!("expected a name, found {:.40}", other.to_string()))),
        };
        entries.into_iter().filter_map(name).collect::<Result<_, _>>().map(Self)
    }
}

/// An id or a name to show. Anything but text that is not blank counts as absent.
#[derive(Default)]
pub(crate) struct Label(pub(crate) Option<String>);

impl Label {
    pub(crate) fn is(&self, word: &str) -> bool {
        self.0.as_ref().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = serde_json::from_str::<String>(<&RawValue>::deserialize(deserializer)?.get()).ok();
        Ok(Self(text.map(|text| label(&text)).filter(|text| !text.is_empty())))
    }
}

/// An id or a name, made safe to print.
pub(crate) fn label(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}
