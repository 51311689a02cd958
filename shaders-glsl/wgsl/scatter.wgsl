// Generated from ../glsl by scripts/shaders.
struct Arguments {
    target_: vec2<u32>,
    source: vec2<u32>,
    runs: vec2<u32>,
    run_count: u32,
}

struct ThrongBuffer_runs {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_target {
    at: array<vec4<u32>>,
}

struct ThrongBuffer_source {
    at: array<vec4<u32>>,
}

var<private> gl_WorkGroupID_1: vec3<u32>;
var<private> gl_NumWorkGroups_1: vec3<u32>;
@group(0) @binding(0)
var<uniform> arguments: Arguments;
@group(0) @binding(3)
var<storage> throng_buffer_runs: ThrongBuffer_runs;
var<private> gl_LocalInvocationID_1: vec3<u32>;
@group(0) @binding(1)
var<storage, read_write> throng_buffer_target: ThrongBuffer_target;
@group(0) @binding(2)
var<storage> throng_buffer_source: ThrongBuffer_source;

fn main_1() {
    var index: u32;
    var run: vec4<u32>;
    var quad: u32;

    let _e15 = gl_WorkGroupID_1[1u];
    let _e17 = gl_NumWorkGroups_1[0u];
    let _e20 = gl_WorkGroupID_1[0u];
    index = ((_e15 * _e17) + _e20);
    let _e22 = index;
    let _e24 = arguments.run_count;
    if (_e22 >= _e24) {
        return;
    }
    let _e26 = index;
    let _e29 = throng_buffer_runs.at[_e26];
    run = _e29;
    let _e31 = gl_LocalInvocationID_1[0u];
    quad = _e31;
    loop {
        let _e32 = quad;
        let _e34 = run[2u];
        if (_e32 < _e34) {
            let _e37 = run[1u];
            let _e38 = quad;
            let _e41 = run[0u];
            let _e42 = quad;
            let _e46 = throng_buffer_source.at[(_e41 + _e42)];
            throng_buffer_target.at[(_e37 + _e38)] = _e46;
            continue;
        } else {
            break;
        }
        continuing {
            let _e49 = quad;
            quad = (_e49 + 64u);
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
