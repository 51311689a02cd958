//! The `ThrongView` block of `throng.glsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, Mat4, Vec3};
use throng_core::{Style, View};

use crate::target::{ColorKind, Target};

/// A step of shade with no feather is still this wide, so that its slope is finite.
const THINNEST_FEATHER: f32 = 1e-6;

/// The uniforms of one view, as `throng.glsl` declares them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    to_clip: [f32; 16],
    from_clip: [f32; 16],
    to_shadow_clip: [f32; 16],
    /// Seven vectors, each with one more number, and then eight numbers.
    shading: [[f32; 4]; 9],
    shadow_bias: f32,
    flags: u32,
    samples: u32,
    brightest: f32,
    size: [u32; 2],
    triangle_bits: u32,
    time: f32,
    addresses: Addresses,
}

/// Where a view's shaders find their buffers. Those of the compute rasteriser are zero unless it runs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Addresses {
    /// The [`Heap`](crate::Heap).
    pub heap: u64,
    /// The planes of the GVB.
    pub gvb: [u64; 2],
    /// The [`InstanceRecord`](crate::InstanceRecord)s.
    pub instances: u64,
    /// The draw list.
    pub draws: u64,
    /// The compute rasteriser's samples.
    pub visibility: u64,
    /// Their colours in shadow.
    pub shadowed_colors: u64,
    /// Its tiles.
    pub tiles: u64,
}

impl Uniforms {
    /// Takes the [`triangle_bits`](crate::Plan::triangle_bits) of the view's plan, and the frame's style and time.
    pub fn new(
        view: &View,
        target: &Target,
        (style, time): (&Style, f32),
        triangle_bits: u32,
        addresses: Addresses,
    ) -> Self {
        let shadow_map = target.shadow.as_ref();
        let from_eye = |light: &View| light.to_clip().as_dmat4() * DMat4::from_translation(view.eye() - light.eye());
        // Shade and shadows must come from one light.
        let to_light = shadow_map.map_or(style.light_direction, |map| -map.light.forward());
        let flags = [
            view.is_perspective(),
            view.has_reversed_depth(),
            view.is_mirrored(),
            view.is_depth_only(),
            shadow_map.is_some(),
            shadow_map.is_some_and(|map| map.light.has_reversed_depth()),
            target.is_draw_list,
            target.color == Some(ColorKind::Unorm),
        ];
        Self {
            to_clip: view.to_clip().to_cols_array(),
            from_clip: view.to_clip().as_dmat4().inverse().as_mat4().to_cols_array(),
            to_shadow_clip: shadow_map.map_or(Mat4::ZERO, |map| from_eye(&map.light).as_mat4()).to_cols_array(),
            shading: shading(view, style, to_light),
            shadow_bias: shadow_map.map_or(0.0, |map| map.bias),
            flags: flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u32::from(flag)),
            samples: target.samples,
            // The compute rasteriser's colours share an exponent, so more than the target holds would only cost precision.
            brightest: if target.color == Some(ColorKind::Float) { 65_000.0 } else { 1.0 },
            size: view.size(),
            triangle_bits,
            time,
            addresses,
        }
    }
}

fn shading(view: &View, style: &Style, to_light: Vec3) -> [[f32; 4]; 9] {
    let with = |vector: Vec3, number: f32| vector.extend(number).to_array();
    let slope = |feather: f32| 1.0 / feather.max(THINNEST_FEATHER);
    let Style { first_shade, second_shade, fog, .. } = style;
    [
        with(view.forward(), view.pixels_per_unit()),
        with(to_light.normalize_or_zero(), style.emission_scale),
        with(style.light_color, style.rim_power),
        with(first_shade.color, first_shade.threshold),
        with(second_shade.color, second_shade.threshold),
        with(style.rim_color, style.rim_threshold),
        with(fog.color, fog.start),
        [slope(first_shade.feather), slope(second_shade.feather), slope(style.rim_feather), fog.slope],
        [style.outline_width, style.outline_max_pixels, style.outline_brightness, fog.density],
    ]
}
