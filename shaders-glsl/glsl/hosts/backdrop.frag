// The viewer's sky and endless ground, found by a ray through each pixel.
#version 460

// Positions are relative to the eye, except for its own.
layout(push_constant) uniform Backdrop {
    vec3 corner_ray; float near;
    vec3 ray_per_x;  float fog_start;
    vec3 ray_per_y;  float fog_density;
    vec3 eye;        float ring_radius;
    mat3x4 to_sun_clip;
    vec2 ring;
};
layout(binding = 0) uniform sampler2DShadow shadow_map;
layout(location = 0) out vec4 result;

const vec3 SKY = vec3(0.23, 0.49, 0.87);
// The avatars' fog has this colour too.
const vec3 HAZE = vec3(0.76, 0.88, 0.9);
const vec3 GROUND = vec3(0.46, 0.69, 0.31);
const vec3 SHADOW = vec3(0.45, 0.58, 0.75);
const vec3 RING = vec3(0.02, 0.25, 0.9);
const float TILE_METRES = 1.7;

// A diagonal chequer from -1 to 1, blurred over the metres that a pixel covers.
float tiles(vec2 place, float pixel_metres) {
    vec2 along = vec2(place.x + place.y, place.x - place.y) / TILE_METRES;
    vec2 waves = clamp((abs(mod(along + 0.5, 2.0) - 1.0) - 0.5) * TILE_METRES / pixel_metres, -1.0, 1.0);
    return waves.x * waves.y;
}

// From 0 in the sun to 1 in full shadow. Shadows fade out before the map ends.
float shadow(vec3 position) {
    vec3 place = vec4(position, 1.0) * to_sun_clip;
    vec3 texel = vec3(0.5 + 0.5 * place.xy, clamp(place.z, 0.0, 1.0));
    vec2 reach = 0.6 / vec2(textureSize(shadow_map, 0));
    float light = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = reach * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
        light += 0.25 * textureLod(shadow_map, texel + vec3(offset, 0.0), 0.0);
    }
    return (1.0 - light) * (1.0 - smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y))));
}

void main() {
    // One unit of this ray is one metre along the line of sight.
    vec3 ray = corner_ray + gl_FragCoord.x * ray_per_x + gl_FragCoord.y * ray_per_y;
    float rise = normalize(ray).y;
    if (rise > -1e-5) {
        result = vec4(mix(SKY, HAZE, exp(-7.0 * max(rise, 0.0))), 1.0);
        gl_FragDepth = 0.0;
        return;
    }
    float reach = eye.y / -ray.y;
    vec3 position = ray * reach;
    float pixel_metres = reach * length(ray_per_y) / -rise;

    vec3 color = GROUND * (1.0 + 0.04 * tiles(position.xz + eye.xz, pixel_metres));
    float from_ring = abs(distance(position.xz, ring) - ring_radius) - 0.06 * ring_radius;
    if (ring_radius > 0.0) color = mix(color, RING, clamp(0.5 - from_ring / pixel_metres, 0.0, 1.0));
    color *= mix(vec3(1.0), SHADOW, shadow(position));
    result = vec4(mix(HAZE, color, exp(-max(length(position) - fog_start, 0.0) * fog_density)), 1.0);
    gl_FragDepth = min(near / reach, 1.0);
}
