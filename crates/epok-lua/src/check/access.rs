//! Names, members and elements.

use epok_compiler::{Problem, Result, Scope, Span, Word};
use epok_ir::{Expr, Object, Root};
use epok_model::{Type, script_name};

use super::Checker;
use super::scope::State;
use crate::declare::Declaration;
use crate::syntax::{self, ExprKind as Written};

impl<'a> Checker<'a> {
    /// What a name, a field, an element or a call gives, even if that cannot be used as a value.
    pub(super) fn access(&mut self, written: &syntax::Expr<'a>) -> Result<Expr> {
        let span = written.span;
        match &written.kind {
            Written::Name(text) => self.variable(Word { text, span }),
            Written::Field(base, name) => self.field(span, base, *name),
            Written::Index(array, index) => self.index(span, array, index),
            Written::Call(callee, arguments) => self.call(span, callee, arguments),
            Written::MethodCall(receiver, name, arguments) => {
                self.method_call(span, receiver, *name, arguments)
            }
            Written::Parenthesized(inner) => self.access(inner),
            _ => self.value(written),
        }
    }

    fn variable(&mut self, name: Word) -> Result<Expr> {
        self.note_variable(name);
        let Some(slot) = self.scope.find(name.text) else {
            if name.text != "self" {
                return self
                    .context
                    .local_constant(name)
                    .ok_or_else(|| self.unknown_variable(name));
            }
            if self.function.flags.is_static {
                let (class, function) = (&self.context.class.name, &self.function.name);
                return Err(Problem::new(name.span, format!("{function} has no `self`"))
                    .hint(format!("write `function {class}:{function}`, with a colon"))
                    .once());
            }
            self.context.needs_profile_two(|| {
                Problem::unsupported(name.span, "`self` as a value is", "use self.ref")
            })?;
            return Ok(self.context.this(name.span));
        };
        let variable = &self.scope.variables[slot];
        let assigned = self.scope.flow.is_assigned(slot);
        match variable.state {
            State::Typed | State::Spawned if assigned => {
                let ty = self.locals[variable.id.0].ty.clone();
                Ok(self.context.read(name.span, ty, Root::Local(variable.id)))
            }
            // A rejected statement may have been the one to assign it.
            _ if variable.state == State::Unknown || !self.problems.is_empty() => {
                Err(Problem::consequence())
            }
            _ => {
                let message = format!("Local {} is read before it is assigned", name.text);
                Err(Problem::new(name.span, message).hint("assign it on every path to here"))
            }
        }
    }

    fn unknown_variable(&self, name: Word) -> Problem {
        let text = name.text;
        self.context.source.note_path(name.span);
        let is_local = |field: &Declaration<_>| field.unbound.is_some() && field.name.text == text;
        if self.file.rejected.contains(&text) || self.file.fields.iter().any(is_local) {
            return Problem::consequence();
        }
        let problem =
            Problem::new(name.span, format!("Unknown variable {text}")).undeclared().once();
        if self.context.registry.property(&self.context.class.name, text).is_some() {
            problem.hint(format!("did you mean `self.{text}`?"))
        } else if self.context.registry.class(text).is_some() {
            problem.hint(format!("a class is not a value; a builtin takes its name as \"{text}\""))
        } else {
            let locals = self.scope.variables.iter().map(|variable| variable.name.text);
            let problem = problem.suggest(text, locals.chain(["self", "true", "false"]));
            problem.hint("there are no global variables; declare a local or a property")
        }
    }

    /// What profile 2 has in place of a part of the standard library, given its C++ spelling.
    pub(super) fn instead_of(&self, name: &str) -> Option<String> {
        let hint = super::habits::instead_of(&script_name(name), self.context.registry);
        hint.filter(|_| self.context.is_profile_two())
    }

    /// A dotted name as C++ writes it, unless it starts at a variable.
    pub(super) fn global_name(&self, written: &syntax::Expr) -> Option<String> {
        let root = written.path_root()?;
        let is_constant = self.context.class.constants.iter().any(|c| c.as_local() == Some(root));
        if root == "self" || self.scope.find(root).is_some() || is_constant {
            return None;
        }
        let name = written.qualified_name()?;
        self.context.mention_path(&name, written.span);
        let own = self.is_own_class(root);
        Some(if own { format!("{}{}", self.context.class.name, &name[root.len()..]) } else { name })
    }

    fn field(&mut self, span: Span, base: &syntax::Expr<'a>, name: Word) -> Result<Expr> {
        if self.is_self(base) {
            return self.context.member(span, Object::This, &self.context.class.name, name);
        }
        if let Some(owner) = self.global_name(base)
            && let Some(found) = self.global(span, base, &owner, name)
        {
            return found;
        }
        let base = self.access(base)?;
        self.context.field(span, base, name)
    }

    /// A variant or a constant of `owner`. It is `None` if `owner` is itself a value or a mistake.
    fn global(
        &self,
        span: Span,
        base: &syntax::Expr,
        owner: &str,
        name: Word,
    ) -> Option<Result<Expr>> {
        self.context.source.note(name, || Scope::Inside(owner.into()));
        let found = if let Some(declared) = self.context.enumeration(owner) {
            self.context
                .variant(declared, name)
                .map(|(ty, value)| self.context.constant(span, ty, value))
        } else if self.context.registry.class(owner).is_some() {
            self.context.class_constant(span, owner, name)
        } else if self.context.is_lost(owner) {
            Err(Problem::consequence())
        } else if base.path_root() == Some("epok") {
            let written = script_name(&format!("{owner}::{}", name.text));
            Err(Problem::new(span, format!("{written} is not a value")).suggest_global(owner))
        } else if let Some(hint) = self.instead_of(&format!("{owner}::{}", name.text)) {
            let message = format!("Unknown variable {}.{}", script_name(owner), name.text);
            Err(Problem::new(span, message).hint(hint).undeclared())
        } else {
            return None;
        };
        Some(found.and_then(|value| {
            let problem = || Problem::unsupported(span, "Variants by name are", "write the number");
            self.context.needs_profile_two(problem).map(|()| value)
        }))
    }

    fn index(
        &mut self,
        span: Span,
        array: &syntax::Expr<'a>,
        index: &syntax::Expr<'a>,
    ) -> Result<Expr> {
        let (of_self, array) = (self.is_self(array), self.access(array));
        let problem = || Problem::unsupported(span, "Indexing with [] is", "name a property");
        match &array {
            Ok(Expr { ty: Type::Array(..), .. }) => self.context.needs_profile_two(problem)?,
            Err(problem) if problem.is_consequence() => {}
            Err(_) if !self.context.is_profile_two() && !of_self => {
                return Err(problem().hint_profile_two_given(array));
            }
            _ if !self.context.is_profile_two() => return Err(problem()),
            _ => {}
        }
        self.context.index(array?, self.given(index)?, span)
    }

    /// An array that can be named any number of times, and its length.
    pub(super) fn still_array(&mut self, written: &syntax::Expr<'a>) -> Result<(Expr, Expr)> {
        let (array, span) = (self.access(written)?, written.span);
        match array.ty {
            Type::Array(..) => Ok((array.clone(), self.context.length(span, array, span)?)),
            _ => Err(self.context.not_an_array(&array, span)),
        }
    }
}
