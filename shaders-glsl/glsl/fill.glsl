// Fills one projected triangle into the visibility buffer, by the same rules as the hardware.

// How a triangle's alpha decides what it covers.
const uint ALPHA_IGNORED = 0u;
const uint ALPHA_OF_SURFACE = 1u;
const uint ALPHA_OF_OUTLINE = 2u;
const uint ALPHA_OF_SOLID_AREAS = 3u;

// Of the group's one avatar.
float opacity;

struct Triangle {
    ivec2 a, b, c;  // In 256ths of a pixel, clockwise on the screen.
    vec3 depths;
    uvec3 corners;
    uint place;     // Of its part.
    uint id;
    uint alpha;
};

// Three edge functions, each of which is the weight of the opposite corner times twice the area.
struct Edges {
    ivec3 along_x, along_y;
    ivec3 bias;
    float inverse_area;
    ivec2 first, last;  // The pixels to visit.
};

// By the top-left rule, a sample exactly on an edge is inside only for those edges.
int edge_bias(ivec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x > 0) ? 0 : -1; }

int64_t clockwise_area(ivec2 a, ivec2 b, ivec2 c) {
    return int64_t(b.x - a.x) * (c.y - a.y) - int64_t(b.y - a.y) * (c.x - a.x);
}

Edges edges_of(Triangle triangle, float area) {
    ivec2 a = triangle.a, b = triangle.b, c = triangle.c;
    // No sample is nearer than this to its pixel's edge.
    int margin = sample_position(0u).y;
    return Edges(ivec3(b.y - c.y, c.y - a.y, a.y - b.y), ivec3(c.x - b.x, a.x - c.x, b.x - a.x),
                 ivec3(edge_bias(c - b), edge_bias(a - c), edge_bias(b - a)), 1.0 / area,
                 max((min(min(a, b), c) + margin - 1) >> 8, 0),
                 min((max(max(a, b), c) - margin) >> 8, ivec2(throng_view.size) - 1));
}

// The samples of a pixel that the triangle's alpha lets it cover. Blending becomes coverage here.
uint alpha_mask(Triangle triangle, vec2 weights, float inverse_area) {
    ThrongPart part = throng_part(triangle.place);
    ThrongMaterial material = throng_material(part.material);
    vec2 origin = throng_uv(part, triangle.corners.x);
    mat2 spans = mat2(throng_uv(part, triangle.corners.y) - origin, throng_uv(part, triangle.corners.z) - origin);
    float uv_area = abs(cross2(spans[0], spans[1])) * inverse_area * 65536.0;
    ThrongSpot spot = throng_spot(origin + spans * weights, uv_area);
    if (THRONG_EXTRAS) {
        spot = with_extras(spot, part, triangle.corners, vec3(1.0 - weights.x - weights.y, weights), inverse_area * 65536.0);
        spot = throng_animated(material, spot);
    }
    float alpha = throng_cel_color(material, vec3(1.0), spot).a;
    float cutoff = triangle.alpha == ALPHA_OF_OUTLINE ? 0.5 : material.cutoff;
    if (THRONG_EXTRAS && triangle.alpha == ALPHA_OF_SOLID_AREAS) cutoff = THRONG_SOLID_ALPHA;
    float coverage = material.is_face ? face_coverage(material, alpha, uv_area)
                   : cutoff >= 0.0 ? step(cutoff, alpha) : saturate(alpha);
    return (1u << uint(coverage * float(visibility_samples()) + 0.5)) - 1u;
}

// The second and third corners' weights at a point of a pixel, from their edge functions at the pixel's corner.
vec2 weights_at(Edges edges, vec2 at_corner, ivec2 point) {
    return (at_corner + vec2(edges.along_x.yz * point.x + edges.along_y.yz * point.y)) * edges.inverse_area;
}

// `clamped` and `at_corner` are the edge functions at the pixel's corner. Clamping changes no sample's sign.
void fill_pixel(Triangle triangle, Edges edges, ivec2 pixel, ivec3 clamped, vec2 at_corner) {
    uint covered = 0u;
    for (uint index = 0u; index < 4u; index++) {
        ivec3 signs = clamped + edges.bias + edges.along_x * sample_position(index).x + edges.along_y * sample_position(index).y;
        if ((signs.x | signs.y | signs.z) >= 0) covered |= 1u << index;
    }
    covered &= (1u << visibility_samples()) - 1u;
    if (abs(opacity) < 1.0 && is_dithered_out(opacity, uvec2(pixel))) return;
    if (triangle.alpha != ALPHA_IGNORED && covered != 0u) {
        ivec2 point = covered == 15u ? ivec2(128) : sample_position(findLSB(covered));
        covered &= alpha_mask(triangle, weights_at(edges, at_corner, point), edges.inverse_area);
    }
    for (; covered != 0u; covered &= covered - 1u) {
        uint index = findLSB(covered);
        vec2 weights = weights_at(edges, at_corner, sample_position(index));
        float depth = triangle.depths.x + dot(weights, triangle.depths.yz - triangle.depths.x);
        if (!(depth >= 0.0 && depth <= 1.0)) continue;
        uint64_t value = uint64_t(flipped_unless_reversed(floatBitsToUint(depth))) << 32u | triangle.id;
        atomicMax(THRONG_AT(visibility, first_sample_of(uvec2(pixel)) + index), value);
    }
}

// A thread fills this many pixels of a triangle's box at a time, in reading order.
const int RUN_PIXELS = 2;
// In such a box the edge functions fit 32 bits, and a group's runs can be counted in 16.
const int MOST_PIXELS_IN_RUNS = 1023 * RUN_PIXELS;

uint run_count(Triangle triangle) {
    Edges edges = edges_of(triangle, 1.0);
    ivec2 size = max(edges.last - edges.first + 1, 0);
    return uint(size.x * size.y + RUN_PIXELS - 1) / uint(RUN_PIXELS);
}

void fill_run(Triangle triangle, uint run) {
    int area = int(clockwise_area(triangle.a, triangle.b, triangle.c));
    Edges edges = edges_of(triangle, float(area));
    int width = edges.last.x - edges.first.x + 1, start = int(run) * RUN_PIXELS;
    // Devices divide integers slowly. The half keeps the quotient far from a whole number.
    int row = int((float(start) + 0.5) / float(width));
    ivec2 pixel = edges.first + ivec2(start - row * width, row);
    for (int left = RUN_PIXELS; left > 0 && pixel.y <= edges.last.y; left--) {
        ivec2 from_a = pixel * 256 - triangle.a;
        ivec3 at_corner = edges.along_x * from_a.x + edges.along_y * from_a.y + ivec3(area, 0, 0);
        fill_pixel(triangle, edges, pixel, at_corner, vec2(at_corner.yz));
        pixel = pixel.x < edges.last.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(edges.first.x, pixel.y + 1);
    }
}

// Each thread of the group fills its share of the pixels.
void fill_together(Triangle triangle) {
    int64_t area = clockwise_area(triangle.a, triangle.b, triangle.c);
    Edges edges = edges_of(triangle, float(area));
    uvec2 size = uvec2(max(edges.last - edges.first + 1, 0));
    for (uint index = gl_LocalInvocationID.x; index < size.x * size.y; index += gl_WorkGroupSize.x) {
        ivec2 pixel = edges.first + ivec2(index % size.x, index / size.x), from_a = pixel * 256 - triangle.a;
        i64vec3 at_corner = i64vec3(edges.along_x) * from_a.x + i64vec3(edges.along_y) * from_a.y + i64vec3(area, 0, 0);
        fill_pixel(triangle, edges, pixel, ivec3(clamp(at_corner, i64vec3(-1 << 30), i64vec3(1 << 30))), vec2(at_corner.yz));
    }
}
