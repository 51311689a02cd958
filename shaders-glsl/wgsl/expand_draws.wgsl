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

struct ThrongFar {
    position: vec3<f32>,
    scale: f32,
    rotation: mat3x3<f32>,
    pose: u32,
    avatar: u32,
    appearance: u32,
    record: u32,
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

fn throng_material(marked_place: ptr<function, u32>) -> ThrongMaterial {
    var place_1: u32;
    var header: vec4<u32>;
    var param_1: u32;

    let _e10 = (*marked_place);
    place_1 = (_e10 & 2147483647u);
    let _e12 = place_1;
    param_1 = _e12;
    let _e13 = throng_heap((&param_1));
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
    var phi_894_: bool;
    var phi_935_: bool;
    var phi_936_: bool;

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
        phi_894_ = _e41;
        if _e41 {
            let _e42 = (*end);
            let _e43 = index_2;
            phi_894_ = ((_e42 - _e43) < 32u);
        }
        let _e47 = phi_894_;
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
            phi_936_ = _e65;
            if !(_e65) {
                let _e67 = lead;
                let _e68 = (_e67 == 0i);
                phi_935_ = _e68;
                if _e68 {
                    let _e69 = (*instance_3);
                    param_15 = _e69;
                    let _e70 = other;
                    param_16 = _e70;
                    let _e71 = part_depth((&param_15), (&param_16));
                    let _e72 = depth_1;
                    phi_935_ = !((_e71 < _e72));
                }
                let _e76 = phi_935_;
                phi_936_ = _e76;
            }
            let _e78 = phi_936_;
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

fn throng_splat_count(far: ptr<function, ThrongFar>, is_fine: ptr<function, bool>) -> u32 {
    var header_1: vec4<u32>;
    var param_28: u32;
    var local: u32;

    let _e8 = (*far).avatar;
    param_28 = _e8;
    let _e9 = throng_heap((&param_28));
    header_1 = _e9;
    let _e10 = (*is_fine);
    if _e10 {
        let _e12 = header_1[3u];
        local = _e12;
    } else {
        let _e14 = header_1[2u];
        local = _e14;
    }
    let _e15 = local;
    return _e15;
}

fn throng_is_fine(far_1: ptr<function, ThrongFar>) -> bool {
    let _e5 = throng_view.pixels_per_unit;
    let _e7 = (*far_1).scale;
    let _e10 = throng_view.to_clip;
    let _e12 = (*far_1).position;
    return ((_e5 * _e7) >= (3f * (_e10 * vec4<f32>(_e12.x, _e12.y, _e12.z, 1f)).w));
}

fn throng_far_pose(record: ptr<function, u32>, ticks: ptr<function, vec2<u32>>) -> u32 {
    var play: vec4<u32>;
    var param_29: u32;
    var poses: u32;
    var phase: u32;
    var local_1: u32;
    var header_2: vec4<u32>;
    var param_30: u32;

    let _e18 = (*record);
    param_29 = (_e18 + 4u);
    let _e20 = throng_heap((&param_29));
    play = _e20;
    let _e22 = play[0u];
    poses = (_e22 & 268435455u);
    let _e25 = play[1u];
    let _e27 = play[2u];
    let _e29 = play[0u];
    if ((_e29 & 536870912u) != 0u) {
        let _e33 = (*ticks)[1u];
        local_1 = _e33;
    } else {
        let _e35 = (*ticks)[0u];
        local_1 = _e35;
    }
    let _e36 = local_1;
    phase = (_e25 + (_e27 * _e36));
    let _e39 = poses;
    param_30 = _e39;
    let _e40 = throng_heap((&param_30));
    header_2 = _e40;
    let _e41 = poses;
    let _e44 = header_2[1u];
    let _e46 = phase;
    let _e50 = header_2[0u];
    return ((_e41 + 1u) + ((3u * _e44) * ((((_e46 >> bitcast<u32>(16u)) * _e50) + 32768u) >> bitcast<u32>(16u))));
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_31: u32;

    let _e2 = (*quad_1);
    param_31 = _e2;
    let _e3 = throng_heap((&param_31));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_far_position(record_1: ptr<function, u32>, ticks_1: ptr<function, vec2<u32>>) -> vec3<f32> {
    var cell: vec4<u32>;
    var param_32: u32;
    var seconds: f32;
    var offset: vec3<f32>;
    var param_33: u32;
    var param_34: u32;

    let _e14 = (*record_1);
    param_32 = _e14;
    let _e15 = throng_heap((&param_32));
    cell = _e15;
    let _e17 = (*ticks_1)[0u];
    let _e19 = cell[3u];
    seconds = (f32(bitcast<i32>((_e17 - _e19))) / 1024f);
    let _e24 = (*record_1);
    param_33 = (_e24 + 1u);
    let _e26 = throng_heap_floats((&param_33));
    let _e28 = (*record_1);
    param_34 = (_e28 + 2u);
    let _e30 = throng_heap_floats((&param_34));
    let _e32 = seconds;
    offset = (_e26.xyz + (_e30.xyz * _e32));
    let _e35 = cell;
    let _e39 = throng_view.eye_cell;
    let _e42 = offset;
    let _e44 = throng_view.eye_offset;
    return (vec3<f32>((bitcast<vec3<i32>>(_e35.xyz) - _e39)) + (_e42 - _e44));
}

fn throng_far(record_2: ptr<function, u32>) -> ThrongFar {
    var link: vec4<u32>;
    var param_35: u32;
    var param_36: u32;
    var param_37: vec2<u32>;
    var param_38: u32;
    var param_39: u32;
    var param_40: vec4<f32>;
    var param_41: u32;
    var param_42: vec2<u32>;

    let _e15 = (*record_2);
    param_35 = (_e15 + 5u);
    let _e17 = throng_heap((&param_35));
    link = _e17;
    let _e18 = (*record_2);
    param_36 = _e18;
    let _e20 = throng_view.ticks;
    param_37 = _e20.xy;
    let _e22 = throng_far_position((&param_36), (&param_37));
    let _e23 = (*record_2);
    param_38 = (_e23 + 1u);
    let _e25 = throng_heap_floats((&param_38));
    let _e27 = (*record_2);
    param_39 = (_e27 + 3u);
    let _e29 = throng_heap_floats((&param_39));
    param_40 = _e29;
    let _e30 = throng_rotation((&param_40));
    let _e31 = (*record_2);
    param_41 = _e31;
    let _e33 = throng_view.ticks;
    param_42 = _e33.xy;
    let _e35 = throng_far_pose((&param_41), (&param_42));
    let _e37 = link[0u];
    let _e40 = link[1u];
    let _e41 = (*record_2);
    return ThrongFar(_e22, _e25.w, _e30, _e35, (_e37 - 1u), _e40, _e41);
}

fn throng_sees_far(record_3: ptr<function, u32>) -> bool {
    var param_43: u32;
    var play_1: vec4<u32>;
    var param_44: u32;
    var param_45: u32;
    var position: vec4<f32>;
    var param_46: u32;
    var param_47: vec2<u32>;
    var rows: mat4x4<f32>;
    var radius: f32;
    var param_48: u32;
    var is_inside: bool;
    var side: i32;
    var plane: vec4<f32>;
    var local_2: vec4<f32>;
    var phi_619_: bool;
    var phi_620_: bool;
    var phi_695_: bool;

    let _e31 = (*record_3);
    param_43 = (_e31 + 5u);
    let _e33 = throng_heap((&param_43));
    if (_e33.x == 0u) {
        return false;
    }
    let _e36 = (*record_3);
    param_44 = (_e36 + 4u);
    let _e38 = throng_heap((&param_44));
    play_1 = _e38;
    let _e40 = play_1[3u];
    let _e42 = throng_view.layers;
    let _e44 = ((_e40 & _e42) == 0u);
    phi_620_ = _e44;
    if !(_e44) {
        param_45 = 8u;
        let _e46 = throng_view_is((&param_45));
        phi_619_ = _e46;
        if _e46 {
            let _e48 = play_1[0u];
            phi_619_ = ((_e48 & 268435456u) != 0u);
        }
        let _e52 = phi_619_;
        phi_620_ = _e52;
    }
    let _e54 = phi_620_;
    if _e54 {
        return false;
    }
    let _e55 = (*record_3);
    param_46 = _e55;
    let _e57 = throng_view.ticks;
    param_47 = _e57.xy;
    let _e59 = throng_far_position((&param_46), (&param_47));
    position = vec4<f32>(_e59.x, _e59.y, _e59.z, 1f);
    let _e65 = throng_view.to_clip;
    rows = transpose(_e65);
    let _e67 = (*record_3);
    param_48 = (_e67 + 2u);
    let _e69 = throng_heap_floats((&param_48));
    radius = _e69.w;
    is_inside = true;
    side = 0i;
    loop {
        let _e71 = side;
        if (_e71 < 4i) {
            let _e74 = rows[3];
            let _e75 = side;
            if (_e75 < 2i) {
                let _e78 = rows[0];
                local_2 = _e78;
            } else {
                let _e80 = rows[1];
                local_2 = _e80;
            }
            let _e81 = local_2;
            let _e82 = side;
            plane = (_e74 + (_e81 * select(-1f, 1f, ((_e82 - (i32(floor((f32(_e82) / f32(2i)))) * 2i)) == 0i))));
            let _e94 = is_inside;
            phi_695_ = _e94;
            if _e94 {
                let _e95 = plane;
                let _e96 = position;
                let _e98 = radius;
                let _e100 = plane;
                phi_695_ = (dot(_e95, _e96) >= (-(_e98) * length(_e100.xyz)));
            }
            let _e106 = phi_695_;
            is_inside = _e106;
            continue;
        } else {
            break;
        }
        continuing {
            let _e107 = side;
            side = (_e107 + 1i);
        }
    }
    let _e109 = is_inside;
    return _e109;
}

fn throng_heap_word(word_2: ptr<function, u32>) -> u32 {
    let _e4 = (*word_2);
    let _e7 = (*word_2);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn throng_far_record(slot: ptr<function, u32>) -> u32 {
    var param_49: u32;

    let _e7 = throng_view.far_table;
    let _e10 = (*slot);
    param_49 = (((4u * _e7) + 4u) + (_e10 / 1024u));
    let _e13 = throng_heap_word((&param_49));
    let _e14 = (*slot);
    return (_e13 + (6u * (_e14 % 1024u)));
}

fn write_far_draw(slot_1: ptr<function, u32>) {
    var record_4: u32;
    var param_50: u32;
    var balls: ThrongPart;
    var param_51: u32;
    var is_fine_1: bool;
    var param_52: u32;
    var far_2: ThrongFar;
    var param_53: u32;
    var param_54: ThrongFar;
    var param_55: ThrongFar;
    var param_56: bool;
    var param_57: u32;
    var param_58: u32;
    var param_59: u32;
    var param_60: ThrongPart;
    var param_61: u32;

    let _e23 = (*slot_1);
    param_50 = _e23;
    let _e24 = throng_far_record((&param_50));
    record_4 = _e24;
    let _e26 = throng_view.far_table;
    param_51 = _e26;
    let _e27 = throng_heap((&param_51));
    balls = ThrongPart(0u, _e27.x, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
    is_fine_1 = false;
    let _e30 = record_4;
    param_52 = _e30;
    let _e31 = throng_sees_far((&param_52));
    if _e31 {
        let _e32 = record_4;
        param_53 = _e32;
        let _e33 = throng_far((&param_53));
        far_2 = _e33;
        let _e34 = far_2;
        param_54 = _e34;
        let _e35 = throng_is_fine((&param_54));
        is_fine_1 = _e35;
        let _e36 = far_2;
        param_55 = _e36;
        let _e37 = is_fine_1;
        param_56 = _e37;
        let _e38 = throng_splat_count((&param_55), (&param_56));
        balls.triangle_count = (20u * _e38);
    }
    let _e41 = is_fine_1;
    let _e43 = (*slot_1);
    param_57 = _e43;
    let _e44 = (*slot_1);
    param_58 = _e44;
    param_59 = 4294967295u;
    let _e45 = balls;
    param_60 = _e45;
    param_61 = select(0u, 1u, _e41);
    write_draw((&param_57), (&param_58), (&param_59), (&param_60), (&param_61));
    return;
}

fn main_1() {
    var entry: u32;
    var param_62: u32;
    var low: vec4<u32>;
    var high: vec4<u32>;
    var next: array<u32, 7>;
    var instance_4: ThrongInstance;
    var param_63: u32;
    var part_count: u32;
    var param_64: u32;
    var index_5: u32;
    var place_5: u32;
    var param_65: u32;
    var param_66: u32;
    var part_4: ThrongPart;
    var param_67: u32;
    var bucket: u32;
    var is_drawn_twice: bool;
    var param_68: u32;
    var side_1: u32;
    var param_69: u32;
    var param_70: u32;
    var param_71: u32;
    var param_72: ThrongInstance;
    var param_73: u32;
    var param_74: ThrongPart;
    var param_75: u32;
    var param_76: u32;
    var param_77: u32;
    var param_78: u32;
    var param_79: u32;
    var param_80: ThrongPart;
    var param_81: u32;
    var param_82: u32;
    var param_83: u32;
    var param_84: u32;
    var param_85: ThrongPart;
    var param_86: u32;
    var phi_1131_: bool;
    var phi_1174_: bool;
    var phi_1196_: bool;
    var phi_1225_: bool;

    let _e56 = gl_WorkGroupID_1[1u];
    let _e58 = gl_NumWorkGroups_1[0u];
    let _e61 = gl_WorkGroupID_1[0u];
    let _e65 = gl_LocalInvocationID_1[0u];
    entry = ((((_e56 * _e58) + _e61) * 64u) + _e65);
    let _e67 = entry;
    let _e69 = throng_view.far_draws;
    if (_e67 < _e69) {
        let _e71 = entry;
        param_62 = _e71;
        write_far_draw((&param_62));
    }
    let _e72 = entry;
    let _e74 = throng_view.entry_count;
    if (_e72 >= _e74) {
        return;
    }
    let _e76 = entry;
    let _e80 = throng_buffer_entries.at[(2u * _e76)];
    low = _e80;
    let _e81 = entry;
    let _e86 = throng_buffer_entries.at[((2u * _e81) + 1u)];
    high = _e86;
    let _e88 = low[0u];
    let _e90 = low[1u];
    let _e92 = low[2u];
    let _e94 = low[3u];
    let _e96 = high[0u];
    let _e98 = high[1u];
    let _e100 = high[2u];
    next = array<u32, 7>(_e88, _e90, _e92, _e94, _e96, _e98, _e100);
    let _e103 = high[3u];
    param_63 = _e103;
    let _e104 = throng_instance((&param_63));
    instance_4 = _e104;
    let _e106 = instance_4.avatar;
    param_64 = _e106;
    let _e107 = throng_heap((&param_64));
    part_count = _e107.x;
    index_5 = 0u;
    loop {
        let _e109 = index_5;
        let _e110 = part_count;
        if (_e109 < _e110) {
            let _e113 = instance_4.avatar;
            param_65 = _e113;
            let _e114 = index_5;
            param_66 = _e114;
            let _e115 = throng_part_place((&param_65), (&param_66));
            place_5 = _e115;
            let _e116 = place_5;
            param_67 = _e116;
            let _e117 = throng_part((&param_67));
            part_4 = _e117;
            let _e119 = part_4.flags;
            bucket = (_e119 & 7u);
            let _e121 = bucket;
            if (_e121 == 6u) {
                let _e124 = part_4.flags;
                let _e126 = ((_e124 & 8u) != 0u);
                phi_1131_ = _e126;
                if _e126 {
                    param_68 = 64u;
                    let _e127 = throng_view_is((&param_68));
                    phi_1131_ = !(_e127);
                }
                let _e130 = phi_1131_;
                is_drawn_twice = _e130;
                let _e131 = is_drawn_twice;
                side_1 = select(1u, 2u, _e131);
                loop {
                    let _e133 = side_1;
                    if (_e133 > 0u) {
                        let _e135 = bucket;
                        let _e137 = next[_e135];
                        next[_e135] = (_e137 + bitcast<u32>(1i));
                        let _e141 = high[2u];
                        param_69 = _e141;
                        param_70 = _e137;
                        let _e143 = high[3u];
                        param_71 = _e143;
                        let _e144 = instance_4;
                        param_72 = _e144;
                        let _e145 = place_5;
                        param_73 = _e145;
                        let _e146 = part_4;
                        param_74 = _e146;
                        let _e147 = side_1;
                        param_75 = _e147;
                        insert_blended((&param_69), (&param_70), (&param_71), (&param_72), (&param_73), (&param_74), (&param_75));
                        continue;
                    } else {
                        break;
                    }
                    continuing {
                        let _e148 = side_1;
                        side_1 = (_e148 - bitcast<u32>(1i));
                    }
                }
                let _e152 = part_4.flags;
                let _e154 = ((_e152 & 16384u) == 0u);
                phi_1174_ = _e154;
                if !(_e154) {
                    param_76 = 64u;
                    let _e156 = throng_view_is((&param_76));
                    phi_1174_ = _e156;
                }
                let _e158 = phi_1174_;
                if _e158 {
                    continue;
                }
                let _e159 = is_drawn_twice;
                bucket = (2u + select(0u, 1u, _e159));
            }
            let _e163 = instance_4.flags;
            if ((_e163 & 8u) != 0u) {
                continue;
            }
            let _e166 = bucket;
            let _e167 = (_e166 < 2u);
            phi_1196_ = _e167;
            if _e167 {
                let _e169 = instance_4.flags;
                phi_1196_ = ((_e169 & 4u) != 0u);
            }
            let _e173 = phi_1196_;
            if _e173 {
                let _e174 = bucket;
                bucket = (_e174 + 2u);
            }
            let _e176 = bucket;
            let _e178 = next[_e176];
            next[_e176] = (_e178 + bitcast<u32>(1i));
            param_77 = _e178;
            let _e182 = high[3u];
            param_78 = _e182;
            let _e183 = place_5;
            param_79 = _e183;
            let _e184 = part_4;
            param_80 = _e184;
            param_81 = 3u;
            write_draw((&param_77), (&param_78), (&param_79), (&param_80), (&param_81));
            let _e186 = part_4.flags;
            let _e188 = ((_e186 & 16u) != 0u);
            phi_1225_ = _e188;
            if _e188 {
                let _e190 = instance_4.flags;
                phi_1225_ = ((_e190 & 2u) != 0u);
            }
            let _e194 = phi_1225_;
            if _e194 {
                let _e196 = next[5i];
                next[5i] = (_e196 + bitcast<u32>(1i));
                param_82 = _e196;
                let _e200 = high[3u];
                param_83 = _e200;
                let _e201 = place_5;
                param_84 = _e201;
                let _e202 = part_4;
                param_85 = _e202;
                param_86 = 2u;
                write_draw((&param_82), (&param_83), (&param_84), (&param_85), (&param_86));
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e203 = index_5;
            index_5 = (_e203 + bitcast<u32>(1i));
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
