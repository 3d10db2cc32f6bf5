//! A unit's text with comments and layout taken out, and the distance between two such texts.

use super::hunks::hunks;
use super::lexer::{Kind, Lexer, Span};
use super::{Language, Source};
use crate::model::CONSTRUCTOR;
use std::cmp::Ordering;
use xxhash_rust::xxh3::xxh3_64;

/// Folds the hashes of a line's tokens, which are already well mixed, so that their order counts.
const ODD_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Default)]
pub(super) struct Lines {
    tokens: Vec<u64>,
    /// The lines that hold code.
    lines: Vec<(u64, Span)>,
}

/// How two texts differ.
#[derive(Debug, Default)]
pub struct Edit {
    /// Lines added, deleted or modified.
    pub churn: u32,
    pub removed: Vec<Span>,
    pub added: Vec<Span>,
}

impl Lines {
    /// `own_name` is the class's, for a constructor: a renamed class leaves its constructors unchanged.
    pub(super) fn of(source: &Source, spans: &[Span], own_name: Option<&str>) -> Self {
        let bytes = &source.bytes[..];
        // About what code needs, so that the lists seldom grow.
        let length: usize = spans.iter().map(|span| span.end - span.start).sum();
        let mut text = Self { tokens: Vec::with_capacity(length / 4), lines: Vec::with_capacity(length / 32) };
        for &span in spans {
            let mut end = None;
            for token in Lexer::within(bytes, span) {
                let on_new_line = end.is_none_or(|end| bytes[end..token.span.start].iter().any(is_line_end));
                end = Some(token.span.end);
                // Outside Java, a line end may end a statement.
                text.tokens.extend((on_new_line && source.language != Language::Java).then_some(0));
                let content = token.span.of(bytes);
                if token.kind == Kind::Text && content.starts_with(b"\"\"\"") && source.language == Language::Java {
                    text.push_text_block(bytes, token.span, on_new_line);
                } else if own_name.is_some_and(|name| name.as_bytes() == content) {
                    text.push(CONSTRUCTOR.as_bytes(), token.span, on_new_line);
                } else {
                    text.push(content, token.span, on_new_line);
                }
            }
        }
        text
    }

    /// As in the string that the compiler makes, the common margin and the kind of line end do not count.
    fn push_text_block(&mut self, bytes: &[u8], block: Span, on_new_line: bool) {
        let mut rows = Vec::new();
        let mut start = block.start;
        for row in block.of(bytes).split(is_line_end) {
            let is_half_of_crlf = row.is_empty() && bytes[start - 1..].starts_with(b"\r\n");
            if !is_half_of_crlf {
                rows.push(Span { start, end: start + row.trim_ascii_end().len() });
            }
            start += row.len() + 1;
        }
        let filled = rows[1..].iter().map(|row| row.of(bytes)).filter(|row| !row.is_empty());
        let margin = filled.map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
        self.push(rows[0].of(bytes), rows[0], on_new_line);
        for row in &rows[1..] {
            self.push(row.of(bytes).get(margin..).unwrap_or_default(), *row, true);
        }
    }

    fn push(&mut self, content: &[u8], span: Span, on_new_line: bool) {
        let hash = xxh3_64(content);
        self.tokens.push(hash);
        match self.lines.last_mut() {
            Some((line, whole)) if !on_new_line => {
                *line = (line.rotate_left(23) ^ hash).wrapping_mul(ODD_MULTIPLIER);
                whole.end = span.end;
            }
            _ => self.lines.push((hash, span)),
        }
    }

    pub(super) fn edit_to(&self, new: &Self) -> Edit {
        let mut edit = Edit::default();
        if self.tokens == new.tokens {
            return edit;
        }
        if self.lines.is_empty() || new.lines.is_empty() {
            let [removed, added] = [self, new].map(|text| Vec::from_iter(text.lines.iter().map(|(_, span)| *span)));
            return Edit { churn: (removed.len() + added.len()) as u32, removed, added };
        }
        let [before, after] = [self, new].map(|text| Vec::from_iter(text.lines.iter().map(|(hash, _)| *hash)));
        for hunk in hunks(&before, &after, |_, _| {}) {
            edit.churn += hunk.before.len().max(hunk.after.len()) as u32;
            edit.removed.extend(hunk.before.map(|line| self.lines[line as usize].1));
            edit.added.extend(hunk.after.map(|line| new.lines[line as usize].1));
        }
        edit
    }

    /// Pairs of neighbouring tokens, which keep some order and are cheap to compare.
    pub(super) fn shingles(&self) -> Shingles {
        let mut pairs: Vec<u64> = self.tokens.windows(2).map(|pair| pair[0].rotate_left(1) ^ pair[1]).collect();
        pairs.sort_unstable();
        Shingles(pairs)
    }
}

pub(super) struct Shingles(Vec<u64>);

impl Shingles {
    /// The Dice coefficient, if it is at least `least`.
    pub(super) fn similarity(&self, other: &Self, least: f64) -> Option<f64> {
        let (a, b) = (&self.0, &other.0);
        let dice = |shared: usize| 2.0 * shared as f64 / (a.len() + b.len()).max(1) as f64;
        if dice(a.len().min(b.len())) < least {
            return None;
        }
        let (mut i, mut j, mut shared) = (0, 0, 0);
        while i < a.len() && j < b.len() {
            let order = a[i].cmp(&b[j]);
            shared += usize::from(order == Ordering::Equal);
            i += usize::from(order != Ordering::Greater);
            j += usize::from(order != Ordering::Less);
        }
        Some(dice(shared)).filter(|similarity| *similarity >= least)
    }
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
