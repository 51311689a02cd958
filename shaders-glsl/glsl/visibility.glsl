// The visibility buffer of the compute rasteriser: 64 bits for each sample of each pixel.
//
// The high word is a depth key, larger for nearer and 0 for nothing. The low word first names an instance and one of
// its triangles, numbered once more for the outline, and after the resolve holds a colour.

// Define VISIBILITY_SAMPLE as the type through which a shader that writes them sees the samples.
#ifdef VISIBILITY_SAMPLE
#define VISIBILITY_ACCESS
#else
#define VISIBILITY_SAMPLE uvec2
#define VISIBILITY_ACCESS readonly
#endif
THRONG_BUFFER(12, VISIBILITY_ACCESS, VISIBILITY_SAMPLE, 8, visibility);
// For a host's own light, each is followed by the diffuse colour and the normal.
THRONG_BUFFER(13, VISIBILITY_ACCESS, uint, 4, shadowed_colors);
THRONG_BUFFER(14, VISIBILITY_ACCESS, uvec4, 16, outputs);
THRONG_BUFFER(15, VISIBILITY_ACCESS, uint, 4, tiles);

// Vulkan's standard four sample positions, in 256ths of a pixel.
ivec2 sample_position(uint index) {
    if (throng_view.samples == 1u) return ivec2(128);
    return ivec2(0xa020e060u >> (8u * index), 0xe0a06020u >> (8u * index)) & 0xff;
}

// Other sample counts than one share four samples.
uint visibility_samples() { return throng_view.samples == 1u ? 1u : 4u; }

uint first_sample_of(uvec2 pixel) { return (pixel.y * throng_view.size.x + pixel.x) * visibility_samples(); }

// The composite skips the tiles that are empty.
const uint TILE_SIDE = 32u;
uint tile_columns() { return (throng_view.size.x + TILE_SIDE - 1u) / TILE_SIDE; }

// Its own inverse.
uint flipped_unless_reversed(uint depth_bits) { return throng_view_is(THRONG_VIEW_REVERSED_DEPTH) ? depth_bits : ~depth_bits; }

// Nine bits a channel with a shared exponent, so that bright emission survives where the target can hold it.
uint pack_color(vec3 color) {
    color = clamp(color, 0.0, throng_view.brightest);
    int exponent = max(int(floatBitsToUint(max(max(color.r, color.g), color.b) * 1.002) >> 23u) - 126, -15);
    uvec3 channels = uvec3(color * exp2(float(9 - exponent)) + 0.5);
    return channels.r | channels.g << 9u | channels.b << 18u | uint(exponent + 15) << 27u;
}

vec3 unpack_color(uint bits) { return vec3(uvec3(bits, bits >> 9u, bits >> 18u) & 0x1ffu) * exp2(float(bits >> 27u) - 24.0); }

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

uvec3 triangle_corners(uint first_index, uint triangle) {
    uint first = first_index + 3u * triangle;
    return uvec3(throng_heap_word(first), throng_heap_word(first + 1u), throng_heap_word(first + 2u));
}

// Adds the second UVs and the colour at a point of a triangle. `inverse_area` is one over twice its pixels.
ThrongSpot with_extras(ThrongSpot spot, ThrongPart part, uvec3 corners, vec3 weights, float inverse_area) {
    mat3x2 uvs;
    mat3x4 colors;
    for (int corner = 0; corner < 3; corner++) {
        uvs[corner] = throng_second_uv(part, corners[corner]);
        colors[corner] = throng_vertex_color(part, corners[corner]);
    }
    float uv_area = abs(cross2(uvs[1] - uvs[0], uvs[2] - uvs[0])) * inverse_area;
    return ThrongSpot(spot.uv, spot.uv_area, uvs * weights, uv_area, colors * weights);
}
