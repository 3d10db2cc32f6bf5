//! A position among tokens, with the grammar that declarations and bodies share: names, types, annotations.

use super::facts::Annotation;
use super::lexer::{Kind, Lexer, Span, Token, identifier, unquoted};
use super::outline::{CONSTANT_MARK, TypeName};
use crate::model::limits::NESTING;

/// Copy it to look ahead, and assign the copy back to accept what was read.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) lexer: Lexer<'a>,
    pub(super) token: Token,
    /// Where the last token taken ended.
    pub(super) end: usize,
    /// Some of the text so far nests too deep to be read.
    pub(super) is_too_deep: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], mut lexer: Lexer<'a>) -> Self {
        let token = lexer.token();
        Self { bytes, lexer, token, end: token.span.start, is_too_deep: false }
    }

    #[inline]
    pub(super) fn bump(&mut self) {
        self.end = self.token.span.end;
        self.token = self.lexer.token();
    }

    #[inline]
    pub(super) fn next(mut self) -> Self {
        self.bump();
        self
    }

    #[inline]
    pub(super) fn text(&self) -> &'a [u8] {
        self.token.span.of(self.bytes)
    }

    pub(super) fn since(&self, start: usize) -> Span {
        Span { start, end: self.end.max(start) }
    }

    pub(super) fn at_end(&self) -> bool {
        self.token.kind == Kind::End
    }

    pub(super) fn at_word(&self) -> bool {
        self.token.kind == Kind::Word
    }

    pub(super) fn at(&self, symbol: u8) -> bool {
        self.token.kind == Kind::Symbol(symbol)
    }

    #[inline]
    pub(super) fn at_any(&self, symbols: &[u8]) -> bool {
        matches!(self.token.kind, Kind::Symbol(symbol) if symbols.contains(&symbol))
    }

    #[inline]
    pub(super) fn eat(&mut self, symbol: u8) -> bool {
        self.at(symbol).then(|| self.bump()).is_some()
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        (self.text() == word.as_bytes()).then(|| self.bump()).is_some()
    }

    pub(super) fn word(&mut self) -> Option<String> {
        let word = self.at_word().then(|| identifier(self.text()))?;
        self.bump();
        Some(word)
    }

    pub(super) fn dotted_name(&mut self) -> Option<String> {
        let mut name = self.word()?;
        while self.at(b'.') && self.next().at_word() {
            self.bump();
            name.push('.');
            name.push_str(&self.word()?);
        }
        Some(name)
    }

    /// A dotted one, or an import's with its star.
    pub(super) fn skip_name(&mut self) {
        while self.at_word() {
            self.bump();
            if !self.eat(b'.') || self.eat(b'*') {
                return;
            }
        }
    }

    /// Goes past the block that opens here. Gives `false` when the file ends first.
    pub(super) fn skip_block(&mut self) -> bool {
        let closed = self.lexer.skip_block();
        self.token = self.lexer.token();
        self.end = closed.unwrap_or(self.token.span.end);
        closed.is_some()
    }

    fn at_annotation(&self) -> bool {
        self.at(b'@') && self.next().text() != b"interface"
    }

    pub(super) fn annotation(&mut self) -> Option<Annotation> {
        self.at_annotation().then(|| self.bump())?;
        // Kotlin's `@field:NotNull`.
        if self.next().at(b':') && self.next().token.span.start == self.token.span.end {
            *self = self.next().next();
        }
        let mut annotation = Annotation { name: self.dotted_name().unwrap_or_default(), values: Vec::new() };
        let (mut element, mut path, mut value): (&[u8], _, _) = (b"value", Vec::new(), Vec::new());
        self.annotation_arguments(|at| {
            match at.token.kind {
                Kind::Word | Kind::Symbol(b'.') => path.extend_from_slice(at.text()),
                // Kotlin's `Cart::class`.
                Kind::Symbol(b':') => path.extend(at.next().at(b':').then_some(b'.')),
                _ => path.clear(),
            }
            let (next, mark) = (at.next(), [CONSTANT_MARK as u8]);
            match at.token.kind {
                Kind::Word if next.at(b'=') => return element = at.text(),
                Kind::Word if matches!(at.text(), b"true" | b"false" | b"class") => value.append(&mut path),
                Kind::Word if next.at_any(b",)}]+") => value.extend([&mark[..], &path, &mark].concat()),
                Kind::Number => value.extend(at.text()),
                Kind::Text => value.extend(unquoted(at.text())),
                _ => return,
            }
            if !next.at(b'+') {
                let text = String::from_utf8_lossy(&std::mem::take(&mut value)).into();
                annotation.values.push((identifier(element), text));
            }
        });
        Some(annotation)
    }

    pub(super) fn skip_annotations(&mut self) {
        while self.at_annotation() {
            self.bump();
            self.skip_name();
            self.annotation_arguments(|_| {});
        }
    }

    fn annotation_arguments(&mut self, mut visit: impl FnMut(&Self)) {
        let mut depth = usize::from(self.eat(b'('));
        while depth > 0 && !self.at_end() && !self.at(b';') {
            depth = depth + usize::from(self.at(b'(')) - usize::from(self.at(b')'));
            visit(self);
            self.bump();
        }
    }

    pub(super) fn type_name(&mut self) -> Option<TypeName> {
        self.skip_annotations();
        let mut ty = TypeName::plain(self.word()?);
        loop {
            if self.at(b'<') {
                (ty.element, ty.arguments) = self.type_arguments()?;
            }
            let mut ahead = *self;
            if !ahead.eat(b'.') {
                break;
            }
            ahead.skip_annotations();
            let Some(inner) = ahead.word() else { break };
            ty.path.push('.');
            ty.path.push_str(&inner);
            *self = ahead;
        }
        ty.dimensions = self.dimensions();
        Some(ty)
    }

    /// Reads `<…>`, and gives its last argument and the names of all. Fails where the `<` turns out to be a comparison.
    pub(super) fn type_arguments(&mut self) -> Option<(Option<String>, Vec<String>)> {
        let (mut depth, mut last, mut names) = (0, None, Vec::new());
        loop {
            self.skip_annotations();
            if self.at_word() && self.text()[0].is_ascii_uppercase() {
                names.push(self.text());
            }
            match self.token.kind {
                Kind::Symbol(b'<') if depth < NESTING => depth += 1,
                Kind::Symbol(b'<') => {
                    self.is_too_deep = true;
                    return None;
                }
                Kind::Symbol(b'>') => depth -= 1,
                Kind::Word if depth == 1 => last = Some(self.text()),
                Kind::Word | Kind::Symbol(b'.' | b',' | b'?' | b'[' | b']') => {}
                _ => return None,
            }
            self.bump();
            if depth == 0 {
                return Some((last.map(identifier), names.into_iter().map(identifier).collect()));
            }
        }
    }

    pub(super) fn dimensions(&mut self) -> u8 {
        let mut count = 0u8;
        while self.at_any(b"[@") {
            let mut ahead = *self;
            ahead.skip_annotations();
            if !(ahead.eat(b'[') && ahead.eat(b']')) {
                break;
            }
            *self = ahead;
            count = count.saturating_add(1);
        }
        count
    }

    /// Whether a class, interface, enum or record is declared here. Old code uses the last two as names.
    pub(super) fn at_type_declaration(&self) -> bool {
        match self.text() {
            b"class" | b"interface" | b"enum" => self.next().at_word(),
            b"record" => self.next().at_word() && self.next().next().at_any(b"(<"),
            b"@" => self.next().text() == b"interface",
            _ => false,
        }
    }
}
