//! Arrays and large records, which stay in memory. A register holds the address of one.
//!
//! Those that a method declares or computes lie in its frame, which its trampoline keeps on the
//! processor's stack. Reading any other gives its own address, and copies nothing.

use epok_ir::{self as ir, ExprKind};
use epok_model::Type;

use super::binding::{Draft, Reach};
use super::lua::{Expr, Statement};
use super::method::Translator;
use super::operand::Operand;

/// The argument that holds the frame's address.
pub const FRAME: &str = "frame";

impl Translator<'_> {
    /// The address of new room for a value. No two values of a method share theirs.
    pub fn allocate(&mut self, ty: &Type) -> Operand {
        let offset = self.frame_bytes;
        self.frame_bytes += self.registry.size_of(ty).next_multiple_of(8);
        let frame = Expr::name(FRAME);
        Operand::opaque(match offset {
            0 => frame,
            _ => frame.arithmetic(ir::Arithmetic::Add, Expr::number(offset as i64)),
        })
    }

    /// The address of a value that nothing else refers to.
    pub fn own_copy(&mut self, ty: &Type, value: Option<&ir::Expr>) -> Operand {
        let Some(value) = value else { return self.allocate(ty) };
        let address = self.expression(value);
        if !is_shared(value) {
            return address.into_iter().next().expect("an address is a word");
        }
        let mut draft = Draft::new(self.registry, &[]);
        let source = draft.operand(ty, address);
        let call = self.computed(draft, "copy", value, &source, Reach::Nothing);
        Operand::opaque(call)
    }

    /// A call of a binding that puts `code`, the C++ of a large `value`, in the frame.
    pub fn computed(
        &mut self,
        mut draft: Draft,
        label: &str,
        value: &ir::Expr,
        code: &str,
        reach: Reach,
    ) -> Expr {
        let room = draft.operand(&value.ty, vec![self.allocate(&value.ty)]);
        draft.give_on_miss(format!("cleared({room})"));
        let statements = vec![format!("auto& result = {room} = {code};")];
        self.bind(draft, label, value.origin.line(), statements, &value.ty, reach)
    }

    /// Fills a large value a part at a time, as it may have more than a call could pass.
    pub fn assemble(&mut self, ty: &Type, parts: &[(usize, ir::Expr)]) -> Operand {
        let (layout, whole) = (self.registry.parts(ty), self.allocate(ty));
        let whole = self.atom(whole);
        for (index, part) in parts {
            let offset = Expr::number(layout[*index].0 as i64);
            let address = Operand::opaque(whole.clone().arithmetic(ir::Arithmetic::Add, offset));
            let mut draft = Draft::new(self.registry, &[]);
            let target = draft.pointee(&part.ty, vec![address]);
            let source = draft.operand(&part.ty, self.expression(part));
            let statements = vec![format!("{target} = {source};")];
            let call =
                self.bind(draft, "set_part", self.line, statements, &Type::Void, Reach::Nothing);
            self.emit(Statement::Call(call));
        }
        Operand::opaque(whole)
    }
}

/// Whether evaluating a large value gives the address of something that was there before.
pub fn is_shared(value: &ir::Expr) -> bool {
    matches!(value.unguarded().1.kind, ExprKind::Read(_) | ExprKind::Constant(_))
}
