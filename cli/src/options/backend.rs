//! `--backend` and `--device`.

use anyhow::{Context, Result, bail};
use throng_core::backend::Readback;
use throng_cpu::CpuBackend;
use throng_vulkan::{Headless, HeadlessOptions};

use super::usage::BadUsage;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct BackendOptions {
    /// What skins and draws
    #[arg(long, value_enum, default_value_t, value_name = "B")]
    backend: Choice,

    /// The GPU, by index or part of its name; alone, it implies --backend vulkan [default: the best]
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Choice {
    /// Vulkan if there is a GPU, else the CPU
    #[default]
    Auto,
    /// Vulkan, even on a software driver, or fail
    Vulkan,
    /// wgpu, on Vulkan, Metal or Direct3D 12
    Wgpu,
    /// The CPU; it needs no driver
    Cpu,
}

impl BackendOptions {
    /// Opens the backend, and says which it is.
    pub(crate) fn open(&self) -> Result<Box<dyn Readback>> {
        let backend: Box<dyn Readback> = match (self.backend, &self.device) {
            (Choice::Cpu, Some(_)) => bail!(BadUsage("--device is for a GPU, not for --backend cpu")),
            (Choice::Cpu, None) => Box::new(CpuBackend::new()),
            (Choice::Wgpu, _) => Box::new(self.wgpu()?),
            (Choice::Vulkan, _) | (Choice::Auto, Some(_)) => Box::new(self.vulkan()?),
            (Choice::Auto, None) => match self.vulkan() {
                Ok(vulkan) if !vulkan.is_software() => Box::new(vulkan),
                // The CPU backend is faster than a driver that runs on the CPU.
                Ok(_) => Box::new(CpuBackend::new()),
                Err(error) => {
                    terminal::note(format_args!("{error:#}; using the CPU"));
                    Box::new(CpuBackend::new())
                }
            },
        };
        let info = backend.info();
        terminal::note(format_args!("backend: {} ({}; {})", info.backend, info.device, info.driver));
        Ok(backend)
    }

    fn wgpu(&self) -> Result<throng_wgpu::Headless> {
        let mut options = throng_wgpu::HeadlessOptions::default();
        options.device.clone_from(&self.device);
        throng_wgpu::Headless::new(&options).context("wgpu is not available")
    }

    fn vulkan(&self) -> Result<Headless> {
        let mut options = HeadlessOptions::default();
        options.device.clone_from(&self.device);
        Headless::new(&options).context("Vulkan is not available")
    }
}
