//! The further places in which Kotlin looks for a name: companions, files' top-level code, and receivers.

use super::calls::Body;
use super::scope::Scope;
use super::signatures::Value;
use super::types::{TypeId, Types};
use crate::java::facts::ReferenceKind;
use crate::model::{capitalized, package_of, simple_name};

impl Types<'_> {
    pub(super) fn companion(&self, of: TypeId) -> Option<TypeId> {
        self[of].companion
    }
}

impl<'a> Scope<'a> {
    /// The classes whose functions and properties of this name need no qualifier in a Kotlin file.
    pub(super) fn kotlin_holders(&self, name: &str) -> Vec<TypeId> {
        let (types, outline) = (self.types, self.outline());
        let imported = types[self.ty].imports.of(name).filter_map(|import| match import.is_wildcard {
            true => Some(&*import.path),
            false => (simple_name(&import.path) == name).then(|| package_of(&import.path)),
        });
        let files = imported.chain([&*outline.package]).flat_map(|package| types.facades(package));
        types.enclosing(self.ty).filter_map(|it| types.companion(it)).chain(files.copied()).collect()
    }
}

impl<'a> Body<'a> {
    /// `receiver.name(…)`, where the receiver's class has no such method.
    pub(super) fn call_extension(&mut self, receiver: &Value, name: &str, arguments: &[Value]) -> Option<Value> {
        if let Some(companion) = receiver.own().and_then(|it| self.program.types.companion(it))
            && let Some(result) = self.call_own(companion, None, name, Some(arguments), ReferenceKind::Virtual)
        {
            return Some(result);
        }
        let arguments = Vec::from_iter([receiver].into_iter().chain(arguments).cloned());
        let extends = |ty: &TypeId| self.program.is_extension(*ty, name);
        let holders = Vec::from_iter(self.scope.in_sight(name).filter(extends));
        holders.into_iter().find_map(|ty| self.call_own(ty, None, name, Some(&arguments), ReferenceKind::Virtual))
    }

    /// Kotlin reads and writes Java's accessors as properties.
    pub(super) fn call_accessors(&mut self, of: TypeId, name: &str) -> Option<Value> {
        let names = [format!("get{}", capitalized(name)), name.to_owned()];
        names.iter().find_map(|name| self.call_own(of, None, name, Some(&[]), ReferenceKind::Virtual))
    }
}
