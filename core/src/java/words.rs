//! The words of code: identifiers and their parts, and the words of strings, annotations and comments.

use super::lexer::Span;
use xxhash_rust::xxh3::xxh3_64;

/// A hash of the lower-case word.
pub type Word = u64;

/// Sorted, with repeats.
pub fn of_code(bytes: &[u8], spans: &[Span]) -> Vec<Word> {
    let mut words = Vec::new();
    for span in spans {
        split(span.of(bytes), &mut |word| words.push(hash(word)));
    }
    words.sort_unstable();
    words
}

/// Sorted, each once.
pub fn of_name(name: &str) -> Vec<Word> {
    let mut words = of_code(name.as_bytes(), &[Span { start: 0, end: name.len() }]);
    words.dedup();
    words
}

/// They say nothing of what code is about, however few tests have them. `null`, `true` and `false` are values, and do.
#[rustfmt::skip]
pub(super) fn is_keyword(word: &[u8]) -> bool {
    matches!(
        word,
        b"abstract" | b"assert" | b"boolean" | b"break" | b"byte" | b"case" | b"catch" | b"char" | b"class" | b"const"
        | b"continue" | b"default" | b"do" | b"double" | b"else" | b"enum" | b"extends" | b"final"
        | b"finally" | b"float" | b"for" | b"goto" | b"if" | b"implements" | b"import" | b"instanceof" | b"int"
        | b"interface" | b"long" | b"native" | b"new" | b"package" | b"private" | b"protected" | b"public"
        | b"return" | b"short" | b"static" | b"strictfp" | b"super" | b"switch" | b"synchronized" | b"this" | b"throw"
        | b"throws" | b"transient" | b"try" | b"var" | b"void" | b"volatile" | b"while" | b"yield"
    )
}

/// Gives each identifier, then its parts if it has several: `parseXMLTag`, `parse`, `XML`, `Tag`.
pub fn split<'a>(text: &'a [u8], found: &mut impl FnMut(&'a [u8])) {
    for whole in text.split(|byte| !(byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..))) {
        if whole.len() < 2 || is_keyword(whole) {
            continue;
        }
        found(whole);
        let mut start = 0;
        for at in 1..=whole.len() {
            if at == whole.len() || starts_part(whole, at) {
                if (2..whole.len()).contains(&(at - start)) {
                    found(&whole[start..at]);
                }
                start = at;
            }
        }
    }
}

/// The parts of the identifiers alone, however short.
pub fn parts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !(byte.is_ascii_alphanumeric() || *byte >= 0x80)).flat_map(|whole| {
        let mut start = 0;
        let ends = (1..=whole.len()).filter(|at| *at == whole.len() || starts_part(whole, *at));
        ends.map(move |end| &whole[std::mem::replace(&mut start, end)..end])
    })
}

#[inline]
fn starts_part(word: &[u8], at: usize) -> bool {
    let (before, here) = (word[at - 1], word[at]);
    before == b'_'
        || here == b'_'
        || before.is_ascii_digit() != here.is_ascii_digit()
        || here.is_ascii_uppercase()
            && (!before.is_ascii_uppercase() || word.get(at + 1).is_some_and(u8::is_ascii_lowercase))
}

/// Ignores letter case and a plural `s`.
pub fn hash(word: &[u8]) -> Word {
    let stem = match word {
        [stem @ .., b's' | b'S'] if stem.len() >= 3 => stem,
        _ => word,
    };
    let mut lower = [0; 64];
    let length = stem.len().min(lower.len());
    if !stem.iter().any(u8::is_ascii_uppercase) {
        return xxh3_64(&stem[..length]);
    }
    lower[..length].copy_from_slice(&stem[..length]);
    lower.make_ascii_lowercase();
    xxh3_64(&lower[..length])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_at_case_digits_and_underscores() {
        let mut words = Vec::new();
        split(b"parseXMLTag(\"MAX_SIZE utf8\", x)", &mut |word| words.push(String::from_utf8_lossy(word)));
        assert_eq!(words, ["parseXMLTag", "parse", "XML", "Tag", "MAX_SIZE", "MAX", "SIZE", "utf8", "utf"]);
    }

    #[test]
    fn keywords_are_no_words_but_the_parts_of_a_name_are() {
        let mut words = Vec::new();
        split(b"public int f() { return newCart; }", &mut |word| words.push(String::from_utf8_lossy(word)));
        assert_eq!(words, ["newCart", "new", "Cart"]);
    }

    #[test]
    fn case_and_plurals_make_no_difference() {
        assert_eq!(of_name("Options"), of_name("option"));
        assert_ne!(of_name("option"), of_name("opinion"));
    }
}
