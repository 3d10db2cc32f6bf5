//! Keeps what was derived from each source file: its classes' facts, and its words.
//!
//! An entry is found by the file's name and content, and by the code that made it. Its facts also depend on other files,
//! so they count only while those give the same answers.

use super::answers::Answers;
use super::questions::Question;
use super::types::{TypeId, TypeInfo, TypeTable};
use crate::java::facts::{ClassFacts, Reference, ReferenceKind};
use crate::java::{Source, UnitWords};
use crate::model::Name;
use crate::repo::{SourceFile, Sources};
use crate::state::Cache;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use std::ops::Range;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_128;

const CACHE: &str = "sources-v1";
/// The files of a batch share their names, and each batch is a job for a thread.
const FILES_PER_BATCH: usize = 128;

#[derive(Serialize, Deserialize)]
struct Batch {
    names: Vec<Name>,
    /// Each once, with its class and key among the names.
    references: Vec<(ReferenceKind, u32, u32)>,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    key: u128,
    questions: Vec<Question>,
    answers: u64,
    /// The [`Content`], which is decoded only if it is needed.
    #[serde(with = "serde_bytes")]
    content: Vec<u8>,
}

/// The classes without their references; those of each member, among the batch's; and the words.
type Content<'a> = (Vec<ClassFacts>, Vec<Vec<u32>>, std::borrow::Cow<'a, UnitWords>);

/// What is known of one file.
struct Derived<'a> {
    source: &'a Source,
    key: u128,
    classes: Vec<ClassFacts>,
    questions: Vec<Question>,
    is_new: bool,
}

pub(super) struct Stored(Cache<Batch>, Vec<Batch>);

impl Stored {
    pub(super) fn open(state_dir: &Path) -> Self {
        let (cache, batches) = Cache::open(state_dir, CACHE);
        Self(cache, batches)
    }

    /// For each file of the table. What `read` has to give is stored.
    pub(super) fn facts(
        self,
        sources: &Sources,
        table: &TypeTable,
        answers: &Answers,
        read: impl Fn(Range<TypeId>) -> (Vec<ClassFacts>, Vec<Question>) + Sync,
    ) -> Vec<Vec<ClassFacts>> {
        let Self(cache, batches) = self;
        let mut entries: FxHashMap<u128, Vec<(&Batch, &Entry)>> = FxHashMap::default();
        for batch in &batches {
            batch.files.iter().for_each(|entry| entries.entry(entry.key).or_default().push((batch, entry)));
        }
        let derive = |types: &Range<TypeId>| {
            let info = &table.all[types.start];
            let (source, key) = (info.source, key(&sources.files[info.place.file], &table.all[types.clone()]));
            let mut valid =
                entries.get(&key).into_iter().flatten().filter(|it| answers.to(&it.1.questions) == it.1.answers);
            let found = valid.find_map(|(batch, entry)| Some((batch.decode(entry, source)?, entry.questions.clone())));
            let is_new = found.is_none();
            let (classes, questions) = found.unwrap_or_else(|| read(types.clone()));
            Derived { source, key, classes, questions, is_new }
        };
        let mut files: Vec<Derived> = table.files.par_iter().map(derive).collect();
        let new = files.iter().filter(|file| file.is_new).count();
        if new > 0 {
            // Some unused entries stay, for the other branches that the user works on.
            let unused = batches.iter().map(|batch| batch.files.len()).sum::<usize>().saturating_sub(files.len() - new);
            let replaces = cache.is_crowded() || unused > files.len();
            let mut stored = Vec::from_iter(files.iter_mut().filter(|file| file.is_new || replaces));
            let batches: Vec<Batch> =
                stored.par_chunks_mut(FILES_PER_BATCH).map(|it| Batch::new(it, answers)).collect();
            // Mining warns of a folder that cannot be written.
            let _ = cache.store(&Vec::from_iter(&batches), replaces);
        }
        files.into_iter().map(|file| file.classes).collect()
    }
}

/// With the questions that stand for its own types, which change if another module gets a class of the same name.
fn key(file: &SourceFile, types: &[TypeInfo]) -> u128 {
    let own = Vec::from_iter(types.iter().map(|ty| ty.question));
    let around =
        postcard::to_stdvec(&(env!("MCTM_READERS"), &file.path, file.id.as_bytes(), file.source.digest(), own))
            .unwrap_or_default();
    xxh3_128(&around)
}

/// Numbers things in the order of their first use.
fn number<T: Hash + Eq + Clone>(item: T, all: &mut Vec<T>, numbers: &mut FxHashMap<T, u32>) -> u32 {
    *numbers.entry(item).or_insert_with_key(|item| {
        all.push(item.clone());
        all.len() as u32 - 1
    })
}

impl Batch {
    /// The files get the batch's names in place of their own copies, which saves memory.
    fn new(files: &mut [&mut Derived], answers: &Answers) -> Self {
        let mut batch = Self { names: Vec::new(), references: Vec::new(), files: Vec::new() };
        let (mut names, mut references) = Default::default();
        for Derived { source, key, classes, questions, .. } in files {
            let mut of_reference = |Reference { kind, class, key }| {
                let [class, key] = [class, key].map(|name| number(name, &mut batch.names, &mut names));
                number((kind, class, key), &mut batch.references, &mut references)
            };
            let members = classes.iter_mut().flat_map(|class| &mut class.members);
            let bodies =
                members.map(|it| std::mem::take(&mut it.references).into_iter().map(&mut of_reference).collect());
            let bodies = bodies.collect();
            let content: Content = (std::mem::take(classes), bodies, std::borrow::Cow::Borrowed(source.all_words()));
            let bytes = postcard::to_stdvec(&content).unwrap_or_default();
            *classes = batch.with_references(content.0, content.1).expect("the batch has just got them");
            batch.files.push(Entry {
                key: *key,
                answers: answers.to(questions),
                questions: questions.clone(),
                content: bytes,
            });
        }
        batch
    }

    fn decode(&self, entry: &Entry, source: &Source) -> Option<Vec<ClassFacts>> {
        let (classes, bodies, words): Content = postcard::from_bytes(&entry.content).ok()?;
        source.restore_words(words.into_owned());
        self.with_references(classes, bodies)
    }

    fn with_references(&self, mut classes: Vec<ClassFacts>, bodies: Vec<Vec<u32>>) -> Option<Vec<ClassFacts>> {
        for (member, body) in classes.iter_mut().flat_map(|class| &mut class.members).zip(bodies) {
            member.references.reserve_exact(body.len());
            for at in body {
                let (kind, class, key) = *self.references.get(at as usize)?;
                let [class, key] = [class, key].map(|name| self.names.get(name as usize).cloned());
                member.references.push(Reference { kind, class: class?, key: key? });
            }
        }
        Some(classes)
    }
}
