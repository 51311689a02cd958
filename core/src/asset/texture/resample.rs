//! From an image of any shape to a square, in 16-bit linear light.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U16x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};

use super::mipmaps::{Texel, TextureRole};

/// What shows between the middles of a texture's texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TextureFilter {
    /// A blend of those around.
    #[default]
    Linear,
    /// The nearest, as in pixel art. Texels that are smaller than a pixel are still averaged.
    Nearest,
}

/// Two neighbours along one axis of the source, and the share of the second.
type Tap = (usize, usize, f32);

pub(super) fn square(
    rgba: Vec<u8>,
    size: [u32; 2],
    side: u32,
    role: TextureRole,
    filter: TextureFilter,
) -> Result<Vec<u8>, String> {
    if size == [side; 2] {
        return Ok(rgba);
    }
    let mut texels: Vec<Texel> = rgba.as_chunks().0.iter().map(role.decoder()).collect();
    drop(rgba);
    let fitting = size.map(|length| length.min(side));
    if fitting != size {
        texels = shrunk(&texels, size, fitting, role).map_err(|error| error.to_string())?;
    }
    let [columns, rows] = fitting.map(|length| taps(length, side, filter));
    let (encode, width) = (role.encoder(), fitting[0] as usize);
    let mut square = Vec::with_capacity((side as usize).pow(2));
    for (upper, lower, share) in rows {
        let pairs = texels[upper * width..][..width].iter().zip(&texels[lower * width..]);
        let row: Vec<_> = pairs.map(|(&upper, &lower)| mix(upper, lower, share)).collect();
        square.extend(columns.iter().map(|&(left, right, share)| encode(&mix(row[left], row[right], share))));
    }
    Ok(square.into_flattened())
}

fn shrunk(
    texels: &[Texel],
    from: [u32; 2],
    to: [u32; 2],
    role: TextureRole,
) -> Result<Vec<Texel>, Box<dyn std::error::Error>> {
    let mut shrunk = vec![[0; 4]; (to[0] * to[1]) as usize];
    let source = TypedImageRef::<U16x4>::from_buffer(from[0], from[1], bytemuck::cast_slice(texels))?;
    let mut target = TypedImage::<U16x4>::from_buffer(to[0], to[1], bytemuck::cast_slice_mut(&mut shrunk))?;
    // An opaque material shows the colour under alpha 0 too.
    let options = ResizeOptions::new().use_alpha(role == TextureRole::CutOut);
    Resizer::new().resize_typed(
        &source,
        &mut target,
        &options.resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)),
    )?;
    Ok(shrunk)
}

/// Where each of `side` texels reads a source that is no longer.
fn taps(length: u32, side: u32, filter: TextureFilter) -> Vec<Tap> {
    let (step, last) = (f64::from(length) / f64::from(side), f64::from(length - 1));
    // The texture is filtered again as it is drawn. Unless both texels around a source texel's middle are pure, a
    // palette's colours run into one another.
    let pure = if step <= 0.5 { step } else { 0.0 };
    let tap = |index: u32| {
        let place = ((f64::from(index) + 0.5) * step - 0.5).clamp(0.0, last);
        let share = match filter {
            TextureFilter::Linear => ((place.fract() - pure) / (1.0 - 2.0 * pure).max(1e-9)).clamp(0.0, 1.0),
            TextureFilter::Nearest => place.fract().round(),
        };
        (place as usize, place.ceil() as usize, share as f32)
    };
    (0..side).map(tap).collect()
}

fn mix(from: Texel, to: Texel, share: f32) -> Texel {
    std::array::from_fn(|at| (f32::from(from[at]) + (f32::from(to[at]) - f32::from(from[at])) * share + 0.5) as u16)
}
