//! `--backend`.

use anyhow::{Context, Result};
use throng_core::backend::Readback;

use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct BackendOption {
    /// What skins and draws
    #[arg(long, value_enum, default_value_t, value_name = "B")]
    backend: Choice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Choice {
    /// Vulkan if there is a driver, else the CPU
    #[default]
    Auto,
    /// Vulkan, or fail
    Vulkan,
    /// The CPU; it needs no driver
    Cpu,
}

impl BackendOption {
    /// Opens the backend, and says which it is.
    pub(crate) fn open(&self) -> Result<Box<dyn Readback>> {
        let backend = match self.backend {
            Choice::Vulkan => vulkan()?,
            Choice::Cpu => cpu(),
            Choice::Auto => vulkan().unwrap_or_else(|error| {
                terminal::note(format_args!("{error:#}"));
                cpu()
            }),
        };
        let info = backend.info();
        terminal::note(format_args!("backend: {} ({}; {})", info.backend, info.device, info.driver));
        Ok(backend)
    }
}

fn vulkan() -> Result<Box<dyn Readback>> {
    None.context("Vulkan is not available")
}

fn cpu() -> Box<dyn Readback> {
    Box::new(throng_cpu::CpuBackend::new())
}
