// Generated from ../glsl by scripts/shaders.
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

struct ThrongBuffer_visibility {
    at: array<vec2<u32>>,
}

struct ThrongBuffer_shadowed_colors {
    at: array<u32>,
}

struct ThrongBuffer_outputs {
    at: array<vec4<u32>>,
}

struct FragmentOutput {
    @location(1) member: vec4<f32>,
    @location(2) member_1: vec4<f32>,
    @location(3) member_2: u32,
    @location(4) member_3: vec4<f32>,
    @builtin(frag_depth) member_4: f32,
    @location(0) member_5: vec4<f32>,
}

@id(1) override VARIANT: u32 = 1807u;

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
@group(0) @binding(2)
var shadow_maps: texture_2d_array<f32>;
var<private> gl_FragCoord_1: vec4<f32>;
var<private> normal_output: vec4<f32>;
var<private> albedo_output: vec4<f32>;
var<private> id_output: u32;
var<private> motion_output: vec4<f32>;
var<private> gl_SampleID_1: i32;
@group(0) @binding(12)
var<storage> throng_buffer_visibility: ThrongBuffer_visibility;
var<private> gl_FragDepth: f32 = 0f;
@group(0) @binding(13)
var<storage> throng_buffer_shadowed_colors: ThrongBuffer_shadowed_colors;
var<private> color_output: vec4<f32>;
@group(0) @binding(14)
var<storage> throng_buffer_outputs: ThrongBuffer_outputs;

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
    var param_1: u32;
    var param_2: vec3<f32>;

    param_1 = 128u;
    let _e5 = throng_view_is((&param_1));
    if !(_e5) {
        let _e7 = (*light_1);
        return _e7;
    }
    let _e8 = (*light_1);
    param_2 = min(_e8, vec3(1f));
    let _e11 = throng_encode_srgb((&param_2));
    return _e11;
}

fn variant() -> u32 {
    return VARIANT;
}

fn filtered(map: texture_2d_array<f32>, cascade: ptr<function, u32>, place: ptr<function, vec3<f32>>) -> f32 {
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
    let _e36 = (*place);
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
        let _e94 = (*place)[2u];
        local_2 = step(_e92, vec4(_e94));
    } else {
        let _e98 = (*place)[2u];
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

fn add_cascade(map_1: texture_2d_array<f32>, cascade_1: ptr<function, u32>, position: ptr<function, vec3<f32>>, lit: ptr<function, f32>, left: ptr<function, f32>) {
    var clip: vec4<f32>;
    var place_1: vec3<f32>;
    var share: f32;
    var local_3: f32;
    var param_3: f32;
    var param_4: u32;
    var param_5: vec3<f32>;
    var phi_421_: bool;

    let _e21 = (*cascade_1);
    let _e23 = throng_view.cascades;
    let _e25 = (*left);
    if ((_e21 >= _e23) || (_e25 == 0f)) {
        return;
    }
    let _e28 = (*cascade_1);
    let _e31 = throng_view.to_shadow_clip[_e28];
    let _e32 = (*position);
    let _e34 = throng_view.light_direction;
    let _e35 = (*cascade_1);
    let _e38 = throng_view.shadow_biases[_e35];
    let _e40 = (_e32 + (_e34 * _e38));
    clip = (_e31 * vec4<f32>(_e40.x, _e40.y, _e40.z, 1f));
    let _e46 = clip;
    let _e49 = clip[3u];
    place_1 = (_e46.xyz / vec3(_e49));
    let _e53 = clip[3u];
    let _e54 = (_e53 > 0f);
    phi_421_ = _e54;
    if _e54 {
        let _e55 = place_1;
        phi_421_ = all((abs((_e55 - vec3<f32>(0f, 0f, 0.5f))) < vec3<f32>(1f, 1f, 0.5f)));
    }
    let _e61 = phi_421_;
    if !(_e61) {
        return;
    }
    let _e63 = (*cascade_1);
    let _e66 = throng_view.cascades;
    if ((_e63 + 1u) == _e66) {
        local_3 = 1f;
    } else {
        let _e69 = place_1[0u];
        let _e72 = place_1[1u];
        param_3 = ((1f - max(abs(_e69), abs(_e72))) / 0.1f);
        let _e77 = saturate_((&param_3));
        local_3 = _e77;
    }
    let _e78 = local_3;
    share = _e78;
    let _e79 = (*left);
    let _e80 = share;
    let _e82 = (*cascade_1);
    param_4 = _e82;
    let _e83 = place_1;
    param_5 = _e83;
    let _e84 = filtered(map_1, (&param_4), (&param_5));
    let _e86 = (*lit);
    (*lit) = (_e86 + ((_e79 * _e80) * _e84));
    let _e88 = share;
    let _e90 = (*left);
    (*left) = (_e90 * (1f - _e88));
    return;
}

fn under_shadow_map(shaded: ptr<function, ThrongShaded>, position_1: ptr<function, vec3<f32>>) -> vec3<f32> {
    var param_6: u32;
    var lit_1: f32;
    var left_1: f32;
    var param_7: u32;
    var param_8: vec3<f32>;
    var param_9: f32;
    var param_10: f32;
    var param_11: u32;
    var param_12: vec3<f32>;
    var param_13: f32;
    var param_14: f32;
    var param_15: u32;
    var param_16: vec3<f32>;
    var param_17: f32;
    var param_18: f32;
    var param_19: u32;
    var param_20: vec3<f32>;
    var param_21: f32;
    var param_22: f32;

    param_6 = 16u;
    let _e30 = throng_view_is((&param_6));
    if !(_e30) {
        let _e33 = (*shaded).lit;
        return _e33;
    }
    lit_1 = 0f;
    left_1 = 1f;
    param_7 = 0u;
    let _e34 = (*position_1);
    param_8 = _e34;
    let _e35 = lit_1;
    param_9 = _e35;
    let _e36 = left_1;
    param_10 = _e36;
    add_cascade(shadow_maps, (&param_7), (&param_8), (&param_9), (&param_10));
    let _e37 = param_9;
    lit_1 = _e37;
    let _e38 = param_10;
    left_1 = _e38;
    let _e39 = variant();
    if ((_e39 & 512u) != 0u) {
        param_11 = 1u;
        let _e42 = (*position_1);
        param_12 = _e42;
        let _e43 = lit_1;
        param_13 = _e43;
        let _e44 = left_1;
        param_14 = _e44;
        add_cascade(shadow_maps, (&param_11), (&param_12), (&param_13), (&param_14));
        let _e45 = param_13;
        lit_1 = _e45;
        let _e46 = param_14;
        left_1 = _e46;
        param_15 = 2u;
        let _e47 = (*position_1);
        param_16 = _e47;
        let _e48 = lit_1;
        param_17 = _e48;
        let _e49 = left_1;
        param_18 = _e49;
        add_cascade(shadow_maps, (&param_15), (&param_16), (&param_17), (&param_18));
        let _e50 = param_17;
        lit_1 = _e50;
        let _e51 = param_18;
        left_1 = _e51;
        param_19 = 3u;
        let _e52 = (*position_1);
        param_20 = _e52;
        let _e53 = lit_1;
        param_21 = _e53;
        let _e54 = left_1;
        param_22 = _e54;
        add_cascade(shadow_maps, (&param_19), (&param_20), (&param_21), (&param_22));
        let _e55 = param_21;
        lit_1 = _e55;
        let _e56 = param_22;
        left_1 = _e56;
    }
    let _e58 = (*shaded).shadowed;
    let _e60 = (*shaded).lit;
    let _e61 = lit_1;
    let _e62 = left_1;
    return mix(_e58, _e60, vec3((_e61 + _e62)));
}

fn throng_host_light(shaded_1: ThrongShaded, normal_1: vec3<f32>, position_2: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    var param_23: ThrongShaded;
    var param_24: vec3<f32>;

    param_23 = shaded_1;
    param_24 = position_2;
    let _e4 = under_shadow_map((&param_23), (&param_24));
    return _e4;
}

fn under_host(shaded_2: ptr<function, ThrongShaded>, normal_2: ptr<function, vec3<f32>>, position_3: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e4 = (*shaded_2);
    let _e5 = (*normal_2);
    let _e6 = (*position_3);
    let _e7 = gl_FragCoord_1;
    let _e9 = throng_host_light(_e4, _e5, _e6, _e7.xy);
    return _e9;
}

fn throng_unpack_direction(bits: ptr<function, u32>) -> vec3<f32> {
    let _e5 = (*bits);
    let _e9 = (*bits);
    let _e13 = (*bits);
    return vec3<f32>((vec3<i32>(bitcast<i32>((_e5 << bitcast<u32>(22u))), bitcast<i32>((_e9 << bitcast<u32>(12u))), bitcast<i32>((_e13 << bitcast<u32>(2u)))) >> bitcast<vec3<u32>>(vec3(22i))));
}

fn unpack_color(bits_1: ptr<function, u32>) -> vec3<f32> {
    let _e6 = (*bits_1);
    let _e7 = (*bits_1);
    let _e10 = (*bits_1);
    let _e17 = (*bits_1);
    return (vec3<f32>((vec3<u32>(_e6, (_e7 >> bitcast<u32>(9u)), (_e10 >> bitcast<u32>(18u))) & vec3(511u))) * exp2((f32((_e17 >> bitcast<u32>(27u))) - 24f)));
}

fn flipped_unless_reversed(depth_bits: ptr<function, u32>) -> u32 {
    var param_25: u32;
    var local_4: u32;

    param_25 = 2u;
    let _e4 = throng_view_is((&param_25));
    if _e4 {
        let _e5 = (*depth_bits);
        local_4 = _e5;
    } else {
        let _e6 = (*depth_bits);
        local_4 = ~(_e6);
    }
    let _e8 = local_4;
    return _e8;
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
    var point: vec2<f32>;
    var index: u32;
    var param_26: vec2<u32>;
    var value_1: vec2<u32>;
    var depth: f32;
    var param_27: u32;
    var color: vec3<f32>;
    var param_28: u32;
    var first: u32;
    var local_5: u32;
    var shadowed: u32;
    var param_29: u32;
    var position_4: vec4<f32>;
    var shaded_3: ThrongShaded;
    var param_30: u32;
    var normal_3: vec3<f32>;
    var param_31: u32;
    var param_32: u32;
    var param_33: ThrongShaded;
    var param_34: vec3<f32>;
    var param_35: vec3<f32>;
    var param_36: vec3<f32>;
    var words: vec4<u32>;
    var param_37: u32;
    var param_38: u32;
    var param_39: vec3<f32>;
    var param_40: vec3<f32>;
    var param_41: u32;
    var param_42: vec2<f32>;
    var phi_657_: bool;
    var phi_678_: bool;

    let _e48 = gl_FragCoord_1;
    let _e51 = throng_view.origin;
    point = (_e48.xy - vec2<f32>(_e51));
    let _e54 = point;
    param_26 = vec2<u32>(_e54);
    let _e56 = first_sample_of((&param_26));
    let _e57 = gl_SampleID_1;
    let _e59 = visibility_samples();
    index = (_e56 + (bitcast<u32>(_e57) & (_e59 - 1u)));
    let _e63 = index;
    let _e66 = throng_buffer_visibility.at[_e63];
    value_1 = _e66;
    let _e68 = value_1[1u];
    if (_e68 == 0u) {
        discard;
    }
    let _e71 = value_1[1u];
    param_27 = _e71;
    let _e72 = flipped_unless_reversed((&param_27));
    depth = bitcast<f32>(_e72);
    let _e74 = depth;
    gl_FragDepth = _e74;
    let _e76 = value_1[0u];
    param_28 = _e76;
    let _e77 = unpack_color((&param_28));
    color = _e77;
    let _e78 = variant();
    if ((_e78 & 2048u) != 0u) {
        let _e81 = index;
        local_5 = (3u * _e81);
    } else {
        let _e83 = index;
        local_5 = _e83;
    }
    let _e84 = local_5;
    first = _e84;
    let _e86 = value_1[0u];
    shadowed = _e86;
    let _e87 = variant();
    let _e89 = ((_e87 & 2048u) != 0u);
    phi_657_ = _e89;
    if !(_e89) {
        param_29 = 16u;
        let _e91 = throng_view_is((&param_29));
        phi_657_ = _e91;
    }
    let _e93 = phi_657_;
    if _e93 {
        let _e94 = first;
        let _e97 = throng_buffer_shadowed_colors.at[_e94];
        shadowed = _e97;
    }
    let _e98 = variant();
    let _e100 = ((_e98 & 2048u) != 0u);
    phi_678_ = _e100;
    if !(_e100) {
        let _e102 = shadowed;
        let _e104 = value_1[0u];
        phi_678_ = (_e102 != _e104);
    }
    let _e107 = phi_678_;
    if _e107 {
        let _e109 = throng_view.from_clip;
        let _e110 = point;
        let _e113 = throng_view.size;
        let _e117 = (((_e110 * 2f) / vec2<f32>(_e113)) - vec2(1f));
        let _e118 = depth;
        position_4 = (_e109 * vec4<f32>(_e117.x, _e117.y, _e118, 1f));
        let _e123 = color;
        let _e124 = shadowed;
        param_30 = _e124;
        let _e125 = unpack_color((&param_30));
        shaded_3 = ThrongShaded(_e123, _e125, vec3<f32>(0f, 0f, 0f));
        normal_3 = vec3<f32>(0f, 0f, 0f);
        let _e127 = variant();
        if ((_e127 & 2048u) != 0u) {
            let _e130 = first;
            let _e134 = throng_buffer_shadowed_colors.at[(_e130 + 1u)];
            param_31 = _e134;
            let _e135 = unpack_color((&param_31));
            shaded_3.diffuse = _e135;
            let _e137 = first;
            let _e141 = throng_buffer_shadowed_colors.at[(_e137 + 2u)];
            param_32 = _e141;
            let _e142 = throng_unpack_direction((&param_32));
            normal_3 = (_e142 / vec3(511f));
        }
        let _e145 = position_4;
        let _e148 = position_4[3u];
        let _e151 = shaded_3;
        param_33 = _e151;
        let _e152 = normal_3;
        param_34 = _e152;
        param_35 = (_e145.xyz / vec3(_e148));
        let _e153 = under_host((&param_33), (&param_34), (&param_35));
        color = _e153;
    }
    let _e154 = color;
    param_36 = _e154;
    let _e155 = for_target((&param_36));
    color_output = vec4<f32>(_e155.x, _e155.y, _e155.z, 1f);
    let _e160 = variant();
    if ((_e160 & 1024u) != 0u) {
        let _e163 = index;
        let _e166 = throng_buffer_outputs.at[_e163];
        words = _e166;
        let _e168 = words[0u];
        param_37 = _e168;
        let _e169 = throng_unpack_direction((&param_37));
        let _e173 = words[1u];
        param_38 = _e173;
        let _e174 = unpack_color((&param_38));
        let _e176 = words[3u];
        param_39 = (_e169 / vec3(511f));
        param_40 = _e174;
        let _e179 = words[2u];
        param_41 = _e179;
        param_42 = unpack2x16float(_e176);
        write_outputs((&param_39), (&param_40), (&param_41), (&param_42));
    }
    return;
}

@fragment
fn main(@builtin(position) gl_FragCoord: vec4<f32>, @builtin(sample_index) gl_SampleID: u32) -> FragmentOutput {
    gl_FragCoord_1 = gl_FragCoord;
    gl_SampleID_1 = i32(gl_SampleID);
    main_1();
    let _e11 = normal_output;
    let _e12 = albedo_output;
    let _e13 = id_output;
    let _e14 = motion_output;
    let _e15 = gl_FragDepth;
    let _e16 = color_output;
    return FragmentOutput(_e11, _e12, _e13, _e14, _e15, _e16);
}
