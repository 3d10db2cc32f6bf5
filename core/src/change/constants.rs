//! The compiler copies a constant's value into its readers, so no class file shows who they are.

use super::Lead;
use super::search::Words;
use crate::java::body::is_primitive;
use crate::model::{Name, simple_name};
use crate::repo::{ClassPlace, Sources};
use once_cell::unsync::OnceCell;
use rustc_hash::{FxHashMap, FxHashSet};

/// It remembers what it has read, since generated code has thousands of constants that name each other.
pub(super) struct Constants<'a> {
    sources: &'a Sources,
    /// By class, those of its fields that are copied.
    inlined: FxHashMap<Name, FxHashSet<&'a str>>,
    /// By the simple name of a type, those of the types that extend it.
    subtypes: OnceCell<FxHashMap<&'a str, Vec<&'a str>>>,
    /// By class, its name and those of all that inherit from it, and the files that may have one of these.
    owners: FxHashMap<Name, (FxHashSet<&'a [u8]>, Vec<usize>)>,
    /// By a constant's name, the files that may have it.
    names: FxHashMap<Name, Vec<usize>>,
    /// By file, all of its words, and those of its members.
    files: FxHashMap<usize, (FxHashSet<&'a [u8]>, Words<'a>)>,
}

impl<'a> Constants<'a> {
    pub(super) fn new(sources: &'a Sources) -> Self {
        let (inlined, subtypes, owners, names, files) = Default::default();
        Self { sources, inlined, subtypes, owners, names, files }
    }

    /// The member, and if it is a constant, its readers.
    pub(super) fn with_readers(&mut self, lead: Lead) -> Vec<Lead> {
        let readers = self.readers(vec![(lead.class.clone(), lead.key.clone())]);
        [lead].into_iter().chain(readers.into_iter().map(|(reader, _)| reader)).collect()
    }

    /// Of those members that are constants, and of the constants among those readers. Each has the constant's name.
    pub(super) fn readers(&mut self, mut members: Vec<(Name, Name)>) -> Vec<(Lead, Name)> {
        let (sources, mut found) = (self.sources, Vec::new());
        let mut seen: FxHashSet<(Name, Name)> = members.iter().cloned().collect();
        while let Some((owner, name)) = members.pop() {
            if !self.inlined.entry(owner.clone()).or_insert_with(|| inlined(sources, &owner)).contains(&*name) {
                continue;
            }
            for reader in self.direct_readers(&owner, &name) {
                if reader.key != name && seen.insert((reader.class.clone(), reader.key.clone())) {
                    members.push((reader.class.clone(), reader.key.clone()));
                    found.push((reader, name.clone()));
                }
            }
        }
        found
    }

    /// The members that have its name, in the files that also name its class. Kotlin's need not name it, since a
    /// constant may stand outside any class, or in a companion object.
    fn direct_readers(&mut self, owner: &Name, name: &Name) -> Vec<Lead> {
        let Self { sources, subtypes, owners, names, files, .. } = self;
        let (types, with_owner) = owners.entry(owner.clone()).or_insert_with(|| {
            let subtypes = subtypes.get_or_init(|| by_supertype(sources));
            let own = sources.declarations(owner).first().map(|place| simple_name(&sources.class(*place).name));
            let (mut all, mut seen) = (Vec::from_iter(own), FxHashSet::from_iter(own));
            let mut at = 0;
            while let Some(name) = all.get(at).copied() {
                all.extend(subtypes.get(name).into_iter().flatten().filter(|it| seen.insert(**it)));
                at += 1;
            }
            (all.iter().map(|it| it.as_bytes()).collect(), sources.may_mention(&all))
        });
        let with_name = names.entry(name.clone()).or_insert_with(|| sources.may_mention(&[name]));
        let is_kotlin = sources.declarations(owner).iter().any(|place| sources.is_in_kotlin(*place));
        let (few, many) = match (&*with_name, &*with_owner) {
            (with_name, _) if is_kotlin => (with_name, with_name),
            (with_name, with_owner) if with_name.len() < with_owner.len() => (with_name, with_owner),
            (with_name, with_owner) => (with_owner, with_name),
        };
        let mut readers = Vec::new();
        for &file in few.iter().filter(|file| many.binary_search(file).is_ok()) {
            let (all, words) = files
                .entry(file)
                .or_insert_with(|| (sources.files[file].source.names().collect(), Words::of(sources, file)));
            readers
                .extend((is_kotlin || !all.is_disjoint(types)).then(|| words.members_with(name)).into_iter().flatten());
        }
        readers
    }
}

fn by_supertype(sources: &Sources) -> FxHashMap<&str, Vec<&str>> {
    let mut subtypes: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for ty in sources.files.iter().flat_map(|file| &file.source.outline.types) {
        for above in ty.superclass.iter().chain(&ty.interfaces) {
            subtypes.entry(simple_name(&above.path)).or_default().push(simple_name(&ty.name));
        }
    }
    subtypes
}

fn inlined<'a>(sources: &'a Sources, class: &str) -> FxHashSet<&'a str> {
    let of_place = |place: &'a ClassPlace| {
        let declaration = sources.files[place.file].source.outline.types.get(place.class);
        declaration.into_iter().flat_map(|ty| &ty.members).filter(|field| {
            let is_plain = is_primitive(&field.ty.path) || simple_name(&field.ty.path) == "String";
            let is_constant = || sources.class(*place).unit(&field.key).is_some_and(|unit| unit.is_constant);
            // Kotlin's say that they are constants, and need not give a type.
            (sources.is_in_kotlin(*place) || is_plain && field.ty.dimensions == 0) && is_constant()
        })
    };
    sources.declarations(class).iter().flat_map(of_place).map(|field| &*field.key).collect()
}
