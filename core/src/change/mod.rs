//! The change at hand: what differs between the base and the tree that is tested.

mod application;
mod build_files;
mod classifier;
mod classify;
mod code;
mod constants;
mod definitions;
mod dependents;
mod generated;
mod globs;
mod kinds;
mod layout;
mod mentions;
mod paths;
mod references;
mod reflection;
mod registries;
mod resources;
mod rules;
mod search;
mod touched;
mod trees;
mod usage;
mod verdict;

pub use build_files::is_part_of_build;
pub use dependents::{Dependents, spread};
pub use layout::Scope;
pub use rules::FileRules;
pub use trees::Trees;
pub use verdict::{ChangedFile, Effect, FileVerdict, Lead, Trail, Verdict, Why};

use crate::java::diff::{ClassDiff, Side};
use crate::java::lexer::Span;
use crate::java::words::{self, Word};
use crate::java::{Language, Source};
use crate::model::{Monitor, Name, Pattern, TYPE_DECLARATION, counted, is_method};
use crate::repo::{FileChange, Oid, Sources};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Change {
    /// Such as "in the last commit".
    pub extent: String,
    pub base: Option<Oid>,
    /// By class and key.
    pub members: BTreeMap<(Name, Name), Changed>,
    /// By path, those that no member stands for, with the words of their changed lines.
    pub resources: BTreeMap<Name, Vec<Word>>,
    /// Every file that differs, sorted by path.
    pub files: Vec<ChangedFile>,
    /// Each changed Java or Kotlin file as it was. `None` for an added file, and where the clone lacks the old version.
    pub old_sources: BTreeMap<Name, Option<Source>>,
    /// Members whose text moved or was laid out anew, and whose code is the same.
    pub touched: BTreeSet<(Name, Name)>,
}

#[derive(Clone, Debug)]
pub struct Changed {
    pub cause: Cause,
    /// Those of the lines that differ, old and new. Sorted, with repeats.
    pub words: Vec<Word>,
    /// Lines that differ, or 0 where that is unknown.
    pub churn: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Added,
    Edited,
    Removed,
    Assumed,
    /// Its text is the same, but it names this constant, resource or import, which changed.
    Names(String),
}

impl Change {
    pub fn between(trees: &Trees, rules: &FileRules, extent: String) -> Self {
        let mut change = Self { extent, ..Self::default() };
        let files = trees.new.changes_since(trees.old);
        let is_code = |file: &&FileChange| !rules.ignores(trees.new, &file.path) && trees.is_code(file);
        let code: Vec<FileChange> = files.iter().filter(is_code).cloned().collect();
        let lacks_old = |file: &&FileChange| file.old.is_some_and(|old| !trees.repo.has(old));
        let without_old: BTreeSet<&str> = code.iter().filter(lacks_old).map(|file| &*file.path).collect();
        if !without_old.is_empty() {
            change.extent += ", by whole files where the clone lacks their old versions";
        }
        let outlined = code.par_iter().filter(|file| Language::of(&file.path) != Some(Language::Other));
        let old = |file: &FileChange| trees.old_bytes(file).map(|bytes| Source::new(&file.path, bytes));
        change.old_sources = outlined.map(|file| (file.path.clone(), old(file))).collect();
        let mut edits = code::Edits::default();
        trees.with_diffs(&code, |diffs| {
            for diff in diffs {
                change.add_class(diff, &without_old);
                edits.add(diff);
            }
        });
        change.add_edits_between_members(trees);
        edits.add_holders(&change, trees, &code);
        change.files = classifier::Classifier::new(trees, rules).classify(&files, &edits);
        change.add_leads(trees, &files);
        change.add_readers_of_constants(trees.sources);
        change.add_touched(trees, &code);
        change
    }

    /// All of a file `without_old` looks new, and any of it may be edited.
    fn add_class(&mut self, diff: &ClassDiff, without_old: &BTreeSet<&str>) {
        let lacks_old = diff.new.is_some_and(|side| without_old.contains(side.path));
        for unit in diff.units.iter().filter(|unit| unit.edit.churn > 0) {
            let (side, key, cause) = match (unit.old, unit.new) {
                (None, Some(new)) if !lacks_old => (diff.new, &new.key, Cause::Added),
                (_, Some(new)) => (diff.new, &new.key, Cause::Edited),
                (Some(old), None) => (diff.new.or(diff.old), &old.key, Cause::Removed),
                (None, None) => continue,
            };
            let of = |side: Option<Side>, lines: &[Span]| side.map(|side| words::of_code(&side.source.bytes, lines));
            let mut words: Vec<_> = [of(diff.old, &unit.edit.removed), of(diff.new, &unit.edit.added)]
                .into_iter()
                .flatten()
                .flatten()
                .collect();
            words.sort_unstable();
            let class = side.map_or("", |side| &side.class.name);
            self.members.insert((class.into(), key.as_str().into()), Changed { cause, words, churn: unit.edit.churn });
        }
        // Its text is the same, but it finds other resources, and reflection finds it under another name.
        if let Some(new) = diff.new.filter(|_| code::has_moved(diff)) {
            new.class.units.iter().for_each(|unit| self.add(&new.class.name, &unit.key, Cause::Edited, Vec::new()));
        }
    }

    /// Lets the ranking know the resources, and the members that the files lead to.
    fn add_leads(&mut self, trees: &Trees, files: &[FileChange]) {
        let classified = std::mem::take(&mut self.files);
        for (file, ChangedFile { path, effect, trail }) in files.iter().zip(&classified) {
            let is_code = trees.is_code(file);
            let what = format!("the {} {}", if is_code { "class in" } else { "resource" }, layout::file_name(path));
            let is_resource = path.contains("resources/")
                && matches!(effect, Effect::RunsAll(Why::Unknown | Why::BuildInput(_) | Why::IncludedBy(_), _));
            if !is_resource
                && trail.is_none()
                && !(path.contains("resources/") && matches!(effect, Effect::RunsAll(..)))
            {
                continue;
            }
            let words = if is_code { Vec::new() } else { mentions::resource_words(trees, file) };
            let users = definitions::users(trees, file);
            users
                .iter()
                .for_each(|(user, what)| self.add(&user.class, &user.key, Cause::Names(what.clone()), words.clone()));
            // What uses the edited lines says more than what uses the file.
            if !users.is_empty() || !is_resource && trail.is_none() {
                continue;
            }
            let leads = Vec::from_iter(trail.iter().flat_map(|trail| &trail.leads).filter(|lead| lead.is_suspect));
            leads.iter().for_each(|lead| self.add(&lead.class, &lead.key, Cause::Names(what.clone()), words.clone()));
            // A suspect without members would take most of the suspicion from the leads that the ranking has to find.
            if !is_code && leads.iter().all(|lead| lead.forces && lead.is_test_code(trees.sources)) {
                self.resources.insert(path.clone(), words);
            }
        }
        self.files = classified;
    }

    /// Adds what the user names. An unknown name only warns.
    pub fn assume(&mut self, patterns: &[Pattern], sources: &Sources, monitor: &Monitor) {
        for pattern in patterns {
            let units = || {
                let classes = sources.files.iter().flat_map(|file| &file.source.classes);
                classes.flat_map(|class| class.units.iter().map(|unit| (class.name.as_str(), unit.key.as_str())))
            };
            let mut found: Vec<_> = units().filter(|(class, key)| pattern.matches(class, key)).collect();
            if found.is_empty() {
                found.extend(units().filter(|(class, key)| pattern.matches_loosely(class, key)));
            }
            if found.is_empty() {
                monitor.warn(format!(
                    "assumeChanged names {pattern}, which is not in the sources. Write pkg.Class#method."
                ));
            }
            found.into_iter().for_each(|(class, key)| self.add(class, key, Cause::Assumed, Vec::new()));
        }
        if !patterns.is_empty() {
            self.add_readers_of_constants(sources);
        }
    }

    fn add(&mut self, class: &str, key: &str, cause: Cause, words: Vec<Word>) {
        self.members.entry((class.into(), key.into())).or_insert(Changed { cause, words, churn: 0 });
    }

    pub fn file(&self, path: &str) -> Option<&ChangedFile> {
        self.files.binary_search_by(|file| (*file.path).cmp(path)).ok().map(|at| &self.files[at])
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
            && self.resources.is_empty()
            && self.files.iter().all(|file| matches!(file.effect, Effect::Harmless(_)))
    }

    /// Such as "2 methods, 1 field in the last commit".
    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::new();
        let edited = self.members.iter().filter(|(_, it)| !matches!(it.cause, Cause::Names(_) | Cause::Assumed));
        for ((_, key), _) in edited {
            let kind = match &**key {
                TYPE_DECLARATION => (2, "type"),
                _ if is_method(key) => (0, "method"),
                _ => (1, "field"),
            };
            *counts.entry(kind).or_insert(0) += 1;
        }
        for file in &self.files {
            let kind = match &file.effect {
                _ if self.resources.contains_key(&file.path) => (3, "resource"),
                _ if file.trail.is_some() && Language::of(&file.path).is_none() => (3, "resource"),
                Effect::RunsAll(why, _) if !why.is_about_members() => (4, "other file"),
                _ => continue,
            };
            *counts.entry(kind).or_insert(0) += 1;
        }
        let parts: Vec<_> = counts.into_iter().map(|((_, noun), count)| counted(count, noun)).collect();
        let what = if parts.is_empty() { "no code".to_owned() } else { parts.join(", ") };
        let assumed = self.members.values().filter(|changed| changed.cause == Cause::Assumed).count();
        let assumed = (assumed > 0).then(|| format!(", and {}", counted(assumed, "assumed member")));
        format!("{what} {}", self.extent).trim_end().to_owned() + &assumed.unwrap_or_default()
    }
}
