//! One version of one source file, with everything that is read from it.

use super::kotlin;
use super::lexer::{Kind, Lexer, Span};
use super::outline::Outline;
use super::scanner::{Detail, scan};
use super::unit_words::UnitWords;
use super::units::Class;
use super::words::Word;
use once_cell::sync::OnceCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Java,
    Kotlin,
    /// Groovy, Scala, or Kotlin whose brackets do not pair up: not outlined, so the whole file has one history.
    Other,
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1 {
            "java" => Some(Self::Java),
            "kt" => Some(Self::Kotlin),
            "groovy" | "scala" => Some(Self::Other),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Source {
    /// Those of a Kotlin file are masked for the lexer.
    pub bytes: Vec<u8>,
    pub language: Language,
    pub outline: Outline,
    /// Unless the language is another, one per type of the outline, in the same order.
    pub classes: Vec<Class>,
    // Lazy, since mining needs none of them.
    words: OnceCell<UnitWords>,
    digest: OnceCell<u64>,
}

impl Source {
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        Self::read(path, bytes, Detail::All)
    }

    /// The names in a part of the code. Outside Java, a string's templates are code too.
    pub fn names_in(&self, span: Span) -> impl Iterator<Item = &[u8]> {
        Lexer::within(&self.bytes, span).flat_map(|token| {
            let text = token.span.of(&self.bytes);
            let is_template = token.kind == Kind::Text && self.language != Language::Java && text.contains(&b'$');
            let is_gap =
                move |byte: &u8| is_template && byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_';
            (is_template || token.kind == Kind::Word).then(|| text.split(is_gap)).into_iter().flatten()
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.names_in(Span { start: 0, end: self.bytes.len() })
    }

    /// An earlier version, which is only compared. Its outline lacks imports, and members' names, types and annotations.
    pub fn past(path: &str, bytes: Vec<u8>) -> Self {
        Self::read(path, bytes, Detail::Units)
    }

    fn read(path: &str, bytes: Vec<u8>, detail: Detail) -> Self {
        let file_name = path.rsplit('/').next().unwrap_or(path);
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let (language, bytes, mut outline) = match Language::of(path) {
            Some(Language::Java) => {
                let outline = scan(&bytes, stem, detail);
                (Language::Java, bytes, outline)
            }
            Some(Language::Kotlin) => {
                let masked = kotlin::masked(&bytes);
                match kotlin::scan(&masked, &bytes, stem) {
                    outline if outline.is_balanced => (Language::Kotlin, masked, outline),
                    _ => (Language::Other, masked, Outline::default()),
                }
            }
            _ => (Language::Other, bytes, Outline::default()),
        };
        if detail == Detail::All {
            outline.types.iter_mut().for_each(|ty| ty.members.shrink_to_fit());
            outline.types.shrink_to_fit();
        }
        let classes = match language {
            Language::Other => vec![Class::whole_file(stem.to_owned(), bytes.len())],
            _ => (0..outline.types.len()).map(|ty| Class::of(&outline, ty)).collect(),
        };
        Self { bytes, language, outline, classes, words: OnceCell::new(), digest: OnceCell::new() }
    }

    /// The words of a unit's own text: sorted, with repeats.
    pub fn words(&self, class: usize, unit: usize) -> &[Word] {
        self.all_words().of(class, unit)
    }

    pub(crate) fn all_words(&self) -> &UnitWords {
        self.words.get_or_init(|| UnitWords::new(&self.bytes, &self.classes))
    }

    /// Takes what [`Self::all_words`] once gave for the same file.
    pub(crate) fn restore_words(&self, words: UnitWords) {
        self.words.get_or_init(|| words);
    }

    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| xxhash_rust::xxh3::xxh3_64(&self.bytes))
    }

    /// Counted from 1.
    pub fn line_of(&self, at: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.bytes[..at]).count() + 1
    }
}
