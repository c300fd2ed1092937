//! Statements.

use std::ops::ControlFlow::{self, Break, Continue};

use super::value::{Location, NOTHING, Value};
use super::{Actor, Frame, Life, Task};
use crate::constructs::Construct;
use crate::members::{MOODS, Ty};
use crate::tree::Statement;

enum Exit {
    Loop,
    Method(Value),
}

impl<'a> Frame<'a> {
    pub fn body(mut self, body: &'a [Statement]) -> Task<'a, Value> {
        Box::pin(async move {
            match self.block(body).await {
                Break(Exit::Method(result)) => result,
                _ => NOTHING,
            }
        })
    }

    fn block(&mut self, block: &'a [Statement]) -> Task<'_, ControlFlow<Exit>> {
        Box::pin(async move {
            for statement in block {
                self.world.reach(Construct::of_statement(statement));
                self.statement(statement).await?;
            }
            Continue(())
        })
    }

    async fn statement(&mut self, statement: &'a Statement) -> ControlFlow<Exit> {
        match statement {
            Statement::Declare(local, value) => {
                let value = self.value(value).await;
                self.world.reach_if(matches!(value, Value::Array(_)), Construct::LocalArray);
                self.declare(*local, value);
            }
            Statement::Assign(place, value) => {
                let location = self.locate(place).await;
                let value = self.value(value).await;
                location.inspect(|location| location.set(value));
            }
            Statement::Evaluate(call) => _ = self.value(call).await,
            Statement::Start(call) => _ = self.call(call, false).await,
            Statement::Do(body) => self.block(body).await?,
            Statement::If(arms, otherwise) => {
                for (condition, body) in arms {
                    if self.value(condition).await.holds() {
                        return self.block(body).await;
                    }
                }
                self.block(otherwise).await?;
            }
            Statement::For { variable, start, limit, step, body } => {
                let start = self.value(start).await.number();
                let limit = self.value(limit).await.number();
                let counts = (0..).map(|count| start + count * step);
                let values = counts.take_while(|value| (limit - value) * step.signum() >= 0);
                self.each(values.map(|value| [(*variable, Value::int(value))]), body).await?;
            }
            Statement::ForEachActor(variable, body) => {
                let world = self.world.clone();
                let is_visited = |actor: &Actor| actor.is_child && actor.life.get() == Life::InPlay;
                let children = (0..world.actors.len()).filter(|&at| is_visited(&world.actors[at]));
                self.each(children.map(|actor| [(*variable, Value::reference(actor))]), body)
                    .await?;
            }
            Statement::ForEachVariant(variable, body) => {
                let variants =
                    MOODS.map(|(_, number)| [(*variable, Value::Scalar(Ty::Enum, number))]);
                self.each(variants.into_iter(), body).await?;
            }
            Statement::ForEachItem([index, item], array, body) => {
                let length = self.locate_or_zero(array).await.get().length() as i64;
                for at in 0..length {
                    let element = self.locate_or_zero(array).await.part(at);
                    self.declare(*index, Value::int(at + 1));
                    self.declare(*item, element.expect("an array keeps its length").get());
                    if !self.iterate(body).await? {
                        break;
                    }
                }
            }
            Statement::While(condition, body) => {
                while self.value(condition).await.holds() && self.iterate(body).await? {}
            }
            Statement::Break => return Break(Exit::Loop),
            Statement::Return(None) => return Break(Exit::Method(NOTHING)),
            Statement::Return(Some(result)) => {
                return Break(Exit::Method(self.value(result).await));
            }
        }
        Continue(())
    }

    /// Runs a loop's body with each set of values for its variables.
    async fn each<const N: usize>(
        &mut self,
        iterations: impl Iterator<Item = [(usize, Value); N]>,
        body: &'a [Statement],
    ) -> ControlFlow<Exit> {
        for variables in iterations {
            variables.into_iter().for_each(|(local, value)| self.declare(local, value));
            if !self.iterate(body).await? {
                break;
            }
        }
        Continue(())
    }

    /// Runs a loop's body once, and says whether the loop goes on.
    async fn iterate(&mut self, body: &'a [Statement]) -> ControlFlow<Exit, bool> {
        let waits = self.waits;
        let flow = self.block(body).await;
        self.world.reach_if(self.waits > waits, Construct::WaitInLoop);
        match flow {
            Break(Exit::Loop) => Continue(false),
            flow => flow.map_continue(|()| true),
        }
    }

    fn declare(&mut self, local: usize, value: Value) {
        self.locals.insert(local, (Location::new(value), self.waits));
    }
}
