// The work of one skinning workgroup, as two quads.

const uint TASK_VERTICES = 2048u;

struct SkinTask {
    uint first_vertex;  // In the GVB.
    uint vertex_count;
    uint joint_count;
    bool has_tangents;
    uint binding;
    uint first_joint;   // In the frame's joints.
    uint positions;     // The task's first vertex in each of the mesh's planes: in quads,
    uint weights;       // in pairs,
    uint joints;        // in words,
    uint tangents;      // and in words.
    uint first_source;  // The number of that vertex in the mesh.
    uint morphs;        // One more than the place of the part's quad in its avatar's morph table, or zero.
};

// The task for a part's vertices from `first` on.
void pack_skin_task(ThrongPart part, uint first, uint tier, uint first_joint, uint morphs, out uvec4 a, out uvec4 b) {
    uint tier_quads = 3u * part.joint_count + (part.joint_count + 3u) / 4u;
    uint counts = min(part.vertex_count - first, TASK_VERTICES) | part.joint_count << 16u;
    a = uvec4(part.first_vertex + first, counts, part.binding + tier * tier_quads, first_joint);
    b = uvec4(part.mesh, part.mesh_stride, first, morphs << 1u | uint((part.flags & THRONG_PART_TANGENTS) != 0u));
}

SkinTask unpack_skin_task(uvec4 a, uvec4 b) {
    uint mesh = b.x, stride = b.y, first = b.z;
    return SkinTask(a.x, a.y & 0xffffu, a.y >> 16u, (b.w & 1u) != 0u, a.z, a.w, mesh + first,
                    2u * mesh + 2u * stride + first, 4u * mesh + 6u * stride + first, 4u * mesh + 7u * stride + first,
                    first, b.w >> 1u);
}
