//! JPA, Spring Data and Panache: repositories and queries to their entities, and to the code behind their methods.

use super::program::Program;
use super::{End, Links};
use crate::graph::{ClassId, Edge, NodeId};
use crate::model::{Name, is_method, simple_name};
use rustc_hash::FxHashMap;

const ENTITIES: &str = "Entity MappedSuperclass Embeddable Document Table";
const CALLBACKS: &str = "PrePersist PostPersist PreUpdate PostUpdate PreRemove PostRemove PostLoad Id Column JoinColumn \
    OneToMany ManyToOne OneToOne ManyToMany DomainEvents";
const STORED: &str = "<stored>";

pub(super) fn link(program: &Program, links: &mut Links) {
    let entities = Vec::from_iter(program.production().filter(|it| program.on_class(*it, ENTITIES).is_some()));
    let stored = |names: &mut dyn Iterator<Item = &Name>| {
        let classes = program.own_classes(names).into_iter().filter(|it| entities.binary_search(it).is_ok());
        Vec::from_iter(classes.map(|it| End::Hub(it, STORED)))
    };
    for entity in &entities {
        let (hub, fields, lineage) =
            (End::Hub(*entity, STORED), program.instance_fields(*entity), program.lineage(*entity));
        let callbacks = program.methods_of(&lineage).filter(|it| program.on_member(*it, CALLBACKS).is_some());
        let declarations = lineage.iter().filter_map(|it| program.declaration(*it));
        links.add(hub, Edge::Relayed, "is mapped by", fields.iter().copied().chain(callbacks).chain(declarations));
        links.add(hub, Edge::Wiring, "refers to", stored(&mut fields.iter().flat_map(|it| program.graph.types(*it))));
    }
    let mut of_repositories = FxHashMap::default();
    for class in program.production().filter(|it| is_repository(program, *it)) {
        let own = stored(&mut program.lineage(class).into_iter().flat_map(|it| &program.graph[it].type_arguments));
        let queries = program.open_methods(class).into_iter().filter(|it| program[*it].modifiers.is_abstract);
        queries.for_each(|query| links.add(query, Edge::Wiring, "is a query of", own.clone()));
        link_fragments(program, class, links);
        of_repositories.insert(&program.graph[class].name, own);
    }
    let by_name = FxHashMap::from_iter(entities.iter().map(|it| (simple_name(&program.graph[*it].name), *it)));
    for member in program.members().filter(|_| !entities.is_empty()) {
        // `save` and its like are a library's methods, so the call's own class has to tell.
        let called =
            program.graph.body(member).iter().filter(|it| it.is_call()).filter_map(|it| of_repositories.get(&it.class));
        links.add(member, Edge::Wiring, "uses a repository of", called.flatten().copied());
        if program
            .graph
            .body(member)
            .iter()
            .any(|it| matches!(simple_name(&it.class), "EntityManager" | "TestEntityManager" | "Session"))
        {
            let words = program
                .graph
                .body(member)
                .iter()
                .filter_map(|it| it.text())
                .flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
            let queried = words.filter_map(|word| by_name.get(word).copied()).chain(program.handled_by(member));
            let names = Vec::from_iter(queried.map(|it| &program.graph[it].name));
            links.add(member, Edge::Wiring, "stores or loads", stored(&mut names.into_iter()));
        }
    }
}

fn is_repository(program: &Program, class: ClassId) -> bool {
    program.library_supertypes(class).any(|it| it.ends_with("Repository") || it.ends_with("RepositoryBase"))
}

/// Spring Data gives a method to the class that is called like one of the repository's interfaces, with `Impl`.
fn link_fragments(program: &Program, repository: ClassId, links: &mut Links) {
    let lineage = program.lineage(repository);
    for fragment in lineage.iter().filter_map(|it| program.own_class(&format!("{}Impl", program[*it].name))) {
        for method in program.open_methods(fragment).into_iter().filter(|it| is_method(&program[*it].key)) {
            let declarations = lineage.iter().filter_map(|it| program.member(*it, &program[method].key));
            declarations.for_each(|it: NodeId| links.add(it, Edge::Relayed, "is implemented by", [method]));
        }
    }
}
