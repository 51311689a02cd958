//! BVH motion capture into a model with one clip. Names, axes and units stay the file's own: core maps and scales.

mod hierarchy;
mod import;
mod motion;
mod words;

pub(crate) use import::{import, is_bvh};
