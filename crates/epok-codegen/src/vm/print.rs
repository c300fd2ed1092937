//! A function's tree as text, with a register for each temporary.

use std::collections::HashMap;

use epok_ir::{Arithmetic, Comparison};

use super::lua::{Arm, Block, Expr, Operator, Statement};

const UNARY: u8 = 6;

/// Pieces of Lua, each with its authored line, and the number of registers `t1`, `t2`... in them.
pub fn function_body(block: &Block) -> (Vec<(u32, String)>, usize) {
    // The first pass only counts, so that the second knows each temporary's last use.
    let mut counter = Printer::default();
    counter.block(block);
    let mut printer = Printer { totals: counter.uses, ..Printer::default() };
    printer.block(block);
    (printer.pieces, printer.registers.len())
}

#[derive(Default)]
struct Printer {
    pieces: Vec<(u32, String)>,
    /// How often each temporary has been named so far, and in all.
    uses: HashMap<usize, usize>,
    totals: HashMap<usize, usize>,
    /// The temporary that each register holds. None lives across an iteration of a loop, so one is
    /// free from its last use in the text.
    registers: Vec<Option<usize>>,
}

impl Printer {
    fn block(&mut self, block: &Block) {
        for (index, (line, statement)) in block.iter().enumerate() {
            self.statement(*line, statement, index + 1 == block.len());
        }
    }

    fn statement(&mut self, line: u32, statement: &Statement, is_last: bool) {
        let (text, body) = match statement {
            Statement::Local(names, values) if values.is_empty() => {
                (format!("local {}", names.join(", ")), None)
            }
            Statement::Local(names, values) => {
                (format!("local {} = {}", names.join(", "), self.list(values)), None)
            }
            Statement::Assign(targets, values) => {
                let values = self.list(values);
                self.free_registers();
                (format!("{} = {values}", self.list(targets)), None)
            }
            Statement::Call(call) => (self.expr(call, 0), None),
            Statement::Do(body) => ("do".to_owned(), Some(body)),
            Statement::If(arms, otherwise) => return self.conditional(line, arms, otherwise),
            Statement::For(variable, bounds, body) => {
                let bounds = if bounds[2] == Expr::Number(1) { &bounds[..2] } else { bounds };
                (format!("for {variable} = {} do", self.list(bounds)), Some(body))
            }
            Statement::Forever(body) => ("while true do".to_owned(), Some(body)),
            Statement::Break => ("break".to_owned(), None),
            Statement::Return(values) => {
                let text = match &values[..] {
                    [] => "return".to_owned(),
                    // The parentheses keep it from becoming a tail call.
                    [call @ Expr::Call(..)] => format!("return ({})", self.expr(call, 0)),
                    _ => format!("return {}", self.list(values)),
                };
                (if is_last { text } else { format!("do {text} end") }, None)
            }
            Statement::Goto(label) => (format!("goto done{label}"), None),
            Statement::Label(label) => (format!("::done{label}::"), None),
        };
        self.write(line, text);
        if let Some(body) = body {
            self.block(body);
            self.write(line, "end".to_owned());
        }
    }

    fn conditional(&mut self, line: u32, arms: &[Arm], otherwise: &Block) {
        for (index, arm) in arms.iter().enumerate() {
            let keyword = if index == 0 { "if" } else { "elseif" };
            let text = format!("{keyword} {} then", self.expr(&arm.condition, 0));
            self.write(arm.line, text);
            self.block(&arm.body);
        }
        if !otherwise.is_empty() {
            self.write(line, "else".to_owned());
            self.block(otherwise);
        }
        self.write(line, "end".to_owned());
    }

    fn write(&mut self, line: u32, text: String) {
        self.pieces.push((line, text));
        self.free_registers();
    }

    /// In parentheses if it binds less tightly than `at_least`.
    fn expr(&mut self, expr: &Expr, at_least: u8) -> String {
        let (precedence, text) = match expr {
            Expr::Bool(truth) => return truth.to_string(),
            // The magnitude alone is out of range; Lua folds the subtraction.
            Expr::Number(i32::MIN) => return "(-2147483647 - 1)".to_owned(),
            Expr::Number(number) => (UNARY, number.to_string()),
            Expr::String(text) => return string(text),
            Expr::Name(name) => return name.clone(),
            Expr::Temporary(temporary) => return format!("t{}", self.register(*temporary) + 1),
            Expr::Call(function, arguments) => {
                return format!("{function}({})", self.list(arguments));
            }
            Expr::Not(a) => (UNARY, format!("not {}", self.expr(a, UNARY))),
            Expr::Negate(a) => (UNARY, format!("-{}", self.expr(a, UNARY + 1))),
            Expr::Binary(operator, a, b) => {
                let (precedence, symbol) = spelling(*operator);
                let (a, b) = (self.expr(a, precedence), self.expr(b, precedence + 1));
                (precedence, format!("{a} {symbol} {b}"))
            }
        };
        if precedence < at_least { format!("({text})") } else { text }
    }

    fn list(&mut self, values: &[Expr]) -> String {
        values.iter().map(|value| self.expr(value, 0)).collect::<Vec<_>>().join(", ")
    }

    fn register(&mut self, temporary: usize) -> usize {
        *self.uses.entry(temporary).or_default() += 1;
        let holding = |content| self.registers.iter().position(|&held| held == content);
        let register = holding(Some(temporary)).or(holding(None)).unwrap_or(self.registers.len());
        self.registers.resize(self.registers.len().max(register + 1), None);
        self.registers[register] = Some(temporary);
        register
    }

    fn free_registers(&mut self) {
        for register in &mut self.registers {
            register.take_if(|temporary| self.uses.get(temporary) >= self.totals.get(temporary));
        }
    }
}

fn spelling(operator: Operator) -> (u8, &'static str) {
    match operator {
        Operator::Or => (1, "or"),
        Operator::And => (2, "and"),
        Operator::Compare(Comparison::NotEqual) => (3, "~="),
        Operator::Compare(comparison) => (3, comparison.symbol()),
        Operator::Arithmetic(sum @ (Arithmetic::Add | Arithmetic::Subtract)) => (4, sum.symbol()),
        Operator::Arithmetic(product) => (5, product.symbol()),
    }
}

/// A Lua string with exactly these bytes, on one line.
fn string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
