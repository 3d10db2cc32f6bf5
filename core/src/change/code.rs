//! The effect of a changed source file. It is followed if tests use it, by calls or in a way that the code shows.

use super::classifier::Classifier;
use super::layout::{Location, Scope, file_name, folder_of, is_within};
use super::reflection::Uncalled;
use super::usage::{self, Export, Usage, holds_tests};
use super::{Change, ChangedFile, Effect, Trees, Why, kinds};
use crate::java::Source;
use crate::java::diff::ClassDiff;
use crate::java::lexer::Lexer;
use crate::java::outline::Import;
use crate::model::Name;
use crate::repo::FileChange;
use std::collections::{BTreeMap, BTreeSet};

/// What the comparison of members found, by path.
#[derive(Default)]
pub(super) struct Edits {
    edited: BTreeSet<Name>,
    moved_to: BTreeMap<Name, Name>,
    moved_from: BTreeMap<Name, Name>,
}

/// To another name, package, source root or module.
pub(super) fn has_moved(diff: &ClassDiff) -> bool {
    diff.old
        .zip(diff.new)
        .is_some_and(|(old, new)| old.class.name != new.class.name || folder_of(old.path) != folder_of(new.path))
}

impl Edits {
    pub(super) fn add(&mut self, diff: &ClassDiff) {
        self.edited.extend(diff.old.iter().chain(&diff.new).map(|side| side.path.into()));
        if let Some((old, new)) = diff.old.zip(diff.new).filter(|(old, new)| old.path != new.path) {
            self.moved_to.entry(old.path.into()).or_insert(new.path.into());
            self.moved_from.entry(new.path.into()).or_insert(old.path.into());
        }
    }

    /// The files whose members changed with no edit of their own text.
    pub(super) fn add_holders(&mut self, change: &Change, trees: &Trees, files: &[FileChange]) {
        let classes: BTreeSet<&str> = change.members.keys().map(|(class, _)| &**class).collect();
        let sources = files.iter().filter_map(|file| trees.sources.file(&file.path));
        let holders = sources.filter(|file| file.source.classes.iter().any(|class| classes.contains(&*class.name)));
        self.edited.extend(holders.map(|file| file.path.clone()));
    }
}

/// For a Java file.
pub(super) fn has_same_tokens(trees: &Trees, file: &FileChange) -> bool {
    trees.versions(file).is_some_and(|[old, new]| {
        Lexer::new(&old).map(|token| token.span.of(&old)).eq(Lexer::new(&new).map(|token| token.span.of(&new)))
    })
}

impl Classifier<'_> {
    pub(super) fn code(&self, files: &[&FileChange], edits: &Edits) -> Vec<ChangedFile> {
        let trees = self.trees;
        let (mut classified, mut present, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        let (mut processors, mut tool_users) = (BTreeMap::new(), BTreeMap::new());
        for &file in files {
            let place = Location::of(trees.new, &file.path);
            let is_edited = edits.edited.contains(&file.path);
            let processors = processors.entry(place.module).or_insert_with(|| self.processor_folders(place.module));
            let is_processor = processors.iter().any(|folder| is_within(&file.path, folder));
            let users = tool_users
                .entry((place.module, is_processor))
                .or_insert_with(|| self.build.built_with(place.module, is_processor));
            match (self.without_members(file, is_edited), trees.source_index(&file.path)) {
                (Some(effect), _) => classified.push(ChangedFile::new(file, effect)),
                _ if place.source_set == Some("main") && !users.is_empty() => {
                    let mut scope = Scope::default();
                    users.iter().for_each(|user| scope.add(&Scope::below(folder_of(user))));
                    let scope = self.build.with_dependents(scope).into();
                    classified.push(ChangedFile::new(file, Effect::RunsAll(Why::BuildTool(users[0].clone()), scope)));
                }
                (None, Some(at)) => present.push((file, at)),
                (None, None) => gone.push((file, Source::new(&file.path, trees.old_bytes(file).unwrap_or_default()))),
            }
        }
        let users = self.users_of_deleted(&gone, files);
        let usage = Usage::of(trees.sources, present.iter().map(|(_, at)| *at).chain(users.concat()));
        let mut uncalled = Vec::new();
        let hooks = self.global_hooks(&Vec::from_iter(present.iter().map(|(_, at)| *at)));
        for ((file, at), hook) in present.into_iter().zip(hooks) {
            if let Some(registry) = hook {
                classified.push(ChangedFile::new(file, self.runs_all(&file.path, Why::GlobalHook(registry))));
                continue;
            }
            let source = &*trees.sources.files[at].source;
            let why = match edits.moved_from.get(&file.path) {
                _ if !usage.is_reached(at) => {
                    let users = usage.with_users(&[at]).into_iter().skip(1).map(|at| &*trees.sources.files[at].source);
                    uncalled.push(Uncalled { file, sources: [source].into_iter().chain(users).collect(), known: None });
                    continue;
                }
                Some(old) => Why::MovedFrom(old.clone()),
                None if holds_tests(&file.path, source) => Why::Test,
                None => Why::UsedCode,
            };
            classified.push(ChangedFile::new(file, Effect::Followed(why)));
        }
        for ((file, source), users) in gone.iter().zip(&users) {
            let is_used = users.iter().any(|user| usage.is_reached(*user));
            let known = match edits.moved_to.get(&file.path) {
                Some(new) => Some(Effect::Followed(Why::MovedTo(new.clone()))),
                None if is_used => Some(Effect::Followed(Why::RemovedCode)),
                None => holds_tests(&file.path, source).then_some(Effect::Harmless(Why::RemovedTest)),
            };
            uncalled.push(Uncalled { file, sources: vec![source], known });
        }
        classified.extend(self.uncalled(uncalled));
        classified
    }

    /// The effect of a file that has no changed members to follow.
    fn without_members(&self, file: &FileChange, is_edited: bool) -> Option<Effect> {
        let (trees, path) = (self.trees, &*file.path);
        let has_annotation = || {
            let has = |bytes: &Vec<u8>| Lexer::new(bytes).any(|token| token.span.of(bytes) == b"@");
            trees.versions(file).is_none_or(|versions| versions.iter().any(has))
        };
        let has_types = || trees.sources.file(path).is_some_and(|it| !it.source.classes.is_empty());
        let why = match file_name(path) {
            _ if trees.sources.skipped.contains(&file.path) => Why::Unreadable,
            _ if is_edited && !path.ends_with("-info.java") => return None,
            _ if has_same_tokens(trees, file) => return Some(Effect::Harmless(Why::OnlyLayout)),
            "module-info.java" => Why::Changes("the declaration of a module".into()),
            "package-info.java" if has_annotation() => Why::Changes("the annotations of a package".into()),
            "package-info.java" => return Some(Effect::Harmless(Why::Is(kinds::DOCUMENTATION))),
            _ if has_types() => return Some(Effect::Harmless(Why::OnlyLayout)),
            _ => Why::Unreadable,
        };
        Some(self.runs_all(path, why))
    }

    /// The folders of a module's annotation processors.
    fn processor_folders(&self, module: &str) -> Vec<&str> {
        let is_processor = |import: &Import| {
            let name = import.path.strip_prefix("javax.annotation.processing");
            name.is_some_and(|name| import.is_wildcard || name.ends_with("Processor"))
        };
        let sources = format!("{module}/src/main/");
        let own = self.trees.sources.files.iter().filter(|file| file.path.starts_with(&sources));
        own.filter(|file| file.source.outline.imports.iter().any(is_processor)).map(|it| folder_of(&it.path)).collect()
    }

    /// For each deleted file, the files that used it before this change, or still have its name.
    fn users_of_deleted(&self, gone: &[(&FileChange, Source)], changed: &[&FileChange]) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); gone.len()];
        let exports = gone
            .iter()
            .enumerate()
            .flat_map(|(at, it)| usage::exports(&it.0.path, &it.1).into_iter().map(move |export| (at, export)));
        let (owners, exports): (Vec<usize>, Vec<Export>) = exports.unzip();
        for (owner, files) in owners.iter().zip(usage::users(self.trees.sources, &Vec::from_iter(&exports))) {
            users[*owner].extend(files);
        }
        let by_name: BTreeMap<&[u8], usize> = exports.iter().map(|it| it.name.as_bytes()).zip(owners).collect();
        let mut among_deleted = Vec::new();
        for file in changed.iter().filter(|_| !gone.is_empty()) {
            let old = self.trees.old_bytes(file).unwrap_or_default();
            let used: BTreeSet<usize> =
                Lexer::new(&old).filter_map(|it| by_name.get(it.span.of(&old)).copied()).collect();
            match (self.trees.source_index(&file.path), gone.binary_search_by(|it| it.0.path.cmp(&file.path))) {
                (Some(user), _) => used.into_iter().for_each(|at| users[at].push(user)),
                (None, Ok(user)) => among_deleted.extend(used.into_iter().map(|at| (at, user))),
                _ => {}
            }
        }
        // Classes that go together have each other's users.
        let mut by_user = vec![Vec::new(); gone.len()];
        among_deleted.iter().enumerate().for_each(|(at, (_, user))| by_user[*user].push(at));
        let mut open = BTreeSet::from_iter(0..among_deleted.len());
        while let Some((used, user)) = open.pop_first().map(|at| among_deleted[at]) {
            if users[used].is_empty() && !users[user].is_empty() {
                users[used] = users[user].clone();
                open.extend(&by_user[used]);
            }
        }
        users
    }
}
