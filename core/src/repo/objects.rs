//! Files and folders by their ids.

use super::{Oid, Repo, unreadable};
use crate::model::Result;
use crate::model::limits::FILE_BYTES;
use git2::Odb;
use gix_object::TreeRefIter;
use gix_object::tree::EntryRef;

/// One of git's trees.
#[derive(Default)]
pub(super) struct Folder {
    bytes: Vec<u8>,
    hash: gix_hash::Kind,
}

impl Folder {
    /// In git's order.
    pub(super) fn entries(&self) -> Result<Vec<EntryRef<'_>>> {
        TreeRefIter::from_bytes(&self.bytes, self.hash).entries().map_err(unreadable)
    }
}

impl Repo {
    /// `None` where a partial clone lacks it. One that is over the limit is empty.
    pub fn blob(&self, id: Oid) -> Option<Vec<u8>> {
        // libgit2 has the rest: loose objects, those of other repositories, and packs that a fetch has just brought.
        let unpacked = || {
            let read = |odb: &Odb| {
                Ok(if odb.read_header(id)?.0 > FILE_BYTES { Vec::new() } else { odb.read(id)?.data().into() })
            };
            self.with(|git| read(&git.odb()?)).ok()
        };
        let own = self.packs.read(to_gix(&id)).or_else(unpacked);
        own.or_else(|| self.submodules().iter().find_map(|(_, inner)| inner.blob(id)))
    }

    /// For when most of the reading is done.
    pub fn free_memory(&self) {
        self.packs.forget_delta_bases();
    }

    /// Without inflating it.
    pub fn is_too_large(&self, id: Oid) -> bool {
        self.size(id).is_some_and(|size| size > FILE_BYTES)
    }

    pub fn has(&self, id: Oid) -> bool {
        self.size(id).is_some()
    }

    fn size(&self, id: Oid) -> Option<usize> {
        let own = self.with(|git| Ok(git.odb()?.read_header(id)?.0)).ok();
        own.or_else(|| self.submodules().iter().find_map(|(_, inner)| inner.size(id)))
    }

    pub(super) fn folder(&self, id: Oid) -> Result<Folder> {
        let unpacked = || self.with(|git| Ok(git.odb()?.read(id)?.data().into()));
        Ok(Folder { bytes: self.packs.read(to_gix(&id)).map_or_else(unpacked, Ok)?, hash: to_gix(&id).kind() })
    }
}

pub(super) fn to_gix(id: &Oid) -> &gix_hash::oid {
    gix_hash::oid::from_bytes_unchecked(id.as_bytes())
}

pub(super) fn id_of(entry: &EntryRef) -> Oid {
    Oid::from_bytes(entry.oid.as_bytes()).expect("both libraries know the same lengths")
}
