//! The little of Lua's syntax that chunks use, as a tree.

use epok_ir::{Arithmetic, Comparison};

/// A value of one register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Bool(bool),
    Number(i32),
    String(String),
    /// A local, an argument or a mirror.
    Name(String),
    /// By a number of its own. Printing gives one register to those that do not overlap.
    Temporary(usize),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Of a binding or of the kernel, by its name in the chunk.
    Call(String, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Compare(Comparison),
    /// It wraps, and divides as signed integers.
    Arithmetic(Arithmetic),
}

/// Statements, each with the authored line that it belongs on.
pub type Block = Vec<(u32, Statement)>;

#[derive(Debug)]
pub enum Statement {
    Local(Vec<String>, Vec<Expr>),
    Assign(Vec<Expr>, Vec<Expr>),
    Call(Expr),
    Do(Block),
    If(Vec<Arm>, Block),
    /// The variable, then the start, the limit and the step.
    For(String, [Expr; 3], Block),
    Forever(Block),
    Break,
    Return(Vec<Expr>),
    Goto(usize),
    Label(usize),
}

#[derive(Debug)]
pub struct Arm {
    pub line: u32,
    pub condition: Expr,
    pub body: Block,
}

impl Expr {
    /// The low 32 bits of a number.
    pub fn number(value: i64) -> Expr {
        Expr::Number(value as i32)
    }

    pub fn name(name: &str) -> Expr {
        Expr::Name(name.to_owned())
    }

    pub fn binary(self, operator: Operator, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new(self), Box::new(right))
    }

    pub fn arithmetic(self, operator: Arithmetic, right: Expr) -> Expr {
        self.binary(Operator::Arithmetic(operator), right)
    }

    pub fn compare(self, comparison: Comparison, right: Expr) -> Expr {
        self.binary(Operator::Compare(comparison), right)
    }

    /// The levels of operations in it. One with none costs nothing to repeat.
    pub fn depth(&self) -> usize {
        match self {
            Expr::Not(a) | Expr::Negate(a) => 1 + a.depth(),
            Expr::Binary(_, a, b) => 1 + a.depth().max(b.depth()),
            Expr::Call(_, arguments) => 1 + arguments.iter().map(Expr::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}
