//! Statements that have a wait in them, as segments and jumps. The others stay as they are.

use epok_model::{Name, Type, Value};

use super::{Builder, Loop, Segment, assign, when};
use crate::{
    Arithmetic, Arm, Block, Comparison, Expr, ExprKind, For, LocalId, MAX_ITERATIONS, Operation,
    Root, Statement, StatementKind,
};

/// The functions whose result is never there at once.
const ALWAYS_SUSPEND: [&str; 3] = ["epok::wait", "epok::wait_ticks", "epok::wait_event"];

impl Builder<'_> {
    pub(super) fn block(&mut self, block: Block) {
        let outer = self.origin;
        for statement in block {
            self.origin = statement.origin;
            if statement.waits() {
                self.flatten(statement.kind)
            } else {
                self.append(statement.kind)
            }
        }
        self.origin = outer;
    }

    /// Adds a statement that has no wait in it.
    pub(super) fn append(&mut self, kind: StatementKind) {
        if self.has_left() {
            self.segments.push(Segment::default());
        }
        let exit = self.loops.last().map(|innermost| innermost.exit);
        let block = self.redirected(vec![self.statement(kind)], exit);
        self.segments.last_mut().expect("there is a first").block.extend(block);
    }

    /// Whether the last statement is one that no other may follow.
    pub(super) fn has_left(&self) -> bool {
        self.segments.last().and_then(|segment| segment.block.last()).is_some_and(Statement::leaves)
    }

    pub(super) fn new_label(&mut self) -> usize {
        self.labels += 1;
        self.labels
    }

    /// Starts a segment, and gives its index.
    pub(super) fn place_label(&mut self, label: usize) -> usize {
        self.segments.push(Segment { label: Some(label), block: Block::new() });
        self.segments.len() - 1
    }

    pub(super) fn jump_if(&mut self, condition: Expr, label: usize) {
        self.append(when(condition, vec![self.statement(StatementKind::Goto(label))]));
    }

    fn jump(&mut self, label: usize) {
        if !self.has_left() {
            self.append(StatementKind::Goto(label));
        }
    }

    /// Has each `return` end the run, and each `break` of a flattened loop jump to its `exit`.
    fn redirected(&mut self, block: Block, exit: Option<usize>) -> Block {
        let mut output = Block::with_capacity(block.len());
        for Statement { mut kind, origin } in block {
            let mut emit = |kind| output.push(Statement { kind, origin });
            match (&mut kind, exit) {
                (StatementKind::Break, Some(exit)) => kind = StatementKind::Goto(exit),
                (StatementKind::Return(value), _) => {
                    if let Some(value) = value {
                        let result = self.new_local("result", value.ty.clone());
                        let read = Expr::local(result, value.ty.clone(), origin);
                        emit(StatementKind::Declare(result, Some(std::mem::replace(value, read))));
                    }
                    let kind = ExprKind::Runtime(Operation::Finish, Vec::from_iter(value.clone()));
                    emit(StatementKind::Evaluate(Expr { kind, ty: Type::Void, origin }));
                }
                (kind, _) => {
                    let is_loop =
                        !matches!(kind, StatementKind::Block(_) | StatementKind::If { .. });
                    for inner in kind.blocks_mut() {
                        *inner = self.redirected(std::mem::take(inner), exit.filter(|_| !is_loop));
                    }
                }
            }
            emit(kind);
        }
        output
    }

    fn flatten(&mut self, mut kind: StatementKind) {
        match kind {
            StatementKind::Evaluate(call) if call.is_wait() => {
                self.wait(call, false);
                return;
            }
            StatementKind::Block(body) => return self.block(body),
            StatementKind::If { arms, otherwise } => return self.conditional(arms, otherwise),
            StatementKind::While { condition, body } => return self.while_loop(condition, body),
            StatementKind::For(numeric) => return self.numeric_for(*numeric),
            StatementKind::ForEachActor { variable, class, body } => {
                return self.each_actor(variable, class, body);
            }
            StatementKind::Assign(ref mut place, ref mut value) => {
                let mut operands = place.operands_mut();
                operands.push(value);
                self.hoist_from_all(operands);
            }
            StatementKind::Declare(_, Some(ref mut value))
            | StatementKind::Evaluate(ref mut value)
            | StatementKind::Return(Some(ref mut value)) => self.hoist_from(value),
            _ => {}
        }
        self.append(kind);
    }

    fn conditional(&mut self, arms: Vec<Arm>, otherwise: Block) {
        let end = self.new_label();
        for Arm { mut condition, body, .. } in arms {
            let next = self.new_label();
            self.origin = condition.origin;
            self.hoist_from(&mut condition);
            self.jump_if(self.not(condition), next);
            self.block(body);
            self.jump(end);
            self.place_label(next);
        }
        self.block(otherwise);
        self.place_label(end);
    }

    fn while_loop(&mut self, mut condition: Expr, body: Block) {
        let test = |builder: &mut Self, exit| {
            builder.hoist_from(&mut condition);
            if condition.scalar() != Some(1) {
                builder.jump_if(builder.not(condition), exit);
            }
        };
        self.repeat(true, test, body, |_, _| {});
    }

    fn numeric_for(&mut self, numeric: For) {
        let is_counted = numeric.iterations().is_none_or(|count| count > MAX_ITERATIONS.into());
        let For { variable, mut start, mut limit, step, body } = numeric;
        let mut is_assigned = false;
        for statement in &body {
            statement.walk(&mut |inner| {
                is_assigned |= inner.target().is_some_and(|it| it.root == Root::Local(variable));
            });
        }
        let counter = if is_assigned { self.new_local("counter", Type::Int32) } else { variable };
        self.hoist_from(&mut start);
        self.append(StatementKind::Declare(counter, Some(start)));
        self.hoist_from(&mut limit);
        if limit.scalar().is_none() {
            limit = self.hold("limit", limit);
        }
        let (past, end) =
            if step > 0 { (Comparison::Greater, i32::MAX) } else { (Comparison::Less, i32::MIN) };
        let test = |builder: &mut Self, exit| {
            builder.jump_if(builder.compare(past, builder.read(counter), limit), exit);
            if is_assigned {
                builder.append(StatementKind::Declare(variable, Some(builder.read(counter))));
            }
        };
        let advance = |builder: &mut Self, exit| {
            let last = builder.int32(end - step);
            builder.jump_if(builder.compare(past, builder.read(counter), last), exit);
            builder.increase(counter, step);
        };
        self.repeat(is_counted, test, body, advance);
    }

    /// The actor of one iteration may be gone by the next, so the loop keeps its place instead.
    fn each_actor(&mut self, variable: LocalId, class: Name, body: Block) {
        let (order, ty) = (self.new_local("order", Type::UInt32), Type::Ref(class.clone()));
        self.append(StatementKind::Declare(order, Some(self.zero(&Type::UInt32))));
        let test = |builder: &mut Self, exit| {
            let (actor, null) = (builder.read(variable), builder.zero(&ty));
            let next =
                builder.operation(Operation::ActorAfter(class), ty, vec![builder.read(order)]);
            builder.append(StatementKind::Declare(variable, Some(next)));
            builder.jump_if(builder.compare(Comparison::Equal, actor.clone(), null), exit);
            let place = builder.operation(Operation::OrderOf, Type::UInt32, vec![actor]);
            builder.append(assign(order, place));
        };
        self.repeat(false, test, body, |_, _| {});
    }

    /// A loop with a `test` before its body and an `advance` after it, which get its exit's label.
    fn repeat(
        &mut self,
        is_counted: bool,
        test: impl FnOnce(&mut Self, usize),
        body: Block,
        advance: impl FnOnce(&mut Self, usize),
    ) {
        let counter = (is_counted && !body.iter().any(always_suspends))
            .then(|| self.new_local("iterations", Type::Int32));
        if let Some(counter) = counter {
            self.counters.push(counter);
            self.append(StatementKind::Declare(counter, Some(self.int32(0))));
        }
        let (origin, top, exit) = (self.origin, self.new_label(), self.new_label());
        let first_segment = self.place_label(top);
        self.loops.push(Loop { first_segment, exit });
        test(self, exit);
        if let Some(counter) = counter {
            let limit = self.int32(MAX_ITERATIONS as i32);
            let stop = self.operation(Operation::Runaway, Type::Void, Vec::new());
            let stop = vec![self.statement(StatementKind::Evaluate(stop))];
            self.append(when(self.compare(Comparison::Equal, self.read(counter), limit), stop));
            self.increase(counter, 1);
        }
        self.block(body);
        self.origin = origin;
        advance(self, exit);
        self.jump(top);
        self.loops.pop();
        self.place_label(exit);
    }

    fn increase(&mut self, local: LocalId, step: i32) {
        let (value, step) = (Box::new(self.read(local)), Box::new(self.int32(step)));
        let sum = self.node(Type::Int32, ExprKind::Arithmetic(Arithmetic::Add, value, step));
        self.append(assign(local, sum));
    }

    fn int32(&self, value: i32) -> Expr {
        self.constant(Type::Int32, Value::Int32(value))
    }
}

fn always_suspends(statement: &Statement) -> bool {
    matches!(&statement.kind, StatementKind::Evaluate(call)
        if ALWAYS_SUSPEND.iter().any(|name| call.calls(name)))
}
