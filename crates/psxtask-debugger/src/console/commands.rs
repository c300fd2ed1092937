//! The lines of a console that are not Lua.

use anyhow::{Context, Result, bail};

use crate::{Debugger, Motion, Variable};

/// What `:help` says.
pub const COMMANDS: &str = "\
:tick N            goes to the end of tick N, or with +N or -N, that many ticks from here
:changed PROPERTY  goes back to the line that last changed it, as in `:changed hero.position.x`
:as NAME LUA       evaluates LUA with that actor or component as `self`
:replay            builds the game, plays the same input again, and says where it first differs
:save NAME         saves the run as the playtest tests/NAME.rs";

/// What came of a line.
#[derive(Debug)]
pub enum Reply {
    /// A statement's has no text.
    Value(Variable),
    Text(String),
    /// A motion is planned.
    Moving,
    /// The door is to build the game, and call [`Debugger::replay`].
    Replay,
}

impl Debugger {
    /// Carries out a line that was typed: Lua, or one of [`COMMANDS`].
    pub fn command(&mut self, frame: Option<usize>, line: &str) -> Result<Reply> {
        let Some(command) = line.trim().strip_prefix(':') else {
            return self.evaluate(frame, line).map(Reply::Value);
        };
        let (name, operand) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let motion = match (name, operand.trim()) {
            ("tick", number) => self.tick_motion(number)?,
            ("changed", property) => self.last_change(frame, property)?,
            ("as", rest) => {
                let quoted = rest.strip_prefix('`').and_then(|rest| rest.split_once('`'));
                let parts = quoted.or_else(|| rest.split_once(char::is_whitespace));
                let (object, lua) = parts.context("`:as` takes a name and then Lua")?;
                return self.evaluate_as(object, lua).map(Reply::Value);
            }
            ("replay", "") => return Ok(Reply::Replay),
            ("save", name) => {
                return Ok(Reply::Text(format!("Saved {}", self.save_playtest(name)?)));
            }
            ("help", _) => return Ok(Reply::Text(COMMANDS.into())),
            _ => bail!("there is no command `:{command}`; these are the commands:\n{COMMANDS}"),
        };
        self.resume(motion).map(|()| Reply::Moving)
    }

    fn tick_motion(&self, written: &str) -> Result<Motion> {
        let number: i64 =
            written.parse().ok().context("`:tick` takes a number, as in `:tick 120`")?;
        let from = if written.starts_with(['+', '-']) { self.player().ticks() } else { 0 };
        let tick = number.saturating_add(from.into()).clamp(0, u32::MAX.into()) as u32;
        Ok(Motion::ToTick { tick })
    }

    /// An object's name may have dots in it too, so the longest that fits is meant.
    fn last_change(&mut self, frame: Option<usize>, written: &str) -> Result<Motion> {
        let (state, written) =
            (self.shared_state()?, written.replace('[', ".").replace([']', '`'], ""));
        let this = self.scope(frame)?.object;
        let found = state.objects().filter_map(|object| {
            let by_self = written.strip_prefix("self.").filter(|_| this == Some(object.address()));
            Some((
                object,
                by_self.or_else(|| written.strip_prefix(&object.name)?.strip_prefix('.'))?,
            ))
        });
        let (object, path) = found.min_by_key(|(_, path)| path.len()).with_context(|| {
            format!("`{written}` is not a property of `self` or of an object, such as `hero.score`")
        })?;
        Ok(Motion::LastChange { object: object.name.clone(), path: path.to_owned() })
    }
}
