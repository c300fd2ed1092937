//! What a program does, by the rules of the language.
//!
//! A method's body is walked by a future, so a wait is an `await`, and its locals and its half-made
//! expressions stay where they are. That is nothing like the state machines that the compiler makes.

mod builtins;
mod calls;
mod expressions;
mod menu;
mod playbacks;
mod runs;
mod statements;
mod store;
mod timers;
mod value;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::TICKS;
use crate::constructs::Construct;
use crate::game::{GHOST, placements, pressed};
use crate::members::{FIELDS, PEER, PROGRAM, Ty};
use crate::tree::{Callee, Unit};
use menu::Menu;
use playbacks::Playbacks;
use runs::{RunId, Runs};
use store::Store;
use timers::Timer;
use value::Location;
pub use value::Value;

/// How the game ends.
pub struct Outcome {
    /// Nothing for one that was destroyed.
    pub actors: Vec<Option<ActorOutcome>>,
    pub store: store::Values,
    pub is_paused: bool,
    pub sign: Value,
    pub log: Vec<String>,
    pub reached: BTreeSet<Construct>,
}

pub struct ActorOutcome {
    pub fields: Vec<Value>,
    pub is_active: bool,
    /// The methods that wait, by name.
    pub waits: Vec<String>,
    /// The ticks that each has left.
    pub timers: Vec<i64>,
}

pub fn play(unit: &Unit) -> Outcome {
    let world = World::new(unit);
    world.broadcast("begin_play", &[]);
    world.remove_doomed();
    (0..TICKS).for_each(|_| world.run_tick());
    let outcome = |(index, actor): (usize, &Actor)| {
        let timers = world.timers.borrow();
        (actor.life.get() != Life::Gone).then(|| ActorOutcome {
            fields: actor.fields.iter().map(Location::get).collect(),
            is_active: actor.is_active.get(),
            waits: world.waiting_methods(index),
            timers: timers.iter().filter(|it| it.actor == index).map(|it| it.ticks_left).collect(),
        })
    };
    let actors = world.actors.iter().enumerate().map(outcome).collect();
    // The runs that still wait hold the world.
    world.runs.take();
    Outcome {
        actors,
        store: world.store.take().values,
        is_paused: world.wants_pause.get(),
        sign: world.sign.borrow().clone(),
        log: world.log.take(),
        reached: world.reached.take(),
    }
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
    tick: Cell<u32>,
    /// A pause begins and ends with the tick after it is asked to.
    wants_pause: Cell<bool>,
    is_paused: Cell<bool>,
    store: RefCell<Store>,
    timers: RefCell<Vec<Timer>>,
    playbacks: RefCell<Playbacks>,
    menu: Cell<Menu>,
    sign: RefCell<Value>,
    language: Rc<Cell<usize>>,
    log: RefCell<Vec<String>>,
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
    is_active: Cell<bool>,
    ticks_when_paused: Cell<bool>,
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
            is_active: Cell::new(true),
            ticks_when_paused: Cell::new(false),
        });
        let world = Rc::new(World {
            unit,
            actors: actors.collect(),
            defaults: [zeros(), zeros()],
            tick: Cell::default(),
            wants_pause: Cell::default(),
            is_paused: Cell::default(),
            store: RefCell::default(),
            timers: RefCell::default(),
            playbacks: RefCell::default(),
            menu: Cell::default(),
            sign: RefCell::new(Value::zero(Ty::Text)),
            language: Rc::default(),
            log: RefCell::default(),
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

    /// In the order of events that the manual gives.
    fn run_tick(self: &Rc<Self>) {
        let tick = self.tick.get() + 1;
        self.tick.set(tick);
        self.is_paused.set(self.wants_pause.get());
        self.postpone_held_runs();
        self.advance_playbacks(true);
        self.advance_card();
        self.work_menu(pressed(tick));
        self.fire_timers();
        self.count_sleep();
        self.resume_due();
        let elapsed = |ticks: u32| i64::from(4096 * ticks / 60);
        self.broadcast("tick", &[Value::Scalar(Ty::Fixed, elapsed(tick) - elapsed(tick - 1))]);
        self.advance_playbacks(false);
        self.resume_due();
        self.remove_doomed();
    }

    fn is_held(&self, actor: usize) -> bool {
        let actor = &self.actors[actor];
        !actor.is_active.get() || self.is_paused.get() && !actor.ticks_when_paused.get()
    }

    fn broadcast(self: &Rc<Self>, event: &str, arguments: &[Value]) {
        let method = self.unit.methods.iter().position(|method| method.name == event);
        let method = method.expect("every unit has the lifecycle's methods");
        let actors =
            (0..self.actors.len()).filter(|&actor| event != "tick" || !self.is_held(actor));
        actors.for_each(|actor| self.call_event(actor, method, arguments));
    }

    fn remove_doomed(&self) {
        for (index, actor) in self.actors.iter().enumerate() {
            if actor.life.get() == Life::Doomed {
                actor.life.set(Life::Gone);
                self.reach_if(!self.waiting_methods(index).is_empty(), Construct::DestroyedRun);
                self.cancel_runs(index, None);
                self.abandon_playbacks(index);
                self.timers.borrow_mut().retain(|timer| timer.actor != index);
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
        let actor = reference.actor().filter(|&actor| self.actors[actor].life.get() != Life::Gone);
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
