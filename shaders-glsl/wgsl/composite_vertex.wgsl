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

struct ThrongBuffer_tiles {
    at: array<u32>,
}

struct gl_PerVertex {
    @builtin(position) gl_Position: vec4<f32>,
    gl_PointSize: f32,
    gl_ClipDistance: array<f32, 1>,
    gl_CullDistance: array<f32, 1>,
}

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
var<private> gl_VertexIndex_1: i32;
@group(0) @binding(15)
var<storage> throng_buffer_tiles: ThrongBuffer_tiles;
var<private> unnamed: gl_PerVertex = gl_PerVertex(vec4<f32>(0f, 0f, 0f, 1f), 1f, array<f32, 1>(), array<f32, 1>());

fn tile_columns() -> u32 {
    let _e6 = throng_view.size[0u];
    return (((_e6 + 32u) - 1u) / 32u);
}

fn main_1() {
    var tile: u32;
    var corner: u32;
    var place: vec2<u32>;

    let _e15 = gl_VertexIndex_1;
    tile = (bitcast<u32>(_e15) / 6u);
    let _e18 = gl_VertexIndex_1;
    corner = (bitcast<u32>(_e18) % 6u);
    let _e21 = tile;
    let _e22 = tile_columns();
    let _e24 = tile;
    let _e25 = tile_columns();
    place = vec2<u32>((_e21 % _e22), (_e24 / _e25));
    let _e28 = tile;
    let _e31 = throng_buffer_tiles.at[_e28];
    if (_e31 != 0u) {
        let _e33 = corner;
        let _e39 = place;
        place = (_e39 + ((vec2<u32>(50u, 44u) >> bitcast<vec2<u32>>(vec2(_e33))) & vec2(1u)));
    }
    let _e41 = place;
    let _e45 = throng_view.size;
    let _e50 = throng_view.size;
    let _e54 = (((vec2<f32>(min((_e41 * vec2(32u)), _e45)) * 2f) / vec2<f32>(_e50)) - vec2(1f));
    unnamed.gl_Position = vec4<f32>(_e54.x, _e54.y, 0f, 1f);
    return;
}

@vertex
fn main(@builtin(vertex_index) gl_VertexIndex: u32) -> @builtin(position) vec4<f32> {
    gl_VertexIndex_1 = i32(gl_VertexIndex);
    main_1();
    let _e6 = unnamed.gl_Position.y;
    unnamed.gl_Position.y = -(_e6);
    let _e8 = unnamed.gl_Position;
    return _e8;
}
