//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Fails now if [`write`] would, so that a bad path does not wait for slow work.
pub(crate) fn check(path: &Path) -> Result<()> {
    // The file is not kept open meanwhile, because an interrupted process would leave it behind.
    temporary_beside(path).map(drop).with_context(|| cannot_write(path))
}

/// Writes a file, and makes the folders on the way. Until it is whole, whatever was at its path stays there.
pub(crate) fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let temporary = temporary_beside(path)?;
        let mut writer = BufWriter::new(temporary.as_file());
        contents(&mut writer)?;
        writer.flush()?;
        drop(writer);
        temporary.persist(path).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| cannot_write(path))
}

fn temporary_beside(path: &Path) -> Result<NamedTempFile> {
    ensure!(fs::metadata(path).map_or(true, |found| found.is_file()), "it is not a regular file");
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Made by hand, because a temporary file would otherwise be readable by its owner alone.
    Ok(tempfile::Builder::new().prefix(".throng-").make_in(folder, |path| File::create_new(path))?)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Whether a path ends in one of the extensions, in any case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.png");
    fs::write(&path, "old").unwrap();
    let fill_the_disk = |writer: &mut dyn Write| {
        writer.write_all(&[0; 100_000])?;
        Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
    };
    let message = format!("{:#}", write(&path, fill_the_disk).unwrap_err());
    assert!(message.contains("crowd.png") && message.contains("space"), "{message}");
    assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}
