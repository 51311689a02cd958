//! Limits on the shape of JSON, checked before anything is allocated for it.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use throng_core::{AssetError, AssetErrorKind};

pub(crate) struct Bounds {
    /// The deepest nesting of objects and arrays.
    pub(crate) depth: usize,
    /// Objects and arrays.
    pub(crate) containers: usize,
    /// Strings, keys included.
    pub(crate) strings: usize,
}

impl Bounds {
    pub(super) fn depth(depth: usize) -> Self {
        Self { depth, containers: usize::MAX, strings: usize::MAX }
    }

    /// The error is `OverLimit`, or `Invalid` if the text stops being JSON before it passes a bound.
    pub(crate) fn check(&self, name: &str, json: &str) -> Result<(), AssetError> {
        let (containers, strings) = (&Cell::new(0), &Cell::new(0));
        let walk = Walk { bounds: self, depth: 0, containers, strings };
        walk.deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
            if error.is_data() {
                AssetError::new(name, AssetErrorKind::OverLimit, error.to_string())
            } else {
                AssetError::invalid(name, format!("not valid JSON: {error}"))
            }
        })
    }
}

/// Accepts any value, and counts what is in it.
#[derive(Clone, Copy)]
struct Walk<'a> {
    bounds: &'a Bounds,
    depth: usize,
    containers: &'a Cell<usize>,
    strings: &'a Cell<usize>,
}

impl Walk<'_> {
    fn enter<E: Error>(self) -> Result<Self, E> {
        self.containers.update(|count| count + 1);
        within("JSON objects and arrays", self.containers.get(), self.bounds.containers)?;
        within("levels of JSON nesting", self.depth + 1, self.bounds.depth)?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

fn within<E: Error>(what: &str, count: usize, limit: usize) -> Result<(), E> {
    if count > limit { Err(E::custom(format_args!("more than {limit} {what}"))) } else { Ok(()) }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let inner = self.enter()?;
        while entries.next_element_seed(inner)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let inner = self.enter()?;
        while fields.next_entry_seed(inner, inner)?.is_some() {}
        Ok(())
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        self.strings.update(|count| count + 1);
        within("JSON strings", self.strings.get(), self.bounds.strings)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }
}

#[test]
fn each_bound_is_exact() {
    let json = r#"{"a[[\"[": [[], {"b": "\\"}], "c": [null, true, -1, 1, 0.5]}"#;
    let kind =
        |depth, containers, strings| Bounds { depth, containers, strings }.check("a", json).err().map(|e| e.kind());
    assert_eq!(kind(3, 5, 4), None);
    assert_eq!([kind(2, 5, 4), kind(3, 4, 4), kind(3, 5, 3)], [Some(AssetErrorKind::OverLimit); 3]);
}
