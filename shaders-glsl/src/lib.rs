//! The GLSL of Throng, and the SPIR-V and WGSL that are made from it.
//!
//! A host that draws from the Global Vertex Buffer with its own shaders needs only [`glsl_include`] or [`wgsl_include`].

#[macro_use]
mod list;
mod fit_spirv;
mod fit_wgsl;
mod instructions;
#[cfg(test)]
mod source_hash;
#[cfg(test)]
mod tests;

/// The text of `throng.glsl` as one file, for a host's shaders to include. Its opening comment says how.
pub fn glsl_include() -> String {
    [
        ("memory.glsl", include_str!("../glsl/memory.glsl")),
        ("tables.glsl", include_str!("../glsl/tables.glsl")),
        ("textures.glsl", include_str!("../glsl/textures.glsl")),
        ("paint.glsl", include_str!("../glsl/paint.glsl")),
        ("vertices.glsl", include_str!("../glsl/vertices.glsl")),
        ("far.glsl", include_str!("../glsl/far.glsl")),
    ]
    .into_iter()
    .fold(include_str!("../glsl/throng.glsl").to_owned(), |text, (name, included)| {
        text.replace(&format!("#include \"{name}\""), included)
    })
}

/// The same in WGSL, with its bindings in this group.
pub fn wgsl_include(group: u32) -> String {
    wgsl::in_group(wgsl::library(), group)
}

/// The compiled shaders. They are private to the crates of one release of Throng, and change without notice.
#[doc(hidden)]
pub mod spirv {
    macro_rules! accessors {
        ($(($name:ident, $($rest:tt),*))*) => {
            $(pub fn $name() -> Vec<u32> {
                words(include_bytes!(concat!("../spirv/", stringify!($name), ".spv")))
            })*
        };
    }
    for_all_shaders!(accessors);

    pub use crate::fit_spirv::{with_constants, with_outputs};

    fn words(bytes: &[u8]) -> Vec<u32> {
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    }
}

/// Their translations, which are as private.
#[doc(hidden)]
pub mod wgsl {
    macro_rules! accessors {
        ($(($name:ident, $($rest:tt),*))*) => {
            $(pub fn $name() -> &'static str {
                include_str!(concat!("../wgsl/", stringify!($name), ".wgsl"))
            })*
        };
    }
    for_all_wgsl!(accessors);

    pub use crate::fit_wgsl::{in_group, with_constants, with_outputs, without_host_light};
}
