//! What today's sources answer to any question that the reading of a file may have asked.

use super::questions::Question;
use super::signatures::{Members, Method, Signatures, Value};
use super::types::{Type, TypeId, TypeInfo, TypeTable};
use crate::java::outline::MemberKind;
use crate::java::{Language, Source};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use xxhash_rust::xxh3::Xxh3;

/// A digest of each.
pub(super) struct Answers(FxHashMap<Question, u64>);

impl Answers {
    pub(super) fn new(table: &TypeTable, signatures: &Signatures) -> Self {
        let of_file = |types: std::ops::Range<TypeId>| {
            let text = declarations(table.all[types.start].source);
            types.clone().map(move |id| {
                let mut digest = Digest { table, hasher: DefaultHasher::new() };
                digest.add((text, id - types.start));
                digest.add_type(&table.all[id], &signatures.members[id]);
                (table.all[id].question, digest.hasher.finish())
            })
        };
        let of_list = |question: Question, types: &[TypeId]| {
            let mut digest = Digest { table, hasher: DefaultHasher::new() };
            digest.add_types(types.iter().copied());
            (question, digest.hasher.finish())
        };
        let facades = table.facades.par_iter().map(|(package, types)| of_list(Question::of_facades(package), types));
        let introducers = signatures.introducers.par_iter().map(|(name, types)| {
            // No type at all has no answer, so an empty list is free to stand for too many.
            of_list(Question::of_introducers(name), types.as_deref().unwrap_or_default())
        });
        Self(table.files.par_iter().cloned().flat_map_iter(of_file).chain(facades).chain(introducers).collect())
    }

    pub(super) fn to(&self, questions: &[Question]) -> u64 {
        let mut digest = DefaultHasher::new();
        questions.iter().for_each(|question| self.0.get(question).hash(&mut digest));
        digest.finish()
    }
}

/// Of all in a file that other files can see, which in Java is all but the bodies of its methods.
fn declarations(source: &Source) -> u64 {
    let is_plain = source.language == Language::Java && source.outline.is_balanced;
    let members = source.outline.types.iter().flat_map(|ty| &ty.members).filter(|_| is_plain);
    let methods = members.filter(|it| matches!(it.kind, MemberKind::Method | MemberKind::Constructor));
    let mut bodies = Vec::from_iter(methods.filter_map(|it| it.body));
    bodies.sort_unstable_by_key(|body| body.start);
    let (mut digest, mut from) = (Xxh3::with_seed(source.language as u64), 0);
    for body in bodies {
        digest.update(&source.bytes[from..=body.start]);
        from = body.end;
    }
    digest.update(&source.bytes[from..]);
    digest.digest()
}

/// Of what other files decide of a type. The patterns name every field, so that a new one cannot be forgotten.
struct Digest<'a> {
    table: &'a TypeTable<'a>,
    hasher: DefaultHasher,
}

impl Digest<'_> {
    fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.hasher);
    }

    fn add_types(&mut self, types: impl Iterator<Item = TypeId>) {
        types.for_each(|id| self.table.all[id].question.hash(&mut self.hasher));
        self.add(u8::MAX);
    }

    fn add_name(&mut self, ty: &Type) {
        match ty {
            Type::Own(id) => self.add((0u8, self.table.all[*id].question)),
            Type::Library(name) => self.add((1u8, name)),
        }
    }

    fn add_type(&mut self, info: &TypeInfo, Members { fields, methods, implicit_constructor }: &Members) {
        // The rest of it follows from the text.
        info.supertypes.iter().for_each(|ty| self.add_name(ty));
        let nested = info.member_types.values().copied().chain(info.companion);
        self.add_types(info.lineage.iter().copied().chain(info.outer).chain(nested));
        self.add(implicit_constructor);
        fields.values().for_each(|(_, value)| self.add_value(value));
        for Method { parameters, result, key: _, is_varargs: _, is_static: _, may_have_defaults: _, is_extension: _ } in
            methods.values().flatten()
        {
            parameters.iter().chain([result]).for_each(|value| self.add_value(value));
        }
    }

    fn add_value(&mut self, Value { ty, element, text, dimensions: _, is_variable: _, is_foreign: _ }: &Value) {
        ty.iter().for_each(|ty| self.add_name(ty));
        self.add((element.map(|id| self.table.all[id].question), text));
    }
}
