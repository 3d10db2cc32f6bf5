//! What a name means at one place in the sources.

use super::types::{Type, TypeId, Types};
use crate::graph::frameworks;
use crate::java::facts::is_of_the_jdk;
use crate::java::outline::Outline;
use crate::java::{Language, body::is_primitive};
use crate::model::Name;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The names that the body of one type sees.
pub(super) struct Scope<'a> {
    pub(super) types: &'a Types<'a>,
    pub(super) ty: TypeId,
    known: RefCell<FxHashMap<String, Type>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(types: &'a Types<'a>, ty: TypeId) -> Self {
        Self { types, ty, known: RefCell::default() }
    }

    pub(super) fn outline(&self) -> &'a Outline {
        &self.types[self.ty].source.outline
    }

    /// The types whose members need no qualifier here: those around, and then those of static imports.
    pub(super) fn in_sight(&self, name: &str) -> impl Iterator<Item = TypeId> {
        let types = self.types;
        let in_kotlin = if self.is_kotlin() { self.kotlin_holders(name) } else { Vec::new() };
        let imported = std::iter::once_with(move || self.static_imports(name)).flatten();
        types.enclosing(self.ty).chain(imported.filter_map(|path| types.qualified(path))).chain(in_kotlin)
    }

    pub(super) fn is_kotlin(&self) -> bool {
        self.types[self.ty].source.language == Language::Kotlin
    }

    pub(super) fn static_imports<'n>(&self, name: &'n str) -> impl Iterator<Item = &'a str> + use<'a, 'n> {
        self.types[self.ty].imports.of(name).filter(|import| import.is_static).filter_map(move |import| {
            match import.is_wildcard {
                true => Some(import.path.as_str()),
                false => import.path.strip_suffix(name)?.strip_suffix('.'),
            }
        })
    }

    /// The classes in a written type, as a signature has them.
    pub(super) fn classes_in<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Vec<Name> {
        let classes = names.into_iter().filter(|name| !name.is_empty() && !is_primitive(name));
        classes.map(|name| self.types.name(&self.resolve(name))).filter(|class| !is_of_the_jdk(class)).collect()
    }

    pub(super) fn resolve(&self, path: &str) -> Type {
        if let Some(known) = self.known.borrow().get(path) {
            return known.clone();
        }
        let found = match path.rsplit_once('.') {
            None => self.simple(path),
            Some((outer, name)) => match (self.types.qualified(path), self.resolve(outer)) {
                (Some(own), _) => Type::Own(own),
                (None, Type::Own(outer)) => {
                    self.types.member_type(outer, name).map_or(Type::Library(path.into()), Type::Own)
                }
                (None, Type::Library(_)) if !outer.starts_with(char::is_uppercase) => Type::Library(path.into()),
                (None, Type::Library(outer)) => Type::Library(format!("{outer}.{name}").into()),
            },
        };
        self.known.borrow_mut().insert(path.to_owned(), found.clone());
        found
    }

    fn simple(&self, name: &str) -> Type {
        let (types, outline) = (self.types, self.outline());
        if is_primitive(name) {
            return Type::Library(name.into());
        }
        if let Some(member) = types.enclosing(self.ty).find_map(|around| types.member_type(around, name)) {
            return Type::Own(member);
        }
        let imports = &types[self.ty].imports;
        if let Some(import) = imports.single(name) {
            return types.qualified(&import.path).map_or_else(|| Type::Library(import.path.as_str().into()), Type::Own);
        }
        let packages = imports.wildcards().map(|import| &import.path);
        let candidates = std::iter::once(&outline.package).chain(packages).map(|package| [package, ".", name].concat());
        let found = |path: String| match types.qualified(path.trim_start_matches('.')) {
            Some(own) => Some(Type::Own(own)),
            None => frameworks::is_known(&path).then(|| Type::Library(path.into())),
        };
        candidates.into_iter().find_map(found).unwrap_or_else(|| Type::Library(["java.lang.", name].concat().into()))
    }
}
