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

struct ThrongDraw {
    instance: u32,
    part: u32,
    sides: u32,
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

struct ThrongFarCorner {
    vertex: ThrongVertex,
    places: vec2<u32>,
    earlier_position: vec3<f32>,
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

struct ThrongBuffer_previous_instances {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_previous_gvb {
    at: array<vec4<u32>>,
}

struct gl_PerVertex {
    @builtin(position) @invariant gl_Position: vec4<f32>,
    gl_PointSize: f32,
    gl_ClipDistance: array<f32, 1>,
    gl_CullDistance: array<f32, 1>,
}

struct VertexOutput {
    @builtin(position) @invariant gl_Position: vec4<f32>,
    @location(0) @interpolate(perspective, centroid) member: vec3<f32>,
    @location(1) @interpolate(perspective, centroid) member_1: vec3<f32>,
    @location(2) @interpolate(perspective, centroid) member_2: vec4<f32>,
    @location(3) @interpolate(perspective, centroid) member_3: vec2<f32>,
    @location(4) member_4: vec2<f32>,
    @location(8) @interpolate(perspective, centroid) member_5: vec2<f32>,
    @location(9) member_6: vec2<f32>,
    @location(5) @interpolate(flat) member_7: vec4<f32>,
    @location(7) @interpolate(perspective, centroid) member_8: vec4<f32>,
    @location(6) @interpolate(flat) member_9: vec4<u32>,
    @location(10) @interpolate(perspective, centroid) member_10: vec3<f32>,
}

@id(1) override VARIANT: u32 = 1807u;
@id(0) override CHOSEN_PASS: u32 = 0u;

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
@group(0) @binding(8)
var<storage> throng_buffer_previous_instances: ThrongBuffer_previous_instances;
@group(0) @binding(7)
var<storage> throng_buffer_previous_gvb: ThrongBuffer_previous_gvb;
var<private> gl_VertexIndex_1: i32;
var<private> unnamed: gl_PerVertex = gl_PerVertex(vec4<f32>(0f, 0f, 0f, 1f), 1f, array<f32, 1>(), array<f32, 1>());
var<private> surface_position: vec3<f32>;
var<private> vertex_normal: vec3<f32>;
var<private> vertex_tangent: vec4<f32>;
var<private> uv_3: vec2<f32>;
var<private> uv_at_centre: vec2<f32>;
var<private> second_uv: vec2<f32>;
var<private> second_uv_at_centre: vec2<f32>;
var<private> tint_and_opacity: vec4<f32>;
var<private> vertex_color: vec4<f32>;
var<private> draw_words: vec4<u32>;
var<private> earlier_position_1: vec3<f32>;
var<private> draw_id_1: vec3<u32>;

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

fn throng_swollen(skinned: ptr<function, vec4<u32>>, swelling: ptr<function, f32>) -> vec3<f32> {
    var fields: vec3<u32>;
    var normal: vec3<f32>;

    let _e11 = (*skinned)[3u];
    let _e13 = (*skinned)[3u];
    let _e15 = (*skinned)[3u];
    fields = ((vec3<u32>(_e11, _e13, (_e15 >> bitcast<u32>(10u))) & vec3<u32>(1023u, 1047552u, 1047552u)) ^ vec3<u32>(1258291712u, 1258815488u, 1258815488u));
    let _e21 = fields;
    normal = (bitcast<vec3<f32>>(_e21) - vec3<f32>(8389120f, 8912896f, 8912896f));
    let _e24 = (*skinned);
    let _e27 = normal;
    let _e28 = (*swelling);
    return (bitcast<vec3<f32>>(_e24.xyz) + (_e27 * (vec3<f32>(1f, 0.0009765625f, 0.0009765625f) * _e28)));
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param: u32;

    let _e2 = (*quad_1);
    param = _e2;
    let _e3 = throng_heap((&param));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_swelling(instance: ptr<function, ThrongInstance>) -> f32 {
    var param_1: u32;

    let _e4 = (*instance).avatar;
    param_1 = _e4;
    let _e5 = throng_heap_floats((&param_1));
    return (_e5.w / 511f);
}

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn previous_position(instance_index: ptr<function, u32>, instance_1: ptr<function, ThrongInstance>, gvb_vertex: ptr<function, u32>) -> vec3<f32> {
    var param_2: u32;
    var place: vec4<u32>;
    var skinned_1: vec4<u32>;
    var local: vec4<u32>;
    var local_position: vec3<f32>;
    var param_3: ThrongInstance;
    var param_4: vec4<u32>;
    var param_5: f32;
    var rotation: mat3x3<f32>;
    var param_6: vec4<f32>;

    param_2 = 256u;
    let _e22 = throng_view_is((&param_2));
    if !(_e22) {
        return vec3<f32>(0f, 0f, 0f);
    }
    let _e24 = (*instance_index);
    let _e28 = throng_buffer_previous_instances.at[(2u * _e24)];
    place = _e28;
    let _e30 = place[3u];
    if (bitcast<i32>(_e30) < 0i) {
        let _e33 = (*gvb_vertex);
        let _e36 = throng_buffer_previous_gvb.at[_e33];
        local = _e36;
    } else {
        let _e37 = (*gvb_vertex);
        let _e40 = throng_buffer_gvb.at[_e37];
        local = _e40;
    }
    let _e41 = local;
    skinned_1 = _e41;
    let _e42 = (*instance_1);
    param_3 = _e42;
    let _e43 = throng_swelling((&param_3));
    let _e44 = skinned_1;
    param_4 = _e44;
    param_5 = _e43;
    let _e45 = throng_swollen((&param_4), (&param_5));
    local_position = _e45;
    let _e46 = (*instance_index);
    let _e51 = throng_buffer_previous_instances.at[((2u * _e46) + 1u)];
    param_6 = bitcast<vec4<f32>>(_e51);
    let _e53 = throng_rotation((&param_6));
    rotation = _e53;
    let _e54 = place;
    let _e57 = rotation;
    let _e58 = local_position;
    let _e61 = place[3u];
    return (bitcast<vec3<f32>>(_e54.xyz) + ((_e57 * _e58) * abs(bitcast<f32>(_e61))));
}

fn variant() -> u32 {
    return VARIANT;
}

fn throng_tint(material: ptr<function, ThrongMaterial>, avatar: ptr<function, u32>) -> vec3<f32> {
    var local_1: u32;
    var param_7: u32;

    let _e7 = (*material).tint;
    if (_e7 == 0u) {
        let _e10 = (*material).place;
        local_1 = (_e10 + 1u);
    } else {
        let _e12 = (*avatar);
        let _e14 = (*material).tint;
        local_1 = (_e12 + _e14);
    }
    let _e16 = local_1;
    param_7 = _e16;
    let _e17 = throng_heap_floats((&param_7));
    return _e17.xyz;
}

fn throng_flattened(clip: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_8: u32;
    var local_2: f32;
    var param_9: u32;
    var local_3: f32;

    param_8 = 2u;
    let _e10 = throng_view_is((&param_8));
    if _e10 {
        let _e12 = (*clip)[2u];
        let _e14 = (*clip)[3u];
        local_2 = min(_e12, _e14);
    } else {
        let _e17 = (*clip)[2u];
        local_2 = max(_e17, 0f);
    }
    let _e19 = local_2;
    kept = _e19;
    let _e20 = (*clip);
    let _e21 = _e20.xy;
    param_9 = 512u;
    let _e22 = throng_view_is((&param_9));
    if _e22 {
        let _e23 = kept;
        local_3 = _e23;
    } else {
        let _e25 = (*clip)[2u];
        local_3 = _e25;
    }
    let _e26 = local_3;
    let _e28 = (*clip)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
}

fn throng_to_clip(position: vec3<f32>) -> vec4<f32> {
    var param_10: vec4<f32>;

    let _e5 = throng_view.to_clip;
    param_10 = (_e5 * vec4<f32>(position.x, position.y, position.z, 1f));
    let _e11 = throng_flattened((&param_10));
    return _e11;
}

fn throng_encode_srgb(light: ptr<function, vec3<f32>>) -> vec3<f32> {
    var curved: vec3<f32>;

    let _e8 = (*light);
    curved = ((pow(max(_e8, vec3(0.000001f)), vec3<f32>(0.41666666f, 0.41666666f, 0.41666666f)) * 1.055f) - vec3(0.055f));
    let _e15 = curved;
    let _e16 = (*light);
    let _e18 = (*light);
    return select(_e15, (_e16 * 12.92f), (_e18 < vec3<f32>(0.0031308f, 0.0031308f, 0.0031308f)));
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

fn throng_resample(bits: ptr<function, u32>, uv: ptr<function, vec2<f32>>, mip_1: ptr<function, f32>) {
    var wraps: vec2<u32>;
    var log_side: f32;
    var side: f32;
    var is_crisp: bool;
    var folded: vec2<f32>;
    var margin: f32;
    var phi_831_: bool;

    let _e21 = (*bits);
    let _e22 = (*bits);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_831_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits);
        phi_831_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_831_;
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
    var param_11: u32;

    let _e10 = (*material_1).place;
    let _e12 = (*map);
    param_11 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_11));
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
    var param_12: ThrongMaterial;
    var param_13: u32;
    var matrix: vec4<f32>;
    var param_14: u32;
    var rest: vec4<u32>;
    var param_15: u32;
    var array_1: u32;
    var local_4: u32;
    var is_second: bool;
    var param_16: ThrongMaterial;
    var param_17: u32;
    var moved: vec2<f32>;
    var local_5: vec2<f32>;
    var mip_2: f32;
    var local_6: f32;
    var param_18: ThrongMaterial;
    var param_19: u32;
    var param_20: f32;
    var param_21: u32;
    var param_22: vec2<f32>;
    var param_23: f32;
    var param_24: u32;
    var param_25: vec3<f32>;
    var param_26: f32;
    var phi_951_: bool;
    var phi_1009_: bool;

    let _e37 = (*material_3);
    param_12 = _e37;
    let _e38 = (*map_2);
    param_13 = _e38;
    let _e39 = throng_has_map((&param_12), (&param_13));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_3).place;
    let _e44 = (*map_2);
    param_14 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_14));
    matrix = _e47;
    let _e49 = (*material_3).place;
    let _e51 = (*map_2);
    param_15 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_15));
    rest = _e54;
    let _e55 = variant();
    if ((_e55 & 256u) != 0u) {
        let _e59 = rest[3u];
        local_4 = ((_e59 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e64 = rest[3u];
        local_4 = (_e64 >> bitcast<u32>(16u));
    }
    let _e67 = local_4;
    array_1 = _e67;
    let _e68 = variant();
    let _e71 = array_1;
    if (((_e68 & 256u) != 0u) && (_e71 == 15u)) {
        let _e74 = matrix;
        return _e74;
    }
    let _e75 = variant();
    let _e77 = ((_e75 & 256u) != 0u);
    phi_951_ = _e77;
    if _e77 {
        let _e78 = (*map_2);
        let _e80 = (*material_3);
        param_16 = _e80;
        param_17 = (16u + _e78);
        let _e81 = throng_has_map((&param_16), (&param_17));
        phi_951_ = _e81;
    }
    let _e83 = phi_951_;
    is_second = _e83;
    let _e84 = matrix;
    let _e85 = _e84.xy;
    let _e86 = matrix;
    let _e87 = _e86.zw;
    let _e95 = is_second;
    if _e95 {
        let _e97 = (*spot).second_uv;
        local_5 = _e97;
    } else {
        let _e99 = (*spot).uv;
        local_5 = _e99;
    }
    let _e100 = local_5;
    let _e102 = rest;
    moved = ((mat2x2<f32>(vec2<f32>(_e85.x, _e85.y), vec2<f32>(_e87.x, _e87.y)) * _e100) + bitcast<vec2<f32>>(_e102.xy));
    let _e106 = is_second;
    if _e106 {
        let _e108 = (*spot).second_uv_area;
        local_6 = _e108;
    } else {
        let _e110 = (*spot).uv_area;
        local_6 = _e110;
    }
    let _e111 = (*material_3);
    param_18 = _e111;
    let _e112 = (*map_2);
    param_19 = _e112;
    let _e113 = local_6;
    param_20 = _e113;
    let _e114 = throng_mip((&param_18), (&param_19), (&param_20));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_1009_ = _e117;
    if _e117 {
        let _e119 = rest[3u];
        phi_1009_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_1009_;
    if _e124 {
        let _e126 = rest[3u];
        param_21 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_22 = _e129;
        let _e130 = mip_2;
        param_23 = _e130;
        throng_resample((&param_21), (&param_22), (&param_23));
        let _e131 = param_22;
        moved = _e131;
        let _e132 = param_23;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest[3u];
    let _e141 = array_1;
    param_24 = _e141;
    param_25 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_26 = _e142;
    let _e143 = throng_sample_array((&param_24), (&param_25), (&param_26));
    return _e143;
}

fn throng_sample_data(material_4: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel: vec4<f32>;
    var param_27: ThrongMaterial;
    var param_28: u32;
    var param_29: ThrongSpot;
    var param_30: vec3<f32>;

    let _e9 = (*material_4);
    param_27 = _e9;
    let _e10 = (*map_3);
    param_28 = _e10;
    let _e11 = (*spot_1);
    param_29 = _e11;
    let _e12 = throng_sample((&param_27), (&param_28), (&param_29));
    texel = _e12;
    let _e13 = texel;
    param_30 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_30));
    let _e17 = texel[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_factor(material_5: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_31: u32;

    let _e4 = (*material_5).place;
    let _e5 = (*factor);
    param_31 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_31));
    return _e7;
}

fn throng_has_extra(material_6: ptr<function, ThrongMaterial>, flag_1: ptr<function, u32>) -> bool {
    var phi_535_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_535_ = _e6;
    if _e6 {
        let _e8 = (*material_6).flags;
        let _e9 = (*flag_1);
        phi_535_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_535_;
    return _e13;
}

fn unit_or_zero(vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e2 = (*vector);
    let _e3 = (*vector);
    let _e4 = (*vector);
    return (_e2 * inverseSqrt(max(dot(_e3, _e4), 0.00000000000000000001f)));
}

fn towards_eye(position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_32: vec3<f32>;
    var param_33: u32;

    let _e6 = throng_view.forward;
    let _e8 = (*position_1);
    param_32 = -(_e8);
    let _e10 = unit_or_zero((&param_32));
    param_33 = 1u;
    let _e11 = throng_view_is((&param_33));
    return select(-(_e6), _e10, vec3(_e11));
}

fn throng_has_appearance(appearance: ptr<function, u32>) -> bool {
    let _e3 = variant();
    let _e6 = (*appearance);
    return (((_e3 & 512u) != 0u) && (_e6 != 0u));
}

fn throng_highlight_pixels(appearance_1: ptr<function, u32>) -> f32 {
    var param_34: u32;
    var local_7: f32;
    var param_35: u32;

    let _e5 = (*appearance_1);
    param_34 = _e5;
    let _e6 = throng_has_appearance((&param_34));
    if _e6 {
        let _e7 = (*appearance_1);
        param_35 = _e7;
        let _e8 = throng_heap_floats((&param_35));
        local_7 = _e8.x;
    } else {
        local_7 = 0f;
    }
    let _e10 = local_7;
    return _e10;
}

fn metres_per_pixel(position_2: ptr<function, vec3<f32>>) -> f32 {
    let _e3 = (*position_2);
    let _e4 = throng_to_clip(_e3);
    let _e8 = throng_view.pixels_per_unit;
    return (max(_e4.w, 0.000001f) / _e8);
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_1: u32;
    var header: vec4<u32>;
    var param_36: u32;

    let _e10 = (*marked_place);
    place_1 = (_e10 & 2147483647u);
    let _e12 = place_1;
    param_36 = _e12;
    let _e13 = throng_heap((&param_36));
    header = _e13;
    let _e14 = place_1;
    let _e15 = (*marked_place);
    if (_e14 != _e15) {
        let _e18 = header[0u];
        header[0u] = (_e18 & 4294967286u);
    }
    let _e21 = place_1;
    let _e23 = header[0u];
    let _e25 = header[1u];
    let _e27 = header[2u];
    let _e30 = header[3u];
    let _e34 = header[3u];
    return ThrongMaterial(_e21, _e23, _e25, bitcast<f32>(_e27), ((_e30 & 1u) != 0u), _e34);
}

fn outline_position(part: ptr<function, ThrongPart>, index: ptr<function, u32>, vertex: ptr<function, ThrongVertex>, instance_2: ptr<function, ThrongInstance>) -> vec3<f32> {
    var material_7: ThrongMaterial;
    var param_37: u32;
    var pixel: f32;
    var param_38: vec3<f32>;
    var scale: f32;
    var highlight: f32;
    var param_39: u32;
    var widened: vec3<f32>;
    var param_40: vec3<f32>;
    var width: f32;
    var param_41: ThrongMaterial;
    var param_42: u32;
    var screens: f32;
    var param_43: ThrongMaterial;
    var param_44: u32;
    var param_45: ThrongMaterial;
    var param_46: u32;
    var param_47: ThrongMaterial;
    var param_48: u32;
    var param_49: ThrongSpot;
    var widened_1: vec3<f32>;
    var is_hollow: bool;
    var param_50: u32;
    var local_8: vec3<f32>;
    var param_51: vec3<f32>;

    let _e42 = (*part).material;
    param_37 = _e42;
    let _e43 = throng_material((&param_37));
    material_7 = _e43;
    let _e45 = (*vertex).position;
    param_38 = _e45;
    let _e46 = metres_per_pixel((&param_38));
    pixel = _e46;
    let _e48 = (*instance_2).scale;
    scale = _e48;
    let _e50 = (*instance_2).appearance;
    param_39 = _e50;
    let _e51 = throng_highlight_pixels((&param_39));
    let _e52 = pixel;
    highlight = (_e51 * _e52);
    let _e54 = highlight;
    if (_e54 > 0f) {
        let _e57 = (*vertex).position;
        let _e59 = (*vertex).normal;
        let _e60 = highlight;
        widened = (_e57 + (_e59 * _e60));
        let _e63 = widened;
        let _e64 = widened;
        param_40 = _e64;
        let _e65 = towards_eye((&param_40));
        let _e66 = scale;
        let _e68 = highlight;
        return (_e63 - (_e65 * ((0.2f * _e66) + _e68)));
    }
    let _e73 = throng_view.outline_width;
    let _e74 = scale;
    let _e77 = throng_view.outline_max_pixels;
    let _e78 = pixel;
    width = min((_e73 * _e74), (_e77 * _e78));
    let _e81 = material_7;
    param_41 = _e81;
    param_42 = 8u;
    let _e82 = throng_has_extra((&param_41), (&param_42));
    if _e82 {
        let _e83 = material_7;
        param_43 = _e83;
        param_44 = 34u;
        let _e84 = throng_factor((&param_43), (&param_44));
        screens = _e84.w;
        let _e86 = material_7;
        param_45 = _e86;
        param_46 = 33u;
        let _e87 = throng_factor((&param_45), (&param_46));
        let _e89 = scale;
        width = (_e87.w * _e89);
        let _e91 = screens;
        if (_e91 > 0f) {
            let _e93 = width;
            let _e94 = screens;
            let _e97 = throng_view.size[1u];
            let _e100 = pixel;
            width = min(_e93, ((_e94 * f32(_e97)) * _e100));
        }
        let _e104 = (*vertex).uv;
        let _e106 = (*vertex).second_uv;
        let _e108 = material_7;
        param_47 = _e108;
        param_48 = 9u;
        param_49 = ThrongSpot(_e104, 0f, _e106, 0f, vec4<f32>(1f, 1f, 1f, 1f));
        let _e109 = throng_sample_data((&param_47), (&param_48), (&param_49));
        let _e111 = width;
        width = (_e111 * _e109.y);
        let _e113 = width;
        let _e114 = scale;
        width = max(_e113, (0.0002f * _e114));
    }
    let _e118 = (*vertex).position;
    let _e120 = (*vertex).normal;
    let _e121 = width;
    widened_1 = (_e118 + (_e120 * _e121));
    let _e125 = (*part).mesh;
    let _e126 = (*index);
    param_50 = (_e125 + _e126);
    let _e128 = throng_heap((&param_50));
    is_hollow = (bitcast<i32>(_e128.w) < 0i);
    let _e132 = is_hollow;
    if _e132 {
        let _e133 = widened_1;
        let _e134 = widened_1;
        param_51 = _e134;
        let _e135 = towards_eye((&param_51));
        let _e137 = scale;
        local_8 = (_e133 - ((_e135 * 0.1f) * _e137));
    } else {
        let _e140 = widened_1;
        local_8 = _e140;
    }
    let _e141 = local_8;
    return _e141;
}

fn lifted_face(position_3: ptr<function, vec3<f32>>, instance_3: ptr<function, ThrongInstance>) -> vec3<f32> {
    var level_error: f32;
    var param_52: u32;
    var param_53: vec3<f32>;

    let _e8 = (*instance_3).avatar;
    param_52 = _e8;
    let _e9 = throng_heap_floats((&param_52));
    level_error = _e9.z;
    let _e11 = (*position_3);
    let _e12 = (*position_3);
    param_53 = _e12;
    let _e13 = towards_eye((&param_53));
    let _e14 = level_error;
    let _e19 = (*instance_3).scale;
    return (_e11 + ((_e13 * (0.0005f + (2f * _e14))) * _e19));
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

fn throng_vertex_color(part_1: ptr<function, ThrongPart>, vertex_1: ptr<function, u32>) -> vec4<f32> {
    var plane: u32;
    var bits_1: vec2<u32>;
    var param_54: u32;
    var phi_1754_: bool;

    let _e12 = variant();
    let _e15 = !(((_e12 & 256u) != 0u));
    phi_1754_ = _e15;
    if !(_e15) {
        let _e18 = (*part_1).flags;
        phi_1754_ = ((_e18 & 8192u) == 0u);
    }
    let _e22 = phi_1754_;
    if _e22 {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e24 = (*part_1).flags;
    plane = select(1u, 2u, ((_e24 & 4096u) != 0u));
    let _e29 = (*part_1).uvs;
    let _e30 = plane;
    let _e32 = (*part_1).mesh_stride;
    let _e35 = (*vertex_1);
    param_54 = ((_e29 + (_e30 * _e32)) + _e35);
    let _e37 = throng_heap_pair((&param_54));
    bits_1 = _e37;
    let _e39 = bits_1[0u];
    let _e40 = unpack2x16unorm(_e39);
    let _e42 = bits_1[1u];
    let _e43 = unpack2x16unorm(_e42);
    return vec4<f32>(_e40.x, _e40.y, _e43.x, _e43.y);
}

fn throng_uv(part_2: ptr<function, ThrongPart>, vertex_2: ptr<function, u32>) -> vec2<f32> {
    var param_55: u32;

    let _e4 = (*part_2).uvs;
    let _e5 = (*vertex_2);
    param_55 = (_e4 + _e5);
    let _e7 = throng_heap_pair((&param_55));
    return bitcast<vec2<f32>>(_e7);
}

fn throng_second_uv(part_3: ptr<function, ThrongPart>, vertex_3: ptr<function, u32>) -> vec2<f32> {
    var has_own: bool;
    var local_9: u32;
    var param_56: ThrongPart;
    var param_57: u32;
    var phi_1723_: bool;

    let _e9 = variant();
    let _e11 = ((_e9 & 256u) != 0u);
    phi_1723_ = _e11;
    if _e11 {
        let _e13 = (*part_3).flags;
        phi_1723_ = ((_e13 & 4096u) != 0u);
    }
    let _e17 = phi_1723_;
    has_own = _e17;
    let _e18 = has_own;
    if _e18 {
        let _e20 = (*part_3).mesh_stride;
        let _e21 = (*vertex_3);
        local_9 = (_e20 + _e21);
    } else {
        let _e23 = (*vertex_3);
        local_9 = _e23;
    }
    let _e24 = (*part_3);
    param_56 = _e24;
    let _e25 = local_9;
    param_57 = _e25;
    let _e26 = throng_uv((&param_56), (&param_57));
    return _e26;
}

fn throng_place(instance_4: ptr<function, ThrongInstance>, local_position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e3 = (*instance_4).position;
    let _e5 = (*instance_4).rotation;
    let _e6 = (*local_position_1);
    let _e9 = (*instance_4).scale;
    return (_e3 + ((_e5 * _e6) * _e9));
}

fn throng_unpack_direction(bits_2: ptr<function, u32>) -> vec3<f32> {
    let _e5 = (*bits_2);
    let _e9 = (*bits_2);
    let _e13 = (*bits_2);
    return vec3<f32>((vec3<i32>(bitcast<i32>((_e5 << bitcast<u32>(22u))), bitcast<i32>((_e9 << bitcast<u32>(12u))), bitcast<i32>((_e13 << bitcast<u32>(2u)))) >> bitcast<vec3<u32>>(vec3(22i))));
}

fn throng_vertex(instance_5: ptr<function, ThrongInstance>, part_4: ptr<function, ThrongPart>, vertex_4: ptr<function, u32>) -> ThrongVertex {
    var skinned_2: vec4<u32>;
    var local_position_2: vec3<f32>;
    var param_58: ThrongInstance;
    var param_59: vec4<u32>;
    var param_60: f32;
    var normal_1: vec3<f32>;
    var param_61: u32;
    var tangent: vec4<f32>;
    var bits_3: u32;
    var param_62: u32;
    var param_63: ThrongInstance;
    var param_64: vec3<f32>;
    var param_65: ThrongPart;
    var param_66: u32;
    var param_67: ThrongPart;
    var param_68: u32;
    var param_69: ThrongPart;
    var param_70: u32;

    let _e30 = (*part_4).first_vertex;
    let _e31 = (*vertex_4);
    let _e35 = throng_buffer_gvb.at[(_e30 + _e31)];
    skinned_2 = _e35;
    let _e36 = (*instance_5);
    param_58 = _e36;
    let _e37 = throng_swelling((&param_58));
    let _e38 = skinned_2;
    param_59 = _e38;
    param_60 = _e37;
    let _e39 = throng_swollen((&param_59), (&param_60));
    local_position_2 = _e39;
    let _e41 = (*instance_5).rotation;
    let _e43 = skinned_2[3u];
    param_61 = _e43;
    let _e44 = throng_unpack_direction((&param_61));
    normal_1 = ((_e41 * _e44) / vec3(511f));
    tangent = vec4<f32>(0f, 0f, 0f, 0f);
    let _e49 = (*part_4).flags;
    if ((_e49 & 32u) != 0u) {
        let _e53 = (*part_4).first_vertex;
        let _e54 = (*vertex_4);
        let _e58 = throng_buffer_gvb_tangents.at[(_e53 + _e54)];
        bits_3 = _e58;
        let _e60 = (*instance_5).rotation;
        let _e61 = bits_3;
        param_62 = _e61;
        let _e62 = throng_unpack_direction((&param_62));
        let _e65 = ((_e60 * _e62) / vec3(511f));
        let _e66 = bits_3;
        tangent = vec4<f32>(_e65.x, _e65.y, _e65.z, f32((bitcast<i32>(_e66) >> bitcast<u32>(30i))));
    }
    let _e75 = (*instance_5);
    param_63 = _e75;
    let _e76 = local_position_2;
    param_64 = _e76;
    let _e77 = throng_place((&param_63), (&param_64));
    let _e78 = local_position_2;
    let _e79 = normal_1;
    let _e80 = tangent;
    let _e81 = (*part_4);
    param_65 = _e81;
    let _e82 = (*vertex_4);
    param_66 = _e82;
    let _e83 = throng_uv((&param_65), (&param_66));
    let _e84 = (*part_4);
    param_67 = _e84;
    let _e85 = (*vertex_4);
    param_68 = _e85;
    let _e86 = throng_second_uv((&param_67), (&param_68));
    let _e87 = (*part_4);
    param_69 = _e87;
    let _e88 = (*vertex_4);
    param_70 = _e88;
    let _e89 = throng_vertex_color((&param_69), (&param_70));
    let _e91 = (*instance_5).slot;
    let _e93 = (*instance_5).opacity;
    return ThrongVertex(_e77, _e78, _e79, _e80, _e83, _e86, _e89, _e91, _e93);
}

fn throng_part(place_2: ptr<function, u32>) -> ThrongPart {
    var a: vec4<u32>;
    var param_71: u32;
    var b: vec4<u32>;
    var param_72: u32;
    var c: vec4<u32>;
    var param_73: u32;

    let _e11 = (*place_2);
    param_71 = _e11;
    let _e12 = throng_heap((&param_71));
    a = _e12;
    let _e13 = (*place_2);
    param_72 = (_e13 + 1u);
    let _e15 = throng_heap((&param_72));
    b = _e15;
    let _e16 = (*place_2);
    param_73 = (_e16 + 2u);
    let _e18 = throng_heap((&param_73));
    c = _e18;
    let _e20 = a[0u];
    let _e22 = a[1u];
    let _e24 = a[2u];
    let _e26 = a[3u];
    let _e28 = b[0u];
    let _e30 = b[1u];
    let _e32 = b[2u];
    let _e34 = b[3u];
    let _e36 = c[0u];
    let _e38 = c[1u];
    let _e40 = c[2u];
    let _e42 = c[3u];
    return ThrongPart(_e20, _e22, _e24, _e26, _e28, _e30, _e32, _e34, _e36, _e38, _e40, _e42);
}

fn throng_instance(index_1: ptr<function, u32>) -> ThrongInstance {
    var place_3: vec4<f32>;
    var rotation_1: mat3x3<f32>;
    var param_74: vec4<f32>;
    var rest_1: vec4<u32>;

    let _e11 = (*index_1);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place_3 = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index_1);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_74 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_74));
    rotation_1 = _e24;
    let _e25 = (*index_1);
    let _e30 = throng_buffer_instances.at[((3u * _e25) + 2u)];
    rest_1 = _e30;
    let _e31 = place_3;
    let _e34 = place_3[3u];
    let _e35 = rotation_1;
    let _e37 = rest_1[0u];
    let _e39 = rest_1[1u];
    let _e42 = rest_1[2u];
    let _e44 = rest_1[2u];
    let _e48 = rest_1[3u];
    return ThrongInstance(_e31.xyz, _e34, _e35, _e37, bitcast<f32>(_e39), _e42, (_e44 >> bitcast<u32>(4u)), _e48);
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

fn throng_splat(place_4: ptr<function, u32>, pose: ptr<function, u32>) -> ThrongSplat {
    var joint: u32;
    var param_75: u32;
    var x: vec4<f32>;
    var param_76: u32;
    var y: vec4<f32>;
    var param_77: u32;
    var z: vec4<f32>;
    var param_78: u32;
    var row: u32;
    var outer: vec4<f32>;
    var param_79: u32;
    var rows: array<vec4<f32>, 3>;

    let _e22 = (*pose);
    let _e23 = (*place_4);
    param_75 = (_e23 + 3u);
    let _e25 = throng_heap((&param_75));
    joint = (_e22 + (3u * _e25.w));
    let _e29 = (*place_4);
    param_76 = _e29;
    let _e30 = throng_heap_floats((&param_76));
    x = _e30;
    let _e31 = (*place_4);
    param_77 = (_e31 + 1u);
    let _e33 = throng_heap_floats((&param_77));
    y = _e33;
    let _e34 = (*place_4);
    param_78 = (_e34 + 2u);
    let _e36 = throng_heap_floats((&param_78));
    z = _e36;
    row = 0u;
    loop {
        let _e37 = row;
        if (_e37 < 3u) {
            let _e39 = joint;
            let _e40 = row;
            param_79 = (_e39 + _e40);
            let _e42 = throng_heap_floats((&param_79));
            outer = _e42;
            let _e43 = row;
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
            let _e63 = row;
            row = (_e63 + bitcast<u32>(1i));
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
    var param_80: u32;
    var poses: u32;
    var phase: u32;
    var local_10: u32;
    var header_1: vec4<u32>;
    var param_81: u32;

    let _e18 = (*record);
    param_80 = (_e18 + 4u);
    let _e20 = throng_heap((&param_80));
    play = _e20;
    let _e22 = play[0u];
    poses = (_e22 & 268435455u);
    let _e25 = play[1u];
    let _e27 = play[2u];
    let _e29 = play[0u];
    if ((_e29 & 536870912u) != 0u) {
        let _e33 = (*ticks)[1u];
        local_10 = _e33;
    } else {
        let _e35 = (*ticks)[0u];
        local_10 = _e35;
    }
    let _e36 = local_10;
    phase = (_e25 + (_e27 * _e36));
    let _e39 = poses;
    param_81 = _e39;
    let _e40 = throng_heap((&param_81));
    header_1 = _e40;
    let _e41 = poses;
    let _e44 = header_1[1u];
    let _e46 = phase;
    let _e50 = header_1[0u];
    return ((_e41 + 1u) + ((3u * _e44) * ((((_e46 >> bitcast<u32>(16u)) * _e50) + 32768u) >> bitcast<u32>(16u))));
}

fn throng_far_position(record_1: ptr<function, u32>, ticks_1: ptr<function, vec2<u32>>) -> vec3<f32> {
    var cell: vec4<u32>;
    var param_82: u32;
    var seconds: f32;
    var offset: vec3<f32>;
    var param_83: u32;
    var param_84: u32;

    let _e14 = (*record_1);
    param_82 = _e14;
    let _e15 = throng_heap((&param_82));
    cell = _e15;
    let _e17 = (*ticks_1)[0u];
    let _e19 = cell[3u];
    seconds = (f32(bitcast<i32>((_e17 - _e19))) / 1024f);
    let _e24 = (*record_1);
    param_83 = (_e24 + 1u);
    let _e26 = throng_heap_floats((&param_83));
    let _e28 = (*record_1);
    param_84 = (_e28 + 2u);
    let _e30 = throng_heap_floats((&param_84));
    let _e32 = seconds;
    offset = (_e26.xyz + (_e30.xyz * _e32));
    let _e35 = cell;
    let _e39 = throng_view.eye_cell;
    let _e42 = offset;
    let _e44 = throng_view.eye_offset;
    return (vec3<f32>((bitcast<vec3<i32>>(_e35.xyz) - _e39)) + (_e42 - _e44));
}

fn throng_earlier_splat_position(far_1: ptr<function, ThrongFar>, place_5: ptr<function, u32>, on_ball_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_85: u32;
    var param_86: vec2<u32>;
    var param_87: u32;
    var param_88: vec2<u32>;
    var param_89: u32;
    var param_90: u32;
    var param_91: ThrongFar;
    var param_92: ThrongSplat;
    var param_93: vec3<f32>;

    let _e14 = (*far_1).record;
    param_85 = _e14;
    let _e16 = throng_view.ticks;
    param_86 = _e16.zw;
    let _e18 = throng_far_position((&param_85), (&param_86));
    let _e20 = throng_view.eye_step;
    (*far_1).position = (_e18 + _e20);
    let _e24 = (*far_1).record;
    param_87 = _e24;
    let _e26 = throng_view.ticks;
    param_88 = _e26.zw;
    let _e28 = throng_far_pose((&param_87), (&param_88));
    let _e29 = (*place_5);
    param_89 = _e29;
    param_90 = _e28;
    let _e30 = throng_splat((&param_89), (&param_90));
    let _e31 = (*far_1);
    param_91 = _e31;
    param_92 = _e30;
    let _e32 = (*on_ball_1);
    param_93 = _e32;
    let _e33 = throng_splat_position((&param_91), (&param_92), (&param_93));
    return _e33;
}

fn throng_cel_color(material_8: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color: vec4<f32>;
    var param_94: ThrongMaterial;
    var param_95: u32;
    var param_96: ThrongSpot;
    var param_97: u32;
    var param_98: ThrongMaterial;
    var param_99: u32;
    var transmission: f32;
    var param_100: ThrongMaterial;
    var param_101: u32;
    var param_102: ThrongMaterial;
    var param_103: u32;
    var param_104: ThrongSpot;
    var phi_1133_: bool;

    let _e23 = (*material_8);
    param_94 = _e23;
    param_95 = 0u;
    let _e24 = (*spot_2);
    param_96 = _e24;
    let _e25 = throng_sample((&param_94), (&param_95), (&param_96));
    let _e26 = (*tint);
    let _e28 = (*material_8).place;
    param_97 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_97));
    color = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    let _e37 = variant();
    let _e39 = ((_e37 & 256u) != 0u);
    phi_1133_ = _e39;
    if _e39 {
        let _e40 = (*material_8);
        param_98 = _e40;
        param_99 = 4u;
        let _e41 = throng_has_map((&param_98), (&param_99));
        phi_1133_ = _e41;
    }
    let _e43 = phi_1133_;
    if _e43 {
        let _e44 = (*material_8);
        param_100 = _e44;
        param_101 = 35u;
        let _e45 = throng_factor((&param_100), (&param_101));
        transmission = _e45.x;
        let _e47 = transmission;
        let _e48 = (*material_8);
        param_102 = _e48;
        param_103 = 4u;
        let _e49 = (*spot_2);
        param_104 = _e49;
        let _e50 = throng_sample_data((&param_102), (&param_103), (&param_104));
        let _e55 = color[3u];
        color[3u] = (_e55 * (1f - (_e47 * _e50.x)));
    }
    let _e58 = color;
    let _e60 = (*spot_2).color;
    return (_e58 * _e60);
}

fn throng_spot(uv_1: ptr<function, vec2<f32>>, uv_area_1: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_1);
    let _e4 = (*uv_area_1);
    let _e5 = (*uv_1);
    let _e6 = (*uv_area_1);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn throng_painted_color(material_9: ptr<function, ThrongMaterial>, tint_1: ptr<function, vec3<f32>>, appearance_2: ptr<function, u32>, spot_3: ptr<function, ThrongSpot>) -> vec4<f32> {
    var print: vec4<f32>;
    var param_105: u32;
    var keys: vec4<u32>;
    var param_106: u32;
    var colors: mat3x3<f32>;
    var shares: vec3<f32>;
    var print_color: vec3<f32>;
    var cell_1: f32;
    var entry: u32;
    var param_107: u32;
    var words: vec4<u32>;
    var param_108: u32;
    var value: vec3<f32>;
    var matches: vec3<f32>;
    var param_109: ThrongMaterial;
    var param_110: u32;
    var local_11: vec3<f32>;
    var param_111: ThrongMaterial;
    var param_112: u32;
    var param_113: ThrongSpot;
    var columns: vec4<f32>;
    var param_114: ThrongMaterial;
    var param_115: u32;
    var rest_2: vec4<f32>;
    var param_116: ThrongMaterial;
    var param_117: u32;
    var matrix_1: mat2x2<f32>;
    var is_second_1: bool;
    var param_118: ThrongMaterial;
    var param_119: u32;
    var within: vec2<f32>;
    var local_12: vec2<f32>;
    var grid: vec2<f32>;
    var row_1: f32;
    var area: f32;
    var local_13: f32;
    var param_120: vec2<f32>;
    var param_121: f32;
    var param_122: ThrongMaterial;
    var param_123: u32;
    var param_124: ThrongSpot;
    var color_1: vec4<f32>;
    var param_125: ThrongMaterial;
    var param_126: vec3<f32>;
    var param_127: ThrongSpot;
    var local_14: vec4<f32>;
    var phi_1198_: bool;
    var phi_1404_: bool;
    var phi_1414_: bool;

    print = vec4<f32>(0f, 0f, 0f, 0f);
    let _e72 = (*appearance_2);
    param_105 = _e72;
    let _e73 = throng_has_appearance((&param_105));
    phi_1198_ = _e73;
    if _e73 {
        let _e75 = (*material_9).flags;
        phi_1198_ = ((_e75 & 32u) != 0u);
    }
    let _e79 = phi_1198_;
    if _e79 {
        let _e81 = (*material_9).place;
        param_106 = (_e81 + 36u);
        let _e83 = throng_heap((&param_106));
        keys = _e83;
        colors = mat3x3<f32>(vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f));
        shares = vec3<f32>(0f, 0f, 0f);
        print_color = vec3<f32>(1f, 1f, 1f);
        cell_1 = -1f;
        let _e84 = (*appearance_2);
        param_107 = _e84;
        let _e85 = throng_heap((&param_107));
        entry = _e85.z;
        loop {
            let _e87 = entry;
            if (_e87 > 0u) {
                let _e89 = (*appearance_2);
                let _e90 = entry;
                param_108 = (_e89 + _e90);
                let _e92 = throng_heap((&param_108));
                words = _e92;
                let _e93 = words;
                value = bitcast<vec3<f32>>(_e93.xyz);
                let _e96 = keys;
                let _e98 = words;
                matches = select(vec3<f32>(0f, 0f, 0f), vec3<f32>(1f, 1f, 1f), (_e96.xyz == _e98.www));
                let _e102 = value;
                let _e104 = matches[0u];
                let _e105 = (_e102 * _e104);
                let _e106 = value;
                let _e108 = matches[1u];
                let _e109 = (_e106 * _e108);
                let _e110 = value;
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
                    let _e146 = value;
                    print_color = _e146;
                }
                let _e148 = words[3u];
                let _e150 = keys[3u];
                if (_e148 == (_e150 + 1u)) {
                    let _e154 = value[0u];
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
        let _e158 = (*material_9);
        param_109 = _e158;
        param_110 = 11u;
        let _e159 = throng_has_map((&param_109), (&param_110));
        if _e159 {
            let _e160 = (*material_9);
            param_111 = _e160;
            param_112 = 11u;
            let _e161 = (*spot_3);
            param_113 = _e161;
            let _e162 = throng_sample_data((&param_111), (&param_112), (&param_113));
            local_11 = _e162.xyz;
        } else {
            local_11 = vec3<f32>(1f, 0f, 0f);
        }
        let _e164 = local_11;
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
        let _e186 = (*material_9);
        param_114 = _e186;
        param_115 = 37u;
        let _e187 = throng_factor((&param_114), (&param_115));
        columns = _e187;
        let _e188 = (*material_9);
        param_116 = _e188;
        param_117 = 38u;
        let _e189 = throng_factor((&param_116), (&param_117));
        rest_2 = _e189;
        let _e190 = columns;
        let _e191 = _e190.xy;
        let _e192 = columns;
        let _e193 = _e192.zw;
        matrix_1 = mat2x2<f32>(vec2<f32>(_e191.x, _e191.y), vec2<f32>(_e193.x, _e193.y));
        let _e201 = (*material_9);
        param_118 = _e201;
        param_119 = 28u;
        let _e202 = throng_has_map((&param_118), (&param_119));
        is_second_1 = _e202;
        let _e203 = matrix_1;
        let _e204 = is_second_1;
        if _e204 {
            let _e206 = (*spot_3).second_uv;
            local_12 = _e206;
        } else {
            let _e208 = (*spot_3).uv;
            local_12 = _e208;
        }
        let _e209 = local_12;
        let _e211 = rest_2;
        within = ((_e203 * _e209) + _e211.xy);
        let _e214 = rest_2;
        grid = _e214.zw;
        let _e216 = cell_1;
        let _e217 = (_e216 >= 0f);
        phi_1404_ = _e217;
        if _e217 {
            let _e218 = cell_1;
            let _e220 = grid[0u];
            let _e222 = grid[1u];
            phi_1404_ = (_e218 < (_e220 * _e222));
        }
        let _e226 = phi_1404_;
        phi_1414_ = _e226;
        if _e226 {
            let _e227 = within;
            let _e228 = within;
            phi_1414_ = all((_e227 == clamp(_e228, vec2(0f), vec2(1f))));
        }
        let _e235 = phi_1414_;
        if _e235 {
            let _e236 = cell_1;
            let _e239 = grid[0u];
            row_1 = floor(((_e236 + 0.5f) / _e239));
            let _e242 = is_second_1;
            if _e242 {
                let _e244 = (*spot_3).second_uv_area;
                local_13 = _e244;
            } else {
                let _e246 = (*spot_3).uv_area;
                local_13 = _e246;
            }
            let _e247 = local_13;
            let _e248 = matrix_1;
            let _e253 = grid[0u];
            let _e255 = grid[1u];
            area = ((_e247 * abs(determinant(_e248))) / (_e253 * _e255));
            let _e258 = cell_1;
            let _e259 = row_1;
            let _e261 = grid[0u];
            let _e264 = row_1;
            let _e266 = within;
            let _e268 = grid;
            param_120 = ((vec2<f32>((_e258 - (_e259 * _e261)), _e264) + _e266) / _e268);
            let _e270 = area;
            param_121 = _e270;
            let _e271 = throng_spot((&param_120), (&param_121));
            let _e272 = (*material_9);
            param_122 = _e272;
            param_123 = 12u;
            param_124 = _e271;
            let _e273 = throng_sample((&param_122), (&param_123), (&param_124));
            print = _e273;
            let _e274 = print_color;
            let _e275 = print;
            let _e277 = (_e275.xyz * _e274);
            print[0u] = _e277.x;
            print[1u] = _e277.y;
            print[2u] = _e277.z;
        }
    }
    let _e284 = (*material_9);
    param_125 = _e284;
    let _e285 = (*tint_1);
    param_126 = _e285;
    let _e286 = (*spot_3);
    param_127 = _e286;
    let _e287 = throng_cel_color((&param_125), (&param_126), (&param_127));
    color_1 = _e287;
    let _e288 = variant();
    if ((_e288 & 512u) != 0u) {
        let _e291 = color_1;
        let _e293 = print;
        let _e296 = print[3u];
        let _e298 = mix(_e291.xyz, _e293.xyz, vec3(_e296));
        let _e300 = color_1[3u];
        local_14 = vec4<f32>(_e298.x, _e298.y, _e298.z, _e300);
    } else {
        let _e305 = color_1;
        local_14 = _e305;
    }
    let _e306 = local_14;
    return _e306;
}

fn throng_splat_spot(place_6: ptr<function, u32>) -> ThrongSpot {
    var words_1: vec4<u32>;
    var param_128: u32;
    var roots: vec4<f32>;

    let _e7 = (*place_6);
    param_128 = (_e7 + 3u);
    let _e9 = throng_heap((&param_128));
    words_1 = _e9;
    let _e11 = words_1[2u];
    roots = unpack4x8unorm(_e11);
    let _e13 = words_1;
    let _e16 = words_1;
    let _e19 = roots;
    let _e20 = roots;
    return ThrongSpot(bitcast<vec2<f32>>(_e13.xy), 0f, bitcast<vec2<f32>>(_e16.xy), 0f, (_e19 * _e20));
}

fn throng_splat_color(far_2: ptr<function, ThrongFar>, places: ptr<function, vec2<u32>>) -> vec3<f32> {
    var material_10: ThrongMaterial;
    var param_129: u32;
    var param_130: ThrongMaterial;
    var param_131: u32;
    var param_132: u32;
    var param_133: ThrongMaterial;
    var param_134: vec3<f32>;
    var param_135: u32;
    var param_136: ThrongSpot;

    let _e15 = (*places)[1u];
    param_129 = (_e15 | 2147483648u);
    let _e17 = throng_material((&param_129));
    material_10 = _e17;
    let _e18 = material_10;
    param_130 = _e18;
    let _e20 = (*far_2).avatar;
    param_131 = _e20;
    let _e21 = throng_tint((&param_130), (&param_131));
    let _e23 = (*places)[0u];
    param_132 = _e23;
    let _e24 = throng_splat_spot((&param_132));
    let _e25 = material_10;
    param_133 = _e25;
    param_134 = _e21;
    let _e27 = (*far_2).appearance;
    param_135 = _e27;
    param_136 = _e24;
    let _e28 = throng_painted_color((&param_133), (&param_134), (&param_135), (&param_136));
    return _e28.xyz;
}

fn throng_splat_normal(far_3: ptr<function, ThrongFar>, splat_1: ptr<function, ThrongSplat>, on_ball_2: ptr<function, vec3<f32>>) -> vec3<f32> {
    var axes: mat3x3<f32>;
    var normal_2: vec3<f32>;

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
    normal_2 = (mat3x3<f32>(vec3<f32>(_e15.x, _e15.y, _e15.z), vec3<f32>(_e20.x, _e20.y, _e20.z), vec3<f32>(_e25.x, _e25.y, _e25.z)) * _e39);
    let _e42 = (*far_3).rotation;
    let _e43 = normal_2;
    let _e45 = normal_2;
    let _e46 = normal_2;
    let _e50 = axes;
    return ((_e42 * _e43) * (inverseSqrt(max(dot(_e45, _e46), 0.000000000000000000000000000001f)) * select(1f, -1f, (determinant(_e50) < 0f))));
}

fn throng_find_splat(far_4: ptr<function, ThrongFar>, is_fine: ptr<function, bool>, number: ptr<function, u32>, cursor: ptr<function, vec2<u32>>) -> vec2<u32> {
    var part_5: vec4<u32>;
    var param_137: u32;
    var local_15: u32;
    var local_16: u32;
    var param_138: u32;
    var local_17: u32;

    let _e16 = (*far_4).avatar;
    let _e19 = (*cursor)[0u];
    param_137 = ((_e16 + 4u) + _e19);
    let _e21 = throng_heap((&param_137));
    part_5 = _e21;
    loop {
        let _e22 = (*number);
        let _e24 = (*cursor)[1u];
        let _e26 = (*is_fine);
        if _e26 {
            let _e28 = part_5[3u];
            local_15 = _e28;
        } else {
            let _e30 = part_5[2u];
            local_15 = _e30;
        }
        let _e31 = local_15;
        if ((_e22 - _e24) >= _e31) {
            let _e33 = (*is_fine);
            if _e33 {
                let _e35 = part_5[3u];
                local_16 = _e35;
            } else {
                let _e37 = part_5[2u];
                local_16 = _e37;
            }
            let _e38 = local_16;
            let _e40 = (*cursor);
            (*cursor) = (_e40 + vec2<u32>(1u, _e38));
            let _e43 = (*far_4).avatar;
            let _e46 = (*cursor)[0u];
            param_138 = ((_e43 + 4u) + _e46);
            let _e48 = throng_heap((&param_138));
            part_5 = _e48;
            continue;
        } else {
            break;
        }
    }
    let _e50 = part_5[0u];
    let _e51 = (*number);
    let _e53 = (*cursor)[1u];
    let _e55 = (*is_fine);
    if _e55 {
        let _e57 = part_5[2u];
        local_17 = _e57;
    } else {
        local_17 = 0u;
    }
    let _e58 = local_17;
    let _e63 = part_5[1u];
    return vec2<u32>((_e50 + (4u * ((_e51 - _e53) + _e58))), _e63);
}

fn throng_far(record_2: ptr<function, u32>) -> ThrongFar {
    var link: vec4<u32>;
    var param_139: u32;
    var param_140: u32;
    var param_141: vec2<u32>;
    var param_142: u32;
    var param_143: u32;
    var param_144: vec4<f32>;
    var param_145: u32;
    var param_146: vec2<u32>;

    let _e15 = (*record_2);
    param_139 = (_e15 + 5u);
    let _e17 = throng_heap((&param_139));
    link = _e17;
    let _e18 = (*record_2);
    param_140 = _e18;
    let _e20 = throng_view.ticks;
    param_141 = _e20.xy;
    let _e22 = throng_far_position((&param_140), (&param_141));
    let _e23 = (*record_2);
    param_142 = (_e23 + 1u);
    let _e25 = throng_heap_floats((&param_142));
    let _e27 = (*record_2);
    param_143 = (_e27 + 3u);
    let _e29 = throng_heap_floats((&param_143));
    param_144 = _e29;
    let _e30 = throng_rotation((&param_144));
    let _e31 = (*record_2);
    param_145 = _e31;
    let _e33 = throng_view.ticks;
    param_146 = _e33.xy;
    let _e35 = throng_far_pose((&param_145), (&param_146));
    let _e37 = link[0u];
    let _e40 = link[1u];
    let _e41 = (*record_2);
    return ThrongFar(_e22, _e25.w, _e30, _e35, (_e37 - 1u), _e40, _e41);
}

fn throng_heap_word(word: ptr<function, u32>) -> u32 {
    let _e4 = (*word);
    let _e7 = (*word);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn throng_far_record(slot: ptr<function, u32>) -> u32 {
    var param_147: u32;

    let _e7 = throng_view.far_table;
    let _e10 = (*slot);
    param_147 = (((4u * _e7) + 4u) + (_e10 / 1024u));
    let _e13 = throng_heap_word((&param_147));
    let _e14 = (*slot);
    return (_e13 + (6u * (_e14 % 1024u)));
}

fn throng_far_corner(draw: ptr<function, ThrongDraw>, index_2: ptr<function, u32>) -> ThrongFarCorner {
    var far_5: ThrongFar;
    var param_148: u32;
    var param_149: u32;
    var cursor_1: vec2<u32>;
    var places_1: vec2<u32>;
    var param_150: ThrongFar;
    var param_151: bool;
    var param_152: u32;
    var param_153: vec2<u32>;
    var splat_2: ThrongSplat;
    var param_154: u32;
    var param_155: u32;
    var on_ball_3: vec3<f32>;
    var local_18: vec3<f32>;
    var local_19: vec3<f32>;
    var uv_2: vec2<f32>;
    var param_156: u32;
    var vertex_5: ThrongVertex;
    var param_157: ThrongFar;
    var param_158: ThrongSplat;
    var param_159: vec3<f32>;
    var param_160: ThrongFar;
    var param_161: ThrongSplat;
    var param_162: vec3<f32>;
    var param_163: ThrongFar;
    var param_164: vec2<u32>;
    var earlier_position: vec3<f32>;
    var param_165: u32;
    var param_166: ThrongFar;
    var param_167: u32;
    var param_168: vec3<f32>;

    let _e50 = (*draw).instance;
    param_148 = _e50;
    let _e51 = throng_far_record((&param_148));
    param_149 = _e51;
    let _e52 = throng_far((&param_149));
    far_5 = _e52;
    cursor_1 = vec2<u32>(0u, 0u);
    let _e54 = (*draw).sides;
    let _e56 = (*index_2);
    let _e58 = far_5;
    param_150 = _e58;
    param_151 = (_e54 != 0u);
    param_152 = (_e56 / 12u);
    let _e59 = cursor_1;
    param_153 = _e59;
    let _e60 = throng_find_splat((&param_150), (&param_151), (&param_152), (&param_153));
    let _e61 = param_153;
    cursor_1 = _e61;
    places_1 = _e60;
    let _e63 = places_1[0u];
    param_154 = _e63;
    let _e65 = far_5.pose;
    param_155 = _e65;
    let _e66 = throng_splat((&param_154), (&param_155));
    splat_2 = _e66;
    let _e67 = (*index_2);
    let _e71 = (*index_2);
    on_ball_3 = vec3<f32>(0f, select(-0.6023f, 0.6023f, ((_e67 & 1u) == 0u)), select(-0.9745f, 0.9745f, ((_e71 & 2u) == 0u)));
    let _e76 = (*index_2);
    if ((_e76 % 12u) < 4u) {
        let _e79 = on_ball_3;
        local_18 = _e79;
    } else {
        let _e80 = (*index_2);
        if ((_e80 % 12u) < 8u) {
            let _e83 = on_ball_3;
            local_19 = _e83.zxy;
        } else {
            let _e85 = on_ball_3;
            local_19 = _e85.yzx;
        }
        let _e87 = local_19;
        local_18 = _e87;
    }
    let _e88 = local_18;
    on_ball_3 = _e88;
    let _e90 = splat_2.axes;
    if (determinant(_e90) < 0f) {
        let _e93 = on_ball_3;
        on_ball_3 = -(_e93);
    }
    let _e96 = places_1[0u];
    param_156 = _e96;
    let _e97 = throng_splat_spot((&param_156));
    uv_2 = _e97.uv;
    let _e99 = far_5;
    param_157 = _e99;
    let _e100 = splat_2;
    param_158 = _e100;
    let _e101 = on_ball_3;
    param_159 = _e101;
    let _e102 = throng_splat_position((&param_157), (&param_158), (&param_159));
    let _e104 = splat_2.center;
    let _e106 = splat_2.axes;
    let _e107 = on_ball_3;
    let _e110 = far_5;
    param_160 = _e110;
    let _e111 = splat_2;
    param_161 = _e111;
    let _e112 = on_ball_3;
    param_162 = _e112;
    let _e113 = throng_splat_normal((&param_160), (&param_161), (&param_162));
    let _e114 = uv_2;
    let _e115 = far_5;
    param_163 = _e115;
    let _e116 = places_1;
    param_164 = _e116;
    let _e117 = throng_splat_color((&param_163), (&param_164));
    let _e123 = (*draw).instance;
    vertex_5 = ThrongVertex(_e102, (_e104 + (_e106 * _e107)), _e113, vec4<f32>(0f, 0f, 0f, 0f), _e114, _e114, vec4<f32>(_e117.x, _e117.y, _e117.z, 1f), _e123, 1f);
    earlier_position = vec3<f32>(0f, 0f, 0f);
    param_165 = 256u;
    let _e125 = throng_view_is((&param_165));
    if _e125 {
        let _e126 = far_5;
        param_166 = _e126;
        let _e128 = places_1[0u];
        param_167 = _e128;
        let _e129 = on_ball_3;
        param_168 = _e129;
        let _e130 = throng_earlier_splat_position((&param_166), (&param_167), (&param_168));
        earlier_position = _e130;
    }
    let _e131 = vertex_5;
    let _e132 = places_1;
    let _e133 = earlier_position;
    return ThrongFarCorner(_e131, _e132, _e133);
}

fn place_far_corner(draw_1: ptr<function, ThrongDraw>) {
    var corner: ThrongFarCorner;
    var param_169: ThrongDraw;
    var param_170: u32;

    let _e22 = gl_VertexIndex_1;
    let _e24 = (*draw_1);
    param_169 = _e24;
    param_170 = bitcast<u32>(_e22);
    let _e25 = throng_far_corner((&param_169), (&param_170));
    corner = _e25;
    let _e28 = corner.vertex.position;
    let _e29 = throng_to_clip(_e28);
    unnamed.gl_Position = _e29;
    let _e33 = corner.vertex.position;
    surface_position = _e33;
    let _e36 = corner.vertex.normal;
    vertex_normal = _e36;
    vertex_tangent = vec4<f32>(0f, 0f, 0f, 0f);
    let _e39 = corner.vertex.uv;
    second_uv_at_centre = _e39;
    second_uv = _e39;
    uv_at_centre = _e39;
    uv_3 = _e39;
    let _e42 = corner.vertex.color;
    tint_and_opacity = _e42;
    vertex_color = vec4<f32>(1f, 1f, 1f, 1f);
    let _e45 = corner.places[1u];
    let _e48 = (*draw_1).instance;
    draw_words = vec4<u32>((_e45 | 2147483648u), 1u, _e48, 0u);
    let _e51 = corner.earlier_position;
    earlier_position_1 = _e51;
    return;
}

fn chosen_pass() -> u32 {
    return CHOSEN_PASS;
}

fn throng_draw(words_2: ptr<function, vec3<u32>>) -> ThrongDraw {
    let _e5 = (*words_2)[0u];
    let _e7 = (*words_2)[1u];
    let _e9 = (*words_2)[2u];
    return ThrongDraw(_e5, _e7, _e9);
}

fn main_1() {
    var draw_2: ThrongDraw;
    var param_171: vec3<u32>;
    var param_172: ThrongDraw;
    var instance_6: ThrongInstance;
    var param_173: u32;
    var part_6: ThrongPart;
    var param_174: u32;
    var vertex_6: ThrongVertex;
    var param_175: ThrongInstance;
    var param_176: ThrongPart;
    var param_177: u32;
    var material_11: ThrongMaterial;
    var param_178: u32;
    var position_4: vec3<f32>;
    var param_179: vec3<f32>;
    var param_180: ThrongInstance;
    var param_181: ThrongPart;
    var param_182: u32;
    var param_183: ThrongVertex;
    var param_184: ThrongInstance;
    var param_185: ThrongMaterial;
    var param_186: u32;
    var param_187: u32;
    var param_188: ThrongInstance;
    var param_189: u32;
    var phi_2835_: bool;

    let _e45 = draw_id_1;
    param_171 = _e45;
    let _e46 = throng_draw((&param_171));
    draw_2 = _e46;
    let _e47 = chosen_pass();
    let _e48 = (_e47 == 0u);
    phi_2835_ = _e48;
    if _e48 {
        let _e50 = draw_2.part;
        phi_2835_ = (_e50 == 4294967295u);
    }
    let _e53 = phi_2835_;
    if _e53 {
        let _e54 = draw_2;
        param_172 = _e54;
        place_far_corner((&param_172));
        return;
    }
    let _e56 = draw_2.instance;
    param_173 = _e56;
    let _e57 = throng_instance((&param_173));
    instance_6 = _e57;
    let _e59 = draw_2.part;
    param_174 = _e59;
    let _e60 = throng_part((&param_174));
    part_6 = _e60;
    let _e61 = gl_VertexIndex_1;
    let _e63 = instance_6;
    param_175 = _e63;
    let _e64 = part_6;
    param_176 = _e64;
    param_177 = bitcast<u32>(_e61);
    let _e65 = throng_vertex((&param_175), (&param_176), (&param_177));
    vertex_6 = _e65;
    let _e67 = part_6.material;
    param_178 = _e67;
    let _e68 = throng_material((&param_178));
    material_11 = _e68;
    let _e70 = vertex_6.position;
    position_4 = _e70;
    let _e71 = chosen_pass();
    if (_e71 == 2u) {
        let _e73 = position_4;
        param_179 = _e73;
        let _e74 = instance_6;
        param_180 = _e74;
        let _e75 = lifted_face((&param_179), (&param_180));
        position_4 = _e75;
    }
    let _e76 = chosen_pass();
    if (_e76 == 3u) {
        let _e78 = gl_VertexIndex_1;
        let _e80 = part_6;
        param_181 = _e80;
        param_182 = bitcast<u32>(_e78);
        let _e81 = vertex_6;
        param_183 = _e81;
        let _e82 = instance_6;
        param_184 = _e82;
        let _e83 = outline_position((&param_181), (&param_182), (&param_183), (&param_184));
        position_4 = _e83;
    }
    let _e84 = position_4;
    let _e85 = throng_to_clip(_e84);
    unnamed.gl_Position = _e85;
    let _e88 = vertex_6.position;
    surface_position = _e88;
    let _e90 = vertex_6.normal;
    vertex_normal = _e90;
    let _e92 = vertex_6.tangent;
    vertex_tangent = _e92;
    let _e94 = vertex_6.uv;
    uv_3 = _e94;
    let _e96 = vertex_6.uv;
    uv_at_centre = _e96;
    let _e97 = material_11;
    param_185 = _e97;
    let _e99 = instance_6.avatar;
    param_186 = _e99;
    let _e100 = throng_tint((&param_185), (&param_186));
    let _e102 = instance_6.opacity;
    tint_and_opacity = vec4<f32>(_e100.x, _e100.y, _e100.z, _e102);
    let _e108 = part_6.material;
    let _e110 = draw_2.sides;
    let _e112 = draw_2.instance;
    let _e114 = instance_6.appearance;
    draw_words = vec4<u32>(_e108, _e110, _e112, _e114);
    let _e116 = variant();
    if ((_e116 & 1024u) != 0u) {
        let _e120 = part_6.first_vertex;
        let _e121 = gl_VertexIndex_1;
        let _e125 = draw_2.instance;
        param_187 = _e125;
        let _e126 = instance_6;
        param_188 = _e126;
        param_189 = (_e120 + bitcast<u32>(_e121));
        let _e127 = previous_position((&param_187), (&param_188), (&param_189));
        earlier_position_1 = _e127;
    }
    let _e128 = variant();
    if ((_e128 & 256u) != 0u) {
        let _e132 = vertex_6.color;
        vertex_color = _e132;
        let _e134 = vertex_6.second_uv;
        second_uv = _e134;
        let _e136 = vertex_6.second_uv;
        second_uv_at_centre = _e136;
    }
    return;
}

@vertex
fn main(@builtin(vertex_index) gl_VertexIndex: u32, @location(0) draw_id: vec3<u32>) -> VertexOutput {
    gl_VertexIndex_1 = i32(gl_VertexIndex);
    draw_id_1 = draw_id;
    main_1();
    let _e19 = unnamed.gl_Position.y;
    unnamed.gl_Position.y = -(_e19);
    let _e21 = unnamed.gl_Position;
    let _e22 = surface_position;
    let _e23 = vertex_normal;
    let _e24 = vertex_tangent;
    let _e25 = uv_3;
    let _e26 = uv_at_centre;
    let _e27 = second_uv;
    let _e28 = second_uv_at_centre;
    let _e29 = tint_and_opacity;
    let _e30 = vertex_color;
    let _e31 = draw_words;
    let _e32 = earlier_position_1;
    return VertexOutput(_e21, _e22, _e23, _e24, _e25, _e26, _e27, _e28, _e29, _e30, _e31, _e32);
}
