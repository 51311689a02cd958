// Generated from ../glsl by scripts/shaders.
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

struct Ellipse {
    center: vec3<f32>,
    across: vec3<f32>,
    down: vec3<f32>,
    deep: vec3<f32>,
    is_ahead: bool,
}

struct Unprojection {
    plane: mat2x3<f32>,
    outwards: vec3<f32>,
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

struct ThrongBuffer_visibility {
    at: array<atomic<u64>>,
}

@group(0) @binding(0)
var<uniform> throng_view: ThrongView;
@group(0) @binding(3)
var<storage> throng_buffer_heap: ThrongBuffer_heap;
@group(0) @binding(12)
var<storage, read_write> throng_buffer_visibility: ThrongBuffer_visibility;
var<private> gl_WorkGroupID_1: vec3<u32>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
var<private> gl_LocalInvocationID_1: vec3<u32>;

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

fn throng_flattened(clip: ptr<function, vec4<f32>>) -> vec4<f32> {
    var kept: f32;
    var param_1: u32;
    var local_1: f32;
    var param_2: u32;
    var local_2: f32;

    param_1 = 2u;
    let _e10 = throng_view_is((&param_1));
    if _e10 {
        let _e12 = (*clip)[2u];
        let _e14 = (*clip)[3u];
        local_1 = min(_e12, _e14);
    } else {
        let _e17 = (*clip)[2u];
        local_1 = max(_e17, 0f);
    }
    let _e19 = local_1;
    kept = _e19;
    let _e20 = (*clip);
    let _e21 = _e20.xy;
    param_2 = 512u;
    let _e22 = throng_view_is((&param_2));
    if _e22 {
        let _e23 = kept;
        local_2 = _e23;
    } else {
        let _e25 = (*clip)[2u];
        local_2 = _e25;
    }
    let _e26 = local_2;
    let _e28 = (*clip)[3u];
    return vec4<f32>(_e21.x, _e21.y, _e26, _e28);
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

fn unprojection_of(ellipse: ptr<function, Ellipse>) -> Unprojection {
    var normal: vec3<f32>;
    var inverse: f32;
    var is_nearer: bool;
    var param_3: u32;
    var local_3: f32;

    let _e11 = (*ellipse).across;
    let _e13 = (*ellipse).down;
    normal = cross(_e11, _e13);
    let _e15 = normal;
    let _e16 = normal;
    inverse = (1f / max(dot(_e15, _e16), 0.000000000000000000000000000001f));
    let _e20 = normal;
    let _e22 = (*ellipse).deep;
    param_3 = 2u;
    let _e25 = throng_view_is((&param_3));
    is_nearer = ((dot(_e20, _e22) > 0f) == _e25);
    let _e28 = (*ellipse).down;
    let _e29 = normal;
    let _e31 = inverse;
    let _e32 = (cross(_e28, _e29) * _e31);
    let _e33 = normal;
    let _e35 = (*ellipse).across;
    let _e37 = inverse;
    let _e38 = (cross(_e33, _e35) * _e37);
    let _e48 = normal;
    let _e49 = is_nearer;
    if _e49 {
        let _e50 = inverse;
        local_3 = sqrt(_e50);
    } else {
        let _e52 = inverse;
        local_3 = -(sqrt(_e52));
    }
    let _e55 = local_3;
    return Unprojection(mat2x3<f32>(vec3<f32>(_e32.x, _e32.y, _e32.z), vec3<f32>(_e38.x, _e38.y, _e38.z)), (_e48 * _e55));
}

fn fill(ellipse_1: ptr<function, Ellipse>, id: ptr<function, u32>) {
    var radii: vec2<f32>;
    var density: f32;
    var lowest: vec2<f32>;
    var highest: vec2<f32>;
    var is_finite: bool;
    var to_ball: Unprojection;
    var param_4: Ellipse;
    var slopes: vec3<f32>;
    var shift: u32;
    var low: vec2<u32>;
    var high: vec2<u32>;
    var row: u32;
    var index_1: u32;
    var own_column: u32;
    var param_5: u32;
    var column: u32;
    var offset: vec2<f32>;
    var in_plane: vec3<f32>;
    var height: f32;
    var depth: f32;
    var param_6: vec4<f32>;
    var value: u64;
    var param_7: u32;
    var param_8: vec2<u32>;
    var phi_1126_: bool;

    let _e40 = (*ellipse_1).across;
    let _e43 = (*ellipse_1).down;
    radii = min(vec2<f32>(length(_e40), length(_e43)), vec2(32f));
    let _e48 = visibility_samples();
    density = f32(_e48);
    let _e51 = (*ellipse_1).center;
    let _e53 = radii;
    let _e55 = density;
    lowest = max(ceil((((_e51.xy - _e53) * _e55) - vec2(0.5f))), vec2(0f));
    let _e63 = (*ellipse_1).center;
    let _e65 = radii;
    let _e67 = density;
    let _e73 = throng_view.size;
    let _e75 = density;
    highest = min(floor((((_e63.xy + _e65) * _e67) - vec2(0.5f))), ((vec2<f32>(_e73) * _e75) - vec2(1f)));
    let _e81 = (*ellipse_1).center;
    let _e83 = (*ellipse_1).center;
    let _e85 = radii;
    let _e86 = radii;
    is_finite = ((dot(_e81, _e83) + dot(_e85, _e86)) < 100000000000000000000f);
    let _e91 = (*ellipse_1).is_ahead;
    let _e93 = is_finite;
    let _e95 = (!(_e91) || !(_e93));
    phi_1126_ = _e95;
    if !(_e95) {
        let _e97 = lowest;
        let _e98 = highest;
        phi_1126_ = !(all((_e97 <= _e98)));
    }
    let _e103 = phi_1126_;
    if _e103 {
        return;
    }
    let _e104 = (*ellipse_1);
    param_4 = _e104;
    let _e105 = unprojection_of((&param_4));
    to_ball = _e105;
    let _e107 = (*ellipse_1).deep;
    let _e109 = to_ball.plane;
    let _e110 = (_e107 * _e109);
    let _e112 = (*ellipse_1).deep;
    let _e114 = to_ball.outwards;
    slopes = vec3<f32>(_e110.x, _e110.y, dot(_e112, _e114));
    let _e120 = throng_view.samples;
    shift = select(2u, 0u, (_e120 == 1u));
    let _e123 = lowest;
    low = vec2<u32>(_e123);
    let _e125 = highest;
    high = vec2<u32>(_e125);
    let _e128 = low[1u];
    row = _e128;
    loop {
        let _e129 = row;
        let _e131 = high[1u];
        if (_e129 <= _e131) {
            let _e133 = row;
            let _e134 = visibility_samples();
            index_1 = (_e133 & (_e134 - 1u));
            let _e137 = index_1;
            param_5 = _e137;
            let _e138 = sample_position((&param_5));
            let _e141 = shift;
            own_column = (bitcast<u32>(_e138.x) >> bitcast<u32>((8u - _e141)));
            let _e146 = low[0u];
            let _e147 = own_column;
            let _e149 = low[0u];
            let _e151 = visibility_samples();
            column = (_e146 + ((_e147 - _e149) & (_e151 - 1u)));
            loop {
                let _e155 = column;
                let _e157 = high[0u];
                if (_e155 <= _e157) {
                    let _e159 = column;
                    let _e161 = row;
                    let _e166 = density;
                    let _e170 = (*ellipse_1).center;
                    offset = (((vec2<f32>(f32(_e159), f32(_e161)) + vec2(0.5f)) / vec2(_e166)) - _e170.xy);
                    let _e174 = to_ball.plane;
                    let _e175 = offset;
                    in_plane = (_e174 * _e175);
                    let _e177 = in_plane;
                    let _e178 = in_plane;
                    height = (1f - dot(_e177, _e178));
                    let _e181 = height;
                    if !((_e181 > 0f)) {
                        continue;
                    }
                    let _e186 = (*ellipse_1).center[2u];
                    let _e187 = slopes;
                    let _e188 = offset;
                    let _e189 = height;
                    param_6 = vec4<f32>(0f, 0f, (_e186 + dot(_e187, vec3<f32>(_e188.x, _e188.y, sqrt(_e189)))), 1f);
                    let _e197 = throng_flattened((&param_6));
                    depth = _e197.z;
                    let _e199 = depth;
                    let _e201 = depth;
                    if !(((_e199 >= 0f) && (_e201 <= 1f))) {
                        continue;
                    }
                    let _e205 = depth;
                    param_7 = bitcast<u32>(_e205);
                    let _e207 = flipped_unless_reversed((&param_7));
                    let _e211 = (*id);
                    value = ((u64(_e207) << bitcast<u32>(32u)) | u64(_e211));
                    let _e214 = column;
                    let _e215 = row;
                    let _e217 = shift;
                    param_8 = (vec2<u32>(_e214, _e215) >> bitcast<vec2<u32>>(vec2(_e217)));
                    let _e221 = first_sample_of((&param_8));
                    let _e222 = index_1;
                    let _e226 = value;
                    atomicMax((&throng_buffer_visibility.at[(_e221 + _e222)]), _e226);
                    continue;
                } else {
                    break;
                }
                continuing {
                    let _e228 = visibility_samples();
                    let _e229 = column;
                    column = (_e229 + _e228);
                }
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e231 = row;
            row = (_e231 + bitcast<u32>(1i));
        }
    }
    return;
}

fn ellipse_of(to_clip: ptr<function, mat4x4<f32>>, splat: ptr<function, ThrongSplat>) -> Ellipse {
    var clip_1: vec4<f32>;
    var ndc: vec3<f32>;
    var scale: vec3<f32>;
    var axis: i32;
    var along: vec4<f32>;
    var steps: mat3x3<f32>;

    let _e17 = (*to_clip);
    let _e19 = (*splat).center;
    clip_1 = (_e17 * vec4<f32>(_e19.x, _e19.y, _e19.z, 1f));
    let _e25 = clip_1;
    let _e28 = clip_1[3u];
    ndc = (_e25.xyz / vec3(_e28));
    let _e32 = throng_view.size;
    let _e34 = (vec2<f32>(_e32) * 0.5f);
    scale = vec3<f32>(_e34.x, _e34.y, 1f);
    axis = 0i;
    loop {
        let _e38 = axis;
        if (_e38 < 3i) {
            let _e41 = (*to_clip)[0];
            let _e43 = (*to_clip)[1];
            let _e45 = (*to_clip)[2];
            let _e62 = axis;
            let _e65 = (*splat).axes[_e62];
            along = (mat3x4<f32>(vec4<f32>(_e41.x, _e41.y, _e41.z, _e41.w), vec4<f32>(_e43.x, _e43.y, _e43.z, _e43.w), vec4<f32>(_e45.x, _e45.y, _e45.z, _e45.w)) * _e65);
            let _e67 = axis;
            let _e68 = along;
            let _e70 = ndc;
            let _e72 = along[3u];
            let _e75 = scale;
            let _e77 = clip_1[3u];
            steps[_e67] = ((_e68.xyz - (_e70 * _e72)) * (_e75 / vec3(_e77)));
            continue;
        } else {
            break;
        }
        continuing {
            let _e82 = axis;
            axis = (_e82 + 1i);
        }
    }
    let _e84 = steps;
    steps = transpose(_e84);
    let _e86 = ndc;
    let _e88 = scale;
    let _e91 = steps[0];
    let _e93 = steps[1];
    let _e95 = steps[2];
    let _e97 = clip_1[3u];
    return Ellipse(((_e86 + vec3<f32>(1f, 1f, 0f)) * _e88), _e91, _e93, _e95, (_e97 > 0f));
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_heap_floats(quad_1: ptr<function, u32>) -> vec4<f32> {
    var param_9: u32;

    let _e2 = (*quad_1);
    param_9 = _e2;
    let _e3 = throng_heap((&param_9));
    return bitcast<vec4<f32>>(_e3);
}

fn throng_splat(place: ptr<function, u32>, pose: ptr<function, u32>) -> ThrongSplat {
    var joint: u32;
    var param_10: u32;
    var x: vec4<f32>;
    var param_11: u32;
    var y: vec4<f32>;
    var param_12: u32;
    var z: vec4<f32>;
    var param_13: u32;
    var row_1: u32;
    var outer: vec4<f32>;
    var param_14: u32;
    var rows: array<vec4<f32>, 3>;

    let _e22 = (*pose);
    let _e23 = (*place);
    param_10 = (_e23 + 3u);
    let _e25 = throng_heap((&param_10));
    joint = (_e22 + (3u * _e25.w));
    let _e29 = (*place);
    param_11 = _e29;
    let _e30 = throng_heap_floats((&param_11));
    x = _e30;
    let _e31 = (*place);
    param_12 = (_e31 + 1u);
    let _e33 = throng_heap_floats((&param_12));
    y = _e33;
    let _e34 = (*place);
    param_13 = (_e34 + 2u);
    let _e36 = throng_heap_floats((&param_13));
    z = _e36;
    row_1 = 0u;
    loop {
        let _e37 = row_1;
        if (_e37 < 3u) {
            let _e39 = joint;
            let _e40 = row_1;
            param_14 = (_e39 + _e40);
            let _e42 = throng_heap_floats((&param_14));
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

fn throng_find_splat(far: ptr<function, ThrongFar>, is_fine: ptr<function, bool>, number: ptr<function, u32>, cursor: ptr<function, vec2<u32>>) -> vec2<u32> {
    var part: vec4<u32>;
    var param_15: u32;
    var local_4: u32;
    var local_5: u32;
    var param_16: u32;
    var local_6: u32;

    let _e16 = (*far).avatar;
    let _e19 = (*cursor)[0u];
    param_15 = ((_e16 + 4u) + _e19);
    let _e21 = throng_heap((&param_15));
    part = _e21;
    loop {
        let _e22 = (*number);
        let _e24 = (*cursor)[1u];
        let _e26 = (*is_fine);
        if _e26 {
            let _e28 = part[3u];
            local_4 = _e28;
        } else {
            let _e30 = part[2u];
            local_4 = _e30;
        }
        let _e31 = local_4;
        if ((_e22 - _e24) >= _e31) {
            let _e33 = (*is_fine);
            if _e33 {
                let _e35 = part[3u];
                local_5 = _e35;
            } else {
                let _e37 = part[2u];
                local_5 = _e37;
            }
            let _e38 = local_5;
            let _e40 = (*cursor);
            (*cursor) = (_e40 + vec2<u32>(1u, _e38));
            let _e43 = (*far).avatar;
            let _e46 = (*cursor)[0u];
            param_16 = ((_e43 + 4u) + _e46);
            let _e48 = throng_heap((&param_16));
            part = _e48;
            continue;
        } else {
            break;
        }
    }
    let _e50 = part[0u];
    let _e51 = (*number);
    let _e53 = (*cursor)[1u];
    let _e55 = (*is_fine);
    if _e55 {
        let _e57 = part[2u];
        local_6 = _e57;
    } else {
        local_6 = 0u;
    }
    let _e58 = local_6;
    let _e63 = part[1u];
    return vec2<u32>((_e50 + (4u * ((_e51 - _e53) + _e58))), _e63);
}

fn throng_splat_count(far_1: ptr<function, ThrongFar>, is_fine_1: ptr<function, bool>) -> u32 {
    var header: vec4<u32>;
    var param_17: u32;
    var local_7: u32;

    let _e8 = (*far_1).avatar;
    param_17 = _e8;
    let _e9 = throng_heap((&param_17));
    header = _e9;
    let _e10 = (*is_fine_1);
    if _e10 {
        let _e12 = header[3u];
        local_7 = _e12;
    } else {
        let _e14 = header[2u];
        local_7 = _e14;
    }
    let _e15 = local_7;
    return _e15;
}

fn throng_is_fine(far_2: ptr<function, ThrongFar>) -> bool {
    let _e5 = throng_view.pixels_per_unit;
    let _e7 = (*far_2).scale;
    let _e10 = throng_view.to_clip;
    let _e12 = (*far_2).position;
    return ((_e5 * _e7) >= (3f * (_e10 * vec4<f32>(_e12.x, _e12.y, _e12.z, 1f)).w));
}

fn far_to_clip(far_3: ptr<function, ThrongFar>) -> mat4x4<f32> {
    var axes: mat3x3<f32>;

    let _e6 = (*far_3).rotation;
    let _e8 = (*far_3).scale;
    axes = (_e6 * _e8);
    let _e11 = throng_view.to_clip;
    let _e13 = axes[0];
    let _e17 = vec4<f32>(_e13.x, _e13.y, _e13.z, 0f);
    let _e19 = axes[1];
    let _e23 = vec4<f32>(_e19.x, _e19.y, _e19.z, 0f);
    let _e25 = axes[2];
    let _e29 = vec4<f32>(_e25.x, _e25.y, _e25.z, 0f);
    let _e31 = (*far_3).position;
    let _e35 = vec4<f32>(_e31.x, _e31.y, _e31.z, 1f);
    return (_e11 * mat4x4<f32>(vec4<f32>(_e17.x, _e17.y, _e17.z, _e17.w), vec4<f32>(_e23.x, _e23.y, _e23.z, _e23.w), vec4<f32>(_e29.x, _e29.y, _e29.z, _e29.w), vec4<f32>(_e35.x, _e35.y, _e35.z, _e35.w)));
}

fn throng_far_pose(record: ptr<function, u32>, ticks: ptr<function, vec2<u32>>) -> u32 {
    var play: vec4<u32>;
    var param_18: u32;
    var poses: u32;
    var phase: u32;
    var local_8: u32;
    var header_1: vec4<u32>;
    var param_19: u32;

    let _e18 = (*record);
    param_18 = (_e18 + 4u);
    let _e20 = throng_heap((&param_18));
    play = _e20;
    let _e22 = play[0u];
    poses = (_e22 & 268435455u);
    let _e25 = play[1u];
    let _e27 = play[2u];
    let _e29 = play[0u];
    if ((_e29 & 536870912u) != 0u) {
        let _e33 = (*ticks)[1u];
        local_8 = _e33;
    } else {
        let _e35 = (*ticks)[0u];
        local_8 = _e35;
    }
    let _e36 = local_8;
    phase = (_e25 + (_e27 * _e36));
    let _e39 = poses;
    param_19 = _e39;
    let _e40 = throng_heap((&param_19));
    header_1 = _e40;
    let _e41 = poses;
    let _e44 = header_1[1u];
    let _e46 = phase;
    let _e50 = header_1[0u];
    return ((_e41 + 1u) + ((3u * _e44) * ((((_e46 >> bitcast<u32>(16u)) * _e50) + 32768u) >> bitcast<u32>(16u))));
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

fn throng_far_position(record_1: ptr<function, u32>, ticks_1: ptr<function, vec2<u32>>) -> vec3<f32> {
    var cell: vec4<u32>;
    var param_20: u32;
    var seconds: f32;
    var offset_1: vec3<f32>;
    var param_21: u32;
    var param_22: u32;

    let _e14 = (*record_1);
    param_20 = _e14;
    let _e15 = throng_heap((&param_20));
    cell = _e15;
    let _e17 = (*ticks_1)[0u];
    let _e19 = cell[3u];
    seconds = (f32(bitcast<i32>((_e17 - _e19))) / 1024f);
    let _e24 = (*record_1);
    param_21 = (_e24 + 1u);
    let _e26 = throng_heap_floats((&param_21));
    let _e28 = (*record_1);
    param_22 = (_e28 + 2u);
    let _e30 = throng_heap_floats((&param_22));
    let _e32 = seconds;
    offset_1 = (_e26.xyz + (_e30.xyz * _e32));
    let _e35 = cell;
    let _e39 = throng_view.eye_cell;
    let _e42 = offset_1;
    let _e44 = throng_view.eye_offset;
    return (vec3<f32>((bitcast<vec3<i32>>(_e35.xyz) - _e39)) + (_e42 - _e44));
}

fn throng_far(record_2: ptr<function, u32>) -> ThrongFar {
    var link: vec4<u32>;
    var param_23: u32;
    var param_24: u32;
    var param_25: vec2<u32>;
    var param_26: u32;
    var param_27: u32;
    var param_28: vec4<f32>;
    var param_29: u32;
    var param_30: vec2<u32>;

    let _e15 = (*record_2);
    param_23 = (_e15 + 5u);
    let _e17 = throng_heap((&param_23));
    link = _e17;
    let _e18 = (*record_2);
    param_24 = _e18;
    let _e20 = throng_view.ticks;
    param_25 = _e20.xy;
    let _e22 = throng_far_position((&param_24), (&param_25));
    let _e23 = (*record_2);
    param_26 = (_e23 + 1u);
    let _e25 = throng_heap_floats((&param_26));
    let _e27 = (*record_2);
    param_27 = (_e27 + 3u);
    let _e29 = throng_heap_floats((&param_27));
    param_28 = _e29;
    let _e30 = throng_rotation((&param_28));
    let _e31 = (*record_2);
    param_29 = _e31;
    let _e33 = throng_view.ticks;
    param_30 = _e33.xy;
    let _e35 = throng_far_pose((&param_29), (&param_30));
    let _e37 = link[0u];
    let _e40 = link[1u];
    let _e41 = (*record_2);
    return ThrongFar(_e22, _e25.w, _e30, _e35, (_e37 - 1u), _e40, _e41);
}

fn throng_sees_far(record_3: ptr<function, u32>) -> bool {
    var param_31: u32;
    var play_1: vec4<u32>;
    var param_32: u32;
    var param_33: u32;
    var position: vec4<f32>;
    var param_34: u32;
    var param_35: vec2<u32>;
    var rows_1: mat4x4<f32>;
    var radius: f32;
    var param_36: u32;
    var is_inside: bool;
    var side: i32;
    var plane: vec4<f32>;
    var local_9: vec4<f32>;
    var phi_492_: bool;
    var phi_493_: bool;
    var phi_569_: bool;

    let _e31 = (*record_3);
    param_31 = (_e31 + 5u);
    let _e33 = throng_heap((&param_31));
    if (_e33.x == 0u) {
        return false;
    }
    let _e36 = (*record_3);
    param_32 = (_e36 + 4u);
    let _e38 = throng_heap((&param_32));
    play_1 = _e38;
    let _e40 = play_1[3u];
    let _e42 = throng_view.layers;
    let _e44 = ((_e40 & _e42) == 0u);
    phi_493_ = _e44;
    if !(_e44) {
        param_33 = 8u;
        let _e46 = throng_view_is((&param_33));
        phi_492_ = _e46;
        if _e46 {
            let _e48 = play_1[0u];
            phi_492_ = ((_e48 & 268435456u) != 0u);
        }
        let _e52 = phi_492_;
        phi_493_ = _e52;
    }
    let _e54 = phi_493_;
    if _e54 {
        return false;
    }
    let _e55 = (*record_3);
    param_34 = _e55;
    let _e57 = throng_view.ticks;
    param_35 = _e57.xy;
    let _e59 = throng_far_position((&param_34), (&param_35));
    position = vec4<f32>(_e59.x, _e59.y, _e59.z, 1f);
    let _e65 = throng_view.to_clip;
    rows_1 = transpose(_e65);
    let _e67 = (*record_3);
    param_36 = (_e67 + 2u);
    let _e69 = throng_heap_floats((&param_36));
    radius = _e69.w;
    is_inside = true;
    side = 0i;
    loop {
        let _e71 = side;
        if (_e71 < 4i) {
            let _e74 = rows_1[3];
            let _e75 = side;
            if (_e75 < 2i) {
                let _e78 = rows_1[0];
                local_9 = _e78;
            } else {
                let _e80 = rows_1[1];
                local_9 = _e80;
            }
            let _e81 = local_9;
            let _e82 = side;
            plane = (_e74 + (_e81 * select(-1f, 1f, ((_e82 - (i32(floor((f32(_e82) / f32(2i)))) * 2i)) == 0i))));
            let _e94 = is_inside;
            phi_569_ = _e94;
            if _e94 {
                let _e95 = plane;
                let _e96 = position;
                let _e98 = radius;
                let _e100 = plane;
                phi_569_ = (dot(_e95, _e96) >= (-(_e98) * length(_e100.xyz)));
            }
            let _e106 = phi_569_;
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

fn throng_heap_word(word: ptr<function, u32>) -> u32 {
    let _e4 = (*word);
    let _e7 = (*word);
    let _e12 = throng_buffer_heap.at[(_e4 >> bitcast<u32>(2u))][(_e7 & 3u)];
    return _e12;
}

fn throng_far_record(slot: ptr<function, u32>) -> u32 {
    var param_37: u32;

    let _e7 = throng_view.far_table;
    let _e10 = (*slot);
    param_37 = (((4u * _e7) + 4u) + (_e10 / 1024u));
    let _e13 = throng_heap_word((&param_37));
    let _e14 = (*slot);
    return (_e13 + (6u * (_e14 % 1024u)));
}

fn main_1() {
    var thread: u32;
    var slot_1: u32;
    var record_4: u32;
    var param_38: u32;
    var param_39: u32;
    var far_4: ThrongFar;
    var param_40: u32;
    var to_clip_1: mat4x4<f32>;
    var param_41: ThrongFar;
    var is_fine_2: bool;
    var param_42: ThrongFar;
    var count: u32;
    var param_43: ThrongFar;
    var param_44: bool;
    var id_1: u32;
    var cursor_1: vec2<u32>;
    var number_1: u32;
    var param_45: ThrongFar;
    var param_46: bool;
    var param_47: u32;
    var param_48: vec2<u32>;
    var param_49: u32;
    var param_50: u32;
    var param_51: mat4x4<f32>;
    var param_52: ThrongSplat;
    var param_53: Ellipse;
    var param_54: u32;

    let _e40 = gl_WorkGroupID_1[1u];
    let _e42 = gl_NumWorkGroups_1[0u];
    let _e45 = gl_WorkGroupID_1[0u];
    let _e49 = gl_LocalInvocationID_1[0u];
    thread = ((((_e40 * _e42) + _e45) * 64u) + _e49);
    let _e51 = thread;
    slot_1 = (_e51 / 4u);
    let _e53 = slot_1;
    let _e55 = throng_view.far_slots;
    if (_e53 >= _e55) {
        return;
    }
    let _e57 = slot_1;
    param_38 = _e57;
    let _e58 = throng_far_record((&param_38));
    record_4 = _e58;
    let _e59 = record_4;
    param_39 = _e59;
    let _e60 = throng_sees_far((&param_39));
    if !(_e60) {
        return;
    }
    let _e62 = record_4;
    param_40 = _e62;
    let _e63 = throng_far((&param_40));
    far_4 = _e63;
    let _e64 = far_4;
    param_41 = _e64;
    let _e65 = far_to_clip((&param_41));
    to_clip_1 = _e65;
    let _e66 = far_4;
    param_42 = _e66;
    let _e67 = throng_is_fine((&param_42));
    is_fine_2 = _e67;
    let _e68 = far_4;
    param_43 = _e68;
    let _e69 = is_fine_2;
    param_44 = _e69;
    let _e70 = throng_splat_count((&param_43), (&param_44));
    count = _e70;
    let _e71 = slot_1;
    let _e75 = is_fine_2;
    id_1 = ((2147483648u | (_e71 << bitcast<u32>(10u))) | select(0u, 512u, _e75));
    cursor_1 = vec2<u32>(0u, 0u);
    let _e78 = thread;
    number_1 = (_e78 % 4u);
    loop {
        let _e80 = number_1;
        let _e81 = count;
        if (_e80 < _e81) {
            let _e83 = far_4;
            param_45 = _e83;
            let _e84 = is_fine_2;
            param_46 = _e84;
            let _e85 = number_1;
            param_47 = _e85;
            let _e86 = cursor_1;
            param_48 = _e86;
            let _e87 = throng_find_splat((&param_45), (&param_46), (&param_47), (&param_48));
            let _e88 = param_48;
            cursor_1 = _e88;
            param_49 = _e87.x;
            let _e91 = far_4.pose;
            param_50 = _e91;
            let _e92 = throng_splat((&param_49), (&param_50));
            let _e93 = to_clip_1;
            param_51 = _e93;
            param_52 = _e92;
            let _e94 = ellipse_of((&param_51), (&param_52));
            let _e95 = id_1;
            let _e96 = number_1;
            param_53 = _e94;
            param_54 = (_e95 | _e96);
            fill((&param_53), (&param_54));
            continue;
        } else {
            break;
        }
        continuing {
            let _e98 = number_1;
            number_1 = (_e98 + 4u);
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
