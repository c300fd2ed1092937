//! What a program does, by the rules of the language.
//!
//! A method's body is walked by a future, so a wait is an `await`, and its locals and its half-made
//! expressions stay where they are. That is nothing like the state machines that the compiler makes.

mod calls;
mod expressions;
mod runs;
mod statements;
mod value;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::PROGRAMS_PER_SEED;
use crate::constructs::Construct;
use crate::members::{FIELDS, PEER, PROGRAM, Ty};
use crate::tree::{Callee, Unit};
use runs::{RunId, Runs};
use value::Location;
pub use value::Value;

/// The index of a unit's actor that destroys itself at once, leaving stale references.
pub const GHOST: usize = 0;

/// An actor as the scene places it.
pub struct Placement {
    pub is_child: bool,
    pub program: i64,
    pub peer: Option<usize>,
}

/// The ghost, then an actor of the subclass for each program. Profile 2 gives each a peer of the
/// base class, whose own peer is that actor, itself, the ghost or nothing.
pub fn placements(profile: u8) -> Vec<Placement> {
    let mut actors = vec![Placement { is_child: false, program: -1, peer: None }];
    for number in 0..PROGRAMS_PER_SEED {
        let (program, child, base) = (number as i64, actors.len(), actors.len() + 1);
        actors.push(Placement { is_child: true, program, peer: (profile > 1).then_some(base) });
        if profile > 1 {
            let peer = [Some(child), Some(base), Some(GHOST), None][number % 4];
            actors.push(Placement { is_child: false, program, peer });
        }
    }
    actors
}

pub struct Outcome {
    /// Each actor's fields.
    pub actors: Vec<Vec<Value>>,
    pub reached: BTreeSet<Construct>,
}

/// Plays a unit's actors for so many ticks.
pub fn play(unit: &Unit, ticks: u32) -> Outcome {
    let world = World::new(unit);
    world.broadcast("begin_play", &[]);
    let elapsed = |ticks: u32| i64::from(4096 * ticks / 60);
    for number in 1..=ticks {
        world.wake_sleepers();
        world.broadcast("tick", &[Value::Scalar(Ty::Fixed, elapsed(number) - elapsed(number - 1))]);
        world.advance_timelines();
    }
    // The runs that still wait hold the world.
    world.runs.take();
    let fields = |actor: &Actor| actor.fields.iter().map(Location::get).collect();
    Outcome { actors: world.actors.iter().map(fields).collect(), reached: world.reached.take() }
}

type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Runs a task until it ends, waits or is abandoned.
fn poll<T>(task: &mut Task<T>) -> Poll<T> {
    task.as_mut().poll(&mut Context::from_waker(Waker::noop()))
}

struct World<'a> {
    unit: &'a Unit,
    actors: Vec<Actor>,
    /// Each field's declared value, as the class and as the subclass see it.
    defaults: [Vec<Location>; 2],
    store: RefCell<HashMap<String, Value>>,
    /// Each has an event, an actor and a method.
    listeners: RefCell<Vec<(String, usize, usize)>>,
    event_value: Cell<i64>,
    runs: RefCell<Runs<'a>>,
    /// An `assert` has failed, and the event under way is being abandoned.
    is_stopping: Cell<bool>,
    reached: RefCell<BTreeSet<Construct>>,
}

struct Actor {
    is_child: bool,
    fields: Vec<Location>,
    life: Cell<Life>,
    is_stopped: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    InPlay,
    Doomed,
    Gone,
}

/// One call of a method.
struct Frame<'a> {
    world: Rc<World<'a>>,
    actor: usize,
    /// Whether the method is in the subclass's file.
    is_override: bool,
    run: Option<RunId>,
    /// With how often the call had waited when each was declared.
    locals: HashMap<usize, (Location, usize)>,
    waits: usize,
}

impl<'a> World<'a> {
    fn new(unit: &'a Unit) -> Rc<World<'a>> {
        let zeros = || FIELDS.iter().map(|field| Location::new(Value::zero(field.ty))).collect();
        let placements = placements(unit.profile);
        let actors = placements.iter().map(|placement| Actor {
            is_child: placement.is_child,
            fields: zeros(),
            life: Cell::new(Life::InPlay),
            is_stopped: Cell::new(false),
        });
        let world = Rc::new(World {
            unit,
            actors: actors.collect(),
            defaults: [zeros(), zeros()],
            store: RefCell::default(),
            listeners: RefCell::default(),
            event_value: Cell::default(),
            runs: RefCell::default(),
            is_stopping: Cell::default(),
            reached: RefCell::default(),
        });
        world.declare_defaults();
        for (actor, placement) in world.actors.iter().zip(&placements) {
            let defaults = &world.defaults[usize::from(actor.is_child)];
            actor.fields.iter().zip(defaults).for_each(|(field, default)| field.set(default.get()));
            actor.fields[PROGRAM].set(Value::int(placement.program));
            actor.fields[PEER].set(placement.peer.map_or(Value::zero(Ty::Ref), Value::reference));
        }
        // What a declaration uses does not count as run.
        world.reached.take();
        world
    }

    fn declare_defaults(self: &Rc<Self>) {
        for (file, declared) in self.unit.defaults.iter().enumerate() {
            let mut frame = self.frame(GHOST, file == 1, Vec::new());
            for (field, default) in declared.iter().enumerate() {
                let value = default.as_ref().map(|default| poll(&mut frame.value(default)));
                self.defaults[file][field].set(match value {
                    Some(Poll::Ready(value)) => value,
                    _ => self.defaults[0][field].get(),
                });
            }
        }
    }

    fn frame(
        self: &Rc<Self>,
        actor: usize,
        is_override: bool,
        arguments: Vec<Location>,
    ) -> Frame<'a> {
        let locals = arguments.into_iter().map(|argument| (argument, 0)).enumerate().collect();
        Frame { world: self.clone(), actor, is_override, run: None, locals, waits: 0 }
    }

    /// Gives every actor an event, and then removes those that were destroyed.
    fn broadcast(self: &Rc<Self>, event: &str, arguments: &[Value]) {
        let method = self.unit.methods.iter().position(|method| method.name == event);
        let method = method.expect("every unit has the lifecycle's methods");
        (0..self.actors.len()).for_each(|actor| self.call_event(actor, method, arguments));
        for (index, actor) in self.actors.iter().enumerate() {
            if actor.life.get() == Life::Doomed {
                actor.life.set(Life::Gone);
                self.cancel_runs(index, None);
                // A place that was found before a wait reads as zero after it.
                actor
                    .fields
                    .iter()
                    .zip(&FIELDS)
                    .for_each(|(at, field)| at.set(Value::zero(field.ty)));
            }
        }
    }

    fn call_event(self: &Rc<Self>, actor: usize, method: usize, arguments: &[Value]) {
        let arguments = arguments.iter().cloned().map(Location::new).collect();
        let mut frame = self.frame(actor, false, Vec::new());
        self.deliver(actor, || {
            let call = frame.invoke(actor, Callee::Method(method), arguments, false);
            _ = poll(&mut (Box::pin(call) as Task<_>));
        });
    }

    /// Lets an actor handle an event, unless it gets no more. A failed `assert` ends here.
    fn deliver<T>(&self, index: usize, handle: impl FnOnce() -> T) -> Option<T> {
        let actor = &self.actors[index];
        let result = (!actor.is_stopped.get() && actor.life.get() != Life::Gone).then(handle);
        if self.is_stopping.take() {
            actor.is_stopped.set(true);
            self.cancel_runs(index, None);
        }
        result
    }

    /// The actor that a reference names, unless it is null or stale.
    fn follow(&self, reference: &Value) -> Option<usize> {
        let actor = usize::try_from(reference.number() - 1).ok();
        let actor = actor.filter(|&actor| self.actors[actor].life.get() != Life::Gone);
        self.reach_if(actor.is_none(), Construct::NullOrStaleReference);
        actor
    }

    fn reach_if(&self, is_reached: bool, construct: Construct) {
        self.reached.borrow_mut().extend(is_reached.then_some(construct));
    }

    fn reach(&self, construct: Construct) {
        self.reach_if(true, construct);
    }
}
