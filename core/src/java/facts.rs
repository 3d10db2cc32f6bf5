//! What a class declares and refers to. Class files and source outlines are both read into this form.

use crate::model::Name;
use serde::{Deserialize, Serialize};

pub const CLASS_LITERAL: &str = ".class";
/// Stands for a part of a string that is only known at run time, as in the JVM's own recipes for `+`.
pub const UNKNOWN_PART: char = '\u{1}';
/// In bytes. A longer string is data, and names nothing.
pub const LONGEST_TEXT: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers {
    pub is_public: bool,
    pub is_private: bool,
    pub is_static: bool,
    pub is_final: bool,
    pub is_abstract: bool,
    /// Kotlin's. Only the sources show it.
    pub is_inline: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    pub name: String,
    /// Element names with their values as text. An array gives one entry per item, a class ends in `.class`, and a
    /// constant of an enum is its name.
    pub values: Vec<(String, String)>,
}

impl Annotation {
    pub fn values_of<'a>(&'a self, element: &'a str) -> impl Iterator<Item = &'a str> {
        self.values.iter().filter(move |(name, _)| name == element).map(|(_, value)| value.as_str())
    }

    pub fn classes_of<'a>(&'a self, element: &'a str) -> impl Iterator<Item = &'a str> {
        self.values_of(element).filter_map(|value| value.strip_suffix(CLASS_LITERAL))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClassFacts {
    pub name: Name,
    /// The name of the file that it was compiled from, without a folder.
    pub source_file: Option<String>,
    pub modifiers: Modifiers,
    pub is_interface: bool,
    /// A local or anonymous class, or one that the compiler made.
    pub is_local: bool,
    pub outer: Option<Name>,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// Those of its supertypes, as in [`Signature::types`].
    pub type_arguments: Vec<Name>,
    pub annotations: Vec<Annotation>,
    pub members: Vec<MemberFacts>,
    /// Other keys under which a member is called: a bridge's, or a constructor's with its hidden parameters.
    pub aliases: Vec<(Name, Name)>,
    /// Compiled code that a member holds, as `Class` or `Class#key`, with that member's key.
    pub folded: Vec<(String, Name)>,
}

impl ClassFacts {
    pub fn supertypes(&self) -> impl Iterator<Item = &Name> {
        self.superclass.iter().chain(&self.interfaces)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MemberFacts {
    pub key: Name,
    pub modifiers: Modifiers,
    pub is_synthetic: bool,
    pub returns_value: bool,
    /// Those of its parameters too.
    pub annotations: Vec<Annotation>,
    pub signature: Signature,
    /// In code order.
    pub references: Vec<Reference>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// The classes in a field's type or a method's result, type arguments too, but none of the JDK's.
    pub types: Vec<Name>,
    /// Those that have such classes or annotations.
    pub parameters: Vec<Parameter>,
    /// The string with which a field is initialized.
    pub text: Option<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub types: Vec<Name>,
    pub annotations: Vec<String>,
}

pub fn is_of_the_jdk(class: &str) -> bool {
    class.starts_with("java.") || class.starts_with("java/")
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reference {
    pub kind: ReferenceKind,
    pub class: Name,
    pub key: Name,
}

impl Reference {
    /// `None` for a string that says nothing.
    pub fn to_text(text: &str) -> Option<Self> {
        let is_telling = text.len() <= LONGEST_TEXT && text.chars().any(|letter| letter != UNKNOWN_PART);
        is_telling.then(|| Self { kind: ReferenceKind::Text, class: Name::default(), key: text.into() })
    }

    pub fn text(&self) -> Option<&str> {
        (self.kind == ReferenceKind::Text).then_some(&self.key)
    }

    pub fn is_call(&self) -> bool {
        matches!(self.kind, ReferenceKind::Virtual | ReferenceKind::Exact)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ReferenceKind {
    /// A call whose target depends on the receiver.
    Virtual,
    /// A call of a static method, a constructor or a `super` method.
    Exact,
    Field,
    /// A class literal, a cast or an `instanceof`.
    Type,
    /// A string, with all that `+` joins to it. It is the key, and there is no class.
    Text,
    /// An anonymous class inside the member overrides this method.
    Implements,
    /// Stands for those in code that nests too deep to be read.
    Unread,
}
