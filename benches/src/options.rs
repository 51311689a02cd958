//! The command line.

use std::path::PathBuf;

use throng_core::{BackendError, Settings};
use throng_vulkan::{Headless, HeadlessOptions, TinyTriangles};

use crate::gpu::Gpu;

const EXAMPLES: &str = "Examples:
  throng-bench crowd --content wearables --avatars 100000
  throng-bench festival --camera air
  throng-bench skin --json
  throng-bench quality --pictures out";

/// Measures Throng.
#[derive(clap::Parser)]
#[command(name = "throng-bench", version, after_help = EXAMPLES)]
pub(crate) struct Options {
    /// What to measure
    pub(crate) scene: Scene,
    /// A folder of wearables and emotes, or a pack [default: the built-in wardrobe]
    #[arg(long, value_name = "DIR|FILE")]
    pub(crate) content: Option<PathBuf>,
    /// The size of the crowd [default: 10000; a million for festival, 500 for strangers and start]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1 << 21))]
    avatars: Option<u32>,
    /// The frames to time, after a tenth as many that are not timed
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub(crate) frames: u32,
    /// The threads that work on a frame [default: one for each core; 4 for festival]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// What skins and draws
    #[arg(long, value_enum, default_value_t)]
    pub(crate) backend: BackendChoice,
    /// The device's index, or part of its name
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,
    /// The error on screen that levels of detail may cause [default: the library's]
    #[arg(long, value_name = "PIXELS", value_parser = parse_pixels)]
    max_error: Option<f32>,
    /// The pixels a metre below which avatars are far [default: the library's]
    #[arg(long, value_name = "PIXELS", value_parser = parse_pixels)]
    far_pixels: Option<f32>,
    /// Switch one saving off; may repeat
    #[arg(long, value_name = "SAVING")]
    without: Vec<Saving>,
    /// From where the festival is seen
    #[arg(long, value_enum, default_value_t)]
    pub(crate) camera: CameraChoice,
    /// Give the festival's walkers a transform and a motion in every frame, in place of a path
    #[arg(long)]
    pub(crate) host_moves: bool,
    /// Turn the camera round, so that nobody is in view
    #[arg(long)]
    pub(crate) look_away: bool,
    /// Hang this many moving point and spot lights over the crowd
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=1024))]
    pub(crate) lights: u16,
    /// Draw normals, albedo and ids too, with one sample a pixel
    #[arg(long)]
    pub(crate) outputs: bool,
    /// Draw motion vectors as well as those
    #[arg(long)]
    pub(crate) motion: bool,
    /// Write the scene's pictures into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) pictures: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Scene {
    /// Posing and exact skinning on one thread
    Cpu,
    /// Skinning at full detail, against the write ceiling and a dispatch for each avatar
    Skin,
    /// Whole frames of a dancing crowd
    Crowd,
    /// Half walk and half dance, with a shadow view and a camera that travels
    Festival,
    /// A dancing crowd, while one avatar in a hundred leaves, arrives and changes clothes every frame
    Churn,
    /// Avatars stream in, each with meshes and ten textures of its own
    Strangers,
    /// The crowd's own time for a stadium wave, for scrubbing it, for flags and for picking, with no backend
    Stadium,
    /// The time to settle from files and from a pack of them, in as many rounds as frames, up to five
    Start,
    /// FLIP errors of the crowd's frame and of a full-detail one, against a supersampled one
    Quality,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum BackendChoice {
    #[default]
    Vulkan,
    Wgpu,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum CameraChoice {
    #[default]
    Ground,
    Air,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Saving {
    /// Leaving the smallest to the backend, as splats
    Far,
    /// Coarser meshes for small avatars
    Meshes,
    /// Fewer joints for them
    Joints,
    /// A lower pose rate for them
    PoseRate,
    /// Drawing them by compute shader
    Compute,
}

fn parse_pixels(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|pixels| (0.0..=1e6).contains(pixels)).ok_or("expected pixels, from 0 to a million")
}

impl Options {
    pub(crate) fn avatars(&self) -> usize {
        self.avatars.unwrap_or(match self.scene {
            Scene::Festival => 1_000_000,
            Scene::Strangers | Scene::Start => 500,
            _ => 10_000,
        }) as usize
    }

    pub(crate) fn warm_up_frames(&self) -> u32 {
        self.frames.div_ceil(10)
    }

    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.max_error_pixels = self.max_error.unwrap_or(settings.max_error_pixels);
        settings.far_pixels_per_metre = self.far_pixels.unwrap_or(settings.far_pixels_per_metre);
        settings.mesh_detail &= !self.without.contains(&Saving::Meshes);
        settings.joint_detail &= !self.without.contains(&Saving::Joints);
        settings.pose_rate &= !self.without.contains(&Saving::PoseRate);
        if self.without.contains(&Saving::Far) {
            settings.far_crowd = usize::MAX;
        }
        settings
    }

    pub(crate) fn backend(&self) -> Result<Box<dyn Gpu>, BackendError> {
        if self.backend == BackendChoice::Vulkan {
            return Ok(Box::new(self.vulkan()?));
        }
        let mut options = throng_wgpu::HeadlessOptions::default();
        (options.device, options.tiny_triangles) = (self.device.clone(), self.tiny_triangles());
        Ok(Box::new(throng_wgpu::Headless::new(&options)?))
    }

    pub(crate) fn vulkan(&self) -> Result<Headless, BackendError> {
        let mut options = HeadlessOptions::default();
        (options.device, options.tiny_triangles) = (self.device.clone(), self.tiny_triangles());
        Headless::new(&options)
    }

    fn tiny_triangles(&self) -> TinyTriangles {
        if self.without.contains(&Saving::Compute) { TinyTriangles::Hardware } else { TinyTriangles::Auto }
    }
}
