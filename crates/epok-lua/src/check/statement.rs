//! Statements, other than loops.

use epok_compiler::{Problem, Result, Span, Word};
use epok_ir::{Arm, Block, Expr, ExprKind, Place, Root, Statement, StatementKind};
use epok_model::{Type, engine};

use super::Checker;
use super::scope::{Flow, State};
use crate::syntax::{self, StatementKind as Written};

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, written: &[syntax::Statement<'a>]) -> Block {
        self.scoped(|checker| {
            let mut block = Block::with_capacity(written.len());
            let mut ended = false;
            for statement in written {
                match checker.statement(statement) {
                    Ok(_) if ended => {}
                    Ok(kind) => {
                        ended = matches!(kind, StatementKind::Break);
                        let origin = checker.context.source.origin(statement.span);
                        block.push(Statement { kind, origin });
                    }
                    Err(problem) => checker.problems.push(problem),
                }
            }
            block
        })
    }

    fn statement(&mut self, statement: &syntax::Statement<'a>) -> Result<StatementKind> {
        let span = statement.span;
        match &statement.kind {
            _ if self.scope.overflowed => Err(Problem::consequence()),
            Written::Local { names, values } => self.local(span, names, values),
            Written::Assign { targets, values } => match (&targets[..], &values[..]) {
                ([target], [value]) => self.assignment(target, value),
                _ => Err(self.multiple_assignment(span, targets)),
            },
            Written::Call(call) => self.call_statement(call),
            Written::Do(body) => Ok(StatementKind::Block(self.block(body))),
            Written::If { arms, otherwise } => self.conditional(arms, otherwise.as_deref()),
            Written::Return(values) => {
                let result = match &values[..] {
                    _ if self.knows_result => self.result(span, values),
                    [value] => self.infer(value).map(|_| None),
                    _ => Ok(None),
                };
                self.scope.flow = Flow::UNREACHABLE;
                result.map(StatementKind::Return)
            }
            Written::NumericFor(numeric) => self.numeric_for(span, numeric),
            Written::GenericFor { names, values, body } => {
                self.generic_for(span, names, values, body)
            }
            Written::While { condition, body } => self.while_loop(span, condition, body),
            Written::Break => self.break_loop(span),
            Written::Repeat => Err(self.repeat_loop(span)),
            Written::Function(function) => self.reject(&function.path, nested_function(span)),
            Written::LocalFunction(name) => self.reject(&[*name], nested_function(span)),
            Written::Goto | Written::Label => {
                Err(Problem::unsupported(span, "goto and labels are", "use if and return").once())
            }
        }
    }

    fn local(
        &mut self,
        span: Span,
        names: &[Word<'a>],
        values: &[syntax::Expr<'a>],
    ) -> Result<StatementKind> {
        let (&[name], [] | [_]) = (names, values) else {
            return self.reject(names, multiple_assignment(span));
        };
        let annotated = self.annotated_local(span);
        let value = values.first().map(|value| match &annotated {
            Some(ty) => self.expect(value, ty),
            None => self.value(value),
        });
        let value = match value.transpose() {
            Ok(value) => value,
            Err(problem) => return self.reject(names, problem),
        };
        let slot = self.declare(name, State::Untyped)?;
        let id = self.scope.variables[slot].id;
        if let Some(ty) = annotated {
            self.locals[id.0].ty = ty;
            self.scope.variables[slot].state = State::Typed;
        }
        Ok(StatementKind::Declare(id, value.map(|value| self.initialise(slot, value))))
    }

    /// The type that a `---@type` line just above a local gives it. One that names no type of the
    /// profile is there for the editor.
    fn annotated_local(&self, statement: Span) -> Option<Type> {
        let annotations = &self.file.annotations;
        let above = annotations.partition_point(|line| line.span.start() < statement.start());
        let line = annotations[..above].last().filter(|line| line.tag == "type")?;
        let text = self.context.source.text;
        let alone = text[..line.span.start()].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        if !alone || text[line.span.end()..statement.start()].contains(|c: char| !c.is_whitespace())
        {
            return None;
        }
        let (ty, _) = self.context.annotated_type(line.rest).ok()?;
        self.context.admit(&ty, statement).is_ok().then_some(ty)
    }

    /// Marks a variable assigned, and gives it the value's type if it has none.
    fn initialise(&mut self, slot: usize, mut value: Expr) -> Expr {
        self.scope.flow.assign(slot);
        let variable = &mut self.scope.variables[slot];
        if variable.state != State::Untyped {
            return value;
        }
        variable.state = State::Typed;
        if let ExprKind::Call(call) = &value.kind
            && call.callee.function(self.context.registry).flags.spawns
        {
            if self.widen.contains(&variable.name.span) {
                let (ty, origin) = (Type::Ref(engine::ACTOR.into()), value.origin);
                value = Expr { kind: ExprKind::Upcast(Box::new(value)), ty, origin };
            } else {
                variable.state = State::Spawned;
            }
        }
        self.locals[variable.id.0].ty = value.ty.clone();
        value
    }

    fn assignment(
        &mut self,
        target: &syntax::Expr<'a>,
        value: &syntax::Expr<'a>,
    ) -> Result<StatementKind> {
        if let syntax::ExprKind::Name(name) = target.kind
            && let Some(slot) = self.scope.find(name)
        {
            self.note_variable(Word { text: name, span: target.span });
            return self.assign_local(slot, target.span, value);
        }
        let read = self.access(target)?;
        self.context.admit(&read.ty, target.span)?;
        match read.kind {
            ExprKind::Read(place)
                if !matches!(place.root, Root::Constant { .. } | Root::Temporary(_)) =>
            {
                Ok(StatementKind::Assign(place, self.expect(value, &read.ty)?))
            }
            _ => {
                let written = target.span.of(self.context.source.text);
                Err(Problem::new(target.span, format!("{written} cannot be assigned to"))
                    .hint("assign to a local, a property or a part of one"))
            }
        }
    }

    fn assign_local(
        &mut self,
        slot: usize,
        target: Span,
        value: &syntax::Expr<'a>,
    ) -> Result<StatementKind> {
        let variable = &self.scope.variables[slot];
        let (name, id, state) = (variable.name, variable.id, variable.state);
        let checked = match state {
            State::Unknown => Err(Problem::consequence()),
            State::Untyped => self.value(value),
            State::Typed | State::Spawned => {
                let ty = self.locals[id.0].ty.clone();
                self.context.admit(&ty, target).and_then(|()| self.expect(value, &ty))
            }
        };
        match checked {
            Ok(value) => {
                let value = self.initialise(slot, value);
                Ok(StatementKind::Assign(Place::whole(Root::Local(id)), value))
            }
            Err(problem) => {
                match state {
                    State::Untyped => self.scope.variables[slot].state = State::Unknown,
                    State::Spawned => self.widen.push(name.span),
                    State::Typed | State::Unknown => {}
                }
                Err(problem)
            }
        }
    }

    fn multiple_assignment(&mut self, span: Span, targets: &[syntax::Expr<'a>]) -> Problem {
        for slot in targets
            .iter()
            .filter_map(|target| self.scope.find(target.path_root()?))
            .collect::<Vec<_>>()
        {
            self.scope.variables[slot].state = State::Unknown;
        }
        multiple_assignment(span)
    }

    fn conditional(
        &mut self,
        written: &[(syntax::Expr<'a>, syntax::Block<'a>)],
        otherwise: Option<&[syntax::Statement<'a>]>,
    ) -> Result<StatementKind> {
        let (before, mut after) = (self.scope.flow, Flow::UNREACHABLE);
        let mut arms = Vec::with_capacity(written.len());
        for (condition, body) in written {
            let condition = self.condition(condition);
            let body = self.block(body);
            match condition {
                Ok(condition) => arms.push(Arm::new(condition, body)),
                Err(problem) => self.problems.push(problem),
            }
            after = after.join(std::mem::replace(&mut self.scope.flow, before));
        }
        let otherwise = self.block(otherwise.unwrap_or_default());
        self.scope.flow = after.join(self.scope.flow);
        Ok(StatementKind::If { arms, otherwise })
    }

    fn result(&mut self, span: Span, values: &[syntax::Expr<'a>]) -> Result<Option<Expr>> {
        let function = self.function;
        match (values, &function.result) {
            ([], Type::Void) => Ok(None),
            ([], ty) => {
                let message =
                    format!("{} must return {}", function.name, self.context.type_name(ty));
                Err(Problem::new(span, message).hint("write the value after `return`"))
            }
            ([value], Type::Void) => {
                let problem =
                    Problem::new(value.span, format!("{} returns no value", function.name));
                Err(if function.flags.overrides {
                    problem.hint("an override keeps its parent's result").once()
                } else {
                    problem.hint("declare its result with `---@return Type`").once()
                })
            }
            ([value], ty) => self.expect(value, ty).map(Some),
            _ => Err(Problem::unsupported(span, "Multiple results are", "return one value")),
        }
    }
}

fn multiple_assignment(span: Span) -> Problem {
    Problem::unsupported(span, "Multiple assignment is", "assign one value at a time")
}

fn nested_function(span: Span) -> Problem {
    Problem::unsupported(span, "Nested functions are", "declare a method")
}
