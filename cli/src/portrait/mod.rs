//! `throng portrait`: the two pictures of Decentraland's profile-images service.

mod folder_names;
mod renderer;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use throng_core::Profile;

use self::folder_names::FolderNames;
use self::renderer::{Portrait, PortraitRenderer};
use crate::inputs::Inputs;
use crate::options::{BackendOptions, ContentOptions, Profiles, StyleOption};
use crate::words::a_few;
use crate::{output, terminal};

const EXAMPLES: &str = "\
Examples:
  throng portrait profiles/*.json --content wardrobe/ -o portraits/
  throng portrait her.vrm -o portraits/
  throng portrait 0x0123456789abcdef0123456789abcdef01234567 --content https://peer.example.org -o portraits/";

const FILES: [&str; 2] = ["body.png", "face.png"];
/// Profiles whose items load together.
const BATCH: usize = 32;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Profile JSON files, VRM or other humanoid models or, with a content server, wallet addresses
    #[arg(value_name = "PROFILE", required = true)]
    profiles: Vec<PathBuf>,

    #[command(flatten)]
    content: ContentOptions,

    #[command(flatten)]
    style: StyleOption,

    #[command(flatten)]
    backend: BackendOptions,

    /// The folder that gets <id>/body.png (256×512) and <id>/face.png (256×256)
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let content = arguments.content.open()?;
    let files: Vec<_> = arguments.profiles.par_iter().map(|name| content.profiles(name)).collect();
    let (mut profiles, mut total) = (Vec::new(), 0);
    for Profiles { good, errors } in files {
        total += good.len() + errors.len();
        profiles.extend(good);
        if !errors.is_empty() {
            terminal::error(a_few(&errors));
        }
    }
    let mut written = 0;
    if !profiles.is_empty() {
        let folders = arguments.folders(&profiles)?;
        let mut renderer = PortraitRenderer::new(&content, &arguments.backend, arguments.style.style())?;
        written = write_all(&mut renderer, &profiles, &folders)?;
    }
    ensure!(written == total, "{} of {total} profiles failed", total - written);
    Ok(())
}

impl Arguments {
    /// Each profile's folder. It fails before anything is drawn if they cannot or must not be written.
    fn folders(&self, profiles: &[Profile]) -> Result<Vec<PathBuf>> {
        let cannot_write = |error: io::Error| anyhow!("cannot write to {}: {}", self.output.display(), error.kind());
        // This makes the folder and tries it, and leaves no file.
        throng_files::check(&self.output.join(FILES[0])).map_err(cannot_write)?;
        let entries = self.output.read_dir().map_err(cannot_write)?.flatten();
        let mut names = FolderNames::new(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        let folders: Vec<_> = profiles.iter().map(|profile| self.output.join(names.assign(&profile.id))).collect();

        let outputs: Vec<_> = folders.iter().flat_map(|folder| FILES.map(|file| folder.join(file))).collect();
        let inputs = Inputs { profiles: &self.profiles, items: Vec::new(), folders: &self.content.content };
        output::refuse_overlap(&inputs, &outputs)?;
        Ok(folders)
    }
}

/// Gives how many profiles were written.
fn write_all(renderer: &mut PortraitRenderer, profiles: &[Profile], folders: &[PathBuf]) -> Result<usize> {
    let bar = terminal::progress("portraits", profiles.len());
    let mut written = 0;
    for (batch, folders) in profiles.chunks(BATCH).zip(folders.chunks(BATCH)) {
        let portraits = renderer.draw(batch, || bar.inc(1))?;
        let results: Vec<_> =
            folders.par_iter().zip(portraits).map(|(folder, portrait)| save(folder, portrait)).collect();
        for (folder, result) in folders.iter().zip(results) {
            match result {
                Ok(()) => {
                    written += 1;
                    terminal::print_line(folder.display())?;
                }
                Err(error) => terminal::error(format_args!("{error:#}")),
            }
        }
    }
    Ok(written)
}

fn save(folder: &Path, portrait: Result<Portrait>) -> Result<()> {
    let pngs = portrait.with_context(|| format!("{} is not written", folder.display()))?.encode()?;
    FILES.iter().zip(pngs).try_for_each(|(file, png)| output::write(&folder.join(file), &png))
}
