//! Turns the expressions of one body into references.

use super::scope::Scope;
use super::signatures::{Program, Value, are_crowded};
use super::types::{Type, TypeId};
use super::{overloads, unknown_key};
use crate::java::Language;
use crate::java::body::{Expr, Operand, Receiver};
use crate::java::facts::{Reference, ReferenceKind, UNKNOWN_PART};
use crate::java::outline::{Member, MemberKind, TypeName};
use crate::model::{CONSTRUCTOR, Name, TYPE_DECLARATION, property_of, simple_name};

/// Stands for the class of a library method that no import names.
const SOME_LIBRARY: &str = "library";

#[derive(Clone)]
enum Meaning {
    Value(Value),
    Super(Value),
    Type(Type),
    Package(String),
}

pub(super) struct Body<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) scope: &'a Scope<'a>,
    member: &'a Member,
    /// One per expression read so far.
    meanings: Vec<Meaning>,
    references: Vec<Reference>,
}

impl<'a> Body<'a> {
    pub(super) fn references(
        program: &'a Program,
        scope: &'a Scope<'a>,
        member: &'a Member,
        exprs: &'a [Expr],
    ) -> Vec<Reference> {
        let mut body =
            Self { program, scope, member, meanings: Vec::with_capacity(exprs.len()), references: Vec::new() };
        let mut is_term = vec![false; exprs.len()];
        for expr in exprs {
            let Expr::Sum(terms) = expr else { continue };
            terms.iter().flatten().for_each(|term| is_term[*term] = true);
        }
        for (expr, is_term) in exprs.iter().zip(is_term) {
            let meaning = body.meaning(expr);
            if let Meaning::Value(Value { text: Some(text), .. }) = &meaning {
                body.references.extend(Reference::to_text(text).filter(|_| !is_term));
            }
            body.meanings.push(meaning);
        }
        body.references
    }

    fn meaning(&mut self, expr: &'a Expr) -> Meaning {
        let types = self.program.types;
        Meaning::Value(match expr {
            Expr::Text(text) => Value::string(text),
            Expr::Sum(terms) => {
                let (terms, unknown) = (self.values(terms), UNKNOWN_PART.to_string());
                let text = terms.iter().map(|term| term.text.as_deref().unwrap_or(&unknown));
                if terms.iter().any(|term| term.text.is_some()) {
                    Value::string(&String::from_iter(text))
                } else {
                    Value::default()
                }
            }
            Expr::Typed(ty) => self.written(ty),
            Expr::Cast(ty) => {
                let value = self.written(ty);
                self.mention(value.ty.as_ref().and_then(Type::own));
                value
            }
            Expr::Name(name) => return self.name(name),
            Expr::This => Value::of(Type::Own(self.scope.ty)),
            Expr::Super => {
                return Meaning::Super(
                    types[self.scope.ty].supertypes.first().cloned().map(Value::of).unwrap_or_default(),
                );
            }
            Expr::Select(of, name) => return self.select(*of, name),
            Expr::Element(of) => match self.value(*of) {
                array if array.dimensions > 0 => Value { dimensions: array.dimensions - 1, ..array },
                collection => collection.element.map(|element| Value::of(Type::Own(element))).unwrap_or_default(),
            },
            Expr::ClassLiteral(of) => {
                let element = self.value(*of).own();
                self.mention(element);
                Value { element, ..Value::of(Type::Library("java.lang.Class".into())) }
            }
            Expr::Call { receiver, name, arguments } => {
                let arguments = arguments.as_ref().map(|arguments| self.values(arguments));
                self.call(*receiver, name, arguments.as_deref())
            }
            Expr::New(ty, arguments) => {
                let value = self.written(ty);
                self.call_on(&value, CONSTRUCTOR, Some(&self.values(arguments)), ReferenceKind::Exact);
                value
            }
            Expr::Unread => {
                self.refer(ReferenceKind::Unread, SOME_LIBRARY.into(), TYPE_DECLARATION.into());
                Value::default()
            }
            Expr::Override { of, name, arity } => {
                if let Some(ty) = self.value(*of).ty {
                    self.refer(ReferenceKind::Implements, types.name(&ty), unknown_key(name, *arity));
                }
                Value::default()
            }
        })
    }

    fn written(&self, ty: &TypeName) -> Value {
        Value::written(self.scope, ty, &self.member.type_parameters)
    }

    fn value(&self, operand: Operand) -> Value {
        match operand.map(|at| &self.meanings[at]) {
            Some(Meaning::Value(value) | Meaning::Super(value)) => value.clone(),
            Some(Meaning::Type(ty)) => Value::of(ty.clone()),
            Some(Meaning::Package(_)) | None => Value::default(),
        }
    }

    fn values(&self, operands: &[Operand]) -> Vec<Value> {
        operands.iter().map(|operand| self.value(*operand)).collect()
    }

    fn refer(&mut self, kind: ReferenceKind, class: Name, key: Name) {
        self.references.push(Reference { kind, class, key });
    }

    fn mention(&mut self, ty: Option<TypeId>) {
        if let Some(ty) = ty {
            self.refer(ReferenceKind::Type, self.program.types[ty].name.clone(), TYPE_DECLARATION.into());
        }
    }

    fn field(&mut self, of: TypeId, name: &str) -> Option<Meaning> {
        let (key, value) = self.program.field(of, name)?;
        self.refer(ReferenceKind::Field, self.program.types[of].name.clone(), key.clone());
        Some(Meaning::Value(value.clone()))
    }

    fn name(&mut self, name: &'a str) -> Meaning {
        self.scope.in_sight(name).find_map(|ty| self.field(ty, name)).unwrap_or_else(|| {
            match self.scope.resolve(name) {
                ty @ Type::Own(_) => Meaning::Type(ty),
                ty if looks_like_a_class(name) => Meaning::Type(ty),
                _ => Meaning::Package(name.to_owned()),
            }
        })
    }

    fn select(&mut self, of: Operand, name: &str) -> Meaning {
        if let Some(Meaning::Package(package)) = of.map(|at| &self.meanings[at]) {
            let path = format!("{package}.{name}");
            return if looks_like_a_class(name) {
                Meaning::Type(self.scope.resolve(&path))
            } else {
                Meaning::Package(path)
            };
        }
        let value = self.value(of);
        let Some(own) = value.own() else {
            if let Some(Meaning::Type(Type::Library(class))) = of.map(|at| &self.meanings[at]) {
                self.refer(ReferenceKind::Field, class.clone(), name.into());
            }
            return Meaning::Value(Value { is_foreign: value.ty.is_some(), ..Value::default() });
        };
        if let Some(result) = self.scope.is_kotlin().then(|| self.call_accessors(own, name)).flatten() {
            return Meaning::Value(result);
        }
        match (name, self.program.types.member_type(own, name)) {
            ("this", _) => Meaning::Value(value),
            ("super", _) => Meaning::Super(value),
            (_, member_type) => self
                .field(own, name)
                .or_else(|| self.field(self.program.types.companion(own)?, name))
                .or(member_type.map(|ty| Meaning::Type(Type::Own(ty))))
                .unwrap_or(Meaning::Value(Value::default())),
        }
    }

    fn call(&mut self, receiver: Receiver, name: &'a str, arguments: Option<&[Value]>) -> Value {
        let Receiver::Value(of) = receiver else {
            if let Some(result) = self
                .scope
                .in_sight(name)
                .find_map(|ty| self.call_own(ty, None, name, arguments, ReferenceKind::Virtual))
            {
                return result;
            }
            let class = self.scope.static_imports(name).next().unwrap_or(SOME_LIBRARY);
            // In a lambda or an extension, Kotlin has receivers that the text does not show.
            if self.scope.is_kotlin() && self.program.introducers(name).is_some() {
                return self.call_on(&Value::default(), name, arguments, ReferenceKind::Virtual);
            }
            return self.call_library(class.into(), None, name, arguments, ReferenceKind::Exact);
        };
        let is_exact = name == CONSTRUCTOR || matches!(of.map(|at| &self.meanings[at]), Some(Meaning::Super(_)));
        self.call_on(
            &self.value(of),
            name,
            arguments,
            if is_exact { ReferenceKind::Exact } else { ReferenceKind::Virtual },
        )
    }

    fn call_on(&mut self, receiver: &Value, name: &str, arguments: Option<&[Value]>, kind: ReferenceKind) -> Value {
        let element = receiver.element;
        let declared = receiver.own().or(element.filter(|_| receiver.ty.is_none()));
        if let Some(result) = declared.and_then(|ty| self.call_own(ty, element, name, arguments, kind)) {
            return result;
        }
        let extension = self.scope.is_kotlin().then(|| self.call_extension(receiver, name, arguments?)).flatten();
        if let Some(result) = extension.or_else(|| self.call_generated(declared?, name, arguments)) {
            return result;
        }
        let is_open = receiver.is_variable || receiver.ty.is_none() && !receiver.is_foreign;
        if is_open
            && kind == ReferenceKind::Virtual
            && let Some(guesses) = self.program.introducers(name)
        {
            let results: Vec<_> =
                guesses.iter().filter_map(|ty| self.call_own(*ty, None, name, arguments, kind)).collect();
            if let Some(result) = results.into_iter().next() {
                return result;
            }
        }
        let class = receiver.ty.as_ref().map_or_else(|| SOME_LIBRARY.into(), |ty| self.program.types.name(ty));
        let mut result = self.call_library(class, element, name, arguments, kind);
        if let Some(own) = receiver.own().filter(|_| matches!(name, "values" | "valueOf" | "clone")) {
            result = Value { dimensions: u8::from(name == "values"), ..Value::of(Type::Own(own)) };
        }
        result
    }

    /// An accessor, constructor or builder that Lombok or Kotlin writes. It stands for the fields that it touches.
    fn call_generated(&mut self, ty: TypeId, name: &str, arguments: Option<&[Value]>) -> Option<Value> {
        let info = &self.program.types[ty];
        let has_lombok = info.imports.has_lombok;
        if has_lombok && matches!(name, CONSTRUCTOR | "builder" | "toBuilder") {
            let fields =
                info.declaration.members.iter().filter(|it| it.kind == MemberKind::Field && !it.modifiers.is_static);
            fields.for_each(|field| _ = self.field(ty, &field.name));
            self.call_own(ty, None, CONSTRUCTOR, None, ReferenceKind::Exact);
            return Some(Value { element: Some(ty), ..Value::default() });
        }
        let is_written = has_lombok || info.source.language == Language::Kotlin;
        let property = property_of(&unknown_key(name, arguments.map_or(0, <[Value]>::len))).filter(|_| is_written)?;
        let Meaning::Value(value) = self.field(ty, &property).or_else(|| self.field(ty, name))? else { return None };
        Some(Value { text: None, ..value })
    }

    /// `element` is the receiver's type argument.
    pub(super) fn call_own(
        &mut self,
        ty: TypeId,
        element: Option<TypeId>,
        name: &str,
        arguments: Option<&[Value]>,
        kind: ReferenceKind,
    ) -> Option<Value> {
        let (program, types) = (self.program, self.program.types);
        let (mut methods, mut is_declared) = (program.methods(ty, name), false);
        for (holder, crowded) in program.overloads(ty, name).filter(|it| are_crowded(it.1)) {
            if let Some(method) = arguments.and_then(|arguments| overloads::exact(types, crowded, name, arguments)) {
                methods.push(method);
                break;
            }
            self.refer(ReferenceKind::Exact, types[holder].name.clone(), overloads::any(name));
            is_declared = true;
        }
        let methods = overloads::best(types, methods, arguments);
        for method in &methods {
            self.refer(
                if method.is_static { ReferenceKind::Exact } else { kind },
                types[ty].name.clone(),
                method.key.clone(),
            );
        }
        let result = methods.first().map(|it| it.result.clone()).or(is_declared.then(Value::default))?;
        let from_argument = arguments.into_iter().flatten().find_map(|argument| argument.element);
        Some(match from_argument.or(element).filter(|_| result.is_variable) {
            Some(actual) if result.own().is_none_or(|bound| types[actual].lineage.contains(&bound)) => {
                Value { ty: Some(Type::Own(actual)), ..result }
            }
            _ => result,
        })
    }

    /// What a library gives back is unknown, but may be what went in: `list.get(0)`, or `mock(Cart.class)`.
    fn call_library(
        &mut self,
        class: Name,
        element: Option<TypeId>,
        name: &str,
        arguments: Option<&[Value]>,
        kind: ReferenceKind,
    ) -> Value {
        let arguments = arguments.unwrap_or_default();
        self.refer(kind, class, unknown_key(name, arguments.len()));
        let passed = || arguments.first().and_then(|first| first.element.or(first.own()));
        Value { element: element.or_else(passed), is_foreign: true, ..Value::default() }
    }
}

/// Not a variable or a package, and not a `CONSTANT`.
fn looks_like_a_class(name: &str) -> bool {
    let name = simple_name(name);
    name.starts_with(char::is_uppercase) && !name.contains('_')
}
