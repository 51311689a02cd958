// Where a surface was in the frame before.

THRONG_BUFFER(7, readonly, uvec4, 16, previous_gvb);
THRONG_BUFFER(8, readonly, uvec4, 16, previous_instances);

// A vertex's position then, less that frame's eye.
vec3 previous_position(uint instance_index, ThrongInstance instance, uint gvb_vertex) {
    if (!throng_view_is(THRONG_VIEW_MOTION)) return vec3(0.0);
    uvec4 place = THRONG_AT(previous_instances, 2u * instance_index);
    // The sign of the scale says that it has been posed since.
    uvec4 skinned = int(place.w) < 0 ? THRONG_AT(previous_gvb, gvb_vertex) : THRONG_AT(gvb, gvb_vertex);
    vec3 local_position = throng_swollen(skinned, throng_swelling(instance));
    mat3 rotation = throng_rotation(uintBitsToFloat(THRONG_AT(previous_instances, 2u * instance_index + 1u)));
    return uintBitsToFloat(place.xyz) + rotation * local_position * abs(uintBitsToFloat(place.w));
}

// In the view's widths and heights. What was behind the eye has come from far outside.
vec2 screen_motion(vec3 position, vec3 previous) {
    if (!throng_view_is(THRONG_VIEW_MOTION)) return vec2(0.0);
    vec4 now = throng_view.to_steady_clip * vec4(position, 1.0), before = throng_view.to_previous_clip * vec4(previous, 1.0);
    return clamp(0.5 * (now.xy / now.w - before.xy / max(before.w, 1e-6)), -2.0, 2.0);
}
