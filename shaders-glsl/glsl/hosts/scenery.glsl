// What the two stages of the `ash_host` example's scenery share: one box, and the camera that sees it.

layout(push_constant) uniform Block {
    mat4 world_to_clip;
    vec3 eye;
    vec3 low;
    vec3 high;
    vec3 color;
};
