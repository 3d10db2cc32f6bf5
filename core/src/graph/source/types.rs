//! The types that the sources declare.

use super::imports::Imports;
use super::questions::{Question, Questions};
use crate::java::Source;
use crate::java::outline::{Member, MemberKind, TypeDecl, TypeKind};
use crate::model::{Name, simple_name};
use crate::repo::ClassPlace;
use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;
use std::ops::{Index, Range};
use std::sync::Arc;

pub(super) type TypeId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Own(TypeId),
    /// With its package where an import gives it. A primitive is one too.
    Library(Name),
}

pub(super) struct TypeInfo<'a> {
    pub(super) name: Name,
    pub(super) place: ClassPlace,
    pub(super) source: &'a Source,
    pub(super) declaration: &'a TypeDecl,
    pub(super) outer: Option<TypeId>,
    /// The superclass first, if one is written.
    pub(super) supertypes: Vec<Type>,
    /// Itself and its supertypes in the sources, nearest first.
    pub(super) lineage: Vec<TypeId>,
    /// Of those with one name, the first.
    pub(super) member_types: FxHashMap<&'a str, TypeId>,
    /// Kotlin's.
    pub(super) companion: Option<TypeId>,
    pub(super) imports: Arc<Imports<'a>>,
    /// It stands for this type in any version of the project, as the number cannot.
    pub(super) question: Question,
    /// Their places among the members, by name.
    fields: OnceCell<Vec<usize>>,
}

/// All types of the sources.
pub(super) struct TypeTable<'a> {
    pub(super) all: Vec<TypeInfo<'a>>,
    /// The types of each file that has any.
    pub(super) files: Vec<Range<TypeId>>,
    by_name: FxHashMap<&'a str, TypeId>,
    /// By package, the classes of Kotlin's top-level code.
    pub(super) facades: FxHashMap<&'a str, Vec<TypeId>>,
}

/// The only way from a file's code to the table, so that all that the file depends on is noted.
pub(super) struct Types<'a> {
    table: &'a TypeTable<'a>,
    pub(super) questions: Questions,
}

impl<'a> TypeTable<'a> {
    pub(super) fn without_supertypes(files: impl Iterator<Item = (usize, &'a Source)>) -> Self {
        let (all, by_name, facades) = Default::default();
        let (mut types, mut namesakes) = (Self { all, files: Vec::new(), by_name, facades }, FxHashMap::default());
        for (file, source) in files.filter(|(_, source)| !source.outline.types.is_empty()) {
            let (first, imports) = (types.all.len(), Arc::new(Imports::new(&source.outline)));
            for (class, declaration) in source.outline.types.iter().enumerate() {
                let (id, name) = (first + class, source.classes[class].name.as_str());
                let outer = declaration.outer.map(|outer| first + outer);
                if let Some(outer) = outer.map(|outer| &mut types.all[outer]) {
                    outer.member_types.entry(simple_name(name)).or_insert(id);
                    outer.companion = outer.companion.or((declaration.kind == TypeKind::Companion).then_some(id));
                }
                let is_first = *types.by_name.entry(name).or_insert(id) == id;
                let earlier = if is_first { 0 } else { *namesakes.entry(name).and_modify(|it| *it += 1).or_insert(1) };
                if declaration.kind == TypeKind::File {
                    types.facades.entry(&source.outline.package).or_default().push(id);
                }
                types.all.push(TypeInfo {
                    name: name.into(),
                    place: ClassPlace { file, class },
                    source,
                    declaration,
                    outer,
                    supertypes: Vec::new(),
                    lineage: vec![id],
                    member_types: FxHashMap::default(),
                    companion: None,
                    imports: imports.clone(),
                    question: Question::of_type(name, earlier),
                    fields: OnceCell::new(),
                });
            }
            types.files.push(first..types.all.len());
        }
        types
    }

    pub(super) fn view(&'a self, questions: Questions) -> Types<'a> {
        Types { table: self, questions }
    }
}

impl<'a> TypeInfo<'a> {
    pub(super) fn field(&self, name: &str) -> Option<&'a Member> {
        let members = &self.declaration.members;
        let fields = self.fields.get_or_init(|| {
            let mut fields = Vec::from_iter((0..members.len()).filter(|at| members[*at].kind == MemberKind::Field));
            fields.sort_by_key(|at| &members[*at].name);
            fields
        });
        let first = fields.get(fields.partition_point(|at| *members[*at].name < *name))?;
        Some(&members[*first]).filter(|field| field.name == name)
    }
}

impl<'a> Types<'a> {
    pub(super) fn name(&self, ty: &Type) -> Name {
        match ty {
            Type::Own(id) => self[*id].name.clone(),
            Type::Library(name) => name.clone(),
        }
    }

    pub(super) fn simple_name<'t>(&'t self, ty: &'t Type) -> &'t str {
        simple_name(match ty {
            Type::Own(id) => &self[*id].name,
            Type::Library(name) => name,
        })
    }

    pub(super) fn member_type(&self, of: TypeId, name: &str) -> Option<TypeId> {
        self[of].lineage.iter().find_map(|id| self[*id].member_types.get(name).copied())
    }

    pub(super) fn facades(&self, package: &str) -> &'a [TypeId] {
        self.questions.note(|| Question::of_facades(package));
        self.table.facades.get(package).map_or(&[], Vec::as_slice)
    }

    /// A name with its package, such as `a.b.Outer.Inner`.
    pub(super) fn qualified(&self, path: &str) -> Option<TypeId> {
        self.questions.note(|| Question::of_type(path, 0));
        self.table.by_name.get(path).copied().or_else(|| {
            let (outer, name) =
                path.rsplit_once('.').filter(|(outer, _)| simple_name(outer).starts_with(char::is_uppercase))?;
            self.member_type(self.qualified(outer)?, name)
        })
    }

    pub(super) fn enclosing(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(id), |id| self[*id].outer)
    }
}

impl<'a> Index<TypeId> for Types<'a> {
    type Output = TypeInfo<'a>;

    fn index(&self, id: TypeId) -> &TypeInfo<'a> {
        let info = &self.table.all[id];
        self.questions.note(|| info.question);
        info
    }
}

impl Type {
    pub(super) fn own(&self) -> Option<TypeId> {
        if let Self::Own(id) = self { Some(*id) } else { None }
    }
}
