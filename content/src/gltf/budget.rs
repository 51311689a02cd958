//! Running totals for one file, so that a small file cannot grow by using the same data many times.

use std::cell::Cell;

use throng_core::{AssetError, Limits};

/// All images of a model together may have as many pixels as this many images of the largest size.
const LARGEST_IMAGES: usize = 16;

/// A file's morph targets may list this many times the deltas that it may keep. Most of them are zero.
const LISTED_PER_KEPT_DELTA: usize = 64;

/// One total and its limit.
pub(super) struct Allowance<'a> {
    asset: &'a str,
    what: &'static str,
    limit: usize,
    spent: Cell<usize>,
}

impl Allowance<'_> {
    /// Call this before allocating for `amount`.
    pub(super) fn spend(&self, amount: usize) -> Result<(), AssetError> {
        self.spent.set(self.spent.get().saturating_add(amount));
        AssetError::check_limit(self.asset, self.what, self.spent.get(), self.limit)
    }

    pub(super) fn left(&self) -> usize {
        self.limit.saturating_sub(self.spent.get())
    }
}

pub(super) struct Budget<'a> {
    /// The file, and the files it refers to.
    pub file_bytes: Allowance<'a>,
    /// What meshopt and Draco are given and give back, and the images that are read.
    pub unpacked_bytes: Allowance<'a>,
    pub pixels: Allowance<'a>,
    pub parts: Allowance<'a>,
    pub vertices: Allowance<'a>,
    pub triangles: Allowance<'a>,
    pub keys: Allowance<'a>,
    pub morph_deltas: Allowance<'a>,
    /// Zeros too.
    pub listed_deltas: Allowance<'a>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(asset: &'a str, limits: &Limits) -> Self {
        let allow = |what, limit| Allowance { asset, what, limit, spent: Cell::new(0) };
        let largest_image = (limits.image_side as usize).saturating_pow(2);
        Self {
            file_bytes: allow("bytes", limits.file_bytes),
            unpacked_bytes: allow("bytes to unpack", limits.file_bytes.saturating_mul(2)),
            pixels: allow("pixels in all images", largest_image.saturating_mul(LARGEST_IMAGES)),
            parts: allow("parts", limits.parts),
            vertices: allow("vertices", limits.vertices),
            triangles: allow("triangles", limits.triangles),
            keys: allow("keys", limits.keys),
            morph_deltas: allow("morph deltas", limits.morph_deltas),
            listed_deltas: allow("values in morph targets", limits.morph_deltas.saturating_mul(LISTED_PER_KEPT_DELTA)),
        }
    }
}
