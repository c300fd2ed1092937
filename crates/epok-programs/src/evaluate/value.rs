//! Values, where they are kept, and the operations that depend on nothing else.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::game::ENTRIES;
use crate::members::{MOODS, RECORDS, SCENES, Ty, mood_name};
use crate::tree::Operator;

const ONE: i128 = 4096;
/// The most bytes of a composed text.
pub const TEXT_LIMIT: usize = 191;

#[derive(Clone, PartialEq)]
pub enum Value {
    /// A Fixed is raw, and a reference is an actor's index plus one.
    Scalar(Ty, i64),
    Text(String),
    /// One of `ENTRIES`, with the game's choice of language, which it follows.
    Entry(usize, Rc<Cell<usize>>),
    Vector(Vec<Value>),
    Record(usize, Vec<Value>),
    Array(Vec<Value>),
}

/// The result of a call that has none.
pub const NOTHING: Value = Value::Scalar(Ty::Bool, 0);

impl Value {
    pub fn zero(ty: Ty) -> Value {
        let members = ty.members().iter().map(|member| Value::zero(member.1)).collect();
        match ty {
            Ty::Text => Value::Text(String::new()),
            Ty::Vector => Value::Vector(members),
            Ty::Record(record) => Value::Record(record, members),
            Ty::Array(element, length) => Value::Array(vec![Value::zero(*element); length]),
            _ => Value::Scalar(ty, 0),
        }
    }

    pub fn int(value: i64) -> Value {
        Value::Scalar(Ty::Int, value)
    }

    pub fn bool(value: bool) -> Value {
        Value::Scalar(Ty::Bool, value.into())
    }

    pub fn reference(actor: usize) -> Value {
        Value::Scalar(Ty::Ref, actor as i64 + 1)
    }

    pub fn number(&self) -> i64 {
        let Value::Scalar(_, number) = self else { panic!("only a scalar has a number") };
        *number
    }

    /// The actor that a reference was made for.
    pub fn actor(&self) -> Option<usize> {
        usize::try_from(self.number() - 1).ok()
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Value::Text(_) | Value::Entry(..))
    }

    pub fn holds(&self) -> bool {
        self.number() != 0
    }

    pub fn parts(&self) -> &[Value] {
        match self {
            Value::Vector(parts) | Value::Record(_, parts) | Value::Array(parts) => parts,
            _ => &[],
        }
    }

    pub fn length(&self) -> usize {
        if self.is_text() { self.spelled().chars().count() } else { self.parts().len() }
    }

    pub fn negated(&self) -> Value {
        self.apply(
            Operator::Multiply,
            &match self {
                Value::Scalar(Ty::Int, _) => Value::int(-1),
                _ => Value::Scalar(Ty::Fixed, -4096),
            },
        )
    }

    pub fn converted(&self, from: Ty, to: Ty) -> Value {
        let number = self.number();
        Value::Scalar(
            to,
            match to {
                Ty::Enum if mood_name(number).is_none() => MOODS[0].1,
                _ => to.saturate(i128::from(number) * scale(to) / scale(from)),
            },
        )
    }

    pub fn apply(&self, operator: Operator, other: &Value) -> Value {
        let (ty, a, b) = match (operator, self, other) {
            (Operator::Equal, ..) => return Value::bool(self == other),
            (Operator::NotEqual, ..) => return Value::bool(self != other),
            (_, Value::Scalar(ty, a), Value::Scalar(_, b)) => (*ty, i128::from(*a), i128::from(*b)),
            _ => {
                // A vector's factor or divisor applies to each of its components.
                let part = |value: &Value, axis| value.parts().get(axis).unwrap_or(value).clone();
                let apply = |axis: usize| part(self, axis).apply(operator, &part(other, axis));
                return Value::Vector((0..3).map(apply).collect());
            }
        };
        let exact = |result| Value::Scalar(ty, ty.saturate(result));
        match operator {
            Operator::Less => Value::bool(a < b),
            Operator::LessEqual => Value::bool(a <= b),
            Operator::Greater => Value::bool(a > b),
            Operator::GreaterEqual => Value::bool(a >= b),
            Operator::Add => exact(a + b),
            Operator::Subtract => exact(a - b),
            Operator::Multiply => exact(a * b / scale(ty)),
            Operator::Divide => exact((a * scale(ty)).checked_div(b).unwrap_or(0)),
            Operator::Remainder => exact(a.checked_rem(b).unwrap_or(0)),
            // The left operand of `and` or `or` did not settle it.
            _ => other.clone(),
        }
    }

    /// What `..` makes of it.
    pub fn spelled(&self) -> String {
        match self {
            Value::Text(text) => text.clone(),
            Value::Entry(entry, language) => match ENTRIES[*entry].1 {
                texts if texts[language.get()].is_empty() => texts[0].to_owned(),
                texts => texts[language.get()].to_owned(),
            },
            Value::Scalar(Ty::Scene, number) => SCENES[*number as usize].to_owned(),
            Value::Scalar(Ty::Bool, _) => self.holds().to_string(),
            Value::Scalar(Ty::Enum, number) => mood_name(*number).expect("it is a variant").into(),
            Value::Scalar(Ty::Fixed, raw) => decimal(*raw),
            Value::Scalar(_, number) => number.to_string(),
            _ => {
                format!("({})", Vec::from_iter(self.parts().iter().map(Value::spelled)).join(", "))
            }
        }
    }

    /// What the store keeps of it.
    pub fn as_stored(&self) -> Value {
        let parts = self.parts().iter().map(Value::as_stored).collect();
        match *self {
            Value::Scalar(Ty::UInt, number) => Value::int((number as i32).into()),
            Value::Entry(..) => Value::Text(self.spelled()),
            Value::Record(record, _) => Value::Record(record, parts),
            Value::Array(_) => Value::Array(parts),
            _ => self.clone(),
        }
    }

    /// What the store gives for this stored value.
    pub fn read_as(&self, fallback: &Value) -> Value {
        let read = |stored: Option<&Value>, fallback: &Value| {
            stored.map_or(fallback.clone(), |stored| stored.read_as(fallback))
        };
        match (self, fallback) {
            (Value::Scalar(a, _), Value::Scalar(b, _)) if a == b => self.clone(),
            (Value::Scalar(Ty::Int, n), Value::Scalar(Ty::UInt, _)) => {
                Value::Scalar(Ty::UInt, *n as u32 as i64)
            }
            (Value::Text(_), Value::Text(_) | Value::Entry(..))
            | (Value::Vector(_), Value::Vector(_)) => self.clone(),
            (Value::Array(stored), Value::Array(wanted)) => Value::Array(
                wanted.iter().enumerate().map(|(at, part)| read(stored.get(at), part)).collect(),
            ),
            (Value::Record(old, stored), Value::Record(new, wanted)) => {
                let named = |name| {
                    RECORDS[*old].fields.iter().zip(stored).find(|(field, _)| field.0 == name)
                };
                let fields = RECORDS[*new].fields.iter().zip(wanted);
                let fields =
                    fields.map(|(field, part)| read(named(field.0).map(|found| found.1), part));
                Value::Record(*new, fields.collect())
            }
            _ => fallback.clone(),
        }
    }
}

/// A variable, or a part of one.
#[derive(Clone)]
pub struct Location {
    variable: Rc<RefCell<Value>>,
    path: Vec<usize>,
}

impl Location {
    pub fn new(value: Value) -> Location {
        Location { variable: Rc::new(RefCell::new(value)), path: Vec::new() }
    }

    /// Nothing, if an array has no such element.
    pub fn part(&self, index: i64) -> Option<Location> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.get().length())?;
        let mut part = self.clone();
        part.path.push(index);
        Some(part)
    }

    pub fn get(&self) -> Value {
        let whole = self.variable.borrow();
        self.path.iter().fold(&*whole, |value, &index| &value.parts()[index]).clone()
    }

    /// Of a scalar, which keeps its type.
    pub fn set_number(&self, number: i64) {
        let Value::Scalar(ty, _) = self.get() else { panic!("only a scalar has a number") };
        self.set(Value::Scalar(ty, number));
    }

    pub fn set(&self, value: Value) {
        let mut whole = self.variable.borrow_mut();
        *self.path.iter().fold(&mut *whole, |value, &index| match value {
            Value::Vector(parts) | Value::Record(_, parts) | Value::Array(parts) => {
                &mut parts[index]
            }
            _ => panic!("a path leads through values that have parts"),
        }) = value;
    }
}

/// `epok.text.sub`, before any cut.
pub fn substring(text: &str, first: i64, last: i64) -> String {
    let count = text.chars().count() as i64;
    let [first, last] = [first, last].map(|at| if at < 0 { count + 1 + at } else { at });
    text.chars().zip(1..).filter(|(_, at)| (first..=last).contains(at)).map(|(c, _)| c).collect()
}

/// With the fewest decimals that read back as the same Fixed, and at least one.
fn decimal(raw: i64) -> String {
    let rounded = |decimals: usize| {
        let power = 10f64.powi(decimals as i32);
        (decimals, (raw as f64 * power / 4096.0).round() / power)
    };
    let shortest = (1..).map(rounded).find(|(_, value)| (value * 4096.0).round() == raw as f64);
    let (decimals, value) = shortest.expect("four decimals always do");
    format!("{value:.decimals$}")
}

fn scale(ty: Ty) -> i128 {
    if ty == Ty::Fixed { ONE } else { 1 }
}
