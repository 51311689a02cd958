//! The layout of a material in the heap. `textures.glsl` reads it.

use glam::Affine2;
use throng_core::backend::{Shader, Surface, SurfaceMap, TextureHandle};
use throng_core::{AlphaMode, Texture, TextureFilter, Wrap};

use crate::records::{Quad, TINTS};

/// `THRONG_NO_ARRAY` of `textures.glsl`: the number after the last array's.
pub(crate) const NO_ARRAY: u32 = 15;

/// The maps of a material that has no transmission map, MToon or paint.
const BASIC_MAPS: usize = 4;

/// What a material reads for a texture.
#[derive(Clone, Copy)]
pub(crate) enum TexturePlace {
    Layer(Layer),
    /// One colour in linear light, with alpha.
    Color([f32; 4]),
}

/// One layer of one array.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) array: u32,
    pub(crate) index: u32,
    pub(crate) side: u32,
}

/// The mipmap before which a texture that is stored at `side` shows its texels as squares; 0 if it never does.
///
/// The image was enlarged to be stored, and stays crisp until its own texels are smaller than a pixel.
pub fn crisp_mips(texture: &Texture, side: u32) -> u32 {
    let [width, height] = texture.source_size().map(u64::from);
    let enlargement = (u64::from(side).pow(2) / (width * height)).max(1);
    if texture.filter() == TextureFilter::Nearest { enlargement.ilog2() / 2 + 1 } else { 0 }
}

/// Whether only shaders that are specialised for extras can draw it.
pub(crate) fn has_extras(surface: &Surface) -> bool {
    let is_special = |map: SurfaceMap| map.uses_second_uvs || has_own_sampler(&map);
    surface.toon.is_some()
        || surface.transmission_map.is_some()
        || surface.unlit
        || surface.has_solid_areas
        || surface.maps().into_iter().flatten().any(is_special)
}

/// A header, two colours and two quads for each map; in a long record, ten quads of factors too.
pub(crate) fn quad_count(surface: &Surface) -> u64 {
    (3 + if is_long(surface) { 2 * surface.maps().len() + 10 } else { 2 * BASIC_MAPS }) as u64
}

pub(crate) fn write<'a>(
    surface: &Surface,
    place_of: impl Fn(TextureHandle) -> Option<(&'a Texture, TexturePlace)>,
    quads: &mut Vec<Quad>,
) {
    let (mut maps, print) = (surface.maps(), surface.paint.as_ref().and_then(|paint| paint.print.as_ref()));
    // The shader places a print itself, since it must know where the cell ends.
    if let [.., Some(atlas)] = &mut maps {
        atlas.transform = Affine2::IDENTITY;
    }
    let map_bits =
        bits(maps.map(|map| map.is_some())) | bits(maps.map(|map| map.is_some_and(|map| map.uses_second_uvs))) << 16;
    let tint = TINTS.iter().position(|&tint| Some(tint) == surface.tint).map_or(0, |index| index as u32 + 1);
    let cutoff = if let AlphaMode::Mask(cutoff) = surface.alpha { cutoff.max(0.0) } else { -1.0 };
    let toon = surface.toon.as_deref();
    let is_moving = toon.is_some_and(|toon| toon.scroll.extend(toon.spin) != glam::Vec3::ZERO);
    let flags = bits([
        surface.shader == Shader::Face,
        surface.has_solid_areas,
        surface.unlit,
        toon.is_some(),
        is_moving,
        surface.paint.is_some(),
    ]);
    quads.push([map_bits, tint, cutoff.to_bits(), flags | u32::from(surface.blend_order.cast_unsigned()) << 16]);

    let ([red, green, blue], mut base_color) = (surface.emission, surface.base_color);
    if surface.transmission_map.is_none() {
        base_color[3] *= 1.0 - surface.transmission;
    }
    quads.extend([base_color, [red, green, blue, surface.normal_scale]].map(bytemuck::cast::<_, Quad>));
    let stored = |map: SurfaceMap| place_of(map.texture).map(|(texture, place)| map_quads(&map, texture, place));
    let count = if is_long(surface) { maps.len() } else { BASIC_MAPS };
    quads.extend(maps[..count].iter().flat_map(|map| map.and_then(stored).unwrap_or_default()));
    if is_long(surface) {
        quads.extend(toon.map(|toon| toon.factors()).unwrap_or_default().map(bytemuck::cast::<_, Quad>));
        quads.push([surface.transmission.to_bits(), 0, 0, 0]);
        let (Affine2 { matrix2, translation }, grid) =
            print.map_or((Affine2::ZERO, [1; 2]), |it| (it.atlas.transform, it.grid));
        let [columns, rows] = grid.map(|count| f32::from(count.max(1)));
        quads.push(surface.paint.as_ref().map_or([0; 4], |paint| paint.keys()));
        quads.extend(
            [matrix2.to_cols_array(), [translation.x, translation.y, columns, rows]].map(bytemuck::cast::<_, Quad>),
        );
    }
}

fn is_long(surface: &Surface) -> bool {
    surface.toon.is_some() || surface.transmission_map.is_some() || surface.paint.is_some()
}

fn has_own_sampler(map: &SurfaceMap) -> bool {
    map.wrap != [Wrap::Repeat; 2] || map.filter != TextureFilter::Linear
}

/// The first is the lowest.
pub(crate) fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u32::from(flag))
}

fn map_quads(map: &SurfaceMap, texture: &Texture, place: TexturePlace) -> [Quad; 2] {
    let layer = match place {
        TexturePlace::Layer(layer) => layer,
        TexturePlace::Color(color) => return [bytemuck::cast(color), [0, 0, 0, NO_ARRAY << 16]],
    };
    let texels_per_uv_area = (layer.side * layer.side) as f32 * map.transform.matrix2.determinant().abs();
    let [x, y] = map.transform.translation.to_array().map(f32::to_bits);
    let [across, down] = map.wrap.map(|wrap| bits([wrap == Wrap::Clamp, wrap == Wrap::Mirror]));
    let sampler = across | down << 2 | layer.side.ilog2() << 4 | crisp_mips(texture, layer.side) << 8;
    let sampler = if has_own_sampler(map) { sampler } else { 0 };
    [
        bytemuck::cast(map.transform.matrix2.to_cols_array()),
        [x, y, texels_per_uv_area.to_bits(), sampler << 20 | layer.array << 16 | layer.index],
    ]
}
