// Far avatars: where each is now, and its splats. throng-cpu's `reference` has the same formulas.
//
// The view's table is a header (the first index of the hardware's balls) and then the place of each
// page. A page has six quads for each slot: a FarInstance, and a link to the avatar's record.

const uint THRONG_FAR_PAGE_SLOTS = 1024u;
const uint THRONG_FAR_NO_SHADOW = 0x10000000u;
const uint THRONG_FAR_FOLLOWS_STEPS = 0x20000000u;
const float THRONG_FINE_PIXELS_PER_METRE = 3.0;

struct ThrongFar {
    vec3 position;  // Relative to the eye.
    float scale;
    mat3 rotation;
    uint pose;      // The place of its joints, three rows for each.
    uint avatar;    // Its place in the heap.
    uint appearance;
    uint record;
};

// An ellipsoid in its avatar's space.
struct ThrongSplat {
    mat3 axes;
    vec3 center;
};

uint throng_far_record(uint slot) {
    return throng_heap_word(4u * throng_view.far_table + 4u + slot / THRONG_FAR_PAGE_SLOTS) + 6u * (slot % THRONG_FAR_PAGE_SLOTS);
}

// `ticks` are the clock's and the steps'.
vec3 throng_far_position(uint record, uvec2 ticks) {
    uvec4 cell = throng_heap(record);
    float seconds = float(int(ticks.x - cell.w)) / 1024.0;
    vec3 offset = throng_heap_floats(record + 1u).xyz + throng_heap_floats(record + 2u).xyz * seconds;
    return vec3(ivec3(cell.xyz) - throng_view.eye_cell) + (offset - throng_view.eye_offset);
}

// A loop is a header (its steps and its joints) and then its poses.
uint throng_far_pose(uint record, uvec2 ticks) {
    uvec4 play = throng_heap(record + 4u);
    uint poses = play.x & 0x0fffffffu, phase = play.y + play.z * ((play.x & THRONG_FAR_FOLLOWS_STEPS) != 0u ? ticks.y : ticks.x);
    uvec4 header = throng_heap(poses);
    return poses + 1u + 3u * header.y * (((phase >> 16u) * header.x + 0x8000u) >> 16u);
}

ThrongFar throng_far(uint record) {
    uvec4 link = throng_heap(record + 5u);
    return ThrongFar(throng_far_position(record, throng_view.ticks.xy), throng_heap_floats(record + 1u).w,
                     throng_rotation(throng_heap_floats(record + 3u)), throng_far_pose(record, throng_view.ticks.xy),
                     link.x - 1u, link.y, record);
}

// Whether the view may draw anything of a slot. The rest of a record that is not linked holds anything.
bool throng_sees_far(uint record) {
    if (throng_heap(record + 5u).x == 0u) return false;
    uvec4 play = throng_heap(record + 4u);
    if ((play.w & throng_view.layers) == 0u || (throng_view_is(THRONG_VIEW_DEPTH_ONLY) && (play.x & THRONG_FAR_NO_SHADOW) != 0u)) return false;
    vec4 position = vec4(throng_far_position(record, throng_view.ticks.xy), 1.0);
    mat4 rows = transpose(throng_view.to_clip);
    float radius = throng_heap_floats(record + 2u).w;
    bool is_inside = true;
    for (int side = 0; side < 4; side++) {
        vec4 plane = rows[3] + (side < 2 ? rows[0] : rows[1]) * (side % 2 == 0 ? 1.0 : -1.0);
        is_inside = is_inside && dot(plane, position) >= -radius * length(plane.xyz);
    }
    return is_inside;
}

bool throng_is_fine(ThrongFar far) {
    return throng_view.pixels_per_unit * far.scale >= THRONG_FINE_PIXELS_PER_METRE * (throng_view.to_clip * vec4(far.position, 1.0)).w;
}

uint throng_splat_count(ThrongFar far, bool is_fine) {
    uvec4 header = throng_heap(far.avatar);
    return is_fine ? header.w : header.z;
}

// The places of a splat and of its material. `cursor` is a part's quad and its first splat's number; it starts at
// (0, 0), and serves numbers that rise.
uvec2 throng_find_splat(ThrongFar far, bool is_fine, uint number, inout uvec2 cursor) {
    uvec4 part = throng_heap(far.avatar + THRONG_AVATAR_QUADS + cursor.x);
    while (number - cursor.y >= (is_fine ? part.w : part.z)) {
        cursor += uvec2(1u, is_fine ? part.w : part.z);
        part = throng_heap(far.avatar + THRONG_AVATAR_QUADS + cursor.x);
    }
    return uvec2(part.x + 4u * (number - cursor.y + (is_fine ? part.z : 0u)), part.y);
}

// A splat is three rows of its shape, and then its UV, its colour and its joint.
ThrongSplat throng_splat(uint place, uint pose) {
    uint joint = pose + 3u * throng_heap(place + 3u).w;
    vec4 x = throng_heap_floats(place), y = throng_heap_floats(place + 1u), z = throng_heap_floats(place + 2u);
    vec4 rows[3];
    for (uint row = 0u; row < 3u; row++) {
        vec4 outer = throng_heap_floats(joint + row);
        rows[row] = outer.x * x + outer.y * y + outer.z * z + vec4(0.0, 0.0, 0.0, outer.w);
    }
    return ThrongSplat(transpose(mat3(rows[0].xyz, rows[1].xyz, rows[2].xyz)), vec3(rows[0].w, rows[1].w, rows[2].w));
}

// Where a point of a splat's ball is, less the eye.
vec3 throng_splat_position(ThrongFar far, ThrongSplat splat, vec3 on_ball) {
    return far.position + far.rotation * (splat.center + splat.axes * on_ball) * far.scale;
}

vec3 throng_splat_normal(ThrongFar far, ThrongSplat splat, vec3 on_ball) {
    mat3 axes = splat.axes;
    vec3 normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * on_ball;
    return far.rotation * normal * (inversesqrt(max(dot(normal, normal), 1e-30)) * (determinant(axes) < 0.0 ? -1.0 : 1.0));
}

// The same a frame ago, less that frame's eye.
vec3 throng_earlier_splat_position(ThrongFar far, uint place, vec3 on_ball) {
    far.position = throng_far_position(far.record, throng_view.ticks.zw) + throng_view.eye_step;
    return throng_splat_position(far, throng_splat(place, throng_far_pose(far.record, throng_view.ticks.zw)), on_ball);
}

ThrongSpot throng_splat_spot(uint place) {
    uvec4 words = throng_heap(place + 3u);
    vec4 roots = unpackUnorm4x8(words.z);
    return ThrongSpot(uintBitsToFloat(words.xy), 0.0, uintBitsToFloat(words.xy), 0.0, roots * roots);
}

// `places` are those of the splat and its material.
vec3 throng_splat_color(ThrongFar far, uvec2 places) {
    ThrongMaterial material = throng_material(places.y | THRONG_OF_SPLAT);
    return throng_painted_color(material, throng_tint(material, far.avatar), far.appearance, throng_splat_spot(places.x)).rgb;
}

// One corner of the icosahedron that the hardware draws for a splat.
struct ThrongFarCorner {
    ThrongVertex vertex;  // Its colour is the splat's whole colour.
    uvec2 places;
    vec3 earlier_position;
};

ThrongFarCorner throng_far_corner(ThrongDraw draw, uint index) {
    ThrongFar far = throng_far(throng_far_record(draw.instance));
    uvec2 cursor = uvec2(0u), places = throng_find_splat(far, draw.sides != 0u, index / 12u, cursor);
    ThrongSplat splat = throng_splat(places.x, far.pose);
    vec3 on_ball = vec3(0.0, (index & 1u) == 0u ? 0.6023 : -0.6023, (index & 2u) == 0u ? 0.9745 : -0.9745);
    on_ball = index % 12u < 4u ? on_ball : index % 12u < 8u ? on_ball.zxy : on_ball.yzx;
    // A mirrored ball is turned inside out once more.
    if (determinant(splat.axes) < 0.0) on_ball = -on_ball;
    vec2 uv = throng_splat_spot(places.x).uv;
    ThrongVertex vertex = ThrongVertex(throng_splat_position(far, splat, on_ball), splat.center + splat.axes * on_ball,
                                       throng_splat_normal(far, splat, on_ball), vec4(0.0), uv, uv,
                                       vec4(throng_splat_color(far, places), 1.0), draw.instance, 1.0);
    vec3 earlier_position = vec3(0.0);
    if (throng_view_is(THRONG_VIEW_MOTION)) earlier_position = throng_earlier_splat_position(far, places.x, on_ball);
    return ThrongFarCorner(vertex, places, earlier_position);
}
