//! What a CI service says about this build. None of it has been checked.

use super::Env;
use super::services::{Names, SERVICES, Service};
use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;

/// For builds whose jobs the service gives no common name.
const OWN_BUILD_ID: &str = "MCTM_BUILD_ID";
/// Followed by the target, and `/pr-` with a number.
const MERGE_QUEUE: &str = "gh-readonly-queue/";
const TEAMCITY_BRANCH: &str = "teamcity.build.vcs.branch";

/// The fields are those of [`Service`].
pub(super) struct CiBuild {
    pub(super) service: &'static Service,
    pub(super) commit: Option<String>,
    pub(super) branch: Option<String>,
    pub(super) tag: Option<String>,
    pub(super) default_branch: Option<String>,
    pub(super) before: Option<String>,
    pub(super) source_commit: Option<String>,
    pub(super) target_branch: Option<String>,
    pub(super) target_commits: Vec<String>,
    pub(super) is_merge: bool,
}

impl CiBuild {
    /// `None` outside CI.
    pub(super) fn read(env: &Env) -> Option<Self> {
        let variables = Variables::read(env);
        // A container often gets some of the variables, and not the marker.
        let service =
            variables.marked().or_else(|| SERVICES.iter().find(|service| variables.describe_a_build(service)))?;
        let name = |names| variables.all(names).find(|name| *name != "<default>");
        let commits = |names| variables.all(names).filter(|id| is_commit_id(id)).map(str::to_owned);
        let reference = name(service.branch);
        let tag = name(service.tag).or(reference.and_then(|it| without_remote(it).strip_prefix("refs/tags/")));
        let branch = reference.filter(|_| tag.is_none()).map(branch_name);
        let of_queue = branch.and_then(|name| Some(name.strip_prefix(MERGE_QUEUE)?.rsplit_once("/pr-")?.0));
        let target = name(service.target_branch).filter(|_| !variables.pass(service.is_push));
        let default = name(service.default_branch).or(branch.filter(|_| variables.pass(service.is_default_branch)));
        Some(Self {
            service,
            commit: commits(service.commit).next(),
            branch: branch.map(str::to_owned),
            tag: tag.map(str::to_owned),
            default_branch: default.map(str::to_owned),
            // The push that deletes a branch builds the default one, and `before` is the deleted tip.
            before: commits(service.before).next().filter(|_| !variables.pass(&["/deleted=true"])),
            source_commit: commits(service.source_commit).next(),
            target_branch: target.map(branch_name).or(of_queue).map(str::to_owned),
            target_commits: commits(service.target_commit).collect(),
            is_merge: variables.pass(service.is_merge),
        })
    }
}

pub fn is_ci(env: &Env) -> bool {
    CiBuild::read(env).is_some()
}

/// The same in all jobs of one CI build, and in no other build.
pub fn build_id(env: &Env) -> Option<String> {
    let variables = Variables { env, more: HashMap::new() };
    let mut ids = variables.marked().into_iter().chain(&SERVICES).flat_map(|service| variables.all(service.build));
    variables.get(OWN_BUILD_ID).or_else(|| ids.next()).map(str::to_owned)
}

/// Zeros stand for no commit, and Buildkite may say `HEAD`.
pub(super) fn is_commit_id(text: &str) -> bool {
    text.len() >= 7 && text.chars().all(|c| c.is_ascii_hexdigit()) && text.chars().any(|c| c != '0')
}

fn without_remote(reference: &str) -> &str {
    let reference = reference.strip_prefix("refs/remotes/").unwrap_or(reference);
    reference.strip_prefix("origin/").unwrap_or(reference)
}

fn branch_name(reference: &str) -> &str {
    reference.strip_prefix("refs/heads/").unwrap_or_else(|| without_remote(reference))
}

/// The environment, and the files that it points to.
struct Variables<'a> {
    env: &'a Env,
    more: HashMap<String, String>,
}

impl<'a> Variables<'a> {
    fn read(env: &'a Env) -> Self {
        Self { env, more: github_event(env).into_iter().chain(teamcity_parameters(env)).flatten().collect() }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.env.get(name).or(self.more.get(name)).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn all(&self, names: Names) -> impl Iterator<Item = &str> {
        names.iter().filter_map(|name| self.get(name))
    }

    fn pass(&self, tests: Names) -> bool {
        tests.iter().filter_map(|test| test.split_once('=')).any(|(name, pattern)| {
            self.get(name).is_some_and(|value| match pattern.split_once('*') {
                Some((start, end)) => value.starts_with(start) && value.ends_with(end),
                None => value == pattern,
            })
        })
    }

    fn marked(&self) -> Option<&'static Service> {
        SERVICES.iter().find(|service| self.all(service.markers).next().is_some())
    }

    fn describe_a_build(&self, it: &Service) -> bool {
        let lists = [it.commit, it.branch, it.tag, it.default_branch, it.before, it.target_branch, it.target_commit];
        lists.into_iter().any(|names| self.all(names).next().is_some())
    }
}

fn github_event(env: &Env) -> Option<HashMap<String, String>> {
    let file = BufReader::new(File::open(env.get("GITHUB_EVENT_PATH")?).ok()?);
    let event: serde_json::Value = serde_json::from_reader(file).ok()?;
    let [it, ..] = &SERVICES;
    let lists = [it.branch, it.default_branch, it.before, it.source_commit, it.target_branch, it.target_commit];
    let texts = lists.into_iter().flatten().filter_map(|path| Some((*path, event.pointer(path)?.as_str()?)));
    let deleted = (event.get("deleted") == Some(&true.into())).then_some(("/deleted", "true"));
    Some(texts.chain(deleted).map(|(path, text)| (path.to_owned(), text.to_owned())).collect())
}

fn teamcity_parameters(env: &Env) -> Option<HashMap<String, String>> {
    let read = |path: &String| java_properties::read(BufReader::new(File::open(path).ok()?)).ok();
    let system = read(env.get("TEAMCITY_BUILD_PROPERTIES_FILE")?)?;
    let mut parameters = read(system.get("teamcity.configuration.properties.file")?)?;
    // There is one for each VCS root, and nothing says which root is ours.
    let of_roots: Vec<_> = parameters.iter().filter(|(name, _)| name.starts_with(TEAMCITY_BRANCH)).collect();
    if let [(_, reference)] = of_roots[..] {
        parameters.insert(TEAMCITY_BRANCH.into(), reference.clone());
    }
    Some(parameters)
}
