//! A method's statements as the body of a Lua function.

use epok_ir::{
    Arm, ClassBody, Expr, For, LocalId, MAX_ITERATIONS, Method, Range, Ranges, Statement,
    StatementKind,
};
use epok_model::Registry;

use super::chunk::Imports;
use super::mirror::{Mirror, Mirrors};
use super::operand::{Form, Operand, Stack, list, number};
use super::words::{suffix, words};

/// A lowered method.
pub struct Function {
    pub arguments: Vec<String>,
    pub mirrors: Vec<Mirror>,
    pub temporaries: usize,
    /// Pieces of Lua, each with its authored line.
    pub body: Vec<(u32, String)>,
}

pub fn lower(
    registry: &Registry,
    class: &ClassBody,
    method: &Method,
    imports: &mut Imports,
) -> Function {
    let mut lowering = Lowering {
        registry,
        class,
        method,
        imports,
        stack: Stack::default(),
        mirrors: Mirrors::default(),
        ranges: Ranges::of(method),
        labels: 0,
    };
    lowering.block(&method.body);
    let parameters = (0..method.parameter_count).map(LocalId);
    Function {
        arguments: parameters.flat_map(|parameter| lowering.registers(parameter)).collect(),
        mirrors: lowering.mirrors.into_registers(),
        temporaries: lowering.stack.temporaries,
        body: lowering.stack.output,
    }
}

/// Names cannot clash, because what follows the last underscore tells their kind: a local's
/// number, a mirror's word or nothing, `b` and a binding's number, or a kernel operation.
pub struct Lowering<'a> {
    pub registry: &'a Registry,
    pub class: &'a ClassBody,
    pub method: &'a Method,
    pub imports: &'a mut Imports,
    pub stack: Stack,
    pub mirrors: Mirrors,
    pub ranges: Ranges,
    labels: usize,
}

impl Lowering<'_> {
    pub fn registers(&self, id: LocalId) -> Vec<String> {
        let local = &self.method.locals[id.0];
        let name = |word| format!("{}_{}{}", local.name, id.0, suffix(&local.ty, word));
        (0..words(self.registry, &local.ty).len()).map(name).collect()
    }

    /// Removes the top `N` operands as [`Stack::take`] does.
    pub fn take<const N: usize>(&mut self) -> [Operand; N] {
        self.stack.take(N).try_into().expect("N operands were taken")
    }

    /// Stores the top operands in as many registers.
    pub fn store(&mut self, registers: &[String]) {
        let text = match registers {
            [register] => self.stack.pop().assignment(register),
            _ => format!("{} = {}", registers.join(", "), list(&self.stack.take(registers.len()))),
        };
        self.stack.write(text);
    }

    fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        self.stack.line = statement.origin.line();
        match &statement.kind {
            StatementKind::Declare(local, value) => self.declare(*local, value.as_ref()),
            StatementKind::Assign(place, value) => self.assign(place, value),
            StatementKind::Evaluate(expr) => self.evaluate(expr),
            StatementKind::Block(body) => {
                self.stack.write("do");
                self.finish(body);
            }
            StatementKind::If { arms, otherwise } => self.branch(arms, otherwise),
            StatementKind::For(numeric) => match numeric.iterations() {
                Some(iterations) => self.constant_for(numeric, iterations as i64),
                None => self.counted_for(numeric),
            },
            StatementKind::While { condition, body } => {
                self.stack.write(format!("for count = 0, {MAX_ITERATIONS} do"));
                let condition = self.scalar(condition);
                self.stack.write(format!("if not {condition} then break end"));
                self.stop_runaway(statement.origin.line());
                self.finish(body);
            }
            StatementKind::ForEachActor { variable, class, body } => {
                let (variable, next) = (self.registers(*variable).concat(), self.next_actor(class));
                self.stack.write(format!(
                    "do local actor = 0 while true do actor = {next}(actor) \
                     if actor == 0 then break end local {variable} = actor"
                ));
                self.finish(body);
                self.stack.write("end");
            }
            StatementKind::Break => self.stack.write("break"),
            StatementKind::Return(None) => self.stack.write("do return end"),
            StatementKind::Return(Some(value)) => {
                let count = self.expression(value);
                let results = list(&self.stack.take(count));
                // The parentheses keep a call from becoming a tail call.
                let results = if count == 1 { format!("({results})") } else { results };
                self.stack.write(format!("do return {results} end"));
            }
        }
    }

    fn declare(&mut self, local: LocalId, value: Option<&Expr>) {
        let registers = self.registers(local);
        let names = registers.join(", ");
        let Some(value) = value else {
            return self.stack.write(format!("local {names}"));
        };
        let count = self.expression(value);
        if count == 1 && self.stack.peek(0).form == Form::Statement {
            self.stack.write(format!("local {names}"));
            self.store(&registers);
        } else {
            let values = list(&self.stack.take(count));
            self.stack.write(format!("local {names} = {values}"));
        }
    }

    /// An arm whose condition needs statements cannot be an `elseif`. Nesting it in an `else`
    /// would reach the parser's depth limit, so the earlier arms jump over it.
    fn branch(&mut self, arms: &[Arm], otherwise: &[Statement]) {
        self.labels += 1;
        let label = format!("done{}", self.labels);
        let mut jumps = false;
        let mut ends_of_arms = Vec::new();
        for (index, arm) in arms.iter().enumerate() {
            self.stack.line = arm.condition.origin.line();
            let before = self.stack.output.len();
            let condition = self.scalar(&arm.condition);
            let continues = index > 0 && self.stack.output.len() == before;
            if index > 0 && !continues {
                for end in ends_of_arms.drain(..) {
                    let (_, text): &mut (u32, String) = &mut self.stack.output[end];
                    *text = format!("goto {label}");
                }
                self.stack.output[before - 1].1.push_str(" end");
                jumps = true;
            }
            let keyword = if continues { "elseif" } else { "if" };
            self.stack.write(format!("{keyword} {condition} then"));
            self.block(&arm.body);
            ends_of_arms.push(self.stack.output.len());
            self.stack.write("");
        }
        if !otherwise.is_empty() {
            self.stack.write("else");
        }
        self.finish(otherwise);
        if jumps {
            self.stack.write(format!("::{label}::"));
        }
    }

    fn constant_for(&mut self, numeric: &For, iterations: i64) {
        let (start, step) = (numeric.start.scalar().unwrap_or(0), i64::from(numeric.step));
        let last = start + (iterations - 1).max(0) * step;
        let variable = self.registers(numeric.variable).concat();
        // Lua's counter would wrap past the end of the range, and never stop.
        let is_plain = iterations > 0 && Range::INT32.contains(last + step);
        let (start, last, step) = (number(start), number(last), number(step));
        self.stack.write(match is_plain {
            true => format!("for {variable} = {start}, {last}, {step} do"),
            false => format!(
                "for count = 0, {} do local {variable} = {start} + count * {step}",
                iterations - 1
            ),
        });
        self.finish(&numeric.body);
    }

    fn counted_for(&mut self, numeric: &For) {
        let line = self.stack.line;
        self.expression(&numeric.start);
        self.expression(&numeric.limit);
        let [start, limit] = self.take();
        let (step, last) = (number(numeric.step.into()), self.imports.kernel("last_count"));
        self.stack.write(format!(
            "do local first = {} for count = 0, {last}(first, {}, {step}) do",
            start.text, limit.text
        ));
        self.stop_runaway(line);
        let variable = self.registers(numeric.variable).concat();
        let distance = if numeric.step == 1 { "count".into() } else { format!("count * {step}") };
        self.stack.write(format!("local {variable} = first + {distance}"));
        self.finish(&numeric.body);
        self.stack.write("end");
    }

    fn stop_runaway(&mut self, line: u32) {
        let stop = self.imports.kernel("runaway");
        self.stack.write(format!("if count == {MAX_ITERATIONS} then {stop}({line}) end"));
    }

    fn scalar(&mut self, expr: &Expr) -> String {
        self.expression(expr);
        let [operand] = self.take();
        operand.text
    }

    fn finish(&mut self, body: &[Statement]) {
        self.block(body);
        self.stack.write("end");
    }
}
