//! Units, their programs and their methods.

mod calls;
mod declarations;
mod expressions;
mod interface;
mod loops;
mod places;
mod services;
mod statements;
mod values;
mod waits;

use crate::PROGRAMS_PER_SEED;
use crate::members::{AGE, CHEST, COUNTER, ITEM, PROGRAM, RELIC, Ty, arrays};
use crate::random::Random;
use crate::tree::Operator::{Add, And, Equal, Greater, Less, Remainder};
use crate::tree::{Builtin, Callee, Expr, Kind, Method, Place, Signature, Statement, Unit};
use expressions::Context::Typed;
use waits::{BELL, ECHO};

/// Under the profile's limit of 64, so that a loop and its item always fit.
const MAX_LIVE_WORDS: usize = 54;

/// After so many ticks an actor starts nothing more, and only its runs go on.
const BUSY_TICKS: i64 = 12;

pub fn unit(seed: u64, profile: u8) -> Unit {
    let mut generator = Generator {
        random: Random::new(seed << 1 | u64::from(profile - 1)),
        profile,
        alarm: 0,
        methods: Vec::new(),
        costs: Vec::new(),
        program: Program::default(),
        scope: Scope::default(),
        on_begin_play: Vec::new(),
        on_tick: Vec::new(),
    };
    let (records, defaults) = (generator.record_defaults(), generator.field_defaults());
    let poke = Signature { kind: Kind::Plain, parameters: vec![Ty::Int], result: Some(Ty::Int) };
    generator.method(poke, 2, true);
    if profile > 1 {
        generator.alarm();
    }
    (0..PROGRAMS_PER_SEED).for_each(|number| generator.program(number as i64));
    generator.lifecycle();
    Unit { seed, profile, records, defaults, methods: generator.methods }
}

struct Generator {
    random: Random,
    profile: u8,
    /// The method that timers call.
    alarm: usize,
    methods: Vec<Method>,
    /// Roughly how many statements a call of each method can run.
    costs: Vec<usize>,
    program: Program,
    scope: Scope,
    /// The statements that call the programs.
    on_begin_play: Vec<Statement>,
    on_tick: Vec<Statement>,
}

#[derive(Default)]
struct Program {
    number: i64,
    first_method: usize,
    /// Its async methods, including those that have no body yet.
    waiting: Vec<(usize, Signature)>,
}

/// What is known at a point in a method.
#[derive(Default)]
struct Scope {
    signature: Signature,
    is_override: bool,
    locals: Vec<Local>,
    /// How often the enclosing loops can repeat this point.
    repeats: usize,
    cost: usize,
    declared: usize,
    loops: usize,
}

struct Local {
    id: usize,
    ty: Ty,
    /// Nothing may assign to it: it bounds a `while`, or is a reference that is only a receiver.
    is_pinned: bool,
}

impl Generator {
    /// A type that can be compared and noted.
    fn value_type(&mut self) -> Ty {
        let types = [Ty::Bool, Ty::Int, Ty::Int, Ty::UInt, Ty::Fixed, Ty::Fixed, Ty::Fixed];
        if self.profile > 1 && self.random.percent(30) {
            self.random.pick(&[Ty::Vector, Ty::Text])
        } else {
            self.random.pick(&types)
        }
    }

    fn variable_type(&mut self) -> Ty {
        match self.random.below(10) {
            0 if self.profile > 1 => self.random.pick(&[Ty::Ref, Ty::Ref, Ty::Enum, Ty::Scene]),
            1 if self.profile > 1 => self.random.pick(&[ITEM, ITEM, RELIC, CHEST]),
            2 if self.profile > 1 => self.random.pick(&Vec::from_iter(arrays())),
            _ => self.value_type(),
        }
    }

    /// A few methods, and last the one or two that the lifecycle calls.
    fn program(&mut self, number: i64) {
        let waits = self.profile > 1 && self.random.percent(45);
        let count = self.random.pick(&[0, 1, 1, 1, 2]).max(usize::from(waits));
        let helpers: Vec<_> = (0..count).map(|_| self.signature(waits)).collect();
        let entry = Signature {
            kind: if waits { Kind::Async } else { Kind::Plain },
            parameters: vec![Ty::Fixed],
            result: None,
        };
        let first_method = self.methods.len();
        let all = (first_method..).zip(helpers.iter().chain([&entry]).cloned());
        let waiting = all.filter(|(_, signature)| signature.kind == Kind::Async).collect();
        self.program = Program { number, first_method, waiting };

        for signature in helpers {
            let length = if signature.kind == Kind::Async { 2 } else { 1 };
            let may_override = signature.kind != Kind::Static;
            self.method(signature, length, may_override);
        }
        self.method(entry, 3, false);
        if !waits {
            return self.call_last_method(Some((4, 0)));
        }
        let schedule = self.random.percent(70).then(|| (self.random.between(4, 11), 1));
        self.call_last_method(schedule);
        self.interrupter();
        self.call_last_method(Some((2, 0)));
    }

    fn signature(&mut self, may_wait: bool) -> Signature {
        let kind = match self.random.below(10) {
            0..=7 if may_wait => Kind::Async,
            8..=9 if self.profile > 1 => Kind::Static,
            _ => Kind::Plain,
        };
        let mut parameters = Vec::from_iter((kind == Kind::Static).then_some(Ty::Ref));
        parameters.extend((0..self.random.below(4)).map(|_| self.variable_type()));
        if self.profile > 1 && kind != Kind::Async && self.random.percent(35) {
            parameters.push(Ty::Span(self.random.pick(&[&Ty::Int, &Ty::Int, &Ty::Fixed, &ITEM])));
        }
        Signature {
            kind,
            parameters,
            result: self.random.percent(85).then(|| self.variable_type()),
        }
    }

    fn method(&mut self, signature: Signature, length: usize, may_override: bool) {
        let id = self.methods.len();
        let body = self.body(&signature, length, false);
        self.costs.push(self.scope.cost);
        let overriding = (may_override && self.random.percent(40)).then(|| {
            let body = self.body(&signature, 1, true);
            self.costs[id] += self.scope.cost;
            body
        });
        let name = if id == 0 { "poke".to_owned() } else { format!("m{id}") };
        self.methods.push(Method { name, signature, body, overriding });
    }

    fn body(&mut self, signature: &Signature, length: usize, is_override: bool) -> Vec<Statement> {
        self.enter(signature.clone(), is_override);
        let mut body = Vec::new();
        match self.random.below(200) {
            0..=1 => self.many_locals(&mut body),
            2 if length > 2 => self.many_constants(&mut body),
            _ => {}
        }
        body.extend(self.change_span());
        if self.is_async() {
            body.push(if self.random.deal(8) == 0 { self.use_card() } else { self.wait() });
        }
        (0..length).for_each(|_| self.statement(&mut body, 2));
        self.note_locals(&mut body, 0);
        let result = signature.result.map(|ty| self.expression(ty, 2, Typed));
        body.extend(result.map(|result| Statement::Return(Some(result))));
        body
    }

    fn enter(&mut self, signature: Signature, is_override: bool) {
        self.scope = Scope { is_override, repeats: 1, ..Scope::default() };
        for (index, &ty) in signature.parameters.iter().enumerate() {
            self.declare(ty, index == 0 && signature.kind == Kind::Static);
        }
        self.scope.signature = signature;
    }

    fn add_method(&mut self, name: &str, signature: Signature, body: Vec<Statement>) {
        self.costs.push(self.scope.cost);
        self.methods.push(Method { name: name.to_owned(), signature, body, overriding: None });
    }

    /// Has `tick` call it with this period and phase, or else `begin_play`.
    fn call_last_method(&mut self, schedule: Option<(i64, i64)>) {
        let callee = Callee::Method(self.methods.len() - 1);
        let call = |argument| vec![Statement::call(None, callee, vec![argument])];
        let chosen = Expr::binary(Equal, self.read(PROGRAM), Expr::int(self.program.number));
        let Some((period, phase)) = schedule else {
            return self.on_begin_play.push(Statement::when(chosen, call(Expr::Units(1))));
        };
        let condition = Expr::binary(And, chosen, self.is_due(period, phase));
        let delta = Expr::Read(Place::local(0, Ty::Fixed));
        self.on_tick.push(Statement::when(condition, call(delta)));
    }

    fn is_due(&self, period: i64, phase: i64) -> Expr {
        let position = Expr::binary(Remainder, self.read(AGE), Expr::int(period));
        Expr::binary(Equal, position, Expr::int(phase))
    }

    fn lifecycle(&mut self) {
        let is_ghost = Expr::binary(Less, self.read(PROGRAM), Expr::int(0));
        let destroy = Statement::call(None, Callee::Destroy, Vec::new());
        let mut begin_play = vec![Statement::when(is_ghost, vec![destroy])];
        if self.profile > 1 {
            let listen = Builtin::Listen(self.methods.len());
            begin_play.push(Statement::builtin(listen, vec![self.composed_event(BELL)]));
            let heard = self.note(Ty::Int, Expr::Builtin(Builtin::EventValue, Vec::new()));
            let echo = vec![self.composed_event(ECHO), self.read(COUNTER)];
            let body = vec![heard, Statement::builtin(Builtin::Send, echo)];
            self.add_method("hear", Signature::default(), body);
        }
        begin_play.append(&mut self.on_begin_play);
        let kind = if self.profile > 1 { Kind::Async } else { Kind::Plain };
        self.add_method("begin_play", Signature { kind, ..Signature::default() }, begin_play);

        let older = Expr::binary(Add, self.read(AGE), Expr::int(1));
        let is_old = Expr::binary(Greater, self.read(AGE), Expr::int(BUSY_TICKS));
        let rest = Statement::when(is_old, vec![Statement::Return(None)]);
        let mut tick = vec![Statement::Assign(self.own(AGE), older), rest];
        tick.append(&mut self.on_tick);
        let signature = Signature { parameters: vec![Ty::Fixed], ..Signature::default() };
        self.add_method("tick", signature, tick);
    }

    fn declare(&mut self, ty: Ty, is_pinned: bool) -> usize {
        let id = self.scope.declared;
        self.scope.declared += 1;
        self.scope.locals.push(Local { id, ty, is_pinned });
        id
    }

    fn has_room(&self) -> bool {
        let words = self.scope.locals.iter().map(|local| match local.ty {
            Ty::Span(_) => 2,
            ty => ty.members().len().max(1),
        });
        // What an expression holds while it waits counts too.
        let held = if self.is_async() { 16 } else { 0 };
        words.sum::<usize>() + 4 * self.scope.loops + held < MAX_LIVE_WORDS
    }
}
