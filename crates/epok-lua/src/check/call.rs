//! What a call names: a method, the parent's method, a library function or a constructor.

use epok_compiler::{Callable, Given, Inferred, Problem, Result, Span, Word, convert};
use epok_ir::{Expr, ExprKind, Object, StatementKind};
use epok_model::{Type, Value, script_name};

use super::Checker;
use crate::declare::Values;
use crate::declare::field::record_fields;
use crate::syntax::{self, ExprKind as Written};

const RECEIVERS: &str =
    "Only `self:method(...)` and `<Class>.super.method(self, ...)` receivers are supported";
const SELF_FIRST: &str =
    "A qualified parent call passes `self` first, as in `Cube.super.tick(self, delta_seconds)`";

type Arguments<'a> = [syntax::Expr<'a>];

impl<'a> Checker<'a> {
    /// `receiver:name(arguments)`.
    pub(super) fn method_call(
        &mut self,
        span: Span,
        receiver: &syntax::Expr<'a>,
        name: Word,
        arguments: &Arguments<'a>,
    ) -> Result<Expr> {
        let own = self.context.class;
        let (object, class) = if self.is_self(receiver) {
            (Object::This, own.name.clone())
        } else {
            self.receiver(receiver)?
        };
        self.pass(span, self.context.method(object, &class, name)?, arguments)
    }

    /// A call whose result is dropped, or one of the two that can only be statements.
    pub(super) fn call_statement(&mut self, call: &syntax::Expr<'a>) -> Result<StatementKind> {
        let context = self.context;
        if let Written::Call(callee, arguments) = &call.kind
            && let Some(name @ ("assert" | "epok::start")) = self.global_name(callee).as_deref()
            && context.registry.overloads(name).is_empty()
        {
            context.needs_profile_two(|| Problem::unknown_function(callee.span, name))?;
            return match &arguments[..] {
                _ if name == "assert" => context.assertion(call.span, self.operands(arguments)?),
                [started] => {
                    context.start(self.access(started)?, started.span).map(StatementKind::Evaluate)
                }
                _ => Err(Problem::new(call.span, "epok.start takes one call")
                    .hint("as in epok.start(self:blink(3))")),
            };
        }
        self.access(call).map(StatementKind::Evaluate)
    }

    fn pass(&mut self, span: Span, callable: Callable, arguments: &Arguments<'a>) -> Result<Expr> {
        self.context.call(span, callable, self.operands(arguments)?)
    }

    fn operands<'t>(&mut self, arguments: &'t Arguments<'a>) -> Result<Vec<Given<'t>>> {
        arguments
            .iter()
            .map(|argument| Ok((self.infer_operand(argument)?, argument.span)))
            .collect()
    }

    fn receiver(&mut self, written: &syntax::Expr<'a>) -> Result<(Object, epok_model::Name)> {
        let problem =
            || Problem::new(written.span, RECEIVERS).or_hint("a method belongs to an object");
        if matches!(&written.kind, Written::Field(_, field) if field.text == "super") {
            return Err(Problem::new(written.span, SELF_FIRST).hint("write a dot, not a colon"));
        }
        match self.access(written) {
            Ok(reference) => {
                let Type::Ref(class) = reference.ty.clone() else {
                    let found = self.context.type_name(&reference.ty);
                    return Err(match self.context.is_profile_two() {
                        true => Problem::new(written.span, format!("{found} has no methods")),
                        false => problem(),
                    });
                };
                self.context.needs_profile_two(problem)?;
                Ok((Object::Reference(Box::new(reference)), class))
            }
            Err(inner) if self.context.is_profile_two() || inner.is_consequence() => Err(inner),
            Err(inner) => Err(problem().hint_profile_two_given::<()>(Err(inner))),
        }
    }

    /// `callee(arguments)`.
    pub(super) fn call(
        &mut self,
        span: Span,
        callee: &syntax::Expr<'a>,
        arguments: &Arguments<'a>,
    ) -> Result<Expr> {
        if let Written::Field(parent, name) = &callee.kind
            && let Written::Field(class, field) = &parent.kind
            && field.text == "super"
        {
            return self.parent_call(span, class, *name, arguments);
        }
        let Some(name) = self.global_name(callee) else {
            return Err(self.dotted_method(callee));
        };
        let (owner, last) = name.rsplit_once("::").unwrap_or_default();
        if let Some(function) = self.context.static_function(owner, last) {
            return self.pass(span, function, arguments);
        }
        if let Some(made) = self.declared_constructor(span, &name, arguments) {
            return self
                .context
                .needs_profile_two(|| Problem::unknown_function(callee.span, &name))
                .and(made);
        }
        match self.context.registry.overloads(&name) {
            [] => self.constructor(span, callee, &name, arguments),
            _ => self.pass(span, self.context.library(callee.span, &name)?, arguments),
        }
    }

    fn dotted_method(&mut self, callee: &syntax::Expr<'a>) -> Problem {
        let problem = Problem::new(callee.span, RECEIVERS);
        match &callee.kind {
            Written::Field(base, name) if self.is_self(base) => {
                problem.hint(format!("write `self:{}(...)`, with a colon", name.text))
            }
            Written::Field(base, _) => match self.access(base) {
                Err(inner) if inner.is_consequence() => inner,
                _ => problem.hint("a method is called with a colon"),
            },
            _ => self.access(callee).err().unwrap_or(problem),
        }
    }

    fn parent_call(
        &mut self,
        span: Span,
        class: &syntax::Expr<'a>,
        name: Word,
        arguments: &Arguments<'a>,
    ) -> Result<Expr> {
        let own = self.context.class;
        if !matches!(class.kind, Written::Name(written) if self.is_own_class(written)) {
            let written = class.span.of(self.context.source.text);
            let message = format!("`{written}.super` must name the enclosing class {}", own.name);
            return Err(
                Problem::new(class.span, message).hint(format!("write `{}.super`", own.name))
            );
        }
        if !arguments.first().is_some_and(|first| self.is_self(first)) {
            return Err(Problem::new(arguments.first().map_or(span, |a| a.span), SELF_FIRST)
                .hint("add `self` before the other arguments"));
        }
        self.context.mention_path(&own.name, class.span);
        self.pass(span, self.context.parent_method(self.function, name)?, &arguments[1..])
    }

    /// A record, an enum's variant or an array, if `name` makes one.
    fn declared_constructor(
        &mut self,
        span: Span,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Result<Expr>> {
        let context = self.context;
        if let Some(record) = context.registry.record(name) {
            let fields = record_fields(span, arguments, context.source.text).and_then(|fields| {
                fields.into_iter().map(|(name, value)| Ok((name, self.given(value)?))).collect()
            });
            Some(fields.and_then(|fields| context.record(span, record, fields)))
        } else if let Some(declared) = context.registry.enumeration(name) {
            Some(
                self.operands(arguments)
                    .and_then(|given| context.to_variant(span, declared, given)),
            )
        } else if let ("epok::Array", [length, value]) = (name, arguments) {
            Some(
                self.given(length)
                    .and_then(|length| context.repeated(span, length, self.given(value)?)),
            )
        } else {
            None
        }
    }

    /// A vector, a converted number, or what a declaration makes a reference with.
    fn constructor(
        &mut self,
        span: Span,
        callee: &syntax::Expr<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Result<Expr> {
        let (ty, arity) = match name {
            "epok::Vector2" => (Type::Vector2, 2),
            "epok::Vector3" => (Type::Vector3, 3),
            "epok::Fixed" => (Type::Fixed, 1),
            "epok::Int32" => (Type::Int32, 1),
            "epok::UInt32" => (Type::UInt32, 1),
            "epok::ActorRef" | "epok::ComponentRef" | "epok::ObjectRef" | "epok::ClassRef"
            | "epok::AssetRef" => {
                let (ty, value) =
                    Values(self.context.in_profile_two()).constructor(span, callee, arguments)?;
                self.context.needs_profile_two(|| Problem::unknown_function(callee.span, name))?;
                return Ok(self.context.constant(span, ty, value));
            }
            _ => return Err(self.not_a_function(callee, name)),
        };
        if ty.vector_len().is_some() {
            self.context.admit(&ty, span)?;
        }
        self.context.needs_profile_two(|| Problem::unknown_function(callee.span, name))?;
        match arguments {
            _ if arguments.len() != arity => {
                let (name, given) = (script_name(name), arguments.len());
                Err(Problem::new(span, format!("{name} takes {arity} argument(s), not {given}"))
                    .hint("give a vector each component, and a conversion one value"))
            }
            [number] => match self.infer(number)? {
                Inferred::Typed(value)
                    if value.ty.is_number() || matches!(value.ty, Type::Enum(_)) =>
                {
                    Ok(convert(value, ty))
                }
                inferred => self.context.coerce(inferred, &ty, number.span),
            },
            components => self.vector(span, ty, components),
        }
    }

    fn vector(&mut self, span: Span, ty: Type, written: &Arguments<'a>) -> Result<Expr> {
        let components = written.iter().map(|component| self.expect(component, &Type::Fixed));
        let components = components.collect::<Result<Vec<_>>>()?;
        let raw = |component: &Expr| Some(epok_model::Fixed(component.scalar()? as i32));
        let kind = match components.iter().map(raw).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] => ExprKind::Constant(Value::Vector2([x, y])),
            [Some(x), Some(y), Some(z)] => ExprKind::Constant(Value::Vector3([x, y, z])),
            _ => ExprKind::Vector(components),
        };
        Ok(self.context.node(span, ty, kind))
    }

    fn not_a_function(&self, callee: &syntax::Expr, name: &str) -> Problem {
        let span = callee.span;
        let (owner, last) = name.rsplit_once("::").unwrap_or(("", name));
        let reject = |instead| Problem::unsupported(span, &format!("{name} is"), instead);
        match name {
            "setmetatable" | "getmetatable" | "rawget" | "rawset" | "rawequal" | "rawlen" => {
                reject("use properties and inheritance")
            }
            "load" | "loadstring" | "loadfile" | "dofile" | "require" => {
                reject("every class is compiled with the game, and known by its name")
            }
            "epok::actors" => Problem::unknown_function(span, name)
                .hint("it is only written as `for actor in epok.actors(\"Class\") do`"),
            "epok::variants" => Problem::unknown_function(span, name)
                .hint("it is only written as `for variant in epok.variants(Enum) do`"),
            "assert" | "epok::start" if self.context.is_profile_two() => {
                Problem::new(span, format!("{} gives no value", script_name(name)))
                    .hint("make it a statement of its own")
            }
            "epok::Array" => Problem::new(span, "epok.Array takes a length and a value")
                .hint("as in epok.Array(8, 0)"),
            _ if self.file.rejected.contains(&last) || self.context.is_lost(name) => {
                Problem::consequence()
            }
            _ if self.context.registry.class(owner).is_some() => {
                Problem::new(span, RECEIVERS).or_hint("call it on an object, with a colon")
            }
            _ if self.context.registry.method(&self.context.class.name, name).is_some() => {
                Problem::unknown_function(span, name).hint(format!("did you mean `self:{name}`?"))
            }
            _ => match self.instead_of(name) {
                Some(hint) => Problem::unknown_function(span, name).hint(hint),
                None => Problem::unknown_function(span, name).suggest_global(name),
            },
        }
    }
}
