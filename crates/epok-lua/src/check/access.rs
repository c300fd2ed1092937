//! Names, members and elements.

use epok_ir::{Expr, ExprKind, Object, Place, Root, Step};
use epok_model::{
    Access, Class, Constant, Domain, Family, Intrinsic, Name, Type, Value, engine, script_name,
};

use super::Checker;
use super::expression::Inferred;
use super::operator::convert;
use super::scope::State;
use crate::problem::{Problem, Result};
use crate::source::Span;
use crate::syntax::{self, ExprKind as Written, Word};

const AXES: [&str; 3] = ["x", "y", "z"];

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
        let Some(slot) = self.scope.find(name.text) else {
            if name.text != "self" {
                return Err(self.unknown_variable(name));
            }
            self.world.needs_profile_two(|| {
                Problem::unsupported(name.span, "`self` as a value is", "use self.ref")
            })?;
            return Ok(self.this(name.span));
        };
        let variable = &self.scope.variables[slot];
        let assigned = self.scope.flow.is_assigned(slot);
        match variable.state {
            State::Typed | State::Spawned if assigned => {
                let ty = self.locals[variable.id.0].ty.clone();
                Ok(self.read(name.span, ty, Root::Local(variable.id)))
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
        if self.file.outline.rejected.contains(&text) {
            return Problem::consequence();
        }
        let problem =
            Problem::new(name.span, format!("Unknown variable {text}")).undeclared().once();
        if self.world.registry.property(&self.file.class.name, text).is_some() {
            problem.hint(format!("did you mean `self.{text}`?"))
        } else if self.world.registry.class(text).is_some() {
            problem.hint(format!("a class is not a value; a builtin takes its name as \"{text}\""))
        } else {
            let locals = self.scope.variables.iter().map(|variable| variable.name.text);
            let problem = problem.suggest(text, locals.chain(["self", "true", "false"]));
            problem.hint("there are no global variables; declare a local or a property")
        }
    }

    /// A dotted name as C++ writes it, unless it starts at a variable.
    pub(super) fn global_name(&self, written: &syntax::Expr) -> Option<String> {
        let root = written.path_root()?;
        if root == "self" || self.scope.find(root).is_some() {
            return None;
        }
        let name = written.qualified_name()?;
        let own = self.is_own_class(root);
        Some(if own { format!("{}{}", self.file.class.name, &name[root.len()..]) } else { name })
    }

    fn field(&mut self, span: Span, base: &syntax::Expr<'a>, name: Word) -> Result<Expr> {
        if self.is_self(base) {
            return self.member(span, Object::This, &self.file.class.name, name);
        }
        if let Some(owner) = self.global_name(base)
            && let Some(found) = self.global(span, base, &owner, name)
        {
            return found;
        }
        let base = self.access(base)?;
        match base.ty.clone() {
            Type::Ref(class) => {
                let member = self.member(span, Object::Reference(Box::new(base)), &class, name);
                let instead = "a body uses the properties of `self` only";
                let problem =
                    || Problem::unsupported(span, "Access through a reference is", instead);
                match member {
                    Err(_) if !self.world.is_profile_two() => {
                        Err(problem().hint_profile_two_given(member))
                    }
                    member => self.world.needs_profile_two(problem).and(member),
                }
            }
            Type::Record(record) => self.record_field(span, base, record, name),
            ty => match AXES[..ty.vector_len().unwrap_or(0)].iter().position(|a| *a == name.text) {
                Some(axis) => self.part(span, base, Step::Axis(axis), Type::Fixed),
                None => {
                    let ty = self.world.type_name(&ty);
                    Err(Problem::new(name.span, format!("{ty} has no component {}", name.text))
                        .hint("a Vector2 has x and y, and a Vector3 also z"))
                }
            },
        }
    }

    /// A variant or a constant of `owner`. It is `None` if `owner` is itself a value or a mistake.
    fn global(
        &self,
        span: Span,
        base: &syntax::Expr,
        owner: &str,
        name: Word,
    ) -> Option<Result<Expr>> {
        let found = if let Some(declared) = self.world.enumeration(owner) {
            self.world.variant(declared, name).map(|(ty, value)| self.constant(span, ty, value))
        } else if self.world.registry.class(owner).is_some() {
            self.class_constant(span, owner, name)
        } else if self.world.is_lost(owner) {
            Err(Problem::consequence())
        } else if base.path_root() == Some("epok") {
            let written = script_name(&format!("{owner}::{}", name.text));
            Err(Problem::new(span, format!("{written} is not a value")).suggest_global(owner))
        } else {
            return None;
        };
        Some(found.and_then(|value| {
            let problem = || Problem::unsupported(span, "Variants by name are", "write the number");
            self.world.needs_profile_two(problem).map(|()| value)
        }))
    }

    fn class_constant(&self, span: Span, class: &str, name: Word) -> Result<Expr> {
        if let Some((owner, constant)) = self.world.constant(class, name.text) {
            return Ok(self.named_constant(span, owner, constant));
        }
        if self.world.has_gap(class, name.text) {
            return Err(Problem::consequence());
        }
        let (text, shown) = (name.text, script_name(class));
        if text == "super" {
            return Err(Problem::new(span, format!("{shown}.super is only the target of a call"))
                .hint(format!("write `{shown}.super.name(self, ...)`")));
        }
        let problem = Problem::new(span, format!("{shown}.{text} is not a value")).once();
        if self.world.registry.property(class, text).is_some() {
            return Err(problem.hint(format!("each object has its own, as in `self.{text}`")));
        }
        let ancestry = self.world.registry.ancestry(class);
        let constants = ancestry.flat_map(|c| &c.constants).map(|constant| constant.name.as_str());
        let enums = self.world.registry.enums_of(class).map(|(name, _)| name);
        Err(problem.suggest(text, constants.chain(enums)))
    }

    fn named_constant(&self, span: Span, owner: &Class, constant: &Constant) -> Expr {
        let Constant { name, ty, value, .. } = constant;
        match ty {
            Type::Array(..) => {
                let root = Root::Constant { class: owner.name.clone(), name: name.clone() };
                self.read(span, ty.clone(), root)
            }
            _ => self.constant(span, ty.clone(), value.clone()),
        }
    }

    fn member(&self, span: Span, object: Object, class: &str, name: Word) -> Result<Expr> {
        let (registry, text) = (self.world.registry, name.text);
        let own = matches!(object, Object::This);
        if let Some(intrinsic) = Intrinsic::from_name(text) {
            return self.intrinsic(span, object, class, intrinsic);
        }
        if let Some((owner, property)) = registry.property(class, text) {
            if property.access == Access::Private || property.access == Access::Protected && !own {
                let owner = script_name(&owner.name);
                return Err(Problem::new(name.span, format!("{text} is not public in {owner}"))
                    .hint("make it public in C++, or add a callable method"));
            }
            let root = Root::Property { object, class: owner.name.clone(), name: text.into() };
            return Ok(self.read(span, property.ty.clone(), root));
        }
        if text == "ref" {
            return Ok(match object {
                Object::This => self.this(span),
                Object::Reference(reference) => {
                    self.node(span, reference.ty.clone(), ExprKind::Upcast(reference))
                }
            });
        }
        let members = registry.component_members(class);
        if let Some((owner, member)) = members.iter().find(|(_, member)| member.name == text) {
            self.world.needs_profile_two(|| self.unknown_property(class, name))?;
            let kind = ExprKind::Component { object, class: owner.name.clone(), name: text.into() };
            return Ok(self.node(span, Type::Ref(member.class.clone()), kind));
        }
        match self.world.constant(class, text) {
            Some((owner, constant)) if own => Ok(self.named_constant(span, owner, constant)),
            _ => Err(self.unknown_property(class, name)),
        }
    }

    fn unknown_property(&self, class: &str, name: Word) -> Problem {
        let (registry, text) = (self.world.registry, name.text);
        if self.world.has_gap(class, text) {
            return Problem::consequence();
        }
        let message = format!("{} has no property {text}", script_name(class));
        let problem = Problem::new(name.span, message).undeclared().once();
        if registry.method(class, text).is_some() {
            return problem.hint(format!("it is a method, called with a colon: `:{text}()`"));
        }
        let properties = registry.properties(class).into_iter().map(|(_, p)| p.name.as_str());
        self.hint_cast(problem, class)
            .suggest(text, properties.chain(Intrinsic::ALL.map(Intrinsic::name)).chain(["ref"]))
            .or_hint("declare it above the class's methods")
    }

    /// Points out that a reference to one of the engine's roots knows no member of the game's.
    pub(super) fn hint_cast(&self, problem: Problem, class: &str) -> Problem {
        match class {
            engine::OBJECT | engine::ACTOR | engine::COMPONENT => {
                problem.hint("narrow the reference first, with epok.cast(..., \"Class\")")
            }
            _ => problem,
        }
    }

    fn intrinsic(
        &self,
        span: Span,
        object: Object,
        class: &str,
        intrinsic: Intrinsic,
    ) -> Result<Expr> {
        let registry = self.world.registry;
        let mut domain = registry.domain(class);
        if class == engine::ACTOR {
            // Every actor has a transform, and it is most likely in the space of the one asking.
            let own = registry.domain(&self.file.class.name);
            domain = if own == Domain::World2D { own } else { Domain::World3D };
        }
        if let Some(ty) = intrinsic.ty(domain) {
            return Ok(self.read(span, ty, Root::Intrinsic { object, domain, intrinsic }));
        }
        if self.world.is_opaque(class) {
            return Err(Problem::consequence());
        }
        let family = match registry.family(class) {
            Family::Actor => "an Actor",
            Family::Component => "a Component",
            Family::Object => "an Object",
        };
        let message = "position, rotation and scale are only available on World3D and World2D \
            classes, rect_position and rect_size on UI classes";
        let hint = format!("{} is {family} class in the {domain:?} domain", script_name(class));
        Err(Problem::new(span, message).hint(hint).once())
    }

    fn record_field(&self, span: Span, base: Expr, record: Name, name: Word) -> Result<Expr> {
        self.admit(&base.ty, span)?;
        let fields = self.world.registry.record(&record).map_or(&[][..], |found| &found.fields);
        let Some(index) = fields.iter().position(|field| field.name == name.text) else {
            let message = format!("{} has no field {}", base.ty, name.text);
            let known = fields.iter().map(|field| &field.name);
            return Err(Problem::new(name.span, message).suggest(name.text, known));
        };
        self.part(span, base, Step::Field { record, index }, fields[index].ty.clone())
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
            Ok(Expr { ty: Type::Array(..), .. }) => self.world.needs_profile_two(problem)?,
            Err(problem) if problem.is_consequence() => {}
            Err(_) if !self.world.is_profile_two() && !of_self => {
                return Err(problem().hint_profile_two_given(array));
            }
            _ if !self.world.is_profile_two() => return Err(problem()),
            _ => {}
        }
        let array = array?;
        let index = match self.infer(index)? {
            Inferred::Typed(index) if matches!(index.ty, Type::UInt32 | Type::Enum(_)) => {
                convert(index, Type::Int32)
            }
            inferred => self.coerce(inferred, &Type::Int32, index.span)?,
        };
        self.element(array, index, span)
    }

    pub(super) fn element(&self, array: Expr, index: Expr, span: Span) -> Result<Expr> {
        let Type::Array(element, length) = array.ty.clone() else {
            return Err(self.not_an_array(&array, span));
        };
        self.part(span, array, Step::Index { index, length }, *element)
    }

    /// An array that can be named any number of times, and its length.
    pub(super) fn still_array(&mut self, written: &syntax::Expr<'a>) -> Result<(Expr, u32)> {
        let array = self.access(written)?;
        match array.ty {
            Type::Array(..) if array.has_effects() => {
                Err(Problem::new(written.span, "This array is reached through a call")
                    .hint("keep the call's result in a local first"))
            }
            Type::Array(_, length) => Ok((array, length)),
            _ => Err(self.not_an_array(&array, written.span)),
        }
    }

    fn not_an_array(&self, found: &Expr, span: Span) -> Problem {
        Problem::new(span, format!("Expected an array, found {}", self.world.type_name(&found.ty)))
            .hint("only arrays are indexed and have a length")
    }

    fn part(&self, span: Span, whole: Expr, step: Step, ty: Type) -> Result<Expr> {
        let mut place = match (whole.kind, &step) {
            (ExprKind::Read(place), _) => place,
            (ExprKind::Constant(Value::Vector2(components)), &Step::Axis(axis)) => {
                return Ok(self.constant(span, ty, Value::Fixed(components[axis])));
            }
            (ExprKind::Constant(Value::Vector3(components)), &Step::Axis(axis)) => {
                return Ok(self.constant(span, ty, Value::Fixed(components[axis])));
            }
            (kind, _) => {
                self.admit(&whole.ty, span)?;
                Place::whole(Root::Temporary(Box::new(Expr { kind, ..whole })))
            }
        };
        place.path.reserve_exact(1);
        place.path.push(step);
        Ok(self.node(span, ty, ExprKind::Read(place)))
    }

    fn read(&self, span: Span, ty: Type, root: Root) -> Expr {
        self.node(span, ty, ExprKind::Read(Place::whole(root)))
    }

    fn this(&self, span: Span) -> Expr {
        self.node(span, Type::Ref(self.file.class.name.clone()), ExprKind::This)
    }
}
