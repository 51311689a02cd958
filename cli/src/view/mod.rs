//! `throng view`: a crowd in a window. It uses only what any host of the Vulkan backend can.

mod arguments;
mod avatars;
mod camera;
mod dropped;
mod notices;
mod occupancy;
mod overlays;
mod panel;
mod renderer;
mod theme;
mod timings;
mod viewer;
mod wardrobe;
mod watcher;
mod window;

use anyhow::Result;

pub(crate) use self::arguments::Arguments;
use self::viewer::Viewer;

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    // Nobody should wait for content to load only to hear that there is no display.
    let display = window::connect()?;
    window::run(display, Viewer::new(arguments)?, arguments)
}
