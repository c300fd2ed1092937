//! The members of objects, the parts of values, and the constants of classes.

use epok_ir::{Expr, ExprKind, Object, Place, Root, Step};
use epok_model::{
    Access, Class, Constant, Domain, Family, Field, Intrinsic, Name, Type, Value, engine,
    script_name,
};

use super::{Given, Inferred, convert};
use crate::{Context, Problem, Result, Scope, Span, Word};

const AXES: [&str; 3] = ["x", "y", "z"];

impl Context<'_> {
    /// `base.name`, of a reference, a record or a vector.
    pub fn field(self, span: Span, base: Expr, name: Word) -> Result<Expr> {
        if base.ty.vector_len().is_some() {
            self.source.note(name, || Scope::Parts(base.ty.clone()));
        }
        match base.ty.clone() {
            Type::Ref(class) => {
                let member = self.member(span, Object::Reference(Box::new(base)), &class, name);
                let instead = "a body uses the properties of `self` only";
                let problem =
                    || Problem::unsupported(span, "Access through a reference is", instead);
                match member {
                    Err(_) if !self.is_profile_two() => {
                        Err(problem().hint_profile_two_given(member))
                    }
                    member => self.needs_profile_two(problem).and(member),
                }
            }
            Type::Record(record) => self.record_field(span, base, record, name),
            ty => match AXES[..ty.vector_len().unwrap_or(0)].iter().position(|a| *a == name.text) {
                Some(axis) => self.part(span, base, Step::Axis(axis), Type::Fixed),
                None => {
                    let ty = self.type_name(&ty);
                    Err(Problem::new(name.span, format!("{ty} has no component {}", name.text))
                        .hint("a Vector2 has x and y, and a Vector3 also z"))
                }
            },
        }
    }

    /// `array[index]`.
    pub fn index(self, array: Expr, (index, at): Given, span: Span) -> Result<Expr> {
        let index = match index {
            Inferred::Typed(index) if matches!(index.ty, Type::UInt32 | Type::Enum(_)) => {
                convert(index, Type::Int32)
            }
            inferred => self.coerce(inferred, &Type::Int32, at)?,
        };
        self.element(array, index, span)
    }

    pub fn class_constant(self, span: Span, class: &str, name: Word) -> Result<Expr> {
        if let Some((owner, constant)) = self.find_constant(class, name.text) {
            return Ok(self.named_constant(span, owner, constant));
        }
        if self.has_gap(class, name.text) {
            return Err(Problem::consequence());
        }
        let (text, shown) = (name.text, script_name(class));
        if text == "super" {
            return Err(Problem::new(span, format!("{shown}.super is only the target of a call"))
                .hint(format!("write `{shown}.super.name(self, ...)`")));
        }
        let problem = Problem::new(span, format!("{shown}.{text} is not a value")).once();
        if self.registry.property(class, text).is_some() {
            return Err(problem.hint(format!("each object has its own, as in `self.{text}`")));
        }
        let ancestry = self.registry.ancestry(class);
        let constants = ancestry.flat_map(|c| &c.constants).map(|constant| constant.name.as_str());
        let enums = self.registry.enums_of(class).map(|(name, _)| name);
        Err(problem.suggest(text, constants.chain(enums)))
    }

    /// The constant that the file being checked keeps to itself under this name, if any.
    pub fn local_constant(self, name: Word) -> Option<Expr> {
        self.source.note(name, || Scope::FileConstants(self.class.name.clone()));
        let constant = self.class.constants.iter().find(|c| c.as_local() == Some(name.text))?;
        Some(self.named_constant(name.span, self.class, constant))
    }

    fn named_constant(self, span: Span, owner: &Class, constant: &Constant) -> Expr {
        let Constant { name, ty, value, .. } = constant;
        match ty {
            _ if self.registry.is_large(ty) => {
                let root = Root::Constant { class: owner.name.clone(), name: name.clone() };
                self.read(span, ty.clone(), root)
            }
            _ => self.constant(span, ty.clone(), value.clone()),
        }
    }

    /// A property, an intrinsic, a component or a constant of an object of `class`.
    pub fn member(self, span: Span, object: Object, class: &str, name: Word) -> Result<Expr> {
        let (registry, text) = (self.registry, name.text);
        self.source.note(name, || Scope::Members(class.into()));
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
            self.needs_profile_two(|| self.unknown_property(class, name))?;
            let kind = ExprKind::Component { object, class: owner.name.clone(), name: text.into() };
            return Ok(self.node(span, Type::Ref(member.class.clone()), kind));
        }
        match self.find_constant(class, text) {
            Some((owner, constant)) if own => Ok(self.named_constant(span, owner, constant)),
            _ => Err(self.unknown_property(class, name)),
        }
    }

    fn unknown_property(self, class: &str, name: Word) -> Problem {
        let (registry, text) = (self.registry, name.text);
        if self.has_gap(class, text) {
            return Problem::consequence();
        }
        let message = format!("{} has no property {text}", script_name(class));
        let problem = Problem::new(name.span, message).undeclared().once();
        if registry.method(class, text).is_some() {
            return problem.hint(format!("it is a method, called with a colon: `:{text}()`"));
        }
        if registry.enums_of(class).any(|(declared, _)| declared == text) {
            let class = script_name(class);
            return problem.hint(format!("{class}.{text} is an enum, as any table of whole numbers is")).hint(format!(
                "for a record, declare `{class}.Fields = epok.Record({{ ... }})` and `{class}.{text} = {class}.Fields()`"
            ));
        }
        let properties = registry.properties(class).into_iter().map(|(_, p)| p.name.as_str());
        self.hint_cast(problem, class)
            .suggest(text, properties.chain(Intrinsic::ALL.map(Intrinsic::name)).chain(["ref"]))
            .or_hint("declare it above the class's methods")
    }

    /// Points out that a reference to one of the engine's roots knows no member of the game's.
    pub(super) fn hint_cast(self, problem: Problem, class: &str) -> Problem {
        match class {
            engine::OBJECT | engine::ACTOR | engine::COMPONENT => {
                problem.hint("narrow the reference first, with epok.cast(..., \"Class\")")
            }
            _ => problem,
        }
    }

    fn intrinsic(
        self,
        span: Span,
        object: Object,
        class: &str,
        intrinsic: Intrinsic,
    ) -> Result<Expr> {
        let registry = self.registry;
        let mut domain = registry.domain(class);
        if class == engine::ACTOR {
            // Every actor has a transform, and it is most likely in the space of the one asking.
            let own = registry.domain(&self.class.name);
            domain = if own == Domain::World2D { own } else { Domain::World3D };
        }
        if let Some(ty) = intrinsic.ty(domain) {
            return Ok(self.read(span, ty, Root::Intrinsic { object, domain, intrinsic }));
        }
        if self.is_opaque(class) {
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

    fn record_field(self, span: Span, base: Expr, record: Name, name: Word) -> Result<Expr> {
        self.admit(&base.ty, span)?;
        let fields = self.registry.record(&record).map_or(&[][..], |found| &found.fields);
        let index = self.field_index(&base.ty, fields, name)?;
        self.part(span, base, Step::Field { record, index }, fields[index].ty.clone())
    }

    pub(super) fn field_index(self, record: &Type, fields: &[Field], name: Word) -> Result<usize> {
        self.source.note(name, || Scope::Parts(record.clone()));
        fields.iter().position(|field| field.name == name.text).ok_or_else(|| {
            Problem::new(name.span, format!("{record} has no field {}", name.text))
                .suggest(name.text, fields.iter().map(|field| &field.name))
                .or_hint("a record has only the fields that it is declared with")
        })
    }

    pub fn element(self, array: Expr, index: Expr, span: Span) -> Result<Expr> {
        let Type::Array(element, length) = array.ty.clone() else {
            return Err(self.not_an_array(&array, span));
        };
        self.part(span, array, Step::Index { index, length }, *element)
    }

    pub fn not_an_array(self, found: &Expr, span: Span) -> Problem {
        let problem =
            Problem::new(span, format!("Expected an array, found {}", self.type_name(&found.ty)));
        problem.hint(match found.ty {
            Type::TEXT => "epok.text.sub(text, first, last) gives some of a text's characters",
            _ => "only arrays are indexed and have a length",
        })
    }

    fn part(self, span: Span, whole: Expr, step: Step, ty: Type) -> Result<Expr> {
        let mut place = match (whole.kind, &step) {
            (ExprKind::Read(place), _) => place,
            (ExprKind::Constant(Value::Vector2(components)), &Step::Axis(axis)) => {
                return Ok(self.constant(span, ty, Value::Fixed(components[axis])));
            }
            (ExprKind::Constant(Value::Vector3(components)), &Step::Axis(axis)) => {
                return Ok(self.constant(span, ty, Value::Fixed(components[axis])));
            }
            (ExprKind::Constant(Value::List(mut fields)), &Step::Field { index, .. }) => {
                return Ok(self.constant(span, ty, fields.swap_remove(index)));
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

    pub fn read(self, span: Span, ty: Type, root: Root) -> Expr {
        self.node(span, ty, ExprKind::Read(Place::whole(root)))
    }

    pub fn this(self, span: Span) -> Expr {
        self.node(span, Type::Ref(self.class.name.clone()), ExprKind::This)
    }
}
