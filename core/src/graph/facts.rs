//! What the linked graph keeps of each class and member, for the code that adds a framework's edges and tests.

use super::{ClassId, Graph, NodeId, Origin};
use crate::java::facts::{Annotation, CLASS_LITERAL, Reference};
use crate::model::{CONSTRUCTOR, Name, member_name};
use crate::repo::Sources;

impl Graph {
    /// One of the project's, and of no library.
    pub(super) fn own_class(&self, name: &str) -> Option<ClassId> {
        self.class_named(name).filter(|class| self[*class].origin != Origin::Library)
    }

    /// The project's classes that an annotation names, each with its element.
    pub(super) fn classes_in<'a>(&self, annotation: &'a Annotation) -> impl Iterator<Item = (&'a str, ClassId)> {
        let values = annotation.values.iter();
        values.filter_map(|(element, value)| Some((&**element, self.own_class(value.strip_suffix(CLASS_LITERAL)?)?)))
    }

    pub(super) fn constructors(&self, class: ClassId) -> impl Iterator<Item = NodeId> {
        self[class].members.iter().copied().filter(|it| member_name(&self[*it].key) == CONSTRUCTOR)
    }

    /// Those in a field's type or a method's result.
    pub(super) fn types(&self, member: NodeId) -> &[Name] {
        self[member].signature.as_ref().map_or(&[], |it| &it.types)
    }

    pub(super) fn body(&self, member: NodeId) -> &[Reference] {
        self.bodies.get(member.index()).map_or(&[], Vec::as_slice)
    }

    pub fn is_in_kotlin(&self, class: ClassId, sources: &Sources) -> bool {
        self[class].place.is_some_and(|it| sources.is_in_kotlin(it))
    }
}
