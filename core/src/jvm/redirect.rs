//! Turns paths into the user's project into paths into its copy, wherever a test may get them from.

use super::file_tree;
use crate::java::constants;
// Without the prefix that Windows adds, which Java does not take.
use dunce::canonicalize;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// What stands before and after a path in a flag, a variable or a resource. The last two mark the operands of `+` in
/// a class file's string.
const DELIMITERS: &str = "=:;,@\"'<>()[]{} \t\r\n\u{1}\u{2}";

/// All of its paths are canonical.
pub(super) struct Redirector {
    /// The folder that holds the copy.
    pub(super) top: PathBuf,
    /// A path into one of these is redirected.
    pub(super) protected: Vec<PathBuf>,
    /// What the redirected paths led to, which the copy has to hold.
    pub(super) wanted: Vec<PathBuf>,
}

impl Redirector {
    pub(super) fn place_of(&self, real: &Path) -> PathBuf {
        file_tree::names(real).fold(self.top.clone(), |place, name| place.join(name))
    }

    /// The same place in the copy, for a path that is protected or passes through what is, however it is spelled.
    pub(super) fn path(&mut self, path: &Path) -> Option<PathBuf> {
        let is_protected = |real: PathBuf| self.protected.iter().any(|dir| real.starts_with(dir));
        let (known, rest) = resolved(path).filter(|_| path.ancestors().flat_map(canonicalize).any(is_protected))?;
        let place = self.place_of(&known.join(rest));
        self.wanted.push(known);
        Some(place)
    }

    /// With each protected path and `file:` URL in it redirected.
    pub(super) fn text(&mut self, text: &str) -> String {
        self.text_with(text, |_| true)
    }

    /// For a resource that names the project, as after Maven's filtering of `${project.basedir}`.
    pub(super) fn resource(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        let text = str::from_utf8(bytes).ok().filter(|_| self.is_named_in(bytes))?;
        Some(self.text(text)).filter(|redirected| redirected != text).map(String::into_bytes)
    }

    /// For a class file whose string constants name the project.
    pub(super) fn class(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        // In a container the project may be `/app`, and `/app/login` is then far more likely to be a URL.
        let is_surely_a_file = |existing: &Path| file_tree::names(existing).count() > 1;
        self.is_named_in(bytes).then_some(())?;
        constants::replace_texts(bytes, |text| Some(self.text_with(text, is_surely_a_file)).filter(|new| new != text))
    }

    /// The same for a jar of class files. Gives that jar, or a new one beside it.
    pub(super) fn jar(&mut self, jar: &Path) -> io::Result<PathBuf> {
        let (mut archive, mut classes, mut has_changed) = (ZipArchive::new(File::open(jar)?)?, Vec::new(), false);
        for at in 0..archive.len() {
            let (mut entry, mut bytes) = (archive.by_index(at)?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            let redirected = self.class(&bytes);
            has_changed |= redirected.is_some();
            classes.push((String::from_utf8_lossy(entry.name_raw()).into_owned(), redirected.unwrap_or(bytes)));
        }
        let path = if has_changed { jar.with_extension("redirected.jar") } else { jar.to_owned() };
        // A running JVM may have the one from an earlier run open.
        if !path.exists() {
            write_jar(&path, &classes)?;
        }
        Ok(path)
    }

    fn is_named_in(&self, bytes: &[u8]) -> bool {
        // Windows and macOS take any letter case.
        let bytes = bytes.to_ascii_lowercase();
        let mut spellings = self.protected.iter().flat_map(|dir| spellings(&dir.to_string_lossy()));
        spellings.any(|dir| memchr::memmem::find(&bytes, dir.as_bytes()).is_some())
    }

    /// `is_meant` is asked about the part of each path that exists.
    fn text_with(&mut self, text: &str, is_meant: fn(&Path) -> bool) -> String {
        let (mut redirected, mut at) = (String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let (before, rest) = text.split_at(at);
            let may_start = before.is_empty() || before.ends_with(|c| DELIMITERS.contains(c)) || before.ends_with('/');
            let is_start = may_start && !rest.starts_with("//") && Path::new(rest).is_absolute();
            let found = is_start.then(|| existing_prefix(rest)).flatten().filter(|(_, path)| is_meant(path.as_ref()));
            let moved = found.and_then(|(length, path)| {
                // Java takes slashes on Windows too, and a URL or a properties file takes nothing else as it is.
                let place = self.path(Path::new(&path))?.to_string_lossy().replace(MAIN_SEPARATOR, "/");
                Some((length, if path.len() < length { place.replace(' ', "%20") } else { place }))
            });
            let (length, part) = moved.unwrap_or((next.len_utf8(), next.into()));
            redirected += &part;
            at += length;
        }
        redirected
    }
}

/// In lower case: as it is, in a properties file, with slashes, and in a URL.
fn spellings(dir: &str) -> BTreeSet<String> {
    let (dir, slashed) = (dir.to_ascii_lowercase(), dir.to_ascii_lowercase().replace('\\', "/"));
    BTreeSet::from([dir.replace('\\', r"\\"), slashed.replace(' ', "%20"), slashed, dir])
}

/// Of files by their names. It has no folders, so a test that asks for `getResource("/")` still gets the build's.
pub(super) fn write_jar(path: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let mut writer = ZipWriter::new(File::create(path)?);
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish().map(drop)?)
}

/// The longest existing path with which the text starts, and its length there. A path may hold spaces, so only the file
/// system can tell where it ends.
fn existing_prefix(text: &str) -> Option<(usize, String)> {
    let ends = text.match_indices(|c| is_separator(c) || DELIMITERS.contains(c)).map(|it| it.0).chain([text.len()]);
    let mut longest = None;
    for end in ends.filter(|end| *end > 0 && !text[..*end].ends_with(is_separator)) {
        let spellings = [text[..end].to_owned(), text[..end].replace("%20", " ")];
        match spellings.into_iter().find(|path| Path::new(path).exists()) {
            Some(path) => longest = Some((end, path)),
            None if text[end..].starts_with(|c| is_separator(c) || c == '\n') => break,
            None => {}
        }
    }
    longest
}

/// The part of a path that exists, made canonical, and the rest.
pub(super) fn resolved(path: &Path) -> Option<(PathBuf, &Path)> {
    path.ancestors().find_map(|known| Some((canonicalize(known).ok()?, path.strip_prefix(known).ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_folder_is_seen_in_each_way_that_builds_write_it() {
        let redirector =
            Redirector { top: PathBuf::new(), protected: vec![r"C:\My Work\shop".into()], wanted: Vec::new() };
        for text in [r"dir=C:\My Work\shop\x", r"dir=C:\\My Work\\shop", "c:/my work/shop", "file:/C:/My%20Work/shop/"]
        {
            assert!(redirector.is_named_in(text.as_bytes()), "{text}");
        }
        assert!(!redirector.is_named_in(br"D:\My Work\shop"));
    }
}
