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
    unused: u32,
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

struct ThrongBuffer_draws {
    at: array<u32>,
}

struct ThrongBuffer_entries {
    at: array<vec4<u32>>,
}

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
@group(0) @binding(3)
var<storage> throng_buffer_heap: ThrongBuffer_heap;
@group(0) @binding(6)
var<storage> throng_buffer_instances: ThrongBuffer_instances;
@group(0) @binding(4)
var<storage> throng_buffer_gvb: ThrongBuffer_gvb;
@group(0) @binding(11)
var<storage, read_write> throng_buffer_draws: ThrongBuffer_draws;
var<private> gl_WorkGroupID_1: vec3<u32>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
var<private> gl_LocalInvocationID_1: vec3<u32>;
@group(0) @binding(10)
var<storage> throng_buffer_entries: ThrongBuffer_entries;

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn write_draw(index: ptr<function, u32>, instance: ptr<function, u32>, place: ptr<function, u32>, part: ptr<function, ThrongPart>, sides: ptr<function, u32>) {
    var first_instance: u32;
    var param: u32;
    var words: array<u32, 8>;
    var word: u32;
    var word_1: u32;

    param = 1024u;
    let _e18 = throng_view_is((&param));
    let _e19 = (*index);
    first_instance = select(_e19, 0u, _e18);
    let _e22 = (*part).triangle_count;
    let _e25 = (*part).first_index;
    let _e26 = first_instance;
    let _e27 = (*instance);
    let _e28 = (*place);
    let _e29 = (*sides);
    words = array<u32, 8>((3u * _e22), 1u, _e25, 0u, _e26, _e27, _e28, _e29);
    word = 0u;
    loop {
        let _e31 = word;
        if (_e31 < 5u) {
            let _e33 = (*index);
            let _e35 = word;
            let _e37 = word;
            let _e39 = words[_e37];
            throng_buffer_draws.at[((5u * _e33) + _e35)] = _e39;
            continue;
        } else {
            break;
        }
        continuing {
            let _e42 = word;
            word = (_e42 + bitcast<u32>(1i));
        }
    }
    word_1 = 0u;
    loop {
        let _e45 = word_1;
        if (_e45 < 3u) {
            let _e48 = throng_view.draw_count;
            let _e50 = (*index);
            let _e53 = word_1;
            let _e55 = word_1;
            let _e58 = words[(5u + _e55)];
            throng_buffer_draws.at[(((5u * _e48) + (3u * _e50)) + _e53)] = _e58;
            continue;
        } else {
            break;
        }
        continuing {
            let _e61 = word_1;
            word_1 = (_e61 + bitcast<u32>(1i));
        }
    }
    return;
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_material(place_1: ptr<function, u32>) -> ThrongMaterial {
    var header: vec4<u32>;
    var param_1: u32;

    let _e7 = (*place_1);
    param_1 = _e7;
    let _e8 = throng_heap((&param_1));
    header = _e8;
    let _e9 = (*place_1);
    let _e11 = header[0u];
    let _e13 = header[1u];
    let _e15 = header[2u];
    let _e18 = header[3u];
    let _e22 = header[3u];
    return ThrongMaterial(_e9, _e11, _e13, bitcast<f32>(_e15), ((_e18 & 1u) != 0u), _e22);
}

fn blend_order(part_1: ptr<function, ThrongPart>) -> i32 {
    var param_2: u32;

    let _e4 = (*part_1).material;
    param_2 = _e4;
    let _e5 = throng_material((&param_2));
    return (bitcast<i32>(_e5.flags) >> bitcast<u32>(16i));
}

fn throng_part(place_2: ptr<function, u32>) -> ThrongPart {
    var a: vec4<u32>;
    var param_3: u32;
    var b: vec4<u32>;
    var param_4: u32;
    var c: vec4<u32>;
    var param_5: u32;

    let _e11 = (*place_2);
    param_3 = _e11;
    let _e12 = throng_heap((&param_3));
    a = _e12;
    let _e13 = (*place_2);
    param_4 = (_e13 + 1u);
    let _e15 = throng_heap((&param_4));
    b = _e15;
    let _e16 = (*place_2);
    param_5 = (_e16 + 2u);
    let _e18 = throng_heap((&param_5));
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

fn part_and_sides(index_1: ptr<function, u32>) -> vec2<u32> {
    var first: u32;

    let _e9 = throng_view.draw_count;
    let _e11 = (*index_1);
    first = ((5u * _e9) + (3u * _e11));
    let _e14 = first;
    let _e18 = throng_buffer_draws.at[(_e14 + 1u)];
    let _e19 = first;
    let _e23 = throng_buffer_draws.at[(_e19 + 2u)];
    return vec2<u32>(_e18, _e23);
}

fn throng_place(instance_1: ptr<function, ThrongInstance>, local_position: ptr<function, vec3<f32>>) -> vec3<f32> {
    let _e3 = (*instance_1).position;
    let _e5 = (*instance_1).rotation;
    let _e6 = (*local_position);
    let _e9 = (*instance_1).scale;
    return (_e3 + ((_e5 * _e6) * _e9));
}

fn throng_local_position(gvb_vertex: ptr<function, u32>) -> vec3<f32> {
    let _e2 = (*gvb_vertex);
    let _e5 = throng_buffer_gvb.at[_e2];
    return bitcast<vec3<f32>>(_e5.xyz);
}

fn part_depth(instance_2: ptr<function, ThrongInstance>, part_2: ptr<function, ThrongPart>) -> f32 {
    var depth: f32;
    var step_: u32;
    var local_position_1: vec3<f32>;
    var param_6: u32;
    var param_7: ThrongInstance;
    var param_8: vec3<f32>;

    depth = 300000000000000000000000000000000000000f;
    step_ = 0u;
    loop {
        let _e13 = step_;
        if (_e13 < 8u) {
            let _e16 = (*part_2).first_vertex;
            let _e17 = step_;
            let _e19 = (*part_2).vertex_count;
            param_6 = (_e16 + ((_e17 * _e19) / 8u));
            let _e23 = throng_local_position((&param_6));
            local_position_1 = _e23;
            let _e24 = depth;
            let _e25 = (*instance_2);
            param_7 = _e25;
            let _e26 = local_position_1;
            param_8 = _e26;
            let _e27 = throng_place((&param_7), (&param_8));
            let _e29 = throng_view.forward;
            depth = min(_e24, dot(_e27, _e29));
            continue;
        } else {
            break;
        }
        continuing {
            let _e32 = step_;
            step_ = (_e32 + bitcast<u32>(1i));
        }
    }
    let _e35 = depth;
    return _e35;
}

fn insert_blended(first_1: ptr<function, u32>, end: ptr<function, u32>, instance_index: ptr<function, u32>, instance_3: ptr<function, ThrongInstance>, place_3: ptr<function, u32>, part_3: ptr<function, ThrongPart>, sides_1: ptr<function, u32>) {
    var depth_1: f32;
    var param_9: ThrongInstance;
    var param_10: ThrongPart;
    var index_2: u32;
    var earlier: vec2<u32>;
    var param_11: u32;
    var other: ThrongPart;
    var param_12: u32;
    var lead: i32;
    var param_13: ThrongPart;
    var param_14: ThrongPart;
    var param_15: ThrongInstance;
    var param_16: ThrongPart;
    var param_17: u32;
    var param_18: u32;
    var param_19: u32;
    var param_20: ThrongPart;
    var param_21: u32;
    var param_22: u32;
    var param_23: u32;
    var param_24: u32;
    var param_25: ThrongPart;
    var param_26: u32;
    var phi_509_: bool;
    var phi_552_: bool;
    var phi_553_: bool;

    let _e35 = (*instance_3);
    param_9 = _e35;
    let _e36 = (*part_3);
    param_10 = _e36;
    let _e37 = part_depth((&param_9), (&param_10));
    depth_1 = _e37;
    let _e38 = (*end);
    index_2 = _e38;
    loop {
        let _e39 = index_2;
        let _e40 = (*first_1);
        let _e41 = (_e39 > _e40);
        phi_509_ = _e41;
        if _e41 {
            let _e42 = (*end);
            let _e43 = index_2;
            phi_509_ = ((_e42 - _e43) < 32u);
        }
        let _e47 = phi_509_;
        if _e47 {
            let _e48 = index_2;
            param_11 = (_e48 - 1u);
            let _e50 = part_and_sides((&param_11));
            earlier = _e50;
            let _e52 = earlier[0u];
            param_12 = _e52;
            let _e53 = throng_part((&param_12));
            other = _e53;
            let _e54 = other;
            param_13 = _e54;
            let _e55 = blend_order((&param_13));
            let _e56 = (*part_3);
            param_14 = _e56;
            let _e57 = blend_order((&param_14));
            lead = (_e55 - _e57);
            let _e60 = earlier[0u];
            let _e61 = (*place_3);
            let _e63 = lead;
            let _e65 = ((_e60 == _e61) || (_e63 < 0i));
            phi_553_ = _e65;
            if !(_e65) {
                let _e67 = lead;
                let _e68 = (_e67 == 0i);
                phi_552_ = _e68;
                if _e68 {
                    let _e69 = (*instance_3);
                    param_15 = _e69;
                    let _e70 = other;
                    param_16 = _e70;
                    let _e71 = part_depth((&param_15), (&param_16));
                    let _e72 = depth_1;
                    phi_552_ = !((_e71 < _e72));
                }
                let _e76 = phi_552_;
                phi_553_ = _e76;
            }
            let _e78 = phi_553_;
            if _e78 {
                break;
            }
            let _e79 = index_2;
            param_17 = _e79;
            let _e80 = (*instance_index);
            param_18 = _e80;
            let _e82 = earlier[0u];
            param_19 = _e82;
            let _e83 = other;
            param_20 = _e83;
            let _e85 = earlier[1u];
            param_21 = _e85;
            write_draw((&param_17), (&param_18), (&param_19), (&param_20), (&param_21));
            continue;
        } else {
            break;
        }
        continuing {
            let _e86 = index_2;
            index_2 = (_e86 - bitcast<u32>(1i));
        }
    }
    let _e89 = index_2;
    param_22 = _e89;
    let _e90 = (*instance_index);
    param_23 = _e90;
    let _e91 = (*place_3);
    param_24 = _e91;
    let _e92 = (*part_3);
    param_25 = _e92;
    let _e93 = (*sides_1);
    param_26 = _e93;
    write_draw((&param_22), (&param_23), (&param_24), (&param_25), (&param_26));
    return;
}

fn throng_part_place(avatar: ptr<function, u32>, index_3: ptr<function, u32>) -> u32 {
    let _e4 = (*avatar);
    let _e6 = (*index_3);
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

fn throng_instance(index_4: ptr<function, u32>) -> ThrongInstance {
    var place_4: vec4<f32>;
    var rotation: mat3x3<f32>;
    var param_27: vec4<f32>;
    var rest: vec4<u32>;

    let _e11 = (*index_4);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place_4 = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index_4);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_27 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_27));
    rotation = _e24;
    let _e25 = (*index_4);
    let _e30 = throng_buffer_instances.at[((3u * _e25) + 2u)];
    rest = _e30;
    let _e31 = place_4;
    let _e34 = place_4[3u];
    let _e35 = rotation;
    let _e37 = rest[0u];
    let _e39 = rest[1u];
    let _e42 = rest[2u];
    let _e44 = rest[2u];
    let _e48 = rest[3u];
    return ThrongInstance(_e31.xyz, _e34, _e35, _e37, bitcast<f32>(_e39), _e42, (_e44 >> bitcast<u32>(4u)), _e48);
}

fn main_1() {
    var entry: u32;
    var low: vec4<u32>;
    var high: vec4<u32>;
    var next: array<u32, 7>;
    var instance_4: ThrongInstance;
    var param_28: u32;
    var part_count: u32;
    var param_29: u32;
    var index_5: u32;
    var place_5: u32;
    var param_30: u32;
    var param_31: u32;
    var part_4: ThrongPart;
    var param_32: u32;
    var bucket: u32;
    var is_drawn_twice: bool;
    var param_33: u32;
    var side: u32;
    var param_34: u32;
    var param_35: u32;
    var param_36: u32;
    var param_37: ThrongInstance;
    var param_38: u32;
    var param_39: ThrongPart;
    var param_40: u32;
    var param_41: u32;
    var param_42: u32;
    var param_43: u32;
    var param_44: u32;
    var param_45: ThrongPart;
    var param_46: u32;
    var param_47: u32;
    var param_48: u32;
    var param_49: u32;
    var param_50: ThrongPart;
    var param_51: u32;
    var phi_697_: bool;
    var phi_740_: bool;
    var phi_762_: bool;
    var phi_792_: bool;

    let _e55 = gl_WorkGroupID_1[1u];
    let _e57 = gl_NumWorkGroups_1[0u];
    let _e60 = gl_WorkGroupID_1[0u];
    let _e64 = gl_LocalInvocationID_1[0u];
    entry = ((((_e55 * _e57) + _e60) * 64u) + _e64);
    let _e66 = entry;
    let _e68 = throng_view.entry_count;
    if (_e66 >= _e68) {
        return;
    }
    let _e70 = entry;
    let _e74 = throng_buffer_entries.at[(2u * _e70)];
    low = _e74;
    let _e75 = entry;
    let _e80 = throng_buffer_entries.at[((2u * _e75) + 1u)];
    high = _e80;
    let _e82 = low[0u];
    let _e84 = low[1u];
    let _e86 = low[2u];
    let _e88 = low[3u];
    let _e90 = high[0u];
    let _e92 = high[1u];
    let _e94 = high[2u];
    next = array<u32, 7>(_e82, _e84, _e86, _e88, _e90, _e92, _e94);
    let _e97 = high[3u];
    param_28 = _e97;
    let _e98 = throng_instance((&param_28));
    instance_4 = _e98;
    let _e100 = instance_4.avatar;
    param_29 = _e100;
    let _e101 = throng_heap((&param_29));
    part_count = _e101.x;
    index_5 = 0u;
    loop {
        let _e103 = index_5;
        let _e104 = part_count;
        if (_e103 < _e104) {
            let _e107 = instance_4.avatar;
            param_30 = _e107;
            let _e108 = index_5;
            param_31 = _e108;
            let _e109 = throng_part_place((&param_30), (&param_31));
            place_5 = _e109;
            let _e110 = place_5;
            param_32 = _e110;
            let _e111 = throng_part((&param_32));
            part_4 = _e111;
            let _e113 = part_4.flags;
            bucket = (_e113 & 7u);
            let _e115 = bucket;
            if (_e115 == 6u) {
                let _e118 = part_4.flags;
                let _e120 = ((_e118 & 8u) != 0u);
                phi_697_ = _e120;
                if _e120 {
                    param_33 = 64u;
                    let _e121 = throng_view_is((&param_33));
                    phi_697_ = !(_e121);
                }
                let _e124 = phi_697_;
                is_drawn_twice = _e124;
                let _e125 = is_drawn_twice;
                side = select(1u, 2u, _e125);
                loop {
                    let _e127 = side;
                    if (_e127 > 0u) {
                        let _e129 = bucket;
                        let _e131 = next[_e129];
                        next[_e129] = (_e131 + bitcast<u32>(1i));
                        let _e135 = high[2u];
                        param_34 = _e135;
                        param_35 = _e131;
                        let _e137 = high[3u];
                        param_36 = _e137;
                        let _e138 = instance_4;
                        param_37 = _e138;
                        let _e139 = place_5;
                        param_38 = _e139;
                        let _e140 = part_4;
                        param_39 = _e140;
                        let _e141 = side;
                        param_40 = _e141;
                        insert_blended((&param_34), (&param_35), (&param_36), (&param_37), (&param_38), (&param_39), (&param_40));
                        continue;
                    } else {
                        break;
                    }
                    continuing {
                        let _e142 = side;
                        side = (_e142 - bitcast<u32>(1i));
                    }
                }
                let _e146 = part_4.flags;
                let _e148 = ((_e146 & 16384u) == 0u);
                phi_740_ = _e148;
                if !(_e148) {
                    param_41 = 64u;
                    let _e150 = throng_view_is((&param_41));
                    phi_740_ = _e150;
                }
                let _e152 = phi_740_;
                if _e152 {
                    continue;
                }
                let _e153 = is_drawn_twice;
                bucket = (2u + select(0u, 1u, _e153));
            }
            let _e157 = instance_4.flags;
            if ((_e157 & 8u) != 0u) {
                continue;
            }
            let _e160 = bucket;
            let _e161 = (_e160 < 2u);
            phi_762_ = _e161;
            if _e161 {
                let _e163 = instance_4.flags;
                phi_762_ = ((_e163 & 4u) != 0u);
            }
            let _e167 = phi_762_;
            if _e167 {
                let _e168 = bucket;
                bucket = (_e168 + 2u);
            }
            let _e170 = bucket;
            let _e172 = next[_e170];
            next[_e170] = (_e172 + bitcast<u32>(1i));
            param_42 = _e172;
            let _e176 = high[3u];
            param_43 = _e176;
            let _e177 = place_5;
            param_44 = _e177;
            let _e178 = part_4;
            param_45 = _e178;
            param_46 = 3u;
            write_draw((&param_42), (&param_43), (&param_44), (&param_45), (&param_46));
            let _e180 = part_4.flags;
            let _e182 = ((_e180 & 16u) != 0u);
            phi_792_ = _e182;
            if _e182 {
                let _e184 = instance_4.flags;
                phi_792_ = ((_e184 & 2u) != 0u);
            }
            let _e188 = phi_792_;
            if _e188 {
                let _e190 = next[5i];
                next[5i] = (_e190 + bitcast<u32>(1i));
                param_47 = _e190;
                let _e194 = high[3u];
                param_48 = _e194;
                let _e195 = place_5;
                param_49 = _e195;
                let _e196 = part_4;
                param_50 = _e196;
                param_51 = 2u;
                write_draw((&param_47), (&param_48), (&param_49), (&param_50), (&param_51));
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e197 = index_5;
            index_5 = (_e197 + bitcast<u32>(1i));
        }
    }
    return;
}

@compute @workgroup_size(64, 1, 1)
fn main(@builtin(workgroup_id) gl_WorkGroupID: vec3<u32>, @builtin(num_workgroups) gl_NumWorkGroups: vec3<u32>, @builtin(local_invocation_id) gl_LocalInvocationID: vec3<u32>) {
    gl_WorkGroupID_1 = gl_WorkGroupID;
    gl_NumWorkGroups_1 = gl_NumWorkGroups;
    gl_LocalInvocationID_1 = gl_LocalInvocationID;
    main_1();
}
