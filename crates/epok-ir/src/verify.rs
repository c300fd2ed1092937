//! Checks that a body is what back ends take on trust, so that a fault in a front end or in the
//! lowering is found here, and not as a wrong result on the console.

use epok_model::{Registry, Type};

use crate::{
    Argument, Block, Call, Callee, ClassBody, Effects, Expr, ExprKind, Guard, LocalId, Method,
    Object, Operation, Origin, Place, Root, Statement, StatementKind, Step,
};

/// What is wrong, and where.
type Verdict<T = ()> = Result<T, (Origin, &'static str)>;

/// Checks the types, scopes and control flow of a body as a front end made it.
pub fn verify(registry: &Registry, body: &ClassBody) -> Result<(), String> {
    verify_all(registry, body, false)
}

/// Also checks the rules of [`crate::Lowered`].
pub(crate) fn verify_lowered(registry: &Registry, body: &ClassBody) -> Result<(), String> {
    verify_all(registry, body, true)
}

fn verify_all(registry: &Registry, body: &ClassBody, is_lowered: bool) -> Result<(), String> {
    body.methods.iter().try_for_each(|method| {
        let in_scope = (0..method.parameter_count).map(LocalId).collect();
        let declared = (0..method.locals.len()).map(|id| id < method.parameter_count).collect();
        let mut verifier = Verifier { registry, method, is_lowered, in_scope, declared, loops: 0 };
        let verdict = verifier.block(&method.body);
        verdict.map_err(|(origin, fault)| format!("{}: {fault}", origin.location(&body.file)))
    })
}

struct Verifier<'a> {
    registry: &'a Registry,
    method: &'a Method,
    is_lowered: bool,
    in_scope: Vec<LocalId>,
    declared: Vec<bool>,
    loops: usize,
}

fn require(holds: bool, origin: Origin, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err((origin, fault)) }
}

impl Verifier<'_> {
    fn block(&mut self, block: &Block) -> Verdict {
        let outer = self.in_scope.len();
        for (index, statement) in block.iter().enumerate() {
            require(
                !statement.leaves() || index + 1 == block.len(),
                statement.origin,
                "a statement follows this",
            )?;
            self.statement(statement)?;
        }
        self.in_scope.truncate(outer);
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Verdict {
        let origin = statement.origin;
        match &statement.kind {
            StatementKind::Declare(local, value) => self.declare(*local, value.as_ref(), origin),
            StatementKind::Assign(place, value) => self.assignment(statement, &[], place, value),
            StatementKind::GuardedAssign(guards, place, value) => {
                self.assignment(statement, guards, place, value)
            }
            StatementKind::Evaluate(value) => self.expr(value),
            StatementKind::Block(body) => self.block(body),
            StatementKind::If { arms, otherwise } => {
                for arm in arms {
                    self.typed(&arm.condition, &Type::Bool)?;
                    self.block(&arm.body)?;
                }
                self.block(otherwise)
            }
            StatementKind::For(numeric) => {
                self.operands(&[&numeric.start, &numeric.limit], &[], origin)?;
                let are_integers =
                    numeric.start.ty == Type::Int32 && numeric.limit.ty == Type::Int32;
                require(
                    are_integers && numeric.step != 0,
                    origin,
                    "a loop's bounds or step are wrong",
                )?;
                self.repeated(Some(numeric.variable), &numeric.body, origin)
            }
            StatementKind::While { condition, body } => {
                self.typed(condition, &Type::Bool)?;
                self.repeated(None, body, origin)
            }
            StatementKind::ForEachActor { variable, body, .. } => {
                self.repeated(Some(*variable), body, origin)
            }
            StatementKind::Break => require(self.loops > 0, origin, "`break` is outside a loop"),
            StatementKind::Label(_) | StatementKind::Goto(_) => {
                require(self.is_lowered, origin, "only lowering adds jumps")
            }
            StatementKind::Return(None) => {
                require(self.method.result == Type::Void, origin, "the result is missing")
            }
            StatementKind::Return(Some(value)) => self.typed(value, &self.method.result),
        }
    }

    fn repeated(&mut self, variable: Option<LocalId>, body: &Block, origin: Origin) -> Verdict {
        let outer = self.in_scope.len();
        variable.map_or(Ok(()), |variable| self.declare(variable, None, origin))?;
        self.loops += 1;
        self.block(body)?;
        self.loops -= 1;
        self.in_scope.truncate(outer);
        Ok(())
    }

    fn declare(&mut self, local: LocalId, value: Option<&Expr>, origin: Origin) -> Verdict {
        require(
            self.declared.get(local.0) == Some(&false),
            origin,
            "a local is unknown or declared twice",
        )?;
        value.map_or(Ok(()), |value| self.typed(value, &self.method.locals[local.0].ty))?;
        self.declared[local.0] = true;
        self.in_scope.push(local);
        Ok(())
    }

    fn assignment(
        &mut self,
        statement: &Statement,
        guards: &[Guard],
        place: &Place,
        value: &Expr,
    ) -> Verdict {
        let (mut operands, origin) = (Vec::new(), statement.origin);
        statement.operands(&mut |operand| operands.push(operand));
        self.operands(&operands, guards, origin)?;
        self.guards(guards, place.object(), &place.path, origin)?;
        let is_read_only = matches!(place.root, Root::Constant { .. } | Root::Temporary(_));
        require(!is_read_only, origin, "this place cannot be assigned to")?;
        require(self.place(place, origin)? == value.ty, origin, "the place has another type")
    }

    fn typed(&mut self, expr: &Expr, ty: &Type) -> Verdict {
        self.expr(expr)?;
        require(expr.ty == *ty, expr.origin, "a value has the wrong type")
    }

    fn expr(&mut self, whole: &Expr) -> Verdict {
        let (guards, expr) = whole.unguarded();
        let (ty, origin) = (&whole.ty, whole.origin);
        match &expr.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                require(*ty == Type::Bool, origin, "a condition is not Bool")?;
                return self.typed(a, ty).and_then(|()| self.typed(b, ty));
            }
            ExprKind::Let(temporaries, value) => {
                require(self.is_lowered && *ty == Type::Bool, origin, "`let` is out of place")?;
                let outer = self.in_scope.len();
                for (local, initial) in temporaries {
                    self.declare(*local, Some(initial), origin)?;
                }
                self.typed(value, ty)?;
                self.in_scope.truncate(outer);
                return Ok(());
            }
            _ => {}
        }
        let mut operands = Vec::new();
        expr.operands(&mut |operand| operands.push(operand));
        self.operands(&operands, guards, origin)?;
        self.guards(guards, expr.object(), expr.path(), origin)?;
        require(self.has_its_type(expr)?, origin, "an operation and its operands disagree in type")
    }

    fn has_its_type(&self, expr: &Expr) -> Verdict<bool> {
        let (ty, is_vector) = (&expr.ty, expr.ty.vector_len().is_some());
        Ok(match &expr.kind {
            ExprKind::Constant(value) => crate::scalar_of(value)
                .is_none_or(|n| crate::value_of(ty, n).as_ref() == Some(value)),
            ExprKind::Read(place) => self.place(place, expr.origin)? == *ty,
            ExprKind::This | ExprKind::Component { .. } => matches!(ty, Type::Ref(_)),
            ExprKind::Not(a) => *ty == Type::Bool && a.ty == Type::Bool,
            ExprKind::Negate(a) => {
                a.ty == *ty && (is_vector || matches!(ty, Type::Int32 | Type::Fixed))
            }
            ExprKind::Arithmetic(_, a, b) if is_vector => {
                [a, b].iter().all(|side| side.ty == *ty || side.ty == Type::Fixed)
            }
            ExprKind::Arithmetic(_, a, b) => ty.is_number() && a.ty == *ty && b.ty == *ty,
            ExprKind::Compare(_, a, b) => {
                *ty == Type::Bool
                    && (a.ty == b.ty || matches!((&a.ty, &b.ty), (Type::Ref(_), Type::Ref(_))))
            }
            ExprKind::Convert(a) => {
                ty.is_number() && (a.ty.is_number() || matches!(a.ty, Type::Enum(_)))
            }
            ExprKind::Upcast(a) => match (&a.ty, ty) {
                (Type::Ref(class), Type::Ref(base)) | (Type::Class(class), Type::Class(base)) => {
                    self.registry.is_a(class, base)
                }
                pair => matches!(
                    pair,
                    (Type::Asset(_), Type::Asset(None)) | (Type::Int32, Type::Enum(_))
                ),
            },
            ExprKind::Vector(axes) => {
                ty.vector_len() == Some(axes.len())
                    && axes.iter().all(|axis| axis.ty == Type::Fixed)
            }
            ExprKind::Aggregate(parts) => {
                let types = self.registry.parts(ty);
                let fits = |(index, part): &(usize, Expr)| {
                    types.get(*index).is_some_and(|(_, ty)| **ty == part.ty)
                };
                parts.len() == types.len() && parts.iter().all(fits)
            }
            ExprKind::Repeat(a) => matches!(ty, Type::Array(element, 1..) if **element == a.ty),
            ExprKind::Span(place) => matches!(self.place(place, expr.origin)?,
                Type::Array(element, 1..) if *ty == Type::Array(element.clone(), 0)),
            ExprKind::Runtime(operation, operands) => match (operation, &operands[..]) {
                (Operation::Concatenate, _) => *ty == Type::TEXT,
                (Operation::Length, [a]) => {
                    *ty == Type::Int32 && (a.ty == Type::TEXT || a.ty.is_span())
                }
                (Operation::Variant, [a]) => matches!(ty, Type::Enum(_)) && a.ty == Type::Int32,
                (Operation::Fail, _) => *ty == Type::Void,
                _ => self.is_lowered,
            },
            ExprKind::Call(call) => self.matches_declaration(call, ty),
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Let(..) | ExprKind::Guarded(..) => {
                false
            }
        })
    }

    fn matches_declaration(&self, call: &Call, ty: &Type) -> bool {
        let function = match &call.callee {
            Callee::Method { class, name, .. }
            | Callee::Parent { class, name }
            | Callee::Static { class, name } => {
                self.registry.method(class, name).map(|(_, function)| function)
            }
            Callee::Library { name, overload } => {
                self.registry.overloads(name).get(*overload).map(|library| &library.function)
            }
        };
        function.is_some_and(|function| {
            let params_match = function.params.iter().enumerate().all(|(index, param)| match call
                .arguments
                .get(index)
            {
                Some(Argument::Value(value)) if value.ty == param.ty => true,
                Some(_) => matches!(param.ty, Type::Operand(_)),
                None => param.optional,
            });
            params_match
                && call.arguments.len() <= function.params.len()
                && (function.flags.is_async || !call.waits)
                && (function.result == *ty
                    || function.flags.narrows
                    || function.result_operand().is_some())
        })
    }

    /// The type of a place.
    fn place(&self, place: &Place, origin: Origin) -> Verdict<Type> {
        let registry = self.registry;
        let whole = match &place.root {
            Root::Local(local) => {
                require(
                    self.in_scope.iter().rev().any(|other| other == local),
                    origin,
                    "a local is not in scope",
                )?;
                Some(self.method.locals[local.0].ty.clone())
            }
            Root::Property { class, name, .. } => {
                registry.property(class, name).map(|(_, property)| property.ty.clone())
            }
            Root::Intrinsic { domain, intrinsic, .. } => intrinsic.ty(*domain),
            Root::Constant { class, name } => {
                let mut constants = registry.class(class).into_iter().flat_map(|c| &c.constants);
                constants
                    .find(|constant| constant.name == *name)
                    .map(|constant| constant.ty.clone())
            }
            Root::Temporary(value) => Some(value.ty.clone()),
        };
        let part = |whole: Type, step: &Step| match (whole, step) {
            (vector, Step::Axis(axis)) => (*axis < vector.vector_len()?).then_some(Type::Fixed),
            (Type::Record(name), Step::Field { index, .. }) => {
                Some(registry.record(&name)?.fields.get(*index)?.ty.clone())
            }
            (Type::Array(element, count), Step::Index { index, length }) => {
                (count == *length && index.ty == Type::Int32).then_some(*element)
            }
            _ => None,
        };
        whole
            .and_then(|whole| place.path.iter().try_fold(whole, part))
            .ok_or((origin, "no such place exists"))
    }

    fn operands(&mut self, operands: &[&Expr], guards: &[Guard], origin: Origin) -> Verdict {
        let mut earlier = Effects::default();
        for operand in operands {
            self.expr(operand)?;
            // No call can change a temporary, even one that holds an array.
            let is_settled = matches!(&operand.kind,
                ExprKind::Read(Place { root: Root::Local(local), .. })
                    if self.method.locals[local.0].is_temporary());
            if self.is_lowered && !is_settled {
                let effects = Effects::of(operand);
                require(effects.commute_with(earlier), origin, "the order of operands matters")?;
                require(effects.may_be_under(guards), origin, "a guard could skip an effect")?;
                earlier |= effects;
            }
        }
        Ok(())
    }

    fn guards(
        &self,
        guards: &[Guard],
        object: Option<&Object>,
        path: &[Step],
        origin: Origin,
    ) -> Verdict {
        if !self.is_lowered {
            return require(guards.is_empty(), origin, "only lowering adds guards");
        }
        let is_reference = matches!(object, Some(Object::Reference(_)));
        require(
            guards.contains(&Guard::Exists) == is_reference,
            origin,
            "a reference and its guard do not go together",
        )?;
        let has_index = |guard: &Guard| match guard {
            Guard::InRange(step) => matches!(path.get(*step), Some(Step::Index { .. })),
            _ => true,
        };
        require(guards.iter().all(has_index), origin, "a guard has no index")
    }
}
