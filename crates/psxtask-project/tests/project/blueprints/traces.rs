//! Runs the IR on symbols. Two methods do the same if, for the same choices at their branches, they
//! evaluate the same things in the same order, however their statements nest.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use epok_ir::{Expr, ExprKind, LocalId, Method, Place, Root, Statement, StatementKind};
use serde_json::{Value as Json, json};

const LONGEST: usize = 60;

/// What a method evaluates when its conditions come out as the seed has them.
pub fn trace(method: &Method, seed: u64) -> Vec<String> {
    let locals = (0..method.parameter_count).map(|index| (index as u64, json!(index))).collect();
    let mut run = Run { locals, trace: Vec::new(), random: fastrand::Rng::with_seed(seed) };
    run.block(&method.body);
    run.trace.truncate(LONGEST);
    run.trace
}

struct Run {
    locals: HashMap<u64, Json>,
    trace: Vec<String>,
    random: fastrand::Rng,
}

#[derive(PartialEq)]
enum Exit {
    Next,
    Break,
    Return,
}

impl Run {
    fn block(&mut self, block: &[Statement]) -> Exit {
        let mut exits = block.iter().map(|statement| self.statement(statement));
        exits.find(|exit| *exit != Exit::Next).unwrap_or(Exit::Next)
    }

    fn statement(&mut self, statement: &Statement) -> Exit {
        match &statement.kind {
            _ if self.trace.len() > LONGEST => return Exit::Return,
            StatementKind::Declare(local, value) => {
                value.iter().for_each(|value| self.assign(*local, value))
            }
            StatementKind::Assign(place, value) => match place.root {
                Root::Local(local) if place.path.is_empty() => self.assign(local, value),
                _ => self.note(json!([place, value])),
            },
            StatementKind::Evaluate(value) => self.note(json!(value)),
            StatementKind::Block(block) => return self.block(block),
            StatementKind::If { arms, otherwise } => {
                let taken = arms.iter().find(|arm| self.holds(&arm.condition));
                return self.block(taken.map_or(otherwise, |arm| &arm.body));
            }
            StatementKind::While { condition, body } => {
                return self.repeat(body, |run| run.holds(condition));
            }
            StatementKind::For(each) => {
                return self.iterate(
                    each.variable,
                    json!([each.start, each.limit, each.step]),
                    &each.body,
                );
            }
            StatementKind::ForEachActor { variable, class, body } => {
                return self.iterate(*variable, json!(class), body);
            }
            StatementKind::Break => return Exit::Break,
            StatementKind::Return(value) => {
                value.iter().for_each(|value| self.note(json!(["return", value])));
                return Exit::Return;
            }
            other => panic!("a front end makes no {other:?}"),
        }
        Exit::Next
    }

    fn iterate(&mut self, variable: LocalId, head: Json, body: &[Statement]) -> Exit {
        self.note(head);
        self.repeat(body, |run| {
            run.locals.insert(variable.0 as u64, json!(["counter", run.trace.len()]));
            run.random.bool()
        })
    }

    fn repeat(&mut self, body: &[Statement], mut goes_on: impl FnMut(&mut Run) -> bool) -> Exit {
        for _ in 0..10 * LONGEST {
            match if goes_on(self) { self.block(body) } else { Exit::Break } {
                Exit::Next => {}
                Exit::Break => return Exit::Next,
                Exit::Return => break,
            }
        }
        Exit::Return
    }

    /// A local stands for its value, and for the moment at which that was computed.
    fn assign(&mut self, local: LocalId, value: &Expr) {
        if let Some(Place { root: Root::Local(copied), path }) = value.place()
            && path.is_empty()
        {
            self.locals.insert(local.0 as u64, self.locals[&(copied.0 as u64)].clone());
            return;
        }
        if value.has_effects() {
            self.note(json!(value));
        }
        let mut hasher = DefaultHasher::new();
        (self.symbolic(json!(value)).to_string(), self.trace.len()).hash(&mut hasher);
        self.locals.insert(
            local.0 as u64,
            value.scalar().map_or(json!([hasher.finish()]), |known| json!({ "is": known })),
        );
    }

    fn holds(&mut self, condition: &Expr) -> bool {
        if let ExprKind::Not(inner) = &condition.kind {
            return !self.holds(inner);
        }
        // Labelled blocks compare a local that holds a constant.
        if let ExprKind::Compare(comparison, a, b) = &condition.kind
            && let Some(Root::Local(local)) =
                a.place().filter(|place| place.path.is_empty()).map(|place| &place.root)
            && let Some((a, b)) = self.locals[&(local.0 as u64)]["is"].as_i64().zip(b.scalar())
        {
            return comparison.holds(a, b);
        }
        condition.scalar().map(|truth| truth == 1).unwrap_or_else(|| {
            self.note(json!(condition));
            self.random.bool()
        })
    }

    fn note(&mut self, evaluated: Json) {
        self.trace.push(self.symbolic(evaluated).to_string());
    }

    fn symbolic(&self, json: Json) -> Json {
        match json {
            Json::Object(fields) if fields.contains_key("Local") => {
                self.locals.get(&fields["Local"].as_u64().unwrap()).cloned().unwrap_or_default()
            }
            Json::Object(fields) => fields
                .into_iter()
                .filter(|(key, _)| key != "origin")
                .map(|(key, part)| (key, self.symbolic(part)))
                .collect(),
            Json::Array(items) => items.into_iter().map(|item| self.symbolic(item)).collect(),
            other => other,
        }
    }
}
