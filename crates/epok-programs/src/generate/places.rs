//! Locals, fields and their parts.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::members::{FIELDS, Role, Ty, arrays};
use crate::tree::Operator::{Add, Remainder};
use crate::tree::{Expr, Kind, Place, Receiver, Root, Statement, Step};

impl Generator {
    pub fn place(&mut self, ty: Ty, depth: usize, is_written: bool) -> Place {
        let locals = self.scope.locals.iter().filter(|local| local.ty.contains(ty));
        let locals = locals.filter(|local| !local.is_pinned || !(is_written || ty == Ty::Ref));
        let locals: Vec<_> = locals.map(|local| Place::local(local.id, local.ty)).collect();
        let whole = if !locals.is_empty() && self.random.percent(50) {
            self.random.pick(&locals)
        } else {
            self.field(ty, depth, is_written)
        };
        self.part(whole, ty, depth)
    }

    /// A part of this type, which the whole must contain.
    pub fn part(&mut self, mut whole: Place, ty: Ty, depth: usize) -> Place {
        while whole.ty != ty {
            self.descend(&mut whole, depth, |part| part.contains(ty));
        }
        whole
    }

    /// Goes to an element, or to one of the wanted members.
    pub fn descend(&mut self, place: &mut Place, depth: usize, is_wanted: impl Fn(Ty) -> bool) {
        let (step, ty) = match place.ty {
            Ty::Array(element, length) => (self.index(length as i64, depth), *element),
            Ty::Span(element) => (self.index(3, depth), *element),
            whole => {
                let members = whole.members().iter().enumerate();
                let members = members.filter(|(_, member)| is_wanted(member.1));
                let (index, member) = self.random.pick(&Vec::from_iter(members));
                (Step::Member(whole, index), member.1)
            }
        };
        place.path.push(step);
        place.ty = ty;
    }

    /// An array of any type.
    pub fn array(&mut self, depth: usize) -> Place {
        let locals = self.scope.locals.iter().filter(|local| local.ty.element().is_some());
        let locals: Vec<_> = locals.map(|local| Place::local(local.id, local.ty)).collect();
        if !locals.is_empty() && self.random.percent(70) {
            return self.random.pick(&locals);
        }
        let ty = self.random.pick(&Vec::from_iter(arrays()));
        self.place(ty, depth, false)
    }

    /// A place of the same type that no call leads to, as `#` requires.
    pub fn without_calls(&self, mut place: Place) -> Place {
        if let Root::Field(receiver @ Some(_), _) = &mut place.root {
            *receiver = self.this();
        }
        for step in &mut place.path {
            if let Step::Index(index) = step {
                *index = Expr::int(1);
            }
        }
        place
    }

    /// An argument for a parameter that takes an array of any length.
    pub fn span(&mut self, element: &'static Ty, depth: usize) -> Expr {
        let own = self.scope.locals.iter().find(|local| local.ty == Ty::Span(element));
        if let Some(local) = own.filter(|_| self.random.percent(50)) {
            return Expr::Read(Place::local(local.id, local.ty));
        }
        let types = arrays().filter(|ty| ty.element() == Some(*element));
        let ty = self.random.pick(&Vec::from_iter(types));
        match self.random.percent(80) {
            true => Expr::Read(self.place(ty, depth, false)),
            false => self.expression(ty, depth, Free),
        }
    }

    /// Writes to the caller's array, if the method takes one.
    pub fn change_span(&mut self) -> Option<Statement> {
        let local = self.scope.locals.iter().find(|local| matches!(local.ty, Ty::Span(_)))?;
        let mut place = Place::local(local.id, local.ty);
        self.descend(&mut place, 1, |_| true);
        let value = self.expression(place.ty, 1, Typed);
        Some(Statement::Assign(place, value))
    }

    /// A constant, or a property of the running object.
    pub fn own(&self, field: usize) -> Place {
        let receiver = if FIELDS[field].is_constant() { None } else { self.this() };
        Place { ty: FIELDS[field].ty, root: Root::Field(receiver, field), path: Vec::new() }
    }

    pub fn read(&self, field: usize) -> Expr {
        Expr::Read(self.own(field))
    }

    /// `self`, or what a function with none uses in its place.
    pub fn this(&self) -> Receiver {
        let is_static = self.scope.signature.kind == Kind::Static;
        is_static.then(|| Box::new(Expr::Read(Place::local(0, Ty::Ref))))
    }

    pub fn receiver(&mut self, depth: usize) -> Receiver {
        if self.profile == 1 || depth == 0 || self.random.percent(65) {
            return self.this();
        }
        let visited =
            self.scope.locals.iter().rfind(|local| local.ty == Ty::Ref && local.is_pinned);
        Some(Box::new(match visited {
            Some(local) => Expr::Read(Place::local(local.id, Ty::Ref)),
            None => self.expression(Ty::Ref, depth - 1, Free),
        }))
    }

    /// A field that contains this type, and more often one that has it.
    fn field(&mut self, ty: Ty, depth: usize, is_written: bool) -> Place {
        let mut choices = Vec::new();
        for (id, field) in FIELDS.iter().enumerate() {
            let is_allowed = !is_written || field.role == Role::Property;
            if is_allowed && field.since <= self.profile && field.ty.contains(ty) {
                choices.extend(std::iter::repeat_n(id, if field.ty == ty { 2 } else { 1 }));
            }
        }
        let field = self.random.pick(&choices);
        if FIELDS[field].is_constant() {
            return self.own(field);
        }
        Place { root: Root::Field(self.receiver(depth), field), ..self.own(field) }
    }

    /// A constant that is in range, or a computed index that may not be.
    fn index(&mut self, length: i64, depth: usize) -> Step {
        if depth == 0 || self.random.percent(40) {
            return Step::Index(Expr::int(self.random.between(1, length)));
        }
        let any = self.expression(Ty::Int, depth - 1, Free);
        if self.random.percent(15) {
            return Step::Index(any);
        }
        let near = Expr::binary(Remainder, any, Expr::int(length));
        Step::Index(Expr::binary(Add, near, Expr::int(2)))
    }
}
