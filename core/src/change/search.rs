//! Searches of the sources for the members that a file concerns.

use super::Lead;
use super::usage::is_test_code;
use crate::java::Language;
use crate::java::lexer::{Kind, Lexer};
use crate::model::short_name;
use crate::repo::{ClassPlace, Sources};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A string in the code.
pub(super) struct Literal<'a> {
    pub(super) text: &'a str,
    pub(super) place: ClassPlace,
    pub(super) unit: usize,
    /// A `+` follows it.
    pub(super) goes_on: bool,
}

impl Lead {
    pub(super) fn new(sources: &Sources, place: ClassPlace, key: &str) -> Self {
        let class = sources.class(place).name.as_str().into();
        Self { file: place.file, class, key: key.into(), is_suspect: true, forces: false }
    }

    pub(super) fn to_members(sources: &Sources, place: ClassPlace) -> impl Iterator<Item = Self> {
        sources.class(place).units.iter().map(move |unit| Self::new(sources, place, &unit.key))
    }

    pub(super) fn forcing(self) -> Self {
        Self { forces: true, ..self }
    }

    pub(super) fn is_test_code(&self, sources: &Sources) -> bool {
        is_test_code(&sources.files[self.file].path, &sources.files[self.file].source)
    }

    pub(super) fn name(&self) -> String {
        short_name(&self.class, &self.key)
    }
}

impl Literal<'_> {
    pub(super) fn lead(&self, sources: &Sources) -> Lead {
        Lead::new(sources, self.place, &sources.class(self.place).units[self.unit].key)
    }
}

/// What `read` makes of every string, in the order of the files.
pub(super) fn in_strings<T: Send>(sources: &Sources, read: impl Fn(&Literal) -> Vec<T> + Sync) -> Vec<T> {
    let of_file = |file: usize| {
        let (source, mut found) = (&sources.files[file].source, Vec::new());
        let is_string = |kind| kind == Kind::Text || kind == Kind::Char && source.language == Language::Other;
        for (class, units) in source.classes.iter().map(|class| &class.units).enumerate() {
            for (unit, span) in
                units.iter().enumerate().flat_map(|(at, it)| it.spans.iter().map(move |span| (at, span)))
            {
                let mut lexer = Lexer::within(&source.bytes, *span);
                for token in std::iter::from_fn(|| lexer.quoted()).filter(|token| is_string(token.kind)) {
                    let text = String::from_utf8_lossy(token.span.of(&source.bytes));
                    let goes_on = source.bytes[token.span.end..].trim_ascii_start().starts_with(b"+");
                    let (text, place) = (text.trim_matches(['"', '\'']), ClassPlace { file, class });
                    found.extend(read(&Literal { text, place, unit, goes_on }));
                }
            }
        }
        found
    };
    let files = (0..sources.files.len()).into_par_iter().filter(|file| !sources.files[*file].is_resource());
    files.flat_map_iter(of_file).collect()
}

/// The members of a file whose code has one of these words.
pub(super) fn members_with(sources: &Sources, file: usize, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<Lead> {
    let source = &sources.files[file].source;
    let mut leads = Vec::new();
    for (class, units) in source.classes.iter().map(|class| &class.units).enumerate() {
        for unit in units {
            if unit.spans.iter().flat_map(|span| source.names_in(*span)).any(&is_wanted) {
                leads.push(Lead::new(sources, ClassPlace { file, class }, &unit.key));
            }
        }
    }
    leads
}

/// The words of a file's members, for many searches of one file.
pub(super) struct Words<'a> {
    sources: &'a Sources,
    /// By word, in the order of the file's classes and their units.
    units: FxHashMap<&'a [u8], Vec<(ClassPlace, usize)>>,
}

impl<'a> Words<'a> {
    pub(super) fn of(sources: &'a Sources, file: usize) -> Self {
        let (source, mut units) = (&sources.files[file].source, FxHashMap::<_, Vec<_>>::default());
        for (class, own) in source.classes.iter().map(|class| &class.units).enumerate() {
            for (at, unit) in own.iter().enumerate() {
                for word in unit.spans.iter().flat_map(|span| source.names_in(*span)) {
                    let (having, unit) = (units.entry(word).or_default(), (ClassPlace { file, class }, at));
                    having.extend((having.last() != Some(&unit)).then_some(unit));
                }
            }
        }
        Self { sources, units }
    }

    pub(super) fn members_with(&self, word: &str) -> Vec<Lead> {
        self.units.get(word.as_bytes()).into_iter().flatten().map(|it| self.lead(it)).collect()
    }

    /// Those that have any word.
    pub(super) fn any_members(&self) -> Vec<Lead> {
        FxHashSet::from_iter(self.units.values().flatten()).into_iter().map(|it| self.lead(it)).collect()
    }

    fn lead(&self, &(place, unit): &(ClassPlace, usize)) -> Lead {
        Lead::new(self.sources, place, &self.sources.class(place).units[unit].key)
    }
}
