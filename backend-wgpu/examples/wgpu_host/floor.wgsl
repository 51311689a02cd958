// The host's own scenery: a floor that takes the crowd's shadows.

struct Cameras {
    to_clip: mat4x4f,
    to_shadow_clip: mat4x4f,
}

@group(0) @binding(0) var<uniform> cameras: Cameras;
@group(0) @binding(1) var shadow_map: texture_depth_2d_array;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let world = vec3f(f32(index & 1u) - 0.5, 0.0, f32(index >> 1u) - 0.5) * 16.0;
    // Y is down in a View's clip space, and up in wgpu's.
    return Corner(cameras.to_clip * vec4f(world, 1.0) * vec4f(1.0, -1.0, 1.0, 1.0), world);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let place = (cameras.to_shadow_clip * vec4f(corner.world, 1.0)).xyz;
    let texel = vec2i((0.5 + 0.5 * place.xy) * vec2f(textureDimensions(shadow_map)));
    let is_lit = any(abs(place.xy) >= vec2f(1.0)) || place.z >= textureLoad(shadow_map, texel, 0, 0);
    let tile = vec2i(floor(corner.world.xz));
    let color = select(vec3f(0.5, 0.55, 0.45), vec3f(0.56, 0.6, 0.5), (tile.x + tile.y) % 2 == 0);
    return vec4f(color * select(vec3f(0.4, 0.4, 0.55), vec3f(1.0), is_lit), 1.0);
}
