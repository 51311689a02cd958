// All that a colour view can write. The locations are the values of `Output`; a pipeline moves them to the host's, and
// leaves out the rest. For that, each is only ever stored whole.

layout(location = 0) out vec4 color_output;
layout(location = 1) out vec4 normal_output;
layout(location = 2) out vec4 albedo_output;
layout(location = 3) out uint id_output;
layout(location = 4) out vec4 motion_output;

void write_outputs(vec3 normal, vec3 albedo, uint slot, vec2 motion) {
    normal_output = vec4(throng_view_is(THRONG_VIEW_UNSIGNED_NORMALS) ? 0.5 + 0.5 * normal : normal, 1.0);
    albedo_output = vec4(albedo, 1.0);
    id_output = slot + 1u;
    motion_output = vec4(motion, 0.0, 0.0);
}
