//! Arguments: choosing among overloads, and the operands that are settled at compile time.

use epok_ir::{Argument, Expr, ExprKind, MessagePart, Object, Place, Root};
use epok_model::{Access, Family, Function, Operand, Param, Type, engine, script_name};

use super::text::constant_text;
use super::value::has_span;
use super::{Given, Inferred, Literal};
use crate::limits::MAX_ARGUMENT_WORDS;
use crate::{Context, Problem, Result, Span, Word};

const DIRECT_READ: &str = "Asset and class reference arguments must be a direct read of a declared \
    property of this class, such as epok.set_texture(self.ref, self.skin)";

impl Context<'_> {
    /// The overload that suits the arguments best, and the arguments as it takes them.
    pub(super) fn arguments(
        self,
        span: Span,
        name: &str,
        overloads: &[&Function],
        given: Vec<Given>,
    ) -> Result<(usize, Vec<Argument>)> {
        let visible = |function: &Function| function.since <= self.profile.into();
        let fits = overloads.iter().map(|function| self.fit(function, &given));
        let fits: Vec<Option<Fit>> = fits.collect();
        let candidates = (0..overloads.len()).rev().filter(|&at| visible(overloads[at]));
        let best = candidates.filter(|&at| fits[at].is_some()).max_by_key(|&at| fits[at]);
        let later = overloads
            .iter()
            .zip(&fits)
            .any(|(function, fit)| !visible(function) && fit.is_some_and(|fit| fit.complete));
        let arguments = match best {
            Some(best) => self.pass(span, name, overloads[best], given).map(|list| (best, list)),
            None => {
                let visible = overloads.iter().copied().filter(|function| visible(function));
                Err(self.wrong_count(span, name, visible.collect(), given.len()))
            }
        };
        arguments.map_err(|problem| if later { problem.hint_profile_two() } else { problem })
    }

    /// How well the arguments suit a function, if their number does.
    fn fit(self, function: &Function, given: &[Given]) -> Option<Fit> {
        let (least, most) = arity(function);
        (least..=most).contains(&given.len()).then(|| {
            let mut fit = Fit { complete: true, score: 0 };
            for (param, (argument, _)) in written_params(function).zip(given) {
                let score = self.score(argument, &param.ty);
                fit = Fit { complete: fit.complete && score > 0, score: fit.score + score };
            }
            fit
        })
    }

    fn score(self, argument: &Inferred, ty: &Type) -> usize {
        match (argument, ty) {
            (Inferred::Typed(value), _) if value.ty == *ty => 4,
            (Inferred::Typed(value), _)
                if self.is_subtype(&value.ty, ty) || has_span(&value.ty, ty) =>
            {
                3
            }
            (Inferred::Typed(Expr { ty: Type::TEXT, .. }), Type::Operand(Operand::Text))
            | (Inferred::List(_), Type::Array(..)) => 3,
            (Inferred::Text(_), _) if *ty == Type::TEXT || ty.is_scene() => 3,
            (Inferred::Number(written), Type::Int32)
                if written.is_integer && written.exceeds_int32() =>
            {
                1
            }
            (Inferred::Number(Literal { is_integer: true, .. }), Type::Int32)
            | (Inferred::Number(Literal { is_integer: false, .. }), Type::Fixed) => 4,
            (Inferred::Number(Literal { is_integer: true, .. }), Type::UInt32) => 3,
            (Inferred::Number(Literal { is_integer: true, .. }), Type::Fixed) => 2,
            (Inferred::Number(Literal { is_integer: true, .. }), Type::Enum(_))
            | (_, Type::Operand(Operand::Message | Operand::Value | Operand::Result)) => 1,
            (Inferred::Text(class), Type::Operand(Operand::ClassName(base))) => {
                let class = self.registry.find_class(class);
                2 + usize::from(class.is_some_and(|class| self.descends(&class.name, base)))
            }
            (Inferred::Text(_), Type::Operand(_)) => 4,
            (Inferred::Nil, Type::Ref(_) | Type::Asset(_) | Type::Class(_)) => 4,
            _ => 0,
        }
    }

    fn wrong_count(
        self,
        span: Span,
        name: &str,
        overloads: Vec<&Function>,
        given: usize,
    ) -> Problem {
        let least = overloads.iter().map(|function| arity(function).0).min().unwrap_or(0);
        let most = overloads.iter().map(|function| arity(function).1).max().unwrap_or(0);
        let count = match most {
            usize::MAX => format!("at least {least}"),
            _ if most == least => least.to_string(),
            _ => format!("{least} to {most}"),
        };
        let problem = Problem::new(span, format!("{name} takes {count} argument(s), not {given}"));
        overloads.into_iter().fold(problem, |problem, function| {
            let param = |param: &Param| format!("{}: {}", param.name, self.type_name(&param.ty));
            let params: Vec<String> = written_params(function).map(param).collect();
            problem.hint(format!("it is declared as {name}({})", params.join(", ")))
        })
    }

    fn pass(
        self,
        span: Span,
        name: &str,
        function: &Function,
        given: Vec<Given>,
    ) -> Result<Vec<Argument>> {
        let mut given = given.into_iter();
        let mut arguments = Vec::with_capacity(function.params.len());
        for param in &function.params {
            arguments.push(match &param.ty {
                Type::Operand(Operand::Site) => Argument::Site,
                Type::Operand(Operand::Caller(base)) => self.caller(span, name, base)?,
                Type::Operand(Operand::Message) => {
                    let parts = given.by_ref().map(|part| self.message_part(function, part));
                    Argument::Message(parts.collect::<Result<_>>()?)
                }
                ty => match (ty, given.next()) {
                    (_, None) => break,
                    (Type::Operand(operand), Some(text)) => {
                        self.operand(function, operand, text)?
                    }
                    (ty, Some(value)) => Argument::Value(self.argument(ty, value)?),
                },
            });
        }
        if arguments.iter().map(|a| self.argument_words(a)).sum::<usize>() > MAX_ARGUMENT_WORDS {
            let message = format!("A call passes at most {MAX_ARGUMENT_WORDS} words of arguments");
            return Err(Problem::new(span, message));
        }
        Ok(arguments)
    }

    fn argument_words(self, argument: &Argument) -> usize {
        let part = |part: &MessagePart| match part {
            MessagePart::Value(value) => self.words(&value.ty),
            MessagePart::Text(_) => 0,
        };
        match argument {
            Argument::Value(value) => self.words(&value.ty),
            Argument::Message(parts) => parts.iter().map(part).sum(),
            _ => 0,
        }
    }

    fn argument(self, ty: &Type, (given, span): Given) -> Result<Expr> {
        if matches!(ty, Type::Asset(_) | Type::Class(_)) {
            let direct = matches!(&given, Inferred::Typed(Expr {
                kind: ExprKind::Read(Place { root: Root::Property { object: Object::This, .. }, path }),
                ty: Type::Asset(_) | Type::Class(_),
                ..
            }) if path.is_empty());
            if !direct && !self.is_profile_two() {
                let problem = Problem::new(span, DIRECT_READ)
                    .or_hint("declare a property, and set it in a scene or a prefab");
                return Err(if self.score(&given, ty) > 0 {
                    problem.hint_profile_two()
                } else {
                    problem
                });
            }
        } else if let Inferred::Typed(value) = &given
            && !(value.ty.is_span() && ty.is_span())
        {
            self.admit(&value.ty, span)?;
        }
        self.coerce(given, ty, span)
    }

    fn caller(self, span: Span, name: &str, base: &str) -> Result<Argument> {
        if self.function.is_some_and(|function| function.flags.is_static) {
            return Err(Problem::new(span, format!("{name} needs the object that calls it"))
                .hint("call it from a method, which is declared with a colon"));
        }
        if self.descends(&self.class.name, base) {
            return Ok(Argument::Caller);
        }
        let classes = match base {
            engine::COMPONENT => "components".to_owned(),
            engine::ACTOR => "actors".to_owned(),
            _ => format!("subclasses of {}", script_name(base)),
        };
        Err(Problem::new(span, format!("{name} is only available in {classes}"))
            .hint("use it in a class of that kind"))
    }

    /// A value for a function that takes any type.
    fn any_value(self, given: Inferred, span: Span) -> Result<Argument> {
        let value = self.settle(given, span)?;
        self.admit(&value.ty, span)?;
        let is_reference = |part: &Type| {
            matches!(part, Type::Ref(_) | Type::Asset(_) | Type::Class(_)) && *part != Type::TEXT
        };
        if self.registry.contains(&value.ty, &is_reference) {
            let message = format!("{} is or holds a reference", self.type_name(&value.ty));
            return Err(Problem::new(span, message).hint(
                "this function takes any other value; pass a name or a number in its place",
            ));
        }
        Ok(Argument::Value(value))
    }

    fn operand(
        self,
        function: &Function,
        operand: &Operand,
        (given, span): Given,
    ) -> Result<Argument> {
        match (operand, &given) {
            (Operand::Value | Operand::Result, _) => return self.any_value(given, span),
            (Operand::Text, Inferred::Text(_)) => {}
            (Operand::Text, _) => {
                let text = self.coerce(given, &Type::TEXT, span)?;
                return Ok(constant_text(&text).map_or(Argument::Value(text), Argument::Text));
            }
            _ => {}
        }
        let Inferred::Text(text) = given else {
            let what = match operand {
                Operand::ClassName(_) => "a class's name",
                Operand::SceneName => "a scene's name",
                _ => "a method's name",
            };
            return Err(Problem::new(span, format!("Expected {what}, in quotes"))
                .hint("it is read when the script is compiled, so it cannot be computed"));
        };
        match operand {
            Operand::ClassName(base) => self.class_operand(function, base, Word { text, span }),
            Operand::Method => self.method_operand(Word { text, span }),
            Operand::SceneName => self.scene_index(Word { text, span }).map(Argument::Scene),
            _ => self.characters(text, span).map(Argument::Text),
        }
    }

    fn class_operand(self, function: &Function, base: &str, name: Word) -> Result<Argument> {
        let registry = self.registry;
        let is_known = registry.find_class(name.text).is_some();
        let wanted = if function.flags.spawns && is_known { engine::OBJECT } else { base };
        let class = self.find_class(name.text, wanted, name.span)?;
        if function.flags.spawns && !self.is_opaque(&class.name) {
            let reason = if registry.family(&class.name) != Family::Actor {
                Some("it is not an actor")
            } else if class.is_abstract {
                Some("it is abstract")
            } else {
                let options = registry.options(&class.name);
                (!options.spawnable || options.scene_managed).then_some("it is not Spawnable")
            };
            if let Some(reason) = reason {
                let class = script_name(&class.name);
                let message = format!("{class} is not a concrete, spawnable Actor");
                return Err(Problem::new(name.span, message).hint(reason));
            }
        }
        Ok(Argument::Class(self.find_class(name.text, base, name.span)?.name.clone()))
    }

    fn method_operand(self, name: Word) -> Result<Argument> {
        let (owner, method) = self.find_method(&self.class.name, name)?;
        if !method.params.is_empty() || method.access != Access::Public || method.flags.is_static {
            let message = format!("{} is not a public method with no parameters", name.text);
            return Err(Problem::new(name.span, message).hint("pass its values in properties"));
        }
        Ok(Argument::Method { class: owner.name.clone(), name: method.name.clone() })
    }
}

/// Better fits compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Every argument can be passed.
    complete: bool,
    score: usize,
}

fn written_params(function: &Function) -> impl Iterator<Item = &Param> {
    function.params.iter().filter(|param| !param.ty.is_implicit())
}

/// The fewest and the most arguments that a call writes.
fn arity(function: &Function) -> (usize, usize) {
    written_params(function).fold((0, 0), |(least, most), param| match param.ty {
        Type::Operand(Operand::Message) => (least, usize::MAX),
        _ => (least + usize::from(!param.optional), most.saturating_add(1)),
    })
}
