//! Checks the user's patterns of tests. A misspelt one would quietly protect nothing.

use super::options::Options;
use crate::build_tool::Request;
use crate::commands::Call;
use crate::graph::{ClassId, Graph, Origin, TestPattern};
use crate::java::Language;
use crate::model::{Error, Result, member_name};
use crate::planner::TestRules;
use crate::planner::gather::{Gathered, Project, Snapshot};
use crate::repo::{SourceFile, is_build_file};
use once_cell::sync::Lazy;
use once_cell::unsync::OnceCell;
use regex::bytes::Regex;

const FORMS: &str = "Write *SmokeTest, CartTest#adds* or tag:smoke.";

/// In a build file, signs of tests whose sources are generated, and of tests that come in jars.
static GENERATES: Lazy<Regex> =
    Lazy::new(|| regex(r"(?i)generate[a-z/_-]*test|test[a-z/_-]*generat|add-test-source|cloud[.-]contract"));
static SCANS_JARS: Lazy<Regex> = Lazy::new(|| regex("dependenciesToScan|testClassesDirs"));
static ANNOTATION: Lazy<Regex> = Lazy::new(|| regex(r"@(?:\w+\.)*([A-Z]\w*)"));
const OF_ANY_CODE: [&[u8]; 3] = [b"Override", b"SuppressWarnings", b"Deprecated"];
/// In Kotlin, Groovy and Scala.
static PACKAGE: Lazy<Regex> = Lazy::new(|| regex(r"(?m)^\s*package\s+([\w.]+)"));
static CLASS: Lazy<Regex> = Lazy::new(|| regex(r"\b(?:class|object)\s+(\w+)"));

fn regex(text: &str) -> Regex {
    Regex::new(text).expect("a valid expression")
}

pub(in crate::commands) fn check(
    call: Call,
    options: &Options,
    project: &Project,
    gathered: &Gathered,
    rules: &TestRules,
) -> Result<()> {
    let (Call { request, monitor, .. }, snapshot) = (call, &*gathered.snapshot);
    // A graph of class files has one module's tests. That of all the sources is made only if those do not match.
    let of_sources = OnceCell::new();
    let is_of_module = options.gathering.classes.is_some() && request.module.is_some();
    let whole = || match is_of_module {
        true => of_sources.get_or_init(|| Graph::of_sources(&gathered.snapshot.sources, None)),
        false => &gathered.graph,
    };
    let has_match = |graph: &Graph, pattern: &TestPattern| graph.tests.iter().any(|test| pattern.matches(graph, test));
    for (setting, patterns) in [("mustRun", &rules.must_run), ("keepWhole", &rules.keep_whole)] {
        for pattern in patterns.iter().filter(|it| !has_match(&gathered.graph, it) && !has_match(whole(), it)) {
            if is_a_name(snapshot, whole(), pattern) || is_a_tag(project, snapshot, &pattern.text) {
                continue;
            }
            let cause = format!("{setting} names {}, which matches no test", pattern.text);
            if setting == "mustRun"
                && options.commit.is_none()
                && !has_tests_elsewhere(request, project, snapshot, is_of_module)
            {
                return Err(Error::usage(format!("{cause} in the repository"), FORMS));
            }
            monitor.warn(format!("{cause} that mctm can see. {FORMS}"));
        }
    }
    Ok(())
}

/// Whether a test that the Java sources do not show as one has the pattern for a tag.
fn is_a_tag(project: &Project, snapshot: &Snapshot, text: &str) -> bool {
    let bare = text.trim_start_matches("tag:").trim_start_matches('@').trim();
    let [tag, simple] = [bare, bare.rsplit('.').next().unwrap_or(bare)].map(regex::escape);
    let as_constant = if bare == text { String::new() } else { format!(r#"|String\s+\w+\s*=\s*"{tag}""#) };
    let in_java =
        Regex::new(&format!(r#"@[\w.]*(Tag|Test|Category)\w*\([^)]*("{tag}"|\b{simple}\.class){as_constant}"#));
    let in_others = Regex::new(&format!(r#""{tag}"|'{tag}'|@{tag}\b|\b{simple}::class"#));
    let (Ok(in_java), Ok(in_others)) = (in_java, in_others) else { return false };
    let has_tag = |file: &SourceFile| {
        let of_language = if file.source.language == Language::Java { &in_java } else { &in_others };
        of_language.is_match(&file.source.bytes)
    };
    let features = snapshot.tree.files.iter().filter(|(path, _)| path.ends_with(".feature"));
    let mut features = features.filter_map(|(_, id)| snapshot.tree.read(Some(&project.repo), *id));
    snapshot.sources.files.iter().any(has_tag) || features.any(|text| in_others.is_match(&text))
}

/// Whether it may name a test that the Java sources do not show as one: one that is disabled, inherited from a library,
/// of another engine or in another language.
fn is_a_name(snapshot: &Snapshot, graph: &Graph, pattern: &TestPattern) -> bool {
    let text = &pattern.text;
    // The pattern without its method, as `Class#method` or as `Class.method`.
    let class_part = text
        .split_once('#')
        .or(text.rsplit_once('.').filter(|(_, end)| !end.starts_with(char::is_uppercase) && *end != "java"));
    let of_class = class_part.and_then(|(class, _)| TestPattern::new(class).ok());
    let names_class = |name: &str| pattern.names(name, "") || of_class.as_ref().is_some_and(|it| it.names(name, ""));
    let is_named = |id: ClassId| {
        let (class, lineage) = (&graph[id], graph.lineage(id));
        let is_foreign = |it: &ClassId| {
            let name = &graph[*it].name;
            graph[*it].origin == Origin::Library && !name.starts_with("java.") && !name.starts_with("junit.")
        };
        let is_annotated = |it: &ClassId| {
            let bytes = graph[*it].place.map_or(&[][..], |place| &snapshot.sources.files[place.file].source.bytes);
            ANNOTATION.captures_iter(bytes).any(|it| !OF_ANY_CODE.contains(&&it[1]))
        };
        let mut members = lineage.iter().flat_map(|it| &graph[*it].members);
        let names_member = members.any(|member| pattern.names(&class.name, member_name(&graph[*member].key)));
        let is_junit3 =
            lineage.iter().any(|it| graph[*it].name.starts_with("junit.")) || graph.member(id, "suite()").is_some();
        !class.modifiers.is_abstract
            && (names_member && (is_junit3 || lineage.iter().any(is_annotated))
                || names_class(&class.name) && lineage.iter().any(is_foreign))
    };
    let is_test_code = |id: &ClassId| {
        let in_test_folder = |file: &SourceFile| {
            file.root().rsplit('/').take(2).any(|it| it.to_lowercase().contains("test") || it == "it")
        };
        graph[*id].origin == Origin::Test
            || graph[*id].place.is_some_and(|it| in_test_folder(&snapshot.sources.files[it.file]))
    };
    let mut unread =
        snapshot.sources.skipped.iter().filter_map(|path| Some(path.rsplit_once('.')?.0.replace('/', ".")));
    (0..graph.classes.len()).map(ClassId).filter(is_test_code).any(is_named)
        || snapshot
            .sources
            .files
            .iter()
            .filter(|file| file.source.language == Language::Other)
            .flat_map(classes_in)
            .any(|it| names_class(&it))
        || unread.any(|it| names_class(&it))
}

fn classes_in(file: &SourceFile) -> Vec<String> {
    let bytes = &file.source.bytes;
    let package = PACKAGE.captures(bytes).map(|it| format!("{}.", String::from_utf8_lossy(&it[1]))).unwrap_or_default();
    CLASS.captures_iter(bytes).map(|it| format!("{package}{}", String::from_utf8_lossy(&it[1]))).collect()
}

/// Whether the build may have tests whose code the repository does not hold.
fn has_tests_elsewhere(request: &Request, project: &Project, snapshot: &Snapshot, has_classes: bool) -> bool {
    let (tree, repo) = (&snapshot.tree, &project.repo);
    let build_files =
        Vec::from_iter(tree.files.iter().filter(|(path, _)| path.rsplit('/').next().is_some_and(is_build_file)));
    // The class files of a build's only module show what it has generated.
    let sees_generated = has_classes && matches!(build_files[..], [(path, _)] if path.ends_with("pom.xml"));
    let mut texts = build_files.iter().filter_map(|(_, id)| tree.read(Some(repo), **id));
    tree.files.contains_key(".gitmodules")
        || request.root.as_ref().is_some_and(|root| repo.relative(root).is_none())
        || texts.any(|text| SCANS_JARS.is_match(&text) || !sees_generated && GENERATES.is_match(&text))
}
