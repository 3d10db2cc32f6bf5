//! Events of Spring, CDI and Guava: from the method that publishes one, to the listeners of its type.

use super::Links;
use super::program::{Names, Program};
use crate::graph::{Edge, NodeId};
use crate::model::member_name;
use rustc_hash::FxHashMap;

const LISTENERS: &str =
    "EventListener TransactionalEventListener ApplicationModuleListener Subscribe Observes ObservesAsync";
const PUBLISHERS: &str = "publishEvent registerEvent andEvent fire fireAsync";

pub(super) fn link(program: &Program, links: &mut Links) {
    let mut listeners: FxHashMap<&str, Vec<NodeId>> = FxHashMap::default();
    for method in program.members() {
        let annotation = program.on_member(method, LISTENERS);
        if annotation.is_some() || member_name(&program[method].key) == "onApplicationEvent" {
            let named = annotation.into_iter().flat_map(|it| it.classes_of("value").chain(it.classes_of("classes")));
            let types = program.parameter_types(method).map(|it| &**it).chain(named);
            types.for_each(|ty| listeners.entry(ty).or_default().push(method));
        }
    }
    let (buses, publishers) = (Names::new("EventBus AsyncEventBus"), Names::new(PUBLISHERS));
    for member in program.members().filter(|_| !listeners.is_empty()) {
        let posts = program.graph.body(member).iter().any(|it| it.is_call() && buses.has(&it.class));
        if posts || program.calls(member, &publishers) {
            let types = program.handled_by(member).into_iter().flat_map(|event| program.lineage(event));
            let found = types.filter_map(|ty| listeners.get(&*program[ty].name)).flatten();
            links.add(member, Edge::Relayed, "publishes an event for", found.copied());
        }
    }
}
