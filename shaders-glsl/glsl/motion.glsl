// Where a surface was in the frame before.

// A vertex's position then, less that frame's eye.
vec3 previous_position(uint instance_index, ThrongInstance instance, uint gvb_vertex) {
    if (!throng_view_is(THRONG_VIEW_MOTION)) return vec3(0.0);
    ThrongQuads records = ThrongQuads(throng_view.previous_instances);
    uvec4 place = records.at[2u * instance_index];
    // The sign of the scale says that it has been posed since.
    uvec2 gvb = int(place.w) < 0 ? throng_view.previous_gvb : throng_view.gvb;
    vec3 local_position = throng_swollen(ThrongQuads(gvb).at[gvb_vertex], throng_swelling(instance));
    mat3 rotation = throng_rotation(uintBitsToFloat(records.at[2u * instance_index + 1u]));
    return uintBitsToFloat(place.xyz) + rotation * local_position * abs(uintBitsToFloat(place.w));
}

// In the view's widths and heights. What was behind the eye has come from far outside.
vec2 screen_motion(vec3 position, vec3 previous) {
    if (!throng_view_is(THRONG_VIEW_MOTION)) return vec2(0.0);
    vec4 now = throng_view.to_steady_clip * vec4(position, 1.0), before = throng_view.to_previous_clip * vec4(previous, 1.0);
    return clamp(0.5 * (now.xy / now.w - before.xy / max(before.w, 1e-6)), -2.0, 2.0);
}
