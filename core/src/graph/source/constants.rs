//! The strings that fields are initialized with, as the compiler would fold them.

use super::scope::Scope;
use super::types::TypeId;
use crate::java::facts::{LONGEST_TEXT, UNKNOWN_PART};
use crate::java::kotlin::with_marked_names;
use crate::java::lexer::{Kind, Lexer, identifier, unquoted};
use crate::java::outline::{CONSTANT_MARK, Member};
use crate::model::simple_name;

/// Constants that are made of constants. It also ends a cycle.
const DEEPEST: usize = 4;
const MOST_TERMS: usize = 8;

/// `None` unless the field is a string whose initializer has a literal in it.
pub(super) fn of_field(scope: &Scope, field: &Member) -> Option<String> {
    folded(scope, field, DEEPEST)
}

/// An annotation's value with its constants put in. A name that is no string of the project's is an enum's constant.
pub(super) fn in_annotation(scope: &Scope, value: &str) -> String {
    match value.split(CONSTANT_MARK).collect::<Vec<_>>()[..] {
        ["", name, ""] => named(scope, name, DEEPEST).unwrap_or_else(|| simple_name(name).to_owned()),
        _ => joined(scope, value, DEEPEST),
    }
}

fn joined(scope: &Scope, marked: &str, depth: usize) -> String {
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ => named(scope, part, depth).unwrap_or_else(|| UNKNOWN_PART.into()),
    };
    marked.split(CONSTANT_MARK).take(2 * MOST_TERMS).enumerate().map(part).collect()
}

fn folded(scope: &Scope, field: &Member, depth: usize) -> Option<String> {
    let span = field.body.filter(|it| field.ty.path == "String" && it.end - it.start <= LONGEST_TEXT && depth > 0)?;
    let bytes = &scope.types[scope.ty].source.bytes;
    let tokens = Vec::from_iter(Lexer::within(bytes, span));
    let terms = tokens.split(|token| token.kind == Kind::Symbol(b'+')).take(MOST_TERMS);
    let text = terms.map(|term| match term {
        [only] if only.kind == Kind::Text => match String::from_utf8_lossy(unquoted(only.span.of(bytes))) {
            text if scope.is_kotlin() => Some(joined(scope, &with_marked_names(&text), depth - 1)),
            text => Some(text.into()),
        },
        _ if term.iter().all(|token| matches!(token.kind, Kind::Word | Kind::Symbol(b'.'))) => {
            named(scope, &String::from_iter(term.iter().map(|token| identifier(token.span.of(bytes)))), depth - 1)
        }
        _ => None,
    });
    let text: String = text.map(|term| term.unwrap_or_else(|| UNKNOWN_PART.into())).collect();
    (text.len() <= LONGEST_TEXT && text.chars().any(|letter| letter != UNKNOWN_PART)).then_some(text)
}

fn named(scope: &Scope, path: &str, depth: usize) -> Option<String> {
    let (types, name) = (scope.types, simple_name(path));
    let owners: Vec<TypeId> = match path.rsplit_once('.') {
        Some((owner, _)) => {
            scope.resolve(owner).own().into_iter().flat_map(|it| [Some(it), types.companion(it)]).flatten().collect()
        }
        None => scope.in_sight(name).collect(),
    };
    let mut classes = owners.into_iter().flat_map(|owner| types[owner].lineage.iter().copied());
    let (class, field) = classes.find_map(|it| Some((it, types[it].field(name)?)))?;
    folded(&Scope::new(types, class), field, depth)
}
