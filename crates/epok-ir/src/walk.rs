//! Traversals, always in the order of evaluation.

use crate::{
    Argument, Call, Callee, Expr, ExprKind, MessagePart, Method, Object, Place, Root, Statement,
    StatementKind, Step,
};

impl Method {
    /// Visits every statement of the body.
    pub fn walk_statements<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        self.body.iter().for_each(|statement| statement.walk(visit));
    }

    /// Visits every expression of the body.
    pub fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.walk_statements(&mut |statement| statement.operands(&mut |expr| expr.walk(visit)));
    }
}

impl Statement {
    /// Visits this statement, then every one nested in it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        visit(self);
        let mut each = |block: &'a [Statement]| block.iter().for_each(|inner| inner.walk(visit));
        match &self.kind {
            StatementKind::Block(body)
            | StatementKind::While { body, .. }
            | StatementKind::ForEachActor { body, .. } => each(body),
            StatementKind::For(numeric) => each(&numeric.body),
            StatementKind::If { arms, otherwise } => {
                arms.iter().for_each(|arm| each(&arm.body));
                each(otherwise);
            }
            _ => {}
        }
    }

    /// Visits the statement's own expressions, and not those of the statements in it.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            StatementKind::Declare(_, Some(expr))
            | StatementKind::Evaluate(expr)
            | StatementKind::While { condition: expr, .. }
            | StatementKind::Return(Some(expr)) => visit(expr),
            StatementKind::Assign(place, value) | StatementKind::GuardedAssign(_, place, value) => {
                place.operands(visit);
                visit(value);
            }
            StatementKind::If { arms, .. } => arms.iter().for_each(|arm| visit(&arm.condition)),
            StatementKind::For(numeric) => {
                visit(&numeric.start);
                visit(&numeric.limit);
            }
            _ => {}
        }
    }
}

impl Expr {
    /// Visits every expression in this one, then this one.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.operands(&mut |operand| operand.walk(visit));
        visit(self);
    }

    /// Visits the expressions directly in this one.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Constant(_) | ExprKind::This => {}
            ExprKind::Read(place) | ExprKind::Span(place) => place.operands(visit),
            ExprKind::Component { object, .. } => object.operands(visit),
            ExprKind::Not(a)
            | ExprKind::Negate(a)
            | ExprKind::Convert(a)
            | ExprKind::Upcast(a)
            | ExprKind::Repeat(a) => {
                visit(a);
            }
            ExprKind::Arithmetic(_, a, b)
            | ExprKind::Compare(_, a, b)
            | ExprKind::And(a, b)
            | ExprKind::Or(a, b) => {
                visit(a);
                visit(b);
            }
            ExprKind::Vector(all) | ExprKind::Runtime(_, all) => all.iter().for_each(visit),
            ExprKind::Aggregate(parts) => parts.iter().for_each(|(_, part)| visit(part)),
            ExprKind::Call(call) => call.operands(visit),
            ExprKind::Guarded(_, access) => visit(access),
            ExprKind::Let(temporaries, value) => {
                temporaries.iter().for_each(|(_, initial)| visit(initial));
                visit(value);
            }
        }
    }

    /// The expressions directly in this one, to rewrite.
    pub(crate) fn operands_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.kind {
            ExprKind::Constant(_) | ExprKind::This => Vec::new(),
            ExprKind::Read(place) | ExprKind::Span(place) => place.operands_mut(),
            ExprKind::Component { object, .. } => object.reference_mut().into_iter().collect(),
            ExprKind::Not(a)
            | ExprKind::Negate(a)
            | ExprKind::Convert(a)
            | ExprKind::Upcast(a)
            | ExprKind::Repeat(a)
            | ExprKind::Guarded(_, a) => vec![a],
            ExprKind::Arithmetic(_, a, b)
            | ExprKind::Compare(_, a, b)
            | ExprKind::And(a, b)
            | ExprKind::Or(a, b) => vec![a, b],
            ExprKind::Vector(all) | ExprKind::Runtime(_, all) => all.iter_mut().collect(),
            ExprKind::Aggregate(parts) => parts.iter_mut().map(|(_, part)| part).collect(),
            ExprKind::Call(call) => call.operands_mut(),
            ExprKind::Let(temporaries, value) => {
                temporaries.iter_mut().map(|(_, initial)| initial).chain([&mut **value]).collect()
            }
        }
    }
}

impl Place {
    pub(crate) fn operands_mut(&mut self) -> Vec<&mut Expr> {
        let whole = match &mut self.root {
            Root::Property { object, .. } | Root::Intrinsic { object, .. } => {
                object.reference_mut()
            }
            Root::Temporary(value) => Some(&mut **value),
            Root::Local(_) | Root::Constant { .. } => None,
        };
        let indices = self.path.iter_mut().filter_map(|step| match step {
            Step::Index { index, .. } => Some(index),
            _ => None,
        });
        whole.into_iter().chain(indices).collect()
    }

    /// Visits the expressions that say which place this is.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match &self.root {
            Root::Property { object, .. } | Root::Intrinsic { object, .. } => {
                object.operands(visit)
            }
            Root::Temporary(value) => visit(value),
            Root::Local(_) | Root::Constant { .. } => {}
        }
        for step in &self.path {
            if let Step::Index { index, .. } = step {
                visit(index);
            }
        }
    }
}

impl Call {
    fn operands_mut(&mut self) -> Vec<&mut Expr> {
        let mut operands = Vec::new();
        if let Callee::Method { object, .. } = &mut self.callee {
            operands.extend(object.reference_mut());
        }
        for argument in &mut self.arguments {
            match argument {
                Argument::Value(value) => operands.push(value),
                Argument::Message(parts) => {
                    operands.extend(parts.iter_mut().filter_map(|part| match part {
                        MessagePart::Value(value) => Some(value),
                        MessagePart::Text(_) => None,
                    }))
                }
                _ => {}
            }
        }
        operands
    }

    /// Visits the object, then the arguments that are values.
    pub fn operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        if let Callee::Method { object, .. } = &self.callee {
            object.operands(visit);
        }
        for argument in &self.arguments {
            match argument {
                Argument::Value(value) => visit(value),
                Argument::Message(parts) => parts.iter().for_each(|part| {
                    if let MessagePart::Value(value) = part {
                        visit(value);
                    }
                }),
                _ => {}
            }
        }
    }
}

impl Object {
    fn reference_mut(&mut self) -> Option<&mut Expr> {
        match self {
            Object::This => None,
            Object::Reference(reference) => Some(reference),
        }
    }

    fn operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        if let Object::Reference(reference) = self {
            visit(reference);
        }
    }
}
