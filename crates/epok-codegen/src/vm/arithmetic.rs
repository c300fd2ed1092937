//! Saturating arithmetic in an interpreter whose own arithmetic wraps.
//!
//! An instruction of the interpreter costs about as much as sixty of the processor, and a call to
//! the kernel as much as seven of the interpreter. So each operation takes the first of these that
//! applies: Lua's own operator; one call shared with the operation before it; a test of at most
//! five instructions; a call of its own.

use epok_ir::Arithmetic::{self, Add, Divide, Multiply, Remainder, Subtract};
use epok_ir::Comparison::{self, Equal, Greater, Less, LessEqual};
use epok_ir::Range;
use epok_model::Type;

use super::lua::Expr;
use super::method::Translator;
use super::operand::{Choice, Form, Operand};
use crate::cpp::operation_name;

const ONE: i64 = 4096;
const MIN: i64 = Range::INT32.low;
const MAX: i64 = Range::INT32.high;

impl Translator<'_> {
    pub fn arithmetic(
        &mut self,
        operator: Arithmetic,
        ty: &Type,
        a: Operand,
        b: Operand,
    ) -> Operand {
        // A remainder is the same for raw values.
        let ty = if operator == Remainder && *ty == Type::Fixed { &Type::Int32 } else { ty };
        let swaps = matches!(operator, Add | Multiply) && a.known().is_some();
        let (a, b) = if swaps { (b, a) } else { (a, b) };
        if let Some((operator, whole)) = whole_equivalent(operator, ty, &b) {
            return self.arithmetic(
                operator,
                &Type::Int32,
                a,
                Operand::constant(&Type::Int32, whole),
            );
        }
        let range = Range::exact(operator, ty, a.range, b.range).clamped(Range::of(ty));
        if is_plain(operator, ty, a.range, b.range) {
            let (a, b, one) = (self.nested(a), self.nested(b), Expr::number(ONE));
            let value = match (operator, ty) {
                (Multiply, Type::Fixed) => a.arithmetic(Multiply, b).arithmetic(Divide, one),
                (Divide, Type::Fixed) => a.arithmetic(Multiply, one).arithmetic(Divide, b),
                _ => a.arithmetic(operator, b),
            };
            return Operand::new(value, range);
        }
        let outer = kernel_name(operator, ty);
        let (name, operands) = if let Some((inner, [b, c])) = fusable(operator, ty, &b) {
            (format!("{outer}_of_{inner}"), vec![a, b, c])
        } else if let Some((inner, [first, second])) = fusable(operator, ty, &a) {
            (format!("{inner}_{outer}"), vec![first, second, b])
        } else {
            let operands = [a, b].map(|side| {
                let range = side.range;
                Operand::new(self.nested(side), range)
            });
            return Operand {
                form: Form::Checked(operator, ty.clone(), Box::new(operands)),
                range,
            };
        };
        Operand::new(self.kernel_call(&name, operands), range)
    }

    pub fn negate(&mut self, a: Operand) -> Operand {
        let range = Range::between(-a.range.low, -a.range.high).clamped(Range::INT32);
        if a.range.low > MIN {
            return Operand::new(Expr::Negate(Box::new(self.nested(a))), range);
        }
        let a = self.atom(a);
        let choice =
            clamp(a.clone().compare(Equal, Expr::number(MIN)), MAX, Expr::Negate(Box::new(a)));
        Operand { form: Form::Choice(choice), range }
    }

    /// Enums are Int32s here.
    pub fn convert(&mut self, mut a: Operand, from: &Type, to: &Type) -> Operand {
        let one = || Operand::constant(&Type::Int32, ONE);
        if *from == Type::Fixed {
            a = self.arithmetic(Divide, &Type::Int32, a, one());
        }
        // A word with its sign bit set is too small for a UInt32, or too large for the others.
        let (range, common) = (a.range, Range::between(0, MAX));
        if (*from == Type::UInt32 || *to == Type::UInt32) && !range.is_within(common) {
            let (word, limit) = (self.atom(a), if *to == Type::UInt32 { 0 } else { MAX });
            let choice = clamp(word.clone().compare(Less, Expr::Number(0)), limit, word);
            a = Operand { form: Form::Choice(choice), range: range.clamped(common) };
        }
        if *to == Type::Fixed { self.arithmetic(Multiply, &Type::Int32, a, one()) } else { a }
    }

    pub fn compare(&mut self, comparison: Comparison, a: Operand, b: Operand) -> Expr {
        let is_unsigned = comparison.orders() && a.range.high.max(b.range.high) > MAX;
        let [a, b] = [a, b].map(|side| self.nested(side));
        if is_unsigned {
            flip_sign(a).compare(comparison, flip_sign(b))
        } else {
            a.compare(comparison, b)
        }
    }

    /// An operation that may saturate, on its own.
    pub fn checked(&mut self, operator: Arithmetic, ty: &Type, [a, b]: [Operand; 2]) -> Choice {
        let right = b.range;
        let is_inline = match (operator, ty) {
            (Add, Type::UInt32) => right.constant().is_some(),
            (_, Type::UInt32) => false,
            (Add | Subtract, _) | (Divide | Remainder, Type::Int32) => true,
            (Multiply, Type::Int32) => right.low > 0 && right.constant().is_some(),
            _ => false,
        };
        if !is_inline {
            return Choice::Value(self.kernel_call(&kernel_name(operator, ty), vec![a, b]));
        }
        let (a, b) = (self.atom(a), self.atom(b));
        let plain = a.clone().arithmetic(operator, b.clone());
        match operator {
            Add if *ty == Type::UInt32 => {
                let overflows = flip_sign(a).compare(Greater, Expr::number(MAX - right.low));
                clamp(overflows, u32::MAX.into(), plain)
            }
            Add | Subtract => sum(operator, a, b, right),
            Multiply => {
                let passes = |comparison, limit| {
                    a.clone().compare(comparison, Expr::number(limit / right.low))
                };
                Choice::unless(
                    passes(Greater, MAX),
                    Expr::number(MAX),
                    clamp(passes(Less, MIN), MIN, plain),
                )
            }
            Divide | Remainder => {
                let call =
                    Expr::Call(self.imports.kernel(&kernel_name(operator, ty)), vec![a, b.clone()]);
                Choice::unless(b.compare(LessEqual, Expr::Number(0)), call, Choice::Value(plain))
            }
        }
    }

    fn kernel_call(&mut self, name: &str, operands: Vec<Operand>) -> Expr {
        Expr::Call(self.imports.kernel(name), self.all_nested(operands))
    }
}

/// A Fixed product or quotient with a constant such as 3.0 or 0.25, as one of integers.
fn whole_equivalent(operator: Arithmetic, ty: &Type, right: &Operand) -> Option<(Arithmetic, i64)> {
    let inverse = match (operator, ty) {
        (Multiply, Type::Fixed) => Divide,
        (Divide, Type::Fixed) => Multiply,
        _ => return None,
    };
    match right.known()? {
        constant if constant % ONE == 0 => Some((operator, constant / ONE)),
        constant if ONE % constant == 0 => Some((inverse, ONE / constant)),
        _ => None,
    }
}

/// Whether Lua's own operators will do: nothing can overflow, and no divisor can be zero.
fn is_plain(operator: Arithmetic, ty: &Type, a: Range, b: Range) -> bool {
    // Lua's division is signed.
    let divides = matches!(operator, Divide | Remainder);
    Range::needs_no_check(operator, ty, a, b) && (!divides || a.hull(b).is_within(Range::INT32))
}

/// The name and the operands of an operation that the kernel can do together with `outer`.
fn fusable(outer: Arithmetic, ty: &Type, operand: &Operand) -> Option<(String, [Operand; 2])> {
    let Form::Checked(inner, Type::Fixed, operands) = &operand.form else { return None };
    let is_worth_a_call = !(is_additive(*inner) && is_additive(outer));
    (*ty == Type::Fixed && is_worth_a_call).then(|| (kernel_name(*inner, ty), (**operands).clone()))
}

/// A signed sum or difference. Each sign of `b` can overflow at only one end.
fn sum(operator: Arithmetic, a: Expr, b: Expr, right: Range) -> Choice {
    let (inverse, when_negative, when_positive) = match operator {
        Add => (Subtract, MIN, MAX),
        _ => (Add, MAX, MIN),
    };
    let toward = |limit| {
        let bound = Expr::number(limit).arithmetic(inverse, b.clone());
        let overflows = a.clone().compare(if limit == MAX { Greater } else { Less }, bound);
        clamp(overflows, limit, a.clone().arithmetic(operator, b.clone()))
    };
    match right {
        Range { low: 0.., .. } => toward(when_positive),
        Range { high: ..=0, .. } => toward(when_negative),
        _ => Choice::If(
            b.clone().compare(Less, Expr::Number(0)),
            Box::new([when_negative, when_positive].map(toward)),
        ),
    }
}

fn clamp(overflows: Expr, limit: i64, otherwise: Expr) -> Choice {
    Choice::unless(overflows, Expr::number(limit), Choice::Value(otherwise))
}

/// Turns the unsigned order into the signed one.
fn flip_sign(word: Expr) -> Expr {
    word.arithmetic(Add, Expr::number(MIN))
}

/// The operation's name in `epok::q12`.
fn kernel_name(operator: Arithmetic, ty: &Type) -> String {
    let prefix = match ty {
        Type::UInt32 => 'u',
        Type::Fixed if !is_additive(operator) => 'f',
        _ => 'i',
    };
    format!("{prefix}{}", operation_name(operator))
}

fn is_additive(operator: Arithmetic) -> bool {
    matches!(operator, Add | Subtract)
}
