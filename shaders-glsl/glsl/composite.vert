// Two triangles for each tile of the view in which the compute rasteriser drew anything.
#version 460
#include "throng.glsl"
#include "visibility.glsl"

void main() {
    uint tile = uint(gl_VertexIndex) / 6u, corner = uint(gl_VertexIndex) % 6u;
    uvec2 place = uvec2(tile % tile_columns(), tile / tile_columns());
    if (THRONG_AT(tiles, tile) != 0u) place += (uvec2(0x32u, 0x2cu) >> corner) & 1u;
    gl_Position = vec4(2.0 * vec2(min(place * TILE_SIDE, throng_view.size)) / vec2(throng_view.size) - 1.0, 0.0, 1.0);
}
