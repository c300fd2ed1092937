//! A method's statements as the body of a Lua function.

use std::collections::BTreeSet;
use std::mem;

use epok_ir::{
    self as ir, Arithmetic, Comparison, For, LocalId, Lowered, MAX_ITERATIONS, Method, Range,
    Ranges, StatementKind,
};
use epok_model::{Name, Registry};

use super::chunk::Imports;
use super::lua::{Arm, Block, Expr, Statement};
use super::memory::FRAME;
use super::mirror::{Mirror, Mirrors};
use super::operand::{Choice, Operand};
use super::small_arrays::worth_mirroring;
use super::words::{suffix, words};
use crate::profile::NodeStarts;

/// A translated method.
pub struct Function {
    pub arguments: Vec<String>,
    pub mirrors: Vec<Mirror>,
    pub body: Block,
    pub frame_bytes: usize,
}

pub fn translate(
    registry: &Registry,
    class: &Lowered,
    method: &Method,
    imports: &mut Imports,
    is_profiled: bool,
) -> Function {
    let mut translator = Translator {
        registry,
        class,
        method,
        imports,
        mirrors: Mirrors::default(),
        ranges: Ranges::of(method),
        registers: vec![Vec::new(); method.locals.len()],
        output: Block::new(),
        line: method.origin.line(),
        temporaries: 0,
        labels: last_label(method),
        frame_bytes: 0,
        small_arrays: worth_mirroring(method),
        node_starts: is_profiled.then(NodeStarts::default),
    };
    let parameters = (0..method.parameter_count).map(LocalId);
    let mut arguments: Vec<_> =
        parameters.flat_map(|parameter| translator.name(parameter)).collect();
    let body = translator.block(&method.body);
    let frame_bytes = translator.frame_bytes;
    arguments.extend((frame_bytes > 0).then(|| FRAME.to_owned()));
    Function { arguments, mirrors: translator.mirrors.into_registers(), body, frame_bytes }
}

fn last_label(method: &Method) -> usize {
    let label = |statement: &ir::Statement| match statement.kind {
        StatementKind::Label(label) => label,
        _ => 0,
    };
    method.body.iter().map(label).max().unwrap_or(0)
}

/// Names cannot clash, because what follows the last underscore tells their kind: a local's
/// number, a mirror's word or nothing, `b` and a binding's number, or a kernel operation.
pub struct Translator<'a> {
    pub registry: &'a Registry,
    pub class: &'a Lowered,
    pub method: &'a Method,
    pub imports: &'a mut Imports,
    pub mirrors: Mirrors,
    pub ranges: Ranges,
    /// Each local's words, once it is declared.
    pub registers: Vec<Vec<Expr>>,
    output: Block,
    pub line: u32,
    pub temporaries: usize,
    labels: usize,
    pub frame_bytes: usize,
    pub small_arrays: BTreeSet<Name>,
    node_starts: Option<NodeStarts>,
}

impl Translator<'_> {
    pub fn emit(&mut self, statement: Statement) {
        self.output.push((self.line, statement));
    }

    /// The statements that `build` emits, which are kept apart, and its result.
    pub fn capture<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let (outer, line) = (mem::take(&mut self.output), self.line);
        let result = build(self);
        self.line = line;
        (mem::replace(&mut self.output, outer), result)
    }

    pub fn declare(&mut self, local: LocalId, value: Option<&ir::Expr>) {
        let ty = &self.method.locals[local.0].ty;
        let mut words = match self.registry.is_large(ty) {
            true => vec![self.own_copy(ty, value)],
            false => value.map_or(Vec::new(), |value| self.expression(value)),
        };
        if self.method.locals[local.0].is_temporary() {
            self.registers[local.0] = words.into_iter().map(|word| self.snapshot(word)).collect();
            return;
        }
        let names = self.name(local);
        if words.len() != 1 {
            let values = self.all_nested(words);
            return self.emit(Statement::Local(names, values));
        }
        match self.choice(words.remove(0)) {
            Choice::Value(value) => self.emit(Statement::Local(names, vec![value])),
            choice => {
                let register = Expr::name(&names[0]);
                self.emit(Statement::Local(names, Vec::new()));
                self.store(&register, choice);
            }
        }
    }

    /// A word's present value, which a name would not keep.
    fn snapshot(&mut self, word: Operand) -> Expr {
        match self.atom(word) {
            name @ Expr::Name(_) => {
                let temporary = self.temporary();
                self.store(&temporary, Choice::Value(name));
                temporary
            }
            unchanging => unchanging,
        }
    }

    /// Gives a local its registers.
    fn name(&mut self, id: LocalId) -> Vec<String> {
        let local = &self.method.locals[id.0];
        let name = |word| format!("{}_{}{}", local.name, id.0, suffix(&local.ty, word));
        let names: Vec<_> = (0..words(self.registry, &local.ty).len()).map(name).collect();
        self.registers[id.0] = names.iter().map(|name| Expr::name(name)).collect();
        names
    }

    pub fn block(&mut self, statements: &[ir::Statement]) -> Block {
        self.block_after(|_| {}, statements)
    }

    /// A block that starts with what `opening` emits.
    fn block_after(
        &mut self,
        opening: impl FnOnce(&mut Self),
        statements: &[ir::Statement],
    ) -> Block {
        let build = |this: &mut Self| {
            opening(this);
            statements.iter().for_each(|statement| this.statement(statement));
        };
        self.capture(build).0
    }

    fn statement(&mut self, statement: &ir::Statement) {
        self.line = statement.origin.line();
        let node = self.node_starts.as_mut().and_then(|it| it.name_at(self.class, statement));
        if let Some(node) = node {
            let call = Expr::Call(self.imports.kernel("node"), vec![Expr::String(node)]);
            self.emit(Statement::Call(call));
        }
        let translated = match &statement.kind {
            StatementKind::Declare(local, value) => return self.declare(*local, value.as_ref()),
            StatementKind::Assign(place, value) => return self.assign(&[], place, value),
            StatementKind::GuardedAssign(guards, place, value) => {
                return self.assign(guards, place, value);
            }
            StatementKind::Evaluate(expr) => return self.evaluate(expr),
            StatementKind::If { arms, otherwise } => return self.conditional(arms, otherwise),
            StatementKind::Block(body) => Statement::Do(self.block(body)),
            StatementKind::For(numeric) => match numeric.iterations() {
                Some(iterations) => match self.unrolled(statement, numeric) {
                    Some(copies) => Statement::Do(copies),
                    None => self.constant_for(numeric, iterations as i64),
                },
                None => self.counted_for(numeric),
            },
            StatementKind::While { condition, body } => {
                let opening = |this: &mut Self| {
                    let ends = Expr::Not(Box::new(this.value(condition)));
                    this.when(ends, Statement::Break);
                    this.stop_runaway();
                };
                counting(Expr::number(MAX_ITERATIONS.into()), self.block_after(opening, body))
            }
            StatementKind::ForEachActor { variable, class, body } => {
                self.each_actor(*variable, class, body)
            }
            StatementKind::Break => Statement::Break,
            StatementKind::Label(label) => Statement::Label(*label),
            StatementKind::Goto(label) => Statement::Goto(*label),
            StatementKind::Return(value) => {
                let words = value.as_ref().map_or(Vec::new(), |value| self.expression(value));
                Statement::Return(self.all_nested(words))
            }
        };
        self.emit(translated);
    }

    /// An arm whose condition needs statements cannot be an `elseif`. Nesting it in an `else`
    /// would reach the parser's depth limit, so the earlier arms jump over it.
    fn conditional(&mut self, arms: &[ir::Arm], otherwise: &[ir::Statement]) {
        self.labels += 1;
        let (label, mut jumps, mut chain) = (self.labels, false, Vec::<Arm>::new());
        for arm in arms {
            let line = arm.condition.origin.line();
            self.line = line;
            let (before, condition) = self.capture(|this| this.value(&arm.condition));
            if !before.is_empty() && !chain.is_empty() {
                chain.iter_mut().for_each(|arm| arm.body.push((arm.line, Statement::Goto(label))));
                self.emit(Statement::If(mem::take(&mut chain), Block::new()));
                jumps = true;
            }
            self.output.extend(before);
            chain.push(Arm { line, condition, body: self.block(&arm.body) });
        }
        let otherwise = self.block(otherwise);
        self.emit(Statement::If(chain, otherwise));
        if jumps {
            self.emit(Statement::Label(label));
        }
    }

    fn constant_for(&mut self, numeric: &For, iterations: i64) -> Statement {
        let (start, step) = (numeric.start.scalar().unwrap_or(0), i64::from(numeric.step));
        let last = start + (iterations - 1).max(0) * step;
        // Lua's counter would wrap past the end of the range, and never stop.
        if iterations > 0 && Range::INT32.contains(last + step) {
            let variable = self.name(numeric.variable).concat();
            return Statement::For(
                variable,
                [start, last, step].map(Expr::number),
                self.block(&numeric.body),
            );
        }
        let body = self.block_after(|this| this.step(numeric, Expr::number(start)), &numeric.body);
        counting(Expr::number(iterations - 1), body)
    }

    fn counted_for(&mut self, numeric: &For) -> Statement {
        let (start, limit) = (self.value(&numeric.start), self.value(&numeric.limit));
        let bounds = vec![Expr::name("first"), limit, Expr::Number(numeric.step)];
        let last = Expr::Call(self.imports.kernel("last_count"), bounds);
        let opening = |this: &mut Self| {
            this.stop_runaway();
            this.step(numeric, Expr::name("first"));
        };
        let repetition = counting(last, self.block_after(opening, &numeric.body));
        self.with_local("first", start, repetition)
    }

    /// Declares a loop's variable from its `count`.
    fn step(&mut self, numeric: &For, first: Expr) {
        let distance = match numeric.step {
            1 => Expr::name("count"),
            step => Expr::name("count").arithmetic(Arithmetic::Multiply, Expr::Number(step)),
        };
        let variable = self.name(numeric.variable);
        self.emit(Statement::Local(variable, vec![first.arithmetic(Arithmetic::Add, distance)]));
    }

    fn each_actor(&mut self, variable: LocalId, class: &str, body: &[ir::Statement]) -> Statement {
        let actor = || Expr::name("actor");
        let opening = |this: &mut Self| {
            let next = Expr::Call(this.next_actor(class), vec![actor()]);
            this.emit(Statement::Assign(vec![actor()], vec![next]));
            this.when(actor().compare(Comparison::Equal, Expr::Number(0)), Statement::Break);
            let variable = this.name(variable);
            this.emit(Statement::Local(variable, vec![actor()]));
        };
        let repetition = Statement::Forever(self.block_after(opening, body));
        self.with_local("actor", Expr::Number(0), repetition)
    }

    fn with_local(&self, name: &str, value: Expr, statement: Statement) -> Statement {
        let local = Statement::Local(vec![name.to_owned()], vec![value]);
        Statement::Do(vec![(self.line, local), (self.line, statement)])
    }

    fn stop_runaway(&mut self) {
        let stop = Expr::Call(self.imports.kernel("runaway"), vec![Expr::number(self.line.into())]);
        let limit = Expr::number(MAX_ITERATIONS.into());
        self.when(Expr::name("count").compare(Comparison::Equal, limit), Statement::Call(stop));
    }

    fn when(&mut self, condition: Expr, statement: Statement) {
        let arm = Arm { line: self.line, condition, body: vec![(self.line, statement)] };
        self.emit(Statement::If(vec![arm], Block::new()));
    }
}

/// A loop in which `count` goes from 0 to `last`.
fn counting(last: Expr, body: Block) -> Statement {
    Statement::For("count".to_owned(), [Expr::Number(0), last, Expr::Number(1)], body)
}
