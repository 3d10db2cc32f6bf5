//! The code alone, for what needs no history, and to list the tests where git cannot help to rank them.

use super::evidence::graph;
use super::{Options, Project};
use crate::graph::Graph;
use crate::model::{Monitor, Result};
use crate::repo::{Sources, Tree};
use std::path::Path;

pub struct Code {
    pub tree: Tree,
    pub sources: Sources,
    pub graph: Graph,
}

impl Code {
    pub fn read(dir: &Path, commit: Option<&str>, options: &Options, monitor: &Monitor) -> Result<Self> {
        let project = Project::open(dir, None).ok();
        let in_git = project.as_ref().map(|project| {
            let revision = project.revision(commit)?;
            project.trees(revision).map(|(_, tree)| tree)
        });
        let (tree, near) = match (in_git, &project) {
            (Some(Err(error)), _) if commit.is_some() => return Err(error),
            (Some(Ok(tree)), Some(project)) => (tree, &*project.dir),
            _ => (Tree::of_folder(dir)?, ""),
        };
        let sources =
            Sources::read(project.as_ref().map(|project| &project.repo), &tree, &Sources::default(), monitor)?;
        Ok(Self { graph: graph(options, &sources, (near, None), monitor)?, sources, tree })
    }
}
