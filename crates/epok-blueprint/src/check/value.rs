//! The nodes that are evaluated wherever they are used.

use epok_compiler::{Given, Inferred, Problem, Result, Span, Word, convert};
use epok_ir::{Expr, ExprKind, Object};
use epok_model::{Fixed, Record, Type, Value as Constant};

use super::input::required;
use super::{Checker, check_inputs, setting};
use crate::literal::named_type;
use crate::{Input, Kind, Text};

const AXES: [&str; 3] = ["x", "y", "z"];

impl<'a> Checker<'a> {
    /// A node's value. That of a `split` is the whole that it splits.
    pub(super) fn evaluate(&mut self, index: usize, wanted: Option<&Type>) -> Result<Inferred<'a>> {
        self.visit(index, |checker, kind| {
            let value = checker.value(index, kind, wanted)?;
            if let (Inferred::Typed(value), [pin]) = (&value, kind.shape().outputs) {
                checker.note_output(index, pin, &value.ty);
            }
            Ok(value)
        })
    }

    fn value(&mut self, index: usize, kind: Kind, wanted: Option<&Type>) -> Result<Inferred<'a>> {
        let (context, node) = (self.context, self.node(index));
        let span = node.span;
        let value = match kind {
            Kind::Reroute => return Ok(self.given(required(node, "value")?, wanted)?.0),
            Kind::Negate => return context.negate(span, self.operand(index, "value", None)?),
            Kind::Arithmetic(operator) => {
                let (at, a, b) = self.operands(index)?;
                // Two bare numbers have the type of the pin that their result goes to.
                if let (None, None, Some(ty)) = (type_of(&a), type_of(&b), wanted) {
                    self.note_input(index, "a", ty);
                    self.note_input(index, "b", ty);
                    self.note_output(index, kind.shape().outputs[0], ty);
                }
                return context.arithmetic(operator, at, a, b);
            }
            Kind::Compare(comparison) => {
                let (at, a, b) = self.operands(index)?;
                context.comparison(comparison, at, a, b)?
            }
            Kind::And | Kind::Or => {
                let join = if kind == Kind::And { ExprKind::And } else { ExprKind::Or };
                let (a, b) =
                    (self.expect(index, "a", &Type::Bool)?, self.expect(index, "b", &Type::Bool)?);
                context.node(span, Type::Bool, join(Box::new(a), Box::new(b)))
            }
            Kind::Not => context
                .not(span, (Inferred::Typed(self.expect(index, "value", &Type::Bool)?), span))?,
            Kind::Call => self.call(index)?,
            Kind::Get => self.member(index, setting(node, "name", &node.settings.name)?)?,
            Kind::This => self.needs_self(index).map(|()| context.this(span))?,
            Kind::Join => self.join(index)?,
            Kind::Array => {
                let element = if let Some(Type::Array(element, _)) = wanted {
                    Some(&**element)
                } else {
                    None
                };
                return self.items(required(node, "elements")?, element).map(Inferred::List);
            }
            Kind::Fill => {
                self.note_input(index, "length", &Type::Int32);
                let length = self.operand(index, "length", None)?;
                context.repeated(span, length, self.operand(index, "value", None)?)?
            }
            Kind::Length => {
                context.length(span, self.whole(index, "value")?, required(node, "value")?.span)?
            }
            Kind::Element => {
                self.note_input(index, "index", &Type::Int32);
                let array = self.array(index, "array")?;
                context.index(array, self.operand(index, "index", None)?, span)?
            }
            Kind::Convert => self.convert(index)?,
            Kind::Make => self.make(index)?,
            Kind::Split => self.split(index)?,
            _ => return Err(Problem::consequence()),
        };
        Ok(Inferred::Typed(value))
    }

    /// The inputs `a` and `b`, and where to report that they do not go together. A literal is read
    /// as a value of the other's type.
    fn operands(&mut self, index: usize) -> Result<(Span, Given<'a>, Given<'a>)> {
        let node = self.node(index);
        let is_literal =
            node.input("a").is_some_and(|a| a.source().is_none() && a.constant_name().is_none());
        let [first, second] = if is_literal { ["b", "a"] } else { ["a", "b"] };
        let mut known = self.operand(index, first, None)?;
        let ty = type_of(&known).cloned();
        ty.iter().for_each(|ty| self.note_input(index, first, ty));
        ty.iter()
            .filter(|ty| ty.vector_len().is_none())
            .for_each(|ty| self.note_input(index, second, ty));
        let mut other = self.operand(index, second, ty.as_ref())?;
        let at = if type_of(&known) == type_of(&other) { node.kind.span } else { other.1 };
        if let (Inferred::Number(_), Inferred::Number(_)) = (&known.0, &other.0) {
            // The core spans the two, which a file may hold in either order.
            (known.1, other.1) = (node.span, node.span);
        }
        Ok(if is_literal { (at, other, known) } else { (at, known, other) })
    }

    /// From the right, as `..` goes, so that the same constants fold.
    fn join(&mut self, index: usize) -> Result<Expr> {
        let (context, node) = (self.context, self.node(index));
        let mut parts = self.items(required(node, "parts")?, None)?;
        while parts.len() < 2 {
            parts.insert(0, (Inferred::Text(""), node.span));
        }
        let (last, _) = parts.remove(parts.len() - 1);
        let joined = parts.into_iter().try_rfold(last, |rest, (part, at)| {
            context.concatenate((part, at), (rest, at)).map(Inferred::Typed)
        });
        context.settle(joined?, node.span)
    }

    /// Follows a path of members from the node's `target`, or from the running object.
    pub(super) fn member(&mut self, index: usize, path: &Text) -> Result<Expr> {
        let (context, span) = (self.context, self.node(index).span);
        if path.split('.').count() > epok_compiler::limits::MAX_DEPTH {
            return Err(
                Problem::new(path.span, "This path is too long").hint("keep part in a `local`")
            );
        }
        let mut value = self.target(index)?;
        for text in path.split('.') {
            let name = Word { text, span: path.span };
            value = Some(match value {
                Some(base) => context.field(span, base, name)?,
                None => context.member(span, Object::This, &context.class.name, name)?,
            });
        }
        value.ok_or_else(Problem::consequence)
    }

    /// The node's `target`, unless that is the running object.
    pub(super) fn target(&mut self, index: usize) -> Result<Option<Expr>> {
        let Some(target) = self.node(index).input("target") else {
            return self.needs_self(index).map(|()| None);
        };
        let value = self.whole(index, "target")?;
        self.note_input(index, "target", &value.ty);
        let source = target.source().and_then(|source| self.flow.index(source.node));
        Ok(source
            .is_none_or(|source| self.node(source).kind() != Some(Kind::This))
            .then_some(value))
    }

    pub(super) fn array(&mut self, index: usize, pin: &str) -> Result<Expr> {
        let array = self.whole(index, pin)?;
        match array.ty {
            Type::Array(..) => Ok(array),
            _ => Err(self.context.not_an_array(&array, required(self.node(index), pin)?.span)),
        }
    }

    /// The node's `type`, which is that of its output.
    pub(super) fn stated_type(&mut self, index: usize) -> Result<Type> {
        let node = self.node(index);
        let ty = named_type(self.context, setting(node, "type", &node.settings.ty)?)?;
        self.note_output(index, node.kind().map_or("", |kind| kind.shape().outputs[0]), &ty);
        Ok(ty)
    }

    fn convert(&mut self, index: usize) -> Result<Expr> {
        let ty = self.stated_type(index)?;
        let (context, (given, span)) = (self.context, self.operand(index, "value", Some(&ty))?);
        if let Inferred::Typed(value) = &given {
            self.note_input(index, "value", &value.ty);
        }
        let declared =
            if let Type::Enum(name) = &ty { context.registry.enumeration(name) } else { None };
        match (given, declared) {
            (given, Some(declared)) => {
                context.to_variant(self.node(index).span, declared, vec![(given, span)])
            }
            (Inferred::Typed(value), _)
                if ty.is_number()
                    && (value.ty.is_number() || matches!(value.ty, Type::Enum(_))) =>
            {
                Ok(convert(value, ty))
            }
            (given, _) => context.coerce(given, &ty, span),
        }
    }

    fn make(&mut self, index: usize) -> Result<Expr> {
        let (ty, node) = (self.stated_type(index)?, self.node(index));
        let parts = self.parts(&ty, node.name.span)?;
        parts.iter().for_each(|(pin, ty)| self.note_input(index, pin, ty));
        check_inputs(node, &Vec::from_iter(parts.iter().map(|(pin, _)| pin)))?;
        if let Some(record) = self.record(&ty) {
            let mut fields = Vec::new();
            for Input { pin, value } in &node.inputs {
                let wanted = parts.iter().find(|(name, _)| *name == pin.value).map(|(_, ty)| ty);
                fields.push((pin.word(), self.given(value, wanted)?));
            }
            return self.context.record(node.span, record, fields);
        }
        let components = parts.iter().map(|(pin, ty)| self.expect(index, pin, ty));
        let components = components.collect::<Result<Vec<_>>>()?;
        let raw = |component: &Expr| Some(Fixed(component.scalar()? as i32));
        let kind = match components.iter().map(raw).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] => ExprKind::Constant(Constant::Vector2([x, y])),
            [Some(x), Some(y), Some(z)] => ExprKind::Constant(Constant::Vector3([x, y, z])),
            _ => ExprKind::Vector(components),
        };
        Ok(self.context.node(node.span, ty, kind))
    }

    fn split(&mut self, index: usize) -> Result<Expr> {
        let whole = self.settled(index, "value")?;
        self.note_input(index, "value", &whole.ty);
        self.types.nodes[index].outputs =
            self.parts(&whole.ty, required(self.node(index), "value")?.span)?;
        Ok(whole)
    }

    fn record(&self, ty: &Type) -> Option<&'a Record> {
        if let Type::Record(name) = ty { self.context.registry.record(name) } else { None }
    }

    /// The components of a vector, or the fields of a record.
    fn parts(&self, ty: &Type, span: Span) -> Result<Vec<(String, Type)>> {
        if let Some(length) = ty.vector_len() {
            return Ok(AXES[..length].iter().map(|&axis| (axis.into(), Type::Fixed)).collect());
        }
        let record = self.record(ty).ok_or_else(|| {
            let found = self.context.type_name(ty);
            Problem::new(span, format!("Expected a vector or a record, found {found}"))
        })?;
        Ok(record.fields.iter().map(|field| (field.name.to_string(), field.ty.clone())).collect())
    }
}

fn type_of<'g>((given, _): &'g Given) -> Option<&'g Type> {
    if let Inferred::Typed(value) = given { Some(&value.ty) } else { None }
}
