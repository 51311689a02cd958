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
    far_instances: u32,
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

fn write_attribute(number: ptr<function, u32>, words: ptr<function, vec3<u32>>) {
    var word: u32;

    word = 0u;
    loop {
        let _e9 = word;
        if (_e9 < 3u) {
            let _e12 = throng_view.draw_count;
            let _e14 = (*number);
            let _e17 = word;
            let _e19 = word;
            let _e21 = (*words)[_e19];
            throng_buffer_draws.at[(((5u * _e12) + (3u * _e14)) + _e17)] = _e21;
            continue;
        } else {
            break;
        }
        continuing {
            let _e24 = word;
            word = (_e24 + bitcast<u32>(1i));
        }
    }
    return;
}

fn throng_view_is(flag: ptr<function, u32>) -> bool {
    let _e4 = throng_view.flags;
    let _e5 = (*flag);
    return ((_e4 & _e5) != 0u);
}

fn write_command(index: ptr<function, u32>, command: ptr<function, vec4<u32>>) {
    var words_1: array<u32, 5>;
    var param: u32;
    var local: u32;
    var word_1: u32;

    let _e15 = (*command)[0u];
    let _e17 = (*command)[1u];
    let _e19 = (*command)[2u];
    param = 1024u;
    let _e20 = throng_view_is((&param));
    if _e20 {
        local = 0u;
    } else {
        let _e22 = (*command)[3u];
        local = _e22;
    }
    let _e23 = local;
    words_1 = array<u32, 5>(_e15, _e17, _e19, 0u, _e23);
    word_1 = 0u;
    loop {
        let _e25 = word_1;
        if (_e25 < 5u) {
            let _e27 = (*index);
            let _e29 = word_1;
            let _e31 = word_1;
            let _e33 = words_1[_e31];
            throng_buffer_draws.at[((5u * _e27) + _e29)] = _e33;
            continue;
        } else {
            break;
        }
        continuing {
            let _e36 = word_1;
            word_1 = (_e36 + bitcast<u32>(1i));
        }
    }
    return;
}

fn write_draw(index_1: ptr<function, u32>, instance: ptr<function, u32>, place: ptr<function, u32>, part: ptr<function, ThrongPart>, sides: ptr<function, u32>) {
    var param_1: u32;
    var param_2: vec4<u32>;
    var param_3: u32;
    var param_4: vec3<u32>;

    let _e13 = (*part).triangle_count;
    let _e16 = (*part).first_index;
    let _e18 = throng_view.far_instances;
    let _e19 = (*index_1);
    let _e22 = (*index_1);
    param_1 = _e22;
    param_2 = vec4<u32>((3u * _e13), 1u, _e16, (_e18 + _e19));
    write_command((&param_1), (&param_2));
    let _e24 = throng_view.far_instances;
    let _e25 = (*index_1);
    let _e27 = (*instance);
    let _e28 = (*place);
    let _e29 = (*sides);
    param_3 = (_e24 + _e25);
    param_4 = vec3<u32>(_e27, _e28, _e29);
    write_attribute((&param_3), (&param_4));
    return;
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_1: u32;
    var header: vec4<u32>;
    var param_5: u32;

    let _e10 = (*marked_place);
    place_1 = (_e10 & 2147483647u);
    let _e12 = place_1;
    param_5 = _e12;
    let _e13 = throng_heap((&param_5));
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

fn blend_order(part_1: ptr<function, ThrongPart>) -> i32 {
    var param_6: u32;

    let _e4 = (*part_1).material;
    param_6 = _e4;
    let _e5 = throng_material((&param_6));
    return (bitcast<i32>(_e5.flags) >> bitcast<u32>(16i));
}

fn throng_part(place_2: ptr<function, u32>) -> ThrongPart {
    var a: vec4<u32>;
    var param_7: u32;
    var b: vec4<u32>;
    var param_8: u32;
    var c: vec4<u32>;
    var param_9: u32;

    let _e11 = (*place_2);
    param_7 = _e11;
    let _e12 = throng_heap((&param_7));
    a = _e12;
    let _e13 = (*place_2);
    param_8 = (_e13 + 1u);
    let _e15 = throng_heap((&param_8));
    b = _e15;
    let _e16 = (*place_2);
    param_9 = (_e16 + 2u);
    let _e18 = throng_heap((&param_9));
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

fn part_and_sides(index_2: ptr<function, u32>) -> vec2<u32> {
    var first: u32;

    let _e9 = throng_view.draw_count;
    let _e12 = throng_view.far_instances;
    let _e13 = (*index_2);
    first = ((5u * _e9) + (3u * (_e12 + _e13)));
    let _e17 = first;
    let _e21 = throng_buffer_draws.at[(_e17 + 1u)];
    let _e22 = first;
    let _e26 = throng_buffer_draws.at[(_e22 + 2u)];
    return vec2<u32>(_e21, _e26);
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
    var param_10: u32;
    var param_11: ThrongInstance;
    var param_12: vec3<f32>;

    depth = 300000000000000000000000000000000000000f;
    step_ = 0u;
    loop {
        let _e13 = step_;
        if (_e13 < 8u) {
            let _e16 = (*part_2).first_vertex;
            let _e17 = step_;
            let _e19 = (*part_2).vertex_count;
            param_10 = (_e16 + ((_e17 * _e19) / 8u));
            let _e23 = throng_local_position((&param_10));
            local_position_1 = _e23;
            let _e24 = depth;
            let _e25 = (*instance_2);
            param_11 = _e25;
            let _e26 = local_position_1;
            param_12 = _e26;
            let _e27 = throng_place((&param_11), (&param_12));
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
    var param_13: ThrongInstance;
    var param_14: ThrongPart;
    var index_3: u32;
    var earlier: vec2<u32>;
    var param_15: u32;
    var other: ThrongPart;
    var param_16: u32;
    var lead: i32;
    var param_17: ThrongPart;
    var param_18: ThrongPart;
    var param_19: ThrongInstance;
    var param_20: ThrongPart;
    var param_21: u32;
    var param_22: u32;
    var param_23: u32;
    var param_24: ThrongPart;
    var param_25: u32;
    var param_26: u32;
    var param_27: u32;
    var param_28: u32;
    var param_29: ThrongPart;
    var param_30: u32;
    var phi_589_: bool;
    var phi_632_: bool;
    var phi_633_: bool;

    let _e35 = (*instance_3);
    param_13 = _e35;
    let _e36 = (*part_3);
    param_14 = _e36;
    let _e37 = part_depth((&param_13), (&param_14));
    depth_1 = _e37;
    let _e38 = (*end);
    index_3 = _e38;
    loop {
        let _e39 = index_3;
        let _e40 = (*first_1);
        let _e41 = (_e39 > _e40);
        phi_589_ = _e41;
        if _e41 {
            let _e42 = (*end);
            let _e43 = index_3;
            phi_589_ = ((_e42 - _e43) < 32u);
        }
        let _e47 = phi_589_;
        if _e47 {
            let _e48 = index_3;
            param_15 = (_e48 - 1u);
            let _e50 = part_and_sides((&param_15));
            earlier = _e50;
            let _e52 = earlier[0u];
            param_16 = _e52;
            let _e53 = throng_part((&param_16));
            other = _e53;
            let _e54 = other;
            param_17 = _e54;
            let _e55 = blend_order((&param_17));
            let _e56 = (*part_3);
            param_18 = _e56;
            let _e57 = blend_order((&param_18));
            lead = (_e55 - _e57);
            let _e60 = earlier[0u];
            let _e61 = (*place_3);
            let _e63 = lead;
            let _e65 = ((_e60 == _e61) || (_e63 < 0i));
            phi_633_ = _e65;
            if !(_e65) {
                let _e67 = lead;
                let _e68 = (_e67 == 0i);
                phi_632_ = _e68;
                if _e68 {
                    let _e69 = (*instance_3);
                    param_19 = _e69;
                    let _e70 = other;
                    param_20 = _e70;
                    let _e71 = part_depth((&param_19), (&param_20));
                    let _e72 = depth_1;
                    phi_632_ = !((_e71 < _e72));
                }
                let _e76 = phi_632_;
                phi_633_ = _e76;
            }
            let _e78 = phi_633_;
            if _e78 {
                break;
            }
            let _e79 = index_3;
            param_21 = _e79;
            let _e80 = (*instance_index);
            param_22 = _e80;
            let _e82 = earlier[0u];
            param_23 = _e82;
            let _e83 = other;
            param_24 = _e83;
            let _e85 = earlier[1u];
            param_25 = _e85;
            write_draw((&param_21), (&param_22), (&param_23), (&param_24), (&param_25));
            continue;
        } else {
            break;
        }
        continuing {
            let _e86 = index_3;
            index_3 = (_e86 - bitcast<u32>(1i));
        }
    }
    let _e89 = index_3;
    param_26 = _e89;
    let _e90 = (*instance_index);
    param_27 = _e90;
    let _e91 = (*place_3);
    param_28 = _e91;
    let _e92 = (*part_3);
    param_29 = _e92;
    let _e93 = (*sides_1);
    param_30 = _e93;
    write_draw((&param_26), (&param_27), (&param_28), (&param_29), (&param_30));
    return;
}

fn throng_part_place(avatar: ptr<function, u32>, index_4: ptr<function, u32>) -> u32 {
    let _e4 = (*avatar);
    let _e6 = (*index_4);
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

fn throng_instance(index_5: ptr<function, u32>) -> ThrongInstance {
    var place_4: vec4<f32>;
    var rotation: mat3x3<f32>;
    var param_31: vec4<f32>;
    var rest: vec4<u32>;

    let _e11 = (*index_5);
    let _e15 = throng_buffer_instances.at[(3u * _e11)];
    place_4 = bitcast<vec4<f32>>(_e15);
    let _e17 = (*index_5);
    let _e22 = throng_buffer_instances.at[((3u * _e17) + 1u)];
    param_31 = bitcast<vec4<f32>>(_e22);
    let _e24 = throng_rotation((&param_31));
    rotation = _e24;
    let _e25 = (*index_5);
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

fn write_far_instance(slot: ptr<function, u32>, header_1: ptr<function, vec4<u32>>) {
    var param_32: u32;
    var param_33: vec4<u32>;
    var param_34: u32;
    var param_35: vec3<u32>;

    let _e10 = (*slot);
    if (_e10 == 0u) {
        let _e13 = (*header_1)[1u];
        let _e15 = throng_view.far_instances;
        let _e17 = (*header_1)[0u];
        param_32 = 0u;
        param_33 = vec4<u32>(_e13, _e15, _e17, 0u);
        write_command((&param_32), (&param_33));
    }
    let _e19 = (*slot);
    let _e21 = (*slot);
    param_34 = _e21;
    param_35 = vec3<u32>(_e19, 4294967295u, 0u);
    write_attribute((&param_34), (&param_35));
    return;
}

fn main_1() {
    var entry: u32;
    var param_36: u32;
    var param_37: u32;
    var param_38: vec4<u32>;
    var low: vec4<u32>;
    var high: vec4<u32>;
    var next: array<u32, 7>;
    var instance_4: ThrongInstance;
    var param_39: u32;
    var part_count: u32;
    var param_40: u32;
    var index_6: u32;
    var place_5: u32;
    var param_41: u32;
    var param_42: u32;
    var part_4: ThrongPart;
    var param_43: u32;
    var bucket: u32;
    var is_drawn_twice: bool;
    var param_44: u32;
    var side: u32;
    var param_45: u32;
    var param_46: u32;
    var param_47: u32;
    var param_48: ThrongInstance;
    var param_49: u32;
    var param_50: ThrongPart;
    var param_51: u32;
    var param_52: u32;
    var param_53: u32;
    var param_54: u32;
    var param_55: u32;
    var param_56: ThrongPart;
    var param_57: u32;
    var param_58: u32;
    var param_59: u32;
    var param_60: u32;
    var param_61: ThrongPart;
    var param_62: u32;
    var phi_792_: bool;
    var phi_835_: bool;
    var phi_857_: bool;
    var phi_887_: bool;

    let _e58 = gl_WorkGroupID_1[1u];
    let _e60 = gl_NumWorkGroups_1[0u];
    let _e63 = gl_WorkGroupID_1[0u];
    let _e67 = gl_LocalInvocationID_1[0u];
    entry = ((((_e58 * _e60) + _e63) * 64u) + _e67);
    let _e69 = entry;
    let _e71 = throng_view.far_instances;
    if (_e69 < _e71) {
        let _e74 = throng_view.far_table;
        param_36 = _e74;
        let _e75 = throng_heap((&param_36));
        let _e76 = entry;
        param_37 = _e76;
        param_38 = _e75;
        write_far_instance((&param_37), (&param_38));
    }
    let _e77 = entry;
    let _e79 = throng_view.entry_count;
    if (_e77 >= _e79) {
        return;
    }
    let _e81 = entry;
    let _e85 = throng_buffer_entries.at[(2u * _e81)];
    low = _e85;
    let _e86 = entry;
    let _e91 = throng_buffer_entries.at[((2u * _e86) + 1u)];
    high = _e91;
    let _e93 = low[0u];
    let _e95 = low[1u];
    let _e97 = low[2u];
    let _e99 = low[3u];
    let _e101 = high[0u];
    let _e103 = high[1u];
    let _e105 = high[2u];
    next = array<u32, 7>(_e93, _e95, _e97, _e99, _e101, _e103, _e105);
    let _e108 = high[3u];
    param_39 = _e108;
    let _e109 = throng_instance((&param_39));
    instance_4 = _e109;
    let _e111 = instance_4.avatar;
    param_40 = _e111;
    let _e112 = throng_heap((&param_40));
    part_count = _e112.x;
    index_6 = 0u;
    loop {
        let _e114 = index_6;
        let _e115 = part_count;
        if (_e114 < _e115) {
            let _e118 = instance_4.avatar;
            param_41 = _e118;
            let _e119 = index_6;
            param_42 = _e119;
            let _e120 = throng_part_place((&param_41), (&param_42));
            place_5 = _e120;
            let _e121 = place_5;
            param_43 = _e121;
            let _e122 = throng_part((&param_43));
            part_4 = _e122;
            let _e124 = part_4.flags;
            bucket = (_e124 & 7u);
            let _e126 = bucket;
            if (_e126 == 6u) {
                let _e129 = part_4.flags;
                let _e131 = ((_e129 & 8u) != 0u);
                phi_792_ = _e131;
                if _e131 {
                    param_44 = 64u;
                    let _e132 = throng_view_is((&param_44));
                    phi_792_ = !(_e132);
                }
                let _e135 = phi_792_;
                is_drawn_twice = _e135;
                let _e136 = is_drawn_twice;
                side = select(1u, 2u, _e136);
                loop {
                    let _e138 = side;
                    if (_e138 > 0u) {
                        let _e140 = bucket;
                        let _e142 = next[_e140];
                        next[_e140] = (_e142 + bitcast<u32>(1i));
                        let _e146 = high[2u];
                        param_45 = _e146;
                        param_46 = _e142;
                        let _e148 = high[3u];
                        param_47 = _e148;
                        let _e149 = instance_4;
                        param_48 = _e149;
                        let _e150 = place_5;
                        param_49 = _e150;
                        let _e151 = part_4;
                        param_50 = _e151;
                        let _e152 = side;
                        param_51 = _e152;
                        insert_blended((&param_45), (&param_46), (&param_47), (&param_48), (&param_49), (&param_50), (&param_51));
                        continue;
                    } else {
                        break;
                    }
                    continuing {
                        let _e153 = side;
                        side = (_e153 - bitcast<u32>(1i));
                    }
                }
                let _e157 = part_4.flags;
                let _e159 = ((_e157 & 16384u) == 0u);
                phi_835_ = _e159;
                if !(_e159) {
                    param_52 = 64u;
                    let _e161 = throng_view_is((&param_52));
                    phi_835_ = _e161;
                }
                let _e163 = phi_835_;
                if _e163 {
                    continue;
                }
                let _e164 = is_drawn_twice;
                bucket = (2u + select(0u, 1u, _e164));
            }
            let _e168 = instance_4.flags;
            if ((_e168 & 8u) != 0u) {
                continue;
            }
            let _e171 = bucket;
            let _e172 = (_e171 < 2u);
            phi_857_ = _e172;
            if _e172 {
                let _e174 = instance_4.flags;
                phi_857_ = ((_e174 & 4u) != 0u);
            }
            let _e178 = phi_857_;
            if _e178 {
                let _e179 = bucket;
                bucket = (_e179 + 2u);
            }
            let _e181 = bucket;
            let _e183 = next[_e181];
            next[_e181] = (_e183 + bitcast<u32>(1i));
            param_53 = _e183;
            let _e187 = high[3u];
            param_54 = _e187;
            let _e188 = place_5;
            param_55 = _e188;
            let _e189 = part_4;
            param_56 = _e189;
            param_57 = 3u;
            write_draw((&param_53), (&param_54), (&param_55), (&param_56), (&param_57));
            let _e191 = part_4.flags;
            let _e193 = ((_e191 & 16u) != 0u);
            phi_887_ = _e193;
            if _e193 {
                let _e195 = instance_4.flags;
                phi_887_ = ((_e195 & 2u) != 0u);
            }
            let _e199 = phi_887_;
            if _e199 {
                let _e201 = next[5i];
                next[5i] = (_e201 + bitcast<u32>(1i));
                param_58 = _e201;
                let _e205 = high[3u];
                param_59 = _e205;
                let _e206 = place_5;
                param_60 = _e206;
                let _e207 = part_4;
                param_61 = _e207;
                param_62 = 2u;
                write_draw((&param_58), (&param_59), (&param_60), (&param_61), (&param_62));
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e208 = index_6;
            index_6 = (_e208 + bitcast<u32>(1i));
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
