use super::*;

fn put(path: &Path, text: &str) {
    check(path).unwrap();
    write(path, |file| file.write_all(text.as_bytes())).unwrap();
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.png");
    fs::write(&path, "old").unwrap();
    let fill_the_disk = |writer: &mut dyn Write| {
        writer.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    };
    let message = write(&path, fill_the_disk).unwrap_err().to_string();
    assert!(message.contains("crowd.png") && message.contains("space"), "{message}");
    assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[test]
fn folders_are_made_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    put(&folder.path().join("a/b/c.png"), "new");
    assert_eq!(fs::read(folder.path().join("a/b/c.png")).unwrap(), b"new");
    assert_eq!(check(&folder.path().join("a")).unwrap_err().kind(), io::ErrorKind::IsADirectory);
    assert!(check(&folder.path().join("a/b/c.png/d.png")).is_err());
}

#[test]
fn a_path_that_ends_like_a_folder_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["dist/", "dist/.", "dist/a/.."] {
        let path = folder.path().join(name);
        for result in [check(&path), write(&path, |_| Ok(()))] {
            assert_eq!(result.unwrap_err().kind(), io::ErrorKind::IsADirectory, "{name}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_write_protected_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.png");
    put(&path, "old");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for result in [check(&path), write(&path, |file| file.write_all(b"new"))] {
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::PermissionDenied);
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_modes_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, circle] = ["link", "target", "circle"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    put(&link, "first");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    put(&link, "second");
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"second");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);
    symlink("circle", &circle).unwrap();
    assert!(check(&circle).is_err());
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        scope.spawn(|| put(&pipe, "through"));
        assert_eq!(fs::read(&pipe).unwrap(), b"through");
    });
    assert!(!pipe.is_file());
}

#[cfg(target_os = "linux")]
#[test]
fn an_unfinished_file_has_no_name_to_leave_behind() {
    let folder = tempfile::tempdir().unwrap();
    let count_files = |_: &mut dyn Write| {
        assert_eq!(folder.path().read_dir()?.count(), 0);
        Ok(())
    };
    write(&folder.path().join("face.png"), count_files).unwrap();
}
