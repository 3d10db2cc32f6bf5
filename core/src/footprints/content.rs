//! What each subject holds now.

use super::classes::{Classes, combined};
use super::setup::{self, TestJvm};
use super::subject::{Kind, Subject};
use crate::change::FileRules;
use crate::graph::ClassPaths;
use crate::model::{Error, Monitor, Result};
use crate::repo::Tree;
use once_cell::sync::OnceCell;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const ABSENT: u64 = 0;
const FOLDER: u64 = 1;
/// Such as a pipe, which must not be read.
const SPECIAL: u64 = 2;

/// Plugins write these anew in each build. With each, the start of the lines that only say when, or from which commit.
const STAMPED: [(&str, &str); 2] = [("META-INF/build-info.properties", "build.time"), ("git.properties", "git.")];

/// Where the files are.
pub(crate) struct Checkout<'a> {
    /// The repository's folder, in each way that the build spells it.
    pub(crate) roots: Vec<PathBuf>,
    pub(crate) tree: &'a Tree,
    pub(crate) rules: &'a FileRules,
    pub(crate) env: &'a BTreeMap<String, String>,
}

pub(crate) struct Content {
    pub(super) classes: Classes,
    pub(super) setup: BTreeMap<String, u64>,
    pub(super) roots: Vec<PathBuf>,
    pub(super) paths: ClassPaths,
    env: BTreeMap<String, String>,
    /// For each of the build's own jars, its entries and their checksums.
    jars: BTreeMap<PathBuf, OnceCell<Option<BTreeMap<String, u64>>>>,
}

/// Windows ignores the case of its name.
fn variable(name: &str) -> String {
    if cfg!(windows) { name.to_uppercase() } else { name.to_owned() }
}

impl Content {
    pub(crate) fn read(paths: ClassPaths, jvm: &TestJvm, checkout: &Checkout, monitor: &Monitor) -> Result<Self> {
        let Checkout { roots, tree, rules, env } = checkout;
        let jars = paths.test_classes.iter().chain(&paths.classes).filter(|root| !root.is_dir());
        let mut content = Self {
            classes: Classes::read(&paths, monitor)?,
            setup: BTreeMap::new(),
            roots: roots.clone(),
            env: env.iter().chain(&jvm.env).map(|(name, value)| (variable(name), value.clone())).collect(),
            jars: jars.map(|jar| (jar.clone(), OnceCell::new())).collect(),
            paths,
        };
        content.setup = setup::digests(jvm, &content.env, |text| content.of_text(text));
        let of_library = |path: &PathBuf| setup::of_library(path).map_err(|error| Error::io("read", path, error));
        let libraries: Vec<u64> = content.paths.libraries.par_iter().map(of_library).collect::<Result<_>>()?;
        content.setup.insert("the class path".into(), combined(libraries));
        let files = tree.files.iter().filter(|(path, _)| rules.runs_all(tree, path));
        let files = files.flat_map(|(path, id)| [xxh3_64(path.as_bytes()), xxh3_64(id.as_bytes())]);
        content.setup.insert("a file that matches runAllWhen".into(), combined(files));
        Ok(content)
    }

    /// The build's own folders and jars, in the order of the class path.
    pub(super) fn own_roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.test_classes.iter().chain(&self.paths.classes)
    }

    /// The same where the checkout and the home folder are elsewhere.
    fn of_text(&self, text: &str) -> u64 {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let places = self.roots.iter().map(|root| (root, "<root>")).chain(home.iter().map(|home| (home, "<home>")));
        let replace = |text: String, (path, word): (&PathBuf, &str)| text.replace(&*path.to_string_lossy(), word);
        setup::of_secret(&places.fold(text.to_owned(), replace))
    }

    /// `None` where it cannot be read, which never counts as unchanged.
    pub(super) fn digest(&self, Subject { kind, name }: &Subject) -> Option<u64> {
        let classes = &self.classes;
        match kind {
            Kind::Setup => Some(self.setup.get(&**name).copied().unwrap_or(ABSENT)),
            Kind::Method => Some(classes.method_named(name).map_or(ABSENT, |it| classes.method(it).digest)),
            Kind::Class | Kind::Members | Kind::Scanned if classes.unread.contains(name) => {
                self.of_resource(&class_file(name))
            }
            Kind::Class => Some(classes.place(name).map_or(ABSENT, |it| classes.declaration_digest(it))),
            Kind::Members => Some(classes.place(name).map_or(ABSENT, |it| classes.members_digest(it))),
            Kind::Scanned => Some(classes.place(name).map_or(ABSENT, |it| classes.all[it].declaration)),
            Kind::File => self.of_file(&self.roots[0].join(&**name)),
            Kind::Folder => absent_as_such(of_folder(&self.roots[0].join(&**name))),
            Kind::Resource | Kind::Info => self.of_resource(name),
            Kind::Variable => Some(self.env.get(&variable(name)).map_or(ABSENT, |value| self.of_text(value))),
        }
    }

    fn of_file(&self, path: &Path) -> Option<u64> {
        // A jar's bytes differ with each build's time.
        if self.jars.contains_key(path) {
            return self.of_entries(path, "");
        }
        absent_as_such(path.metadata().and_then(|metadata| match metadata.file_type() {
            kind if kind.is_dir() => Ok(FOLDER),
            kind if kind.is_file() => setup::of_file(path),
            _ => Ok(SPECIAL),
        }))
    }

    fn of_resource(&self, name: &str) -> Option<u64> {
        let name = name.trim_matches('/');
        let in_root = |root: &PathBuf| match self.jars.contains_key(root) {
            true if name.is_empty() => Some(ABSENT),
            true => self.of_entries(root, name),
            false => match STAMPED.iter().find(|it| it.0 == name) {
                Some((_, stamp)) => absent_as_such(fs::read(root.join(name)).map(|it| without_stamp(&it, stamp))),
                None => self.of_file(&root.join(name)),
            },
        };
        let found: Vec<u64> = self.own_roots().map(in_root).collect::<Option<_>>()?;
        Some(combined(found.into_iter().filter(|digest| *digest != ABSENT)))
    }

    /// No hook sees a scan of a jar. So a folder there stands for all below it, and its classes for their declarations.
    fn of_entries(&self, jar: &Path, name: &str) -> Option<u64> {
        let entries = self.jars[jar].get_or_init(|| entries_of(jar).ok()).as_ref()?;
        let start = if name.is_empty() { String::new() } else { format!("{name}/") };
        let below = entries.range(start.clone()..).take_while(|(entry, _)| entry.starts_with(&start));
        let of_entry = |(entry, checksum): (&String, &u64)| {
            let class = entry.strip_suffix(".class").and_then(|it| self.classes.place(&it.replace('/', ".")));
            [xxh3_64(entry.as_bytes()), class.map_or(*checksum, |it| self.classes.all[it].declaration)]
        };
        let digests = Vec::from_iter(entries.get(name).copied().into_iter().chain(below.flat_map(of_entry)));
        Some(if digests.is_empty() { ABSENT } else { combined(digests) })
    }
}

pub(super) fn class_file(class: &str) -> String {
    format!("{}.class", class.replace('.', "/"))
}

fn absent_as_such(digest: io::Result<u64>) -> Option<u64> {
    let is_absent = |error: &io::Error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    digest.map_or_else(|error| is_absent(&error).then_some(ABSENT), Some)
}

fn without_stamp(properties: &[u8], stamp: &str) -> u64 {
    let lines = properties.split(|byte| *byte == b'\n');
    combined(lines.filter(|line| !line.starts_with(b"#") && !line.starts_with(stamp.as_bytes())).map(xxh3_64))
}

fn of_folder(path: &Path) -> io::Result<u64> {
    let mut names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(combined(names.iter().map(|name| xxh3_64(name.as_encoded_bytes()))))
}

fn entries_of(jar: &Path) -> io::Result<BTreeMap<String, u64>> {
    let mut jar = zip::ZipArchive::new(BufReader::new(File::open(jar)?))?;
    let all = 0..jar.len();
    let entry = |at| {
        let entry = jar.by_index_raw(at)?;
        Ok((String::from_utf8_lossy(entry.name_raw()).into_owned(), entry.size() << 32 | u64::from(entry.crc32())))
    };
    all.map(entry).collect()
}
