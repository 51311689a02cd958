//! Which instructions the kernel runs with.

use fearless_simd::{Level, dispatch};

#[cfg(target_arch = "x86_64")]
use super::avx512::Avx512f;
use super::kernel;
use super::lanes::Lanes;
use super::palette::Palette;
use super::task::Task;
use crate::gvb::RegionMut;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions {
    level: Level,
    #[cfg(target_arch = "x86_64")]
    wide: Option<Avx512f>,
}

impl Instructions {
    pub(crate) fn best() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            wide: Avx512f::detect(),
            ..Self::portable(Level::new())
        }
    }

    pub(super) fn portable(level: Level) -> Self {
        Self {
            level,
            #[cfg(target_arch = "x86_64")]
            wide: None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self.level {
            #[cfg(target_arch = "x86_64")]
            _ if self.wide.is_some() => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            _ => "baseline instructions",
        }
    }

    /// How many vertices make a block.
    pub(super) fn lanes(self) -> usize {
        fn count<L: Lanes>(_: L) -> usize {
            L::COUNT
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = self.wide {
            return count(wide);
        }
        dispatch!(self.level, simd => count(simd))
    }

    pub(super) fn skin(self, task: &Task<'_>, palette: &mut Palette, target: RegionMut<'_>) {
        kernel::fetch_start(task.blocks);
        dispatch!(self.level, simd => palette.fill(simd, task.joints, task.bound));
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = self.wide {
            return wide.skin(task.blocks, palette, target);
        }
        dispatch!(self.level, simd => kernel::skin(simd, task.blocks, palette, target));
    }
}
