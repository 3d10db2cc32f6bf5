//! Which source files the tests use, going by the names of types.
//!
//! The linked graph cannot say that: in a build it holds one module's tests, and a verdict is for the whole build.
//! It also lacks deleted classes, and what is not compiled yet.

use super::layout::{is_for_tests, stem};
use crate::java::outline::TypeKind;
use crate::java::{Language, Source};
use crate::model::simple_name;
use crate::repo::{SourceFile, Sources};
use once_cell::sync::Lazy;
use rayon::prelude::*;
use regex::bytes::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

/// A name by which other files refer to a file's code.
pub(super) struct Export {
    pub(super) name: String,
    /// Empty if it is not known.
    pub(super) package: String,
}

pub(super) fn exports(path: &str, source: &Source) -> Vec<Export> {
    static DECLARATION: Lazy<Regex> = Lazy::new(|| {
        pattern(
            r"(?m)^(?:[a-z]+ )*(?:class|interface|object|trait|enum|typealias|fun|val) (?:<[^>]*> )?(?:[\w<>?]+\.)?(\w+)",
        )
    });
    let names: Vec<String> = match source.language {
        Language::Java => {
            source.outline.types.iter().filter(|ty| ty.outer.is_none()).map(|ty| ty.name.clone()).collect()
        }
        // Other files name a top-level function, and not its class.
        Language::Kotlin => {
            let types = source.outline.types.iter().filter(|ty| ty.outer.is_none());
            let members = types.clone().filter(|ty| ty.kind == TypeKind::File).flat_map(|ty| &ty.members);
            types
                .map(|ty| ty.name.clone())
                .chain(members.filter(|it| !it.modifiers.is_private).map(|it| it.name.clone()))
                .collect()
        }
        Language::Other => (DECLARATION.captures_iter(&source.bytes).map(|it| String::from_utf8_lossy(&it[1]).into()))
            .chain([stem(path).to_owned(), format!("{}Kt", stem(path))])
            .collect(),
    };
    names.into_iter().map(|name| Export { name, package: source.outline.package.clone() }).collect()
}

pub(super) fn pattern(text: &str) -> Regex {
    regex::bytes::RegexBuilder::new(text).unicode(false).build().expect("the built-in patterns are valid")
}

/// For each name, the files whose code has it.
pub(super) fn users(sources: &Sources, exports: &[&Export]) -> Vec<Vec<usize>> {
    let mut by_name: FxHashMap<&[u8], Vec<usize>> = FxHashMap::default();
    exports.iter().enumerate().for_each(|(at, export)| by_name.entry(export.name.as_bytes()).or_default().push(at));
    let used_by = |file: &SourceFile| -> FxHashSet<usize> {
        let Source { bytes, outline, .. } = &*file.source;
        if file.is_resource() {
            return FxHashSet::default();
        }
        let mut used: FxHashSet<usize> =
            file.source.names().filter_map(|name| by_name.get(name)).flatten().copied().collect();
        used.retain(|at| {
            let package = &exports[*at].package;
            *package == outline.package || memchr::memmem::find(bytes, package.as_bytes()).is_some()
        });
        used
    };
    let mut users = vec![Vec::new(); exports.len()];
    let files = sources.may_mention(&Vec::from_iter(exports.iter().map(|it| &*it.name)));
    for (file, used) in files.into_par_iter().map(|at| (at, used_by(&sources.files[at]))).collect::<Vec<_>>() {
        used.into_iter().for_each(|at| users[at].push(file));
    }
    users
}

/// Whether it lies in a source root for tests.
pub(super) fn is_test_code(path: &str, source: &Source) -> bool {
    let package = if source.language == Language::Java { &*source.outline.package } else { "" };
    let folders = path.rsplit('/').skip(1 + package.split_terminator('.').count());
    let set = path.rsplit_once("src/").and_then(|(_, rest)| rest.split('/').next());
    set != Some("main") && folders.into_iter().any(is_for_tests)
}

pub(super) fn holds_tests(path: &str, source: &Source) -> bool {
    static MARK: Lazy<Regex> = Lazy::new(|| {
        pattern(
            r"(?m)^[^*/\n]*(@([\w.]*Test(Factory|Template)?|Theory|Property|RunWith|Suite)\b|import io\.cucumber\.java|extends [\w.]*TestCase\b)",
        )
    });
    let name = stem(path);
    let is_named_so = ["Test", "Tests", "TestCase", "IT", "Spec", "Suite"].iter().any(|end| name.ends_with(end));
    is_named_so && is_test_code(path, source) || MARK.is_match(&source.bytes)
}

/// Who uses some files, and who uses those, as far as it takes to meet a test.
pub(super) struct Usage {
    users: FxHashMap<usize, Vec<usize>>,
    reached: FxHashSet<usize>,
}

impl Usage {
    pub(super) fn of(sources: &Sources, files: impl IntoIterator<Item = usize>) -> Self {
        let mut usage = Self { users: FxHashMap::default(), reached: FxHashSet::default() };
        let declaring = Lazy::new(|| declaring_files(sources));
        let (mut seen, mut used) = (FxHashSet::default(), FxHashMap::<usize, Vec<usize>>::default());
        let mut next: Vec<usize> = files.into_iter().collect();
        while !next.is_empty() {
            next.retain(|file| seen.insert(*file));
            let is_test = |at: &usize| holds_tests(&sources.files[*at].path, &sources.files[*at].source);
            let (tests, open): (Vec<usize>, Vec<usize>) = next.par_iter().copied().partition(is_test);
            let named = open.iter().flat_map(|at| {
                exports(&sources.files[*at].path, &sources.files[*at].source).into_iter().map(|export| (*at, export))
            });
            let named: Vec<(usize, Export)> = named.collect();
            let found = users(sources, &Vec::from_iter(named.iter().map(|(_, export)| export)));
            for ((file, _), users) in named.iter().zip(found) {
                usage.users.entry(*file).or_default().extend(users.into_iter().filter(|user| user != file));
            }
            for &file in &open {
                // A call of a supertype's method may end up here.
                let types = sources.files[file].source.outline.types.iter();
                let supertypes = types.flat_map(|ty| ty.superclass.iter().chain(&ty.interfaces));
                let above = supertypes.filter_map(|ty| declaring.get(simple_name(&ty.path))).flatten();
                let users = usage.users.entry(file).or_default();
                users.extend(above);
                users.iter().for_each(|user| used.entry(*user).or_default().push(file));
            }
            let around =
                Vec::from_iter(open.iter().flat_map(|file| &usage.users[file]).copied().collect::<FxHashSet<_>>());
            let is_known = |user: &usize| usage.reached.contains(user) || !seen.contains(user) && is_test(user);
            let mut pending: Vec<usize> = around.into_par_iter().filter(is_known).collect();
            // These may have been reached before they were known to use anything.
            pending.iter().for_each(|file| _ = usage.reached.remove(file));
            pending.extend(tests);
            while let Some(file) = pending.pop() {
                if usage.reached.insert(file) {
                    pending.extend(used.get(&file).into_iter().flatten());
                }
            }
            let unreached = open.iter().filter(|file| !usage.reached.contains(file));
            next = unreached.flat_map(|file| usage.users[file].clone()).collect();
        }
        usage
    }

    pub(super) fn is_reached(&self, file: usize) -> bool {
        self.reached.contains(&file)
    }

    /// Files that no test reaches, with all that use them.
    pub(super) fn with_users(&self, files: &[usize]) -> Vec<usize> {
        let (mut all, mut seen) = (files.to_vec(), FxHashSet::from_iter(files.iter().copied()));
        let mut at = 0;
        while let Some(file) = all.get(at).copied() {
            all.extend(self.users.get(&file).into_iter().flatten().filter(|user| seen.insert(**user)));
            at += 1;
        }
        all
    }
}

/// By the simple name of each Java type.
pub(super) fn declaring_files(sources: &Sources) -> FxHashMap<&str, Vec<usize>> {
    let mut files: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, file) in sources.files.iter().enumerate().filter(|(_, file)| !file.is_resource()) {
        file.source.outline.types.iter().for_each(|ty| files.entry(simple_name(&ty.name)).or_default().push(at));
    }
    files
}
