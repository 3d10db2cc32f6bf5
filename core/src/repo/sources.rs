//! The source files of one tree, outlined, and found by the classes that they declare.

use super::documents::{self, Document};
use super::mentions::Mentions;
use super::{Oid, Repo, Tree};
use crate::java::{Class, Language, Source};
use crate::model::{Monitor, Name, Result, limits, package_of, simple_name, top_level};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct SourceFile {
    pub path: Name,
    pub id: Oid,
    pub source: Arc<Source>,
}

/// A class in [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassPlace {
    pub file: usize,
    pub class: usize,
}

#[derive(Default)]
pub struct Sources {
    /// Sorted by path.
    pub files: Vec<SourceFile>,
    /// The paths of those that are over a limit.
    pub skipped: Vec<Name>,
    /// Sorted by path.
    pub documents: Vec<Document>,
    /// Outlined classes by name, and other files by file name.
    places: FxHashMap<String, Vec<ClassPlace>>,
    mentions: Mentions,
}

impl Sources {
    /// Files that `previous` holds unchanged are not read again.
    pub fn read(repo: Option<&Repo>, tree: &Tree, previous: &Self, monitor: &Monitor) -> Result<Self> {
        let wanted: Vec<_> = tree.files.iter().filter(|(path, _)| Language::of(path).is_some()).collect();
        monitor.begin("reading sources", wanted.len());
        let read = |(path, &id): (&Name, &Oid)| {
            monitor.advance(1)?;
            let kept = previous.file(path).filter(|file| file.id == id).map(|file| file.source.clone());
            let source = kept.or_else(|| Some(Arc::new(Source::new(path, tree.read(repo, id)?))));
            Ok(source.map(|source| SourceFile { path: path.clone(), id, source }))
        };
        let mut files: Vec<_> =
            wanted.into_par_iter().map(read).filter_map(Result::transpose).collect::<Result<_>>()?;
        let mut skipped = Vec::new();
        files.retain(|SourceFile { path, id, source }| {
            let why = if source.outline.is_too_deep {
                format!("its types nest more than {} deep", limits::NESTING)
            } else if source.bytes.is_empty() && tree.is_too_large(repo, *id) {
                limits::too_large()
            } else {
                return true;
            };
            monitor.warn(format!(
                "mctm skips {path}, because {why}. Any tests in it run, and a change to it runs its module's."
            ));
            skipped.push(path.clone());
            false
        });
        let mut places: FxHashMap<String, Vec<ClassPlace>> = FxHashMap::default();
        for (file, SourceFile { path, source, .. }) in files.iter().enumerate() {
            for (class, Class { name, .. }) in source.classes.iter().enumerate() {
                let key =
                    if source.language != Language::Other { name } else { path.rsplit('/').next().unwrap_or(path) };
                places.entry(key.to_owned()).or_default().push(ClassPlace { file, class });
            }
        }
        let documents = documents::read(repo, tree, &previous.documents);
        Ok(Self { files, places, skipped, documents, mentions: Mentions::default() })
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.binary_search_by(|file| (*file.path).cmp(path)).ok().map(|at| &self.files[at])
    }

    /// In order. It may give more files than those that have one of the names as a word.
    pub fn may_mention(&self, names: &[&str]) -> Vec<usize> {
        self.mentions.search(self.files.par_iter().map(|file| &*file.source), names)
    }

    pub fn class(&self, place: ClassPlace) -> &Class {
        &self.files[place.file].source.classes[place.class]
    }

    pub fn is_in_kotlin(&self, place: ClassPlace) -> bool {
        self.files[place.file].source.language == Language::Kotlin
    }

    /// Every declaration of a class. Two modules may each have one.
    pub fn declarations(&self, class: &str) -> &[ClassPlace] {
        self.places.get(class).map_or(&[], Vec::as_slice)
    }

    /// Whether a compiled class comes from a file that is over a limit.
    pub fn has_skipped(&self, class: &str, file_name: Option<&str>) -> bool {
        self.skipped.iter().any(|path| {
            let by_class = format!("{}.java", simple_name(top_level(class)));
            path.rsplit('/').next() == Some(file_name.unwrap_or(&by_class)) && self.declarations(class).is_empty()
        })
    }

    /// The source of a compiled class. Of several, the one whose path is most like `near` wins.
    pub fn source_of(&self, class: &str, file_name: Option<&str>, near: &str) -> Option<ClassPlace> {
        // Kotlin puts an interface's code, and that of a facade of several files, into classes of their own.
        let class = [class, class.trim_end_matches("$DefaultImpls"), class.split("__").next().unwrap_or(class)]
            .into_iter()
            .find(|it| !self.declarations(it).is_empty())
            .unwrap_or(class);
        let whole_file = file_name.filter(|name| match Language::of(name) {
            Some(Language::Kotlin) => self.declarations(class).is_empty(),
            language => language == Some(Language::Other),
        });
        let folder = package_of(class).replace('.', "/");
        let fit = |place: &&ClassPlace| {
            let file = &self.files[place.file];
            let shared = file.path.split('/').zip(near.split('/')).take_while(|(a, b)| a == b).count();
            let has_name = file_name.is_some_and(|name| file.path.rsplit('/').next() == Some(name));
            (
                !file.is_resource(),
                has_name,
                folder_of(&file.path).ends_with(&folder),
                shared,
                std::cmp::Reverse(place.file),
            )
        };
        self.declarations(whole_file.unwrap_or(class)).iter().max_by_key(fit).copied()
    }
}

impl SourceFile {
    /// Its folder without the package.
    pub fn root(&self) -> &str {
        root(&self.path, &self.source)
    }

    pub fn is_resource(&self) -> bool {
        is_resource(&self.path, &self.source)
    }
}

/// Sample code that tests read, and no compiler does. A package may be called `resources` too.
pub fn is_resource(path: &str, source: &Source) -> bool {
    root(path, source).split('/').skip_while(|part| *part != "src").any(|part| part.ends_with("resources"))
}

fn root<'a>(path: &'a str, source: &Source) -> &'a str {
    let folder = folder_of(path);
    // Kotlin's folders need not follow its packages.
    if let Some(at) = path.find("/kotlin/").filter(|_| source.language == Language::Kotlin) {
        return &path[..at + "/kotlin".len()];
    }
    let (package, slashed) = (&source.outline.package, |byte| if byte == b'.' { b'/' } else { byte });
    let parts = folder.len().checked_sub(package.len()).and_then(|start| folder.split_at_checked(start));
    let root = parts.filter(|(_, rest)| rest.bytes().eq(package.bytes().map(slashed)));
    root.map_or(folder, |(root, _)| root).trim_end_matches('/')
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
