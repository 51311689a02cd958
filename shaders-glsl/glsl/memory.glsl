// How shaders reach buffers: by address on Vulkan, and with THRONG_BINDINGS by binding, as WGSL must.
//
// THRONG_ADDRESSES names the block that has a `uvec2` for each buffer. With bindings, those are not read.

#ifndef THRONG_SET
#define THRONG_SET 0
#endif

#ifdef THRONG_BINDINGS
#define THRONG_BUFFER(number, access, type, bytes, name) \
    layout(set = THRONG_SET, binding = number, std430) access buffer ThrongBuffer_##name { type at[]; } throng_buffer_##name
#define THRONG_AT(name, index) throng_buffer_##name.at[index]
#define THRONG_WORD(name, index) THRONG_AT(name, (index) >> 2u)[(index) & 3u]
#define THRONG_PAIR(name, index) uvec2(THRONG_WORD(name, 2u * (index)), THRONG_WORD(name, 2u * (index) + 1u))
#define THRONG_ARGUMENTS layout(set = THRONG_SET, binding = 0, std140) uniform
// WGSL has no buffers that are only written.
#define THRONG_WRITTEN
#else
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer ThrongPairs { uvec2 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer ThrongWords { uint at[]; };
#define THRONG_BUFFER(number, access, type, bytes, name) \
    layout(buffer_reference, std430, buffer_reference_align = bytes) access buffer ThrongBuffer_##name { type at[]; }
#define THRONG_AT(name, index) ThrongBuffer_##name(THRONG_ADDRESSES.name).at[index]
// These two read a buffer of quads in smaller pieces.
#define THRONG_WORD(name, index) ThrongWords(THRONG_ADDRESSES.name).at[index]
#define THRONG_PAIR(name, index) ThrongPairs(THRONG_ADDRESSES.name).at[index]
#define THRONG_ARGUMENTS layout(push_constant) uniform
#define THRONG_WRITTEN writeonly
#endif
