// A benchmark's baseline: Decentraland's design of one dispatch for each avatar, with its own copy of the inputs.
// 76 bytes in and 40 out for each vertex; the inverse bind and the bone are applied separately for each influence.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, std430, buffer_reference_align = 8) writeonly buffer Pairs { vec2 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Words { uint at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Vectors { vec4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Quads { uvec4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Matrices { mat4 at[]; };

// Few, because pushing them is a large share of a dispatch's cost.
layout(push_constant) uniform Arguments {
    uvec2 inputs;  // Planes of tangents, weights, joints, positions, normals and bind offsets; then the matrices.
    uvec2 target;
    uint vertex_count;
};

vec3 triple(uint first) { return vec3(Floats(inputs).at[first], Floats(inputs).at[first + 1u], Floats(inputs).at[first + 2u]); }

void main() {
    uint vertex = gl_GlobalInvocationID.x;
    if (vertex >= vertex_count) return;
    uint stride = (vertex_count + 31u) & ~31u, bones = 19u * stride / 16u;
    vec4 tangent = Vectors(inputs).at[vertex], weight = Vectors(inputs).at[stride + vertex];
    uvec4 joint = Quads(inputs).at[2u * stride + vertex];
    vec4 position = vec4(triple(12u * stride + 3u * vertex), 1.0), normal = vec4(triple(15u * stride + 3u * vertex), 0.0);
    uint bind_offset = Words(inputs).at[18u * stride + vertex];

    mat3 sums = mat3(0.0);
    for (int influence = 0; influence < 4; influence++) {
        mat4 inverse_bind = Matrices(inputs).at[bones + bind_offset + joint[influence]];
        mat4 bone = Matrices(inputs).at[bones + joint[influence]];
        sums[0] += weight[influence] * (bone * (inverse_bind * position)).xyz;
        sums[1] += weight[influence] * (bone * (inverse_bind * normal)).xyz;
        sums[2] += weight[influence] * (bone * (inverse_bind * vec4(tangent.xyz, 0.0))).xyz;
    }
    Pairs result = Pairs(target);
    result.at[5u * vertex] = sums[0].xy;
    result.at[5u * vertex + 1u] = vec2(sums[0].z, sums[1].x);
    result.at[5u * vertex + 2u] = sums[1].yz;
    result.at[5u * vertex + 3u] = sums[2].xy;
    result.at[5u * vertex + 4u] = vec2(sums[2].z, tangent.w);
}
