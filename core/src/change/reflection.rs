//! Code that no test calls, or that is gone. A test may still load it by name, or start a framework that finds it.

use super::application::Needs;
use super::classifier::Classifier;
use super::constants::Constants;
use super::registries::{ByClass, by_class, class_names};
use super::search::{Literal, in_strings, members_with};
use super::usage::{self, Usage, is_test_code, pattern};
use super::{ChangedFile, Effect, Lead, Trail, Why};
use crate::java::{Language, Source};
use crate::model::{Name, package_of, simple_name};
use crate::repo::FileChange;
use once_cell::sync::Lazy;
use rayon::prelude::*;
use regex::bytes::Regex;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Only compilers, checkers and benchmarks read these.
const INERT_ANNOTATIONS: &str = "Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Serial Nullable \
    NonNull Nonnull NotNull NullMarked CheckForNull CheckReturnValue CanIgnoreReturnValue VisibleForTesting Beta API \
    SuppressFBWarnings Immutable ThreadSafe GuardedBy Retention Target Documented Inherited Generated";

/// With one of these, the build registers a class or weaves it into others. No code shows who then runs it.
const REGISTERING_ANNOTATIONS: [&str; 8] = [
    "AutoService",
    "MetaInfServices",
    "ServiceProvider",
    "Aspect",
    "Plugin",
    "Extension",
    "InstallIn",
    "ContributesBinding",
];

/// Loads a class whose name is computed, or runs a program.
pub(super) static LOADS: Lazy<Regex> = Lazy::new(|| {
    pattern(r#"(?m)^[^*/\n]*((Class\.forName|\.loadClass)\(\s*([^"\s]|"[^"]*"\s*\+)|new ProcessBuilder\()"#)
});
/// Finds classes that nothing names.
pub(super) static SCANS: Lazy<Regex> = Lazy::new(|| {
    pattern(concat!(
        r"new (ClassGraph|Reflections|ClassFileImporter|ClassPathScanning\w+|AnnotationConfig\w*Context|Weld)\(",
        r"|@AnalyzeClasses|SpringApplication(\.run|Builder)?\(|ClassPath\.from\(|\.packages\(|SeContainerInitializer",
        r"|Persistence\.createEntityManagerFactory\(|new \w*XmlApplicationContext\(|(ApplicationContext|Micronaut)\.run\(",
        r"|BeanScope\.builder\(|\.addWebapp\(",
    ))
});

pub(super) struct Uncalled<'a> {
    pub(super) file: &'a FileChange,
    /// Its own first, and then those of the code that uses it.
    pub(super) sources: Vec<&'a Source>,
    /// What the calls show, for a file that is gone.
    pub(super) known: Option<Effect>,
}

/// One by which a framework may find the code.
pub(super) fn framework_annotation(source: &Source) -> Option<&str> {
    if source.outline.imports.iter().any(|import| import.path.starts_with("org.openjdk.jmh")) {
        return None;
    }
    let types = source.outline.types.iter();
    let all =
        types.flat_map(|ty| ty.annotations.iter().chain(ty.members.iter().flat_map(|member| &member.annotations)));
    all.map(|it| simple_name(&it.name)).find(|name| !INERT_ANNOTATIONS.split_whitespace().any(|inert| inert == *name))
}

impl Classifier<'_> {
    pub(super) fn uncalled(&self, files: Vec<Uncalled>) -> Vec<ChangedFile> {
        if files.is_empty() {
            return Vec::new();
        }
        let classes = by_class(
            files
                .iter()
                .enumerate()
                .flat_map(|(at, it)| it.sources.iter().map(move |source| (at, &*it.file.path, *source))),
        );
        let references = self.references_to_classes(files.len(), &classes);
        let registries = self.registries(&Vec::from_iter(files.iter().map(|it| &*it.file.path)), &classes);
        let loaders = Lazy::new(|| [self.reached_with(&LOADS), self.reached_with(&SCANS)]);
        let decide = |((uncalled, mut leads), registry): ((Uncalled, Vec<Lead>), Option<Name>)| {
            let (file, own) = (uncalled.file, uncalled.sources[0]);
            if let Some(registry) = registry {
                return ChangedFile::new(file, self.runs_all(&file.path, Why::RegisteredIn(registry)));
            }
            let on_types = uncalled.sources.iter().flat_map(|it| &it.outline.types).flat_map(|ty| &ty.annotations);
            if let Some(name) = on_types
                .map(|it| simple_name(&it.name))
                .find(|it| REGISTERING_ANNOTATIONS.contains(it))
                .filter(|_| uncalled.known.is_none())
            {
                return ChangedFile::new(file, self.runs_all(&file.path, Why::Annotated(name.to_owned())));
            }
            let mut why = leads.first().map(|lead| Why::NamedBy(lead.name()));
            let is_test_code = is_test_code(&file.path, own);
            let annotation = uncalled.sources.iter().find_map(|source| framework_annotation(source));
            let is_managed = annotation.is_some() && !(is_test_code && uncalled.known.is_some());
            if is_managed || own.language != Language::Java && uncalled.known.is_none() {
                leads.extend(self.application_tests(&file.path, Needs::AnyPart));
                why = why.or(leads.first().map(|_| Why::Application));
            }
            let effect = uncalled.known.unwrap_or_else(|| {
                let [loader, scanner] = &*loaders;
                // Nothing computed the name of a class that did not exist.
                let loader = scanner.as_ref().or(loader.as_ref().filter(|_| file.old.is_some()));
                let why = match (annotation, loader) {
                    (Some(name), _) if is_test_code || !leads.is_empty() => Why::Annotated(name.to_owned()),
                    (_, Some(class)) => Why::Reflection(class.clone()),
                    _ if !leads.is_empty() || own.language != Language::Java => Why::Unused,
                    _ => return Effect::Harmless(Why::UnusedCode),
                };
                self.runs_all(&file.path, why)
            });
            if file.new.is_none() && matches!(effect, Effect::Followed(Why::RemovedCode)) {
                leads.extend(self.remaining_users(&file.path, own));
                why = why.or(leads.first().map(|_| Why::RemovedCode));
            }
            ChangedFile { trail: why.map(|why| Trail::new(why, leads)), ..ChangedFile::new(file, effect) }
        };
        files.into_iter().zip(references).zip(registries).map(decide).collect()
    }

    /// The members that still have a deleted class's name, which now means another class.
    fn remaining_users(&self, path: &str, source: &Source) -> Vec<Lead> {
        let (sources, exports) = (self.trees.sources, usage::exports(path, source));
        let files = usage::users(sources, &Vec::from_iter(&exports)).concat();
        let is_name = |word: &[u8]| exports.iter().any(|it| it.name.as_bytes() == word);
        files.into_iter().flat_map(|file| members_with(sources, file, is_name)).collect()
    }

    /// A class that tests use, and whose code matches.
    fn reached_with(&self, code: &Regex) -> Option<String> {
        let sources = self.trees.sources;
        let matches = |at: &usize| code.is_match(&sources.files[*at].source.bytes) && !sources.files[*at].is_resource();
        let files: Vec<usize> = (0..sources.files.len()).into_par_iter().filter(matches).collect();
        let usage = Usage::of(sources, files.iter().copied());
        let file = files.into_iter().find(|file| usage.is_reached(*file))?;
        Some(super::layout::stem(&sources.files[file].path).to_owned())
    }

    /// For each file, the members with a string that names one of its classes, or that scan or load from its package.
    fn references_to_classes(&self, count: usize, by_class: &ByClass) -> Vec<Vec<Lead>> {
        let sources = self.trees.sources;
        let mut by_package = FxHashMap::<&str, BTreeSet<usize>>::default();
        for (class, files) in by_class {
            let packages = std::iter::successors(Some(package_of(class)), |it| Some(package_of(it)));
            packages.take_while(|it| !it.is_empty()).for_each(|it| by_package.entry(it).or_default().extend(files));
        }
        let read = |literal: &Literal| {
            let bytes = &sources.files[literal.place.file].source.bytes;
            let package = by_package.get(literal.text.trim_end_matches(['.', '*', '%', 's']));
            let package = package.or(by_package.get(literal.text.trim_end_matches('.')));
            let package = package.filter(|_| LOADS.is_match(bytes) || SCANS.is_match(bytes));
            let named = class_names(literal.text).filter_map(|name| by_class.get(name)).chain(package).flatten();
            named.map(|file| (*file, literal.lead(sources))).collect()
        };
        let (mut references, mut constants) = (vec![Vec::new(); count], Constants::new(sources));
        for (file, lead) in in_strings(sources, read) {
            references[file].extend(constants.with_readers(lead));
        }
        references
    }
}
