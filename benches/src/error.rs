//! What a scene gives when it cannot run.

pub(crate) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
