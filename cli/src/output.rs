//! Keeping a command's outputs apart from its inputs, and from each other.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use file_id::{FileId, get_file_id};

use crate::inputs::Inputs;
use crate::terminal;

/// The same for all names of one file, be they links, hard links or other spellings.
#[derive(PartialEq, Eq, Hash)]
enum Target {
    Existing(FileId),
    New(PathBuf),
}

impl Target {
    /// `None` where no file would be lost: for a pipe or a device, and for a path that cannot be written.
    fn of(path: &Path) -> Option<Self> {
        let path = throng_files::destination(path).ok()?;
        match path.metadata() {
            Ok(found) if found.is_file() => get_file_id(&path).ok().map(Self::Existing),
            Ok(_) => None,
            Err(_) => Some(Self::New(path)),
        }
    }
}

/// Fails if writing the outputs would replace an input, or write one file twice.
pub(crate) fn refuse_overlap(inputs: &Inputs, outputs: &[impl AsRef<Path>]) -> Result<()> {
    let mut targets = HashMap::new();
    for output in outputs.iter().map(AsRef::<Path>::as_ref) {
        if let Some(other) = Target::of(output).and_then(|target| targets.insert(target, output)) {
            bail!("cannot write {}: it is the same file as the output {}", output.display(), other.display());
        }
    }
    // A new file is no input, and listing the inputs can take a while.
    if targets.keys().all(|target| matches!(target, Target::New(_))) {
        return Ok(());
    }
    let output_at = |input: &Path| targets.get(&Target::Existing(get_file_id(input).ok()?)).copied();
    if let Some((input, output)) = inputs.find_map(output_at) {
        bail!("cannot write {}: it would replace the input {}", output.display(), input.display());
    }
    Ok(())
}

/// Fails now, and not after slow work, if a command's one output is an input or cannot be written.
pub(crate) fn check(inputs: &Inputs, output: &Path) -> Result<()> {
    refuse_overlap(inputs, &[output])?;
    Ok(throng_files::check(output)?)
}

/// Says that an output is written. If it is a pipe or a device, that may be standard output itself.
pub(crate) fn announce(path: &Path, text: impl Display) -> Result<()> {
    if path.is_file() {
        return terminal::print_line(text);
    }
    terminal::note(text);
    Ok(())
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(throng_files::write(path, |file| file.write_all(bytes))?)
}
