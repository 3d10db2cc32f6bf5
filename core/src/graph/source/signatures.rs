//! The fields and methods of every type in the sources, with their types resolved.

use super::constants;
use super::questions::{Question, Questions};
use super::scope::Scope;
use super::types::{Type, TypeId, TypeInfo, TypeTable, Types};
use crate::java::Language;
use crate::java::outline::{MemberKind, Parameter, TypeKind, TypeName, TypeParameter};
use crate::model::{CONSTRUCTOR, Name};
use once_cell::sync::Lazy;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Index;

/// A call on a value of unknown type is linked by name alone, unless more unrelated types than this declare the name.
const MOST_GUESSES: usize = 3;
/// With more methods of one name in a class, a call does not weigh them all.
const MOST_OVERLOADS: usize = 128;

static STRING: Lazy<Name> = Lazy::new(|| "java.lang.String".into());

/// What is known of an expression's type.
#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    pub(super) ty: Option<Type>,
    pub(super) dimensions: u8,
    /// What a collection holds, or the class that a class literal names.
    pub(super) element: Option<TypeId>,
    /// Declared as a type variable, so `ty` is only its bound.
    pub(super) is_variable: bool,
    /// A library method gave it, so it is most likely no object of the project's.
    pub(super) is_foreign: bool,
    /// For a string, as far as it is known.
    pub(super) text: Option<Name>,
}

pub(super) struct Method {
    pub(super) key: Name,
    pub(super) parameters: Vec<Value>,
    pub(super) is_varargs: bool,
    pub(super) is_static: bool,
    /// These two are Kotlin's. An extension's first parameter is its receiver.
    pub(super) may_have_defaults: bool,
    pub(super) is_extension: bool,
    pub(super) result: Value,
}

#[derive(Default)]
pub(super) struct Members<'a> {
    pub(super) fields: FxHashMap<&'a str, (Name, Value)>,
    pub(super) methods: FxHashMap<&'a str, Vec<Method>>,
    /// The default constructor, or a record's canonical one, where it is not written.
    pub(super) implicit_constructor: Option<Name>,
}

pub(super) struct Signatures<'a> {
    pub(super) members: Vec<Members<'a>>,
    /// By method name, the types that declare it and do not inherit it. `None` if they are too many.
    pub(super) introducers: FxHashMap<&'a str, Option<Vec<TypeId>>>,
}

/// As [`Types`] is to the table of types.
pub(super) struct Program<'a> {
    pub(super) types: &'a Types<'a>,
    signatures: &'a Signatures<'a>,
}

impl Value {
    pub(super) fn of(ty: Type) -> Self {
        Self { ty: Some(ty), ..Self::default() }
    }

    pub(super) fn string(text: &str) -> Self {
        Self { text: Some(text.into()), ..Self::of(Type::Library(STRING.clone())) }
    }

    /// `variables` are the type parameters of the member in which it is written.
    pub(super) fn written(scope: &Scope, written: &TypeName, variables: &[TypeParameter]) -> Self {
        let erasure = |path| scope.outline().erasure(path, scope.types[scope.ty].place.class, variables);
        let bound = erasure(&written.path);
        Self {
            ty: Some(scope.resolve(bound.unwrap_or(&written.path))),
            dimensions: written.dimensions,
            element: written
                .element
                .as_deref()
                .and_then(|element| scope.resolve(erasure(element).unwrap_or(element)).own()),
            is_variable: bound.is_some(),
            ..Self::default()
        }
    }

    pub(super) fn own(&self) -> Option<TypeId> {
        self.ty.as_ref().filter(|_| self.dimensions == 0)?.own()
    }
}

impl<'a> Signatures<'a> {
    pub(super) fn new(table: &'a TypeTable<'a>) -> Self {
        let of_type = |id: TypeId| members(&Scope::new(&table.view(Questions::ignored()), id), &table.all[id]);
        let members: Vec<Members> = (0..table.all.len()).into_par_iter().map(of_type).collect();
        let introduced = |id: TypeId| {
            let (members, above) = (&members, &table.all[id].lineage[1..]);
            let is_new = move |name: &&&str| !above.iter().any(|it| members[*it].methods.contains_key(**name));
            members[id].methods.keys().filter(is_new).map(move |name| (*name, id))
        };
        let mut introducers: FxHashMap<&str, Option<Vec<TypeId>>> = FxHashMap::default();
        for (name, id) in (0..members.len()).into_par_iter().flat_map_iter(introduced).collect::<Vec<_>>() {
            let types = introducers.entry(name).or_insert(Some(Vec::new()));
            types.take_if(|types| types.len() == MOST_GUESSES);
            types.iter_mut().for_each(|types| types.push(id));
        }
        Self { members, introducers }
    }

    pub(super) fn view(&'a self, types: &'a Types<'a>) -> Program<'a> {
        Program { types, signatures: self }
    }
}

/// Overloads that are too many to weigh, which only generators write. They are sorted by key.
pub(super) fn are_crowded(overloads: &[Method]) -> bool {
    overloads.len() > MOST_OVERLOADS
}

impl<'a> Program<'a> {
    /// `None` if they are too many to guess among.
    pub(super) fn introducers(&self, method: &str) -> Option<&'a [TypeId]> {
        self.types.questions.note(|| Question::of_introducers(method));
        self.signatures.introducers.get(method).map_or(Some(&[]), Option::as_deref)
    }

    /// Those of the type and of each supertype that has any, nearest first.
    pub(super) fn overloads(&self, ty: TypeId, name: &str) -> impl Iterator<Item = (TypeId, &[Method])> {
        let lineage = &self.types[ty].lineage[..];
        let lineage = if name == CONSTRUCTOR { &lineage[..1] } else { lineage };
        lineage.iter().filter_map(move |id| Some((*id, &self[*id].methods.get(name)?[..])))
    }

    /// Declared or inherited, nearest first, but for the crowded ones.
    pub(super) fn methods(&self, ty: TypeId, name: &str) -> Vec<&Method> {
        let mut found = Vec::from_iter(self.overloads(ty, name).filter(|it| !are_crowded(it.1)).flat_map(|it| it.1));
        if found.len() > 1 {
            let mut seen = FxHashSet::with_capacity_and_hasher(found.len(), Default::default());
            found.retain(|method| seen.insert(&method.key));
        }
        found
    }

    pub(super) fn is_extension(&self, ty: TypeId, name: &str) -> bool {
        let is_among = |(_, overloads): (_, &[Method])| {
            are_crowded(overloads) && self.types[ty].source.language == Language::Kotlin
        };
        self.methods(ty, name).iter().any(|it| it.is_extension) || self.overloads(ty, name).any(is_among)
    }

    pub(super) fn field(&self, ty: TypeId, name: &str) -> Option<&(Name, Value)> {
        self.types[ty].lineage.iter().find_map(|id| self[*id].fields.get(name))
    }

    /// The bridges that the compiler would add: a generic method's key, and that of its override here.
    pub(super) fn generic_overrides(&self, ty: TypeId) -> Vec<(Name, Name)> {
        let mut aliases = Vec::new();
        for (name, overloads) in self[ty].methods.iter().filter(|(name, _)| **name != CONSTRUCTOR) {
            for above in self.types[ty].lineage[1..].iter().filter_map(|id| self[*id].methods.get(name)).flatten() {
                if are_crowded(overloads) && overloads.binary_search_by(|own| own.key.cmp(&above.key)).is_ok() {
                    continue;
                }
                let fits = |(general, own): (&Value, &Value)| general.is_variable || general.ty == own.ty;
                let overrides = |own: &&Method| {
                    own.parameters.len() == above.parameters.len()
                        && above.parameters.iter().zip(&own.parameters).all(fits)
                };
                aliases.extend(overloads.iter().find(overrides).map(|own| (above.key.clone(), own.key.clone())));
            }
        }
        aliases.retain(|(alias, key)| alias != key);
        aliases.sort_unstable();
        aliases
    }
}

impl<'a> Index<TypeId> for Program<'a> {
    type Output = Members<'a>;

    fn index(&self, id: TypeId) -> &Members<'a> {
        // The answer about a type covers its members.
        let _ = &self.types[id];
        &self.signatures.members[id]
    }
}

fn members<'a>(scope: &Scope, info: &TypeInfo<'a>) -> Members<'a> {
    let method = |key: Name, parameters: &[Parameter], variables: &[TypeParameter]| Method {
        key,
        parameters: parameters.iter().map(|parameter| Value::written(scope, &parameter.ty, variables)).collect(),
        is_varargs: parameters.last().is_some_and(|last| last.is_varargs),
        is_static: false,
        may_have_defaults: scope.is_kotlin(),
        is_extension: parameters.first().is_some_and(|first| first.name == "this"),
        result: Value::default(),
    };
    let mut members = Members::default();
    for member in &info.declaration.members {
        let is_inferred = member.ty.path.is_empty() || scope.is_kotlin() && member.ty.path == "void";
        let value =
            || if is_inferred { Value::default() } else { Value::written(scope, &member.ty, &member.type_parameters) };
        match member.kind {
            MemberKind::Field | MemberKind::EnumConstant => {
                let text = constants::of_field(scope, member).map(Name::from);
                members.fields.insert(&member.name, (member.key.as_str().into(), Value { text, ..value() }));
            }
            MemberKind::Method | MemberKind::Constructor => {
                // Most names have one method, and a list would start with room for four.
                members.methods.entry(&member.name).or_insert_with(|| Vec::with_capacity(1)).push(Method {
                    is_static: member.modifiers.is_static,
                    result: value(),
                    ..method(member.key.as_str().into(), &member.parameters, &member.type_parameters)
                })
            }
            MemberKind::Initializer => {}
        }
    }
    let components = &info.declaration.components;
    for component in components {
        let result = Value::written(scope, &component.ty, &[]);
        let accessor = Method { result, ..method(format!("{}()", component.name).into(), &[], &[]) };
        members.methods.entry(&component.name).or_default().push(accessor);
    }
    let key: Name = scope.outline().key(CONSTRUCTOR, components, info.place.class, &[]).into();
    let constructors = members.methods.entry(CONSTRUCTOR).or_insert_with(|| Vec::with_capacity(1));
    let is_missing = match info.declaration.kind {
        TypeKind::Class | TypeKind::Enum | TypeKind::Companion => constructors.is_empty(),
        TypeKind::Record => constructors.iter().all(|written| written.key != key),
        TypeKind::Interface | TypeKind::Annotation | TypeKind::File => false,
    };
    if is_missing {
        constructors.push(method(key.clone(), components, &[]));
        members.implicit_constructor = Some(key);
    }
    members.methods.values_mut().filter(|it| are_crowded(it)).for_each(|it| it.sort_by(|a, b| a.key.cmp(&b.key)));
    members
}
