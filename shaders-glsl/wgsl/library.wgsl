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

struct gl_PerVertex {
    @builtin(position) gl_Position: vec4<f32>,
    gl_PointSize: f32,
    gl_ClipDistance: array<f32, 1>,
    gl_CullDistance: array<f32, 1>,
}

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

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place: u32;
    var header: vec4<u32>;
    var param: u32;

    let _e10 = (*marked_place);
    place = (_e10 & 2147483647u);
    let _e12 = place;
    param = _e12;
    let _e13 = throng_heap((&param));
    header = _e13;
    let _e14 = place;
    let _e15 = (*marked_place);
    if (_e14 != _e15) {
        let _e18 = header[0u];
        header[0u] = (_e18 & 4294967286u);
    }
    let _e21 = place;
    let _e23 = header[0u];
    let _e25 = header[1u];
    let _e27 = header[2u];
    let _e30 = header[3u];
    let _e34 = header[3u];
    return ThrongMaterial(_e21, _e23, _e25, bitcast<f32>(_e27), ((_e30 & 1u) != 0u), _e34);
}

fn throng_part(place_1: ptr<function, u32>) -> ThrongPart {
    var a: vec4<u32>;
    var param_1: u32;
    var b: vec4<u32>;
    var param_2: u32;
    var c: vec4<u32>;
    var param_3: u32;

    let _e11 = (*place_1);
    param_1 = _e11;
    let _e12 = throng_heap((&param_1));
    a = _e12;
    let _e13 = (*place_1);
    param_2 = (_e13 + 1u);
    let _e15 = throng_heap((&param_2));
    b = _e15;
    let _e16 = (*place_1);
    param_3 = (_e16 + 2u);
    let _e18 = throng_heap((&param_3));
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

fn throng_draw(words: ptr<function, vec3<u32>>) -> ThrongDraw {
    let _e5 = (*words)[0u];
    let _e7 = (*words)[1u];
    let _e9 = (*words)[2u];
    return ThrongDraw(_e5, _e7, _e9);
}

fn throng_draw_cutoff(id_1: vec3<u32>) -> f32 {
    var part: u32;
    var param_4: vec3<u32>;
    var param_5: u32;
    var param_6: u32;

    param_4 = id_1;
    let _e7 = throng_draw((&param_4));
    part = _e7.part;
    let _e9 = part;
    if (_e9 == 4294967295u) {
        return -1f;
    }
    let _e11 = part;
    param_5 = _e11;
    let _e12 = throng_part((&param_5));
    param_6 = _e12.material;
    let _e14 = throng_material((&param_6));
    return _e14.cutoff;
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
    let _e20 = (*array_);
    switch bitcast<i32>(_e20) {
        case 1: {
            if true {
                let _e22 = (*where_);
                let _e23 = (*mip);
                let _e29 = textureSampleLevel(throng_array_1_, throng_sampler, vec2<f32>(_e22.x, _e22.y), i32(_e22.z), _e23);
                return _e29;
            }
            break;
        }
        case 2: {
            if true {
                let _e30 = (*where_);
                let _e31 = (*mip);
                let _e37 = textureSampleLevel(throng_array_2_, throng_sampler, vec2<f32>(_e30.x, _e30.y), i32(_e30.z), _e31);
                return _e37;
            }
            break;
        }
        case 3: {
            if true {
                let _e38 = (*where_);
                let _e39 = (*mip);
                let _e45 = textureSampleLevel(throng_array_3_, throng_sampler, vec2<f32>(_e38.x, _e38.y), i32(_e38.z), _e39);
                return _e45;
            }
            break;
        }
        case 4: {
            if true {
                let _e46 = (*where_);
                let _e47 = (*mip);
                let _e53 = textureSampleLevel(throng_array_4_, throng_sampler, vec2<f32>(_e46.x, _e46.y), i32(_e46.z), _e47);
                return _e53;
            }
            break;
        }
        case 5: {
            if true {
                let _e54 = (*where_);
                let _e55 = (*mip);
                let _e61 = textureSampleLevel(throng_array_5_, throng_sampler, vec2<f32>(_e54.x, _e54.y), i32(_e54.z), _e55);
                return _e61;
            }
            break;
        }
        case 6: {
            if true {
                let _e62 = (*where_);
                let _e63 = (*mip);
                let _e69 = textureSampleLevel(throng_array_6_, throng_sampler, vec2<f32>(_e62.x, _e62.y), i32(_e62.z), _e63);
                return _e69;
            }
            break;
        }
        case 7: {
            if true {
                let _e70 = (*where_);
                let _e71 = (*mip);
                let _e77 = textureSampleLevel(throng_array_7_, throng_sampler, vec2<f32>(_e70.x, _e70.y), i32(_e70.z), _e71);
                return _e77;
            }
            break;
        }
        case 8: {
            if true {
                let _e78 = (*where_);
                let _e79 = (*mip);
                let _e85 = textureSampleLevel(throng_array_8_, throng_sampler, vec2<f32>(_e78.x, _e78.y), i32(_e78.z), _e79);
                return _e85;
            }
            break;
        }
        case 9: {
            if true {
                let _e86 = (*where_);
                let _e87 = (*mip);
                let _e93 = textureSampleLevel(throng_array_9_, throng_sampler, vec2<f32>(_e86.x, _e86.y), i32(_e86.z), _e87);
                return _e93;
            }
            break;
        }
        case 10: {
            if true {
                let _e94 = (*where_);
                let _e95 = (*mip);
                let _e101 = textureSampleLevel(throng_array_10_, throng_sampler, vec2<f32>(_e94.x, _e94.y), i32(_e94.z), _e95);
                return _e101;
            }
            break;
        }
        case 11: {
            if true {
                let _e102 = (*where_);
                let _e103 = (*mip);
                let _e109 = textureSampleLevel(throng_array_11_, throng_sampler, vec2<f32>(_e102.x, _e102.y), i32(_e102.z), _e103);
                return _e109;
            }
            break;
        }
        case 12: {
            if true {
                let _e110 = (*where_);
                let _e111 = (*mip);
                let _e117 = textureSampleLevel(throng_array_12_, throng_sampler, vec2<f32>(_e110.x, _e110.y), i32(_e110.z), _e111);
                return _e117;
            }
            break;
        }
        case 13: {
            if true {
                let _e118 = (*where_);
                let _e119 = (*mip);
                let _e125 = textureSampleLevel(throng_array_13_, throng_sampler, vec2<f32>(_e118.x, _e118.y), i32(_e118.z), _e119);
                return _e125;
            }
            break;
        }
        case 14: {
            if true {
                let _e126 = (*where_);
                let _e127 = (*mip);
                let _e133 = textureSampleLevel(throng_array_14_, throng_sampler, vec2<f32>(_e126.x, _e126.y), i32(_e126.z), _e127);
                return _e133;
            }
            break;
        }
        default: {
        }
    }
    let _e134 = (*where_);
    let _e135 = (*mip);
    let _e141 = textureSampleLevel(throng_array_0_, throng_sampler, vec2<f32>(_e134.x, _e134.y), i32(_e134.z), _e135);
    return _e141;
}

fn throng_resample(bits: ptr<function, u32>, uv: ptr<function, vec2<f32>>, mip_1: ptr<function, f32>) {
    var wraps: vec2<u32>;
    var log_side: f32;
    var side: f32;
    var is_crisp: bool;
    var folded: vec2<f32>;
    var margin: f32;
    var phi_766_: bool;

    let _e21 = (*bits);
    let _e22 = (*bits);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_766_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits);
        phi_766_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_766_;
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

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_7: u32;

    let _e2 = (*quad_1);
    param_7 = _e2;
    let _e3 = throng_heap((&param_7));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_mip(material: ptr<function, ThrongMaterial>, map: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_8: u32;

    let _e10 = (*material).place;
    let _e12 = (*map);
    param_8 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_8));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn throng_has_map(material_1: ptr<function, ThrongMaterial>, map_1: ptr<function, u32>) -> bool {
    let _e5 = (*material_1).maps;
    let _e6 = (*map_1);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_2: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_9: ThrongMaterial;
    var param_10: u32;
    var matrix: vec4<f32>;
    var param_11: u32;
    var rest: vec4<u32>;
    var param_12: u32;
    var array_1: u32;
    var local: u32;
    var is_second: bool;
    var param_13: ThrongMaterial;
    var param_14: u32;
    var moved: vec2<f32>;
    var local_1: vec2<f32>;
    var mip_2: f32;
    var local_2: f32;
    var param_15: ThrongMaterial;
    var param_16: u32;
    var param_17: f32;
    var param_18: u32;
    var param_19: vec2<f32>;
    var param_20: f32;
    var param_21: u32;
    var param_22: vec3<f32>;
    var param_23: f32;
    var phi_877_: bool;
    var phi_932_: bool;

    let _e37 = (*material_2);
    param_9 = _e37;
    let _e38 = (*map_2);
    param_10 = _e38;
    let _e39 = throng_has_map((&param_9), (&param_10));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_2).place;
    let _e44 = (*map_2);
    param_11 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_11));
    matrix = _e47;
    let _e49 = (*material_2).place;
    let _e51 = (*map_2);
    param_12 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_12));
    rest = _e54;
    if true {
        let _e56 = rest[3u];
        local = ((_e56 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e61 = rest[3u];
        local = (_e61 >> bitcast<u32>(16u));
    }
    let _e64 = local;
    array_1 = _e64;
    let _e65 = array_1;
    if (true && (_e65 == 15u)) {
        let _e68 = matrix;
        return _e68;
    }
    phi_877_ = true;
    if true {
        let _e69 = (*map_2);
        let _e71 = (*material_2);
        param_13 = _e71;
        param_14 = (16u + _e69);
        let _e72 = throng_has_map((&param_13), (&param_14));
        phi_877_ = _e72;
    }
    let _e74 = phi_877_;
    is_second = _e74;
    let _e75 = matrix;
    let _e76 = _e75.xy;
    let _e77 = matrix;
    let _e78 = _e77.zw;
    let _e86 = is_second;
    if _e86 {
        let _e88 = (*spot).second_uv;
        local_1 = _e88;
    } else {
        let _e90 = (*spot).uv;
        local_1 = _e90;
    }
    let _e91 = local_1;
    let _e93 = rest;
    moved = ((mat2x2<f32>(vec2<f32>(_e76.x, _e76.y), vec2<f32>(_e78.x, _e78.y)) * _e91) + bitcast<vec2<f32>>(_e93.xy));
    let _e97 = is_second;
    if _e97 {
        let _e99 = (*spot).second_uv_area;
        local_2 = _e99;
    } else {
        let _e101 = (*spot).uv_area;
        local_2 = _e101;
    }
    let _e102 = (*material_2);
    param_15 = _e102;
    let _e103 = (*map_2);
    param_16 = _e103;
    let _e104 = local_2;
    param_17 = _e104;
    let _e105 = throng_mip((&param_15), (&param_16), (&param_17));
    mip_2 = _e105;
    phi_932_ = true;
    if true {
        let _e107 = rest[3u];
        phi_932_ = ((_e107 >> bitcast<u32>(20u)) != 0u);
    }
    let _e112 = phi_932_;
    if _e112 {
        let _e114 = rest[3u];
        param_18 = (_e114 >> bitcast<u32>(20u));
        let _e117 = moved;
        param_19 = _e117;
        let _e118 = mip_2;
        param_20 = _e118;
        throng_resample((&param_18), (&param_19), (&param_20));
        let _e119 = param_19;
        moved = _e119;
        let _e120 = param_20;
        mip_2 = _e120;
    }
    let _e121 = moved;
    let _e123 = rest[3u];
    let _e129 = array_1;
    param_21 = _e129;
    param_22 = vec3<f32>(_e121.x, _e121.y, f32((_e123 & 65535u)));
    let _e130 = mip_2;
    param_23 = _e130;
    let _e131 = throng_sample_array((&param_21), (&param_22), (&param_23));
    return _e131;
}

fn throng_sample_data(material_3: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel: vec4<f32>;
    var param_24: ThrongMaterial;
    var param_25: u32;
    var param_26: ThrongSpot;
    var param_27: vec3<f32>;

    let _e9 = (*material_3);
    param_24 = _e9;
    let _e10 = (*map_3);
    param_25 = _e10;
    let _e11 = (*spot_1);
    param_26 = _e11;
    let _e12 = throng_sample((&param_24), (&param_25), (&param_26));
    texel = _e12;
    let _e13 = texel;
    param_27 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_27));
    let _e17 = texel[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_factor(material_4: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_28: u32;

    let _e4 = (*material_4).place;
    let _e5 = (*factor);
    param_28 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_28));
    return _e7;
}

fn throng_cel_color(material_5: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color: vec4<f32>;
    var param_29: ThrongMaterial;
    var param_30: u32;
    var param_31: ThrongSpot;
    var param_32: u32;
    var param_33: ThrongMaterial;
    var param_34: u32;
    var transmission: f32;
    var param_35: ThrongMaterial;
    var param_36: u32;
    var param_37: ThrongMaterial;
    var param_38: u32;
    var param_39: ThrongSpot;
    var phi_1146_: bool;

    let _e23 = (*material_5);
    param_29 = _e23;
    param_30 = 0u;
    let _e24 = (*spot_2);
    param_31 = _e24;
    let _e25 = throng_sample((&param_29), (&param_30), (&param_31));
    let _e26 = (*tint);
    let _e28 = (*material_5).place;
    param_32 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_32));
    color = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    phi_1146_ = true;
    if true {
        let _e37 = (*material_5);
        param_33 = _e37;
        param_34 = 4u;
        let _e38 = throng_has_map((&param_33), (&param_34));
        phi_1146_ = _e38;
    }
    let _e40 = phi_1146_;
    if _e40 {
        let _e41 = (*material_5);
        param_35 = _e41;
        param_36 = 35u;
        let _e42 = throng_factor((&param_35), (&param_36));
        transmission = _e42.x;
        let _e44 = transmission;
        let _e45 = (*material_5);
        param_37 = _e45;
        param_38 = 4u;
        let _e46 = (*spot_2);
        param_39 = _e46;
        let _e47 = throng_sample_data((&param_37), (&param_38), (&param_39));
        let _e52 = color[3u];
        color[3u] = (_e52 * (1f - (_e44 * _e47.x)));
    }
    let _e55 = color;
    let _e57 = (*spot_2).color;
    return (_e55 * _e57);
}

fn throng_spot(uv_1: ptr<function, vec2<f32>>, uv_area_1: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_1);
    let _e4 = (*uv_area_1);
    let _e5 = (*uv_1);
    let _e6 = (*uv_area_1);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn throng_has_appearance(appearance: ptr<function, u32>) -> bool {
    let _e3 = (*appearance);
    return (true && (_e3 != 0u));
}

fn throng_painted_color(material_6: ptr<function, ThrongMaterial>, tint_1: ptr<function, vec3<f32>>, appearance_1: ptr<function, u32>, spot_3: ptr<function, ThrongSpot>) -> vec4<f32> {
    var print: vec4<f32>;
    var param_40: u32;
    var keys: vec4<u32>;
    var param_41: u32;
    var colors: mat3x3<f32>;
    var shares: vec3<f32>;
    var print_color: vec3<f32>;
    var cell: f32;
    var entry: u32;
    var param_42: u32;
    var words_1: vec4<u32>;
    var param_43: u32;
    var value: vec3<f32>;
    var matches: vec3<f32>;
    var param_44: ThrongMaterial;
    var param_45: u32;
    var local_3: vec3<f32>;
    var param_46: ThrongMaterial;
    var param_47: u32;
    var param_48: ThrongSpot;
    var columns: vec4<f32>;
    var param_49: ThrongMaterial;
    var param_50: u32;
    var rest_1: vec4<f32>;
    var param_51: ThrongMaterial;
    var param_52: u32;
    var matrix_1: mat2x2<f32>;
    var is_second_1: bool;
    var param_53: ThrongMaterial;
    var param_54: u32;
    var within: vec2<f32>;
    var local_4: vec2<f32>;
    var grid: vec2<f32>;
    var row: f32;
    var area: f32;
    var local_5: f32;
    var param_55: vec2<f32>;
    var param_56: f32;
    var param_57: ThrongMaterial;
    var param_58: u32;
    var param_59: ThrongSpot;
    var color_1: vec4<f32>;
    var param_60: ThrongMaterial;
    var param_61: vec3<f32>;
    var param_62: ThrongSpot;
    var local_6: vec4<f32>;
    var phi_1238_: bool;
    var phi_1443_: bool;
    var phi_1453_: bool;

    print = vec4<f32>(0f, 0f, 0f, 0f);
    let _e72 = (*appearance_1);
    param_40 = _e72;
    let _e73 = throng_has_appearance((&param_40));
    phi_1238_ = _e73;
    if _e73 {
        let _e75 = (*material_6).flags;
        phi_1238_ = ((_e75 & 32u) != 0u);
    }
    let _e79 = phi_1238_;
    if _e79 {
        let _e81 = (*material_6).place;
        param_41 = (_e81 + 36u);
        let _e83 = throng_heap((&param_41));
        keys = _e83;
        colors = mat3x3<f32>(vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f));
        shares = vec3<f32>(0f, 0f, 0f);
        print_color = vec3<f32>(1f, 1f, 1f);
        cell = -1f;
        let _e84 = (*appearance_1);
        param_42 = _e84;
        let _e85 = throng_heap((&param_42));
        entry = _e85.z;
        loop {
            let _e87 = entry;
            if (_e87 > 0u) {
                let _e89 = (*appearance_1);
                let _e90 = entry;
                param_43 = (_e89 + _e90);
                let _e92 = throng_heap((&param_43));
                words_1 = _e92;
                let _e93 = words_1;
                value = bitcast<vec3<f32>>(_e93.xyz);
                let _e96 = keys;
                let _e98 = words_1;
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
                let _e142 = words_1[3u];
                let _e144 = keys[3u];
                if (_e142 == _e144) {
                    let _e146 = value;
                    print_color = _e146;
                }
                let _e148 = words_1[3u];
                let _e150 = keys[3u];
                if (_e148 == (_e150 + 1u)) {
                    let _e154 = value[0u];
                    cell = _e154;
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
        let _e158 = (*material_6);
        param_44 = _e158;
        param_45 = 11u;
        let _e159 = throng_has_map((&param_44), (&param_45));
        if _e159 {
            let _e160 = (*material_6);
            param_46 = _e160;
            param_47 = 11u;
            let _e161 = (*spot_3);
            param_48 = _e161;
            let _e162 = throng_sample_data((&param_46), (&param_47), (&param_48));
            local_3 = _e162.xyz;
        } else {
            local_3 = vec3<f32>(1f, 0f, 0f);
        }
        let _e164 = local_3;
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
        let _e186 = (*material_6);
        param_49 = _e186;
        param_50 = 37u;
        let _e187 = throng_factor((&param_49), (&param_50));
        columns = _e187;
        let _e188 = (*material_6);
        param_51 = _e188;
        param_52 = 38u;
        let _e189 = throng_factor((&param_51), (&param_52));
        rest_1 = _e189;
        let _e190 = columns;
        let _e191 = _e190.xy;
        let _e192 = columns;
        let _e193 = _e192.zw;
        matrix_1 = mat2x2<f32>(vec2<f32>(_e191.x, _e191.y), vec2<f32>(_e193.x, _e193.y));
        let _e201 = (*material_6);
        param_53 = _e201;
        param_54 = 28u;
        let _e202 = throng_has_map((&param_53), (&param_54));
        is_second_1 = _e202;
        let _e203 = matrix_1;
        let _e204 = is_second_1;
        if _e204 {
            let _e206 = (*spot_3).second_uv;
            local_4 = _e206;
        } else {
            let _e208 = (*spot_3).uv;
            local_4 = _e208;
        }
        let _e209 = local_4;
        let _e211 = rest_1;
        within = ((_e203 * _e209) + _e211.xy);
        let _e214 = rest_1;
        grid = _e214.zw;
        let _e216 = cell;
        let _e217 = (_e216 >= 0f);
        phi_1443_ = _e217;
        if _e217 {
            let _e218 = cell;
            let _e220 = grid[0u];
            let _e222 = grid[1u];
            phi_1443_ = (_e218 < (_e220 * _e222));
        }
        let _e226 = phi_1443_;
        phi_1453_ = _e226;
        if _e226 {
            let _e227 = within;
            let _e228 = within;
            phi_1453_ = all((_e227 == clamp(_e228, vec2(0f), vec2(1f))));
        }
        let _e235 = phi_1453_;
        if _e235 {
            let _e236 = cell;
            let _e239 = grid[0u];
            row = floor(((_e236 + 0.5f) / _e239));
            let _e242 = is_second_1;
            if _e242 {
                let _e244 = (*spot_3).second_uv_area;
                local_5 = _e244;
            } else {
                let _e246 = (*spot_3).uv_area;
                local_5 = _e246;
            }
            let _e247 = local_5;
            let _e248 = matrix_1;
            let _e253 = grid[0u];
            let _e255 = grid[1u];
            area = ((_e247 * abs(determinant(_e248))) / (_e253 * _e255));
            let _e258 = cell;
            let _e259 = row;
            let _e261 = grid[0u];
            let _e264 = row;
            let _e266 = within;
            let _e268 = grid;
            param_55 = ((vec2<f32>((_e258 - (_e259 * _e261)), _e264) + _e266) / _e268);
            let _e270 = area;
            param_56 = _e270;
            let _e271 = throng_spot((&param_55), (&param_56));
            let _e272 = (*material_6);
            param_57 = _e272;
            param_58 = 12u;
            param_59 = _e271;
            let _e273 = throng_sample((&param_57), (&param_58), (&param_59));
            print = _e273;
            let _e274 = print_color;
            let _e275 = print;
            let _e277 = (_e275.xyz * _e274);
            print[0u] = _e277.x;
            print[1u] = _e277.y;
            print[2u] = _e277.z;
        }
    }
    let _e284 = (*material_6);
    param_60 = _e284;
    let _e285 = (*tint_1);
    param_61 = _e285;
    let _e286 = (*spot_3);
    param_62 = _e286;
    let _e287 = throng_cel_color((&param_60), (&param_61), (&param_62));
    color_1 = _e287;
    if true {
        let _e288 = color_1;
        let _e290 = print;
        let _e293 = print[3u];
        let _e295 = mix(_e288.xyz, _e290.xyz, vec3(_e293));
        let _e297 = color_1[3u];
        local_6 = vec4<f32>(_e295.x, _e295.y, _e295.z, _e297);
    } else {
        let _e302 = color_1;
        local_6 = _e302;
    }
    let _e303 = local_6;
    return _e303;
}

fn throng_face_tint(material_7: ptr<function, ThrongMaterial>, tint_2: ptr<function, vec3<f32>>, spot_4: ptr<function, ThrongSpot>) -> vec3<f32> {
    var untinted: f32;
    var param_63: ThrongMaterial;
    var param_64: u32;
    var param_65: ThrongMaterial;
    var param_66: u32;
    var param_67: ThrongSpot;

    untinted = 0f;
    let _e12 = (*material_7);
    param_63 = _e12;
    param_64 = 1u;
    let _e13 = throng_has_map((&param_63), (&param_64));
    if _e13 {
        let _e14 = (*material_7);
        param_65 = _e14;
        param_66 = 1u;
        let _e15 = (*spot_4);
        param_67 = _e15;
        let _e16 = throng_sample_data((&param_65), (&param_66), (&param_67));
        untinted = _e16.x;
    }
    let _e18 = (*tint_2);
    let _e19 = untinted;
    return mix(_e18, vec3<f32>(1f, 1f, 1f), vec3(_e19));
}

fn throng_face_color(material_8: ptr<function, ThrongMaterial>, tint_3: ptr<function, vec3<f32>>, spot_5: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_68: ThrongMaterial;
    var param_69: u32;
    var param_70: ThrongSpot;
    var param_71: ThrongMaterial;
    var param_72: vec3<f32>;
    var param_73: ThrongSpot;

    let _e11 = (*material_8);
    param_68 = _e11;
    param_69 = 0u;
    let _e12 = (*spot_5);
    param_70 = _e12;
    let _e13 = throng_sample((&param_68), (&param_69), (&param_70));
    let _e14 = (*material_8);
    param_71 = _e14;
    let _e15 = (*tint_3);
    param_72 = _e15;
    let _e16 = (*spot_5);
    param_73 = _e16;
    let _e17 = throng_face_tint((&param_71), (&param_72), (&param_73));
    let _e24 = (*spot_5).color;
    return ((_e13 * vec4<f32>(_e17.x, _e17.y, _e17.z, 1f)) * _e24);
}

fn throng_has_extra(material_9: ptr<function, ThrongMaterial>, flag: ptr<function, u32>) -> bool {
    var phi_521_: bool;

    phi_521_ = true;
    if true {
        let _e5 = (*material_9).flags;
        let _e6 = (*flag);
        phi_521_ = ((_e5 & _e6) != 0u);
    }
    let _e10 = phi_521_;
    return _e10;
}

fn throng_animated(material_10: ptr<function, ThrongMaterial>, spot_6: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_74: ThrongMaterial;
    var param_75: u32;
    var share: f32;
    var param_76: ThrongMaterial;
    var param_77: u32;
    var local_7: f32;
    var param_78: ThrongMaterial;
    var param_79: u32;
    var param_80: ThrongSpot;
    var motion: vec3<f32>;
    var param_81: ThrongMaterial;
    var param_82: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_10);
    param_74 = _e26;
    param_75 = 16u;
    let _e27 = throng_has_extra((&param_74), (&param_75));
    if !(_e27) {
        let _e29 = (*spot_6);
        return _e29;
    }
    let _e30 = (*material_10);
    param_76 = _e30;
    param_77 = 10u;
    let _e31 = throng_has_map((&param_76), (&param_77));
    if _e31 {
        let _e32 = (*material_10);
        param_78 = _e32;
        param_79 = 10u;
        let _e33 = (*spot_6);
        param_80 = _e33;
        let _e34 = throng_sample_data((&param_78), (&param_79), (&param_80));
        local_7 = _e34.z;
    } else {
        local_7 = 1f;
    }
    let _e36 = local_7;
    share = _e36;
    let _e37 = (*material_10);
    param_81 = _e37;
    param_82 = 34u;
    let _e38 = throng_factor((&param_81), (&param_82));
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
    let _e66 = (*spot_6).uv;
    let _e67 = motion;
    (*spot_6).uv = ((_e64 * ((_e66 + _e67.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e76 = turn;
    let _e78 = (*spot_6).second_uv;
    let _e79 = motion;
    (*spot_6).second_uv = ((_e76 * ((_e78 + _e79.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e88 = (*spot_6);
    return _e88;
}

fn throng_tint(material_11: ptr<function, ThrongMaterial>, avatar: ptr<function, u32>) -> vec3<f32> {
    var local_8: u32;
    var param_83: u32;

    let _e7 = (*material_11).tint;
    if (_e7 == 0u) {
        let _e10 = (*material_11).place;
        local_8 = (_e10 + 1u);
    } else {
        let _e12 = (*avatar);
        let _e14 = (*material_11).tint;
        local_8 = (_e12 + _e14);
    }
    let _e16 = local_8;
    param_83 = _e16;
    let _e17 = throng_heap_floats((&param_83));
    return _e17.xyz;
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
    var place_2: vec4<f32>;
    var rotation: mat3x3<f32>;
    var param_84: vec4<f32>;
    var rest_2: vec4<u32>;

    let _e11 = (*index);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place_2 = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_84 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_84));
    rotation = _e24;
    let _e25 = (*index);
    let _e30 = throng_buffer_instances.at[((3u * _e25) + 2u)];
    rest_2 = _e30;
    let _e31 = place_2;
    let _e34 = place_2[3u];
    let _e35 = rotation;
    let _e37 = rest_2[0u];
    let _e39 = rest_2[1u];
    let _e42 = rest_2[2u];
    let _e44 = rest_2[2u];
    let _e48 = rest_2[3u];
    return ThrongInstance(_e31.xyz, _e34, _e35, _e37, bitcast<f32>(_e39), _e42, (_e44 >> bitcast<u32>(4u)), _e48);
}

fn throng_draw_color(id_2: vec3<u32>, uv_2: vec2<f32>, uv_area_2: f32) -> vec4<f32> {
    var draw: ThrongDraw;
    var param_85: vec3<u32>;
    var roots: vec3<f32>;
    var material_12: ThrongMaterial;
    var param_86: u32;
    var param_87: u32;
    var instance: ThrongInstance;
    var param_88: u32;
    var tint_4: vec3<f32>;
    var param_89: ThrongMaterial;
    var param_90: u32;
    var spot_7: ThrongSpot;
    var param_91: vec2<f32>;
    var param_92: f32;
    var param_93: ThrongMaterial;
    var param_94: ThrongSpot;
    var local_9: vec4<f32>;
    var param_95: ThrongMaterial;
    var param_96: vec3<f32>;
    var param_97: ThrongSpot;
    var param_98: ThrongMaterial;
    var param_99: vec3<f32>;
    var param_100: u32;
    var param_101: ThrongSpot;

    param_85 = id_2;
    let _e32 = throng_draw((&param_85));
    draw = _e32;
    let _e34 = draw.part;
    if (_e34 == 4294967295u) {
        roots = (vec3<f32>(vec3<u32>((u32(uv_2.x) >> bitcast<u32>(8u)), (u32(uv_2.x) & 255u), u32(uv_2.y))) / vec3(255f));
        let _e49 = roots;
        let _e50 = roots;
        let _e51 = (_e49 * _e50);
        return vec4<f32>(_e51.x, _e51.y, _e51.z, 1f);
    }
    let _e57 = draw.part;
    param_86 = _e57;
    let _e58 = throng_part((&param_86));
    param_87 = _e58.material;
    let _e60 = throng_material((&param_87));
    material_12 = _e60;
    let _e62 = draw.instance;
    param_88 = _e62;
    let _e63 = throng_instance((&param_88));
    instance = _e63;
    let _e64 = material_12;
    param_89 = _e64;
    let _e66 = instance.avatar;
    param_90 = _e66;
    let _e67 = throng_tint((&param_89), (&param_90));
    tint_4 = _e67;
    param_91 = uv_2;
    param_92 = uv_area_2;
    let _e68 = throng_spot((&param_91), (&param_92));
    let _e69 = material_12;
    param_93 = _e69;
    param_94 = _e68;
    let _e70 = throng_animated((&param_93), (&param_94));
    spot_7 = _e70;
    let _e72 = material_12.is_face;
    if _e72 {
        let _e73 = material_12;
        param_95 = _e73;
        let _e74 = tint_4;
        param_96 = _e74;
        let _e75 = spot_7;
        param_97 = _e75;
        let _e76 = throng_face_color((&param_95), (&param_96), (&param_97));
        local_9 = _e76;
    } else {
        let _e77 = material_12;
        param_98 = _e77;
        let _e78 = tint_4;
        param_99 = _e78;
        let _e80 = instance.appearance;
        param_100 = _e80;
        let _e81 = spot_7;
        param_101 = _e81;
        let _e82 = throng_painted_color((&param_98), (&param_99), (&param_100), (&param_101));
        local_9 = _e82;
    }
    let _e83 = local_9;
    return _e83;
}

fn throng_view_is(flag_1: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag_1);
    return ((_e4 & _e5) != 0u);
}

fn throng_flattened(clip: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_102: u32;
    var local_10: f32;
    var param_103: u32;
    var local_11: f32;

    param_102 = 2u;
    let _e10 = throng_view_is((&param_102));
    if _e10 {
        let _e12 = (*clip)[2u];
        let _e14 = (*clip)[3u];
        local_10 = min(_e12, _e14);
    } else {
        let _e17 = (*clip)[2u];
        local_10 = max(_e17, 0f);
    }
    let _e19 = local_10;
    kept = _e19;
    let _e20 = (*clip);
    let _e21 = _e20.xy;
    param_103 = 512u;
    let _e22 = throng_view_is((&param_103));
    if _e22 {
        let _e23 = kept;
        local_11 = _e23;
    } else {
        let _e25 = (*clip)[2u];
        local_11 = _e25;
    }
    let _e26 = local_11;
    let _e28 = (*clip)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
}

fn throng_to_vulkan_clip(position: vec3<f32>) -> vec4<f32> {
    var param_104: vec4<f32>;

    let _e5 = throng_view.to_clip;
    param_104 = (_e5 * vec4<f32>(position.x, position.y, position.z, 1f));
    let _e11 = throng_flattened((&param_104));
    return _e11;
}

fn throng_to_clip(position_1: vec3<f32>) -> vec4<f32> {
    let _e2 = throng_to_vulkan_clip(position_1);
    return (_e2 * vec4<f32>(1f, -1f, 1f, 1f));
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

fn throng_vertex_color(part_1: ptr<function, ThrongPart>, vertex: ptr<function, u32>) -> vec4<f32> {
    var plane: u32;
    var bits_1: vec2<u32>;
    var param_105: u32;
    var phi_1784_: bool;

    phi_1784_ = false;
    if !(false) {
        let _e14 = (*part_1).flags;
        phi_1784_ = ((_e14 & 8192u) == 0u);
    }
    let _e18 = phi_1784_;
    if _e18 {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e20 = (*part_1).flags;
    plane = select(1u, 2u, ((_e20 & 4096u) != 0u));
    let _e25 = (*part_1).uvs;
    let _e26 = plane;
    let _e28 = (*part_1).mesh_stride;
    let _e31 = (*vertex);
    param_105 = ((_e25 + (_e26 * _e28)) + _e31);
    let _e33 = throng_heap_pair((&param_105));
    bits_1 = _e33;
    let _e35 = bits_1[0u];
    let _e36 = unpack2x16unorm(_e35);
    let _e38 = bits_1[1u];
    let _e39 = unpack2x16unorm(_e38);
    return vec4<f32>(_e36.x, _e36.y, _e39.x, _e39.y);
}

fn throng_uv(part_2: ptr<function, ThrongPart>, vertex_1: ptr<function, u32>) -> vec2<f32> {
    var param_106: u32;

    let _e4 = (*part_2).uvs;
    let _e5 = (*vertex_1);
    param_106 = (_e4 + _e5);
    let _e7 = throng_heap_pair((&param_106));
    return bitcast<vec2<f32>>(_e7);
}

fn throng_second_uv(part_3: ptr<function, ThrongPart>, vertex_2: ptr<function, u32>) -> vec2<f32> {
    var has_own: bool;
    var local_12: u32;
    var param_107: ThrongPart;
    var param_108: u32;
    var phi_1756_: bool;

    phi_1756_ = true;
    if true {
        let _e10 = (*part_3).flags;
        phi_1756_ = ((_e10 & 4096u) != 0u);
    }
    let _e14 = phi_1756_;
    has_own = _e14;
    let _e15 = has_own;
    if _e15 {
        let _e17 = (*part_3).mesh_stride;
        let _e18 = (*vertex_2);
        local_12 = (_e17 + _e18);
    } else {
        let _e20 = (*vertex_2);
        local_12 = _e20;
    }
    let _e21 = (*part_3);
    param_107 = _e21;
    let _e22 = local_12;
    param_108 = _e22;
    let _e23 = throng_uv((&param_107), (&param_108));
    return _e23;
}

fn throng_place(instance_1: ptr<function, ThrongInstance>, local_position: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e3 = (*instance_1).position;
    let _e5 = (*instance_1).rotation;
    let _e6 = (*local_position);
    let _e9 = (*instance_1).scale;
    return (_e3 + ((_e5 * _e6) * _e9));
}

fn throng_unpack_direction(bits_2: ptr<function, u32>) -> vec3<f32> {
    let _e5 = (*bits_2);
    let _e9 = (*bits_2);
    let _e13 = (*bits_2);
    return vec3<f32>((vec3<i32>(bitcast<i32>((_e5 << bitcast<u32>(22u))), bitcast<i32>((_e9 << bitcast<u32>(12u))), bitcast<i32>((_e13 << bitcast<u32>(2u)))) >> bitcast<vec3<u32>>(vec3(22i))));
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

fn throng_swelling(instance_2: ptr<function, ThrongInstance>) -> f32 {
    var param_109: u32;

    let _e4 = (*instance_2).avatar;
    param_109 = _e4;
    let _e5 = throng_heap_floats((&param_109));
    return (_e5.w / 511f);
}

fn throng_vertex(instance_3: ptr<function, ThrongInstance>, part_4: ptr<function, ThrongPart>, vertex_3: ptr<function, u32>) -> ThrongVertex {
    var skinned_1: vec4<u32>;
    var local_position_1: vec3<f32>;
    var param_110: ThrongInstance;
    var param_111: vec4<u32>;
    var param_112: f32;
    var normal_1: vec3<f32>;
    var param_113: u32;
    var tangent: vec4<f32>;
    var bits_3: u32;
    var param_114: u32;
    var param_115: ThrongInstance;
    var param_116: vec3<f32>;
    var param_117: ThrongPart;
    var param_118: u32;
    var param_119: ThrongPart;
    var param_120: u32;
    var param_121: ThrongPart;
    var param_122: u32;

    let _e30 = (*part_4).first_vertex;
    let _e31 = (*vertex_3);
    let _e35 = throng_buffer_gvb.at[(_e30 + _e31)];
    skinned_1 = _e35;
    let _e36 = (*instance_3);
    param_110 = _e36;
    let _e37 = throng_swelling((&param_110));
    let _e38 = skinned_1;
    param_111 = _e38;
    param_112 = _e37;
    let _e39 = throng_swollen((&param_111), (&param_112));
    local_position_1 = _e39;
    let _e41 = (*instance_3).rotation;
    let _e43 = skinned_1[3u];
    param_113 = _e43;
    let _e44 = throng_unpack_direction((&param_113));
    normal_1 = ((_e41 * _e44) / vec3(511f));
    tangent = vec4<f32>(0f, 0f, 0f, 0f);
    let _e49 = (*part_4).flags;
    if ((_e49 & 32u) != 0u) {
        let _e53 = (*part_4).first_vertex;
        let _e54 = (*vertex_3);
        let _e58 = throng_buffer_gvb_tangents.at[(_e53 + _e54)];
        bits_3 = _e58;
        let _e60 = (*instance_3).rotation;
        let _e61 = bits_3;
        param_114 = _e61;
        let _e62 = throng_unpack_direction((&param_114));
        let _e65 = ((_e60 * _e62) / vec3(511f));
        let _e66 = bits_3;
        tangent = vec4<f32>(_e65.x, _e65.y, _e65.z, f32((bitcast<i32>(_e66) >> bitcast<u32>(30i))));
    }
    let _e75 = (*instance_3);
    param_115 = _e75;
    let _e76 = local_position_1;
    param_116 = _e76;
    let _e77 = throng_place((&param_115), (&param_116));
    let _e78 = local_position_1;
    let _e79 = normal_1;
    let _e80 = tangent;
    let _e81 = (*part_4);
    param_117 = _e81;
    let _e82 = (*vertex_3);
    param_118 = _e82;
    let _e83 = throng_uv((&param_117), (&param_118));
    let _e84 = (*part_4);
    param_119 = _e84;
    let _e85 = (*vertex_3);
    param_120 = _e85;
    let _e86 = throng_second_uv((&param_119), (&param_120));
    let _e87 = (*part_4);
    param_121 = _e87;
    let _e88 = (*vertex_3);
    param_122 = _e88;
    let _e89 = throng_vertex_color((&param_121), (&param_122));
    let _e91 = (*instance_3).slot;
    let _e93 = (*instance_3).opacity;
    return ThrongVertex(_e77, _e78, _e79, _e80, _e83, _e86, _e89, _e91, _e93);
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

fn throng_splat(place_3: ptr<function, u32>, pose: ptr<function, u32>) -> ThrongSplat {
    var joint: u32;
    var param_123: u32;
    var x: vec4<f32>;
    var param_124: u32;
    var y: vec4<f32>;
    var param_125: u32;
    var z: vec4<f32>;
    var param_126: u32;
    var row_1: u32;
    var outer: vec4<f32>;
    var param_127: u32;
    var rows: array<vec4<f32>, 3>;

    let _e22 = (*pose);
    let _e23 = (*place_3);
    param_123 = (_e23 + 3u);
    let _e25 = throng_heap((&param_123));
    joint = (_e22 + (3u * _e25.w));
    let _e29 = (*place_3);
    param_124 = _e29;
    let _e30 = throng_heap_floats((&param_124));
    x = _e30;
    let _e31 = (*place_3);
    param_125 = (_e31 + 1u);
    let _e33 = throng_heap_floats((&param_125));
    y = _e33;
    let _e34 = (*place_3);
    param_126 = (_e34 + 2u);
    let _e36 = throng_heap_floats((&param_126));
    z = _e36;
    row_1 = 0u;
    loop {
        let _e37 = row_1;
        if (_e37 < 3u) {
            let _e39 = joint;
            let _e40 = row_1;
            param_127 = (_e39 + _e40);
            let _e42 = throng_heap_floats((&param_127));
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
    var param_128: u32;
    var poses: u32;
    var phase: u32;
    var local_13: u32;
    var header_1: vec4<u32>;
    var param_129: u32;

    let _e18 = (*record);
    param_128 = (_e18 + 4u);
    let _e20 = throng_heap((&param_128));
    play = _e20;
    let _e22 = play[0u];
    poses = (_e22 & 268435455u);
    let _e25 = play[1u];
    let _e27 = play[2u];
    let _e29 = play[0u];
    if ((_e29 & 536870912u) != 0u) {
        let _e33 = (*ticks)[1u];
        local_13 = _e33;
    } else {
        let _e35 = (*ticks)[0u];
        local_13 = _e35;
    }
    let _e36 = local_13;
    phase = (_e25 + (_e27 * _e36));
    let _e39 = poses;
    param_129 = _e39;
    let _e40 = throng_heap((&param_129));
    header_1 = _e40;
    let _e41 = poses;
    let _e44 = header_1[1u];
    let _e46 = phase;
    let _e50 = header_1[0u];
    return ((_e41 + 1u) + ((3u * _e44) * ((((_e46 >> bitcast<u32>(16u)) * _e50) + 32768u) >> bitcast<u32>(16u))));
}

fn throng_far_position(record_1: ptr<function, u32>, ticks_1: ptr<function, vec2<u32>>) -> vec3<f32> {
    var cell_1: vec4<u32>;
    var param_130: u32;
    var seconds: f32;
    var offset: vec3<f32>;
    var param_131: u32;
    var param_132: u32;

    let _e14 = (*record_1);
    param_130 = _e14;
    let _e15 = throng_heap((&param_130));
    cell_1 = _e15;
    let _e17 = (*ticks_1)[0u];
    let _e19 = cell_1[3u];
    seconds = (f32(bitcast<i32>((_e17 - _e19))) / 1024f);
    let _e24 = (*record_1);
    param_131 = (_e24 + 1u);
    let _e26 = throng_heap_floats((&param_131));
    let _e28 = (*record_1);
    param_132 = (_e28 + 2u);
    let _e30 = throng_heap_floats((&param_132));
    let _e32 = seconds;
    offset = (_e26.xyz + (_e30.xyz * _e32));
    let _e35 = cell_1;
    let _e39 = throng_view.eye_cell;
    let _e42 = offset;
    let _e44 = throng_view.eye_offset;
    return (vec3<f32>((bitcast<vec3<i32>>(_e35.xyz) - _e39)) + (_e42 - _e44));
}

fn throng_earlier_splat_position(far_1: ptr<function, ThrongFar>, place_4: ptr<function, u32>, on_ball_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_133: u32;
    var param_134: vec2<u32>;
    var param_135: u32;
    var param_136: vec2<u32>;
    var param_137: u32;
    var param_138: u32;
    var param_139: ThrongFar;
    var param_140: ThrongSplat;
    var param_141: vec3<f32>;

    let _e14 = (*far_1).record;
    param_133 = _e14;
    let _e16 = throng_view.ticks;
    param_134 = _e16.zw;
    let _e18 = throng_far_position((&param_133), (&param_134));
    let _e20 = throng_view.eye_step;
    (*far_1).position = (_e18 + _e20);
    let _e24 = (*far_1).record;
    param_135 = _e24;
    let _e26 = throng_view.ticks;
    param_136 = _e26.zw;
    let _e28 = throng_far_pose((&param_135), (&param_136));
    let _e29 = (*place_4);
    param_137 = _e29;
    param_138 = _e28;
    let _e30 = throng_splat((&param_137), (&param_138));
    let _e31 = (*far_1);
    param_139 = _e31;
    param_140 = _e30;
    let _e32 = (*on_ball_1);
    param_141 = _e32;
    let _e33 = throng_splat_position((&param_139), (&param_140), (&param_141));
    return _e33;
}

fn throng_splat_spot(place_5: ptr<function, u32>) -> ThrongSpot {
    var words_2: vec4<u32>;
    var param_142: u32;
    var roots_1: vec4<f32>;

    let _e7 = (*place_5);
    param_142 = (_e7 + 3u);
    let _e9 = throng_heap((&param_142));
    words_2 = _e9;
    let _e11 = words_2[2u];
    roots_1 = unpack4x8unorm(_e11);
    let _e13 = words_2;
    let _e16 = words_2;
    let _e19 = roots_1;
    let _e20 = roots_1;
    return ThrongSpot(bitcast<vec2<f32>>(_e13.xy), 0f, bitcast<vec2<f32>>(_e16.xy), 0f, (_e19 * _e20));
}

fn throng_splat_color(far_2: ptr<function, ThrongFar>, places: ptr<function, vec2<u32>>) -> vec3<f32> {
    var material_13: ThrongMaterial;
    var param_143: u32;
    var param_144: ThrongMaterial;
    var param_145: u32;
    var param_146: u32;
    var param_147: ThrongMaterial;
    var param_148: vec3<f32>;
    var param_149: u32;
    var param_150: ThrongSpot;

    let _e15 = (*places)[1u];
    param_143 = (_e15 | 2147483648u);
    let _e17 = throng_material((&param_143));
    material_13 = _e17;
    let _e18 = material_13;
    param_144 = _e18;
    let _e20 = (*far_2).avatar;
    param_145 = _e20;
    let _e21 = throng_tint((&param_144), (&param_145));
    let _e23 = (*places)[0u];
    param_146 = _e23;
    let _e24 = throng_splat_spot((&param_146));
    let _e25 = material_13;
    param_147 = _e25;
    param_148 = _e21;
    let _e27 = (*far_2).appearance;
    param_149 = _e27;
    param_150 = _e24;
    let _e28 = throng_painted_color((&param_147), (&param_148), (&param_149), (&param_150));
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
    var param_151: u32;
    var local_14: u32;
    var local_15: u32;
    var param_152: u32;
    var local_16: u32;

    let _e16 = (*far_4).avatar;
    let _e19 = (*cursor)[0u];
    param_151 = ((_e16 + 4u) + _e19);
    let _e21 = throng_heap((&param_151));
    part_5 = _e21;
    loop {
        let _e22 = (*number);
        let _e24 = (*cursor)[1u];
        let _e26 = (*is_fine);
        if _e26 {
            let _e28 = part_5[3u];
            local_14 = _e28;
        } else {
            let _e30 = part_5[2u];
            local_14 = _e30;
        }
        let _e31 = local_14;
        if ((_e22 - _e24) >= _e31) {
            let _e33 = (*is_fine);
            if _e33 {
                let _e35 = part_5[3u];
                local_15 = _e35;
            } else {
                let _e37 = part_5[2u];
                local_15 = _e37;
            }
            let _e38 = local_15;
            let _e40 = (*cursor);
            (*cursor) = (_e40 + vec2<u32>(1u, _e38));
            let _e43 = (*far_4).avatar;
            let _e46 = (*cursor)[0u];
            param_152 = ((_e43 + 4u) + _e46);
            let _e48 = throng_heap((&param_152));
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
        local_16 = _e57;
    } else {
        local_16 = 0u;
    }
    let _e58 = local_16;
    let _e63 = part_5[1u];
    return vec2<u32>((_e50 + (4u * ((_e51 - _e53) + _e58))), _e63);
}

fn throng_far(record_2: ptr<function, u32>) -> ThrongFar {
    var link: vec4<u32>;
    var param_153: u32;
    var param_154: u32;
    var param_155: vec2<u32>;
    var param_156: u32;
    var param_157: u32;
    var param_158: vec4<f32>;
    var param_159: u32;
    var param_160: vec2<u32>;

    let _e15 = (*record_2);
    param_153 = (_e15 + 5u);
    let _e17 = throng_heap((&param_153));
    link = _e17;
    let _e18 = (*record_2);
    param_154 = _e18;
    let _e20 = throng_view.ticks;
    param_155 = _e20.xy;
    let _e22 = throng_far_position((&param_154), (&param_155));
    let _e23 = (*record_2);
    param_156 = (_e23 + 1u);
    let _e25 = throng_heap_floats((&param_156));
    let _e27 = (*record_2);
    param_157 = (_e27 + 3u);
    let _e29 = throng_heap_floats((&param_157));
    param_158 = _e29;
    let _e30 = throng_rotation((&param_158));
    let _e31 = (*record_2);
    param_159 = _e31;
    let _e33 = throng_view.ticks;
    param_160 = _e33.xy;
    let _e35 = throng_far_pose((&param_159), (&param_160));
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
    var param_161: u32;

    let _e7 = throng_view.far_table;
    let _e10 = (*slot);
    param_161 = (((4u * _e7) + 4u) + (_e10 / 1024u));
    let _e13 = throng_heap_word((&param_161));
    let _e14 = (*slot);
    return (_e13 + (6u * (_e14 % 1024u)));
}

fn throng_far_corner(draw_1: ptr<function, ThrongDraw>, index_1: ptr<function, u32>) -> ThrongFarCorner {
    var far_5: ThrongFar;
    var param_162: u32;
    var param_163: u32;
    var cursor_1: vec2<u32>;
    var places_1: vec2<u32>;
    var param_164: ThrongFar;
    var param_165: bool;
    var param_166: u32;
    var param_167: vec2<u32>;
    var splat_2: ThrongSplat;
    var param_168: u32;
    var param_169: u32;
    var on_ball_3: vec3<f32>;
    var local_17: vec3<f32>;
    var local_18: vec3<f32>;
    var uv_3: vec2<f32>;
    var param_170: u32;
    var vertex_4: ThrongVertex;
    var param_171: ThrongFar;
    var param_172: ThrongSplat;
    var param_173: vec3<f32>;
    var param_174: ThrongFar;
    var param_175: ThrongSplat;
    var param_176: vec3<f32>;
    var param_177: ThrongFar;
    var param_178: vec2<u32>;
    var earlier_position: vec3<f32>;
    var param_179: u32;
    var param_180: ThrongFar;
    var param_181: u32;
    var param_182: vec3<f32>;

    let _e50 = (*draw_1).instance;
    param_162 = _e50;
    let _e51 = throng_far_record((&param_162));
    param_163 = _e51;
    let _e52 = throng_far((&param_163));
    far_5 = _e52;
    cursor_1 = vec2<u32>(0u, 0u);
    let _e54 = (*draw_1).sides;
    let _e56 = (*index_1);
    let _e58 = far_5;
    param_164 = _e58;
    param_165 = (_e54 != 0u);
    param_166 = (_e56 / 12u);
    let _e59 = cursor_1;
    param_167 = _e59;
    let _e60 = throng_find_splat((&param_164), (&param_165), (&param_166), (&param_167));
    let _e61 = param_167;
    cursor_1 = _e61;
    places_1 = _e60;
    let _e63 = places_1[0u];
    param_168 = _e63;
    let _e65 = far_5.pose;
    param_169 = _e65;
    let _e66 = throng_splat((&param_168), (&param_169));
    splat_2 = _e66;
    let _e67 = (*index_1);
    let _e71 = (*index_1);
    on_ball_3 = vec3<f32>(0f, select(-0.6023f, 0.6023f, ((_e67 & 1u) == 0u)), select(-0.9745f, 0.9745f, ((_e71 & 2u) == 0u)));
    let _e76 = (*index_1);
    if ((_e76 % 12u) < 4u) {
        let _e79 = on_ball_3;
        local_17 = _e79;
    } else {
        let _e80 = (*index_1);
        if ((_e80 % 12u) < 8u) {
            let _e83 = on_ball_3;
            local_18 = _e83.zxy;
        } else {
            let _e85 = on_ball_3;
            local_18 = _e85.yzx;
        }
        let _e87 = local_18;
        local_17 = _e87;
    }
    let _e88 = local_17;
    on_ball_3 = _e88;
    let _e90 = splat_2.axes;
    if (determinant(_e90) < 0f) {
        let _e93 = on_ball_3;
        on_ball_3 = -(_e93);
    }
    let _e96 = places_1[0u];
    param_170 = _e96;
    let _e97 = throng_splat_spot((&param_170));
    uv_3 = _e97.uv;
    let _e99 = far_5;
    param_171 = _e99;
    let _e100 = splat_2;
    param_172 = _e100;
    let _e101 = on_ball_3;
    param_173 = _e101;
    let _e102 = throng_splat_position((&param_171), (&param_172), (&param_173));
    let _e104 = splat_2.center;
    let _e106 = splat_2.axes;
    let _e107 = on_ball_3;
    let _e110 = far_5;
    param_174 = _e110;
    let _e111 = splat_2;
    param_175 = _e111;
    let _e112 = on_ball_3;
    param_176 = _e112;
    let _e113 = throng_splat_normal((&param_174), (&param_175), (&param_176));
    let _e114 = uv_3;
    let _e115 = far_5;
    param_177 = _e115;
    let _e116 = places_1;
    param_178 = _e116;
    let _e117 = throng_splat_color((&param_177), (&param_178));
    let _e123 = (*draw_1).instance;
    vertex_4 = ThrongVertex(_e102, (_e104 + (_e106 * _e107)), _e113, vec4<f32>(0f, 0f, 0f, 0f), _e114, _e114, vec4<f32>(_e117.x, _e117.y, _e117.z, 1f), _e123, 1f);
    earlier_position = vec3<f32>(0f, 0f, 0f);
    param_179 = 256u;
    let _e125 = throng_view_is((&param_179));
    if _e125 {
        let _e126 = far_5;
        param_180 = _e126;
        let _e128 = places_1[0u];
        param_181 = _e128;
        let _e129 = on_ball_3;
        param_182 = _e129;
        let _e130 = throng_earlier_splat_position((&param_180), (&param_181), (&param_182));
        earlier_position = _e130;
    }
    let _e131 = vertex_4;
    let _e132 = places_1;
    let _e133 = earlier_position;
    return ThrongFarCorner(_e131, _e132, _e133);
}

fn throng_draw_vertex(id_3: vec3<u32>, vertex_index: u32) -> ThrongVertex {
    var draw_2: ThrongDraw;
    var param_183: vec3<u32>;
    var vertex_5: ThrongVertex;
    var param_184: ThrongDraw;
    var param_185: u32;
    var roots_2: vec3<f32>;
    var param_186: u32;
    var param_187: u32;
    var param_188: ThrongInstance;
    var param_189: ThrongPart;
    var param_190: u32;

    param_183 = id_3;
    let _e23 = throng_draw((&param_183));
    draw_2 = _e23;
    let _e25 = draw_2.part;
    if (_e25 == 4294967295u) {
        let _e27 = draw_2;
        param_184 = _e27;
        param_185 = vertex_index;
        let _e28 = throng_far_corner((&param_184), (&param_185));
        vertex_5 = _e28.vertex;
        let _e31 = vertex_5.color;
        roots_2 = round((sqrt(clamp(_e31.xyz, vec3(0f), vec3(1f))) * 255f));
        let _e40 = roots_2[0u];
        let _e43 = roots_2[1u];
        let _e46 = roots_2[2u];
        vertex_5.uv = (vec2<f32>(((256f * _e40) + _e43), _e46) + vec2(0.5f));
        vertex_5.color = vec4<f32>(1f, 1f, 1f, 1f);
        let _e52 = vertex_5;
        return _e52;
    }
    let _e54 = draw_2.instance;
    param_186 = _e54;
    let _e55 = throng_instance((&param_186));
    let _e57 = draw_2.part;
    param_187 = _e57;
    let _e58 = throng_part((&param_187));
    param_188 = _e55;
    param_189 = _e58;
    param_190 = vertex_index;
    let _e59 = throng_vertex((&param_188), (&param_189), (&param_190));
    return _e59;
}

