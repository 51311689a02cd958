//! Every shader that the project ships.

/// Calls a macro with each shader's name, stage, source and, if it has one, the name that it defines.
///
/// A new entry needs an empty `spirv/NAME.spv` before the compiler can be built.
macro_rules! for_all_shaders {
    ($callback:ident) => {
        $callback! {
            (scatter, "compute", "glsl/scatter.comp")
            (expand_skin, "compute", "glsl/expand_skin.comp")
            (skin, "compute", "glsl/skin.comp")
            (skin_with_float_controls, "compute", "glsl/skin.comp", "FLOAT_CONTROLS")
            (skin_with_bindings, "compute", "glsl/skin.comp", "THRONG_BINDINGS")
            (expand_draws, "compute", "glsl/expand_draws.comp")
            (raster, "compute", "glsl/raster.comp")
            (splat, "compute", "glsl/splat.comp")
            (resolve, "compute", "glsl/resolve.comp")
            (avatar_vertex, "vertex", "glsl/avatar.vert")
            (cel, "fragment", "glsl/cel.frag")
            (face, "fragment", "glsl/face.frag")
            (outline, "fragment", "glsl/outline.frag")
            (depth_cutout, "fragment", "glsl/depth_cutout.frag")
            (composite_vertex, "vertex", "glsl/composite.vert")
            (composite, "fragment", "glsl/composite.frag")
            (composite_depth, "fragment", "glsl/composite.frag", "DEPTH_ONLY")
            (write_ceiling, "compute", "glsl/baselines/write_ceiling.comp")
            (per_avatar, "compute", "glsl/baselines/per_avatar.comp")
            (scenery_vertex, "vertex", "glsl/hosts/scenery.vert")
            (scenery, "fragment", "glsl/hosts/scenery.frag")
            (hologram_vertex, "vertex", "glsl/hosts/hologram.vert")
            (hologram, "fragment", "glsl/hosts/hologram.frag")
            (backdrop_vertex, "vertex", "glsl/hosts/backdrop.vert")
            (backdrop, "fragment", "glsl/hosts/backdrop.frag")
        }
    };
}

/// The same for those that become WGSL. A new entry needs an empty `wgsl/NAME.wgsl`.
macro_rules! for_all_wgsl {
    ($callback:ident) => {
        $callback! {
            (scatter, "compute", "glsl/scatter.comp")
            (expand_skin, "compute", "glsl/expand_skin.comp")
            (skin, "compute", "glsl/skin.comp")
            (expand_draws, "compute", "glsl/expand_draws.comp")
            (raster, "compute", "glsl/raster.comp")
            (splat, "compute", "glsl/splat.comp")
            (resolve, "compute", "glsl/resolve.comp")
            (avatar_vertex, "vertex", "glsl/avatar.vert")
            (cel, "fragment", "glsl/cel.frag")
            (face, "fragment", "glsl/face.frag")
            (outline, "fragment", "glsl/outline.frag")
            (depth_cutout, "fragment", "glsl/depth_cutout.frag")
            (composite_vertex, "vertex", "glsl/composite.vert")
            (composite, "fragment", "glsl/composite.frag")
            (composite_depth, "fragment", "glsl/composite.frag", "DEPTH_ONLY")
            (library, "vertex", "glsl/hosts/library.vert")
        }
    };
}
