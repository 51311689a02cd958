//! The `ThrongView` block of `throng.glsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use throng_core::backend::{FarInstance, Ticks};
use throng_core::{Style, View};

use crate::lights::ViewLights;
use crate::materials::bits;
use crate::order::BUCKETS;
use crate::plan::Plan;
use crate::target::{ColorKind, Shadow, Target};

/// A step of shade with no feather is still this wide, so that its slope is finite.
const THINNEST_FEATHER: f32 = 1e-6;

/// `THRONG_VIEW_MOTION`.
const HAS_MOTION: u32 = 256;
/// `THRONG_VIEW_NO_FIRST_INSTANCE`.
const NO_FIRST_INSTANCE: u32 = 1024;

/// The uniforms of one view, as `throng.glsl` declares them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    to_clip: [f32; 16],
    from_clip: [f32; 16],
    to_steady_clip: [f32; 16],
    to_previous_clip: [f32; 16],
    to_shadow_clip: [[f32; 16]; View::MAX_CASCADES],
    shadow_areas: [[u32; 4]; View::MAX_CASCADES],
    shadow_layers: [u32; View::MAX_CASCADES],
    shadow_biases: [f32; View::MAX_CASCADES],
    /// Nine vectors, each with one more number, and then eight numbers.
    shading: [[f32; 4]; 11],
    origin: [u32; 2],
    cascades: u32,
    reversed_cascades: u32,
    light_words: u32,
    flags: u32,
    samples: u32,
    brightest: f32,
    size: [u32; 2],
    triangle_bits: u32,
    time: f32,
    /// Of instances, entries, draws and far avatars' draws.
    counts: [u32; 4],
    ticks: [Ticks; 2],
    eye_cell: [i32; 3],
    far_slots: u32,
    eye_offset: [f32; 3],
    far_table: u32,
    /// The eye less that of the frame before.
    eye_step: [f32; 3],
    layers: u32,
    addresses: Addresses,
    padding: u64,
}

/// Where a view's shaders find their buffers. Those of the compute rasteriser are zero unless it runs, and all
/// are where buffers are bound.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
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
    /// Their other outputs.
    pub outputs: u64,
    /// The [words of the lights](ViewLights::words).
    pub lights: u64,
    /// The positions of the second GVB, which has the poses of the frame before.
    pub previous_gvb: u64,
    /// The instances' [records of that frame](crate::PlanRequest::write_past).
    pub previous_instances: u64,
    /// The [`Entry`](crate::Entry)s.
    pub entries: u64,
}

impl Uniforms {
    /// Takes the frame's style and time, and the view's plan.
    pub fn new(view: &View, target: &Target, (style, time): (&Style, f32), plan: &Plan, addresses: Addresses) -> Self {
        let (shadow_map, cascades) = (target.cascades[0], target.cascades);
        // Shade and shadows must come from one light.
        let to_light = shadow_map.map_or(style.light_direction, |map| -map.light.forward());
        let (eye_cell, eye_offset) = FarInstance::split(view.eye());
        let flags = [
            view.is_perspective(),
            view.has_reversed_depth(),
            view.is_mirrored(),
            view.is_depth_only(),
            shadow_map.is_some(),
            target.has_unsigned_normals,
            target.is_draw_list,
            target.color == Some(ColorKind::Unorm),
            false,
            view.is_flattened(),
        ];
        Self {
            to_clip: view.to_clip().to_cols_array(),
            from_clip: view.to_clip().as_dmat4().inverse().as_mat4().to_cols_array(),
            to_steady_clip: [0.0; 16],
            to_previous_clip: [0.0; 16],
            to_shadow_clip: cascades.map(|map| map.map_or(Mat4::ZERO, |map| map.to_clip(view)).to_cols_array()),
            shadow_areas: cascades.map(|map| map.and_then(area).unwrap_or_default()),
            shadow_layers: cascades.map(|map| map.map_or(0, |map| map.layer)),
            shadow_biases: cascades.map(|map| map.map_or(0.0, |map| map.bias)),
            shading: shading(view, style, to_light),
            origin: target.origin,
            cascades: cascades.iter().flatten().count() as u32,
            reversed_cascades: bits(cascades.map(|map| map.is_some_and(|map| map.light.has_reversed_depth()))),
            light_words: 0,
            flags: bits(flags),
            samples: target.samples,
            // The compute rasteriser's colours share an exponent, so more than the target holds would only cost precision.
            brightest: if target.color == Some(ColorKind::Float) { 65_000.0 } else { 1.0 },
            size: view.size(),
            triangle_bits: plan.triangle_bits,
            time,
            counts: [plan.instances, plan.entries, plan.bounds[BUCKETS] as u32, plan.far_draws()],
            ticks: plan.far.ticks,
            eye_cell,
            far_slots: plan.far.slots,
            eye_offset: eye_offset.into(),
            far_table: plan.far.table,
            eye_step: [0.0; 3],
            layers: view.layers(),
            padding: 0,
            addresses,
        }
    }

    /// Adds the lights whose words are at their address.
    #[must_use]
    pub fn with_lights(self, lights: &ViewLights) -> Self {
        Self { light_words: lights.mask_words(), ..self }
    }

    /// Has every indirect draw start at instance zero, for a device that takes no other.
    #[must_use]
    pub fn without_first_instance(self) -> Self {
        Self { flags: self.flags | NO_FIRST_INSTANCE, ..self }
    }

    /// Adds motion, from the [view of the frame before](crate::History::view_before).
    #[must_use]
    pub fn with_motion(self, view: &View, before: &View) -> Self {
        let [to_steady_clip, to_previous_clip] = [&view.steady(), before].map(|it| it.to_clip().to_cols_array());
        let eye_step = (view.eye() - before.eye()).as_vec3().into();
        Self { to_steady_clip, to_previous_clip, eye_step, flags: self.flags | HAS_MOTION, ..self }
    }
}

fn area(map: Shadow) -> Option<[u32; 4]> {
    Some(bytemuck::cast([map.origin?, map.light.size()]))
}

fn shading(view: &View, style: &Style, to_light: Vec3) -> [[f32; 4]; 11] {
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
        with(style.sky_light, style.rim_tint),
        with(style.ground_light, style.shadow_light),
        [slope(first_shade.feather), slope(second_shade.feather), slope(style.rim_feather), fog.slope],
        [style.outline_width, style.outline_max_pixels, style.outline_brightness, fog.density],
    ]
}
