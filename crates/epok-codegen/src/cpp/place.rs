//! Places and the objects that hold them, with the guards for a reference or an index that misses.

use std::collections::HashSet;

use epok_ir::{
    Expr, ExprKind, Guard, LocalId, Method, Object, Origin, Place, Root, Statement, Step,
};
use epok_model::{Domain, Family, Intrinsic, Type, engine};

use super::{Emitter, constant_name, field_identifier, intrinsic_member, is_hidden, qualified};

/// An lvalue.
pub struct Target {
    pub text: String,
    /// It is a Vector3 of which a 2D actor uses x and y.
    pub planar: bool,
}

impl Emitter<'_> {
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

    /// The condition under which an access is made. The access itself must be built next.
    pub(super) fn guards(
        &mut self,
        guards: &[Guard],
        object: Option<&Object>,
        place: Option<&Place>,
        origin: Origin,
    ) -> String {
        let line = line_of(origin);
        let test = |guard: &Guard| match (*guard, object) {
            (Guard::Development, _) => "EPOK_DEVELOPMENT".to_owned(),
            (Guard::Exists, Some(Object::Reference(reference))) => self.follow(reference, &line),
            (Guard::InRange(step), _) => {
                let (Some(Step::Index { index, length }), Some(place)) =
                    (place.map(|it| &it.path[step]), place)
                else {
                    unreachable!("it was verified")
                };
                let length = match place.root {
                    Root::Local(span) if *length == 0 => format!("{}.length", self.names[span.0]),
                    _ => length.to_string(),
                };
                format!("epok::script::in_range({}, {length}, {line})", self.expression(index).text)
            }
            (Guard::Exists, _) => unreachable!("it was verified"),
        };
        guards.iter().map(test).collect::<Vec<_>>().join(" && ")
    }

    /// Finds the target of a reference, and gives the condition that it exists.
    fn follow(&mut self, reference: &Expr, line: &str) -> String {
        if let Some(local) =
            local_of(reference).filter(|local| self.worth_resolving.contains(local))
        {
            self.target = self.pointer_name(local);
            return format!("epok::script::exists({}, {line})", self.target);
        }
        let reference = self.expression(reference).text;
        self.target = self.temporary();
        self.prelude
            .push(format!("auto* {} = epok::script::find({reference}, {line});", self.target));
        self.target.clone()
    }

    /// A pointer to the object of an access.
    pub(super) fn pointer(&self, object: &Object) -> String {
        match object {
            Object::This => self.this.to_owned(),
            Object::Reference(_) => self.target.clone(),
        }
    }

    pub(super) fn place(&mut self, place: &Place) -> Target {
        let mut planar = false;
        let mut text = match &place.root {
            Root::Local(local) => self.names[local.0].clone(),
            Root::Constant { class, name } => constant_name(self.registry, class, name),
            Root::Temporary(value) => self.expression(value).operand(),
            Root::Property { object, class, name } => {
                let (_, property) = self.registry.property(class, name).expect("it was checked");
                let pointer = self.pointer(object);
                self.member(object, &pointer, class, &property.cpp_name)
            }
            Root::Intrinsic { object, domain, intrinsic } => {
                let pointer = self.pointer(object);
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
                    format!(".{}", field_identifier(self.registry, record, *index))
                }
                // GCC would warn of the overflow, although the guard never lets it happen.
                Step::Index { index, .. } if index.scalar() == Some(i32::MIN.into()) => {
                    "[0]".to_owned()
                }
                Step::Index { index, .. } => format!("[{} - 1]", self.expression(index).operand()),
            };
        }
        Target { text, planar }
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
        if let Some(Place { root: Root::Local(local), .. }) = statement.target() {
            assigned.insert(*local);
        }
    });
    &again - &assigned
}

pub fn line_of(origin: Origin) -> String {
    format!("EPOK_LINE({})", origin.line())
}

/// The locals through which a statement reaches an object, apart from the blocks inside it.
fn followed_locals(statement: &Statement) -> Vec<LocalId> {
    let mut objects = Vec::from_iter(statement.target().and_then(Place::object));
    statement.operands(&mut |operand| operand.walk(&mut |expr| objects.extend(expr.object())));
    let local = |object: &Object| match object {
        Object::This => None,
        Object::Reference(reference) => local_of(reference),
    };
    objects.into_iter().filter_map(local).collect()
}

fn local_of(reference: &Expr) -> Option<LocalId> {
    match &reference.kind {
        ExprKind::Read(Place { root: Root::Local(local), path }) if path.is_empty() => Some(*local),
        _ => None,
    }
}
