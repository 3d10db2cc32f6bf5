//! All that a strategy may look at.

use super::auto::Callers;
use crate::change::Change;
use crate::graph::{Arrivals, ClassId, Graph, NodeId, Test, Unread, Walk};
use crate::history::{ClassHistory, EditLog, History};
use crate::java::words::Word;
use crate::java::{Language, Source, Unit};
use crate::links::{Linker, Row};
use crate::model::{is_feature, is_method, package_of, short_name};
use crate::repo::{ClassPlace, Sources};
use crate::runs::PastRuns;
use crate::traces::Traces;
use fixedbitset::FixedBitSet;
use once_cell::sync::OnceCell;
use rayon::prelude::*;

pub struct Evidence<'a> {
    pub sources: &'a Sources,
    pub graph: &'a Graph,
    pub history: &'a History,
    pub change: &'a Change,
    pub past_runs: &'a PastRuns,
    pub traces: &'a Traces,
    /// Sorted by id.
    pub tests: Vec<&'a Test>,
    /// One per test.
    pub walks: Vec<Walk>,
    linker: Linker<'a>,
    callers: OnceCell<Callers>,
    pub(super) arrivals: OnceCell<Arrivals>,
    /// With each test's nearness to such code.
    pub(super) unread: OnceCell<Vec<(Unread, Vec<f64>)>>,
    /// One per test, and most are never needed.
    links: Vec<OnceCell<Row<NodeId>>>,
    class_records: Vec<Option<&'a EditLog>>,
    records: Vec<Option<&'a EditLog>>,
    /// For each node, the method that it is or names.
    methods: Vec<Option<NodeId>>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        sources: &'a Sources,
        graph: &'a Graph,
        history: &'a History,
        change: &'a Change,
        past_runs: &'a PastRuns,
        traces: &'a Traces,
        tests: Vec<&'a Test>,
    ) -> Self {
        let history_of = |place: ClassPlace| history.class(&sources.files[place.file].path, &sources.class(place).name);
        let classes: Vec<_> = graph.classes.par_iter().map(|class| class.place.and_then(history_of)).collect();
        let record = |node: NodeId| {
            let ((place, unit), class) = (graph[node].unit?, graph[node].class);
            let class = if graph[class].place == Some(place) { classes[class.0] } else { history_of(place) };
            Some(ClassHistory::record(class, Some(&sources.class(place).units[unit].key)))
        };
        let class_record =
            |(class, history): (&crate::graph::Class, _)| class.place.map(|_| ClassHistory::record(history, None));
        Self {
            methods: graph
                .par_nodes()
                .map(|it| Some(graph.named(it)).filter(|it| is_method(&graph[*it].key)))
                .collect(),
            records: graph.par_nodes().map(record).collect(),
            class_records: graph.classes.iter().zip(classes.iter().copied()).map(class_record).collect(),
            walks: graph.walks(&tests),
            sources,
            graph,
            history,
            change,
            past_runs,
            traces,
            links: vec![OnceCell::new(); tests.len()],
            callers: OnceCell::new(),
            arrivals: OnceCell::new(),
            unread: OnceCell::new(),
            linker: Linker::new(graph, sources, traces),
            tests,
        }
    }

    pub(super) fn callers(&self) -> &Callers {
        self.callers.get_or_init(|| Callers::new(self.graph))
    }

    /// `None` where there is no source: for a library's member, or one that a compiler or generator wrote.
    pub fn record(&self, node: NodeId) -> Option<&'a EditLog> {
        self.records[node.index()]
    }

    pub fn class_record(&self, class: ClassId) -> Option<&'a EditLog> {
        self.class_records[class.0]
    }

    /// The methods that a test is about, with scores from the threshold of a link to 1.
    pub fn about(&self, test: usize) -> &Row<NodeId> {
        self.links[test].get_or_init(|| {
            let place = self.graph.tests.binary_search_by(|it| it.id.cmp(&self.tests[test].id));
            place.map(|place| self.linker.about(place)).unwrap_or_default()
        })
    }

    /// The tests whose own code calls one of these methods, by the graph or by a trace.
    pub fn callers_of(&self, methods: &[NodeId]) -> Vec<usize> {
        let graph = self.graph;
        let above = |node: &NodeId| graph.callers(*node).map(|(from, _)| from);
        // A call that may have several targets is a node of its own.
        let calls = methods.iter().flat_map(above).filter(|it| graph[*it].named.is_some());
        let calls = FixedBitSet::from_iter(calls.chain(methods.iter().copied()).map(NodeId::index));
        let is_caller = |test: &usize| match self.traces.of(self.tests[*test]) {
            Some(trace) if methods.iter().any(|it| trace.step(*it).is_some_and(|step| step.depth == 1)) => true,
            _ => self.walks[*test].outside.iter().any(|node| calls.contains(node.index())),
        };
        (0..self.tests.len()).filter(is_caller).collect()
    }

    /// The test, its helpers and fixtures, and the methods that those call. Each once.
    pub fn methods_of(&self, test: usize) -> Vec<NodeId> {
        let Walk { test_code, outside, .. } = &self.walks[test];
        let mut methods = Vec::with_capacity(test_code.len() + outside.len());
        methods.extend(test_code.iter().chain(outside).filter_map(|node| self.methods[node.index()]));
        methods.sort_unstable();
        methods.dedup();
        methods
    }

    /// The text of a member in Java or Kotlin.
    pub fn java(&self, node: NodeId) -> Option<(&'a Source, ClassPlace, usize, &'a Unit)> {
        let (place, unit) = self.graph[node].unit?;
        let source = &*self.sources.files[place.file].source;
        (source.language != Language::Other).then(|| (source, place, unit, &source.classes[place.class].units[unit]))
    }

    /// Those of a member's own text: sorted, with repeats.
    pub fn words(&self, node: NodeId) -> &'a [Word] {
        self.java(node).map_or(&[], |(source, place, unit, _)| source.words(place.class, unit))
    }

    /// 0 for an edit in the newest commit.
    pub fn commits_since_edit(&self, node: NodeId) -> Option<u32> {
        let (last, _) = self.record(node)?.changes.last()?;
        Some(self.history.length() - 1 - last)
    }

    /// A class without its package.
    pub fn short_class(&self, class: ClassId) -> &'a str {
        let name = &*self.graph[class].name;
        name[if is_feature(name) { 0 } else { package_of(name).len() }..].trim_start_matches('.')
    }

    /// `Class#name`, for a reason that a person reads.
    pub fn short(&self, node: NodeId) -> String {
        short_name(&self.graph[self.graph[node].class].name, &self.graph[node].key)
    }
}
