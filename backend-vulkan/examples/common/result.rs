//! The examples report any error as it comes.

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
