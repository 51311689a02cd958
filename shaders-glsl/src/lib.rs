//! The GLSL of Throng and its SPIR-V.
//!
//! A host that draws from the Global Vertex Buffer with its own shaders needs only [`glsl_include`].

#[macro_use]
mod list;
mod outputs;
#[cfg(test)]
mod source_hash;
#[cfg(test)]
mod tests;

/// The text of `throng.glsl` as one file, for a host's shaders to include. Its opening comment says how.
pub fn glsl_include() -> String {
    [
        ("tables.glsl", include_str!("../glsl/tables.glsl")),
        ("textures.glsl", include_str!("../glsl/textures.glsl")),
        ("paint.glsl", include_str!("../glsl/paint.glsl")),
        ("vertices.glsl", include_str!("../glsl/vertices.glsl")),
    ]
    .into_iter()
    .fold(include_str!("../glsl/throng.glsl").to_owned(), |text, (name, included)| {
        text.replace(&format!("#include \"{name}\""), included)
    })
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

    pub use crate::outputs::with_outputs;

    fn words(bytes: &[u8]) -> Vec<u32> {
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    }
}
