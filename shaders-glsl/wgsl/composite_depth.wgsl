// Generated from ../glsl by scripts/shaders.
struct ThrongView {
    to_clip: mat4x4<f32>,
    from_clip: mat4x4<f32>,
    to_steady_clip: mat4x4<f32>,
    to_previous_clip: mat4x4<f32>,
    to_shadow_clip: array<mat4x4<f32>, 4>,
    shadow_areas: array<vec4<u32>, 4>,
    shadow_layers: vec4<u32>,
    shadow_biases: vec4<f32>,
    forward: vec3<f32>,
    pixels_per_unit: f32,
    light_direction: vec3<f32>,
    emission_scale: f32,
    light_color: vec3<f32>,
    rim_power: f32,
    first_shade_color: vec3<f32>,
    first_shade_threshold: f32,
    second_shade_color: vec3<f32>,
    second_shade_threshold: f32,
    rim_color: vec3<f32>,
    rim_threshold: f32,
    fog_color: vec3<f32>,
    fog_start: f32,
    sky_light: vec3<f32>,
    rim_tint: f32,
    ground_light: vec3<f32>,
    shadow_light: f32,
    first_shade_slope: f32,
    second_shade_slope: f32,
    rim_slope: f32,
    fog_slope: f32,
    outline_width: f32,
    outline_max_pixels: f32,
    outline_brightness: f32,
    fog_density: f32,
    origin: vec2<u32>,
    cascades: u32,
    reversed_cascades: u32,
    light_words: u32,
    flags: u32,
    samples: u32,
    brightest: f32,
    size: vec2<u32>,
    triangle_bits: u32,
    time: f32,
    instance_count: u32,
    entry_count: u32,
    draw_count: u32,
    far_draws: u32,
    ticks: vec4<u32>,
    eye_cell: vec3<i32>,
    far_slots: u32,
    eye_offset: vec3<f32>,
    far_table: u32,
    eye_step: vec3<f32>,
    layers: u32,
    heap: vec2<u32>,
    gvb: vec2<u32>,
    gvb_tangents: vec2<u32>,
    instances: vec2<u32>,
    draws: vec2<u32>,
    visibility: vec2<u32>,
    shadowed_colors: vec2<u32>,
    tiles: vec2<u32>,
    outputs: vec2<u32>,
    lights: vec2<u32>,
    previous_gvb: vec2<u32>,
    previous_instances: vec2<u32>,
    entries: vec2<u32>,
}

struct ThrongBuffer_visibility {
    at: array<vec2<u32>>,
}

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
var<private> gl_FragCoord_1: vec4<f32>;
var<private> gl_SampleID_1: i32;
@group(0) @binding(12)
var<storage> throng_buffer_visibility: ThrongBuffer_visibility;
var<private> gl_FragDepth: f32 = 0f;

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn flipped_unless_reversed(depth_bits: ptr<function, u32>) -> u32 {
    var param: u32;
    var local: u32;

    param = 2u;
    let _e4 = throng_view_is((&param));
    if _e4 {
        let _e5 = (*depth_bits);
        local = _e5;
    } else {
        let _e6 = (*depth_bits);
        local = ~(_e6);
    }
    let _e8 = local;
    return _e8;
}

fn visibility_samples() -> u32 {
    let _e4 = throng_view.samples;
    return select(4u, 1u, (_e4 == 1u));
}

fn first_sample_of(pixel: ptr<function, vec2<u32>>) -> u32 {
    let _e5 = (*pixel)[1u];
    let _e8 = throng_view.size[0u];
    let _e11 = (*pixel)[0u];
    let _e13 = visibility_samples();
    return (((_e5 * _e8) + _e11) * _e13);
}

fn main_1() {
    var point: vec2<f32>;
    var index: u32;
    var param_1: vec2<u32>;
    var value: vec2<u32>;
    var depth: f32;
    var param_2: u32;

    let _e13 = gl_FragCoord_1;
    let _e16 = throng_view.origin;
    point = (_e13.xy - vec2<f32>(_e16));
    let _e19 = point;
    param_1 = vec2<u32>(_e19);
    let _e21 = first_sample_of((&param_1));
    let _e22 = gl_SampleID_1;
    let _e24 = visibility_samples();
    index = (_e21 + (bitcast<u32>(_e22) & (_e24 - 1u)));
    let _e28 = index;
    let _e31 = throng_buffer_visibility.at[_e28];
    value = _e31;
    let _e33 = value[1u];
    if (_e33 == 0u) {
        discard;
    }
    let _e36 = value[1u];
    param_2 = _e36;
    let _e37 = flipped_unless_reversed((&param_2));
    depth = bitcast<f32>(_e37);
    let _e39 = depth;
    gl_FragDepth = _e39;
    return;
}

@fragment
fn main(@builtin(position) gl_FragCoord: vec4<f32>, @builtin(sample_index) gl_SampleID: u32) -> @builtin(frag_depth) f32 {
    gl_FragCoord_1 = gl_FragCoord;
    gl_SampleID_1 = i32(gl_SampleID);
    main_1();
    let _e6 = gl_FragDepth;
    return _e6;
}
