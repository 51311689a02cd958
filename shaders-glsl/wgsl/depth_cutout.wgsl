// Generated from ../glsl by scripts/shaders.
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

struct ThrongBuffer_heap {
    at: array<vec4<u32>>,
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

@id(1) override VARIANT: u32 = 1807u;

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
@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
var<private> uv_3: vec2<f32>;
var<private> uv_at_centre_1: vec2<f32>;
var<private> second_uv_1: vec2<f32>;
var<private> second_uv_at_centre_1: vec2<f32>;
var<private> vertex_color_1: vec4<f32>;
var<private> tint_and_opacity_1: vec4<f32>;
var<private> gl_FragCoord_1: vec4<f32>;
var<private> draw_words_1: vec4<u32>;
var<private> surface_position_1: vec3<f32>;
var<private> vertex_normal_1: vec3<f32>;
var<private> vertex_tangent_1: vec4<f32>;
var<private> earlier_position_1: vec3<f32>;

fn is_dithered_out(opacity: ptr<function, f32>, pixel: ptr<function, vec2<u32>>) -> bool {
    var rank: u32;
    var indexable: array<u32, 2>;
    var local: u32;

    let _e15 = (*pixel)[1u];
    indexable = array<u32, 2>(1850516096u, 1568641459u);
    let _e20 = indexable[((_e15 >> bitcast<u32>(1u)) & 1u)];
    let _e22 = (*pixel)[0u];
    let _e25 = (*pixel)[1u];
    rank = ((_e20 >> bitcast<u32>((4u * ((_e22 & 3u) + (4u * (_e25 & 1u)))))) & 15u);
    let _e33 = (*opacity);
    let _e35 = (*opacity);
    if (_e35 < 0f) {
        let _e37 = rank;
        local = (16u - _e37);
    } else {
        let _e39 = rank;
        local = (_e39 + 1u);
    }
    let _e41 = local;
    return (abs(_e33) < (f32(_e41) / 17f));
}

fn is_faded_out() -> bool {
    var param: f32;
    var param_1: vec2<u32>;

    let _e6 = gl_FragCoord_1;
    let _e10 = throng_view.origin;
    let _e13 = tint_and_opacity_1[3u];
    param = _e13;
    param_1 = (vec2<u32>(_e6.xy) - _e10);
    let _e14 = is_dithered_out((&param), (&param_1));
    return _e14;
}

fn variant() -> u32 {
    return VARIANT;
}

fn throng_has_extra(material: ptr<function, ThrongMaterial>, flag: ptr<function, u32>) -> bool {
    var phi_212_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_212_ = _e6;
    if _e6 {
        let _e8 = (*material).flags;
        let _e9 = (*flag);
        phi_212_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_212_;
    return _e13;
}

fn throng_depth_cutoff(material_1: ptr<function, ThrongMaterial>) -> f32 {
    var param_2: ThrongMaterial;
    var param_3: u32;
    var local_1: f32;

    let _e6 = (*material_1);
    param_2 = _e6;
    param_3 = 2u;
    let _e7 = throng_has_extra((&param_2), (&param_3));
    if _e7 {
        local_1 = 0.98f;
    } else {
        let _e9 = (*material_1).cutoff;
        local_1 = _e9;
    }
    let _e10 = local_1;
    return _e10;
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

fn throng_resample(bits: ptr<function, u32>, uv_1: ptr<function, vec2<f32>>, mip_1: ptr<function, f32>) {
    var wraps: vec2<u32>;
    var log_side: f32;
    var side: f32;
    var is_crisp: bool;
    var folded: vec2<f32>;
    var margin: f32;
    var phi_526_: bool;

    let _e21 = (*bits);
    let _e22 = (*bits);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_526_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits);
        phi_526_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_526_;
    is_crisp = _e46;
    let _e47 = is_crisp;
    if _e47 {
        (*mip_1) = 0f;
    }
    let _e48 = (*uv_1);
    let _e49 = (*uv_1);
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
    let _e79 = (*uv_1);
    let _e80 = wraps;
    (*uv_1) = select(clamp(_e72, vec2(_e73), vec2((1f - _e74))), _e79, (_e80 == vec2<u32>(0u, 0u)));
    let _e83 = is_crisp;
    if _e83 {
        let _e84 = (*uv_1);
        let _e85 = side;
        let _e90 = side;
        (*uv_1) = ((floor((_e84 * _e85)) + vec2(0.5f)) / vec2(_e90));
    }
    return;
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_4: u32;

    let _e2 = (*quad_1);
    param_4 = _e2;
    let _e3 = throng_heap((&param_4));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_mip(material_2: ptr<function, ThrongMaterial>, map: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_5: u32;

    let _e10 = (*material_2).place;
    let _e12 = (*map);
    param_5 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_5));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn throng_has_map(material_3: ptr<function, ThrongMaterial>, map_1: ptr<function, u32>) -> bool {
    let _e5 = (*material_3).maps;
    let _e6 = (*map_1);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_4: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_6: ThrongMaterial;
    var param_7: u32;
    var matrix: vec4<f32>;
    var param_8: u32;
    var rest: vec4<u32>;
    var param_9: u32;
    var array_1: u32;
    var local_2: u32;
    var is_second: bool;
    var param_10: ThrongMaterial;
    var param_11: u32;
    var moved: vec2<f32>;
    var local_3: vec2<f32>;
    var mip_2: f32;
    var local_4: f32;
    var param_12: ThrongMaterial;
    var param_13: u32;
    var param_14: f32;
    var param_15: u32;
    var param_16: vec2<f32>;
    var param_17: f32;
    var param_18: u32;
    var param_19: vec3<f32>;
    var param_20: f32;
    var phi_648_: bool;
    var phi_705_: bool;

    let _e37 = (*material_4);
    param_6 = _e37;
    let _e38 = (*map_2);
    param_7 = _e38;
    let _e39 = throng_has_map((&param_6), (&param_7));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_4).place;
    let _e44 = (*map_2);
    param_8 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_8));
    matrix = _e47;
    let _e49 = (*material_4).place;
    let _e51 = (*map_2);
    param_9 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_9));
    rest = _e54;
    let _e55 = variant();
    if ((_e55 & 256u) != 0u) {
        let _e59 = rest[3u];
        local_2 = ((_e59 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e64 = rest[3u];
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
    phi_648_ = _e77;
    if _e77 {
        let _e78 = (*map_2);
        let _e80 = (*material_4);
        param_10 = _e80;
        param_11 = (16u + _e78);
        let _e81 = throng_has_map((&param_10), (&param_11));
        phi_648_ = _e81;
    }
    let _e83 = phi_648_;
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
    let _e102 = rest;
    moved = ((mat2x2<f32>(vec2<f32>(_e85.x, _e85.y), vec2<f32>(_e87.x, _e87.y)) * _e100) + bitcast<vec2<f32>>(_e102.xy));
    let _e106 = is_second;
    if _e106 {
        let _e108 = (*spot).second_uv_area;
        local_4 = _e108;
    } else {
        let _e110 = (*spot).uv_area;
        local_4 = _e110;
    }
    let _e111 = (*material_4);
    param_12 = _e111;
    let _e112 = (*map_2);
    param_13 = _e112;
    let _e113 = local_4;
    param_14 = _e113;
    let _e114 = throng_mip((&param_12), (&param_13), (&param_14));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_705_ = _e117;
    if _e117 {
        let _e119 = rest[3u];
        phi_705_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_705_;
    if _e124 {
        let _e126 = rest[3u];
        param_15 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_16 = _e129;
        let _e130 = mip_2;
        param_17 = _e130;
        throng_resample((&param_15), (&param_16), (&param_17));
        let _e131 = param_16;
        moved = _e131;
        let _e132 = param_17;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest[3u];
    let _e141 = array_1;
    param_18 = _e141;
    param_19 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_20 = _e142;
    let _e143 = throng_sample_array((&param_18), (&param_19), (&param_20));
    return _e143;
}

fn throng_sample_data(material_5: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel: vec4<f32>;
    var param_21: ThrongMaterial;
    var param_22: u32;
    var param_23: ThrongSpot;
    var param_24: vec3<f32>;

    let _e9 = (*material_5);
    param_21 = _e9;
    let _e10 = (*map_3);
    param_22 = _e10;
    let _e11 = (*spot_1);
    param_23 = _e11;
    let _e12 = throng_sample((&param_21), (&param_22), (&param_23));
    texel = _e12;
    let _e13 = texel;
    param_24 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_24));
    let _e17 = texel[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_factor(material_6: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_25: u32;

    let _e4 = (*material_6).place;
    let _e5 = (*factor);
    param_25 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_25));
    return _e7;
}

fn throng_cel_color(material_7: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color: vec4<f32>;
    var param_26: ThrongMaterial;
    var param_27: u32;
    var param_28: ThrongSpot;
    var param_29: u32;
    var param_30: ThrongMaterial;
    var param_31: u32;
    var transmission: f32;
    var param_32: ThrongMaterial;
    var param_33: u32;
    var param_34: ThrongMaterial;
    var param_35: u32;
    var param_36: ThrongSpot;
    var phi_908_: bool;

    let _e23 = (*material_7);
    param_26 = _e23;
    param_27 = 0u;
    let _e24 = (*spot_2);
    param_28 = _e24;
    let _e25 = throng_sample((&param_26), (&param_27), (&param_28));
    let _e26 = (*tint);
    let _e28 = (*material_7).place;
    param_29 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_29));
    color = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    let _e37 = variant();
    let _e39 = ((_e37 & 256u) != 0u);
    phi_908_ = _e39;
    if _e39 {
        let _e40 = (*material_7);
        param_30 = _e40;
        param_31 = 4u;
        let _e41 = throng_has_map((&param_30), (&param_31));
        phi_908_ = _e41;
    }
    let _e43 = phi_908_;
    if _e43 {
        let _e44 = (*material_7);
        param_32 = _e44;
        param_33 = 35u;
        let _e45 = throng_factor((&param_32), (&param_33));
        transmission = _e45.x;
        let _e47 = transmission;
        let _e48 = (*material_7);
        param_34 = _e48;
        param_35 = 4u;
        let _e49 = (*spot_2);
        param_36 = _e49;
        let _e50 = throng_sample_data((&param_34), (&param_35), (&param_36));
        let _e55 = color[3u];
        color[3u] = (_e55 * (1f - (_e47 * _e50.x)));
    }
    let _e58 = color;
    let _e60 = (*spot_2).color;
    return (_e58 * _e60);
}

fn throng_animated(material_8: ptr<function, ThrongMaterial>, spot_3: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_37: ThrongMaterial;
    var param_38: u32;
    var share: f32;
    var param_39: ThrongMaterial;
    var param_40: u32;
    var local_5: f32;
    var param_41: ThrongMaterial;
    var param_42: u32;
    var param_43: ThrongSpot;
    var motion: vec3<f32>;
    var param_44: ThrongMaterial;
    var param_45: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_8);
    param_37 = _e26;
    param_38 = 16u;
    let _e27 = throng_has_extra((&param_37), (&param_38));
    if !(_e27) {
        let _e29 = (*spot_3);
        return _e29;
    }
    let _e30 = (*material_8);
    param_39 = _e30;
    param_40 = 10u;
    let _e31 = throng_has_map((&param_39), (&param_40));
    if _e31 {
        let _e32 = (*material_8);
        param_41 = _e32;
        param_42 = 10u;
        let _e33 = (*spot_3);
        param_43 = _e33;
        let _e34 = throng_sample_data((&param_41), (&param_42), (&param_43));
        local_5 = _e34.z;
    } else {
        local_5 = 1f;
    }
    let _e36 = local_5;
    share = _e36;
    let _e37 = (*material_8);
    param_44 = _e37;
    param_45 = 34u;
    let _e38 = throng_factor((&param_44), (&param_45));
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
    let _e66 = (*spot_3).uv;
    let _e67 = motion;
    (*spot_3).uv = ((_e64 * ((_e66 + _e67.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e76 = turn;
    let _e78 = (*spot_3).second_uv;
    let _e79 = motion;
    (*spot_3).second_uv = ((_e76 * ((_e78 + _e79.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e88 = (*spot_3);
    return _e88;
}

fn throng_spot(uv_2: ptr<function, vec2<f32>>, uv_area_1: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_2);
    let _e4 = (*uv_area_1);
    let _e5 = (*uv_2);
    let _e6 = (*uv_area_1);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn pixel_area(at_centre: ptr<function, vec2<f32>>) -> f32 {
    let _e1 = (*at_centre);
    let _e2 = dpdx(_e1);
    let _e3 = (*at_centre);
    let _e4 = dpdy(_e3);
    return abs(determinant(mat2x2<f32>(vec2<f32>(_e2.x, _e2.y), vec2<f32>(_e4.x, _e4.y))));
}

fn pixel_spot(material_9: ptr<function, ThrongMaterial>) -> ThrongSpot {
    var param_46: vec2<f32>;
    var param_47: vec2<f32>;
    var param_48: f32;
    var param_49: vec2<f32>;
    var param_50: vec2<f32>;
    var param_51: ThrongMaterial;
    var param_52: ThrongSpot;

    let _e15 = variant();
    if !(((_e15 & 256u) != 0u)) {
        let _e19 = uv_at_centre_1;
        param_46 = _e19;
        let _e20 = pixel_area((&param_46));
        let _e21 = uv_3;
        param_47 = _e21;
        param_48 = _e20;
        let _e22 = throng_spot((&param_47), (&param_48));
        return _e22;
    }
    let _e23 = uv_3;
    let _e24 = uv_at_centre_1;
    param_49 = _e24;
    let _e25 = pixel_area((&param_49));
    let _e26 = second_uv_1;
    let _e27 = second_uv_at_centre_1;
    param_50 = _e27;
    let _e28 = pixel_area((&param_50));
    let _e29 = vertex_color_1;
    let _e31 = (*material_9);
    param_51 = _e31;
    param_52 = ThrongSpot(_e23, _e25, _e26, _e28, _e29);
    let _e32 = throng_animated((&param_51), (&param_52));
    return _e32;
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place: u32;
    var header: vec4<u32>;
    var param_53: u32;

    let _e10 = (*marked_place);
    place = (_e10 & 2147483647u);
    let _e12 = place;
    param_53 = _e12;
    let _e13 = throng_heap((&param_53));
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

fn main_1() {
    var material_10: ThrongMaterial;
    var param_54: u32;
    var param_55: ThrongMaterial;
    var param_56: ThrongMaterial;
    var param_57: vec3<f32>;
    var param_58: ThrongSpot;
    var param_59: ThrongMaterial;
    var phi_1078_: bool;

    let _e11 = draw_words_1[0u];
    param_54 = _e11;
    let _e12 = throng_material((&param_54));
    material_10 = _e12;
    let _e13 = material_10;
    param_55 = _e13;
    let _e14 = pixel_spot((&param_55));
    let _e15 = material_10;
    param_56 = _e15;
    param_57 = vec3<f32>(1f, 1f, 1f);
    param_58 = _e14;
    let _e16 = throng_cel_color((&param_56), (&param_57), (&param_58));
    let _e18 = material_10;
    param_59 = _e18;
    let _e19 = throng_depth_cutoff((&param_59));
    let _e20 = (_e16.w < _e19);
    phi_1078_ = _e20;
    if !(_e20) {
        let _e22 = is_faded_out();
        phi_1078_ = _e22;
    }
    let _e24 = phi_1078_;
    if _e24 {
        discard;
    }
    return;
}

@fragment
fn main(@location(3) @interpolate(perspective, centroid) uv: vec2<f32>, @location(4) uv_at_centre: vec2<f32>, @location(8) @interpolate(perspective, centroid) second_uv: vec2<f32>, @location(9) second_uv_at_centre: vec2<f32>, @location(7) @interpolate(perspective, centroid) vertex_color: vec4<f32>, @location(5) @interpolate(flat) tint_and_opacity: vec4<f32>, @builtin(position) gl_FragCoord: vec4<f32>, @location(6) @interpolate(flat) draw_words: vec4<u32>, @location(0) @interpolate(perspective, centroid) surface_position: vec3<f32>, @location(1) @interpolate(perspective, centroid) vertex_normal: vec3<f32>, @location(2) @interpolate(perspective, centroid) vertex_tangent: vec4<f32>, @location(10) @interpolate(perspective, centroid) earlier_position: vec3<f32>) {
    uv_3 = uv;
    uv_at_centre_1 = uv_at_centre;
    second_uv_1 = second_uv;
    second_uv_at_centre_1 = second_uv_at_centre;
    vertex_color_1 = vertex_color;
    tint_and_opacity_1 = tint_and_opacity;
    gl_FragCoord_1 = gl_FragCoord;
    draw_words_1 = draw_words;
    surface_position_1 = surface_position;
    vertex_normal_1 = vertex_normal;
    vertex_tangent_1 = vertex_tangent;
    earlier_position_1 = earlier_position;
    main_1();
}
