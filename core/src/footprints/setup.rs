//! What all tests of a run have in common: the JVM, its flags and the libraries.

use super::classes::combined;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// Properties that are for the build tool, although Maven hands them on to the tests.
const FOR_THE_BUILD: [&str; 3] = ["-Dmctm.", "-Dmaven.", "-Dstyle.color"];
/// The JVM reads these before any agent starts.
const READ_BY_THE_JVM: [&str; 7] =
    ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "LANG", "LC_ALL", "LC_CTYPE", "TZ"];

/// By path, size and time. The modules of a build have most libraries in common.
type Known = BTreeMap<(PathBuf, u64, SystemTime), u64>;
static LIBRARIES: Mutex<Known> = Mutex::new(BTreeMap::new());

/// How the build tool starts the tests.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TestJvm {
    pub java: PathBuf,
    pub args: Vec<String>,
    /// On top of the build's own.
    pub env: BTreeMap<String, String>,
    /// The runner's other settings, such as its working folder.
    pub settings: BTreeMap<String, String>,
}

/// By the words that name each in a reason. `of_text` hashes a value in the same way on any machine.
pub(super) fn digests(
    jvm: &TestJvm,
    env: &BTreeMap<String, String>,
    of_text: impl Fn(&str) -> u64,
) -> BTreeMap<String, u64> {
    let args = jvm.args.iter().filter(|arg| !FOR_THE_BUILD.iter().any(|start| arg.starts_with(start)));
    // An argument with no dash is the value of the one before it, and may be a secret.
    let name = |arg: &str| {
        if arg.starts_with('-') { arg.split(['=', ':']).next().unwrap_or(arg).to_owned() } else { "…".into() }
    };
    let args = args.map(|arg| (format!("the JVM's flag {}", name(arg)), arg));
    let settings = jvm.settings.iter().map(|(name, value)| (format!("the test runner's {name}"), value));
    let variables = READ_BY_THE_JVM.iter().filter_map(|name| Some((format!("the variable {name}"), env.get(*name)?)));
    let mut digests = BTreeMap::new();
    for (name, value) in args.chain(settings).chain(variables) {
        let digest = digests.entry(name).or_insert(0);
        *digest = combined([*digest, of_text(value)]);
    }
    // No fact about one flag would show that another has been added.
    let names = combined(digests.keys().map(|name| xxh3_64(name.as_bytes())));
    digests.insert("which flags and settings the test JVM has".into(), names);
    digests.insert("the JVM".into(), of_jvm(&jvm.java));
    digests.insert("the version of mctm".into(), xxh3_64(env!("MCTM_VERSION").as_bytes()));
    digests
}

/// Flags and variables may hold secrets, which a quick hash would not keep.
pub(super) fn of_secret(text: &str) -> u64 {
    Sha256::digest(text)[..8].iter().fold(0, |digest, byte| digest << 8 | u64::from(*byte))
}

fn of_jvm(java: &Path) -> u64 {
    let java = fs::canonicalize(java).unwrap_or_else(|_| java.to_owned());
    // Java 8 has its `jre` one folder further down.
    let release = java.ancestors().skip(2).take(2).find_map(|home| fs::read(home.join("release")).ok());
    let platform = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    combined([xxh3_64(platform.as_bytes()), release.map_or_else(|| of_file(&java).unwrap_or(0), |it| xxh3_64(&it))])
}

pub(super) fn of_library(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let files = entries.filter(|entry| !entry.as_ref().is_ok_and(|it| it.file_type().is_dir()));
        return Ok(combined(files.map(|file| of_file(file?.path())).collect::<io::Result<Vec<_>>>()?));
    }
    let key = (path.to_owned(), metadata.len(), metadata.modified()?);
    let libraries = || LIBRARIES.lock().unwrap_or_else(PoisonError::into_inner);
    let known = libraries().get(&key).copied();
    known.map_or_else(|| of_file(path).inspect(|digest| _ = libraries().insert(key, *digest)), Ok)
}

pub(super) fn of_file(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Xxh3Default::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Ok(hasher.digest())
}
