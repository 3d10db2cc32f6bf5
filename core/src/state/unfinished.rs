//! The runs that have started and are not on record yet. Each is a file that its build keeps locked, so one that is
//! not locked belongs to a build that was killed.

use crate::files;
use crate::model::{Error, Result};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const FOLDER: &str = "unfinished";
const EXTENSION: &str = "pending";

pub(crate) struct Unfinished {
    path: PathBuf,
    file: File,
}

impl Unfinished {
    pub(crate) fn begin(state_dir: &Path, id: &str, content: &[u8]) -> Result<Self> {
        let dir = state_dir.join(FOLDER);
        let path = dir.join(id).with_extension(EXTENSION);
        let write = || {
            fs::create_dir_all(&dir)?;
            let mut file = tempfile::Builder::new().make_in(&dir, |path| File::create_new(path))?;
            file.as_file().lock()?;
            file.write_all(content)?;
            let (file, draft) = file.into_parts();
            files::persist(draft, &path).map(|()| file)
        };
        write().map(|file| Self { file, path: path.clone() }).map_err(|error| Error::io("write to", &dir, error))
    }

    pub(crate) fn of_killed_builds(state_dir: &Path) -> Vec<Self> {
        let paths = fs::read_dir(state_dir.join(FOLDER)).into_iter().flatten().flatten().map(|file| file.path());
        let take = |path: PathBuf| {
            let file = File::open(&path).ok().filter(|file| file.try_lock().is_ok())?;
            // Its build may have ended between the two.
            path.exists().then_some(Self { path, file })
        };
        paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).filter_map(take).collect()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn read(&mut self) -> std::io::Result<Vec<u8>> {
        let mut content = Vec::new();
        self.file.read_to_end(&mut content).map(|_| content)
    }

    pub(crate) fn end(self) {
        // If it stays, the same record is offered once more, which changes nothing.
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        // Closing is not enough while a process that is just being started holds a copy.
        let _ = self.file.unlock();
    }
}
