//! What a call names: a method, the parent's method, a library function or a constructor.

use epok_compiler::{Callable, Inferred, Problem, Result, Span, Word, convert};
use epok_ir::{Expr, ExprKind, Object};
use epok_model::{Type, Value, script_name};

use super::Checker;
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

    fn pass(&mut self, span: Span, callable: Callable, arguments: &Arguments<'a>) -> Result<Expr> {
        let mut given = Vec::with_capacity(arguments.len());
        for argument in arguments {
            given.push((self.infer_operand(argument)?, argument.span));
        }
        self.context.call(span, callable, given)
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

    /// A vector, a converted number or an empty record.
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
            _ if self.context.registry.record(name).is_some() => (Type::Record(name.into()), 0),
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
            [] => Ok(self.context.constant(span, ty, Value::Null)),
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
            "print" if self.context.is_profile_two() => {
                Problem::unknown_function(span, name).hint("use epok.log")
            }
            "epok::actors" => Problem::unknown_function(span, name)
                .hint("it is only written as `for actor in epok.actors(\"Class\") do`"),
            _ if self.file.rejected.contains(&last) => Problem::consequence(),
            _ if self.context.registry.class(owner).is_some() => {
                Problem::new(span, RECEIVERS).or_hint("call it on an object, with a colon")
            }
            _ if self.context.registry.method(&self.context.class.name, name).is_some() => {
                Problem::unknown_function(span, name).hint(format!("did you mean `self:{name}`?"))
            }
            _ => Problem::unknown_function(span, name).suggest_global(name),
        }
    }
}
