//! A cache is a folder of segments. Each is written whole under a name made from its content, so parallel builds
//! need no lock, and a damaged segment is known by its name.

use crate::files;
use crate::model::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, marker::PhantomData};
use xxhash_rust::xxh3::xxh3_128;

const EXTENSION: &str = "segment";
/// More segments than this are merged into one.
const MOST_SEGMENTS: usize = 32;

pub(crate) struct Cache<T> {
    dir: PathBuf,
    loaded: Vec<PathBuf>,
    entry: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Cache<T> {
    /// `name` carries the format's version. Gives the entries too, leaving out what cannot be read.
    pub(crate) fn open(state_dir: &Path, name: &str) -> (Self, Vec<T>) {
        let mut cache = Self { dir: state_dir.join(name), loaded: Vec::new(), entry: PhantomData };
        let mut entries = Vec::new();
        let found = fs::read_dir(&cache.dir).into_iter().flatten().flatten().map(|file| file.path());
        for path in found.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)) {
            let bytes = fs::read(&path).ok().filter(|bytes| cache.path_for(bytes) == path);
            entries.extend(bytes.and_then(|bytes| postcard::from_bytes::<Vec<T>>(&bytes).ok()).unwrap_or_default());
            cache.loaded.push(path);
        }
        (cache, entries)
    }

    /// `old` is what [`Self::open`] gave.
    pub(crate) fn add(self, new: &[T], old: &[T]) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let merges = self.is_crowded();
        self.store(&Vec::from_iter(new.iter().chain(if merges { old } else { &[] })), merges)
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.loaded.len() >= MOST_SEGMENTS
    }

    /// With `replaces`, these take the place of all that [`Self::open`] gave.
    pub(crate) fn store(self, entries: &[&T], replaces: bool) -> Result<()> {
        let written = self.write(entries).map_err(|error| Error::io("write to", &self.dir, error))?;
        for path in self.loaded.iter().filter(|path| replaces && **path != written) {
            // A parallel build may have merged it first.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    fn write(&self, entries: &[&T]) -> std::io::Result<PathBuf> {
        let bytes = postcard::to_stdvec(entries).map_err(std::io::Error::other)?;
        fs::create_dir_all(&self.dir)?;
        let mut file = tempfile::Builder::new().make_in(&self.dir, |path| fs::File::create_new(path))?;
        file.write_all(&bytes)?;
        let path = self.path_for(&bytes);
        files::persist(file.into_temp_path(), &path)?;
        Ok(path)
    }

    fn path_for(&self, bytes: &[u8]) -> PathBuf {
        self.dir.join(format!("{:032x}.{EXTENSION}", xxh3_128(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(dir: &Path, entry: usize) {
        let (cache, old) = Cache::open(dir, "numbers-v1");
        cache.add(&[entry], &old).unwrap();
    }

    fn entries(dir: &Path) -> Vec<usize> {
        let mut entries = Cache::open(dir, "numbers-v1").1;
        entries.sort_unstable();
        entries
    }

    #[test]
    fn merging_keeps_every_entry_and_bounds_the_files() {
        let dir = tempfile::tempdir().unwrap();
        (0..100).for_each(|entry| add(dir.path(), entry));
        assert_eq!(entries(dir.path()), Vec::from_iter(0..100));
        assert!(fs::read_dir(dir.path().join("numbers-v1")).unwrap().count() <= MOST_SEGMENTS);
    }

    #[test]
    fn a_damaged_segment_is_left_out_even_if_it_still_parses() {
        let dir = tempfile::tempdir().unwrap();
        add(dir.path(), 1);
        let segment = fs::read_dir(dir.path().join("numbers-v1")).unwrap().next().unwrap().unwrap().path();
        fs::write(segment, postcard::to_stdvec(&vec![7usize]).unwrap()).unwrap();
        add(dir.path(), 2);
        assert_eq!(entries(dir.path()), [2]);
    }
}
