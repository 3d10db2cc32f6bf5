//! Java tokens, straight from bytes.
//!
//! Any ASCII-compatible encoding works, since a byte above 0x7F is just part of a word. No input is an
//! error: an unclosed string ends with its line, and an unclosed comment with the file.

use memchr::{memchr, memchr2, memchr3};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    #[inline]
    pub fn of(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.start..self.end]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a text block.
    Text,
    Char,
    /// `++` or `--`. Every other operator is a run of single symbols.
    Increment,
    Symbol(u8),
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// A table, since this is asked of most bytes of code.
const IS_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'\\' | 0x80..);
        byte += 1;
    }
    table
};

#[inline]
const fn is_word_byte(byte: u8) -> bool {
    IS_WORD_BYTE[byte as usize]
}

/// The bytes that matter while a block is skipped.
const STOPS_A_SKIP: [bool; 256] = {
    let mut table = [false; 256];
    table[b'{' as usize] = true;
    table[b'}' as usize] = true;
    table[b'"' as usize] = true;
    table[b'\'' as usize] = true;
    table[b'/' as usize] = true;
    table
};

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: if bytes.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 } }
    }

    pub fn within(bytes: &'a [u8], span: Span) -> Self {
        Self { bytes: &bytes[..span.end], at: span.start }
    }

    pub fn token(&mut self) -> Token {
        while self.at < self.bytes.len() && (self.bytes[self.at] <= b' ' || self.bytes[self.at] == b'/') {
            if self.bytes[self.at] != b'/' {
                self.at += 1;
            } else if !self.skip_comment() {
                break;
            }
        }
        let start = self.at;
        let kind = match self.bytes.get(start) {
            None => Kind::End,
            Some(&quote @ (b'"' | b'\'')) => {
                self.skip_quoted(quote);
                if quote == b'"' { Kind::Text } else { Kind::Char }
            }
            Some(byte) if byte.is_ascii_digit() => {
                self.skip_while(|byte| is_word_byte(byte) || byte == b'.');
                Kind::Number
            }
            Some(&byte) if is_word_byte(byte) => {
                self.skip_while(is_word_byte);
                Kind::Word
            }
            Some(byte @ (b'+' | b'-')) if self.bytes.get(start + 1) == Some(byte) => {
                self.at += 2;
                Kind::Increment
            }
            Some(&byte) => {
                self.at += 1;
                Kind::Symbol(byte)
            }
        };
        Token { kind, span: Span { start, end: self.at } }
    }

    /// Goes past the `}` that matches a `{` just read, and gives that position. Most of a history's
    /// bytes pass through here, so it makes no tokens.
    pub fn skip_block(&mut self) -> Option<usize> {
        let mut depth = 1usize;
        loop {
            self.skip_while(|byte| !STOPS_A_SKIP[byte as usize]);
            match *self.bytes.get(self.at)? {
                quote @ (b'"' | b'\'') => self.skip_quoted(quote),
                b'/' if self.skip_comment() => {}
                byte => {
                    self.at += 1;
                    depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
                    if depth == 0 {
                        return Some(self.at);
                    }
                }
            }
        }
    }

    /// The next string or character. It makes no tokens of what is between.
    pub fn quoted(&mut self) -> Option<Token> {
        loop {
            self.at += memchr3(b'"', b'\'', b'/', &self.bytes[self.at..])?;
            if self.bytes[self.at] != b'/' {
                return Some(self.token());
            }
            if !self.skip_comment() {
                self.at += 1;
            }
        }
    }

    #[inline]
    fn skip_while(&mut self, keep: impl Fn(u8) -> bool) {
        let rest = &self.bytes[self.at..];
        self.at += rest.iter().position(|&byte| !keep(byte)).unwrap_or(rest.len());
    }

    fn skip_comment(&mut self) -> bool {
        let rest = &self.bytes[self.at..];
        let length = match rest.get(1) {
            Some(b'/') => memchr2(b'\n', b'\r', rest),
            Some(b'*') => block_comment_length(rest),
            _ => return false,
        };
        self.at += length.unwrap_or(rest.len());
        true
    }

    fn skip_quoted(&mut self, quote: u8) {
        let closer: &[u8] = if self.bytes[self.at..].starts_with(b"\"\"\"") { b"\"\"\"" } else { &[quote] };
        let one_line = closer.len() == 1;
        let start = self.at;
        self.at += closer.len();
        while let Some(&byte) = self.bytes.get(self.at) {
            match byte {
                b'\n' | b'\r' if one_line => return,
                b'\\' if self.bytes[self.at - 1] >= 0x80 && self.is_half_a_character(start, quote) => self.at += 1,
                b'\\' if self.bytes.get(self.at + 1).is_some_and(|next| *next >= b' ') => self.at += 2,
                _ if byte == quote && self.bytes[self.at..].starts_with(closer) => {
                    self.at += closer.len();
                    return;
                }
                _ => self.at += 1,
            }
        }
    }

    /// In Shift JIS, GBK and Big5, a character can end in the byte of a backslash. Before a quote, it is taken for
    /// one where the line's other quotes pair up.
    fn is_half_a_character(&self, literal_start: usize, quote: u8) -> bool {
        let rest = &self.bytes[self.at + 1..];
        let line = rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r'));
        rest.first() == Some(&quote)
            && str::from_utf8(&self.bytes[literal_start..self.at]).is_err()
            && line.filter(|byte| **byte == quote).count() % 2 == 1
    }
}

/// Searches for the slash, which is much rarer in Javadoc than the star.
fn block_comment_length(comment: &[u8]) -> Option<usize> {
    let mut at = 3;
    loop {
        at += memchr(b'/', comment.get(at..)?)? + 1;
        if comment[at - 2] == b'*' {
            return Some(at);
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        Some(self.token()).filter(|token| token.kind != Kind::End)
    }
}

/// A word as the compiler reads it, with its Unicode escapes decoded.
pub fn identifier(word: &[u8]) -> String {
    // The strict check is several times as fast.
    let text = str::from_utf8(word).map_or_else(|_| String::from_utf8_lossy(word), Into::into);
    if word.iter().all(|byte| *byte != b'\\') {
        return text.into_owned();
    }
    let mut parts = text.split('\\');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let digits = part.trim_start_matches('u');
        match digits.split_at_checked(4).and_then(|(hex, rest)| Some((u16::from_str_radix(hex, 16).ok()?, rest))) {
            Some((unit, rest)) => units.extend(std::iter::once(unit).chain(rest.encode_utf16())),
            None => units.extend(part.encode_utf16()),
        }
    }
    String::from_utf16_lossy(&units)
}

/// A string or a text block without its quotes. Its escapes stay as they are.
pub fn unquoted(literal: &[u8]) -> &[u8] {
    let quotes = if literal.starts_with(b"\"\"\"") { 3 } else { 1 };
    literal.get(quotes..literal.len().saturating_sub(quotes)).unwrap_or_default()
}
