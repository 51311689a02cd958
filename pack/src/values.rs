//! Counts the values in MessagePack before they are built, since a byte of it can become a list or a string in memory.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use throng_core::AssetError;

/// Vertices and keys are stored in bulk, and count as one.
const MOST_VALUES: usize = 4 << 20;
/// Nothing in a pack is nested a quarter as deep.
pub(crate) const MOST_DEPTH: usize = 64;

/// Refuses an asset of too many values.
pub(crate) fn check_count(name: &str, bytes: &[u8]) -> Result<(), AssetError> {
    let (count, mut decoder) = (Cell::new(0), rmp_serde::Deserializer::from_read_ref(bytes));
    decoder.set_max_depth(MOST_DEPTH);
    // Each takes a byte at least.
    let is_whole = bytes.len() <= MOST_VALUES || Counter(&count).deserialize(&mut decoder).is_ok();
    AssetError::check_limit(name, "values or more", count.get(), MOST_VALUES)?;
    is_whole.then_some(()).ok_or_else(|| AssetError::invalid(name, "the pack is damaged: it does not decode"))
}

#[derive(Clone, Copy)]
struct Counter<'a>(&'a Cell<usize>);

impl<'de> DeserializeSeed<'de> for Counter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, decoder: D) -> Result<(), D::Error> {
        self.0.set(self.0.get() + 1);
        if self.0.get() > MOST_VALUES { Err(Error::custom("too many")) } else { decoder.deserialize_any(self) }
    }
}

macro_rules! pass_over {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for Counter<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("plain data")
    }

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));
    pass_over!(visit_str(&str), visit_bytes(&[u8]));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while map.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use throng_core::AssetErrorKind;

    use super::*;

    #[test]
    fn a_long_run_of_bytes_is_one_value_and_empty_strings_are_many() {
        let bulk = serde_bytes::ByteBuf::from(vec![0; 2 * MOST_VALUES]);
        let sound = (bulk, [Some(-1.5_f32), None], true, -3, "name", std::collections::BTreeMap::from([(1, 2)]));
        assert_eq!(check_count("hat", &rmp_serde::to_vec(&sound).unwrap()), Ok(()));
        let flood = rmp_serde::to_vec(&[vec![""; MOST_VALUES]]).unwrap();
        assert_eq!(check_count("hat", &flood).unwrap_err().kind(), AssetErrorKind::OverLimit);
    }
}
