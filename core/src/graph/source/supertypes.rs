//! Completes the table of types with what each of them extends.

use super::questions::Questions;
use super::scope::Scope;
use super::types::{Type, TypeId, TypeTable};
use crate::java::Source;
use crate::model::limits::SUPERTYPES;
use rayon::prelude::*;

impl<'a> TypeTable<'a> {
    /// Each file comes with the number that the places of its classes get.
    pub(super) fn new(files: impl Iterator<Item = (usize, &'a Source)>) -> Self {
        let mut types = Self::without_supertypes(files);
        // Twice, since a supertype may be a member type that the enclosing class inherits.
        types.resolve_supertypes();
        types.resolve_supertypes();
        types
    }

    fn resolve_supertypes(&mut self) {
        let resolve = |id: TypeId| -> Vec<Type> {
            let types = self.view(Questions::ignored());
            let (declaration, scope) = (types[id].declaration, Scope::new(&types, id));
            declaration.superclass.iter().chain(&declaration.interfaces).map(|ty| scope.resolve(&ty.path)).collect()
        };
        let supertypes: Vec<_> = (0..self.all.len()).into_par_iter().map(resolve).collect();
        self.all.par_iter_mut().enumerate().for_each(|(id, info)| {
            info.supertypes.clone_from(&supertypes[id]);
            info.lineage.truncate(1);
            let mut at = 0;
            while let Some(&next) = info.lineage.get(at) {
                for own in supertypes[next].iter().filter_map(Type::own) {
                    if info.lineage.len() <= SUPERTYPES && !info.lineage.contains(&own) {
                        info.lineage.push(own);
                    }
                }
                at += 1;
            }
        });
    }
}
