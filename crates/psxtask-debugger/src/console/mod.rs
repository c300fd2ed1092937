//! The live console: Lua that the game's own checker accepts, carried out on the stopped game.
//!
//! The host interprets it, and reads and writes the console's memory. Only calls run there.

mod calls;
mod check;
mod commands;
mod expressions;
mod interpreter;

use anyhow::{Context, Result, ensure};
use epok_ir::Local;
use epok_model::{Name, Type};
use serde_json::Value as Json;

use self::check::Checked;
pub use self::commands::{COMMANDS, Reply};
use self::interpreter::{Interpreter, Storage};
use crate::symbols::Place;
use crate::variables::{Node, word};
use crate::{Debugger, Moment, Variable};

const CHANGES: &str = "this could change the game, which only the console may do";

/// What the console's Lua can name, beside the actors.
#[derive(Default)]
pub struct Scope {
    /// The class whose body the Lua is checked as.
    class: Option<Name>,
    /// The address of `self`, if there is one.
    pub object: Option<u32>,
    /// Outermost first, each with its address once it has a value.
    pub variables: Vec<(Local, Option<u32>)>,
}

impl Scope {
    /// That of a site, with no addresses but that of `self`, unless its function has none.
    fn at(place: Place, object: Option<u32>) -> Scope {
        let variable = |&index: &usize| {
            let variable = &place.method.variables[index];
            (Local { name: variable.name.clone(), ty: variable.ty.clone() }, None)
        };
        let variables = place.site.variables.iter().map(variable).collect();
        Scope { class: Some(place.class.class.clone()), object, variables }
    }
}

impl Debugger {
    /// Evaluates an expression, or carries out statements, in a frame or outside any. What fails
    /// changes nothing. In the past, a change replaces what came next.
    pub fn evaluate(&mut self, frame: Option<usize>, lua: &str) -> Result<Variable> {
        let scope = self.scope(frame)?;
        self.show(&scope, lua, true)
    }

    /// Like [`Debugger::evaluate`], with `actor` or `actor/component` as `self`.
    pub fn evaluate_as(&mut self, object: &str, lua: &str) -> Result<Variable> {
        let state = self.shared_state()?;
        let this = state.object(object)?;
        let (class, object) = (Some(this.class.clone()), Some(this.address()));
        self.show(&Scope { class, object, variables: Vec::new() }, lua, true)
    }

    /// Like [`Debugger::evaluate`], but it refuses whatever could change the game.
    pub fn inspect(&mut self, frame: Option<usize>, lua: &str) -> Result<Variable> {
        let scope = self.scope(frame)?;
        self.show(&scope, lua, false)
    }

    /// Sets what [`psxtask_emu::State::get`] reads.
    pub fn set_property(&mut self, object: &str, path: &str, value: &Json) -> Result<()> {
        let state = self.shared_state()?;
        let (ty, address) = state.place_of(object, path)?;
        let bytes = state.bytes_of(&ty, value)?;
        self.interpret(&Scope::default(), true, |interpreter| {
            interpreter.learn_texts(value);
            interpreter.store(Storage::Console(address), &ty, bytes)
        })
    }

    /// The value of an expression that changes nothing.
    pub(crate) fn compute(
        &mut self,
        frame: Option<usize>,
        lua: &str,
        ty: &Type,
    ) -> Result<Vec<u8>> {
        let scope = self.scope(frame)?;
        let checked = self.check(&scope, lua, Some(ty))?;
        ensure!(!checked.has_effects(), "{CHANGES}");
        self.interpret(&scope, false, |interpreter| interpreter.run(&checked))
    }

    pub(crate) fn assign(
        &mut self,
        frame: Option<usize>,
        lua: &str,
        ty: &Type,
        to: u32,
    ) -> Result<()> {
        let scope = self.scope(frame)?;
        let checked = self.check(&scope, lua, Some(ty))?;
        self.interpret(&scope, true, |interpreter| {
            let bytes = interpreter.run(&checked)?;
            interpreter.store(Storage::Console(to), ty, bytes)
        })
    }

    pub(crate) fn scope(&mut self, frame: Option<usize>) -> Result<Scope> {
        self.come_to_rest()?;
        let Some(index) = frame else { return Ok(Scope::default()) };
        let (frame, symbols) = (self.frames()?.get(index).copied(), self.symbols.clone());
        let found = frame.and_then(|frame| Some((frame, symbols.place(frame.site)?)));
        let (frame, place) = found.context("that frame is gone, since the game has moved")?;
        let mut scope = Scope::at(place, (frame.object != 0).then_some(frame.object));
        for (&index, (_, address)) in place.site.variables.iter().zip(&mut scope.variables) {
            let slot = frame.variables + 4 * place.method.variables[index].word;
            *address = Some(word(&self.console().read(slot, 4)?)).filter(|&at| at != 0);
        }
        Ok(scope)
    }

    fn show(&mut self, scope: &Scope, lua: &str, may_change: bool) -> Result<Variable> {
        let checked = self.check(scope, lua, None)?;
        let changes = checked.has_effects();
        ensure!(may_change || !changes, "{CHANGES}");
        let bytes = self.interpret(scope, changes, |interpreter| interpreter.run(&checked))?;
        match checked.fragment.value {
            Some(value) => self.describe(lua.to_owned(), Node::Computed(value.ty, bytes)),
            None => Ok(Variable::default()),
        }
    }

    fn check(&mut self, scope: &Scope, lua: &str, ty: Option<&Type>) -> Result<Checked> {
        let symbols = self.symbols.clone();
        // Most conditions name no actor, and reading them all takes longer than the rest.
        symbols.check(scope, lua, ty, &[]).or_else(|_| {
            let state = self.shared_state()?;
            let objects =
                state.objects().map(|it| (it.name.clone(), it.class.clone(), it.handle()));
            symbols.check(scope, lua, ty, &objects.collect::<Vec<_>>())
        })
    }

    /// Does `work` on the stopped game, and takes it all back if it fails.
    fn interpret<T>(
        &mut self,
        scope: &Scope,
        changes: bool,
        work: impl FnOnce(&mut Interpreter) -> Result<T>,
    ) -> Result<T> {
        ensure!(
            !changes || self.runner.crash().is_none(),
            "the game has crashed; go back to change it"
        );
        ensure!(!changes || self.moment() != Moment::START, "the first scene has not opened yet");
        let symbols = self.symbols.clone();
        let mut interpreter = Interpreter::new(self, symbols.registry(), scope, changes);
        let result = work(&mut interpreter).and_then(|value| {
            if changes {
                interpreter.settle()?;
            }
            Ok(value)
        });
        match (interpreter.into_checkpoint(), &result) {
            (Some(before), Err(_)) => {
                self.runner.session().restore(&before)?;
                self.forget_state();
            }
            (Some(_), Ok(_)) => {
                self.runner.note_edit()?;
                self.is_edited = true;
            }
            _ => {}
        }
        result
    }
}
