//! What names a file: strings in the code, the build, and other resources.

use super::classifier::Classifier;
use super::constants::Constants;
use super::layout::{Location, extension, file_name, folder_of, is_within, stem};
use super::paths::{Match, Naming, Paths};
use super::search::{Literal, in_strings};
use super::usage::is_test_code;
use super::{Lead, Scope};
use crate::java::words;
use crate::model::Name;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Code that takes a single word for a file or a folder has one of these.
const READING_WORDS: &str = "resource bundle file path dir directory folder template load read list walk classpath";
/// These name a file of their own kind without its ending.
const INCLUDING_BY_STEM: [&str; 9] = ["html", "ftl", "ftlh", "vm", "mustache", "hbs", "peb", "g4", "g"];
/// These may name a file of any kind.
pub(super) const SETTINGS: [&str; 5] = ["properties", "yml", "yaml", "conf", "xml"];
const INCLUDING_BY_NAME: [&str; 11] =
    ["json", "xsd", "xsl", "xslt", "wsdl", "jsp", "sql", "proto", "thrift", "avdl", "feature"];

#[derive(Clone)]
pub(super) struct Reference {
    pub(super) lead: Lead,
    pub(super) naming: Naming,
    pub(super) is_prefix: bool,
}

impl Classifier<'_> {
    /// For each path, the members that name it, the most exact first. A scope holds the modules that see its file.
    pub(super) fn references(&self, paths: &[&str], scopes: &[&Scope]) -> Vec<Vec<Reference>> {
        let (tree, sources) = (self.trees.new, self.trees.sources);
        let (matcher, reading_words) = (Paths::new(self.trees, paths), words::of_name(READING_WORDS));
        let is_main = Vec::from_iter(paths.iter().map(|path| Location::of(tree, path).source_set == Some("main")));
        let is_meant = |literal: &Literal, found: &Match| {
            let file = &sources.files[literal.place.file];
            let is_test = is_test_code(&file.path, &file.source);
            let has = |class, unit, words: &[words::Word]| {
                words.iter().any(|word| file.source.words(class, unit).binary_search(word).is_ok())
            };
            let in_member = |words: &[words::Word]| has(literal.place.class, literal.unit, words);
            let in_class = || {
                (0..sources.class(literal.place).units.len()).any(|unit| has(literal.place.class, unit, &reading_words))
            };
            // A library's code may read a file that the application brings.
            let is_visible = scopes[found.file].covers(tree.module_of(&file.path))
                || found.names_module
                || !is_test && found.naming == Naming::Name && !found.is_word;
            is_visible
                && match found.naming {
                    Naming::Extension => is_test && in_member(&words::of_name("walk find glob")),
                    // A route such as "/orders" looks like a folder.
                    Naming::Stem | Naming::Folder if is_main[found.file] || !is_test => {
                        !found.is_word && literal.text.trim_matches('/').contains(['/', '.', ':'])
                            || in_member(&reading_words)
                    }
                    _ if !found.is_word => true,
                    Naming::Stem if Location::of(tree, paths[found.file]).source_set.is_some() => true,
                    Naming::Folder if is_test => in_class(),
                    _ => in_member(&reading_words),
                }
        };
        let found = (!paths.is_empty()).then(|| {
            in_strings(sources, |literal| {
                let matches = matcher.named_by(literal.text, &sources.files[literal.place.file].source.outline.package);
                let reference = |it: Match| {
                    let is_prefix = it.naming == Naming::Folder && (it.is_prefix || literal.goes_on);
                    (it.file, Reference { lead: literal.lead(sources), naming: it.naming, is_prefix })
                };
                matches.into_iter().filter(|it| is_meant(literal, it)).map(reference).collect()
            })
        });
        let (mut references, mut readers) = (vec![Vec::new(); paths.len()], FxHashMap::default());
        let mut constants = Constants::new(sources);
        for (file, reference) in found.into_iter().flatten() {
            let Lead { class, key, .. } = &reference.lead;
            let readers = readers
                .entry((class.clone(), key.clone()))
                .or_insert_with(|| constants.with_readers(reference.lead.clone()));
            references[file].extend(readers.iter().map(|lead| Reference { lead: lead.clone(), ..reference.clone() }));
        }
        references
            .iter_mut()
            .for_each(|references| references.sort_by_key(|it| (it.naming, it.lead.key.starts_with('<'))));
        references
    }

    /// For each path, the build files that name it or its folder, and whether by no more than a word.
    pub(super) fn naming_build_files(&self, paths: &[&str]) -> Vec<Vec<(Name, bool)>> {
        let (matcher, mut found) = (Paths::new(self.trees, paths), vec![Vec::new(); paths.len()]);
        for (build_file, value) in if paths.is_empty() { &[] } else { self.build.values() } {
            for it in matcher.named_by(value, "") {
                // A module may reach up for a file that lies outside all sources, as with `../docs/api.yaml`.
                let place = Location::of(self.trees.new, paths[it.file]);
                let is_above = place.source_set.is_none() && is_within(build_file, place.module);
                let is_visible = it.names_module || is_above || is_within(paths[it.file], folder_of(build_file));
                if is_visible && matches!(it.naming, Naming::Name | Naming::Folder) {
                    found[it.file].push((build_file.clone(), it.is_word));
                }
            }
        }
        found
    }

    /// For each path, the resources of its module or its dependents that include it, directly or through others, and whether each is
    /// included in turn.
    pub(super) fn includers(&self, paths: &[&str]) -> Vec<Vec<(Name, bool)>> {
        let tree = self.trees.new;
        let mut scope = Scope::default();
        paths.iter().for_each(|path| scope.add(&self.scope(path)));
        let endings: BTreeSet<&str> = paths.iter().map(|path| extension(path)).collect();
        let may_include = |path: &str| {
            let ending = extension(path);
            let is_of_kind = INCLUDING_BY_STEM.contains(&ending) || INCLUDING_BY_NAME.contains(&ending);
            let is_near = |place: Location| place.source_set.is_some() && scope.covers(place.module);
            (SETTINGS.contains(&ending) || is_of_kind && endings.contains(ending)) && is_near(Location::of(tree, path))
        };
        let candidates: Vec<&Name> = tree.files.keys().filter(|path| !paths.is_empty() && may_include(path)).collect();
        let mut by_name: FxHashMap<&str, BTreeSet<&str>> = FxHashMap::default();
        for path in paths.iter().copied().chain(candidates.iter().map(|path| &***path)) {
            by_name.entry(file_name(path)).or_default().insert(path);
            if INCLUDING_BY_STEM.contains(&extension(path)) {
                by_name.entry(stem(path)).or_default().insert(path);
            }
        }
        let included_by = |includer: &&Name| -> Vec<(&str, Name)> {
            let text = self.trees.new_text(includer);
            let pieces = text.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c)).filter(|it| !it.is_empty());
            let mut included = BTreeSet::new();
            for piece in pieces.map(|piece| piece.trim_start_matches(['.', '/'])) {
                let is_meant = |path: &&&str| {
                    let is_whole = file_name(path) == file_name(piece) && piece.contains('.');
                    folder_of(path).ends_with(folder_of(piece)) && (is_whole || extension(path) == extension(includer))
                };
                included.extend(by_name.get(file_name(piece)).into_iter().flatten().filter(is_meant));
            }
            included.into_iter().map(|path: &&str| (*path, Name::clone(includer))).collect()
        };
        let mut direct: FxHashMap<&str, Vec<Name>> = FxHashMap::default();
        for (path, includer) in candidates.par_iter().flat_map_iter(included_by).collect::<Vec<_>>() {
            direct.entry(path).or_default().push(includer);
        }
        let closure = |path: &&str| {
            let (mut all, mut pending) = (BTreeSet::new(), vec![*path]);
            while let Some(next) = pending.pop() {
                let includers = direct.get(next).into_iter().flatten().filter(|it| ***it != **path);
                pending.extend(includers.filter(|it| all.insert(Name::clone(it))).map(|it| &**it));
            }
            let is_included = |it: &Name| direct.get(&**it).is_some_and(|above| above.iter().any(|other| other != it));
            all.iter().map(|includer| (includer.clone(), is_included(includer))).collect()
        };
        paths.iter().map(closure).collect()
    }
}
