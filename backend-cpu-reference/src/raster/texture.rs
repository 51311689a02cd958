//! Textures, and how they are sampled. It follows `textures.glsl`.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Vec2, Vec3A, Vec4};
use throng_core::backend::{SurfaceMap, TextureHandle};
use throng_core::{Color, Texture, TextureEncoding, TextureFilter, Wrap};
use throng_gpu::crisp_mips;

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

/// What a pixel covers of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// In the first and the second set of texture coordinates.
    pub(super) footprints: [Footprint; 2],
    pub(super) color: Vec4,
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

    /// A stored texture, as RGBA.
    fn get(&self, map: &SurfaceMap) -> Option<&Texture> {
        let Stored { texture, expanded } = self.0[map.texture.0 as usize].as_ref()?;
        Some(if texture.encoding() == TextureEncoding::Rgba8 {
            texture
        } else {
            expanded.get_or_init(|| texture.decompressed())
        })
    }

    /// How many texels of the largest mipmap a pixel spans along each side.
    pub(super) fn texels_per_pixel(&self, map: &Option<SurfaceMap>, spot: &Spot) -> Option<f32> {
        let map = map.as_ref()?;
        Some(texels_per_pixel_squared(self.get(map)?, map, spot.footprints[0]).sqrt())
    }

    /// Decoded from sRGB, if the material has the map.
    pub(super) fn sample(&self, map: &Option<SurfaceMap>, spot: &Spot) -> Option<Vec4> {
        let map = map.as_ref()?;
        let (texture, footprint) = (self.get(map)?, spot.footprints[usize::from(map.uses_second_uvs)]);
        let mut uv = map.transform.transform_point2(footprint.uv);
        let texels = texels_per_pixel_squared(texture, map, footprint);
        let mut level = if texels > 1.0 { (0.5 * texels.log2()).min((texture.mips().len() - 1) as f32) } else { 0.0 };
        if map.wrap != [Wrap::Repeat; 2] || map.filter != TextureFilter::Linear {
            (uv, level) = resampled(texture, map.wrap, uv, level);
        }
        let (finer, fraction) = (level as usize, level - (level as u32) as f32);
        let mut mips = texture.mips().skip(finer);
        let color = bilinear(mips.next()?, texture.side() >> finer, uv);
        Some(match mips.next().filter(|_| fraction > 0.0) {
            Some(coarser) => color.lerp(bilinear(coarser, texture.side() >> (finer + 1), uv), fraction),
            None => color,
        })
    }

    /// The GPU keeps all maps as sRGB, so plain numbers are filtered as light and encoded again.
    pub(super) fn sample_data(&self, map: &Option<SurfaceMap>, spot: &Spot) -> Option<Vec3A> {
        let Color { r, g, b } = Color::from_linear(self.sample(map, spot)?.truncate().into());
        Some(Vec3A::new(r, g, b))
    }
}

impl Spot {
    /// For a mesh with one set of texture coordinates and no colours.
    pub(super) fn plain(footprint: Footprint) -> Self {
        Self { footprints: [footprint; 2], color: Vec4::ONE }
    }
}

/// Moves a place and its mipmap so that trilinear, repeating sampling acts as the map asks.
fn resampled(texture: &Texture, wrap: [Wrap; 2], uv: Vec2, level: f32) -> (Vec2, f32) {
    let is_crisp = level < crisp_mips(texture, texture.side()) as f32;
    let (level, side) = (if is_crisp { 0.0 } else { level }, texture.side() as f32);
    let margin = 0.5 * level.ceil().exp2() / side;
    let uv = Vec2::from([0, 1].map(|axis| match wrap[axis] {
        Wrap::Clamp => uv[axis].clamp(margin, 1.0 - margin),
        Wrap::Mirror => (1.0 - (1.0 - uv[axis].rem_euclid(2.0)).abs()).clamp(margin, 1.0 - margin),
        _ => uv[axis],
    }));
    (if is_crisp { ((uv * side).floor() + 0.5) / side } else { uv }, level)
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

fn texels_per_pixel_squared(texture: &Texture, map: &SurfaceMap, footprint: Footprint) -> f32 {
    footprint.area * map.transform.matrix2.determinant().abs() * texture.side().pow(2) as f32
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
