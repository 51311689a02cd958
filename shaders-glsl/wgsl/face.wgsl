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

struct ThrongBuffer_lights {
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
@group(0) @binding(9)
var<storage> throng_buffer_lights: ThrongBuffer_lights;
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
var<private> gl_SampleID_1: i32;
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
    var phi_2328_: bool;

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
    phi_2328_ = _e54;
    if _e54 {
        let _e55 = place_2;
        phi_2328_ = all((abs((_e55 - vec3<f32>(0f, 0f, 0.5f))) < vec3<f32>(1f, 1f, 0.5f)));
    }
    let _e61 = phi_2328_;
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

fn fogged(color: ptr<function, vec3<f32>>, position_5: ptr<function, vec3<f32>>) -> vec3<f32> {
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
    let _e29 = (*color);
    let _e30 = clear;
    return mix(_e28, _e29, vec3(_e30));
}

fn unlit(color_1: ptr<function, vec3<f32>>) -> ThrongShaded {
    let _e2 = (*color_1);
    return ThrongShaded(_e2, _e2, vec3<f32>(0f, 0f, 0f));
}

fn throng_flattened(clip_1: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_36: u32;
    var local_4: f32;
    var param_37: u32;
    var local_5: f32;

    param_36 = 2u;
    let _e10 = throng_view_is((&param_36));
    if _e10 {
        let _e12 = (*clip_1)[2u];
        let _e14 = (*clip_1)[3u];
        local_4 = min(_e12, _e14);
    } else {
        let _e17 = (*clip_1)[2u];
        local_4 = max(_e17, 0f);
    }
    let _e19 = local_4;
    kept = _e19;
    let _e20 = (*clip_1);
    let _e21 = _e20.xy;
    param_37 = 512u;
    let _e22 = throng_view_is((&param_37));
    if _e22 {
        let _e23 = kept;
        local_5 = _e23;
    } else {
        let _e25 = (*clip_1)[2u];
        local_5 = _e25;
    }
    let _e26 = local_5;
    let _e28 = (*clip_1)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
}

fn throng_to_clip(position_6: vec3<f32>) -> vec4<f32> {
    var param_38: vec4<f32>;

    let _e5 = throng_view.to_clip;
    param_38 = (_e5 * vec4<f32>(position_6.x, position_6.y, position_6.z, 1f));
    let _e11 = throng_flattened((&param_38));
    return _e11;
}

fn metres_per_pixel(position_7: ptr<function, vec3<f32>>) -> f32 {
    let _e3 = (*position_7);
    let _e4 = throng_to_clip(_e3);
    let _e8 = throng_view.pixels_per_unit;
    return (max(_e4.w, 0.000001f) / _e8);
}

fn unit_or_zero(vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e2 = (*vector);
    let _e3 = (*vector);
    let _e4 = (*vector);
    return (_e2 * inverseSqrt(max(dot(_e3, _e4), 0.00000000000000000001f)));
}

fn towards_eye(position_8: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_39: vec3<f32>;
    var param_40: u32;

    let _e6 = throng_view.forward;
    let _e8 = (*position_8);
    param_39 = -(_e8);
    let _e10 = unit_or_zero((&param_39));
    param_40 = 1u;
    let _e11 = throng_view_is((&param_40));
    return select(-(_e6), _e10, vec3(_e11));
}

fn hologram(color_2: ptr<function, vec3<f32>>, normal_4: ptr<function, vec3<f32>>, position_9: ptr<function, vec3<f32>>, instance: ptr<function, u32>) -> vec3<f32> {
    var edge: f32;
    var param_41: vec3<f32>;
    var height: f32;
    var param_42: u32;
    var line: f32;
    var param_43: vec3<f32>;
    var param_44: f32;

    let _e22 = (*normal_4);
    let _e23 = (*position_9);
    param_41 = _e23;
    let _e24 = towards_eye((&param_41));
    edge = (1f - abs(dot(_e22, _e24)));
    let _e29 = (*position_9)[1u];
    let _e30 = (*instance);
    param_42 = _e30;
    let _e31 = throng_instance((&param_42));
    height = (_e29 - _e31.position.y);
    let _e35 = height;
    let _e38 = throng_view.time;
    line = (abs(((2f * fract(((16f * _e35) - fract(_e38)))) - 1f)) - 0.5f);
    let _e46 = (*color_2);
    let _e47 = edge;
    let _e49 = edge;
    let _e52 = line;
    let _e54 = (*position_9);
    param_43 = _e54;
    let _e55 = metres_per_pixel((&param_43));
    param_44 = (1.5f - (48f * _e55));
    let _e58 = saturate_((&param_44));
    return (_e46 * ((0.16f + ((1.1f * _e47) * _e49)) + ((0.2f * _e52) * _e58)));
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_45: u32;

    let _e2 = (*quad_1);
    param_45 = _e2;
    let _e3 = throng_heap((&param_45));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_highlight(appearance: ptr<function, u32>) -> vec4<f32> {
    var param_46: u32;

    let _e3 = (*appearance);
    param_46 = (_e3 - 1u);
    let _e5 = throng_heap_floats((&param_46));
    return _e5;
}

fn throng_has_appearance(appearance_1: ptr<function, u32>) -> bool {
    let _e3 = variant();
    let _e6 = (*appearance_1);
    return (((_e3 & 512u) != 0u) && (_e6 != 0u));
}

fn other_lights(normal_5: ptr<function, vec3<f32>>, position_10: ptr<function, vec3<f32>>, threshold: ptr<function, f32>, slope: ptr<function, f32>) -> vec3<f32> {
    var total: vec3<f32>;
    var count: u32;
    var clip_2: vec4<f32>;
    var cell: vec2<u32>;
    var slice: u32;
    var masks: vec3<u32>;
    var word: u32;
    var bits: u32;
    var first: u32;
    var place_3: vec4<f32>;
    var color_3: vec4<f32>;
    var direction: vec4<f32>;
    var offset: vec3<f32>;
    var squared: f32;
    var reach: f32;
    var towards: vec3<f32>;
    var cone: f32;
    var in_shade: f32;

    let _e45 = throng_view.ground_light;
    let _e47 = throng_view.sky_light;
    let _e49 = (*normal_5)[1u];
    total = mix(_e45, _e47, vec3((0.5f + (0.5f * _e49))));
    let _e55 = throng_view.light_words;
    count = _e55;
    let _e56 = variant();
    let _e60 = count;
    if (!(((_e56 & 512u) != 0u)) || (_e60 == 0u)) {
        let _e63 = total;
        return _e63;
    }
    let _e64 = (*position_10);
    let _e65 = throng_to_clip(_e64);
    clip_2 = _e65;
    let _e66 = clip_2;
    let _e70 = clip_2[3u];
    cell = vec2<u32>(clamp(((vec2(0.5f) + ((_e66.xy * 0.5f) / vec2(_e70))) * 64f), vec2(0f), vec2(63f)));
    let _e80 = (*position_10);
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
                    place_3 = bitcast<vec4<f32>>(_e164);
                    let _e166 = first;
                    let _e170 = throng_buffer_lights.at[(_e166 + 1u)];
                    color_3 = bitcast<vec4<f32>>(_e170);
                    let _e172 = first;
                    let _e176 = throng_buffer_lights.at[(_e172 + 2u)];
                    direction = bitcast<vec4<f32>>(_e176);
                    let _e178 = place_3;
                    let _e180 = (*position_10);
                    offset = (_e178.xyz - _e180);
                    let _e182 = offset;
                    let _e183 = offset;
                    squared = dot(_e182, _e183);
                    let _e185 = squared;
                    let _e187 = place_3[3u];
                    reach = (_e185 * _e187);
                    let _e189 = offset;
                    let _e190 = squared;
                    towards = (_e189 * inverseSqrt(max(_e190, 0.00000000000000000001f)));
                    let _e195 = direction[3u];
                    let _e196 = towards;
                    let _e197 = direction;
                    let _e201 = color_3[3u];
                    cone = clamp((_e195 - (dot(_e196, _e197.xyz) * _e201)), 0f, 1f);
                    let _e205 = (*threshold);
                    let _e207 = (*normal_5);
                    let _e208 = towards;
                    let _e212 = (*slope);
                    in_shade = clamp((((_e205 - 0.5f) - (0.5f * dot(_e207, _e208))) * _e212), 0f, 1f);
                    let _e215 = color_3;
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

fn finished(shaded_3: ptr<function, ThrongShaded>, shade_step: ptr<function, vec2<f32>>, normal_6: ptr<function, vec3<f32>>, position_11: ptr<function, vec3<f32>>, who: ptr<function, vec2<u32>>) -> ThrongShaded {
    var added: vec3<f32>;
    var param_47: vec3<f32>;
    var param_48: vec3<f32>;
    var param_49: f32;
    var param_50: f32;
    var highlight: vec4<f32>;
    var param_51: u32;
    var param_52: u32;
    var param_53: u32;
    var param_54: vec3<f32>;
    var param_55: vec3<f32>;
    var param_56: vec3<f32>;
    var param_57: u32;
    var param_58: vec3<f32>;
    var param_59: vec3<f32>;
    var param_60: vec3<f32>;
    var param_61: vec3<f32>;
    var param_62: vec3<f32>;

    let _e30 = (*shaded_3).diffuse;
    let _e31 = (*normal_6);
    param_47 = _e31;
    let _e32 = (*position_11);
    param_48 = _e32;
    let _e34 = (*shade_step)[0u];
    param_49 = _e34;
    let _e36 = (*shade_step)[1u];
    param_50 = _e36;
    let _e37 = other_lights((&param_47), (&param_48), (&param_49), (&param_50));
    added = (_e30 * _e37);
    let _e40 = (*shaded_3).lit;
    let _e41 = added;
    let _e44 = (*shaded_3).shadowed;
    let _e45 = added;
    let _e48 = (*shaded_3).diffuse;
    (*shaded_3) = ThrongShaded((_e40 + _e41), (_e44 + _e45), _e48);
    highlight = vec4<f32>(0f, 0f, 0f, 0f);
    let _e51 = (*who)[1u];
    param_51 = _e51;
    let _e52 = throng_has_appearance((&param_51));
    if _e52 {
        let _e54 = (*who)[1u];
        param_52 = _e54;
        let _e55 = throng_highlight((&param_52));
        highlight = _e55;
        let _e57 = (*who)[1u];
        param_53 = _e57;
        let _e58 = throng_heap((&param_53));
        if (_e58.y != 0u) {
            let _e61 = highlight;
            param_54 = _e61.xyz;
            let _e63 = (*normal_6);
            param_55 = _e63;
            let _e64 = (*position_11);
            param_56 = _e64;
            let _e66 = (*who)[0u];
            param_57 = _e66;
            let _e67 = hologram((&param_54), (&param_55), (&param_56), (&param_57));
            param_58 = _e67;
            let _e68 = unlit((&param_58));
            (*shaded_3) = _e68;
        }
    }
    let _e70 = (*shaded_3).lit;
    param_59 = _e70;
    let _e71 = (*position_11);
    param_60 = _e71;
    let _e72 = fogged((&param_59), (&param_60));
    let _e74 = (*shaded_3).shadowed;
    param_61 = _e74;
    let _e75 = (*position_11);
    param_62 = _e75;
    let _e76 = fogged((&param_61), (&param_62));
    let _e78 = (*shaded_3).diffuse;
    let _e80 = highlight[3u];
    (*shaded_3) = ThrongShaded(_e72, _e76, (_e78 * (1f - _e80)));
    let _e84 = variant();
    if ((_e84 & 512u) != 0u) {
        let _e88 = (*shaded_3).lit;
        let _e89 = highlight;
        let _e92 = highlight[3u];
        let _e96 = (*shaded_3).shadowed;
        let _e97 = highlight;
        let _e100 = highlight[3u];
        let _e104 = (*shaded_3).diffuse;
        (*shaded_3) = ThrongShaded(mix(_e88, _e89.xyz, vec3(_e92)), mix(_e96, _e97.xyz, vec3(_e100)), _e104);
    }
    let _e106 = (*shaded_3);
    return _e106;
}

fn cel_step() -> vec2<f32> {
    let _e2 = throng_view.first_shade_threshold;
    let _e4 = throng_view.first_shade_slope;
    return vec2<f32>(_e2, _e4);
}

fn shade(albedo_2: ptr<function, vec3<f32>>, emission: ptr<function, vec3<f32>>, normal_7: ptr<function, vec3<f32>>, position_12: ptr<function, vec3<f32>>) -> ThrongShaded {
    var facing: f32;
    var deep: f32;
    var param_63: f32;
    var light_3: vec3<f32>;
    var dark: vec3<f32>;
    var grazing: f32;
    var param_64: vec3<f32>;
    var rim: vec3<f32>;
    var added_1: vec3<f32>;
    var param_65: f32;
    var in_light: f32;
    var param_66: f32;
    var in_shadow: f32;
    var param_67: f32;

    let _e24 = (*normal_7);
    let _e26 = throng_view.light_direction;
    facing = (0.5f + (0.5f * dot(_e24, _e26)));
    let _e31 = throng_view.second_shade_threshold;
    let _e32 = facing;
    let _e35 = throng_view.second_shade_slope;
    param_63 = ((_e31 - _e32) * _e35);
    let _e37 = saturate_((&param_63));
    deep = _e37;
    let _e38 = (*albedo_2);
    let _e40 = throng_view.light_color;
    light_3 = (_e38 * _e40);
    let _e42 = light_3;
    let _e44 = throng_view.first_shade_color;
    let _e46 = throng_view.second_shade_color;
    let _e47 = deep;
    dark = (_e42 * mix(_e44, _e46, vec3(_e47)));
    let _e51 = (*normal_7);
    let _e52 = (*position_12);
    param_64 = _e52;
    let _e53 = towards_eye((&param_64));
    let _e59 = throng_view.rim_power;
    grazing = pow(max((1f - abs(dot(_e51, _e53))), 0.000001f), _e59);
    let _e62 = throng_view.rim_color;
    let _e63 = (*albedo_2);
    let _e68 = throng_view.rim_tint;
    rim = (_e62 * mix(vec3<f32>(1f, 1f, 1f), min((_e63 * 4f), vec3(1f)), vec3(_e68)));
    let _e72 = (*emission);
    let _e73 = rim;
    let _e74 = grazing;
    let _e76 = throng_view.rim_threshold;
    let _e79 = throng_view.rim_slope;
    param_65 = ((_e74 - _e76) * _e79);
    let _e81 = saturate_((&param_65));
    added_1 = (_e72 + (_e73 * _e81));
    let _e85 = throng_view.first_shade_threshold;
    let _e86 = facing;
    let _e89 = throng_view.first_shade_slope;
    param_66 = ((_e85 - _e86) * _e89);
    let _e91 = saturate_((&param_66));
    in_light = _e91;
    let _e93 = throng_view.first_shade_threshold;
    let _e94 = facing;
    let _e98 = throng_view.first_shade_slope;
    param_67 = ((_e93 - (0.5f * _e94)) * _e98);
    let _e100 = saturate_((&param_67));
    in_shadow = _e100;
    let _e101 = light_3;
    let _e102 = dark;
    let _e103 = in_light;
    let _e106 = added_1;
    let _e108 = light_3;
    let _e109 = dark;
    let _e110 = in_shadow;
    let _e114 = throng_view.shadow_light;
    let _e116 = added_1;
    let _e118 = (*albedo_2);
    return ThrongShaded((mix(_e101, _e102, vec3(_e103)) + _e106), ((mix(_e108, _e109, vec3(_e110)) * _e114) + _e116), _e118);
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
    var param_68: f32;
    var param_69: vec2<u32>;

    let _e6 = gl_FragCoord_1;
    let _e10 = throng_view.origin;
    let _e13 = tint_and_opacity_1[3u];
    param_68 = _e13;
    param_69 = (vec2<u32>(_e6.xy) - _e10);
    let _e14 = is_dithered_out((&param_68), (&param_69));
    return _e14;
}

fn coverage_mask(coverage: ptr<function, f32>) -> u32 {
    let _e4 = (*coverage);
    let _e6 = throng_view.samples;
    return ((1u << bitcast<u32>(u32(((_e4 * f32(_e6)) + 0.5f)))) - 1u);
}

fn throng_mip(material: ptr<function, ThrongMaterial>, map_2: ptr<function, u32>, uv_area: ptr<function, f32>) -> f32 {
    var texels_per_uv_area: f32;
    var param_70: u32;

    let _e10 = (*material).place;
    let _e12 = (*map_2);
    param_70 = ((_e10 + 4u) + (2u * _e12));
    let _e15 = throng_heap_floats((&param_70));
    texels_per_uv_area = _e15.z;
    let _e17 = (*uv_area);
    let _e18 = texels_per_uv_area;
    return (0.5f * log2(max((_e17 * _e18), 0.000000000001f)));
}

fn face_coverage(material_1: ptr<function, ThrongMaterial>, alpha_1: ptr<function, f32>, uv_area_1: ptr<function, f32>) -> f32 {
    var texels_per_pixel: f32;
    var param_71: ThrongMaterial;
    var param_72: u32;
    var param_73: f32;
    var param_74: f32;

    let _e12 = (*material_1);
    param_71 = _e12;
    param_72 = 0u;
    let _e13 = (*uv_area_1);
    param_73 = _e13;
    let _e14 = throng_mip((&param_71), (&param_72), (&param_73));
    texels_per_pixel = exp2(_e14);
    let _e16 = (*alpha_1);
    let _e18 = texels_per_pixel;
    param_74 = (((_e16 - 0.5f) / clamp(_e18, 0.125f, 1f)) + 0.5f);
    let _e22 = saturate_((&param_74));
    return _e22;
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

fn throng_resample(bits_1: ptr<function, u32>, uv_1: ptr<function, vec2<f32>>, mip_1: ptr<function, f32>) {
    var wraps: vec2<u32>;
    var log_side: f32;
    var side: f32;
    var is_crisp: bool;
    var folded: vec2<f32>;
    var margin: f32;
    var phi_716_: bool;

    let _e21 = (*bits_1);
    let _e22 = (*bits_1);
    wraps = (vec2<u32>(_e21, (_e22 >> bitcast<u32>(2u))) & vec2(3u));
    let _e28 = (*bits_1);
    log_side = f32(((_e28 >> bitcast<u32>(4u)) & 15u));
    let _e33 = log_side;
    side = exp2(_e33);
    let _e35 = (*bits_1);
    let _e38 = ((_e35 >> bitcast<u32>(8u)) != 0u);
    phi_716_ = _e38;
    if _e38 {
        let _e39 = (*mip_1);
        let _e40 = (*bits_1);
        phi_716_ = (_e39 < f32((_e40 >> bitcast<u32>(8u))));
    }
    let _e46 = phi_716_;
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

fn throng_has_map(material_2: ptr<function, ThrongMaterial>, map_3: ptr<function, u32>) -> bool {
    let _e5 = (*material_2).maps;
    let _e6 = (*map_3);
    return ((_e5 & (1u << bitcast<u32>(_e6))) != 0u);
}

fn throng_sample(material_3: ptr<function, ThrongMaterial>, map_4: ptr<function, u32>, spot: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_75: ThrongMaterial;
    var param_76: u32;
    var matrix: vec4<f32>;
    var param_77: u32;
    var rest_1: vec4<u32>;
    var param_78: u32;
    var array_1: u32;
    var local_7: u32;
    var is_second: bool;
    var param_79: ThrongMaterial;
    var param_80: u32;
    var moved: vec2<f32>;
    var local_8: vec2<f32>;
    var mip_2: f32;
    var local_9: f32;
    var param_81: ThrongMaterial;
    var param_82: u32;
    var param_83: f32;
    var param_84: u32;
    var param_85: vec2<f32>;
    var param_86: f32;
    var param_87: u32;
    var param_88: vec3<f32>;
    var param_89: f32;
    var phi_836_: bool;
    var phi_894_: bool;

    let _e37 = (*material_3);
    param_75 = _e37;
    let _e38 = (*map_4);
    param_76 = _e38;
    let _e39 = throng_has_map((&param_75), (&param_76));
    if !(_e39) {
        return vec4<f32>(1f, 1f, 1f, 1f);
    }
    let _e42 = (*material_3).place;
    let _e44 = (*map_4);
    param_77 = ((_e42 + 3u) + (2u * _e44));
    let _e47 = throng_heap_floats((&param_77));
    matrix = _e47;
    let _e49 = (*material_3).place;
    let _e51 = (*map_4);
    param_78 = ((_e49 + 4u) + (2u * _e51));
    let _e54 = throng_heap((&param_78));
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
    phi_836_ = _e77;
    if _e77 {
        let _e78 = (*map_4);
        let _e80 = (*material_3);
        param_79 = _e80;
        param_80 = (16u + _e78);
        let _e81 = throng_has_map((&param_79), (&param_80));
        phi_836_ = _e81;
    }
    let _e83 = phi_836_;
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
    let _e111 = (*material_3);
    param_81 = _e111;
    let _e112 = (*map_4);
    param_82 = _e112;
    let _e113 = local_9;
    param_83 = _e113;
    let _e114 = throng_mip((&param_81), (&param_82), (&param_83));
    mip_2 = _e114;
    let _e115 = variant();
    let _e117 = ((_e115 & 256u) != 0u);
    phi_894_ = _e117;
    if _e117 {
        let _e119 = rest_1[3u];
        phi_894_ = ((_e119 >> bitcast<u32>(20u)) != 0u);
    }
    let _e124 = phi_894_;
    if _e124 {
        let _e126 = rest_1[3u];
        param_84 = (_e126 >> bitcast<u32>(20u));
        let _e129 = moved;
        param_85 = _e129;
        let _e130 = mip_2;
        param_86 = _e130;
        throng_resample((&param_84), (&param_85), (&param_86));
        let _e131 = param_85;
        moved = _e131;
        let _e132 = param_86;
        mip_2 = _e132;
    }
    let _e133 = moved;
    let _e135 = rest_1[3u];
    let _e141 = array_1;
    param_87 = _e141;
    param_88 = vec3<f32>(_e133.x, _e133.y, f32((_e135 & 65535u)));
    let _e142 = mip_2;
    param_89 = _e142;
    let _e143 = throng_sample_array((&param_87), (&param_88), (&param_89));
    return _e143;
}

fn throng_sample_data(material_4: ptr<function, ThrongMaterial>, map_5: ptr<function, u32>, spot_1: ptr<function, ThrongSpot>) -> vec4<f32> {
    var texel_1: vec4<f32>;
    var param_90: ThrongMaterial;
    var param_91: u32;
    var param_92: ThrongSpot;
    var param_93: vec3<f32>;

    let _e9 = (*material_4);
    param_90 = _e9;
    let _e10 = (*map_5);
    param_91 = _e10;
    let _e11 = (*spot_1);
    param_92 = _e11;
    let _e12 = throng_sample((&param_90), (&param_91), (&param_92));
    texel_1 = _e12;
    let _e13 = texel_1;
    param_93 = _e13.xyz;
    let _e15 = throng_encode_srgb((&param_93));
    let _e17 = texel_1[3u];
    return vec4<f32>(_e15.x, _e15.y, _e15.z, _e17);
}

fn throng_face_tint(material_5: ptr<function, ThrongMaterial>, tint: ptr<function, vec3<f32>>, spot_2: ptr<function, ThrongSpot>) -> vec3<f32> {
    var untinted: f32;
    var param_94: ThrongMaterial;
    var param_95: u32;
    var param_96: ThrongMaterial;
    var param_97: u32;
    var param_98: ThrongSpot;

    untinted = 0f;
    let _e12 = (*material_5);
    param_94 = _e12;
    param_95 = 1u;
    let _e13 = throng_has_map((&param_94), (&param_95));
    if _e13 {
        let _e14 = (*material_5);
        param_96 = _e14;
        param_97 = 1u;
        let _e15 = (*spot_2);
        param_98 = _e15;
        let _e16 = throng_sample_data((&param_96), (&param_97), (&param_98));
        untinted = _e16.x;
    }
    let _e18 = (*tint);
    let _e19 = untinted;
    return mix(_e18, vec3<f32>(1f, 1f, 1f), vec3(_e19));
}

fn throng_face_color(material_6: ptr<function, ThrongMaterial>, tint_1: ptr<function, vec3<f32>>, spot_3: ptr<function, ThrongSpot>) -> vec4<f32> {
    var param_99: ThrongMaterial;
    var param_100: u32;
    var param_101: ThrongSpot;
    var param_102: ThrongMaterial;
    var param_103: vec3<f32>;
    var param_104: ThrongSpot;

    let _e11 = (*material_6);
    param_99 = _e11;
    param_100 = 0u;
    let _e12 = (*spot_3);
    param_101 = _e12;
    let _e13 = throng_sample((&param_99), (&param_100), (&param_101));
    let _e14 = (*material_6);
    param_102 = _e14;
    let _e15 = (*tint_1);
    param_103 = _e15;
    let _e16 = (*spot_3);
    param_104 = _e16;
    let _e17 = throng_face_tint((&param_102), (&param_103), (&param_104));
    let _e24 = (*spot_3).color;
    return ((_e13 * vec4<f32>(_e17.x, _e17.y, _e17.z, 1f)) * _e24);
}

fn throng_factor(material_7: ptr<function, ThrongMaterial>, factor: ptr<function, u32>) -> vec4<f32> {
    var param_105: u32;

    let _e4 = (*material_7).place;
    let _e5 = (*factor);
    param_105 = (_e4 + _e5);
    let _e7 = throng_heap_floats((&param_105));
    return _e7;
}

fn throng_has_extra(material_8: ptr<function, ThrongMaterial>, flag_1: ptr<function, u32>) -> bool {
    var phi_420_: bool;

    let _e4 = variant();
    let _e6 = ((_e4 & 256u) != 0u);
    phi_420_ = _e6;
    if _e6 {
        let _e8 = (*material_8).flags;
        let _e9 = (*flag_1);
        phi_420_ = ((_e8 & _e9) != 0u);
    }
    let _e13 = phi_420_;
    return _e13;
}

fn throng_animated(material_9: ptr<function, ThrongMaterial>, spot_4: ptr<function, ThrongSpot>) -> ThrongSpot {
    var param_106: ThrongMaterial;
    var param_107: u32;
    var share_1: f32;
    var param_108: ThrongMaterial;
    var param_109: u32;
    var local_10: f32;
    var param_110: ThrongMaterial;
    var param_111: u32;
    var param_112: ThrongSpot;
    var motion_1: vec3<f32>;
    var param_113: ThrongMaterial;
    var param_114: u32;
    var angle: f32;
    var sine: f32;
    var cosine: f32;
    var turn: mat2x2<f32>;

    let _e26 = (*material_9);
    param_106 = _e26;
    param_107 = 16u;
    let _e27 = throng_has_extra((&param_106), (&param_107));
    if !(_e27) {
        let _e29 = (*spot_4);
        return _e29;
    }
    let _e30 = (*material_9);
    param_108 = _e30;
    param_109 = 10u;
    let _e31 = throng_has_map((&param_108), (&param_109));
    if _e31 {
        let _e32 = (*material_9);
        param_110 = _e32;
        param_111 = 10u;
        let _e33 = (*spot_4);
        param_112 = _e33;
        let _e34 = throng_sample_data((&param_110), (&param_111), (&param_112));
        local_10 = _e34.z;
    } else {
        local_10 = 1f;
    }
    let _e36 = local_10;
    share_1 = _e36;
    let _e37 = (*material_9);
    param_113 = _e37;
    param_114 = 34u;
    let _e38 = throng_factor((&param_113), (&param_114));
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

fn throng_spot(uv_2: ptr<function, vec2<f32>>, uv_area_2: ptr<function, f32>) -> ThrongSpot {
    let _e3 = (*uv_2);
    let _e4 = (*uv_area_2);
    let _e5 = (*uv_2);
    let _e6 = (*uv_area_2);
    return ThrongSpot(_e3, _e4, _e5, _e6, vec4<f32>(1f, 1f, 1f, 1f));
}

fn pixel_area(at_centre: ptr<function, vec2<f32>>) -> f32 {
    let _e1 = (*at_centre);
    let _e2 = dpdx(_e1);
    let _e3 = (*at_centre);
    let _e4 = dpdy(_e3);
    return abs(determinant(mat2x2<f32>(vec2<f32>(_e2.x, _e2.y), vec2<f32>(_e4.x, _e4.y))));
}

fn pixel_spot(material_10: ptr<function, ThrongMaterial>) -> ThrongSpot {
    var param_115: vec2<f32>;
    var param_116: vec2<f32>;
    var param_117: f32;
    var param_118: vec2<f32>;
    var param_119: vec2<f32>;
    var param_120: ThrongMaterial;
    var param_121: ThrongSpot;

    let _e15 = variant();
    if !(((_e15 & 256u) != 0u)) {
        let _e19 = uv_at_centre_1;
        param_115 = _e19;
        let _e20 = pixel_area((&param_115));
        let _e21 = uv_3;
        param_116 = _e21;
        param_117 = _e20;
        let _e22 = throng_spot((&param_116), (&param_117));
        return _e22;
    }
    let _e23 = uv_3;
    let _e24 = uv_at_centre_1;
    param_118 = _e24;
    let _e25 = pixel_area((&param_118));
    let _e26 = second_uv_1;
    let _e27 = second_uv_at_centre_1;
    param_119 = _e27;
    let _e28 = pixel_area((&param_119));
    let _e29 = vertex_color_1;
    let _e31 = (*material_10);
    param_120 = _e31;
    param_121 = ThrongSpot(_e23, _e25, _e26, _e28, _e29);
    let _e32 = throng_animated((&param_120), (&param_121));
    return _e32;
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_4: u32;
    var header: vec4<u32>;
    var param_122: u32;

    let _e10 = (*marked_place);
    place_4 = (_e10 & 2147483647u);
    let _e12 = place_4;
    param_122 = _e12;
    let _e13 = throng_heap((&param_122));
    header = _e13;
    let _e14 = place_4;
    let _e15 = (*marked_place);
    if (_e14 != _e15) {
        let _e18 = header[0u];
        header[0u] = (_e18 & 4294967286u);
    }
    let _e21 = place_4;
    let _e23 = header[0u];
    let _e25 = header[1u];
    let _e27 = header[2u];
    let _e30 = header[3u];
    let _e34 = header[3u];
    return ThrongMaterial(_e21, _e23, _e25, bitcast<f32>(_e27), ((_e30 & 1u) != 0u), _e34);
}

fn main_1() {
    var material_11: ThrongMaterial;
    var param_123: u32;
    var spot_5: ThrongSpot;
    var param_124: ThrongMaterial;
    var albedo_3: vec4<f32>;
    var param_125: ThrongMaterial;
    var param_126: vec3<f32>;
    var param_127: ThrongSpot;
    var coverage_1: f32;
    var param_128: ThrongMaterial;
    var param_129: f32;
    var param_130: f32;
    var param_131: f32;
    var param_132: f32;
    var normal_8: vec3<f32>;
    var param_133: vec3<f32>;
    var shaded_4: ThrongShaded;
    var param_134: vec3<f32>;
    var param_135: vec3<f32>;
    var param_136: vec3<f32>;
    var param_137: vec3<f32>;
    var param_138: ThrongShaded;
    var param_139: vec2<f32>;
    var param_140: vec3<f32>;
    var param_141: vec3<f32>;
    var param_142: vec2<u32>;
    var param_143: ThrongShaded;
    var param_144: vec3<f32>;
    var param_145: vec3<f32>;
    var param_146: vec3<f32>;
    var param_147: f32;
    var param_148: vec3<f32>;
    var param_149: vec3<f32>;
    var phi_2487_: bool;

    let _e44 = draw_words_1[0u];
    param_123 = _e44;
    let _e45 = throng_material((&param_123));
    material_11 = _e45;
    let _e46 = material_11;
    param_124 = _e46;
    let _e47 = pixel_spot((&param_124));
    spot_5 = _e47;
    let _e48 = material_11;
    param_125 = _e48;
    let _e49 = tint_and_opacity_1;
    param_126 = _e49.xyz;
    let _e51 = spot_5;
    param_127 = _e51;
    let _e52 = throng_face_color((&param_125), (&param_126), (&param_127));
    albedo_3 = _e52;
    let _e53 = material_11;
    param_128 = _e53;
    let _e55 = albedo_3[3u];
    param_129 = _e55;
    let _e57 = spot_5.uv_area;
    param_130 = _e57;
    let _e58 = face_coverage((&param_128), (&param_129), (&param_130));
    coverage_1 = _e58;
    let _e59 = coverage_1;
    param_131 = _e59;
    let _e60 = coverage_mask((&param_131));
    let _e61 = (_e60 == 0u);
    phi_2487_ = _e61;
    if !(_e61) {
        let _e63 = is_faded_out();
        phi_2487_ = _e63;
    }
    let _e65 = phi_2487_;
    if _e65 {
        discard;
    }
    let _e66 = coverage_1;
    param_132 = _e66;
    let _e67 = coverage_mask((&param_132));
    let _e68 = gl_SampleID_1;
    if (((_e67 >> bitcast<u32>(_e68)) & 1u) == 0u) {
        discard;
    }
    let _e73 = vertex_normal_1;
    param_133 = _e73;
    let _e74 = unit_or_zero((&param_133));
    normal_8 = _e74;
    let _e75 = albedo_3;
    param_134 = _e75.xyz;
    param_135 = vec3<f32>(0f, 0f, 0f);
    let _e77 = normal_8;
    param_136 = _e77;
    let _e78 = surface_position_1;
    param_137 = _e78;
    let _e79 = shade((&param_134), (&param_135), (&param_136), (&param_137));
    shaded_4 = _e79;
    let _e80 = cel_step();
    let _e81 = shaded_4;
    param_138 = _e81;
    param_139 = _e80;
    let _e82 = normal_8;
    param_140 = _e82;
    let _e83 = surface_position_1;
    param_141 = _e83;
    let _e84 = draw_words_1;
    param_142 = _e84.zw;
    let _e86 = finished((&param_138), (&param_139), (&param_140), (&param_141), (&param_142));
    shaded_4 = _e86;
    let _e87 = shaded_4;
    param_143 = _e87;
    let _e88 = normal_8;
    param_144 = _e88;
    let _e89 = surface_position_1;
    param_145 = _e89;
    let _e90 = under_host((&param_143), (&param_144), (&param_145));
    param_146 = _e90;
    param_147 = 1f;
    let _e91 = normal_8;
    param_148 = _e91;
    let _e92 = albedo_3;
    param_149 = _e92.xyz;
    write_fragment((&param_146), (&param_147), (&param_148), (&param_149));
    return;
}

@fragment
fn main(@location(3) @interpolate(perspective, centroid) uv: vec2<f32>, @location(4) uv_at_centre: vec2<f32>, @location(8) @interpolate(perspective, centroid) second_uv: vec2<f32>, @location(9) second_uv_at_centre: vec2<f32>, @location(7) @interpolate(perspective, centroid) vertex_color: vec4<f32>, @location(5) @interpolate(flat) tint_and_opacity: vec4<f32>, @builtin(position) gl_FragCoord: vec4<f32>, @location(6) @interpolate(flat) draw_words: vec4<u32>, @location(0) @interpolate(perspective, centroid) surface_position: vec3<f32>, @location(10) @interpolate(perspective, centroid) earlier_position: vec3<f32>, @builtin(sample_index) gl_SampleID: u32, @location(1) @interpolate(perspective, centroid) vertex_normal: vec3<f32>, @location(2) @interpolate(perspective, centroid) vertex_tangent: vec4<f32>) -> FragmentOutput {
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
    gl_SampleID_1 = i32(gl_SampleID);
    vertex_normal_1 = vertex_normal;
    vertex_tangent_1 = vertex_tangent;
    main_1();
    let _e32 = normal_output;
    let _e33 = albedo_output;
    let _e34 = id_output;
    let _e35 = motion_output;
    let _e36 = color_output;
    return FragmentOutput(_e32, _e33, _e34, _e35, _e36);
}
