//! Code that a framework calls for a test, and that no test calls: extensions, rules, runners, listeners, conditions
//! and sources of arguments.

use super::frameworks::{self, Framework, Registration, Role, role};
use super::{ClassId, Edge, Graph, NodeId, Origin, Test};
use crate::java::facts::Annotation;
use crate::model::{CONSTRUCTOR, TYPE_DECLARATION, arity, is_method, member_name, simple_name};
use crate::repo::Sources;
use once_cell::sync::OnceCell;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Fills in each test's callbacks and providers.
pub(super) fn attach(graph: &mut Graph, sources: &Sources) {
    let holders: FxHashSet<ClassId> = graph.tests.iter().map(|test| graph[test.method].class).collect();
    let own = (0..graph.classes.len()).into_par_iter().map(ClassId).filter(|it| graph[*it].origin != Origin::Library);
    let kinds: FxHashMap<ClassId, Registration> = own.filter_map(|it| Some((it, registration(graph, it)?))).collect();
    let finder = Finder::new(graph, holders, kinds);
    let links = finder.links();
    let configured = finder.configured();
    let classes: FxHashMap<ClassId, &Test> = graph.tests.iter().map(|test| (test.class, test)).collect();
    let of_classes: FxHashMap<ClassId, Found> =
        classes.into_par_iter().map(|(class, test)| (class, finder.of_class(test))).collect();
    let root = |class: ClassId| graph[class].place.map(|place| sources.files[place.file].root());
    let of_test = |test: &Test| {
        let mut found = of_classes[&test.class].clone();
        finder.add_method(test, &mut found);
        let applies = |(framework, member): &&(Option<Framework>, NodeId)| {
            let roots = root(graph[*member].class).zip(root(test.hosts[0]));
            framework.is_none_or(|it| it == test.framework) && roots.is_none_or(|(its, own)| its == own)
        };
        found.callbacks.extend(configured.iter().filter(applies).map(|(_, member)| member));
        found
    };
    let found: Vec<Found> = graph.tests.par_iter().map(of_test).collect();
    for (test, Found { callbacks, providers, named }) in graph.tests.iter_mut().zip(found) {
        test.fixtures.extend(&named);
        test.callbacks = callbacks.into_iter().chain(providers.iter().copied()).collect();
        test.providers = providers.into_iter().chain(named).collect();
    }
    for (constructor, method) in links {
        graph.calls.add_edge(constructor, method, Edge::Use);
    }
}

/// `None` unless the class extends or implements one of a framework's callback types.
fn registration(graph: &Graph, class: ClassId) -> Option<Registration> {
    let libraries = graph.lineage(class).into_iter().filter(|above| graph[*above].origin == Origin::Library);
    libraries.filter_map(|above| frameworks::callback(&graph[above].name)).min_by_key(|it| *it == Registration::InCode)
}

#[derive(Clone, Default)]
struct Found {
    callbacks: Vec<NodeId>,
    /// These two decide whether a test runs, and with which arguments: members of classes that an annotation names,
    providers: Vec<NodeId>,
    /// and members that it names itself.
    named: Vec<NodeId>,
}

struct Finder<'a> {
    graph: &'a Graph,
    /// The classes that declare tests.
    holders: FxHashSet<ClassId>,
    kinds: FxHashMap<ClassId, Registration>,
    /// By class, the nested classes that Spring takes for its configuration.
    configurations: FxHashMap<ClassId, Vec<ClassId>>,
    /// For each class, the names by which an annotation can mean its members, sorted.
    names: Vec<OnceCell<Vec<Naming<'a>>>>,
}

/// A name, the member's place in its class, and whether the name is one that an annotation gives it.
type Naming<'a> = (&'a str, usize, bool);

impl<'a> Finder<'a> {
    fn new(graph: &'a Graph, holders: FxHashSet<ClassId>, kinds: FxHashMap<ClassId, Registration>) -> Self {
        let mut configurations: FxHashMap<ClassId, Vec<ClassId>> = FxHashMap::default();
        for (id, class) in graph.classes.iter().enumerate() {
            let mut names = class.annotations.iter().map(|it| simple_name(&it.name));
            if let Some(outer) =
                class.outer.filter(|_| names.any(|it| matches!(it, "Configuration" | "TestConfiguration")))
            {
                configurations.entry(outer).or_default().push(ClassId(id));
            }
        }
        Self { graph, holders, kinds, configurations, names: vec![OnceCell::new(); graph.classes.len()] }
    }

    /// Those that a framework may call on an object of the class. Which they are, only its jars could tell.
    fn methods(&self, class: ClassId) -> Vec<NodeId> {
        let (graph, lineage) = (self.graph, self.graph.lineage(class));
        let is_called = |method: &NodeId| {
            let node = &graph[*method];
            // A test class may be its own listener, and every listener's method has a parameter.
            let is_helper = self.holders.contains(&node.class) && (arity(&node.key) == 0 || !node.modifiers.is_public);
            let is_own = graph.origin(*method) != Origin::Library && !node.modifiers.is_private;
            is_own && !is_helper && graph.roles(&node.annotations).is_empty()
        };
        graph.methods_of(&lineage).filter(is_called).collect()
    }

    /// Whoever makes an extension or a rule has its methods called, however the object gets to the framework.
    fn links(&self) -> Vec<(NodeId, NodeId)> {
        let mut links = Vec::new();
        for class in self.kinds.keys() {
            let methods = self.methods(*class).into_iter().filter(|it| !self.graph[*it].modifiers.is_static);
            links.extend(methods.flat_map(|method| self.graph.constructors(*class).map(move |from| (from, method))));
        }
        links.sort_unstable();
        links
    }

    /// What runs for all tests, or for those of one framework. An extension or listener that no code names is
    /// registered in a service file, a property or the build file.
    fn configured(&self) -> Vec<(Option<Framework>, NodeId)> {
        let graph = self.graph;
        let members = || graph.nodes().filter(|node| graph.origin(*node) == Origin::Test);
        let on_classes = graph.classes.iter().flat_map(|class| &class.annotations);
        let annotations = on_classes.chain(members().flat_map(|member| &graph[member].annotations));
        let named: FxHashSet<ClassId> = annotations.flat_map(|it| graph.classes_in(it)).map(|it| it.1).collect();
        let mut found = Vec::new();
        for (class, kind) in &self.kinds {
            let Registration::AlsoByFile(framework) = kind else { continue };
            let mut users = self.graph.constructors(*class).chain(graph.member(*class, TYPE_DECLARATION));
            let is_used = users.any(|it| graph.callers(it).any(|(from, _)| graph[from].class != *class));
            let is_free = graph[*class].origin == Origin::Test && !graph[*class].modifiers.is_abstract;
            if is_free && !is_used && !named.contains(class) && !self.holders.contains(class) {
                found.extend(self.graph.constructors(*class).map(|constructor| (*framework, constructor)));
            }
        }
        let is_around_suite =
            |it: &NodeId| graph[*it].annotations.iter().any(|it| frameworks::is_around_suite(&it.name));
        found.extend(members().filter(is_around_suite).map(|member| (Some(Framework::TestNg), member)));
        found.sort_unstable_by_key(|(_, member)| *member);
        found
    }

    /// The classes around a test, with all that they extend.
    fn around(&self, test: &Test) -> Vec<ClassId> {
        let classes = self.graph.enclosing(test).into_iter().chain(test.hosts[1..].iter().copied());
        classes.flat_map(|class| self.graph.lineage(class)).collect()
    }

    /// What holds for all tests of this test's class.
    fn of_class(&self, test: &Test) -> Found {
        let (graph, around, mut found) = (self.graph, self.around(test), Found::default());
        let suites: Vec<ClassId> = test.suites.iter().flat_map(|suite| graph.lineage(*suite)).collect();
        let roles = |member: NodeId| graph.roles(&graph[member].annotations).into_iter().map(|(role, _)| role);
        for class in around.iter().chain(&suites) {
            self.add_annotations(&graph[*class].annotations, &around, None, &mut found);
            let configurations = self.configurations.get(class).into_iter().flatten();
            found.callbacks.extend(configurations.flat_map(|it| self.parts(*it)));
        }
        let is_fixture = |member: &NodeId| roles(*member).any(|role| matches!(role, Role::Fixture(_)));
        found.callbacks.extend(graph.members_of(&suites).filter(is_fixture));
        // A TestNG factory may stand in any class.
        let makers = self.graph.constructors(test.class).flat_map(|it| graph.callers(it)).map(|(from, _)| from);
        for member in graph.members_of(&around).chain(makers).filter(|it| roles(*it).any(|role| role == Role::Rows)) {
            found.named.push(member);
            self.add_annotations(&graph[member].annotations, &graph.lineage(graph[member].class), None, &mut found);
        }
        for member in graph.members_of(&around) {
            let key = &*graph[member].key;
            if !is_method(key) || member_name(key) == CONSTRUCTOR || is_fixture(&member) {
                self.add_annotations(&graph[member].annotations, &around, None, &mut found);
            } else if test.framework == Framework::Junit3 && matches!(member_name(key), "runTest" | "runBare" | "run") {
                found.callbacks.push(member);
            }
        }
        found
    }

    fn add_method(&self, test: &Test, found: &mut Found) {
        let (graph, around) = (self.graph, self.around(test));
        for declared in graph.lineage(test.class).into_iter().filter_map(|it| graph.member(it, &graph[test.method].key))
        {
            self.add_annotations(&graph[declared].annotations, &around, Some(test.method), found);
        }
    }

    /// `classes` hold the members that an annotation can name.
    fn add_annotations(
        &self,
        annotations: &'a [Annotation],
        classes: &[ClassId],
        test: Option<NodeId>,
        found: &mut Found,
    ) {
        let graph = self.graph;
        for annotation in graph.with_meta_annotations(annotations) {
            let composed = graph.class_named(&annotation.name).filter(|it| graph[*it].origin == Origin::Test);
            found.callbacks.extend(composed.and_then(|it| graph.member(it, TYPE_DECLARATION)));
            let (role, mut classes) = (role(&annotation.name), classes.to_vec());
            for (element, class) in graph.classes_in(annotation) {
                match role {
                    Some(Role::Category | Role::SuiteClasses) => {}
                    _ if element.starts_with("expected") => {}
                    _ if matches!(element, "dataProviderClass" | "location") => classes = graph.lineage(class),
                    Some(Role::Arguments) => found.providers.extend(self.parts(class)),
                    _ if graph[class].origin == Origin::Test || self.kinds.contains_key(&class) => {
                        found.callbacks.extend(self.parts(class));
                    }
                    _ => {}
                }
            }
            let own_name = test.map(|method| member_name(&graph[method].key));
            for name in frameworks::named_members(annotation, own_name) {
                found.named.extend(self.members_called(&name, &classes).filter(|member| Some(*member) != test));
            }
        }
    }

    /// What runs when a framework makes an object of the class and uses it.
    fn parts(&self, class: ClassId) -> Vec<NodeId> {
        let graph = self.graph;
        let making = graph[class].members.iter().copied().filter(|member| graph[*member].key.starts_with('<'));
        let is_tool = graph[class].origin == Origin::Test && !self.holders.contains(&class);
        let methods = (is_tool || self.kinds.contains_key(&class)).then(|| self.methods(class));
        making.chain(methods.into_iter().flatten()).collect()
    }

    /// `name` is a member's own, or one that an annotation gives it. It may begin with `pkg.Class#`.
    fn members_called(&self, name: &str, classes: &[ClassId]) -> impl Iterator<Item = NodeId> {
        let graph = self.graph;
        let (classes, name) = match name.split_once('#') {
            Some((class, name)) => (graph.class_named(class).map(|it| graph.lineage(it)).unwrap_or_default(), name),
            None => (classes.to_vec(), name),
        };
        let of_class = |class: &ClassId| {
            let names = self.names[class.0].get_or_init(|| self.names_in(*class));
            let called = |name: &str, is_alias: bool| {
                let alike = &names[names.partition_point(|it| it.0 < name)..names.partition_point(|it| it.0 <= name)];
                alike.iter().filter(move |it| it.2 == is_alias).map(|it| it.1)
            };
            let places = BTreeSet::from_iter(called(member_name(name), false).chain(called(name, true)));
            Vec::from_iter(places.into_iter().map(|at| graph[*class].members[at]))
        };
        Vec::from_iter(classes.iter().flat_map(of_class)).into_iter()
    }

    fn names_in(&self, class: ClassId) -> Vec<Naming<'a>> {
        let (graph, mut names) = (self.graph, Vec::new());
        for (at, member) in graph[class].members.iter().map(|it| &graph[*it]).enumerate() {
            let providers = member.annotations.iter().filter(|it| role(&it.name) == Some(Role::DataProvider));
            names.extend(providers.flat_map(|it| &it.values).map(|(_, alias)| (&**alias, at, true)));
            names.push((member_name(&member.key), at, false));
        }
        names.sort_unstable();
        names
    }
}
