//! Writes the SPIR-V that vulkano-shaders compiled into `spirv/`, and its translation into `wgsl/`; with `--check`, only
//! compares them.

// The macro's `load` functions call `::vulkano`. This crate answers to that name, and hands the words back.
extern crate self as vulkano;

#[path = "../../instructions.rs"]
mod instructions;
#[macro_use]
#[path = "../../list.rs"]
mod list;
#[path = "../../source_hash.rs"]
mod source_hash;
mod translate;

use std::path::Path;
use std::process::ExitCode;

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
    ($vulkan:tt, $spirv:tt, $(($name:ident, $stage:tt, $path:tt $(, $define:tt)*))*) => {
        $(#[allow(unreachable_pub, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated code")]
        mod $name {
            vulkano_shaders::shader! {
                ty: $stage,
                path: $path,
                define: [$(($define, "1")),*],
                vulkan_version: $vulkan,
                spirv_version: $spirv,
                generate_structs: false,
            }
        })*

        pub(crate) fn compiled() -> Vec<(&'static str, &'static [u32])> {
            let device = std::sync::Arc::new(crate::device::Device);
            vec![$((stringify!($name), { let Ok(module) = $name::load(device.clone()); module.0 })),*]
        }
    };
}

mod for_vulkan {
    macro_rules! as_listed {
        ($($shader:tt)*) => { compile!("1.3", "1.5", $($shader)*); };
    }
    for_all_shaders!(as_listed);
}

mod for_wgsl {
    // naga does not read all that later versions of SPIR-V have.
    macro_rules! with_bindings {
        ($(($($part:tt)*))*) => { compile!("1.1", "1.3", $(($($part)*, "THRONG_BINDINGS", "THRONG_WGSL"))*); };
    }
    for_all_wgsl!(with_bindings);
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files =
        vec![("spirv/sources.blake3".to_owned(), source_hash::source_hash(&root.join("glsl"))?.into_bytes())];
    for (name, words) in for_vulkan::compiled() {
        files.push((format!("spirv/{name}.spv"), words.iter().flat_map(|word| word.to_le_bytes()).collect()));
    }
    for (name, words) in for_wgsl::compiled() {
        let text = translate::to_wgsl(words, name != "library").map_err(|error| format!("{name}: {error}"))?;
        files.push((format!("wgsl/{name}.wgsl"), text.into_bytes()));
    }

    let only_check = std::env::args().any(|argument| argument == "--check");
    let mut status = ExitCode::SUCCESS;
    for (name, bytes) in files {
        if !only_check {
            std::fs::write(root.join(name), bytes)?;
        } else if std::fs::read(root.join(&name))? != bytes {
            eprintln!("{name} is not what its source compiles to");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
