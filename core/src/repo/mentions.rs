//! Which source files have a name in their code.

use crate::java::Source;
use aho_corasick::AhoCorasick;
use once_cell::race::OnceBox;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use xxhash_rust::xxh3::xxh3_64;

/// About as many searches of all text cost what an index does. Most changes need one or two.
const MOST_SEARCHES: usize = 16;
/// Of more names than this, nearly every file has one.
const MOST_NAMES: usize = 200;

#[derive(Default)]
pub(super) struct Mentions {
    searches: AtomicUsize,
    /// The hash of each word with each file that has it, sorted. A lock could meet itself among rayon's jobs.
    index: OnceBox<Vec<(u64, u32)>>,
}

impl Mentions {
    /// `sources` must be the same in each call.
    pub(super) fn search<'a>(
        &self,
        sources: impl IndexedParallelIterator<Item = &'a Source>,
        names: &[&str],
    ) -> Vec<usize> {
        let is_worth_it = || names.len() <= MOST_NAMES && self.searches.fetch_add(1, Relaxed) < MOST_SEARCHES;
        if names.is_empty() {
            return Vec::new();
        }
        if let Some(Ok(any)) = (self.index.get().is_none() && is_worth_it()).then(|| AhoCorasick::new(names)) {
            return sources.positions(|source| any.is_match(&source.bytes)).collect();
        }
        let index = self.index.get_or_init(|| Box::new(index(sources)));
        let having = |name: &&str| {
            let word = xxh3_64(name.as_bytes());
            index[index.partition_point(|it| it.0 < word)..].iter().take_while(move |it| it.0 == word)
        };
        let mut files = Vec::from_iter(names.iter().flat_map(having).map(|it| it.1 as usize));
        files.sort_unstable();
        files.dedup();
        files
    }
}

fn index<'a>(sources: impl IndexedParallelIterator<Item = &'a Source>) -> Vec<(u64, u32)> {
    let of_file = |(at, source): (usize, &Source)| {
        let words = rustc_hash::FxHashSet::from_iter(source.names().map(xxh3_64));
        words.into_iter().map(move |word| (word, at as u32))
    };
    let mut index: Vec<_> = sources.enumerate().flat_map_iter(of_file).collect();
    index.par_sort_unstable();
    index
}
