//! Ties Kotlin's class files to its sources.

use super::{Edge, Graph, Node, NodeId};
use crate::java::Class;
use crate::java::facts::MemberFacts;
use crate::java::outline::MemberKind;
use crate::model::{arity, is_method, member_name, property_of};
use crate::repo::{ClassPlace, Sources};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// The unit of a compiled member whose key the outline could not foresee: one with an aliased type or a mangled name,
/// or a property's accessor.
pub(super) fn position(class: &Class, key: &str) -> Option<usize> {
    let name = member_name(key);
    // The compiler adds `$module` to what is internal, and `-hash` to what takes a value class.
    let names =
        [Some(name), name.split('$').next(), name.split('$').next().and_then(|it| it.rsplit_once('-')).map(|it| it.0)];
    let nearest = |name: &str| {
        let namesakes = class.units.iter().enumerate().filter(|(_, unit)| member_name(&unit.key) == name);
        let misfit = |own: &str| {
            let differing = own.split(['(', ',']).zip(key.split(['(', ','])).filter(|(a, b)| a != b).count();
            (is_method(own) != is_method(key), arity(own).abs_diff(arity(key)), differing)
        };
        namesakes.min_by_key(|(_, unit)| misfit(&unit.key)).map(|(at, _)| at)
    };
    let as_property =
        |name: &str| class.position(&property_of(&format!("{name}()")).or(property_of(&format!("{name}(_)")))?);
    names.into_iter().flatten().find_map(|name| nearest(name).or_else(|| as_property(name)))
}

/// The compiler copies an inline function into its callers, so only their text shows the call.
pub(super) fn link_inline_functions(graph: &mut Graph, sources: &Sources) {
    let is_kotlin = |place: &ClassPlace| sources.is_in_kotlin(*place);
    let mut functions: FxHashMap<&[u8], Vec<NodeId>> = FxHashMap::default();
    for class in (0..graph.classes.len()).map(super::ClassId) {
        let Some(place) = graph[class].place.filter(is_kotlin) else { continue };
        let members = &sources.files[place.file].source.outline.types[place.class].members;
        for member in members.iter().filter(|it| it.modifiers.is_inline && it.kind != MemberKind::Initializer) {
            let unit = sources.class(place).position(&member.key).map(|at| (place, at));
            // One with a reified type is synthetic, and has no node yet.
            let node = graph[class].members.iter().copied().find(|it| graph[*it].unit == unit).unwrap_or_else(|| {
                let facts = MemberFacts {
                    key: member.key.as_str().into(),
                    modifiers: member.modifiers,
                    ..MemberFacts::default()
                };
                graph.calls.add_node(Node::new(class, facts, unit))
            });
            functions.entry(member.name.as_bytes()).or_default().push(node);
        }
    }
    let calls_in = |caller: NodeId| {
        let (place, unit) = graph[caller].unit.filter(|(place, _)| !functions.is_empty() && is_kotlin(place))?;
        let source = &sources.files[place.file].source;
        let words = sources.class(place).units[unit].spans.iter().flat_map(|span| source.names_in(*span));
        let called =
            words.filter_map(|word| functions.get(word)).flatten().filter(|it| graph[**it].unit != Some((place, unit)));
        Some(Vec::from_iter(called.map(|function| (caller, *function))))
    };
    for (caller, function) in graph.par_nodes().filter_map(calls_in).flatten_iter().collect::<Vec<_>>() {
        graph.calls.add_edge(caller, function, Edge::Exact);
    }
}
