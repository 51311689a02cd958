// What avatar.vert hands to the fragment shaders. Define VARYING as `in` or `out`.

layout(location = 0) centroid VARYING vec3 surface_position;
layout(location = 1) centroid VARYING vec3 vertex_normal;
layout(location = 2) centroid VARYING vec4 vertex_tangent;
layout(location = 3) centroid VARYING vec2 uv;
// Derivatives of a centroid value jump at the edges of triangles.
layout(location = 4) VARYING vec2 uv_at_centre;
layout(location = 5) flat VARYING vec4 tint_and_opacity;
// The material, the sides that are drawn, the instance and its appearance. A splat has its slot for an instance.
layout(location = 6) flat VARYING uvec4 draw_words;
// Only with extras.
layout(location = 7) centroid VARYING vec4 vertex_color;
layout(location = 8) centroid VARYING vec2 second_uv;
layout(location = 9) VARYING vec2 second_uv_at_centre;
// Only with outputs.
layout(location = 10) centroid VARYING vec3 earlier_position;
