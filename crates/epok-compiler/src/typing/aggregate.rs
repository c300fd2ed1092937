//! Making records and arrays, and passing arrays.

use epok_ir::{Expr, ExprKind, Operation, Place, Root};
use epok_model::{Record, Type, Value};

use super::{Given, Inferred, Literal};
use crate::limits::MAX_DATA_BYTES;
use crate::{Context, Problem, Result, Span, Word};

impl Context<'_> {
    /// A record with these fields, which are evaluated in this order. The others have defaults.
    pub fn record(self, span: Span, record: &Record, given: Vec<(Word, Given)>) -> Result<Expr> {
        let (ty, mut parts) = (Type::Record(record.name.clone()), Vec::<(usize, Expr)>::new());
        for (name, (value, at)) in given {
            let index = self.field_index(&ty, &record.fields, name)?;
            if parts.iter().any(|part| part.0 == index) {
                let message = format!("{} is given twice", name.text);
                return Err(Problem::new(name.span, message).hint("remove one"));
            }
            parts.push((index, self.coerce(value, &record.fields[index].ty, at)?));
        }
        for (index, field) in record.fields.iter().enumerate() {
            if parts.iter().all(|part| part.0 != index) {
                let default = self.registry.field_default(field);
                parts.push((index, self.constant(span, field.ty.clone(), default)));
            }
        }
        Ok(self.aggregate(span, ty, parts))
    }

    /// An array of `length` copies of a value.
    pub fn repeated(self, span: Span, length: Given, (value, at): Given) -> Result<Expr> {
        let Some(count) = self.coerce(length.0, &Type::Int32, length.1)?.scalar() else {
            return Err(Problem::new(length.1, "An array's length is a constant")
                .hint("give it the most that it needs, and count the elements in use"));
        };
        let (count, value) = (count.max(0) as usize, self.settle(value, at)?);
        let ty = self.array_type(length.1, value.ty.clone(), count)?;
        Ok(match value.kind {
            ExprKind::Constant(each) => self.constant(span, ty, Value::List(vec![each; count])),
            _ => self.node(span, ty, ExprKind::Repeat(Box::new(value))),
        })
    }

    /// `#value`, of an array or a text. An array's own length needs no evaluation.
    pub fn length(self, span: Span, value: Expr, at: Span) -> Result<Expr> {
        match value.ty {
            Type::Array(_, 0) | Type::TEXT => {
                Ok(self.node(span, Type::Int32, ExprKind::Runtime(Operation::Length, vec![value])))
            }
            Type::Array(..) if value.has_effects() => {
                Err(Problem::new(at, "This array is reached through a call")
                    .hint("keep the call's result in a local first"))
            }
            Type::Array(_, length) => Ok(self.int32(span, length)),
            _ => Err(self.not_an_array(&value, at)),
        }
    }

    pub fn array_type(self, span: Span, element: Type, length: usize) -> Result<Type> {
        self.admit(&element, span)?;
        let most = MAX_DATA_BYTES / self.registry.size_of(&element).max(1);
        if !(1..=most).contains(&length) {
            let element = self.type_name(&element);
            let message = format!("An array of {element} has from 1 to {most} elements");
            return Err(Problem::new(span, message).hint("change its length"));
        }
        Ok(Type::Array(Box::new(element), length as u32))
    }

    /// `{a, b, c}`. With no `element` type, the first that is not an integer literal gives it.
    pub(super) fn list(
        self,
        span: Span,
        mut items: Vec<Given>,
        element: Option<&Type>,
    ) -> Result<Expr> {
        if items.is_empty() {
            return Err(Problem::new(span, "An array has at least one element")
                .hint("it never grows: write epok.Array(length, value)"));
        }
        let element = match element {
            Some(element) => element.clone(),
            None => {
                let is_integer = |item: &Given| {
                    matches!(item.0, Inferred::Number(Literal { is_integer: true, .. }))
                };
                let first = items.iter().position(|item| !is_integer(item)).unwrap_or(0);
                let (item, at) = items.remove(first);
                let item = self.settle(item, at)?;
                let element = item.ty.clone();
                items.insert(first, (Inferred::Typed(item), at));
                element
            }
        };
        let ty = self.array_type(span, element.clone(), items.len())?;
        let items = items.into_iter().map(|(item, at)| self.coerce(item, &element, at));
        let items = items.collect::<Result<Vec<_>>>()?;
        Ok(self.aggregate(span, ty, items.into_iter().enumerate().collect()))
    }

    /// An array as the argument for a span. The callee gets a copy of one that it must not change.
    pub(super) fn span_of(self, span: Span, array: Expr, ty: &Type) -> Expr {
        let place = match array.kind {
            ExprKind::Read(place)
                if !matches!(place.root, Root::Constant { .. } | Root::Temporary(_)) =>
            {
                place
            }
            _ => Place::whole(Root::Temporary(Box::new(array))),
        };
        self.node(span, ty.clone(), ExprKind::Span(place))
    }

    fn aggregate(self, span: Span, ty: Type, parts: Vec<(usize, Expr)>) -> Expr {
        let mut values = vec![Value::Null; parts.len()];
        for (index, part) in &parts {
            match self.constant_value(part) {
                Some(value) => values[*index] = value,
                None => return self.node(span, ty, ExprKind::Aggregate(parts)),
            }
        }
        self.constant(span, ty, Value::List(values))
    }

    /// The value of an expression that is a constant, or the name of one.
    pub fn constant_value(self, expr: &Expr) -> Option<Value> {
        expr.constant(self.registry).filter(|_| expr.path().is_empty()).cloned()
    }
}
