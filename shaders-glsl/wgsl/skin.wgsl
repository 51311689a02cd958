// Generated from ../glsl by scripts/shaders.
struct SkinTask {
    first_vertex: u32,
    vertex_count: u32,
    joint_count: u32,
    has_tangents: bool,
    binding: u32,
    first_joint: u32,
    positions: u32,
    weights: u32,
    joints: u32,
    tangents: u32,
    first_source: u32,
    morphs: u32,
}

struct ThrongBuffer_heap {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_joints {
    at: array<u32>,
}

struct ThrongBuffer_gvb {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_gvb_tangents {
    at: array<u32>,
}

struct Arguments {
    heap: vec2<u32>,
    joints: vec2<u32>,
    tasks: vec2<u32>,
    gvb: vec2<u32>,
    gvb_tangents: vec2<u32>,
    task_count: u32,
}

struct ThrongBuffer_tasks {
    at: array<vec4<u32>>,
}

@id(1) override HAS_MORPHS: u32 = 1u;

@group(0) @binding(3)
var<storage> throng_buffer_heap: ThrongBuffer_heap;
@group(0) @binding(1)
var<storage> throng_buffer_joints: ThrongBuffer_joints;
var<workgroup> palette: array<vec4<f32>, 768>;
@group(0) @binding(4)
var<storage, read_write> throng_buffer_gvb: ThrongBuffer_gvb;
@group(0) @binding(5)
var<storage, read_write> throng_buffer_gvb_tangents: ThrongBuffer_gvb_tangents;
var<private> gl_WorkGroupID_1: vec3<u32>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
@group(0) @binding(0)
var<uniform> arguments: Arguments;
@group(0) @binding(2)
var<storage> throng_buffer_tasks: ThrongBuffer_tasks;
var<private> gl_LocalInvocationID_1: vec3<u32>;

fn weighted(joint: ptr<function, u32>, row: ptr<function, u32>, weight: ptr<function, u32>) -> vec4<f32> {
    var result: vec4<f32>;

    let _e7 = (*weight);
    let _e10 = (*joint);
    let _e12 = (*row);
    let _e15 = palette[((3u * _e10) + _e12)];
    result = (_e15 * (f32(_e7) * 0.000030517578f));
    let _e17 = result;
    return _e17;
}

fn with_influence(rows: ptr<function, mat3x4<f32>>, joint_1: ptr<function, u32>, weight_1: ptr<function, u32>) -> mat3x4<f32> {
    var first: vec4<f32>;
    var param: u32;
    var param_1: u32;
    var param_2: u32;
    var second: vec4<f32>;
    var param_3: u32;
    var param_4: u32;
    var param_5: u32;
    var third: vec4<f32>;
    var param_6: u32;
    var param_7: u32;
    var param_8: u32;

    let _e19 = (*rows)[0];
    let _e20 = (*joint_1);
    param = _e20;
    param_1 = 0u;
    let _e21 = (*weight_1);
    param_2 = _e21;
    let _e22 = weighted((&param), (&param_1), (&param_2));
    first = (_e19 + _e22);
    let _e25 = (*rows)[1];
    let _e26 = (*joint_1);
    param_3 = _e26;
    param_4 = 1u;
    let _e27 = (*weight_1);
    param_5 = _e27;
    let _e28 = weighted((&param_3), (&param_4), (&param_5));
    second = (_e25 + _e28);
    let _e31 = (*rows)[2];
    let _e32 = (*joint_1);
    param_6 = _e32;
    param_7 = 2u;
    let _e33 = (*weight_1);
    param_8 = _e33;
    let _e34 = weighted((&param_6), (&param_7), (&param_8));
    third = (_e31 + _e34);
    let _e36 = first;
    let _e37 = second;
    let _e38 = third;
    return mat3x4<f32>(vec4<f32>(_e36.x, _e36.y, _e36.z, _e36.w), vec4<f32>(_e37.x, _e37.y, _e37.z, _e37.w), vec4<f32>(_e38.x, _e38.y, _e38.z, _e38.w));
}

fn blended(joints: ptr<function, u32>, weights: ptr<function, vec2<u32>>) -> mat3x4<f32> {
    var joint_2: u32;
    var weight_2: u32;
    var rows_1: mat3x4<f32>;
    var param_9: u32;
    var param_10: u32;
    var param_11: u32;
    var param_12: u32;
    var param_13: u32;
    var param_14: u32;
    var param_15: u32;
    var param_16: u32;
    var param_17: u32;
    var param_18: mat3x4<f32>;
    var param_19: u32;
    var param_20: u32;
    var param_21: mat3x4<f32>;
    var param_22: u32;
    var param_23: u32;
    var param_24: mat3x4<f32>;
    var param_25: u32;
    var param_26: u32;

    let _e31 = (*joints);
    joint_2 = (_e31 & 255u);
    let _e34 = (*weights)[0u];
    weight_2 = (_e34 & 65535u);
    let _e36 = joint_2;
    param_9 = _e36;
    param_10 = 0u;
    let _e37 = weight_2;
    param_11 = _e37;
    let _e38 = weighted((&param_9), (&param_10), (&param_11));
    let _e39 = joint_2;
    param_12 = _e39;
    param_13 = 1u;
    let _e40 = weight_2;
    param_14 = _e40;
    let _e41 = weighted((&param_12), (&param_13), (&param_14));
    let _e42 = joint_2;
    param_15 = _e42;
    param_16 = 2u;
    let _e43 = weight_2;
    param_17 = _e43;
    let _e44 = weighted((&param_15), (&param_16), (&param_17));
    rows_1 = mat3x4<f32>(vec4<f32>(_e38.x, _e38.y, _e38.z, _e38.w), vec4<f32>(_e41.x, _e41.y, _e41.z, _e41.w), vec4<f32>(_e44.x, _e44.y, _e44.z, _e44.w));
    let _e62 = (*weights)[0u];
    if (_e62 > 65535u) {
        let _e64 = (*joints);
        let _e69 = (*weights)[0u];
        let _e72 = rows_1;
        param_18 = _e72;
        param_19 = ((_e64 >> bitcast<u32>(8u)) & 255u);
        param_20 = (_e69 >> bitcast<u32>(16u));
        let _e73 = with_influence((&param_18), (&param_19), (&param_20));
        rows_1 = _e73;
        let _e75 = (*weights)[1u];
        if (_e75 != 0u) {
            let _e77 = (*joints);
            let _e82 = (*weights)[1u];
            let _e84 = rows_1;
            param_21 = _e84;
            param_22 = ((_e77 >> bitcast<u32>(16u)) & 255u);
            param_23 = (_e82 & 65535u);
            let _e85 = with_influence((&param_21), (&param_22), (&param_23));
            rows_1 = _e85;
            let _e86 = (*joints);
            let _e90 = (*weights)[1u];
            let _e93 = rows_1;
            param_24 = _e93;
            param_25 = (_e86 >> bitcast<u32>(24u));
            param_26 = (_e90 >> bitcast<u32>(16u));
            let _e94 = with_influence((&param_24), (&param_25), (&param_26));
            rows_1 = _e94;
        }
    }
    let _e95 = rows_1;
    return _e95;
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

fn throng_heap_word(word: ptr<function, u32>) -> u32 {
    let _e4 = (*word);
    let _e7 = (*word);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn packed_direction(direction: ptr<function, vec3<f32>>) -> u32 {
    var squared: f32;
    var half_squared: f32;
    var inverse: f32;
    var rounded: vec3<f32>;
    var fields: vec3<u32>;

    let _e19 = (*direction)[0u];
    let _e21 = (*direction)[0u];
    let _e25 = (*direction)[1u];
    let _e27 = (*direction)[1u];
    let _e31 = (*direction)[2u];
    let _e33 = (*direction)[2u];
    squared = (((0.0000000000000000000000008271806f + (_e19 * _e21)) + (_e25 * _e27)) + (_e31 * _e33));
    let _e36 = squared;
    half_squared = (0.5f * _e36);
    let _e38 = squared;
    inverse = bitcast<f32>((1597463174u - (bitcast<u32>(_e38) >> bitcast<u32>(1u))));
    let _e44 = inverse;
    let _e45 = half_squared;
    let _e46 = inverse;
    let _e48 = inverse;
    inverse = (_e44 * (1.5f - ((_e45 * _e46) * _e48)));
    let _e52 = inverse;
    let _e53 = half_squared;
    let _e54 = inverse;
    let _e56 = inverse;
    inverse = (_e52 * (1.5f - ((_e53 * _e54) * _e56)));
    let _e60 = (*direction);
    let _e61 = inverse;
    rounded = ((_e60 * (_e61 * 511f)) + vec3(12582912f));
    let _e66 = rounded;
    fields = (bitcast<vec3<u32>>(_e66) & vec3(1023u));
    let _e71 = fields[0u];
    let _e73 = fields[1u];
    let _e78 = fields[2u];
    return ((_e71 | (_e73 << bitcast<u32>(10u))) | (_e78 << bitcast<u32>(20u)));
}

fn turned(rows_2: ptr<function, mat3x4<f32>>, vector: ptr<function, vec3<f32>>) -> vec3<f32> {
    var result_1: vec3<f32>;

    let _e8 = (*rows_2)[0][0u];
    let _e11 = (*rows_2)[1][0u];
    let _e14 = (*rows_2)[2][0u];
    let _e17 = (*vector)[0u];
    let _e21 = (*rows_2)[0][1u];
    let _e24 = (*rows_2)[1][1u];
    let _e27 = (*rows_2)[2][1u];
    let _e30 = (*vector)[1u];
    let _e35 = (*rows_2)[0][2u];
    let _e38 = (*rows_2)[1][2u];
    let _e41 = (*rows_2)[2][2u];
    let _e44 = (*vector)[2u];
    result_1 = (((vec3<f32>(_e8, _e11, _e14) * _e17) + (vec3<f32>(_e21, _e24, _e27) * _e30)) + (vec3<f32>(_e35, _e38, _e41) * _e44));
    let _e47 = result_1;
    return _e47;
}

fn throng_unpack_direction(bits: ptr<function, u32>) -> vec3<f32> {
    let _e5 = (*bits);
    let _e9 = (*bits);
    let _e13 = (*bits);
    return vec3<f32>((vec3<i32>(bitcast<i32>((_e5 << bitcast<u32>(22u))), bitcast<i32>((_e9 << bitcast<u32>(12u))), bitcast<i32>((_e13 << bitcast<u32>(2u)))) >> bitcast<vec3<u32>>(vec3(22i))));
}

fn skinned_direction(rows_3: ptr<function, mat3x4<f32>>, bits_1: ptr<function, u32>) -> u32 {
    var param_27: u32;
    var param_28: mat3x4<f32>;
    var param_29: vec3<f32>;
    var param_30: vec3<f32>;

    let _e6 = (*bits_1);
    param_27 = _e6;
    let _e7 = throng_unpack_direction((&param_27));
    let _e8 = (*rows_3);
    param_28 = _e8;
    param_29 = _e7;
    let _e9 = turned((&param_28), (&param_29));
    param_30 = _e9;
    let _e10 = packed_direction((&param_30));
    return _e10;
}

fn tamed(bits_2: ptr<function, vec4<u32>>) -> vec4<f32> {
    var is_in_range: vec4<bool>;

    let _e6 = (*bits_2);
    is_in_range = (((_e6 & vec4(2147483647u)) - vec4(813694976u)) <= vec4<u32>(419430400u, 419430400u, 419430400u, 419430400u));
    let _e12 = (*bits_2);
    let _e13 = is_in_range;
    return bitcast<vec4<f32>>(select(vec4<u32>(0u, 0u, 0u, 0u), _e12, _e13));
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn morph(part_place: ptr<function, u32>, vertex: ptr<function, u32>, source: ptr<function, vec4<u32>>, tangent_bits: ptr<function, u32>) {
    var part: vec4<u32>;
    var param_31: u32;
    var weights_1: u32;
    var position: vec3<f32>;
    var normal: vec3<f32>;
    var param_32: u32;
    var tangent: vec3<f32>;
    var param_33: u32;
    var has_moved: bool;
    var delta: u32;
    var param_34: u32;
    var end: u32;
    var param_35: u32;
    var at: u32;
    var weight_3: f32;
    var param_36: u32;
    var param_37: u32;
    var param_38: vec4<u32>;
    var pairs: vec3<i32>;
    var param_39: u32;
    var param_40: u32;
    var param_41: u32;
    var low: vec3<i32>;
    var high: vec3<i32>;
    var param_42: u32;
    var param_43: u32;
    var param_44: u32;
    var param_45: vec4<u32>;
    var param_46: vec3<f32>;
    var param_47: vec3<f32>;

    let _e47 = (*part_place);
    param_31 = _e47;
    let _e48 = throng_heap((&param_31));
    part = _e48;
    let _e49 = (*part_place);
    let _e52 = part[2u];
    weights_1 = ((4u * _e49) + _e52);
    let _e54 = (*source);
    position = bitcast<vec3<f32>>(_e54.xyz);
    let _e58 = (*source)[3u];
    param_32 = _e58;
    let _e59 = throng_unpack_direction((&param_32));
    normal = _e59;
    let _e60 = (*tangent_bits);
    param_33 = _e60;
    let _e61 = throng_unpack_direction((&param_33));
    tangent = _e61;
    has_moved = false;
    let _e63 = part[0u];
    let _e64 = (*vertex);
    param_34 = (_e63 + _e64);
    let _e66 = throng_heap_word((&param_34));
    delta = _e66;
    let _e68 = part[0u];
    let _e69 = (*vertex);
    param_35 = ((_e68 + _e69) + 1u);
    let _e72 = throng_heap_word((&param_35));
    end = _e72;
    loop {
        let _e73 = delta;
        let _e74 = end;
        if (_e73 < _e74) {
            let _e77 = part[1u];
            let _e78 = delta;
            at = (_e77 + (7u * _e78));
            let _e81 = weights_1;
            let _e82 = at;
            param_36 = (_e82 + 3u);
            let _e84 = throng_heap_word((&param_36));
            param_37 = (_e81 + _e84);
            let _e86 = throng_heap_word((&param_37));
            param_38 = vec4(_e86);
            let _e88 = tamed((&param_38));
            weight_3 = _e88.x;
            let _e90 = weight_3;
            if (bitcast<u32>(_e90) == 0u) {
                continue;
            }
            let _e93 = at;
            param_39 = (_e93 + 4u);
            let _e95 = throng_heap_word((&param_39));
            let _e97 = at;
            param_40 = (_e97 + 5u);
            let _e99 = throng_heap_word((&param_40));
            let _e101 = at;
            param_41 = (_e101 + 6u);
            let _e103 = throng_heap_word((&param_41));
            pairs = vec3<i32>(bitcast<i32>(_e95), bitcast<i32>(_e99), bitcast<i32>(_e103));
            let _e106 = pairs;
            low = ((_e106 << bitcast<vec3<u32>>(vec3(16i))) >> bitcast<vec3<u32>>(vec3(16i)));
            let _e113 = pairs;
            high = (_e113 >> bitcast<vec3<u32>>(vec3(16i)));
            let _e117 = position;
            let _e118 = weight_3;
            let _e119 = at;
            param_42 = _e119;
            let _e120 = throng_heap_word((&param_42));
            let _e121 = at;
            param_43 = (_e121 + 1u);
            let _e123 = throng_heap_word((&param_43));
            let _e124 = at;
            param_44 = (_e124 + 2u);
            let _e126 = throng_heap_word((&param_44));
            position = (_e117 + (bitcast<vec3<f32>>(vec3<u32>(_e120, _e123, _e126)) * _e118));
            let _e131 = normal;
            let _e132 = weight_3;
            let _e134 = low[0u];
            let _e137 = high[0u];
            let _e140 = low[1u];
            normal = (_e131 + (vec3<f32>(f32(_e134), f32(_e137), f32(_e140)) * _e132));
            let _e145 = tangent;
            let _e146 = weight_3;
            let _e148 = high[1u];
            let _e151 = low[2u];
            let _e154 = high[2u];
            tangent = (_e145 + (vec3<f32>(f32(_e148), f32(_e151), f32(_e154)) * _e146));
            has_moved = true;
            continue;
        } else {
            break;
        }
        continuing {
            let _e159 = delta;
            delta = (_e159 + bitcast<u32>(1i));
        }
    }
    let _e162 = has_moved;
    if _e162 {
        let _e163 = position;
        param_45 = bitcast<vec3<u32>>(_e163).xyzz;
        let _e166 = tamed((&param_45));
        let _e168 = bitcast<vec3<u32>>(_e166.xyz);
        let _e169 = normal;
        param_46 = _e169;
        let _e170 = packed_direction((&param_46));
        (*source) = vec4<u32>(_e168.x, _e168.y, _e168.z, _e170);
        let _e175 = tangent;
        param_47 = _e175;
        let _e176 = packed_direction((&param_47));
        let _e177 = (*tangent_bits);
        (*tangent_bits) = (_e176 | (_e177 & 3221225472u));
    }
    return;
}

fn has_morphs() -> u32 {
    return HAS_MORPHS;
}

fn write_vertex(task: ptr<function, SkinTask>, vertex_1: ptr<function, u32>, source_1: ptr<function, vec4<u32>>, rows_4: ptr<function, mat3x4<f32>>) {
    var bits_3: u32;
    var local: u32;
    var param_48: u32;
    var param_49: u32;
    var param_50: u32;
    var param_51: vec4<u32>;
    var param_52: u32;
    var position_1: vec3<f32>;
    var param_53: mat3x4<f32>;
    var param_54: vec3<f32>;
    var tangent_1: u32;
    var param_55: mat3x4<f32>;
    var param_56: u32;
    var param_57: mat3x4<f32>;
    var param_58: u32;
    var phi_852_: bool;

    let _e26 = (*task).has_tangents;
    if _e26 {
        let _e28 = (*task).tangents;
        let _e29 = (*vertex_1);
        param_48 = (_e28 + _e29);
        let _e31 = throng_heap_word((&param_48));
        local = _e31;
    } else {
        local = 0u;
    }
    let _e32 = local;
    bits_3 = _e32;
    let _e33 = has_morphs();
    let _e34 = (_e33 != 0u);
    phi_852_ = _e34;
    if _e34 {
        let _e36 = (*task).morphs;
        phi_852_ = (_e36 != 0u);
    }
    let _e39 = phi_852_;
    if _e39 {
        let _e41 = (*task).morphs;
        let _e44 = (*task).first_source;
        let _e45 = (*vertex_1);
        param_49 = (_e41 - 1u);
        param_50 = (_e44 + _e45);
        let _e47 = (*source_1);
        param_51 = _e47;
        let _e48 = bits_3;
        param_52 = _e48;
        morph((&param_49), (&param_50), (&param_51), (&param_52));
        let _e49 = param_51;
        (*source_1) = _e49;
        let _e50 = param_52;
        bits_3 = _e50;
    }
    let _e51 = (*source_1);
    let _e54 = (*rows_4);
    param_53 = _e54;
    param_54 = bitcast<vec3<f32>>(_e51.xyz);
    let _e55 = turned((&param_53), (&param_54));
    let _e58 = (*rows_4)[0][3u];
    let _e61 = (*rows_4)[1][3u];
    let _e64 = (*rows_4)[2][3u];
    position_1 = (_e55 + vec3<f32>(_e58, _e61, _e64));
    tangent_1 = 0u;
    let _e68 = (*task).has_tangents;
    if _e68 {
        let _e69 = (*rows_4);
        param_55 = _e69;
        let _e70 = bits_3;
        param_56 = _e70;
        let _e71 = skinned_direction((&param_55), (&param_56));
        let _e72 = bits_3;
        tangent_1 = (_e71 | (_e72 & 3221225472u));
    }
    let _e76 = (*task).first_vertex;
    let _e77 = (*vertex_1);
    let _e79 = position_1;
    let _e80 = bitcast<vec3<u32>>(_e79);
    let _e81 = (*rows_4);
    param_57 = _e81;
    let _e83 = (*source_1)[3u];
    param_58 = _e83;
    let _e84 = skinned_direction((&param_57), (&param_58));
    throng_buffer_gvb.at[(_e76 + _e77)] = vec4<u32>(_e80.x, _e80.y, _e80.z, _e84);
    let _e92 = (*task).first_vertex;
    let _e93 = (*vertex_1);
    let _e95 = tangent_1;
    throng_buffer_gvb_tangents.at[(_e92 + _e93)] = _e95;
    return;
}

fn flushed(row_1: ptr<function, vec4<f32>>) -> vec4<f32> {
    var bits_4: vec4<u32>;

    let _e5 = (*row_1);
    bits_4 = bitcast<vec4<u32>>(_e5);
    let _e7 = bits_4;
    let _e8 = bits_4;
    return bitcast<vec4<f32>>(select(_e7, vec4<u32>(0u, 0u, 0u, 0u), ((_e8 & vec4(2147483647u)) < vec4<u32>(813694976u, 813694976u, 813694976u, 813694976u))));
}

fn palette_row(task_1: ptr<function, SkinTask>, joint_3: ptr<function, u32>, row_2: ptr<function, u32>) -> vec4<f32> {
    var slot: u32;
    var param_59: u32;
    var first_1: u32;
    var outer: vec4<f32>;
    var param_60: vec4<u32>;
    var inner: u32;
    var product: vec4<f32>;
    var param_61: u32;
    var param_62: vec4<u32>;
    var param_63: u32;
    var param_64: vec4<u32>;
    var param_65: u32;
    var param_66: vec4<u32>;
    var param_67: vec4<f32>;

    let _e27 = (*task_1).binding;
    let _e29 = (*task_1).joint_count;
    let _e33 = (*joint_3);
    param_59 = ((4u * (_e27 + (3u * _e29))) + _e33);
    let _e35 = throng_heap_word((&param_59));
    slot = _e35;
    let _e37 = (*task_1).first_joint;
    let _e38 = slot;
    let _e41 = (*row_2);
    first_1 = ((12u * (_e37 + _e38)) + _e41);
    let _e43 = first_1;
    let _e46 = throng_buffer_joints.at[_e43];
    let _e47 = first_1;
    let _e51 = throng_buffer_joints.at[(_e47 + 3u)];
    let _e52 = first_1;
    let _e56 = throng_buffer_joints.at[(_e52 + 6u)];
    let _e57 = first_1;
    let _e61 = throng_buffer_joints.at[(_e57 + 9u)];
    param_60 = vec4<u32>(_e46, _e51, _e56, _e61);
    let _e63 = tamed((&param_60));
    outer = _e63;
    let _e65 = (*task_1).binding;
    let _e66 = (*joint_3);
    inner = (_e65 + (3u * _e66));
    let _e70 = outer[0u];
    let _e71 = inner;
    param_61 = _e71;
    let _e72 = throng_heap((&param_61));
    param_62 = _e72;
    let _e73 = tamed((&param_62));
    let _e76 = outer[1u];
    let _e77 = inner;
    param_63 = (_e77 + 1u);
    let _e79 = throng_heap((&param_63));
    param_64 = _e79;
    let _e80 = tamed((&param_64));
    let _e84 = outer[2u];
    let _e85 = inner;
    param_65 = (_e85 + 2u);
    let _e87 = throng_heap((&param_65));
    param_66 = _e87;
    let _e88 = tamed((&param_66));
    product = (((_e73 * _e70) + (_e80 * _e76)) + (_e88 * _e84));
    let _e92 = outer[3u];
    let _e94 = product[3u];
    product[3u] = (_e94 + _e92);
    let _e97 = product;
    param_67 = _e97;
    let _e98 = flushed((&param_67));
    return _e98;
}

fn unpack_skin_task(a: ptr<function, vec4<u32>>, b: ptr<function, vec4<u32>>) -> SkinTask {
    var mesh: u32;
    var stride: u32;
    var first_2: u32;

    let _e15 = (*b)[0u];
    mesh = _e15;
    let _e17 = (*b)[1u];
    stride = _e17;
    let _e19 = (*b)[2u];
    first_2 = _e19;
    let _e21 = (*a)[0u];
    let _e23 = (*a)[1u];
    let _e26 = (*a)[1u];
    let _e30 = (*b)[3u];
    let _e34 = (*a)[2u];
    let _e36 = (*a)[3u];
    let _e37 = mesh;
    let _e38 = first_2;
    let _e40 = mesh;
    let _e42 = stride;
    let _e45 = first_2;
    let _e47 = mesh;
    let _e49 = stride;
    let _e52 = first_2;
    let _e54 = mesh;
    let _e56 = stride;
    let _e59 = first_2;
    let _e61 = first_2;
    let _e63 = (*b)[3u];
    return SkinTask(_e21, (_e23 & 65535u), (_e26 >> bitcast<u32>(16u)), ((_e30 & 1u) != 0u), _e34, _e36, (_e37 + _e38), (((2u * _e40) + (2u * _e42)) + _e45), (((4u * _e47) + (6u * _e49)) + _e52), (((4u * _e54) + (7u * _e56)) + _e59), _e61, (_e63 >> bitcast<u32>(1u)));
}

fn main_1() {
    var index: u32;
    var task_2: SkinTask;
    var param_68: vec4<u32>;
    var param_69: vec4<u32>;
    var row_3: u32;
    var param_70: SkinTask;
    var param_71: u32;
    var param_72: u32;
    var rows_5: mat3x4<f32>;
    var vertex_2: u32;
    var param_73: u32;
    var param_74: SkinTask;
    var param_75: u32;
    var param_76: vec4<u32>;
    var param_77: mat3x4<f32>;
    var vertex_3: u32;
    var source_2: vec4<u32>;
    var param_78: u32;
    var rows_6: mat3x4<f32>;
    var param_79: u32;
    var param_80: u32;
    var param_81: u32;
    var param_82: vec2<u32>;
    var param_83: SkinTask;
    var param_84: u32;
    var param_85: vec4<u32>;
    var param_86: mat3x4<f32>;

    let _e42 = gl_WorkGroupID_1[1u];
    let _e44 = gl_NumWorkGroups_1[0u];
    let _e47 = gl_WorkGroupID_1[0u];
    index = ((_e42 * _e44) + _e47);
    let _e49 = index;
    let _e51 = arguments.task_count;
    if (_e49 >= _e51) {
        let _e54 = arguments.task_count;
        index = (_e54 - 1u);
    }
    let _e56 = index;
    let _e58 = index;
    let _e63 = throng_buffer_tasks.at[(2u * _e56)];
    param_68 = _e63;
    let _e66 = throng_buffer_tasks.at[((2u * _e58) + 1u)];
    param_69 = _e66;
    let _e67 = unpack_skin_task((&param_68), (&param_69));
    task_2 = _e67;
    let _e69 = gl_LocalInvocationID_1[0u];
    row_3 = _e69;
    loop {
        let _e70 = row_3;
        let _e72 = task_2.joint_count;
        if (_e70 < (3u * _e72)) {
            let _e75 = row_3;
            let _e76 = row_3;
            let _e78 = row_3;
            let _e80 = task_2;
            param_70 = _e80;
            param_71 = (_e76 / 3u);
            param_72 = (_e78 % 3u);
            let _e81 = palette_row((&param_70), (&param_71), (&param_72));
            palette[_e75] = _e81;
            continue;
        } else {
            break;
        }
        continuing {
            let _e83 = row_3;
            row_3 = (_e83 + 128u);
        }
    }
    workgroupBarrier();
    let _e86 = task_2.joint_count;
    if (_e86 == 1u) {
        let _e89 = palette[0i];
        let _e91 = palette[1i];
        let _e93 = palette[2i];
        rows_5 = mat3x4<f32>(vec4<f32>(_e89.x, _e89.y, _e89.z, _e89.w), vec4<f32>(_e91.x, _e91.y, _e91.z, _e91.w), vec4<f32>(_e93.x, _e93.y, _e93.z, _e93.w));
        let _e111 = gl_LocalInvocationID_1[0u];
        vertex_2 = _e111;
        loop {
            let _e112 = vertex_2;
            let _e114 = task_2.vertex_count;
            if (_e112 < _e114) {
                let _e117 = task_2.positions;
                let _e118 = vertex_2;
                param_73 = (_e117 + _e118);
                let _e120 = throng_heap((&param_73));
                let _e121 = task_2;
                param_74 = _e121;
                let _e122 = vertex_2;
                param_75 = _e122;
                param_76 = _e120;
                let _e123 = rows_5;
                param_77 = _e123;
                write_vertex((&param_74), (&param_75), (&param_76), (&param_77));
                continue;
            } else {
                break;
            }
            continuing {
                let _e124 = vertex_2;
                vertex_2 = (_e124 + 128u);
            }
        }
        return;
    }
    let _e127 = gl_LocalInvocationID_1[0u];
    vertex_3 = _e127;
    loop {
        let _e128 = vertex_3;
        let _e130 = task_2.vertex_count;
        if (_e128 < _e130) {
            let _e133 = task_2.positions;
            let _e134 = vertex_3;
            param_78 = (_e133 + _e134);
            let _e136 = throng_heap((&param_78));
            source_2 = _e136;
            let _e138 = task_2.joints;
            let _e139 = vertex_3;
            param_79 = (_e138 + _e139);
            let _e141 = throng_heap_word((&param_79));
            let _e143 = task_2.weights;
            let _e144 = vertex_3;
            param_80 = (_e143 + _e144);
            let _e146 = throng_heap_pair((&param_80));
            param_81 = _e141;
            param_82 = _e146;
            let _e147 = blended((&param_81), (&param_82));
            rows_6 = _e147;
            let _e148 = task_2;
            param_83 = _e148;
            let _e149 = vertex_3;
            param_84 = _e149;
            let _e150 = source_2;
            param_85 = _e150;
            let _e151 = rows_6;
            param_86 = _e151;
            write_vertex((&param_83), (&param_84), (&param_85), (&param_86));
            continue;
        } else {
            break;
        }
        continuing {
            let _e152 = vertex_3;
            vertex_3 = (_e152 + 128u);
        }
    }
    return;
}

@compute @workgroup_size(128, 1, 1)
fn main(@builtin(workgroup_id) gl_WorkGroupID: vec3<u32>, @builtin(num_workgroups) gl_NumWorkGroups: vec3<u32>, @builtin(local_invocation_id) gl_LocalInvocationID: vec3<u32>) {
    gl_WorkGroupID_1 = gl_WorkGroupID;
    gl_NumWorkGroups_1 = gl_NumWorkGroups;
    gl_LocalInvocationID_1 = gl_LocalInvocationID;
    main_1();
}
