//! `throng view`: a crowd in a window. It uses only what any host of the Vulkan backend can.

mod camera;
mod fitting;
mod panel;
mod renderer;
mod troupe;
mod viewer;
mod wardrobe;
mod window;

use std::path::PathBuf;

use anyhow::Result;

use self::viewer::Viewer;
use crate::options::{CastOptions, ContentOptions, StyleOption};

const EXAMPLES: &str = "\
Examples:
  throng view --avatars 1000
  throng view me.json --content wardrobe/
  throng view --wear my_hat.glb        shows each change to the file as it is saved";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    cast: CastOptions,

    /// Everybody plays this emote: a name, a URN or a file
    #[arg(long, value_name = "NAME|FILE")]
    emote: Option<PathBuf>,

    /// The window's size, in points
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = crate::render::parse_size)]
    size: [u32; 2],

    #[command(flatten)]
    content: ContentOptions,

    #[command(flatten)]
    style: StyleOption,

    #[command(flatten)]
    device: renderer::DeviceOptions,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    // Nobody should wait for content to load only to hear that there is no display.
    let display = window::connect()?;
    window::run(display, Viewer::new(arguments)?, arguments)
}
