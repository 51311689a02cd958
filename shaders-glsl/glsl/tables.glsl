// The records in the backend's heap. Places in it count 16-byte quads, unless they say otherwise.

THRONG_BUFFER(3, readonly, uvec4, 16, heap);

uvec4 throng_heap(uint quad) { return THRONG_AT(heap, quad); }
vec4 throng_heap_floats(uint quad) { return uintBitsToFloat(throng_heap(quad)); }
uvec2 throng_heap_pair(uint pair) { return THRONG_PAIR(heap, pair); }
uint throng_heap_word(uint word) { return THRONG_WORD(heap, word); }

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

ThrongPart throng_part(uint place) {
    uvec4 a = throng_heap(place), b = throng_heap(place + 1u), c = throng_heap(place + 2u);
    return ThrongPart(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w);
}

// Three signed 10-bit numbers, as integers up to 511 in size.
vec3 throng_unpack_direction(uint bits) { return vec3(ivec3(bits << 22u, bits << 12u, bits << 2u) >> 22); }
