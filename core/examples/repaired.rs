//! Prints a fault file made from the repositories' own history, to tune and check `auto` on.
//!
//! A small commit that edits a few methods and a few old tests has probably repaired tests that its edit broke.
//! The fault is that commit's parent, with those methods assumed changed and those tests failing.
//!
//! `cargo run --release --example repaired -- CLONES STATE_DIR NAME... > repaired.jsonl`

use mctm_core::change::Cause;
use mctm_core::evaluate::{Clones, Fault, replay};
use mctm_core::graph::Origin;
use mctm_core::model::{Monitor, Result};
use mctm_core::planner::gather::Gathered;
use mctm_core::rank::Evidence;
use mctm_core::repo::{Parentage, Repo, Sources};
use serde::Serialize;
use std::path::Path;

const MOST_FILES: usize = 6;
const MOST_METHODS: usize = 8;
const MOST_TESTS: usize = 10;
/// Spread over a repository's history, so that a large one does not outweigh the others.
const COMMITS_TRIED: usize = 200;

#[derive(Serialize)]
struct Line {
    id: String,
    repo: Option<String>,
    commit: Option<String>,
    assume_changed: Vec<String>,
    failing: Vec<String>,
}

/// The commits that edit a few Java files, with and without `test` in their paths.
fn candidates(repo: &Repo, name: &str) -> Result<Vec<Fault>> {
    let log = repo.log(repo.resolve("HEAD").as_slice(), &Default::default())?;
    let mut found = Vec::new();
    for commit in &log.commits {
        let Parentage::One(parent) = commit.parentage else { continue };
        let parent_commit = repo.commit(parent)?;
        let files = repo.comparer().changed_files(Some(&parent_commit), commit, |name| name.ends_with(".java"))?;
        let has = |is_test| files.iter().any(|file| file.old.is_some() && file.path.contains("test") == is_test);
        if files.len() <= MOST_FILES && has(true) && has(false) {
            let mut fault = Fault::default();
            (fault.id, fault.repo) = (format!("{name}-{:.8}", commit.id.to_string()), Some(name.to_owned()));
            (fault.commit, fault.base) = (commit.id.to_string(), Some(parent.to_string()));
            found.push(fault);
        }
    }
    let stride = found.len().div_ceil(COMMITS_TRIED).max(1);
    Ok(found.into_iter().step_by(stride).collect())
}

fn repair(repo: &Repo, candidate: &Fault, evidence: &Evidence) -> Option<Line> {
    let parent = repo.tree(repo.resolve(candidate.base.as_ref()?)?).ok()?;
    let before = Sources::read(Some(repo), &parent, evidence.sources, &Monitor::default()).ok()?;
    let (graph, mut assume_changed, mut failing) = (evidence.graph, Vec::new(), Vec::new());
    for ((name, key), changed) in &evidence.change.members {
        let Some(class) = graph.class_named(name) else { continue };
        let existed = before.declarations(name).iter().any(|place| before.class(*place).unit(key).is_some());
        match (graph[class].origin, &changed.cause) {
            // After a rename or removal, it is the compiler that asks for the edit of the test.
            (Origin::Production, Cause::Removed) => return None,
            (Origin::Production, Cause::Edited) => assume_changed.push(existed.then(|| format!("{name}#{key}"))?),
            (_, Cause::Edited) if existed => {
                let tests = evidence.tests.iter().filter(|test| Some(test.method) == graph.member(class, key));
                failing.extend(tests.map(|test| test.id.to_string()));
            }
            _ => {}
        }
    }
    let is_small = (1..=MOST_METHODS).contains(&assume_changed.len()) && (1..=MOST_TESTS).contains(&failing.len());
    let Fault { id, repo, base, .. } = candidate.clone();
    is_small.then_some(Line { id, repo, commit: base, assume_changed, failing })
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [dir, state_dir, names @ ..] = &arguments[..] else { return Err("Give CLONES STATE_DIR NAME...".into()) };
    let clones = Clones { repo: Path::new("."), clones: Some(dir.as_ref()), state_dir: Some(state_dir.as_ref()) };
    for name in names {
        let repo = Repo::discover(&Path::new(dir).join(name))?;
        let judge = |candidate: &Fault, gathered: &Gathered| repair(&repo, candidate, &gathered.evidence(|_| true));
        for line in replay(&candidates(&repo, name)?, &clones, &Monitor::default(), judge)? {
            line?.iter().try_for_each(|line| serde_json::to_string(line).map(|json| println!("{json}")))?;
        }
    }
    Ok(())
}
