//! Members that change although their text does not, because of something that they name.

use super::constants::Constants;
use super::layout::stem;
use super::search::Words;
use super::{Cause, Change, Trees};
use crate::java::lexer::{Lexer, Span};
use crate::java::outline::{Import, MemberKind, TypeDecl};
use crate::java::words;
use crate::java::{Language, Source};
use crate::model::{Name, STATIC_INITIALIZER, TYPE_DECLARATION, package_of, simple_name};
use crate::repo::{FileChange, Sources};
use once_cell::unsync::Lazy;
use rustc_hash::{FxHashMap, FxHashSet};

impl Change {
    /// What a comparison member by member does not show: imports, and the order of fields and initializers.
    pub(super) fn add_edits_between_members(&mut self, trees: &Trees) {
        let old_sources = std::mem::take(&mut self.old_sources);
        for (path, old_source) in &old_sources {
            let (Some(old_source), Some(at)) = (old_source, trees.source_index(path)) else { continue };
            let new_source = &*trees.sources.files[at].source;
            let (old, new) = (&old_source.outline, &new_source.outline);
            let is_in_package = |name: &str| !trees.sources.declarations(&format!("{}.{name}", new.package)).is_empty();
            let words = Lazy::new(|| Words::of(trees.sources, at));
            for import in with_other_meaning(&old.imports, &new.imports, is_in_package) {
                let name = if import.is_wildcard { &import.path } else { simple_name(&import.path) };
                for user in if import.is_wildcard { words.any_members() } else { words.members_with(name) } {
                    let cause = Cause::Names(format!("the import of {name}"));
                    self.add(&user.class, &user.key, cause, words::of_name(name));
                }
            }
            // Serializers write fields in the order of their declaration.
            let old_types = FxHashMap::from_iter(old.types.iter().rev().map(|ty| (&ty.name, ty)));
            for ty in &new.types {
                let (before, now) = (old_types.get(&ty.name).copied().map(fields).unwrap_or_default(), fields(ty));
                let [had, has] = [&before, &now].map(FxHashSet::from_iter);
                if !before.iter().filter(|it| has.contains(it)).eq(now.iter().filter(|it| had.contains(it))) {
                    self.add(&new.qualified(ty), TYPE_DECLARATION, Cause::Edited, Vec::new());
                }
            }
            // Before the file passes for a new layout, all that is no method must be the same, token by token.
            let classes = || old_source.classes.iter().chain(&new_source.classes);
            let has_edit = classes().any(|class| {
                let first = self.members.range((Name::from(&*class.name), Name::from(""))..).next();
                first.is_some_and(|((name, _), _)| **name == *class.name)
            });
            if !has_edit && declarations(old_source) != declarations(new_source) {
                for class in &new_source.classes {
                    let keys = [TYPE_DECLARATION, STATIC_INITIALIZER].into_iter().filter(|it| class.unit(it).is_some());
                    keys.for_each(|key| self.add(&class.name, key, Cause::Edited, Vec::new()));
                }
            }
        }
        self.old_sources = old_sources;
    }

    pub(super) fn add_readers_of_constants(&mut self, sources: &Sources) {
        let changed = self.members.iter().filter(|(_, changed)| changed.cause != Cause::Added);
        for (reader, name) in Constants::new(sources).readers(changed.map(|(name, _)| name.clone()).collect()) {
            self.add(&reader.class, &reader.key, Cause::Names(format!("the constant {name}")), words::of_name(&name));
        }
    }
}

fn fields(ty: &TypeDecl) -> Vec<&str> {
    let fields = ty.members.iter().filter(|member| member.kind == MemberKind::Field && !member.modifiers.is_static);
    fields.map(|field| &*field.name).collect()
}

/// A file's tokens without its methods and constructors, whose order means nothing, and without the imports that
/// [`with_other_meaning`] can judge.
fn declarations(source: &Source) -> Vec<&[u8]> {
    let members = source.outline.types.iter().flat_map(|ty| &ty.members);
    let methods = members.filter(|it| matches!(it.kind, MemberKind::Method | MemberKind::Constructor));
    let mut methods = Vec::from_iter(methods.map(|it| it.span));
    methods.sort_by_key(|span| span.start);
    let is_in_method =
        |at: usize| methods.get(methods.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at);
    let tokens = Lexer::new(&source.bytes).filter(|token| !is_in_method(token.span.start));
    let tokens = Vec::from_iter(tokens.map(|token| token.span.of(&source.bytes)));
    let statements = tokens.split(|token| *token == b";");
    let is_plain_import = |it: &&[&[u8]]| {
        source.language == Language::Java && matches!(it, [b"import", second, ..] if *second != b"module")
    };
    statements.filter(|it| !is_plain_import(it)).flatten().copied().collect()
}

/// The imports that only one version has, but not where single imports and their wildcard merely take turns.
fn with_other_meaning<'a>(
    old: &'a [Import],
    new: &'a [Import],
    is_in_package: impl Fn(&str) -> bool,
) -> Vec<&'a Import> {
    // A class of the file's own package hides one that a wildcard brings.
    let wildcard_for =
        |it: &'a Import| (!it.is_wildcard && !is_in_package(simple_name(&it.path))).then(|| package_of(&it.path));
    let only_in = |own: &'a [Import], other: &'a [Import]| -> Vec<&Import> {
        let same = FxHashSet::from_iter(other);
        let wildcards = FxHashSet::from_iter(other.iter().filter(|it| it.is_wildcard).map(|it| &*it.path));
        let covered = FxHashSet::from_iter(other.iter().filter_map(wildcard_for));
        let is_kept = |it: &'a Import| {
            same.contains(it)
                || wildcard_for(it).is_some_and(|package| wildcards.contains(package))
                || it.is_wildcard && covered.contains(&*it.path)
        };
        own.iter().filter(|import| !is_kept(import)).collect()
    };
    let (removed, mut added) = (only_in(old, new), only_in(new, old));
    // A new wildcard gives meaning only to names that had none, or that have lost theirs.
    let has_lost_wildcard = removed.iter().any(|import| import.is_wildcard);
    added.retain(|import| !import.is_wildcard || has_lost_wildcard);
    added.into_iter().chain(removed.into_iter().filter(|import| !import.is_wildcard)).collect()
}

/// Those of its name, and of the lines that only one version has.
pub(super) fn resource_words(trees: &Trees, file: &FileChange) -> Vec<words::Word> {
    /// A data file's words would drown those of the code.
    const MOST_BYTES: usize = 4096;
    let [old, new] = [trees.old_bytes(file), trees.new_bytes(&file.path)].map(Option::unwrap_or_default);
    let (old, new) = (String::from_utf8_lossy(&old), String::from_utf8_lossy(&new));
    let text = [stem(&file.path)].into_iter().chain(differing_lines(&old, &new)).collect::<Vec<_>>().join("\n");
    words::of_code(text.as_bytes(), &[Span { start: 0, end: text.len().min(MOST_BYTES) }])
}

/// The trimmed lines that only one of two texts has.
pub(super) fn differing_lines<'a>(old: &'a str, new: &'a str) -> Vec<&'a str> {
    let [old, new] = [old, new].map(|text| text.lines().map(str::trim).collect::<std::collections::BTreeSet<_>>());
    old.symmetric_difference(&new).copied().collect()
}
