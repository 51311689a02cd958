//! The `throng` command: render, pose and inspect avatars. Run `throng --help` for its use.

mod bake;
mod extension;
mod headless;
mod hips;
mod inputs;
mod inspect;
mod list;
mod log;
mod options;
mod output;
mod picture;
mod png_file;
mod portrait;
mod pose;
mod references;
mod render;
mod resize;
mod rig;
mod table;
mod terminal;
#[cfg(feature = "viewer")]
mod view;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  throng render                                    a crowd from the built-in wardrobe, in crowd.png
  throng render me.json --content wardrobe/ --emote wave --time 1 -o me.png
  throng render me.json her.vrm knight.glb --emote dance.bvh -o party.png
  throng portrait profiles.json --content wardrobe/ -o portraits/
  throng pose fox.glb --clip Run --time 0.3 -o fox.obj
  throng inspect my_hat.glb --category hat
  throng bake --content wardrobe/ -o wardrobe.throng

Exit status: 0 on success, warnings included; 1 for bad input or a failed check; 2 for bad usage.";

/// Dressed, animated, cel-shaded avatars and crowds
#[derive(Parser)]
#[command(name = "throng", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw avatars or a crowd, as a PNG or a looping GIF
    Render(render::Arguments),
    /// Write body and face pictures for any number of profiles
    Portrait(portrait::Arguments),
    /// Skin a model or an avatar, and export the result as OBJ or GLB
    Pose(pose::Arguments),
    /// Check a model against the creator limits, or list what a profile wears
    Inspect(inspect::Arguments),
    /// Show a crowd in a window, and try wearables and emotes on it
    #[cfg(feature = "viewer")]
    View(view::Arguments),
    /// Prepare content once, and write it to a pack that loads quickly
    Bake(bake::Arguments),
    /// List the wearables and emotes that the content offers
    List(list::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  throng completions bash > ~/.local/share/bash-completion/completions/throng")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
#[doc(hidden)]
pub fn run() -> ExitCode {
    log::show_warnings();
    let result = match Arguments::parse().command {
        Command::Render(arguments) => render::run(&arguments),
        Command::Portrait(arguments) => portrait::run(&arguments),
        Command::Pose(arguments) => pose::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        #[cfg(feature = "viewer")]
        Command::View(arguments) => view::run(&arguments),
        Command::Bake(arguments) => bake::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::Completions { shell } => print_completions(shell),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::error(format_args!("{error:#}"));
    ExitCode::from(if error.is::<options::BadUsage>() { 2 } else { 1 })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "throng", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/manual.rs"));
