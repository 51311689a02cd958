// Generated from ../glsl by scripts/shaders.
struct ThrongPart {
    first_vertex: u32,
    first_index: u32,
    triangle_count: u32,
    flags: u32,
    uvs: u32,
    material: u32,
    vertex_count: u32,
    joint_count: u32,
    mesh: u32,
    mesh_stride: u32,
    binding: u32,
    first_task: u32,
}

struct ThrongSpot {
    uv: vec2<f32>,
    uv_area: f32,
    second_uv: vec2<f32>,
    second_uv_area: f32,
    color: vec4<f32>,
}

struct ThrongMaterial {
    place: u32,
    maps: u32,
    tint: u32,
    cutoff: f32,
    is_face: bool,
    flags: u32,
}

struct ThrongInstance {
    position: vec3<f32>,
    scale: f32,
    rotation: mat3x3<f32>,
    slot: u32,
    opacity: f32,
    flags: u32,
    appearance: u32,
    avatar: u32,
}

struct ThrongVertex {
    position: vec3<f32>,
    local_position: vec3<f32>,
    normal: vec3<f32>,
    tangent: vec4<f32>,
    uv: vec2<f32>,
    second_uv: vec2<f32>,
    color: vec4<f32>,
    avatar_slot: u32,
    opacity: f32,
}

struct ThrongFar {
    position: vec3<f32>,
    scale: f32,
    rotation: mat3x3<f32>,
    pose: u32,
    avatar: u32,
    appearance: u32,
    record: u32,
}

struct ThrongSplat {
    axes: mat3x3<f32>,
    center: vec3<f32>,
}

struct ThrongShaded {
    lit: vec3<f32>,
    shadowed: vec3<f32>,
    diffuse: vec3<f32>,
}

struct Ellipse {
    center: vec3<f32>,
    across: vec3<f32>,
    down: vec3<f32>,
    deep: vec3<f32>,
    is_ahead: bool,
}

struct Unprojection {
    plane: mat2x3<f32>,
    outwards: vec3<f32>,
}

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

struct ThrongBuffer_heap {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_instances {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_gvb {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_gvb_tangents {
    at: array<u32>,
}

struct ThrongBuffer_lights {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_previous_instances {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_previous_gvb {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_visibility {
    at: array<vec2<u32>>,
}

struct ThrongBuffer_tiles {
    at: array<u32>,
}

struct ThrongBuffer_shadowed_colors {
    at: array<u32>,
}

struct ThrongBuffer_outputs {
    at: array<vec4<u32>>,
}

@id(1) override VARIANT: u32 = 1807u;

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
@group(0) @binding(3)
var<storage> throng_buffer_heap: ThrongBuffer_heap;
@group(0) @binding(17)
var throng_array_1_: texture_2d_array<f32>;
@group(0) @binding(1)
var throng_sampler: sampler;
@group(0) @binding(18)
var throng_array_2_: texture_2d_array<f32>;
@group(0) @binding(19)
var throng_array_3_: texture_2d_array<f32>;
@group(0) @binding(20)
var throng_array_4_: texture_2d_array<f32>;
@group(0) @binding(21)
var throng_array_5_: texture_2d_array<f32>;
@group(0) @binding(22)
var throng_array_6_: texture_2d_array<f32>;
@group(0) @binding(23)
var throng_array_7_: texture_2d_array<f32>;
@group(0) @binding(24)
var throng_array_8_: texture_2d_array<f32>;
@group(0) @binding(25)
var throng_array_9_: texture_2d_array<f32>;
@group(0) @binding(26)
var throng_array_10_: texture_2d_array<f32>;
@group(0) @binding(27)
var throng_array_11_: texture_2d_array<f32>;
@group(0) @binding(28)
var throng_array_12_: texture_2d_array<f32>;
@group(0) @binding(29)
var throng_array_13_: texture_2d_array<f32>;
@group(0) @binding(30)
var throng_array_14_: texture_2d_array<f32>;
@group(0) @binding(16)
var throng_array_0_: texture_2d_array<f32>;
@group(0) @binding(6)
var<storage> throng_buffer_instances: ThrongBuffer_instances;
@group(0) @binding(4)
var<storage> throng_buffer_gvb: ThrongBuffer_gvb;
@group(0) @binding(5)
var<storage> throng_buffer_gvb_tangents: ThrongBuffer_gvb_tangents;
@group(0) @binding(9)
var<storage> throng_buffer_lights: ThrongBuffer_lights;
@group(0) @binding(8)
var<storage> throng_buffer_previous_instances: ThrongBuffer_previous_instances;
@group(0) @binding(7)
var<storage> throng_buffer_previous_gvb: ThrongBuffer_previous_gvb;
var<private> gl_GlobalInvocationID_1: vec3<u32>;
@group(0) @binding(12)
var<storage, read_write> throng_buffer_visibility: ThrongBuffer_visibility;
@group(0) @binding(15)
var<storage, read_write> throng_buffer_tiles: ThrongBuffer_tiles;
@group(0) @binding(13)
var<storage, read_write> throng_buffer_shadowed_colors: ThrongBuffer_shadowed_colors;
@group(0) @binding(14)
var<storage, read_write> throng_buffer_outputs: ThrongBuffer_outputs;

fn variant() -> u32 {
    return VARIANT;
}

fn pack_color(color: ptr<function, vec3<f32>>) -> u32 {
    var exponent: i32;
    var channels: vec3<u32>;

    let _e18 = (*color);
    let _e20 = throng_view.brightest;
    (*color) = clamp(_e18, vec3(0f), vec3(_e20));
    let _e25 = (*color)[0u];
    let _e27 = (*color)[1u];
    let _e30 = (*color)[2u];
    exponent = max((bitcast<i32>((bitcast<u32>((max(max(_e25, _e27), _e30) * 1.002f)) >> bitcast<u32>(23u))) - 126i), -15i);
    let _e39 = (*color);
    let _e40 = exponent;
    channels = vec3<u32>(((_e39 * exp2(f32((9i - _e40)))) + vec3(0.5f)));
    let _e49 = channels[0u];
    let _e51 = channels[1u];
    let _e56 = channels[2u];
    let _e60 = exponent;
    return (((_e49 | (_e51 << bitcast<u32>(9u))) | (_e56 << bitcast<u32>(18u))) | (bitcast<u32>((_e60 + 15i)) << bitcast<u32>(27u)));
}

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn screen_motion(position: ptr<function, vec3<f32>>, previous: ptr<function, vec3<f32>>) -> vec2<f32> {
    var param: u32;
    var now: vec4<f32>;
    var before: vec4<f32>;

    param = 256u;
    let _e14 = throng_view_is((&param));
    if !(_e14) {
        return vec2<f32>(0f, 0f);
    }
    let _e17 = throng_view.to_steady_clip;
    let _e18 = (*position);
    now = (_e17 * vec4<f32>(_e18.x, _e18.y, _e18.z, 1f));
    let _e25 = throng_view.to_previous_clip;
    let _e26 = (*previous);
    before = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, 1f));
    let _e32 = now;
    let _e35 = now[3u];
    let _e38 = before;
    let _e41 = before[3u];
    return clamp((((_e32.xy / vec2(_e35)) - (_e38.xy / vec2(max(_e41, 0.000001f)))) * 0.5f), vec2(-2f), vec2(2f));
}

fn pack_direction(direction: ptr<function, vec3<f32>>) -> u32 {
    var fields: vec3<u32>;

    let _e9 = (*direction);
    fields = (bitcast<vec3<u32>>(vec3<i32>(round((_e9 * 511f)))) & vec3(1023u));
    let _e17 = fields[0u];
    let _e19 = fields[1u];
    let _e24 = fields[2u];
    return ((_e17 | (_e19 << bitcast<u32>(10u))) | (_e24 << bitcast<u32>(20u)));
}

fn saturate_(value: ptr<function, f32>) -> f32 {
    let _e3 = (*value);
    return clamp(_e3, 0f, 1f);
}

fn fogged(color_1: ptr<function, vec3<f32>>, position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var depth: f32;
    var clear: f32;
    var param_1: f32;

    let _e8 = (*position_1);
    let _e11 = throng_view.fog_start;
    depth = max((length(_e8) - _e11), 0f);
    let _e14 = depth;
    let _e16 = throng_view.fog_slope;
    param_1 = (1f - (_e14 * _e16));
    let _e19 = saturate_((&param_1));
    let _e20 = depth;
    let _e23 = throng_view.fog_density;
    clear = (_e19 * exp((-(_e20) * _e23)));
    let _e28 = throng_view.fog_color;
    let _e29 = (*color_1);
    let _e30 = clear;
    return mix(_e28, _e29, vec3(_e30));
}

fn unlit(color_2: ptr<function, vec3<f32>>) -> ThrongShaded {
    let _e2 = (*color_2);
    return ThrongShaded(_e2, _e2, vec3<f32>(0f, 0f, 0f));
}

fn throng_flattened(clip: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_2: u32;
    var local: f32;
    var param_3: u32;
    var local_1: f32;

    param_2 = 2u;
    let _e10 = throng_view_is((&param_2));
    if _e10 {
        let _e12 = (*clip)[2u];
        let _e14 = (*clip)[3u];
        local = min(_e12, _e14);
    } else {
        let _e17 = (*clip)[2u];
        local = max(_e17, 0f);
    }
    let _e19 = local;
    kept = _e19;
    let _e20 = (*clip);
    let _e21 = _e20.xy;
    param_3 = 512u;
    let _e22 = throng_view_is((&param_3));
    if _e22 {
        let _e23 = kept;
        local_1 = _e23;
    } else {
        let _e25 = (*clip)[2u];
        local_1 = _e25;
    }
    let _e26 = local_1;
    let _e28 = (*clip)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
}

fn throng_to_clip(position_2: vec3<f32>) -> vec4<f32> {
    var param_4: vec4<f32>;

    let _e5 = throng_view.to_clip;
    param_4 = (_e5 * vec4<f32>(position_2.x, position_2.y, position_2.z, 1f));
    let _e11 = throng_flattened((&param_4));
    return _e11;
}

fn metres_per_pixel(position_3: ptr<function, vec3<f32>>) -> f32 {
    let _e3 = (*position_3);
    let _e4 = throng_to_clip(_e3);
    let _e8 = throng_view.pixels_per_unit;
    return (max(_e4.w, 0.000001f) / _e8);
}

fn throng_rotation(q: ptr<function, vec4<f32>>) -> mat3x3<f32> {
    var twice: vec3<f32>;
    var squares: vec3<f32>;
    var w: vec3<f32>;
    var xy: f32;
    var xz: f32;
    var yz: f32;

    let _e12 = (*q);
    let _e14 = (*q);
    twice = (_e12.xyz + _e14.xyz);
    let _e17 = (*q);
    let _e19 = twice;
    squares = (_e17.xyz * _e19);
    let _e22 = (*q)[3u];
    let _e23 = twice;
    w = (_e23 * _e22);
    let _e26 = (*q)[0u];
    let _e28 = twice[1u];
    xy = (_e26 * _e28);
    let _e31 = (*q)[0u];
    let _e33 = twice[2u];
    xz = (_e31 * _e33);
    let _e36 = (*q)[1u];
    let _e38 = twice[2u];
    yz = (_e36 * _e38);
    let _e41 = squares[1u];
    let _e44 = squares[2u];
    let _e46 = xy;
    let _e48 = w[2u];
    let _e50 = xz;
    let _e52 = w[1u];
    let _e54 = xy;
    let _e56 = w[2u];
    let _e59 = squares[0u];
    let _e62 = squares[2u];
    let _e64 = yz;
    let _e66 = w[0u];
    let _e68 = xz;
    let _e70 = w[1u];
    let _e72 = yz;
    let _e74 = w[0u];
    let _e77 = squares[0u];
    let _e80 = squares[1u];
    return mat3x3<f32>(vec3<f32>(((1f - _e41) - _e44), (_e46 + _e48), (_e50 - _e52)), vec3<f32>((_e54 - _e56), ((1f - _e59) - _e62), (_e64 + _e66)), vec3<f32>((_e68 + _e70), (_e72 - _e74), ((1f - _e77) - _e80)));
}

fn throng_instance(index: ptr<function, u32>) -> ThrongInstance {
    var place: vec4<f32>;
    var rotation: mat3x3<f32>;
    var param_5: vec4<f32>;
    var rest: vec4<u32>;

    let _e11 = (*index);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_5 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_5));
    rotation = _e24;
    let _e25 = (*index);
    let _e30 = throng_buffer_instances.at[((3u * _e25) + 2u)];
    rest = _e30;
    let _e31 = place;
    let _e34 = place[3u];
    let _e35 = rotation;
    let _e37 = rest[0u];
    let _e39 = rest[1u];
    let _e42 = rest[2u];
    let _e44 = rest[2u];
    let _e48 = rest[3u];
    return ThrongInstance(_e31.xyz, _e34, _e35, _e37, bitcast<f32>(_e39), _e42, (_e44 >> bitcast<u32>(4u)), _e48);
}

fn unit_or_zero(vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e2 = (*vector);
    let _e3 = (*vector);
    let _e4 = (*vector);
    return (_e2 * inverseSqrt(max(dot(_e3, _e4), 0.00000000000000000001f)));
}

fn towards_eye(position_4: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_6: vec3<f32>;
    var param_7: u32;

    let _e6 = throng_view.forward;
    let _e8 = (*position_4);
    param_6 = -(_e8);
    let _e10 = unit_or_zero((&param_6));
    param_7 = 1u;
    let _e11 = throng_view_is((&param_7));
    return select(-(_e6), _e10, vec3(_e11));
}

fn hologram(color_3: ptr<function, vec3<f32>>, normal: ptr<function, vec3<f32>>, position_5: ptr<function, vec3<f32>>, instance: ptr<function, u32>) -> vec3<f32> {
    var edge: f32;
    var param_8: vec3<f32>;
    var height: f32;
    var param_9: u32;
    var line: f32;
    var param_10: vec3<f32>;
    var param_11: f32;

    let _e22 = (*normal);
    let _e23 = (*position_5);
    param_8 = _e23;
    let _e24 = towards_eye((&param_8));
    edge = (1f - abs(dot(_e22, _e24)));
    let _e29 = (*position_5)[1u];
    let _e30 = (*instance);
    param_9 = _e30;
    let _e31 = throng_instance((&param_9));
    height = (_e29 - _e31.position.y);
    let _e35 = height;
    let _e38 = throng_view.time;
    line = (abs(((2f * fract(((16f * _e35) - fract(_e38)))) - 1f)) - 0.5f);
    let _e46 = (*color_3);
    let _e47 = edge;
    let _e49 = edge;
    let _e52 = line;
    let _e54 = (*position_5);
    param_10 = _e54;
    let _e55 = metres_per_pixel((&param_10));
    param_11 = (1.5f - (48f * _e55));
    let _e58 = saturate_((&param_11));
    return (_e46 * ((0.16f + ((1.1f * _e47) * _e49)) + ((0.2f * _e52) * _e58)));
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_12: u32;

    let _e2 = (*quad_1);
    param_12 = _e2;
    let _e3 = throng_heap((&param_12));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_highlight(appearance: ptr<function, u32>) -> vec4<f32> {
    var param_13: u32;

    let _e3 = (*appearance);
    param_13 = (_e3 - 1u);
    let _e5 = throng_heap_floats((&param_13));
    return _e5;
}

fn throng_has_appearance(appearance_1: ptr<function, u32>) -> bool {
    let _e3 = variant();
    let _e6 = (*appearance_1);
    return (((_e3 & 512u) != 0u) && (_e6 != 0u));
}

fn other_lights(normal_1: ptr<function, vec3<f32>>, position_6: ptr<function, vec3<f32>>, threshold: ptr<function, f32>, slope: ptr<function, f32>) -> vec3<f32> {
    var total: vec3<f32>;
    var count: u32;
    var clip_1: vec4<f32>;
    var cell: vec2<u32>;
    var slice: u32;
    var masks: vec3<u32>;
    var word: u32;
    var bits: u32;
    var first: u32;
    var place_1: vec4<f32>;
    var color_4: vec4<f32>;
    var direction_1: vec4<f32>;
    var offset: vec3<f32>;
    var squared: f32;
    var reach: f32;
    var towards: vec3<f32>;
    var cone: f32;
    var in_shade: f32;

    let _e45 = throng_view.ground_light;
    let _e47 = throng_view.sky_light;
    let _e49 = (*normal_1)[1u];
    total = mix(_e45, _e47, vec3((0.5f + (0.5f * _e49))));
    let _e55 = throng_view.light_words;
    count = _e55;
    let _e56 = variant();
    let _e60 = count;
    if (!(((_e56 & 512u) != 0u)) || (_e60 == 0u)) {
        let _e63 = total;
        return _e63;
    }
    let _e64 = (*position_6);
    let _e65 = throng_to_clip(_e64);
    clip_1 = _e65;
    let _e66 = clip_1;
    let _e70 = clip_1[3u];
    cell = vec2<u32>(clamp(((vec2(0.5f) + ((_e66.xy * 0.5f) / vec2(_e70))) * 64f), vec2(0f), vec2(63f)));
    let _e80 = (*position_6);
    let _e82 = throng_view.forward;
    slice = u32(clamp(((log2(max(dot(_e80, _e82), 0.001f)) * 8f) + 32f), 0f, 127f));
    let _e90 = cell;
    let _e91 = slice;
    let _e96 = count;
    masks = ((vec3<u32>(_e90.x, _e90.y, _e91) + vec3<u32>(0u, 64u, 128u)) * vec3(_e96));
    word = 0u;
    loop {
        let _e99 = word;
        let _e100 = count;
        if (_e99 < _e100) {
            let _e103 = masks[0u];
            let _e104 = word;
            let _e109 = masks[0u];
            let _e110 = word;
            let _e116 = throng_buffer_lights.at[((_e103 + _e104) >> bitcast<u32>(2u))][((_e109 + _e110) & 3u)];
            let _e118 = masks[1u];
            let _e119 = word;
            let _e124 = masks[1u];
            let _e125 = word;
            let _e131 = throng_buffer_lights.at[((_e118 + _e119) >> bitcast<u32>(2u))][((_e124 + _e125) & 3u)];
            let _e134 = masks[2u];
            let _e135 = word;
            let _e140 = masks[2u];
            let _e141 = word;
            let _e147 = throng_buffer_lights.at[((_e134 + _e135) >> bitcast<u32>(2u))][((_e140 + _e141) & 3u)];
            bits = ((_e116 & _e131) & _e147);
            loop {
                let _e149 = bits;
                if (_e149 != 0u) {
                    let _e151 = count;
                    let _e153 = word;
                    let _e155 = bits;
                    first = ((64u * _e151) + (3u * ((32u * _e153) + bitcast<u32>(firstTrailingBit(_e155)))));
                    let _e161 = first;
                    let _e164 = throng_buffer_lights.at[_e161];
                    place_1 = bitcast<vec4<f32>>(_e164);
                    let _e166 = first;
                    let _e170 = throng_buffer_lights.at[(_e166 + 1u)];
                    color_4 = bitcast<vec4<f32>>(_e170);
                    let _e172 = first;
                    let _e176 = throng_buffer_lights.at[(_e172 + 2u)];
                    direction_1 = bitcast<vec4<f32>>(_e176);
                    let _e178 = place_1;
                    let _e180 = (*position_6);
                    offset = (_e178.xyz - _e180);
                    let _e182 = offset;
                    let _e183 = offset;
                    squared = dot(_e182, _e183);
                    let _e185 = squared;
                    let _e187 = place_1[3u];
                    reach = (_e185 * _e187);
                    let _e189 = offset;
                    let _e190 = squared;
                    towards = (_e189 * inverseSqrt(max(_e190, 0.00000000000000000001f)));
                    let _e195 = direction_1[3u];
                    let _e196 = towards;
                    let _e197 = direction_1;
                    let _e201 = color_4[3u];
                    cone = clamp((_e195 - (dot(_e196, _e197.xyz) * _e201)), 0f, 1f);
                    let _e205 = (*threshold);
                    let _e207 = (*normal_1);
                    let _e208 = towards;
                    let _e212 = (*slope);
                    in_shade = clamp((((_e205 - 0.5f) - (0.5f * dot(_e207, _e208))) * _e212), 0f, 1f);
                    let _e215 = color_4;
                    let _e217 = reach;
                    let _e218 = reach;
                    let _e222 = cone;
                    let _e224 = cone;
                    let _e226 = in_shade;
                    let _e229 = squared;
                    let _e233 = total;
                    total = (_e233 + (_e215.xyz * ((((max((1f - (_e217 * _e218)), 0f) * _e222) * _e224) * (1f - _e226)) / max(_e229, 0.25f))));
                    continue;
                } else {
                    break;
                }
                continuing {
                    let _e235 = bits;
                    let _e237 = bits;
                    bits = (_e237 & (_e235 - 1u));
                }
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e239 = word;
            word = (_e239 + bitcast<u32>(1i));
        }
    }
    let _e242 = total;
    return _e242;
}

fn finished(shaded: ptr<function, ThrongShaded>, shade_step: ptr<function, vec2<f32>>, normal_2: ptr<function, vec3<f32>>, position_7: ptr<function, vec3<f32>>, who: ptr<function, vec2<u32>>) -> ThrongShaded {
    var added: vec3<f32>;
    var param_14: vec3<f32>;
    var param_15: vec3<f32>;
    var param_16: f32;
    var param_17: f32;
    var highlight: vec4<f32>;
    var param_18: u32;
    var param_19: u32;
    var param_20: u32;
    var param_21: vec3<f32>;
    var param_22: vec3<f32>;
    var param_23: vec3<f32>;
    var param_24: u32;
    var param_25: vec3<f32>;
    var param_26: vec3<f32>;
    var param_27: vec3<f32>;
    var param_28: vec3<f32>;
    var param_29: vec3<f32>;

    let _e30 = (*shaded).diffuse;
    let _e31 = (*normal_2);
    param_14 = _e31;
    let _e32 = (*position_7);
    param_15 = _e32;
    let _e34 = (*shade_step)[0u];
    param_16 = _e34;
    let _e36 = (*shade_step)[1u];
    param_17 = _e36;
    let _e37 = other_lights((&param_14), (&param_15), (&param_16), (&param_17));
    added = (_e30 * _e37);
    let _e40 = (*shaded).lit;
    let _e41 = added;
    let _e44 = (*shaded).shadowed;
    let _e45 = added;
    let _e48 = (*shaded).diffuse;
    (*shaded) = ThrongShaded((_e40 + _e41), (_e44 + _e45), _e48);
    highlight = vec4<f32>(0f, 0f, 0f, 0f);
    let _e51 = (*who)[1u];
    param_18 = _e51;
    let _e52 = throng_has_appearance((&param_18));
    if _e52 {
        let _e54 = (*who)[1u];
        param_19 = _e54;
        let _e55 = throng_highlight((&param_19));
        highlight = _e55;
        let _e57 = (*who)[1u];
        param_20 = _e57;
        let _e58 = throng_heap((&param_20));
        if (_e58.y != 0u) {
            let _e61 = highlight;
            param_21 = _e61.xyz;
            let _e63 = (*normal_2);
            param_22 = _e63;
            let _e64 = (*position_7);
            param_23 = _e64;
            let _e66 = (*who)[0u];
            param_24 = _e66;
            let _e67 = hologram((&param_21), (&param_22), (&param_23), (&param_24));
            param_25 = _e67;
            let _e68 = unlit((&param_25));
            (*shaded) = _e68;
        }
    }
    let _e70 = (*shaded).lit;
    param_26 = _e70;
    let _e71 = (*position_7);
    param_27 = _e71;
    let _e72 = fogged((&param_26), (&param_27));
    let _e74 = (*shaded).shadowed;
    param_28 = _e74;
    let _e75 = (*position_7);
    param_29 = _e75;
    let _e76 = fogged((&param_28), (&param_29));
    let _e78 = (*shaded).diffuse;
    let _e80 = highlight[3u];
    (*shaded) = ThrongShaded(_e72, _e76, (_e78 * (1f - _e80)));
    let _e84 = variant();
    if ((_e84 & 512u) != 0u) {
        let _e88 = (*shaded).lit;
        let _e89 = highlight;
        let _e92 = highlight[3u];
        let _e96 = (*shaded).shadowed;
        let _e97 = highlight;
        let _e100 = highlight[3u];
        let _e104 = (*shaded).diffuse;
        (*shaded) = ThrongShaded(mix(_e88, _e89.xyz, vec3(_e92)), mix(_e96, _e97.xyz, vec3(_e100)), _e104);
    }
    let _e106 = (*shaded);
    return _e106;
}

fn shade(albedo: ptr<function, vec3<f32>>, emission: ptr<function, vec3<f32>>, normal_3: ptr<function, vec3<f32>>, position_8: ptr<function, vec3<f32>>) -> ThrongShaded {
    var facing: f32;
    var deep: f32;
    var param_30: f32;
    var light: vec3<f32>;
    var dark: vec3<f32>;
    var grazing: f32;
    var param_31: vec3<f32>;
    var rim: vec3<f32>;
    var added_1: vec3<f32>;
    var param_32: f32;
    var in_light: f32;
    var param_33: f32;
    var in_shadow: f32;
    var param_34: f32;

    let _e24 = (*normal_3);
    let _e26 = throng_view.light_direction;
    facing = (0.5f + (0.5f * dot(_e24, _e26)));
    let _e31 = throng_view.second_shade_threshold;
    let _e32 = facing;
    let _e35 = throng_view.second_shade_slope;
    param_30 = ((_e31 - _e32) * _e35);
    let _e37 = saturate_((&param_30));
    deep = _e37;
    let _e38 = (*albedo);
    let _e40 = throng_view.light_color;
    light = (_e38 * _e40);
    let _e42 = light;
    let _e44 = throng_view.first_shade_color;
    let _e46 = throng_view.second_shade_color;
    let _e47 = deep;
    dark = (_e42 * mix(_e44, _e46, vec3(_e47)));
    let _e51 = (*normal_3);
    let _e52 = (*position_8);
    param_31 = _e52;
    let _e53 = towards_eye((&param_31));
    let _e59 = throng_view.rim_power;
    grazing = pow(max((1f - abs(dot(_e51, _e53))), 0.000001f), _e59);
    let _e62 = throng_view.rim_color;
    let _e63 = (*albedo);
    let _e68 = throng_view.rim_tint;
    rim = (_e62 * mix(vec3<f32>(1f, 1f, 1f), min((_e63 * 4f), vec3(1f)), vec3(_e68)));
    let _e72 = (*emission);
    let _e73 = rim;
    let _e74 = grazing;
    let _e76 = throng_view.rim_threshold;
    let _e79 = throng_view.rim_slope;
    param_32 = ((_e74 - _e76) * _e79);
    let _e81 = saturate_((&param_32));
    added_1 = (_e72 + (_e73 * _e81));
    let _e85 = throng_view.first_shade_threshold;
    let _e86 = facing;
    let _e89 = throng_view.first_shade_slope;
    param_33 = ((_e85 - _e86) * _e89);
    let _e91 = saturate_((&param_33));
    in_light = _e91;
    let _e93 = throng_view.first_shade_threshold;
    let _e94 = facing;
    let _e98 = throng_view.first_shade_slope;
    param_34 = ((_e93 - (0.5f * _e94)) * _e98);
    let _e100 = saturate_((&param_34));
    in_shadow = _e100;
    let _e101 = light;
    let _e102 = dark;
    let _e103 = in_light;
    let _e106 = added_1;
    let _e108 = light;
    let _e109 = dark;
    let _e110 = in_shadow;
    let _e114 = throng_view.shadow_light;
    let _e116 = added_1;
    let _e118 = (*albedo);
    return ThrongShaded((mix(_e101, _e102, vec3(_e103)) + _e106), ((mix(_e108, _e109, vec3(_e110)) * _e114) + _e116), _e118);
}

fn throng_factor(material: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_35: u32;

    let _e4 = (*material).place;
    let _e5 = (*factor);
    param_35 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_35));
    return _e7;
}

fn throng_sample_array(array_: ptr<function, u32>, where_: ptr<function, vec3<f32>>, mip: ptr<function, f32>) -> vec4<f32> {
    let _e34 = (*array_);
    switch bitcast<i32>(_e34) {
        case 1: {
            let _e36 = variant();
            if (1u < (_e36 & 255u)) {
                let _e39 = (*where_);
                let _e40 = (*mip);
                let _e46 = textureSampleLevel(throng_array_1_, throng_sampler, vec2<f32>(_e39.x, _e39.y), i32(_e39.z), _e40);
                return _e46;
            }
            break;
        }
        case 2: {
            let _e47 = variant();
            if (2u < (_e47 & 255u)) {
                let _e50 = (*where_);
                let _e51 = (*mip);
                let _e57 = textureSampleLevel(throng_array_2_, throng_sampler, vec2<f32>(_e50.x, _e50.y), i32(_e50.z), _e51);
                return _e57;
            }
            break;
        }
        case 3: {
            let _e58 = variant();
            if (3u < (_e58 & 255u)) {
                let _e61 = (*where_);
                let _e62 = (*mip);
                let _e68 = textureSampleLevel(throng_array_3_, throng_sampler, vec2<f32>(_e61.x, _e61.y), i32(_e61.z), _e62);
                return _e68;
            }
            break;
        }
        case 4: {
            let _e69 = variant();
            if (4u < (_e69 & 255u)) {
                let _e72 = (*where_);
                let _e73 = (*mip);
                let _e79 = textureSampleLevel(throng_array_4_, throng_sampler, vec2<f32>(_e72.x, _e72.y), i32(_e72.z), _e73);
                return _e79;
            }
            break;
        }
        case 5: {
            let _e80 = variant();
            if (5u < (_e80 & 255u)) {
                let _e83 = (*where_);
                let _e84 = (*mip);
                let _e90 = textureSampleLevel(throng_array_5_, throng_sampler, vec2<f32>(_e83.x, _e83.y), i32(_e83.z), _e84);
                return _e90;
            }
            break;
        }
        case 6: {
            let _e91 = variant();
            if (6u < (_e91 & 255u)) {
                let _e94 = (*where_);
                let _e95 = (*mip);
                let _e101 = textureSampleLevel(throng_array_6_, throng_sampler, vec2<f32>(_e94.x, _e94.y), i32(_e94.z), _e95);
                return _e101;
            }
            break;
        }
        case 7: {
            let _e102 = variant();
            if (7u < (_e102 & 255u)) {
                let _e105 = (*where_);
                let _e106 = (*mip);
                let _e112 = textureSampleLevel(throng_array_7_, throng_sampler, vec2<f32>(_e105.x, _e105.y), i32(_e105.z), _e106);
                return _e112;
            }
            break;
        }
        case 8: {
            let _e113 = variant();
            if (8u < (_e113 & 255u)) {
                let _e116 = (*where_);
                let _e117 = (*mip);
                let _e123 = textureSampleLevel(throng_array_8_, throng_sampler, vec2<f32>(_e116.x, _e116.y), i32(_e116.z), _e117);
                return _e123;
            }
            break;
        }
        case 9: {
            let _e124 = variant();
            if (9u < (_e124 & 255u)) {
                let _e127 = (*where_);
                let _e128 = (*mip);
                let _e134 = textureSampleLevel(throng_array_9_, throng_sampler, vec2<f32>(_e127.x, _e127.y), i32(_e127.z), _e128);
                return _e134;
            }
            break;
        }
        case 10: {
            let _e135 = variant();
            if (10u < (_e135 & 255u)) {
                let _e138 = (*where_);
                let _e139 = (*mip);
                let _e145 = textureSampleLevel(throng_array_10_, throng_sampler, vec2<f32>(_e138.x, _e138.y), i32(_e138.z), _e139);
                return _e145;
            }
            break;
        }
        case 11: {
            let _e146 = variant();
            if (11u < (_e146 & 255u)) {
                let _e149 = (*where_);
                let _e150 = (*mip);
                let _e156 = textureSampleLevel(throng_array_11_, throng_sampler, vec2<f32>(_e149.x, _e149.y), i32(_e149.z), _e150);
                return _e156;
            }
            break;
        }
        case 12: {
            let _e157 = variant();
            if (12u < (_e157 & 255u)) {
                let _e160 = (*where_);
                let _e161 = (*mip);
                let _e167 = textureSampleLevel(throng_array_12_, throng_sampler, vec2<f32>(_e160.x, _e160.y), i32(_e160.z), _e161);
                return _e167;
            }
            break;
        }
        case 13: {
            let _e168 = variant();
            if (13u < (_e168 & 255u)) {
                let _e171 = (*where_);
                let _e172 = (*mip);
                let _e178 = textureSampleLevel(throng_array_13_, throng_sampler, vec2<f32>(_e171.x, _e171.y), i32(_e171.z), _e172);
                return _e178;
            }
            break;
        }
        case 14: {
            let _e179 = variant();
            if (14u < (_e179 & 255u)) {
                let _e182 = (*where_);
                let _e183 = (*mip);
                let _e189 = textureSampleLevel(throng_array_14_, throng_sampler, vec2<f32>(_e182.x, _e182.y), i32(_e182.z), _e183);
                return _e189;
            }
            break;
        }
        default: {
        }
    }
    let _e190 = (*where_);
    let _e191 = (*mip);
    let _e197 = textureSampleLevel(throng_array_0_, throng_sampler, vec2<f32>(_e190.x, _e190.y), i32(_e190.z), _e191);
    return _e197;
}

fn throng_resample(bits_1: ptr<function, u32>, uv: ptr<function, vec2<f32>>, mip_1: ptr<function, f32>) {
    var wraps: vec2<u32>;
    var log_side: f32;
    var side: f32;
    var is_crisp: bool;
    var folded: vec2<f32>;
    var margin: f32;
    var phi_1004_: bool;

    let _e21 = (*bits_1);
    let _e22 = (*bits_1);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits_1);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits_1);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_1004_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits_1);
        phi_1004_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_1004_;
    is_crisp = _e46;
    let _e47 = is_crisp;
    if _e47 {
        (*mip_1) = 0f;
    }
    let _e48 = (*uv);
    let _e49 = (*uv);
    let _e50 = vec2(2f);
    let _e60 = wraps;
    folded = select(_e48, (vec2(1f) - abs((vec2(1f) - (_e49 - (floor((_e49 / _e50)) * _e50))))), (_e60 == vec2<u32>(2u, 2u)));
    let _e63 = (*mip_1);
    let _e65 = log_side;
    let _e70 = side;
    margin = ((0.5f * exp2(clamp(ceil(_e63), 0f, (_e65 - 2f)))) / _e70);
    let _e72 = folded;
    let _e73 = margin;
    let _e74 = margin;
    let _e79 = (*uv);
    let _e80 = wraps;
    (*uv) = select(clamp(_e72, vec2(_e73), vec2((1f - _e74))), _e79, (_e80 == vec2<u32>(0u, 0u)));
    let _e83 = is_crisp;
    if _e83 {
        let _e84 = (*uv);
        let _e85 = side;
        let _e90 = side;
        (*uv) = ((floor((_e84 * _e85)) + vec2(0.5f)) / vec2(_e90));
    }
    return;
}

fn throng_mip(material_1: ptr<function, ThrongMaterial>, map: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_36: u32;

    let _e10 = (*material_1).place;
    let _e12 = (*map);
    param_36 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_36));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn throng_has_map(material_2: ptr<function, ThrongMaterial>, map_1: ptr<function, u32>) -> bool {
    let _e5 = (*material_2).maps;
    let _e6 = (*map_1);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_3: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_37: ThrongMaterial;
    var param_38: u32;
    var matrix: vec4<f32>;
    var param_39: u32;
    var rest_1: vec4<u32>;
    var param_40: u32;
    var array_1: u32;
    var local_2: u32;
    var is_second: bool;
    var param_41: ThrongMaterial;
    var param_42: u32;
    var moved: vec2<f32>;
    var local_3: vec2<f32>;
    var mip_2: f32;
    var local_4: f32;
    var param_43: ThrongMaterial;
    var param_44: u32;
    var param_45: f32;
    var param_46: u32;
    var param_47: vec2<f32>;
    var param_48: f32;
    var param_49: u32;
    var param_50: vec3<f32>;
    var param_51: f32;
    var phi_1124_: bool;
    var phi_1182_: bool;

    let _e37 = (*material_3);
    param_37 = _e37;
    let _e38 = (*map_2);
    param_38 = _e38;
    let _e39 = throng_has_map((&param_37), (&param_38));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_3).place;
    let _e44 = (*map_2);
    param_39 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_39));
    matrix = _e47;
    let _e49 = (*material_3).place;
    let _e51 = (*map_2);
    param_40 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_40));
    rest_1 = _e54;
    let _e55 = variant();
    if ((_e55 & 256u) != 0u) {
        let _e59 = rest_1[3u];
        local_2 = ((_e59 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e64 = rest_1[3u];
        local_2 = (_e64 >> bitcast<u32>(16u));
    }
    let _e67 = local_2;
    array_1 = _e67;
    let _e68 = variant();
    let _e71 = array_1;
    if (((_e68 & 256u) != 0u) && (_e71 == 15u)) {
        let _e74 = matrix;
        return _e74;
    }
    let _e75 = variant();
    let _e77 = ((_e75 & 256u) != 0u);
    phi_1124_ = _e77;
    if _e77 {
        let _e78 = (*map_2);
        let _e80 = (*material_3);
        param_41 = _e80;
        param_42 = (16u + _e78);
        let _e81 = throng_has_map((&param_41), (&param_42));
        phi_1124_ = _e81;
    }
    let _e83 = phi_1124_;
    is_second = _e83;
    let _e84 = matrix;
    let _e85 = _e84.xy;
    let _e86 = matrix;
    let _e87 = _e86.zw;
    let _e95 = is_second;
    if _e95 {
        let _e97 = (*spot).second_uv;
        local_3 = _e97;
    } else {
        let _e99 = (*spot).uv;
        local_3 = _e99;
    }
    let _e100 = local_3;
    let _e102 = rest_1;
    moved = ((mat2x2<f32>(vec2<f32>(_e85.x, _e85.y), vec2<f32>(_e87.x, _e87.y)) * _e100) + bitcast<vec2<f32>>(_e102.xy));
    let _e106 = is_second;
    if _e106 {
        let _e108 = (*spot).second_uv_area;
        local_4 = _e108;
    } else {
        let _e110 = (*spot).uv_area;
        local_4 = _e110;
    }
    let _e111 = (*material_3);
    param_43 = _e111;
    let _e112 = (*map_2);
    param_44 = _e112;
    let _e113 = local_4;
    param_45 = _e113;
    let _e114 = throng_mip((&param_43), (&param_44), (&param_45));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_1182_ = _e117;
    if _e117 {
        let _e119 = rest_1[3u];
        phi_1182_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_1182_;
    if _e124 {
        let _e126 = rest_1[3u];
        param_46 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_47 = _e129;
        let _e130 = mip_2;
        param_48 = _e130;
        throng_resample((&param_46), (&param_47), (&param_48));
        let _e131 = param_47;
        moved = _e131;
        let _e132 = param_48;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest_1[3u];
    let _e141 = array_1;
    param_49 = _e141;
    param_50 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_51 = _e142;
    let _e143 = throng_sample_array((&param_49), (&param_50), (&param_51));
    return _e143;
}

fn throng_spot(uv_1: ptr<function, vec2<f32>>, uv_area_1: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_1);
    let _e4 = (*uv_area_1);
    let _e5 = (*uv_1);
    let _e6 = (*uv_area_1);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn toon_rim(material_4: ptr<function, ThrongMaterial>, spot_1: ptr<function, ThrongSpot>, normal_4: ptr<function, vec3<f32>>, position_9: ptr<function, vec3<f32>>) -> vec3<f32> {
    var rim_1: vec4<f32>;
    var param_52: ThrongMaterial;
    var param_53: u32;
    var toon: vec4<f32>;
    var param_54: ThrongMaterial;
    var param_55: u32;
    var eye: vec3<f32>;
    var param_56: vec3<f32>;
    var added_2: vec3<f32>;
    var param_57: ThrongMaterial;
    var param_58: u32;
    var right: vec3<f32>;
    var param_59: vec3<f32>;
    var uv_2: vec2<f32>;
    var span: f32;
    var param_60: vec3<f32>;
    var matcap: vec3<f32>;
    var param_61: vec2<f32>;
    var param_62: f32;
    var param_63: ThrongMaterial;
    var param_64: u32;
    var param_65: ThrongSpot;
    var param_66: ThrongMaterial;
    var param_67: u32;
    var param_68: ThrongMaterial;
    var param_69: u32;
    var param_70: ThrongSpot;

    let _e48 = (*material_4);
    param_52 = _e48;
    param_53 = 31u;
    let _e49 = throng_factor((&param_52), (&param_53));
    rim_1 = _e49;
    let _e50 = (*material_4);
    param_54 = _e50;
    param_55 = 33u;
    let _e51 = throng_factor((&param_54), (&param_55));
    toon = _e51;
    let _e52 = (*position_9);
    param_56 = _e52;
    let _e53 = towards_eye((&param_56));
    eye = _e53;
    let _e54 = rim_1;
    let _e56 = (*normal_4);
    let _e57 = eye;
    let _e61 = toon[1u];
    let _e65 = rim_1[3u];
    added_2 = (_e54.xyz * pow(clamp(((1f - dot(_e56, _e57)) + _e61), 0.000001f, 1f), _e65));
    let _e68 = (*material_4);
    param_57 = _e68;
    param_58 = 7u;
    let _e69 = throng_has_map((&param_57), (&param_58));
    if _e69 {
        let _e71 = eye[2u];
        let _e73 = eye[0u];
        param_59 = vec3<f32>(_e71, 0f, -(_e73));
        let _e76 = unit_or_zero((&param_59));
        right = _e76;
        let _e77 = right;
        let _e78 = (*normal_4);
        let _e80 = eye;
        let _e81 = right;
        let _e83 = (*normal_4);
        uv_2 = (vec2(0.5f) + (vec2<f32>(dot(_e77, _e78), -(dot(cross(_e80, _e81), _e83))) * 0.495f));
        let _e90 = (*position_9);
        param_60 = _e90;
        let _e91 = metres_per_pixel((&param_60));
        span = (_e91 / 0.2f);
        let _e93 = span;
        let _e94 = span;
        let _e96 = uv_2;
        param_61 = _e96;
        param_62 = (_e93 * _e94);
        let _e97 = throng_spot((&param_61), (&param_62));
        let _e98 = (*material_4);
        param_63 = _e98;
        param_64 = 7u;
        param_65 = _e97;
        let _e99 = throng_sample((&param_63), (&param_64), (&param_65));
        matcap = _e99.xyz;
        let _e101 = (*material_4);
        param_66 = _e101;
        param_67 = 30u;
        let _e102 = throng_factor((&param_66), (&param_67));
        let _e104 = matcap;
        let _e106 = added_2;
        added_2 = (_e106 + (_e102.xyz * _e104));
    }
    let _e108 = added_2;
    let _e109 = (*material_4);
    param_68 = _e109;
    param_69 = 8u;
    let _e110 = (*spot_1);
    param_70 = _e110;
    let _e111 = throng_sample((&param_68), (&param_69), (&param_70));
    let _e115 = throng_view.light_color;
    let _e117 = toon[2u];
    return ((_e108 * _e111.xyz) * mix(vec3<f32>(1f, 1f, 1f), _e115, vec3(_e117)));
}

fn throng_encode_srgb(light_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var curved: vec3<f32>;

    let _e8 = (*light_1);
    curved = ((pow(max(_e8, vec3(0.000001f)), vec3<f32>(0.41666666f, 0.41666666f, 0.41666666f)) * 1.055f) - vec3(0.055f));
    let _e15 = curved;
    let _e16 = (*light_1);
    let _e18 = (*light_1);
    return select(_e15, (_e16 * 12.92f), (_e18 < vec3<f32>(0.0031308f, 0.0031308f, 0.0031308f)));
}

fn throng_sample_data(material_5: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel: vec4<f32>;
    var param_71: ThrongMaterial;
    var param_72: u32;
    var param_73: ThrongSpot;
    var param_74: vec3<f32>;

    let _e9 = (*material_5);
    param_71 = _e9;
    let _e10 = (*map_3);
    param_72 = _e10;
    let _e11 = (*spot_2);
    param_73 = _e11;
    let _e12 = throng_sample((&param_71), (&param_72), (&param_73));
    texel = _e12;
    let _e13 = texel;
    param_74 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_74));
    let _e17 = texel[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn shade_toon(material_6: ptr<function, ThrongMaterial>, spot_3: ptr<function, ThrongSpot>, albedo_1: ptr<function, vec3<f32>>, emission_1: ptr<function, vec3<f32>>, normal_5: ptr<function, vec3<f32>>, position_10: ptr<function, vec3<f32>>) -> ThrongShaded {
    var shade_1: vec4<f32>;
    var param_75: ThrongMaterial;
    var param_76: u32;
    var facing_1: f32;
    var param_77: ThrongMaterial;
    var param_78: u32;
    var param_79: ThrongMaterial;
    var param_80: u32;
    var param_81: ThrongMaterial;
    var param_82: u32;
    var param_83: ThrongSpot;
    var in_light_1: f32;
    var param_84: ThrongMaterial;
    var param_85: u32;
    var param_86: f32;
    var light_2: vec3<f32>;
    var dark_1: vec3<f32>;
    var param_87: ThrongMaterial;
    var param_88: u32;
    var param_89: ThrongSpot;
    var added_3: vec3<f32>;
    var param_90: ThrongMaterial;
    var param_91: ThrongSpot;
    var param_92: vec3<f32>;
    var param_93: vec3<f32>;

    let _e42 = (*material_6);
    param_75 = _e42;
    param_76 = 29u;
    let _e43 = throng_factor((&param_75), (&param_76));
    shade_1 = _e43;
    let _e44 = (*normal_5);
    let _e46 = throng_view.light_direction;
    let _e49 = shade_1[3u];
    facing_1 = (dot(_e44, _e46) + _e49);
    let _e51 = (*material_6);
    param_77 = _e51;
    param_78 = 6u;
    let _e52 = throng_has_map((&param_77), (&param_78));
    if _e52 {
        let _e53 = (*material_6);
        param_79 = _e53;
        param_80 = 30u;
        let _e54 = throng_factor((&param_79), (&param_80));
        let _e56 = (*material_6);
        param_81 = _e56;
        param_82 = 6u;
        let _e57 = (*spot_3);
        param_83 = _e57;
        let _e58 = throng_sample_data((&param_81), (&param_82), (&param_83));
        let _e61 = facing_1;
        facing_1 = (_e61 + (_e54.w * _e58.x));
    }
    let _e63 = facing_1;
    let _e65 = (*material_6);
    param_84 = _e65;
    param_85 = 33u;
    let _e66 = throng_factor((&param_84), (&param_85));
    param_86 = (0.5f + ((0.5f * _e63) / max((1f - _e66.x), 0.001f)));
    let _e72 = saturate_((&param_86));
    in_light_1 = _e72;
    let _e73 = (*albedo_1);
    let _e75 = throng_view.light_color;
    light_2 = (_e73 * _e75);
    let _e77 = shade_1;
    let _e79 = (*material_6);
    param_87 = _e79;
    param_88 = 5u;
    let _e80 = (*spot_3);
    param_89 = _e80;
    let _e81 = throng_sample((&param_87), (&param_88), (&param_89));
    let _e85 = throng_view.light_color;
    let _e87 = light_2;
    dark_1 = mix(((_e77.xyz * _e81.xyz) * _e85), _e87, vec3(0.15f));
    let _e90 = (*emission_1);
    let _e91 = (*material_6);
    param_90 = _e91;
    let _e92 = (*spot_3);
    param_91 = _e92;
    let _e93 = (*normal_5);
    param_92 = _e93;
    let _e94 = (*position_10);
    param_93 = _e94;
    let _e95 = toon_rim((&param_90), (&param_91), (&param_92), (&param_93));
    added_3 = (_e90 + _e95);
    let _e97 = dark_1;
    let _e98 = light_2;
    let _e99 = in_light_1;
    let _e102 = added_3;
    let _e104 = dark_1;
    let _e106 = throng_view.shadow_light;
    let _e108 = added_3;
    let _e110 = (*albedo_1);
    return ThrongShaded((mix(_e97, _e98, vec3(_e99)) + _e102), ((_e104 * _e106) + _e108), _e110);
}

fn throng_has_extra(material_7: ptr<function, ThrongMaterial>, flag_1: ptr<function, u32>) -> bool {
    var phi_708_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_708_ = _e6;
    if _e6 {
        let _e8 = (*material_7).flags;
        let _e9 = (*flag_1);
        phi_708_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_708_;
    return _e13;
}

fn cel_step() -> vec2<f32> {
    let _e2 = throng_view.first_shade_threshold;
    let _e4 = throng_view.first_shade_slope;
    return vec2<f32>(_e2, _e4);
}

fn surface_emission(material_8: ptr<function, ThrongMaterial>, spot_4: ptr<function, ThrongSpot>) -> vec3<f32> {
    var factor_1: vec3<f32>;
    var param_94: u32;
    var param_95: ThrongMaterial;
    var param_96: u32;
    var param_97: ThrongSpot;

    let _e10 = (*material_8).place;
    param_94 = (_e10 + 2u);
    let _e12 = throng_heap_floats((&param_94));
    let _e15 = throng_view.emission_scale;
    factor_1 = (_e12.xyz * _e15);
    let _e17 = factor_1;
    let _e18 = (*material_8);
    param_95 = _e18;
    param_96 = 2u;
    let _e19 = (*spot_4);
    param_97 = _e19;
    let _e20 = throng_sample((&param_95), (&param_96), (&param_97));
    return (_e17 * _e20.xyz);
}

fn shade_surface(material_9: ptr<function, ThrongMaterial>, spot_5: ptr<function, ThrongSpot>, albedo_2: ptr<function, vec3<f32>>, normal_6: ptr<function, vec3<f32>>, position_11: ptr<function, vec3<f32>>, who_1: ptr<function, vec2<u32>>) -> ThrongShaded {
    var emission_2: vec3<f32>;
    var param_98: ThrongMaterial;
    var param_99: ThrongSpot;
    var shade_step_1: vec2<f32>;
    var param_100: ThrongMaterial;
    var param_101: u32;
    var shaded_1: ThrongShaded;
    var param_102: vec3<f32>;
    var param_103: ThrongMaterial;
    var param_104: u32;
    var param_105: ThrongMaterial;
    var param_106: ThrongSpot;
    var param_107: vec3<f32>;
    var param_108: vec3<f32>;
    var param_109: vec3<f32>;
    var param_110: vec3<f32>;
    var width: f32;
    var param_111: ThrongMaterial;
    var param_112: u32;
    var param_113: ThrongMaterial;
    var param_114: u32;
    var param_115: vec3<f32>;
    var param_116: vec3<f32>;
    var param_117: vec3<f32>;
    var param_118: vec3<f32>;
    var param_119: ThrongShaded;
    var param_120: vec2<f32>;
    var param_121: vec3<f32>;
    var param_122: vec3<f32>;
    var param_123: vec2<u32>;

    let _e43 = (*material_9);
    param_98 = _e43;
    let _e44 = (*spot_5);
    param_99 = _e44;
    let _e45 = surface_emission((&param_98), (&param_99));
    emission_2 = _e45;
    let _e46 = cel_step();
    shade_step_1 = _e46;
    let _e47 = (*material_9);
    param_100 = _e47;
    param_101 = 4u;
    let _e48 = throng_has_extra((&param_100), (&param_101));
    if _e48 {
        let _e49 = (*albedo_2);
        param_102 = _e49;
        let _e50 = unlit((&param_102));
        shaded_1 = _e50;
    } else {
        let _e51 = (*material_9);
        param_103 = _e51;
        param_104 = 8u;
        let _e52 = throng_has_extra((&param_103), (&param_104));
        if _e52 {
            let _e53 = (*material_9);
            param_105 = _e53;
            let _e54 = (*spot_5);
            param_106 = _e54;
            let _e55 = (*albedo_2);
            param_107 = _e55;
            let _e56 = emission_2;
            param_108 = _e56;
            let _e57 = (*normal_6);
            param_109 = _e57;
            let _e58 = (*position_11);
            param_110 = _e58;
            let _e59 = shade_toon((&param_105), (&param_106), (&param_107), (&param_108), (&param_109), (&param_110));
            shaded_1 = _e59;
            let _e60 = (*material_9);
            param_111 = _e60;
            param_112 = 33u;
            let _e61 = throng_factor((&param_111), (&param_112));
            width = max((1f - _e61.x), 0.001f);
            let _e65 = width;
            let _e66 = (*material_9);
            param_113 = _e66;
            param_114 = 29u;
            let _e67 = throng_factor((&param_113), (&param_114));
            let _e72 = width;
            shade_step_1 = vec2<f32>((0.5f + (0.5f * (_e65 - _e67.w))), (1f / _e72));
        } else {
            let _e75 = (*albedo_2);
            param_115 = _e75;
            let _e76 = emission_2;
            param_116 = _e76;
            let _e77 = (*normal_6);
            param_117 = _e77;
            let _e78 = (*position_11);
            param_118 = _e78;
            let _e79 = shade((&param_115), (&param_116), (&param_117), (&param_118));
            shaded_1 = _e79;
        }
    }
    let _e80 = shaded_1;
    param_119 = _e80;
    let _e81 = shade_step_1;
    param_120 = _e81;
    let _e82 = (*normal_6);
    param_121 = _e82;
    let _e83 = (*position_11);
    param_122 = _e83;
    let _e84 = (*who_1);
    param_123 = _e84;
    let _e85 = finished((&param_119), (&param_120), (&param_121), (&param_122), (&param_123));
    return _e85;
}

fn surface_normal(material_10: ptr<function, ThrongMaterial>, normal_7: ptr<function, vec3<f32>>, tangent: ptr<function, vec4<f32>>, spot_6: ptr<function, ThrongSpot>, is_front: ptr<function, bool>) -> vec3<f32> {
    var param_124: vec3<f32>;
    var param_125: ThrongMaterial;
    var param_126: u32;
    var bump: vec3<f32>;
    var param_127: ThrongMaterial;
    var param_128: u32;
    var param_129: ThrongSpot;
    var param_130: u32;
    var along: vec3<f32>;
    var param_131: vec3<f32>;
    var across: vec3<f32>;
    var param_132: vec3<f32>;
    var local_5: vec3<f32>;

    let _e26 = (*normal_7);
    param_124 = _e26;
    let _e27 = unit_or_zero((&param_124));
    (*normal_7) = _e27;
    let _e28 = (*material_10);
    param_125 = _e28;
    param_126 = 3u;
    let _e29 = throng_has_map((&param_125), (&param_126));
    if _e29 {
        let _e30 = (*material_10);
        param_127 = _e30;
        param_128 = 3u;
        let _e31 = (*spot_6);
        param_129 = _e31;
        let _e32 = throng_sample_data((&param_127), (&param_128), (&param_129));
        bump = ((_e32.xyz * 2f) - vec3(1f));
        let _e38 = (*material_10).place;
        param_130 = (_e38 + 2u);
        let _e40 = throng_heap_floats((&param_130));
        let _e42 = bump;
        let _e44 = (_e42.xy * _e40.w);
        bump[0u] = _e44.x;
        bump[1u] = _e44.y;
        let _e49 = (*tangent);
        param_131 = _e49.xyz;
        let _e51 = unit_or_zero((&param_131));
        along = _e51;
        let _e52 = (*normal_7);
        let _e53 = along;
        let _e56 = (*tangent)[3u];
        across = (cross(_e52, _e53) * select(1f, -1f, (_e56 < 0f)));
        let _e61 = bump[0u];
        let _e62 = along;
        let _e65 = bump[1u];
        let _e66 = across;
        let _e70 = bump[2u];
        let _e71 = (*normal_7);
        param_132 = (((_e62 * _e61) + (_e66 * _e65)) + (_e71 * _e70));
        let _e74 = unit_or_zero((&param_132));
        (*normal_7) = _e74;
    }
    let _e75 = (*is_front);
    if _e75 {
        let _e76 = (*normal_7);
        local_5 = _e76;
    } else {
        let _e77 = (*normal_7);
        local_5 = -(_e77);
    }
    let _e79 = local_5;
    return _e79;
}

fn throng_highlight_pixels(appearance_2: ptr<function, u32>) -> f32 {
    var param_133: u32;
    var local_6: f32;
    var param_134: u32;

    let _e5 = (*appearance_2);
    param_133 = _e5;
    let _e6 = throng_has_appearance((&param_133));
    if _e6 {
        let _e7 = (*appearance_2);
        param_134 = _e7;
        let _e8 = throng_heap_floats((&param_134));
        local_6 = _e8.x;
    } else {
        local_6 = 0f;
    }
    let _e10 = local_6;
    return _e10;
}

fn outline_light(material_11: ptr<function, ThrongMaterial>, color_5: ptr<function, vec3<f32>>, position_12: ptr<function, vec3<f32>>, appearance_3: ptr<function, u32>) -> vec3<f32> {
    var param_135: u32;
    var param_136: ThrongMaterial;
    var param_137: u32;
    var local_7: vec3<f32>;
    var param_138: vec3<f32>;
    var param_139: vec3<f32>;

    let _e13 = (*appearance_3);
    param_135 = _e13;
    let _e14 = throng_highlight_pixels((&param_135));
    if (_e14 > 0f) {
        let _e16 = (*color_5);
        return _e16;
    }
    let _e17 = (*material_11);
    param_136 = _e17;
    param_137 = 8u;
    let _e18 = throng_has_extra((&param_136), (&param_137));
    if _e18 {
        let _e19 = (*color_5);
        local_7 = _e19;
    } else {
        let _e20 = (*color_5);
        let _e22 = throng_view.light_color;
        local_7 = (_e20 * _e22);
    }
    let _e24 = local_7;
    param_138 = _e24;
    let _e25 = (*position_12);
    param_139 = _e25;
    let _e26 = fogged((&param_138), (&param_139));
    return _e26;
}

fn outline_color(material_12: ptr<function, ThrongMaterial>, albedo_3: ptr<function, vec3<f32>>, appearance_4: ptr<function, u32>) -> vec3<f32> {
    var param_140: u32;
    var param_141: u32;
    var param_142: ThrongMaterial;
    var param_143: u32;
    var outline: vec4<f32>;
    var param_144: ThrongMaterial;
    var param_145: u32;

    let _e16 = (*appearance_4);
    param_140 = _e16;
    let _e17 = throng_highlight_pixels((&param_140));
    if (_e17 > 0f) {
        let _e19 = (*appearance_4);
        param_141 = _e19;
        let _e20 = throng_highlight((&param_141));
        return _e20.xyz;
    }
    let _e22 = (*material_12);
    param_142 = _e22;
    param_143 = 8u;
    let _e23 = throng_has_extra((&param_142), (&param_143));
    if !(_e23) {
        let _e26 = throng_view.outline_brightness;
        let _e27 = (*albedo_3);
        let _e29 = (*albedo_3);
        return ((_e27 * _e26) * _e29);
    }
    let _e31 = (*material_12);
    param_144 = _e31;
    param_145 = 32u;
    let _e32 = throng_factor((&param_144), (&param_145));
    outline = _e32;
    let _e33 = outline;
    let _e35 = (*albedo_3);
    let _e37 = throng_view.light_color;
    let _e40 = outline[3u];
    return (_e33.xyz * mix(vec3<f32>(1f, 1f, 1f), (_e35 * _e37), vec3(_e40)));
}

fn throng_cel_color(material_13: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_7: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color_6: vec4<f32>;
    var param_146: ThrongMaterial;
    var param_147: u32;
    var param_148: ThrongSpot;
    var param_149: u32;
    var param_150: ThrongMaterial;
    var param_151: u32;
    var transmission: f32;
    var param_152: ThrongMaterial;
    var param_153: u32;
    var param_154: ThrongMaterial;
    var param_155: u32;
    var param_156: ThrongSpot;
    var phi_1398_: bool;

    let _e23 = (*material_13);
    param_146 = _e23;
    param_147 = 0u;
    let _e24 = (*spot_7);
    param_148 = _e24;
    let _e25 = throng_sample((&param_146), (&param_147), (&param_148));
    let _e26 = (*tint);
    let _e28 = (*material_13).place;
    param_149 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_149));
    color_6 = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    let _e37 = variant();
    let _e39 = ((_e37 & 256u) != 0u);
    phi_1398_ = _e39;
    if _e39 {
        let _e40 = (*material_13);
        param_150 = _e40;
        param_151 = 4u;
        let _e41 = throng_has_map((&param_150), (&param_151));
        phi_1398_ = _e41;
    }
    let _e43 = phi_1398_;
    if _e43 {
        let _e44 = (*material_13);
        param_152 = _e44;
        param_153 = 35u;
        let _e45 = throng_factor((&param_152), (&param_153));
        transmission = _e45.x;
        let _e47 = transmission;
        let _e48 = (*material_13);
        param_154 = _e48;
        param_155 = 4u;
        let _e49 = (*spot_7);
        param_156 = _e49;
        let _e50 = throng_sample_data((&param_154), (&param_155), (&param_156));
        let _e55 = color_6[3u];
        color_6[3u] = (_e55 * (1f - (_e47 * _e50.x)));
    }
    let _e58 = color_6;
    let _e60 = (*spot_7).color;
    return (_e58 * _e60);
}

fn throng_painted_color(material_14: ptr<function, ThrongMaterial>, tint_1: ptr<function, vec3<f32>>, appearance_5: ptr<function, u32>, spot_8: ptr<function, ThrongSpot>) -> vec4<f32> {
    var print: vec4<f32>;
    var param_157: u32;
    var keys: vec4<u32>;
    var param_158: u32;
    var colors: mat3x3<f32>;
    var shares: vec3<f32>;
    var print_color: vec3<f32>;
    var cell_1: f32;
    var entry: u32;
    var param_159: u32;
    var words: vec4<u32>;
    var param_160: u32;
    var value_1: vec3<f32>;
    var matches: vec3<f32>;
    var param_161: ThrongMaterial;
    var param_162: u32;
    var local_8: vec3<f32>;
    var param_163: ThrongMaterial;
    var param_164: u32;
    var param_165: ThrongSpot;
    var columns: vec4<f32>;
    var param_166: ThrongMaterial;
    var param_167: u32;
    var rest_2: vec4<f32>;
    var param_168: ThrongMaterial;
    var param_169: u32;
    var matrix_1: mat2x2<f32>;
    var is_second_1: bool;
    var param_170: ThrongMaterial;
    var param_171: u32;
    var within: vec2<f32>;
    var local_9: vec2<f32>;
    var grid: vec2<f32>;
    var row: f32;
    var area: f32;
    var local_10: f32;
    var param_172: vec2<f32>;
    var param_173: f32;
    var param_174: ThrongMaterial;
    var param_175: u32;
    var param_176: ThrongSpot;
    var color_7: vec4<f32>;
    var param_177: ThrongMaterial;
    var param_178: vec3<f32>;
    var param_179: ThrongSpot;
    var local_11: vec4<f32>;
    var phi_1490_: bool;
    var phi_1694_: bool;
    var phi_1704_: bool;

    print = vec4<f32>(0f, 0f, 0f, 0f);
    let _e72 = (*appearance_5);
    param_157 = _e72;
    let _e73 = throng_has_appearance((&param_157));
    phi_1490_ = _e73;
    if _e73 {
        let _e75 = (*material_14).flags;
        phi_1490_ = ((_e75 & 32u) != 0u);
    }
    let _e79 = phi_1490_;
    if _e79 {
        let _e81 = (*material_14).place;
        param_158 = (_e81 + 36u);
        let _e83 = throng_heap((&param_158));
        keys = _e83;
        colors = mat3x3<f32>(vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f));
        shares = vec3<f32>(0f, 0f, 0f);
        print_color = vec3<f32>(1f, 1f, 1f);
        cell_1 = -1f;
        let _e84 = (*appearance_5);
        param_159 = _e84;
        let _e85 = throng_heap((&param_159));
        entry = _e85.z;
        loop {
            let _e87 = entry;
            if (_e87 > 0u) {
                let _e89 = (*appearance_5);
                let _e90 = entry;
                param_160 = (_e89 + _e90);
                let _e92 = throng_heap((&param_160));
                words = _e92;
                let _e93 = words;
                value_1 = bitcast<vec3<f32>>(_e93.xyz);
                let _e96 = keys;
                let _e98 = words;
                matches = select(vec3<f32>(0f, 0f, 0f), vec3<f32>(1f, 1f, 1f), (_e96.xyz == _e98.www));
                let _e102 = value_1;
                let _e104 = matches[0u];
                let _e105 = (_e102 * _e104);
                let _e106 = value_1;
                let _e108 = matches[1u];
                let _e109 = (_e106 * _e108);
                let _e110 = value_1;
                let _e112 = matches[2u];
                let _e113 = (_e110 * _e112);
                let _e126 = mat3x3<f32>(vec3<f32>(_e105.x, _e105.y, _e105.z), vec3<f32>(_e109.x, _e109.y, _e109.z), vec3<f32>(_e113.x, _e113.y, _e113.z));
                let _e127 = colors;
                colors = mat3x3<f32>((_e127[0] + _e126[0]), (_e127[1] + _e126[1]), (_e127[2] + _e126[2]));
                let _e138 = matches;
                let _e139 = shares;
                shares = (_e139 + _e138);
                let _e142 = words[3u];
                let _e144 = keys[3u];
                if (_e142 == _e144) {
                    let _e146 = value_1;
                    print_color = _e146;
                }
                let _e148 = words[3u];
                let _e150 = keys[3u];
                if (_e148 == (_e150 + 1u)) {
                    let _e154 = value_1[0u];
                    cell_1 = _e154;
                }
                continue;
            } else {
                break;
            }
            continuing {
                let _e155 = entry;
                entry = (_e155 - bitcast<u32>(1i));
            }
        }
        let _e158 = (*material_14);
        param_161 = _e158;
        param_162 = 11u;
        let _e159 = throng_has_map((&param_161), (&param_162));
        if _e159 {
            let _e160 = (*material_14);
            param_163 = _e160;
            param_164 = 11u;
            let _e161 = (*spot_8);
            param_165 = _e161;
            let _e162 = throng_sample_data((&param_163), (&param_164), (&param_165));
            local_8 = _e162.xyz;
        } else {
            local_8 = vec3<f32>(1f, 0f, 0f);
        }
        let _e164 = local_8;
        let _e165 = shares;
        shares = (_e165 * _e164);
        let _e167 = (*tint_1);
        let _e169 = colors[0];
        let _e171 = shares[0u];
        let _e175 = colors[1];
        let _e177 = shares[1u];
        let _e181 = colors[2];
        let _e183 = shares[2u];
        (*tint_1) = mix(mix(mix(_e167, _e169, vec3(_e171)), _e175, vec3(_e177)), _e181, vec3(_e183));
        let _e186 = (*material_14);
        param_166 = _e186;
        param_167 = 37u;
        let _e187 = throng_factor((&param_166), (&param_167));
        columns = _e187;
        let _e188 = (*material_14);
        param_168 = _e188;
        param_169 = 38u;
        let _e189 = throng_factor((&param_168), (&param_169));
        rest_2 = _e189;
        let _e190 = columns;
        let _e191 = _e190.xy;
        let _e192 = columns;
        let _e193 = _e192.zw;
        matrix_1 = mat2x2<f32>(vec2<f32>(_e191.x, _e191.y), vec2<f32>(_e193.x, _e193.y));
        let _e201 = (*material_14);
        param_170 = _e201;
        param_171 = 28u;
        let _e202 = throng_has_map((&param_170), (&param_171));
        is_second_1 = _e202;
        let _e203 = matrix_1;
        let _e204 = is_second_1;
        if _e204 {
            let _e206 = (*spot_8).second_uv;
            local_9 = _e206;
        } else {
            let _e208 = (*spot_8).uv;
            local_9 = _e208;
        }
        let _e209 = local_9;
        let _e211 = rest_2;
        within = ((_e203 * _e209) + _e211.xy);
        let _e214 = rest_2;
        grid = _e214.zw;
        let _e216 = cell_1;
        let _e217 = (_e216 >= 0f);
        phi_1694_ = _e217;
        if _e217 {
            let _e218 = cell_1;
            let _e220 = grid[0u];
            let _e222 = grid[1u];
            phi_1694_ = (_e218 < (_e220 * _e222));
        }
        let _e226 = phi_1694_;
        phi_1704_ = _e226;
        if _e226 {
            let _e227 = within;
            let _e228 = within;
            phi_1704_ = all((_e227 == clamp(_e228, vec2(0f), vec2(1f))));
        }
        let _e235 = phi_1704_;
        if _e235 {
            let _e236 = cell_1;
            let _e239 = grid[0u];
            row = floor(((_e236 + 0.5f) / _e239));
            let _e242 = is_second_1;
            if _e242 {
                let _e244 = (*spot_8).second_uv_area;
                local_10 = _e244;
            } else {
                let _e246 = (*spot_8).uv_area;
                local_10 = _e246;
            }
            let _e247 = local_10;
            let _e248 = matrix_1;
            let _e253 = grid[0u];
            let _e255 = grid[1u];
            area = ((_e247 * abs(determinant(_e248))) / (_e253 * _e255));
            let _e258 = cell_1;
            let _e259 = row;
            let _e261 = grid[0u];
            let _e264 = row;
            let _e266 = within;
            let _e268 = grid;
            param_172 = ((vec2<f32>((_e258 - (_e259 * _e261)), _e264) + _e266) / _e268);
            let _e270 = area;
            param_173 = _e270;
            let _e271 = throng_spot((&param_172), (&param_173));
            let _e272 = (*material_14);
            param_174 = _e272;
            param_175 = 12u;
            param_176 = _e271;
            let _e273 = throng_sample((&param_174), (&param_175), (&param_176));
            print = _e273;
            let _e274 = print_color;
            let _e275 = print;
            let _e277 = (_e275.xyz * _e274);
            print[0u] = _e277.x;
            print[1u] = _e277.y;
            print[2u] = _e277.z;
        }
    }
    let _e284 = (*material_14);
    param_177 = _e284;
    let _e285 = (*tint_1);
    param_178 = _e285;
    let _e286 = (*spot_8);
    param_179 = _e286;
    let _e287 = throng_cel_color((&param_177), (&param_178), (&param_179));
    color_7 = _e287;
    let _e288 = variant();
    if ((_e288 & 512u) != 0u) {
        let _e291 = color_7;
        let _e293 = print;
        let _e296 = print[3u];
        let _e298 = mix(_e291.xyz, _e293.xyz, vec3(_e296));
        let _e300 = color_7[3u];
        local_11 = vec4<f32>(_e298.x, _e298.y, _e298.z, _e300);
    } else {
        let _e305 = color_7;
        local_11 = _e305;
    }
    let _e306 = local_11;
    return _e306;
}

fn throng_face_tint(material_15: ptr<function, ThrongMaterial>, tint_2: ptr<function, vec3<f32>>, spot_9: ptr<function, ThrongSpot>) -> vec3<f32> {
    var untinted: f32;
    var param_180: ThrongMaterial;
    var param_181: u32;
    var param_182: ThrongMaterial;
    var param_183: u32;
    var param_184: ThrongSpot;

    untinted = 0f;
    let _e12 = (*material_15);
    param_180 = _e12;
    param_181 = 1u;
    let _e13 = throng_has_map((&param_180), (&param_181));
    if _e13 {
        let _e14 = (*material_15);
        param_182 = _e14;
        param_183 = 1u;
        let _e15 = (*spot_9);
        param_184 = _e15;
        let _e16 = throng_sample_data((&param_182), (&param_183), (&param_184));
        untinted = _e16.x;
    }
    let _e18 = (*tint_2);
    let _e19 = untinted;
    return mix(_e18, vec3<f32>(1f, 1f, 1f), vec3(_e19));
}

fn throng_tint(material_16: ptr<function, ThrongMaterial>, avatar: ptr<function, u32>) -> vec3<f32> {
    var local_12: u32;
    var param_185: u32;

    let _e7 = (*material_16).tint;
    if (_e7 == 0u) {
        let _e10 = (*material_16).place;
        local_12 = (_e10 + 1u);
    } else {
        let _e12 = (*avatar);
        let _e14 = (*material_16).tint;
        local_12 = (_e12 + _e14);
    }
    let _e16 = local_12;
    param_185 = _e16;
    let _e17 = throng_heap_floats((&param_185));
    return _e17.xyz;
}

fn throng_animated(material_17: ptr<function, ThrongMaterial>, spot_10: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_186: ThrongMaterial;
    var param_187: u32;
    var share: f32;
    var param_188: ThrongMaterial;
    var param_189: u32;
    var local_13: f32;
    var param_190: ThrongMaterial;
    var param_191: u32;
    var param_192: ThrongSpot;
    var motion: vec3<f32>;
    var param_193: ThrongMaterial;
    var param_194: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_17);
    param_186 = _e26;
    param_187 = 16u;
    let _e27 = throng_has_extra((&param_186), (&param_187));
    if !(_e27) {
        let _e29 = (*spot_10);
        return _e29;
    }
    let _e30 = (*material_17);
    param_188 = _e30;
    param_189 = 10u;
    let _e31 = throng_has_map((&param_188), (&param_189));
    if _e31 {
        let _e32 = (*material_17);
        param_190 = _e32;
        param_191 = 10u;
        let _e33 = (*spot_10);
        param_192 = _e33;
        let _e34 = throng_sample_data((&param_190), (&param_191), (&param_192));
        local_13 = _e34.z;
    } else {
        local_13 = 1f;
    }
    let _e36 = local_13;
    share = _e36;
    let _e37 = (*material_17);
    param_193 = _e37;
    param_194 = 34u;
    let _e38 = throng_factor((&param_193), (&param_194));
    let _e41 = throng_view.time;
    let _e42 = share;
    motion = (_e38.xyz * (_e41 * _e42));
    let _e46 = motion[2u];
    angle = (6.2831855f * (fract(((_e46 / 6.2831855f) + 0.5f)) - 0.5f));
    let _e52 = angle;
    sine = sin(_e52);
    let _e54 = angle;
    cosine = cos(_e54);
    let _e56 = cosine;
    let _e57 = sine;
    let _e59 = sine;
    let _e60 = cosine;
    turn = mat2x2<f32>(vec2<f32>(_e56, -(_e57)), vec2<f32>(_e59, _e60));
    let _e64 = turn;
    let _e66 = (*spot_10).uv;
    let _e67 = motion;
    (*spot_10).uv = ((_e64 * ((_e66 + _e67.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e76 = turn;
    let _e78 = (*spot_10).second_uv;
    let _e79 = motion;
    (*spot_10).second_uv = ((_e76 * ((_e78 + _e79.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e88 = (*spot_10);
    return _e88;
}

fn cross2_(a: ptr<function, vec2<f32>>, b: ptr<function, vec2<f32>>) -> f32 {
    let _e5 = (*a)[0u];
    let _e7 = (*b)[1u];
    let _e10 = (*a)[1u];
    let _e12 = (*b)[0u];
    return ((_e5 * _e7) - (_e10 * _e12));
}

fn throng_heap_pair(pair: ptr<function, u32>) -> vec2<u32> {
    let _e5 = (*pair);
    let _e9 = (*pair);
    let _e15 = throng_buffer_heap.at[((2u * _e5) >> bitcast<u32>(2u))][((2u * _e9) & 3u)];
    let _e16 = (*pair);
    let _e21 = (*pair);
    let _e28 = throng_buffer_heap.at[(((2u * _e16) + 1u) >> bitcast<u32>(2u))][(((2u * _e21) + 1u) & 3u)];
    return vec2<u32>(_e15, _e28);
}

fn throng_vertex_color(part: ptr<function, ThrongPart>, vertex: ptr<function, u32>) -> vec4<f32> {
    var plane: u32;
    var bits_2: vec2<u32>;
    var param_195: u32;
    var phi_2035_: bool;

    let _e12 = variant();
    let _e15 = !(((_e12 & 256u) != 0u));
    phi_2035_ = _e15;
    if !(_e15) {
        let _e18 = (*part).flags;
        phi_2035_ = ((_e18 & 8192u) == 0u);
    }
    let _e22 = phi_2035_;
    if _e22 {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e24 = (*part).flags;
    plane = select(1u, 2u, ((_e24 & 4096u) != 0u));
    let _e29 = (*part).uvs;
    let _e30 = plane;
    let _e32 = (*part).mesh_stride;
    let _e35 = (*vertex);
    param_195 = ((_e29 + (_e30 * _e32)) + _e35);
    let _e37 = throng_heap_pair((&param_195));
    bits_2 = _e37;
    let _e39 = bits_2[0u];
    let _e40 = unpack2x16unorm(_e39);
    let _e42 = bits_2[1u];
    let _e43 = unpack2x16unorm(_e42);
    return vec4<f32>(_e40.x, _e40.y, _e43.x, _e43.y);
}

fn throng_uv(part_1: ptr<function, ThrongPart>, vertex_1: ptr<function, u32>) -> vec2<f32> {
    var param_196: u32;

    let _e4 = (*part_1).uvs;
    let _e5 = (*vertex_1);
    param_196 = (_e4 + _e5);
    let _e7 = throng_heap_pair((&param_196));
    return bitcast<vec2<f32>>(_e7);
}

fn throng_second_uv(part_2: ptr<function, ThrongPart>, vertex_2: ptr<function, u32>) -> vec2<f32> {
    var has_own: bool;
    var local_14: u32;
    var param_197: ThrongPart;
    var param_198: u32;
    var phi_2004_: bool;

    let _e9 = variant();
    let _e11 = ((_e9 & 256u) != 0u);
    phi_2004_ = _e11;
    if _e11 {
        let _e13 = (*part_2).flags;
        phi_2004_ = ((_e13 & 4096u) != 0u);
    }
    let _e17 = phi_2004_;
    has_own = _e17;
    let _e18 = has_own;
    if _e18 {
        let _e20 = (*part_2).mesh_stride;
        let _e21 = (*vertex_2);
        local_14 = (_e20 + _e21);
    } else {
        let _e23 = (*vertex_2);
        local_14 = _e23;
    }
    let _e24 = (*part_2);
    param_197 = _e24;
    let _e25 = local_14;
    param_198 = _e25;
    let _e26 = throng_uv((&param_197), (&param_198));
    return _e26;
}

fn with_extras(spot_11: ptr<function, ThrongSpot>, part_3: ptr<function, ThrongPart>, corners: ptr<function, vec3<u32>>, weights: ptr<function, vec3<f32>>, inverse_area: ptr<function, f32>) -> ThrongSpot {
    var corner: i32;
    var uvs: mat3x2<f32>;
    var param_199: ThrongPart;
    var param_200: u32;
    var colors_1: mat3x4<f32>;
    var param_201: ThrongPart;
    var param_202: u32;
    var uv_area_2: f32;
    var param_203: vec2<f32>;
    var param_204: vec2<f32>;

    corner = 0i;
    loop {
        let _e18 = corner;
        if (_e18 < 3i) {
            let _e20 = corner;
            let _e21 = corner;
            let _e22 = (*part_3);
            param_199 = _e22;
            let _e24 = (*corners)[_e21];
            param_200 = _e24;
            let _e25 = throng_second_uv((&param_199), (&param_200));
            uvs[_e20] = _e25;
            let _e27 = corner;
            let _e28 = corner;
            let _e29 = (*part_3);
            param_201 = _e29;
            let _e31 = (*corners)[_e28];
            param_202 = _e31;
            let _e32 = throng_vertex_color((&param_201), (&param_202));
            colors_1[_e27] = _e32;
            continue;
        } else {
            break;
        }
        continuing {
            let _e34 = corner;
            corner = (_e34 + 1i);
        }
    }
    let _e37 = uvs[1];
    let _e39 = uvs[0];
    let _e42 = uvs[2];
    let _e44 = uvs[0];
    param_203 = (_e37 - _e39);
    param_204 = (_e42 - _e44);
    let _e46 = cross2_((&param_203), (&param_204));
    let _e48 = (*inverse_area);
    uv_area_2 = (abs(_e46) * _e48);
    let _e51 = (*spot_11).uv;
    let _e53 = (*spot_11).uv_area;
    let _e54 = uvs;
    let _e55 = (*weights);
    let _e57 = uv_area_2;
    let _e58 = colors_1;
    let _e59 = (*weights);
    return ThrongSpot(_e51, _e53, (_e54 * _e55), _e57, (_e58 * _e59));
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_2: u32;
    var header: vec4<u32>;
    var param_205: u32;

    let _e10 = (*marked_place);
    place_2 = (_e10 & 2147483647u);
    let _e12 = place_2;
    param_205 = _e12;
    let _e13 = throng_heap((&param_205));
    header = _e13;
    let _e14 = place_2;
    let _e15 = (*marked_place);
    if (_e14 != _e15) {
        let _e18 = header[0u];
        header[0u] = (_e18 & 4294967286u);
    }
    let _e21 = place_2;
    let _e23 = header[0u];
    let _e25 = header[1u];
    let _e27 = header[2u];
    let _e30 = header[3u];
    let _e34 = header[3u];
    return ThrongMaterial(_e21, _e23, _e25, bitcast<f32>(_e27), ((_e30 & 1u) != 0u), _e34);
}

fn throng_swollen(skinned: ptr<function, vec4<u32>>, swelling: ptr<function, f32>) -> vec3<f32> {
    var fields_1: vec3<u32>;
    var normal_8: vec3<f32>;

    let _e11 = (*skinned)[3u];
    let _e13 = (*skinned)[3u];
    let _e15 = (*skinned)[3u];
    fields_1 = ((vec3<u32>(_e11, _e13, (_e15 >> bitcast<u32>(10u))) & vec3<u32>(1023u, 1047552u, 1047552u)) ^ vec3<u32>(1258291712u, 1258815488u, 1258815488u));
    let _e21 = fields_1;
    normal_8 = (bitcast<vec3<f32>>(_e21) - vec3<f32>(8389120f, 8912896f, 8912896f));
    let _e24 = (*skinned);
    let _e27 = normal_8;
    let _e28 = (*swelling);
    return (bitcast<vec3<f32>>(_e24.xyz) + (_e27 * (vec3<f32>(1f, 0.0009765625f, 0.0009765625f) * _e28)));
}

fn throng_swelling(instance_1: ptr<function, ThrongInstance>) -> f32 {
    var param_206: u32;

    let _e4 = (*instance_1).avatar;
    param_206 = _e4;
    let _e5 = throng_heap_floats((&param_206));
    return (_e5.w / 511f);
}

fn previous_position(instance_index: ptr<function, u32>, instance_2: ptr<function, ThrongInstance>, gvb_vertex: ptr<function, u32>) -> vec3<f32> {
    var param_207: u32;
    var place_3: vec4<u32>;
    var skinned_1: vec4<u32>;
    var local_15: vec4<u32>;
    var local_position: vec3<f32>;
    var param_208: ThrongInstance;
    var param_209: vec4<u32>;
    var param_210: f32;
    var rotation_1: mat3x3<f32>;
    var param_211: vec4<f32>;

    param_207 = 256u;
    let _e22 = throng_view_is((&param_207));
    if !(_e22) {
        return vec3<f32>(0f, 0f, 0f);
    }
    let _e24 = (*instance_index);
    let _e28 = throng_buffer_previous_instances.at[(2u * _e24)];
    place_3 = _e28;
    let _e30 = place_3[3u];
    if (bitcast<i32>(_e30) < 0i) {
        let _e33 = (*gvb_vertex);
        let _e36 = throng_buffer_previous_gvb.at[_e33];
        local_15 = _e36;
    } else {
        let _e37 = (*gvb_vertex);
        let _e40 = throng_buffer_gvb.at[_e37];
        local_15 = _e40;
    }
    let _e41 = local_15;
    skinned_1 = _e41;
    let _e42 = (*instance_2);
    param_208 = _e42;
    let _e43 = throng_swelling((&param_208));
    let _e44 = skinned_1;
    param_209 = _e44;
    param_210 = _e43;
    let _e45 = throng_swollen((&param_209), (&param_210));
    local_position = _e45;
    let _e46 = (*instance_index);
    let _e51 = throng_buffer_previous_instances.at[((2u * _e46) + 1u)];
    param_211 = bitcast<vec4<f32>>(_e51);
    let _e53 = throng_rotation((&param_211));
    rotation_1 = _e53;
    let _e54 = place_3;
    let _e57 = rotation_1;
    let _e58 = local_position;
    let _e61 = place_3[3u];
    return (bitcast<vec3<f32>>(_e54.xyz) + ((_e57 * _e58) * abs(bitcast<f32>(_e61))));
}

fn outline_position(part_4: ptr<function, ThrongPart>, index_1: ptr<function, u32>, vertex_3: ptr<function, ThrongVertex>, instance_3: ptr<function, ThrongInstance>) -> vec3<f32> {
    var material_18: ThrongMaterial;
    var param_212: u32;
    var pixel: f32;
    var param_213: vec3<f32>;
    var scale: f32;
    var highlight_1: f32;
    var param_214: u32;
    var widened: vec3<f32>;
    var param_215: vec3<f32>;
    var width_1: f32;
    var param_216: ThrongMaterial;
    var param_217: u32;
    var screens: f32;
    var param_218: ThrongMaterial;
    var param_219: u32;
    var param_220: ThrongMaterial;
    var param_221: u32;
    var param_222: ThrongMaterial;
    var param_223: u32;
    var param_224: ThrongSpot;
    var widened_1: vec3<f32>;
    var is_hollow: bool;
    var param_225: u32;
    var local_16: vec3<f32>;
    var param_226: vec3<f32>;

    let _e42 = (*part_4).material;
    param_212 = _e42;
    let _e43 = throng_material((&param_212));
    material_18 = _e43;
    let _e45 = (*vertex_3).position;
    param_213 = _e45;
    let _e46 = metres_per_pixel((&param_213));
    pixel = _e46;
    let _e48 = (*instance_3).scale;
    scale = _e48;
    let _e50 = (*instance_3).appearance;
    param_214 = _e50;
    let _e51 = throng_highlight_pixels((&param_214));
    let _e52 = pixel;
    highlight_1 = (_e51 * _e52);
    let _e54 = highlight_1;
    if (_e54 > 0f) {
        let _e57 = (*vertex_3).position;
        let _e59 = (*vertex_3).normal;
        let _e60 = highlight_1;
        widened = (_e57 + (_e59 * _e60));
        let _e63 = widened;
        let _e64 = widened;
        param_215 = _e64;
        let _e65 = towards_eye((&param_215));
        let _e66 = scale;
        let _e68 = highlight_1;
        return (_e63 - (_e65 * ((0.2f * _e66) + _e68)));
    }
    let _e73 = throng_view.outline_width;
    let _e74 = scale;
    let _e77 = throng_view.outline_max_pixels;
    let _e78 = pixel;
    width_1 = min((_e73 * _e74), (_e77 * _e78));
    let _e81 = material_18;
    param_216 = _e81;
    param_217 = 8u;
    let _e82 = throng_has_extra((&param_216), (&param_217));
    if _e82 {
        let _e83 = material_18;
        param_218 = _e83;
        param_219 = 34u;
        let _e84 = throng_factor((&param_218), (&param_219));
        screens = _e84.w;
        let _e86 = material_18;
        param_220 = _e86;
        param_221 = 33u;
        let _e87 = throng_factor((&param_220), (&param_221));
        let _e89 = scale;
        width_1 = (_e87.w * _e89);
        let _e91 = screens;
        if (_e91 > 0f) {
            let _e93 = width_1;
            let _e94 = screens;
            let _e97 = throng_view.size[1u];
            let _e100 = pixel;
            width_1 = min(_e93, ((_e94 * f32(_e97)) * _e100));
        }
        let _e104 = (*vertex_3).uv;
        let _e106 = (*vertex_3).second_uv;
        let _e108 = material_18;
        param_222 = _e108;
        param_223 = 9u;
        param_224 = ThrongSpot(_e104, 0f, _e106, 0f, vec4<f32>(1f, 1f, 1f, 1f));
        let _e109 = throng_sample_data((&param_222), (&param_223), (&param_224));
        let _e111 = width_1;
        width_1 = (_e111 * _e109.y);
        let _e113 = width_1;
        let _e114 = scale;
        width_1 = max(_e113, (0.0002f * _e114));
    }
    let _e118 = (*vertex_3).position;
    let _e120 = (*vertex_3).normal;
    let _e121 = width_1;
    widened_1 = (_e118 + (_e120 * _e121));
    let _e125 = (*part_4).mesh;
    let _e126 = (*index_1);
    param_225 = (_e125 + _e126);
    let _e128 = throng_heap((&param_225));
    is_hollow = (bitcast<i32>(_e128.w) < 0i);
    let _e132 = is_hollow;
    if _e132 {
        let _e133 = widened_1;
        let _e134 = widened_1;
        param_226 = _e134;
        let _e135 = towards_eye((&param_226));
        let _e137 = scale;
        local_16 = (_e133 - ((_e135 * 0.1f) * _e137));
    } else {
        let _e140 = widened_1;
        local_16 = _e140;
    }
    let _e141 = local_16;
    return _e141;
}

fn throng_place(instance_4: ptr<function, ThrongInstance>, local_position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e3 = (*instance_4).position;
    let _e5 = (*instance_4).rotation;
    let _e6 = (*local_position_1);
    let _e9 = (*instance_4).scale;
    return (_e3 + ((_e5 * _e6) * _e9));
}

fn throng_unpack_direction(bits_3: ptr<function, u32>) -> vec3<f32> {
    let _e5 = (*bits_3);
    let _e9 = (*bits_3);
    let _e13 = (*bits_3);
    return vec3<f32>((vec3<i32>(bitcast<i32>((_e5 << bitcast<u32>(22u))), bitcast<i32>((_e9 << bitcast<u32>(12u))), bitcast<i32>((_e13 << bitcast<u32>(2u)))) >> bitcast<vec3<u32>>(vec3(22i))));
}

fn throng_vertex(instance_5: ptr<function, ThrongInstance>, part_5: ptr<function, ThrongPart>, vertex_4: ptr<function, u32>) -> ThrongVertex {
    var skinned_2: vec4<u32>;
    var local_position_2: vec3<f32>;
    var param_227: ThrongInstance;
    var param_228: vec4<u32>;
    var param_229: f32;
    var normal_9: vec3<f32>;
    var param_230: u32;
    var tangent_1: vec4<f32>;
    var bits_4: u32;
    var param_231: u32;
    var param_232: ThrongInstance;
    var param_233: vec3<f32>;
    var param_234: ThrongPart;
    var param_235: u32;
    var param_236: ThrongPart;
    var param_237: u32;
    var param_238: ThrongPart;
    var param_239: u32;

    let _e30 = (*part_5).first_vertex;
    let _e31 = (*vertex_4);
    let _e35 = throng_buffer_gvb.at[(_e30 + _e31)];
    skinned_2 = _e35;
    let _e36 = (*instance_5);
    param_227 = _e36;
    let _e37 = throng_swelling((&param_227));
    let _e38 = skinned_2;
    param_228 = _e38;
    param_229 = _e37;
    let _e39 = throng_swollen((&param_228), (&param_229));
    local_position_2 = _e39;
    let _e41 = (*instance_5).rotation;
    let _e43 = skinned_2[3u];
    param_230 = _e43;
    let _e44 = throng_unpack_direction((&param_230));
    normal_9 = ((_e41 * _e44) / vec3(511f));
    tangent_1 = vec4<f32>(0f, 0f, 0f, 0f);
    let _e49 = (*part_5).flags;
    if ((_e49 & 32u) != 0u) {
        let _e53 = (*part_5).first_vertex;
        let _e54 = (*vertex_4);
        let _e58 = throng_buffer_gvb_tangents.at[(_e53 + _e54)];
        bits_4 = _e58;
        let _e60 = (*instance_5).rotation;
        let _e61 = bits_4;
        param_231 = _e61;
        let _e62 = throng_unpack_direction((&param_231));
        let _e65 = ((_e60 * _e62) / vec3(511f));
        let _e66 = bits_4;
        tangent_1 = vec4<f32>(_e65.x, _e65.y, _e65.z, f32((bitcast<i32>(_e66) >> bitcast<u32>(30i))));
    }
    let _e75 = (*instance_5);
    param_232 = _e75;
    let _e76 = local_position_2;
    param_233 = _e76;
    let _e77 = throng_place((&param_232), (&param_233));
    let _e78 = local_position_2;
    let _e79 = normal_9;
    let _e80 = tangent_1;
    let _e81 = (*part_5);
    param_234 = _e81;
    let _e82 = (*vertex_4);
    param_235 = _e82;
    let _e83 = throng_uv((&param_234), (&param_235));
    let _e84 = (*part_5);
    param_236 = _e84;
    let _e85 = (*vertex_4);
    param_237 = _e85;
    let _e86 = throng_second_uv((&param_236), (&param_237));
    let _e87 = (*part_5);
    param_238 = _e87;
    let _e88 = (*vertex_4);
    param_239 = _e88;
    let _e89 = throng_vertex_color((&param_238), (&param_239));
    let _e91 = (*instance_5).slot;
    let _e93 = (*instance_5).opacity;
    return ThrongVertex(_e77, _e78, _e79, _e80, _e83, _e86, _e89, _e91, _e93);
}

fn throng_heap_word(word_1: ptr<function, u32>) -> u32 {
    let _e4 = (*word_1);
    let _e7 = (*word_1);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn triangle_corners(first_index: ptr<function, u32>, triangle: ptr<function, u32>) -> vec3<u32> {
    var first_1: u32;
    var param_240: u32;
    var param_241: u32;
    var param_242: u32;

    let _e9 = (*first_index);
    let _e10 = (*triangle);
    first_1 = (_e9 + (3u * _e10));
    let _e13 = first_1;
    param_240 = _e13;
    let _e14 = throng_heap_word((&param_240));
    let _e15 = first_1;
    param_241 = (_e15 + 1u);
    let _e17 = throng_heap_word((&param_241));
    let _e18 = first_1;
    param_242 = (_e18 + 2u);
    let _e20 = throng_heap_word((&param_242));
    return vec3<u32>(_e14, _e17, _e20);
}

fn throng_part(place_4: ptr<function, u32>) -> ThrongPart {
    var a_1: vec4<u32>;
    var param_243: u32;
    var b_1: vec4<u32>;
    var param_244: u32;
    var c: vec4<u32>;
    var param_245: u32;

    let _e11 = (*place_4);
    param_243 = _e11;
    let _e12 = throng_heap((&param_243));
    a_1 = _e12;
    let _e13 = (*place_4);
    param_244 = (_e13 + 1u);
    let _e15 = throng_heap((&param_244));
    b_1 = _e15;
    let _e16 = (*place_4);
    param_245 = (_e16 + 2u);
    let _e18 = throng_heap((&param_245));
    c = _e18;
    let _e20 = a_1[0u];
    let _e22 = a_1[1u];
    let _e24 = a_1[2u];
    let _e26 = a_1[3u];
    let _e28 = b_1[0u];
    let _e30 = b_1[1u];
    let _e32 = b_1[2u];
    let _e34 = b_1[3u];
    let _e36 = c[0u];
    let _e38 = c[1u];
    let _e40 = c[2u];
    let _e42 = c[3u];
    return ThrongPart(_e20, _e22, _e24, _e26, _e28, _e30, _e32, _e34, _e36, _e38, _e40, _e42);
}

fn throng_part_place(avatar_1: ptr<function, u32>, index_2: ptr<function, u32>) -> u32 {
    let _e4 = (*avatar_1);
    let _e6 = (*index_2);
    return ((_e4 + 4u) + (3u * _e6));
}

fn shade_triangle(id: ptr<function, u32>, point: ptr<function, vec2<f32>>, outputs: ptr<function, vec4<u32>>) -> ThrongShaded {
    var instance_index_1: u32;
    var instance_6: ThrongInstance;
    var param_246: u32;
    var triangle_1: u32;
    var triangle_count: u32;
    var param_247: u32;
    var is_outline: bool;
    var place_5: u32;
    var param_248: u32;
    var param_249: u32;
    var count_1: u32;
    var param_250: u32;
    var param_251: u32;
    var part_6: ThrongPart;
    var param_252: u32;
    var corners_1: vec3<u32>;
    var param_253: u32;
    var param_254: u32;
    var corner_1: i32;
    var vertex_5: ThrongVertex;
    var param_255: ThrongInstance;
    var param_256: ThrongPart;
    var param_257: u32;
    var clip_2: vec4<f32>;
    var local_17: vec3<f32>;
    var param_258: ThrongPart;
    var param_259: u32;
    var param_260: ThrongVertex;
    var param_261: ThrongInstance;
    var nearness: vec3<f32>;
    var offsets: mat3x2<f32>;
    var positions: mat3x3<f32>;
    var normals: mat3x3<f32>;
    var tangents: mat3x4<f32>;
    var uvs_1: mat3x2<f32>;
    var earlier_positions: mat3x3<f32>;
    var param_262: u32;
    var param_263: ThrongInstance;
    var param_264: u32;
    var areas: vec3<f32>;
    var param_265: vec2<f32>;
    var param_266: vec2<f32>;
    var param_267: vec2<f32>;
    var param_268: vec2<f32>;
    var param_269: vec2<f32>;
    var param_270: vec2<f32>;
    var clockwise_area: f32;
    var weights_1: vec3<f32>;
    var material_19: ThrongMaterial;
    var param_271: u32;
    var uv_area_3: f32;
    var param_272: vec2<f32>;
    var param_273: vec2<f32>;
    var spot_12: ThrongSpot;
    var param_274: vec2<f32>;
    var param_275: f32;
    var param_276: ThrongSpot;
    var param_277: ThrongPart;
    var param_278: vec3<u32>;
    var param_279: vec3<f32>;
    var param_280: f32;
    var param_281: ThrongMaterial;
    var param_282: ThrongSpot;
    var is_front_1: bool;
    var param_283: u32;
    var tint_3: vec3<f32>;
    var param_284: ThrongMaterial;
    var param_285: u32;
    var param_286: ThrongMaterial;
    var param_287: vec3<f32>;
    var param_288: ThrongSpot;
    var position_13: vec3<f32>;
    var albedo_4: vec3<f32>;
    var param_289: ThrongMaterial;
    var param_290: vec3<f32>;
    var param_291: u32;
    var param_292: ThrongSpot;
    var normal_10: vec3<f32>;
    var param_293: vec3<f32>;
    var param_294: ThrongMaterial;
    var param_295: vec3<f32>;
    var param_296: u32;
    var shaded_2: ThrongShaded;
    var param_297: ThrongMaterial;
    var param_298: vec3<f32>;
    var param_299: vec3<f32>;
    var param_300: u32;
    var param_301: vec3<f32>;
    var param_302: ThrongMaterial;
    var param_303: vec3<f32>;
    var param_304: vec4<f32>;
    var param_305: ThrongSpot;
    var param_306: bool;
    var param_307: ThrongMaterial;
    var param_308: ThrongSpot;
    var param_309: vec3<f32>;
    var param_310: vec3<f32>;
    var param_311: vec3<f32>;
    var param_312: vec2<u32>;
    var param_313: vec3<f32>;
    var param_314: vec3<f32>;
    var param_315: vec3<f32>;
    var param_316: vec3<f32>;
    var phi_4697_: bool;

    let _e123 = (*id);
    let _e125 = throng_view.triangle_bits;
    instance_index_1 = (_e123 >> bitcast<u32>(_e125));
    let _e128 = instance_index_1;
    param_246 = _e128;
    let _e129 = throng_instance((&param_246));
    instance_6 = _e129;
    let _e130 = (*id);
    let _e132 = throng_view.triangle_bits;
    triangle_1 = (_e130 & ((1u << bitcast<u32>(_e132)) - 1u));
    let _e138 = instance_6.avatar;
    param_247 = _e138;
    let _e139 = throng_heap((&param_247));
    triangle_count = _e139.y;
    let _e141 = triangle_1;
    let _e142 = triangle_count;
    is_outline = (_e141 >= _e142);
    let _e144 = is_outline;
    if _e144 {
        let _e145 = triangle_count;
        let _e146 = triangle_1;
        triangle_1 = (_e146 - _e145);
    }
    let _e149 = instance_6.avatar;
    param_248 = _e149;
    param_249 = 0u;
    let _e150 = throng_part_place((&param_248), (&param_249));
    place_5 = _e150;
    let _e151 = place_5;
    param_250 = _e151;
    let _e152 = throng_heap((&param_250));
    count_1 = _e152.z;
    loop {
        let _e154 = triangle_1;
        let _e155 = count_1;
        if (_e154 >= _e155) {
            let _e157 = count_1;
            let _e158 = triangle_1;
            triangle_1 = (_e158 - _e157);
            let _e160 = place_5;
            place_5 = (_e160 + 3u);
            continue;
        } else {
            break;
        }
        continuing {
            let _e162 = place_5;
            param_251 = _e162;
            let _e163 = throng_heap((&param_251));
            count_1 = _e163.z;
        }
    }
    let _e165 = place_5;
    param_252 = _e165;
    let _e166 = throng_part((&param_252));
    part_6 = _e166;
    let _e168 = part_6.first_index;
    param_253 = _e168;
    let _e169 = triangle_1;
    param_254 = _e169;
    let _e170 = triangle_corners((&param_253), (&param_254));
    corners_1 = _e170;
    corner_1 = 0i;
    loop {
        let _e171 = corner_1;
        if (_e171 < 3i) {
            let _e173 = corner_1;
            let _e174 = instance_6;
            param_255 = _e174;
            let _e175 = part_6;
            param_256 = _e175;
            let _e177 = corners_1[_e173];
            param_257 = _e177;
            let _e178 = throng_vertex((&param_255), (&param_256), (&param_257));
            vertex_5 = _e178;
            let _e179 = is_outline;
            if _e179 {
                let _e180 = corner_1;
                let _e181 = part_6;
                param_258 = _e181;
                let _e183 = corners_1[_e180];
                param_259 = _e183;
                let _e184 = vertex_5;
                param_260 = _e184;
                let _e185 = instance_6;
                param_261 = _e185;
                let _e186 = outline_position((&param_258), (&param_259), (&param_260), (&param_261));
                local_17 = _e186;
            } else {
                let _e188 = vertex_5.position;
                local_17 = _e188;
            }
            let _e189 = local_17;
            let _e190 = throng_to_clip(_e189);
            clip_2 = _e190;
            let _e191 = corner_1;
            let _e193 = clip_2[3u];
            nearness[_e191] = (1f / _e193);
            let _e196 = corner_1;
            let _e197 = clip_2;
            let _e200 = corner_1;
            let _e202 = nearness[_e200];
            let _e207 = throng_view.size;
            let _e210 = (*point);
            offsets[_e196] = (((vec2(0.5f) + ((_e197.xy * 0.5f) * _e202)) * vec2<f32>(_e207)) - _e210);
            let _e213 = corner_1;
            let _e215 = vertex_5.position;
            positions[_e213] = _e215;
            let _e217 = corner_1;
            let _e219 = vertex_5.normal;
            normals[_e217] = _e219;
            let _e221 = corner_1;
            let _e223 = vertex_5.tangent;
            tangents[_e221] = _e223;
            let _e225 = corner_1;
            let _e227 = vertex_5.uv;
            uvs_1[_e225] = _e227;
            let _e229 = variant();
            if ((_e229 & 1024u) != 0u) {
                let _e232 = corner_1;
                let _e234 = part_6.first_vertex;
                let _e235 = corner_1;
                let _e237 = corners_1[_e235];
                let _e239 = instance_index_1;
                param_262 = _e239;
                let _e240 = instance_6;
                param_263 = _e240;
                param_264 = (_e234 + _e237);
                let _e241 = previous_position((&param_262), (&param_263), (&param_264));
                earlier_positions[_e232] = _e241;
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e243 = corner_1;
            corner_1 = (_e243 + 1i);
        }
    }
    let _e246 = offsets[1];
    param_265 = _e246;
    let _e248 = offsets[2];
    param_266 = _e248;
    let _e249 = cross2_((&param_265), (&param_266));
    let _e251 = offsets[2];
    param_267 = _e251;
    let _e253 = offsets[0];
    param_268 = _e253;
    let _e254 = cross2_((&param_267), (&param_268));
    let _e256 = offsets[0];
    param_269 = _e256;
    let _e258 = offsets[1];
    param_270 = _e258;
    let _e259 = cross2_((&param_269), (&param_270));
    areas = vec3<f32>(_e249, _e254, _e259);
    let _e262 = areas[0u];
    let _e264 = areas[1u];
    let _e267 = areas[2u];
    clockwise_area = ((_e262 + _e264) + _e267);
    let _e269 = areas;
    let _e270 = clockwise_area;
    let _e275 = nearness;
    weights_1 = (max((_e269 * sign(_e270)), vec3(0.000000000001f)) * _e275);
    let _e278 = weights_1[0u];
    let _e280 = weights_1[1u];
    let _e283 = weights_1[2u];
    let _e285 = weights_1;
    weights_1 = (_e285 / vec3(((_e278 + _e280) + _e283)));
    let _e289 = part_6.material;
    param_271 = _e289;
    let _e290 = throng_material((&param_271));
    material_19 = _e290;
    let _e292 = uvs_1[1];
    let _e294 = uvs_1[0];
    let _e297 = uvs_1[2];
    let _e299 = uvs_1[0];
    param_272 = (_e292 - _e294);
    param_273 = (_e297 - _e299);
    let _e301 = cross2_((&param_272), (&param_273));
    let _e303 = clockwise_area;
    uv_area_3 = (abs(_e301) / max(abs(_e303), 0.000000001f));
    let _e307 = uvs_1;
    let _e308 = weights_1;
    param_274 = (_e307 * _e308);
    let _e310 = uv_area_3;
    param_275 = _e310;
    let _e311 = throng_spot((&param_274), (&param_275));
    spot_12 = _e311;
    let _e312 = variant();
    if ((_e312 & 256u) != 0u) {
        let _e315 = clockwise_area;
        let _e319 = spot_12;
        param_276 = _e319;
        let _e320 = part_6;
        param_277 = _e320;
        let _e321 = corners_1;
        param_278 = _e321;
        let _e322 = weights_1;
        param_279 = _e322;
        param_280 = (1f / max(abs(_e315), 0.000000001f));
        let _e323 = with_extras((&param_276), (&param_277), (&param_278), (&param_279), (&param_280));
        let _e324 = material_19;
        param_281 = _e324;
        param_282 = _e323;
        let _e325 = throng_animated((&param_281), (&param_282));
        spot_12 = _e325;
    }
    let _e327 = part_6.flags;
    let _e329 = ((_e327 & 8u) == 0u);
    phi_4697_ = _e329;
    if !(_e329) {
        let _e331 = clockwise_area;
        param_283 = 4u;
        let _e333 = throng_view_is((&param_283));
        phi_4697_ = ((_e331 < 0f) != _e333);
    }
    let _e336 = phi_4697_;
    is_front_1 = _e336;
    let _e337 = material_19;
    param_284 = _e337;
    let _e339 = instance_6.avatar;
    param_285 = _e339;
    let _e340 = throng_tint((&param_284), (&param_285));
    let _e341 = material_19;
    param_286 = _e341;
    param_287 = _e340;
    let _e342 = spot_12;
    param_288 = _e342;
    let _e343 = throng_face_tint((&param_286), (&param_287), (&param_288));
    tint_3 = _e343;
    let _e344 = positions;
    let _e345 = weights_1;
    position_13 = (_e344 * _e345);
    let _e347 = material_19;
    param_289 = _e347;
    let _e348 = tint_3;
    param_290 = _e348;
    let _e350 = instance_6.appearance;
    param_291 = _e350;
    let _e351 = spot_12;
    param_292 = _e351;
    let _e352 = throng_painted_color((&param_289), (&param_290), (&param_291), (&param_292));
    albedo_4 = _e352.xyz;
    let _e354 = is_outline;
    if _e354 {
        let _e355 = normals;
        let _e356 = weights_1;
        param_293 = (_e355 * _e356);
        let _e358 = unit_or_zero((&param_293));
        normal_10 = _e358;
        let _e359 = material_19;
        param_294 = _e359;
        let _e360 = albedo_4;
        param_295 = _e360;
        let _e362 = instance_6.appearance;
        param_296 = _e362;
        let _e363 = outline_color((&param_294), (&param_295), (&param_296));
        albedo_4 = _e363;
        let _e364 = material_19;
        param_297 = _e364;
        let _e365 = albedo_4;
        param_298 = _e365;
        let _e366 = position_13;
        param_299 = _e366;
        let _e368 = instance_6.appearance;
        param_300 = _e368;
        let _e369 = outline_light((&param_297), (&param_298), (&param_299), (&param_300));
        param_301 = _e369;
        let _e370 = unlit((&param_301));
        shaded_2 = _e370;
    } else {
        let _e371 = normals;
        let _e372 = weights_1;
        let _e374 = tangents;
        let _e375 = weights_1;
        let _e377 = material_19;
        param_302 = _e377;
        param_303 = (_e371 * _e372);
        param_304 = (_e374 * _e375);
        let _e378 = spot_12;
        param_305 = _e378;
        let _e379 = is_front_1;
        param_306 = _e379;
        let _e380 = surface_normal((&param_302), (&param_303), (&param_304), (&param_305), (&param_306));
        normal_10 = _e380;
        let _e381 = instance_index_1;
        let _e383 = instance_6.appearance;
        let _e385 = material_19;
        param_307 = _e385;
        let _e386 = spot_12;
        param_308 = _e386;
        let _e387 = albedo_4;
        param_309 = _e387;
        let _e388 = normal_10;
        param_310 = _e388;
        let _e389 = position_13;
        param_311 = _e389;
        param_312 = vec2<u32>(_e381, _e383);
        let _e390 = shade_surface((&param_307), (&param_308), (&param_309), (&param_310), (&param_311), (&param_312));
        shaded_2 = _e390;
    }
    let _e391 = normal_10;
    param_313 = _e391;
    let _e392 = pack_direction((&param_313));
    let _e393 = albedo_4;
    param_314 = _e393;
    let _e394 = pack_color((&param_314));
    let _e396 = instance_6.slot;
    (*outputs) = vec4<u32>(_e392, _e394, _e396, 0u);
    let _e398 = variant();
    if ((_e398 & 1024u) != 0u) {
        let _e401 = earlier_positions;
        let _e402 = weights_1;
        let _e404 = position_13;
        param_315 = _e404;
        param_316 = (_e401 * _e402);
        let _e405 = screen_motion((&param_315), (&param_316));
        (*outputs)[3u] = pack2x16float(_e405);
    }
    let _e408 = shaded_2;
    return _e408;
}

fn throng_splat_spot(place_6: ptr<function, u32>) -> ThrongSpot {
    var words_1: vec4<u32>;
    var param_317: u32;
    var roots: vec4<f32>;

    let _e7 = (*place_6);
    param_317 = (_e7 + 3u);
    let _e9 = throng_heap((&param_317));
    words_1 = _e9;
    let _e11 = words_1[2u];
    roots = unpack4x8unorm(_e11);
    let _e13 = words_1;
    let _e16 = words_1;
    let _e19 = roots;
    let _e20 = roots;
    return ThrongSpot(bitcast<vec2<f32>>(_e13.xy), 0f, bitcast<vec2<f32>>(_e16.xy), 0f, (_e19 * _e20));
}

fn throng_splat_position(far: ptr<function, ThrongFar>, splat: ptr<function, ThrongSplat>, on_ball: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e4 = (*far).position;
    let _e6 = (*far).rotation;
    let _e8 = (*splat).center;
    let _e10 = (*splat).axes;
    let _e11 = (*on_ball);
    let _e16 = (*far).scale;
    return (_e4 + ((_e6 * (_e8 + (_e10 * _e11))) * _e16));
}

fn throng_splat(place_7: ptr<function, u32>, pose: ptr<function, u32>) -> ThrongSplat {
    var joint: u32;
    var param_318: u32;
    var x: vec4<f32>;
    var param_319: u32;
    var y: vec4<f32>;
    var param_320: u32;
    var z: vec4<f32>;
    var param_321: u32;
    var row_1: u32;
    var outer: vec4<f32>;
    var param_322: u32;
    var rows: array<vec4<f32>, 3>;

    let _e22 = (*pose);
    let _e23 = (*place_7);
    param_318 = (_e23 + 3u);
    let _e25 = throng_heap((&param_318));
    joint = (_e22 + (3u * _e25.w));
    let _e29 = (*place_7);
    param_319 = _e29;
    let _e30 = throng_heap_floats((&param_319));
    x = _e30;
    let _e31 = (*place_7);
    param_320 = (_e31 + 1u);
    let _e33 = throng_heap_floats((&param_320));
    y = _e33;
    let _e34 = (*place_7);
    param_321 = (_e34 + 2u);
    let _e36 = throng_heap_floats((&param_321));
    z = _e36;
    row_1 = 0u;
    loop {
        let _e37 = row_1;
        if (_e37 < 3u) {
            let _e39 = joint;
            let _e40 = row_1;
            param_322 = (_e39 + _e40);
            let _e42 = throng_heap_floats((&param_322));
            outer = _e42;
            let _e43 = row_1;
            let _e45 = outer[0u];
            let _e46 = x;
            let _e49 = outer[1u];
            let _e50 = y;
            let _e54 = outer[2u];
            let _e55 = z;
            let _e59 = outer[3u];
            rows[_e43] = ((((_e46 * _e45) + (_e50 * _e49)) + (_e55 * _e54)) + vec4<f32>(0f, 0f, 0f, _e59));
            continue;
        } else {
            break;
        }
        continuing {
            let _e63 = row_1;
            row_1 = (_e63 + bitcast<u32>(1i));
        }
    }
    let _e67 = rows[0i];
    let _e68 = _e67.xyz;
    let _e70 = rows[1i];
    let _e71 = _e70.xyz;
    let _e73 = rows[2i];
    let _e74 = _e73.xyz;
    let _e91 = rows[0i][3u];
    let _e94 = rows[1i][3u];
    let _e97 = rows[2i][3u];
    return ThrongSplat(transpose(mat3x3<f32>(vec3<f32>(_e68.x, _e68.y, _e68.z), vec3<f32>(_e71.x, _e71.y, _e71.z), vec3<f32>(_e74.x, _e74.y, _e74.z))), vec3<f32>(_e91, _e94, _e97));
}

fn throng_far_pose(record: ptr<function, u32>, ticks: ptr<function, vec2<u32>>) -> u32 {
    var play: vec4<u32>;
    var param_323: u32;
    var poses: u32;
    var phase: u32;
    var local_18: u32;
    var header_1: vec4<u32>;
    var param_324: u32;

    let _e18 = (*record);
    param_323 = (_e18 + 4u);
    let _e20 = throng_heap((&param_323));
    play = _e20;
    let _e22 = play[0u];
    poses = (_e22 & 268435455u);
    let _e25 = play[1u];
    let _e27 = play[2u];
    let _e29 = play[0u];
    if ((_e29 & 536870912u) != 0u) {
        let _e33 = (*ticks)[1u];
        local_18 = _e33;
    } else {
        let _e35 = (*ticks)[0u];
        local_18 = _e35;
    }
    let _e36 = local_18;
    phase = (_e25 + (_e27 * _e36));
    let _e39 = poses;
    param_324 = _e39;
    let _e40 = throng_heap((&param_324));
    header_1 = _e40;
    let _e41 = poses;
    let _e44 = header_1[1u];
    let _e46 = phase;
    let _e50 = header_1[0u];
    return ((_e41 + 1u) + ((3u * _e44) * ((((_e46 >> bitcast<u32>(16u)) * _e50) + 32768u) >> bitcast<u32>(16u))));
}

fn throng_far_position(record_1: ptr<function, u32>, ticks_1: ptr<function, vec2<u32>>) -> vec3<f32> {
    var cell_2: vec4<u32>;
    var param_325: u32;
    var seconds: f32;
    var offset_1: vec3<f32>;
    var param_326: u32;
    var param_327: u32;

    let _e14 = (*record_1);
    param_325 = _e14;
    let _e15 = throng_heap((&param_325));
    cell_2 = _e15;
    let _e17 = (*ticks_1)[0u];
    let _e19 = cell_2[3u];
    seconds = (f32(bitcast<i32>((_e17 - _e19))) / 1024f);
    let _e24 = (*record_1);
    param_326 = (_e24 + 1u);
    let _e26 = throng_heap_floats((&param_326));
    let _e28 = (*record_1);
    param_327 = (_e28 + 2u);
    let _e30 = throng_heap_floats((&param_327));
    let _e32 = seconds;
    offset_1 = (_e26.xyz + (_e30.xyz * _e32));
    let _e35 = cell_2;
    let _e39 = throng_view.eye_cell;
    let _e42 = offset_1;
    let _e44 = throng_view.eye_offset;
    return (vec3<f32>((bitcast<vec3<i32>>(_e35.xyz) - _e39)) + (_e42 - _e44));
}

fn throng_earlier_splat_position(far_1: ptr<function, ThrongFar>, place_8: ptr<function, u32>, on_ball_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_328: u32;
    var param_329: vec2<u32>;
    var param_330: u32;
    var param_331: vec2<u32>;
    var param_332: u32;
    var param_333: u32;
    var param_334: ThrongFar;
    var param_335: ThrongSplat;
    var param_336: vec3<f32>;

    let _e14 = (*far_1).record;
    param_328 = _e14;
    let _e16 = throng_view.ticks;
    param_329 = _e16.zw;
    let _e18 = throng_far_position((&param_328), (&param_329));
    let _e20 = throng_view.eye_step;
    (*far_1).position = (_e18 + _e20);
    let _e24 = (*far_1).record;
    param_330 = _e24;
    let _e26 = throng_view.ticks;
    param_331 = _e26.zw;
    let _e28 = throng_far_pose((&param_330), (&param_331));
    let _e29 = (*place_8);
    param_332 = _e29;
    param_333 = _e28;
    let _e30 = throng_splat((&param_332), (&param_333));
    let _e31 = (*far_1);
    param_334 = _e31;
    param_335 = _e30;
    let _e32 = (*on_ball_1);
    param_336 = _e32;
    let _e33 = throng_splat_position((&param_334), (&param_335), (&param_336));
    return _e33;
}

fn throng_splat_color(far_2: ptr<function, ThrongFar>, places: ptr<function, vec2<u32>>) -> vec3<f32> {
    var material_20: ThrongMaterial;
    var param_337: u32;
    var param_338: ThrongMaterial;
    var param_339: u32;
    var param_340: u32;
    var param_341: ThrongMaterial;
    var param_342: vec3<f32>;
    var param_343: u32;
    var param_344: ThrongSpot;

    let _e15 = (*places)[1u];
    param_337 = (_e15 | 2147483648u);
    let _e17 = throng_material((&param_337));
    material_20 = _e17;
    let _e18 = material_20;
    param_338 = _e18;
    let _e20 = (*far_2).avatar;
    param_339 = _e20;
    let _e21 = throng_tint((&param_338), (&param_339));
    let _e23 = (*places)[0u];
    param_340 = _e23;
    let _e24 = throng_splat_spot((&param_340));
    let _e25 = material_20;
    param_341 = _e25;
    param_342 = _e21;
    let _e27 = (*far_2).appearance;
    param_343 = _e27;
    param_344 = _e24;
    let _e28 = throng_painted_color((&param_341), (&param_342), (&param_343), (&param_344));
    return _e28.xyz;
}

fn throng_splat_normal(far_3: ptr<function, ThrongFar>, splat_1: ptr<function, ThrongSplat>, on_ball_2: ptr<function, vec3<f32>>) -> vec3<f32> {
    var axes: mat3x3<f32>;
    var normal_11: vec3<f32>;

    let _e10 = (*splat_1).axes;
    axes = _e10;
    let _e12 = axes[1];
    let _e14 = axes[2];
    let _e15 = cross(_e12, _e14);
    let _e17 = axes[2];
    let _e19 = axes[0];
    let _e20 = cross(_e17, _e19);
    let _e22 = axes[0];
    let _e24 = axes[1];
    let _e25 = cross(_e22, _e24);
    let _e39 = (*on_ball_2);
    normal_11 = (mat3x3<f32>(vec3<f32>(_e15.x, _e15.y, _e15.z), vec3<f32>(_e20.x, _e20.y, _e20.z), vec3<f32>(_e25.x, _e25.y, _e25.z)) * _e39);
    let _e42 = (*far_3).rotation;
    let _e43 = normal_11;
    let _e45 = normal_11;
    let _e46 = normal_11;
    let _e50 = axes;
    return ((_e42 * _e43) * (inverseSqrt(max(dot(_e45, _e46), 0.000000000000000000000000000001f)) * select(1f, -1f, (determinant(_e50) < 0f))));
}

fn unprojection_of(ellipse: ptr<function, Ellipse>) -> Unprojection {
    var normal_12: vec3<f32>;
    var inverse: f32;
    var is_nearer: bool;
    var param_345: u32;
    var local_19: f32;

    let _e11 = (*ellipse).across;
    let _e13 = (*ellipse).down;
    normal_12 = cross(_e11, _e13);
    let _e15 = normal_12;
    let _e16 = normal_12;
    inverse = (1f / max(dot(_e15, _e16), 0.000000000000000000000000000001f));
    let _e20 = normal_12;
    let _e22 = (*ellipse).deep;
    param_345 = 2u;
    let _e25 = throng_view_is((&param_345));
    is_nearer = ((dot(_e20, _e22) > 0f) == _e25);
    let _e28 = (*ellipse).down;
    let _e29 = normal_12;
    let _e31 = inverse;
    let _e32 = (cross(_e28, _e29) * _e31);
    let _e33 = normal_12;
    let _e35 = (*ellipse).across;
    let _e37 = inverse;
    let _e38 = (cross(_e33, _e35) * _e37);
    let _e48 = normal_12;
    let _e49 = is_nearer;
    if _e49 {
        let _e50 = inverse;
        local_19 = sqrt(_e50);
    } else {
        let _e52 = inverse;
        local_19 = -(sqrt(_e52));
    }
    let _e55 = local_19;
    return Unprojection(mat2x3<f32>(vec3<f32>(_e32.x, _e32.y, _e32.z), vec3<f32>(_e38.x, _e38.y, _e38.z)), (_e48 * _e55));
}

fn ellipse_of(to_clip: ptr<function, mat4x4<f32>>, splat_2: ptr<function, ThrongSplat>) -> Ellipse {
    var clip_3: vec4<f32>;
    var ndc: vec3<f32>;
    var scale_1: vec3<f32>;
    var axis: i32;
    var along_1: vec4<f32>;
    var steps: mat3x3<f32>;

    let _e17 = (*to_clip);
    let _e19 = (*splat_2).center;
    clip_3 = (_e17 * vec4<f32>(_e19.x, _e19.y, _e19.z, 1f));
    let _e25 = clip_3;
    let _e28 = clip_3[3u];
    ndc = (_e25.xyz / vec3(_e28));
    let _e32 = throng_view.size;
    let _e34 = (vec2<f32>(_e32) * 0.5f);
    scale_1 = vec3<f32>(_e34.x, _e34.y, 1f);
    axis = 0i;
    loop {
        let _e38 = axis;
        if (_e38 < 3i) {
            let _e41 = (*to_clip)[0];
            let _e43 = (*to_clip)[1];
            let _e45 = (*to_clip)[2];
            let _e62 = axis;
            let _e65 = (*splat_2).axes[_e62];
            along_1 = (mat3x4<f32>(vec4<f32>(_e41.x, _e41.y, _e41.z, _e41.w), vec4<f32>(_e43.x, _e43.y, _e43.z, _e43.w), vec4<f32>(_e45.x, _e45.y, _e45.z, _e45.w)) * _e65);
            let _e67 = axis;
            let _e68 = along_1;
            let _e70 = ndc;
            let _e72 = along_1[3u];
            let _e75 = scale_1;
            let _e77 = clip_3[3u];
            steps[_e67] = ((_e68.xyz - (_e70 * _e72)) * (_e75 / vec3(_e77)));
            continue;
        } else {
            break;
        }
        continuing {
            let _e82 = axis;
            axis = (_e82 + 1i);
        }
    }
    let _e84 = steps;
    steps = transpose(_e84);
    let _e86 = ndc;
    let _e88 = scale_1;
    let _e91 = steps[0];
    let _e93 = steps[1];
    let _e95 = steps[2];
    let _e97 = clip_3[3u];
    return Ellipse(((_e86 + vec3<f32>(1f, 1f, 0f)) * _e88), _e91, _e93, _e95, (_e97 > 0f));
}

fn far_to_clip(far_4: ptr<function, ThrongFar>) -> mat4x4<f32> {
    var axes_1: mat3x3<f32>;

    let _e6 = (*far_4).rotation;
    let _e8 = (*far_4).scale;
    axes_1 = (_e6 * _e8);
    let _e11 = throng_view.to_clip;
    let _e13 = axes_1[0];
    let _e17 = vec4<f32>(_e13.x, _e13.y, _e13.z, 0f);
    let _e19 = axes_1[1];
    let _e23 = vec4<f32>(_e19.x, _e19.y, _e19.z, 0f);
    let _e25 = axes_1[2];
    let _e29 = vec4<f32>(_e25.x, _e25.y, _e25.z, 0f);
    let _e31 = (*far_4).position;
    let _e35 = vec4<f32>(_e31.x, _e31.y, _e31.z, 1f);
    return (_e11 * mat4x4<f32>(vec4<f32>(_e17.x, _e17.y, _e17.z, _e17.w), vec4<f32>(_e23.x, _e23.y, _e23.z, _e23.w), vec4<f32>(_e29.x, _e29.y, _e29.z, _e29.w), vec4<f32>(_e35.x, _e35.y, _e35.z, _e35.w)));
}

fn throng_find_splat(far_5: ptr<function, ThrongFar>, is_fine: ptr<function, bool>, number: ptr<function, u32>, cursor: ptr<function, vec2<u32>>) -> vec2<u32> {
    var part_7: vec4<u32>;
    var param_346: u32;
    var local_20: u32;
    var local_21: u32;
    var param_347: u32;
    var local_22: u32;

    let _e16 = (*far_5).avatar;
    let _e19 = (*cursor)[0u];
    param_346 = ((_e16 + 4u) + _e19);
    let _e21 = throng_heap((&param_346));
    part_7 = _e21;
    loop {
        let _e22 = (*number);
        let _e24 = (*cursor)[1u];
        let _e26 = (*is_fine);
        if _e26 {
            let _e28 = part_7[3u];
            local_20 = _e28;
        } else {
            let _e30 = part_7[2u];
            local_20 = _e30;
        }
        let _e31 = local_20;
        if ((_e22 - _e24) >= _e31) {
            let _e33 = (*is_fine);
            if _e33 {
                let _e35 = part_7[3u];
                local_21 = _e35;
            } else {
                let _e37 = part_7[2u];
                local_21 = _e37;
            }
            let _e38 = local_21;
            let _e40 = (*cursor);
            (*cursor) = (_e40 + vec2<u32>(1u, _e38));
            let _e43 = (*far_5).avatar;
            let _e46 = (*cursor)[0u];
            param_347 = ((_e43 + 4u) + _e46);
            let _e48 = throng_heap((&param_347));
            part_7 = _e48;
            continue;
        } else {
            break;
        }
    }
    let _e50 = part_7[0u];
    let _e51 = (*number);
    let _e53 = (*cursor)[1u];
    let _e55 = (*is_fine);
    if _e55 {
        let _e57 = part_7[2u];
        local_22 = _e57;
    } else {
        local_22 = 0u;
    }
    let _e58 = local_22;
    let _e63 = part_7[1u];
    return vec2<u32>((_e50 + (4u * ((_e51 - _e53) + _e58))), _e63);
}

fn throng_far(record_2: ptr<function, u32>) -> ThrongFar {
    var link: vec4<u32>;
    var param_348: u32;
    var param_349: u32;
    var param_350: vec2<u32>;
    var param_351: u32;
    var param_352: u32;
    var param_353: vec4<f32>;
    var param_354: u32;
    var param_355: vec2<u32>;

    let _e15 = (*record_2);
    param_348 = (_e15 + 5u);
    let _e17 = throng_heap((&param_348));
    link = _e17;
    let _e18 = (*record_2);
    param_349 = _e18;
    let _e20 = throng_view.ticks;
    param_350 = _e20.xy;
    let _e22 = throng_far_position((&param_349), (&param_350));
    let _e23 = (*record_2);
    param_351 = (_e23 + 1u);
    let _e25 = throng_heap_floats((&param_351));
    let _e27 = (*record_2);
    param_352 = (_e27 + 3u);
    let _e29 = throng_heap_floats((&param_352));
    param_353 = _e29;
    let _e30 = throng_rotation((&param_353));
    let _e31 = (*record_2);
    param_354 = _e31;
    let _e33 = throng_view.ticks;
    param_355 = _e33.xy;
    let _e35 = throng_far_pose((&param_354), (&param_355));
    let _e37 = link[0u];
    let _e40 = link[1u];
    let _e41 = (*record_2);
    return ThrongFar(_e22, _e25.w, _e30, _e35, (_e37 - 1u), _e40, _e41);
}

fn throng_far_record(slot: ptr<function, u32>) -> u32 {
    var param_356: u32;

    let _e7 = throng_view.far_table;
    let _e10 = (*slot);
    param_356 = (((4u * _e7) + 4u) + (_e10 / 1024u));
    let _e13 = throng_heap_word((&param_356));
    let _e14 = (*slot);
    return (_e13 + (6u * (_e14 % 1024u)));
}

fn shade_splat(id_1: ptr<function, u32>, point_1: ptr<function, vec2<f32>>, outputs_1: ptr<function, vec4<u32>>) -> ThrongShaded {
    var slot_1: u32;
    var far_6: ThrongFar;
    var param_357: u32;
    var param_358: u32;
    var cursor_1: vec2<u32>;
    var places_1: vec2<u32>;
    var param_359: ThrongFar;
    var param_360: bool;
    var param_361: u32;
    var param_362: vec2<u32>;
    var splat_3: ThrongSplat;
    var param_363: u32;
    var param_364: u32;
    var ellipse_1: Ellipse;
    var param_365: ThrongFar;
    var param_366: mat4x4<f32>;
    var param_367: ThrongSplat;
    var to_ball: Unprojection;
    var param_368: Ellipse;
    var on_ball_3: vec3<f32>;
    var position_14: vec3<f32>;
    var param_369: ThrongFar;
    var param_370: ThrongSplat;
    var param_371: vec3<f32>;
    var normal_13: vec3<f32>;
    var param_372: ThrongFar;
    var param_373: ThrongSplat;
    var param_374: vec3<f32>;
    var albedo_5: vec3<f32>;
    var param_375: ThrongFar;
    var param_376: vec2<u32>;
    var param_377: vec3<f32>;
    var param_378: vec3<f32>;
    var param_379: ThrongFar;
    var param_380: u32;
    var param_381: vec3<f32>;
    var param_382: vec3<f32>;
    var param_383: vec3<f32>;
    var param_384: u32;
    var param_385: u32;
    var param_386: ThrongMaterial;
    var param_387: ThrongSpot;
    var param_388: vec3<f32>;
    var param_389: vec3<f32>;
    var param_390: vec3<f32>;
    var param_391: vec2<u32>;

    let _e60 = (*id_1);
    slot_1 = ((_e60 & 2147483647u) >> bitcast<u32>(10u));
    let _e64 = slot_1;
    param_357 = _e64;
    let _e65 = throng_far_record((&param_357));
    param_358 = _e65;
    let _e66 = throng_far((&param_358));
    far_6 = _e66;
    cursor_1 = vec2<u32>(0u, 0u);
    let _e67 = (*id_1);
    let _e70 = (*id_1);
    let _e72 = far_6;
    param_359 = _e72;
    param_360 = ((_e67 & 512u) != 0u);
    param_361 = (_e70 & 511u);
    let _e73 = cursor_1;
    param_362 = _e73;
    let _e74 = throng_find_splat((&param_359), (&param_360), (&param_361), (&param_362));
    let _e75 = param_362;
    cursor_1 = _e75;
    places_1 = _e74;
    let _e77 = places_1[0u];
    param_363 = _e77;
    let _e79 = far_6.pose;
    param_364 = _e79;
    let _e80 = throng_splat((&param_363), (&param_364));
    splat_3 = _e80;
    let _e81 = far_6;
    param_365 = _e81;
    let _e82 = far_to_clip((&param_365));
    param_366 = _e82;
    let _e83 = splat_3;
    param_367 = _e83;
    let _e84 = ellipse_of((&param_366), (&param_367));
    ellipse_1 = _e84;
    let _e85 = ellipse_1;
    param_368 = _e85;
    let _e86 = unprojection_of((&param_368));
    to_ball = _e86;
    let _e88 = to_ball.plane;
    let _e89 = (*point_1);
    let _e91 = ellipse_1.center;
    on_ball_3 = (_e88 * (_e89 - _e91.xy));
    let _e96 = to_ball.outwards;
    let _e97 = on_ball_3;
    let _e98 = on_ball_3;
    let _e104 = on_ball_3;
    on_ball_3 = (_e104 + (_e96 * sqrt(max((1f - dot(_e97, _e98)), 0f))));
    let _e106 = far_6;
    param_369 = _e106;
    let _e107 = splat_3;
    param_370 = _e107;
    let _e108 = on_ball_3;
    param_371 = _e108;
    let _e109 = throng_splat_position((&param_369), (&param_370), (&param_371));
    position_14 = _e109;
    let _e110 = far_6;
    param_372 = _e110;
    let _e111 = splat_3;
    param_373 = _e111;
    let _e112 = on_ball_3;
    param_374 = _e112;
    let _e113 = throng_splat_normal((&param_372), (&param_373), (&param_374));
    normal_13 = _e113;
    let _e114 = far_6;
    param_375 = _e114;
    let _e115 = places_1;
    param_376 = _e115;
    let _e116 = throng_splat_color((&param_375), (&param_376));
    albedo_5 = _e116;
    let _e117 = normal_13;
    param_377 = _e117;
    let _e118 = pack_direction((&param_377));
    let _e119 = albedo_5;
    param_378 = _e119;
    let _e120 = pack_color((&param_378));
    let _e121 = slot_1;
    (*outputs_1) = vec4<u32>(_e118, _e120, _e121, 0u);
    let _e123 = variant();
    if ((_e123 & 1024u) != 0u) {
        let _e126 = far_6;
        param_379 = _e126;
        let _e128 = places_1[0u];
        param_380 = _e128;
        let _e129 = on_ball_3;
        param_381 = _e129;
        let _e130 = throng_earlier_splat_position((&param_379), (&param_380), (&param_381));
        let _e131 = position_14;
        param_382 = _e131;
        param_383 = _e130;
        let _e132 = screen_motion((&param_382), (&param_383));
        (*outputs_1)[3u] = pack2x16float(_e132);
    }
    let _e136 = places_1[1u];
    param_384 = _e136;
    let _e137 = throng_material((&param_384));
    let _e139 = places_1[0u];
    param_385 = _e139;
    let _e140 = throng_splat_spot((&param_385));
    param_386 = _e137;
    param_387 = _e140;
    let _e141 = albedo_5;
    param_388 = _e141;
    let _e142 = normal_13;
    param_389 = _e142;
    let _e143 = position_14;
    param_390 = _e143;
    param_391 = vec2<u32>(0u, 0u);
    let _e144 = shade_surface((&param_386), (&param_387), (&param_388), (&param_389), (&param_390), (&param_391));
    return _e144;
}

fn sample_position(index_3: ptr<function, u32>) -> vec2<i32> {
    let _e9 = throng_view.samples;
    if (_e9 == 1u) {
        return vec2<i32>(128i, 128i);
    }
    let _e11 = (*index_3);
    let _e16 = (*index_3);
    return (vec2<i32>(bitcast<i32>((2686509152u >> bitcast<u32>((8u * _e11)))), bitcast<i32>((3768606752u >> bitcast<u32>((8u * _e16))))) & vec2(255i));
}

fn tile_columns() -> u32 {
    let _e6 = throng_view.size[0u];
    return (((_e6 + 32u) - 1u) / 32u);
}

fn visibility_samples() -> u32 {
    let _e4 = throng_view.samples;
    return select(4u, 1u, (_e4 == 1u));
}

fn first_sample_of(pixel_1: ptr<function, vec2<u32>>) -> u32 {
    let _e5 = (*pixel_1)[1u];
    let _e8 = throng_view.size[0u];
    let _e11 = (*pixel_1)[0u];
    let _e13 = visibility_samples();
    return (((_e5 * _e8) + _e11) * _e13);
}

fn main_1() {
    var pixel_2: vec2<u32>;
    var first_2: u32;
    var param_392: vec2<u32>;
    var ids: vec4<u32>;
    var unshaded: u32;
    var index_4: u32;
    var value_2: vec2<u32>;
    var param_393: u32;
    var lowest: u32;
    var matches_1: vec4<u32>;
    var same: u32;
    var point_2: vec2<f32>;
    var local_23: vec2<i32>;
    var param_394: u32;
    var shaded_3: ThrongShaded;
    var outputs_2: vec4<u32>;
    var param_395: u32;
    var param_396: vec2<f32>;
    var param_397: vec4<u32>;
    var param_398: u32;
    var param_399: vec2<f32>;
    var param_400: vec4<u32>;
    var lit: u32;
    var param_401: vec3<f32>;
    var shadowed: u32;
    var param_402: vec3<f32>;
    var index_5: u32;
    var param_403: vec3<f32>;
    var param_404: u32;
    var phi_5100_: bool;

    let _e52 = gl_GlobalInvocationID_1;
    pixel_2 = _e52.xy;
    let _e54 = pixel_2;
    let _e56 = throng_view.size;
    if any((_e54 >= _e56)) {
        return;
    }
    let _e59 = pixel_2;
    param_392 = _e59;
    let _e60 = first_sample_of((&param_392));
    first_2 = _e60;
    ids = vec4<u32>(0u, 0u, 0u, 0u);
    unshaded = 0u;
    index_4 = 0u;
    loop {
        let _e61 = index_4;
        let _e62 = visibility_samples();
        if (_e61 < _e62) {
            let _e64 = first_2;
            let _e65 = index_4;
            let _e69 = throng_buffer_visibility.at[(_e64 + _e65)];
            value_2 = _e69;
            let _e70 = index_4;
            let _e72 = value_2[0u];
            ids[_e70] = _e72;
            let _e75 = value_2[1u];
            if (_e75 != 0u) {
                let _e77 = index_4;
                let _e80 = unshaded;
                unshaded = (_e80 | (1u << bitcast<u32>(_e77)));
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e82 = index_4;
            index_4 = (_e82 + bitcast<u32>(1i));
        }
    }
    let _e85 = unshaded;
    if (_e85 != 0u) {
        let _e88 = pixel_2[1u];
        let _e90 = tile_columns();
        let _e93 = pixel_2[0u];
        throng_buffer_tiles.at[(((_e88 / 32u) * _e90) + (_e93 / 32u))] = 1u;
    }
    param_393 = 8u;
    let _e98 = throng_view_is((&param_393));
    if _e98 {
        return;
    }
    loop {
        let _e99 = unshaded;
        if (_e99 != 0u) {
            let _e101 = unshaded;
            lowest = bitcast<u32>(firstTrailingBit(_e101));
            let _e104 = ids;
            let _e105 = lowest;
            let _e107 = ids[_e105];
            matches_1 = (select(vec4<u32>(0u, 0u, 0u, 0u), vec4<u32>(1u, 1u, 1u, 1u), (_e104 == vec4(_e107))) << bitcast<vec4<u32>>(vec4<u32>(0u, 1u, 2u, 3u)));
            let _e114 = matches_1[0u];
            let _e116 = matches_1[1u];
            let _e119 = matches_1[2u];
            let _e122 = matches_1[3u];
            let _e124 = unshaded;
            same = ((((_e114 | _e116) | _e119) | _e122) & _e124);
            let _e126 = same;
            let _e128 = unshaded;
            unshaded = (_e128 & ~(_e126));
            let _e130 = pixel_2;
            let _e132 = same;
            if (_e132 == 15u) {
                local_23 = vec2<i32>(128i, 128i);
            } else {
                let _e134 = lowest;
                param_394 = _e134;
                let _e135 = sample_position((&param_394));
                local_23 = _e135;
            }
            let _e136 = local_23;
            point_2 = (vec2<f32>(_e130) + (vec2<f32>(_e136) / vec2(256f)));
            let _e142 = throng_view.far_slots;
            let _e143 = (_e142 > 0u);
            phi_5100_ = _e143;
            if _e143 {
                let _e144 = lowest;
                let _e146 = ids[_e144];
                phi_5100_ = (_e146 >= 2147483648u);
            }
            let _e149 = phi_5100_;
            if _e149 {
                let _e150 = lowest;
                let _e152 = ids[_e150];
                param_395 = _e152;
                let _e153 = point_2;
                param_396 = _e153;
                let _e154 = shade_splat((&param_395), (&param_396), (&param_397));
                let _e155 = param_397;
                outputs_2 = _e155;
                shaded_3 = _e154;
            } else {
                let _e156 = lowest;
                let _e158 = ids[_e156];
                param_398 = _e158;
                let _e159 = point_2;
                param_399 = _e159;
                let _e160 = shade_triangle((&param_398), (&param_399), (&param_400));
                let _e161 = param_400;
                outputs_2 = _e161;
                shaded_3 = _e160;
            }
            let _e163 = shaded_3.lit;
            param_401 = _e163;
            let _e164 = pack_color((&param_401));
            lit = _e164;
            let _e166 = shaded_3.shadowed;
            param_402 = _e166;
            let _e167 = pack_color((&param_402));
            shadowed = _e167;
            loop {
                let _e168 = same;
                if (_e168 != 0u) {
                    let _e170 = first_2;
                    let _e171 = same;
                    index_5 = (_e170 + bitcast<u32>(firstTrailingBit(_e171)));
                    let _e175 = index_5;
                    let _e176 = lit;
                    throng_buffer_visibility.at[_e175][0u] = _e176;
                    let _e180 = variant();
                    if ((_e180 & 2048u) != 0u) {
                        let _e183 = index_5;
                        let _e185 = shadowed;
                        throng_buffer_shadowed_colors.at[(3u * _e183)] = _e185;
                        let _e188 = index_5;
                        let _e192 = shaded_3.diffuse;
                        param_403 = _e192;
                        let _e193 = pack_color((&param_403));
                        throng_buffer_shadowed_colors.at[((3u * _e188) + 1u)] = _e193;
                        let _e196 = index_5;
                        let _e200 = outputs_2[0u];
                        throng_buffer_shadowed_colors.at[((3u * _e196) + 2u)] = _e200;
                    } else {
                        param_404 = 16u;
                        let _e203 = throng_view_is((&param_404));
                        if _e203 {
                            let _e204 = index_5;
                            let _e205 = shadowed;
                            throng_buffer_shadowed_colors.at[_e204] = _e205;
                        }
                    }
                    let _e208 = variant();
                    if ((_e208 & 1024u) != 0u) {
                        let _e211 = index_5;
                        let _e212 = outputs_2;
                        throng_buffer_outputs.at[_e211] = _e212;
                    }
                    continue;
                } else {
                    break;
                }
                continuing {
                    let _e215 = same;
                    let _e217 = same;
                    same = (_e217 & (_e215 - 1u));
                }
            }
            continue;
        } else {
            break;
        }
    }
    return;
}

@compute @workgroup_size(16, 8, 1)
fn main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3<u32>) {
    gl_GlobalInvocationID_1 = gl_GlobalInvocationID;
    main_1();
}
