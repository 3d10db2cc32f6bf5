//! A file's imports, found by name.

use crate::java::outline::{Import, Outline};
use crate::model::simple_name;

/// Those of one file, by their places in its outline.
pub(super) struct Imports<'a> {
    all: &'a [Import],
    /// The single ones, sorted by their last names.
    singles: Vec<(&'a str, usize)>,
    wildcards: Vec<usize>,
    pub(super) has_lombok: bool,
}

impl<'a> Imports<'a> {
    pub(super) fn new(Outline { imports: all, .. }: &'a Outline) -> Self {
        let (wildcards, singles): (Vec<_>, Vec<_>) = (0..all.len()).partition(|at| all[*at].is_wildcard);
        let mut singles = Vec::from_iter(singles.into_iter().map(|at| (simple_name(&all[at].path), at)));
        singles.sort_unstable();
        Self { all, singles, wildcards, has_lombok: all.iter().any(|import| import.path.starts_with("lombok")) }
    }

    fn singles(&self, name: &str) -> impl Iterator<Item = usize> {
        let from = self.singles.partition_point(|it| it.0 < name);
        self.singles[from..].iter().take_while(move |it| it.0 == name).map(|it| it.1)
    }

    pub(super) fn single(&self, name: &str) -> Option<&'a Import> {
        self.singles(name).next().map(|at| &self.all[at])
    }

    pub(super) fn wildcards(&self) -> impl Iterator<Item = &'a Import> {
        self.wildcards.iter().map(|at| &self.all[*at])
    }

    /// Those that may bring a name, in the order of the text.
    pub(super) fn of(&self, name: &str) -> impl Iterator<Item = &'a Import> + use<'a> {
        let (all, mut places) = (self.all, Vec::from_iter(self.singles(simple_name(name))));
        places.extend(&self.wildcards);
        places.sort_unstable();
        places.into_iter().map(move |at| &all[at])
    }
}
