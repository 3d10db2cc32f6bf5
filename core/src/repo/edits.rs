//! Edits of a tree's files that are made in memory only.

use super::{Oid, Repo, Tree};
use crate::model::{Error, Result};
use git2::ObjectType;
use serde::Deserialize;

/// Replaces the bytes from `start` to `end` of the unedited file.
#[derive(Clone, Debug, Deserialize)]
pub struct TextEdit {
    pub file: String,
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Tree {
    /// A file that the tree lacks starts empty.
    pub fn apply(&mut self, repo: &Repo, edits: &[TextEdit]) -> Result<()> {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|edit| (&edit.file, edit.start, edit.end));
        for edits in edits.chunk_by(|a, b| a.file == b.file) {
            let path = &*edits[0].file;
            let old = self.files.get(path).and_then(|id| self.read(Some(repo), *id)).unwrap_or_default();
            let (mut new, mut done) = (Vec::new(), 0);
            for TextEdit { start, end, text, .. } in edits {
                if !(done <= *start && start <= end && *end <= old.len()) {
                    return Err(Error::failed(
                        format!("the edit from {start} to {end} does not fit {path}, which has {} bytes", old.len()),
                        "Give offsets in the unedited file, and edits that do not overlap.",
                    ));
                }
                new.extend([&old[done..*start], text.as_bytes()].concat());
                done = *end;
            }
            new.extend(&old[done..]);
            let id = Oid::hash_object(ObjectType::Blob, &new).map_err(super::refused)?;
            self.insert(path.into(), id, self.mode(path));
            self.in_memory.insert(id, new);
        }
        Ok(())
    }
}
