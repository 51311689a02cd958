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

struct Triangle {
    a: vec2<i32>,
    b: vec2<i32>,
    c: vec2<i32>,
    depths: vec3<f32>,
    corners: vec3<u32>,
    place: u32,
    id: u32,
    alpha: u32,
}

struct Edges {
    along_x: vec3<i32>,
    along_y: vec3<i32>,
    bias: vec3<i32>,
    inverse_area: f32,
    first: vec2<i32>,
    last: vec2<i32>,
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

struct ThrongBuffer_entries {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_visibility {
    at: array<atomic<u64>>,
}

@id(1) override VARIANT: u32 = 1807u;
@id(0) override DRAWS_SMALL: u32 = 0u;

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
var<private> opacity_1: f32;
@group(0) @binding(12)
var<storage, read_write> throng_buffer_visibility: ThrongBuffer_visibility;
var<private> gl_LocalInvocationID_1: vec3<u32>;
var<workgroup> triangles: array<Triangle, 64>;
var<workgroup> counts: array<atomic<u32>, 2>;
var<workgroup> first_runs: array<u32, 64>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
var<private> gl_WorkGroupID_1: vec3<u32>;
@group(0) @binding(10)
var<storage> throng_buffer_entries: ThrongBuffer_entries;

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

fn saturate_(value: ptr<function, f32>) -> f32 {
    let _e3 = (*value);
    return clamp(_e3, 0f, 1f);
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_1: u32;

    let _e2 = (*quad_1);
    param_1 = _e2;
    let _e3 = throng_heap((&param_1));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_mip(material: ptr<function, ThrongMaterial>, map: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_2: u32;

    let _e10 = (*material).place;
    let _e12 = (*map);
    param_2 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_2));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn face_coverage(material_1: ptr<function, ThrongMaterial>, alpha: ptr<function, f32>, uv_area_1: ptr<function, f32>) -> f32 {
    var texels_per_pixel: f32;
    var param_3: ThrongMaterial;
    var param_4: u32;
    var param_5: f32;
    var param_6: f32;

    let _e12 = (*material_1);
    param_3 = _e12;
    param_4 = 0u;
    let _e13 = (*uv_area_1);
    param_5 = _e13;
    let _e14 = throng_mip((&param_3), (&param_4), (&param_5));
    texels_per_pixel = exp2(_e14);
    let _e16 = (*alpha);
    let _e18 = texels_per_pixel;
    param_6 = (((_e16 - 0.5f) / clamp(_e18, 0.125f, 1f)) + 0.5f);
    let _e22 = saturate_((&param_6));
    return _e22;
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

fn variant() -> u32 {
    return VARIANT;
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
    var phi_878_: bool;

    let _e21 = (*bits);
    let _e22 = (*bits);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_878_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits);
        phi_878_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_878_;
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

fn throng_has_map(material_2: ptr<function, ThrongMaterial>, map_1: ptr<function, u32>) -> bool {
    let _e5 = (*material_2).maps;
    let _e6 = (*map_1);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_3: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_7: ThrongMaterial;
    var param_8: u32;
    var matrix: vec4<f32>;
    var param_9: u32;
    var rest: vec4<u32>;
    var param_10: u32;
    var array_1: u32;
    var local_1: u32;
    var is_second: bool;
    var param_11: ThrongMaterial;
    var param_12: u32;
    var moved: vec2<f32>;
    var local_2: vec2<f32>;
    var mip_2: f32;
    var local_3: f32;
    var param_13: ThrongMaterial;
    var param_14: u32;
    var param_15: f32;
    var param_16: u32;
    var param_17: vec2<f32>;
    var param_18: f32;
    var param_19: u32;
    var param_20: vec3<f32>;
    var param_21: f32;
    var phi_998_: bool;
    var phi_1056_: bool;

    let _e37 = (*material_3);
    param_7 = _e37;
    let _e38 = (*map_2);
    param_8 = _e38;
    let _e39 = throng_has_map((&param_7), (&param_8));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_3).place;
    let _e44 = (*map_2);
    param_9 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_9));
    matrix = _e47;
    let _e49 = (*material_3).place;
    let _e51 = (*map_2);
    param_10 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_10));
    rest = _e54;
    let _e55 = variant();
    if ((_e55 & 256u) != 0u) {
        let _e59 = rest[3u];
        local_1 = ((_e59 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e64 = rest[3u];
        local_1 = (_e64 >> bitcast<u32>(16u));
    }
    let _e67 = local_1;
    array_1 = _e67;
    let _e68 = variant();
    let _e71 = array_1;
    if (((_e68 & 256u) != 0u) && (_e71 == 15u)) {
        let _e74 = matrix;
        return _e74;
    }
    let _e75 = variant();
    let _e77 = ((_e75 & 256u) != 0u);
    phi_998_ = _e77;
    if _e77 {
        let _e78 = (*map_2);
        let _e80 = (*material_3);
        param_11 = _e80;
        param_12 = (16u + _e78);
        let _e81 = throng_has_map((&param_11), (&param_12));
        phi_998_ = _e81;
    }
    let _e83 = phi_998_;
    is_second = _e83;
    let _e84 = matrix;
    let _e85 = _e84.xy;
    let _e86 = matrix;
    let _e87 = _e86.zw;
    let _e95 = is_second;
    if _e95 {
        let _e97 = (*spot).second_uv;
        local_2 = _e97;
    } else {
        let _e99 = (*spot).uv;
        local_2 = _e99;
    }
    let _e100 = local_2;
    let _e102 = rest;
    moved = ((mat2x2<f32>(vec2<f32>(_e85.x, _e85.y), vec2<f32>(_e87.x, _e87.y)) * _e100) + bitcast<vec2<f32>>(_e102.xy));
    let _e106 = is_second;
    if _e106 {
        let _e108 = (*spot).second_uv_area;
        local_3 = _e108;
    } else {
        let _e110 = (*spot).uv_area;
        local_3 = _e110;
    }
    let _e111 = (*material_3);
    param_13 = _e111;
    let _e112 = (*map_2);
    param_14 = _e112;
    let _e113 = local_3;
    param_15 = _e113;
    let _e114 = throng_mip((&param_13), (&param_14), (&param_15));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_1056_ = _e117;
    if _e117 {
        let _e119 = rest[3u];
        phi_1056_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_1056_;
    if _e124 {
        let _e126 = rest[3u];
        param_16 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_17 = _e129;
        let _e130 = mip_2;
        param_18 = _e130;
        throng_resample((&param_16), (&param_17), (&param_18));
        let _e131 = param_17;
        moved = _e131;
        let _e132 = param_18;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest[3u];
    let _e141 = array_1;
    param_19 = _e141;
    param_20 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_21 = _e142;
    let _e143 = throng_sample_array((&param_19), (&param_20), (&param_21));
    return _e143;
}

fn throng_sample_data(material_4: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel: vec4<f32>;
    var param_22: ThrongMaterial;
    var param_23: u32;
    var param_24: ThrongSpot;
    var param_25: vec3<f32>;

    let _e9 = (*material_4);
    param_22 = _e9;
    let _e10 = (*map_3);
    param_23 = _e10;
    let _e11 = (*spot_1);
    param_24 = _e11;
    let _e12 = throng_sample((&param_22), (&param_23), (&param_24));
    texel = _e12;
    let _e13 = texel;
    param_25 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_25));
    let _e17 = texel[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_factor(material_5: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_26: u32;

    let _e4 = (*material_5).place;
    let _e5 = (*factor);
    param_26 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_26));
    return _e7;
}

fn throng_cel_color(material_6: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color: vec4<f32>;
    var param_27: ThrongMaterial;
    var param_28: u32;
    var param_29: ThrongSpot;
    var param_30: u32;
    var param_31: ThrongMaterial;
    var param_32: u32;
    var transmission: f32;
    var param_33: ThrongMaterial;
    var param_34: u32;
    var param_35: ThrongMaterial;
    var param_36: u32;
    var param_37: ThrongSpot;
    var phi_1252_: bool;

    let _e23 = (*material_6);
    param_27 = _e23;
    param_28 = 0u;
    let _e24 = (*spot_2);
    param_29 = _e24;
    let _e25 = throng_sample((&param_27), (&param_28), (&param_29));
    let _e26 = (*tint);
    let _e28 = (*material_6).place;
    param_30 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_30));
    color = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    let _e37 = variant();
    let _e39 = ((_e37 & 256u) != 0u);
    phi_1252_ = _e39;
    if _e39 {
        let _e40 = (*material_6);
        param_31 = _e40;
        param_32 = 4u;
        let _e41 = throng_has_map((&param_31), (&param_32));
        phi_1252_ = _e41;
    }
    let _e43 = phi_1252_;
    if _e43 {
        let _e44 = (*material_6);
        param_33 = _e44;
        param_34 = 35u;
        let _e45 = throng_factor((&param_33), (&param_34));
        transmission = _e45.x;
        let _e47 = transmission;
        let _e48 = (*material_6);
        param_35 = _e48;
        param_36 = 4u;
        let _e49 = (*spot_2);
        param_37 = _e49;
        let _e50 = throng_sample_data((&param_35), (&param_36), (&param_37));
        let _e55 = color[3u];
        color[3u] = (_e55 * (1f - (_e47 * _e50.x)));
    }
    let _e58 = color;
    let _e60 = (*spot_2).color;
    return (_e58 * _e60);
}

fn throng_has_extra(material_7: ptr<function, ThrongMaterial>, flag_1: ptr<function, u32>) -> bool {
    var phi_581_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_581_ = _e6;
    if _e6 {
        let _e8 = (*material_7).flags;
        let _e9 = (*flag_1);
        phi_581_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_581_;
    return _e13;
}

fn throng_animated(material_8: ptr<function, ThrongMaterial>, spot_3: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_38: ThrongMaterial;
    var param_39: u32;
    var share: f32;
    var param_40: ThrongMaterial;
    var param_41: u32;
    var local_4: f32;
    var param_42: ThrongMaterial;
    var param_43: u32;
    var param_44: ThrongSpot;
    var motion: vec3<f32>;
    var param_45: ThrongMaterial;
    var param_46: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_8);
    param_38 = _e26;
    param_39 = 16u;
    let _e27 = throng_has_extra((&param_38), (&param_39));
    if !(_e27) {
        let _e29 = (*spot_3);
        return _e29;
    }
    let _e30 = (*material_8);
    param_40 = _e30;
    param_41 = 10u;
    let _e31 = throng_has_map((&param_40), (&param_41));
    if _e31 {
        let _e32 = (*material_8);
        param_42 = _e32;
        param_43 = 10u;
        let _e33 = (*spot_3);
        param_44 = _e33;
        let _e34 = throng_sample_data((&param_42), (&param_43), (&param_44));
        local_4 = _e34.z;
    } else {
        local_4 = 1f;
    }
    let _e36 = local_4;
    share = _e36;
    let _e37 = (*material_8);
    param_45 = _e37;
    param_46 = 34u;
    let _e38 = throng_factor((&param_45), (&param_46));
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
    var bits_1: vec2<u32>;
    var param_47: u32;
    var phi_1542_: bool;

    let _e12 = variant();
    let _e15 = !(((_e12 & 256u) != 0u));
    phi_1542_ = _e15;
    if !(_e15) {
        let _e18 = (*part).flags;
        phi_1542_ = ((_e18 & 8192u) == 0u);
    }
    let _e22 = phi_1542_;
    if _e22 {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e24 = (*part).flags;
    plane = select(1u, 2u, ((_e24 & 4096u) != 0u));
    let _e29 = (*part).uvs;
    let _e30 = plane;
    let _e32 = (*part).mesh_stride;
    let _e35 = (*vertex);
    param_47 = ((_e29 + (_e30 * _e32)) + _e35);
    let _e37 = throng_heap_pair((&param_47));
    bits_1 = _e37;
    let _e39 = bits_1[0u];
    let _e40 = unpack2x16unorm(_e39);
    let _e42 = bits_1[1u];
    let _e43 = unpack2x16unorm(_e42);
    return vec4<f32>(_e40.x, _e40.y, _e43.x, _e43.y);
}

fn throng_uv(part_1: ptr<function, ThrongPart>, vertex_1: ptr<function, u32>) -> vec2<f32> {
    var param_48: u32;

    let _e4 = (*part_1).uvs;
    let _e5 = (*vertex_1);
    param_48 = (_e4 + _e5);
    let _e7 = throng_heap_pair((&param_48));
    return bitcast<vec2<f32>>(_e7);
}

fn throng_second_uv(part_2: ptr<function, ThrongPart>, vertex_2: ptr<function, u32>) -> vec2<f32> {
    var has_own: bool;
    var local_5: u32;
    var param_49: ThrongPart;
    var param_50: u32;
    var phi_1511_: bool;

    let _e9 = variant();
    let _e11 = ((_e9 & 256u) != 0u);
    phi_1511_ = _e11;
    if _e11 {
        let _e13 = (*part_2).flags;
        phi_1511_ = ((_e13 & 4096u) != 0u);
    }
    let _e17 = phi_1511_;
    has_own = _e17;
    let _e18 = has_own;
    if _e18 {
        let _e20 = (*part_2).mesh_stride;
        let _e21 = (*vertex_2);
        local_5 = (_e20 + _e21);
    } else {
        let _e23 = (*vertex_2);
        local_5 = _e23;
    }
    let _e24 = (*part_2);
    param_49 = _e24;
    let _e25 = local_5;
    param_50 = _e25;
    let _e26 = throng_uv((&param_49), (&param_50));
    return _e26;
}

fn with_extras(spot_4: ptr<function, ThrongSpot>, part_3: ptr<function, ThrongPart>, corners: ptr<function, vec3<u32>>, weights: ptr<function, vec3<f32>>, inverse_area: ptr<function, f32>) -> ThrongSpot {
    var corner: i32;
    var uvs: mat3x2<f32>;
    var param_51: ThrongPart;
    var param_52: u32;
    var colors: mat3x4<f32>;
    var param_53: ThrongPart;
    var param_54: u32;
    var uv_area_2: f32;
    var param_55: vec2<f32>;
    var param_56: vec2<f32>;

    corner = 0i;
    loop {
        let _e18 = corner;
        if (_e18 < 3i) {
            let _e20 = corner;
            let _e21 = corner;
            let _e22 = (*part_3);
            param_51 = _e22;
            let _e24 = (*corners)[_e21];
            param_52 = _e24;
            let _e25 = throng_second_uv((&param_51), (&param_52));
            uvs[_e20] = _e25;
            let _e27 = corner;
            let _e28 = corner;
            let _e29 = (*part_3);
            param_53 = _e29;
            let _e31 = (*corners)[_e28];
            param_54 = _e31;
            let _e32 = throng_vertex_color((&param_53), (&param_54));
            colors[_e27] = _e32;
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
    param_55 = (_e37 - _e39);
    param_56 = (_e42 - _e44);
    let _e46 = cross2_((&param_55), (&param_56));
    let _e48 = (*inverse_area);
    uv_area_2 = (abs(_e46) * _e48);
    let _e51 = (*spot_4).uv;
    let _e53 = (*spot_4).uv_area;
    let _e54 = uvs;
    let _e55 = (*weights);
    let _e57 = uv_area_2;
    let _e58 = colors;
    let _e59 = (*weights);
    return ThrongSpot(_e51, _e53, (_e54 * _e55), _e57, (_e58 * _e59));
}

fn throng_spot(uv_1: ptr<function, vec2<f32>>, uv_area_3: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_1);
    let _e4 = (*uv_area_3);
    let _e5 = (*uv_1);
    let _e6 = (*uv_area_3);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place: u32;
    var header: vec4<u32>;
    var param_57: u32;

    let _e10 = (*marked_place);
    place = (_e10 & 2147483647u);
    let _e12 = place;
    param_57 = _e12;
    let _e13 = throng_heap((&param_57));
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
    var a_1: vec4<u32>;
    var param_58: u32;
    var b_1: vec4<u32>;
    var param_59: u32;
    var c: vec4<u32>;
    var param_60: u32;

    let _e11 = (*place_1);
    param_58 = _e11;
    let _e12 = throng_heap((&param_58));
    a_1 = _e12;
    let _e13 = (*place_1);
    param_59 = (_e13 + 1u);
    let _e15 = throng_heap((&param_59));
    b_1 = _e15;
    let _e16 = (*place_1);
    param_60 = (_e16 + 2u);
    let _e18 = throng_heap((&param_60));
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

fn alpha_mask(triangle: ptr<function, Triangle>, weights_1: ptr<function, vec2<f32>>, inverse_area_1: ptr<function, f32>) -> u32 {
    var part_4: ThrongPart;
    var param_61: u32;
    var material_9: ThrongMaterial;
    var param_62: u32;
    var origin: vec2<f32>;
    var param_63: ThrongPart;
    var param_64: u32;
    var spans: mat2x2<f32>;
    var param_65: ThrongPart;
    var param_66: u32;
    var param_67: ThrongPart;
    var param_68: u32;
    var uv_area_4: f32;
    var param_69: vec2<f32>;
    var param_70: vec2<f32>;
    var spot_5: ThrongSpot;
    var param_71: vec2<f32>;
    var param_72: f32;
    var param_73: ThrongSpot;
    var param_74: ThrongPart;
    var param_75: vec3<u32>;
    var param_76: vec3<f32>;
    var param_77: f32;
    var param_78: ThrongMaterial;
    var param_79: ThrongSpot;
    var alpha_1: f32;
    var param_80: ThrongMaterial;
    var param_81: vec3<f32>;
    var param_82: ThrongSpot;
    var cutoff: f32;
    var local_6: f32;
    var coverage: f32;
    var local_7: f32;
    var param_83: ThrongMaterial;
    var param_84: f32;
    var param_85: f32;
    var local_8: f32;
    var param_86: f32;
    var phi_2373_: bool;

    let _e53 = (*triangle).place;
    param_61 = _e53;
    let _e54 = throng_part((&param_61));
    part_4 = _e54;
    let _e56 = part_4.material;
    param_62 = _e56;
    let _e57 = throng_material((&param_62));
    material_9 = _e57;
    let _e58 = part_4;
    param_63 = _e58;
    let _e61 = (*triangle).corners[0u];
    param_64 = _e61;
    let _e62 = throng_uv((&param_63), (&param_64));
    origin = _e62;
    let _e63 = part_4;
    param_65 = _e63;
    let _e66 = (*triangle).corners[1u];
    param_66 = _e66;
    let _e67 = throng_uv((&param_65), (&param_66));
    let _e68 = origin;
    let _e69 = (_e67 - _e68);
    let _e70 = part_4;
    param_67 = _e70;
    let _e73 = (*triangle).corners[2u];
    param_68 = _e73;
    let _e74 = throng_uv((&param_67), (&param_68));
    let _e75 = origin;
    let _e76 = (_e74 - _e75);
    spans = mat2x2<f32>(vec2<f32>(_e69.x, _e69.y), vec2<f32>(_e76.x, _e76.y));
    let _e85 = spans[0];
    param_69 = _e85;
    let _e87 = spans[1];
    param_70 = _e87;
    let _e88 = cross2_((&param_69), (&param_70));
    let _e90 = (*inverse_area_1);
    uv_area_4 = ((abs(_e88) * _e90) * 65536f);
    let _e93 = origin;
    let _e94 = spans;
    let _e95 = (*weights_1);
    param_71 = (_e93 + (_e94 * _e95));
    let _e98 = uv_area_4;
    param_72 = _e98;
    let _e99 = throng_spot((&param_71), (&param_72));
    spot_5 = _e99;
    let _e100 = variant();
    if ((_e100 & 256u) != 0u) {
        let _e104 = (*weights_1)[0u];
        let _e107 = (*weights_1)[1u];
        let _e109 = (*weights_1);
        let _e113 = (*inverse_area_1);
        let _e115 = spot_5;
        param_73 = _e115;
        let _e116 = part_4;
        param_74 = _e116;
        let _e118 = (*triangle).corners;
        param_75 = _e118;
        param_76 = vec3<f32>(((1f - _e104) - _e107), _e109.x, _e109.y);
        param_77 = (_e113 * 65536f);
        let _e119 = with_extras((&param_73), (&param_74), (&param_75), (&param_76), (&param_77));
        spot_5 = _e119;
        let _e120 = material_9;
        param_78 = _e120;
        let _e121 = spot_5;
        param_79 = _e121;
        let _e122 = throng_animated((&param_78), (&param_79));
        spot_5 = _e122;
    }
    let _e123 = material_9;
    param_80 = _e123;
    param_81 = vec3<f32>(1f, 1f, 1f);
    let _e124 = spot_5;
    param_82 = _e124;
    let _e125 = throng_cel_color((&param_80), (&param_81), (&param_82));
    alpha_1 = _e125.w;
    let _e128 = (*triangle).alpha;
    if (_e128 == 2u) {
        local_6 = 0.5f;
    } else {
        let _e131 = material_9.cutoff;
        local_6 = _e131;
    }
    let _e132 = local_6;
    cutoff = _e132;
    let _e133 = variant();
    let _e135 = ((_e133 & 256u) != 0u);
    phi_2373_ = _e135;
    if _e135 {
        let _e137 = (*triangle).alpha;
        phi_2373_ = (_e137 == 3u);
    }
    let _e140 = phi_2373_;
    if _e140 {
        cutoff = 0.98f;
    }
    let _e142 = material_9.is_face;
    if _e142 {
        let _e143 = material_9;
        param_83 = _e143;
        let _e144 = alpha_1;
        param_84 = _e144;
        let _e145 = uv_area_4;
        param_85 = _e145;
        let _e146 = face_coverage((&param_83), (&param_84), (&param_85));
        local_7 = _e146;
    } else {
        let _e147 = cutoff;
        if (_e147 >= 0f) {
            let _e149 = cutoff;
            let _e150 = alpha_1;
            local_8 = step(_e149, _e150);
        } else {
            let _e152 = alpha_1;
            param_86 = _e152;
            let _e153 = saturate_((&param_86));
            local_8 = _e153;
        }
        let _e154 = local_8;
        local_7 = _e154;
    }
    let _e155 = local_7;
    coverage = _e155;
    let _e156 = coverage;
    let _e157 = visibility_samples();
    return ((1u << bitcast<u32>(u32(((_e156 * f32(_e157)) + 0.5f)))) - 1u);
}

fn weights_at(edges: ptr<function, Edges>, at_corner: ptr<function, vec2<f32>>, point: ptr<function, vec2<i32>>) -> vec2<f32> {
    let _e5 = (*at_corner);
    let _e7 = (*edges).along_x;
    let _e10 = (*point)[0u];
    let _e14 = (*edges).along_y;
    let _e17 = (*point)[1u];
    let _e24 = (*edges).inverse_area;
    return ((_e5 + vec2<f32>(((_e7.yz * vec2(_e10)) + (_e14.yz * vec2(_e17))))) * _e24);
}

fn is_dithered_out(opacity: ptr<function, f32>, pixel_1: ptr<function, vec2<u32>>) -> bool {
    var rank: u32;
    var indexable: array<u32, 2>;
    var local_9: u32;

    let _e15 = (*pixel_1)[1u];
    indexable = array<u32, 2>(1850516096u, 1568641459u);
    let _e20 = indexable[((_e15 >> bitcast<u32>(1u)) & 1u)];
    let _e22 = (*pixel_1)[0u];
    let _e25 = (*pixel_1)[1u];
    rank = ((_e20 >> bitcast<u32>((4u * ((_e22 & 3u) + (4u * (_e25 & 1u)))))) & 15u);
    let _e33 = (*opacity);
    let _e35 = (*opacity);
    if (_e35 < 0f) {
        let _e37 = rank;
        local_9 = (16u - _e37);
    } else {
        let _e39 = rank;
        local_9 = (_e39 + 1u);
    }
    let _e41 = local_9;
    return (abs(_e33) < (f32(_e41) / 17f));
}

fn sample_position(index: ptr<function, u32>) -> vec2<i32> {
    let _e9 = throng_view.samples;
    if (_e9 == 1u) {
        return vec2<i32>(128i, 128i);
    }
    let _e11 = (*index);
    let _e16 = (*index);
    return (vec2<i32>(bitcast<i32>((2686509152u >> bitcast<u32>((8u * _e11)))), bitcast<i32>((3768606752u >> bitcast<u32>((8u * _e16))))) & vec2(255i));
}

fn fill_pixel(triangle_1: ptr<function, Triangle>, edges_1: ptr<function, Edges>, pixel_2: ptr<function, vec2<i32>>, clamped: ptr<function, vec3<i32>>, at_corner_1: ptr<function, vec2<f32>>) {
    var covered: u32;
    var index_1: u32;
    var signs: vec3<i32>;
    var param_87: u32;
    var param_88: u32;
    var param_89: f32;
    var param_90: vec2<u32>;
    var point_1: vec2<i32>;
    var local_10: vec2<i32>;
    var param_91: u32;
    var param_92: Edges;
    var param_93: vec2<f32>;
    var param_94: vec2<i32>;
    var param_95: Triangle;
    var param_96: vec2<f32>;
    var param_97: f32;
    var index_2: u32;
    var weights_2: vec2<f32>;
    var param_98: u32;
    var param_99: Edges;
    var param_100: vec2<f32>;
    var param_101: vec2<i32>;
    var depth: f32;
    var value_1: u64;
    var param_102: u32;
    var param_103: vec2<u32>;
    var phi_2505_: bool;

    covered = 0u;
    index_1 = 0u;
    loop {
        let _e44 = index_1;
        if (_e44 < 4u) {
            let _e46 = (*clamped);
            let _e48 = (*edges_1).bias;
            let _e51 = (*edges_1).along_x;
            let _e52 = index_1;
            param_87 = _e52;
            let _e53 = sample_position((&param_87));
            let _e59 = (*edges_1).along_y;
            let _e60 = index_1;
            param_88 = _e60;
            let _e61 = sample_position((&param_88));
            signs = (((_e46 + _e48) + (_e51 * vec3(_e53.x))) + (_e59 * vec3(_e61.y)));
            let _e67 = signs[0u];
            let _e69 = signs[1u];
            let _e72 = signs[2u];
            if (((_e67 | _e69) | _e72) >= 0i) {
                let _e75 = index_1;
                let _e78 = covered;
                covered = (_e78 | (1u << bitcast<u32>(_e75)));
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e80 = index_1;
            index_1 = (_e80 + bitcast<u32>(1i));
        }
    }
    let _e83 = visibility_samples();
    let _e87 = covered;
    covered = (_e87 & ((1u << bitcast<u32>(_e83)) - 1u));
    let _e89 = opacity_1;
    let _e91 = (abs(_e89) < 1f);
    phi_2505_ = _e91;
    if _e91 {
        let _e92 = (*pixel_2);
        let _e94 = opacity_1;
        param_89 = _e94;
        param_90 = bitcast<vec2<u32>>(_e92);
        let _e95 = is_dithered_out((&param_89), (&param_90));
        phi_2505_ = _e95;
    }
    let _e97 = phi_2505_;
    if _e97 {
        return;
    }
    let _e99 = (*triangle_1).alpha;
    let _e101 = covered;
    if ((_e99 != 0u) && (_e101 != 0u)) {
        let _e104 = covered;
        if (_e104 == 15u) {
            local_10 = vec2<i32>(128i, 128i);
        } else {
            let _e106 = covered;
            param_91 = bitcast<u32>(firstTrailingBit(_e106));
            let _e109 = sample_position((&param_91));
            local_10 = _e109;
        }
        let _e110 = local_10;
        point_1 = _e110;
        let _e111 = (*edges_1);
        param_92 = _e111;
        let _e112 = (*at_corner_1);
        param_93 = _e112;
        let _e113 = point_1;
        param_94 = _e113;
        let _e114 = weights_at((&param_92), (&param_93), (&param_94));
        let _e115 = (*triangle_1);
        param_95 = _e115;
        param_96 = _e114;
        let _e117 = (*edges_1).inverse_area;
        param_97 = _e117;
        let _e118 = alpha_mask((&param_95), (&param_96), (&param_97));
        let _e119 = covered;
        covered = (_e119 & _e118);
    }
    loop {
        let _e121 = covered;
        if (_e121 != 0u) {
            let _e123 = covered;
            index_2 = bitcast<u32>(firstTrailingBit(_e123));
            let _e126 = index_2;
            param_98 = _e126;
            let _e127 = sample_position((&param_98));
            let _e128 = (*edges_1);
            param_99 = _e128;
            let _e129 = (*at_corner_1);
            param_100 = _e129;
            param_101 = _e127;
            let _e130 = weights_at((&param_99), (&param_100), (&param_101));
            weights_2 = _e130;
            let _e133 = (*triangle_1).depths[0u];
            let _e134 = weights_2;
            let _e136 = (*triangle_1).depths;
            let _e140 = (*triangle_1).depths[0u];
            depth = (_e133 + dot(_e134, (_e136.yz - vec2(_e140))));
            let _e145 = depth;
            let _e147 = depth;
            if !(((_e145 >= 0f) && (_e147 <= 1f))) {
                continue;
            }
            let _e151 = depth;
            param_102 = bitcast<u32>(_e151);
            let _e153 = flipped_unless_reversed((&param_102));
            let _e158 = (*triangle_1).id;
            value_1 = ((u64(_e153) << bitcast<u32>(32u)) | u64(_e158));
            let _e161 = (*pixel_2);
            param_103 = bitcast<vec2<u32>>(_e161);
            let _e163 = first_sample_of((&param_103));
            let _e164 = index_2;
            let _e168 = value_1;
            atomicMax((&throng_buffer_visibility.at[(_e163 + _e164)]), _e168);
            continue;
        } else {
            break;
        }
        continuing {
            let _e170 = covered;
            let _e172 = covered;
            covered = (_e172 & (_e170 - 1u));
        }
    }
    return;
}

fn edge_bias(edge: ptr<function, vec2<i32>>) -> i32 {
    var phi_2117_: bool;
    var phi_2118_: bool;

    let _e6 = (*edge)[1u];
    let _e7 = (_e6 < 0i);
    phi_2118_ = _e7;
    if !(_e7) {
        let _e10 = (*edge)[1u];
        let _e11 = (_e10 == 0i);
        phi_2117_ = _e11;
        if _e11 {
            let _e13 = (*edge)[0u];
            phi_2117_ = (_e13 > 0i);
        }
        let _e16 = phi_2117_;
        phi_2118_ = _e16;
    }
    let _e18 = phi_2118_;
    return select(-1i, 0i, _e18);
}

fn edges_of(triangle_2: ptr<function, Triangle>, area: ptr<function, f32>) -> Edges {
    var a_2: vec2<i32>;
    var b_2: vec2<i32>;
    var c_1: vec2<i32>;
    var margin_1: i32;
    var param_104: u32;
    var param_105: vec2<i32>;
    var param_106: vec2<i32>;
    var param_107: vec2<i32>;

    let _e18 = (*triangle_2).a;
    a_2 = _e18;
    let _e20 = (*triangle_2).b;
    b_2 = _e20;
    let _e22 = (*triangle_2).c;
    c_1 = _e22;
    param_104 = 0u;
    let _e23 = sample_position((&param_104));
    margin_1 = _e23.y;
    let _e26 = b_2[1u];
    let _e28 = c_1[1u];
    let _e31 = c_1[1u];
    let _e33 = a_2[1u];
    let _e36 = a_2[1u];
    let _e38 = b_2[1u];
    let _e42 = c_1[0u];
    let _e44 = b_2[0u];
    let _e47 = a_2[0u];
    let _e49 = c_1[0u];
    let _e52 = b_2[0u];
    let _e54 = a_2[0u];
    let _e57 = c_1;
    let _e58 = b_2;
    param_105 = (_e57 - _e58);
    let _e60 = edge_bias((&param_105));
    let _e61 = a_2;
    let _e62 = c_1;
    param_106 = (_e61 - _e62);
    let _e64 = edge_bias((&param_106));
    let _e65 = b_2;
    let _e66 = a_2;
    param_107 = (_e65 - _e66);
    let _e68 = edge_bias((&param_107));
    let _e70 = (*area);
    let _e72 = a_2;
    let _e73 = b_2;
    let _e75 = c_1;
    let _e77 = margin_1;
    let _e87 = a_2;
    let _e88 = b_2;
    let _e90 = c_1;
    let _e92 = margin_1;
    let _e99 = throng_view.size;
    return Edges(vec3<i32>((_e26 - _e28), (_e31 - _e33), (_e36 - _e38)), vec3<i32>((_e42 - _e44), (_e47 - _e49), (_e52 - _e54)), vec3<i32>(_e60, _e64, _e68), (1f / _e70), max((((min(min(_e72, _e73), _e75) + vec2(_e77)) - vec2(1i)) >> bitcast<vec2<u32>>(vec2(8i))), vec2(0i)), min(((max(max(_e87, _e88), _e90) - vec2(_e92)) >> bitcast<vec2<u32>>(vec2(8i))), (bitcast<vec2<i32>>(_e99) - vec2(1i))));
}

fn clockwise_area(a_3: ptr<function, vec2<i32>>, b_3: ptr<function, vec2<i32>>, c_2: ptr<function, vec2<i32>>) -> i64 {
    let _e6 = (*b_3)[0u];
    let _e8 = (*a_3)[0u];
    let _e12 = (*c_2)[1u];
    let _e14 = (*a_3)[1u];
    let _e19 = (*b_3)[1u];
    let _e21 = (*a_3)[1u];
    let _e25 = (*c_2)[0u];
    let _e27 = (*a_3)[0u];
    return ((i64((_e6 - _e8)) * i64((_e12 - _e14))) - (i64((_e19 - _e21)) * i64((_e25 - _e27))));
}

fn fill_together(triangle_3: ptr<function, Triangle>) {
    var area_1: i64;
    var param_108: vec2<i32>;
    var param_109: vec2<i32>;
    var param_110: vec2<i32>;
    var edges_2: Edges;
    var param_111: Triangle;
    var param_112: f32;
    var size: vec2<u32>;
    var index_3: u32;
    var pixel_3: vec2<i32>;
    var from_a: vec2<i32>;
    var at_corner_2: vec3<i64>;
    var param_113: Triangle;
    var param_114: Edges;
    var param_115: vec2<i32>;
    var param_116: vec3<i32>;
    var param_117: vec2<f32>;

    let _e29 = (*triangle_3).a;
    param_108 = _e29;
    let _e31 = (*triangle_3).b;
    param_109 = _e31;
    let _e33 = (*triangle_3).c;
    param_110 = _e33;
    let _e34 = clockwise_area((&param_108), (&param_109), (&param_110));
    area_1 = _e34;
    let _e35 = area_1;
    let _e37 = (*triangle_3);
    param_111 = _e37;
    param_112 = f32(_e35);
    let _e38 = edges_of((&param_111), (&param_112));
    edges_2 = _e38;
    let _e40 = edges_2.last;
    let _e42 = edges_2.first;
    size = bitcast<vec2<u32>>(max(((_e40 - _e42) + vec2(1i)), vec2(0i)));
    let _e50 = gl_LocalInvocationID_1[0u];
    index_3 = _e50;
    loop {
        let _e51 = index_3;
        let _e53 = size[0u];
        let _e55 = size[1u];
        if (_e51 < (_e53 * _e55)) {
            let _e59 = edges_2.first;
            let _e60 = index_3;
            let _e62 = size[0u];
            let _e65 = index_3;
            let _e67 = size[0u];
            pixel_3 = (_e59 + vec2<i32>(bitcast<i32>((_e60 % _e62)), bitcast<i32>((_e65 / _e67))));
            let _e72 = pixel_3;
            let _e76 = (*triangle_3).a;
            from_a = ((_e72 * vec2(256i)) - _e76);
            let _e79 = edges_2.along_x;
            let _e82 = from_a[0u];
            let _e87 = edges_2.along_y;
            let _e90 = from_a[1u];
            let _e95 = area_1;
            at_corner_2 = (((vec3<i64>(_e79) * vec3(i64(_e82))) + (vec3<i64>(_e87) * vec3(i64(_e90)))) + vec3<i64>(_e95, 0li, 0li));
            let _e98 = at_corner_2;
            let _e101 = at_corner_2;
            let _e104 = (*triangle_3);
            param_113 = _e104;
            let _e105 = edges_2;
            param_114 = _e105;
            let _e106 = pixel_3;
            param_115 = _e106;
            param_116 = vec3<i32>(clamp(_e98, vec3<i64>(-1073741824li, -1073741824li, -1073741824li), vec3<i64>(1073741824li, 1073741824li, 1073741824li)));
            param_117 = vec2<f32>(_e101.yz);
            fill_pixel((&param_113), (&param_114), (&param_115), (&param_116), (&param_117));
            continue;
        } else {
            break;
        }
        continuing {
            let _e107 = index_3;
            index_3 = (_e107 + 64u);
        }
    }
    return;
}

fn fill_run(triangle_4: ptr<function, Triangle>, run: ptr<function, u32>) {
    var area_2: i32;
    var param_118: vec2<i32>;
    var param_119: vec2<i32>;
    var param_120: vec2<i32>;
    var edges_3: Edges;
    var param_121: Triangle;
    var param_122: f32;
    var width: i32;
    var start: i32;
    var row: i32;
    var pixel_4: vec2<i32>;
    var left: i32;
    var from_a_1: vec2<i32>;
    var at_corner_3: vec3<i32>;
    var param_123: Triangle;
    var param_124: Edges;
    var param_125: vec2<i32>;
    var param_126: vec3<i32>;
    var param_127: vec2<f32>;
    var local_11: vec2<i32>;
    var phi_2710_: bool;

    let _e30 = (*triangle_4).a;
    param_118 = _e30;
    let _e32 = (*triangle_4).b;
    param_119 = _e32;
    let _e34 = (*triangle_4).c;
    param_120 = _e34;
    let _e35 = clockwise_area((&param_118), (&param_119), (&param_120));
    area_2 = i32(_e35);
    let _e37 = area_2;
    let _e39 = (*triangle_4);
    param_121 = _e39;
    param_122 = f32(_e37);
    let _e40 = edges_of((&param_121), (&param_122));
    edges_3 = _e40;
    let _e43 = edges_3.last[0u];
    let _e46 = edges_3.first[0u];
    width = ((_e43 - _e46) + 1i);
    let _e49 = (*run);
    start = (bitcast<i32>(_e49) * 2i);
    let _e52 = start;
    let _e55 = width;
    row = i32(((f32(_e52) + 0.5f) / f32(_e55)));
    let _e60 = edges_3.first;
    let _e61 = start;
    let _e62 = row;
    let _e63 = width;
    let _e66 = row;
    pixel_4 = (_e60 + vec2<i32>((_e61 - (_e62 * _e63)), _e66));
    left = 2i;
    loop {
        let _e69 = left;
        let _e70 = (_e69 > 0i);
        phi_2710_ = _e70;
        if _e70 {
            let _e72 = pixel_4[1u];
            let _e75 = edges_3.last[1u];
            phi_2710_ = (_e72 <= _e75);
        }
        let _e78 = phi_2710_;
        if _e78 {
            let _e79 = pixel_4;
            let _e83 = (*triangle_4).a;
            from_a_1 = ((_e79 * vec2(256i)) - _e83);
            let _e86 = edges_3.along_x;
            let _e88 = from_a_1[0u];
            let _e92 = edges_3.along_y;
            let _e94 = from_a_1[1u];
            let _e98 = area_2;
            at_corner_3 = (((_e86 * vec3(_e88)) + (_e92 * vec3(_e94))) + vec3<i32>(_e98, 0i, 0i));
            let _e101 = at_corner_3;
            let _e104 = (*triangle_4);
            param_123 = _e104;
            let _e105 = edges_3;
            param_124 = _e105;
            let _e106 = pixel_4;
            param_125 = _e106;
            let _e107 = at_corner_3;
            param_126 = _e107;
            param_127 = vec2<f32>(_e101.yz);
            fill_pixel((&param_123), (&param_124), (&param_125), (&param_126), (&param_127));
            let _e109 = pixel_4[0u];
            let _e112 = edges_3.last[0u];
            if (_e109 < _e112) {
                let _e115 = pixel_4[0u];
                let _e118 = pixel_4[1u];
                local_11 = vec2<i32>((_e115 + 1i), _e118);
            } else {
                let _e122 = edges_3.first[0u];
                let _e124 = pixel_4[1u];
                local_11 = vec2<i32>(_e122, (_e124 + 1i));
            }
            let _e127 = local_11;
            pixel_4 = _e127;
            continue;
        } else {
            break;
        }
        continuing {
            let _e128 = left;
            left = (_e128 - 1i);
        }
    }
    return;
}

fn fill_listed(count: ptr<function, u32>) {
    var run_1: u32;
    var found: u32;
    var step_: u32;
    var param_128: Triangle;
    var param_129: u32;
    var huge: u32;
    var param_130: Triangle;
    var phi_3196_: bool;

    let _e21 = gl_LocalInvocationID_1[0u];
    run_1 = _e21;
    loop {
        let _e22 = run_1;
        let _e23 = (*count);
        if (_e22 < (_e23 >> bitcast<u32>(16u))) {
            found = 0u;
            step_ = 32u;
            loop {
                let _e27 = step_;
                if (_e27 > 0u) {
                    let _e29 = found;
                    let _e30 = step_;
                    let _e32 = (*count);
                    let _e34 = ((_e29 + _e30) < (_e32 & 255u));
                    phi_3196_ = _e34;
                    if _e34 {
                        let _e35 = found;
                        let _e36 = step_;
                        let _e39 = first_runs[(_e35 + _e36)];
                        let _e40 = run_1;
                        phi_3196_ = (_e39 <= _e40);
                    }
                    let _e43 = phi_3196_;
                    if _e43 {
                        let _e44 = step_;
                        let _e45 = found;
                        found = (_e45 + _e44);
                    }
                    continue;
                } else {
                    break;
                }
                continuing {
                    let _e47 = step_;
                    step_ = (_e47 / 2u);
                }
            }
            let _e49 = found;
            let _e50 = run_1;
            let _e51 = found;
            let _e53 = first_runs[_e51];
            let _e56 = triangles[_e49];
            param_128 = _e56;
            param_129 = (_e50 - _e53);
            fill_run((&param_128), (&param_129));
            continue;
        } else {
            break;
        }
        continuing {
            let _e57 = run_1;
            run_1 = (_e57 + 64u);
        }
    }
    huge = 1u;
    loop {
        let _e59 = huge;
        let _e60 = (*count);
        if (_e59 <= ((_e60 >> bitcast<u32>(8u)) & 255u)) {
            let _e65 = huge;
            let _e68 = triangles[(64u - _e65)];
            param_130 = _e68;
            fill_together((&param_130));
            continue;
        } else {
            break;
        }
        continuing {
            let _e69 = huge;
            huge = (_e69 + bitcast<u32>(1i));
        }
    }
    return;
}

fn run_count(triangle_5: ptr<function, Triangle>) -> u32 {
    var edges_4: Edges;
    var param_131: Triangle;
    var param_132: f32;
    var size_1: vec2<i32>;

    let _e12 = (*triangle_5);
    param_131 = _e12;
    param_132 = 1f;
    let _e13 = edges_of((&param_131), (&param_132));
    edges_4 = _e13;
    let _e15 = edges_4.last;
    let _e17 = edges_4.first;
    size_1 = max(((_e15 - _e17) + vec2(1i)), vec2(0i));
    let _e24 = size_1[0u];
    let _e26 = size_1[1u];
    return (bitcast<u32>((((_e24 * _e26) + 2i) - 1i)) / 2u);
}

fn misses_samples(low: ptr<function, vec2<i32>>, high: ptr<function, vec2<i32>>) -> bool {
    var nearest: vec2<i32>;
    var local_12: vec2<i32>;

    let _e13 = throng_view.samples;
    if (_e13 == 1u) {
        let _e15 = (*low);
        local_12 = (((_e15 + vec2(127i)) & vec2(-256i)) + vec2(128i));
    } else {
        let _e22 = (*low);
        local_12 = (((_e22 + vec2(31i)) & vec2(-64i)) + vec2(32i));
    }
    let _e29 = local_12;
    nearest = _e29;
    let _e30 = nearest;
    let _e31 = (*high);
    return any((_e30 > _e31));
}

fn list_triangle(clips: ptr<function, array<vec4<f32>, 3>>, corners_1: ptr<function, vec3<u32>>, place_2: ptr<function, u32>, id: ptr<function, u32>, alpha_2: ptr<function, u32>, sides: ptr<function, u32>, turn_1: ptr<function, u32>) {
    var half_size: vec2<f32>;
    var is_usable: bool;
    var corner_1: i32;
    var ndc: vec3<f32>;
    var point_2: vec2<f32>;
    var points: array<vec2<i32>, 3>;
    var depths: vec3<f32>;
    var low_1: vec2<i32>;
    var high_1: vec2<i32>;
    var param_133: vec2<i32>;
    var param_134: vec2<i32>;
    var area_3: i64;
    var param_135: vec2<i32>;
    var param_136: vec2<i32>;
    var param_137: vec2<i32>;
    var side_1: u32;
    var param_138: u32;
    var triangle_6: Triangle;
    var pixels: vec2<i32>;
    var runs: u32;
    var param_139: Triangle;
    var before: u32;
    var phi_2966_: bool;
    var phi_2975_: bool;
    var phi_3019_: bool;
    var phi_3030_: bool;
    var phi_3061_: bool;

    let _e56 = throng_view.size;
    half_size = (vec2<f32>(_e56) * 128f);
    is_usable = true;
    corner_1 = 0i;
    loop {
        let _e59 = corner_1;
        if (_e59 < 3i) {
            let _e61 = corner_1;
            let _e63 = (*clips)[_e61];
            let _e65 = corner_1;
            let _e68 = (*clips)[_e65][3u];
            ndc = (_e63.xyz / vec3(_e68));
            let _e71 = ndc;
            let _e73 = half_size;
            let _e75 = half_size;
            point_2 = ((_e71.xy * _e73) + _e75);
            let _e77 = is_usable;
            phi_2966_ = _e77;
            if _e77 {
                let _e78 = corner_1;
                let _e81 = (*clips)[_e78][3u];
                phi_2966_ = (_e81 > 0f);
            }
            let _e84 = phi_2966_;
            phi_2975_ = _e84;
            if _e84 {
                let _e85 = point_2;
                phi_2975_ = all((abs(_e85) < vec2<f32>(100000000f, 100000000f)));
            }
            let _e90 = phi_2975_;
            is_usable = _e90;
            let _e91 = corner_1;
            let _e92 = point_2;
            points[_e91] = vec2<i32>(round(_e92));
            let _e96 = corner_1;
            let _e98 = ndc[2u];
            depths[_e96] = _e98;
            continue;
        } else {
            break;
        }
        continuing {
            let _e100 = corner_1;
            corner_1 = (_e100 + 1i);
        }
    }
    let _e103 = points[0i];
    let _e105 = points[1i];
    let _e108 = points[2i];
    low_1 = min(min(_e103, _e105), _e108);
    let _e111 = points[0i];
    let _e113 = points[1i];
    let _e116 = points[2i];
    high_1 = max(max(_e111, _e113), _e116);
    let _e118 = is_usable;
    let _e119 = !(_e118);
    phi_3019_ = _e119;
    if !(_e119) {
        let _e121 = low_1;
        param_133 = _e121;
        let _e122 = high_1;
        param_134 = _e122;
        let _e123 = misses_samples((&param_133), (&param_134));
        phi_3019_ = _e123;
    }
    let _e125 = phi_3019_;
    phi_3030_ = _e125;
    if !(_e125) {
        let _e127 = high_1;
        let _e128 = low_1;
        phi_3030_ = any(((_e127 - _e128) > vec2<i32>(2097152i, 2097152i)));
    }
    let _e133 = phi_3030_;
    if _e133 {
        return;
    }
    let _e135 = points[0i];
    param_135 = _e135;
    let _e137 = points[1i];
    param_136 = _e137;
    let _e139 = points[2i];
    param_137 = _e139;
    let _e140 = clockwise_area((&param_135), (&param_136), (&param_137));
    area_3 = _e140;
    let _e141 = area_3;
    param_138 = 4u;
    let _e143 = throng_view_is((&param_138));
    side_1 = select(1u, 2u, ((_e141 > 0li) != _e143));
    let _e146 = area_3;
    let _e147 = (_e146 == 0li);
    phi_3061_ = _e147;
    if !(_e147) {
        let _e149 = (*sides);
        let _e150 = side_1;
        phi_3061_ = ((_e149 & _e150) == 0u);
    }
    let _e154 = phi_3061_;
    if _e154 {
        return;
    }
    let _e156 = points[0i];
    let _e158 = points[1i];
    let _e160 = points[2i];
    let _e161 = depths;
    let _e162 = (*corners_1);
    let _e163 = (*place_2);
    let _e164 = (*id);
    let _e165 = (*alpha_2);
    triangle_6 = Triangle(_e156, _e158, _e160, _e161, _e162, _e163, _e164, _e165);
    let _e167 = area_3;
    if (_e167 < 0li) {
        let _e170 = points[0i];
        let _e172 = points[2i];
        let _e174 = points[1i];
        let _e175 = depths;
        let _e177 = (*corners_1);
        let _e179 = (*place_2);
        let _e180 = (*id);
        let _e181 = (*alpha_2);
        triangle_6 = Triangle(_e170, _e172, _e174, _e175.xzy, _e177.xzy, _e179, _e180, _e181);
    }
    let _e183 = high_1;
    let _e187 = low_1;
    pixels = (((_e183 >> bitcast<vec2<u32>>(vec2(8i))) - (_e187 >> bitcast<vec2<u32>>(vec2(8i)))) + vec2(1i));
    let _e195 = pixels[0u];
    let _e197 = pixels[1u];
    if ((_e195 * _e197) > 2046i) {
        let _e200 = (*turn_1);
        let _e202 = atomicAdd((&counts[_e200]), 256u);
        let _e207 = triangle_6;
        triangles[(63u - ((_e202 >> bitcast<u32>(8u)) & 255u))] = _e207;
        return;
    }
    let _e209 = triangle_6;
    param_139 = _e209;
    let _e210 = run_count((&param_139));
    runs = _e210;
    let _e211 = runs;
    if (_e211 == 0u) {
        return;
    }
    let _e213 = (*turn_1);
    let _e215 = runs;
    let _e219 = atomicAdd((&counts[_e213]), ((_e215 << bitcast<u32>(16u)) | 1u));
    before = _e219;
    let _e220 = before;
    let _e222 = triangle_6;
    triangles[(_e220 & 255u)] = _e222;
    let _e224 = before;
    let _e226 = before;
    first_runs[(_e224 & 255u)] = (_e226 >> bitcast<u32>(16u));
    return;
}

fn throng_flattened(clip: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_140: u32;
    var local_13: f32;
    var param_141: u32;
    var local_14: f32;

    param_140 = 2u;
    let _e10 = throng_view_is((&param_140));
    if _e10 {
        let _e12 = (*clip)[2u];
        let _e14 = (*clip)[3u];
        local_13 = min(_e12, _e14);
    } else {
        let _e17 = (*clip)[2u];
        local_13 = max(_e17, 0f);
    }
    let _e19 = local_13;
    kept = _e19;
    let _e20 = (*clip);
    let _e21 = _e20.xy;
    param_141 = 512u;
    let _e22 = throng_view_is((&param_141));
    if _e22 {
        let _e23 = kept;
        local_14 = _e23;
    } else {
        let _e25 = (*clip)[2u];
        local_14 = _e25;
    }
    let _e26 = local_14;
    let _e28 = (*clip)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
}

fn throng_to_clip(position: vec3<f32>) -> vec4<f32> {
    var param_142: vec4<f32>;

    let _e5 = throng_view.to_clip;
    param_142 = (_e5 * vec4<f32>(position.x, position.y, position.z, 1f));
    let _e11 = throng_flattened((&param_142));
    return _e11;
}

fn unit_or_zero(vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e2 = (*vector);
    let _e3 = (*vector);
    let _e4 = (*vector);
    return (_e2 * inverseSqrt(max(dot(_e3, _e4), 0.00000000000000000001f)));
}

fn towards_eye(position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_143: vec3<f32>;
    var param_144: u32;

    let _e6 = throng_view.forward;
    let _e8 = (*position_1);
    param_143 = -(_e8);
    let _e10 = unit_or_zero((&param_143));
    param_144 = 1u;
    let _e11 = throng_view_is((&param_144));
    return select(-(_e6), _e10, vec3(_e11));
}

fn lifted_face(position_2: ptr<function, vec3<f32>>, instance: ptr<function, ThrongInstance>) -> vec3<f32> {
    var level_error: f32;
    var param_145: u32;
    var param_146: vec3<f32>;

    let _e8 = (*instance).avatar;
    param_145 = _e8;
    let _e9 = throng_heap_floats((&param_145));
    level_error = _e9.z;
    let _e11 = (*position_2);
    let _e12 = (*position_2);
    param_146 = _e12;
    let _e13 = towards_eye((&param_146));
    let _e14 = level_error;
    let _e19 = (*instance).scale;
    return (_e11 + ((_e13 * (0.0005f + (2f * _e14))) * _e19));
}

fn throng_has_appearance(appearance: ptr<function, u32>) -> bool {
    let _e3 = variant();
    let _e6 = (*appearance);
    return (((_e3 & 512u) != 0u) && (_e6 != 0u));
}

fn throng_highlight_pixels(appearance_1: ptr<function, u32>) -> f32 {
    var param_147: u32;
    var local_15: f32;
    var param_148: u32;

    let _e5 = (*appearance_1);
    param_147 = _e5;
    let _e6 = throng_has_appearance((&param_147));
    if _e6 {
        let _e7 = (*appearance_1);
        param_148 = _e7;
        let _e8 = throng_heap_floats((&param_148));
        local_15 = _e8.x;
    } else {
        local_15 = 0f;
    }
    let _e10 = local_15;
    return _e10;
}

fn metres_per_pixel(position_3: ptr<function, vec3<f32>>) -> f32 {
    let _e3 = (*position_3);
    let _e4 = throng_to_clip(_e3);
    let _e8 = throng_view.pixels_per_unit;
    return (max(_e4.w, 0.000001f) / _e8);
}

fn outline_position(part_5: ptr<function, ThrongPart>, index_4: ptr<function, u32>, vertex_3: ptr<function, ThrongVertex>, instance_1: ptr<function, ThrongInstance>) -> vec3<f32> {
    var material_10: ThrongMaterial;
    var param_149: u32;
    var pixel_5: f32;
    var param_150: vec3<f32>;
    var scale: f32;
    var highlight: f32;
    var param_151: u32;
    var widened: vec3<f32>;
    var param_152: vec3<f32>;
    var width_1: f32;
    var param_153: ThrongMaterial;
    var param_154: u32;
    var screens: f32;
    var param_155: ThrongMaterial;
    var param_156: u32;
    var param_157: ThrongMaterial;
    var param_158: u32;
    var param_159: ThrongMaterial;
    var param_160: u32;
    var param_161: ThrongSpot;
    var widened_1: vec3<f32>;
    var is_hollow: bool;
    var param_162: u32;
    var local_16: vec3<f32>;
    var param_163: vec3<f32>;

    let _e42 = (*part_5).material;
    param_149 = _e42;
    let _e43 = throng_material((&param_149));
    material_10 = _e43;
    let _e45 = (*vertex_3).position;
    param_150 = _e45;
    let _e46 = metres_per_pixel((&param_150));
    pixel_5 = _e46;
    let _e48 = (*instance_1).scale;
    scale = _e48;
    let _e50 = (*instance_1).appearance;
    param_151 = _e50;
    let _e51 = throng_highlight_pixels((&param_151));
    let _e52 = pixel_5;
    highlight = (_e51 * _e52);
    let _e54 = highlight;
    if (_e54 > 0f) {
        let _e57 = (*vertex_3).position;
        let _e59 = (*vertex_3).normal;
        let _e60 = highlight;
        widened = (_e57 + (_e59 * _e60));
        let _e63 = widened;
        let _e64 = widened;
        param_152 = _e64;
        let _e65 = towards_eye((&param_152));
        let _e66 = scale;
        let _e68 = highlight;
        return (_e63 - (_e65 * ((0.2f * _e66) + _e68)));
    }
    let _e73 = throng_view.outline_width;
    let _e74 = scale;
    let _e77 = throng_view.outline_max_pixels;
    let _e78 = pixel_5;
    width_1 = min((_e73 * _e74), (_e77 * _e78));
    let _e81 = material_10;
    param_153 = _e81;
    param_154 = 8u;
    let _e82 = throng_has_extra((&param_153), (&param_154));
    if _e82 {
        let _e83 = material_10;
        param_155 = _e83;
        param_156 = 34u;
        let _e84 = throng_factor((&param_155), (&param_156));
        screens = _e84.w;
        let _e86 = material_10;
        param_157 = _e86;
        param_158 = 33u;
        let _e87 = throng_factor((&param_157), (&param_158));
        let _e89 = scale;
        width_1 = (_e87.w * _e89);
        let _e91 = screens;
        if (_e91 > 0f) {
            let _e93 = width_1;
            let _e94 = screens;
            let _e97 = throng_view.size[1u];
            let _e100 = pixel_5;
            width_1 = min(_e93, ((_e94 * f32(_e97)) * _e100));
        }
        let _e104 = (*vertex_3).uv;
        let _e106 = (*vertex_3).second_uv;
        let _e108 = material_10;
        param_159 = _e108;
        param_160 = 9u;
        param_161 = ThrongSpot(_e104, 0f, _e106, 0f, vec4<f32>(1f, 1f, 1f, 1f));
        let _e109 = throng_sample_data((&param_159), (&param_160), (&param_161));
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
    let _e125 = (*part_5).mesh;
    let _e126 = (*index_4);
    param_162 = (_e125 + _e126);
    let _e128 = throng_heap((&param_162));
    is_hollow = (bitcast<i32>(_e128.w) < 0i);
    let _e132 = is_hollow;
    if _e132 {
        let _e133 = widened_1;
        let _e134 = widened_1;
        param_163 = _e134;
        let _e135 = towards_eye((&param_163));
        let _e137 = scale;
        local_16 = (_e133 - ((_e135 * 0.1f) * _e137));
    } else {
        let _e140 = widened_1;
        local_16 = _e140;
    }
    let _e141 = local_16;
    return _e141;
}

fn throng_place(instance_2: ptr<function, ThrongInstance>, local_position: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e3 = (*instance_2).position;
    let _e5 = (*instance_2).rotation;
    let _e6 = (*local_position);
    let _e9 = (*instance_2).scale;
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

fn throng_swelling(instance_3: ptr<function, ThrongInstance>) -> f32 {
    var param_164: u32;

    let _e4 = (*instance_3).avatar;
    param_164 = _e4;
    let _e5 = throng_heap_floats((&param_164));
    return (_e5.w / 511f);
}

fn throng_vertex(instance_4: ptr<function, ThrongInstance>, part_6: ptr<function, ThrongPart>, vertex_4: ptr<function, u32>) -> ThrongVertex {
    var skinned_1: vec4<u32>;
    var local_position_1: vec3<f32>;
    var param_165: ThrongInstance;
    var param_166: vec4<u32>;
    var param_167: f32;
    var normal_1: vec3<f32>;
    var param_168: u32;
    var tangent: vec4<f32>;
    var bits_3: u32;
    var param_169: u32;
    var param_170: ThrongInstance;
    var param_171: vec3<f32>;
    var param_172: ThrongPart;
    var param_173: u32;
    var param_174: ThrongPart;
    var param_175: u32;
    var param_176: ThrongPart;
    var param_177: u32;

    let _e30 = (*part_6).first_vertex;
    let _e31 = (*vertex_4);
    let _e35 = throng_buffer_gvb.at[(_e30 + _e31)];
    skinned_1 = _e35;
    let _e36 = (*instance_4);
    param_165 = _e36;
    let _e37 = throng_swelling((&param_165));
    let _e38 = skinned_1;
    param_166 = _e38;
    param_167 = _e37;
    let _e39 = throng_swollen((&param_166), (&param_167));
    local_position_1 = _e39;
    let _e41 = (*instance_4).rotation;
    let _e43 = skinned_1[3u];
    param_168 = _e43;
    let _e44 = throng_unpack_direction((&param_168));
    normal_1 = ((_e41 * _e44) / vec3(511f));
    tangent = vec4<f32>(0f, 0f, 0f, 0f);
    let _e49 = (*part_6).flags;
    if ((_e49 & 32u) != 0u) {
        let _e53 = (*part_6).first_vertex;
        let _e54 = (*vertex_4);
        let _e58 = throng_buffer_gvb_tangents.at[(_e53 + _e54)];
        bits_3 = _e58;
        let _e60 = (*instance_4).rotation;
        let _e61 = bits_3;
        param_169 = _e61;
        let _e62 = throng_unpack_direction((&param_169));
        let _e65 = ((_e60 * _e62) / vec3(511f));
        let _e66 = bits_3;
        tangent = vec4<f32>(_e65.x, _e65.y, _e65.z, f32((bitcast<i32>(_e66) >> bitcast<u32>(30i))));
    }
    let _e75 = (*instance_4);
    param_170 = _e75;
    let _e76 = local_position_1;
    param_171 = _e76;
    let _e77 = throng_place((&param_170), (&param_171));
    let _e78 = local_position_1;
    let _e79 = normal_1;
    let _e80 = tangent;
    let _e81 = (*part_6);
    param_172 = _e81;
    let _e82 = (*vertex_4);
    param_173 = _e82;
    let _e83 = throng_uv((&param_172), (&param_173));
    let _e84 = (*part_6);
    param_174 = _e84;
    let _e85 = (*vertex_4);
    param_175 = _e85;
    let _e86 = throng_second_uv((&param_174), (&param_175));
    let _e87 = (*part_6);
    param_176 = _e87;
    let _e88 = (*vertex_4);
    param_177 = _e88;
    let _e89 = throng_vertex_color((&param_176), (&param_177));
    let _e91 = (*instance_4).slot;
    let _e93 = (*instance_4).opacity;
    return ThrongVertex(_e77, _e78, _e79, _e80, _e83, _e86, _e89, _e91, _e93);
}

fn throng_heap_word(word: ptr<function, u32>) -> u32 {
    let _e4 = (*word);
    let _e7 = (*word);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn triangle_corners(first_index: ptr<function, u32>, triangle_7: ptr<function, u32>) -> vec3<u32> {
    var first: u32;
    var param_178: u32;
    var param_179: u32;
    var param_180: u32;

    let _e9 = (*first_index);
    let _e10 = (*triangle_7);
    first = (_e9 + (3u * _e10));
    let _e13 = first;
    param_178 = _e13;
    let _e14 = throng_heap_word((&param_178));
    let _e15 = first;
    param_179 = (_e15 + 1u);
    let _e17 = throng_heap_word((&param_179));
    let _e18 = first;
    param_180 = (_e18 + 2u);
    let _e20 = throng_heap_word((&param_180));
    return vec3<u32>(_e14, _e17, _e20);
}

fn throng_part_place(avatar: ptr<function, u32>, index_5: ptr<function, u32>) -> u32 {
    let _e4 = (*avatar);
    let _e6 = (*index_5);
    return ((_e4 + 4u) + (3u * _e6));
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

fn throng_instance(index_6: ptr<function, u32>) -> ThrongInstance {
    var place_3: vec4<f32>;
    var rotation: mat3x3<f32>;
    var param_181: vec4<f32>;
    var rest_1: vec4<u32>;

    let _e11 = (*index_6);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place_3 = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index_6);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_181 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_181));
    rotation = _e24;
    let _e25 = (*index_6);
    let _e30 = throng_buffer_instances.at[((3u * _e25) + 2u)];
    rest_1 = _e30;
    let _e31 = place_3;
    let _e34 = place_3[3u];
    let _e35 = rotation;
    let _e37 = rest_1[0u];
    let _e39 = rest_1[1u];
    let _e42 = rest_1[2u];
    let _e44 = rest_1[2u];
    let _e48 = rest_1[3u];
    return ThrongInstance(_e31.xyz, _e34, _e35, _e37, bitcast<f32>(_e39), _e42, (_e44 >> bitcast<u32>(4u)), _e48);
}

fn draws_small() -> u32 {
    return DRAWS_SMALL;
}

fn main_1() {
    var is_small: bool;
    var count_1: u32;
    var local_17: u32;
    var groups: u32;
    var group: u32;
    var index_7: u32;
    var instance_5: ThrongInstance;
    var param_182: u32;
    var axes: mat3x3<f32>;
    var to_clip: mat4x4<f32>;
    var swelling_1: f32;
    var param_183: ThrongInstance;
    var is_depth_only: bool;
    var param_184: u32;
    var last_bucket: u32;
    var local_18: u32;
    var triangle_count: u32;
    var param_185: u32;
    var end: u32;
    var local_19: u32;
    var before_parts: u32;
    var param_186: u32;
    var param_187: u32;
    var place_4: u32;
    var part_start: u32;
    var turn_2: u32;
    var part_7: vec4<u32>;
    var first_1: u32;
    var number: u32;
    var param_188: u32;
    var is_outline: bool;
    var bucket: u32;
    var is_solid_only: bool;
    var local_20: bool;
    var corners_2: vec3<u32>;
    var param_189: u32;
    var param_190: u32;
    var corner_2: i32;
    var clips_1: array<vec4<f32>, 3>;
    var param_191: vec4<u32>;
    var param_192: f32;
    var param_193: vec4<f32>;
    var whole: ThrongPart;
    var param_194: u32;
    var corner_3: i32;
    var vertex_5: ThrongVertex;
    var param_195: ThrongInstance;
    var param_196: ThrongPart;
    var param_197: u32;
    var moved_1: vec3<f32>;
    var local_21: vec3<f32>;
    var param_198: ThrongPart;
    var param_199: u32;
    var param_200: ThrongVertex;
    var param_201: ThrongInstance;
    var param_202: vec3<f32>;
    var param_203: ThrongInstance;
    var has_back: bool;
    var sides_1: u32;
    var local_22: u32;
    var alpha_3: u32;
    var local_23: u32;
    var param_204: array<vec4<f32>, 3>;
    var param_205: vec3<u32>;
    var param_206: u32;
    var param_207: u32;
    var param_208: u32;
    var param_209: u32;
    var param_210: u32;
    var param_211: u32;
    var phi_3394_: bool;
    var phi_3457_: bool;
    var phi_3468_: bool;
    var phi_3505_: bool;
    var phi_3526_: bool;
    var phi_3641_: bool;

    let _e96 = draws_small();
    is_small = (_e96 != 0u);
    let _e98 = is_small;
    if _e98 {
        let _e100 = throng_view.entry_count;
        local_17 = _e100;
    } else {
        let _e102 = throng_view.instance_count;
        local_17 = _e102;
    }
    let _e103 = local_17;
    count_1 = _e103;
    let _e105 = gl_NumWorkGroups_1[0u];
    let _e107 = gl_NumWorkGroups_1[1u];
    let _e109 = count_1;
    groups = ((_e105 * _e107) / _e109);
    let _e112 = gl_WorkGroupID_1[1u];
    let _e114 = gl_NumWorkGroups_1[0u];
    let _e117 = gl_WorkGroupID_1[0u];
    group = ((_e112 * _e114) + _e117);
    let _e119 = group;
    let _e120 = groups;
    index_7 = (_e119 / _e120);
    let _e122 = index_7;
    let _e123 = count_1;
    if (_e122 >= _e123) {
        return;
    }
    let _e125 = is_small;
    if _e125 {
        let _e126 = index_7;
        let _e132 = throng_buffer_entries.at[((2u * _e126) + 1u)][3u];
        index_7 = _e132;
    }
    let _e133 = index_7;
    param_182 = _e133;
    let _e134 = throng_instance((&param_182));
    instance_5 = _e134;
    let _e136 = instance_5.flags;
    let _e137 = is_small;
    if ((_e136 & select(1u, 8u, _e137)) == 0u) {
        return;
    }
    let _e142 = instance_5.opacity;
    opacity_1 = _e142;
    let _e144 = instance_5.rotation;
    let _e146 = instance_5.scale;
    axes = (_e144 * _e146);
    let _e149 = throng_view.to_clip;
    let _e151 = axes[0];
    let _e155 = vec4<f32>(_e151.x, _e151.y, _e151.z, 0f);
    let _e157 = axes[1];
    let _e161 = vec4<f32>(_e157.x, _e157.y, _e157.z, 0f);
    let _e163 = axes[2];
    let _e167 = vec4<f32>(_e163.x, _e163.y, _e163.z, 0f);
    let _e169 = instance_5.position;
    let _e173 = vec4<f32>(_e169.x, _e169.y, _e169.z, 1f);
    to_clip = (_e149 * mat4x4<f32>(vec4<f32>(_e155.x, _e155.y, _e155.z, _e155.w), vec4<f32>(_e161.x, _e161.y, _e161.z, _e161.w), vec4<f32>(_e167.x, _e167.y, _e167.z, _e167.w), vec4<f32>(_e173.x, _e173.y, _e173.z, _e173.w)));
    let _e196 = instance_5;
    param_183 = _e196;
    let _e197 = throng_swelling((&param_183));
    swelling_1 = _e197;
    param_184 = 8u;
    let _e198 = throng_view_is((&param_184));
    is_depth_only = _e198;
    let _e199 = is_depth_only;
    if _e199 {
        local_18 = 3u;
    } else {
        let _e200 = is_small;
        local_18 = select(6u, 4u, _e200);
    }
    let _e202 = local_18;
    last_bucket = _e202;
    let _e204 = instance_5.avatar;
    param_185 = _e204;
    let _e205 = throng_heap((&param_185));
    triangle_count = _e205.y;
    let _e207 = is_small;
    phi_3394_ = _e207;
    if _e207 {
        let _e209 = instance_5.flags;
        phi_3394_ = ((_e209 & 2u) != 0u);
    }
    let _e213 = phi_3394_;
    if _e213 {
        let _e214 = triangle_count;
        local_19 = (2u * _e214);
    } else {
        let _e216 = triangle_count;
        local_19 = _e216;
    }
    let _e217 = local_19;
    end = _e217;
    let _e219 = instance_5.avatar;
    param_186 = _e219;
    param_187 = 0u;
    let _e220 = throng_part_place((&param_186), (&param_187));
    before_parts = (_e220 - 3u);
    let _e222 = before_parts;
    place_4 = _e222;
    part_start = 0u;
    turn_2 = 0u;
    part_7 = vec4<u32>(0u, 0u, 0u, 0u);
    let _e224 = gl_LocalInvocationID_1[0u];
    if (_e224 == 0u) {
        atomicStore((&counts[0i]), 0u);
    }
    let _e227 = group;
    let _e228 = groups;
    first_1 = ((_e227 % _e228) * 64u);
    loop {
        let _e231 = first_1;
        let _e232 = end;
        if (_e231 < _e232) {
            workgroupBarrier();
            let _e234 = first_1;
            let _e236 = gl_LocalInvocationID_1[0u];
            number = (_e234 + _e236);
            loop {
                let _e238 = number;
                let _e239 = end;
                let _e240 = (_e238 < _e239);
                phi_3457_ = _e240;
                if _e240 {
                    let _e241 = number;
                    let _e242 = part_start;
                    let _e245 = part_7[2u];
                    phi_3457_ = ((_e241 - _e242) >= _e245);
                }
                let _e248 = phi_3457_;
                if _e248 {
                    let _e250 = part_7[2u];
                    let _e251 = part_start;
                    part_start = (_e251 + _e250);
                    let _e253 = is_small;
                    phi_3468_ = _e253;
                    if _e253 {
                        let _e255 = part_7[2u];
                        phi_3468_ = (_e255 != 0u);
                    }
                    let _e258 = phi_3468_;
                    let _e259 = part_start;
                    let _e260 = triangle_count;
                    let _e263 = before_parts;
                    let _e264 = place_4;
                    place_4 = (select(_e264, _e263, (_e258 && (_e259 == _e260))) + 3u);
                    let _e267 = place_4;
                    param_188 = _e267;
                    let _e268 = throng_heap((&param_188));
                    part_7 = _e268;
                    continue;
                } else {
                    break;
                }
            }
            let _e269 = is_small;
            let _e270 = number;
            let _e271 = triangle_count;
            is_outline = (_e269 && (_e270 >= _e271));
            let _e275 = part_7[3u];
            bucket = (_e275 & 7u);
            let _e277 = variant();
            let _e280 = bucket;
            let _e281 = last_bucket;
            let _e283 = (((_e277 & 256u) != 0u) && (_e280 > _e281));
            phi_3505_ = _e283;
            if _e283 {
                let _e285 = part_7[3u];
                phi_3505_ = ((_e285 & 16384u) != 0u);
            }
            let _e289 = phi_3505_;
            is_solid_only = _e289;
            let _e290 = number;
            let _e291 = end;
            let _e292 = (_e290 < _e291);
            phi_3526_ = _e292;
            if _e292 {
                let _e293 = is_outline;
                if _e293 {
                    let _e295 = part_7[3u];
                    local_20 = ((_e295 & 16u) != 0u);
                } else {
                    let _e298 = bucket;
                    let _e299 = last_bucket;
                    let _e301 = is_solid_only;
                    local_20 = ((_e298 <= _e299) || _e301);
                }
                let _e303 = local_20;
                phi_3526_ = _e303;
            }
            let _e305 = phi_3526_;
            if _e305 {
                let _e306 = number;
                let _e307 = part_start;
                let _e310 = part_7[1u];
                param_189 = _e310;
                param_190 = (_e306 - _e307);
                let _e311 = triangle_corners((&param_189), (&param_190));
                corners_2 = _e311;
                corner_2 = 0i;
                loop {
                    let _e312 = corner_2;
                    if (_e312 < 3i) {
                        let _e314 = corner_2;
                        let _e315 = to_clip;
                        let _e317 = part_7[0u];
                        let _e318 = corner_2;
                        let _e320 = corners_2[_e318];
                        let _e324 = throng_buffer_gvb.at[(_e317 + _e320)];
                        param_191 = _e324;
                        let _e325 = swelling_1;
                        param_192 = _e325;
                        let _e326 = throng_swollen((&param_191), (&param_192));
                        param_193 = (_e315 * vec4<f32>(_e326.x, _e326.y, _e326.z, 1f));
                        let _e332 = throng_flattened((&param_193));
                        clips_1[_e314] = _e332;
                        continue;
                    } else {
                        break;
                    }
                    continuing {
                        let _e334 = corner_2;
                        corner_2 = (_e334 + 1i);
                    }
                }
                let _e336 = is_outline;
                let _e337 = bucket;
                if (_e336 || (_e337 == 4u)) {
                    let _e340 = place_4;
                    param_194 = _e340;
                    let _e341 = throng_part((&param_194));
                    whole = _e341;
                    corner_3 = 0i;
                    loop {
                        let _e342 = corner_3;
                        if (_e342 < 3i) {
                            let _e344 = corner_3;
                            let _e345 = instance_5;
                            param_195 = _e345;
                            let _e346 = whole;
                            param_196 = _e346;
                            let _e348 = corners_2[_e344];
                            param_197 = _e348;
                            let _e349 = throng_vertex((&param_195), (&param_196), (&param_197));
                            vertex_5 = _e349;
                            let _e350 = is_outline;
                            if _e350 {
                                let _e351 = corner_3;
                                let _e352 = whole;
                                param_198 = _e352;
                                let _e354 = corners_2[_e351];
                                param_199 = _e354;
                                let _e355 = vertex_5;
                                param_200 = _e355;
                                let _e356 = instance_5;
                                param_201 = _e356;
                                let _e357 = outline_position((&param_198), (&param_199), (&param_200), (&param_201));
                                local_21 = _e357;
                            } else {
                                let _e359 = vertex_5.position;
                                param_202 = _e359;
                                let _e360 = instance_5;
                                param_203 = _e360;
                                let _e361 = lifted_face((&param_202), (&param_203));
                                local_21 = _e361;
                            }
                            let _e362 = local_21;
                            moved_1 = _e362;
                            let _e363 = corner_3;
                            let _e364 = moved_1;
                            let _e365 = throng_to_clip(_e364);
                            clips_1[_e363] = _e365;
                            continue;
                        } else {
                            break;
                        }
                        continuing {
                            let _e367 = corner_3;
                            corner_3 = (_e367 + 1i);
                        }
                    }
                }
                let _e369 = is_depth_only;
                phi_3641_ = _e369;
                if !(_e369) {
                    let _e372 = part_7[3u];
                    let _e375 = bucket;
                    phi_3641_ = (((_e372 & 8u) != 0u) && (_e375 != 4u));
                }
                let _e379 = phi_3641_;
                has_back = _e379;
                let _e380 = is_outline;
                if _e380 {
                    local_22 = 2u;
                } else {
                    let _e381 = has_back;
                    local_22 = select(1u, 3u, _e381);
                }
                let _e383 = local_22;
                sides_1 = _e383;
                let _e384 = bucket;
                if (_e384 < 2u) {
                    local_23 = 0u;
                } else {
                    let _e386 = is_outline;
                    local_23 = select(1u, 2u, _e386);
                }
                let _e388 = local_23;
                alpha_3 = _e388;
                let _e389 = is_solid_only;
                if _e389 {
                    alpha_3 = 3u;
                }
                let _e390 = index_7;
                let _e392 = throng_view.triangle_bits;
                let _e395 = number;
                let _e397 = clips_1;
                param_204 = _e397;
                let _e398 = corners_2;
                param_205 = _e398;
                let _e399 = place_4;
                param_206 = _e399;
                param_207 = ((_e390 << bitcast<u32>(_e392)) | _e395);
                let _e400 = alpha_3;
                param_208 = _e400;
                let _e401 = sides_1;
                param_209 = _e401;
                let _e402 = turn_2;
                param_210 = _e402;
                list_triangle((&param_204), (&param_205), (&param_206), (&param_207), (&param_208), (&param_209), (&param_210));
            }
            workgroupBarrier();
            let _e403 = turn_2;
            let _e405 = atomicLoad((&counts[_e403]));
            param_211 = _e405;
            fill_listed((&param_211));
            let _e406 = turn_2;
            turn_2 = (_e406 ^ 1u);
            let _e409 = gl_LocalInvocationID_1[0u];
            if (_e409 == 0u) {
                let _e411 = turn_2;
                atomicStore((&counts[_e411]), 0u);
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e413 = groups;
            let _e415 = first_1;
            first_1 = (_e415 + (_e413 * 64u));
        }
    }
    return;
}

@compute @workgroup_size(64, 1, 1)
fn main(@builtin(local_invocation_id) gl_LocalInvocationID: vec3<u32>, @builtin(num_workgroups) gl_NumWorkGroups: vec3<u32>, @builtin(workgroup_id) gl_WorkGroupID: vec3<u32>) {
    gl_LocalInvocationID_1 = gl_LocalInvocationID;
    gl_NumWorkGroups_1 = gl_NumWorkGroups;
    gl_WorkGroupID_1 = gl_WorkGroupID;
    main_1();
}
