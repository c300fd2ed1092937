//! `epok.start`, and the library functions whose text names a run or a property.

use epok_ir::{Expr, ExprKind, Object};
use epok_model::Type;

use super::{Given, Inferred};
use crate::{Context, Problem, Result, Span, Word};

impl Context<'_> {
    /// Whether the body being checked waits for the async calls that it makes.
    pub fn is_async(self) -> bool {
        self.function.is_some_and(|function| function.flags.is_async)
    }

    /// An async call that is not waited for.
    pub fn start(self, mut call: Expr, span: Span) -> Result<Expr> {
        let hint = match &mut call.kind {
            ExprKind::Call(inner) => match inner.callee.function(self.registry).flags {
                flags if flags.is_async && !flags.pure => {
                    inner.waits = false;
                    return Ok(call);
                }
                flags if flags.is_async => {
                    "this one only waits; do so in an async method, and start that"
                }
                _ => "this one never waits, so call it by itself",
            },
            _ => "as in epok.start(self:blink(3))",
        };
        Err(Problem::new(span, "epok.start takes a call of an async method").hint(hint))
    }

    /// Checks the names that the types of these functions' parameters cannot.
    pub(super) fn check_named(self, function: &str, given: &mut Vec<Given>) -> Result<()> {
        match (function, &given[..]) {
            ("epok::cancel" | "epok::is_running", [name]) => {
                self.check_run(quoted(name, "a method")?)
            }
            ("epok::tween", [(Inferred::Typed(target), _), name, _, ..]) => {
                let Some(ty) = self.tweened(target, quoted(name, "a property")?)? else {
                    return Ok(());
                };
                let (end, at) = given.remove(2);
                given.insert(2, (Inferred::Typed(self.coerce(end, &ty, at)?), at));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_run(self, name: Word) -> Result<()> {
        if self.find_method(&self.class.name, name)?.1.flags.is_async {
            return Ok(());
        }
        Err(Problem::new(name.span, format!("{} is not async, so it has no run", name.text))
            .hint("a timer is stopped with epok.timer.cancel"))
    }

    /// The type of `property` or `property.axis`, unless the target is no reference.
    fn tweened(self, target: &Expr, name: Word) -> Result<Option<Type>> {
        let Type::Ref(class) = &target.ty else { return Ok(None) };
        let part = |text| Word { text, span: name.span };
        let (whole, axis) =
            name.text.split_once('.').map_or((name.text, None), |(a, b)| (a, Some(b)));
        let is_own = matches!(target.kind, ExprKind::This);
        let object =
            if is_own { Object::This } else { Object::Reference(Box::new(target.clone())) };
        let mut value = self.member(name.span, object, class, part(whole))?;
        let is_property = value.place().is_some_and(|place| place.object().is_some());
        if !is_property || !value.ty.is_tweenable() {
            return Err(Problem::new(name.span, format!("{whole} cannot be tweened"))
                .hint("a tween changes a property that is a Fixed, an Int32 or a vector"));
        }
        if let Some(axis) = axis {
            value = self.field(name.span, value, part(axis))?;
        }
        Ok(Some(value.ty))
    }
}

fn quoted<'t>(given: &Given<'t>, what: &str) -> Result<Word<'t>> {
    match *given {
        (Inferred::Text(text), span) => Ok(Word { text, span }),
        (_, span) => Err(Problem::new(span, format!("Expected {what}'s name, in quotes"))
            .hint("it is read when the script is compiled, so it cannot be computed")),
    }
}
