//! Shrinking supersampled pictures.

use std::sync::LazyLock;

use anyhow::Result;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U16x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use rayon::prelude::*;
use throng_core::Color;
use throng_core::backend::Picture;

const FULL: f32 = u16::MAX as f32;
/// One step of a byte, in 16 bits.
const STEP: u16 = 257;

/// Tables between sRGB bytes and 16-bit linear light.
static TO_LIGHT: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| (Color::from_rgb8(code as u8, 0, 0).to_linear()[0] * FULL).round() as u16)
});
static FROM_LIGHT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=u16::MAX).map(|light| Color::from_linear([f32::from(light) / FULL, 0.0, 0.0]).to_rgb8()[0]).collect()
});

/// Colours mix as light, and are weighted by alpha so that edges get no dark fringe.
pub(crate) fn shrink(picture: &Picture, size: [u32; 2]) -> Result<Picture> {
    let (to_light, from_light) = (&*TO_LIGHT, FROM_LIGHT.as_slice());
    let widen = |&[r, g, b, a]: &[u8; 4]| {
        [to_light[usize::from(r)], to_light[usize::from(g)], to_light[usize::from(b)], u16::from(a) * STEP]
    };
    let narrow = |&[r, g, b, a]: &[u16; 4]| {
        let alpha = (a.saturating_add(STEP / 2) / STEP) as u8;
        [from_light[usize::from(r)], from_light[usize::from(g)], from_light[usize::from(b)], alpha]
    };

    let [width, height] = picture.size();
    let large: Vec<[u16; 4]> = picture.pixels().par_iter().map(widen).collect();
    let mut small = vec![[0_u16; 4]; size[0] as usize * size[1] as usize];
    let source = TypedImageRef::<U16x4>::from_buffer(width, height, bytemuck::cast_slice(&large))?;
    let mut target = TypedImage::<U16x4>::from_buffer(size[0], size[1], bytemuck::cast_slice_mut(&mut small))?;
    // A box takes whole pixels, so it weighs them evenly only at whole ratios.
    let filter = if width == 2 * size[0] { FilterType::Box } else { FilterType::Hamming };
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter));
    Resizer::new().resize_typed(&source, &mut target, &options)?;
    Ok(Picture::new(size, small.par_iter().map(narrow).collect())?)
}

#[test]
fn edges_keep_their_colour_and_mix_as_light() {
    let halved = |pixels: [[u8; 4]; 4]| shrink(&Picture::new([2, 2], pixels.into()).unwrap(), [1, 1]).unwrap();
    assert_eq!(halved([[255, 128, 0, 255], [0; 4], [0; 4], [0; 4]]).pixels(), [[255, 128, 0, 64]]);
    assert_eq!(halved([[255; 4], [255; 4], [0, 0, 0, 255], [0, 0, 0, 255]]).pixels(), [[188, 188, 188, 255]]);
}

#[test]
fn a_flat_colour_stays_as_it_is() {
    for code in 0..=u8::MAX {
        let pixel = [code, 0, 255, 255];
        assert_eq!(shrink(&Picture::new([3, 3], vec![pixel; 9]).unwrap(), [2, 2]).unwrap().pixels(), [pixel; 4]);
    }
}
