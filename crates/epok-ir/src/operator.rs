//! The operators, and their exact results on scalars. Constant folding uses these definitions.

use epok_model::{Fixed, Type, Value};
use serde::{Deserialize, Serialize};

const ONE: i64 = Fixed::ONE.0 as i64;

/// A binary operator on numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// It has the sign of the dividend.
    Remainder,
}

/// A relation between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Arithmetic {
    /// The result before it is clamped, for two scalars of type `ty`.
    pub fn exact(self, ty: &Type, a: i64, b: i64) -> i128 {
        let scale = if *ty == Type::Fixed { i128::from(ONE) } else { 1 };
        let (a, b) = (i128::from(a), i128::from(b));
        match self {
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a * b / scale,
            Arithmetic::Divide => (a * scale).checked_div(b).unwrap_or(0),
            Arithmetic::Remainder => a.checked_rem(b).unwrap_or(0),
        }
    }

    /// The result for two scalars of type `ty`.
    pub fn apply(self, ty: &Type, a: i64, b: i64) -> i64 {
        saturate(ty, self.exact(ty, a, b))
    }
}

impl Comparison {
    /// Whether the relation holds between two scalars.
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::LessEqual => a <= b,
            Comparison::Greater => a > b,
            Comparison::GreaterEqual => a >= b,
        }
    }

    /// The relation that holds exactly when this one does not.
    pub fn opposite(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterEqual,
            Comparison::LessEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessEqual,
            Comparison::GreaterEqual => Comparison::Less,
        }
    }

    /// Whether this needs an order, and not only equality.
    pub fn orders(self) -> bool {
        !matches!(self, Comparison::Equal | Comparison::NotEqual)
    }
}

/// `-a` for a scalar of type `ty`.
pub fn negate(ty: &Type, a: i64) -> i64 {
    Arithmetic::Subtract.apply(ty, 0, a)
}

/// The same quantity in another type: truncated toward zero, then clamped.
pub fn convert(from: &Type, to: &Type, a: i64) -> i64 {
    let scale = |ty: &Type| if *ty == Type::Fixed { ONE } else { 1 };
    saturate(to, (a * scale(to) / scale(from)).into())
}

/// A Bool, a number or an enum as one integer. A Fixed gives its raw value.
pub fn scalar_of(value: &Value) -> Option<i64> {
    match *value {
        Value::Bool(value) => Some(value.into()),
        Value::Int32(value) | Value::Enum(value) | Value::Fixed(Fixed(value)) => Some(value.into()),
        Value::UInt32(value) => Some(value.into()),
        _ => None,
    }
}

/// The inverse of [`scalar_of`], if the type is a scalar and can hold the integer.
pub fn value_of(ty: &Type, scalar: i64) -> Option<Value> {
    match ty {
        Type::Bool => Some(Value::Bool(scalar != 0)),
        Type::Int32 => scalar.try_into().ok().map(Value::Int32),
        Type::UInt32 => scalar.try_into().ok().map(Value::UInt32),
        Type::Fixed => scalar.try_into().ok().map(|raw| Value::Fixed(Fixed(raw))),
        Type::Enum(_) => scalar.try_into().ok().map(Value::Enum),
        _ => None,
    }
}

fn saturate(ty: &Type, exact: i128) -> i64 {
    match ty {
        Type::UInt32 => exact.clamp(0, u32::MAX.into()) as i64,
        _ => exact.clamp(i32::MIN.into(), i32::MAX.into()) as i64,
    }
}
