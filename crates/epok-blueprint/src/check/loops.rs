//! The nodes that have a body.

use epok_compiler::{Problem, Result};
use epok_ir::{Block, Expr, For, LocalId, MAX_ITERATIONS, Root, Statement, StatementKind};
use epok_model::{Type, engine};

use super::{Checker, setting};
use crate::{Kind, flow};

impl Checker<'_> {
    /// A loop with its body, which is checked whatever is wrong with the node itself.
    pub(super) fn repeat(
        &mut self,
        index: usize,
        body: &[flow::Statement],
    ) -> Result<StatementKind> {
        self.kept[index].clear();
        let head = self.visit(index, |checker, kind| checker.head(index, kind));
        let inside = self.block(body);
        let mut statement = head?;
        match &mut statement {
            StatementKind::For(numeric) => {
                numeric.body.extend(inside);
                if let Some(count) =
                    numeric.iterations().filter(|&count| count > MAX_ITERATIONS.into())
                    && !numeric.body.iter().any(Statement::waits)
                {
                    let message = format!(
                        "This loop makes {count} iterations; the limit is {MAX_ITERATIONS}"
                    );
                    return Err(Problem::new(self.node(index).name.span, message));
                }
            }
            StatementKind::While { body, .. } | StatementKind::ForEachActor { body, .. } => {
                *body = inside
            }
            _ => {}
        }
        Ok(statement)
    }

    fn head(&mut self, index: usize, kind: Kind) -> Result<StatementKind> {
        let node = self.node(index);
        match kind {
            Kind::For => self.count(index),
            Kind::ForEach => self.each_element(index),
            Kind::ForVariants => self.each_variant(index),
            Kind::ForActors => {
                let name = setting(node, "class", &node.settings.class)?;
                let class = self.context.find_class(name, engine::ACTOR, name.span)?.name.clone();
                let variable = self.variable(index, "actor", Type::Ref(class.clone()));
                Ok(StatementKind::ForEachActor { variable, class, body: Block::new() })
            }
            _ => {
                let condition = self.expect(index, "condition", &Type::Bool)?;
                Ok(StatementKind::While { condition, body: Block::new() })
            }
        }
    }

    fn count(&mut self, index: usize) -> Result<StatementKind> {
        let node = self.node(index);
        ["first", "last", "step"].iter().for_each(|pin| self.note_input(index, pin, &Type::Int32));
        self.note_output(index, "index", &Type::Int32);
        let start = self.expect(index, "first", &Type::Int32)?;
        let limit = self.expect(index, "last", &Type::Int32)?;
        let step = match node.input("step") {
            None => 1,
            Some(written) => {
                let step =
                    self.expect(index, "step", &Type::Int32)?.scalar().filter(|&step| step != 0);
                step.ok_or_else(|| {
                    Problem::new(written.span, "A step is a constant, and not zero")
                })?
            }
        };
        let variable = self.variable(index, "index", Type::Int32);
        let numeric = For { variable, start, limit, step: step as i32, body: Block::new() };
        Ok(StatementKind::For(Box::new(numeric)))
    }

    fn each_element(&mut self, index: usize) -> Result<StatementKind> {
        let (context, span) = (self.context, self.node(index).span);
        let array = self.array(index, "array")?;
        let limit = context.length(span, array.clone(), span)?;
        let counter = self.local("index", Type::Int32);
        let item =
            context.element(array, context.read(span, Type::Int32, Root::Local(counter)), span)?;
        let statement = self.over(index, "element", item, counter, [context.int32(span, 1), limit]);
        self.note_output(index, "index", &Type::Int32);
        self.kept[index].push(counter);
        Ok(statement)
    }

    fn each_variant(&mut self, index: usize) -> Result<StatementKind> {
        let (context, node, ty) = (self.context, self.node(index), self.stated_type(index)?);
        let declared =
            if let Type::Enum(name) = &ty { context.registry.enumeration(name) } else { None };
        let declared = declared.ok_or_else(|| {
            Problem::new(
                node.name.span,
                format!("Expected an enum, found {}", context.type_name(&ty)),
            )
        })?;
        let counter = self.local("index", Type::Int32);
        let read = context.read(node.span, Type::Int32, Root::Local(counter));
        let (bounds, item) = context.variants(node.span, declared, read)?;
        Ok(self.over(index, "variant", item, counter, bounds))
    }

    /// A loop whose first output is `item`, which its counter chooses.
    fn over(
        &mut self,
        index: usize,
        pin: &str,
        item: Expr,
        counter: LocalId,
        [start, limit]: [Expr; 2],
    ) -> StatementKind {
        let (origin, local) = (item.origin, self.variable(index, pin, item.ty.clone()));
        let body = vec![Statement { kind: StatementKind::Declare(local, Some(item)), origin }];
        StatementKind::For(Box::new(For { variable: counter, start, limit, step: 1, body }))
    }

    /// The local of a loop's first output, which has the node's name.
    fn variable(&mut self, index: usize, pin: &str, ty: Type) -> LocalId {
        self.note_output(index, pin, &ty);
        let local = self.local(&self.node(index).name, ty);
        self.kept[index].push(local);
        local
    }
}
