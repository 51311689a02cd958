// Instances, draws, and skinned vertices placed in the world.

THRONG_BUFFER(4, readonly, uvec4, 16, gvb);
THRONG_BUFFER(5, readonly, uint, 4, gvb_tangents);
THRONG_BUFFER(6, readonly, uvec4, 16, instances);

struct ThrongInstance {
    vec3 position;  // Relative to the eye.
    float scale;
    mat3 rotation;
    uint slot;
    float opacity;  // Negative for a hologram.
    uint flags;
    uint appearance;
    uint avatar;    // Its place in the heap.
};

const uint THRONG_INSTANCE_TINY = 1u;
const uint THRONG_INSTANCE_OUTLINE = 2u;
const uint THRONG_INSTANCE_DITHERED = 4u;
const uint THRONG_INSTANCE_SMALL = 8u;

// What an entry of the draw list has besides the five words of an indexed indirect draw.
struct ThrongDraw {
    uint instance;
    uint part;
    uint sides;
};

// In place of a part: the draw is a far avatar's. Its instance is a slot, and its sides say whether it is fine.
const uint THRONG_FAR_DRAW = 0xffffffffu;

// A double-sided blended part is drawn twice, back faces first.
const uint THRONG_SIDE_FRONT = 1u;
const uint THRONG_SIDE_BACK = 2u;

struct ThrongVertex {
    vec3 position;        // The world position less the view's eye.
    vec3 local_position;  // In the avatar's own space.
    vec3 normal;          // In the world, of about unit length.
    vec4 tangent;         // In the world, with the handedness in w. Zero if the mesh has none.
    vec2 uv;
    vec2 second_uv;       // The same as uv if the mesh has one set.
    vec4 color;           // In linear light. White if the mesh has none.
    uint avatar_slot;
    float opacity;        // Below 1 where the camera is so near that the avatar should fade.
};

mat3 throng_rotation(vec4 q) {
    vec3 twice = q.xyz + q.xyz;
    vec3 squares = q.xyz * twice, w = q.w * twice;
    float xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
    return mat3(1.0 - squares.y - squares.z, xy + w.z, xz - w.y,
                xy - w.z, 1.0 - squares.x - squares.z, yz + w.x,
                xz + w.y, yz - w.x, 1.0 - squares.x - squares.y);
}

ThrongInstance throng_instance(uint index) {
    vec4 place = uintBitsToFloat(THRONG_AT(instances, 3u * index));
    mat3 rotation = throng_rotation(uintBitsToFloat(THRONG_AT(instances, 3u * index + 1u)));
    uvec4 rest = THRONG_AT(instances, 3u * index + 2u);
    return ThrongInstance(place.xyz, place.w, rotation, rest.x, uintBitsToFloat(rest.y), rest.z, rest.z >> 4u, rest.w);
}

#ifdef THRONG_BINDINGS
// A draw comes as a vertex attribute, because not every device tells a shader an indirect draw's first instance.
#define THRONG_DRAW_ID uvec3
#define THRONG_VERTEX_ID uint
ThrongDraw throng_draw(uvec3 words) { return ThrongDraw(words.x, words.y, words.z); }
#else
#define THRONG_DRAW_ID int
#define THRONG_VERTEX_ID int
THRONG_BUFFER(11, readonly, uvec4, 16, draws);
ThrongDraw throng_draw(int index) {
    uvec4 words = THRONG_AT(draws, 2 * index + 1);
    return ThrongDraw(words.y, words.z, words.w);
}
#endif

vec3 throng_place(ThrongInstance instance, vec3 local_position) {
    return instance.position + instance.rotation * local_position * instance.scale;
}

vec3 throng_local_position(uint gvb_vertex) { return uintBitsToFloat(THRONG_AT(gvb, gvb_vertex).xyz); }

// Coarse meshes are pushed out along their normals, by as much as makes up for the surface that they have lost.
float throng_swelling(ThrongInstance instance) { return throng_heap_floats(instance.avatar).w / 511.0; }

vec3 throng_swollen(uvec4 skinned, float swelling) {
    // Each field goes into the mantissa of 2^23, with its sign turned into an offset: converting is far slower.
    uvec3 fields = (uvec3(skinned.w, skinned.w, skinned.w >> 10u) & uvec3(0x3ffu, 0xffc00u, 0xffc00u)) ^ uvec3(0x4b000200u, 0x4b080000u, 0x4b080000u);
    precise vec3 normal = uintBitsToFloat(fields) - vec3(8389120.0, 8912896.0, 8912896.0);
    return uintBitsToFloat(skinned.xyz) + normal * (swelling * vec3(1.0, 1.0 / 1024.0, 1.0 / 1024.0));
}

vec2 throng_uv(ThrongPart part, uint vertex) {
    return uintBitsToFloat(throng_heap_pair(part.uvs + vertex));
}

vec2 throng_second_uv(ThrongPart part, uint vertex) {
    bool has_own = THRONG_EXTRAS && (part.flags & THRONG_PART_SECOND_UVS) != 0u;
    return throng_uv(part, has_own ? part.mesh_stride + vertex : vertex);
}

vec4 throng_vertex_color(ThrongPart part, uint vertex) {
    if (!THRONG_EXTRAS || (part.flags & THRONG_PART_COLORS) == 0u) return vec4(1.0);
    uint plane = (part.flags & THRONG_PART_SECOND_UVS) != 0u ? 2u : 1u;
    uvec2 bits = throng_heap_pair(part.uvs + plane * part.mesh_stride + vertex);
    return vec4(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y));
}

ThrongVertex throng_vertex(ThrongInstance instance, ThrongPart part, uint vertex) {
    uvec4 skinned = THRONG_AT(gvb, part.first_vertex + vertex);
    vec3 local_position = throng_swollen(skinned, throng_swelling(instance));
    vec3 normal = instance.rotation * throng_unpack_direction(skinned.w) / 511.0;
    vec4 tangent = vec4(0.0);
    if ((part.flags & THRONG_PART_TANGENTS) != 0u) {
        uint bits = THRONG_AT(gvb_tangents, part.first_vertex + vertex);
        tangent = vec4(instance.rotation * throng_unpack_direction(bits) / 511.0, int(bits) >> 30);
    }
    return ThrongVertex(throng_place(instance, local_position), local_position, normal, tangent,
                        throng_uv(part, vertex), throng_second_uv(part, vertex), throng_vertex_color(part, vertex),
                        instance.slot, instance.opacity);
}
