//! One word of a value that has not been stored yet.
//!
//! It stays so for as long as possible, so that it can nest in the expression that uses it or land
//! straight in its destination. Lowering has made the order of operands immaterial.

use epok_ir::{Arithmetic, Range};
use epok_model::Type;

use super::lua::{Arm, Expr, Statement};
use super::method::Translator;

/// Keeps Lua's registers, and its parser's recursion on the console, small.
const MAX_NESTING: usize = 6;

#[derive(Clone, Debug)]
pub struct Operand {
    pub form: Form,
    pub range: Range,
}

#[derive(Clone, Debug)]
pub enum Form {
    Choice(Choice),
    /// Arithmetic that may saturate. Its user may have the kernel do both operations in one call.
    Checked(Arithmetic, Type, Box<[Operand; 2]>),
}

/// A value that tests may select, which Lua can only do by statements.
#[derive(Clone, Debug)]
pub enum Choice {
    Value(Expr),
    If(Expr, Box<[Choice; 2]>),
}

impl Choice {
    /// The common case comes last, where it needs no jump.
    pub fn unless(condition: Expr, then: Expr, otherwise: Choice) -> Choice {
        Choice::If(condition, Box::new([Choice::Value(then), otherwise]))
    }

    fn assignment(self, destination: &Expr, line: u32) -> Statement {
        match self {
            Choice::Value(value) => Statement::Assign(vec![destination.clone()], vec![value]),
            Choice::If(condition, cases) => {
                let [body, otherwise] =
                    cases.map(|case| vec![(line, case.assignment(destination, line))]);
                Statement::If(vec![Arm { line, condition, body }], otherwise)
            }
        }
    }
}

impl Operand {
    pub fn new(value: Expr, range: Range) -> Operand {
        Operand { form: Form::Choice(Choice::Value(value)), range }
    }

    pub fn constant(ty: &Type, value: i64) -> Operand {
        let constant = if *ty == Type::Bool { Expr::Bool(value != 0) } else { Expr::number(value) };
        Operand::new(constant, Range::between(value, value))
    }

    /// A Bool, or a word that no arithmetic is done on.
    pub fn opaque(value: Expr) -> Operand {
        Operand::new(value, Range::INT32)
    }

    /// Its value, if that is known and nothing need run to give it.
    pub fn known(&self) -> Option<i64> {
        let is_atom =
            matches!(&self.form, Form::Choice(Choice::Value(value)) if value.depth() == 0);
        self.range.constant().filter(|_| is_atom)
    }
}

impl Translator<'_> {
    pub fn choice(&mut self, operand: Operand) -> Choice {
        match operand.form {
            Form::Choice(choice) => choice,
            Form::Checked(operator, ty, operands) => self.checked(operator, &ty, *operands),
        }
    }

    /// The operand as an expression, to be used once.
    pub fn nested(&mut self, operand: Operand) -> Expr {
        self.no_deeper_than(MAX_NESTING, operand)
    }

    pub fn all_nested(&mut self, operands: Vec<Operand>) -> Vec<Expr> {
        operands.into_iter().map(|operand| self.nested(operand)).collect()
    }

    /// The operand as a name or a constant, which may be repeated or dropped.
    pub fn atom(&mut self, operand: Operand) -> Expr {
        self.no_deeper_than(0, operand)
    }

    pub fn settled(&mut self, operand: Operand) -> Operand {
        let range = operand.range;
        Operand::new(self.atom(operand), range)
    }

    pub fn temporary(&mut self) -> Expr {
        self.temporaries += 1;
        Expr::Temporary(self.temporaries)
    }

    pub fn store(&mut self, destination: &Expr, choice: Choice) {
        self.emit(choice.assignment(destination, self.line));
    }

    /// Stores a whole value, any word of which may be computed from those that it replaces.
    pub fn store_all(&mut self, registers: Vec<Expr>, mut words: Vec<Operand>) {
        if let [register] = &registers[..] {
            let choice = self.choice(words.remove(0));
            return self.store(register, choice);
        }
        let values = self.all_nested(words);
        self.emit(Statement::Assign(registers, values));
    }

    fn no_deeper_than(&mut self, depth: usize, operand: Operand) -> Expr {
        match self.choice(operand) {
            Choice::Value(value) if value.depth() <= depth => value,
            choice => {
                let temporary = self.temporary();
                self.store(&temporary, choice);
                temporary
            }
        }
    }
}
