//! Calls of a program's methods, and of those that its classes have from C++.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::members::Ty;
use crate::tree::Operator::{Add, Subtract};
use crate::tree::{Call, Callee, Expr, Kind, Place, Root, Signature, Statement};

/// A call is left out where it could make a method run more statements than this.
const MAX_COST: usize = 300;

impl Generator {
    /// A call with a result that contains this type, or with any, if one is in reach.
    pub fn call(&mut self, result: Option<Ty>, depth: usize) -> Option<Call> {
        let mut choices = self.own_methods();
        choices.extend([(Callee::Peek, 1), (Callee::Bump, 1)]);
        choices.extend((!self.methods.is_empty()).then(|| (Callee::Relay, self.costs[0])));
        choices.retain(|&(callee, _)| {
            let signature = self.signature_of(callee);
            result.is_none_or(|ty| {
                signature.result.is_some_and(|result| result.contains(ty))
                    && (signature.kind != Kind::Async || self.is_async())
            })
        });
        self.call_one_of(choices, depth)
    }

    /// The result of a call, or a part of it.
    pub fn call_result(&mut self, ty: Ty, depth: usize) -> Option<Expr> {
        let call = self.call(Some(ty), depth)?;
        let result = self.signature_of(call.callee).result?;
        if result == ty {
            return Some(Expr::Call(call));
        }
        let whole = Place { ty: result, root: Root::Result(call), path: Vec::new() };
        Some(Expr::Read(self.part(whole, ty, depth)))
    }

    /// A call of one of the program's methods, which mostly keeps or notes its result.
    pub fn call_statement(&mut self) -> Option<Statement> {
        let call = self.call_one_of(self.own_methods(), 2).or_else(|| self.call(None, 2))?;
        let signature = self.signature_of(call.callee);
        if signature.kind == Kind::Async && self.random.percent(25) {
            return Some(Statement::Start(call));
        }
        let call = Expr::Call(call);
        let is_started = signature.kind == Kind::Async && !self.is_async();
        Some(match signature.result.filter(|_| !is_started && self.random.percent(80)) {
            Some(ty @ (Ty::Int | Ty::UInt | Ty::Fixed | Ty::Vector)) => {
                let (operator, left) =
                    (self.random.pick(&[Add, Subtract]), self.place(ty, 1, false));
                self.note(ty, Expr::binary(operator, Expr::Read(left), call))
            }
            Some(ty) if self.has_room() => Statement::Declare(self.declare(ty, false), call),
            _ => Statement::Evaluate(call),
        })
    }

    pub fn call_of(&mut self, callee: Callee, signature: &Signature, depth: usize) -> Call {
        let is_static = signature.kind == Kind::Static;
        let has_receiver = !is_static && !matches!(callee, Callee::Parent(_));
        let receiver = if has_receiver { self.receiver(depth) } else { None };
        let arguments = signature.parameters.iter().enumerate().map(|(index, &ty)| match index {
            0 if is_static && self.random.percent(70) => self.self_reference(),
            0 if is_static => self.expression(ty, depth, Free),
            _ => self.expression(ty, depth, Typed),
        });
        Call { receiver, callee, arguments: arguments.collect() }
    }

    pub fn self_reference(&self) -> Expr {
        self.this().map_or(Expr::SelfRef, |parameter| *parameter)
    }

    /// The program's earlier methods and this one's parent version, with their costs.
    fn own_methods(&self) -> Vec<(Callee, usize)> {
        let own = self.methods.len();
        let earlier =
            (self.program.first_method..own).map(|id| (Callee::Method(id), self.costs[id]));
        let mut choices: Vec<_> = earlier.flat_map(|choice| [choice; 2]).collect();
        if self.scope.is_override {
            choices.extend([(Callee::Parent(own), self.costs[own]); 3]);
        }
        choices
    }

    fn call_one_of(&mut self, mut choices: Vec<(Callee, usize)>, depth: usize) -> Option<Call> {
        choices.retain(|(_, cost)| self.scope.cost + cost * self.scope.repeats <= MAX_COST);
        if choices.is_empty() {
            return None;
        }
        let (callee, cost) = self.random.pick(&choices);
        self.scope.cost += cost * self.scope.repeats;
        Some(self.call_of(callee, &self.signature_of(callee), depth))
    }

    fn signature_of(&self, callee: Callee) -> Signature {
        let parameters = match callee {
            Callee::Method(id) => return self.methods[id].signature.clone(),
            Callee::Parent(_) => return self.scope.signature.clone(),
            Callee::Peek => Vec::new(),
            _ => vec![Ty::Int],
        };
        Signature { kind: Kind::Plain, parameters, result: Some(Ty::Int) }
    }
}
