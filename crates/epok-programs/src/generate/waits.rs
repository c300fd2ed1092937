//! Waits, and what starts, wakes and cancels the runs of a program.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::members::{PROGRAM, RESTARTS, Ty};
use crate::tree::Operator::{Greater, Or, Remainder, Subtract};
use crate::tree::{Builtin, Callee, Expr, Kind, Signature, Statement};

/// Each program's two events. Its actors listen for the first, and answer it with the second.
pub const BELL: &str = "bell";
pub const ECHO: &str = "echo";

/// A little over two ticks, as a raw Fixed.
pub const LONGEST_WAIT: i64 = 180;

impl Generator {
    pub fn is_async(&self) -> bool {
        self.scope.signature.kind == Kind::Async
    }

    /// Sometimes adds a statement that only a program with async methods can have.
    pub fn wait_or_interruption(&mut self, block: &mut Vec<Statement>) -> bool {
        match self.random.below(100) {
            0..=19 if self.is_async() => block.push(self.wait()),
            20..=39 if self.is_async() => block.extend(self.call_statement()),
            40..=56 if self.has_runs() => block.push(self.interruption()),
            _ => return false,
        }
        true
    }

    pub fn wait(&mut self) -> Statement {
        let (builtin, argument) = match self.random.deal(12) {
            0 => (Builtin::Wait, self.duration(Ty::Fixed, LONGEST_WAIT)),
            1 => (Builtin::WaitTicks, self.duration(Ty::Int, 3)),
            2 => {
                let condition = self.expression(Ty::Bool, 2, Typed);
                (Builtin::WaitUntil, Expr::binary(Or, condition, self.is_due(3, 0)))
            }
            3 => (Builtin::WaitEvent, self.event()),
            4..=9 => {
                let ty = self.random.pick(&[Ty::Int, Ty::Bool, Ty::Bool, Ty::Bool, Ty::Bool]);
                let result = self.service_wait(ty);
                return self.note(ty, result);
            }
            10 => return self.wait_for_kept_handle(),
            _ => {
                return self.note(Ty::Int, Expr::binary(Subtract, self.read(PROGRAM), self.bell()));
            }
        };
        Statement::builtin(builtin, vec![argument])
    }

    /// Sometimes gives a wait that has a result, or the question whether a method is running.
    pub fn run_query(&mut self, ty: Ty) -> Option<Expr> {
        match ty {
            Ty::Int if self.is_async() && self.random.percent(8) => {
                Some(Expr::Builtin(Builtin::WaitEvent, vec![self.event()]))
            }
            Ty::Bool if self.is_async() && self.random.percent(6) => Some(self.service_wait(ty)),
            Ty::Bool if self.has_runs() && self.random.percent(12) => Some(self.is_running()),
            _ => None,
        }
    }

    /// Adds a plain method that sends the event that the program's runs wait for, and watches them.
    pub fn interrupter(&mut self) {
        let signature = Signature { parameters: vec![Ty::Fixed], ..Signature::default() };
        self.enter(signature.clone(), false);
        let is_running = self.is_running();
        let mut body = vec![self.send(BELL), self.note(Ty::Bool, is_running)];
        let phase = self.random.between(0, 2);
        let interruption = Statement::when(self.is_due(3, phase), vec![self.interruption()]);
        body.insert(self.random.below(2), interruption);
        body.push(self.service_interruption());
        let (query, ty) =
            [(Builtin::IsPaused, Ty::Bool), (Builtin::FadeAmount, Ty::Fixed)][self.random.deal(2)];
        body.push(self.note(ty, Expr::Builtin(query, Vec::new())));
        self.add_method(&format!("m{}", self.methods.len()), signature, body);
    }

    pub fn composed_event(&self, name: &str) -> Expr {
        Expr::Join(vec![Expr::Text(format!("{name} ")), self.read(PROGRAM)])
    }

    fn has_runs(&self) -> bool {
        !self.program.waiting.is_empty() && self.scope.signature.kind != Kind::Static
    }

    fn is_running(&mut self) -> Expr {
        Expr::Builtin(Builtin::IsRunning(self.random.pick(&self.program.waiting).0), Vec::new())
    }

    fn interruption(&mut self) -> Statement {
        let (method, signature) = self.random.pick(&self.program.waiting);
        match self.random.deal(9) {
            0 => self.send(BELL),
            1 => self.send(ECHO),
            2..=3 => Statement::builtin(Builtin::Cancel(method), Vec::new()),
            4..=5 => self.service_interruption(),
            _ => {
                // It may be this very method or its caller, so only a count ends the cycle.
                let fewer = Expr::binary(Subtract, self.read(RESTARTS), Expr::int(1));
                let start = Statement::Start(self.call_of(Callee::Method(method), &signature, 1));
                Statement::when(
                    Expr::binary(Greater, self.read(RESTARTS), Expr::int(0)),
                    vec![Statement::Assign(self.own(RESTARTS), fewer), start],
                )
            }
        }
    }

    fn send(&mut self, name: &str) -> Statement {
        let arguments = vec![self.event_named(name), self.expression(Ty::Int, 1, Typed)];
        Statement::builtin(Builtin::Send, arguments)
    }

    fn bell(&self) -> Expr {
        Expr::Builtin(Builtin::WaitEvent, vec![self.composed_event(BELL)])
    }

    fn event(&mut self) -> Expr {
        let name = self.random.pick(&[BELL, ECHO]);
        self.event_named(name)
    }

    fn event_named(&mut self, name: &str) -> Expr {
        match self.random.percent(50) {
            true => self.composed_event(name),
            false => Expr::Text(format!("{name} {}", self.program.number)),
        }
    }

    /// Under the limit, and sometimes zero or less.
    pub fn duration(&mut self, ty: Ty, limit: i64) -> Expr {
        match self.random.percent(60) {
            true => Expr::Literal(ty, self.random.between(0, limit - 1)),
            false => {
                Expr::binary(Remainder, self.expression(ty, 1, Free), Expr::Literal(ty, limit))
            }
        }
    }
}
