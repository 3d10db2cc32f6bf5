//! Joins the facts of many classes into one graph.

use super::{Class, ClassId, Edge, Graph, Node, NodeId, Origin, ReadClass, Unread, kotlin};
use crate::java::facts::{MemberFacts, Modifiers, Reference, ReferenceKind, Signature};
use crate::java::{self, Language};
use crate::model::{CONSTRUCTOR, Name, STATIC_INITIALIZER, TYPE_DECLARATION, arity, member_name};
use crate::repo::{ClassPlace, Sources};
use petgraph::graph::DiGraph;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Without `sources`, no member knows its text.
pub(super) fn link(mut read: Vec<ReadClass>, sources: Option<&Sources>) -> Graph {
    let mut linker = Linker::default();
    let ids: Vec<ClassId> = read.iter().map(|class| linker.declare_class(class)).collect();
    let units = |class: &ReadClass| {
        let keys = class.facts.members.iter().map(|member| &*member.key).chain([TYPE_DECLARATION]);
        Vec::from_iter(keys.map(|key| unit_of(sources?, class.place?, key)))
    };
    let units: Vec<_> = read.par_iter().map(units).collect();
    let (nodes, edges) = read
        .iter()
        .flat_map(|it| &it.facts.members)
        .fold((read.len(), 0), |(nodes, edges), member| (nodes + 1, edges + member.references.len()));
    // Growing these would copy them, and hold both copies.
    linker.graph.calls = DiGraph::with_capacity(nodes + nodes / 2, edges + nodes);
    let mut bodies = Vec::new();
    for ((class, &id), units) in read.iter_mut().zip(&ids).zip(units) {
        linker.graph.classes[id.0].by_key.reserve(units.len());
        linker.relate(class, id);
        let mut own = Vec::with_capacity(units.len());
        let declaration = MemberFacts { key: TYPE_DECLARATION.into(), ..MemberFacts::default() };
        for (mut member, unit) in std::mem::take(&mut class.facts.members).into_iter().chain([declaration]).zip(units) {
            let references = std::mem::take(&mut member.references);
            own.push((linker.declare_member(id, member, unit), references));
        }
        bodies.push(own);
        for (compiled, key) in std::mem::take(&mut class.facts.folded) {
            linker.graph.folded.extend(linker.graph.member(id, &key).map(|holder| (compiled, holder)));
        }
        for (alias, key) in &class.facts.aliases {
            if let Some(member) = linker.graph.lookup(id, key) {
                linker.graph.classes[id.0].by_key.entry(alias.clone()).or_insert(member);
            }
        }
    }
    for (holder, references) in bodies.iter().flatten() {
        if references.iter().any(|to| to.kind == ReferenceKind::Unread) {
            linker.graph.unread.push((*holder, Unread::DeepCode));
        }
        for Reference { class, key, .. } in references.iter().filter(|to| to.kind == ReferenceKind::Implements) {
            let class = linker.class(class);
            linker.anonymous.entry(class).or_default().push((key.clone(), *holder));
        }
    }
    drop(read);
    linker.index_method_names();
    // Most references add no node, so all threads can look them up.
    let links: Vec<Links> = bodies.par_iter().map(|bodies| linker.links(bodies)).collect();
    linker.graph.bodies.resize(linker.graph.calls.node_count(), Vec::new());
    bodies.into_iter().flatten().for_each(|(member, references)| linker.graph.bodies[member.index()] = references);
    links.into_iter().for_each(|links| linker.connect(links));
    linker.graph
}

fn unit_of(sources: &Sources, place: ClassPlace, key: &str) -> Option<(ClassPlace, usize)> {
    let class = sources.class(place);
    let unit = match sources.files[place.file].source.language {
        Language::Java => class.position(key).or_else(|| position_by_ascii(class, key)),
        Language::Kotlin => class.position(key).or_else(|| kotlin::position(class, key)),
        Language::Other => class.position(TYPE_DECLARATION),
    };
    Some((place, unit?))
}

/// The compiler knew the encoding of a source that is not in UTF-8, and mctm does not.
fn position_by_ascii(class: &java::Class, key: &str) -> Option<usize> {
    fn ascii_runs(key: &str) -> impl Iterator<Item = &str> {
        key.split(|letter: char| !letter.is_ascii()).filter(|run| !run.is_empty())
    }
    let units = if key.is_ascii() { &[][..] } else { &class.units };
    let mut alike = (0..units.len()).filter(|at| {
        let other = &units[*at].key;
        !other.is_ascii() && ascii_runs(other).eq(ascii_runs(key))
    });
    alike.next().filter(|_| alike.next().is_none())
}

#[derive(Default)]
struct Linker {
    graph: Graph,
    /// By supertype: the methods that anonymous classes override, and the members that hold those classes.
    anonymous: FxHashMap<ClassId, Vec<(Name, NodeId)>>,
    resolved: FxHashMap<(Name, Name, bool), NodeId>,
    undeclared: FxHashMap<(ClassId, Name), NodeId>,
    /// The hash of a method's name with each class that has such a method, itself or in an anonymous subclass. Sorted.
    by_method_name: Vec<(u64, ClassId)>,
    /// Sorted.
    subtrees: FxHashMap<ClassId, Vec<ClassId>>,
}

/// The edges from the members of one class.
#[derive(Default)]
struct Links {
    edges: Vec<(NodeId, Target, Edge)>,
    /// The references that may need a new node, each once.
    open: Vec<Reference>,
}

#[derive(Clone, Copy)]
enum Target {
    Known(NodeId),
    Open(u32),
}

impl Node {
    pub(super) fn new(class: ClassId, facts: MemberFacts, unit: Option<(ClassPlace, usize)>) -> Self {
        let MemberFacts { key, modifiers, returns_value, annotations, signature, .. } = facts;
        let signature = (signature != Signature::default()).then(|| Box::new(signature));
        Self { class, key, unit, named: None, targets: 1, modifiers, returns_value, annotations, signature }
    }
}

impl Graph {
    pub(super) fn add_class(&mut self, name: &Name, origin: Origin) -> ClassId {
        let id = ClassId(self.classes.len());
        self.by_name.insert(name.clone(), id);
        self.classes.push(Class {
            name: name.clone(),
            origin,
            place: None,
            supertypes: Vec::new(),
            subtypes: Vec::new(),
            outer: None,
            members: Vec::new(),
            modifiers: Modifiers::default(),
            annotations: Vec::new(),
            type_arguments: Vec::new(),
            by_key: FxHashMap::default(),
        });
        id
    }
}

impl Linker {
    /// A class that nobody declared is a library's.
    fn class(&mut self, name: &Name) -> ClassId {
        self.graph.class_named(name).unwrap_or_else(|| self.graph.add_class(name, Origin::Library))
    }

    /// Classes of one name are merged, so that no test of either is lost. The first describes them.
    fn declare_class(&mut self, read: &ReadClass) -> ClassId {
        if let Some(id) = self.graph.class_named(&read.facts.name) {
            return id;
        }
        let id = self.class(&read.facts.name);
        let class = &mut self.graph.classes[id.0];
        (class.origin, class.place, class.modifiers) = (read.origin, read.place, read.facts.modifiers);
        class.annotations.clone_from(&read.facts.annotations);
        class.type_arguments.clone_from(&read.facts.type_arguments);
        id
    }

    fn relate(&mut self, read: &ReadClass, id: ClassId) {
        self.graph.classes[id.0].outer = read.facts.outer.as_ref().map(|outer| self.class(outer));
        for name in read.facts.supertypes() {
            let supertype = self.class(name);
            if !self.graph[id].supertypes.contains(&supertype) {
                self.graph.classes[id.0].supertypes.push(supertype);
                self.graph.classes[supertype.0].subtypes.push(id);
            }
        }
    }

    fn declare_member(&mut self, class: ClassId, facts: MemberFacts, unit: Option<(ClassPlace, usize)>) -> NodeId {
        self.graph.member(class, &facts.key).unwrap_or_else(|| {
            let key = facts.key.clone();
            let id = self.graph.calls.add_node(Node::new(class, facts, unit));
            self.graph.classes[class.0].by_key.insert(key, id);
            self.graph.classes[class.0].members.push(id);
            id
        })
    }

    fn index_method_names(&mut self) {
        let names = |(at, class): (usize, &Class)| {
            let anonymous = self.anonymous.get(&ClassId(at)).into_iter().flatten().map(|(key, _)| key);
            let names = class.by_key.keys().chain(anonymous).map(|key| member_name(key));
            Vec::from_iter(names.map(|name| (xxh3_64(name.as_bytes()), ClassId(at))))
        };
        self.by_method_name = self.graph.classes.par_iter().enumerate().flat_map_iter(names).collect();
        self.by_method_name.par_sort_unstable();
        self.by_method_name.dedup();
    }

    fn links(&self, bodies: &[(NodeId, Vec<Reference>)]) -> Links {
        let (mut links, mut seen) = (Links::default(), FxHashMap::default());
        for (from, references) in bodies {
            let first = links.edges.len();
            for reference in references {
                let edge = match reference.kind {
                    ReferenceKind::Virtual => Edge::Virtual,
                    ReferenceKind::Exact => Edge::Exact,
                    ReferenceKind::Field | ReferenceKind::Type => Edge::Use,
                    ReferenceKind::Text | ReferenceKind::Implements | ReferenceKind::Unread => continue,
                };
                let target = seen.entry(reference).or_insert_with(|| {
                    self.known(reference).map(Target::Known).unwrap_or_else(|| {
                        links.open.push(reference.clone());
                        Target::Open(links.open.len() as u32 - 1)
                    })
                });
                links.edges.push((*from, *target, edge));
            }
            links.edges.extend(self.implied(*from).into_iter().map(|to| (*from, Target::Known(to), Edge::Use)));
            // petgraph lists the newest edge first.
            links.edges[first..].reverse();
        }
        links
    }

    /// The target, if the project declares it and it cannot be one of several.
    fn known(&self, Reference { kind, class, key }: &Reference) -> Option<NodeId> {
        let class = self.graph.class_named(class)?;
        if *kind != ReferenceKind::Virtual {
            return self.declared(class, key).filter(|to| self.graph.origin(*to) != Origin::Library);
        }
        let is_leaf = self.graph[class].subtypes.is_empty() && !self.anonymous.contains_key(&class);
        self.graph.member(class, key).filter(|own| is_leaf && self.graph[*own].class == class)
    }

    fn connect(&mut self, Links { edges, open }: Links) {
        let open: Vec<NodeId> = open.into_iter().map(|reference| self.target(reference)).collect();
        for (from, target, edge) in edges {
            let to = match target {
                Target::Known(to) => to,
                Target::Open(at) if edge == Edge::Use && self.graph.origin(open[at as usize]) == Origin::Library => {
                    continue;
                }
                Target::Open(at) => open[at as usize],
            };
            self.graph.calls.add_edge(from, to, edge);
        }
    }

    /// Making an object, or touching what is static, needs the class as it is declared and initialized.
    fn implied(&self, node: NodeId) -> Vec<NodeId> {
        let Node { class, key, modifiers, .. } = &self.graph[node];
        let needed = match member_name(key) {
            CONSTRUCTOR => &[TYPE_DECLARATION, STATIC_INITIALIZER][..],
            _ if modifiers.is_static && **key != *STATIC_INITIALIZER => &[STATIC_INITIALIZER],
            _ => &[],
        };
        needed.iter().filter_map(|key| self.graph.member(*class, key)).collect()
    }

    fn declared(&self, class: ClassId, key: &str) -> Option<NodeId> {
        if key.starts_with('<') { self.graph.member(class, key) } else { self.graph.lookup(class, key) }
    }

    fn target(&mut self, reference: Reference) -> NodeId {
        let is_virtual = reference.kind == ReferenceKind::Virtual;
        let asked = (reference.class, reference.key, is_virtual);
        if let Some(&known) = self.resolved.get(&asked) {
            return known;
        }
        let (class, key) = (self.class(&asked.0), &asked.1);
        let named = self.declared(class, key).unwrap_or_else(|| self.undeclared(class, key));
        let target = if is_virtual { self.virtual_call(class, named) } else { named };
        self.resolved.insert(asked, target);
        target
    }

    /// A library's member. One that a class inherits belongs to its first supertype in a library.
    fn undeclared(&mut self, class: ClassId, key: &Name) -> NodeId {
        let lineage = if key.starts_with('<') { Vec::new() } else { self.graph.lineage(class) };
        let class = lineage.into_iter().find(|class| self.graph[*class].origin == Origin::Library).unwrap_or(class);
        let node = Node::new(class, MemberFacts { key: key.clone(), ..MemberFacts::default() }, None);
        *self.undeclared.entry((class, key.clone())).or_insert_with(|| self.graph.calls.add_node(node))
    }

    fn virtual_call(&mut self, receiver: ClassId, named: NodeId) -> NodeId {
        let Node { key, modifiers, class, .. } = &self.graph[named];
        if modifiers.is_private || modifiers.is_final || modifiers.is_static {
            return named;
        }
        // The sources do not give a library method's parameter types.
        let is_declared = self.graph.member(*class, key).is_some();
        let name = member_name(key);
        let is_alike =
            |other: &str| other.starts_with(name) && member_name(other) == name && arity(other) == arity(key);
        let mut targets = Vec::new();
        let subtree = self.subtrees.entry(receiver).or_insert_with(|| {
            let mut subtree = self.graph.subtree(receiver);
            subtree.sort_unstable();
            subtree
        });
        let (all, hash) = (&self.by_method_name, xxh3_64(name.as_bytes()));
        let having = &all[all.partition_point(|it| it.0 < hash)..all.partition_point(|it| it.0 <= hash)];
        // Either list can be long: all classes extend Object, and many have a `get`.
        let classes: Vec<ClassId> = match subtree.len() < having.len() {
            true => subtree.iter().copied().filter(|it| having.binary_search(&(hash, *it)).is_ok()).collect(),
            false => having.iter().map(|it| it.1).filter(|it| subtree.binary_search(it).is_ok()).collect(),
        };
        for class in classes {
            let alike = || self.graph[class].members.iter().copied().find(|member| is_alike(&self.graph[*member].key));
            let own = self.graph.member(class, key).or_else(|| (!is_declared).then(alike).flatten());
            targets.extend(own.filter(|own| *own != named));
            let anonymous = self.anonymous.get(&class).into_iter().flatten();
            targets.extend(anonymous.filter(|(key, _)| is_alike(key)).map(|(_, holder)| *holder));
        }
        if targets.is_empty() {
            return named;
        }
        targets.push(named);
        targets.sort_unstable();
        targets.dedup();
        let call = Node {
            named: Some(named),
            unit: None,
            annotations: Vec::new(),
            signature: None,
            ..self.graph[named].clone()
        };
        let call = self.graph.calls.add_node(Node { targets: targets.len() as u32, ..call });
        for target in targets {
            self.graph.calls.add_edge(call, target, Edge::Dispatch);
        }
        call
    }
}
