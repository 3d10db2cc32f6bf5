//! What the reading of one file has asked about the others. As long as the answers stay the same, so do its facts.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A hash of what is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Question(#[serde(with = "postcard::fixint::le")] u64);

impl Question {
    /// Is there a type of this name after so many `earlier` ones, and what does it declare?
    pub(super) fn of_type(name: &str, earlier: u64) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), earlier))
    }

    pub(super) fn of_facades(package: &str) -> Self {
        Self::of_type(package, u64::MAX)
    }

    pub(super) fn of_introducers(method: &str) -> Self {
        Self::of_type(method, u64::MAX - 1)
    }
}

pub(super) struct Questions(Option<RefCell<FxHashSet<Question>>>);

impl Questions {
    pub(super) fn ignored() -> Self {
        Self(None)
    }

    pub(super) fn noted() -> Self {
        Self(Some(RefCell::default()))
    }

    pub(super) fn note(&self, question: impl FnOnce() -> Question) {
        if let Some(asked) = &self.0 {
            let question = question();
            asked.borrow_mut().insert(question);
        }
    }

    pub(super) fn take(&self) -> Vec<Question> {
        let mut asked = Vec::from_iter(self.0.iter().flat_map(RefCell::take));
        asked.sort_unstable();
        asked
    }
}
