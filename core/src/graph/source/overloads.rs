//! Picks among overloads by what is known of the arguments.

use super::signatures::{Method, Value};
use super::types::{Type, Types};
use crate::java::body::is_primitive;
use crate::model::{Name, method_key};

const SAME: i32 = 4;
const CONVERTS: i32 = 2;
const UNKNOWN: i32 = 1;
const WRONG: i32 = -100;

/// Each widens to those after it.
const NUMBERS: [&str; 7] = ["byte", "short", "char", "int", "long", "float", "double"];

/// All that fit equally well. A method reference has no arguments to go by.
pub(super) fn best<'m>(types: &Types, mut methods: Vec<&'m Method>, arguments: Option<&[Value]>) -> Vec<&'m Method> {
    let Some(arguments) = arguments else { return methods };
    methods.retain(|method| {
        method.parameters.len() == arguments.len()
            || method.may_have_defaults && method.parameters.len() > arguments.len()
            || method.is_varargs && arguments.len() + 1 >= method.parameters.len()
    });
    if methods.len() > 1 {
        let fits = Vec::from_iter(methods.iter().map(|method| fit(types, method, arguments)));
        let (best, mut fits) = (fits.iter().max(), fits.iter());
        methods.retain(|_| fits.next() == best);
    }
    methods
}

/// Of crowded overloads, the one that has the very types of the arguments.
pub(super) fn exact<'m>(types: &Types, crowded: &'m [Method], name: &str, arguments: &[Value]) -> Option<&'m Method> {
    let written = arguments.iter().map(|it| Some((types.simple_name(it.ty.as_ref()?), it.dimensions.into())));
    let key = method_key(name, written.collect::<Option<Vec<_>>>()?.into_iter());
    crowded.binary_search_by(|method| (*method.key).cmp(&key)).ok().map(|at| &crowded[at])
}

/// The key of a member that stands for a call of any of them. It saves an edge from each of many to each of many.
pub(super) fn any(name: &str) -> Name {
    format!("{name}(*)").into()
}

fn fit(types: &Types, method: &Method, arguments: &[Value]) -> i32 {
    let last = method.parameters.len().saturating_sub(1);
    let one = |(at, argument): (usize, &Value)| {
        let parameter = &method.parameters[at.min(last)];
        let whole = argument_fit(types, argument, parameter, parameter.dimensions);
        let is_spread = method.is_varargs && at >= last;
        if is_spread {
            whole.max(argument_fit(types, argument, parameter, parameter.dimensions.saturating_sub(1)))
        } else {
            whole
        }
    };
    // The compiler turns to variable arity, or to default values, only when nothing else fits.
    2 * arguments.iter().enumerate().map(one).sum::<i32>()
        - i32::from(method.is_varargs || method.parameters.len() > arguments.len())
}

fn argument_fit(types: &Types, argument: &Value, parameter: &Value, dimensions: u8) -> i32 {
    let (Some(given), Some(wanted)) = (&argument.ty, &parameter.ty) else { return UNKNOWN };
    let (given_name, wanted_name) = (types.simple_name(given), types.simple_name(wanted));
    if argument.dimensions != dimensions {
        return if wanted_name == "Object" && argument.dimensions > dimensions { UNKNOWN } else { WRONG };
    }
    let rank = |name| NUMBERS.iter().position(|number| *number == name);
    let is_box_of = |boxed: &str, primitive: &str| {
        boxed.get(..primitive.len()).is_some_and(|it| it.eq_ignore_ascii_case(primitive))
    };
    match (given, wanted) {
        _ if given_name == wanted_name => SAME,
        _ if is_primitive(given_name) && dimensions > 0 => WRONG,
        _ if wanted_name == "Object" => UNKNOWN,
        (Type::Own(given), Type::Own(wanted)) if types[*given].lineage.contains(wanted) => CONVERTS,
        (_, Type::Own(_)) => WRONG,
        _ if is_primitive(given_name) && is_primitive(wanted_name) => {
            let widens = rank(given_name).zip(rank(wanted_name)).is_some_and(|(given, wanted)| given < wanted);
            if widens && wanted_name != "char" { CONVERTS } else { WRONG }
        }
        _ if is_primitive(given_name) => {
            if is_box_of(wanted_name, given_name) {
                CONVERTS
            } else {
                WRONG
            }
        }
        _ if is_primitive(wanted_name) => {
            if is_box_of(given_name, wanted_name) {
                CONVERTS
            } else {
                WRONG
            }
        }
        _ if wanted_name == "String" => WRONG,
        _ if given_name == "String" => {
            if wanted_name == "CharSequence" {
                CONVERTS
            } else {
                WRONG
            }
        }
        // The supertypes of a library's class are not known, but a FileInputStream is an InputStream.
        _ if given_name.ends_with(wanted_name) => CONVERTS,
        _ => UNKNOWN,
    }
}
