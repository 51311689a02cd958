//! Looping GIFs with one palette, in which each frame holds only what changed.

use std::borrow::Cow;

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use throng_core::backend::Picture;

use crate::picture::Pixel;

const CLEAR: u8 = u8::MAX;
/// The palette is looked up by this many bits of each channel.
const LOOKUP_BITS: usize = 7;

pub(super) struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    size: [u16; 2],
    centiseconds: u16,
    /// What is on show, unless the background is transparent and so each frame must start afresh.
    shown: Option<Vec<u8>>,
}

impl GifWriter {
    /// The palette is made from `sample`.
    pub(super) fn new(sample: &Picture, centiseconds: u16) -> Result<Self> {
        let size = [u16::try_from(sample.size()[0])?, u16::try_from(sample.size()[1])?];
        let palette = Palette::new(sample.pixels());
        let mut encoder = Encoder::new(Vec::new(), size[0], size[1], &palette.colors.color_map_rgb())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let is_opaque = sample.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
        Ok(Self { encoder, palette, size, centiseconds, shown: is_opaque.then(|| vec![CLEAR; sample.pixels().len()]) })
    }

    pub(super) fn add(&mut self, picture: &Picture) -> Result<()> {
        let [width, height] = self.size;
        let mut indices = self.palette.indices(picture.pixels(), width.into());
        let mut dispose = DisposalMethod::Background;
        if let Some(shown) = &mut self.shown {
            dispose = DisposalMethod::Keep;
            for (index, shown) in indices.iter_mut().zip(shown) {
                if std::mem::replace(shown, *index) == *index {
                    *index = CLEAR;
                }
            }
        }
        let (delay, transparent, buffer) = (self.centiseconds, Some(CLEAR), Cow::Owned(indices));
        Ok(self.encoder.write_frame(&Frame {
            width,
            height,
            delay,
            dispose,
            transparent,
            buffer,
            ..Frame::default()
        })?)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

struct Palette {
    colors: NeuQuant,
    /// The nearest colour for each cell of the colour cube, or `CLEAR` until it is first needed.
    nearest: Vec<std::sync::atomic::AtomicU8>,
}

impl Palette {
    fn new(pixels: &[Pixel]) -> Self {
        // Flat areas are thinned out, or the background would take the colours that the avatars need.
        let differs = |a: Pixel, b: Pixel| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 1);
        let pairs = pixels.iter().zip(pixels.iter().cycle().skip(1)).enumerate();
        let telling = pairs.filter(|&(at, (&pixel, &next))| is_solid(pixel) && (differs(pixel, next) || at % 3 == 0));
        let mut sample: Vec<Pixel> =
            telling.map(|(_, (&[red, green, blue, _], _))| [red, green, blue, u8::MAX]).collect();
        sample.push([0, 0, 0, u8::MAX]);
        let stride = (sample.len() / 200_000).clamp(1, 30) as i32;
        let nearest = (0..1 << (3 * LOOKUP_BITS)).map(|_| CLEAR.into()).collect();
        Self { colors: NeuQuant::new(stride, CLEAR.into(), sample.as_flattened()), nearest }
    }

    /// Dithers with a fixed pattern, which unlike error diffusion leaves still areas the same in every frame.
    fn indices(&self, pixels: &[Pixel], width: usize) -> Vec<u8> {
        const PATTERN: [[i8; 4]; 4] = [[-4, 0, -3, 1], [2, -2, 3, -1], [-2, 2, -3, 1], [4, 0, 3, -1]];
        let index = |(at, &pixel): (usize, &Pixel)| {
            let noise = PATTERN[at / width % 4][at % width % 4];
            if is_solid(pixel) { self.index(pixel.map(|channel| channel.saturating_add_signed(noise))) } else { CLEAR }
        };
        pixels.par_iter().enumerate().map(index).collect()
    }

    fn index(&self, pixel: Pixel) -> u8 {
        use std::sync::atomic::Ordering::Relaxed;
        let dropped = 8 - LOOKUP_BITS;
        let cell = [0, 1, 2].map(|channel| pixel[channel] >> dropped);
        let slot = &self.nearest[cell.iter().fold(0, |at, &part| at << LOOKUP_BITS | usize::from(part))];
        if slot.load(Relaxed) == CLEAR {
            let [red, green, blue] = cell.map(|part| part << dropped);
            slot.store(self.colors.index_of(&[red, green, blue, u8::MAX]) as u8, Relaxed);
        }
        slot.load(Relaxed)
    }
}

fn is_solid(pixel: Pixel) -> bool {
    pixel[3] >= 128
}
