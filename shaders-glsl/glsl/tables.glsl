// The records in the backend's heap. Places in it count 16-byte quads, unless they say otherwise.

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer ThrongQuads { uvec4 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer ThrongPairs { uvec2 at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer ThrongWords { uint at[]; };

// An avatar is a header (part count, triangle count, level error, swelling), three colours, and then its parts.
const uint THRONG_AVATAR_QUADS = 4u;
const uint THRONG_PART_QUADS = 3u;

// How a part is drawn. Each of the first two is followed by its double-sided twin.
const uint THRONG_BUCKET_OPAQUE = 0u;
const uint THRONG_BUCKET_CUTOUT = 2u;
const uint THRONG_BUCKET_FACE = 4u;
const uint THRONG_BUCKET_OUTLINE = 5u;
const uint THRONG_BUCKET_BLEND = 6u;

const uint THRONG_PART_BUCKET = 7u;
const uint THRONG_PART_DOUBLE_SIDED = 8u;
const uint THRONG_PART_OUTLINE = 16u;
const uint THRONG_PART_TANGENTS = 32u;
const uint THRONG_PART_SECOND_UVS = 0x1000u;
const uint THRONG_PART_COLORS = 0x2000u;
const uint THRONG_PART_SOLID_AREAS = 0x4000u;

struct ThrongPart {
    uint first_vertex;   // In the GVB.
    uint first_index;    // In the heap's words.
    uint triangle_count;
    uint flags;
    uint uvs;            // In the heap's pairs. The planes of second UVs and of colours follow, if it has them.
    uint material;
    uint vertex_count;
    uint joint_count;
    uint mesh;
    uint mesh_stride;    // The mesh's vertex count at full detail, rounded up to a multiple of four.
    uint binding;
    uint first_task;     // Among its avatar's skinning tasks.
};

uint throng_part_place(uint avatar, uint index) { return avatar + THRONG_AVATAR_QUADS + THRONG_PART_QUADS * index; }

ThrongPart throng_part(uvec2 heap, uint place) {
    uvec4 a = ThrongQuads(heap).at[place], b = ThrongQuads(heap).at[place + 1u], c = ThrongQuads(heap).at[place + 2u];
    return ThrongPart(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w);
}

// Three signed 10-bit numbers, as integers up to 511 in size.
vec3 throng_unpack_direction(uint bits) { return vec3(ivec3(bits << 22u, bits << 12u, bits << 2u) >> 22); }
