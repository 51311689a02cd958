//! The built-in wardrobe.

pub(crate) mod generate;
