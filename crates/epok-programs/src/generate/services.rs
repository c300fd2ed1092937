//! Playbacks, the menu, the memory card and the pause: what runs wait for, and what holds them.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use super::waits::LONGEST_WAIT;
use crate::members::{AGE, FIELDS, LIVES, PEER, POSITION, SPEED, Ty, VELOCITY};
use crate::tree::Operator::{Greater, Remainder};
use crate::tree::{Builtin, Callee, Expr, Kind, Place, Playback, Signature, Statement};

impl Generator {
    /// Adds the method that timers call. It ends any pause, and waits.
    pub fn alarm(&mut self) {
        let signature = Signature { kind: Kind::Async, ..Signature::default() };
        self.enter(signature.clone(), false);
        let body = vec![
            Statement::builtin(Builtin::SetPaused, vec![Expr::Literal(Ty::Bool, 0)]),
            self.note(Ty::Int, self.read(AGE)),
            Statement::builtin(Builtin::WaitTicks, vec![Expr::int(2)]),
            self.note(Ty::Int, self.read(AGE)),
        ];
        self.alarm = self.methods.len();
        self.add_method("alarm", signature, body);
    }

    /// A wait with a result of this type.
    pub fn service_wait(&mut self, ty: Ty) -> Expr {
        if ty == Ty::Int {
            return Expr::Builtin(Builtin::Choose, Vec::new());
        }
        let (playing, has_marker) = self.playback();
        match has_marker && self.random.percent(50) {
            true => marker(playing),
            false => Expr::Builtin(Builtin::WaitEnd, vec![playing]),
        }
    }

    /// Keeps a handle across another wait, by which time its playback may be over.
    pub fn wait_for_kept_handle(&mut self) -> Statement {
        let (playing, has_marker) = self.playback();
        // No other statement may use it, so it is in no scope.
        let local = self.scope.declared;
        self.scope.declared += 1;
        let handle = || Expr::Read(Place::local(local, Ty::Int));
        let first = match has_marker {
            true => self.note(Ty::Bool, marker(handle())),
            false => Statement::builtin(Builtin::WaitTicks, vec![self.duration(Ty::Int, 4)]),
        };
        let end = Statement::builtin(Builtin::WaitEnd, vec![handle()]);
        Statement::Do(vec![Statement::Declare(local, playing), first, end])
    }

    /// Saves, changes the store, and loads, mostly from the same slot.
    pub fn use_card(&mut self) -> Statement {
        let status =
            |builtin| Expr::Join(vec![Expr::Text("".into()), Expr::Builtin(builtin, Vec::new())]);
        let slot = self.random.pick(&[1, 1, 2, 15]);
        // Without the arrays, the values take less than 1 KiB.
        let arrays = self.stored_name(Ty::Array(&Ty::Int, 2));
        let mut block = vec![Statement::builtin(Builtin::StoreRemove, vec![arrays])];
        let other_slot = self.random.pick(&[slot, slot, slot, slot, 3, 16]);
        for (operation, slot) in [(Builtin::Save, slot), (Builtin::Load, other_slot)] {
            block.push(self.note(Ty::Bool, Expr::Builtin(operation, vec![Expr::int(slot)])));
            block.push(self.note(Ty::Text, status(Builtin::CardStatus)));
            block.push(self.note(Ty::Text, status(Builtin::WaitCard)));
            self.use_store(&mut block);
        }
        Statement::Do(block)
    }

    /// Stops what a run may wait for, or holds or destroys an actor that may have one.
    pub fn service_interruption(&mut self) -> Statement {
        let peer = Some(Box::new(self.read(PEER)));
        let seconds = self.duration(Ty::Fixed, 2 * LONGEST_WAIT);
        let alarm = Statement::builtin(Builtin::After(self.alarm), vec![seconds]);
        let yes = || vec![Expr::Literal(Ty::Bool, 1)];
        match self.random.deal(16) {
            0 => Statement::builtin(Builtin::CloseMenu, Vec::new()),
            1..=2 => alarm,
            3..=4 => Statement::Do(vec![
                Statement::call(None, Callee::SetTicksWhenPaused, yes()),
                Statement::builtin(Builtin::SetPaused, yes()),
                alarm,
            ]),
            5..=7 => {
                let is_active = Expr::Not(Box::new(self.is_due(4, 2)));
                Statement::call(peer, Callee::SetActive, vec![is_active])
            }
            8..=9 => Statement::when(
                Expr::binary(Greater, self.read(AGE), Expr::int(self.random.between(3, 9))),
                vec![Statement::call(peer, Callee::Destroy, Vec::new())],
            ),
            _ => Statement::Evaluate(self.playback().0),
        }
    }

    /// A call that gives a handle, and whether what it plays has a marker.
    fn playback(&mut self) -> (Expr, bool) {
        let (kind, arguments) = match self.random.deal(7) {
            0 => (Playback::Timeline, vec![Expr::SelfRef]),
            1 => (Playback::Clip, vec![Expr::Text("Rise".into())]),
            2 => (Playback::Effect, vec![Expr::SelfRef]),
            3 => (Playback::Sound, vec![Expr::SelfRef]),
            4 => {
                let amount = Expr::binary(Remainder, self.variable(Ty::Fixed), Expr::Units(2));
                (Playback::Fade, vec![amount, self.duration(Ty::Fixed, LONGEST_WAIT)])
            }
            _ => self.tween(),
        };
        let has_marker = matches!(kind, Playback::Timeline | Playback::Clip);
        (Expr::Builtin(Builtin::Play(kind), arguments), has_marker)
    }

    fn tween(&mut self) -> (Playback, Vec<Expr>) {
        let field = self.random.pick(&[LIVES, SPEED, VELOCITY, POSITION]);
        let (mut name, mut ty) = (FIELDS[field].name.to_owned(), FIELDS[field].ty);
        let axis = (ty == Ty::Vector && self.random.percent(50)).then(|| self.random.below(3));
        if let Some(axis) = axis {
            (name, ty) = (format!("{name}.{}", ty.members()[axis].0), Ty::Fixed);
        }
        let target = if self.random.percent(70) { Expr::SelfRef } else { self.read(PEER) };
        let to = self.expression(ty, 1, if ty == Ty::Vector { Free } else { Typed });
        let seconds = self.duration(Ty::Fixed, 2 * LONGEST_WAIT);
        (Playback::Tween(field, axis), vec![target, Expr::Text(name), to, seconds])
    }
}

fn marker(playing: Expr) -> Expr {
    Expr::Builtin(Builtin::WaitMarker, vec![playing, Expr::Text("half".into())])
}
