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

struct ThrongShaded {
    lit: vec3<f32>,
    shadowed: vec3<f32>,
    diffuse: vec3<f32>,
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

struct FragmentOutput {
    @location(1) member: vec4<f32>,
    @location(2) member_1: vec4<f32>,
    @location(3) member_2: u32,
    @location(4) member_3: vec4<f32>,
    @location(0) member_4: vec4<f32>,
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
var<private> uv_3: vec2<f32>;
var<private> uv_at_centre_1: vec2<f32>;
var<private> second_uv_1: vec2<f32>;
var<private> second_uv_at_centre_1: vec2<f32>;
var<private> vertex_color_1: vec4<f32>;
var<private> tint_and_opacity_1: vec4<f32>;
var<private> gl_FragCoord_1: vec4<f32>;
var<private> normal_output: vec4<f32>;
var<private> albedo_output: vec4<f32>;
var<private> id_output: u32;
var<private> motion_output: vec4<f32>;
var<private> color_output: vec4<f32>;
var<private> draw_words_1: vec4<u32>;
var<private> surface_position_1: vec3<f32>;
var<private> earlier_position_1: vec3<f32>;
@group(0) @binding(2)
var shadow_maps: texture_2d_array<f32>;
var<private> vertex_normal_1: vec3<f32>;
var<private> vertex_tangent_1: vec4<f32>;

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn write_outputs(normal: ptr<function, vec3<f32>>, albedo: ptr<function, vec3<f32>>, slot: ptr<function, u32>, motion: ptr<function, vec2<f32>>) {
    var param: u32;
    var local: vec3<f32>;

    param = 32u;
    let _e15 = throng_view_is((&param));
    if _e15 {
        let _e16 = (*normal);
        local = (vec3(0.5f) + (_e16 * 0.5f));
    } else {
        let _e20 = (*normal);
        local = _e20;
    }
    let _e21 = local;
    normal_output = vec4<f32>(_e21.x, _e21.y, _e21.z, 1f);
    let _e26 = (*albedo);
    albedo_output = vec4<f32>(_e26.x, _e26.y, _e26.z, 1f);
    let _e31 = (*slot);
    id_output = (_e31 + 1u);
    let _e33 = (*motion);
    motion_output = vec4<f32>(_e33.x, _e33.y, 0f, 0f);
    return;
}

fn screen_motion(position: ptr<function, vec3<f32>>, previous: ptr<function, vec3<f32>>) -> vec2<f32> {
    var param_1: u32;
    var now: vec4<f32>;
    var before: vec4<f32>;

    param_1 = 256u;
    let _e14 = throng_view_is((&param_1));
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
    var param_2: vec4<f32>;
    var rest: vec4<u32>;

    let _e11 = (*index);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_2 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_2));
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

fn variant() -> u32 {
    return VARIANT;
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

fn for_target(light_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_3: u32;
    var param_4: vec3<f32>;

    param_3 = 128u;
    let _e5 = throng_view_is((&param_3));
    if !(_e5) {
        let _e7 = (*light_1);
        return _e7;
    }
    let _e8 = (*light_1);
    param_4 = min(_e8, vec3(1f));
    let _e11 = throng_encode_srgb((&param_4));
    return _e11;
}

fn write_fragment(light_2: ptr<function, vec3<f32>>, alpha: ptr<function, f32>, normal_1: ptr<function, vec3<f32>>, albedo_1: ptr<function, vec3<f32>>) {
    var param_5: vec3<f32>;
    var slot_1: u32;
    var param_6: u32;
    var param_7: vec3<f32>;
    var param_8: vec3<f32>;
    var param_9: vec3<f32>;
    var param_10: vec3<f32>;
    var param_11: u32;
    var param_12: vec2<f32>;

    let _e21 = (*light_2);
    param_5 = _e21;
    let _e22 = for_target((&param_5));
    let _e23 = (*alpha);
    let _e24 = (_e22 * _e23);
    let _e25 = (*alpha);
    color_output = vec4<f32>(_e24.x, _e24.y, _e24.z, _e25);
    let _e30 = variant();
    if ((_e30 & 1024u) != 0u) {
        let _e34 = draw_words_1[2u];
        slot_1 = _e34;
        let _e36 = draw_words_1[0u];
        if (_e36 < 2147483648u) {
            let _e38 = slot_1;
            param_6 = _e38;
            let _e39 = throng_instance((&param_6));
            slot_1 = _e39.slot;
        }
        let _e41 = surface_position_1;
        param_7 = _e41;
        let _e42 = earlier_position_1;
        param_8 = _e42;
        let _e43 = screen_motion((&param_7), (&param_8));
        let _e44 = (*normal_1);
        param_9 = _e44;
        let _e45 = (*albedo_1);
        param_10 = _e45;
        let _e46 = slot_1;
        param_11 = _e46;
        param_12 = _e43;
        write_outputs((&param_9), (&param_10), (&param_11), (&param_12));
    }
    return;
}

fn filtered(map: texture_2d_array<f32>, cascade: ptr<function, u32>, place_1: ptr<function, vec3<f32>>) -> f32 {
    var area: vec4<i32>;
    var size: vec2<i32>;
    var local_1: vec2<i32>;
    var texel: vec2<f32>;
    var corner: i32;
    var nearby: vec2<i32>;
    var depths: vec4<f32>;
    var is_lit: vec4<f32>;
    var local_2: vec4<f32>;
    var rows: vec2<f32>;

    let _e22 = (*cascade);
    let _e25 = throng_view.shadow_areas[_e22];
    area = bitcast<vec4<i32>>(_e25);
    let _e28 = area[2u];
    if (_e28 == 0i) {
        let _e30 = textureDimensions(map, 0i);
        local_1 = vec2<i32>(_e30).xy;
    } else {
        let _e33 = area;
        local_1 = _e33.zw;
    }
    let _e35 = local_1;
    size = _e35;
    let _e36 = (*place_1);
    let _e41 = size;
    texel = (((vec2(0.5f) + (_e36.xy * 0.5f)) * vec2<f32>(_e41)) - vec2(0.5f));
    corner = 0i;
    loop {
        let _e46 = corner;
        if (_e46 < 4i) {
            let _e48 = area;
            let _e50 = texel;
            let _e53 = corner;
            let _e55 = corner;
            let _e60 = size;
            nearby = (_e48.xy + clamp((vec2<i32>(floor(_e50)) + vec2<i32>((_e53 & 1i), (_e55 >> bitcast<u32>(1i)))), vec2<i32>(0i, 0i), (_e60 - vec2(1i))));
            let _e65 = corner;
            let _e66 = nearby;
            let _e67 = (*cascade);
            let _e70 = throng_view.shadow_layers[_e67];
            let _e74 = vec3<i32>(_e66.x, _e66.y, bitcast<i32>(_e70));
            let _e80 = textureLoad(map, vec2<i32>(_e74.x, _e74.y), i32(_e74.z), 0i);
            depths[_e65] = _e80.x;
            continue;
        } else {
            break;
        }
        continuing {
            let _e83 = corner;
            corner = (_e83 + 1i);
        }
    }
    let _e86 = throng_view.reversed_cascades;
    let _e87 = (*cascade);
    if (((_e86 >> bitcast<u32>(_e87)) & 1u) != 0u) {
        let _e92 = depths;
        let _e94 = (*place_1)[2u];
        local_2 = step(_e92, vec4(_e94));
    } else {
        let _e98 = (*place_1)[2u];
        let _e100 = depths;
        local_2 = step(vec4(_e98), _e100);
    }
    let _e102 = local_2;
    is_lit = _e102;
    let _e103 = is_lit;
    let _e105 = is_lit;
    let _e108 = texel[0u];
    rows = mix(_e103.xz, _e105.yw, vec2(fract(_e108)));
    let _e113 = rows[0u];
    let _e115 = rows[1u];
    let _e117 = texel[1u];
    return mix(_e113, _e115, fract(_e117));
}

fn saturate_(value: ptr<function, f32>) -> f32 {
    let _e3 = (*value);
    return clamp(_e3, 0f, 1f);
}

fn add_cascade(map_1: texture_2d_array<f32>, cascade_1: ptr<function, u32>, position_1: ptr<function, vec3<f32>>, lit: ptr<function, f32>, left: ptr<function, f32>) {
    var clip: vec4<f32>;
    var place_2: vec3<f32>;
    var share: f32;
    var local_3: f32;
    var param_13: f32;
    var param_14: u32;
    var param_15: vec3<f32>;
    var phi_2079_: bool;

    let _e21 = (*cascade_1);
    let _e23 = throng_view.cascades;
    let _e25 = (*left);
    if ((_e21 >= _e23) || (_e25 == 0f)) {
        return;
    }
    let _e28 = (*cascade_1);
    let _e31 = throng_view.to_shadow_clip[_e28];
    let _e32 = (*position_1);
    let _e34 = throng_view.light_direction;
    let _e35 = (*cascade_1);
    let _e38 = throng_view.shadow_biases[_e35];
    let _e40 = (_e32 + (_e34 * _e38));
    clip = (_e31 * vec4<f32>(_e40.x, _e40.y, _e40.z, 1f));
    let _e46 = clip;
    let _e49 = clip[3u];
    place_2 = (_e46.xyz / vec3(_e49));
    let _e53 = clip[3u];
    let _e54 = (_e53 > 0f);
    phi_2079_ = _e54;
    if _e54 {
        let _e55 = place_2;
        phi_2079_ = all((abs((_e55 - vec3<f32>(0f, 0f, 0.5f))) < vec3<f32>(1f, 1f, 0.5f)));
    }
    let _e61 = phi_2079_;
    if !(_e61) {
        return;
    }
    let _e63 = (*cascade_1);
    let _e66 = throng_view.cascades;
    if ((_e63 + 1u) == _e66) {
        local_3 = 1f;
    } else {
        let _e69 = place_2[0u];
        let _e72 = place_2[1u];
        param_13 = ((1f - max(abs(_e69), abs(_e72))) / 0.1f);
        let _e77 = saturate_((&param_13));
        local_3 = _e77;
    }
    let _e78 = local_3;
    share = _e78;
    let _e79 = (*left);
    let _e80 = share;
    let _e82 = (*cascade_1);
    param_14 = _e82;
    let _e83 = place_2;
    param_15 = _e83;
    let _e84 = filtered(map_1, (&param_14), (&param_15));
    let _e86 = (*lit);
    (*lit) = (_e86 + ((_e79 * _e80) * _e84));
    let _e88 = share;
    let _e90 = (*left);
    (*left) = (_e90 * (1f - _e88));
    return;
}

fn under_shadow_map(shaded: ptr<function, ThrongShaded>, position_2: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_16: u32;
    var lit_1: f32;
    var left_1: f32;
    var param_17: u32;
    var param_18: vec3<f32>;
    var param_19: f32;
    var param_20: f32;
    var param_21: u32;
    var param_22: vec3<f32>;
    var param_23: f32;
    var param_24: f32;
    var param_25: u32;
    var param_26: vec3<f32>;
    var param_27: f32;
    var param_28: f32;
    var param_29: u32;
    var param_30: vec3<f32>;
    var param_31: f32;
    var param_32: f32;

    param_16 = 16u;
    let _e30 = throng_view_is((&param_16));
    if !(_e30) {
        let _e33 = (*shaded).lit;
        return _e33;
    }
    lit_1 = 0f;
    left_1 = 1f;
    param_17 = 0u;
    let _e34 = (*position_2);
    param_18 = _e34;
    let _e35 = lit_1;
    param_19 = _e35;
    let _e36 = left_1;
    param_20 = _e36;
    add_cascade(shadow_maps, (&param_17), (&param_18), (&param_19), (&param_20));
    let _e37 = param_19;
    lit_1 = _e37;
    let _e38 = param_20;
    left_1 = _e38;
    let _e39 = variant();
    if ((_e39 & 512u) != 0u) {
        param_21 = 1u;
        let _e42 = (*position_2);
        param_22 = _e42;
        let _e43 = lit_1;
        param_23 = _e43;
        let _e44 = left_1;
        param_24 = _e44;
        add_cascade(shadow_maps, (&param_21), (&param_22), (&param_23), (&param_24));
        let _e45 = param_23;
        lit_1 = _e45;
        let _e46 = param_24;
        left_1 = _e46;
        param_25 = 2u;
        let _e47 = (*position_2);
        param_26 = _e47;
        let _e48 = lit_1;
        param_27 = _e48;
        let _e49 = left_1;
        param_28 = _e49;
        add_cascade(shadow_maps, (&param_25), (&param_26), (&param_27), (&param_28));
        let _e50 = param_27;
        lit_1 = _e50;
        let _e51 = param_28;
        left_1 = _e51;
        param_29 = 3u;
        let _e52 = (*position_2);
        param_30 = _e52;
        let _e53 = lit_1;
        param_31 = _e53;
        let _e54 = left_1;
        param_32 = _e54;
        add_cascade(shadow_maps, (&param_29), (&param_30), (&param_31), (&param_32));
        let _e55 = param_31;
        lit_1 = _e55;
        let _e56 = param_32;
        left_1 = _e56;
    }
    let _e58 = (*shaded).shadowed;
    let _e60 = (*shaded).lit;
    let _e61 = lit_1;
    let _e62 = left_1;
    return mix(_e58, _e60, vec3((_e61 + _e62)));
}

fn throng_host_light(shaded_1: ThrongShaded, normal_2: vec3<f32>, position_3: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    var param_33: ThrongShaded;
    var param_34: vec3<f32>;

    param_33 = shaded_1;
    param_34 = position_3;
    let _e4 = under_shadow_map((&param_33), (&param_34));
    return _e4;
}

fn under_host(shaded_2: ptr<function, ThrongShaded>, normal_3: ptr<function, vec3<f32>>, position_4: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e4 = (*shaded_2);
    let _e5 = (*normal_3);
    let _e6 = (*position_4);
    let _e7 = gl_FragCoord_1;
    let _e9 = throng_host_light(_e4, _e5, _e6, _e7.xy);
    return _e9;
}

fn unlit(color: ptr<function, vec3<f32>>) -> ThrongShaded {
    let _e2 = (*color);
    return ThrongShaded(_e2, _e2, vec3<f32>(0f, 0f, 0f));
}

fn fogged(color_1: ptr<function, vec3<f32>>, position_5: ptr<function, vec3<f32>>) -> vec3<f32> {
    var depth: f32;
    var clear: f32;
    var param_35: f32;

    let _e8 = (*position_5);
    let _e11 = throng_view.fog_start;
    depth = max((length(_e8) - _e11), 0f);
    let _e14 = depth;
    let _e16 = throng_view.fog_slope;
    param_35 = (1f - (_e14 * _e16));
    let _e19 = saturate_((&param_35));
    let _e20 = depth;
    let _e23 = throng_view.fog_density;
    clear = (_e19 * exp((-(_e20) * _e23)));
    let _e28 = throng_view.fog_color;
    let _e29 = (*color_1);
    let _e30 = clear;
    return mix(_e28, _e29, vec3(_e30));
}

fn throng_has_extra(material: ptr<function, ThrongMaterial>, flag_1: ptr<function, u32>) -> bool {
    var phi_344_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_344_ = _e6;
    if _e6 {
        let _e8 = (*material).flags;
        let _e9 = (*flag_1);
        phi_344_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_344_;
    return _e13;
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_36: u32;

    let _e2 = (*quad_1);
    param_36 = _e2;
    let _e3 = throng_heap((&param_36));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_has_appearance(appearance: ptr<function, u32>) -> bool {
    let _e3 = variant();
    let _e6 = (*appearance);
    return (((_e3 & 512u) != 0u) && (_e6 != 0u));
}

fn throng_highlight_pixels(appearance_1: ptr<function, u32>) -> f32 {
    var param_37: u32;
    var local_4: f32;
    var param_38: u32;

    let _e5 = (*appearance_1);
    param_37 = _e5;
    let _e6 = throng_has_appearance((&param_37));
    if _e6 {
        let _e7 = (*appearance_1);
        param_38 = _e7;
        let _e8 = throng_heap_floats((&param_38));
        local_4 = _e8.x;
    } else {
        local_4 = 0f;
    }
    let _e10 = local_4;
    return _e10;
}

fn outline_light(material_1: ptr<function, ThrongMaterial>, color_2: ptr<function, vec3<f32>>, position_6: ptr<function, vec3<f32>>, appearance_2: ptr<function, u32>) -> vec3<f32> {
    var param_39: u32;
    var param_40: ThrongMaterial;
    var param_41: u32;
    var local_5: vec3<f32>;
    var param_42: vec3<f32>;
    var param_43: vec3<f32>;

    let _e13 = (*appearance_2);
    param_39 = _e13;
    let _e14 = throng_highlight_pixels((&param_39));
    if (_e14 > 0f) {
        let _e16 = (*color_2);
        return _e16;
    }
    let _e17 = (*material_1);
    param_40 = _e17;
    param_41 = 8u;
    let _e18 = throng_has_extra((&param_40), (&param_41));
    if _e18 {
        let _e19 = (*color_2);
        local_5 = _e19;
    } else {
        let _e20 = (*color_2);
        let _e22 = throng_view.light_color;
        local_5 = (_e20 * _e22);
    }
    let _e24 = local_5;
    param_42 = _e24;
    let _e25 = (*position_6);
    param_43 = _e25;
    let _e26 = fogged((&param_42), (&param_43));
    return _e26;
}

fn unit_or_zero(vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e2 = (*vector);
    let _e3 = (*vector);
    let _e4 = (*vector);
    return (_e2 * inverseSqrt(max(dot(_e3, _e4), 0.00000000000000000001f)));
}

fn throng_factor(material_2: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_44: u32;

    let _e4 = (*material_2).place;
    let _e5 = (*factor);
    param_44 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_44));
    return _e7;
}

fn throng_highlight(appearance_3: ptr<function, u32>) -> vec4<f32> {
    var param_45: u32;

    let _e3 = (*appearance_3);
    param_45 = (_e3 - 1u);
    let _e5 = throng_heap_floats((&param_45));
    return _e5;
}

fn outline_color(material_3: ptr<function, ThrongMaterial>, albedo_2: ptr<function, vec3<f32>>, appearance_4: ptr<function, u32>) -> vec3<f32> {
    var param_46: u32;
    var param_47: u32;
    var param_48: ThrongMaterial;
    var param_49: u32;
    var outline: vec4<f32>;
    var param_50: ThrongMaterial;
    var param_51: u32;

    let _e16 = (*appearance_4);
    param_46 = _e16;
    let _e17 = throng_highlight_pixels((&param_46));
    if (_e17 > 0f) {
        let _e19 = (*appearance_4);
        param_47 = _e19;
        let _e20 = throng_highlight((&param_47));
        return _e20.xyz;
    }
    let _e22 = (*material_3);
    param_48 = _e22;
    param_49 = 8u;
    let _e23 = throng_has_extra((&param_48), (&param_49));
    if !(_e23) {
        let _e26 = throng_view.outline_brightness;
        let _e27 = (*albedo_2);
        let _e29 = (*albedo_2);
        return ((_e27 * _e26) * _e29);
    }
    let _e31 = (*material_3);
    param_50 = _e31;
    param_51 = 32u;
    let _e32 = throng_factor((&param_50), (&param_51));
    outline = _e32;
    let _e33 = outline;
    let _e35 = (*albedo_2);
    let _e37 = throng_view.light_color;
    let _e40 = outline[3u];
    return (_e33.xyz * mix(vec3<f32>(1f, 1f, 1f), (_e35 * _e37), vec3(_e40)));
}

fn is_dithered_out(opacity: ptr<function, f32>, pixel_1: ptr<function, vec2<u32>>) -> bool {
    var rank: u32;
    var indexable: array<u32, 2>;
    var local_6: u32;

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
        local_6 = (16u - _e37);
    } else {
        let _e39 = rank;
        local_6 = (_e39 + 1u);
    }
    let _e41 = local_6;
    return (abs(_e33) < (f32(_e41) / 17f));
}

fn is_faded_out() -> bool {
    var param_52: f32;
    var param_53: vec2<u32>;

    let _e6 = gl_FragCoord_1;
    let _e10 = throng_view.origin;
    let _e13 = tint_and_opacity_1[3u];
    param_52 = _e13;
    param_53 = (vec2<u32>(_e6.xy) - _e10);
    let _e14 = is_dithered_out((&param_52), (&param_53));
    return _e14;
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
    var phi_640_: bool;

    let _e21 = (*bits);
    let _e22 = (*bits);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_640_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits);
        phi_640_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_640_;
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

fn throng_mip(material_4: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_54: u32;

    let _e10 = (*material_4).place;
    let _e12 = (*map_2);
    param_54 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_54));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn throng_has_map(material_5: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>) -> bool {
    let _e5 = (*material_5).maps;
    let _e6 = (*map_3);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_6: ptr<function, ThrongMaterial>, map_4: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_55: ThrongMaterial;
    var param_56: u32;
    var matrix: vec4<f32>;
    var param_57: u32;
    var rest_1: vec4<u32>;
    var param_58: u32;
    var array_1: u32;
    var local_7: u32;
    var is_second: bool;
    var param_59: ThrongMaterial;
    var param_60: u32;
    var moved: vec2<f32>;
    var local_8: vec2<f32>;
    var mip_2: f32;
    var local_9: f32;
    var param_61: ThrongMaterial;
    var param_62: u32;
    var param_63: f32;
    var param_64: u32;
    var param_65: vec2<f32>;
    var param_66: f32;
    var param_67: u32;
    var param_68: vec3<f32>;
    var param_69: f32;
    var phi_761_: bool;
    var phi_819_: bool;

    let _e37 = (*material_6);
    param_55 = _e37;
    let _e38 = (*map_4);
    param_56 = _e38;
    let _e39 = throng_has_map((&param_55), (&param_56));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_6).place;
    let _e44 = (*map_4);
    param_57 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_57));
    matrix = _e47;
    let _e49 = (*material_6).place;
    let _e51 = (*map_4);
    param_58 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_58));
    rest_1 = _e54;
    let _e55 = variant();
    if ((_e55 & 256u) != 0u) {
        let _e59 = rest_1[3u];
        local_7 = ((_e59 >> bitcast<u32>(16u)) & 15u);
    } else {
        let _e64 = rest_1[3u];
        local_7 = (_e64 >> bitcast<u32>(16u));
    }
    let _e67 = local_7;
    array_1 = _e67;
    let _e68 = variant();
    let _e71 = array_1;
    if (((_e68 & 256u) != 0u) && (_e71 == 15u)) {
        let _e74 = matrix;
        return _e74;
    }
    let _e75 = variant();
    let _e77 = ((_e75 & 256u) != 0u);
    phi_761_ = _e77;
    if _e77 {
        let _e78 = (*map_4);
        let _e80 = (*material_6);
        param_59 = _e80;
        param_60 = (16u + _e78);
        let _e81 = throng_has_map((&param_59), (&param_60));
        phi_761_ = _e81;
    }
    let _e83 = phi_761_;
    is_second = _e83;
    let _e84 = matrix;
    let _e85 = _e84.xy;
    let _e86 = matrix;
    let _e87 = _e86.zw;
    let _e95 = is_second;
    if _e95 {
        let _e97 = (*spot).second_uv;
        local_8 = _e97;
    } else {
        let _e99 = (*spot).uv;
        local_8 = _e99;
    }
    let _e100 = local_8;
    let _e102 = rest_1;
    moved = ((mat2x2<f32>(vec2<f32>(_e85.x, _e85.y), vec2<f32>(_e87.x, _e87.y)) * _e100) + bitcast<vec2<f32>>(_e102.xy));
    let _e106 = is_second;
    if _e106 {
        let _e108 = (*spot).second_uv_area;
        local_9 = _e108;
    } else {
        let _e110 = (*spot).uv_area;
        local_9 = _e110;
    }
    let _e111 = (*material_6);
    param_61 = _e111;
    let _e112 = (*map_4);
    param_62 = _e112;
    let _e113 = local_9;
    param_63 = _e113;
    let _e114 = throng_mip((&param_61), (&param_62), (&param_63));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_819_ = _e117;
    if _e117 {
        let _e119 = rest_1[3u];
        phi_819_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_819_;
    if _e124 {
        let _e126 = rest_1[3u];
        param_64 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_65 = _e129;
        let _e130 = mip_2;
        param_66 = _e130;
        throng_resample((&param_64), (&param_65), (&param_66));
        let _e131 = param_65;
        moved = _e131;
        let _e132 = param_66;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest_1[3u];
    let _e141 = array_1;
    param_67 = _e141;
    param_68 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_69 = _e142;
    let _e143 = throng_sample_array((&param_67), (&param_68), (&param_69));
    return _e143;
}

fn throng_sample_data(material_7: ptr<function, ThrongMaterial>, map_5: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel_1: vec4<f32>;
    var param_70: ThrongMaterial;
    var param_71: u32;
    var param_72: ThrongSpot;
    var param_73: vec3<f32>;

    let _e9 = (*material_7);
    param_70 = _e9;
    let _e10 = (*map_5);
    param_71 = _e10;
    let _e11 = (*spot_1);
    param_72 = _e11;
    let _e12 = throng_sample((&param_70), (&param_71), (&param_72));
    texel_1 = _e12;
    let _e13 = texel_1;
    param_73 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_73));
    let _e17 = texel_1[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_cel_color(material_8: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec4<f32> {
    var color_3: vec4<f32>;
    var param_74: ThrongMaterial;
    var param_75: u32;
    var param_76: ThrongSpot;
    var param_77: u32;
    var param_78: ThrongMaterial;
    var param_79: u32;
    var transmission: f32;
    var param_80: ThrongMaterial;
    var param_81: u32;
    var param_82: ThrongMaterial;
    var param_83: u32;
    var param_84: ThrongSpot;
    var phi_1015_: bool;

    let _e23 = (*material_8);
    param_74 = _e23;
    param_75 = 0u;
    let _e24 = (*spot_2);
    param_76 = _e24;
    let _e25 = throng_sample((&param_74), (&param_75), (&param_76));
    let _e26 = (*tint);
    let _e28 = (*material_8).place;
    param_77 = (_e28 + 1u);
    let _e30 = throng_heap_floats((&param_77));
    color_3 = (_e25 * vec4<f32>(_e26.x, _e26.y, _e26.z, _e30.w));
    let _e37 = variant();
    let _e39 = ((_e37 & 256u) != 0u);
    phi_1015_ = _e39;
    if _e39 {
        let _e40 = (*material_8);
        param_78 = _e40;
        param_79 = 4u;
        let _e41 = throng_has_map((&param_78), (&param_79));
        phi_1015_ = _e41;
    }
    let _e43 = phi_1015_;
    if _e43 {
        let _e44 = (*material_8);
        param_80 = _e44;
        param_81 = 35u;
        let _e45 = throng_factor((&param_80), (&param_81));
        transmission = _e45.x;
        let _e47 = transmission;
        let _e48 = (*material_8);
        param_82 = _e48;
        param_83 = 4u;
        let _e49 = (*spot_2);
        param_84 = _e49;
        let _e50 = throng_sample_data((&param_82), (&param_83), (&param_84));
        let _e55 = color_3[3u];
        color_3[3u] = (_e55 * (1f - (_e47 * _e50.x)));
    }
    let _e58 = color_3;
    let _e60 = (*spot_2).color;
    return (_e58 * _e60);
}

fn throng_spot(uv_2: ptr<function, vec2<f32>>, uv_area_1: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_2);
    let _e4 = (*uv_area_1);
    let _e5 = (*uv_2);
    let _e6 = (*uv_area_1);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn throng_painted_color(material_9: ptr<function, ThrongMaterial>, tint_1: ptr<function, vec3<f32>>, appearance_5: ptr<function, u32>, spot_3: ptr<function, ThrongSpot>) -> vec4<f32> {
    var print: vec4<f32>;
    var param_85: u32;
    var keys: vec4<u32>;
    var param_86: u32;
    var colors: mat3x3<f32>;
    var shares: vec3<f32>;
    var print_color: vec3<f32>;
    var cell: f32;
    var entry: u32;
    var param_87: u32;
    var words: vec4<u32>;
    var param_88: u32;
    var value_1: vec3<f32>;
    var matches: vec3<f32>;
    var param_89: ThrongMaterial;
    var param_90: u32;
    var local_10: vec3<f32>;
    var param_91: ThrongMaterial;
    var param_92: u32;
    var param_93: ThrongSpot;
    var columns: vec4<f32>;
    var param_94: ThrongMaterial;
    var param_95: u32;
    var rest_2: vec4<f32>;
    var param_96: ThrongMaterial;
    var param_97: u32;
    var matrix_1: mat2x2<f32>;
    var is_second_1: bool;
    var param_98: ThrongMaterial;
    var param_99: u32;
    var within: vec2<f32>;
    var local_11: vec2<f32>;
    var grid: vec2<f32>;
    var row: f32;
    var area_1: f32;
    var local_12: f32;
    var param_100: vec2<f32>;
    var param_101: f32;
    var param_102: ThrongMaterial;
    var param_103: u32;
    var param_104: ThrongSpot;
    var color_4: vec4<f32>;
    var param_105: ThrongMaterial;
    var param_106: vec3<f32>;
    var param_107: ThrongSpot;
    var local_13: vec4<f32>;
    var phi_1087_: bool;
    var phi_1293_: bool;
    var phi_1303_: bool;

    print = vec4<f32>(0f, 0f, 0f, 0f);
    let _e72 = (*appearance_5);
    param_85 = _e72;
    let _e73 = throng_has_appearance((&param_85));
    phi_1087_ = _e73;
    if _e73 {
        let _e75 = (*material_9).flags;
        phi_1087_ = ((_e75 & 32u) != 0u);
    }
    let _e79 = phi_1087_;
    if _e79 {
        let _e81 = (*material_9).place;
        param_86 = (_e81 + 36u);
        let _e83 = throng_heap((&param_86));
        keys = _e83;
        colors = mat3x3<f32>(vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f), vec3<f32>(0f, 0f, 0f));
        shares = vec3<f32>(0f, 0f, 0f);
        print_color = vec3<f32>(1f, 1f, 1f);
        cell = -1f;
        let _e84 = (*appearance_5);
        param_87 = _e84;
        let _e85 = throng_heap((&param_87));
        entry = _e85.z;
        loop {
            let _e87 = entry;
            if (_e87 > 0u) {
                let _e89 = (*appearance_5);
                let _e90 = entry;
                param_88 = (_e89 + _e90);
                let _e92 = throng_heap((&param_88));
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
        let _e158 = (*material_9);
        param_89 = _e158;
        param_90 = 11u;
        let _e159 = throng_has_map((&param_89), (&param_90));
        if _e159 {
            let _e160 = (*material_9);
            param_91 = _e160;
            param_92 = 11u;
            let _e161 = (*spot_3);
            param_93 = _e161;
            let _e162 = throng_sample_data((&param_91), (&param_92), (&param_93));
            local_10 = _e162.xyz;
        } else {
            local_10 = vec3<f32>(1f, 0f, 0f);
        }
        let _e164 = local_10;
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
        param_94 = _e186;
        param_95 = 37u;
        let _e187 = throng_factor((&param_94), (&param_95));
        columns = _e187;
        let _e188 = (*material_9);
        param_96 = _e188;
        param_97 = 38u;
        let _e189 = throng_factor((&param_96), (&param_97));
        rest_2 = _e189;
        let _e190 = columns;
        let _e191 = _e190.xy;
        let _e192 = columns;
        let _e193 = _e192.zw;
        matrix_1 = mat2x2<f32>(vec2<f32>(_e191.x, _e191.y), vec2<f32>(_e193.x, _e193.y));
        let _e201 = (*material_9);
        param_98 = _e201;
        param_99 = 28u;
        let _e202 = throng_has_map((&param_98), (&param_99));
        is_second_1 = _e202;
        let _e203 = matrix_1;
        let _e204 = is_second_1;
        if _e204 {
            let _e206 = (*spot_3).second_uv;
            local_11 = _e206;
        } else {
            let _e208 = (*spot_3).uv;
            local_11 = _e208;
        }
        let _e209 = local_11;
        let _e211 = rest_2;
        within = ((_e203 * _e209) + _e211.xy);
        let _e214 = rest_2;
        grid = _e214.zw;
        let _e216 = cell;
        let _e217 = (_e216 >= 0f);
        phi_1293_ = _e217;
        if _e217 {
            let _e218 = cell;
            let _e220 = grid[0u];
            let _e222 = grid[1u];
            phi_1293_ = (_e218 < (_e220 * _e222));
        }
        let _e226 = phi_1293_;
        phi_1303_ = _e226;
        if _e226 {
            let _e227 = within;
            let _e228 = within;
            phi_1303_ = all((_e227 == clamp(_e228, vec2(0f), vec2(1f))));
        }
        let _e235 = phi_1303_;
        if _e235 {
            let _e236 = cell;
            let _e239 = grid[0u];
            row = floor(((_e236 + 0.5f) / _e239));
            let _e242 = is_second_1;
            if _e242 {
                let _e244 = (*spot_3).second_uv_area;
                local_12 = _e244;
            } else {
                let _e246 = (*spot_3).uv_area;
                local_12 = _e246;
            }
            let _e247 = local_12;
            let _e248 = matrix_1;
            let _e253 = grid[0u];
            let _e255 = grid[1u];
            area_1 = ((_e247 * abs(determinant(_e248))) / (_e253 * _e255));
            let _e258 = cell;
            let _e259 = row;
            let _e261 = grid[0u];
            let _e264 = row;
            let _e266 = within;
            let _e268 = grid;
            param_100 = ((vec2<f32>((_e258 - (_e259 * _e261)), _e264) + _e266) / _e268);
            let _e270 = area_1;
            param_101 = _e270;
            let _e271 = throng_spot((&param_100), (&param_101));
            let _e272 = (*material_9);
            param_102 = _e272;
            param_103 = 12u;
            param_104 = _e271;
            let _e273 = throng_sample((&param_102), (&param_103), (&param_104));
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
    param_105 = _e284;
    let _e285 = (*tint_1);
    param_106 = _e285;
    let _e286 = (*spot_3);
    param_107 = _e286;
    let _e287 = throng_cel_color((&param_105), (&param_106), (&param_107));
    color_4 = _e287;
    let _e288 = variant();
    if ((_e288 & 512u) != 0u) {
        let _e291 = color_4;
        let _e293 = print;
        let _e296 = print[3u];
        let _e298 = mix(_e291.xyz, _e293.xyz, vec3(_e296));
        let _e300 = color_4[3u];
        local_13 = vec4<f32>(_e298.x, _e298.y, _e298.z, _e300);
    } else {
        let _e305 = color_4;
        local_13 = _e305;
    }
    let _e306 = local_13;
    return _e306;
}

fn throng_animated(material_10: ptr<function, ThrongMaterial>, spot_4: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_108: ThrongMaterial;
    var param_109: u32;
    var share_1: f32;
    var param_110: ThrongMaterial;
    var param_111: u32;
    var local_14: f32;
    var param_112: ThrongMaterial;
    var param_113: u32;
    var param_114: ThrongSpot;
    var motion_1: vec3<f32>;
    var param_115: ThrongMaterial;
    var param_116: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_10);
    param_108 = _e26;
    param_109 = 16u;
    let _e27 = throng_has_extra((&param_108), (&param_109));
    if !(_e27) {
        let _e29 = (*spot_4);
        return _e29;
    }
    let _e30 = (*material_10);
    param_110 = _e30;
    param_111 = 10u;
    let _e31 = throng_has_map((&param_110), (&param_111));
    if _e31 {
        let _e32 = (*material_10);
        param_112 = _e32;
        param_113 = 10u;
        let _e33 = (*spot_4);
        param_114 = _e33;
        let _e34 = throng_sample_data((&param_112), (&param_113), (&param_114));
        local_14 = _e34.z;
    } else {
        local_14 = 1f;
    }
    let _e36 = local_14;
    share_1 = _e36;
    let _e37 = (*material_10);
    param_115 = _e37;
    param_116 = 34u;
    let _e38 = throng_factor((&param_115), (&param_116));
    let _e41 = throng_view.time;
    let _e42 = share_1;
    motion_1 = (_e38.xyz * (_e41 * _e42));
    let _e46 = motion_1[2u];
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
    let _e66 = (*spot_4).uv;
    let _e67 = motion_1;
    (*spot_4).uv = ((_e64 * ((_e66 + _e67.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e76 = turn;
    let _e78 = (*spot_4).second_uv;
    let _e79 = motion_1;
    (*spot_4).second_uv = ((_e76 * ((_e78 + _e79.xy) - vec2(0.5f))) + vec2(0.5f));
    let _e88 = (*spot_4);
    return _e88;
}

fn pixel_area(at_centre: ptr<function, vec2<f32>>) -> f32 {
    let _e1 = (*at_centre);
    let _e2 = dpdx(_e1);
    let _e3 = (*at_centre);
    let _e4 = dpdy(_e3);
    return abs(determinant(mat2x2<f32>(vec2<f32>(_e2.x, _e2.y), vec2<f32>(_e4.x, _e4.y))));
}

fn pixel_spot(material_11: ptr<function, ThrongMaterial>) -> ThrongSpot {
    var param_117: vec2<f32>;
    var param_118: vec2<f32>;
    var param_119: f32;
    var param_120: vec2<f32>;
    var param_121: vec2<f32>;
    var param_122: ThrongMaterial;
    var param_123: ThrongSpot;

    let _e15 = variant();
    if !(((_e15 & 256u) != 0u)) {
        let _e19 = uv_at_centre_1;
        param_117 = _e19;
        let _e20 = pixel_area((&param_117));
        let _e21 = uv_3;
        param_118 = _e21;
        param_119 = _e20;
        let _e22 = throng_spot((&param_118), (&param_119));
        return _e22;
    }
    let _e23 = uv_3;
    let _e24 = uv_at_centre_1;
    param_120 = _e24;
    let _e25 = pixel_area((&param_120));
    let _e26 = second_uv_1;
    let _e27 = second_uv_at_centre_1;
    param_121 = _e27;
    let _e28 = pixel_area((&param_121));
    let _e29 = vertex_color_1;
    let _e31 = (*material_11);
    param_122 = _e31;
    param_123 = ThrongSpot(_e23, _e25, _e26, _e28, _e29);
    let _e32 = throng_animated((&param_122), (&param_123));
    return _e32;
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_3: u32;
    var header: vec4<u32>;
    var param_124: u32;

    let _e10 = (*marked_place);
    place_3 = (_e10 & 2147483647u);
    let _e12 = place_3;
    param_124 = _e12;
    let _e13 = throng_heap((&param_124));
    header = _e13;
    let _e14 = place_3;
    let _e15 = (*marked_place);
    if (_e14 != _e15) {
        let _e18 = header[0u];
        header[0u] = (_e18 & 4294967286u);
    }
    let _e21 = place_3;
    let _e23 = header[0u];
    let _e25 = header[1u];
    let _e27 = header[2u];
    let _e30 = header[3u];
    let _e34 = header[3u];
    return ThrongMaterial(_e21, _e23, _e25, bitcast<f32>(_e27), ((_e30 & 1u) != 0u), _e34);
}

fn main_1() {
    var material_12: ThrongMaterial;
    var param_125: u32;
    var albedo_3: vec4<f32>;
    var param_126: ThrongMaterial;
    var param_127: ThrongMaterial;
    var param_128: vec3<f32>;
    var param_129: u32;
    var param_130: ThrongSpot;
    var color_5: vec3<f32>;
    var param_131: ThrongMaterial;
    var param_132: vec3<f32>;
    var param_133: u32;
    var normal_4: vec3<f32>;
    var param_134: vec3<f32>;
    var light_3: vec3<f32>;
    var param_135: ThrongMaterial;
    var param_136: vec3<f32>;
    var param_137: vec3<f32>;
    var param_138: u32;
    var local_15: vec3<f32>;
    var param_139: vec3<f32>;
    var param_140: ThrongShaded;
    var param_141: vec3<f32>;
    var param_142: vec3<f32>;
    var param_143: vec3<f32>;
    var param_144: f32;
    var param_145: vec3<f32>;
    var param_146: vec3<f32>;
    var phi_2229_: bool;
    var phi_2234_: bool;

    let _e39 = draw_words_1[0u];
    param_125 = _e39;
    let _e40 = throng_material((&param_125));
    material_12 = _e40;
    let _e41 = material_12;
    param_126 = _e41;
    let _e42 = pixel_spot((&param_126));
    let _e43 = material_12;
    param_127 = _e43;
    let _e44 = tint_and_opacity_1;
    param_128 = _e44.xyz;
    let _e47 = draw_words_1[3u];
    param_129 = _e47;
    param_130 = _e42;
    let _e48 = throng_painted_color((&param_127), (&param_128), (&param_129), (&param_130));
    albedo_3 = _e48;
    let _e50 = material_12.cutoff;
    let _e51 = (_e50 >= 0f);
    phi_2229_ = _e51;
    if _e51 {
        let _e53 = albedo_3[3u];
        phi_2229_ = (_e53 < 0.5f);
    }
    let _e56 = phi_2229_;
    phi_2234_ = _e56;
    if !(_e56) {
        let _e58 = is_faded_out();
        phi_2234_ = _e58;
    }
    let _e60 = phi_2234_;
    if _e60 {
        discard;
    }
    let _e61 = material_12;
    param_131 = _e61;
    let _e62 = albedo_3;
    param_132 = _e62.xyz;
    let _e65 = draw_words_1[3u];
    param_133 = _e65;
    let _e66 = outline_color((&param_131), (&param_132), (&param_133));
    color_5 = _e66;
    let _e67 = vertex_normal_1;
    param_134 = _e67;
    let _e68 = unit_or_zero((&param_134));
    normal_4 = _e68;
    let _e69 = material_12;
    param_135 = _e69;
    let _e70 = color_5;
    param_136 = _e70;
    let _e71 = surface_position_1;
    param_137 = _e71;
    let _e73 = draw_words_1[3u];
    param_138 = _e73;
    let _e74 = outline_light((&param_135), (&param_136), (&param_137), (&param_138));
    light_3 = _e74;
    let _e75 = variant();
    if ((_e75 & 2048u) != 0u) {
        let _e78 = light_3;
        param_139 = _e78;
        let _e79 = unlit((&param_139));
        param_140 = _e79;
        let _e80 = normal_4;
        param_141 = _e80;
        let _e81 = surface_position_1;
        param_142 = _e81;
        let _e82 = under_host((&param_140), (&param_141), (&param_142));
        local_15 = _e82;
    } else {
        let _e83 = light_3;
        local_15 = _e83;
    }
    let _e84 = local_15;
    param_143 = _e84;
    param_144 = 1f;
    let _e85 = normal_4;
    param_145 = _e85;
    let _e86 = color_5;
    param_146 = _e86;
    write_fragment((&param_143), (&param_144), (&param_145), (&param_146));
    return;
}

@fragment
fn main(@location(3) @interpolate(perspective, centroid) uv: vec2<f32>, @location(4) uv_at_centre: vec2<f32>, @location(8) @interpolate(perspective, centroid) second_uv: vec2<f32>, @location(9) second_uv_at_centre: vec2<f32>, @location(7) @interpolate(perspective, centroid) vertex_color: vec4<f32>, @location(5) @interpolate(flat) tint_and_opacity: vec4<f32>, @builtin(position) gl_FragCoord: vec4<f32>, @location(6) @interpolate(flat) draw_words: vec4<u32>, @location(0) @interpolate(perspective, centroid) surface_position: vec3<f32>, @location(10) @interpolate(perspective, centroid) earlier_position: vec3<f32>, @location(1) @interpolate(perspective, centroid) vertex_normal: vec3<f32>, @location(2) @interpolate(perspective, centroid) vertex_tangent: vec4<f32>) -> FragmentOutput {
    uv_3 = uv;
    uv_at_centre_1 = uv_at_centre;
    second_uv_1 = second_uv;
    second_uv_at_centre_1 = second_uv_at_centre;
    vertex_color_1 = vertex_color;
    tint_and_opacity_1 = tint_and_opacity;
    gl_FragCoord_1 = gl_FragCoord;
    draw_words_1 = draw_words;
    surface_position_1 = surface_position;
    earlier_position_1 = earlier_position;
    vertex_normal_1 = vertex_normal;
    vertex_tangent_1 = vertex_tangent;
    main_1();
    let _e29 = normal_output;
    let _e30 = albedo_output;
    let _e31 = id_output;
    let _e32 = motion_output;
    let _e33 = color_output;
    return FragmentOutput(_e29, _e30, _e31, _e32, _e33);
}
