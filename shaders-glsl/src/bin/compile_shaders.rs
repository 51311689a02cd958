//! Writes the SPIR-V that vulkano-shaders compiled into `spirv/`; with `--check`, only compares it.

// The macro's `load` functions call `::vulkano`. This crate answers to that name, and hands the words back.
extern crate self as vulkano;

#[macro_use]
#[path = "../list.rs"]
mod list;
#[path = "../source_hash.rs"]
mod source_hash;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

type Validated<E> = E;
type VulkanError = std::convert::Infallible;

mod device {
    pub(crate) struct Device;
}

mod shader {
    use std::sync::Arc;

    pub(crate) struct ShaderModule(pub(crate) &'static [u32]);
    pub(crate) struct ShaderModuleCreateInfo(&'static [u32]);

    impl ShaderModuleCreateInfo {
        pub(crate) fn new(words: &'static [u32]) -> Self {
            Self(words)
        }
    }

    impl ShaderModule {
        /// Unsafe only because the generated code expects it to be.
        pub(crate) unsafe fn new(
            _: Arc<crate::device::Device>,
            info: ShaderModuleCreateInfo,
        ) -> Result<Arc<Self>, crate::VulkanError> {
            Ok(Arc::new(Self(info.0)))
        }
    }
}

macro_rules! compile {
    ($(($name:ident, $stage:tt, $path:tt $(, $define:tt)?))*) => {
        $(#[allow(unreachable_pub, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated code")]
        mod $name {
            vulkano_shaders::shader! {
                ty: $stage,
                path: $path,
                $(define: [($define, "1")],)?
                vulkan_version: "1.3",
                spirv_version: "1.5",
                generate_structs: false,
            }
        })*

        fn compiled() -> Vec<(&'static str, &'static [u32])> {
            vec![$((stringify!($name), { let Ok(module) = $name::load(Arc::new(device::Device)); module.0 })),*]
        }
    };
}
for_all_shaders!(compile);

fn main() -> std::io::Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let hash = source_hash::source_hash(&root.join("glsl"))?;
    let modules = compiled().into_iter();
    let files = modules
        .map(|(name, words)| (format!("{name}.spv"), words.iter().flat_map(|word| word.to_le_bytes()).collect()));

    let only_check = std::env::args().any(|argument| argument == "--check");
    let mut status = ExitCode::SUCCESS;
    for (name, bytes) in files.chain([("sources.blake3".to_owned(), hash.into_bytes())]) {
        let path = root.join("spirv").join(&name);
        if !only_check {
            std::fs::write(path, bytes)?;
        } else if std::fs::read(path)? != bytes {
            eprintln!("spirv/{name} is not what its source compiles to");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
