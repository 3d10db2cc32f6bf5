//! What the reading of one file has asked about the others. As long as the answers stay the same, so do its facts.

use super::signatures::{Members, Method, Signatures, Value};
use super::types::{Type, TypeId, TypeInfo, TypeTable};
use crate::java::outline::MemberKind;
use crate::java::{Language, Source};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

/// A hash of what is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Question(#[serde(with = "postcard::fixint::le")] u64);

impl Question {
    /// Is there a type of this name after so many `earlier` ones, and what does it declare?
    pub(super) fn of_type(name: &str, earlier: u64) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), earlier))
    }

    pub(super) fn of_facades(package: &str) -> Self {
        Self::of_type(package, u64::MAX)
    }

    pub(super) fn of_introducers(method: &str) -> Self {
        Self::of_type(method, u64::MAX - 1)
    }
}

pub(super) struct Questions(Option<RefCell<FxHashSet<Question>>>);

impl Questions {
    pub(super) fn ignored() -> Self {
        Self(None)
    }

    pub(super) fn noted() -> Self {
        Self(Some(RefCell::default()))
    }

    pub(super) fn note(&self, question: impl FnOnce() -> Question) {
        if let Some(asked) = &self.0 {
            let question = question();
            asked.borrow_mut().insert(question);
        }
    }

    pub(super) fn take(&self) -> Vec<Question> {
        let mut asked = Vec::from_iter(self.0.iter().flat_map(RefCell::take));
        asked.sort_unstable();
        asked
    }
}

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
