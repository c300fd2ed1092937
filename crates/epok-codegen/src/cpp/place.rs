//! Places and the objects that hold them, with the guards for a reference or an index that misses.

use std::collections::HashSet;

use epok_ir::{
    Callee, Expr, ExprKind, LocalId, Method, Object, Origin, Place, Root, Statement, StatementKind,
    Step,
};
use epok_model::{Domain, Family, Intrinsic, Type, engine};

use super::expression::Code;
use super::{Emitter, constant_name, intrinsic_member, is_hidden, qualified};

/// An lvalue, and the conditions under which it exists.
pub struct Target {
    pub text: String,
    pub guards: Vec<String>,
    /// It is a Vector3 of which a 2D actor uses x and y.
    pub planar: bool,
}

impl Emitter<'_> {
    /// Whether a place is behind a reference, or an index that may be out of range.
    pub(super) fn can_miss(&self, place: &Place) -> bool {
        matches!(holder(place), Some(Object::Reference(_)))
            || place.path.iter().any(|step| self.ranges.can_miss(step))
    }

    /// Looks up the local references that a statement follows, once for the rest of its block.
    /// No object comes or goes while a script runs: spawns and destructions wait for the batch.
    pub(super) fn resolve_references(&mut self, statement: &Statement) {
        for local in followed_locals(statement) {
            let (reference, pointer) = (&self.names[local.0], self.pointer_name(local));
            if self.worth_resolving.contains(&local) && !self.visible.contains(&pointer) {
                let code = format!("auto* {pointer} = epok::script::resolve({reference});");
                self.write(statement.origin.line(), &code);
                self.visible.push(pointer);
            }
        }
    }

    /// A pointer to an object, given the code of its reference if it has one.
    pub(super) fn object(
        &mut self,
        object: &Object,
        operands: &mut impl Iterator<Item = Code>,
        origin: Origin,
        guards: &mut Vec<String>,
    ) -> String {
        let Object::Reference(_) = object else { return self.this.to_owned() };
        let reference = operands.next().expect("a reference is an operand").text;
        let line = line_of(origin);
        if let Some(local) = local_of(object).filter(|local| self.worth_resolving.contains(local)) {
            let pointer = self.pointer_name(local);
            guards.push(format!("epok::script::exists({pointer}, {line})"));
            return pointer;
        }
        let pointer = self.temporary();
        self.prelude.push(format!("auto* {pointer} = epok::script::find({reference}, {line});"));
        guards.push(pointer.clone());
        pointer
    }

    pub(super) fn place(&mut self, place: &Place, operands: Vec<Code>, origin: Origin) -> Target {
        let (mut operands, mut guards) = (operands.into_iter(), Vec::new());
        let mut planar = false;
        let mut text = match &place.root {
            Root::Local(local) => self.names[local.0].clone(),
            Root::Constant { class, name } => constant_name(self.registry, class, name),
            Root::Temporary(_) => operands.next().expect("a temporary is an operand").operand(),
            Root::Property { object, class, name } => {
                let (_, property) = self.registry.property(class, name).expect("it was checked");
                let pointer = self.object(object, &mut operands, origin, &mut guards);
                self.member(object, &pointer, class, &property.cpp_name)
            }
            Root::Intrinsic { object, domain, intrinsic } => {
                let pointer = self.object(object, &mut operands, origin, &mut guards);
                planar = *domain == Domain::World2D
                    && *intrinsic != Intrinsic::Rotation
                    && place.path.is_empty();
                let member = intrinsic_member(*domain, *intrinsic);
                match domain {
                    Domain::UI => format!("epok::script::rect(*{pointer}).{member}"),
                    _ => format!("{}.{member}", self.transform(object, &pointer)),
                }
            }
        };
        for step in &place.path {
            text += &match step {
                Step::Axis(axis) => [".x", ".y", ".z"][*axis].to_owned(),
                Step::Field { record, index } => {
                    let record = self.registry.record(record).expect("it was checked");
                    format!(".{}", record.fields[*index].name)
                }
                Step::Index { index: written, length } => {
                    let index = operands.next().expect("an index is an operand");
                    if self.ranges.can_miss(step) {
                        let (index, line) = (&index.text, line_of(origin));
                        guards.push(format!("epok::script::in_range({index}, {length}, {line})"));
                    }
                    match written.scalar() {
                        // GCC would warn of the overflow, although the guard never lets it happen.
                        Some(least) if least == i32::MIN.into() => "[0]".to_owned(),
                        _ => format!("[{} - 1]", index.operand()),
                    }
                }
            };
        }
        Target { text, guards, planar }
    }

    /// A member that `owner` declares, of the object at `pointer`.
    pub(super) fn member(&self, object: &Object, pointer: &str, owner: &str, name: &str) -> String {
        match is_hidden(self.registry, self.class_of(object), owner, name) {
            true => format!("static_cast<{}*>({pointer})->{name}", qualified(owner)),
            false => format!("{pointer}->{name}"),
        }
    }

    fn transform(&self, object: &Object, pointer: &str) -> String {
        match self.registry.family(self.class_of(object)) {
            Family::Actor => self.member(object, pointer, engine::ACTOR, "transform"),
            _ => format!("epok::script::transform(*{pointer})"),
        }
    }

    fn class_of<'b>(&'b self, object: &'b Object) -> &'b str {
        if let Object::Reference(reference) = object
            && let Type::Ref(class) = &reference.ty
        {
            return class;
        }
        &self.body.class
    }

    fn pointer_name(&self, local: LocalId) -> String {
        format!("{}_ptr_", self.names[local.0])
    }
}

/// The local references that never change, and that more than one place follows.
pub fn worth_resolving(method: &Method) -> HashSet<LocalId> {
    let (mut once, mut again, mut assigned) = (HashSet::new(), HashSet::new(), HashSet::new());
    method.walk_statements(&mut |statement| {
        again.extend(followed_locals(statement).into_iter().filter(|&local| !once.insert(local)));
        if let StatementKind::Assign(Place { root: Root::Local(local), .. }, _) = &statement.kind {
            assigned.insert(*local);
        }
    });
    &again - &assigned
}

/// A statement that runs only if all the guards hold.
pub fn guarded(guards: &[String], statement: String) -> String {
    if guards.is_empty() { statement } else { format!("if ({}) {statement}", guards.join(" && ")) }
}

pub fn line_of(origin: Origin) -> String {
    format!("EPOK_LINE({})", origin.line())
}

/// The locals through which a statement reaches an object, apart from the blocks inside it.
fn followed_locals(statement: &Statement) -> Vec<LocalId> {
    let mut objects = Vec::new();
    if let StatementKind::Assign(place, _) = &statement.kind {
        objects.extend(holder(place));
    }
    statement.operands(&mut |operand| operand.walk(&mut |expr| objects.extend(subject(expr))));
    objects.into_iter().filter_map(local_of).collect()
}

/// The object that an expression reads or calls.
fn subject(expr: &Expr) -> Option<&Object> {
    match &expr.kind {
        ExprKind::Read(place) => holder(place),
        ExprKind::Component { object, .. } => Some(object),
        ExprKind::Call(call) => match &call.callee {
            Callee::Method { object, .. } => Some(object),
            _ => None,
        },
        _ => None,
    }
}

fn holder(place: &Place) -> Option<&Object> {
    match &place.root {
        Root::Property { object, .. } | Root::Intrinsic { object, .. } => Some(object),
        _ => None,
    }
}

fn local_of(object: &Object) -> Option<LocalId> {
    let Object::Reference(reference) = object else { return None };
    match &reference.kind {
        ExprKind::Read(Place { root: Root::Local(local), path }) if path.is_empty() => Some(*local),
        _ => None,
    }
}
