//! The types and members of one source file, as the scanner finds them.

use super::facts::{Annotation, Modifiers};
use super::lexer::Span;
use crate::model::method_key;

/// In the value of an outline's annotation, it stands on both sides of the name of a constant.
pub const CONSTANT_MARK: char = '\u{2}';

#[derive(Debug, Default)]
pub struct Outline {
    pub package: String,
    pub imports: Vec<Import>,
    /// Top-level and member types, outer before inner. Local and anonymous classes are part of a member.
    pub types: Vec<TypeDecl>,
    /// If its braces are not, indentation has said where members end.
    pub is_balanced: bool,
    /// Types, or type arguments, nest too deep, and so some declarations are missing.
    pub is_too_deep: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Import {
    /// Without the `.*` of a wildcard.
    pub path: String,
    pub is_static: bool,
    pub is_wildcard: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TypeKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
    /// These two are Kotlin's. The first holds a file's top-level functions and properties.
    File,
    Companion,
}

#[derive(Debug, Default)]
pub struct TypeDecl {
    /// `Outer$Inner`, without the package.
    pub name: String,
    pub kind: TypeKind,
    pub outer: Option<usize>,
    pub modifiers: Modifiers,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<TypeName>,
    pub interfaces: Vec<TypeName>,
    /// A record's components.
    pub components: Vec<Parameter>,
    /// From the first modifier up to the opening brace.
    pub header: Span,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Method,
    Constructor,
    Field,
    EnumConstant,
    Initializer,
}

#[derive(Debug)]
pub struct Member {
    pub kind: MemberKind,
    pub name: String,
    /// The member's key, with erased parameter types. Empty for an initializer block.
    pub key: String,
    pub modifiers: Modifiers,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Parameter>,
    /// A field's type or a method's result.
    pub ty: TypeName,
    /// From the first modifier to the last brace or semicolon.
    pub span: Span,
    /// The modifiers and type that a field shares with an earlier one, as in `int a, b`.
    pub shared: Option<Span>,
    /// The block, the initializer's expression, or an enum constant's arguments and body.
    pub body: Option<Span>,
    /// A constructor that calls `this(…)`.
    pub delegates: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: TypeName,
    pub is_varargs: bool,
    pub annotations: Vec<Annotation>,
}

#[derive(Debug)]
pub struct TypeParameter {
    pub name: String,
    /// The first bound, which is what erasure keeps.
    pub bound: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeName {
    /// As written, such as `Map.Entry`.
    pub path: String,
    pub dimensions: u8,
    /// The last type argument: what a list, a map or an optional gives back.
    pub element: Option<String>,
    /// The names in its type arguments, at any depth.
    pub arguments: Vec<String>,
}

impl Member {
    /// A method's key is left to be filled in.
    pub(super) fn new(kind: MemberKind, name: String, span: Span) -> Self {
        let has_plain_key = matches!(kind, MemberKind::Field | MemberKind::EnumConstant);
        let (modifiers, annotations, type_parameters, parameters, ty, shared, body, delegates) = Default::default();
        let key = if has_plain_key { name.clone() } else { String::new() };
        Self { kind, name, key, modifiers, annotations, type_parameters, parameters, ty, span, shared, body, delegates }
    }
}

impl TypeName {
    pub fn plain(path: impl Into<String>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}

impl Outline {
    pub fn qualified(&self, ty: &TypeDecl) -> String {
        if self.package.is_empty() { ty.name.clone() } else { format!("{}.{}", self.package, ty.name) }
    }

    /// A type and those around it, innermost first.
    pub fn enclosing(&self, ty: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(ty), |&inner| self.types[inner].outer)
    }

    /// The key of a method of `ty` that declares the type parameters `own`.
    pub fn key(&self, name: &str, parameters: &[Parameter], ty: usize, own: &[TypeParameter]) -> String {
        let erased = parameters.iter().map(|Parameter { ty: written, .. }| {
            (self.erasure(&written.path, ty, own).unwrap_or(&written.path), written.dimensions.into())
        });
        method_key(name, erased)
    }

    /// What a type variable erases to inside a member, or `None` when `path` is no type variable there.
    pub fn erasure<'a>(&'a self, path: &str, ty: usize, own: &'a [TypeParameter]) -> Option<&'a str> {
        /// Ends a cycle of bounds in a file that did not compile.
        const LONGEST_CHAIN: usize = 32;
        let scopes = || std::iter::once(own).chain(self.enclosing(ty).map(|outer| &*self.types[outer].type_parameters));
        // A bound means what it meant where it was written, even if an inner scope has a variable of that name.
        let find = |name: &str, first_scope: usize| {
            let mut visible = scopes().enumerate().skip(first_scope);
            visible.find_map(|(scope, all)| Some((scope, all.iter().find(|variable| variable.name == name)?)))
        };
        let chain = std::iter::successors(find(path, 0), |(scope, variable)| find(variable.bound.as_deref()?, *scope));
        Some(chain.take(LONGEST_CHAIN).last()?.1.bound.as_deref().unwrap_or("Object"))
    }
}
