//! The viewer's command line.

use std::path::PathBuf;

use super::renderer::DeviceOptions;
use crate::options::{AvatarOptions, ContentOptions, StyleOption, parse_size};

const EXAMPLES: &str = "\
Examples:
  throng view --avatars 1000
  throng view me.json --content wardrobe/
  throng view her.vrm --emote dance.vrma
  throng view --wear my_hat.glb        shows each change to the file as it is saved";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(super) avatars: AvatarOptions,

    /// Everybody plays this emote: a name, a URN or a file
    #[arg(long, value_name = "NAME|FILE")]
    pub(super) emote: Option<PathBuf>,

    /// One of the clips in the file of --emote, or else in the first model
    #[arg(long, value_name = "NAME")]
    pub(super) clip: Option<String>,

    /// The window's size, in points
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = parse_size)]
    pub(super) size: [u32; 2],

    #[command(flatten)]
    pub(super) content: ContentOptions,

    #[command(flatten)]
    pub(super) style: StyleOption,

    #[command(flatten)]
    pub(super) device: DeviceOptions,
}
