//! The HTTP requests that a member sends, with MockMvc, WebTestClient, RestTemplate, RestAssured or any other client.
//!
//! No client is known by its classes. A request is a string that looks like a path, beside a call that names a verb.

use super::program::Program;
use crate::graph::{NodeId, Origin};
use crate::java::facts::{Reference, ReferenceKind, UNKNOWN_PART};
use crate::java::words;
use crate::model::{member_name, simple_name};

pub(super) type Verb = &'static str;

pub(super) const VERBS: [Verb; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// These calls take a path, or the next part of one, and leave the verb to another.
const TAKE_A_PATH: [&str; 7] = ["uri", "url", "path", "target", "exchange", "create", "request"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Request {
    pub(super) verb: Option<Verb>,
    pub(super) path: String,
}

pub(super) fn verb_named(name: &str) -> Option<Verb> {
    VERBS.into_iter().find(|verb| verb.eq_ignore_ascii_case(name))
}

enum Step<'a> {
    Path(String),
    Verb(Verb),
    TakesPath(&'a str),
    /// A method of the project's, which may send the request.
    Helper(Option<Verb>),
}

pub(super) fn sent_by(program: &Program, member: NodeId) -> Vec<Request> {
    let may_be_a_path = |it: &Reference| matches!(it.kind, ReferenceKind::Text | ReferenceKind::Field);
    let steps = if program.body(member).iter().any(may_be_a_path) { steps(program, member) } else { Vec::new() };
    let mut requests = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let Step::Path(path) = step else { continue };
        let after = || steps[at + 1..].iter().take_while(|it| !matches!(it, Step::Path(_)));
        let as_verb = |step: &Step| if let Step::Verb(verb) = step { Some(*verb) } else { None };
        let verb = match after().find(|it| !matches!(it, Step::TakesPath("path") | Step::Helper(_))) {
            // As in `client.get().uri(…)`.
            Some(Step::TakesPath("uri")) if at > 0 && as_verb(&steps[at - 1]).is_some() => as_verb(&steps[at - 1]),
            Some(_) => after().find_map(as_verb),
            None if after().next().is_none() => continue,
            None => after().find_map(|it| if let Step::Helper(verb) = it { *verb } else { None }),
        };
        requests.push(Request { verb, path: path.clone() });
    }
    requests
}

fn steps<'a>(program: &Program<'a>, member: NodeId) -> Vec<Step<'a>> {
    let (body, mut steps) = (program.graph.body(member), Vec::new());
    for (at, reference) in body.iter().enumerate() {
        let Some(text) = reference.text().or_else(|| text_of_field(program, reference)) else {
            steps.extend(step_of(program, reference));
            continue;
        };
        let next = body.get(at + 1).and_then(|next| step_of(program, next));
        let is_path = text.trim_start_matches(UNKNOWN_PART).starts_with('/') || text.starts_with("http");
        if text.contains(char::is_whitespace) || !is_path && !matches!(next, Some(Step::Verb(_) | Step::TakesPath(_))) {
            continue;
        }
        match (&mut steps[..], next) {
            // A field that is no constant, with more joined to it.
            ([.., Step::Path(start)], _) if text.starts_with(UNKNOWN_PART) => start.push_str(&text[1..]),
            // A constant, which the sources show both as a field and as its text.
            ([.., Step::Path(start)], _) if text.starts_with(&**start) && reference.text().is_some() => {
                *start = text.into()
            }
            ([.., Step::Path(start), Step::TakesPath("target" | "path")], Some(Step::TakesPath("path"))) => {
                start.extend(["/", text]);
                steps.pop();
            }
            _ => steps.push(Step::Path(text.into())),
        }
    }
    steps
}

fn text_of_field<'a>(program: &Program<'a>, reference: &Reference) -> Option<&'a str> {
    let class = program.own_class(&reference.class).filter(|_| reference.kind == ReferenceKind::Field)?;
    program.graph[program.lookup(class, &reference.key)?].signature.as_ref()?.text.as_deref()
}

fn step_of<'a>(program: &Program, reference: &'a Reference) -> Option<Step<'a>> {
    let (class, name) = (&*reference.class, member_name(&reference.key));
    if !reference.is_call() {
        let is_constant = reference.kind == ReferenceKind::Field && simple_name(class).ends_with("Method");
        return verb_named(name).filter(|_| is_constant).map(Step::Verb);
    }
    if class.starts_with("java.") && !class.starts_with("java.net.") {
        return None;
    }
    if let Some(own) = program.own_class(class).and_then(|class| program.lookup(class, &reference.key)) {
        let mut verb = None;
        words::split(name.as_bytes(), &mut |word| verb = verb.or_else(|| verb_named(str::from_utf8(word).ok()?)));
        let is_helper = program.origin(own) == Origin::Test && reference.key.contains("String");
        return is_helper.then_some(Step::Helper(verb));
    }
    // RestTemplate has `getForEntity` and the like, and Kotlin calls `get$default`.
    let before_for = name.as_bytes().windows(3).position(|it| it == b"For").map_or(name, |at| &name[..at]);
    let verb = verb_named(before_for.split('$').next()?).or((name == "multipart").then_some("POST"));
    verb.map(Step::Verb).or_else(|| TAKE_A_PATH.contains(&name).then_some(Step::TakesPath(name)))
}
