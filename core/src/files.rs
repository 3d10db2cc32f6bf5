//! Writes and removes the files that users and other programs read.

use crate::model::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempPath;

/// As in Linux.
const MOST_LINKS: usize = 40;
/// Together they wait for about two seconds.
const RENAMES_ON_WINDOWS: u32 = 45;

/// With any folders that it needs. A reader sees the old content or the new, never a part, and so does the next
/// command after a kill or a full disk.
pub(crate) fn write(file: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = match replaceable(file) {
        Some(target) => replace(&target, content.as_ref()),
        None => File::options().append(true).open(file).and_then(|mut stream| stream.write_all(content.as_ref())),
    };
    written.map_err(|error| Error::io("write", file, error))
}

/// A file or a folder, if it is there.
pub(crate) fn remove(path: &Path) -> Result<()> {
    let removed = match path {
        _ if path.is_dir() => fs::remove_dir_all(path),
        _ if path.exists() => fs::remove_file(path),
        _ => Ok(()),
    };
    removed.map_err(|error| Error::io("remove", path, error))
}

/// The file behind any symbolic links. `None` for a pipe, a device or an open stream, such as `/dev/stdout`.
fn replaceable(file: &Path) -> Option<PathBuf> {
    let mut path = std::path::absolute(file).ok()?;
    for _ in 0..MOST_LINKS {
        let dir = path.parent()?;
        if dir.canonicalize().is_ok_and(|dir| dir == Path::new("/dev/fd") || dir.starts_with("/proc")) {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = dir.join(target),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

fn replace(file: &Path, content: &[u8]) -> io::Result<()> {
    let dir = file.parent().unwrap_or(file);
    fs::create_dir_all(dir)?;
    // Not `tempfile_in`, whose files only their owner may read.
    let mut new = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
    if file.exists() {
        // Opened, because a rename would pass over the file's own protection.
        new.as_file().set_permissions(File::options().append(true).open(file)?.metadata()?.permissions())?;
    }
    new.write_all(content)?;
    persist(new.into_temp_path(), file)
}

/// Gives a finished file its name. Unlike `TempPath::persist`, this takes long paths on Windows too.
pub(crate) fn persist(mut draft: TempPath, file: &Path) -> io::Result<()> {
    let attempts = if cfg!(windows) { RENAMES_ON_WINDOWS } else { 1 };
    while_in_use(attempts, || fs::rename(&draft, file)).map(|()| draft.disable_cleanup(true))
}

/// Windows refuses to move a file that is open elsewhere, as a new one often is in a virus scanner.
fn while_in_use(attempts: u32, mut work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for attempt in 1..attempts {
        match work() {
            Err(it) if it.kind() == io::ErrorKind::PermissionDenied || it.raw_os_error() == Some(SHARING_VIOLATION) => {
                std::thread::sleep(Duration::from_millis(2) * attempt);
            }
            done => return done,
        }
    }
    work()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    fn mode(file: &Path) -> u32 {
        file.metadata().unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_file_that_is_in_use_is_waited_for_but_not_for_ever_and_no_other_error_is() {
        let attempts = |error: io::ErrorKind, failures: usize| {
            let mut count = 0;
            let done = while_in_use(5, || {
                count += 1;
                if count > failures { Ok(()) } else { Err(error.into()) }
            });
            (count, done.is_ok())
        };
        assert_eq!(attempts(io::ErrorKind::PermissionDenied, 2), (3, true));
        assert_eq!(attempts(io::ErrorKind::PermissionDenied, 9), (5, false));
        assert_eq!(attempts(io::ErrorKind::NotFound, 2), (1, false));
    }

    #[test]
    fn a_reader_of_the_old_file_keeps_it_whole_and_nothing_else_is_left() {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("new/plan.json");
        write(&file, "old").unwrap();
        let reader = File::open(&file).unwrap();
        write(&file, "new").unwrap();
        assert_eq!([io::read_to_string(reader).unwrap(), fs::read_to_string(&file).unwrap()], ["old", "new"]);
        assert_eq!(dir.path().join("new").read_dir().unwrap().count(), 1);
    }

    #[test]
    fn permissions_stay_and_a_new_file_has_the_usual_ones() {
        let dir = tempfile::tempdir().unwrap();
        let [usual, file] = ["usual", "file"].map(|name| dir.path().join(name));
        fs::write(&usual, "").unwrap();
        write(&file, "old").unwrap();
        assert_eq!(mode(&file), mode(&usual));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
        write(&file, "new").unwrap();
        assert_eq!(mode(&file), 0o750);
    }

    #[test]
    fn a_link_stays_a_link_even_before_its_file_exists() {
        let dir = tempfile::tempdir().unwrap();
        let [link, file, circle] = ["link", "file", "circle"].map(|name| dir.path().join(name));
        symlink("file", &link).unwrap();
        for content in ["old", "new"] {
            write(&link, content).unwrap();
            assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == content);
        }
        symlink("circle", &circle).unwrap();
        assert!(write(&circle, "").is_err() && write(dir.path(), "").is_err());
    }

    #[test]
    fn a_stream_that_is_redirected_to_a_file_keeps_what_it_has() {
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"before, ").unwrap();
        write(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), "after").unwrap();
        assert_eq!(fs::read_to_string(log.path()).unwrap(), "before, after");
    }
}
