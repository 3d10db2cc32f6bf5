//! The approximate reader: calls resolved from source by imports, declared types, name and arity.

mod answers;
mod cache;
mod calls;
mod constants;
mod imports;
mod kotlin;
mod overloads;
mod questions;
mod scope;
mod signatures;
mod supertypes;
mod types;

use super::suites::SUITE_METHOD;
use super::{Origin, ReadClass};
use crate::java::facts::{
    Annotation, CLASS_LITERAL, ClassFacts, MemberFacts, Modifiers, Parameter, Reference, ReferenceKind, Signature,
};
use crate::java::outline::{self, Member, MemberKind, TypeKind, TypeName};
use crate::java::{Language, Source, body};
use crate::model::{CONSTRUCTOR, Name, STATIC_INITIALIZER, method_key};
use crate::repo::Sources;
use answers::Answers;
use cache::Stored;
use calls::Body;
use questions::{Question, Questions};
use rayon::prelude::*;
use scope::Scope;
use signatures::{Program, Signatures, are_crowded};
use std::ops::Range;
use std::path::Path;
use types::{TypeId, TypeTable};

const OBJECT: &str = "java.lang.Object";

/// With a `state_dir`, it reads only the files that have changed, or for which a name has changed its meaning.
pub(super) fn read(sources: &Sources, state_dir: Option<&Path>) -> Vec<ReadClass> {
    let files = sources.files.iter().enumerate().filter(|(_, file)| !file.is_resource());
    let (table, stored) =
        rayon::join(|| TypeTable::new(files.map(|(at, file)| (at, &*file.source))), || state_dir.map(Stored::open));
    let Some(stored) = stored else { return uncached(&table, |_| true) };
    let signatures = Signatures::new(&table);
    let facts = stored.facts(sources, &table, &Answers::new(&table, &signatures), |types| {
        of_file(&table, &signatures, types, Questions::noted(), |_| true)
    });
    placed(&table, facts)
}

/// Enough to find the tests of these files, and the suites that run them.
pub(super) fn declarations<'a>(files: impl Iterator<Item = &'a Source>) -> Vec<ReadClass> {
    uncached(&TypeTable::new(files.enumerate()), |member| member.key == SUITE_METHOD)
}

/// Whether a member's body is to be read.
type Bodies = fn(&Member) -> bool;

fn uncached(table: &TypeTable, bodies: Bodies) -> Vec<ReadClass> {
    let signatures = Signatures::new(table);
    let read = |types: &Range<TypeId>| of_file(table, &signatures, types.clone(), Questions::ignored(), bodies).0;
    placed(table, table.files.par_iter().map(read).collect())
}

fn of_file(
    table: &TypeTable,
    signatures: &Signatures,
    own: Range<TypeId>,
    questions: Questions,
    bodies: Bodies,
) -> (Vec<ClassFacts>, Vec<Question>) {
    let types = table.view(questions);
    (own.map(|id| facts(&signatures.view(&types), id, bodies)).collect(), types.questions.take())
}

/// `files` has the facts of every type of the table.
fn placed(table: &TypeTable, files: Vec<Vec<ClassFacts>>) -> Vec<ReadClass> {
    let classes = files.into_iter().flatten().zip(&table.all);
    classes.map(|(facts, info)| ReadClass { facts, place: Some(info.place), origin: Origin::Production }).collect()
}

fn facts(program: &Program, id: TypeId, bodies: Bodies) -> ClassFacts {
    let types = program.types;
    let (info, scope) = (&types[id], Scope::new(types, id));
    let mut supertypes = info.supertypes.iter().map(|ty| types.name(ty));
    ClassFacts {
        name: info.name.clone(),
        modifiers: info.declaration.modifiers,
        is_interface: info.declaration.kind == TypeKind::Interface,
        outer: info.outer.map(|outer| types[outer].name.clone()),
        superclass: if info.declaration.superclass.is_some() { supertypes.next() } else { Some(OBJECT.into()) },
        interfaces: supertypes.collect(),
        type_arguments: scope.classes_in(
            info.declaration.superclass.iter().chain(&info.declaration.interfaces).flat_map(|ty| &ty.arguments),
        ),
        annotations: annotations(&scope, &info.declaration.annotations),
        members: members(program, &scope, bodies),
        aliases: program.generic_overrides(id),
        ..ClassFacts::default()
    }
}

fn annotations<'a>(scope: &Scope, written: impl IntoIterator<Item = &'a Annotation>) -> Vec<Annotation> {
    let qualified = |name: &str| scope.types.name(&scope.resolve(name)).to_string();
    let value = |(element, value): &(String, String)| {
        let class = value.strip_suffix(CLASS_LITERAL).map(|class| qualified(class) + CLASS_LITERAL);
        (element.clone(), class.unwrap_or_else(|| constants::in_annotation(scope, value)))
    };
    let resolved =
        |it: &Annotation| Annotation { name: qualified(&it.name), values: it.values.iter().map(value).collect() };
    written.into_iter().map(resolved).collect()
}

fn signature(program: &Program, scope: &Scope, member: &Member) -> Signature {
    let classes = |ty: &TypeName| scope.classes_in([&ty.path].into_iter().chain(&ty.arguments));
    let parameter = |it: &outline::Parameter| Parameter {
        types: classes(&it.ty),
        annotations: annotations(scope, &it.annotations).into_iter().map(|it| it.name).collect(),
    };
    let field = program[scope.ty].fields.get(&*member.name).filter(|_| member.kind == MemberKind::Field);
    Signature {
        types: if member.kind == MemberKind::Constructor { Vec::new() } else { classes(&member.ty) },
        parameters: member.parameters.iter().map(parameter).filter(|it| *it != Parameter::default()).collect(),
        text: field.and_then(|(_, value)| value.text.clone()),
    }
}

/// As the compiler lays them out: initializers run in the constructors, or in the static initializer.
fn members(program: &Program, scope: &Scope, bodies: Bodies) -> Vec<MemberFacts> {
    let info = &program.types[scope.ty];
    let (mut members, mut constructors) = (Vec::new(), Vec::new());
    let (mut instance_code, mut static_code) = (Vec::new(), None::<Vec<Reference>>);
    for member in &info.declaration.members {
        let exprs = if bodies(member) { body::read(info.source, member) } else { Vec::new() };
        let mut references = Body::references(program, scope, member, &exprs);
        match member.kind {
            MemberKind::Method => {}
            MemberKind::Constructor if member.delegates => {}
            MemberKind::Constructor => constructors.push(members.len()),
            _ if member.body.is_none() => {}
            // A property's getter runs whenever it is read.
            MemberKind::Field if info.source.language == Language::Kotlin => instance_code.extend(references.clone()),
            _ if member.modifiers.is_static => static_code.get_or_insert_default().append(&mut references),
            _ => instance_code.append(&mut references),
        }
        if member.kind != MemberKind::Initializer {
            members.push(MemberFacts {
                key: member.key.as_str().into(),
                modifiers: member.modifiers,
                returns_value: member.kind == MemberKind::Method && member.ty.path != "void",
                annotations: annotations(
                    scope,
                    member.annotations.iter().chain(member.parameters.iter().flat_map(|it| &it.annotations)),
                ),
                signature: signature(program, scope, member),
                references,
                is_synthetic: false,
            });
        }
    }
    if let Some(key) = program[scope.ty].implicit_constructor.clone() {
        constructors.push(members.len());
        members.push(MemberFacts { key, ..MemberFacts::default() });
    }
    let superclass = info.declaration.superclass.as_ref().and(info.supertypes.first()).map(|ty| program.types.name(ty));
    for at in constructors {
        let references = &mut members[at].references;
        references.extend(instance_code.iter().cloned());
        let is_super_call = |to: &Reference| Some(&to.class) == superclass.as_ref() && to.key.starts_with(CONSTRUCTOR);
        if let Some(class) = superclass.clone().filter(|_| !references.iter().any(is_super_call)) {
            references.insert(0, Reference { kind: ReferenceKind::Exact, class, key: unknown_key(CONSTRUCTOR, 0) });
        }
    }
    let modifiers = Modifiers { is_static: true, ..Modifiers::default() };
    if info.declaration.kind == TypeKind::Enum {
        let implicit =
            |key: &str| MemberFacts { key: key.into(), modifiers, returns_value: true, ..MemberFacts::default() };
        members.extend(["values()", "valueOf(String)"].map(implicit));
    }
    let mut crowded = Vec::from_iter(program[scope.ty].methods.iter().filter(|it| are_crowded(it.1)));
    crowded.sort_by_key(|it| it.0);
    for (name, overloads) in crowded {
        let kind = if *name == CONSTRUCTOR { ReferenceKind::Exact } else { ReferenceKind::Virtual };
        let references = overloads.iter().map(|it| Reference { kind, class: info.name.clone(), key: it.key.clone() });
        members.push(MemberFacts {
            key: overloads::any(name),
            references: references.collect(),
            ..MemberFacts::default()
        });
    }
    let key = Name::from(STATIC_INITIALIZER);
    members.extend(static_code.map(|references| MemberFacts { key, modifiers, references, ..MemberFacts::default() }));
    members.iter_mut().for_each(|member| member.references.shrink_to_fit());
    members.shrink_to_fit();
    members
}

/// The key of a method of which only the name and arity are known.
fn unknown_key(name: &str, arity: usize) -> Name {
    method_key(name, std::iter::repeat_n(("Object", 0), arity)).into()
}
