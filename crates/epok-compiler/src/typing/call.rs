//! What may be called: methods, the parent's methods and library functions.

use epok_ir::{Argument, Call, Callee, Expr, ExprKind, Object};
use epok_model::{
    Access, Class, Function, LibraryFunction, Named, Operand, Provider, Type, script_name,
};

use super::{Given, Inferred, convert};
use crate::{Context, Problem, Result, Scope, Span, Word};

/// What a call names, before its arguments choose among overloads.
pub struct Callable<'a> {
    callee: Callee,
    /// Each with whether the engine declares it.
    overloads: Vec<(&'a Function, bool)>,
    /// Its name in messages.
    shown: String,
}

impl<'a> Callable<'a> {
    /// The overloads, in the order of their declarations.
    pub fn functions(&self) -> impl Iterator<Item = &'a Function> {
        self.overloads.iter().map(|overload| overload.0)
    }

    fn method(callee: Callee, owner: &Class, function: &'a Function) -> Self {
        let overloads = vec![(function, owner.provider == Provider::Engine)];
        Callable { callee, overloads, shown: function.name.to_string() }
    }
}

impl<'a> Context<'a> {
    /// A method of an object of `class`.
    pub fn method(self, object: Object, class: &str, name: Word) -> Result<Callable<'a>> {
        let (owner, function) = self.find_method(class, name)?;
        let visible = function.flags.callable || function.flags.event;
        if !owner.provider.is_script() && (!visible || function.access != Access::Public) {
            return Err(not_callable(owner, name));
        }
        if function.flags.is_static {
            let owner = script_name(&owner.name);
            return Err(Problem::new(name.span, format!("{} has no `self`", name.text))
                .hint(format!("call it as `{owner}.{}(...)`", name.text)));
        }
        let callee = Callee::Method { object, class: owner.name.clone(), name: name.text.into() };
        let mut callable = Callable::method(callee, owner, function);
        let is_overload = |other: &&Function| owner.overloaded_name(other) == Some(name.text);
        callable.overloads.extend(owner.functions.iter().filter(is_overload).map(|f| (f, true)));
        Ok(callable)
    }

    /// A function with no `self` that `class` declares or inherits, if there is one.
    pub fn static_function(self, class: &str, name: &str) -> Option<Callable<'a>> {
        let (owner, function) = self.registry.method(class, name)?;
        let callee = Callee::Static { class: owner.name.clone(), name: name.into() };
        function.flags.is_static.then(|| Callable::method(callee, owner, function))
    }

    /// The parent's version of a method, as the body of `caller` may call it.
    pub fn parent_method(self, caller: &Function, name: Word) -> Result<Callable<'a>> {
        let own = self.class;
        if self.is_opaque(&own.name) {
            return Err(Problem::consequence());
        }
        let (owner, function) =
            self.find_method(own.parent.as_deref().unwrap_or_default(), name)?;
        if let Some(callable) = self.static_function(&owner.name, name.text) {
            return Ok(callable);
        }
        let overridden = caller.flags.overrides && caller.name == name.text;
        if !overridden && (!function.flags.callable || function.access != Access::Public) {
            return Err(not_callable(owner, name)
                .hint("a body reaches the method that it overrides, and public callable ones"));
        }
        if function.flags.is_pure_virtual {
            let message = format!("{}.{} has no body to call", script_name(&owner.name), name.text);
            return Err(Problem::new(name.span, message).hint("it is pure virtual"));
        }
        let callee = Callee::Parent { class: owner.name.clone(), name: name.text.into() };
        Ok(Callable::method(callee, owner, function))
    }

    /// The library function with this C++ name.
    pub fn library(self, callee: Span, name: &str) -> Result<Callable<'a>> {
        let overloads = self.registry.overloads(name);
        let shown = script_name(name);
        let takes_record = |library: &LibraryFunction| {
            let first = library.function.params.first();
            first.is_some_and(|param| matches!(param.ty, Type::Record(_)))
        };
        if overloads.iter().all(takes_record) {
            let subject = format!("{shown} takes a playback handle or another record, which is");
            let instead = "start playback with a statement, and let it end by itself";
            self.needs_profile_two(|| Problem::unsupported(callee, &subject, instead))?;
        }
        if !overloads.iter().any(|library| library.function.since == 1 && is_builtin(library)) {
            self.needs_profile_two(|| Problem::unknown_function(callee, name))?;
        }
        let overloads = overloads.iter().map(|l| (&l.function, is_builtin(l))).collect();
        Ok(Callable {
            callee: Callee::Library { name: name.into(), overload: 0 },
            overloads,
            shown,
        })
    }

    pub fn call(self, span: Span, callable: Callable, mut given: Vec<Given>) -> Result<Expr> {
        if self.source.is_for_tools() {
            callable.functions().for_each(|function| self.note_texts(function, &given));
        }
        let Callable { mut callee, overloads, shown } = callable;
        if let Callee::Library { name, .. } = &callee {
            self.check_named(name, &mut given)?;
        }
        let functions: Vec<_> = overloads.iter().map(|overload| overload.0).collect();
        let first = given.first().map_or(span, |argument| argument.1);
        let (chosen, mut arguments) = self.arguments(span, &shown, &functions, given)?;
        let (function, from_engine) = overloads[chosen];
        if let Callee::Method { name, .. } = &mut callee {
            name.clone_from(&function.name);
        }
        if let Callee::Library { name, overload } = &mut callee {
            *overload = chosen;
            if let ("epok::request_scene", [Argument::Value(index)]) =
                (name.as_str(), &arguments[..])
            {
                let constant = index.scalar().and_then(|index| index.try_into().ok());
                self.source.mention(first, Named::SceneIndex(constant));
            }
            if matches!(name.as_str(), "epok::to_fixed" | "epok::to_int")
                && let Some(Argument::Value(value)) = arguments.pop()
            {
                // As operations, these fold, and every back end can do them in place.
                return Ok(convert(value, function.result.clone()));
            }
        }
        Ok(self.finish(span, callee, function, from_engine, arguments))
    }

    /// Notes what each quoted argument could name, even if the call has too few to be checked.
    fn note_texts(self, function: &Function, given: &[Given]) {
        let params = function.params.iter().filter(|param| !param.ty.is_implicit());
        for (param, (argument, span)) in params.zip(given) {
            if let Inferred::Text(_) = argument {
                self.source.note_whole(*span, || match &param.ty {
                    Type::Operand(Operand::Method) => Scope::Methods(self.class.name.clone()),
                    ty => Scope::Values(ty.clone()),
                });
            }
        }
    }

    pub(super) fn find_method(self, class: &str, name: Word) -> Result<(&'a Class, &'a Function)> {
        self.source.note(name, || Scope::Methods(class.into()));
        let registry = self.registry;
        let unknown = || {
            let message = format!("{} has no method {}", script_name(class), name.text);
            Problem::new(name.span, message).undeclared().once()
        };
        match registry.method(class, name.text) {
            _ if self.has_gap(class, name.text) && !self.is_opaque(class) => {
                Err(Problem::consequence())
            }
            Some(found) if found.1.since > 1 => self.needs_profile_two(unknown).map(|()| found),
            Some(found) => Ok(found),
            None if self.is_opaque(class) => Err(Problem::consequence()),
            None => {
                let functions = registry.ancestry(class).flat_map(|ancestor| &ancestor.functions);
                let problem = self.hint_cast(unknown(), class);
                Err(problem
                    .suggest(name.text, functions.map(|function| &function.name))
                    .or_hint("scripts see Lua methods, and C++ methods marked with EPOK_FUNCTION"))
            }
        }
    }

    fn finish(
        self,
        span: Span,
        callee: Callee,
        function: &Function,
        from_engine: bool,
        arguments: Vec<Argument>,
    ) -> Expr {
        let named_class = arguments.iter().find_map(|argument| match argument {
            Argument::Class(class) => Some(class),
            Argument::Value(Expr { kind: ExprKind::Upcast(value), .. }) => class_of(&value.ty),
            Argument::Value(value) => class_of(&value.ty),
            _ => None,
        });
        let changed = function.result_operand().and_then(|index| match arguments.get(index) {
            Some(Argument::Value(value)) => Some(&value.ty),
            _ => None,
        });
        let ty = match (named_class, changed.unwrap_or(&function.result)) {
            (Some(class), Type::Ref(_)) if function.flags.narrows => Type::Ref(class.clone()),
            (_, result) => result.clone(),
        };
        // Nothing checks a game's own claim, and results must not differ by mode if it is false.
        let flags = function.flags;
        let pure = from_engine && flags.pure && !flags.event && !flags.is_async;
        let waits = flags.is_async && self.is_async();
        self.node(span, ty, ExprKind::Call(Box::new(Call { callee, arguments, pure, waits })))
    }
}

fn class_of(ty: &Type) -> Option<&epok_model::Name> {
    match ty {
        Type::Class(base) => Some(base),
        _ => None,
    }
}

fn is_builtin(library: &LibraryFunction) -> bool {
    library.header.starts_with("epok/")
}

fn not_callable(owner: &Class, name: Word) -> Problem {
    let owner = script_name(&owner.name);
    Problem::new(name.span, format!("{owner}.{} is not public and callable", name.text))
        .or_hint("make it public and BlueprintCallable in C++")
}
