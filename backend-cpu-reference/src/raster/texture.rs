//! Textures and the materials that read them. It follows `textures.glsl`.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Affine2, Vec2, Vec3A, Vec4};
use throng_core::backend::{Colors, Shader, Surface, SurfaceMap, TextureHandle};
use throng_core::{Color, Texture, TextureEncoding};

use super::shading::saturate;

/// Steps of light in the table that encodes it; the darkest code spans five.
const LIGHT_STEPS: usize = 1 << 14;

static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| Color::from_rgb8(code as u8, 0, 0).to_linear()[0]));

static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=LIGHT_STEPS).map(|step| Color::from_linear([step as f32 / LIGHT_STEPS as f32; 3]).to_rgb8()[0]).collect()
});

/// The stored textures. A compressed one is expanded when it is first drawn.
#[derive(Default)]
pub(crate) struct Textures(Vec<Option<Stored>>);

struct Stored {
    texture: Arc<Texture>,
    expanded: OnceLock<Texture>,
}

/// Where a pixel lies in texture coordinates, and the area that it covers there.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub(super) uv: Vec2,
    pub(super) area: f32,
}

/// A material as one avatar wears it.
pub(super) struct Look<'a> {
    pub(super) surface: &'a Surface,
    /// The base colour, with the avatar's colour in place of its own if it is tinted.
    factor: Vec4,
    textures: &'a Textures,
}

impl Textures {
    pub(crate) fn add(&mut self, handle: TextureHandle, texture: &Arc<Texture>) {
        let index = handle.0 as usize;
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(Stored { texture: Arc::clone(texture), expanded: OnceLock::new() });
    }

    pub(crate) fn remove(&mut self, handle: TextureHandle) {
        self.0[handle.0 as usize] = None;
    }

    /// The texels of a map, if the material has it, and their place on the mesh.
    fn get<'a>(&'a self, map: &'a Option<SurfaceMap>) -> Option<(&'a Texture, &'a Affine2)> {
        let map = map.as_ref()?;
        let Stored { texture, expanded } = self.0[map.texture.0 as usize].as_ref()?;
        let is_plain = texture.encoding() == TextureEncoding::Rgba8;
        Some((if is_plain { texture } else { expanded.get_or_init(|| texture.decompressed()) }, &map.transform))
    }

    /// Trilinear and repeating, decoded from sRGB.
    fn sample(&self, map: &Option<SurfaceMap>, footprint: Footprint) -> Option<Vec4> {
        let (texture, transform) = self.get(map)?;
        let uv = transform.transform_point2(footprint.uv);
        let texels = texels_per_pixel_squared(texture, transform, footprint);
        let level = if texels > 1.0 { (0.5 * texels.log2()).min((texture.mips().len() - 1) as f32) } else { 0.0 };
        let (finer, fraction) = (level as usize, level - (level as u32) as f32);
        let mut mips = texture.mips().skip(finer);
        let color = bilinear(mips.next()?, texture.side() >> finer, uv);
        Some(match mips.next().filter(|_| fraction > 0.0) {
            Some(coarser) => color.lerp(bilinear(coarser, texture.side() >> (finer + 1), uv), fraction),
            None => color,
        })
    }

    /// The GPU keeps all maps as sRGB, so plain numbers are filtered as light and encoded again.
    fn sample_data(&self, map: &Option<SurfaceMap>, footprint: Footprint) -> Option<Vec3A> {
        let Color { r, g, b } = Color::from_linear(self.sample(map, footprint)?.truncate().into());
        Some(Vec3A::new(r, g, b))
    }
}

impl<'a> Look<'a> {
    pub(super) fn new(surface: &'a Surface, colors: &Colors, textures: &'a Textures) -> Self {
        let base = Vec4::from(surface.base_color);
        let factor = surface.tint.map_or(base, |tint| Vec3A::from(colors.get(tint)).extend(base.w));
        Self { surface, factor, textures }
    }

    /// The unlit colour and its alpha.
    pub(super) fn color(&self, footprint: Footprint) -> Vec4 {
        let texel = self.textures.sample(&self.surface.base_map, footprint).unwrap_or(Vec4::ONE);
        if self.surface.shader != Shader::Face {
            return texel * self.factor;
        }
        let untinted = self.textures.sample_data(&self.surface.mask_map, footprint).map_or(0.0, |mask| mask.x);
        texel * self.factor.lerp(Vec4::ONE, untinted).with_w(1.0)
    }

    /// The share of a pixel that a facial feature covers: a hard edge up close, and a soft one far away.
    pub(super) fn face_coverage(&self, footprint: Footprint) -> f32 {
        let base = &self.surface.base_map;
        let Some(((texture, transform), texel)) = self.textures.get(base).zip(self.textures.sample(base, footprint))
        else {
            return 1.0;
        };
        let texels_per_pixel = texels_per_pixel_squared(texture, transform, footprint).sqrt();
        saturate((texel.w - 0.5) / texels_per_pixel.clamp(0.125, 1.0) + 0.5)
    }

    pub(super) fn emission(&self, footprint: Footprint) -> Vec3A {
        let factor = Vec3A::from(self.surface.emission);
        self.textures
            .sample(&self.surface.emission_map, footprint)
            .map_or(factor, |texel| factor * Vec3A::from_vec4(texel))
    }

    /// The normal in tangent space, if there is a normal map.
    pub(super) fn bump(&self, footprint: Footprint) -> Option<Vec3A> {
        let scale = Vec3A::splat(self.surface.normal_scale).with_z(1.0);
        Some((2.0 * self.textures.sample_data(&self.surface.normal_map, footprint)? - 1.0) * scale)
    }
}

/// What an sRGB target holds for light between 0 and 1.
pub(super) fn encoded_pixel(color: Vec4) -> [u8; 4] {
    if color == Vec4::ZERO {
        return [0; 4];
    }
    let (table, steps) = (&*ENCODED, color * LIGHT_STEPS as f32 + 0.5);
    let code = |step: f32| table[(step as u32 as usize).min(LIGHT_STEPS)];
    [code(steps.x), code(steps.y), code(steps.z), (color.w * 255.0 + 0.5) as u8]
}

fn texels_per_pixel_squared(texture: &Texture, transform: &Affine2, footprint: Footprint) -> f32 {
    footprint.area * transform.matrix2.determinant().abs() * texture.side().pow(2) as f32
}

/// `side` is a power of two.
fn bilinear(bytes: &[u8], side: u32, uv: Vec2) -> Vec4 {
    const STEPS: i64 = 256;
    let (texels, decoded) = (bytes.as_chunks::<4>().0, &*DECODED);
    // Like a GPU, this keeps eight bits of the position within a texel.
    let [x, y] = (uv * (side * STEPS as u32) as f32).to_array().map(|steps| (steps as i64).wrapping_sub(STEPS / 2));
    let texel = |right: i64, down: i64| {
        let wrapped = |steps: i64, further: i64| (steps.div_euclid(STEPS) + further) as usize & (side as usize - 1);
        let [red, green, blue, alpha] = texels[wrapped(y, down) * side as usize + wrapped(x, right)];
        let light = |code: u8| decoded[usize::from(code)];
        Vec4::new(light(red), light(green), light(blue), f32::from(alpha) / 255.0)
    };
    let [across, down] = [x, y].map(|steps| steps.rem_euclid(STEPS) as f32 / STEPS as f32);
    texel(0, 0).lerp(texel(1, 0), across).lerp(texel(0, 1).lerp(texel(1, 1), across), down)
}
