//! Jackson, Gson, data binding and templates: from whoever has an object written or read, to the accessors of its class.

use super::program::{Names, Program};
use super::routes::Route;
use super::{End, Links};
use crate::graph::{ClassId, Edge, NodeId, Origin};
use crate::model::{arity, member_name, property_of, simple_name};
use rustc_hash::FxHashSet;

pub(super) const GETTERS: &str = "<getters>";
pub(super) const SETTERS: &str = "<setters>";

const WRITERS: &str = "writeValue writeValueAsString writeValueAsBytes valueToTree convertValue toJson marshal bodyValue \
    postForEntity postForObject BeanPropertySqlParameterSource";
const READERS: &str = "readValue treeToValue convertValue fromJson unmarshal readEntity expectBody expectBodyList bodyToMono \
    bodyToFlux getForEntity getForObject postForEntity postForObject as BeanPropertyRowMapper DataClassRowMapper";

/// `links` must have all others that lead to these hubs.
pub(super) fn link(program: &Program, routes: &[Route], links: &mut Links) {
    for Route { controller, handler, declaration, .. } in routes {
        let taken = program.own_classes(program.parameter_types(*declaration).chain(program.parameter_types(*handler)));
        links.add(*handler, Edge::Wiring, "has its parameters filled through", hubs(program, &taken, SETTERS));
        let has_body = program.on_class(*controller, "Controller").is_none_or(|_| {
            program
                .on_class(*controller, "RestController ResponseBody")
                .or(program.on_member(*handler, "ResponseBody"))
                .is_some()
        });
        // A template may show any object that the handler has had, and so may a `Response`.
        let mut shown = program.own_classes(program.graph.types(*handler));
        if !has_body || shown.is_empty() && program[*handler].returns_value {
            shown.extend(program.handled_by(*handler).into_iter().filter(|it| !program[*it].modifiers.is_abstract));
        }
        links.add(*handler, Edge::Wiring, "has its response written through", hubs(program, &shown, GETTERS));
    }
    let (writers, readers) = (&Names::new(WRITERS), &Names::new(READERS));
    for member in program.members() {
        for (names, key, words) in
            [(writers, GETTERS, "has an object written through"), (readers, SETTERS, "has an object read through")]
        {
            let mut calls = program.graph.body(member).iter().filter(|it| it.is_call());
            if calls.any(|it| {
                (names.has(member_name(&it.key)) || names.has(&it.class)) && program.own_class(&it.class).is_none()
            }) {
                links.add(member, Edge::Wiring, words, hubs(program, &program.handled_by(member), key));
            }
        }
    }
    link_hubs(program, links);
}

pub(super) fn hubs(program: &Program, classes: &[ClassId], key: &'static str) -> Vec<End> {
    classes.iter().filter(|it| program[**it].origin == Origin::Production).map(|class| End::Hub(*class, key)).collect()
}

/// Those that are in use, and those of their fields' classes.
fn link_hubs(program: &Program, links: &mut Links) {
    let (mut pending, mut seen) = (links.targets.clone(), FxHashSet::default());
    while let Some(hub) = pending.pop() {
        let End::Hub(class, key @ (GETTERS | SETTERS)) = hub else { continue };
        if !seen.insert(hub) {
            continue;
        }
        let is_for_json =
            |it: NodeId| program[it].annotations.iter().any(|it| simple_name(&it.name).starts_with("Json"));
        let is_ignored = |it: &NodeId| program.on_member(*it, "JsonIgnore JsonbTransient").is_some();
        let is_accessor = |it: &NodeId| {
            let own = &*program[*it].key;
            let is_property =
                property_of(own).is_some() || program.member(class, member_name(own)).is_some() || is_for_json(*it);
            is_property && (arity(own) == 0) == (key == GETTERS)
        };
        let (fields, accessors) =
            (program.instance_fields(class), program.open_methods(class).into_iter().filter(is_accessor));
        let makers = program.constructors(class).filter(|_| key == SETTERS).chain(program.declaration(class));
        links.add(hub, Edge::Relayed, "include", accessors.chain(makers).chain(fields.iter().copied()));
        let inner =
            program.own_classes(fields.iter().filter(|it| !is_ignored(it)).flat_map(|it| program.graph.types(*it)));
        links.add(hub, Edge::Wiring, "include", hubs(program, &inner, key));
        pending.extend(hubs(program, &inner, key));
    }
}
