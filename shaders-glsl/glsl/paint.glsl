// An avatar's appearance, and the team colours and prints that its palette gives a material.
//
// An `appearance` is one more than the place of its record, or zero for none. The record is a colour with its fill;
// the outline's pixels, whether it is a hologram, and the palette's length; and then each entry with its key.

bool throng_has_appearance(uint appearance) { return THRONG_EFFECTS && appearance != 0u; }

vec4 throng_highlight(uint appearance) { return throng_heap_floats(appearance - 1u); }

float throng_highlight_pixels(uint appearance) {
    return throng_has_appearance(appearance) ? throng_heap_floats(appearance).x : 0.0;
}

// The texture and the tint, under the palette's colours and its print.
vec4 throng_painted_color(ThrongMaterial material, vec3 tint, uint appearance, ThrongSpot spot) {
    vec4 print = vec4(0.0);
    if (throng_has_appearance(appearance) && (material.flags & THRONG_MATERIAL_PAINT) != 0u) {
        uvec4 keys = throng_heap(material.place + THRONG_FACTOR_KEYS);
        mat3 colors = mat3(0.0);
        vec3 shares = vec3(0.0), print_color = vec3(1.0);
        float cell = -1.0;
        for (uint entry = throng_heap(appearance).z; entry > 0u; entry--) {
            uvec4 words = throng_heap(appearance + entry);
            vec3 value = uintBitsToFloat(words.xyz), matches = vec3(equal(keys.xyz, words.www));
            colors += mat3(value * matches.x, value * matches.y, value * matches.z);
            shares += matches;
            if (words.w == keys.w) print_color = value;
            if (words.w == keys.w + 1u) cell = value.x;
        }
        shares *= throng_has_map(material, THRONG_MAP_PAINT) ? throng_sample_data(material, THRONG_MAP_PAINT, spot).rgb : vec3(1.0, 0.0, 0.0);
        tint = mix(mix(mix(tint, colors[0], shares.x), colors[1], shares.y), colors[2], shares.z);

        vec4 columns = throng_factor(material, THRONG_FACTOR_PRINT_MATRIX), rest = throng_factor(material, THRONG_FACTOR_PRINT);
        mat2 matrix = mat2(columns.xy, columns.zw);
        bool is_second = throng_has_map(material, 16u + THRONG_MAP_PRINT);
        vec2 within = matrix * (is_second ? spot.second_uv : spot.uv) + rest.xy, grid = rest.zw;
        if (cell >= 0.0 && cell < grid.x * grid.y && within == clamp(within, 0.0, 1.0)) {
            float row = floor((cell + 0.5) / grid.x);
            float area = (is_second ? spot.second_uv_area : spot.uv_area) * abs(determinant(matrix)) / (grid.x * grid.y);
            print = throng_sample(material, THRONG_MAP_PRINT, throng_spot((vec2(cell - row * grid.x, row) + within) / grid, area));
            print.rgb *= print_color;
        }
    }
    vec4 color = throng_cel_color(material, tint, spot);
    return THRONG_EFFECTS ? vec4(mix(color.rgb, print.rgb, print.a), color.a) : color;
}
