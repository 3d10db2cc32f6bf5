//! One snapshot for all the modules of a build. Otherwise each would read the whole repository.

use super::{Project, Revision, Snapshot};
use crate::model::{Monitor, Result};
use crate::repo::{Oid, Sources};
use std::sync::{Arc, Mutex, PoisonError};

/// With its build and its tip. There is never more than one, so a daemon does not grow.
static KEPT: Mutex<Option<(String, Oid, Arc<Snapshot>)>> = Mutex::new(None);

impl Project {
    /// `build` is `None` where no other call follows. Also gives how many commits the cache lacked.
    pub fn shared_snapshot(
        &self,
        build: Option<&str>,
        revision: Revision,
        monitor: &Monitor,
    ) -> Result<(Arc<Snapshot>, usize)> {
        let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let kept = kept.filter(|(name, tip, _)| build == Some(name) && *tip == revision.tip()).map(|it| it.2);
        // Each call looks at the files again, since a build may edit them.
        let trees = kept.as_ref().map(|_| self.trees(revision)).transpose()?;
        if let Some((snapshot, _)) = kept.as_ref().zip(trees.as_ref()).filter(|(kept, (_, tree))| kept.tree == *tree) {
            return Ok((snapshot.clone(), 0));
        }
        let (none, quiet) = (Sources::default(), monitor.quiet());
        let read = || {
            let (committed, tree) = trees.map_or_else(|| self.trees(revision), Ok)?;
            let previous = kept.as_ref().map_or(&none, |it| &it.sources);
            Sources::read(Some(&self.repo), &tree, previous, &quiet).map(|sources| (committed, tree, sources))
        };
        let mine = || {
            let mined = self.mine(&[revision.tip()], monitor).map(|it| (it.history(revision.tip()), it.newly_read));
            // That is all that can be left.
            monitor.begin("reading sources", 0);
            mined
        };
        // The working tree takes one thread only, and so does the history with a full cache.
        let (files, mined) = rayon::join(read, mine);
        self.repo.free_memory();
        quiet.take_warnings().into_iter().for_each(|warning| monitor.warn(warning));
        let ((committed, tree, sources), (history, newly_read)) = (files?, mined?);
        let snapshot = Arc::new(self.assemble(history, committed, tree, sources));
        if let Some(build) = build {
            *KEPT.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((build.into(), revision.tip(), snapshot.clone()));
        }
        Ok((snapshot, newly_read))
    }
}

/// For a process that outlives its build.
pub fn release() {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).take();
}
