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
use epok_model::Type;
use psxtask_emu::debug::Frame;
use serde_json::Value as Json;

use self::check::Checked;
pub use self::commands::{COMMANDS, Reply};
use self::interpreter::{Interpreter, Storage};
use crate::variables::{Node, word};
use crate::{Debugger, Moment, Variable};

const CHANGES: &str = "this could change the game, which only the console may do";

/// A variable in scope, with its address once it has a value.
type Visible = (Local, Option<u32>);

impl Debugger {
    /// Evaluates an expression, or carries out statements, in a frame or outside any. What fails
    /// changes nothing. In the past, a change replaces what came next.
    pub fn evaluate(&mut self, frame: Option<usize>, lua: &str) -> Result<Variable> {
        self.show(frame, lua, true)
    }

    /// Like [`Debugger::evaluate`], but it refuses whatever could change the game.
    pub fn inspect(&mut self, frame: Option<usize>, lua: &str) -> Result<Variable> {
        self.show(frame, lua, false)
    }

    /// Sets what [`psxtask_emu::State::get`] reads.
    pub fn set_property(&mut self, object: &str, path: &str, value: &Json) -> Result<()> {
        let state = self.shared_state()?;
        let (ty, address) = state.place_of(object, path)?;
        let bytes = state.bytes_of(&ty, value)?;
        self.interpret(None, true, |interpreter| {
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
        let checked = self.check(frame, lua, Some(ty))?;
        ensure!(!checked.has_effects(), "{CHANGES}");
        self.interpret(frame, false, |interpreter| interpreter.run(&checked))
    }

    pub(crate) fn assign(
        &mut self,
        frame: Option<usize>,
        lua: &str,
        ty: &Type,
        to: u32,
    ) -> Result<()> {
        let checked = self.check(frame, lua, Some(ty))?;
        self.interpret(frame, true, |interpreter| {
            let bytes = interpreter.run(&checked)?;
            interpreter.store(Storage::Console(to), ty, bytes)
        })
    }

    /// A frame, and its variables in scope, outermost first.
    pub(crate) fn locals_of(&mut self, index: usize) -> Result<(Frame, Vec<Visible>)> {
        let (frame, symbols) = (self.frames()?.get(index).copied(), self.symbols.clone());
        let found = frame.and_then(|frame| Some((frame, symbols.place(frame.site)?)));
        let (frame, place) = found.context("that frame is gone, since the game has moved")?;
        let mut all = Vec::new();
        for variable in place.site.variables.iter().map(|&index| &place.method.variables[index]) {
            let address = word(&self.console().read(frame.variables + 4 * variable.word, 4)?);
            let local = Local { name: variable.name.clone(), ty: variable.ty.clone() };
            all.push((local, (address != 0).then_some(address)));
        }
        Ok((frame, all))
    }

    fn show(&mut self, frame: Option<usize>, lua: &str, may_change: bool) -> Result<Variable> {
        let checked = self.check(frame, lua, None)?;
        let changes = checked.has_effects();
        ensure!(may_change || !changes, "{CHANGES}");
        let bytes = self.interpret(frame, changes, |interpreter| interpreter.run(&checked))?;
        match checked.fragment.value {
            Some(value) => self.describe(lua.to_owned(), Node::Computed(value.ty, bytes)),
            None => Ok(Variable::default()),
        }
    }

    fn check(&mut self, frame: Option<usize>, lua: &str, ty: Option<&Type>) -> Result<Checked> {
        self.come_to_rest()?;
        let symbols = self.symbols.clone();
        let site = frame.map(|index| self.locals_of(index)).transpose()?.map(|it| it.0.site);
        let place = site.and_then(|site| symbols.place(site));
        // Most conditions name no actor, and reading them all takes longer than the rest.
        symbols.check(place, lua, ty, &[]).or_else(|_| {
            let state = self.shared_state()?;
            let objects =
                state.objects().map(|it| (it.name.clone(), it.class.clone(), it.handle()));
            symbols.check(place, lua, ty, &objects.collect::<Vec<_>>())
        })
    }

    /// Does `work` on the stopped game, and takes it all back if it fails.
    fn interpret<T>(
        &mut self,
        frame: Option<usize>,
        changes: bool,
        work: impl FnOnce(&mut Interpreter) -> Result<T>,
    ) -> Result<T> {
        ensure!(
            !changes || self.runner.crash().is_none(),
            "the game has crashed; go back to change it"
        );
        ensure!(!changes || self.moment() != Moment::START, "the first scene has not opened yet");
        let (frame, symbols) =
            (frame.map(|index| self.locals_of(index)).transpose()?, self.symbols.clone());
        let mut interpreter = Interpreter::new(self, symbols.registry(), frame);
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
            (Some(_), Ok(_)) if changes => {
                self.runner.note_edit()?;
                self.is_edited = true;
            }
            _ => {}
        }
        result
    }
}
