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

struct ThrongBuffer_heap {
    at: array<vec4<u32>>,
}

struct Arguments {
    heap: vec2<u32>,
    jobs: vec2<u32>,
    tasks: vec2<u32>,
    job_count: u32,
}

struct ThrongBuffer_jobs {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_tasks {
    at: array<vec4<u32>>,
}

@group(0) @binding(3)
var<storage> throng_buffer_heap: ThrongBuffer_heap;
var<private> gl_WorkGroupID_1: vec3<u32>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
var<private> gl_LocalInvocationID_1: vec3<u32>;
@group(0) @binding(0)
var<uniform> arguments: Arguments;
@group(0) @binding(1)
var<storage> throng_buffer_jobs: ThrongBuffer_jobs;
@group(0) @binding(2)
var<storage, read_write> throng_buffer_tasks: ThrongBuffer_tasks;

fn pack_skin_task(part: ptr<function, ThrongPart>, first: ptr<function, u32>, tier: ptr<function, u32>, first_joint: ptr<function, u32>, morphs: ptr<function, u32>, a: ptr<function, vec4<u32>>, b: ptr<function, vec4<u32>>) {
    var tier_quads: u32;
    var counts: u32;

    let _e17 = (*part).joint_count;
    let _e20 = (*part).joint_count;
    tier_quads = ((3u * _e17) + ((_e20 + 3u) / 4u));
    let _e25 = (*part).vertex_count;
    let _e26 = (*first);
    let _e30 = (*part).joint_count;
    counts = (min((_e25 - _e26), 2048u) | (_e30 << bitcast<u32>(16u)));
    let _e35 = (*part).first_vertex;
    let _e36 = (*first);
    let _e38 = counts;
    let _e40 = (*part).binding;
    let _e41 = (*tier);
    let _e42 = tier_quads;
    let _e45 = (*first_joint);
    (*a) = vec4<u32>((_e35 + _e36), _e38, (_e40 + (_e41 * _e42)), _e45);
    let _e48 = (*part).mesh;
    let _e50 = (*part).mesh_stride;
    let _e51 = (*first);
    let _e52 = (*morphs);
    let _e56 = (*part).flags;
    (*b) = vec4<u32>(_e48, _e50, _e51, ((_e52 << bitcast<u32>(1u)) | select(0u, 1u, ((_e56 & 32u) != 0u))));
    return;
}

fn throng_heap(quad: ptr<function, u32>) -> vec4<u32> {
    let _e2 = (*quad);
    let _e5 = throng_buffer_heap.at[_e2];
    return _e5;
}

fn throng_part(place: ptr<function, u32>) -> ThrongPart {
    var a_1: vec4<u32>;
    var param: u32;
    var b_1: vec4<u32>;
    var param_1: u32;
    var c: vec4<u32>;
    var param_2: u32;

    let _e11 = (*place);
    param = _e11;
    let _e12 = throng_heap((&param));
    a_1 = _e12;
    let _e13 = (*place);
    param_1 = (_e13 + 1u);
    let _e15 = throng_heap((&param_1));
    b_1 = _e15;
    let _e16 = (*place);
    param_2 = (_e16 + 2u);
    let _e18 = throng_heap((&param_2));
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

fn throng_part_place(avatar: ptr<function, u32>, index: ptr<function, u32>) -> u32 {
    let _e4 = (*avatar);
    let _e6 = (*index);
    return ((_e4 + 4u) + (3u * _e6));
}

fn main_1() {
    var thread: u32;
    var job: vec4<u32>;
    var part_count: u32;
    var param_3: u32;
    var index_1: u32;
    var part_1: ThrongPart;
    var param_4: u32;
    var param_5: u32;
    var param_6: u32;
    var task: u32;
    var table: u32;
    var morphs_1: u32;
    var param_7: u32;
    var local: u32;
    var first_1: u32;
    var a_2: vec4<u32>;
    var b_2: vec4<u32>;
    var param_8: ThrongPart;
    var param_9: u32;
    var param_10: u32;
    var param_11: u32;
    var param_12: u32;
    var param_13: vec4<u32>;
    var param_14: vec4<u32>;
    var phi_248_: bool;

    let _e39 = gl_WorkGroupID_1[1u];
    let _e41 = gl_NumWorkGroups_1[0u];
    let _e44 = gl_WorkGroupID_1[0u];
    let _e48 = gl_LocalInvocationID_1[0u];
    thread = ((((_e39 * _e41) + _e44) * 128u) + _e48);
    let _e50 = thread;
    let _e53 = arguments.job_count;
    if ((_e50 / 16u) >= _e53) {
        return;
    }
    let _e55 = thread;
    let _e59 = throng_buffer_jobs.at[(_e55 / 16u)];
    job = _e59;
    let _e61 = job[0u];
    param_3 = _e61;
    let _e62 = throng_heap((&param_3));
    part_count = _e62.x;
    let _e64 = thread;
    index_1 = (_e64 % 16u);
    loop {
        let _e66 = index_1;
        let _e67 = part_count;
        if (_e66 < _e67) {
            let _e70 = job[0u];
            param_4 = _e70;
            let _e71 = index_1;
            param_5 = _e71;
            let _e72 = throng_part_place((&param_4), (&param_5));
            param_6 = _e72;
            let _e73 = throng_part((&param_6));
            part_1 = _e73;
            let _e75 = job[2u];
            let _e77 = part_1.first_task;
            task = (_e75 + _e77);
            let _e80 = job[3u];
            table = (_e80 >> bitcast<u32>(1u));
            let _e83 = table;
            let _e84 = (_e83 != 0u);
            phi_248_ = _e84;
            if _e84 {
                let _e85 = table;
                let _e87 = index_1;
                param_7 = ((_e85 - 1u) + _e87);
                let _e89 = throng_heap((&param_7));
                phi_248_ = (_e89.w != 0u);
            }
            let _e93 = phi_248_;
            if _e93 {
                let _e94 = table;
                let _e95 = index_1;
                local = (_e94 + _e95);
            } else {
                local = 0u;
            }
            let _e97 = local;
            morphs_1 = _e97;
            first_1 = 0u;
            loop {
                let _e98 = first_1;
                let _e100 = part_1.vertex_count;
                if (_e98 < _e100) {
                    let _e103 = job[3u];
                    let _e105 = part_1;
                    param_8 = _e105;
                    let _e106 = first_1;
                    param_9 = _e106;
                    param_10 = (_e103 & 1u);
                    let _e108 = job[1u];
                    param_11 = _e108;
                    let _e109 = morphs_1;
                    param_12 = _e109;
                    pack_skin_task((&param_8), (&param_9), (&param_10), (&param_11), (&param_12), (&param_13), (&param_14));
                    let _e110 = param_13;
                    a_2 = _e110;
                    let _e111 = param_14;
                    b_2 = _e111;
                    let _e112 = task;
                    let _e114 = a_2;
                    throng_buffer_tasks.at[(2u * _e112)] = _e114;
                    let _e117 = task;
                    let _e120 = b_2;
                    throng_buffer_tasks.at[((2u * _e117) + 1u)] = _e120;
                    continue;
                } else {
                    break;
                }
                continuing {
                    let _e123 = first_1;
                    first_1 = (_e123 + 2048u);
                    let _e125 = task;
                    task = (_e125 + bitcast<u32>(1i));
                }
            }
            continue;
        } else {
            break;
        }
        continuing {
            let _e128 = index_1;
            index_1 = (_e128 + 16u);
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
