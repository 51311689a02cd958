//! The Global Vertex Buffer, in planes so that SIMD lanes are stored and loaded without shuffles.

use std::array;
use std::ops::Range;

use throng_core::BackendError;
use throng_core::backend::SkinnedVertex;

/// X, Y, Z, the normal and the tangent: one plane for each word of a [`SkinnedVertex`].
const PLANES: usize = 5;

#[derive(Default)]
pub(crate) struct Gvb {
    words: Vec<u32>,
}

/// Consecutive vertices of the GVB, to read.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a>(pub(crate) [&'a [u32]; PLANES]);

/// Consecutive vertices of the GVB, to write.
pub(crate) struct RegionMut<'a>(pub(crate) [&'a mut [u32]; PLANES]);

impl Gvb {
    pub(crate) fn len(&self) -> usize {
        self.words.len() / PLANES
    }

    /// The vertices that remain keep their values.
    pub(crate) fn resize(&mut self, vertices: usize) -> Result<(), BackendError> {
        let words = vertices.checked_mul(PLANES).and_then(|words| bytemuck::try_zeroed_vec(words).ok());
        let words = words.ok_or_else(|| BackendError::OutOfMemory(format!("a GVB of {vertices} vertices")))?;
        let old = std::mem::replace(self, Self { words });
        let kept = 0..old.len().min(vertices);
        for (to, from) in self.all_mut().0.into_iter().zip(old.region(kept.clone()).0) {
            to[kept.clone()].copy_from_slice(from);
        }
        Ok(())
    }

    pub(crate) fn region(&self, range: Range<usize>) -> Region<'_> {
        Region(array::from_fn(|plane| &self.words[plane * self.len()..][..self.len()][range.clone()]))
    }

    pub(crate) fn all_mut(&mut self) -> RegionMut<'_> {
        let plane = self.len().max(1);
        let mut chunks = self.words.chunks_exact_mut(plane);
        RegionMut(array::from_fn(|_| chunks.next().unwrap_or_default()))
    }
}

impl Region<'_> {
    pub(crate) fn len(&self) -> usize {
        self.0[0].len()
    }

    #[inline]
    pub(crate) fn vertex(&self, index: usize) -> SkinnedVertex {
        bytemuck::cast::<[u32; PLANES], _>(array::from_fn(|plane| self.0[plane][index]))
    }
}

impl RegionMut<'_> {
    #[inline]
    pub(crate) fn slice(&mut self, range: Range<usize>) -> RegionMut<'_> {
        RegionMut(self.0.each_mut().map(|plane| &mut plane[range.clone()]))
    }

    pub(crate) fn split_at(self, index: usize) -> (Self, Self) {
        let mut after = self.0;
        let before = after.each_mut().map(|plane| plane.split_off_mut(..index).unwrap_or_default());
        (Self(before), Self(after))
    }
}
