//! Whether a text, such as a string in the code, means a file: by its name, its stem, its path or its folder.

use super::Trees;
use super::layout::{Location, SOURCE_ROOTS, extension, file_name};
use crate::java::Language;
use aho_corasick::AhoCorasick;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Name,
    /// As a bundle or a template is named: without its ending and its locale.
    Stem,
    Folder,
    /// A folder as wide as `src/test/resources`, or a whole module.
    Root,
    /// As in `*.md`.
    Extension,
}

pub(super) struct Match {
    /// Among the paths.
    pub(super) file: usize,
    pub(super) naming: Naming,
    /// One word, which may as well mean something else.
    pub(super) is_word: bool,
    /// The rest of the path is computed.
    pub(super) is_prefix: bool,
    /// It leads into the file's module from outside.
    pub(super) names_module: bool,
}

struct Path<'a> {
    parts: Vec<&'a str>,
    /// How many parts lead to its module, and how many to the root of its resources or of its module.
    module: usize,
    root: usize,
    /// Another file has its name.
    shares_its_name: bool,
    /// It is compiled, so a single word means its class or its package, and not the file.
    is_source: bool,
}

pub(super) struct Paths<'a> {
    paths: Vec<Path<'a>>,
    /// By the last part of a text: the file, and the part of its path that is meant.
    by_last: FxHashMap<Cow<'a, str>, Vec<(usize, usize, Naming)>>,
    by_extension: FxHashMap<&'a str, Vec<usize>>,
    /// Finds the keys of both. Nearly every string of a project has none.
    keys: Option<AhoCorasick>,
    ignores_case: bool,
}

impl<'a> Paths<'a> {
    pub(super) fn new(trees: &Trees, files: &[&'a str]) -> Self {
        let (tree, ignores_case) = (trees.new, trees.repo.ignores_case());
        let (paths, by_last, by_extension) = Default::default();
        let mut all = Self { paths, by_last, by_extension, keys: None, ignores_case };
        let mut by_file_name: FxHashMap<&str, Vec<&str>> = files.iter().map(|it| (file_name(it), Vec::new())).collect();
        for path in tree.files.keys() {
            by_file_name.get_mut(file_name(path)).into_iter().for_each(|paths| paths.push(path));
        }
        for (file, path) in files.iter().enumerate() {
            let (place, parts) = (Location::of(tree, path), Vec::from_iter(path.split('/')));
            let (module, last) = (place.module.split_terminator('/').count(), parts.len() - 1);
            let root = if place.source_set.is_some() { (module + 3).min(last) } else { module };
            let mut add =
                |key, at, naming| all.by_last.entry(folded(key, ignores_case)).or_default().push((file, at, naming));
            add(parts[last], last, Naming::Name);
            stems(parts[last]).into_iter().for_each(|stem| add(stem, last, Naming::Stem));
            (0..last).for_each(|at| add(parts[at], at, if at < root { Naming::Root } else { Naming::Folder }));
            all.by_extension.entry(extension(path)).or_default().push(file);
            let has_same_name = |other: &&str| other != path && super::layout::is_within(other, place.module);
            let shares_its_name = by_file_name[parts[last]].iter().any(has_same_name);
            let is_source = Language::of(path).is_some() && root > module && SOURCE_ROOTS.contains(&parts[root - 1]);
            all.paths.push(Path { parts, module, root, shares_its_name, is_source });
        }
        let keys = all.by_last.keys().map(|key| &**key).chain(all.by_extension.keys().copied());
        all.keys = AhoCorasick::builder().ascii_case_insensitive(ignores_case).build(keys).ok();
        all
    }

    /// `package` is that of the class that has the text, which is where it looks for a resource.
    pub(super) fn named_by(&self, text: &str, package: &str) -> Vec<Match> {
        let mut found = Vec::new();
        if self.keys.as_ref().is_some_and(|keys| !keys.is_match(text)) {
            return found;
        }
        let pieces = text.split([' ', '\t', '\n', '\r', ',', ';', ':', '=', '|', '?', '#', '(', ')', '\'', '"']);
        // The words of a sentence mean no file.
        let pieces =
            pieces.filter(|it| it.len() < text.len() && (it.contains(['.', '/']) || text.starts_with("classpath")));
        for piece in pieces.chain([text]) {
            let mut parts: Vec<&str> = piece.split(['/', '\\']).filter(|it| !matches!(*it, "" | "." | "..")).collect();
            if let ["target", "classes" | "test-classes", ..] = parts[..] {
                parts.drain(..2);
            }
            let is_computed = |part: &&str| part.contains(['*', '%', '{']) || part.starts_with('$');
            let runs: Vec<&[&str]> = parts.split(is_computed).collect();
            for (at, run) in runs.iter().enumerate() {
                self.add_matches(run, piece, at + 1 < runs.len() && !piece.contains('*'), package, &mut found);
            }
            if let [dotted] = parts[..] {
                let (parts, mut bundles) = (Vec::from_iter(dotted.split('.')), Vec::new());
                self.add_matches(if parts.len() > 1 { &parts } else { &[] }, piece, false, package, &mut bundles);
                found.extend(bundles.into_iter().filter(|it| it.naming == Naming::Stem && !parts.contains(&"")));
            }
            let ending = piece.rsplit_once('.').filter(|(start, _)| start.is_empty() || start.ends_with(['*', '\\']));
            for &file in ending.and_then(|(_, ending)| self.by_extension.get(ending)).into_iter().flatten() {
                let naming = Naming::Extension;
                found.push(Match { file, naming, is_word: true, is_prefix: false, names_module: false });
            }
        }
        found
    }

    fn add_matches(&self, parts: &[&str], text: &str, is_prefix: bool, package: &str, found: &mut Vec<Match>) {
        let Some((last, folders)) = parts.split_last() else { return };
        let is_same = |(one, other): (&&str, &&str)| folded(one, self.ignores_case) == folded(other, self.ignores_case);
        for &(file, at, naming) in self.by_last.get(&*folded(last, self.ignores_case)).into_iter().flatten() {
            let path = &self.paths[file];
            let Some(start) =
                at.checked_sub(folders.len()).filter(|start| path.parts[*start..at].iter().zip(folders).all(is_same))
            else {
                continue;
            };
            let is_meant = match naming {
                Naming::Root => !folders.is_empty() || text.starts_with("../"),
                Naming::Stem | Naming::Folder if path.is_source => start <= path.module,
                // Outside the class path, a path starts at the working folder.
                Naming::Folder => path.root > path.module || start <= path.module,
                _ if path.shares_its_name && start > path.root => {
                    path.parts[path.root..start].iter().copied().eq(package.split('.'))
                }
                _ => true,
            };
            let is_word = folders.is_empty() && !(naming == Naming::Name && last.contains('.')) && !text.contains('/');
            found.extend(is_meant.then_some(Match {
                file,
                naming,
                is_word,
                is_prefix,
                names_module: start < path.module,
            }));
        }
    }
}

fn folded(name: &str, ignores_case: bool) -> Cow<'_, str> {
    if ignores_case { name.to_ascii_lowercase().into() } else { name.into() }
}

/// `a_de.tar.gz` is also `a_de.tar`, `a_de` and `a`.
fn stems(name: &str) -> Vec<&str> {
    let mut stems: Vec<&str> = name.match_indices('.').map(|(at, _)| &name[..at]).filter(|it| !it.is_empty()).collect();
    if let Some(stem) = name.strip_suffix(".properties") {
        let is_locale = |rest: &str| rest.split('_').next().is_some_and(|language| matches!(language.len(), 2 | 3));
        stems.extend(stem.match_indices('_').filter(|(at, _)| is_locale(&stem[at + 1..])).map(|(at, _)| &stem[..at]));
    }
    stems
}
