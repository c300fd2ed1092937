//! The nodes that run, other than loops, and the statements that hold them.

use epok_compiler::{Inferred, Problem, Result, Span};
use epok_ir::{
    Arm, Block, Comparison, Expr, ExprKind, Origin, Place, Root, Statement, StatementKind,
};
use epok_model::{Location, Type, Value as Constant, engine};

use super::input::required;
use super::{Checker, setting};
use crate::flow::{self, Action, Test};
use crate::{Data, Kind, Value};

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, statements: &[flow::Statement]) -> Block {
        let mut block = Block::with_capacity(statements.len());
        for statement in statements {
            let span = self.node(statement.node).span;
            let origin = match statement.action {
                Action::Run | Action::Loop(_) | Action::If(..) => self.context.source.origin(span),
                _ => self.beside(span),
            };
            match self.statement(statement) {
                Ok(kind) => block.extend(kind.map(|kind| Statement { kind, origin })),
                Err(problem) => self.problems.push(problem),
            }
        }
        block
    }

    /// The origin of a statement that has a node's line but does not run the node, so that a
    /// debugger does not stop at it.
    fn beside(&self, node: Span) -> Origin {
        let Location { line, column, .. } = self.context.source.location(node);
        Origin::Span { line, column, width: 1 }
    }

    fn statement(&mut self, statement: &flow::Statement) -> Result<Option<StatementKind>> {
        let (context, index) = (self.context, statement.node);
        let span = self.node(index).span;
        let number = |label: i32| context.constant(span, Type::Int32, Constant::Int32(label));
        let label =
            self.labels.last().map(|&local| Root::Local(local)).ok_or_else(Problem::consequence);
        Ok(Some(match &statement.action {
            Action::Run => return self.run(index),
            Action::Loop(body) => self.repeat(index, body)?,
            Action::If(tests, otherwise) => {
                let mut arms = Vec::with_capacity(tests.len());
                for (test, body) in tests {
                    let origin = context.source.origin(self.node(test.node).span);
                    match (self.test(*test), self.block(body)) {
                        (Ok(condition), body) => arms.push(Arm { condition, body, origin }),
                        (Err(problem), _) => self.problems.push(problem),
                    }
                }
                StatementKind::If { arms, otherwise: self.block(otherwise) }
            }
            Action::Cycle(body) => {
                let condition = context.constant(span, Type::Bool, Constant::Bool(true));
                StatementKind::While { condition, body: self.block(body) }
            }
            Action::Leave => StatementKind::Break,
            Action::Scope(body) => StatementKind::Block(self.block(body)),
            Action::Labelled(body) => {
                let local = self.local("step", Type::Int32);
                let kind = StatementKind::Declare(local, Some(number(1)));
                let mut block = vec![Statement { kind, origin: self.beside(span) }];
                self.labels.push(local);
                block.extend(self.block(body));
                self.labels.pop();
                StatementKind::Block(block)
            }
            Action::GoTo(to) => StatementKind::Assign(Place::whole(label?), number(*to)),
            Action::At(at, body) => {
                let label = context.read(span, Type::Int32, label?);
                let condition = self.equal(span, label, Inferred::Typed(number(*at)))?;
                let arms = vec![Arm::new(condition, self.block(body))];
                StatementKind::If { arms, otherwise: Block::new() }
            }
        }))
    }

    pub(super) fn run(&mut self, index: usize) -> Result<Option<StatementKind>> {
        self.visit(index, |checker, kind| {
            let node = checker.node(index);
            let value = match kind {
                Kind::Set => return checker.assignment(index).map(Some),
                Kind::Return => {
                    return checker.result(index).map(|value| Some(StatementKind::Return(value)));
                }
                Kind::Assert => return checker.assertion(index).map(Some),
                Kind::Break => return Ok(Some(StatementKind::Break)),
                Kind::Call => checker.call(index)?,
                Kind::Cast => checker.cast(index)?,
                Kind::Local if node.settings.ty.is_some() => match checker.stated_type(index)? {
                    ty if node.inputs.is_empty() => checker.initial(node.span, &ty),
                    ty => checker.expect(index, "value", &ty)?,
                },
                Kind::Local | Kind::Switch => checker.settled(index, "value")?,
                _ => return Ok(None),
            };
            checker.note_output(index, kind.shape().outputs.first().unwrap_or(&"value"), &value.ty);
            Ok(Some(checker.keep(index, value)))
        })
    }

    /// Holds a node's value in its local, if a later node needs it.
    fn keep(&mut self, index: usize, value: Expr) -> StatementKind {
        let (role, node) = (self.flow.nodes[index], self.node(index));
        if !role.is_kept {
            return StatementKind::Evaluate(value);
        }
        if self.kept[index].is_empty() {
            let local = self.local(&node.name, value.ty.clone());
            self.kept[index].push(local);
            if role.is_hoisted {
                let kind = StatementKind::Declare(local, Some(self.initial(node.span, &value.ty)));
                let origin = self.beside(node.span);
                self.hoisted.push(Statement { kind, origin });
            }
        }
        match role.is_hoisted {
            true => StatementKind::Assign(Place::whole(Root::Local(self.kept[index][0])), value),
            false => StatementKind::Declare(self.kept[index][0], Some(value)),
        }
    }

    fn assignment(&mut self, index: usize) -> Result<StatementKind> {
        let node = self.node(index);
        let (read, span) = match (&node.settings.name, node.input("target")) {
            (None, Some(target)) => (self.whole(index, "target")?, target.span),
            (name, _) => {
                let name = setting(node, "name", name)?;
                (self.member(index, name)?, name.span)
            }
        };
        self.context.admit(&read.ty, span)?;
        match read.kind {
            ExprKind::Read(place)
                if !matches!(place.root, Root::Constant { .. } | Root::Temporary(_)) =>
            {
                Ok(StatementKind::Assign(place, self.expect(index, "value", &read.ty)?))
            }
            _ => Err(Problem::new(span, "This cannot be set")
                .hint("set a variable, a `local`, or a part of one")),
        }
    }

    fn assertion(&mut self, index: usize) -> Result<StatementKind> {
        let node = self.node(index);
        self.note_input(index, "text", &Type::TEXT);
        let mut given =
            vec![(Inferred::Typed(self.expect(index, "condition", &Type::Bool)?), node.span)];
        given.extend(node.input("text").map(|text| self.given(text, None)).transpose()?);
        self.context.assertion(node.span, given)
    }

    fn result(&mut self, index: usize) -> Result<Option<Expr>> {
        let function = self.function;
        match (self.node(index).input("value"), &function.result) {
            (None, Type::Void) => Ok(None),
            (Some(value), Type::Void) => {
                Err(Problem::new(value.span, format!("{} returns no value", function.name))
                    .hint("the entry of a new function states its `result`"))
            }
            (_, ty) => self.expect(index, "value", ty).map(Some),
        }
    }

    fn cast(&mut self, index: usize) -> Result<Expr> {
        let (context, node) = (self.context, self.node(index));
        let class = setting(node, "class", &node.settings.class)?;
        let found = context.find_class(class, engine::OBJECT, class.span)?;
        self.note_output(index, "value", &Type::Ref(found.name.clone()));
        let value = self.expect(index, "value", &Type::Ref(engine::OBJECT.into()))?;
        let arguments =
            vec![(Inferred::Typed(value), node.span), (Inferred::Text(class), class.span)];
        context.call(node.span, context.library(node.span, "epok::cast")?, arguments)
    }

    pub(super) fn condition(&mut self, index: usize) -> Result<Expr> {
        self.visit(index, |checker, _| checker.expect(index, "condition", &Type::Bool))
    }

    fn test(&mut self, test: Test) -> Result<Expr> {
        let (context, node) = (self.context, self.node(test.node));
        let span = node.span;
        let kept = self.kept[test.node].first().ok_or_else(Problem::consequence);
        let kept =
            kept.map(|&id| context.read(span, self.locals[id.0].ty.clone(), Root::Local(id)));
        let holds = match (node.kind(), node.group("cases").nth(test.case)) {
            (Some(Kind::Cast), _) => {
                let arguments = vec![(Inferred::Typed(kept?), span)];
                context.call(span, context.library(span, "epok::is_valid")?, arguments)?
            }
            (_, Some((case, wire))) => {
                let (kept, at) = (kept?, wire.pin.span);
                if kept.ty.vector_len().is_some()
                    || matches!(kept.ty, Type::Ref(_) | Type::Record(_))
                {
                    let message =
                        format!("A switch cannot tell {} apart", context.type_name(&kept.ty));
                    return Err(Problem::new(required(node, "value")?.span, message).once());
                }
                let case = self.literal(&case_value(case, at, &kept.ty), Some(&kept.ty))?;
                let case = context.coerce(case, &kept.ty, at)?;
                self.equal(at, kept, Inferred::Typed(case))?
            }
            _ => self.condition(test.node)?,
        };
        if test.is_negated { context.not(span, (Inferred::Typed(holds), span)) } else { Ok(holds) }
    }

    fn equal(&self, at: Span, a: Expr, b: Inferred) -> Result<Expr> {
        self.context.comparison(Comparison::Equal, at, (Inferred::Typed(a), at), (b, at))
    }
}

/// The key of a switch's case, as a literal of the type that the switch tests.
fn case_value(key: &str, span: Span, ty: &Type) -> Value {
    let is_text = matches!(ty, Type::Asset(_) | Type::Class(_));
    let decimal = key.parse().ok().filter(|number: &f64| number.is_finite()).map(Data::Decimal);
    let parsed =
        key.parse().ok().map(Data::Integer).or(decimal).or(key.parse().ok().map(Data::Bool));
    Value { value: parsed.filter(|_| !is_text).unwrap_or_else(|| Data::Text(key.to_owned())), span }
}
