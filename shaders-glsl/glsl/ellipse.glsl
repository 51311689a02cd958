// A splat on the screen. It is so small that perspective is the same all over it.

// A splat's id in the visibility buffer: this bit, its avatar's slot, whether it is fine, and its number.
const uint SPLAT_ID = 0x80000000u;
const uint SPLAT_SLOT_SHIFT = 10u;
const uint SPLAT_FINE = 0x200u;

struct Ellipse {
    vec3 center;  // In pixels, with its depth.
    // What a step on the ball adds to each of those.
    vec3 across;
    vec3 down;
    vec3 deep;
    bool is_ahead;
};

// From the avatar's space to clip space.
mat4 far_to_clip(ThrongFar far) {
    mat3 axes = far.rotation * far.scale;
    return throng_view.to_clip * mat4(vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2], 0), vec4(far.position, 1));
}

Ellipse ellipse_of(mat4 to_clip, ThrongSplat splat) {
    vec4 clip = to_clip * vec4(splat.center, 1.0);
    vec3 ndc = clip.xyz / clip.w, scale = vec3(0.5 * vec2(throng_view.size), 1.0);
    mat3 steps;
    for (int axis = 0; axis < 3; axis++) {
        vec4 along = mat3x4(to_clip[0], to_clip[1], to_clip[2]) * splat.axes[axis];
        steps[axis] = (along.xyz - ndc * along.w) * (scale / clip.w);
    }
    steps = transpose(steps);
    return Ellipse((ndc + vec3(1.0, 1.0, 0.0)) * scale, steps[0], steps[1], steps[2], clip.w > 0.0);
}

// Finds the point of the ball that shows at an offset from the centre: `plane` times the offset, and then `outwards`.
struct Unprojection {
    mat2x3 plane;
    vec3 outwards;
};

Unprojection unprojection_of(Ellipse ellipse) {
    vec3 normal = cross(ellipse.across, ellipse.down);
    float inverse = 1.0 / max(dot(normal, normal), 1e-30);
    bool is_nearer = (dot(normal, ellipse.deep) > 0.0) == throng_view_is(THRONG_VIEW_REVERSED_DEPTH);
    return Unprojection(mat2x3(cross(ellipse.down, normal) * inverse, cross(normal, ellipse.across) * inverse),
                        normal * (is_nearer ? sqrt(inverse) : -sqrt(inverse)));
}
