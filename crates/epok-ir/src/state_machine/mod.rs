//! An async method as a state machine: a plain method that returns where it would wait, and that
//! goes on from there when the runtime calls it again.
//!
//! Locals stay locals. Those that are used after a wait are copied to properties as the run leaves,
//! and back as it resumes. So a run that is restarted from inside its own call disturbs nothing.

mod flatten;
mod frame;
mod hoist;

use std::collections::BTreeSet;

use epok_model::{Property, Registry, Run, Type, Value, Wait};

use crate::{
    Arm, Block, ClassBody, Comparison, Expr, ExprKind, Local, LocalId, Method, Operation, Origin,
    Place, Root, Statement, StatementKind,
};
use frame::Frame;

/// What an async method becomes.
pub struct StateMachine {
    pub method: Method,
    pub run: Run,
    /// The run's state, then the variables that it keeps. They belong to the method's class.
    pub properties: Vec<Property>,
}

impl StateMachine {
    /// `number` is the run's index among those of its class.
    pub fn new(registry: &Registry, body: &ClassBody, method: &Method, number: usize) -> Self {
        let mut builder = Builder {
            registry,
            method,
            locals: method.locals.clone(),
            segments: vec![Segment::default()],
            labels: 0,
            loops: Vec::new(),
            sites: Vec::new(),
            counters: Vec::new(),
            origin: method.origin,
        };
        builder.block(method.body.clone());
        if method.result == Type::Void && !builder.has_left() {
            builder.append(StatementKind::Return(None));
        }
        builder.assemble(body, Frame::new(body, method, number))
    }
}

/// Statements that are entered only at their start.
#[derive(Default)]
struct Segment {
    label: Option<usize>,
    block: Block,
}

/// A loop that has a wait in it.
#[derive(Clone, Copy)]
struct Loop {
    first_segment: usize,
    /// The label after it.
    exit: usize,
}

/// A call that waits. It is the last statement of its segment.
struct Site {
    call: Expr,
    segment: usize,
    /// Where the run goes on: a label, and the segment that has it.
    resume: (usize, usize),
    /// Those around it, outermost first.
    loops: Vec<Loop>,
    result: Option<LocalId>,
}

/// The segments in which a local appears.
#[derive(Clone, Copy, Default)]
struct Extent {
    first: Option<usize>,
    last: usize,
    last_read: Option<usize>,
    is_assigned: bool,
}

struct Builder<'a> {
    registry: &'a Registry,
    method: &'a Method,
    locals: Vec<Local>,
    segments: Vec<Segment>,
    labels: usize,
    loops: Vec<Loop>,
    sites: Vec<Site>,
    /// They count iterations since the last wait, so they are not kept.
    counters: Vec<LocalId>,
    /// Of the statement being rewritten.
    origin: Origin,
}

impl Builder<'_> {
    fn assemble(mut self, body: &ClassBody, mut frame: Frame) -> StateMachine {
        let (method, extents) = (self.method, self.extents());
        let kept = if self.sites.is_empty() { &[][..] } else { method.parameters() };
        let arguments: Vec<_> = kept.iter().map(|local| frame.argument(local)).collect();
        let (mut waits, mut arms) = (Vec::new(), Vec::new());
        let at_wait = self.new_local("wait", Type::UInt32);
        for (number, site) in (1..).zip(std::mem::take(&mut self.sites)) {
            let ids = self.live_at(&site, &extents);
            let locals = frame.variables(ids.iter().map(|id| &self.locals[id.0]));
            let places = || ids.iter().copied().zip(locals.iter().map(|saved| frame.place(saved)));

            self.origin = site.call.origin;
            let saves = places().map(|(id, place)| self.store(place, id)).collect();
            let leaving = self.leaving(number, saves);
            self.segments[site.segment].block.push(leaving);

            let mut body: Block = places().map(|(id, place)| self.load(id, place)).collect();
            body.push(self.statement(StatementKind::Goto(site.resume.0)));
            let number = self.constant(Type::UInt32, Value::UInt32(number));
            let condition = self.compare(Comparison::Equal, self.read(at_wait), number);
            arms.push(Arm::new(condition, body));

            let (callee, call) = crate::print::wait_key(&self.locals, &site.call);
            let result = ids.iter().position(|&id| Some(id) == site.result);
            waits.push((callee, call, site.call.origin, locals, result));
        }

        self.origin = method.origin;
        let is_shared = |id: &usize| extents[*id].first.is_some_and(|at| at < extents[*id].last);
        let shared = (method.parameter_count..extents.len()).filter(is_shared).map(LocalId);
        let shared: BTreeSet<_> = shared.collect();
        let zeroed =
            |&id: &LocalId| StatementKind::Declare(id, Some(self.zero(&self.locals[id.0].ty)));
        let mut opening: Vec<_> = shared.iter().map(zeroed).collect();
        let enter = self.operation(Operation::Enter, Type::UInt32, Vec::new());
        if arms.is_empty() {
            opening.push(StatementKind::Evaluate(enter));
        } else {
            let stores = arguments.iter().enumerate();
            let otherwise =
                stores.map(|(id, saved)| self.store(frame.place(saved), LocalId(id))).collect();
            opening.push(StatementKind::Declare(at_wait, Some(enter)));
            opening.push(StatementKind::If { arms, otherwise });
        }
        let block = self.join(opening, &shared);

        let wait = |(callee, call, origin, locals, result): (_, _, Origin, _, _)| Wait {
            callee,
            call,
            location: origin.location(&body.file),
            locals,
            result,
        };
        let (state, waits) = (frame.properties[0].name.clone(), waits.into_iter().map(wait));
        StateMachine {
            run: Run { method: method.name.clone(), state, arguments, waits: waits.collect() },
            method: Method { locals: self.locals, body: block, ..method.clone() },
            properties: frame.properties,
        }
    }

    fn extents(&self) -> Vec<Extent> {
        let mut extents = vec![Extent::default(); self.locals.len()];
        extents[..self.method.parameter_count].fill(Extent { first: Some(0), ..Extent::default() });
        for (at, segment) in self.segments.iter().enumerate() {
            let mut note = |local: LocalId, is_read: bool, is_assigned: bool| {
                let extent = &mut extents[local.0];
                (extent.first, extent.last) = (extent.first.or(Some(at)), at);
                extent.last_read = is_read.then_some(at).or(extent.last_read);
                extent.is_assigned |= is_assigned;
            };
            let mut visit = |statement: &Statement| {
                if let StatementKind::Declare(local, _) = statement.kind {
                    note(local, false, false);
                }
                if let Some(Place { root: Root::Local(local), .. }) = statement.target() {
                    note(*local, false, true);
                }
                statement.operands(&mut |operand| {
                    operand.walk(&mut |expr| {
                        if let Some(Place { root: Root::Local(local), .. }) = expr.place() {
                            note(*local, true, matches!(expr.kind, ExprKind::Span(_)));
                        }
                    });
                });
            };
            segment.block.iter().for_each(|statement| statement.walk(&mut visit));
        }
        extents
    }

    /// The locals that may be read after a wait. The runtime passes the arguments again.
    fn live_at(&self, site: &Site, extents: &[Extent]) -> Vec<LocalId> {
        let is_live = |&(id, extent): &(LocalId, &Extent)| {
            let Some(declared) = extent.first.filter(|&at| at <= site.segment) else {
                return false;
            };
            let starts = site.loops.iter().map(|around| around.first_segment);
            let again = starts.chain([site.resume.1]).find(|&start| start > declared);
            again.is_some_and(|again| extent.last_read >= Some(again))
                && (id.0 >= self.method.parameter_count || extent.is_assigned)
                && !self.counters.contains(&id)
        };
        (0..).map(LocalId).zip(extents).filter(is_live).map(|(id, _)| id).collect()
    }

    /// What follows a call that waits, unless its result is there at once.
    fn leaving(&self, number: u32, saves: Block) -> Statement {
        let suspends = self.operation(Operation::Suspend(number), Type::Bool, Vec::new());
        let suspension = if saves.is_empty() {
            StatementKind::Evaluate(suspends)
        } else {
            when(suspends, saves)
        };
        let result = Some(&self.method.result).filter(|ty| **ty != Type::Void);
        let body = [suspension, StatementKind::Return(result.map(|ty| self.zero(ty)))];
        let goes_on = self.operation(Operation::GoesOn, Type::Bool, Vec::new());
        self.statement(when(self.not(goes_on), body.map(|kind| self.statement(kind)).into()))
    }

    /// The whole body. The `shared` locals are declared by `opening`, before every label.
    fn join(&mut self, opening: Vec<StatementKind>, shared: &BTreeSet<LocalId>) -> Block {
        let mut body: Block = opening.into_iter().map(|kind| self.statement(kind)).collect();
        let mut targets = BTreeSet::new();
        for statement in body.iter().chain(self.segments.iter().flat_map(|part| &part.block)) {
            statement.walk(&mut |inner| {
                if let StatementKind::Goto(label) = inner.kind {
                    targets.insert(label);
                }
            });
        }
        let undeclared = |Statement { kind, origin }| {
            let kind = match kind {
                StatementKind::Declare(local, value) if shared.contains(&local) => {
                    StatementKind::Assign(Place::whole(Root::Local(local)), value?)
                }
                kind => kind,
            };
            Some(Statement { kind, origin })
        };
        for Segment { label, block } in std::mem::take(&mut self.segments) {
            let block: Block = block.into_iter().filter_map(undeclared).collect();
            self.origin = block.first().map_or(self.origin, |first| first.origin);
            let label = label.filter(|label| targets.contains(label)).map(StatementKind::Label);
            let block = (!block.is_empty()).then_some(StatementKind::Block(block));
            body.extend(label.into_iter().chain(block).map(|kind| self.statement(kind)));
        }
        body
    }

    fn new_local(&mut self, name: &str, ty: Type) -> LocalId {
        self.locals.push(Local { name: name.into(), ty });
        LocalId(self.locals.len() - 1)
    }

    fn statement(&self, kind: StatementKind) -> Statement {
        Statement { kind, origin: self.origin }
    }

    fn store(&self, place: Place, local: LocalId) -> Statement {
        self.statement(StatementKind::Assign(place, self.read(local)))
    }

    fn load(&self, local: LocalId, place: Place) -> Statement {
        let value = self.node(self.locals[local.0].ty.clone(), ExprKind::Read(place));
        self.statement(assign(local, value))
    }

    fn node(&self, ty: Type, kind: ExprKind) -> Expr {
        Expr { kind, ty, origin: self.origin }
    }

    fn read(&self, local: LocalId) -> Expr {
        Expr::local(local, self.locals[local.0].ty.clone(), self.origin)
    }

    fn constant(&self, ty: Type, value: Value) -> Expr {
        self.node(ty, ExprKind::Constant(value))
    }

    fn zero(&self, ty: &Type) -> Expr {
        self.constant(ty.clone(), self.registry.zero(ty))
    }

    fn not(&self, condition: Expr) -> Expr {
        self.node(Type::Bool, ExprKind::Not(Box::new(condition)))
    }

    fn compare(&self, comparison: Comparison, a: Expr, b: Expr) -> Expr {
        self.node(Type::Bool, ExprKind::Compare(comparison, Box::new(a), Box::new(b)))
    }

    fn operation(&self, operation: Operation, ty: Type, operands: Vec<Expr>) -> Expr {
        self.node(ty, ExprKind::Runtime(operation, operands))
    }
}

fn assign(local: LocalId, value: Expr) -> StatementKind {
    StatementKind::Assign(Place::whole(Root::Local(local)), value)
}

fn when(condition: Expr, body: Block) -> StatementKind {
    StatementKind::If { arms: vec![Arm::new(condition, body)], otherwise: Block::new() }
}
