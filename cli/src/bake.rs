//! `throng bake`: content into one pack.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use throng_content::{ChainSource, Importer};
use throng_pack::{BakeError, BakeReport, Baker, PackSource};

use crate::inputs::{Inputs, is_pack_or_empty};
use crate::options::ContentOptions;
use crate::{output, terminal};

const EXAMPLES: &str = "\
Examples:
  throng bake --content wardrobe/ --content emotes/ -o game.throng
  throng render --content game.throng";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    content: ContentOptions,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How textures are compressed
    #[arg(long, value_enum, default_value_t)]
    textures: Textures,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Textures {
    /// With no loss, so that pictures are those of the files
    #[default]
    Exact,
    /// As BC1 and BC3, which load faster and take a quarter of the memory or less
    Blocks,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { content, output, textures } = arguments;
    output::check(&Inputs { profiles: &[], items: Vec::new(), folders: &content.content }, output)?;
    // A pack may have any name, so no ending guards against a slip such as `-o her.vrm`.
    ensure!(
        !output.is_file() || is_pack_or_empty(output),
        "cannot write {}: it would replace a file that is not a pack",
        output.display()
    );
    let mut folders = Vec::new();
    let sources = content.sources(&Importer::default(), |folder| {
        folders.push(std::path::absolute(folder)?.components().collect::<PathBuf>());
        Ok(folders[folders.len() - 1].clone())
    })?;
    // Or the new pack would keep the damage for good, as broken items.
    sources.packs.iter().try_for_each(PackSource::verify)?;
    let [own, fallback] =
        [sources.own, sources.fallback].map(|it| it.into_iter().fold(ChainSource::new(), ChainSource::with_shared));
    let baker =
        folders.iter().fold(Baker::new(&own).with_fallback(&fallback), |baker, folder| baker.relative_to(folder));
    let report = write(&if *textures == Textures::Blocks { baker.with_block_compression() } else { baker }, output)?;
    own.take_masked_errors().iter().chain(&report.faults).for_each(terminal::warn);
    let BakeReport { items, textures, bytes, .. } = report;
    output::announce(
        output,
        format_args!("{}: {items} items and {textures} textures in {}", output.display(), HumanBytes(bytes)),
    )
}

fn write(baker: &Baker<'_>, path: &Path) -> Result<BakeReport> {
    let (bar, mut baked) = (terminal::progress("Baking", 2), Ok(BakeReport::default()));
    let written = throng_files::write(path, |file| {
        let progress = |done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        };
        baked = match baker.write(file, progress) {
            Err(BakeError::Write(error)) => return Err(error),
            other => other,
        };
        // Any error discards the file. The content's own is told below, as it is no fault of the output.
        if baked.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    let report = baked?;
    written?;
    Ok(report)
}
