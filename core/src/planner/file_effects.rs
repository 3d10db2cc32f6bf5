//! The last word on each changed file, once the graph is linked, and the tests that run because of one.

use super::decision::Rule;
use crate::change::{ChangedFile, Effect, FileVerdict, Scope, Trail, Why};
use crate::graph::{ClassId, Graph, NodeId, Origin, Test, Walk};
use crate::model::Name;
use crate::repo::{SourceFile, Sources, Tree};
use once_cell::unsync::Lazy;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct FileEffects<'a> {
    graph: &'a Graph,
    /// For each class, its module.
    modules: Vec<Option<&'a str>>,
    of_build: Vec<String>,
    /// The files that run everything, each with the modules that it covers.
    scopes: Vec<(usize, &'a Scope)>,
    /// One for each changed file.
    pub verdicts: Vec<FileVerdict>,
    /// For each changed file, the members that its trail leads to.
    leads: Vec<Vec<NodeId>>,
    /// For each class, the first file that runs all of its tests.
    run_whole: Vec<Option<usize>>,
    /// Test code that reads a changed file, with the first such file.
    readers: FxHashMap<NodeId, usize>,
}

impl<'a> FileEffects<'a> {
    /// `of_build` is what a build tool says that all these tests depend on. References between classes add to it.
    pub fn new(
        files: &'a [ChangedFile],
        graph: &'a Graph,
        sources: &'a Sources,
        tree: &Tree,
        of_build: Vec<String>,
    ) -> Self {
        // Files are sorted by path, so those of a folder come in a row.
        let folder = |file: &SourceFile| file.path.rfind('/').unwrap_or(0);
        let folders = sources.files.chunk_by(|a, b| a.path[..folder(a)] == b.path[..folder(b)]);
        let of_files =
            Vec::from_iter(folders.flat_map(|it| std::iter::repeat_n(tree.module_of(&it[0].path), it.len())));
        let module_of = |file: usize| of_files[file];
        let mut modules: Vec<Option<&str>> = graph.classes.iter().map(|it| Some(module_of(it.place?.file))).collect();
        graph.features.iter().for_each(|(class, path)| modules[class.0] = Some(tree.module_of(path)));
        let tested: BTreeSet<&str> = graph.tests.iter().filter_map(|test| modules[test.class.0]).collect();
        let nodes = nodes_of_leads(files, graph, sources);
        let reached = Lazy::new(|| reached_by_tests(graph));
        let (mut verdicts, mut all_leads, mut scopes, mut readers) =
            (Vec::new(), Vec::new(), Vec::new(), FxHashMap::default());
        let features: FxHashSet<&Name> =
            graph.tests.iter().filter_map(|test| graph.features.get(&test.class)).collect();
        for (at, file) in files.iter().enumerate() {
            // Its scenarios are edited tests. The suite names its folder, but has no need to run the others.
            if features.contains(&file.path) && !matches!(file.effect, Effect::RunsAll(Why::RunAllWhen, _)) {
                verdicts.push(FileVerdict::new(&file.path, &Effect::Followed(Why::Test)));
                all_leads.push(Vec::new());
                continue;
            }
            let leads = file.trail.iter().flat_map(|trail| &trail.leads);
            let linked =
                leads.flat_map(|lead| nodes[&(&*lead.class, &*lead.key)].iter().map(move |node| (*node, lead)));
            let linked = Vec::from_iter(linked);
            // In a build, the tests at the end of a trail may be another module's, which this graph does not hold.
            let is_elsewhere = |trail: &Trail| trail.leads.iter().any(|lead| !tested.contains(module_of(lead.file)));
            let leads_to_test = |trail: &&Trail| {
                !of_build.is_empty() && is_elsewhere(trail) || linked.iter().any(|(node, _)| reached[node.index()])
            };
            let followed = file
                .trail
                .as_ref()
                .filter(|trail| !trail.is_partial)
                .filter(leads_to_test)
                .map(|trail| Effect::Followed(trail.why.clone()));
            if let (None, Effect::RunsAll(_, scope)) = (&followed, &file.effect) {
                scopes.push((at, &**scope));
            }
            for (node, _) in linked.iter().filter(|(node, lead)| lead.forces && graph.origin(*node) == Origin::Test) {
                readers.entry(*node).or_insert(at);
            }
            verdicts.push(FileVerdict::new(&file.path, followed.as_ref().unwrap_or(&file.effect)));
            all_leads.push(linked.into_iter().map(|(node, _)| node).collect());
        }
        let effects =
            Self { graph, modules, of_build, scopes, verdicts, leads: all_leads, run_whole: Vec::new(), readers };
        Self { run_whole: effects.first_to_run_all(&effects.scopes), ..effects }
    }

    /// Why a test runs whatever the budget.
    pub fn must_run(&self, test: &Test, walk: &Walk) -> Option<Rule> {
        let reads = || {
            let own = if self.readers.is_empty() { &[][..] } else { &walk.test_code };
            own.iter().filter_map(|node| self.readers.get(node)).min().copied()
        };
        let FileVerdict { path, reason, .. } = &self.verdicts[self.run_whole[test.class.0].or_else(reads)?];
        Some(Rule::ChangedFile { path: Name::from(&**path), reason: Name::from(&**reason) })
    }

    /// The members that a changed file leads to.
    pub fn leads(&self, file: usize) -> &[NodeId] {
        &self.leads[file]
    }

    /// For each class, whether this file alone would run all of its tests.
    pub fn runs_all_of(&self, file: usize) -> Vec<bool> {
        let own = Vec::from_iter(self.scopes.iter().filter(|(at, _)| *at == file).copied());
        self.first_to_run_all(&own).iter().map(Option::is_some).collect()
    }

    /// For each class, the first of these paths whose module its tests can see.
    pub(super) fn first_in_scope<'p>(&self, paths: &'p [(Name, Arc<Scope>)]) -> Vec<Option<&'p Name>> {
        let scopes = Vec::from_iter(paths.iter().map(|(_, scope)| &**scope).enumerate());
        self.first_to_run_all(&scopes).into_iter().map(|first| Some(&paths[first?].0)).collect()
    }

    /// For each class, the first of these files whose scope covers its module, or a module that its module uses.
    fn first_to_run_all(&self, scopes: &[(usize, &Scope)]) -> Vec<Option<usize>> {
        let Self { graph, modules, of_build, .. } = self;
        let covering = |module: &str| scopes.iter().find(|(_, scope)| scope.covers(module)).map(|(file, _)| *file);
        let for_all = of_build.iter().filter_map(|module| covering(module)).min();
        if for_all.is_some() || scopes.is_empty() {
            return vec![for_all; modules.len()];
        }
        let calls = graph.edges().filter(|(from, ..)| graph[*from].named.is_none());
        let calls = calls.map(|(from, to, _)| (graph[from].class, graph[to].class));
        let extensions = (graph.classes.iter().enumerate())
            .flat_map(|(id, class)| class.supertypes.iter().map(move |to| (ClassId(id), *to)));
        let uses = calls.chain(extensions).filter_map(|(from, to)| modules[from.0].zip(modules[to.0]));
        let uses: BTreeSet<(&str, &str)> = uses.filter(|(user, used)| user != used).collect();
        let distinct: BTreeSet<&str> = modules.iter().flatten().copied().collect();
        let mut run_whole: BTreeMap<&str, usize> =
            distinct.into_iter().filter_map(|module| Some((module, covering(module)?))).collect();
        while let Some((user, used)) =
            uses.iter().find(|(user, used)| !run_whole.contains_key(user) && run_whole.contains_key(used))
        {
            run_whole.insert(user, run_whole[used]);
        }
        modules.iter().map(|module| run_whole.get((*module)?).copied()).collect()
    }
}

/// By class and key. A file in another language is one unit, with many nodes.
fn nodes_of_leads<'a>(
    files: &'a [ChangedFile],
    graph: &Graph,
    sources: &'a Sources,
) -> FxHashMap<(&'a str, &'a str), Vec<NodeId>> {
    let leads = || files.iter().flat_map(|file| &file.trail).flat_map(|trail| &trail.leads);
    let mut nodes: FxHashMap<_, Vec<NodeId>> = leads().map(|lead| ((&*lead.class, &*lead.key), Vec::new())).collect();
    let holders: FxHashSet<usize> = leads().map(|lead| lead.file).collect();
    for (node, (place, unit)) in graph.nodes().filter_map(|node| Some((node, graph[node].unit?))) {
        let class = sources.class(place);
        if holders.contains(&place.file) {
            nodes.entry((&class.name, &class.units[unit].key)).or_default().push(node);
        }
    }
    nodes
}

/// For each node, whether a test or one of its fixtures can get there.
fn reached_by_tests(graph: &Graph) -> Vec<bool> {
    let mut reached = vec![false; graph.nodes().len()];
    let mut pending =
        Vec::from_iter(graph.tests.iter().flat_map(|test| test.fixtures.iter().copied().chain([test.method])));
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node.index()], true) {
            pending.extend(graph.callees(node).map(|(to, _)| to));
        }
    }
    reached
}
