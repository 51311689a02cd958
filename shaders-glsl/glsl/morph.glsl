// Exact morphing, for skin.comp. throng-cpu's `reference::morph_vertex` defines the result.

// A position, a target's number, and six signed 16-bit numbers: a normal and a tangent.
const uint DELTA_WORDS = 7u;

// `source` is a position with its normal. `vertex` counts from the mesh's first.
void morph(uint part_place, uint vertex, inout uvec4 source, inout uint tangent_bits) {
    uvec4 part = throng_heap(part_place);
    uint weights = 4u * part_place + part.z;
    precise vec3 position = uintBitsToFloat(source.xyz);
    precise vec3 normal = throng_unpack_direction(source.w);
    precise vec3 tangent = throng_unpack_direction(tangent_bits);
    bool has_moved = false;
    for (uint delta = throng_heap_word(part.x + vertex), end = throng_heap_word(part.x + vertex + 1u); delta < end; delta++) {
        uint at = part.y + DELTA_WORDS * delta;
        float weight = tamed(uvec4(throng_heap_word(weights + throng_heap_word(at + 3u)))).x;
        if (floatBitsToUint(weight) == 0u) continue;
        ivec3 pairs = ivec3(throng_heap_word(at + 4u), throng_heap_word(at + 5u), throng_heap_word(at + 6u));
        ivec3 low = pairs << 16 >> 16, high = pairs >> 16;
        position = position + weight * uintBitsToFloat(uvec3(throng_heap_word(at), throng_heap_word(at + 1u), throng_heap_word(at + 2u)));
        normal = normal + weight * vec3(low.x, high.x, low.y);
        tangent = tangent + weight * vec3(high.y, low.z, high.z);
        has_moved = true;
    }
    if (has_moved) {
        source = uvec4(floatBitsToUint(tamed(floatBitsToUint(position).xyzz).xyz), packed_direction(normal));
        tangent_bits = packed_direction(tangent) | (tangent_bits & 0xc0000000u);
    }
}
