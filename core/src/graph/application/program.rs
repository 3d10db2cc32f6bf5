//! The questions that all frameworks ask of the graph.

use crate::graph::{ClassId, Graph, NodeId, Origin};
use crate::java::facts::{Annotation, Parameter, Reference, ReferenceKind};
use crate::model::{CONSTRUCTOR, Name, TYPE_DECLARATION, is_method, member_name, simple_name};
use std::ops::Deref;

/// A project with none of these annotations is a library, and gets no further edges.
const SIGNS: &str = "SpringBootApplication Controller RestController Service Component Configuration Path Entity \
    ApplicationScoped RequestScoped Stateless Inject Autowired Provides Mapper Aspect";

pub(super) struct Program<'a> {
    pub(super) graph: &'a Graph,
    /// The project's own, tests among them.
    pub(super) classes: Vec<ClassId>,
}

impl Deref for Program<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.graph
    }
}

/// `names` has spaces between them.
pub(super) fn is_among(name: &str, names: &str) -> bool {
    let name = simple_name(name);
    // Most names are not there, and a search says so faster than splitting does.
    names.contains(name) && names.split_ascii_whitespace().any(|it| it == name)
}

/// As [`is_among`], for names that are looked for in every call of a program.
pub(super) struct Names {
    all: Vec<&'static str>,
    /// A bit for each of their first letters.
    initials: u128,
}

impl Names {
    pub(super) fn new(names: &'static str) -> Self {
        let all = Vec::from_iter(names.split_ascii_whitespace());
        Self { initials: all.iter().fold(0, |bits, name| bits | 1 << (name.as_bytes()[0] % 128)), all }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        let name = simple_name(name);
        name.bytes().next().is_some_and(|first| self.initials >> (first % 128) & 1 == 1) && self.all.contains(&name)
    }
}

impl<'a> Program<'a> {
    pub(super) fn of(graph: &'a Graph) -> Option<Self> {
        let classes = (0..graph.classes.len()).map(ClassId).filter(|it| graph[*it].origin != Origin::Library);
        let program = Self { graph, classes: classes.collect() };
        let on_classes = program.production().flat_map(|class| &graph[class].annotations);
        let mut all = on_classes.chain(program.production_members().flat_map(|member| &graph[member].annotations));
        let is_application = all.any(|it| is_among(&it.name, SIGNS));
        drop(all);
        is_application.then_some(program)
    }

    pub(super) fn production(&self) -> impl Iterator<Item = ClassId> {
        self.classes.iter().copied().filter(|class| self.graph[*class].origin == Origin::Production)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = NodeId> {
        self.graph.members_of(&self.classes)
    }

    pub(super) fn production_members(&self) -> impl Iterator<Item = NodeId> {
        self.production().flat_map(|class| &self.graph[class].members).copied()
    }

    /// Also those that stand on another annotation.
    pub(super) fn all(&self, annotations: &'a [Annotation], names: &str) -> Vec<&'a Annotation> {
        self.graph.expanded(annotations, |name| is_among(name, names))
    }

    pub(super) fn on_member(&self, member: NodeId, names: &str) -> Option<&'a Annotation> {
        self.all(&self.graph[member].annotations, names).pop()
    }

    /// The nearest, on the class or a supertype.
    pub(super) fn on_class(&self, class: ClassId, names: &str) -> Option<&'a Annotation> {
        self.lineage(class).into_iter().find_map(|class| self.all(&self.graph[class].annotations, names).pop())
    }

    pub(super) fn own_classes<'n>(&self, names: impl IntoIterator<Item = &'n Name>) -> Vec<ClassId> {
        names.into_iter().filter_map(|name| self.own_class(name)).collect()
    }

    /// The project's classes that an annotation names, in any element.
    pub(super) fn named_by(&self, annotation: &Annotation) -> Vec<ClassId> {
        self.classes_in(annotation).map(|(_, class)| class).collect()
    }

    pub(super) fn parameters(&self, member: NodeId) -> &'a [Parameter] {
        self.graph[member].signature.as_ref().map_or(&[], |it| &it.parameters)
    }

    pub(super) fn parameter_types(&self, member: NodeId) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.parameters(member).iter().flat_map(|parameter| &parameter.types)
    }

    pub(super) fn calls(&self, member: NodeId, names: &Names) -> bool {
        self.body(member).iter().any(|it| it.is_call() && names.has(member_name(&it.key)))
    }

    /// The classes of which a member makes an object, or has a literal.
    pub(super) fn mentioned_by(&self, member: NodeId) -> impl Iterator<Item = &'a Name> + use<'a> {
        let mentions =
            |it: &&Reference| it.kind == ReferenceKind::Type || it.is_call() && it.key.starts_with(CONSTRUCTOR);
        self.graph.body(member).iter().filter(mentions).map(|it| &it.class)
    }

    /// The project's classes that a member has at hand: those too, its parameters, and what its callees give it.
    pub(super) fn handled_by(&self, member: NodeId) -> Vec<ClassId> {
        let given = self.callees(member).flat_map(|(to, _)| self.types(self.named(to)));
        self.own_classes(self.mentioned_by(member).chain(self.parameter_types(member)).chain(given))
    }

    /// The simple names of a class's supertypes outside the project and the JDK.
    pub(super) fn library_supertypes(&self, class: ClassId) -> impl Iterator<Item = &'a str> + use<'a> {
        let graph = self.graph;
        let libraries = graph.lineage(class).into_iter().map(|it| &graph[it]).filter(|it| it.origin == Origin::Library);
        libraries
            .map(|it| simple_name(&it.name))
            .filter(|name| !matches!(*name, "Object" | "Serializable" | "Record" | "Enum"))
    }

    /// Inherited ones too.
    pub(super) fn instance_fields(&self, class: ClassId) -> Vec<NodeId> {
        let is_one = |it: &NodeId| self.is_field(*it) && !self.graph[*it].modifiers.is_static;
        self.members_of(&self.lineage(class)).filter(is_one).collect()
    }

    pub(super) fn is_field(&self, member: NodeId) -> bool {
        !is_method(&self.graph[member].key) && *self.graph[member].key != *TYPE_DECLARATION
    }

    /// Those that code outside the class can call on its objects, inherited ones too.
    pub(super) fn open_methods(&self, class: ClassId) -> Vec<NodeId> {
        let is_open = |it: &NodeId| {
            let modifiers = self.graph[*it].modifiers;
            !modifiers.is_private && !modifiers.is_static && self.origin(*it) != Origin::Library
        };
        self.methods_of(&self.lineage(class)).filter(is_open).collect()
    }

    pub(super) fn declaration(&self, class: ClassId) -> Option<NodeId> {
        self.member(class, TYPE_DECLARATION)
    }
}
